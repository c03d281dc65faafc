package script

import (
	"path"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// A Script is source that has been split into tokens. It is not safe for concurrent use.
type Script struct {
	source string
	csharp bool
	tokens []token
	words  map[string][]int // the tokens of each; filled in when first needed
}

type kind uint8

const (
	mark         kind = iota // punctuation, or the "\n" that ends a statement of GDScript
	word                     // a name, a keyword or a number
	literal                  // a string
	interpolated             // the start of a string with holes, whose code follows between braces
)

type token struct {
	kind       kind
	start, end int32
	inside     int32 // the token that opens the innermost brackets around it, or -1
	commas     int32 // before it in those brackets
	closer     int32 // of an opening bracket; 0 if it has none
}

func (t token) span() doc.Span { return doc.Span{Start: int(t.start), End: int(t.end)} }

// text returns the source of token i, or "" if there is none.
func (s *Script) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.source[s.tokens[i].start:s.tokens[i].end]
}

func (s *Script) kind(i int) kind {
	if i < 0 || i >= len(s.tokens) {
		return mark
	}
	return s.tokens[i].kind
}

// maxTokens bounds the memory that a script takes.
const maxTokens = 10_000_000

// Scan splits a script into tokens. The file's extension gives the language.
func Scan(file *doc.File) (*Script, *diag.Finding) {
	return scan(file, len(file.Source), make([]token, 0, min(len(file.Source)/5, maxTokens)))
}

var spareTokens = sync.Pool{New: func() any { return new([]token) }}

// Skim lends visit a script's tokens, at least to the end of the statement at an offset,
// unless they have a fault. A [String] found in them holds for the result of [Scan] too.
func Skim(file *doc.File, offset int, visit func(*Script)) {
	spare := spareTokens.Get().(*[]token)
	defer spareTokens.Put(spare)
	if s, fault := scan(file, offset, (*spare)[:0]); fault == nil {
		visit(s)
		*spare = s.tokens
	}
}

func scan(file *doc.File, enough int, tokens []token) (*Script, *diag.Finding) {
	if !isCSharp(file.Name) && !strings.EqualFold(path.Ext(file.Name), ".gd") {
		return nil, new(doc.NewFile(file.Name, "").Errorf(doc.Span{}, diag.Syntax, `a script must be GDScript or C#, whose names end in ".gd" and ".cs"`))
	}
	l := lexer{file: file, enough: enough, Script: Script{source: file.Source, csharp: isCSharp(file.Name), tokens: tokens}}
	l.at = len(l.source) - len(strings.TrimPrefix(l.source, doc.BOM))
	l.code(0)
	return &l.Script, l.fault
}

func isCSharp(name string) bool { return strings.EqualFold(path.Ext(name), ".cs") }

type lexer struct {
	Script
	file     *doc.File
	at       int
	enough   int       // the scan of GDScript ends with the statement at this offset
	brackets []bracket // that are open, innermost last
	wrapped  doc.Span  // the first plain quote that its line does not close
	fault    *diag.Finding
}

type bracket struct{ token, commas int32 }

// fail ends the scan.
func (l *lexer) fail(at doc.Span, code diag.Code, format string, args ...any) {
	if l.fault == nil {
		l.fault = new(l.file.Errorf(at, code, format, args...))
	}
}

// emit adds the token that runs from start to the cursor.
func (l *lexer) emit(kind kind, start int) {
	t := token{kind: kind, start: int32(start), end: int32(l.at), inside: -1}
	if n := len(l.brackets); n > 0 {
		t.inside, t.commas = l.brackets[n-1].token, l.brackets[n-1].commas
	}
	if l.tokens = append(l.tokens, t); len(l.tokens) > maxTokens {
		l.fail(t.span(), diag.Limit, "the script is past the limit of 10,000,000 tokens")
	}
}

// code reads to the end of the source. In a hole of a string, whose brace is the
// depth-th open bracket, it stops at the hole's format or its end.
func (l *lexer) code(depth int) {
	for l.at < len(l.source) && l.fault == nil {
		start := l.at
		switch c := l.source[start]; {
		case c == '\n' || c == '\r':
			if l.at++; !l.csharp && len(l.brackets) == 0 && c == '\n' {
				if l.emit(mark, start); start > l.enough {
					return
				}
			}
		case c <= ' ':
			l.at++
		case isWordByte(c) && (c != 'r' || l.csharp || !isQuote(l.peek())):
			for l.at++; l.at < len(l.source) && isWordByte(l.source[l.at]); {
				l.at++
			}
			l.emit(word, start)
		case depth > 0 && len(l.brackets) == depth && (c == '}' || c == ':'):
			return
		case c == '#', l.csharp && c == '/' && l.peek() == '/':
			l.skipTo("\r\n")
		case l.csharp && c == '/' && l.peek() == '*':
			end := strings.Index(l.source[start+2:], "*/")
			if l.at += end + len("/**/"); end < 0 {
				l.fail(doc.Span{Start: start, End: start + 2}, diag.Syntax, "this comment is never closed")
			}
		case c == '\\': // joins two lines
			l.skipTo("\n")
			l.at++
		default:
			if q, ok := quoteAt(l.source[start:], l.csharp); ok {
				l.string(q)
			} else {
				l.mark(c, depth)
			}
		}
	}
}

// peek returns the byte after the cursor's, or 0.
func (l *lexer) peek() byte {
	if l.at+1 >= len(l.source) {
		return 0
	}
	return l.source[l.at+1]
}

func (l *lexer) skipTo(ends string) {
	if n := strings.IndexAny(l.source[l.at:], ends); n >= 0 {
		l.at += n
	} else {
		l.at = len(l.source)
	}
}

// mark reads punctuation. Brackets need not pair up, as they may not around a C#
// #if; the first depth of them stay open.
func (l *lexer) mark(c byte, depth int) {
	start, next := l.at, l.peek()
	switch l.at++; {
	case !l.csharp && isQuote(next) && strings.IndexByte("&^@$", c) >= 0:
		return // a StringName or a NodePath is spelt as any string is
	case next == '=' && strings.IndexByte("+=!<:", c) >= 0, c == '?' && next == '?', c == ':' && next == ':':
		l.at++
	}
	l.emit(mark, start)
	switch last := len(l.brackets) - 1; {
	case c == '(' || c == '[' || c == '{':
		l.open()
	case last < depth:
	case c == ')' || c == ']' || c == '}':
		l.close()
	case c == ',':
		l.brackets[last].commas++
	}
}

// open and close take the last token for a bracket.
func (l *lexer) open() {
	last := len(l.tokens) - 1
	if l.brackets = append(l.brackets, bracket{token: int32(last)}); len(l.brackets) > doc.MaxDepth {
		l.fail(l.tokens[last].span(), diag.Limit, "brackets are nested more than %d deep", doc.MaxDepth)
	}
}

func (l *lexer) close() {
	last := len(l.brackets) - 1
	l.tokens[l.brackets[last].token].closer = int32(len(l.tokens) - 1)
	l.brackets = l.brackets[:last]
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }
