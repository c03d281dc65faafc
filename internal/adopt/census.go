package adopt

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/doc"
)

// A census records where each text stands in all of the data.
type census struct {
	mentions  map[string][]doc.Value // a few places outside fields named like ids
	defined   map[string]int         // how often it stands in a field named like an id
	pointers  map[string]bool        // "item", if there is a key such as "itemId"
	paths     map[string]bool        // texts with a slash, less any namespace
	spaces    map[string]bool        // "core", if there is a text such as "core:axe"
	spelledIn map[string][]*file     // two of the files that have each such text
}

func takeCensus(found []*file) census {
	const few = 4
	c := census{map[string][]doc.Value{}, map[string]int{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string][]*file{}}
	ranks := map[string]int{}
	for _, f := range found {
		for v := range f.root.All() {
			key := v.Key().Text()
			rank, ok := ranks[key]
			if !ok {
				rank = idRank(key, "")
				ranks[key] = rank
				if parts := naming.Words(key); len(parts) > 1 && naming.Among(parts[len(parts)-1], "id ids") {
					c.pointers[parts[len(parts)-2]] = true
				}
			}
			text := v.Text()
			if strings.Contains(text, "/") {
				c.paths[text[strings.IndexByte(text, ':')+1:]] = true
			}
			if id := strings.TrimPrefix(text, "#"); strings.Contains(id, ":") && len(c.spelledIn[id]) < 2 && !slices.Contains(c.spelledIn[id], f) {
				c.spaces[id[:strings.IndexByte(id, ':')]], c.spelledIn[id] = true, append(c.spelledIn[id], f)
			}
			switch {
			case v.Kind() != doc.String:
			case rank > 0:
				c.defined[text]++
			case len(c.mentions[text]) < few:
				c.mentions[text] = append(c.mentions[text], v)
			}
		}
	}
	return c
}

// mentioned counts the entries whose id stands somewhere else, in another field.
func (c census) mentioned(entries []doc.Value, ids []string, field string) (n int) {
	for i, id := range ids {
		if id != "" && slices.ContainsFunc(c.mentions[id], func(v doc.Value) bool {
			return !entries[i].Contains(v) && (field == "" || v.Key().Text() != field)
		}) {
			n++
		}
	}
	return n
}
