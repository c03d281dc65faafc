package fight

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// A use is an action as an actor takes it.
type use struct {
	*action
	actor *Actor
}

func (*use) Keys() []string { return []string{"id", "tags", "uses"} }

func (u *use) Get(name string) (expr.Value, error) {
	switch name {
	case "id":
		return expr.String(u.entry.ID), nil
	case "tags":
		return expr.FromDoc(u.entry.Value.Get("tags")), nil
	case "uses":
		return expr.Number(num.Int(u.actor.uses[u.action])), nil
	}
	return expr.Value{}, nil
}

// turn plays one turn. Unless an action is ordered, the actor follows its
// priority list. The target may be nil.
func (f *Fight) turn(a *Actor, ordered *action, target *Actor) {
	f.tick(a.Name+"'s turn", doc.Value{})
	fr := a.frameFor("idle")
	a.recover(seconds(f.rules.idle, f.number(f.rules.idle, &fr, 1)))
	if f.fire(a, onTurnStart, fr); !a.up {
		return
	}
	switch g, at := f.gated(stopsTurn, a, fr); {
	case g == nil && ordered != nil:
		fr.action = f.attempt(a.using(ordered), target, true)
	case g == nil:
		fr.action = f.act(a)
	case g.recovery != nil:
		a.recover(seconds(g.recovery, f.number(g.recovery, &at, 0)))
	}
	f.fire(a, onTurnEnd, fr)
}

func (a *Actor) recover(span Time) { a.left, a.recovery, a.spare = span, span, 0 }

// act takes the first action that can be taken, and returns it or nil.
func (f *Fight) act(a *Actor) *use {
	for _, c := range a.traits {
		for _, choice := range c.choices {
			fr := a.using(choice.action)
			listed := fr.within(a, c, fr.name)
			if !f.holds(choice.when, &listed) {
				continue
			}
			if choice.rank != nil {
				fr.rank = f.number(choice.rank, &listed, 1)
			}
			if taken := f.attempt(fr, nil, true); taken != nil {
				return taken
			}
		}
	}
	return nil
}

// using returns the frame of an action, which has the rank that it is carried at.
func (a *Actor) using(act *action) frame {
	fr := a.frame()
	fr.entry, fr.name, fr.action = act.entry, act.entry.ID, &use{act, a}
	for _, h := range a.permanent {
		if h.Entry == act.entry {
			fr.rank = h.Rank
		}
	}
	return fr
}

// attempt takes an action if its condition holds, it can be paid for and it has
// a target. Only an action that is the actor's turn sets its recovery.
func (f *Fight) attempt(fr frame, target *Actor, isTurn bool) *use {
	a, act := fr.owner, fr.action
	if !f.holds(act.when, &fr) {
		return nil
	}
	prices := make([]int64, 0, 4)
	for _, c := range act.costs {
		price := max(amountOf(c.amount, f.number(c.amount, &fr, 0)), 0)
		if rest := a.pools[c.pool.index] - price; rest < 0 || rest == 0 && c.pool.Vital {
			return nil
		}
		prices = append(prices, price)
	}
	aim := func() []*Actor {
		switch {
		case target != nil && target.up:
			return []*Actor{target}
		case act.target != nil:
			return f.selectActors(act.target, fr)
		case target == nil:
			return f.selectActors(f.rules.target, fr)
		}
		return nil
	}
	targets := aim()
	if len(targets) == 0 {
		return nil
	}

	if fr.target = targets[0]; isTurn {
		recovery, lines := f.explained(act.recovery, &fr, 0)
		if act.recovery != nil {
			a.recover(seconds(act.recovery, recovery))
		}
		f.emit(Event{Kind: Acted, Actor: a, Target: fr.target, Source: fr.name, Amount: a.recovery.Seconds(), Lines: lines})
	}
	for i, c := range act.costs {
		f.emit(Event{Kind: Paid, Actor: a, Source: fr.name, Pool: c.pool, Amount: units(-a.change(c.pool, -prices[i]))})
	}
	for repeats := f.count(act.repeat, &fr, 1); repeats > 0 && a.up && len(targets) > 0; repeats-- {
		f.tick(fr.name, act.entry.Value)
		for _, fr.target = range targets {
			f.runEffects(act.effects, fr)
		}
		if repeats > 1 && slices.ContainsFunc(targets, func(t *Actor) bool { return !t.up }) {
			targets = aim()
		}
	}
	a.uses[act.action]++
	return act
}

// gated tries each of an actor's gates, and returns the first that stops the
// thing, with its frame.
func (f *Fight) gated(stops string, owner *Actor, fr frame) (*gate, frame) {
	for _, c := range owner.traits {
		for _, g := range c.gates {
			if g.stops != stops {
				continue
			}
			at := fr.within(owner, c, g.name)
			if !f.holds(g.when, &at) || !f.tries(g, &at) {
				continue
			}
			f.emit(Event{Kind: Stopped, Actor: owner, Target: fr.actor, Source: g.name})
			if g.spend {
				c.status.charges--
				owner.removeStatuses(func(s *Status) bool { return s.charges <= 0 })
			}
			return g, at
		}
	}
	return nil, fr
}

func (f *Fight) tries(g *gate, fr *frame) bool {
	p, lines := f.explained(g.chance, fr, 1)
	for tries := f.count(g.tries, fr, 1); tries > 0 && p.Sign() > 0; tries-- {
		if f.chance(p, lines, fr) {
			return true
		}
		f.tick(g.name, g.chance.At)
	}
	return false
}

// A firing is a trigger that is running for an actor.
type firing struct {
	trigger *trigger
	owner   *Actor
}

// fire sets off each of an actor's triggers for an event.
func (f *Fight) fire(owner *Actor, event string, fr frame) {
	for _, c := range owner.traits {
		for _, t := range c.triggers {
			// A status starts when it is added, and not with the battle.
			if t.on == event && (event != onStart || c.status == fr.status) {
				f.runTrigger(owner, c, t, fr)
			}
		}
	}
}

// runTrigger runs a trigger, unless it is running already: a hit that a trigger deals
// does not set the same trigger off again.
func (f *Fight) runTrigger(owner *Actor, c carried, t *trigger, fr frame) {
	if !owner.up || c.gone() || slices.Contains(f.firing, firing{t, owner}) {
		return
	}
	fr = fr.within(owner, c, t.name)
	f.tick(t.name, t.at)
	if f.holds(t.when, &fr) {
		f.firing = append(f.firing, firing{t, owner})
		f.runEffects(t.effects, fr)
		f.firing = f.firing[:len(f.firing)-1]
	}
}
