// Package links works out which fields of a game's entries refer to which kinds.
//
// The entries of a kind are first folded into fields: all that stands at one
// path, with the items of a list and the members of a map taken together. Each
// field's values are then looked up among the ids of every kind, as they are and
// less what may stand around an id, and among the game's files.
//
// Each such reading is a guess, and its evidence is weighed in one place,
// [guess.verdict]. A wrong reference costs the user more than a missing one, so a
// guess that is only plausible becomes a proposal. Where a field means different
// things in different variants of an object, each variant is judged apart.
package links

import (
	"cmp"
	"slices"
	"sync"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A Kind is a sort of entry.
type Kind struct {
	Name    string
	Sort    Sort
	Entries []doc.Value // none for Files and Messages
	IDs     []string    // nil if the kind has none; else one for each entry
	IDPath  doc.Path    // where an entry holds its id, or else empty
}

// Sort says what a kind's entries are.
type Sort uint8

// The sorts.
const (
	Data      Sort = iota
	Resources      // whose paths an engine checks
	Messages       // the keys of translations
	Files          // whose ids are their paths
)

func (k *Kind) hasIDField() bool { return len(k.IDPath.Steps) > 0 }

// A Link is a field that holds ids, in the terms of a manifest's "refs".
type Link struct {
	From        string
	Path        doc.Path // empty for the entry's own id
	To          []string
	Allow       []string
	Pattern, As string
	When        string

	Proposed         bool   // the evidence is too weak to act on
	Values, Resolved int    // the references in the field, and those that name an entry
	BuiltIn          int    // those of Allow that are taken for names in the game's code
	Evidence         string // one short line, for a comment

	Maps []doc.Value // where the ids are keys, the objects that have them

	// Hits yields each id that resolves, with the index of an entry that uses it.
	Hits func(yield func(entry int, id string) bool)
}

// A Setting is what is known of a game besides its kinds.
type Setting struct {
	HasEngine bool            // which checks the paths that start with res://
	IsData    map[string]bool // of a file, whether a kind reads it
}

// Infer returns the fields that are references or may be.
func Infer(kinds []Kind, setting Setting) []Link {
	g := newGame(kinds)
	g.Setting = setting
	g.findFields(kinds)
	g.judgeAll(g.fields)
	g.dropWeak()
	g.rejudgeByKey()
	g.share()
	g.shareFolders()
	guesses := slices.Concat(g.followers(), g.derivedNames(), g.deepen())
	shareBlanks(guesses)
	return xslices.Map(guesses, (*guess).link)
}

// A game is every kind's ids and fields.
type game struct {
	fields  []*field
	targets []*target            // the kinds that have ids, other than files
	holders map[string][]*target // by id
	files   *fileIndex           // nil if there are none
	votes   map[vote]int         // distinct values that resolve
	users   map[string]int       // of each text, the entries that have it in some field
	spaces  map[string]bool      // the namespaces that the game defines

	Setting
}

// A vote is cast for a kind by the fields that share a name.
type vote struct {
	name string
	to   *target
}

// A target is a kind that can be referred to.
type target struct {
	*Kind
	name   []string
	ids    map[string]bool
	near   func() suggest.Matcher
	index  bool
	leader *target // the kind that defines its ids, if it only repeats them
}

func newTarget(k *Kind) *target {
	t := &target{Kind: k, name: stems(k.Name), index: IsIndex(k.Name), ids: make(map[string]bool, len(k.IDs))}
	for _, id := range k.IDs {
		t.ids[id] = true
	}
	delete(t.ids, "")
	t.near = sync.OnceValue(func() suggest.Matcher {
		if k.Sort == Files {
			return suggest.NewPaths(k.IDs)
		}
		return suggest.NewIndex(k.IDs)
	})
	return t
}

func newGame(kinds []Kind) *game {
	g := &game{holders: map[string][]*target{}, votes: map[vote]int{}, users: map[string]int{}}
	for i := range kinds {
		switch t := newTarget(&kinds[i]); {
		case len(t.ids) == 0:
		case t.Sort == Files:
			g.files = newFileIndex(t)
		default:
			g.targets = append(g.targets, t)
			for id := range t.ids {
				g.holders[id] = append(g.holders[id], t)
			}
		}
	}
	g.findLeaders()
	return g
}

// findFields folds the kinds' entries into fields, and counts what those hold.
func (g *game) findFields(kinds []Kind) {
	var all []*Kind
	for i := range kinds {
		all = append(all, &kinds[i])
	}
	g.fields = slices.Concat(par.Map(all, func(k *Kind) []*field { return (&walker{kind: k, areIDs: g.areIDs}).fields() })...)
	for _, f := range g.fields {
		for t, hits := range g.hits(f.values) {
			g.votes[vote{f.name.last, t}] += hits
		}
		for _, v := range f.values {
			g.users[v.text] += v.entries()
		}
	}
	g.findSpaces()
}

// hits counts how many of the values each kind holds.
func (g *game) hits(values []value) map[*target]int {
	hits := map[*target]int{}
	for _, v := range values {
		for _, t := range g.holders[v.text] {
			hits[t]++
		}
	}
	return hits
}

// areIDs reports whether most of an object's keys are the ids of one kind.
func (g *game) areIDs(keys []string) bool {
	hits := map[*target]int{}
	for _, key := range keys {
		for _, t := range g.holders[key] {
			if hits[t]++; 3*hits[t] >= 2*len(keys) && t.Sort != Messages {
				return true
			}
		}
	}
	return false
}

func (g *game) judgeAll(fields []*field) {
	par.Each(fields, func(f *field) {
		f.guesses = g.judge(f)
	})
}

// judge returns what a field refers to, or else what its variants or its columns do.
func (g *game) judge(f *field) []*guess {
	whole := g.judgeWhole(f)
	if parts := g.judgeVariants(f, whole); parts != nil {
		return parts
	}
	if !anySure(whole) {
		if columns := xslices.FlatMap(f.columns, g.judgeWhole); anySure(columns) {
			return columns
		}
	}
	return whole
}

// judgeWhole returns a guess for the field, or one for each way that it writes a name.
func (g *game) judgeWhole(f *field) []*guess {
	if f.isNumeric() {
		return some(g.judgeNumbers(f))
	}
	return g.judgeText(f)
}

// dropWeak removes the guesses that rest on a few values, where their key is common and
// nearly always holds something else.
func (g *game) dropWeak() {
	const few = 5 // distinct ids

	for _, same := range xslices.GroupBy(g.fields, func(f *field) string { return f.tail }) {
		all, explained := 0, 0
		for _, f := range same {
			all += len(f.values)
			for _, s := range xslices.Filter(f.guesses, (*guess).isSure) {
				explained += len(s.hits)
			}
		}
		for _, f := range same {
			f.guesses = slices.DeleteFunc(f.guesses, func(s *guess) bool {
				return all > 10*explained && len(s.hits) < few && s.field.name.fit(s.to[0]) < sameNoun
			})
		}
	}
}

// rejudgeByKey judges again the fields that did not convince, where others of their name have
// shown what that name means.
func (g *game) rejudgeByKey() {
	const enough = 5 // distinct ids

	meanings := map[string]map[*target]int{}
	for _, f := range g.fields {
		for _, s := range xslices.Filter(f.guesses, (*guess).isSure) {
			if meanings[f.tail] == nil {
				meanings[f.tail] = map[*target]int{}
			}
			meanings[f.tail][s.to[0]] += len(s.hits)
		}
	}
	g.judgeAll(xslices.Filter(g.fields, func(f *field) bool {
		for t, hits := range meanings[f.tail] {
			if len(meanings[f.tail]) == 1 && hits >= enough && !f.isNumeric() && !anySure(f.guesses) {
				f.name.means = t
			}
		}
		return f.name.means != nil
	}))
}

// some returns the guess in a list, unless it is nil or has nothing for it.
func some(s *guess) []*guess {
	if s == nil || s.strength == rejected {
		return nil
	}
	return []*guess{s}
}

func anySure(guesses []*guess) bool { return slices.ContainsFunc(guesses, (*guess).isSure) }

// better returns the guess with the stronger evidence, and a if they are equal. Either
// may be nil.
func better(a, b *guess) *guess {
	if a == nil || b != nil && cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(len(b.hits), len(a.hits))) > 0 {
		return b
	}
	return a
}
