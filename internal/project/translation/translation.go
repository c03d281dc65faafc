// Package translation joins the files of a game's languages into one set of keys.
//
// Each file, whatever its layout, gives messages: one key's text in one language.
// The messages of a key are composed into one value, {"en": "Axe", "fr": "Hache"},
// in which each text still points to the file that wrote it.
package translation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// A Set is the keys of one kind.
type Set struct {
	Source    string
	Languages []string        // the source first
	Unread    map[string]bool // the languages that have a file which does not parse

	Keys []*Key // in the order of the source language's files
	byID map[string]*Key

	aliases map[string]bool
}

// A Key is a name, and its text in each language.
type Key struct {
	ID       string
	Value    doc.Value  // an object by language, under the id
	Messages []*Message // in the order of the languages, those with no text included

	// Source is nil for a key that only other languages have. That is no entry, but
	// it may be a form or a term that those languages need.
	Source *Message

	Aliases []string // the other names that a game may look it up by
}

// A File is one of a kind's files.
type File struct {
	format.Source
	Doc   *doc.Doc // nil if it does not parse
	Layer int      // its place in the stack of mods; a text replaces those of lower layers
}

// Key returns the key with an id, or nil. The Set may be nil.
func (s *Set) Key(id string) *Key {
	if s == nil {
		return nil
	}
	return s.byID[id]
}

// IsAlias reports whether a name is among the [Key.Aliases] of any key. The Set may be nil.
func (s *Set) IsAlias(name string) bool { return s != nil && s.aliases[name] }

// OnlyIn returns the ids that have a text in a language, but none in the source.
func (s *Set) OnlyIn(language string) (ids []string) {
	for _, key := range s.Keys {
		if key.Source == nil && key.Value.Get(language).Exists() {
			ids = append(ids, key.ID)
		}
	}
	return ids
}

// Unrelated returns the first message of each language that has several texts, but
// none of the source's keys. Nothing in such a language is checked.
func (s *Set) Unrelated() (first []*Message) {
	shares, own := map[string]bool{s.Source: true}, map[string][]*Message{}
	for _, key := range s.Keys {
		for _, m := range key.Messages {
			if key.Source != nil {
				shares[m.Language] = true
			} else if m.Text.Exists() {
				own[m.Language] = append(own[m.Language], m)
			}
		}
	}
	for _, language := range s.Languages {
		if len(own[language]) > 1 && !shares[language] && !s.Unread[language] {
			first = append(first, own[language][0])
		}
	}
	return first
}

// IsForeign reports whether the key has texts, but none in the source language.
func (k *Key) IsForeign() bool { return k.Source == nil && k.Value.Len() > 0 }

// In returns the key's message in a language, or nil.
func (k *Key) In(language string) *Message {
	var found *Message
	for _, m := range k.Messages {
		if m.Language == language && !m.apart && (found == nil || !found.Text.Exists() && m.Text.Exists()) {
			found = m
		}
	}
	return found
}

// Join reads the messages of a kind's files. The set is nil if the kind's settings
// do not fit them.
func Join(k *manifest.Kind, files []File) (*Set, []diag.Finding) {
	r := reader{kind: k, Set: &Set{Source: k.Translations.Source.Text(), Unread: map[string]bool{}, byID: map[string]*Key{}, aliases: map[string]bool{}}}
	r.readAll(files)
	keysAreText, fits := r.findSource()
	if !fits {
		return nil, r.findings
	}
	rank := map[string]int{}
	for i, language := range r.Languages {
		rank[language] = i
	}
	slices.SortStableFunc(r.messages, func(a, b *Message) int { return rank[a.Language] - rank[b.Language] })
	for _, m := range r.messages {
		r.add(m)
	}
	hasTemplate := slices.ContainsFunc(r.messages, func(m *Message) bool { return m.template })
	for _, key := range r.Keys {
		if key.Source == nil && keysAreText && (!hasTemplate || key.Messages[0].Language == r.Source) {
			key.Source = key.Messages[0].asSource(r.Source)
			key.Messages = slices.Insert(key.Messages, 0, key.Source)
		}
		if key.Source != nil {
			key.Aliases = key.Source.aliases()
		}
		for _, alias := range key.Aliases {
			r.aliases[alias] = true
		}
	}
	r.compose()
	return r.Set, append(r.findings, r.summedOverlaps()...)
}

// findSource decides whether a key that has no text in the source language is that
// text itself, as gettext intends.
func (r *reader) findSource() (keysAreText, fits bool) {
	written := slices.Contains(r.Languages, r.Source)
	others := slices.DeleteFunc(r.Languages, func(language string) bool { return language == r.Source })
	r.Languages = slices.Insert(slices.Clone(others), 0, r.Source)

	gettext := slices.ContainsFunc(r.messages, func(m *Message) bool { return m.Syntax == format.PO })
	prose := 2*xslices.Count(r.messages, func(m *Message) bool { return isProse(m.Name.Text()) }) > len(r.messages)
	meant := closestLanguage(r.Source, others)
	switch {
	case written, len(others) == 0 && !gettext:
		return gettext && prose, true
	case prose && (gettext || meant == ""), gettext && meant == "":
		return true, true
	}
	r.findings = append(r.findings, UnknownLanguage(r.kind.Translations.Source, others))
	return false, false
}

// isProse reports whether a key is written as people read, and not as a name in a
// program is.
func isProse(key string) bool {
	if strings.ContainsFunc(key, func(r rune) bool { return r == ' ' || r > unicode.MaxASCII }) {
		return true
	}
	word := strings.TrimRight(key, ".:!?")
	return len(word) > 1 && unicode.IsUpper(rune(word[0])) && !strings.ContainsFunc(word[1:], func(r rune) bool { return !unicode.IsLower(r) })
}

func (r *reader) add(m *Message) {
	id := m.ID()
	key := r.byID[id]
	if key == nil {
		key = &Key{ID: id}
		r.byID[id], r.Keys = key, append(r.Keys, key)
	}
	if m.layer > 0 && m.forms != nil {
		replaced := func(old *Message) bool { return old != nil && old.Language == m.Language && old.layer < m.layer }
		if key.Messages = slices.DeleteFunc(key.Messages, replaced); replaced(key.Source) {
			key.Source = nil
		}
	}
	r.checkRepeat(key, m)
	key.Messages = append(key.Messages, m)
	// gettext shows the key where a text is lacking, but Fluent may need only attributes.
	if key.Source == nil && m.Language == r.Source && (m.forms != nil || m.Syntax == format.Fluent) {
		key.Source = m
	}
}

// compose gives each key its Value, and each message that is in it its Text.
func (s *Set) compose() {
	if len(s.Keys) == 0 {
		return
	}
	var c doc.Composer
	var composed []*Message
	c.Open(doc.Object, s.Keys[0].Messages[0].Name)
	for _, key := range s.Keys {
		lead, language := key.Source, ""
		if lead == nil {
			lead = key.Messages[0]
		}
		c.Key(lead.prefix, lead.Name)
		c.Open(doc.Object, lead.Name)
		for _, m := range key.Messages {
			if m.forms != nil && !m.apart && m.Language != language {
				language, composed = m.Language, append(composed, m)
				m.compose(&c)
			}
		}
		c.Close()
	}
	c.Close()
	for v := range c.Root().Children() {
		s.Keys[v.Rank()].Value = v
		for text := range v.Children() {
			composed[0].Text, composed = text, composed[1:]
		}
	}
}
