package balance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// A Query is a formula, and what it is to be worked out with.
type Query struct {
	Formula *calc.Formula
	Inputs  []expr.Value // in the formula's order; nil takes the default
	Axes    []Axis       // the inputs that vary
	With    []calc.With
}

// ParsePoint reads a formula's name, its input=value arguments and its --with values.
func ParsePoint(c *calc.Calc, name string, args, withs []string) (*Query, error) {
	if _, err := c.FindConstant(name); err == nil && c.Formula(name) == nil {
		return nil, fmt.Errorf("no formula %s%s", doc.Quote(name), phrase.Hint("const."+name))
	}
	return parse(c, name, args, withs, false)
}

// ParseTable is [ParsePoint] with one or two inputs that vary. Each is given as a
// range or a list, or by its name alone for all its values.
func ParseTable(c *calc.Calc, name string, args, withs []string) (*Query, error) {
	q, err := parse(c, name, args, withs, true)
	if err != nil {
		return nil, err
	}
	f := q.Formula
	switch {
	case len(f.Inputs) == 0:
		return nil, fmt.Errorf(`%s has no inputs to vary; "contentc explain %[1]s" gives its value`, f.Name)
	case len(q.Axes) == 0:
		return nil, fmt.Errorf("say which input varies, as in %s=FROM..TO, or %[1]s alone for all its values", f.Inputs[0].Name)
	case len(q.Axes) > 2:
		return nil, fmt.Errorf("a table has one or two ranges, not %d; give the other inputs one value each", len(q.Axes))
	case len(q.Axes) == 2 && len(q.Axes[0].Values) > maxRows/len(q.Axes[1].Values):
		return nil, errTooLong
	}
	for i, in := range f.Inputs {
		if _, err := in.Accept(q.Inputs[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return q, nil
}

// ParseCurve is [ParseTable] for a plot, whose first axis has finer steps if it is given
// by its name alone.
func ParseCurve(c *calc.Calc, name string, args, withs []string) (*Query, error) {
	const points = 101

	q, err := ParseTable(c, name, args, withs)
	if err != nil {
		return nil, err
	}
	if in := q.Formula.Inputs[q.Axes[0].Input]; in.IsNumber() && !in.Integer && slices.Contains(args, in.Name) {
		q.Axes[0].Values = Span(in, points)
	}
	return q, nil
}

func parse(c *calc.Calc, name string, args, withs []string, ranges bool) (*Query, error) {
	f, err := c.FindFormula(name)
	if err != nil {
		return nil, err
	} else if f.Invalid {
		return nil, calc.ErrInvalid
	}
	q := &Query{Formula: f, Inputs: make([]expr.Value, len(f.Inputs))}
	for _, arg := range args {
		if err := q.read(arg, ranges); err != nil {
			return nil, err
		}
	}
	return q, give(c, withs, q)
}

// read takes one argument, which without ranges must be input=value.
func (q *Query) read(arg string, ranges bool) error {
	name, text, hasValue := strings.Cut(arg, "=")
	i, err := q.Formula.Input(name)
	var values []expr.Value
	varies := !hasValue
	switch {
	case !hasValue && !ranges:
		return fmt.Errorf("expected input=value, found %s", doc.Quote(arg))
	case err != nil:
	case !q.Inputs[i].IsNil():
		return fmt.Errorf("the input %s is given twice", name)
	case !ranges:
		values = []expr.Value{q.Formula.Inputs[i].Parse(text)}
	case hasValue:
		values, varies, err = parseValues(q.Formula.Inputs[i], text)
	default:
		values, err = allValues(q.Formula.Inputs[i])
	}
	if err != nil {
		return err
	}
	if q.Inputs[i] = values[0]; varies {
		q.Axes = append(q.Axes, Axis{i, values})
	}
	return nil
}

// give adds each --with to the queries whose formulas have its role. At least one must.
func give(c *calc.Calc, withs []string, queries ...*Query) error {
	for _, text := range withs {
		var refusals []error
		for _, q := range queries {
			if w, err := c.ParseWith(q.Formula, text); err != nil {
				refusals = append(refusals, err)
			} else {
				q.With = append(q.With, w)
			}
		}
		if len(refusals) > 0 && len(refusals) == len(queries) {
			return fmt.Errorf("--with: %w", refusals[0])
		}
	}
	return nil
}

// ParseMany reads the names of formulas, or none for all, among input=value
// arguments. Each input and --with goes to the formulas that can take it.
func ParseMany(c *calc.Calc, args, withs []string) ([]*Query, error) {
	isPin := func(arg string) bool { return strings.Contains(arg, "=") }
	names := slices.DeleteFunc(slices.Clone(args), isPin)
	if len(names) == 0 {
		names = c.FormulaNames()
	}
	var queries []*Query
	for _, name := range names {
		f, err := c.FindFormula(name)
		if err != nil {
			return nil, err
		}
		queries = append(queries, &Query{Formula: f, Inputs: make([]expr.Value, len(f.Inputs))})
	}
	for _, arg := range args {
		if isPin(arg) {
			if err := pin(queries, arg); err != nil {
				return nil, err
			}
		}
	}
	return queries, give(c, withs, queries...)
}

// pin gives input=value to the formulas that have the input. It must fit at least one.
func pin(queries []*Query, arg string) error {
	name, _, _ := strings.Cut(arg, "=")
	var names []string
	var refusals []error
	for _, q := range queries {
		names = append(names, q.Formula.At.Get("inputs").Keys()...)
		if i, err := q.Formula.Input(name); err == nil && !q.Formula.Invalid {
			if err := q.read(arg, false); err != nil {
				return err
			}
			_, err := q.Formula.Inputs[i].Accept(q.Inputs[i])
			refusals = append(refusals, err)
		}
	}
	switch slices.Sort(names); {
	case !slices.Contains(names, name):
		return doc.Unknown("input", name, slices.Compact(names))
	case len(refusals) > 0 && !slices.Contains(refusals, nil):
		return refusals[0]
	}
	return nil
}

// Limits returns the least and the most that the formula gives over the inputs that
// are left open, and over any loadouts.
func (q *Query) Limits(c *calc.Calc, loadouts *loadout.Rules) (bounds.Limits, error) {
	pins := map[string]expr.Value{}
	for i, v := range q.Inputs {
		if !v.IsNil() {
			pins[q.Formula.Inputs[i].Name] = v
		}
	}
	return bounds.Of(c, q.Formula, bounds.Options{Pins: pins, With: q.With, Loadouts: loadouts})
}
