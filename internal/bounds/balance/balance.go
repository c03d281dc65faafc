// Package balance answers what a designer asks of a formula, in the words that they
// type: its value, its limits, and its values over ranges, for a table or a curve.
//
// Each input that varies is an [Axis], and a table has a row for every
// combination of the axes' values. A row that cannot be worked out keeps its
// error, so that one failure does not lose the rest of the curve.
package balance

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// An Axis is the values that one input takes.
type Axis struct {
	Input  int // its place among the formula's inputs
	Values []expr.Value
}

// A Row is one evaluation of a formula.
type Row struct {
	Inputs []expr.Value // all of them, in the formula's order
	Value  num.Rat
	Err    error
}

// Table works out f for each combination of the axes' values; the last axis
// changes fastest. The other inputs come from fixed, which is in the formula's
// order. One that is nil or left out takes its default.
func Table(f *calc.Formula, axes []Axis, fixed []expr.Value, with []calc.With) []Row {
	first := make([]expr.Value, len(f.Inputs))
	copy(first, fixed)
	for i, in := range f.Inputs {
		if first[i].IsNil() {
			first[i] = in.Default
		}
	}
	points := [][]expr.Value{first}
	for _, axis := range axes {
		crossed := make([][]expr.Value, 0, len(points)*len(axis.Values))
		for _, point := range points {
			for _, v := range axis.Values {
				point[axis.Input] = v
				crossed = append(crossed, slices.Clone(point))
			}
		}
		points = crossed
	}
	return par.Collect(points, func(run [][]expr.Value) []Row {
		m := &expr.Machine{Host: calc.NewScene(with)}
		return xslices.Map(run, func(inputs []expr.Value) Row {
			value, err := f.RunOn(m, inputs)
			return Row{inputs, value, err}
		})
	})
}

// Span returns at most the given number of values, spread evenly from one end of
// the input's range to the other. It returns nil if the range lacks an end.
func Span(in *calc.Input, points int) []expr.Value {
	if !in.IsNumber() {
		choices := in.Choices()
		return xslices.Map(spread(num.Int(0), num.Int(int64(len(choices)-1)), points, true), func(at num.Rat) expr.Value {
			i, _ := at.Int64()
			return choices[i]
		})
	}
	if !in.IsRanged() {
		return nil
	}
	return xslices.Map(spread(*in.Min, *in.Max, points, in.Integer), expr.Number)
}

func spread(from, to num.Rat, points int, whole bool) []num.Rat {
	if whole {
		from, to = from.Ceil(), to.Floor()
	}
	width, gaps := to.Sub(from), int64(points-1)
	if whole && width.Cmp(num.Int(gaps)) < 0 {
		gaps, _ = width.Int64()
	}
	switch {
	case gaps < 0 || width.Sign() < 0:
		return nil
	case gaps == 0 || width.Sign() == 0:
		return []num.Rat{from}
	}
	values := make([]num.Rat, gaps+1)
	for i := range values {
		if values[i] = from.Add(width.Mul(num.Frac(int64(i), gaps))); whole {
			values[i] = values[i].Round()
		}
	}
	return values
}
