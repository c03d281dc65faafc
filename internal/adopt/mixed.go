package adopt

import (
	"maps"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// typeFields are the fields that may say what sort of thing an entry is.
const typeFields = "type Type kind _type __type $type class"

// splitMixed makes a kind for each type in the files that mix unlike things, and
// returns the other parts.
func splitMixed(parts []*part) (kinds []*kind, rest []*part) {
	for _, same := range xslices.GroupBy(parts, layoutOf) {
		for field := range strings.FieldsSeq(typeFields) {
			lacks := func(p *part) bool { return p.form == record || p.profile[field] < 0.95 }
			pool := mixedPool(slices.DeleteFunc(slices.Clone(same), lacks), field)
			if len(pool) > 0 {
				kinds = append(kinds, kindsByType(pool, field)...)
				same = slices.DeleteFunc(same, func(p *part) bool { return slices.Contains(pool, p) })
			}
		}
		rest = append(rest, same...)
	}
	return kinds, rest
}

func byType(entries []doc.Value, field string) [][]doc.Value {
	typed := xslices.Filter(entries, func(e doc.Value) bool { return e.Get(field).Kind() == doc.String })
	return xslices.GroupBy(typed, func(e doc.Value) string { return e.Get(field).Text() })
}

// mixedPool returns the parts that are mixed, and with them those that hold one type,
// share a type with them, or lie among them.
func mixedPool(parts []*part, field string) []*part {
	var mixed []*part
	types := map[string]bool{} // of those
	for _, p := range parts {
		if groups := byType(p.entries, field); areUnlike(groups, field) {
			mixed = append(mixed, p)
			for _, group := range groups {
				types[group[0].Get(field).Text()] = true
			}
		}
	}
	if len(types) == 0 {
		return nil
	}
	const many = 10
	top := commonFolder(mixed)
	pool := slices.DeleteFunc(parts, func(p *part) bool {
		groups := byType(p.entries, field)
		return len(groups) != 1 && (len(mixed) < many || top != "." && !p.isBelow(top)) &&
			!slices.ContainsFunc(groups, func(g []doc.Value) bool { return types[g[0].Get(field).Text()] })
	})
	if entries := entriesOf(pool); 3*len(byType(entries, field)) > 2*len(entries) {
		return nil // the field is nearer to an id
	}
	return pool
}

// areUnlike reports whether groups of entries have little in common but names.
func areUnlike(groups [][]doc.Value, field string) bool {
	const sample = 12
	var profiles []profile
	for _, group := range groups[:min(len(groups), sample)] {
		p := profileOf(group)
		maps.DeleteFunc(p, func(key string, _ float64) bool {
			return key == field || idRank(key, "") > 0 || strings.EqualFold(key, "description")
		})
		if len(p) > 0 {
			profiles = append(profiles, p)
		}
	}
	sum, pairs := 0.0, 0.0
	for i, p := range profiles {
		for _, q := range profiles[:i] {
			sum, pairs = sum+p.similarity(q), pairs+1
		}
	}
	return pairs > 0 && sum/pairs < 0.25
}

// kindsByType returns a kind for each type that is not a typo for another. A check
// reports those that are.
func kindsByType(pool []*part, field string) (kinds []*kind) {
	groups := byType(entriesOf(pool), field)
	typos := typosAmong(groups, func(e doc.Value) string { return e.Get(field).Text() })
	for _, group := range groups {
		name := group[0].Get(field).Text()
		if typos[name] != "" {
			continue
		}
		holders := setOf(xslices.Map(group, doc.Value.Doc))
		kinds = append(kinds, &kind{
			name: kindName(name), entries: group, pool: pool, typeField: field,
			parts: xslices.Filter(pool, func(p *part) bool { return holders[p.file.root.Doc()] }),
			where: []string{links.Field("self", field) + " == " + links.Literal(name)},
		})
	}
	return kinds
}
