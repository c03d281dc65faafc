package bounds

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
)

// A search answers questions about a formula by cutting its domain into boxes.
// Intervals prove things of a box; only a sample can disprove them.
type search struct {
	*runner
	budget int // for each question, in nodes
	spent  int

	deep          bool // it goes depth first, and tries every point of a small box
	confirmedOnly bool // it samples no loadout that is in doubt

	fault   *Fault // the first point that failed
	settled bool   // there is a fault, or there is surely none

	// Every question starts with the whole domain, and most end there.
	overall map[int]analyzed // by the watched input
	scratch scratch
}

type analyzed struct {
	result fact
	*analysis
}

func (d *domain) search(budget int) *search {
	return &search{runner: d.runner(), budget: budget, overall: map[int]analyzed{}}
}

const unwatched = -1

// analyze returns what is known across a box, with slopes in the watched input.
// Where none is watched, the slopes mean nothing.
func (s *search) analyze(b box, watched int) (fact, *analysis) {
	if len(b) == 0 || &b[0] != &s.all[0] {
		return s.analyzeAnew(b, watched)
	}
	a, ok := s.overall[watched]
	if !ok {
		a.result, a.analysis = s.analyzeAnew(b, watched)
		s.overall[watched], s.overall[unwatched] = a, a
	}
	return a.result, a.analysis
}

func (s *search) analyzeAnew(b box, watched int) (fact, *analysis) {
	s.scratch.reset()
	r := &analysis{scratch: &s.scratch, calc: s.calc, machine: s.machine, vague: s.vague}
	if watched != unwatched {
		r.watched = only(watched)
	}
	inputs := r.facts(len(s.formula.Inputs))
	if b[len(inputs):].isPoint() {
		s.spent += s.equip(b.corner()) / 4
		r.scene = s.scene
	} else {
		r.bearers = s.bearers(b)
	}
	for i, span := range b[:len(inputs)] {
		if !s.all[i].whole && !s.all[i].isPoint() {
			r.loose |= only(i)
		}
		f := s.fact(i, span)
		if i == watched && f.form == number {
			f.slope = wholes(1, 1)
		}
		inputs[i] = r.tidy(f)
	}
	result := r.formula(s.formula, inputs)
	s.spent += r.spent + len(b) + 1
	return result, r
}

// spots returns the low corner of a box, its high corner and its middle.
func (b box) spots() []spot {
	lo, hi, middle := make(spot, len(b)), make(spot, len(b)), make(spot, len(b))
	for i, span := range b {
		if middle[i] = span.lo.n; !span.isPoint() {
			middle[i] = span.middle()
		}
		if lo[i] = span.lo.n; span.lo.inf != 0 {
			lo[i] = middle[i]
		}
		if hi[i] = span.hi.n; span.hi.inf != 0 {
			hi[i] = middle[i]
		}
	}
	return slices.CompactFunc([]spot{lo, hi, middle}, func(a, b spot) bool { return slices.EqualFunc(a, b, num.Rat.Equal) })
}

// probes returns the points at which to sample a box, and whether it has no others.
func (s *search) probes(b box) (spots []spot, all bool) {
	size, small := b.size(64)
	if !s.deep || !small {
		return b.spots(), size == 1
	}
	spots = append(make([]spot, 0, size), b.corner())
	for i, span := range b {
		for _, at := range spots {
			for at[i].Cmp(span.hi.n) < 0 {
				at = at.with(i, at[i].Add(num.Int(1)))
				spots = append(spots, at)
			}
		}
	}
	return spots, true
}

// A piece is a box that is waiting its turn.
type piece struct {
	box
	next int // the first input to think of cutting, so that each has its turn
}

// split cuts a piece in two along one of the suspects, or else along any input.
// The halves of the input named by overlap share their edge. It returns nil if
// the piece cannot be cut.
func (p piece) split(suspects inputSet, overlap int) []piece {
	for _, among := range []inputSet{suspects, ^suspects} {
		for turn := range p.box {
			i := (p.next + turn) % len(p.box)
			span := p.box[i]
			if among&only(i) == 0 || span.isPoint() {
				continue
			}
			cut := edge{n: span.middle()}
			if cut.n.BigBits() > 128 {
				return nil
			}
			low, high := interval{span.lo, cut, span.whole}, interval{cut, span.hi, span.whole}
			if i != overlap {
				high = high.without(cut)
			} else if low.isPoint() {
				continue
			}
			return []piece{{p.with(i, low), i + 1}, {p.with(i, high), i + 1}}
		}
	}
	return nil
}

// A verdict is how a question ended. With neither field, it is open.
type verdict struct {
	proved  bool
	witness []*sample // that disprove it
}

// sweep asks a question of ever smaller boxes, until each has been proved or one
// has been disproved. An open verdict comes with the inputs that are worth cutting.
func (s *search) sweep(overlap int, ask func(box) (verdict, inputSet)) verdict {
	s.spent = 0
	proved := true
	for queue := []piece{{box: s.all}}; len(queue) > 0; {
		if s.spent > s.budget {
			return verdict{}
		}
		p := queue[0]
		queue = queue[1:]
		switch v, suspects := ask(p.box); {
		case v.witness != nil:
			return v
		case !v.proved:
			halves := p.split(suspects, overlap)
			if proved = proved && halves != nil; s.deep {
				queue = append(halves, queue...)
			} else {
				queue = append(queue, halves...)
			}
		}
	}
	return verdict{proved: proved}
}

// findFault looks for a point that fails, and leaves it in s. It reports whether
// that settled the matter.
func (s *search) findFault() bool {
	s.settled = s.settled || !s.sweep(unwatched, func(b box) (verdict, inputSet) {
		_, r := s.analyze(b, unwatched)
		if !r.leavesDomain && !r.failsPlainly {
			return verdict{proved: true}, 0
		}
		spots, all := s.probes(b)
		for _, at := range spots {
			if s.sample(at); s.fault != nil {
				return verdict{witness: []*sample{}}, 0
			}
		}
		return verdict{proved: all}, r.suspects
	}).isOpen()
	return s.settled
}

// always asks whether every result passes a test, which takes many at once.
func (s *search) always(passes func(interval) bool) verdict {
	return s.sweep(unwatched, func(b box) (verdict, inputSet) {
		result, _ := s.analyze(b, unwatched)
		if passes(result.span) {
			return verdict{proved: true}, 0
		}
		// The spots of a wide box are round numbers, so look beside them too.
		spots, all := s.probes(b)
		for _, nudge := range []num.Rat{num.Frac(1, 2), num.Frac(1, 1000)} {
			near := slices.Clone(spots[0])
			for i, span := range b {
				if near[i] = near[i].Add(nudge); span.whole {
					near[i] = near[i].Ceil()
				}
				near[i] = lower(edge{n: near[i]}, span.hi).n
			}
			spots = append(spots, near)
		}
		for _, at := range spots {
			if found := s.sample(at); found != nil && !passes(point(found.value)) {
				return verdict{witness: []*sample{found}}, 0
			}
		}
		return verdict{proved: all}, result.uses
	})
}

// steady asks whether the result never moves against the sign as an input grows.
func (s *search) steady(input, sign int) verdict {
	return s.sweep(input, func(b box) (verdict, inputSet) {
		result, _ := s.analyze(b, input)
		if signed(result.slope, sign).lo.sign() >= 0 {
			return verdict{proved: true}, 0
		}
		var stops []num.Rat
		for _, at := range b[input : input+1].spots() {
			stops = append(stops, at[0])
		}
		slices.SortFunc(stops, num.Rat.Cmp)
		for _, at := range b.spots() {
			var before *sample
			for _, at[input] = range stops {
				after := s.sample(at)
				if before != nil && after != nil && after.value.Cmp(before.value)*sign < 0 {
					return verdict{witness: []*sample{before, after}}, 0
				}
				before = after
			}
		}
		_, allTried := b[input].count(len(stops))
		return verdict{proved: allTried && b.with(input, interval{}).isPoint()}, result.uses
	})
}

func signed(a interval, sign int) interval {
	if sign < 0 {
		return a.neg()
	}
	return a
}
