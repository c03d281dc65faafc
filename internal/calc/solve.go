package calc

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

const maxUnknowns = 100

// A System is linear equations, and the constants that they are solved for.
type System struct {
	Unknowns  []*Constant
	Equations []*expr.Program // their variables are the unknowns, in order

	at       doc.Value
	invalid  bool      // it has a reported fault
	asker    *Constant // the unknown whose value started the solving
	solution []num.Rat
}

// declareSystems adds to a group the unknowns that its "$solve" names.
func (l *loading) declareSystems(group *Constant, setting doc.Value) {
	for at := range setting.OneOrMany() {
		s := &System{at: at, invalid: !l.validateSystem(at)}
		names := at.Get("for")
		if names.Kind() != doc.List || names.Len() == 0 {
			group.invalid = true
		}
		for _, name := range names.Items() {
			if !l.declareUnknown(group, s, name) {
				s.invalid = true
			}
		}
		l.systems = append(l.systems, s)
	}
}

// validateSystem reports whether a system's settings have the right shape.
func (l *loading) validateSystem(at doc.Value) bool {
	if at.Kind() != doc.Object {
		l.report(at.Errorf(diag.Schema, `expected an object with "for" and "given", found %s`, at.Describe()))
		return false
	}
	before := len(l.findings)
	keys := []string{"for", "given"}
	var misspelt []string
	for key, v := range at.Members() {
		if !slices.Contains(keys, key) {
			finding := v.Key().Unknownf(diag.UnknownField, keys, `unknown field %s; a system has "for" and "given"`, doc.Quote(key))
			misspelt = append(misspelt, finding.Suggestion)
			l.report(finding)
		}
	}
	needList := func(key, of string) {
		switch v := at.Get(key); {
		case slices.Contains(misspelt, key):
		case !v.Exists():
			l.report(at.Errorf(diag.Schema, "a system needs %q, a list of %s", key, of))
		case v.Kind() != doc.List:
			l.report(v.Errorf(diag.Schema, "expected a list of %s, found %s", of, v.Describe()))
		case v.Len() == 0:
			l.report(v.Errorf(diag.Schema, "expected a list of %s, but it is empty", of))
		case key == "for" && v.Len() > maxUnknowns:
			l.report(v.Errorf(diag.Limit, "the system is past the limit of %d unknowns", maxUnknowns))
		}
	}
	needList("for", "unknowns")
	needList("given", "equations")
	return len(l.findings) == before
}

func (l *loading) declareUnknown(group *Constant, s *System, name doc.Value) (ok bool) {
	if name.Kind() != doc.String || !isFreeName(name.Text()) {
		l.report(name.Errorf(diag.Schema, `expected a name that an equation can use, such as "cost", found %s`, name.Describe()))
		group.invalid = true
		return false
	}
	c := &Constant{Path: group.Path.Child(name.Text()), At: name, System: s}
	switch first := group.byName[name.Text()]; {
	case first == nil:
		group.add(c)
	case l.inLaterLayer(first.At, name):
		l.replace(group, first, c)
	default:
		l.twice("constant", first.At, name)
		return false
	}
	l.derive(c, func() (expr.Value, error) { return l.solveFor(c) })
	s.Unknowns = append(s.Unknowns, c)
	return true
}

func (l *loading) compileSystem(s *System) {
	if s.invalid {
		return
	}
	scope := l.Scope.With(expr.Vars(s.names()...)...)
	for _, at := range s.at.Get("given").Items() {
		if p := l.compileEquation(at, scope); p != nil {
			s.Equations = append(s.Equations, p)
		} else {
			s.invalid = true
		}
	}
}

// compileEquation returns nil for one that has an error.
func (l *loading) compileEquation(at doc.Value, scope expr.Scope) *expr.Program {
	const want = `expected an equation, with "==" between its sides, found %s`
	if at.Kind() != doc.String {
		l.report(at.Errorf(diag.Schema, want, at.Describe()))
		return nil
	}
	p := l.compile(at, scope)
	if p == nil {
		return nil
	}
	root := p.Root
	for root.Op == expr.OpLet {
		root = root.Args[1]
	}
	if root.Op != expr.OpEq {
		l.report(at.Errorf(diag.Expression, want, at.Describe()))
		return nil
	}
	return p
}

func (s *System) names() []string { return xslices.Map(s.Unknowns, (*Constant).Key) }

// solveFor returns an unknown's value. The first to be asked for solves the
// system, and reports its fault, for all.
func (l *loading) solveFor(c *Constant) (_ expr.Value, err error) {
	s := c.System
	switch {
	case s.invalid:
		return expr.Value{}, ErrInvalid
	case s.asker != nil:
		// What the equations read has come back to c, which is last in pending.
		between := l.pending[slices.Index(l.pending, s.asker)+1 : len(l.pending)-1]
		l.reportCycle(append([]*Constant{c}, between...))
		return expr.Value{}, ErrInvalid
	case s.solution == nil:
		s.asker = c
		s.solution, err = s.solve()
		if s.asker, s.invalid = nil, err != nil; s.invalid {
			return expr.Value{}, err
		}
	}
	return expr.Number(s.solution[slices.Index(s.Unknowns, c)]), nil
}
