package compare

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/merge"
)

// A Field is a value that differs. One that is added has no Old, and one that is
// removed has no New.
type Field struct {
	Path      string    `json:"path"` // in the new value, unless it is removed
	Old       doc.Value `json:"old,omitzero"`
	New       doc.Value `json:"new,omitzero"`
	Reordered bool      `json:"reordered,omitempty"` // it is a list, some of whose items have changed places
}

// A walk finds the fields in which two values differ.
type walk struct {
	*Diff
	ways     []merge.Way // of the values' kind
	old, new doc.Value   // the tops
	found    []Field
}

func (d *Diff) fields(old, new doc.Value, ways ...merge.Way) []Field {
	w := walk{Diff: d, ways: ways, old: old, new: new}
	w.values(old, new)
	return w.found
}

func (w *walk) values(old, new doc.Value) {
	switch kind := old.Kind(); {
	case old == new:
	case kind != new.Kind():
		w.report(old, new)
	case kind == doc.Object:
		w.members(old, new)
	case kind == doc.List:
		w.items(old, new)
	case old.Text() != new.Text() && w.Diff.old.meaning(old) != w.Diff.new.meaning(new):
		w.report(old, new)
	}
}

func (w *walk) report(old, new doc.Value) {
	path := new.PathFrom(w.new)
	if !new.Exists() {
		path = old.PathFrom(w.old)
	}
	w.found = append(w.found, Field{Path: path.String(), Old: old, New: new})
}

func (w *walk) members(old, new doc.Value) {
	var renamed map[string]bool
	matched := 0
	for name, member := range old.Members() {
		if now := w.Diff.old.textOf(member.Key()); now != name && !new.Get(name).Exists() && !old.Get(now).Exists() {
			if renamed == nil {
				renamed = map[string]bool{}
			}
			name, renamed[now] = now, true
		}
		now := new.Get(name)
		if now.Exists() {
			matched++
		}
		if !isHint(member) {
			w.values(member, now)
		}
	}
	if matched == new.Len() && !old.HasDuplicateKeys() {
		return
	}
	for name, member := range new.Members() {
		if !old.Get(name).Exists() && !renamed[name] && !isHint(member) {
			w.report(doc.Value{}, member)
		}
	}
}

// items finds each item's counterpart, so that one that is put in does not make all
// those after it differ.
func (w *walk) items(oldList, newList doc.Value) {
	if w.itemsInPlace(oldList, newList) {
		return
	}
	old, new := slices.Collect(oldList.Children()), slices.Collect(newList.Children())
	m := newMatching(len(old), len(new))
	key := w.keyOf(newList)
	if key != "" {
		w.matchBy(m, old, new, func(item doc.Value) doc.Value { return item.Get(key) })
	}
	w.matchValues(m, old, new)
	m.fillGaps(func(i, j int) bool { return key == "" && (old[i].Kind() < doc.List || len(old) == len(new)) })

	if key == "" && !m.keepsOrder() {
		w.report(oldList, newList)
		w.found[len(w.found)-1].Reordered = true
	}
	for i, j := range m.newOf {
		if j == unmatched {
			w.report(old[i], doc.Value{})
		}
	}
	for j, i := range m.oldOf {
		if i == unmatched {
			w.report(doc.Value{}, new[j])
		} else {
			w.values(old[i], new[j])
		}
	}
}

// itemsInPlace compares two lists item by item, if that is sure to be the best account:
// they are of one length, and at most one item differs or they are different numbers.
func (w *walk) itemsInPlace(old, new doc.Value) bool {
	if old.Len() != new.Len() {
		return false
	}
	start, differing, numbers := len(w.found), 0, true
	for i, item := range old.Items() {
		before := len(w.found)
		if w.values(item, new.Item(i)); len(w.found) > before {
			differing++
		}
		if numbers = numbers && item.Kind() == doc.Number; differing > 1 && !numbers {
			w.found = w.found[:start]
			return false
		}
	}
	return true
}

// keyOf returns the field by which a list's items merge, which makes it a set; or "".
func (w *walk) keyOf(list doc.Value) string {
	path := list.PathFrom(w.new)
	for _, way := range w.ways {
		if way.How == merge.ByKey && len(way.Path.Steps) == len(path.Steps) && way.Path.Overlaps(path) {
			return way.Key
		}
	}
	return ""
}
