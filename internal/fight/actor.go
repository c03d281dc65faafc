package fight

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// An Actor is a member in a fight.
type Actor struct {
	*Member
	Team int

	fight       *Fight
	up          bool
	pools, most []int64 // in millionths
	attributes  []expr.Value
	statuses    []*Status // oldest first
	uses        map[*action]int64

	// The gauge: the recovery still to wait out, and all of it, both at speed 1.
	left, recovery Time
	speed          int64 // in millionths
	spare          int64 // what has been waited out beyond that, in millionths of a Time

	permanent       []calc.Held
	traits          []carried // replaced and never changed, so it may be ranged over at any time
	bearer          calc.Bearer
	side            calc.Side
	allies, enemies []*Actor // those who are up; an actor is its own ally
}

// carried is a trait as someone has it.
type carried struct {
	*trait
	rank   num.Rat
	status *Status // nil if it is permanent
}

// gone reports whether a status has been removed since its trait was listed.
func (c carried) gone() bool { return c.status != nil && c.status.gone }

// Up reports whether the actor is still in the fight.
func (a *Actor) Up() bool { return a.up }

// Level returns what one of the actor's pools holds, and the most that it can.
func (a *Actor) Level(p *Pool) (now, most num.Rat) {
	return units(a.pools[p.index]), units(a.most[p.index])
}

// capped reports whether the actor's pool has a max. One with none is a counter.
func (a *Actor) capped(p *Pool) bool { return a.most[p.index] < maxAmount }

// Statuses returns the actor's statuses, oldest first.
func (a *Actor) Statuses() []*Status { return slices.Clone(a.statuses) }

// Wait returns the recovery that the actor has still to wait out, at speed 1.
func (a *Actor) Wait() Time { return a.left }

// equip rebuilds the list of what the actor carries.
func (a *Actor) equip() {
	rules := a.fight.rules
	held := slices.Grow(slices.Clip(a.permanent), len(a.statuses))
	for _, s := range a.statuses {
		held = append(held, calc.Held{Entry: s.entry, Rank: s.Rank})
	}
	a.bearer.Hold(held)
	a.traits = append(make([]carried, 0, len(a.traits)+2), carried{trait: rules.common, rank: num.Int(1)})
	for i, h := range held {
		t := rules.traits[h.Entry]
		if t == nil || len(t.choices)+len(t.gates)+len(t.redirects)+len(t.triggers) == 0 {
			continue
		}
		c := carried{trait: t, rank: h.Rank}
		if i >= len(a.permanent) {
			c.status = a.statuses[i-len(a.permanent)]
		}
		a.traits = append(a.traits, c)
	}
}

// fill computes the attributes in their order, and then the pools. Each is done
// for everyone before the next, which may therefore read it from anyone.
func (f *Fight) fill() {
	for i, attr := range f.rules.attributes {
		for _, a := range f.Actors {
			if a.attributes[i] = a.Values[attr.name]; a.attributes[i].IsNil() {
				fr := a.frameFor(attr.name)
				a.attributes[i] = must(f.machine.Eval(attr.initial, f.enter(&fr)...))
			}
		}
	}
	for _, p := range f.rules.Pools {
		for _, a := range f.Actors {
			a.fill(p)
		}
	}
}

// fill sets a pool's size and its level. One that has a size starts full.
func (a *Actor) fill(p *Pool) {
	f, fr := a.fight, a.frameFor(p.Name)
	most, level := int64(maxAmount), int64(0)
	if given, err := a.Values[p.Name].Num(); err == nil {
		most, _ = millionths(num.Min(num.Max(given, num.Rat{}), units(maxAmount)))
		level = most
	} else if p.most != nil {
		most = max(amountOf(p.most, f.number(p.most, &fr, 0)), 0)
		level = most
	}
	if a.most[p.index] = most; p.start != nil {
		level = amountOf(p.start, f.number(p.start, &fr, 0))
	}
	a.change(p, level)
}

// change moves a pool within its bounds, and returns how far it moved.
func (a *Actor) change(p *Pool, by int64) int64 {
	before := a.pools[p.index]
	a.pools[p.index] = min(max(before+by, 0), a.most[p.index])
	return a.pools[p.index] - before
}

// fallIfEmpty takes the actor out of the fight if a vital pool is empty.
func (a *Actor) fallIfEmpty() {
	if a.up && slices.ContainsFunc(a.fight.rules.Pools, func(p *Pool) bool { return p.Vital && a.pools[p.index] == 0 }) {
		a.up = false
		a.fight.emit(Event{Kind: Fell, Actor: a})
		a.fight.regroup()
	}
}

// Keys implements [expr.Object].
func (a *Actor) Keys() []string {
	return slices.Concat(actorFields(), a.fight.rules.PoolNames(), a.fight.rules.AttributeNames())
}

// Get implements [expr.Object].
func (a *Actor) Get(name string) (expr.Value, error) {
	switch name {
	case "rank", "entry", "tags":
		return a.bearer.Get(name)
	case "id":
		if a.Entry == nil {
			return expr.Value{}, nil
		}
		return expr.String(a.Entry.ID), nil
	case "name":
		return expr.String(a.Name), nil
	case "team":
		return expr.String(a.fight.scenario.Teams[a.Team].Name), nil
	case "up":
		return expr.Bool(a.up), nil
	case "gauge":
		return expr.Number(num.Int(1).Sub(num.Frac(int64(a.left), int64(max(a.recovery, 1))))), nil
	case "max":
		return expr.FromObject((*maxima)(a)), nil
	case "statuses":
		return list(a.statuses), nil
	case "allies":
		return list(a.allies), nil
	case "enemies":
		return list(a.enemies), nil
	}
	switch f, ok := a.fight.rules.fields[name]; {
	case !ok:
		return expr.Value{}, nil
	case f.isPool:
		return expr.Number(units(a.pools[f.index])), nil
	default:
		return a.attributes[f.index], nil
	}
}

func list[T expr.Object](objects []T) expr.Value {
	return expr.List(xslices.Map(objects, func(o T) expr.Value { return expr.FromObject(o) })...)
}

// maxima is the most that each of an actor's pools holds.
type maxima Actor

func (m *maxima) Keys() []string { return m.fight.rules.PoolNames() }

func (m *maxima) Get(name string) (expr.Value, error) {
	if f := m.fight.rules.fields[name]; f.isPool {
		return expr.Number(units(m.most[f.index])), nil
	}
	return expr.Value{}, nil
}
