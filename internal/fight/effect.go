package fight

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/expr"
)

// runEffects runs a list in order. An effect that is skipped leaves "last"
// as it was; any other makes it the sum of what it did to its targets.
func (f *Fight) runEffects(effects []*effect, fr frame) {
	fr.last = num.Rat{}
	for _, e := range effects {
		fr.name = e.name
		targets := []*Actor{fr.target}
		if e.target != nil {
			targets = f.selectActors(e.target, fr)
		}
		at, ran, total := fr, false, num.Rat{}
		for _, at.target = range targets {
			if !at.target.up || !f.holds(e.when, &at) {
				continue
			}
			if p, lines := f.explained(e.chance, &at, 1); f.chance(p, lines, &at) {
				f.tick(e.name, e.at)
				ran, total = true, total.Add(f.runEffect(e, at))
			}
		}
		if ran {
			fr.last = total
		}
	}
}

func (f *Fight) runEffect(e *effect, fr frame) num.Rat {
	target := fr.target
	switch e.verb {
	case verbHit:
		return f.runHit(e, fr)
	case verbChange:
		n, lines := f.explained(e.amount, &fr, 0)
		by := amountOf(e.amount, n)
		if e.sets {
			by -= target.pools[e.pool.index]
		}
		moved := units(target.change(e.pool, by))
		if moved.Sign() != 0 {
			f.emit(Event{Kind: Changed, Actor: fr.owner, Target: target, Source: e.name, Pool: e.pool, Amount: moved, Lines: lines})
			target.fallIfEmpty()
		}
		return moved
	case verbAdd:
		s := e.statuses[0]
		if n := int64(len(e.statuses)); n > 1 {
			s = e.statuses[f.dice.Roll(e.name, n)]
		}
		return tally(f.addStatus(s, f.number(e.rank, &fr, 1), e, fr))
	case verbRemove:
		var chosen []*Status
		if e.pick != nil {
			chosen = choose(f, e.pick, target.statuses, fr)
		}
		return num.Int(target.removeStatuses(func(s *Status) bool {
			return slices.Contains(chosen, s) || slices.Contains(e.statuses, s.status)
		}))
	case verbGauge:
		share := num.Min(num.Max(f.number(e.amount, &fr, 0), num.Int(-1)), num.Int(1))
		by, _ := millionths(share.Mul(target.recovery.Seconds()))
		target.left = min(max(target.left-Time(by), 0), target.recovery)
		f.emit(Event{Kind: Shifted, Actor: fr.owner, Target: target, Source: e.name, Amount: share})
		return share
	default:
		if e.action.target != nil || e.unaimed {
			target = nil
		}
		return tally(f.attempt(fr.owner.using(e.action), target, false) != nil)
	}
}

func tally(done bool) num.Rat {
	if done {
		return num.Int(1)
	}
	return num.Rat{}
}

// selectActors chooses among those who are up, as the frame's owner sees them.
func (f *Fight) selectActors(s *selector, fr frame) []*Actor {
	var from []*Actor
	switch owner := fr.owner; s.from {
	case "enemies":
		from = owner.enemies
	case "allies":
		from = owner.allies
	case "others":
		from = slices.DeleteFunc(slices.Clone(owner.allies), func(a *Actor) bool { return a == owner })
	case "everyone":
		from = slices.Concat(owner.allies, owner.enemies)
	default:
		one := owner
		switch s.from {
		case "actor":
			one = fr.actor
		case "target":
			one = fr.target
		}
		if one.up {
			from = []*Actor{one}
		}
	}
	return choose(f, s, from, fr)
}

// choose applies a selector. The result may share from, and must not be changed.
func choose[T expr.Object](f *Fight, s *selector, from []T, fr frame) []T {
	fr.name = "target"
	count := len(from)
	if !s.all {
		count = min(int(f.count(s.count, &fr, 1)), count)
	}
	if s.where == nil && s.by == nil {
		return from[:count]
	}
	type ranked struct {
		it T
		by num.Rat
	}
	kept := make([]ranked, 0, 8)
	for _, it := range from {
		if fr.it = it; f.holds(s.where, &fr) {
			kept = append(kept, ranked{it, f.number(s.by, &fr, 0)})
		}
	}
	slices.SortStableFunc(kept, func(a, b ranked) int { return a.by.Cmp(b.by) })
	chosen := make([]T, min(count, len(kept)))
	for i := range chosen {
		chosen[i] = kept[i].it
	}
	return chosen
}
