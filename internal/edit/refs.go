package edit

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
)

// editUses changes each use of the entry, but for those in the ids of all that is
// renamed. It refuses a new id that would turn a reference into something else, which
// no check would notice.
func (r *rename) editUses(all []*rename) error {
	for _, o := range r.Content.Symbols.Of(r.kind.Symbol(r.from)) {
		switch o.Role {
		case project.InField:
			if o.Field.By != nil {
				continue
			}
			if err := r.checkUnshared(o.Field); err != nil {
				return err
			}
			switch part, ok := o.Field.Respell(o.Use(), r.to); {
			case o.FromID() && slices.ContainsFunc(all, func(other *rename) bool { return other.entry == o.From }):
			case o.FromID() && derives(o.Field) && r.carried:
				return fmt.Errorf("the %s %s also uses that name", o.From.Kind.Name, doc.Quote(o.From.ID))
			case o.FromID() && derives(o.Field):
				return fmt.Errorf("the %s %s is named after the %s %s; rename that instead, which renames both", r.kind.Name, doc.Quote(r.from), o.From.Kind.Name, doc.Quote(o.From.ID))
			case !ok:
				return r.unreadable(o.Field.Field)
			default:
				r.edits.add(o.At, o.In, part)
			}
		case project.InCode:
			at, text := editInCode(o, r.to)
			r.edits.add(o.At, at, text)
		case project.InEngine:
			if o.Spell != nil {
				r.edits.add(o.At, o.In, o.Spell(r.to))
			}
		case project.InTest:
			r.edits.add(o.At, o.In, r.to)
		case project.Definition:
		}
	}
	r.editRelativePaths()
	for _, k := range r.Content.Kinds { // a use of the new id must keep its meaning
		for _, o := range r.Content.Symbols.Of(k.Symbol(r.to)) {
			if o.Role == project.InField && o.Field.By == nil && r.entry != nil && slices.Contains(o.Field.Targets, r.kind) {
				if err := r.checkUnshared(o.Field); err != nil {
					return err
				}
			}
		}
	}
	for _, field := range r.savedFields() {
		if slices.Contains(field.Allow, r.to) {
			return r.unreadable(field)
		}
		if err := r.checkUnshared(new(r.Content.Link(field))); err != nil {
			return err
		}
	}
	return r.editKeyUses()
}

// checkUnshared refuses a new id that another of the field's kinds has.
func (r *rename) checkUnshared(field *project.Ref) error {
	if holder := field.Resolve(r.to); holder != nil && holder.Kind != r.kind {
		return r.unusable("the kind %s has that id too, so references in %s would be ambiguous", holder.Kind.Name, field.Setting.Describe())
	}
	return nil
}

func (r *rename) unreadable(field *ref.Field) error {
	return r.unusable("the field %s would not read it as a reference", field.Setting.Describe())
}

// editInCode returns the edit to an occurrence's text that makes it name id.
func editInCode(m project.Occurrence, id string) (doc.Span, string) {
	text := m.At.Text()
	before, token := strings.TrimRightFunc(text[:m.In.Start], unicode.IsSpace), text[m.In.Start:m.In.End]
	switch {
	case m.Spell != nil:
		return m.In, m.Spell(id)
	case text == m.Name, token == m.Name && strings.HasSuffix(before, ":"): // as in KIND:ID
		return m.In, id
	case token[0] == '\'' && !strings.ContainsAny(id, `'\`), token[0] == '`' && !strings.Contains(id, "`"):
		return m.In, token[:1] + id + token[:1]
	case token == m.Name && isIdentifier(token) && isIdentifier(id), doc.IsNumber(token) && doc.IsNumericID(id):
		return m.In, id
	case strings.HasSuffix(before, "?."):
		return m.In, "[" + strconv.Quote(id) + "]"
	case strings.HasSuffix(before, "."):
		return doc.Span{Start: len(before) - 1, End: m.In.End}, "[" + strconv.Quote(id) + "]"
	}
	return m.In, strconv.Quote(id)
}

func isIdentifier(id string) bool { return token.IsIdentifier(id) || token.IsKeyword(id) }
