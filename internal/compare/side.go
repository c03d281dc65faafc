package compare

import (
	"hash/maphash"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
)

// A side is one of the games, with the means to read its values for what they mean.
type side struct {
	*game.Game
	renamedTexts map[doc.Value]string // by origin, the texts that name renamed entries, as they would now be
	masked       map[doc.Value]string // the same for one entry's own id, as if that were [anyID]
	expressions  func() map[doc.Value]bool
}

func newSide(g *game.Game) side {
	return side{g, map[doc.Value]string{}, nil, sync.OnceValue(func() map[doc.Value]bool {
		set := map[doc.Value]bool{}
		for code := range g.Content.Symbols.Code() {
			set[code.At.Origin()] = !code.Template
		}
		return set
	})}
}

// hasManifest reports whether the manifest could be used. If not, the game seems empty.
func (s side) hasManifest() bool { return s.Content.Manifest.At.Exists() }

// textOf returns a scalar's text, or a key's, with the ids that entries have now.
func (s side) textOf(v doc.Value) string {
	if text, ok := s.masked[v.Origin()]; ok {
		return text
	}
	if text, ok := s.renamedTexts[v.Origin()]; ok {
		return text
	}
	return v.Text()
}

// quotedOrSpace finds the spaces of an expression that are in no string.
var quotedOrSpace = lazy.Pattern(`("(?:\\.|[^"])*"|'(?:\\.|[^'])*'|` + "`[^`]*`" + `)|\s+`)

// meaning returns a text that is the same for all ways to write a scalar.
func (s side) meaning(v doc.Value) string {
	switch text := s.textOf(v); {
	case v.Kind() == doc.Number && text == v.Text():
		text, _ = v.ID()
		return text
	case s.expressions()[v.Origin()]:
		return quotedOrSpace().ReplaceAllString(text, "$1")
	default:
		return unixLines(text)
	}
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// isHint reports whether a member only tells an editor where its schema is.
func isHint(member doc.Value) bool { return member.Key().Text() == "$schema" }

var seed = maphash.MakeSeed()

// hash is the same for values that have no difference.
func (s side) hash(v doc.Value) uint64 {
	sum := uint64(v.Kind())
	switch v.Kind() {
	case doc.List:
		for item := range v.Children() {
			sum = maphash.Comparable(seed, [2]uint64{sum, s.hash(item)})
		}
	case doc.Object:
		for member := range v.Children() {
			if !isHint(member) {
				sum += s.hashMember(member)
			}
		}
	default:
		sum += maphash.String(seed, s.meaning(v))
	}
	return sum
}

func (s side) hashMember(member doc.Value) uint64 {
	return maphash.Comparable(seed, [2]uint64{maphash.String(seed, s.textOf(member.Key())), s.hash(member)})
}

const anyID = "\x00"

// hashUnderAnyID is the same for two entries that differ only in their ids.
func (s side) hashUnderAnyID(e *project.Entry) uint64 {
	s.masked = map[doc.Value]string{}
	s.renameIn(s.masked, e, anyID)
	return s.hash(e.Value)
}

// renameIn records how each place that names an entry would read if that had another id.
// It returns how many of them are references.
func (s side) renameIn(texts map[doc.Value]string, e *project.Entry, id string) (uses int) {
	for _, o := range s.Content.Symbols.Of(e.Kind.Symbol(e.ID)) {
		if !o.At.Exists() || o.Implied || o.Role == project.InTest {
			continue
		}
		if o.Role != project.Definition {
			uses++
		}
		text, written := s.textOf(o.At), o.At.Text()
		if o.In.End > len(written) {
			continue
		}
		name := written[o.In.Start:o.In.End]
		start := o.In.Start
		if !strings.HasPrefix(text[min(start, len(text)):], name) { // another rename has moved it
			start = strings.LastIndex(text, name)
		}
		if start < 0 { // or has changed it, as an id that also refers to something
			text, start = written, o.In.Start
		}
		texts[o.At.Origin()] = text[:start] + renamed(o, name, id) + text[start+len(name):]
	}
	return uses
}

// renamed returns what would stand in place of an occurrence's text, to name another id.
func renamed(o project.Occurrence, text, id string) string {
	if o.Spell != nil && id != anyID {
		return o.Spell(id)
	}
	if before, after, isPart := strings.Cut(o.Name, text); isPart { // an "as" adds the rest
		return strings.TrimSuffix(strings.TrimPrefix(id, before), after)
	}
	return strings.Replace(text, o.Name, id, 1)
}
