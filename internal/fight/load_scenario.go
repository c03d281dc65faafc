package fight

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// defaultLimit ends a scenario that sets no time limit.
const defaultLimit = 600 * Second

// maxActors is the most in a scenario. Each keeps a list of its allies.
const maxActors = 1000

func (l *loading) actor(e *project.Entry) {
	l.traitEntry(e)
	bare := &Member{Name: e.ID, Entry: e, Held: []calc.Held{{Entry: e, Rank: num.Int(1)}}}
	l.actors[e] = bare.With(l.loadout(e.Value))
}

// With returns m with what other carries and its values, in place of m's own
// where they meet.
func (m *Member) With(other *Member) *Member {
	merged := &Member{Name: m.Name, Entry: m.Entry, Held: slices.Clone(m.Held), Values: map[string]expr.Value{}}
	maps.Copy(merged.Values, m.Values)
	maps.Copy(merged.Values, other.Values)
	merged.Held = slices.DeleteFunc(merged.Held, func(h calc.Held) bool {
		return slices.ContainsFunc(other.Held, func(o calc.Held) bool { return o.Entry == h.Entry })
	})
	// The actor's own entry stays first, so that its actions do. What is given
	// last comes next, so that entry.KIND finds it.
	first := 0
	if len(merged.Held) > 0 && merged.Held[0].Entry == m.Entry {
		first = 1
	}
	merged.Held = slices.Insert(merged.Held, first, other.Held...)
	return merged
}

// loadout reads the "carries", "attributes" and "pools" of an object.
func (l *loading) loadout(v doc.Value) *Member {
	m := &Member{Values: map[string]expr.Value{}}
	for given := range v.Get("carries").Children() {
		k := l.kind(given.Key(), diag.UnknownRef)
		if k == nil {
			continue
		}
		hold := func(id doc.Value, rank num.Rat) {
			if e := l.resolve(id, k.Name, k); e != nil {
				m.Held = append(m.Held, calc.Held{Entry: e, Rank: rank})
			}
		}
		for _, ranked := range given.Members() {
			rank, _ := l.number(ranked)
			hold(ranked.Key(), rank)
		}
		for id := range given.OneOrMany() {
			if id.Kind() != doc.Object {
				hold(id, num.Int(1))
			}
		}
	}
	for name, value := range v.Get("attributes").Members() {
		if f, ok := l.fields[name]; !ok || f.isPool {
			l.unknown(value.Key(), diag.UnknownRef, "attribute", l.AttributeNames())
		}
		m.Values[name], _ = constant(l, value, (*expr.Machine).Eval)
	}
	for name, value := range v.Get("pools").Members() {
		l.poolNamed(value.Key())
		n, ok := l.number(value)
		if _, fits := millionths(n); ok && (!fits || n.Sign() < 0) {
			l.report(value.Errorf(diag.Range, "expected a number from 0 to 10¹², found %s", n))
		}
		m.Values[name] = expr.Number(n)
	}
	return m
}

func (l *loading) scenario(e *project.Entry) {
	s := &Scenario{Entry: e, Limit: defaultLimit}
	if limit := e.Value.Get("time_limit"); limit.Exists() {
		s.Limit = l.period(limit)
	}
	room := maxActors
	everyone := l.loadout(e.Value.Get("everyone"))
	sameName := map[string][]*Member{}
	var leaders []func(*Member) *Member // for each team, what equips its first member
	for name, list := range e.Value.Get("teams").Members() {
		team := Team{Name: name}
		for place, at := range list.Items() {
			id := at
			if at.Kind() == doc.Object {
				id = at.Get("actor")
			}
			actor, own := l.actors[l.named(id, "actor", "actors")], l.loadout(at)
			equip := func(actor *Member) *Member {
				m := actor.With(everyone).With(own)
				m.Name = cmp.Or(at.Get("name").Text(), m.Name)
				return m
			}
			if place == 0 {
				leaders = append(leaders, equip)
			}
			count := int(whole(at.Get("count"), 1))
			if room >= 0 && count > room {
				l.report(at.Errorf(diag.Limit, "the scenario is past the limit of 1,000 actors"))
				l.invalid = true
			}
			room -= count
			for i := 0; actor != nil && room >= 0 && i < count; i++ {
				m := equip(actor)
				team.Members, sameName[m.Name] = append(team.Members, m), append(sameName[m.Name], m)
			}
		}
		s.Teams = append(s.Teams, team)
	}
	for name, members := range sameName {
		for i := 0; i < len(members) && len(members) > 1; i++ {
			members[i].Name = fmt.Sprintf("%s %d", name, i+1)
		}
	}
	l.trial(s, leaders)
	l.Scenarios = append(l.Scenarios, s)
}
