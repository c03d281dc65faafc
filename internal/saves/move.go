package saves

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/loader/diag"
)

// move takes all of its values out of the save, reads that again, and then inserts them.
func (r *run) move(s *Step) *diag.Finding {
	found, fault := r.targets(s, nil)
	if fault != nil {
		return fault
	}
	removed, fault := r.takeOut(s, found)
	if fault != nil || len(removed) == 0 {
		return fault
	}
	if fault := r.flush(); fault != nil {
		return fault
	}
	return r.putIn(s, removed)
}

// route returns where a value is, and where a move takes it.
func (s *Step) route(v doc.Value) (from, to doc.Path) {
	from, to = v.PathFrom(v.Doc().Root()), doc.Path{Steps: slices.Clone(s.To.Steps)}
	sources := wildcards(s.At[0])
	for i, place := range wildcards(s.To) {
		to.Steps[place] = from.Steps[sources[i]]
	}
	return from, to
}

func carried(v doc.Value) leaf { return func(layout splice.Layout) string { return layout.Carry(v) } }

// takeOut removes values from the save and returns them, except those that can
// move where they stand. A value that moves into itself, as from "money" to
// "money.coins", is wrapped, so that the items beside it keep their indexes.
func (r *run) takeOut(s *Step, values []doc.Value) (removed []doc.Value, _ *diag.Finding) {
	// Where only the last name differs, changing the key keeps the value's place.
	source, target := s.At[0].Steps, s.To.Steps
	last := len(source) - 1
	inPlace := len(target) == len(source) && slices.Equal(source[:last], target[:last]) && source[last].Op == doc.ByName && target[last].Op == doc.ByName
	var wrapped insertion
	for _, v := range values {
		from, to := s.route(v)
		switch depth := len(from.Steps); {
		case slices.Equal(from.Steps, to.Steps):
			continue
		case inPlace && !v.Parent().Get(target[last].Name).Exists():
			r.pending.Replace(v.Key(), doc.QuoteJSON(target[last].Name))
		case depth < len(target) && (slices.Equal(from.Steps, to.Steps[:depth]) || slices.Equal(source, target[:depth])):
			if fault := wrapped.replace(v, to.Steps[depth:], carried(v)); fault != nil {
				return nil, fault
			}
		default:
			r.pending.Remove(v)
			removed = append(removed, v)
			continue
		}
		r.recordMove(from, to, v, "")
	}
	wrapped.splice(&r.pending)
	return removed, nil
}

// putIn adds values to a save that has been read again without them.
func (r *run) putIn(s *Step, removed []doc.Value) *diag.Finding {
	var added insertion
	for _, v := range removed {
		from, to := s.route(v)
		reached, rest := descend(r.doc.Root(), to.Steps)
		fault := r.checkKeys(reached)
		switch {
		case fault != nil:
		case len(rest) > 0:
			fault = added.put(reached, rest, carried(v))
			r.recordMove(from, to, v, "")
		default:
			fault = r.collide(s, v, reached)
		}
		if fault != nil {
			return fault
		}
	}
	added.splice(&r.pending)
	return nil
}

// collide moves v to a place that has a value already.
func (r *run) collide(s *Step, v, existing doc.Value) (fault *diag.Finding) {
	from, to := s.route(v)
	text := splice.LayoutAt(existing).Carry(v)
	switch s.Collide {
	case Keep:
		r.record(Move, Change{Path: from.String(), Old: compact(v)})
		return nil
	case Refuse:
		return new(v.Errorf(diag.Migration, "this would move to %s, which is taken; %s", quote(to.Steps), collideAdvice))
	case Sum:
		if text, fault = sum(v, existing, v); fault != nil {
			return fault
		}
		r.recordMove(from, to, v, text)
	case Replace:
		r.record(Move, Change{Path: to.String(), Old: compact(existing)})
		r.recordMove(from, to, v, "")
	}
	r.pending.Replace(existing, text)
	return nil
}

// recordMove takes the sum that v becomes part of, or "".
func (r *run) recordMove(from, to doc.Path, v doc.Value, sum string) {
	old := compact(v)
	r.record(Move, Change{Path: from.String(), To: to.String(), Old: old, New: cmp.Or(sum, old)})
}
