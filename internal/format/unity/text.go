package unity

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
)

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// isNumber reports whether Unity would write a number so. A guid and a list of whole
// numbers are hexadecimal digits, which may happen to look like one.
func isNumber(raw string) bool {
	const longest = 20 // a whole number of 64 bits

	if !doc.IsNumber(raw) {
		return false
	}
	if e := strings.IndexAny(raw, "eE"); e >= 0 {
		return raw[e+1] == '+' || raw[e+1] == '-'
	}
	return len(raw) <= longest || strings.Contains(raw, ".")
}

// quotedLength returns the length of the quoted text that source starts with, or -1.
func quotedLength(source string) int {
	for i, quote := 1, source[0]; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\' && quote == '"', c == '\'' && quote == c && strings.HasPrefix(source[i+1:], "'"):
			i++
		case c == quote:
			return i + 1
		}
	}
	return -1
}

// decode returns the text of a scalar. If from is not nil, it is given the part of raw
// that each byte of the text comes from.
func decode(raw string, from *[]doc.Span) string {
	start, end, quote := 0, len(raw), byte(0)
	if len(raw) > 1 && isQuote(raw[0]) {
		start, end, quote = 1, len(raw)-1, raw[0]
	}
	if from == nil && strings.IndexByte(raw, '\n') < 0 && (quote == 0 || !strings.ContainsAny(raw[start:end], `\'`)) {
		return raw[start:end]
	}
	var text strings.Builder
	for at := start; at < end; {
		part, size := piece(raw[at:end], quote)
		for i := 0; from != nil && i < len(part); i++ {
			*from = append(*from, doc.Span{Start: at, End: at + size})
		}
		text.WriteString(part)
		at += size
	}
	return text.String()
}

// piece returns what the start of a scalar's source stands for, and how long it is.
func piece(raw string, quote byte) (text string, size int) {
	switch c := raw[0]; {
	case isBlank(c):
		size = len(raw) - len(strings.TrimLeft(raw, " \t\r\n"))
		switch breaks := strings.Count(raw[:size], "\n"); breaks {
		case 0:
			return raw[:size], size
		case 1:
			return " ", size
		default:
			return strings.Repeat("\n", breaks-1), size
		}
	case c == '\'' && quote == c && len(raw) > 1:
		return "'", 2
	case c == '\\' && quote == '"' && len(raw) > 1:
		return unescape(raw)
	}
	return raw[:1], 1
}

// escapes are those of one letter. Any other mark after a backslash is itself.
var escapes = map[byte]string{
	'0': "\x00", 'a': "\a", 'b': "\b", 't': "\t", 'n': "\n", 'v': "\v", 'f': "\f", 'r': "\r", 'e': "\x1b",
	'N': "\u0085", '_': "\u00a0", 'L': "\u2028", 'P': "\u2029",
}

func unescape(raw string) (text string, size int) {
	if r, size := codePoint(raw); size > 0 {
		if low, more := codePoint(raw[size:]); utf16.IsSurrogate(r) && more > 0 {
			return string(utf16.DecodeRune(r, low)), size + more
		}
		return string(r), size
	}
	if raw[1] == '\r' || raw[1] == '\n' { // the line runs on
		return "", len(raw) - len(strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(raw[1:], "\r"), "\n"), " \t"))
	}
	if text, ok := escapes[raw[1]]; ok {
		return text, 2
	}
	return raw[1:2], 2
}

// codePoint reads an escape such as \xE9, or returns the size 0.
func codePoint(raw string) (r rune, size int) {
	if len(raw) < 2 || raw[0] != '\\' {
		return 0, 0
	}
	i := strings.IndexByte("xuU", raw[1])
	if i < 0 || len(raw) < 2+2<<i {
		return 0, 0
	}
	n, err := strconv.ParseUint(raw[2:2+2<<i], 16, 31)
	if err != nil {
		return 0, 0
	}
	return rune(n), 2 + 2<<i
}

// isPointer reports whether a scalar of [Read] is written as a [Pointer].
func isPointer(v doc.Value) bool { return strings.HasPrefix(v.Raw(), "{") }

// partSpan is [doc.File.PartSpan].
func partSpan(v doc.Value, part doc.Span) (at doc.Span, exact bool) {
	var from []doc.Span
	if part.Start == part.End || decode(v.Raw(), &from) != v.Text() {
		return v.Span(), false
	}
	start := v.Span().Start
	return doc.Span{Start: start + from[part.Start].Start, End: start + from[part.End-1].End}, true
}

// literal is [doc.File.Literal] for a document of [Read].
func (x *index) literal(v doc.Value, text string) (string, error) {
	if v.Kind() >= doc.List {
		return "", errors.New("cannot replace " + v.Kind().String() + " with text")
	}
	switch {
	case v.IsTag(), v.IsKey() && v.Raw() == "":
		return "", errors.New("an object's class must be changed in Unity")
	case !isPointer(v):
		return Literal(v, text)
	}
	for _, path := range x.paths() {
		if path == text && text != v.Text() {
			return "", errors.New("a reference to an asset must be changed in Unity")
		}
	}
	return v.Raw(), nil // its asset moves, and keeps its guid
}

// Literal is [doc.File.Literal] for text and numbers. It quotes as Unity does.
func Literal(v doc.Value, text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("the text is not UTF-8")
	}
	space := ""
	if at := v.Span(); at.Start == at.End && !strings.HasSuffix(v.Doc().Source[:at.Start], " ") {
		space = " "
	}
	switch {
	case strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }):
		return space + doubleQuoted(text), nil
	case isNumber(text), isPlain(text) && !v.IsKey() && !isInBrackets(v), isWord(text):
		return space + text, nil
	}
	return space + "'" + strings.ReplaceAll(text, "'", "''") + "'", nil
}

func isInBrackets(v doc.Value) bool { return strings.IndexAny(v.Parent().Raw(), "{[") == 0 }

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isPlain reports whether a line of ASCII needs no quotes outside brackets.
func isPlain(text string) bool {
	return text != "" && !strings.ContainsAny(text[:1], " -?:,[]{}#&*!|>'\"%@`") && !strings.ContainsAny(text[len(text)-1:], " :") &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " #")
}

func doubleQuoted(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"', r == '\\', r == '\n', r == '\r', r == '\t':
			quoted = append(quoted, strconv.Quote(string(r))[1:3]...)
		case ' ' <= r && r <= '~':
			quoted = append(quoted, byte(r))
		case r <= 0xff:
			quoted = fmt.Appendf(quoted, `\x%02X`, r)
		case r <= 0xffff:
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		default:
			quoted = fmt.Appendf(quoted, `\U%08X`, r)
		}
	}
	return string(quoted) + `"`
}
