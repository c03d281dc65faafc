package abilities

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// A With is an entry that someone carries, whose modifiers may change a formula.
// What the entry carries comes along with it.
type With struct {
	// Role says who carries it: "" for the subject, "ally" or "enemy" for one of
	// the subject's, or a role that the formula names, such as "defender" or
	// "defender.ally".
	Role     string
	Kind, ID string
	Rank     *big.Rat // nil is 1
}

// An Explanation is a number, and how it was reached.
type Explanation struct {
	Value *big.Rat
	Steps []Step
}

// A Step is one change to the running total.
type Step struct {
	Label  string
	Op     string   // "set", "add", "mul", "clamp" or "round"
	Amount *big.Rat // what was set, added or multiplied by; for a clamp or a rounding, the change
	Total  *big.Rat // after the step
	File   string   // from the project's folder
	Line   int
	Steps  []Step // of the formulas that the step called
}

// Explain computes a formula, step by step.
//
// An input is an integer, a float, a *big.Rat, a string or a bool. A float
// stands for its shortest decimal, so 0.1 is one tenth. An input that is left
// out takes its default; one that is missing, unknown or out of range is an error.
func (a *ClassAbilities) Explain(formula string, inputs map[string]any, with ...With) (*Explanation, error) {
	f, err := a.calc.FindFormula(formula)
	if err != nil {
		return nil, err
	}
	values := make([]expr.Value, len(f.Inputs))
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		i, err := f.Input(name)
		if err != nil {
			return nil, err
		}
		if values[i], err = valueOf(inputs[name]); err != nil {
			return nil, fmt.Errorf("%s: the input %s: %w", formula, name, err)
		}
	}
	given := make([]calc.With, len(with))
	for i, w := range with {
		held := calc.Held{Rank: num.Int(1)}
		if w.Rank != nil {
			held.Rank = num.FromBig(w.Rank)
		}
		if held.Entry, err = a.calc.Entry(w.Kind, w.ID); err != nil {
			return nil, err
		}
		if given[i], err = a.calc.Give(f, w.Role, held); err != nil {
			return nil, err
		}
	}
	value, lines, err := f.Explain(values, given)
	if fault, ok := errors.AsType[*expr.Error](err); ok {
		return nil, fmt.Errorf("%s: %s", fault.Location, fault.Message)
	}
	if err != nil {
		return nil, err
	}
	return &Explanation{value.Big(), stepsOf(lines)}, nil
}

// valueOf goes by kind, so that a game's own types, such as "type Level int", serve.
func valueOf(input any) (expr.Value, error) {
	if r, ok := input.(*big.Rat); ok && r != nil {
		return expr.Number(num.FromBig(r)), nil
	}
	var digits string
	switch v := reflect.ValueOf(input); {
	case v.Kind() == reflect.String:
		return expr.String(v.String()), nil
	case v.Kind() == reflect.Bool:
		return expr.Bool(v.Bool()), nil
	case v.CanInt():
		return expr.Number(num.Int(v.Int())), nil
	case v.CanUint():
		digits = strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		digits = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	default:
		return expr.Value{}, fmt.Errorf("expected a number, a string or a bool, found %#v", input)
	}
	n, err := num.Parse(digits)
	if err != nil {
		return expr.Value{}, fmt.Errorf("expected a finite number, found %s", digits)
	}
	return expr.Number(n), nil
}

func stepsOf(lines []calc.Line) []Step {
	var steps []Step
	for _, l := range lines {
		at := l.At.Location()
		steps = append(steps, Step{l.Label, string(l.Op), l.Amount.Big(), l.Total.Big(), at.File, at.Line, stepsOf(l.Steps)})
	}
	return steps
}
