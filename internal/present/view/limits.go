package view

import (
	"errors"
	"fmt"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// Limits are the least and the most that some formulas give.
type Limits struct {
	Formulas []formulaLimits `json:"formulas"`
	Faults   []diag.Finding  `json:"-"` // met on the way
}

type formulaLimits struct {
	Name     string   `json:"name"`
	Least    *extreme `json:"least,omitempty"`
	Most     *extreme `json:"most,omitempty"`
	Unranked []string `json:"undeclared_ranks,omitempty"`
	Error    string   `json:"error,omitempty"`
}

type extreme struct {
	Value *num.Rat `json:"value"`
	Exact bool     `json:"exact"`
	place
	Nearest *nearest `json:"nearest,omitempty"`
}

// nearest is the run that came nearest to a bound.
type nearest struct {
	Value num.Rat `json:"value"`
	place
	If string `json:"if,omitempty"`
}

// A place is the inputs of a run, and what was carried.
type place struct {
	Inputs map[string]any `json:"inputs,omitzero"`
	With   []string       `json:"with,omitempty"`

	text string
}

// Limits works out the limits of the queries. With anyLoadout, they range over all
// that may be carried.
func (p Project) Limits(queries []*balance.Query, anyLoadout bool) *Limits {
	var loadouts *loadout.Rules
	if anyLoadout {
		loadouts = loadout.New(p.Calc, p.Fights)
	}
	r := &Limits{Formulas: []formulaLimits{}}
	for _, q := range queries {
		limits, err := q.Limits(p.Calc, loadouts)
		r.add(q.Formula, limits, err)
	}
	return r
}

func (r *Limits) add(f *calc.Formula, limits bounds.Limits, err error) {
	view := formulaLimits{Name: f.Name}
	if err == nil {
		view.Least, view.Most = viewExtreme(f, limits.Least), viewExtreme(f, limits.Most)
		view.Unranked = xslices.Map(limits.Unranked, func(k *project.Kind) string { return k.Name })
	} else {
		view.Error = strings.TrimPrefix(err.Error(), f.Name+": ")
	}
	r.Formulas = append(r.Formulas, view)
	if fault, ok := errors.AsType[*bounds.Fault](err); ok {
		if finding, ok := fault.Finding(); ok {
			r.Faults = append(r.Faults, finding)
		}
	}
}

func viewExtreme(f *calc.Formula, e bounds.Extreme) *extreme {
	view := &extreme{Value: e.Value, Exact: e.Exact}
	switch p := e.Nearest; {
	case e.Exact:
		view.place = viewPlace(f, p)
	case p != nil && len(p.With) > 0:
		view.Nearest = &nearest{Value: p.Value, place: viewPlace(f, p)}
		if p.Doubt != nil {
			view.Nearest.If = p.Doubt.If
		}
	}
	return view
}

func viewPlace(f *calc.Formula, p *bounds.Point) place {
	view := place{Inputs: inputsByName(f, p.Inputs), With: xslices.Map(p.With, calc.With.String)}
	for i, v := range p.Inputs {
		view.text += " " + f.Inputs[i].Name + "=" + v.Typed()
	}
	if view.text != "" {
		view.text = " at" + view.text
	}
	if len(p.With) > 0 {
		view.text += " with " + bounds.DescribeWith(p.With)
	}
	return view
}

// inputsByName returns inputs for JSON, where a number is exact text.
func inputsByName(f *calc.Formula, inputs []expr.Value) map[string]any {
	named := map[string]any{}
	for i, v := range inputs {
		if named[f.Inputs[i].Name] = v.Typed(); v.Kind() == doc.Bool {
			named[f.Inputs[i].Name] = v.Bool()
		}
	}
	return named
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
		if len(f.Unranked) > 0 {
			out.Line(print.Caution.Of("  covers only the ranks that the project gives each " + phrase.List(f.Unranked, "and") + `; declare others in the kind's "carried"`))
		}
	}
}

func (e *extreme) row(label string) []print.Span {
	value, how := "none", print.Caution.Of("no bound was found")
	if e.Value != nil {
		value, how = number(*e.Value), print.Caution.Of("a bound, which may not be reached")
	}
	switch n := e.Nearest; {
	case e.Exact:
		how = print.Faint.Of(strings.TrimSuffix("exact,"+e.text, ","))
	case n != nil:
		text := "a bound; "
		if e.Value == nil {
			text = "no bound was found; "
		}
		if n.If != "" {
			text += "if " + n.If + ", "
		}
		if e.Value != nil && e.Value.Sub(n.Value).Abs().Cmp(num.Frac(1, 1_000_000)) < 0 {
			text += "it is reached"
		} else {
			text += fmt.Sprintf("%.6g is reached", n.Value.Float64())
		}
		how = print.Caution.Of(text + n.text)
	}
	return []print.Span{print.Label.Of(label), print.Plain.Of(value), how}
}
