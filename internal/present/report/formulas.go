package report

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

const (
	maxFormulas = 300
	maxBars     = 12
	limitPoints = 50_000 // tried one by one for a formula's limits; past that they may be bounds
)

// A formulaView has a chart, bars or a value, by what its inputs allow.
type formulaView struct {
	Name, Anchor, Place, Description string

	Chart  *chart
	Bars   []bar
	Value  string
	Legend []token
	Notes  []string
	Fault  string

	Limits []limitView
	Inputs []*calc.Input
	Steps  []*calc.Step
	Links  []list
}

type bar struct {
	Label, Value string
	Percent      float64
}

type limitView struct{ Name, Value, Where string }

func formulasSection(w *web) *section {
	if len(w.Calc.Formulas) == 0 {
		return nil
	}
	formulas, leftOut := capped(w.Calc.Formulas, maxFormulas, "formulas")
	loadouts := loadout.New(w.Calc, w.Fights)
	views := par.Map(formulas, func(f *calc.Formula) formulaView {
		view := viewFormula(loadouts, f)
		view.Place, view.Links = w.place(f.At.Location()), w.formulaLinks(f)
		return view
	})
	// Cards of a height stand together: those with a picture first.
	slices.SortStableFunc(views, func(a, b formulaView) int { return cmp.Compare(min(len(b.Inputs), 1), min(len(a.Inputs), 1)) })
	return &section{Name: "formulas", Count: len(w.Calc.Formulas), Parts: views, LeftOut: leftOut}
}

func formulaAnchor(f *calc.Formula) string { return anchor("formula", f.Name) }

func viewFormula(loadouts *loadout.Rules, f *calc.Formula) formulaView {
	view := formulaView{
		Name: f.Name, Anchor: formulaAnchor(f), Description: doc.Shorten(f.At.Get("description").Text(), maxText),
	}
	if f.Invalid {
		view.Fault = "This formula has errors; see the findings."
		return view
	}
	view.Inputs, view.Steps = f.Inputs, f.Steps
	limits, err := bounds.Of(loadouts.Calc, f, bounds.Options{Loadouts: loadouts, MaxPoints: limitPoints})
	view.draw(f, variants(limits))
	switch {
	case err != nil:
		view.Fault = cmp.Or(view.Fault, "No limits: "+reason(err))
	case len(f.Inputs) > 0 || len(loadouts.Slots(f)) > 0:
		view.Limits = []limitView{viewLimit(f, "Least", "≥ ", limits.Least), viewLimit(f, "Most", "≤ ", limits.Most)}
	}
	for _, k := range limits.Unranked {
		view.Notes = append(view.Notes, "Covers only the ranks that the project gives each "+k.Name)
	}
	return view
}

// A variant is what is carried for one curve.
type variant struct {
	class string
	with  []calc.With
}

func (v variant) String() string {
	if len(v.with) == 0 {
		return "with nothing carried"
	}
	return "with " + bounds.DescribeWith(v.with)
}

// variants returns nothing carried, and then the entries behind each limit.
func variants(limits bounds.Limits) []variant {
	all := []variant{{class: "formula"}}
	for i, p := range []*bounds.Point{limits.Least.Nearest, limits.Most.Nearest} {
		if p == nil {
			continue
		}
		v := variant{[]string{"sink", "source"}[i], p.With}
		if !slices.ContainsFunc(all, func(other variant) bool { return other.String() == v.String() }) {
			all = append(all, v)
		}
	}
	return all
}

// draw shows how the formula follows its most influential input.
func (view *formulaView) draw(f *calc.Formula, variants []variant) {
	var rows []balance.Row
	input := mostInfluential(f, variants)
	switch {
	case input < 0:
		if rows = balance.Table(f, nil, heldInputs(f), nil); rows[0].Err == nil {
			view.Value = figure(rows[0].Value)
		}
		if len(variants) > 1 {
			view.Notes = append(view.Notes, "With nothing carried")
		}
	case f.Inputs[input].IsRanged():
		in := f.Inputs[input]
		var curves []series
		for _, v := range variants {
			curve := series{Class: v.class, Name: f.Name}
			if len(variants) > 1 {
				curve.Name = v.String()
			}
			values, _ := sample(in)
			for _, row := range vary(f, input, values, v.with) {
				rows, curve.points = append(rows, row), append(curve.points, plot(row.Inputs[input], row.Value, row.Err))
			}
			if curves = append(curves, curve); len(variants) > 1 {
				view.Legend = append(view.Legend, token{Text: v.String(), Class: v.class})
			}
		}
		view.Chart = newChart(330, 180, f.Name+" by "+in.Name, in.Name, in.Integer, curves...)
	default:
		values, leftOut := capped(f.Inputs[input].Choices(), maxBars, "choices")
		var labels []string
		for _, value := range values {
			for _, v := range variants {
				label := shown(value)
				if len(v.with) > 0 {
					label += " " + v.String()
				}
				rows, labels = append(rows, vary(f, input, []expr.Value{value}, v.with)...), append(labels, label)
			}
		}
		view.Bars, view.Notes = bars(rows, labels), []string{leftOut}
	}
	if held := settings(f, heldInputs(f), input); held != "" {
		view.Notes = append(view.Notes, "With "+held)
	}
	if i := slices.IndexFunc(rows, func(row balance.Row) bool { return row.Err != nil }); i >= 0 {
		view.Fault = failure(f, rows[i])
	}
}

func failure(f *calc.Formula, row balance.Row) string {
	return f.Name + "(" + settings(f, row.Inputs, -1) + ") has no value: " + reason(row.Err)
}

func reason(err error) string {
	if fault, ok := errors.AsType[*expr.Error](err); ok {
		return fault.Message
	}
	return err.Error()
}

func bars(rows []balance.Row, labels []string) []bar {
	longest := 0.0
	for _, row := range rows {
		longest = max(longest, math.Abs(row.Value.Float64()))
	}
	var all []bar
	for i, row := range rows {
		b := bar{Label: labels[i], Value: "none"}
		if row.Err == nil {
			b.Value = figure(row.Value)
			if share := math.Abs(row.Value.Float64()) / longest; share > 0 {
				b.Percent = 100 * share
			}
		}
		all = append(all, b)
	}
	return all
}

func viewLimit(f *calc.Formula, name, sign string, end bounds.Extreme) limitView {
	switch {
	case end.Value == nil:
		return limitView{name, "unknown", "no bound was found"}
	case end.Exact:
		return limitView{name, figure(*end.Value), where(f, end.Nearest)}
	case end.Nearest != nil && len(end.Nearest.With) > 0:
		return limitView{name, sign + figure(*end.Value), "a bound; " + figure(end.Nearest.Value) + " is reached " + where(f, end.Nearest)}
	}
	return limitView{name, sign + figure(*end.Value), "a bound, which may not be reached"}
}

func where(f *calc.Formula, p *bounds.Point) string {
	var parts []string
	if len(p.Inputs) > 0 {
		parts = append(parts, "at "+settings(f, p.Inputs, -1))
	}
	if len(p.With) > 0 || len(parts) == 0 {
		parts = append(parts, variant{with: p.With}.String())
	}
	if p.Doubt != nil {
		parts = append(parts, "if "+p.Doubt.If)
	}
	return strings.Join(parts, ", ")
}

// formulaLinks returns a formula's lists, with the entries that modify it set apart
// from all else that names it.
func (w *web) formulaLinks(f *calc.Formula) []list {
	var modifiers []*node
	modifies := map[*node]bool{}
	for _, s := range f.Steps {
		for _, m := range f.Stages[s.Stage] {
			if n := w.entries[m.Entry]; !modifies[n] {
				modifies[n], modifiers = true, append(modifiers, n)
			}
		}
	}
	n := *w.formulas[f.Name]
	n.usedBy = xslices.Filter(n.usedBy, func(user *node) bool { return !modifies[user] })
	return append(n.lists(), listOf("modified by", modifiers))
}
