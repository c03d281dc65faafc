package lock

import (
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// MayHoldKey reports whether a save that has had the whole chain may have an id
// as a key at a path: the id was released, or an unreleased table leads to it.
func (l *Lock) MayHoldKey(chain *saves.Chain, kind string, at doc.Path, id string) bool {
	return at.Keys && l.keysAfter(stepsAbove(chain, l.version), kind, []doc.Path{at}, true)[id]
}

// keysAfter returns what the steps' tables make of a kind's released ids, as keys
// at any of the paths. With playtests, saves hold the tables' other ids too.
func (l *Lock) keysAfter(steps []*saves.Step, kind string, paths []doc.Path, playtests bool) map[string]bool {
	held := map[string]bool{}
	for id := range l.ids[kind] {
		held[id] = true
	}
	reaches := func(at doc.Path) bool {
		return at.Keys && slices.ContainsFunc(paths, func(p doc.Path) bool { return meets(at, p) })
	}
	for _, step := range steps {
		if step.Verb != saves.Rename || step.Kind != kind || !slices.ContainsFunc(step.At, reaches) {
			continue
		}
		arrivals := map[string]bool{}
		for old, target := range step.Table {
			if id, kept := target.ID(); kept && (held[old] || playtests) {
				arrivals[id] = true
			}
			delete(held, old)
		}
		maps.Copy(held, arrivals)
	}
	return held
}

// indexesAfter returns what the steps make of the released indexes, as keys at any of the paths.
func (l *Lock) indexesAfter(steps []*saves.Step, paths []doc.Path) map[string]bool {
	held := map[string]bool{}
	for _, p := range l.places {
		for _, start := range l.indexesAt(p) {
			for _, s := range follow(start.spot, steps) {
				held[s.id] = held[s.id] || s.path.Keys && slices.ContainsFunc(paths, func(at doc.Path) bool { return meets(at, s.path) })
			}
		}
	}
	return held
}

// checkCollisions warns of a step that would refuse a save for holding two
// released ids, which it makes one key. The earlier steps are the unreleased ones.
func (c *check) checkCollisions(step *saves.Step, earlier []*saves.Step) {
	if step.Collide != saves.Refuse || !slices.ContainsFunc(step.At, func(at doc.Path) bool { return at.Keys }) {
		return
	}
	held := c.keysAfter(earlier, step.Kind, step.At, false)
	if step.ByIndex {
		held = c.indexesAfter(earlier, step.At)
	}
	claims := map[string]string{} // the held id that has each new key
	for old, target := range step.Setting.Get("table").Members() {
		id, kept := target.ID()
		if !kept || !held[old] {
			continue
		}
		other, taken := claims[id]
		if !taken && held[id] && !step.Table[id].Exists() {
			other, taken = id, true
		}
		if claims[id] = old; taken {
			c.warn(target.Errorf(diag.Migration, `a save that holds both %s and %s would be refused; set "collide" to "keep", "replace" or "sum"`,
				doc.Quote(old), doc.Quote(other)))
		}
	}
}
