// Package suggest finds the name that a mistyped one was meant to be.
//
// Names are first folded, so that letter case, accents and separators do not
// count. Each kind of typo then has a cost, lower for the typos that people
// make more often, and the cheapest candidate wins. A wrong hint is worse than
// none, so a difference is a typo only when it is small beside the words that
// it touches, and a name that fits a whole family equally well ("tier4" among
// "tier1" and "tier2") gets no answer but the ties.
//
// Scoring is too slow for every pair. An Index keeps a signature of each
// candidate's characters, which rules out nearly all of them, and looks for
// large typos only when no small one is found.
package suggest

import (
	"slices"
	"strings"
	"sync"
)

// Closest returns the candidate nearest to name, or "" when none is near.
// The order of the candidates does not matter.
func Closest(name string, candidates []string) string {
	return NewIndex(candidates).Closest(name)
}

// An Index answers many questions about one list of candidates.
// It is safe for concurrent use.
type Index struct {
	forms []form

	// Candidates with the same signature.chars make a chain, so that a series of
	// numbered ids is ruled out many at a time.
	chars []uint64 // of each chain
	heads []int    // the first candidate of each chain
	links []link   // of each candidate

	byKey  func() map[string][]string // the candidates that fold to each key
	byWord func() map[string]string
}

type link struct {
	pairs uint64 // the rest of the candidate's signature
	next  int    // -1 ends the chain
}

// NewIndex returns an index of candidates, which may repeat.
// It does not keep the slice.
func NewIndex(candidates []string) *Index {
	x := &Index{forms: make([]form, len(candidates)), links: make([]link, len(candidates))}
	x.byKey = sync.OnceValue(func() map[string][]string {
		byKey := make(map[string][]string, len(x.forms))
		for _, f := range x.forms {
			byKey[f.key] = append(byKey[f.key], f.raw)
		}
		return byKey
	})
	x.byWord = sync.OnceValue(x.uniqueWords)
	f := newNormalizer(candidates...)
	chains := map[uint64]int{}
	for i, c := range candidates {
		x.forms[i] = f.fold(c)
		if !x.forms[i].lettered {
			continue
		}
		s := signatureOf(x.forms[i].key)
		chain, ok := chains[s.chars]
		if !ok {
			chain = len(x.chars)
			chains[s.chars] = chain
			x.chars, x.heads = append(x.chars, s.chars), append(x.heads, -1)
		}
		x.links[i], x.heads[chain] = link{s.pairs, x.heads[chain]}, i
	}
	return x
}

// Closest returns the candidate nearest to name, or "" when none is near.
func (x *Index) Closest(name string) string { return x.Match(name).Name }

// Match is Closest, with how far the answer can be trusted.
func (x *Index) Match(name string) Match {
	typed := newNormalizer(name).fold(name)
	if !typed.lettered {
		return x.verbatim(name)
	}
	r := ranking{typed: name}
	x.rankSmallTypos(&r, &typed)
	if len(r.top) == 0 {
		x.rankLargeTypos(&r, &typed)
	}
	if len(r.top) == 0 && length(typed.key) >= 3 {
		return Match{Name: x.byWord()[typed.key]}
	}
	return r.winner()
}

// uniqueWords maps each word to the one candidate that has it, or to "" if several do.
func (x *Index) uniqueWords() map[string]string {
	holders := map[string]string{}
	for _, f := range x.forms {
		for _, word := range f.words {
			if holder, taken := holders[word]; !taken {
				holders[word] = f.raw
			} else if holder != f.raw {
				holders[word] = ""
			}
		}
	}
	return holders
}

// Restyled is Match for only the candidates that differ from name in letter
// case, accents or separators. It takes constant time.
func (x *Index) Restyled(name string) Match {
	return NewIndex(x.byKey()[newNormalizer(name).fold(name).key]).Match(name)
}

// verbatim matches a name without letters. One number is no nearer to the next
// than to any other, so only stray spaces are ignored.
func (x *Index) verbatim(name string) Match {
	for _, want := range [...]string{name, strings.TrimSpace(name)} {
		if want != "" && slices.ContainsFunc(x.forms, func(f form) bool { return f.raw == want }) {
			return Match{Name: want, Confidence: Certain}
		}
	}
	return Match{}
}

func (x *Index) rankSmallTypos(r *ranking, typed *form) {
	s := signatureOf(typed.key)
	for _, chain := range withinOne(x.chars, s.chars) {
		for i := x.heads[chain]; i >= 0; i = x.links[i].next {
			if s.mayBeSmall(signature{x.chars[chain], x.links[i].pairs}) {
				r.add(x.forms[i].raw, smallTypo(typed, &x.forms[i]))
			}
		}
	}
}

func (x *Index) rankLargeTypos(r *ranking, typed *form) {
	s := signatureOf(typed.key)
	for _, chain := range withinTwoOrAWord(x.chars, s.chars) {
		for i := x.heads[chain]; i >= 0; i = x.links[i].next {
			t, meant := signature{x.chars[chain], x.links[i].pairs}, &x.forms[i]
			var found typo
			if s.mayBeTwoEdits(t) {
				found = twoEdits(typed, meant)
			}
			switch {
			case found.cost != 0:
			case t.mayHold(s) && meant.wordCount() == typed.wordCount()+1:
				found = wordApart(meant, typed, costWordDropped)
			case s.mayHold(t) && typed.wordCount() == meant.wordCount()+1:
				found = wordApart(typed, meant, costWordAdded)
			default:
				continue
			}
			r.add(meant.raw, found)
		}
	}
}
