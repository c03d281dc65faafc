package links

import (
	"regexp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/project/ref"
)

// anyID is the pattern for a field where a list or an object may stand in place
// of an id, since a pattern passes over those.
const anyID = "^(.+)$"

// An affix is the text around an id, as in res://items/axe.tres.
type affix struct{ prefix, suffix string }

// patterns returns the ways in which the field's values may hold ids without
// being ids.
func (g *game) patterns(f *field) (patterns []string) {
	values := slices.DeleteFunc(slices.Clone(f.values), func(v value) bool { return isNone(v.text) })
	resolves := func(v value) bool { return g.holders[v.text] != nil }
	bare := xslices.Count(values, resolves)

	for _, separator := range separators {
		if slices.ContainsFunc(values, func(v value) bool { return g.isList(v.text, separator) }) {
			patterns = append(patterns, eachOfList(separator))
		}
	}

	if a, ok := g.commonAffix(values); ok {
		prefix, suffix := regexp.QuoteMeta(a.prefix), regexp.QuoteMeta(a.suffix)
		having := xslices.Count(values, func(v value) bool {
			return strings.HasPrefix(v.text, a.prefix) && strings.HasSuffix(v.text, a.suffix)
		})
		switch namespaced := strings.Contains(a.prefix, ":"); {
		case namespaced && a.suffix == "" && bare > 0:
			patterns = append(patterns, "^(?:"+prefix+")?([^:#]+)$")
		case naming.Among(strings.ToLower(a.suffix), ".png .jpg .svg .webp .ogg .wav .mp3"): // art is named for its entry, but is no part of it
		case namespaced, bare == 0 && 10*having >= 9*len(values):
			patterns = append(patterns, "^"+prefix+"(.+)"+suffix+"$")
		}
	}
	return patterns
}

// eachOfList returns the pattern for the ids of a list that is written as one text.
func eachOfList(separator string) string { return `\s*([^` + separator + `]*[^` + separator + `\s])` }

// isList reports whether text is several ids with a separator between them.
func (g *game) isList(text, separator string) bool {
	return strings.Contains(text, separator) && !slices.ContainsFunc(strings.Split(text, separator), func(id string) bool {
		return g.holders[strings.TrimSpace(id)] == nil
	})
}

// commonAffix returns the affix that most often surrounds an id, if any does so
// twice.
func (g *game) commonAffix(values []value) (affix, bool) {
	const sample, longest = 200, 120
	counts := map[affix]int{}
	for _, v := range values[:min(len(values), sample)] {
		if len(v.text) > longest || g.holders[v.text] != nil {
			continue
		}
		ends := []int{len(v.text)}
		if dot := strings.LastIndexByte(v.text, '.'); dot > 0 {
			ends = append(ends, dot)
		}
		for _, end := range ends {
			for start := range end {
				id := v.text[start:end]
				if (start == 0 || strings.IndexByte(":/._-#@$", v.text[start-1]) >= 0) && g.holders[id] != nil && !isNumber(id) {
					counts[affix{v.text[:start], v.text[end:]}]++
				}
			}
		}
	}
	best, _ := commonest(counts)
	return best, counts[best] >= 2
}

// extract returns the ids that a pattern finds in some values.
func extract(pattern string, values []value) []value {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil // the affix is not UTF-8
	}
	var ids valueSet
	for _, v := range values {
		for m := range ref.Matches(re, v.text) {
			ids.add(m.ID, v.nodes...)
		}
	}
	return ids.values
}
