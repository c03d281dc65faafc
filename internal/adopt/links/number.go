package links

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// judgeNumbers returns the kind that a field of numbers refers to, or nil.
func (g *game) judgeNumbers(f *field) *guess {
	var best *guess
	hits := g.hits(f.values)
	// Tables often number their rows alike, so a name that points elsewhere rules a kind out.
	hasHint := slices.ContainsFunc(g.targets, func(t *target) bool { return hits[t] > 0 && f.name.fit(t) >= hinted })
	for _, t := range g.targets {
		if hits[t] == 0 || f.name.fit(t) < sameNoun && !f.name.namesRelative() && (hits[t] < rareNumbers || hasHint && f.name.fit(t) == unrelated) {
			continue
		}
		s := try(f, f.values, t)
		if s.strength = sure; s.isNamedNumber() {
			s.basis = "its name"
		} else if !s.isRareNumber() {
			continue
		}
		if best == nil || cmp.Or(
			cmp.Compare(f.name.fit(t), f.name.fit(best.to[0])),
			cmp.Compare(sharedWords(f, t), sharedWords(f, best.to[0])),
			cmp.Compare(len(s.hits), len(best.hits)),
		) > 0 {
			best = s
		}
	}
	return best
}

// sharedWords counts the words that two kinds' names share: the effect_id of moves
// is sooner one of move_effects than of item_effects.
func sharedWords(f *field, t *target) int {
	return xslices.Count(stems(f.kind.Name), func(word string) bool { return slices.Contains(t.name, word) })
}

// isNamedNumber reports whether the field is named for the kind, and its values
// bear that out.
func (s *guess) isNamedNumber() bool {
	name, t := s.field.name, s.to[0]
	fit, own := name.fit(t), t.Kind == s.field.kind
	if own && s.repeatsOwnID() {
		return false
	}
	resolves := s.share() >= 0.8 || len(s.misses) == 1 && len(s.hits) > 1
	if !name.saysID && !s.field.path.Keys {
		// "armor": 5 may be an amount, so it takes a close name and a close match.
		plain := fit == exact || fit == qualified && isRole(name.words[0]) || own && name.namesRelative()
		return plain && len(s.hits) >= 3 && s.share() >= 0.9
	}
	switch {
	case !resolves:
		return false
	case fit == exact, own && name.namesRelative():
		return true
	case fit == shortened:
		return sharedWords(s.field, t) > 0 || !s.countsAnotherTable()
	case fit == qualified:
		return slices.ContainsFunc(name.words, isRole) || !s.countsAnotherTable()
	}
	return fit == sameNoun && slices.ContainsFunc(name.words, isRole)
}

// countsAnotherTable reports whether the values go over 1 to n again and again
// while the kind has many more ids. So contest_type_id is not one of the types,
// though each of its five values is.
func (s *guess) countsAnotherTable() bool {
	n := len(s.hits)
	return 2*n <= len(s.to[0].ids) && uses(s.hits) >= 3*n && !slices.ContainsFunc(s.hits, func(v value) bool {
		i, err := strconv.Atoi(v.text)
		return err != nil || i > n
	})
}

// This many large, unround numbers do not all match ids by chance.
const rareNumbers = 3

// isRareNumber reports whether the values are ids such as 20417, which speak
// for themselves as text does. That holds only where most numbers are no id.
func (s *guess) isRareNumber() bool {
	least := 1000
	if steps := s.field.path.Steps; steps[len(steps)-1].Op == doc.AnyItem {
		least = 100 // amounts come in lists less often than ids do
	}
	rare := xslices.Count(s.hits, func(v value) bool {
		i, err := strconv.Atoi(v.text)
		return err == nil && i > max(least, 4*len(s.to[0].ids)) && i%10 != 0
	})
	return rare >= rareNumbers && 2*rare >= len(s.hits) && s.share() >= 0.9 && !s.repeatsOwnID()
}
