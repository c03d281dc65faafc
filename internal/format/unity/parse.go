package unity

import (
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// Parse returns the objects of a file, whose fields are as they are written.
func Parse(file *doc.File) ([]Object, *diag.Finding) {
	p := &parser{Builder: doc.NewBuilder(file), file: file, source: file.Source}
	p.Grow(2*(strings.Count(p.source, "\n")+strings.Count(p.source, ",")) + 2*strings.Count(p.source, "{"))
	p.nextLine(len(p.source) - len(strings.TrimPrefix(p.source, doc.BOM)))
	if line := p.rest(); strings.Contains(line, "\r") {
		p.fail(doc.Span{Start: p.at, End: p.at + strings.IndexByte(line, '\r')}, diag.Syntax, "the lines end in a carriage return alone; save the file with LF or CRLF")
	}
	for strings.HasPrefix(p.rest(), "%") {
		p.nextLine(p.lineEnd(p.at))
	}
	var objects []Object
	var fields []uint32
	p.Open(doc.List, 0)
	for p.at < len(p.source) {
		o := p.header()
		objects, fields = append(objects, o), append(fields, uint32(p.Len()))
		if o.Class == "" {
			p.mapping()
		} else {
			p.value(0)
		}
		if p.indent >= 0 {
			p.failLine("unexpected indentation")
		}
	}
	if p.fault != nil {
		return nil, p.fault
	}
	p.Close(len(p.source))
	d := p.Doc()
	for i := range objects {
		objects[i].Fields = d.At(fields[i])
	}
	return objects, nil
}

// A parser's methods leave it at the first mark of the next line that holds anything.
// A fault puts it at the end of the source.
type parser struct {
	*doc.Builder
	file   *doc.File
	source string
	fault  *diag.Finding

	at     int
	indent int // of at; -1 at the start of a document and at the end
	end    int // of the last value
}

func (p *parser) fail(at doc.Span, code diag.Code, format string, args ...any) {
	if p.fault == nil {
		p.fault = new(p.file.Errorf(at, code, format, args...))
	}
	p.at, p.indent = len(p.source), -1
}

func (p *parser) failLine(message string) {
	p.fail(doc.Span{Start: p.at, End: p.at + len(p.rest())}, diag.Syntax, "%s", message)
}

func (p *parser) lineEnd(from int) int {
	if n := strings.IndexByte(p.source[from:], '\n'); n >= 0 {
		return from + n
	}
	return len(p.source)
}

// rest returns what is left of the line, less the blanks at its end.
func (p *parser) rest() string { return trimEnd(p.source[p.at:p.lineEnd(p.at)]) }

func isBlank(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func trimEnd(text string) string {
	for text != "" && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// nextLine goes to the first mark at or after the start or the end of a line.
func (p *parser) nextLine(from int) {
	if p.fault != nil {
		return
	}
	start := from
	for p.at = from; p.at < len(p.source); p.at++ {
		if c := p.source[p.at]; c == '\n' {
			start = p.at + 1
		} else if c == '#' && p.at == start {
			p.at = p.lineEnd(p.at) - 1
		} else if !isBlank(c) {
			break
		}
	}
	switch p.indent = p.at - start; {
	case p.at == len(p.source), p.indent == 0 && strings.HasPrefix(p.source[p.at:], "---"):
		p.indent = -1
	case p.indent == 0 && strings.HasPrefix(p.source[p.at:], conflictMark):
		p.failLine(conflictMessage)
	}
}

const (
	conflictMark    = "<<<<<<<"
	conflictMessage = "a merge conflict is still in the file"
)

// header reads "--- !u!114 &11400000 stripped" and the class under it, if they are there.
func (p *parser) header() (o Object) {
	if p.indent >= 0 {
		return o
	}
	line := p.rest()
	_, anchor, _ := strings.Cut(line, " &")
	o.IDAt.Start = p.at + len(line) - len(anchor)
	o.ID, o.Stripped = strings.CutSuffix(anchor, " stripped")
	if o.IDAt.End = o.IDAt.Start + len(o.ID); !doc.IsNumber(o.ID) {
		p.failLine(`expected the start of an object, such as "--- !u!114 &11400000"`)
	}
	p.nextLine(p.lineEnd(p.at))
	class, ok := strings.CutSuffix(p.rest(), ":")
	if !ok || class == "" || p.indent != 0 {
		p.failLine(`expected the object's class, such as "MonoBehaviour:"`)
		return o
	}
	o.Class, o.ClassAt = class, doc.Span{Start: p.at, End: p.at + len(class)}
	p.at += len(class) + 1
	return o
}

func (p *parser) open(kind doc.Kind) {
	if p.Depth() >= doc.MaxDepth {
		p.fail(doc.Span{Start: p.at, End: p.at}, diag.Limit, "lists and objects are nested more than %d deep", doc.MaxDepth)
	}
	p.Open(kind, p.at)
}

// atMark reports whether a sign, such as an item's dash, stands here on its own.
func (p *parser) atMark(c byte) bool {
	return p.at < len(p.source) && p.source[p.at] == c && (p.at+1 == len(p.source) || isBlank(p.source[p.at+1]))
}

// colon returns the place of the colon after a key that starts here, or -1.
func (p *parser) colon() int {
	line, from := p.rest(), 0
	switch {
	case line == "", line[0] == '{', line[0] == '[' && !strings.Contains(line, "]:"):
		return -1
	case isQuote(line[0]):
		if from = quotedLength(line); from < 0 || !strings.HasPrefix(line[from:], ":") {
			return -1
		}
	}
	for i := from; i < len(line); i++ {
		if line[i] == ':' && (i+1 == len(line) || line[i+1] == ' ') {
			return p.at + i
		}
	}
	return -1
}

func (p *parser) mapping() {
	p.open(doc.Object)
	for indent := p.indent; p.indent == indent && indent >= 0; {
		p.key()
		p.value(indent)
	}
	p.Close(p.end)
}

// key reads a key and its colon. A long one is written "? key", with the colon below.
func (p *parser) key() {
	at := doc.Span{Start: p.at, End: p.colon()}
	switch {
	case p.atMark('?'):
		at = p.plain(min(p.at+2, p.lineEnd(p.at)), p.indent)
		if !p.atMark(':') {
			p.failLine(`expected ":" and the value of the key above`)
		}
	case at.End < 0, p.atMark('-'):
		p.failLine(`expected a field, such as "name: value"`)
	default:
		p.at = at.End
	}
	if p.fault == nil {
		p.Key(at, decode(p.source[at.Start:at.End], nil))
		p.at++
	}
}

func (p *parser) sequence() {
	p.open(doc.List)
	for indent := p.indent; p.indent == indent && p.atMark('-'); {
		dash := p.at
		p.at++
		if rest := p.rest(); rest != "" {
			p.at += len(rest) - len(strings.TrimLeft(rest, " \t"))
			p.indent += p.at - dash
			p.block(indent)
		} else if p.below(indent) {
			p.block(indent)
		} else {
			p.empty(dash + 1)
		}
	}
	p.Close(p.end)
}

// value reads what follows the colon of a key that has an indent.
func (p *parser) value(indent int) {
	after := p.at
	switch rest := p.rest(); {
	case rest != "":
		p.at += len(rest) - len(strings.TrimLeft(rest, " \t"))
		p.inline(indent)
	case p.below(indent), p.indent == indent && p.atMark('-'):
		p.block(indent)
	default:
		p.empty(after)
	}
}

// below goes to the next line, and reports whether that is indented further.
func (p *parser) below(indent int) bool {
	p.nextLine(p.lineEnd(p.at))
	return p.indent > indent
}

// empty adds the text that is not written after a colon or a dash.
func (p *parser) empty(at int) {
	if strings.HasPrefix(p.source[at:], " ") {
		at++
	}
	p.Scalar(doc.String, doc.Span{Start: at, End: at}, "")
	p.end = at
}

// block reads any value, whose holder has an indent.
func (p *parser) block(indent int) {
	switch {
	case p.atMark('-') && p.rest() != "-" || p.atMark('-') && p.startsLine():
		p.sequence()
	case p.colon() >= 0, p.atMark('?') && p.rest() != "?":
		p.mapping()
	default:
		p.inline(indent)
	}
}

func (p *parser) startsLine() bool { return strings.TrimLeft(p.source[p.at-p.indent:p.at], " ") == "" }

// inline reads a value that starts on the line of its key or its dash.
func (p *parser) inline(indent int) {
	if c := p.source[p.at]; c != '{' && c != '[' && !isQuote(c) {
		p.scalar(p.plain(p.at, indent))
		return
	}
	if p.flow(); p.rest() != "" {
		p.failLine("expected the end of the line")
	}
	p.nextLine(p.lineEnd(p.at))
}

// plain passes over text with no quotes, which runs on in lines that are indented further.
func (p *parser) plain(start, indent int) doc.Span {
	at := doc.Span{Start: start}
	for p.at = start; ; {
		if at.End = p.at + len(p.rest()); !p.below(indent) {
			return at
		}
		if p.colon() >= 0 {
			p.failLine("unexpected indentation")
			return at
		}
	}
}

func (p *parser) scalar(at doc.Span) {
	if raw := p.source[at.Start:at.End]; isNumber(raw) {
		p.Scalar(doc.Number, at, raw)
	} else {
		p.Scalar(doc.String, at, decode(raw, nil))
	}
	p.end = at.End
}

// flow reads a value in brackets or quotes, or one inside brackets, and stops just after it.
func (p *parser) flow() {
	switch p.skipBlanks(); {
	case p.at == len(p.source):
	case p.source[p.at] == '{':
		p.brackets(doc.Object, '}')
	case p.source[p.at] == '[':
		p.brackets(doc.List, ']')
	default:
		p.scalar(p.word(",]}\n"))
	}
}

func (p *parser) brackets(kind doc.Kind, closer byte) {
	p.open(kind)
	opener := doc.Span{Start: p.at, End: p.at + 1}
	for more := p.take(0); more && !p.take(closer); {
		if kind == doc.Object {
			key := p.word(":,]}\n")
			p.Key(key, decode(p.source[key.Start:key.End], nil))
			more = p.take(':')
		}
		if more {
			p.flow()
			more = p.take(',') || p.at < len(p.source) && p.source[p.at] == closer
		}
		if !more && p.fault == nil {
			p.fail(opener, diag.Syntax, "this bracket is not closed")
		}
	}
	p.end = p.at
	p.Close(p.end)
}

// take passes over the next mark if it is c, or if c is 0.
func (p *parser) take(c byte) bool {
	p.skipBlanks()
	ok := p.at < len(p.source) && (c == 0 || p.source[p.at] == c)
	if ok {
		p.at++
	}
	return ok
}

func (p *parser) skipBlanks() {
	for p.at < len(p.source) && isBlank(p.source[p.at]) {
		p.at++
	}
	if strings.HasPrefix(p.source[p.at:], conflictMark) {
		p.failLine(conflictMessage)
	}
}

// word passes over text in quotes, or else up to one of the stops.
func (p *parser) word(stops string) doc.Span {
	start, rest := p.at, p.source[p.at:]
	n := strings.IndexAny(rest, stops)
	if rest != "" && isQuote(rest[0]) {
		if n = quotedLength(rest); n < 0 {
			p.fail(doc.Span{Start: start, End: start + 1}, diag.Syntax, "this quote is not closed")
			return doc.Span{}
		}
	} else if n < 0 {
		n = len(rest)
	}
	p.at += n
	return doc.Span{Start: start, End: start + len(trimEnd(rest[:n]))}
}
