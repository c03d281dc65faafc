package links

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
)

// This file has the references that an entry's own id makes.

func (t *target) isIndex() bool { return t.index }

// IsIndex reports whether the name of a kind or a file says that a tool writes it from others.
func IsIndex(name string) bool {
	return slices.ContainsFunc(stems(name), func(word string) bool { return naming.Among(word, "index indice reference lookup cache generated") })
}

// rank is highest for a kind that defines its ids.
func (t *target) rank() int {
	switch {
	case t.Sort == Messages:
		return 0
	case t.leader != nil || t.isIndex():
		return 1
	}
	return 2
}

// findLeaders finds the kinds whose ids are all another's, as those of an index or of a
// table of prices are. Of two with the same ids, the one that says more leads.
func (g *game) findLeaders() {
	outranks := func(a, b *target) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), len(a.ids)-len(b.ids), a.size()-b.size(), cmp.Compare(b.Name, a.Name))
	}
	leaders := map[*target]*target{}
	for _, t := range g.targets {
		ids := t.values()
		if t.Sort != Data || !t.isIndex() && len(ids) < 5 || slices.ContainsFunc(ids, func(v value) bool { return isNumber(v.text) }) {
			continue
		}
		hits := g.hits(ids)
		rivals := xslices.Filter(g.targets, func(other *target) bool {
			return other != t && other.rank() == 2 && outranks(other, t) > 0 && coversNearly(hits[other], len(ids)) && (t.isIndex() || 2*len(ids) >= len(other.ids))
		})
		if len(rivals) > 0 {
			leaders[t] = slices.MaxFunc(rivals, outranks)
		}
	}
	for t, leader := range leaders {
		t.leader = leader
	}
	// Nothing refers to an index of what others define.
	for _, t := range xslices.Filter(g.targets, (*target).isIndex) {
		defined := func(id string) bool {
			return slices.ContainsFunc(g.holders[id], func(other *target) bool { return other.rank() == 2 })
		}
		if 2*xslices.Count(t.IDs, defined) > len(t.IDs) {
			for id := range t.ids {
				g.holders[id] = slices.DeleteFunc(g.holders[id], func(other *target) bool { return other == t })
			}
		}
	}
}

// coversNearly reports whether so few ids are left over that each is worth a finding.
func coversNearly(hits, all int) bool { return all-hits <= min(5, all/50) }

// size returns the number of values in the kind's entries.
func (t *target) size() (n int) {
	for _, e := range t.Entries {
		n += e.Size()
	}
	return n
}

// values returns a kind's ids as a field would have them.
func (t *target) values() []value {
	var set valueSet
	for i, id := range t.IDs {
		if id != "" {
			set.add(id, node{entry: i})
		}
	}
	return set.values
}

// followers links each kind to the one that defines its ids, so that a rename reaches both.
func (g *game) followers() (guesses []*guess) {
	for _, t := range g.targets {
		if t.leader != nil {
			s := try(&field{kind: t.Kind}, t.values(), t.leader)
			s.strength = sure
			guesses = append(guesses, s)
		}
	}
	return guesses
}

// derivedNames finds the keys and files that nearly every entry of a kind has, and
// that are named after it.
func (g *game) derivedNames() (guesses []*guess) {
	const enough = 10 // entries

	for _, to := range g.nameHolders() {
		counts := g.affixesIn(to)
		for _, t := range g.targets {
			if !t.mayName(to) || len(t.ids) < enough || t.leader != nil {
				continue
			}
			for _, a := range slices.SortedFunc(maps.Keys(counts[t]), func(a, b affix) int { return cmp.Or(cmp.Compare(a.prefix, b.prefix), cmp.Compare(a.suffix, b.suffix)) }) {
				if coversNearly(counts[t][a], len(t.ids)) && !g.hasFieldWith(t, a, to) {
					s := try(&field{kind: t.Kind}, a.wrap(t.values()), to)
					s.form, s.strength = form{prefix: a.prefix, suffix: a.suffix}, sure
					guesses = append(guesses, s)
				}
			}
		}
	}
	return withoutBorrowed(guesses)
}

// withoutBorrowed drops the guesses whose names are all made from longer ids, as
// "wolf_pelt_name" is from the item "wolf_pelt" and not from the monster "wolf".
func withoutBorrowed(guesses []*guess) []*guess {
	added := func(s *guess) int { return len(s.form.prefix) + len(s.form.suffix) }
	least := map[string]int{} // by name
	for _, s := range guesses {
		for _, v := range s.hits {
			if n, seen := least[v.text]; !seen || added(s) < n {
				least[v.text] = added(s)
			}
		}
	}
	return xslices.Filter(guesses, func(s *guess) bool {
		return slices.ContainsFunc(s.hits, func(v value) bool { return least[v.text] == added(s) })
	})
}

// mayName reports whether some keys or files may be named after t's ids. An engine's
// resource holds its files in slots, so their names are only a convention.
func (t *target) mayName(names *target) bool {
	return t.Sort == Data || t.Sort == Resources && names.Sort == Messages
}

func (g *game) nameHolders() []*target {
	holders := xslices.Filter(g.targets, func(t *target) bool { return t.Sort == Messages })
	if g.files != nil {
		holders = append(holders, g.files.target)
	}
	return holders
}

// affixesIn counts, for each kind, what stands around its ids in some keys or paths.
func (g *game) affixesIn(names *target) map[*target]map[affix]int {
	const longest = 120

	counts := map[*target]map[affix]int{}
	isSign := func(text string, i int) bool {
		return i < 0 || i == len(text) || strings.IndexByte("/._- :", text[i]) >= 0
	}
	for _, name := range names.IDs {
		if len(name) > longest || strings.ContainsAny(name, "{}") || names.Sort == Files && g.IsData[name] {
			continue
		}
		for start := strings.LastIndexByte(name, '/') + 1; start < len(name); start++ {
			for end := start + 1; isSign(name, start-1) && end <= len(name); end++ {
				if !isSign(name, end) {
					continue
				}
				for _, t := range g.holders[name[start:end]] {
					if !t.mayName(names) {
						continue
					}
					if counts[t] == nil {
						counts[t] = map[affix]int{}
					}
					counts[t][affix{name[:start], name[end:]}]++
				}
			}
		}
	}
	return counts
}

// hasFieldWith reports whether the entries have a field with the names, so that their
// likeness to the ids is only a convention. Numbers are in any series of names.
func (g *game) hasFieldWith(t *target, a affix, to *target) bool {
	name := a.prefix + t.IDs[0] + a.suffix
	return isNumber(t.IDs[0]) && !slices.ContainsFunc(stems(a.prefix+" "+a.suffix), func(word string) bool { return slices.Contains(t.name, word) }) ||
		slices.ContainsFunc(g.fields, func(f *field) bool {
			return f.kind == t.Kind && slices.ContainsFunc(f.guesses, func(s *guess) bool {
				return s.to[0] == to && slices.ContainsFunc(s.hits, func(v value) bool { return v.text == name })
			})
		})
}
