package fight

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
)

// Stacking says how an actor may have a status.
type Stacking struct {
	Stacks   int
	Group    string
	Opposite *project.Entry // may be nil; set on both of a pair
	Share    num.Rat        // of an actor's slots that each takes; all of them, if their number varies
	Ranks    []num.Rat      // that effects add it at, where no fight is needed to compute them
}

// Stackings returns the stacking of every status.
func (r *Rules) Stackings() map[*project.Entry]*Stacking {
	all := map[*project.Entry]*Stacking{}
	for e, s := range r.statuses {
		all[e] = &Stacking{Stacks: max(int(s.stacks), 1), Group: s.group}
		if s.slots == 0 || r.slots == nil {
			continue
		}
		all[e].Share = num.Int(1)
		if slots, ok := fixedNumber(r.slots); ok && slots.Sign() > 0 {
			all[e].Share = num.Int(s.slots).Quo(slots)
			fit, _ := slots.Quo(num.Int(s.slots)).Floor().Int64()
			all[e].Stacks = min(all[e].Stacks, int(fit))
		}
	}
	for _, e := range r.entries("statuses") {
		if other := r.statuses[e].opposite; other != nil {
			all[e].Opposite, all[other.entry].Opposite = other.entry, e
		}
	}
	for _, e := range r.effects() {
		rank, ok := fixedNumber(e.rank)
		for _, s := range e.statuses {
			if ok && e.verb == verbAdd && s != nil {
				all[s.entry].Ranks = append(all[s.entry].Ranks, rank)
			}
		}
	}
	return all
}

// effects returns those of all actions and triggers, in no order.
func (r *Rules) effects() (effects []*effect) {
	for _, a := range r.actions {
		effects = append(effects, a.effects...)
	}
	triggers := slices.Clone(r.common.triggers)
	for _, t := range r.traits {
		triggers = append(triggers, t.triggers...)
	}
	for _, t := range triggers {
		effects = append(effects, t.effects...)
	}
	return effects
}

// fixedNumber computes an amount, unless it depends on the fight. Nil gives 1.
func fixedNumber(p *expr.Program) (num.Rat, bool) {
	if p == nil {
		return num.Int(1), true
	}
	if slices.ContainsFunc(p.Reads, func(r expr.Read) bool { return r.Name != "const" && r.Name != "entries" }) || len(p.Calls) > 0 {
		return num.Rat{}, false
	}
	n, err := new(expr.Machine).Num(p)
	return n, err == nil
}
