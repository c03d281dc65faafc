package fight

import (
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// trial reads a scenario's trial. For each team, equip gives an actor what the
// scenario gives that team's first member.
func (l *loading) trial(s *Scenario, equip []func(actor *Member) *Member) {
	const defaultRuns = 1000

	v := s.Entry.Value
	s.Runs = int(whole(v.Get("runs"), defaultRuns))
	for _, team := range s.Teams {
		for _, m := range team.Members {
			s.names = append(s.names, m.Name)
		}
	}
	teams := v.Get("teams").Keys()
	for name, kind := range v.Get("vary").Members() {
		team, k := slices.Index(teams, name), l.kind(kind, diag.UnknownRef)
		switch {
		case team < 0:
			l.unknown(kind.Key(), diag.UnknownRef, "team", teams)
		case k != nil && len(k.IDs()) == 0 && k.Valid():
			l.report(kind.Errorf(diag.Schema, "there is no %s to vary over", k.Name))
		case k != nil && len(s.Teams[team].Members) > 0:
			s.Axes = append(s.Axes, Axis{team, k, l.caster(s.Teams[team], k, equip[team])})
		}
	}

	figures := []string{FigureWins, FigureDraws, FigureSeconds}
	l.cast = s
	for name, at := range v.Get("measures").Members() {
		if slices.Contains(figures, name) {
			l.report(at.Key().Errorf(diag.Schema, "every scenario has %s already; call the measure something else", doc.Quote(name)))
		}
		figures, s.Measures = append(figures, name), append(s.Measures, Measure{name, l.compile(at, alone|1<<varActors)})
	}
	for name, at := range v.Get("bands").Members() {
		if !slices.Contains(figures, name) {
			l.unknown(at.Key(), diag.UnknownRef, "measure", figures)
		}
		s.Bands = append(s.Bands, l.band(name, at))
	}
}

// caster returns what gives the team's first member for an entry of k. An actor
// takes its place. Anything else replaces what it carries of that kind, at the same rank.
func (l *loading) caster(team Team, k *project.Kind, equip func(*Member) *Member) func(*project.Entry) *Member {
	rules, leader := l.Rules, team.Members[0]
	if slices.Contains(l.kinds["actors"], k) {
		return func(e *project.Entry) *Member {
			if rules.actors[e] == nil { // it has an error, so no fight can be set up
				return leader
			}
			m := equip(rules.actors[e])
			if m.Name != e.ID {
				m.Name = leader.Name // with any number that it was given
			} else { // it has no name of its own, and may meet its like
				m.Name = fmt.Sprintf("%s (%s)", e.ID, team.Name)
			}
			return m
		}
	}
	return func(e *project.Entry) *Member {
		ofKind := func(h calc.Held) bool { return h.Entry.Kind == k }
		held, bare := calc.Held{Entry: e, Rank: num.Int(1)}, *leader
		if i := slices.IndexFunc(leader.Held, ofKind); i >= 0 {
			held.Rank = leader.Held[i].Rank
		}
		bare.Held = slices.DeleteFunc(slices.Clone(leader.Held), ofKind)
		return bare.With(&Member{Held: []calc.Held{held}})
	}
}

func (l *loading) band(figure string, at doc.Value) Band {
	end := func(v doc.Value) *num.Rat {
		if v.Kind() == doc.Null {
			return nil
		}
		n, ok := l.number(v)
		if !ok {
			return nil
		}
		if figure == FigureWins || figure == FigureDraws {
			l.checkShare(v, figure, n)
		}
		return &n
	}
	b := Band{figure, at, end(at.Item(0)), end(at.Item(1))}
	if b.Least != nil && b.Most != nil && b.Least.Cmp(*b.Most) > 0 {
		l.report(at.Errorf(diag.Range, "the minimum, %s, is above the maximum, %s", b.Least, b.Most))
	}
	return b
}

// actorsVar returns "actors", which has everyone in the scenario by name.
func (l *loading) actorsVar() expr.Var {
	return expr.Var{Name: "actors", Check: func(path doc.Path) *expr.Unknown {
		names := l.cast.names
		first, rest := path.Steps[0], doc.Path{Steps: path.Steps[1:]}
		if !first.IsWildcard() && !slices.Contains(names, first.Name) && !l.invalid {
			return &expr.Unknown{Message: "the scenario has no actor named " + doc.Quote(first.Name), Suggestion: suggest.Closest(first.Name, names), Known: func() []string { return names }}
		}
		if len(rest.Steps) == 0 {
			return nil
		}
		unknown := l.actorVar("an actor").Check(rest)
		if unknown != nil {
			unknown.Step++
		}
		return unknown
	}}
}
