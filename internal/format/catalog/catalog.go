// Package catalog reads the files that hold one language's messages: gettext's
// and Fluent's.
//
// Either is read as a list of objects, one for each message, with the fields that
// are named here. A field that a message has no use for is left out.
package catalog

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
)

// The fields of a message.
const (
	ID   = "id"
	Text = "text" // in gettext, a list for a message with plural forms

	// Only gettext has these.
	Context = "context"
	Plural  = "plural" // msgid_plural
	Flags   = "flags"  // a list: "fuzzy", "c-format"

	// Only Fluent has these.
	Attributes = "attributes" // by name, each with a text and the lists below
	Variables  = "variables"  // the names, without "$", that the text shows
	Arguments  = "arguments"  // those that it passes to the game's own functions
	Selectors  = "selectors"  // those that choose its variants
	References = "references" // the messages and terms that the text takes in
)

// A decoder yields a scalar's text piece by piece, each with the source that
// stands for it. Source that stands for nothing lies between the pieces.
type decoder func(v doc.Value) iter.Seq2[doc.Span, string]

// span is [doc.File.PartSpan].
func (pieces decoder) span(v doc.Value, part doc.Span) (at doc.Span, exact bool) {
	done, started := 0, false
	for source, text := range pieces(v) {
		// An escape cannot be cut.
		offset := func(i int) int {
			if i-done == len(text) {
				return source.End
			}
			return source.Start + i - done
		}
		end := done + len(text)
		if !started && (part.Start < end || part.End == end) {
			at.Start, started = offset(part.Start), true
		}
		if started && part.End <= end {
			at.End = offset(part.End)
			return at, true
		}
		done = end
	}
	return v.Span(), false
}

// rewrite returns v's source with only the characters changed that make it read as
// text, so that its line breaks stay.
func rewrite(v doc.Value, text string, escape func(string) string) (string, error) {
	var edits []splice.Edit
	for _, change := range udiff.Strings(v.Text(), text) {
		at, exact := v.TextSpan(change.Start, change.End)
		if !exact {
			return "", errByHand
		}
		start := v.Span().Start
		edits = append(edits, splice.Edit{Span: doc.Span{Start: at.Start - start, End: at.End - start}, Text: escape(change.New)})
	}
	return splice.Apply(v.Raw(), edits), nil
}

var errByHand = errors.New("contentc cannot write that here; make the change by hand")

// A word is a scalar that has been read.
type word struct {
	at   doc.Span
	text string
}

// A writer builds the list of messages.
type writer struct{ *doc.Builder }

func (w writer) field(name string, value word) {
	w.Key(doc.Span{Start: value.at.Start, End: value.at.Start}, name)
	w.Scalar(doc.String, value.at, value.text)
}

func (w writer) list(name string, items []word) {
	if len(items) == 0 {
		return
	}
	// A call's arguments are read before the call is.
	slices.SortFunc(items, func(a, b word) int { return a.at.Start - b.at.Start })
	w.open(name, doc.List, items[0].at.Start)
	for _, item := range items {
		w.Scalar(doc.String, item.at, item.text)
	}
	w.Close(items[len(items)-1].at.End)
}

func (w writer) open(name string, kind doc.Kind, start int) {
	w.Key(doc.Span{Start: start, End: start}, name)
	w.Open(kind, start)
}

// A fault is source that cannot be read, and why.
type fault struct {
	at      doc.Span
	message string
}

const conflictMessage = "a merge conflict is still in the file"

func isConflict(rest string) bool {
	return strings.HasPrefix(rest, "<<<<<<<") || strings.HasPrefix(rest, "=======") || strings.HasPrefix(rest, ">>>>>>>")
}

// lineEnd returns where the line that holds an offset ends.
func lineEnd(source string, at int) int {
	if size := strings.IndexAny(source[at:], "\r\n"); size >= 0 {
		return at + size
	}
	return len(source)
}

// start returns the offset of a file's first character.
func start(file *doc.File) int {
	return len(file.Source) - len(strings.TrimPrefix(file.Source, doc.BOM))
}
