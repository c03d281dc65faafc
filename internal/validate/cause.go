package validate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// A cause is one reason why a value is refused, in a form that can still be
// compared and joined with others.
type cause struct {
	at      doc.Value // a value or a key; for a missingKey, the object
	kind    causeKind
	keyword string // of the schema, if one alone refuses the value
	message string // of a missingKey, what follows the key
	related []diag.Note

	types  []string // of a mismatch: the types that would do
	values []any    // and the single values that would

	known []string // of an unknownKey, the keys allowed; of a missingKey, any that would do
	meant string   // of an unknownKey

	symptomOf  doc.Value // any other cause in this value may be all that is wrong
	conditions []slot    // the cause holds only if these members are as they were meant
}

// Of several causes at one place, the greatest kind is reported.
type causeKind uint8

const (
	other causeKind = iota
	missingKey
	mismatch
	unknownKey
	pastLimit
)

// A slot is the place of a member, whether the object has it or not.
type slot struct {
	object doc.Value
	key    string
}

// fault returns the finding for c, with paths that start at top.
func (c cause) fault(top doc.Value, hints *suggest.Budget) Fault {
	path := c.at.PathFrom(top)
	f := Fault{Finding: c.at.ErrorfIn(top, diag.Schema, "%s", c.message), Invalid: []doc.Path{path}}
	f.Related = c.related
	if c.at.Kind() >= doc.List { // a scalar's faults are told apart by its value
		f.Subject.Rule = c.keyword
	}
	switch c.kind {
	case pastLimit:
		f.Code = diag.Limit
	case unknownKey:
		f.Code, f.Message, f.Suggestion = diag.UnknownField, "unknown field "+c.at.Describe(), c.meant
		f.Allowed = c.known
		if c.meant != "" {
			if m := suggest.NewIndex(append(slices.Clip(c.known), c.meant)).Match(c.at.Text()); m.Name == c.meant {
				m.Offer(&f.Finding)
			}
		}
		if object := c.at.Parent(); c.meant != "" && !object.Get(c.meant).Exists() {
			f.Invalid = append(f.Invalid, object.PathFrom(top).Child(c.meant))
		}
	case missingKey:
		var names []string
		f.Invalid = nil
		for _, key := range c.known {
			names, f.Invalid = append(names, doc.Quote(key)), append(f.Invalid, path.Child(key))
		}
		f.Message = "missing field " + phrase.List(names, "or") + c.message
		f.Subject.Rule = "required " + strings.Join(c.known, " or ")
	case mismatch:
		f.Message = c.at.Describe() + " is not allowed here"
		if c.at.Kind() == doc.String && len(c.values) > 0 {
			m, _ := hints.Spend(strings.Join(append(texts(c.values), c.at.Text()), "\x00"), c.closest)
			m.Offer(&f.Finding)
		}
		if want := alternatives(c.types, c.values); want != "" {
			f.Message = "expected " + want + ", found " + c.at.Describe()
		}
	case other:
	}
	return f
}

// isOmission reports whether all that is wrong is that a resource omits a property.
// A default that is known, and is a value, is held to the schema like any other.
func (c cause) isOmission() bool {
	return c.kind == missingKey && c.at.OmitsDefaults() || c.at.IsDefault() && (c.at.IsUnset() || c.at.IsKey())
}

// closest returns the allowed value that a mismatch may be a typo for.
func (c cause) closest() suggest.Match {
	if len(c.values) == 0 || c.at.Kind() != doc.String {
		return suggest.Match{}
	}
	return suggest.NewIndex(texts(c.values)).Match(c.at.Text())
}

// maxShown is the most bytes of one thing in a schema that a message repeats.
const maxShown = 80

// alternatives lists what would do: `"a", "b" or a number`.
func alternatives(types []string, values []any) string {
	const maxListed = 12

	var names []string
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	for _, v := range values {
		add(quoteValue(v))
	}
	if len(names) > maxListed {
		names = append(names[:maxListed-4], fmt.Sprintf("one of %d more", len(names)-maxListed+4))
	}
	for _, t := range types {
		if t != "integer" || !slices.Contains(types, "number") {
			add(typeName(t))
		}
	}
	if i := slices.Index(names, doc.Bool.String()); i >= 0 {
		names = slices.Replace(names, i, i+1, "true", "false")
	}
	return phrase.List(names, "or")
}

func quoteValue(v any) string {
	if text, ok := v.(string); ok {
		return doc.Quote(text)
	}
	data, _ := json.Marshal(v) // it came from JSON
	return doc.Shorten(string(data), maxShown)
}

func typeName(name string) string {
	if name == "integer" {
		return "a whole number"
	}
	return typeNames[name].String()
}
