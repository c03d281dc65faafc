package links

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
)

// A guess is one way to read a field, and how its values fare under it.
type guess struct {
	field *field
	form  form
	to    []*target

	hits, misses []value
	blanks       []value // that plainly mean "none"
	builtIn      []value // the misses that verdict takes for names in the game's code

	strength strength
	parts    int    // kinds added for what the first left over, with no hint from the name
	basis    string // what it goes by, if overlap alone would not have been enough
}

// A form is how the text of a value stands for ids. With the zero form it is one.
type form struct{ pattern, prefix, suffix string }

// strength is what a guess's evidence is good for.
type strength uint8

const (
	rejected  strength = iota
	plausible          // a proposal
	sure
)

func (s *guess) isSure() bool { return s != nil && s.strength == sure }

// try looks values up in some kinds.
func try(f *field, values []value, to ...*target) *guess {
	s := &guess{field: f, to: to}
	for _, v := range values {
		switch {
		case slices.ContainsFunc(to, func(t *target) bool { return t.ids[v.text] }):
			s.hits = append(s.hits, v)
		case isNone(v.written()) || isPlaceholder(v.written()) && s.nearest(v) < suggest.Likely:
			s.blanks = append(s.blanks, v)
		default:
			s.misses = append(s.misses, v)
		}
	}
	return s
}

// nearest returns how sure it is that a value is a typo for an id. It is Remote for
// one that is near none.
func (s *guess) nearest(v value) (best suggest.Confidence) {
	for _, t := range s.to {
		if m := t.near().Match(v.text); m.Name != "" {
			best = max(best, m.Confidence)
		}
	}
	return best
}

func (s *guess) isTypo(v value) bool { return s.nearest(v) >= suggest.Likely }

// share returns the part of the references that resolve.
func (s *guess) share() float64 {
	return float64(uses(s.hits)) / float64(max(1, uses(s.hits)+uses(s.misses)))
}

const manyIDs = 5000

// verdict weighs a guess about text, and returns it. It is sure if too much resolves
// for chance, and so little is left over that each miss is worth a finding.
func (g *game) verdict(s *guess) *guess {
	f, t := s.field, s.to[0]
	fit := f.name.fit(t)
	named := fit >= sameNoun || f.name.namesRelative() && t.Kind == f.kind
	hits, misses := len(s.hits), len(s.misses)
	listed := slices.ContainsFunc(f.path.Steps, isMany)
	if hits == 0 || t.Sort < Messages && s.repeatsOwnID() && (fit < qualified && !listed || t.Kind == f.kind) {
		return s
	}

	if !named && 2*xslices.Count(s.hits, func(v value) bool { return isNumber(v.text) }) > hits && t.Sort < Messages && !s.isRareNumber() {
		return s // amounts among text
	}

	// Everyday words, such as "fire", turn up as ids by chance.
	weight := xslices.Count(s.hits, func(v value) bool { return len(v.text) > 1 }) + 2*xslices.Count(s.hits, func(v value) bool { return looksLikeID(v.written()) })
	if fit == hinted || f.name.saysID {
		weight += 2
	}
	vast := t.Sort >= Messages || len(g.holders) > manyIDs
	if vast { // and among so many, most words do
		weight -= min(2, xslices.Count(s.hits, func(v value) bool { return !looksLikeID(v.written()) }))
	}
	if !named && weight < 3*(1+s.parts) && (hits < 2 || misses > 0 || s.parts > 0 || vast) {
		return s
	}
	if named && s.share() >= 0.1 && (hits > 1 || fit >= qualified) || hits >= 3 && 2*hits >= misses {
		s.strength = plausible
	}
	if misses > 1+hits || misses > 1 && !named && f.followsSibling() {
		return s
	}

	var rare []value
	typos := 0
	for _, v := range s.misses {
		switch typo := s.isTypo(v); {
		case g.isBuiltIn(s, v, typo):
			s.builtIn = append(s.builtIn, v)
		case typo:
			typos++
			fallthrough
		default:
			rare = append(rare, v)
		}
	}
	s.misses = rare
	if s.isClosed(named, typos) {
		s.strength = sure
	}
	return s
}

// isBuiltIn reports whether a miss recurs too often to be a typo. A lost file is as
// lost however often it is named, and an id of another kind may well be a confusion.
func (g *game) isBuiltIn(s *guess, v value, typo bool) bool {
	const (
		often  = 3 // entries
		always = 8
	)
	switch here := v.entries(); {
	case s.to[0].Sort == Files && s.form.suffix == "":
		return false
	case typo:
		return here >= always
	case g.holders[v.text] != nil:
		return here >= often
	default:
		return here > 1 || g.users[v.written()] > often
	}
}

// isClosed reports whether the kinds and the built-in names explain the field. Where
// the game's code has names of its own, it is likely to have rare ones too.
func (s *guess) isClosed(named bool, typos int) bool {
	hits, builtIn, unexplained := len(s.hits), len(s.builtIn), len(s.misses)-typos
	share := float64(uses(s.hits)) / float64(uses(s.hits)+uses(s.builtIn)+uses(s.misses))
	switch {
	case len(s.misses) > max(2, hits/3), len(s.misses) > hits, len(s.misses) > 8+hits/100, unexplained > 4+hits/100:
		return false
	case builtIn > 0 && unexplained > hits/20, s.parts > 1 && unexplained > 0:
		return false
	case named:
		return builtIn <= hits && unexplained <= max(1, hits/4) && (hits > 1 || share >= 0.5)
	}
	return 3*builtIn <= hits && unexplained <= (hits+6)/10 && share >= 0.5 && (s.share() >= 0.85 || len(s.misses) == 1 && s.share() >= 0.65)
}

// repeatsOwnID reports whether the field does little but repeat its entry's own id.
func (s *guess) repeatsOwnID() bool {
	ids, repeatsOwnID := s.field.kind.IDs, 0
	for _, v := range s.hits {
		repeatsOwnID += xslices.Count(v.nodes, func(n node) bool { return n.entry < len(ids) && ids[n.entry] == v.text })
	}
	return 10*repeatsOwnID >= 9*uses(s.hits)
}

// looksLikeID reports whether text is a made-up name and no everyday word.
func looksLikeID(text string) bool {
	return len(text) > 2 && !isNumber(text) && strings.ContainsFunc(text[1:], func(r rune) bool {
		return r < unicode.MaxASCII && !unicode.IsLower(r)
	})
}

func (s *guess) link() Link {
	f := s.field
	l := Link{
		From: f.kind.Name, Path: f.path, When: f.when, Pattern: s.form.pattern, Proposed: !s.isSure(),
		To:     xslices.Map(s.to, func(t *target) string { return t.Name }),
		Values: uses(s.hits) + uses(s.misses), Resolved: uses(s.hits),
		Hits: func(yield func(int, string) bool) {
			for _, v := range s.hits {
				if slices.ContainsFunc(v.nodes, func(n node) bool { return !yield(n.entry, v.text) }) {
					return
				}
			}
		},
	}
	if f.path.Keys {
		l.Maps = xslices.Map(f.nodes, node.Parent)
	}
	if l.Pattern == "" && f.mixed {
		l.Pattern = anyID
	}
	if s.form.prefix+s.form.suffix != "" {
		l.As = s.form.prefix + "{1}" + s.form.suffix
	}
	if l.Proposed {
		l.Values += uses(s.builtIn)
		s.builtIn = nil
	}
	l.Allow = xslices.Map(slices.Concat(s.blanks, s.builtIn), value.written)
	slices.Sort(l.Allow)
	l.Allow = slices.Compact(l.Allow)
	l.BuiltIn = len(s.builtIn)
	l.Evidence = s.evidence(l)
	return l
}

func (s *guess) evidence(l Link) (text string) {
	noun := "value"
	if len(l.Path.Steps) == 0 {
		noun = "id"
	} else if l.Path.Keys {
		noun = "key"
	}
	switch {
	case l.Resolved < l.Values:
		text = fmt.Sprintf("%d of %d %ss resolve", l.Resolved, l.Values, noun)
	case l.Values == 1:
		text = "its one " + noun + " resolves"
	case l.Values == 2:
		text = "both " + noun + "s resolve"
	default:
		text = fmt.Sprintf("all %d %ss resolve", l.Values, noun)
	}
	if s.basis != "" {
		text = "based on " + s.basis + "; " + text
	}
	if n := len(s.builtIn); n > 0 {
		text += "; " + phrase.Count(n, "allowed name", "allowed names") + " may be built in"
	}
	return text
}
