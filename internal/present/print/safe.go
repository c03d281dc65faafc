package print

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const tabStop = 4

// A line gathers escaped text and measures it. Escaping depends on what came
// before, since a tab fills up to the next stop and a CI command may be split
// between two spans.
type line struct {
	text  []byte
	cells int
}

// add appends text, and returns it as it is to be written.
func (l *line) add(text string) []byte {
	start := len(l.text)
	for text != "" {
		size := plainSize(text)
		if size > 0 {
			l.addASCII(text[:size])
		} else {
			size = l.addFirst(text)
		}
		text = text[size:]
	}
	return l.text[start:]
}

// plainSize returns how much of text's start is ASCII that is safe anywhere.
func plainSize(text string) int {
	for i := range len(text) {
		switch c := text[i]; {
		case c < ' ' || c > '~':
			return i
		case c == ':' && (i == 0 || text[i-1] == ':'), c == '[' && (i == 0 || text[i-1] == '#' || text[i-1] == 'o'):
			return i
		}
	}
	return len(text)
}

// addFirst appends the first character of text, and returns its size there.
func (l *line) addFirst(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '\t':
		l.addASCII(spaces(tabStop - l.cells%tabStop))
	case r == utf8.RuneError && size == 1, l.startsCommand(r):
		l.addASCII(fmt.Sprintf(`\x%02x`, text[0]))
	case hidden(r):
		quoted := strconv.QuoteRuneToASCII(r)
		l.addASCII(quoted[1 : len(quoted)-1])
	default:
		l.text = append(l.text, text[:size]...)
		l.cells += cells(r)
	}
	return size
}

// reset empties the line, and keeps its memory.
func (l *line) reset() { l.text, l.cells = l.text[:0], 0 }

func (l *line) addASCII(text string) {
	l.text = append(l.text, text...)
	l.cells += len(text)
}

// startsCommand reports whether r would complete the opening of a command to a
// CI runner: "::" first on a line, or "##[" or "##vso[" anywhere.
func (l *line) startsCommand(r rune) bool {
	if r == ':' {
		before, ok := bytes.CutSuffix(l.text, []byte(":"))
		return ok && len(bytes.TrimRightFunc(before, unicode.IsSpace)) == 0
	}
	return r == '[' && endsInCommandMark(l.text)
}

func endsInCommandMark(text []byte) bool {
	return bytes.HasSuffix(bytes.TrimSuffix(text, []byte("vso")), []byte("##"))
}

// hidden reports whether r acts on the display, or is invisible. The joiners
// are let through: Persian, Indic scripts and emoji are written with them.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && !unicode.Is(unicode.Join_Control, r)
}

// cells returns the number of terminal columns that r takes.
func cells(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// widthOf returns the number of columns that the spans take, first on a line.
func widthOf(spans ...Span) int {
	var l line
	for _, s := range spans {
		l.add(s.Text)
	}
	return l.cells
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
