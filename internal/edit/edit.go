package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
)

// textEdits change the text of values and keys, with spans in that text.
type textEdits map[doc.Value][]splice.Edit

// add records a change to a value's text, once however many fields select it.
func (t textEdits) add(v doc.Value, at doc.Span, text string) {
	if !slices.ContainsFunc(t[v], func(e splice.Edit) bool { return e.Start < at.End && at.Start < e.End }) {
		t[v] = append(t[v], splice.Edit{Span: at, Text: text})
	}
}

// count returns the number of places that change.
func (t textEdits) count() (n int) {
	traced, _ := t.traced() // plan gives its error
	for _, edits := range traced {
		n += len(edits)
	}
	return n
}

// traced returns the same edits as those of values that files have, which a value of
// a composed entry is not. It leaves out those of a game outside the project. Its
// error is a [refusal].
func (t textEdits) traced() (textEdits, error) {
	traced := make(textEdits, len(t))
	for _, values := range t.byFile() {
		if files.InBase(values[0].Doc().Name) {
			continue
		}
		for _, v := range values {
			for _, e := range t[v] {
				origin, part, text, err := v.Trace(e.Span, e.Text)
				if err != nil {
					return nil, &refusal{v, err}
				}
				traced.add(origin, part, text)
			}
		}
	}
	return traced, nil
}

// editedText returns what edits make of a value's text, as [doc.Value.ID] gives it.
func editedText(v doc.Value, edits ...splice.Edit) string {
	text, _ := v.ID()
	return splice.Apply(text, edits)
}

// A refusal says why a place cannot be edited.
type refusal struct {
	at  doc.Value
	why error
}

func (r *refusal) Error() string {
	return fmt.Sprintf("cannot change %s at %s: %v", r.at.Describe(), r.at.Location(), r.why)
}

// byFile returns the edited values of each file, all in order.
func (t textEdits) byFile() [][]doc.Value {
	values := slices.SortedFunc(maps.Keys(t), func(a, b doc.Value) int {
		return cmp.Or(cmp.Compare(a.Doc().Name, b.Doc().Name), cmp.Compare(a.Span().Start, b.Span().Start), cmp.Compare(a.Index(), b.Index()))
	})
	return xslices.GroupBy(values, func(v doc.Value) string { return v.Doc().Name })
}

// plan returns a change for each file, in order of name, or else a [refusal].
func (t textEdits) plan(g *game.Game) (changes []Change, err error) {
	if t, err = t.traced(); err != nil {
		return nil, err
	}
	for _, values := range t.byFile() {
		first := values[0]
		var splices []splice.Edit
		if s := t.sharing(g, values); s != nil {
			if splices, values, err = s.separate(values); err != nil {
				return nil, err
			}
		}
		for _, v := range values {
			literal, err := v.Doc().Literal(v, editedText(v, t[v]...))
			if err != nil {
				return nil, &refusal{v, err}
			}
			// Aliases share their anchor's source, and the rows of a table their header's.
			// Of the splices with one span, only the first is applied.
			splices = append(splices, splice.Edit{Span: v.Span(), Text: literal})
		}
		c, err := edited(first.Doc().File, splice.Apply(first.Doc().Source, splices))
		if err != nil {
			return nil, &refusal{first, err}
		}
		changes = append(changes, c)
	}
	return changes, nil
}
