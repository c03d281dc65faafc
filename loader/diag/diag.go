// Package diag defines the findings that contentc reports.
//
// Bad content is never a Go error. It is a [Finding]: a code, a place in a
// file, and a sentence that a designer can act on.
package diag

import (
	"cmp"
	"fmt"
	"github.com/contentc/contentc/internal/base/phrase"
	"slices"
	"strings"
)

// Severity says whether a finding fails a check.
type Severity string

// An Error fails a check. A Warning fails only a strict one.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Location is a range of a file. Lines and columns start at 1, and columns
// count characters. In a workbook they are the numbers of the row and the column.
type Location struct {
	File   string `json:"file"` // slash-separated, from the project's folder
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// The end is the place that follows the last character.
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`

	Sheet   string  `json:"sheet,omitempty"` // only in a workbook
	Cell    string  `json:"cell,omitempty"`  // only in a workbook, as "B3"
	Excerpt Excerpt `json:"-"`
}

// String returns "file:line:column", and in a workbook " (sheet!cell)" after that.
func (l Location) String() string {
	if l.Cell != "" {
		return fmt.Sprintf("%s:%d:%d (%s!%s)", l.File, l.Line, l.Column, l.Sheet, l.Cell)
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}

// An Excerpt is the line that holds a location, split around the text that is
// meant. A very long line is shortened, with "…" for what is left out.
type Excerpt struct {
	Before, Marked, After string
}

// A Note points at another place that bears on a finding.
type Note struct {
	Location
	Message string `json:"message"`
}

// A Finding is one mistake in a project or a save.
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	Location
	Path       string `json:"path"` // from the entry, or else the top of the file
	Message    string `json:"message"`
	Suggestion string `json:"suggestion"` // what was probably meant, or ""
	Related    []Note `json:"related"`

	// Alternatives are the other names, two at most, that are as near as the Suggestion.
	Alternatives []string `json:"alternatives,omitempty"`

	Subject Subject `json:"-"`
	Fix     Fix     `json:"-"`
	// Choices are the names that could stand in place of the subject, where those are listed.
	Choices []string `json:"-"`
}

// A Subject is what a finding is about.
type Subject struct {
	// Value is the value or key, or nil if the finding is about a file's text.
	Value interface{ Text() string }
	// Start and End are the bytes of Value's text that are meant. For all of it,
	// both are 0.
	Start, End int
	// Rule distinguishes the requirements that one value can fail: it is a rule's name,
	// a schema's keyword, or "" where the code says enough.
	Rule string
}

// Fix says whether a finding's suggestion can be written in place of its subject.
type Fix uint8

// A Guess is probably what was meant. A Certain fix can be nothing else.
const (
	NoFix Fix = iota
	Guess
	Certain
)

// String returns the finding as one line, in the form that editors can jump to.
func (f Finding) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s: ", f.Location, f.Severity)
	if f.Path != "" {
		b.WriteString(f.Path + ": ")
	}
	b.WriteString(f.Message)
	if f.Suggestion != "" {
		b.WriteString(" (" + phrase.DidYouMean(f.Suggestion, f.Alternatives...) + ")")
	}
	fmt.Fprintf(&b, " [%s]", f.Code)
	return b.String()
}

// Sorted orders findings by place and drops repeats. It reuses the slice.
func Sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
}

func compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Sheet, b.Sheet),
		cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Message, b.Message),
		cmp.Compare(a.Severity, b.Severity),
	)
}

// HasErrors reports whether any of the findings is an [Error].
func HasErrors(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == Error })
}
