package doc

import (
	"fmt"
	"iter"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/contentc/contentc/loader/diag"
)

// BOM is the byte order mark that Windows editors put at the start of a file.
const BOM = "\uFEFF"

// A Span is a range of bytes in a file's source.
type Span struct{ Start, End int }

// A File is named source text.
type File struct {
	Name   string // slash-separated, from the project's folder
	Source string

	// HashComments has [ParseJSON] take "#" for the start of a comment, in any dialect.
	HashComments bool

	// A reader sets these.

	// Literal returns the source to put in place of a scalar or a key, so that it
	// reads as the given text. Its error says why the place cannot be edited.
	Literal func(v Value, text string) (string, error)
	// PartSpan is [Value.TextSpan] for a syntax that does not write text as JSON does.
	PartSpan func(v Value, part Span) (at Span, exact bool)
	// Aliases are in the order of the source.
	Aliases []Alias
	// TopRows are the first cells of a table's rows, as far down as its header could reach.
	TopRows []string
	// Encode turns source back into the bytes of a file that is not UTF-8.
	Encode func(source string) ([]byte, error)
	// Relocate corrects the location of a span, where the source only stands in
	// for a file that is not text.
	Relocate func(at Span, l *diag.Location)

	reading *reading // nil unless [Bounded] is reading it

	once  sync.Once
	marks []position // the position of every markEvery-th byte
}

// Marks keep a lookup short however long the file or its lines are.
const markEvery = 512

type position struct{ line, column int }

// NewFile returns a file with the given name and text.
func NewFile(name, source string) *File { return &File{Name: name, Source: source} }

// CheckEmpty reports a file with no text, as a failed export leaves one.
func (f *File) CheckEmpty() []diag.Finding {
	if strings.TrimSpace(strings.TrimPrefix(f.Source, BOM)) != "" {
		return nil
	}
	return []diag.Finding{f.Errorf(Span{}, diag.Syntax, "the file is empty")}
}

// Lines yields the span and the text of each line, without its line end or a
// byte order mark.
func (f *File) Lines() iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		text := strings.TrimPrefix(f.Source, BOM)
		start := len(f.Source) - len(text)
		for whole := range strings.Lines(text) {
			line := strings.TrimRight(whole, "\r\n")
			if !yield(Span{start, start + len(line)}, line) {
				return
			}
			start += len(whole)
		}
	}
}

// Locate returns the range and the excerpt of a span.
func (f *File) Locate(s Span) diag.Location {
	mark := s.Start / markEvery
	start := f.advance(f.marked()[mark], mark*markEvery, s.Start)
	s.End = min(s.End, len(f.Source))
	end := start
	if last := s.End / markEvery; last > mark {
		end = f.advance(f.marks[last], last*markEvery, s.End)
	} else {
		end = f.advance(end, s.Start, s.End)
	}
	l := diag.Location{
		File: f.Name, Line: start.line, Column: max(start.column, 1), EndLine: end.line, EndColumn: max(end.column, 1),
		Excerpt: f.excerpt(s),
	}
	if f.Relocate != nil {
		f.Relocate(s, &l)
		l.EndLine, l.EndColumn = l.Line, l.Column+1 // one cell
	}
	return l
}

func (f *File) marked() []position {
	f.once.Do(func() {
		p := position{1, 1}
		if strings.HasPrefix(f.Source, BOM) {
			p.column--
		}
		for at := 0; at <= len(f.Source); at += markEvery {
			f.marks = append(f.marks, p)
			p = f.advance(p, at, min(at+markEvery, len(f.Source)))
		}
	})
	return f.marks
}

func (f *File) advance(p position, from, to int) position {
	for i := from; i < to; i++ {
		switch c := f.Source[i]; {
		case c == '\n', c == '\r' && !strings.HasPrefix(f.Source[i+1:], "\n"):
			p = position{p.line + 1, 1}
		case utf8.RuneStart(c):
			p.column++
		}
	}
	return p
}

func (f *File) excerpt(s Span) diag.Excerpt {
	const reach = 120 // bytes shown on each side, and of the span itself

	top := len(f.Source) - len(strings.TrimPrefix(f.Source, BOM))
	s.Start = max(s.Start, top)
	from := max(s.Start-reach, top)
	before := f.Source[from:s.Start]
	if i := strings.LastIndexAny(before, "\r\n"); i >= 0 {
		before = before[i+1:]
	} else if from > top {
		before = "…" + strings.ToValidUTF8(before[reach/2:], "")
	}

	width := min(max(s.End-s.Start, 0), reach)
	rest := f.Source[s.Start:min(s.Start+width+reach, len(f.Source))]
	if i := strings.IndexAny(rest, "\r\n"); i >= 0 {
		rest = rest[:i]
	} else if s.Start+len(rest) < len(f.Source) {
		rest = Shorten(rest, width+reach/2)
	}
	width = runeStart(rest, min(width, len(rest)))
	return diag.Excerpt{Before: before, Marked: rest[:width], After: rest[width:]}
}

// Shorten cuts text that is longer than size bytes, and marks the cut with "…".
func Shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return text[:runeStart(text, size)] + "…"
}

// runeStart moves i back to the start of the character that it lies in.
func runeStart(s string, i int) int {
	for i > 0 && i < len(s) && !utf8.RuneStart(s[i]) {
		i--
	}
	return i
}

// Errorf returns an error finding at a span.
func (f *File) Errorf(at Span, code diag.Code, format string, args ...any) diag.Finding {
	return f.counted(diag.Finding{Code: code, Severity: diag.Error, Location: f.Locate(at), Message: fmt.Sprintf(format, args...)})
}
