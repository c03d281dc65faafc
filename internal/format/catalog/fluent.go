package catalog

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// ReadFluent reads a Fluent 1.0 resource. A term's id starts with "-". A text is
// its pattern less the indentation, with placeables as they are written.
//
// As in Fluent itself, a fault costs only the message that has it. That message is
// still listed, with nothing but its id.
func ReadFluent(file *doc.File) (*doc.Doc, []diag.Finding) {
	if body := strings.TrimRight(file.Source, "\r\n"); strings.Contains(body, "\r") && !strings.Contains(body, "\n") {
		at := strings.IndexByte(body, '\r')
		return nil, []diag.Finding{file.Errorf(doc.Span{Start: at, End: at}, diag.Syntax, "Fluent does not accept CR alone as a line ending; save the file with LF or CRLF")}
	}
	file.PartSpan = decoder(fluentPieces).span
	p := &fluentParser{src: file.Source, at: start(file)}
	w := writer{doc.NewBuilder(file)}
	w.Open(doc.List, 0)
	var findings []diag.Finding
	for p.blankLines(); p.at < len(p.src); p.blankLines() {
		top := p.at
		m := p.entry()
		if p.fault != nil {
			code := diag.Syntax
			if p.names > mostNames {
				code = diag.Limit
			}
			findings = append(findings, file.Errorf(p.fault.at, code, "%s", p.fault.message))
			if p.fault.message == conflictMessage || len(findings) == mostFaults {
				return nil, findings
			}
			p.at, p.fault = nextEntry(p.src, top), nil
		}
		if m.id.text != "" {
			m.write(w)
		}
	}
	w.Close(len(p.src))
	return w.Doc(), findings
}

// mostNames bounds the placeholders and attributes of a message, which are held until it ends.
const mostNames = 10_000

// mostFaults is how many it takes to show that a file is no Fluent at all.
const mostFaults = 50

// nextEntry returns the start of the next line that may begin an entry.
func nextEntry(src string, at int) int {
	for {
		size := strings.IndexByte(src[at:], '\n')
		if at += size + 1; size < 0 || at == len(src) {
			return len(src)
		}
		if c := src[at]; isLetter(c) || c == '-' || c == '#' {
			return at
		}
	}
}

// FluentLiteral is [doc.File.Literal] for Fluent.
func FluentLiteral(v doc.Value, text string) (string, error) {
	switch isName := v.IsKey() || v.Key().Text() != Text; {
	case v.Raw() == "", strings.Contains(text, "\r"):
		return "", errByHand
	case isName:
		p := fluentParser{src: text}
		if p.accept("-") != strings.HasPrefix(v.Text(), "-") {
			return "", errors.New(`in Fluent, the name of a term starts with "-", and no other does`)
		}
		if p.identifier(); strings.Contains(v.Text(), ".") && p.accept(".") {
			p.identifier()
		}
		if p.fault != nil || p.at < len(text) {
			return "", errors.New(`a name in Fluent is a letter, and then letters, digits, "-" and "_"`)
		}
		return text, nil
	}
	literal, err := rewrite(v, text, func(added string) string { return added })
	if err != nil {
		return "", err
	}
	before := v.Doc().Source[:v.Span().Start]
	p := fluentParser{src: before[strings.LastIndexByte(before, '=')+1:] + literal}
	if again := p.pattern(); p.fault != nil || p.at < len(p.src) || again.text != text {
		return "", errByHand
	}
	return literal, nil
}

// fluentPieces relies on a text being its source with only white space left out.
func fluentPieces(v doc.Value) iter.Seq2[doc.Span, string] {
	return func(yield func(doc.Span, string) bool) {
		source, at := v.Doc().Source[:v.Span().End], v.Span().Start
		for line := range strings.Lines(v.Text()) {
			words := strings.TrimSuffix(line, "\n")
			for _, piece := range []string{words, line[len(words):]} {
				gap := strings.Index(source[at:], piece)
				if at += gap; gap < 0 || piece != "" && !yield(doc.Span{Start: at, End: at + len(piece)}, piece) {
					return
				}
				at += len(piece)
			}
		}
	}
}

// A fluentMessage is a message, a term or an attribute.
type fluentMessage struct {
	id, value  word
	attributes []fluentMessage
	end        int

	uses
}

// uses are the names in a pattern.
type uses struct{ variables, arguments, selectors, references []word }

func (m *fluentMessage) write(w writer) {
	w.Open(doc.Object, m.id.at.Start)
	w.field(ID, m.id)
	m.writeValue(w)
	if len(m.attributes) > 0 {
		w.open(Attributes, doc.Object, m.attributes[0].id.at.Start)
		for _, a := range m.attributes {
			w.Key(a.id.at, a.id.text)
			w.Open(doc.Object, a.value.at.Start)
			a.writeValue(w)
			w.Close(a.end)
		}
		w.Close(m.end)
	}
	w.Close(m.end)
}

func (m *fluentMessage) writeValue(w writer) {
	if m.value.text != "" {
		w.field(Text, m.value)
	}
	w.list(Variables, m.variables)
	w.list(Arguments, m.arguments)
	w.list(Selectors, m.selectors)
	w.list(References, m.references)
}

// A fluentParser does nothing more once it has a fault.
type fluentParser struct {
	src   string
	at    int
	open  []int // the placeables and calls that are not yet closed
	names int   // in the entry so far
	fault *fault

	uses // since the last "="
}

func (p *fluentParser) fail(at doc.Span, format string, args ...any) {
	if p.fault == nil {
		p.fault = &fault{at, fmt.Sprintf(format, args...)}
	}
	p.at = len(p.src)
}

// here returns the character at the cursor.
func (p *fluentParser) here() doc.Span {
	_, size := utf8.DecodeRuneInString(p.src[p.at:])
	return doc.Span{Start: p.at, End: p.at + size}
}

func (p *fluentParser) unexpected(want string) {
	at := p.here()
	found := doc.Quote(p.src[at.Start:at.End])
	switch atMargin := strings.HasSuffix(p.src[:p.at], "\n"); {
	case isConflict(p.src[p.at:]):
		p.fail(doc.Span{Start: p.at, End: p.at + 7}, conflictMessage)
	case p.has("\t"):
		p.fail(at, "Fluent does not allow a tab here; use spaces")
	case len(p.open) > 0 && (p.at == len(p.src) || atMargin):
		brace := p.open[len(p.open)-1]
		p.fail(doc.Span{Start: brace, End: brace + 1}, "this %s is never closed", doc.Quote(p.src[brace:brace+1]))
	case p.atLineEnd():
		p.fail(doc.Span{Start: p.at, End: p.at}, "the line ends where %s should be", want)
	default:
		p.fail(at, "expected %s, found %s", want, found)
	}
}

func (p *fluentParser) has(text string) bool { return strings.HasPrefix(p.src[p.at:], text) }

func (p *fluentParser) accept(text string) bool {
	has := p.has(text)
	if has {
		p.at += len(text)
	}
	return has
}

func (p *fluentParser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(doc.Quote(text))
	}
}

// spaces passes over spaces, and returns how many.
func (p *fluentParser) spaces() (count int) {
	for p.accept(" ") {
		count++
	}
	return count
}

func (p *fluentParser) atLineEnd() bool { return p.at == len(p.src) || p.has("\n") || p.has("\r\n") }

// blankLines passes over the line ends at the cursor, and the spaces before each.
func (p *fluentParser) blankLines() (some bool) {
	for {
		from := p.at
		if p.spaces(); !p.accept("\n") && !p.accept("\r\n") {
			if p.at < len(p.src) {
				p.at = from
			}
			return some
		}
		some = true
	}
}

// blank passes over spaces and line ends, and reports whether it leaves the line.
func (p *fluentParser) blank() (newLine bool) {
	newLine = p.blankLines()
	p.spaces()
	return newLine
}

func (p *fluentParser) since(start int) word {
	return word{doc.Span{Start: start, End: p.at}, p.src[start:p.at]}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (p *fluentParser) atLetter() bool { return p.at < len(p.src) && isLetter(p.src[p.at]) }

func (p *fluentParser) identifier() word {
	start := p.at
	if !p.atLetter() {
		p.unexpected("a name")
		return word{}
	}
	if p.names++; p.names > mostNames {
		p.fail(p.here(), "the message is past the limit of 10,000 placeholders and attributes")
		return word{}
	}
	for p.atLetter() || p.digits() || p.accept("-") || p.accept("_") {
		if p.atLetter() {
			p.at++
		}
	}
	return p.since(start)
}

// entry reads a message or a term. For a comment, its result has no id.
func (p *fluentParser) entry() (m fluentMessage) {
	start := p.at
	p.open, p.names = nil, -1 // its own name does not count
	if p.has("#") {           // one with no space after its mark is strictly junk, but loses nothing
		p.at += len(strings.SplitN(p.src[p.at:], "\n", 2)[0])
		return m
	}
	isTerm := p.accept("-")
	if !isTerm && !p.atLetter() {
		p.stray()
		return m
	}
	p.identifier()
	id := p.since(start)
	if p.spaces(); !p.has("=") {
		p.unexpected(`"=" after the name (continuation lines must be indented)`)
		return m
	}
	m = p.assignment(id)
	for p.blank() && p.accept(".") {
		name := p.identifier()
		p.spaces()
		a := p.assignment(name)
		if m.attributes, m.end = append(m.attributes, a), a.end; a.value.text == "" {
			p.fail(name.at, "the attribute %s has no text", doc.Quote(name.text))
		}
	}
	if m.value.text == "" && (isTerm || len(m.attributes) == 0) {
		p.fail(id.at, `%s has no text; write {""} for an empty one`, doc.Quote(id.text))
	}
	if p.at = m.end; p.fault != nil {
		return fluentMessage{id: id, end: id.at.End}
	}
	return m
}

// stray reports a line that belongs to no entry.
func (p *fluentParser) stray() {
	switch indented := p.spaces() > 0; {
	case indented && (p.has("[") || p.has("*") || p.has(".")):
		p.fail(p.here(), `a line of text cannot start with %q; write {%[1]q}`, p.src[p.at:p.at+1])
	case p.has("}"):
		p.fail(p.here(), strayBrace)
	case indented && p.atLetter():
		p.fail(p.here(), "this line is indented, but there is no message above it to continue")
	default:
		p.unexpected("the name of a message")
	}
}

const strayBrace = `this "}" closes nothing; write {"}"} for a brace in text`

// assignment reads "=" and a pattern, which may be empty.
func (p *fluentParser) assignment(id word) fluentMessage {
	p.uses = uses{}
	p.expect("=")
	value := p.pattern()
	return fluentMessage{id: id, value: value, uses: p.uses, end: p.at}
}

// pattern reads text and placeables, over as many lines as go on with them.
func (p *fluentParser) pattern() (w word) {
	indent := math.MaxInt // the least of any line's
	first := 0            // that of the first line, if the pattern starts on a line of its own
	p.spaces()
	w.at = doc.Span{Start: p.at, End: p.at}
	for p.fault == nil && p.at < len(p.src) {
		switch from := p.at; {
		case p.blankLines():
			spaces := p.spaces()
			if !p.has("{") && (spaces == 0 || p.atLineEnd() || strings.IndexByte("[*.}", p.src[p.at]) >= 0) {
				p.at = from
				return p.dedent(w, indent, first)
			}
			if indent = min(indent, spaces); w.at.Start == w.at.End {
				w.at, first = doc.Span{Start: p.at, End: p.at}, spaces
			}
		case p.has("{"):
			p.placeable()
			w.at.End = p.at
		case p.has("}") && len(p.open) > 0:
			p.fail(p.here(), `the "}" that ends the variants must be on a line of its own`)
		case p.has("}"):
			p.fail(p.here(), strayBrace)
		default:
			for !p.atLineEnd() && !p.has("{") && !p.has("}") {
				if p.at++; p.src[p.at-1] != ' ' {
					w.at.End = p.at
				}
			}
		}
	}
	return p.dedent(w, indent, first)
}

// dedent gives a pattern its text.
func (p *fluentParser) dedent(w word, indent, first int) word {
	if indent == math.MaxInt {
		indent = 0
	}
	w.at.Start -= max(first-indent, 0)
	if w.text = p.src[w.at.Start:w.at.End]; len(p.open) > 0 || !strings.Contains(w.text, "\n") {
		return w
	}
	lines := strings.Split(strings.ReplaceAll(w.text, "\r\n", "\n"), "\n")
	for i, line := range lines[1:] {
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		if spaces < len(line) {
			spaces = min(spaces, indent)
		}
		lines[i+1] = line[spaces:]
	}
	w.text = strings.Join(lines, "\n")
	return w
}
