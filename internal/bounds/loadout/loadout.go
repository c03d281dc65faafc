// Package loadout works out what the roles of a formula may carry.
//
// The choices are [Slot]s, which are filled independently. Entries that exclude
// each other share a slot. The slots allow whatever the project does not rule
// out, so a bound over them is safe. Some of what they allow the project does not
// confirm either, and [Rules.Doubt] says so, so that no error depends on it.
package loadout

import (
	"math"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/project"
)

// Rules are what a project says, or shows, of how its entries are carried. They
// are read-only and safe for concurrent use.
type Rules struct {
	Calc *calc.Calc

	brings   map[*project.Entry][]calc.Held      // the entry first, with the rank inherited
	carriers map[*project.Entry][]*project.Entry // that bring it along
	order    map[*project.Entry]int
	given    map[*project.Entry]bool      // the fight data gives it to someone
	ranks    map[*project.Entry][]num.Rat // that the project gives it at
	together map[*project.Kind]bool       // absent if nothing settles it
	statuses map[*project.Entry]*fight.Stacking
	team     int // the size of the largest
}

// inherited stands for the rank of the entry that brings another along.
var inherited = num.Int(math.MinInt32)

// New gathers the rules. The fights may be nil.
func New(c *calc.Calc, fights *fight.Rules) *Rules {
	r := &Rules{
		Calc: c, brings: map[*project.Entry][]calc.Held{}, carriers: map[*project.Entry][]*project.Entry{}, order: map[*project.Entry]int{}, given: map[*project.Entry]bool{},
		ranks: map[*project.Entry][]num.Rat{}, together: map[*project.Kind]bool{},
	}
	if !slices.ContainsFunc(c.Formulas, func(f *calc.Formula) bool { return len(f.Stages) > 0 }) {
		return r
	}
	for _, k := range c.Content.Kinds {
		for _, e := range k.Entries {
			if r.order[e] = len(r.order); len(k.Setting.Carries) > 0 {
				r.brings[e] = calc.Expand([]calc.Held{{Entry: e, Rank: inherited}})
				r.noteTogether(r.brings[e])
				for _, h := range r.brings[e][1:] {
					r.carriers[h.Entry] = append(r.carriers[h.Entry], e)
				}
			}
		}
	}
	if fights != nil {
		r.readFights(fights)
	}
	for _, f := range c.Formulas {
		r.readFormula(f)
	}
	for _, k := range c.Content.Kinds {
		if together := k.Setting.Carried.Together; together != nil {
			r.together[k] = *together // which outweighs what the data shows
		}
	}
	return r
}

func (r *Rules) readFights(fights *fight.Rules) {
	give := func(held ...calc.Held) {
		r.noteTogether(held)
		for _, h := range held {
			r.given[h.Entry] = true
			r.noteRank(h)
		}
	}
	for _, k := range r.Calc.Content.Kinds {
		for _, e := range k.Entries {
			if m := fights.Member(e); m != nil {
				r.noteExclusive(k)
				give(m.Held...)
			}
		}
	}
	for _, s := range fights.Scenarios {
		for _, team := range s.Teams {
			r.team = max(r.team, len(team.Members))
			for _, m := range team.Members {
				give(m.Held...)
			}
		}
		for _, axis := range s.Axes {
			r.noteExclusive(axis.Kind)
			held, rank := s.Teams[axis.Team].Members[0].Held, num.Int(1)
			if i := slices.IndexFunc(held, func(h calc.Held) bool { return h.Entry.Kind == axis.Kind }); i >= 0 {
				rank = held[i].Rank
			}
			for _, e := range axis.Kind.Entries {
				give(calc.Held{Entry: e, Rank: rank})
			}
		}
	}
	r.statuses = fights.Stackings()
	for e, s := range r.statuses {
		r.together[e.Kind] = true
		for _, rank := range s.Ranks {
			give(calc.Held{Entry: e, Rank: rank})
		}
	}
}

// readFormula learns from the examples, and from owner.entry.KIND, which takes
// for granted that there is one of the kind.
func (r *Rules) readFormula(f *calc.Formula) {
	for _, example := range f.Examples {
		for i, w := range example.With {
			r.noteRank(w.Held)
			for _, other := range example.With[:i] {
				if other.Role == w.Role && other.Reach == w.Reach {
					r.noteTogether([]calc.Held{w.Held, other.Held})
				}
			}
		}
	}
	for _, stage := range f.Stages {
		for _, m := range stage {
			for _, read := range m.Reads("owner") {
				if field, kind, _ := r.ownerField(read); field == "entry" && kind != nil {
					r.noteExclusive(kind)
				}
			}
		}
	}
}

func (r *Rules) noteRank(h calc.Held) {
	for _, held := range r.broughtBy(h.Entry) {
		if rank := RankOf(held, h.Rank); !slices.ContainsFunc(r.ranks[held.Entry], rank.Equal) {
			r.ranks[held.Entry] = append(r.ranks[held.Entry], rank)
		}
	}
}

// noteTogether learns from what one bearer carries.
func (r *Rules) noteTogether(held []calc.Held) {
	for i, h := range held {
		if slices.ContainsFunc(held[:i], func(o calc.Held) bool { return o.Entry.Kind == h.Entry.Kind && o.Entry != h.Entry }) {
			r.together[h.Entry.Kind] = true
		}
	}
}

// noteExclusive records a sign that a bearer has one of a kind. One who is seen
// with two outweighs it.
func (r *Rules) noteExclusive(k *project.Kind) {
	if !r.together[k] {
		r.together[k] = false
	}
}

// broughtBy returns the entry, and all that comes along with it.
func (r *Rules) broughtBy(e *project.Entry) []calc.Held {
	if held, ok := r.brings[e]; ok {
		return held
	}
	return []calc.Held{{Entry: e, Rank: inherited}}
}

// standsAlone reports whether an entry may be carried without another that brings it.
func (r *Rules) standsAlone(e *project.Entry) bool {
	if r.carriers[e] == nil || r.given[e] {
		return e.Kind.Entry(e.ID) == e
	}
	together := e.Kind.Setting.Carried.Together
	return together != nil && *together || isRanked(e)
}

// isRanked reports whether the manifest declares the ranks of an entry's kind.
func isRanked(e *project.Entry) bool { return e.Kind.Setting.Carried.Ranks != nil }

// ranksOf returns the ranks that an entry may have, from the least.
func (r *Rules) ranksOf(e *project.Entry) []num.Rat {
	switch {
	case isRanked(e):
		return e.Kind.Setting.Carried.Ranks
	case len(r.ranks[e]) == 0:
		return unranked
	}
	return slices.SortedFunc(slices.Values(r.ranks[e]), num.Rat.Cmp)
}
