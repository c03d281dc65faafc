package links

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// The most kinds that one field may refer to.
const widestUnion = 8

// judgeText returns what a field of text refers to.
func (g *game) judgeText(f *field) []*guess {
	plain := g.choose(f, f.values)
	if plain != nil && plain.to[0].Sort == Messages && plain.hasLiterals() {
		plain = g.judgePattern(f, keyLike)
	}
	if f.isLabel() { // what players read may spell an id by chance, but not so often
		if plain.isSure() && len(plain.hits) >= 5 && plain.builtIn == nil && (plain.to[0].Sort == Messages || looksLikeID(plain.hits[0].text) && plain.to[0].Kind != f.kind) {
			return some(plain)
		}
		return nil
	}
	if plain.isSure() && len(plain.misses)+len(plain.builtIn) == 0 {
		return some(plain)
	}
	if spaced := g.judgeNamespaces(f); anySure(spaced) {
		return spaced
	}
	files := g.judgeFiles(f)
	if !plain.isSure() && anySure(files) {
		return files
	}
	best := plain
	for _, pattern := range g.patterns(f) {
		if s := g.judgePattern(f, pattern); s.isSure() && s.builtIn == nil && (!best.isSure() || len(s.hits) > len(best.hits)) {
			return some(s)
		}
	}
	// Where the name says one kind and the values another, a miss means little.
	if named := g.byName(f); named != nil && (!best.isSure() || !slices.Contains(best.to, named.to[0])) {
		best = named
	}
	if some(best) == nil {
		return files
	}
	return some(best)
}

// keyLike is the pattern for a field that holds a key, or else the text itself.
const keyLike = `^(\S*[-_.]\S+)$`

// hasLiterals reports whether every id is written like a key, and some miss is not.
func (s *guess) hasLiterals() bool {
	all := slices.Concat(s.misses, s.builtIn)
	return len(all) > 0 && len(extract(keyLike, all)) < len(all) && len(extract(keyLike, s.hits)) == len(s.hits)
}

// judgePattern returns the guess that a pattern finds ids in a field, or nil.
func (g *game) judgePattern(f *field, pattern string) (s *guess) {
	ids := &field{kind: f.kind, path: f.path.Then(doc.Step{Op: doc.AnyItem}), name: f.name, values: extract(pattern, f.values)}
	if isList := slices.ContainsFunc(separators, func(s string) bool { return pattern == eachOfList(s) }); isList && ids.isNumeric() {
		s = g.judgeNumbers(ids)
	} else {
		s = g.choose(f, ids.values)
	}
	if s != nil {
		s.field, s.form.pattern = f, pattern
	}
	return s
}

// choose weighs the kind that best explains some values, with any others that
// explain a fair part of the rest. It returns nil if none resolves.
func (g *game) choose(f *field, values []value) *guess {
	first := g.best(f, values)
	if first == nil {
		return nil
	}
	s := try(f, values, first...)
	for len(s.to) < widestUnion {
		next := g.best(f, slices.Concat(s.misses, s.blanks))
		if next == nil || next[0].Sort != s.to[0].Sort {
			break
		}
		// A few stray ids of another kind are likelier mistakes than a union.
		wider := try(f, values, slices.Concat(s.to, next)...)
		gain := len(wider.hits) - len(s.hits)
		if gain < min(max(2, len(s.hits)/25), 4) && (len(s.hits) > 4 || len(wider.misses) == len(s.misses)) && f.name.fit(next[0]) == unrelated {
			break
		}
		if wider.parts = s.parts; f.name.fit(next[0]) == unrelated {
			wider.parts++
		}
		s = wider
	}
	if len(s.to) > widestUnion { // what so many kinds have tells nothing
		return nil
	}
	return g.verdict(s)
}

// best returns the kind that holds most of the values, or one that the field is
// named for and that holds nearly as many. It returns several if nothing tells
// them apart.
func (g *game) best(f *field, values []value) []*target {
	hits := g.hits(xslices.Filter(values, func(v value) bool { return !isNone(v.text) }))
	if len(hits) == 0 {
		return nil
	}
	most := slices.Max(slices.Collect(maps.Values(hits)))
	rivals := xslices.Filter(g.targets, func(t *target) bool {
		return hits[t] == most || 3*hits[t] >= 2*most && (f.name.fit(t) >= qualified || t.Sort < Messages && g.onlyMessagesHave(hits, most))
	})
	// A field that uses most of a kind's ids is likely what the kind is for.
	usedUp := func(t *target) int {
		if hits[t] < 5 {
			return 0
		}
		return 2 * hits[t] / len(t.ids)
	}
	compare := func(a, b *target) int {
		return cmp.Or(
			cmp.Compare(f.name.fit(a), f.name.fit(b)),
			cmp.Compare(a.rank(), b.rank()),
			cmp.Compare(g.votes[vote{f.name.last, a}], g.votes[vote{f.name.last, b}]),
			cmp.Compare(sharedWords(f, a), sharedWords(f, b)),
			cmp.Compare(hits[a], hits[b]),
			cmp.Compare(usedUp(a), usedUp(b)),
		)
	}
	top := slices.MaxFunc(rivals, compare)
	return slices.DeleteFunc(rivals, func(t *target) bool { return compare(t, top) < 0 })
}

// onlyMessagesHave reports whether no kind of data has so many hits. A game that names
// its keys for its ids has a key for each, and more.
func (g *game) onlyMessagesHave(hits map[*target]int, most int) bool {
	return !slices.ContainsFunc(g.targets, func(t *target) bool { return hits[t] == most && t.Sort != Messages })
}

// byName weighs the kind that a field is named for, whatever others hold more of its
// values. It returns nil if there is none.
func (g *game) byName(f *field) (best *guess) {
	hits := g.hits(f.values)
	for _, t := range g.targets {
		if hits[t] > 0 && f.name.fit(t) >= qualified {
			if s := g.verdict(try(f, f.values, t)); s.strength > rejected {
				best = better(best, s)
			}
		}
	}
	return best
}
