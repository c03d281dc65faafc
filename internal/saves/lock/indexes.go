package lock

import (
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
)

// A holding is what a save has, after the migrations, for one released entry.
type holding struct {
	slot
	spot spot
	now  *ordering
	want int  // the index that it should have, or else dropped or unclear
	gone bool // no entry has its name, so want depends on its neighbours
}

const (
	dropped = -1 - iota // no new entry stands where it was
	unclear             // one of several new entries may be its successor
)

func (h *holding) held() int   { return ref.Index(h.spot.id) }
func (h *holding) wrong() bool { return h.want < 0 || h.want != h.held() }

// indexPlaces returns where released saves hold a kind's indexes.
func (l *Lock) indexPlaces(kind string) []*place {
	return xslices.Filter(l.places, func(p *place) bool { return p.ByIndex() && p.Kinds[0] == kind })
}

// indexesAt returns the indexes that released saves may have at a place.
func (l *Lock) indexesAt(p *place) (all []holding) {
	for _, s := range l.orders[p.Kinds[0]] {
		if id := strconv.Itoa(s.index); p.ByIndex() && !slices.Contains(p.Allow, id) {
			all = append(all, holding{slot: s, spot: spot{path: p.Path, pattern: p.Pattern, id: id, index: true}})
		}
	}
	return all
}

// holdings takes each index of a released place through the steps. It returns a list
// for each path where they end as indexes, and the outcomes that end as anything else.
// Successors names the entries that have taken the place of released ones, and may be nil.
func (c *check) holdings(p *place, steps []*saves.Step, successors map[string]string) (paths [][]*holding, others []holding) {
	var all []*holding
	for _, start := range c.indexesAt(p) {
		for _, s := range follow(start.spot, steps) {
			h, fields := holding{slot: start.slot, spot: s}, c.fieldsAt(s)
			if len(fields) == 0 && s.guessed {
				fields = []*ref.Field{&p.Field}
			}
			switch i := slices.IndexFunc(fields, (*ref.Field).ByIndex); {
			case i < 0:
				others = append(others, h)
			case s.writer.Exists() && slices.Contains(fields[i].Allow, s.id):
			default:
				if h.now = c.ordering(fields[i].Kinds[0]); h.now != nil {
					all = append(all, &h)
				}
			}
		}
	}
	paths = xslices.GroupBy(all, func(h *holding) string { return h.spot.path.String() })
	for _, holdings := range paths {
		c.resolve(holdings, c.orders[p.Kinds[0]], steps, successors)
	}
	return paths, others
}

// ordering returns a kind's order as it now is, or nil if that is not known.
func (c *check) ordering(kind string) *ordering {
	if _, known := c.orderings[kind]; !known {
		c.orderings[kind] = c.orderNow(kind)
	}
	return c.orderings[kind]
}

// resolve computes what each of the holdings at one path should be.
func (c *check) resolve(holdings []*holding, released []slot, steps []*saves.Step, successors map[string]string) {
	now := holdings[0].now
	find := func(name string) (index int, ok bool) {
		for _, id := range []string{successors[name], byTables(spot{id: name}, steps, now.kind).id, name} {
			if index, ok = now.indexes[id]; ok && id != "" {
				return index, true
			}
		}
		return 0, false
	}
	taken := map[int]bool{} // the indexes of the entries that were released
	for _, s := range released {
		if index, ok := find(s.name); ok {
			taken[index] = true
		}
	}
	var kept []*holding
	for _, h := range holdings {
		index, ok := find(h.name)
		if h.want, h.gone = index, !ok; ok {
			kept = append(kept, h)
		}
	}
	byMigration := slices.SortedStableFunc(slices.Values(kept), func(a, b *holding) int { return a.held() - b.held() })
	for _, h := range holdings {
		switch {
		case !h.gone:
		case h.spot.writer.Exists(): // a step has chosen its successor, which may have moved since
			h.want = now.successor(h.held(), byMigration, (*holding).held, nil)
		default:
			h.want = now.successor(h.index, kept, func(h *holding) int { return h.index }, taken)
		}
		if h.gone && h.want == unclear && len(taken) == len(now.names) {
			h.want = dropped
		}
	}
}

// successor returns the index of what stood at a position, by the entries that were kept
// on each side of it, which are sorted by theirs. If as many entries stand between
// those two as before, it has only changed its name, unless a released entry has taken
// the place. With taken nil, it may share a kept entry's index.
func (l *ordering) successor(at int, kept []*holding, position func(*holding) int, taken map[int]bool) int {
	next, shared := slices.BinarySearchFunc(kept, at, func(h *holding, at int) int { return position(h) - at })
	if shared && taken == nil {
		return kept[next].want
	}
	from, to, shift := 0, l.size, 0
	if next > 0 {
		before := kept[next-1]
		from, shift = before.want+1, before.want-position(before)
	}
	alike := true // the list may grow at its end
	if next < len(kept) {
		to, alike = kept[next].want, kept[next].want-position(kept[next]) == shift
	}
	switch _, exists := l.names[at+shift]; {
	case alike && exists && !taken[at+shift]:
		return at + shift
	case from == to:
		return dropped
	}
	return unclear
}
