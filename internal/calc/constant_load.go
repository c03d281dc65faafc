package calc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// An Override stands in for what the files give one constant. All that is derived
// from the constant follows; another that shares its source, as by an alias, does not.
type Override struct {
	Path  doc.Path
	Value doc.Value // a number, or an expression after "="
}

// ForbidsOverride reports whether a finding shows that a game cannot be played with
// other numbers. Examples and prose are true of today's, and cannot be of those.
func ForbidsOverride(f diag.Finding) bool {
	return f.Severity == diag.Error && f.Code != diag.Example && f.Code != diag.TextDrift
}

func (l *loading) declareConstants(tops []doc.Value, whole bool, overrides []Override) {
	l.Constants = newGroup(doc.Path{}, doc.Value{})
	l.Constants.invalid = !whole
	for _, top := range tops {
		l.declareMembers(l.Constants, top)
	}
	for _, o := range overrides {
		for _, c := range l.Constants.Select(o.Path) {
			*c = *l.declare(c.Path, o.Value)
		}
	}
}

func (l *loading) declareMembers(group *Constant, object doc.Value) {
	for name, v := range object.Members() {
		switch first := group.byName[name]; {
		case first != nil && l.inLaterLayer(first.At, v):
			l.patch(group, first, v)
		case first != nil:
			l.twice("constant", cmp.Or(first.At.Key(), first.At), v.Key()) // an unknown has no key
		case name == "$schema", v.IsTag():
		case name == "$solve":
			l.declareSystems(group, v)
		case strings.HasPrefix(name, "$"):
			l.report(v.Key().Unknownf(diag.UnknownField, []string{"$schema", "$solve"},
				`unknown field %s; names that start with "$" are reserved`, doc.Quote(name)))
			group.invalid = true
		default:
			l.Content.Symbols.Define(project.ConstantSymbol(group.Path, name), v.Key())
			group.add(l.declare(group.Path.Child(name), v))
		}
	}
}

// patch lays a mod's value over a member of a group. Groups merge, and anything else
// is replaced.
func (l *loading) patch(group, c *Constant, v doc.Value) {
	l.Content.Symbols.Define(project.ConstantSymbol(group.Path, c.Key()), v.Key())
	if c.IsGroup() && v.Kind() == doc.Object {
		l.declareMembers(c, v)
		return
	}
	l.replace(group, c, l.declare(c.Path, v))
}

// replace puts a mod's constant in the place of a member of a group.
func (l *loading) replace(group, was, now *Constant) {
	l.checkConflict(was.Name(), was.definition(), now.definition())
	group.Children[slices.Index(group.Children, was)], group.byName[was.Key()] = now, now
}

// definition returns what gives c its value, which for an unknown is its whole system.
func (c *Constant) definition() doc.Value {
	if c.System != nil {
		return c.System.at
	}
	return c.At
}

func (l *loading) declare(path doc.Path, v doc.Value) *Constant {
	c := &Constant{Path: path, At: v, value: expr.FromDoc(v)}
	switch v.Kind() {
	case doc.Object:
		c = newGroup(path, v)
		l.declareMembers(c, v)
	case doc.List:
		for i, item := range v.Items() {
			c.Children = append(c.Children, l.declare(path.Then(doc.Step{Op: doc.ByIndex, Index: i}), item))
		}
		l.derive(c, c.listValue)
	case doc.Number:
		n, err := v.Num()
		if c.value = expr.Number(n); err != nil {
			l.report(v.Errorf(diag.Limit, "%s: %v", v.Describe(), err))
			c.err = ErrInvalid
		}
	default:
	}
	return c
}

func (c *Constant) listValue() (_ expr.Value, err error) {
	items := make([]expr.Value, len(c.Children))
	for i, child := range c.Children {
		if items[i], err = child.Value(); err != nil {
			return expr.Value{}, err
		}
	}
	return expr.List(items...), nil
}

func (l *loading) compileConstants() {
	for _, s := range l.systems {
		l.compileSystem(s)
	}
	for c := range l.Constants.All() {
		if !c.isDerived() {
			continue
		}
		var findings []diag.Finding
		c.Program, findings = expr.Compile(expr.Source{At: c.At, Start: len("="), End: len(c.At.Text())}, l.Scope)
		if l.report(findings...); c.Program == nil {
			c.err = ErrInvalid
			continue
		}
		l.derive(c, func() (expr.Value, error) { return new(expr.Machine).Eval(c.Program) })
	}
}

// derive has c worked out on first use. A failure or a cycle is reported once,
// and invalidates whatever reads c.
func (l *loading) derive(c *Constant, work func() (expr.Value, error)) {
	const deepest = 1000

	active := false
	c.work = func() (expr.Value, error) {
		switch {
		case active:
			l.reportCycle(l.pending[slices.Index(l.pending, c):])
			return expr.Value{}, ErrInvalid
		case len(l.pending) == deepest:
			l.report(c.At.Errorf(diag.Limit, "constants depend on each other past the limit of 1,000 deep"))
			return expr.Value{}, ErrInvalid
		}
		active, l.pending = true, append(l.pending, c)
		v, err := work()
		l.pending = l.pending[:len(l.pending)-1]
		if err != nil {
			l.reportError(err)
			return expr.Value{}, ErrInvalid
		}
		return v, nil
	}
}
