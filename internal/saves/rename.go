package saves

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// A Rewrite is what a step's table does to a text.
type Rewrite struct {
	Edits   []splice.Edit
	Target  doc.Value // of the first id that the table has; absent if it has none
	Dropped bool      // every id has the target null

	ambiguous bool // an id is cut out, and text outside the matches may belong to it
}

var alphanumeric = lazy.Pattern(`[0-9A-Za-z]`)

// Rewrite applies the table to each id that a pattern, which may be nil, finds
// in text. Where only some ids are dropped, each takes its whole match and one
// separator with it.
func (s *Step) Rewrite(pattern *regexp.Regexp, text string) (w Rewrite) {
	matches := slices.Collect(ref.Matches(pattern, text))
	kept, separated := 0, true
	for i, m := range matches {
		if i > 0 && alphanumeric().MatchString(text[matches[i-1].Whole.End:m.Whole.Start]) {
			separated = false
		}
		target := s.Table[m.ID]
		w.Target = cmp.Or(w.Target, target)
		if target.Kind() != doc.Null {
			if id, ok := target.ID(); ok && id != m.ID {
				w.Edits = append(w.Edits, splice.Edit{Span: m.In, Text: id})
			}
			kept++
			continue
		}
		cut := m.Whole
		if kept > 0 {
			cut.Start = matches[i-1].Whole.End
		} else if i+1 < len(matches) {
			cut.End = matches[i+1].Whole.Start
		}
		w.Edits = append(w.Edits, splice.Edit{Span: cut})
	}
	w.Dropped = kept == 0 && len(matches) > 0
	w.ambiguous = 0 < kept && kept < len(matches) && !separated
	return w
}

func (s *Step) rewrite(v doc.Value) Rewrite {
	if text, ok := v.ID(); ok {
		return s.Rewrite(s.Pattern, text)
	}
	return Rewrite{}
}

// A name is a key or a value after renaming.
type name struct{ text, json string }

func (s *Step) renamed(v doc.Value) name {
	old, _ := v.ID()
	edits := s.rewrite(v).Edits
	text := splice.Apply(old, edits)
	return name{text, splice.JSONEdited(v, text, edits)}
}

// rename applies a table to all of its places at once, so that swaps work.
func (r *run) rename(s *Step) *diag.Finding {
	found, fault := r.targets(s, func(v doc.Value) bool { return len(s.rewrite(v).Edits) > 0 })
	if fault != nil {
		return fault
	}

	var dropped []doc.Value
	for _, v := range found {
		switch w := s.rewrite(v); {
		case w.ambiguous:
			return new(v.Errorf(diag.Migration, "an id cannot be removed from %s: the pattern must match the whole of each item", v.Describe()))
		case w.Dropped && !v.Parent().Exists():
			return new(v.Errorf(diag.Migration, "the whole save cannot be removed"))
		case w.Dropped:
			dropped = append(dropped, HolderOf(v))
		}
	}
	gone := r.removeAll(Rename, dropped)

	var keys []doc.Value
	names := map[doc.Value]name{} // of each renamed key, and of each renamed value that might be summed
	for _, v := range found {
		switch {
		case gone.covers(v):
		case v.IsKey():
			names[v], keys = s.renamed(v), append(keys, v)
		default:
			to := s.renamed(v)
			if s.Collide == Sum {
				names[v] = to
			}
			r.pending.Replace(v, to.json)
			r.record(Rename, Change{Path: r.pathOf(v).String(), Old: compact(v), New: to.json})
		}
	}
	for _, siblings := range xslices.GroupBy(keys, doc.Value.Parent) {
		if fault := r.renameKeys(s, siblings[0].Parent(), names, gone); fault != nil {
			return fault
		}
	}
	return nil
}

// HolderOf returns what goes when an id is dropped: a key's member, else the
// nearest list item around it, else its own member.
func HolderOf(v doc.Value) doc.Value {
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
			if fault := r.checkKeys(member); fault != nil {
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
			r.record(Rename, Change{Path: r.pathOf(winner).String(), Old: compact(winner), New: total})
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
					Old: compact(old), New: names[old].json,
				})
			}
		}
	}
	return nil
}
