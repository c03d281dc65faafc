package translation

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/format/catalog"
)

// A Renaming is what the files of a set need for a key to have another id.
type Renaming struct {
	Texts map[doc.Value]string // the new text of each value that changes

	// Along has the other keys whose ids those values are part of: the attributes of a
	// Fluent message, and the keys in a group.
	Along []NewID

	// Group is a changed value that is not the key's own name, but one that others share.
	Group doc.Value
}

// A NewID is a key's id before and after.
type NewID struct{ From, To string }

// Rename gives a key another id in each language that has no key with that id yet.
func (s *Set) Rename(from, to string) (Renaming, error) {
	r := Renaming{Texts: map[doc.Value]string{}}
	key, taken := s.Key(from), s.Key(to)
	if key == nil {
		return r, nil
	}
	for _, m := range key.Messages {
		if key.Source == nil && taken != nil && taken.In(m.Language) != nil {
			continue
		}
		part, text, ok := m.partToChange(to)
		if !ok {
			return r, fmt.Errorf("it would have to move from under %s at %s; move it by hand", doc.Quote(m.prefix[:len(m.prefix)-1]), m.Name.Location())
		}
		r.Texts[part] = text
	}
	for _, other := range s.Keys {
		for _, m := range other.Messages {
			if id, part := m.idWith(r.Texts); part.Exists() && other != key {
				r.Along = append(r.Along, NewID{other.ID, id})
				if !r.Group.Exists() && !slices.ContainsFunc(key.Messages, func(own *Message) bool { return own.Name == part }) {
					r.Group = part
				}
				break
			}
		}
	}
	return r, nil
}

// parts yields the values that write the message's id, from the last to the first,
// each with its span in the id. One sign stands between two of them.
func (m *Message) parts() iter.Seq2[doc.Value, doc.Span] {
	return func(yield func(doc.Value, doc.Span) bool) {
		part, end := m.Name, len(m.prefix)+len(m.Name.Text())
		for part.Exists() {
			start := end - len(part.Text())
			if start < len(m.namespace) || !yield(part, doc.Span{Start: start, End: end}) || start == len(m.namespace) {
				return
			}
			switch end = start - 1; {
			case m.Syntax == format.PO:
				part = m.record.Get(catalog.Context)
			case m.Syntax == format.Fluent:
				part = m.record.Parent().Parent().Get(catalog.ID)
			case strings.HasSuffix(m.prefix, contextMark):
				part = m.Name.Parent().Get(contextColumn)
			default:
				part = part.Parent().Key()
			}
		}
	}
}

// partToChange returns the one part to change, and its new text, for the message to have an id.
func (m *Message) partToChange(id string) (part doc.Value, text string, ok bool) {
	old := m.ID()
	for part, at := range m.parts() {
		rest, starts := strings.CutPrefix(id, old[:at.Start])
		if text, ends := strings.CutSuffix(rest, old[at.End:]); starts && ends && text != "" {
			return part, text, true
		}
	}
	return doc.Value{}, "", false
}

// idWith returns the message's id once some values have other texts, and a part of it
// that is among them, if any is.
func (m *Message) idWith(texts map[doc.Value]string) (id string, changed doc.Value) {
	id = m.ID()
	for part, at := range m.parts() {
		if text, ok := texts[part]; ok {
			id, changed = id[:at.Start]+text+id[at.End:], part
		}
	}
	return id, changed
}

// BareName returns an id less its context, as a script passes it.
func (s *Set) BareName(id string) string {
	if key := s.Key(id); key != nil && strings.HasSuffix(key.Messages[0].prefix, contextMark) {
		return key.Messages[0].Name.Text()
	}
	return id
}
