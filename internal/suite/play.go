package suite

import (
	"fmt"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/loader/diag"
)

// A script is dice that roll what a check says, by purpose. A roll is a share of
// the die: 0 is its lowest side, and 1 its highest.
type script map[string]rolls

type rolls struct {
	next    []num.Rat
	forever bool // the one roll is never used up
}

// Roll implements [fight.Dice]. Unscripted, a chance fails and a die shows its least.
func (s script) Roll(purpose string, sides int64) int64 {
	r := s[purpose]
	switch {
	case len(r.next) == 0 && sides == fight.ChanceSides:
		return sides - 1
	case len(r.next) == 0:
		return 0
	case !r.forever:
		s[purpose] = rolls{next: r.next[1:]}
	}
	side, _ := r.next[0].Mul(num.Int(sides)).Floor().Int64()
	return min(side, sides-1)
}

func (p *program) roll(v doc.Value) {
	if !p.fights(v) {
		return
	}
	for purpose, given := range v.Members() {
		p.purpose(wordOf(given.Key()))
		scripted := rolls{forever: given.Kind() != doc.List}
		for item := range given.OneOrMany() {
			n := p.number(wordOf(item))
			if n.Sign() < 0 || n.Cmp(one) > 0 {
				p.report(item.Errorf(diag.Range, "a roll is from 0, the die's lowest side, to 1, its highest; not %s", item.Describe()))
			}
			scripted.next = append(scripted.next, n)
		}
		p.then(given, func(r *run) error {
			r.dice[purpose] = scripted
			return nil
		})
	}
}

// purpose checks a word that says what a die is rolled for.
func (p *program) purpose(w word) {
	if e, ok := p.Fights.Purposes[w.Text()]; !ok {
		p.unknown(w, "roll for", slices.Sorted(maps.Keys(p.Fights.Purposes)))
	} else if e != nil {
		p.use(e.Kind.Symbol(e.ID), w)
	}
}

// inFight adds a step that needs the fight to be under way.
func (p *program) inFight(at doc.Value, take func(*run) error) {
	if p.fights(at) && len(p.members) == 0 && !p.invalid {
		p.errorf(at, `this step is about a fight, but the check has no "teams"`)
	}
	p.then(at, func(r *run) error {
		if err := r.begin(); err != nil {
			return err
		}
		return take(r)
	})
}

// begin starts the fight if it has not started. Nobody takes a turn yet.
func (r *run) begin() error {
	if r.fight != nil {
		return nil
	}
	r.setting = r.scenario()
	f, err := r.Fights.New(r.setting, r.dice)
	if err != nil {
		return err
	}
	r.watch(f)
	return f.Begin()
}

func (r *run) watch(f *fight.Fight) {
	r.fight = f
	f.Observe = func(e fight.Event) {
		if r.events = append(r.events, e); r.logs {
			r.log = append(r.log, LogLine{e.Time.Seconds(), f.Describe(e)})
		}
	}
}

// actor returns the member with a name, or nil for none.
func (r *run) actor(name string) *fight.Actor {
	if i := slices.IndexFunc(r.fight.Actors, func(a *fight.Actor) bool { return a.Name == name }); i >= 0 {
		return r.fight.Actors[i]
	}
	return nil
}

func (p *program) do(v doc.Value)     { p.turn(v, true) }
func (p *program) cannot(v doc.Value) { p.turn(v, false) }

func (p *program) turn(v doc.Value, possible bool) {
	w := words(v)
	if len(w) != 2 && len(w) != 3 {
		p.errorf(v, "expected a member, an action and an optional target, such as \"knight swing ogre\"")
		return
	}
	if _, ok := p.member(w[0]); !ok {
		return
	}
	p.entry(w[1], "action", p.Fights.ActionKinds()...)
	var target string
	if len(w) == 3 {
		p.member(w[2])
		target = w[2].Text()
	}
	p.inFight(v, func(r *run) error { return r.perform(r.actor(w[0].Text()), w[1].Text(), r.actor(target), possible) })
}

// perform gives an actor a turn. One that cannot be given is an error, or the steps
// that follow would find that nothing has happened for the wrong reason.
func (r *run) perform(a *fight.Actor, action string, target *fight.Actor, possible bool) error {
	if !a.Up() {
		return fmt.Errorf("%s is down, and cannot take a turn", a.Name)
	}
	if _, won := r.fight.Winner(); won {
		return fmt.Errorf("the fight is over, so %s cannot take a turn", a.Name)
	}
	before := len(r.events)
	err := r.fight.Perform(a, action, target)
	switch acted := slices.ContainsFunc(r.events[before:], func(e fight.Event) bool { return e.Kind == fight.Acted && e.Actor == a }); {
	case err != nil || acted == possible:
		return err
	case possible:
		return fmt.Errorf(`%s cannot use %s now; if that is expected, write "cannot" instead of "do"`, a.Name, action)
	default:
		return fmt.Errorf("%s can use %s now", a.Name, action)
	}
}

func (p *program) wait(v doc.Value) {
	span, ok := p.number(wordOf(v)).Mul(num.Int(int64(fight.Second))).Round().Int64()
	if !ok || span < 0 || fight.Time(span) > fight.MaxTime {
		p.report(v.Errorf(diag.Range, "expected a number of seconds from 0 to 1,000,000, found %s", v.Describe()))
	}
	p.inFight(v, func(r *run) error { return r.fight.Advance(fight.Time(span)) })
}

func (p *program) set(v doc.Value) {
	for name, levels := range v.Members() {
		if _, ok := p.member(wordOf(levels.Key())); !ok {
			continue
		}
		for _, w := range p.settings(levels) {
			if pool, value, ok := p.setting(w); ok && p.known(pool, "pool", p.Fights.PoolNames()) {
				level := p.number(value)
				p.inFight(levels, func(r *run) error {
					r.fight.SetLevel(r.actor(name), r.Fights.Pool(pool.Text()), level)
					return nil
				})
			}
		}
	}
}

// reload saves the fight, and goes on with the one that the save gives.
func (p *program) reload(v doc.Value) {
	p.inFight(v, func(r *run) error {
		save, err := r.fight.Save()
		if err != nil {
			return err
		}
		f, err := r.Fights.Resume(r.setting, save, r.dice)
		if err == nil {
			r.watch(f)
		}
		return err
	})
}
