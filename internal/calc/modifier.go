package calc

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A Modifier is a step that an entry adds to a stage of a formula, for whoever
// carries the entry.
type Modifier struct {
	Step
	Entry *project.Entry
	Times *expr.Program // how often it applies; nil for once
	Reach Reach
}

// Reads returns the paths that the modifier's expressions read from a variable.
func (m *Modifier) Reads(name string) []doc.Path {
	return xslices.FlatMap([]*expr.Program{m.When, m.Amount, m.Least, m.Most, m.Times}, func(p *expr.Program) []doc.Path { return p.ReadsFrom(name) })
}

// Reach says whose numbers a modifier affects.
type Reach string

// A carrier's allies do not include the carrier.
const (
	Self    Reach = "self"
	Allies  Reach = "allies"
	Enemies Reach = "enemies"
)

func (l *loading) compileModifiers(k *project.Kind) {
	for _, path := range k.Setting.Modifiers {
		for _, e := range k.Entries {
			for at := range path.Select(e.Value) {
				before := len(l.findings)
				if e.IsInvalid(at.PathFrom(e.Value)) || !l.compileModifier(e, at) {
					l.incomplete[e] = true
				}
				e.Rebase(l.findings[before:])
			}
		}
	}
}

// orderStages puts each stage's modifiers in the order that they apply.
func (f *Formula) orderStages() {
	for _, stage := range f.Stages {
		slices.SortStableFunc(stage, func(a, b *Modifier) int { return slices.Index(ops, a.Op) - slices.Index(ops, b.Op) })
	}
}

func (l *loading) compileModifier(e *project.Entry, at doc.Value) (ok bool) {
	before := len(l.findings)
	if l.report(conform(at, "modifier")...); len(l.findings) > before {
		return false
	}
	f := l.target(at)
	if f == nil {
		return false
	}
	scope := l.scope(f).With(expr.Var{Name: "rank"}, l.BearerVar("owner")).With(e.Kind.Vars()...)
	m := &Modifier{Step: l.compileStep(at, scope), Entry: e, Times: l.compile(at.Get("times"), scope)}
	m.Label = cmp.Or(at.Get("label").Text(), e.Title())
	m.Reach = Reach(cmp.Or(at.Get("reach").Text(), string(Self)))
	if diag.HasErrors(l.findings[before:]) {
		f.Invalid = true
		return false
	}
	stage := at.Get("stage").Text()
	f.Stages[stage] = append(f.Stages[stage], m)
	return true
}

// target returns the formula that a modifier names, if it has the stage.
func (l *loading) target(at doc.Value) *Formula {
	name, stage := at.Get("formula"), at.Get("stage")
	f := l.formulas[name.Text()]
	l.Content.Symbols.Use(project.FormulaSymbol(name.Text()), expr.Whole(name))
	if f == nil && l.Scope.Missing == nil {
		l.report(name.Unknownf(diag.UnknownRef, l.FormulaNames(), "no formula %s", name.Describe()))
	}
	if f == nil || f.invalidShape {
		return nil
	}
	if _, ok := f.Stages[stage.Text()]; ok {
		return f
	}
	stages := slices.Sorted(maps.Keys(f.Stages))
	l.report(stage.Unknownf(diag.UnknownRef, stages, "%s has no stage %s; it has %s", f.Name, stage.Describe(), cmp.Or(strings.Join(stages, ", "), "none")))
	f.Invalid = true
	return nil
}
