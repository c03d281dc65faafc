package report

import (
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// sample returns the values of a ranged input at which a curve is worked out, and
// whether those are all that it can have.
func sample(in *calc.Input) (values []expr.Value, all bool) {
	const wholeNumbers, spread = 1001, 101 // enough for each of 0 to 1,000, and for steps of 1%

	if width := in.Max.Sub(*in.Min); width.Sign() == 0 || in.Integer && width.Cmp(num.Int(wholeNumbers)) < 0 {
		return balance.Span(in, wholeNumbers), true
	}
	return balance.Span(in, spread), false
}

// heldInputs returns the value of each input while another varies: its default, or
// else the middle of its range, its one end, or its first choice.
func heldInputs(f *calc.Formula) []expr.Value {
	values := make([]expr.Value, len(f.Inputs))
	for i, in := range f.Inputs {
		n := num.Int(1)
		switch {
		case !in.Default.IsNil():
			values[i] = in.Default
			continue
		case !in.IsNumber():
			values[i] = expr.List(in.Choices()...).Item(0)
			continue
		case in.IsRanged():
			n = in.Min.Add(*in.Max).Quo(num.Int(2))
		case in.Min != nil:
			n = num.Max(n, in.Min.Ceil())
		case in.Max != nil:
			n = num.Min(n, in.Max.Floor())
		}
		if in.Integer {
			n = n.Round()
		}
		values[i] = expr.Number(n)
	}
	return values
}

// vary works out f for some values of one input, with the others held.
func vary(f *calc.Formula, input int, values []expr.Value, with []calc.With) []balance.Row {
	return balance.Table(f, []balance.Axis{{Input: input, Values: values}}, heldInputs(f), with)
}

// mostInfluential returns the place of the input with the most movement of f, or -1 if it
// has none that can vary. A range that moves it at all beats any list of choices.
func mostInfluential(f *calc.Formula, variants []variant) int {
	const probes = 9

	best, furthest := -1, -1.0
	for _, ranged := range []bool{true, false} {
		for i, in := range f.Inputs {
			if in.IsRanged() != ranged {
				continue
			}
			values := in.Choices()
			if ranged {
				values = balance.Span(in, probes)
			}
			if len(values) == 0 {
				continue
			}
			for _, v := range variants {
				if moved := movement(vary(f, i, values[:min(len(values), maxBars)], v.with)); moved > furthest {
					best, furthest = i, moved
				}
			}
		}
		if furthest > 0 {
			break
		}
	}
	return best
}

// movement scores evenly spaced rows by how far their values spread. A bend
// counts for more, since a straight line shows little that its ends do not.
func movement(rows []balance.Row) float64 {
	const bendWeight = 10

	var values []num.Rat
	for _, row := range rows {
		if row.Err == nil {
			values = append(values, row.Value)
		}
	}
	if len(values) < 2 {
		return 0
	}
	var bent num.Rat
	first, last := values[0], len(values)-1
	for i, v := range values {
		straight := first.Add(values[last].Sub(first).Mul(num.Frac(int64(i), int64(last))))
		bent = num.Max(bent, v.Sub(straight).Abs())
	}
	spread := slices.MaxFunc(values, num.Rat.Cmp).Sub(slices.MinFunc(values, num.Rat.Cmp))
	return spread.Add(bent.Mul(num.Int(bendWeight))).Float64()
}

// plot returns the point of a value at an input, or a gap if there is an error.
func plot(input expr.Value, value num.Rat, err error) point {
	x, _ := input.Num()
	if err != nil {
		return point{x.Float64(), math.NaN(), figure(x), "none"}
	}
	return point{x.Float64(), value.Float64(), figure(x), figure(value)}
}

// settings lists the values of a formula's inputs, but for the one at except.
func settings(f *calc.Formula, values []expr.Value, except int) string {
	var parts []string
	for i, v := range values {
		if i != except && !v.IsNil() {
			parts = append(parts, f.Inputs[i].Name+"\u00a0"+shown(v))
		}
	}
	return strings.Join(parts, ", ")
}
