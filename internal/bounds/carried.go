package bounds

import (
	"slices"

	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
)

// A bearer is what is known of what one holder carries across a box.
type bearer struct {
	holdings []*holding
	byEntry  map[*project.Entry]*holding
	uses     inputSet
}

// A holding is an entry that a bearer may carry.
type holding struct {
	entry        *project.Entry
	fewest, most int  // copies that are picked for themselves
	sure         bool // it is picked or brought along throughout the box
	rank         interval
	uses         inputSet

	// The one slot, and the one entry in it, that it comes from; nil if there are several.
	slot *loadout.Slot
	root *project.Entry
}

func (h *holding) count() interval {
	if !h.sure {
		return wholes(0, int64(max(h.most, 1)))
	}
	return wholes(int64(max(h.fewest, 1)), int64(max(h.most, 1)))
}

// bearers returns what each holder may carry across a box.
func (d *domain) bearers(b box) map[loadout.Holder]*bearer {
	all := map[loadout.Holder]*bearer{}
	for i, slot := range d.slots {
		dimension := len(d.formula.Inputs) + i
		lo, hi := option(b[dimension].lo.n), option(b[dimension].hi.n)
		if all[slot.Holder] == nil {
			all[slot.Holder] = &bearer{byEntry: map[*project.Entry]*holding{}}
		}
		all[slot.Holder].add(slot, lo, hi, only(dimension))
	}
	return all
}

// add takes in the options of a slot from lo to hi.
func (b *bearer) add(slot *loadout.Slot, lo, hi int, uses inputSet) {
	picks := slot.Between(lo, hi)
	sure := lo > 0 && picks[0].Entry == picks[len(picks)-1].Entry
	b.uses |= uses
	for i, p := range picks {
		ranks := p.Ranks[max(lo, p.First)-p.First : min(hi, p.Last())-p.First+1]
		for _, held := range p.Brings {
			rank := point(loadout.RankOf(held, ranks[0])).hull(point(loadout.RankOf(held, ranks[len(ranks)-1])))
			rank.whole = rank.whole && (p.WholeRanks || rank.isPoint())
			h := b.byEntry[held.Entry]
			if h == nil {
				h = &holding{entry: held.Entry, rank: rank, slot: slot, root: p.Entry}
				b.holdings, b.byEntry[held.Entry] = append(b.holdings, h), h
			} else if h.slot != slot || h.root != p.Entry {
				h.slot, h.root = nil, nil
			}
			h.rank, h.uses, h.sure = h.rank.hull(rank), h.uses|uses, h.sure || sure
			if held.Entry == p.Entry && sure && i == 0 {
				h.fewest += p.Copies
			}
			if held.Entry == p.Entry && (i+1 == len(picks) || picks[i+1].Entry != p.Entry) {
				h.most += p.Copies
			}
		}
	}
}

// openStage is [analysis.stage] where the box leaves open what is carried.
//
// Neighbouring modifiers from different entries of one slot never apply together,
// so each of those entries starts from the same total.
func (r *analysis) openStage(f *calc.Formula, s *calc.Step, vars []fact) fact {
	total, vars := vars[0], vars[:1+len(f.Inputs)]
	var slot *loadout.Slot
	var rivals []*project.Entry
	totals, uses := map[*project.Entry]fact{}, inputSet(0)
	join := func() {
		for i, root := range rivals {
			if i == 0 {
				total = totals[root]
			} else {
				total = either(r.unknownTruth(uses), totals[root], total)
			}
		}
		rivals, uses = rivals[:0], 0
		clear(totals)
	}
	for _, m := range f.Stages[s.Stage] {
		b := r.bearers[loadout.Holder{Role: s.Of, Reach: m.Reach}]
		if b == nil || b.byEntry[m.Entry] == nil {
			continue
		}
		h := b.byEntry[m.Entry]
		if h.slot == nil || h.slot != slot {
			join()
		}
		if _, ok := totals[h.root]; !ok {
			rivals, totals[h.root] = append(rivals, h.root), total
		}
		self, id := m.Entry.Vars()
		own := r.with(vars, len(vars), r.number(h.rank, h.uses), fact{uses: b.uses, owner: &ownerPath{bearer: b}}, known(self), known(id))
		own[0], slot, uses = totals[h.root], h.slot, uses|h.uses
		totals[h.root] = r.copies(m, h, own)
	}
	join()
	return total
}

// copies applies a modifier once for each copy of its entry that may be held.
func (r *analysis) copies(m *calc.Modifier, h *holding, vars []fact) fact {
	defer func(path inputSet) { r.path = path }(r.path)
	r.path |= h.uses
	count := h.count()
	if h.most > 1 && h.slot != nil && len(m.Reads("total")) == 0 {
		return r.shorten(r.modifier(m, r.number(count, h.uses), vars))
	}
	for i := range option(count.hi.n) {
		if after := r.modifier(m, constant(1), vars); i < option(count.lo.n) {
			vars[0] = after
		} else {
			vars[0] = r.tidy(either(r.unknownTruth(h.uses), after, vars[0]))
		}
		vars[0] = r.shorten(vars[0])
	}
	return vars[0]
}

// shorten rounds a long fraction outwards. Tall stacks would otherwise outgrow what
// a number may be, and lose their bounds, as a real run then may fail.
func (r *analysis) shorten(f fact) fact {
	const longBits = 4096

	for i, e := range []*edge{&f.span.lo, &f.span.hi} {
		if e.n.BigBits() > longBits {
			e.n = outward(e.n, 2*i-1)
			r.mayFail(f.uses)
		}
	}
	return f
}

func (r *analysis) number(span interval, uses inputSet) fact {
	return r.tidy(fact{form: number, uses: uses, span: span, slope: everything()})
}

// An ownerPath is a modifier's "owner", or a part of it such as owner.rank.skill.
type ownerPath struct {
	*bearer
	names []string
}

// ownerField mirrors [calc.Bearer.Get]. It reports false where it knows nothing.
func (r *analysis) ownerField(of, key fact) (fact, bool) {
	if of.owner == nil || len(key.values) != 1 || key.values[0].Kind() != doc.String {
		return fact{}, false
	}
	b, names := of.owner.bearer, append(slices.Clip(of.owner.names), key.values[0].Text())
	switch {
	case names[0] == "entry" && len(names) == 2:
		return b.first(names[1]), true
	case names[0] == "rank" && len(names) == 3:
		if k := r.calc.Content.Kind(names[1]); k != nil && b.byEntry[k.Entry(names[2])] != nil {
			h := b.byEntry[k.Entry(names[2])]
			return r.number(h.rank.mul(h.count()), h.uses), true
		}
		return constant(0), true
	case names[0] == "entry" || names[0] == "rank":
		return fact{uses: of.uses, owner: &ownerPath{b, names}}, true
	}
	return fact{}, false
}

// first returns the fact of owner.entry.KIND. What is picked for itself comes
// before what is brought along.
func (b *bearer) first(kind string) fact {
	var entries []expr.Value
	uses, sure := inputSet(0), false
	picked := slices.ContainsFunc(b.holdings, func(h *holding) bool { return h.entry.Kind.Name == kind && h.fewest > 0 })
	for _, h := range b.holdings {
		if h.entry.Kind.Name == kind && (!picked || h.most > 0) {
			entries, uses, sure = append(entries, expr.FromDoc(h.entry.Value)), uses|h.uses, sure || h.sure
		}
	}
	if !sure {
		entries = append(entries, expr.Value{})
	}
	return oneOf(entries, uses)
}
