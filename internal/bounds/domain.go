package bounds

import (
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/num"
	"github.com/contentc/contentc/internal/par"
)

// A domain is a formula and all that its inputs may be.
type domain struct {
	calc    *calc.Calc
	formula *calc.Formula
	with    []calc.With
	all     box
	choices [][]expr.Value // for each input that is not a range; numbers are in order
}

// A box has an interval for each input. That of a choice holds indexes.
type box []interval

func (b box) with(input int, span interval) box {
	b = slices.Clone(b)
	b[input] = span
	return b
}

// A spot has a number for each input. That of a choice is an index.
type spot []num.Rat

func spanOf(in *calc.Input) interval {
	span := everything()
	if in.Min != nil {
		span.lo = edge{n: *in.Min}
	}
	if in.Max != nil {
		span.hi = edge{n: *in.Max}
	}
	return span.meet(interval{span.lo, span.hi, in.Integer})
}

func newDomain(c *calc.Calc, f *calc.Formula, o Options) (*domain, error) {
	if f.Broken {
		return nil, calc.ErrSpoiled
	}
	d := &domain{calc: c, formula: f, with: o.With}
	for _, in := range f.Inputs {
		span, choices := spanOf(in), in.Choices()
		if pin := o.Pins[in.Name]; !pin.IsNil() {
			pin, err := in.Accept(pin)
			if err != nil {
				return nil, expr.Refusal(f.Name + ": " + err.Error())
			}
			choices = []expr.Value{pin}
		}
		if choices != nil {
			span, choices = wholes(0, int64(len(choices)-1)), inOrder(choices)
		}
		if span.isEmpty() {
			return nil, fmt.Errorf("%s: the input %s is %s, and there is none", f.Name, in.Name, in.Describe())
		}
		d.all, d.choices = append(d.all, span), append(d.choices, choices)
	}
	return d, nil
}

// inOrder puts the numbers last, from the least. Across any stretch that has only
// numbers, a slope then tells which end is the higher.
func inOrder(choices []expr.Value) []expr.Value {
	var others, numbers []expr.Value
	for _, v := range choices {
		if _, err := v.Num(); err == nil {
			numbers = append(numbers, v)
		} else {
			others = append(others, v)
		}
	}
	slices.SortFunc(numbers, func(a, b expr.Value) int { return known(a).span.lo.cmp(known(b).span.lo) })
	return append(others, numbers...)
}

func (d *domain) value(input int, n num.Rat) expr.Value {
	if choices := d.choices[input]; choices != nil {
		i, _ := n.Int64()
		return choices[i]
	}
	return expr.Number(n)
}

func (d *domain) inputs(s spot) []expr.Value {
	inputs := make([]expr.Value, len(s))
	for i, n := range s {
		inputs[i] = d.value(i, n)
	}
	return inputs
}

// fact returns what is known of an input across a span.
func (d *domain) fact(input int, span interval) fact {
	f := fact{form: number, uses: only(input), span: span}
	if choices := d.choices[input]; choices != nil {
		lo, _ := span.lo.n.Int64()
		hi, _ := span.hi.n.Int64()
		f = oneOf(choices[lo:hi+1], only(input))
	}
	return f
}

// size returns how many points there are, if that is at most limit.
func (d *domain) size(limit int) (int, bool) {
	size := 1
	for _, span := range d.all {
		count, ok := span.count(limit / size)
		if !ok {
			return 0, false
		}
		size *= count
	}
	return size, true
}

// A grid is a formula's value at every point. The last input changes fastest.
type grid struct {
	*domain
	counts []int // of each input's values
	values []num.Rat
}

func (g *grid) fill(inputs []expr.Value, index int) []expr.Value {
	for i, count := range slices.Backward(g.counts) {
		inputs[i] = g.value(i, g.all[i].lo.n.Add(num.Int(int64(index%count))))
		index /= count
	}
	return inputs
}

func (g *grid) sample(index int) *sample {
	return &sample{g.fill(make([]expr.Value, len(g.counts)), index), g.values[index]}
}

// enumerate works out the formula at every point, or finds the first at which it
// fails. It returns neither if the points are too many or too slow.
func (d *domain) enumerate(maxPoints int) (*grid, *Fault) {
	const (
		batch    = 256         // points that one core takes at a time
		wave     = 32 * batch  // points between two looks at the budget
		maxSteps = 200_000_000 // a few seconds
	)
	size, ok := d.size(maxPoints)
	if !ok {
		return nil, nil
	}
	g := &grid{domain: d, values: make([]num.Rat, size)}
	for _, span := range d.all {
		count, _ := span.count(size)
		g.counts = append(g.counts, count)
	}
	type outcome struct {
		steps int
		fault *Fault
	}
	const batchSteps = maxSteps / (wave / batch) * 2
	work := func(first int) (o outcome) {
		m, inputs := &expr.Machine{Host: calc.NewScene(d.with)}, make([]expr.Value, len(d.all))
		for i := first; i < min(first+batch, size) && o.fault == nil && o.steps <= batchSteps; i++ {
			var err error
			if o.steps += m.Meter(func() { g.values[i], err = d.formula.RunOn(m, g.fill(inputs, i)) }); err != nil {
				o.fault = &Fault{d.formula, inputs, err}
			}
		}
		return o
	}
	steps := 0
	for first := 0; first < size; first += wave {
		var batches []int
		for i := first; i < min(first+wave, size); i += batch {
			batches = append(batches, i)
		}
		for _, o := range par.Map(batches, work) {
			if steps += o.steps; o.fault != nil || o.steps > batchSteps || steps > maxSteps {
				return nil, o.fault
			}
		}
	}
	return g, nil
}

// extreme returns the first point with the most, or for a sign of -1 the least.
func (g *grid) extreme(sign int) *sample {
	best := 0
	for i, v := range g.values {
		if v.Cmp(g.values[best])*sign > 0 {
			best = i
		}
	}
	return g.sample(best)
}

// fraction returns the first point whose value is not whole, if any.
func (g *grid) fraction() []*sample {
	if i := slices.IndexFunc(g.values, func(n num.Rat) bool { return !n.IsInt() }); i >= 0 {
		return []*sample{g.sample(i)}
	}
	return nil
}

// turn returns the first two neighbours along an input whose values move against
// the sign, if any.
func (g *grid) turn(input, sign int) []*sample {
	stride := 1
	for _, count := range g.counts[input+1:] {
		stride *= count
	}
	for i, v := range g.values {
		if i/stride%g.counts[input] > 0 && v.Cmp(g.values[i-stride])*sign < 0 {
			return []*sample{g.sample(i - stride), g.sample(i)}
		}
	}
	return nil
}
