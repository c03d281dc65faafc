// Package calc works out a game's numbers: the constants table, formulas, and
// the modifiers that entries apply to them.
//
// A formula is a list of steps over a running total. Some steps are stages,
// where the modifiers of whatever is carried apply. There is one way
// to run a formula, and it can keep a trace as it goes, so an explanation can
// never differ from the number that it explains.
//
// A constant is written out, derived by an expression, or an unknown of a linear
// [System]. The last two are worked out on first use, so they may build on each
// other in any order.
//
// [Load] compiles everything and works out every constant. From then on a Calc
// is read-only and safe for concurrent use.
package calc

import (
	"errors"
	"slices"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/merge"
	"github.com/contentc/contentc/loader/diag"
)

// ErrInvalid says that a number depends on something whose fault has been reported.
var ErrInvalid = errors.New("this depends on a part of the project that has errors")

// A Calc is a project's constants and formulas.
type Calc struct {
	Content   *project.Project
	Constants *Constant  // the table's top group
	Formulas  []*Formula // in file order
	Files     []string   // that hold the constants and the formulas

	// Scope has const, entries, and each formula as a function.
	Scope expr.Scope

	entries  expr.Var
	formulas map[string]*Formula
	hints    suggest.Budget // for unknown constants
	invalid  bool           // a formula or a modifier is missing because of a reported fault
	readings []reading      // of constants, by all that is compiled in the Scope
}

// Valid reports whether every constant, formula and modifier has been compiled.
func (c *Calc) Valid() bool { return !c.invalid }

// Formula returns the formula with the given name, or nil.
func (c *Calc) Formula(name string) *Formula { return c.formulas[name] }

// FormulaNames returns the names of the formulas, in file order.
func (c *Calc) FormulaNames() []string {
	return xslices.Map(c.Formulas, func(f *Formula) string { return f.Name })
}

// Load compiles the constants, formulas and modifiers of a project whose entries
// are indexed. Of two overrides for one constant, the last counts.
func Load(content *project.Project, overrides ...Override) (*Calc, []diag.Finding, error) {
	l := &loading{Calc: &Calc{Content: content, entries: content.EntriesVar(), formulas: map[string]*Formula{}}, incomplete: map[*project.Entry]bool{}}
	constants, wholeTable, err := l.read(content.Manifest.Constants, "constants")
	if err != nil {
		return nil, nil, err
	}
	formulas, allFormulas, err := l.read(content.Manifest.Formulas, "formulas")
	if err != nil {
		return nil, nil, err
	}

	// Everything is named before anything is compiled, and compiled before
	// anything runs, so the order of definitions never matters.
	l.declareConstants(constants, wholeTable, overrides)
	l.Scope = expr.Scope{
		Globals: []expr.Var{l.constVar(), l.entries},
		Funcs:   map[string]*expr.Func{},
		Seen:    content.Symbols.AddCode,
	}
	if !allFormulas {
		l.Scope.Missing = &expr.Func{Call: (&Formula{Invalid: true}).call}
	}
	for _, top := range formulas {
		l.declareFormulas(top)
	}
	l.compileConstants()
	for _, f := range l.Formulas {
		l.compileFormula(f)
	}
	for _, k := range content.Kinds {
		l.compileModifiers(k)
	}
	for _, f := range l.Formulas {
		f.orderStages()
	}
	l.findRecursion()
	l.findDeepCalls()

	for _, f := range l.Formulas {
		l.settleInputs(f)
	}
	for c := range l.Constants.All() {
		_, _ = c.Value() // derive reports a failure
	}
	for _, f := range l.Formulas {
		l.checkExamples(f)
	}
	l.invalid = !wholeTable || !allFormulas || len(l.incomplete) > 0 ||
		slices.ContainsFunc(l.findings, func(f diag.Finding) bool { return f.Severity == diag.Error && f.Code != diag.Example }) ||
		slices.ContainsFunc(content.Kinds, func(k *project.Kind) bool { return len(k.Setting.Modifiers) > 0 && !k.Valid() })
	return l.Calc, l.findings, nil
}

type loading struct {
	*Calc
	findings   []diag.Finding
	systems    []*System
	pending    []*Constant             // those being worked out, outermost first
	incomplete map[*project.Entry]bool // those with a modifier that has a reported fault
}

func (l *loading) report(findings ...diag.Finding) { l.findings = append(l.findings, findings...) }

// reportError reports a failed evaluation, unless its cause has been reported.
func (l *loading) reportError(err error, related ...diag.Note) {
	if cause, ok := errors.AsType[*expr.Error](err); ok {
		finding := cause.Finding
		finding.Related = append(finding.Related, related...)
		l.report(finding)
	}
}

// read returns the top of each file that the globs name, the game's before its mods',
// and whether none is missing.
func (l *loading) read(setting doc.Value, noun string) (tops []doc.Value, whole bool, err error) {
	m := l.Content.Manifest
	names, findings, err := files.GlobIn(l.Content.FS, setting, m.FoldersOf(setting)...)
	if err != nil {
		return nil, false, err
	}
	l.report(findings...)
	whole = len(findings) == 0
	for _, name := range m.InStack(l.Content.Stack, names) {
		d, findings, err := format.File(l.Content.FS, format.Source{Name: name, Syntax: format.SyntaxOf(name), Encoding: m.Encoding})
		if err != nil {
			return nil, false, err
		}
		l.report(findings...)
		l.Files = append(l.Files, name)
		switch {
		case d == nil:
			whole = false
		case d.Root().Kind() != doc.Object:
			l.report(d.Root().Errorf(diag.Schema, "expected an object of %s by name, found %s", noun, d.Root().Describe()))
			whole = false
		default:
			tops = append(tops, d.Root())
		}
	}
	return tops, whole, nil
}

// compile returns nil for a value that is absent or null, or has an error.
func (l *loading) compile(v doc.Value, scope expr.Scope) *expr.Program {
	if v.Kind() <= doc.Null {
		return nil
	}
	program, findings := expr.Compile(expr.Whole(v), scope)
	l.report(findings...)
	return program
}

// inLaterLayer reports whether a definition is a mod's change to an earlier one.
func (l *loading) inLaterLayer(first, again doc.Value) bool {
	return l.layerOf(first) != l.layerOf(again)
}

func (l *loading) layerOf(v doc.Value) *manifest.Layer {
	return l.Content.Manifest.LayerOf(v.Doc().Name)
}

// checkConflict warns that a mod replaces what an unrelated one has set.
func (l *loading) checkConflict(name string, was, now doc.Value) {
	if a, b := l.layerOf(was), l.layerOf(now); b.Ignores(a) && !merge.Of(was).Equal(merge.Of(now)) {
		f := now.Errorf(diag.Conflict, "%s and %s both set %s, and the later one wins", a, b, name)
		f.Severity, f.Related = diag.Warning, []diag.Note{was.Notef("%s has %s here", a, was.Describe())}
		l.report(f)
	}
}

// twice reports a name that is defined again.
func (l *loading) twice(noun string, first, again doc.Value) {
	if first.Doc() == again.Doc() && first.IsKey() && again.IsKey() {
		return // the reader has reported it
	}
	finding := again.Errorf(diag.DuplicateKey, "the %s %s is defined twice", noun, again.Describe())
	finding.Related = []diag.Note{first.Notef("it is first defined here")}
	l.report(finding)
}
