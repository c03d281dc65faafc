package splice

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

var wordOrSign = lazy.Pattern(`(?s)[\pL\pN_]+|.`)

// JSONLiteral is [doc.File.Literal] for JSON. A string keeps the escapes in the
// words that do not change.
func JSONLiteral(v doc.Value, text string) (string, error) {
	if v.Kind() != doc.String || v.Raw() == doc.QuoteJSON(v.Text()) || v.Raw() == v.Text() {
		return JSONID(text, v.Kind() == doc.Number), nil
	}
	old, next := wordOrSign().FindAllString(v.Text(), -1), wordOrSign().FindAllString(text, -1)
	offset := func(word int) int { return len(strings.Join(old[:word], "")) }
	var edits []Edit
	for _, change := range lcs.DiffLines(old, next) {
		edits = append(edits, Edit{doc.Span{Start: offset(change.Start), End: offset(change.End)}, strings.Join(next[change.ReplStart:change.ReplEnd], "")})
	}
	return JSONEdited(v, text, edits), nil
}

// JSONEdited returns the text that edits make of v's, as JSON. A string keeps the
// escapes outside the edits, and a number stays one if it can.
func JSONEdited(v doc.Value, text string, edits []Edit) string {
	start, inSource := v.Span().Start, make([]Edit, len(edits))
	for i, e := range edits {
		at, exact := v.TextSpan(e.Start, e.End)
		if !exact || v.Kind() != doc.String || v.Raw() == v.Text() { // the last has no quotes
			return JSONID(text, v.Kind() == doc.Number)
		}
		quoted := doc.QuoteJSON(e.Text)
		inSource[i] = Edit{doc.Span{Start: at.Start - start, End: at.End - start}, quoted[1 : len(quoted)-1]}
	}
	return Apply(v.Raw(), inSource)
}

// JSONID returns an id as JSON: a number if that is wanted and keeps the id.
func JSONID(id string, numbered bool) string {
	if numbered && doc.IsNumericID(id) {
		return id
	}
	return doc.QuoteJSON(id)
}
