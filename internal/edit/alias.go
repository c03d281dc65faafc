package edit

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
)

// A sharing is one file's edits, and the values that aliases give the same
// source. An edit to that source would change them all.
type sharing struct {
	slots   map[doc.Slot]doc.Span      // of the aliases
	groups  [][]doc.Value              // each edited source's values, in the order of the file
	texts   map[address]string         // what the edited values are to become
	entries map[address]*project.Entry // those of the file
}

// An address is the same for a value in each document that its file is read into.
type address struct {
	path  string
	isKey bool
}

func addressOf(v doc.Value) address {
	return address{v.Member().PathFrom(v.Doc().Root()).String(), v.IsKey()}
}

// sharing takes one file's edited values, in order. It returns nil if the file has
// no aliases.
func (t textEdits) sharing(g *game.Game, edited []doc.Value) *sharing {
	file := edited[0].Doc().File
	if file.Aliases == nil {
		return nil
	}
	s := &sharing{map[doc.Slot]doc.Span{}, make([][]doc.Value, len(edited)), map[address]string{}, map[address]*project.Entry{}}
	for _, a := range file.Aliases {
		s.slots[a.Slot] = a.Span
	}
	for _, v := range edited {
		s.texts[addressOf(v)] = editedText(v, t[v]...)
	}
	for _, inDoc := range xslices.GroupBy(edited, doc.Value.Doc) {
		for member := range inDoc[0].Doc().Root().All() {
			for _, v := range []doc.Value{member.Key(), member} {
				i := sort.Search(len(edited), func(i int) bool { return edited[i].Span().End > v.Span().Start })
				if v.Exists() && v.Kind() < doc.List && i < len(edited) && edited[i].Span().Start < v.Span().End {
					s.groups[i] = append(s.groups[i], v)
				}
			}
		}
	}
	s.groups = slices.DeleteFunc(s.groups, func(group []doc.Value) bool { return len(group) < 2 })
	for _, stack := range g.Stacks() {
		for e := range stack.Content.AsWritten() {
			if e.Value.Doc().Name == file.Name {
				s.entries[addressOf(e.Value)] = e
			}
		}
	}
	return s
}

// text returns what v is to read as afterwards, and whether that is a change.
func (s *sharing) text(v doc.Value) (text string, changes bool) {
	if text, changes = s.texts[addressOf(v)]; !changes {
		text, _ = v.ID()
	}
	return text, changes
}

// aliasOf returns the alias that stands for v itself, and not for a list or an
// object around it, or else the zero span.
func (s *sharing) aliasOf(v doc.Value) doc.Span {
	if v.IsKey() {
		return doc.Span{}
	}
	return s.slots[v.Slot()]
}

// entry returns the entry that holds v, or nil.
func (s *sharing) entry(v doc.Value) *project.Entry {
	for holder := v.Member(); holder.Exists(); holder = holder.Parent() {
		if e := s.entries[addressOf(holder)]; e != nil {
			return e
		}
	}
	return nil
}

// separate makes the edits change no value but those meant. An alias of a scalar
// that is to differ from its anchor is written out; separate returns those splices,
// and the values that are left to edit in place. Where a whole list or object is
// shared, it gives a [refusal].
func (s *sharing) separate(edited []doc.Value) (splices []splice.Edit, rest []doc.Value, err error) {
	detached := map[address]bool{}
	for _, group := range s.groups {
		group = xslices.Filter(group, func(v doc.Value) bool { return !s.isTemplate(v, group) })
		// All that are written in one spot must agree. The zero span is the anchor's.
		written := map[doc.Span]doc.Value{}
		for _, v := range group {
			at := s.aliasOf(v)
			first := cmp.Or(written[at], v)
			if written[at] = first; !s.agree(first, v) {
				return nil, nil, s.conflict(first, v)
			}
		}
		anchor := cmp.Or(written[doc.Span{}], group[0]) // if only aliases show it, it is free to follow the first
		for _, v := range group {
			if s.agree(anchor, v) {
				continue
			}
			at := s.aliasOf(v)
			source, err := s.writeOut(v, at)
			if err != nil {
				return nil, nil, &refusal{v, err}
			}
			splices, detached[addressOf(v)] = append(splices, splice.Edit{Span: at, Text: source}), true
		}
	}
	rest = xslices.Filter(edited, func(v doc.Value) bool { return !detached[addressOf(v)] })
	return append(splices, orphans(edited[0].Doc().Aliases, splices)...), rest, nil
}

// orphans deletes the anchors whose aliases have all been written out. Left alone,
// one may look like text that lacks its quotes.
func orphans(aliases []doc.Alias, writtenOut []splice.Edit) (deletions []splice.Edit) {
	gone, used := map[doc.Span]bool{}, map[doc.Span]bool{}
	for _, e := range writtenOut {
		gone[e.Span] = true
	}
	for _, a := range aliases {
		used[a.Anchor] = used[a.Anchor] || !gone[a.Span]
	}
	for anchor, isUsed := range used {
		if !isUsed {
			deletions = append(deletions, splice.Edit{Span: anchor})
		}
	}
	return deletions
}

func (s *sharing) agree(a, b doc.Value) bool {
	textA, changesA := s.text(a)
	textB, changesB := s.text(b)
	return changesA == changesB && (!changesA || textA == textB)
}

// isTemplate reports whether v stands outside all entries, in a mapping that lends
// an edited one the very field, as "defaults: &base {drop: axe}" does.
func (s *sharing) isTemplate(v doc.Value, group []doc.Value) bool {
	if _, changes := s.text(v); changes || s.entry(v) != nil {
		return false
	}
	return slices.ContainsFunc(group, func(w doc.Value) bool {
		if _, changes := s.text(w); !changes || w.IsKey() != v.IsKey() {
			return false
		}
		merged := v.IsKey() && v.Parent().Span() != w.Parent().Span()
		return merged || fieldOf(v).Exists() && fieldOf(v).Span() == fieldOf(w).Span()
	})
}

// fieldOf returns the nearest key that a value, or a key's object, stands under.
func fieldOf(v doc.Value) doc.Value {
	if v.IsKey() {
		v = v.Parent()
	}
	for v.Exists() && !v.Key().Exists() {
		v = v.Parent()
	}
	return v.Key()
}

// writeOut returns the source to put in place of the alias that stands for v.
func (s *sharing) writeOut(v doc.Value, alias doc.Span) (string, error) {
	text, changes := s.text(v)
	switch {
	case !changes && v.Kind() != doc.String:
		return v.Raw(), nil
	case v.Kind() == doc.Number && doc.IsNumericID(text):
		return text, nil
	}
	b := doc.NewBuilder(v.Doc().File)
	b.Scalar(doc.String, alias, v.Text())
	return v.Doc().Literal(b.Doc().Root(), text)
}

func (s *sharing) conflict(a, b doc.Value) error {
	if _, changes := s.text(a); !changes {
		a, b = b, a
	}
	return &refusal{a, fmt.Errorf("%s shares it with %s through a YAML anchor, so both would change; replace the alias with a copy of its value",
		s.describe(a), s.describe(b))}
}

func (s *sharing) describe(v doc.Value) string {
	if e := s.entry(v); e != nil && e.ID != "" && e.Value != v.Member() && e.Value.Doc() == v.Doc() {
		return fmt.Sprintf("%s of the %s %s", v.Member().PathFrom(e.Value), e.Kind.Name, doc.Quote(e.ID))
	}
	return addressOf(v).path
}
