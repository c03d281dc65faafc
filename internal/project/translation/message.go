package translation

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/format/catalog"
)

// A Message is what one file says of a key.
type Message struct {
	Language string
	Syntax   format.Syntax
	Name     doc.Value // where the key is written; its id is this after a prefix

	// Text is the message in its key's Value. It is absent if there is none yet: it
	// is empty, or fuzzy.
	Text   doc.Value
	Plural bool // Text is a list of plural forms, or an object of them

	HasNumbers bool // a kind's "text" checks it against the game's numbers

	layer     int // of its [File]
	prefix    string
	namespace string      // the start of prefix that names its file; "" if files share their keys
	alias     string      // its id less its context; "" if it has none
	domain    string      // see [naming]
	record    doc.Value   // what a [catalog] has on it; absent in other syntaxes
	forms     []doc.Value // what Text is made of
	template  bool        // it is in a .pot file
	apart     bool        // it translates another text, which the source has under the same key
}

// ID returns the id of the message's key.
func (m *Message) ID() string { return m.prefix + m.Name.Text() }

// Definition returns the place that names the message, as a scalar whose text is the id.
func (m *Message) Definition() doc.Value { return m.Name.Prefixed(m.prefix) }

// HasFlag reports whether a gettext message has a flag, such as "fuzzy".
func (m *Message) HasFlag(flag string) bool {
	for v := range m.record.Get(catalog.Flags).Children() {
		if v.Text() == flag {
			return true
		}
	}
	return false
}

// HasNoFormatFlag reports whether a flag says that each "%" in the text is prose.
func (m *Message) HasNoFormatFlag() bool {
	return m.HasFlag("no-c-format") || m.HasFlag("no-python-format")
}

// isTerm reports whether the message is a term of Fluent, which each language shapes
// as it needs.
func (m *Message) isTerm() bool {
	return m.Syntax == format.Fluent && strings.HasPrefix(m.localID(), "-")
}

// localID returns the message's id as its own file knows it.
func (m *Message) localID() string { return m.ID()[len(m.namespace):] }

func (m *Message) isAttribute() bool { return m.Syntax == format.Fluent && m.prefix != m.namespace }

// IsInvalid reports whether a syntax error, which has been reported, hides the text.
func (m *Message) IsInvalid() bool {
	return m.Syntax == format.Fluent && !m.isAttribute() && m.record.Len() == 1
}

// NeedsTranslation reports whether a complete language must have a text for the message.
func (m *Message) NeedsTranslation() bool {
	return m.Text.Exists() && (m.Text.Kind() != doc.String || m.Text.Text() != "") && !m.isTerm()
}

// IsComparable reports whether translations can be compared with the message. They cannot if it
// is only a key that stands in for a text.
func (m *Message) IsComparable() bool {
	isKey := m.Text.Origin() == m.Name && !isProse(m.Name.Text()) && !strings.ContainsAny(m.Name.Text(), "%{")
	return m.NeedsTranslation() && !isKey
}

// Variables returns those that a Fluent text has in the given lists of its [catalog].
func (m *Message) Variables(lists ...string) (variables []doc.Value) {
	for _, list := range lists {
		variables = slices.AppendSeq(variables, m.record.Get(list).Children())
	}
	return variables
}

// A Form is one string of a message.
type Form struct {
	doc.Value
	Singular bool // it may be for a single number, such as 1
}

// Forms returns the strings of the message's text.
func (m *Message) Forms() (forms []Form) {
	for v := range m.Text.All() {
		if v.Kind() == doc.String {
			forms = append(forms, Form{v, m.isSingular(v)})
		}
	}
	return forms
}

func (m *Message) isSingular(form doc.Value) bool {
	isCategory := func(name string) bool {
		return slices.Contains([]string{"zero", "one", "two"}, name[strings.LastIndexAny(name, "._")+1:])
	}
	switch count := m.Text.Len(); {
	case !m.Plural:
		return m.Syntax != format.PO && isCategory(m.Name.Text()) // as in "apples_one"
	case m.Text.Kind() == doc.Object:
		return isCategory(form.Key().Text())
	case count > 3, baseLanguage(m.Language) == "he", baseLanguage(m.Language) == "lv": // these have forms for 0 or 2
		return form.Rank() < count-1
	default:
		return form.Rank() == 0 && count > 1
	}
}

// Prose returns a form's text, with what stands in Fluent's braces blanked. No offset changes.
func (m *Message) Prose(form doc.Value) string {
	if m.Syntax != format.Fluent || !strings.Contains(form.Text(), "{") {
		return form.Text()
	}
	text, depth := []byte(form.Text()), 0
	for i, c := range text {
		quoted := i > 0 && form.Text()[i-1] == '"' && strings.HasPrefix(form.Text()[i+1:], `"`)
		if c == '}' && !quoted {
			depth--
		}
		if depth > 0 {
			text[i] = ' '
		}
		if c == '{' && !quoted {
			depth++
		}
	}
	return string(text)
}

// aliases returns the other names that a game may look the message up by: its
// plural, and its name without a context.
func (m *Message) aliases() (names []string) {
	if plural := m.record.Get(catalog.Plural); plural.Exists() {
		names = append(names, plural.Text())
	}
	if m.alias != "" {
		names = append(names, m.alias)
	}
	return names
}

// asSource returns the message whose text is m's key.
func (m *Message) asSource(language string) *Message {
	source := *m
	source.Language, source.forms = language, []doc.Value{m.Name}
	plural := m.record.Get(catalog.Plural)
	if source.Plural = plural.Exists(); source.Plural {
		source.forms = append(source.forms, plural)
	}
	return &source
}

func (m *Message) compose(c *doc.Composer) {
	c.Label(m.Language, m.forms[0])
	if len(m.forms) == 1 && (!m.Plural || m.forms[0].Kind() >= doc.List) {
		c.Copy(m.forms[0])
		return
	}
	c.Open(doc.List, m.forms[0])
	for _, form := range m.forms {
		c.Copy(form)
	}
	c.Close()
}
