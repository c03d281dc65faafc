package adopt

import (
	"slices"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// isKeyedLists reports whether v, which goes by a title, is a map from ids to
// lists, as a file of loot tables is. A record whose fields are all lists has the
// same shape, so the keys must show that they are ids.
func (c census) isKeyedLists(f *file, v doc.Value, title string) bool {
	lists := children(v)
	if v.Kind() != doc.Object || !mostly(lists, doc.List) {
		return false
	}
	lists = only(doc.List, lists)
	items := allChildren(lists)
	rows := mostly(items, doc.Object)
	if len(lists) < 2 || rows && (!haveLikeRows(lists) || c.defines(newPart(f, listed, doc.Path{}, items))) {
		return false
	}
	keys, noun := idsOf(lists, doc.Value.Key), kindName(title)
	elsewhere := func(m doc.Value) bool { return m.Doc() != v.Doc() }
	forTitle := func(m doc.Value) bool { return elsewhere(m) && isUnder(m, noun) }
	if slices.ContainsFunc(keys, func(key string) bool { return slices.ContainsFunc(c.mentions[key], forTitle) }) && !isVague(title) {
		return true
	}
	if v.Parent().Len() > 1 {
		return false // it is likelier a field, as a level's waves are
	}
	named := xslices.Count(keys, func(key string) bool {
		// An everyday word, such as "armor", stands elsewhere by chance.
		return (rows || len(naming.Words(key)) > 1) && slices.ContainsFunc(c.mentions[key], elsewhere) || rows && c.defined[key] > 0
	})
	return named >= 2 && 4*named >= len(keys) || rows && len(keys) >= 3 && shareAnEnd(keys)
}

// haveLikeRows reports whether the objects in each list are like those in all.
func haveLikeRows(lists []doc.Value) bool {
	likeUsual := profileOf(allChildren(lists)).comparer()
	return rare(xslices.Count(lists, func(list doc.Value) bool {
		return list.Len() > 0 && likeUsual(profileOf(children(list))) < alike
	}), len(lists))
}

// defines reports whether a part's entries have ids of their own, and do not
// just mention things that are defined elsewhere.
func (c census) defines(p *part) bool {
	return 2*xslices.Count(p.ids, func(id string) bool { return c.defined[id] <= 1 }) > len(p.entries)
}

// isUnder reports whether a value, or its list, is in a field named for a noun.
func isUnder(v doc.Value, noun string) bool {
	if v.Parent().Kind() == doc.List {
		v = v.Parent()
	}
	return kindName(v.Key().Text()) == noun
}

// shareAnEnd reports whether names all start, or all end, with one word.
func shareAnEnd(names []string) bool {
	firsts, lasts := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		parts := naming.Words(name)
		if len(parts) == 0 {
			return false
		}
		firsts[parts[0]], lasts[parts[len(parts)-1]] = true, true
	}
	return len(firsts) == 1 || len(lasts) == 1
}
