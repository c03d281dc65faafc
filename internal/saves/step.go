package saves

import (
	"maps"
	"regexp"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// Verb is what a step does. It is also the key that names the step.
type Verb string

// The verbs.
const (
	Rename  Verb = "rename"
	Move    Verb = "move"
	Default Verb = "default"
	Set     Verb = "set"
	Delete  Verb = "delete"
)

// Collide says what to do when two values claim one key.
type Collide string

// With Refuse, a collision refuses the save.
const (
	Refuse  Collide = ""
	Keep    Collide = "keep"    // the value that was there
	Replace Collide = "replace" // the value that arrives
	Sum     Collide = "sum"
)

// A Step is one change that a migration makes.
type Step struct {
	Setting doc.Value
	Verb    Verb
	At      []doc.Path    // one path, unless the verb is Rename
	When    *expr.Program // may be nil
	Collide Collide

	Kind    string               // Rename: whose ids these are, or ""
	ByIndex bool                 // Rename: the table holds a kind's indexes, so Kind is ""
	Table   map[string]doc.Value // Rename: each old id's target, which may be null
	Pattern *regexp.Regexp       // Rename: if set, group 1 is the id
	To      doc.Path             // Move
	Value   doc.Value            // Default and Set: the value, or else
	Expr    *expr.Program        // how to compute it
}

// readMigration adds a migration to the chain if its version can be read. Its
// faulty steps are reported and left out.
func (l *loading) readMigration(d *doc.Doc) {
	faults := manifest.Conform(d.Root(), "migration.schema.json", diag.Migration)
	nameVerbs(faults, d.Root().Get("steps"))
	l.findings = append(l.findings, faults...)
	m := &Migration{Doc: d, ToAt: d.Root().Get("to")}
	if len(faults) > 0 {
		m.To, _ = l.Labels.versionOf(m.ToAt)
	} else {
		m.To = l.version(m.ToAt, diag.Migration)
		for _, setting := range d.Root().Get("steps").Items() {
			before := len(l.findings)
			if s := l.readStep(setting); len(l.findings) == before {
				m.Steps = append(m.Steps, s)
			}
		}
	}
	if m.To.Exists() {
		l.Migrations = append(l.Migrations, m)
	}
}

// nameVerbs rewords the fault of a step that has no verb, for which the schema
// would list only the forms that are nearest.
func nameVerbs(faults []diag.Finding, steps doc.Value) {
	verbless := map[string]bool{}
	for _, step := range steps.Items() {
		verbless[step.PathFrom(step.Doc().Root()).String()] = step.Kind() == doc.Object && verbOf(step) == ""
	}
	for i, fault := range faults {
		if verbless[fault.Path] {
			faults[i].Message = `a step needs one of "rename", "move", "default", "set" or "delete"`
		}
	}
}

func verbOf(step doc.Value) Verb {
	for _, verb := range []Verb{Rename, Move, Default, Set, Delete} {
		if step.Get(string(verb)).Exists() {
			return verb
		}
	}
	return ""
}

func (l *loading) readStep(setting doc.Value) *Step {
	s := &Step{Setting: setting, Verb: verbOf(setting), Collide: Collide(setting.Get("collide").Text()), Value: setting.Get("value")}
	s.When, s.Expr = l.expression(setting.Get("when")), l.expression(setting.Get("expr"))
	switch subject := setting.Get(string(s.Verb)); s.Verb {
	case Rename:
		l.readRename(s, subject)
	case Move:
		l.readMove(s, subject, setting.Get("to"))
	default:
		s.At = []doc.Path{l.place(subject)}
		if s.Verb != Delete && s.Value.Exists() == setting.Get("expr").Exists() {
			l.report(new(setting.Errorf(diag.Migration, `a %q step needs either "value" or "expr", and not both`, s.Verb)))
		}
	}
	return s
}

func (l *loading) readMove(s *Step, from, to doc.Value) {
	before := len(l.findings)
	s.At, s.To = []doc.Path{l.place(from)}, l.place(to)
	deep := func(step doc.Step) bool { return step.Deep }
	switch a, b := len(wildcards(s.At[0])), len(wildcards(s.To)); {
	case len(l.findings) > before:
	case slices.ContainsFunc(s.At[0].Steps, deep):
		l.report(new(from.Errorf(diag.Migration, `a move cannot use ".."; write the full path`)))
	case slices.ContainsFunc(s.To.Steps, deep):
		l.report(new(to.Errorf(diag.Migration, `a move cannot use ".."; write the full path`)))
	case s.To.HasFilter():
		l.report(new(to.Errorf(diag.Migration, `only the source of a move can have a filter; write "[*]" here`)))
	case a != b:
		l.report(new(to.Errorf(diag.Migration, "wildcards pair up in order, but the source has %d and the target %d", a, b)))
	}
}

func (l *loading) readRename(s *Step, kind doc.Value) {
	for v := range s.Setting.Get("at").OneOrMany() {
		at, fault := v.AsPath(diag.Migration)
		s.At = append(s.At, at)
		l.report(fault)
	}
	holdsIDs := func(at doc.Path) bool {
		return !slices.ContainsFunc(l.Refs, func(f *ref.Field) bool { return f.ByIndex() && f.Path.Keys == at.Keys && f.Path.Overlaps(at) }) ||
			slices.ContainsFunc(l.Refs, func(f *ref.Field) bool { return !f.ByIndex() && f.Path.Keys == at.Keys && f.Path.Overlaps(at) })
	}
	if s.ByIndex = s.Setting.Get("by").Exists() || !slices.ContainsFunc(s.At, holdsIDs); !s.ByIndex && kind.Kind() == doc.String {
		s.Kind = kind.Text()
	}
	s.Table = maps.Collect(s.Setting.Get("table").Members())
	if pattern := s.Setting.Get("pattern"); pattern.Exists() {
		var err error
		if s.Pattern, err = ref.ParsePattern(pattern.Text()); err != nil {
			l.report(new(pattern.Errorf(diag.Migration, "%v", err)))
		}
	}
}

// place reads a path to values inside the save.
func (l *loading) place(v doc.Value) doc.Path {
	at, fault := v.AsPath(diag.Migration)
	switch {
	case fault != nil:
	case len(at.Steps) == 0:
		fault = new(v.Errorf(diag.Migration, "this must name a place inside the save, not all of it"))
	case at.Keys:
		fault = new(v.Errorf(diag.Migration, `only a rename can select keys; drop the "~"`))
	}
	l.report(fault)
	return at
}

func (l *loading) expression(v doc.Value) *expr.Program {
	if !v.Exists() {
		return nil
	}
	program, findings := expr.Compile(expr.Whole(v), expr.Scope{Vars: expr.Vars("value", "parent", "save")})
	l.findings = append(l.findings, findings...)
	return program
}

// wildcards returns the places of a path's wildcard steps.
func wildcards(p doc.Path) []int {
	var places []int
	for i, s := range p.Steps {
		if s.IsWildcard() {
			places = append(places, i)
		}
	}
	return places
}
