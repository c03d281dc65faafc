package saves

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/ref"
	"github.com/contentc/contentc/loader/diag"
)

// lookup returns the id that a value holds, and what the step's table makes of
// it. The target is absent if the table leaves the value alone.
func (s *Step) lookup(v doc.Value) (use ref.Use, target doc.Value) {
	field := ref.Field{Pattern: s.Pattern}
	use, ok := field.Read(v)
	if !ok || use.Malformed() {
		return use, doc.Value{}
	}
	target = s.Table[use.ID]
	if id, isID := target.ID(); isID && id == use.ID {
		return use, doc.Value{}
	}
	return use, target
}

// A name is a key or a value after renaming.
type name struct{ text, json string }

func (s *Step) renamed(v doc.Value) name {
	use, target := s.lookup(v)
	id, _ := target.ID()
	text := use.Prefix + id + use.Suffix
	if v.Kind() == doc.Number && doc.IsNumericID(text) {
		return name{text, text} // a numbered id stays a number
	}
	if v.Kind() == doc.String && text != id {
		// The text around the id keeps its escapes.
		if at, exact := v.TextSpan(len(use.Prefix), len(use.Prefix)+len(use.ID)); exact {
			src, whole, quoted := v.Doc().Source, v.Span(), doc.QuoteJSON(id)
			return name{text, src[whole.Start:at.Start] + quoted[1:len(quoted)-1] + src[at.End:whole.End]}
		}
	}
	return name{text, doc.QuoteJSON(text)}
}

// rename applies a table to all of its places at once, so that swaps work.
func (r *run) rename(s *Step) *diag.Finding {
	found, fault := r.targets(s, func(v doc.Value) bool {
		_, target := s.lookup(v)
		return target.Exists()
	})
	if fault != nil {
		return fault
	}

	var dropped []doc.Value
	for _, v := range found {
		if _, target := s.lookup(v); target.Kind() == doc.Null {
			if !v.Parent().Exists() {
				return new(v.Errorf(diag.Migration, "the whole save cannot be removed"))
			}
			dropped = append(dropped, holderOf(v))
		}
	}
	gone := r.removeAll(Rename, dropped)

	var objects []doc.Value
	names := map[doc.Value]name{} // of each renamed key, and of each renamed value that might be summed
	listed := valueSet{}
	for _, v := range found {
		switch {
		case gone.covers(v):
		case v.IsKey():
			if names[v] = s.renamed(v); !listed[v.Parent()] {
				objects, listed[v.Parent()] = append(objects, v.Parent()), true
			}
		default:
			to := s.renamed(v)
			if s.Collide == Sum {
				names[v] = to
			}
			r.pending.Replace(v, to.json)
			r.record(Rename, Change{Path: r.pathOf(v).String(), Old: v.Raw(), New: to.json})
		}
	}
	for _, object := range objects {
		if fault := r.renameKeys(s, object, names, gone); fault != nil {
			return fault
		}
	}
	return nil
}

// holderOf returns what goes when an id is dropped: a key's member, else the
// nearest list item around it, else its own member.
func holderOf(v doc.Value) doc.Value {
	for item := v; !v.IsKey() && item.Exists(); item = item.Parent() {
		if item.Parent().Kind() == doc.List {
			return item
		}
	}
	return v.Member()
}

func (r *run) renameKeys(s *Step, object doc.Value, names map[doc.Value]name, gone valueSet) *diag.Finding {
	// The claims on each new key: the member that has it and keeps it, if there
	// is one, and then those that arrive, in order.
	claims := map[string][]doc.Value{}
	var keys []string
	for member := range object.Children() {
		if to, renamed := names[member.Key()]; renamed {
			if claims[to.text] = append(claims[to.text], member); len(claims[to.text]) == 1 {
				keys = append(keys, to.text)
			}
		}
	}
	for key, member := range object.Members() {
		if _, renamed := names[member.Key()]; !renamed && !gone[member] && claims[key] != nil {
			if fault := r.touch(member); fault != nil {
				return fault
			}
			claims[key] = slices.Insert(claims[key], 0, member)
		}
	}

	for _, key := range keys {
		members := claims[key]
		winner, last := members[0], members[len(members)-1]
		switch {
		case len(members) == 1 || s.Collide == Keep:
		case s.Collide == Replace:
			winner = last
		case s.Collide == Sum:
			if i := slices.IndexFunc(members, func(m doc.Value) bool { return names[m] != name{} }); i >= 0 {
				return new(members[i].Errorf(diag.Migration, "%s is an id that this step renames, so it cannot be summed", members[i].Describe()))
			}
			total, fault := sum(last, members...)
			if fault != nil {
				return fault
			}
			r.pending.Replace(winner, total)
			r.record(Rename, Change{Path: r.pathOf(winner).String(), Old: winner.Raw(), New: total})
		default:
			return new(last.Key().Errorf(diag.Migration, "%s would become %s, which is taken; %s", last.Key().Describe(), doc.Quote(key), collideAdvice))
		}
		for _, member := range members {
			if member != winner {
				r.remove(Rename, member)
			} else if old := member.Key(); old.Text() != key {
				r.pending.Replace(old, names[old].json)
				r.record(Rename, Change{
					Path: r.pathOf(member).String(), To: r.pathOf(object).Child(key).String(),
					Old: old.Raw(), New: names[old].json,
				})
			}
		}
	}
	return nil
}
