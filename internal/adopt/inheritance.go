package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// The names of a field for an entry's parents, without punctuation and in lower case. A
// mere "parent" is as often a place in a tree.
const (
	inheritsFields = "copyfrom inherit inherits inheritsfrom extends basedon parentname"
	parentFields   = "parent parents base template prototype"
	abstractFields = "abstract isabstract"
)

// inheritance is how a kind's entries inherit. The zero value is not at all.
type inheritance struct {
	parent, abstract string   // keys
	keyed            []string // of the lists whose items are matched by their "type"
	why              string
}

// fieldAmong returns the first key of k's entries that is one of some names, or "".
func (k *kind) fieldAmong(names string) string {
	seen := map[string]bool{}
	for _, e := range k.entries {
		for key := range e.Members() {
			if !seen[key] && naming.Among(strings.Join(naming.Words(key), ""), names) {
				return key
			}
			seen[key] = true
		}
	}
	return ""
}

// inheritanceOf works out how k inherits, given its entries' ids.
func (k *kind) inheritanceOf(ids []string) inheritance {
	h, says := inheritance{parent: k.fieldAmong(inheritsFields), abstract: k.fieldAmong(abstractFields)}, true
	if h.parent == "" {
		h.parent, says = k.fieldAmong(parentFields), h.abstract != ""
	}
	hasParent := func(e doc.Value) bool { return e.Get(h.parent).Kind() > doc.Null && e.Get(h.parent).Raw() != `""` }
	derived := xslices.Filter(k.entries, hasParent)
	if h.parent == "" || len(derived) == 0 || ids == nil {
		return inheritance{}
	}
	parents := idsOf(xslices.FlatMap(derived, func(e doc.Value) []doc.Value { return slices.Collect(e.Get(h.parent).OneOrMany()) }), func(v doc.Value) doc.Value { return v })
	known := setOf(ids)
	unknown := xslices.Count(parents, func(id string) bool { return id == "" || !known[id] })
	if unknown > 5 || !rare(unknown, len(parents)) || !says && !leaveOutFields(derived, xslices.Filter(k.entries, func(e doc.Value) bool { return !hasParent(e) })) {
		return inheritance{}
	}
	h.why = fmt.Sprintf("%d of %d entries have a parent", len(derived), len(k.entries))
	for _, same := range xslices.GroupBy(only(doc.List, allChildren(k.entries)), keyText) {
		if isKeyedByType(same) {
			h.keyed = append(h.keyed, keyText(same[0]))
		}
	}
	return h
}

// leaveOutFields reports whether many derived entries lack a field that all other entries have.
func leaveOutFields(derived, others []doc.Value) bool {
	have := profileOf(derived)
	for key, share := range profileOf(others) {
		if share == 1 && have[key] <= 0.5 && len(others) > 1 {
			return true
		}
	}
	return false
}

// isKeyedByType reports whether lists have unlike items, and hardly ever two of a type.
func isKeyedByType(lists []doc.Value) bool {
	items := allChildren(lists)
	groups := byType(items, "type")
	return len(groups) > 2 && len(slices.Concat(groups...)) == len(items) && areUnlike(groups, "type") && rare(xslices.Count(lists, func(list doc.Value) bool {
		return len(byType(children(list), "type")) < list.Len()
	}), len(lists))
}

// withTemplates gives the entries that have no id the one in their abstract field.
func (k *kind) withTemplates(ids []string) []string {
	key := k.fieldAmong(abstractFields)
	ids = slices.Clone(ids)
	for i, id := range ids {
		if v := k.entries[i].Get(key); id == "" && v.Kind() == doc.String {
			ids[i] = v.Text()
		}
	}
	return ids
}

// settings adds "inherit" and "merge" to a kind's.
func (h inheritance) settings(o object) object {
	if h.parent == "" {
		return o
	}
	inherit := object{}.With("parent", doc.Path{}.Child(h.parent).String())
	if h.abstract != "" {
		inherit = inherit.With("abstract", doc.Path{}.Child(h.abstract).String())
	}
	o = o.WithComment("inherit", inherit, h.why)
	var merge object
	for _, key := range h.keyed {
		merge = merge.With(doc.Path{}.Child(key).String(), object{}.With("by", "type"))
	}
	if merge != nil {
		o = o.With("merge", merge)
	}
	return o
}
