package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/loader/diag"
)

// A Match is the candidate nearest to a name. The zero Match means that none is near.
type Match struct {
	Name       string
	Confidence Confidence

	// Ties are the candidates that are equally near, if there are several. Name is then
	// the first, or "" if that would be a poor guess on its own.
	Ties [mostTies]string
}

const mostTies = 3

// Confidence is how safely a match may be taken for what was meant.
type Confidence uint8

// The degrees of confidence, from the least.
const (
	Remote  Confidence = iota // a word more or less, or another of a series: often a name of its own
	Likely                    // a typo, if the name is not simply another word
	Clear                     // a small typo, well ahead of every other candidate
	Certain                   // the same name in other letter case or with other separators
)

// Offer makes the match a finding's suggestion, and its fix if it is good enough.
// The finding's subject must be the name that was matched.
func (m Match) Offer(f *diag.Finding) {
	f.Suggestion = m.Name
	f.Fix = [...]diag.Fix{Clear: diag.Guess, Certain: diag.Certain}[m.Confidence]
}

// OfferAll is [Match.Offer] with the candidates that tie.
func (m Match) OfferAll(f *diag.Finding) {
	m.Offer(f)
	if ties := slices.DeleteFunc(m.Ties[:], func(name string) bool { return name == "" }); len(ties) > 1 {
		f.Suggestion, f.Alternatives = ties[0], ties[1:]
	}
}

// Best returns the nearest of several indexes' matches for one name. Rivals
// lower its confidence as they would within one index.
func Best(name string, matches ...Match) Match {
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m == Match{} })
	if slices.ContainsFunc(matches, func(m Match) bool { return m.Name != "" }) {
		matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Name == "" })
	}
	if len(matches) == 1 {
		return matches[0]
	}
	names := xslices.Map(matches, func(m Match) string { return m.Name })
	best := NewIndex(names).Match(name)
	if i := slices.Index(names, best.Name); i >= 0 && best.Name != "" {
		best.Confidence = min(best.Confidence, matches[i].Confidence)
	}
	return best
}

// sameWords reports whether two names differ only in letter case, in the
// separators between their words, and in the spaces around them. Accents and
// other signs may carry meaning, as in "año", "c#", "-speed" and "speed_-1".
func sameWords(a, b string) bool {
	joined := func(name string) string {
		const separators = "_- "
		name = strings.TrimSpace(name)
		inner := strings.Trim(name, separators)
		return strings.Replace(name, inner, strings.Map(func(r rune) rune {
			if strings.ContainsRune(separators, r) {
				return -1
			}
			return r
		}, inner), 1)
	}
	return strings.EqualFold(joined(a), joined(b)) && minusSigns(a) == minusSigns(b)
}

func minusSigns(name string) int {
	return strings.Count(name, "_-") + strings.Count(name, " -") + strings.Count(name, "--")
}

// clearLead is how much costlier the runner-up must be for a match to be sure.
const clearLead = 5

// A ranking keeps the best few candidates for one name, best first.
type ranking struct {
	typed string
	top   []ranked
}

type ranked struct {
	typo
	name     string
	distance int // between the unfolded names; breaks ties
}

// add enters a candidate, unless s is the zero typo.
func (r *ranking) add(name string, s typo) {
	const kept = mostTies + 1 // enough to distinguish a few from a crowd
	if s.cost == 0 || len(r.top) == kept && s.cost > r.top[kept-1].cost {
		return
	}
	entry := ranked{typo: s, name: name}
	if len(r.typed) <= longName && len(name) <= longName {
		entry.distance = levenshtein.ComputeDistance(r.typed, name)
	} else {
		entry.distance = longName
	}
	i, repeated := slices.BinarySearchFunc(r.top, entry, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.distance, b.distance), cmp.Compare(a.name, b.name))
	})
	if !repeated && i < kept {
		r.top = slices.Insert(r.top[:min(len(r.top), kept-1)], i, entry)
	}
}

func (r *ranking) winner() Match {
	m := r.first()
	tied := xslices.Filter(r.top, func(c ranked) bool { return c.cost == r.top[0].cost })
	if len(tied) > 1 && (m.Name != "" || len(tied) <= mostTies) {
		copy(m.Ties[:], xslices.Map(tied, func(c ranked) string { return c.name }))
	}
	return m
}

func (r *ranking) first() Match {
	if len(r.top) == 0 {
		return Match{}
	}
	first := r.top[0]
	tied := func(i int) bool { return i < len(r.top) && r.top[i].cost == first.cost }
	ahead := len(r.top) == 1 || first.cost == costSame || r.top[1].cost-first.cost >= clearLead
	switch {
	case first.trust == ifAlone && tied(1), first.trust == ifFew && tied(2):
		return Match{}
	case first.cost == costSibling, first.cost >= costWordDropped:
		return Match{Name: first.name, Confidence: Remote}
	case first.trust != certain || !ahead:
		return Match{Name: first.name, Confidence: Likely}
	case first.cost <= costStyle && sameWords(r.typed, first.name):
		return Match{Name: first.name, Confidence: Certain}
	}
	return Match{Name: first.name, Confidence: Clear}
}
