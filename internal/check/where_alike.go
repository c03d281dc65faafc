package check

import (
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
)

// A grouping sorts candidates by the one field that a "where" reads. A game may have a
// hundred kinds in the same files, told apart by their "type"; each then tests one entry
// of each type, and not every entry.
type grouping struct {
	groupOf []int            // of each candidate
	firsts  []*project.Entry // of each group
}

type groupingKey struct {
	first *project.Entry // kinds that share it share all their candidates
	field string
}

// soleField returns the field of an entry that is all that a test reads.
func soleField(where *expr.Program) (name string, ok bool) {
	if len(where.Reads) == 0 || len(where.Reads[0].Path.Steps) != 1 {
		return "", false
	}
	name = where.Reads[0].Path.Steps[0].Name
	return name, !slices.ContainsFunc(where.Reads, func(r expr.Read) bool {
		return r.Name != "self" || !slices.Equal(r.Path.Steps, []doc.Step{{Name: name}})
	})
}

func groupBy(candidates []*project.Entry, field string) *grouping {
	type likeness struct {
		entry, field doc.Kind
		text         string
		whole        doc.Value // a list or an object is like no other
	}
	g, groups := new(grouping), map[likeness]int{}
	g.groupOf = xslices.Map(candidates, func(e *project.Entry) int {
		v := e.Value.Get(field)
		key := likeness{entry: e.Value.Kind(), field: v.Kind(), text: v.Text()}
		if v.Kind() >= doc.List {
			key.whole = v
		}
		group, known := groups[key]
		if !known {
			group, g.firsts = len(g.firsts), append(g.firsts, e)
			groups[key] = group
		}
		return group
	})
	return g
}

// contenders returns the candidates that a "where" may pick, suspect or fail on. It turns
// down all the others without a word.
func (l load) contenders(candidates []*project.Entry, where *expr.Program) []*project.Entry {
	field, ok := soleField(where)
	if !ok || len(candidates) == 0 {
		return candidates
	}
	key := groupingKey{candidates[0], field}
	if l.groupings[key] == nil {
		l.groupings[key] = groupBy(candidates, field)
	}
	g := l.groupings[key]
	if len(g.firsts) > len(candidates)/2 { // the field tells entries apart, and not types
		return candidates
	}
	v := judge(g.firsts, where)
	if v.fault != nil {
		return candidates
	}
	matters := map[*project.Entry]bool{}
	for _, e := range v.passed {
		matters[e] = true
	}
	for _, use := range v.suspects {
		matters[use.entry] = true
	}
	wanted := xslices.Map(g.firsts, func(e *project.Entry) bool { return matters[e] })
	var kept []*project.Entry
	for i, e := range candidates {
		if wanted[g.groupOf[i]] {
			kept = append(kept, e)
		}
	}
	return kept
}
