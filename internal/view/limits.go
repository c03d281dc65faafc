package view

import (
	"strings"

	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/num"
	"github.com/contentc/contentc/internal/print"
)

// Limits are the least and the most that some formulas give.
type Limits struct {
	Formulas []formulaLimits `json:"formulas"`
}

type formulaLimits struct {
	Name  string   `json:"name"`
	Least *extreme `json:"least,omitempty"`
	Most  *extreme `json:"most,omitempty"`
	Error string   `json:"error,omitempty"`
}

type extreme struct {
	Value  *num.Rat       `json:"value"`
	Exact  bool           `json:"exact"`
	Inputs map[string]any `json:"inputs,omitzero"`

	where string
}

// NewLimits returns limits of no formula so far.
func NewLimits() *Limits { return &Limits{[]formulaLimits{}} }

// Add lists a formula with what [bounds.Of] gave for it.
func (r *Limits) Add(f *calc.Formula, limits bounds.Limits, err error) {
	view := formulaLimits{Name: f.Name}
	if err == nil {
		view.Least, view.Most = viewExtreme(f, limits.Least), viewExtreme(f, limits.Most)
	} else {
		view.Error = strings.TrimPrefix(err.Error(), f.Name+": ")
	}
	r.Formulas = append(r.Formulas, view)
}

func viewExtreme(f *calc.Formula, e bounds.Extreme) *extreme {
	view := &extreme{Value: e.Value, Exact: e.Exact}
	if e.Exact {
		view.Inputs = inputsByName(f, e.Inputs)
	}
	for i, v := range e.Inputs {
		view.where += " " + f.Inputs[i].Name + "=" + Typed(v)
	}
	return view
}

// inputsByName returns inputs for JSON, where a number is exact text.
func inputsByName(f *calc.Formula, inputs []expr.Value) map[string]any {
	named := map[string]any{}
	for i, v := range inputs {
		if named[f.Inputs[i].Name] = Typed(v); v.Kind() == doc.Bool {
			named[f.Inputs[i].Name] = v.Bool()
		}
	}
	return named
}

// Typed returns an input's value as a person types it.
func Typed(v expr.Value) string {
	if text, ok := v.ID(); ok {
		return text
	}
	return v.Describe()
}

// Print writes each limit with how sure it is.
func (r *Limits) Print(out *print.Printer) {
	if len(r.Formulas) == 0 {
		Formulas{}.Print(out)
	}
	for _, f := range r.Formulas {
		out.Line(print.Strong.Of(f.Name))
		if f.Error != "" {
			out.Line(print.Caution.Of("  " + f.Error))
		} else {
			out.Table("  ", [][]print.Span{f.Least.row("least"), f.Most.row("most")})
		}
	}
}

func (e *extreme) row(label string) []print.Span {
	value, how := "none", print.Caution.Of("no bound was found")
	if e.Value != nil {
		value, how = print.Number(*e.Value), print.Caution.Of("a bound, which may not be reached")
	}
	if e.Exact {
		how = print.Faint.Of(strings.TrimSuffix("exact, at"+e.where, ", at"))
	}
	return []print.Span{print.Label.Of(label), print.Plain.Of(value), how}
}
