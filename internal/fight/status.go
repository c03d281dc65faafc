package fight

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/expr"
)

// A Status is one buff, debuff, mood or stun on an actor. Each of a stack is a
// Status of its own.
type Status struct {
	*status
	Rank num.Rat

	fight       *Fight
	since, ends Time
	charges     int64
	gone        bool
}

// ID returns the id of the status's entry.
func (s *Status) ID() string { return s.entry.ID }

// Left returns how long the status still lasts, if it runs out at all.
func (s *Status) Left() (left Time, ok bool) { return s.ends - s.fight.now, s.ends != never }

// Keys implements [expr.Object].
func (*Status) Keys() []string { return []string{"id", "tags", "rank", "left", "age", "charges"} }

// Get implements [expr.Object].
func (s *Status) Get(name string) (v expr.Value, _ error) {
	switch name {
	case "id":
		v = expr.String(s.entry.ID)
	case "tags":
		v = expr.FromDoc(s.entry.Value.Get("tags"))
	case "rank":
		v = expr.Number(s.Rank)
	case "left":
		if left, ok := s.Left(); ok {
			v = expr.Number(left.Seconds())
		}
	case "age":
		v = expr.Number((s.fight.now - s.since).Seconds())
	case "charges":
		v = expr.Number(num.Int(s.charges))
	}
	return v, nil
}

// addStatus gives the frame's target a status, and reports whether it took.
func (f *Fight) addStatus(def *status, rank num.Rat, e *effect, fr frame) bool {
	a := fr.target
	s := &Status{status: def, Rank: rank, fight: f, since: f.now, ends: never}
	own := frame{owner: a, actor: fr.owner, target: a, entry: def.entry, name: def.entry.ID, rank: rank, it: s}
	if e.duration != nil {
		s.ends = f.now + seconds(e.duration, f.number(e.duration, &fr, 0))
	} else if def.duration != nil {
		s.ends = f.now + seconds(def.duration, f.number(def.duration, &own, 0))
	}
	s.charges = max(f.count(def.charges, &own, 1), 1)
	if s.ends == f.now {
		return false
	}
	if g, _ := f.gated(stopsStatus, a, own); g != nil {
		return false
	}

	if i := slices.IndexFunc(a.statuses, func(old *Status) bool { return old.status == def.opposite || old.opposite == def }); i >= 0 {
		opposite := a.statuses[i]
		a.removeStatuses(func(old *Status) bool { return old == opposite })
		return true
	}
	added := Event{Kind: Added, Actor: fr.owner, Target: a, Source: def.entry.ID}
	stack := slices.DeleteFunc(a.Statuses(), func(old *Status) bool { return old.status != def })
	if int64(len(stack)) >= def.stacks { // the one that would end first is renewed
		old := slices.MinFunc(stack, func(x, y *Status) int { return cmp.Compare(x.ends, y.ends) })
		old.Rank, old.ends, old.charges = rank, max(old.ends, s.ends), max(old.charges, s.charges)
		a.equip()
		f.emit(added)
		return true
	}
	leaving, fits := f.makeRoom(s, e.pick, fr)
	if !fits {
		f.emit(Event{Kind: Refused, Actor: fr.owner, Target: a, Source: def.entry.ID})
		return false
	}
	a.removeStatuses(func(old *Status) bool { return slices.Contains(leaving, old) })
	a.statuses = append(slices.Clip(a.statuses), s)
	a.equip()
	f.emit(added)
	own.status = s
	f.fire(a, onStart, own)
	return true
}

// makeRoom returns the statuses that must go for s to fit: the others of its
// group, and those that the selector gives up if the slots are full.
func (f *Fight) makeRoom(s *Status, replace *selector, fr frame) (leaving []*Status, fits bool) {
	a := fr.target
	var slotted []*Status
	needed := s.slots
	for _, old := range a.statuses {
		if s.group != "" && old.group == s.group && old.status != s.status {
			leaving = append(leaving, old)
		} else if old.slots > 0 {
			slotted, needed = append(slotted, old), needed+old.slots
		}
	}
	if s.slots == 0 || f.rules.slots == nil {
		return leaving, true
	}
	own := a.frameFor("slots")
	needed -= f.count(f.rules.slots, &own, 0)
	if needed > 0 && replace != nil {
		inOrder := selector{where: replace.where, by: replace.by, all: true}
		for _, old := range choose(f, &inOrder, slotted, fr) {
			if needed > 0 {
				leaving, needed = append(leaving, old), needed-old.slots
			}
		}
	}
	return leaving, needed <= 0
}

// removeStatuses removes those that match, and returns how many.
func (a *Actor) removeStatuses(match func(*Status) bool) (count int64) {
	for _, s := range a.statuses {
		if s.gone = match(s); s.gone {
			a.fight.emit(Event{Kind: Removed, Actor: a, Source: s.entry.ID})
			count++
		}
	}
	if count > 0 {
		a.statuses = slices.DeleteFunc(a.Statuses(), func(s *Status) bool { return s.gone })
		a.equip()
	}
	return count
}
