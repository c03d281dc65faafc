package gen

import (
	"math"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/game"
)

// A Width is the type in which a number passes between a game and generated code.
type Width uint8

// The widths, from the most convenient.
const (
	Double      Width = iota // the nearest one
	WholeDouble              // a double, and a failure if that would round a whole number of up to 64 bits
	Long                     // a whole number of 64 bits
	Exact                    // either a Double or a Long, as each value needs
)

// isNarrow reports whether a bound keeps to where each whole number has a double.
func isNarrow(n *num.Rat) bool { return n != nil && n.Abs().Cmp(num.Int(1<<53)) <= 0 }

func isWide(n *num.Rat) bool { return n != nil && !isNarrow(n) }

// AsLong returns a whole number that is past 2⁵³ and fits in 64 bits.
func AsLong(n num.Rat) (int64, bool) {
	whole, fits := n.Int64()
	return whole, fits && isWide(&n)
}

// DoubleFault says why no double is near a number, or returns "".
func DoubleFault(v expr.Value) string {
	switch n, err := v.Num(); {
	case err != nil || math.IsInf(n.Float64(), 0):
		return "it is too large for a double"
	case n.Float64() == 0 && n.Sign() != 0:
		return "it is too small for a double"
	}
	return ""
}

// SurvivesDouble reports whether generated code, given the double nearest to n,
// takes that for n.
func SurvivesDouble(n num.Rat) bool {
	format, digits := byte('e'), -1
	if _, fits := n.Int64(); fits {
		format, digits = 'f', 0
	}
	back, err := num.Parse(strconv.FormatFloat(n.Float64(), format, digits, 64))
	return err == nil && back.Equal(n)
}

// InputWidth returns [Exact] for an input that a double may be unable to pass,
// and else [Double].
func InputWidth(in *calc.Input) Width {
	isLost := func(v expr.Value) bool {
		n, err := v.Num()
		return err == nil && !SurvivesDouble(n)
	}
	if InputType(in) == Number && (isWide(in.Min) || isWide(in.Max) || in.Integer && isOpen(in) ||
		isLost(in.Default) || slices.ContainsFunc(in.OneOf, isLost)) {
		return Exact
	}
	return Double
}

func isOpen(in *calc.Input) bool { return in.IsNumber() && (in.Min == nil || in.Max == nil) }

// ResultWidths returns for each formula the most convenient width that holds what
// it gives, over the inputs that it declares and all that may be carried.
func ResultWidths(g *game.Game) map[*calc.Formula]Width {
	options := bounds.Options{Loadouts: loadout.New(g.Calc, g.Fights), MaxPoints: 10_000}
	proof, widths := wholeness{g.Calc, map[*calc.Formula]bool{}}, map[*calc.Formula]Width{}
	for _, f := range g.Calc.Formulas {
		limits, _ := bounds.Of(g.Calc, f, options) // a formula that may fail has none
		widths[f] = resultWidth(f, limits, proof.formula(f))
	}
	return widths
}

func resultWidth(f *calc.Formula, limits bounds.Limits, whole bool) Width {
	least, most := limits.Least.Value, limits.Most.Value
	bounded := least != nil && most != nil
	switch {
	case isNarrow(least) && isNarrow(most):
	case bounded && whole && least.Cmp(num.Int(math.MinInt64)) >= 0 && most.Cmp(num.Int(math.MaxInt64)) <= 0:
		return Long
	case bounded, slices.ContainsFunc(f.Inputs, func(in *calc.Input) bool { return InputWidth(in) == Exact || whole && isOpen(in) }):
		return Exact
	}
	if whole {
		return WholeDouble
	}
	return Double
}
