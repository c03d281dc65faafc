package catalog

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// ReadPO reads a gettext catalog or template. The header and obsolete messages
// are left out. The first error stops it.
func ReadPO(file *doc.File) (*doc.Doc, []diag.Finding) {
	if empty := file.CheckEmpty(); empty != nil {
		return nil, empty
	}
	file.PartSpan = decoder(poPieces).span
	p := &poParser{file: file, src: file.Source, at: start(file)}
	w := writer{doc.NewBuilder(file)}
	w.Open(doc.List, 0)
	for p.skip(); p.at < len(p.src); p.skip() {
		m := p.message()
		if p.fault != nil {
			return nil, []diag.Finding{file.Errorf(p.fault.at, diag.Syntax, "%s", p.fault.message)}
		}
		if !m.isHeader() {
			m.write(w)
		}
	}
	w.Close(len(p.src))
	return w.Doc(), p.warnings
}

// POCharset returns the encoding that the header of an undecoded catalog names, or "".
func POCharset(raw string) string {
	file := doc.NewFile("", raw[:min(len(raw), 1<<16)])
	p := &poParser{file: file, src: file.Source, undecoded: true}
	p.skip()
	m := p.message()
	if p.fault != nil || !m.isHeader() {
		return ""
	}
	_, label, _ := strings.Cut(m.forms[0].text, "charset=")
	label, _, _ = strings.Cut(label, "\n")
	// A template has the word CHARSET. Files that say ASCII have often outgrown it.
	if label = strings.Trim(label, "; \t\r"); label == "CHARSET" || strings.HasSuffix(strings.ToUpper(label), "ASCII") {
		return ""
	}
	return label
}

// POLiteral is [doc.File.Literal] for gettext.
func POLiteral(v doc.Value, text string) (string, error) {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace
	switch {
	case v.IsKey() || !strings.HasPrefix(v.Raw(), `"`):
		return "", errByHand
	case v.Text() == "":
		return `"` + escape(text) + `"`, nil
	}
	return rewrite(v, text, escape)
}

type poMessage struct {
	at              doc.Span
	context, plural *word
	id              word
	forms, flags    []word
}

func (m *poMessage) isHeader() bool { return m.id.text == "" && m.context == nil }

func (m *poMessage) write(w writer) {
	w.Open(doc.Object, m.at.Start)
	if m.context != nil {
		w.field(Context, *m.context)
	}
	w.field(ID, m.id)
	if m.plural == nil {
		w.field(Text, m.forms[0])
	} else {
		w.field(Plural, *m.plural)
		w.list(Text, m.forms)
	}
	w.list(Flags, m.flags)
	w.Close(m.at.End)
}

// A poParser does nothing more once it has a fault.
type poParser struct {
	file      *doc.File
	src       string
	at        int
	undecoded bool

	flags    []word // for the next message
	fault    *fault
	warnings []diag.Finding
}

func (p *poParser) fail(at doc.Span, format string, args ...any) {
	if p.fault == nil {
		p.fault = &fault{at, fmt.Sprintf(format, args...)}
	}
	p.at = len(p.src)
}

func (p *poParser) skipSpace() {
	p.at = len(p.src) - len(strings.TrimLeft(p.src[p.at:], " \t\r\n\f\v"))
}

// skip passes over spaces and comments, and keeps the flags among them.
func (p *poParser) skip() {
	for p.skipSpace(); strings.HasPrefix(p.src[p.at:], "#"); p.skipSpace() {
		end := lineEnd(p.src, p.at)
		switch line := p.src[p.at:end]; {
		case strings.HasPrefix(line, "#~"): // the flags above were an obsolete message's
			p.flags = nil
		case strings.HasPrefix(line, "#,"):
			for flag := range strings.FieldsFuncSeq(line[2:], func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
				p.at += strings.Index(p.src[p.at:end], flag) + len(flag)
				p.flags = append(p.flags, word{doc.Span{Start: p.at - len(flag), End: p.at}, flag})
			}
		}
		p.at = end
	}
}

func (p *poParser) message() (m poMessage) {
	m.at.Start, m.flags, p.flags = p.at, p.flags, nil
	if p.keyword() == "msgctxt" {
		m.context = new(p.field("msgctxt"))
	}
	m.id = p.field("msgid")
	if p.keyword() != "msgid_plural" {
		m.forms = []word{p.field("msgstr")}
	} else {
		m.plural = new(p.field("msgid_plural"))
		for len(m.forms) == 0 || strings.HasPrefix(p.keyword(), "msgstr") {
			m.forms = append(m.forms, p.field("msgstr["+strconv.Itoa(len(m.forms))+"]"))
		}
	}
	m.at.End = m.forms[len(m.forms)-1].at.End
	return m
}

// keyword returns the word at the cursor, with any index.
func (p *poParser) keyword() string {
	rest := p.src[p.at:]
	size := strings.IndexAny(rest, "\" \t\r\n")
	if size < 0 {
		return rest
	}
	return rest[:size]
}

// field reads a keyword and the strings after it, which are one text.
func (p *poParser) field(keyword string) (w word) {
	if p.keyword() != keyword {
		p.unexpected(keyword)
		return w
	}
	p.at += len(keyword)
	if p.skipSpace(); !strings.HasPrefix(p.src[p.at:], `"`) {
		p.unexpected("text in double quotes")
	}
	w.at = doc.Span{Start: p.at, End: p.at}
	for ; strings.HasPrefix(p.src[p.at:], `"`); p.skipSpace() {
		p.quoted()
		w.at.End = p.at
	}
	if p.fault != nil {
		return w
	}
	raw := p.src[w.at.Start:w.at.End]
	if w.text = raw[1 : len(raw)-1]; strings.ContainsAny(w.text, `"\`) {
		var b strings.Builder
		for _, piece := range unquoted(raw, 0) {
			b.WriteString(piece)
		}
		if w.text = b.String(); !p.undecoded && !utf8.ValidString(w.text) {
			p.fail(w.at, "the escapes in this text are not UTF-8; write the characters themselves")
		}
	}
	p.skip()
	return w
}

// quoted passes over one string.
func (p *poParser) quoted() {
	for i := p.at + 1; ; {
		size := strings.IndexAny(p.src[i:], "\"\\\r\n")
		if i += size; size < 0 || p.src[i] == '\r' || p.src[i] == '\n' {
			p.fail(doc.Span{Start: p.at, End: lineEnd(p.src, p.at)}, `this text has no closing quote on its line; write \n for a line break`)
			return
		}
		if p.src[i] == '"' {
			if p.at = i + 1; p.keyword() != "" && !strings.HasPrefix(p.keyword(), "#") && !strings.HasPrefix(p.keyword(), "msg") {
				p.fail(doc.Span{Start: i, End: i + 1}, `this quote ends the text too soon; write \" for a quote inside it`)
			}
			return
		}
		text, size := unescape(p.src[i:])
		if text == `\` && size == 1 && len(p.warnings) == 0 {
			f := p.file.Errorf(doc.Span{Start: i, End: i + 1}, diag.Syntax, `gettext has no such escape; write \\ for a backslash`)
			f.Severity = diag.Warning // engines' own readers let it pass
			p.warnings = append(p.warnings, f)
		}
		i += size
	}
}

func (p *poParser) unexpected(want string) {
	rest, found := p.src[p.at:], p.keyword()
	if found == "" && rest != "" {
		found = rest[:1]
	}
	switch at := (doc.Span{Start: p.at, End: p.at + len(found)}); {
	case rest == "":
		end := len(strings.TrimRight(p.src, " \t\r\n"))
		p.fail(doc.Span{Start: end, End: end}, "the file ends where %s should be; is it cut off?", want)
	case isConflict(rest):
		p.fail(at, conflictMessage)
	case want == "msgstr" && found == "msgstr[0]":
		p.fail(at, "plural forms need a msgid_plural before them")
	case slices.ContainsFunc([]string{"'", "‘", "“", "”", "„", "«"}, func(quote string) bool { return strings.HasPrefix(found, quote) }):
		p.fail(at, `text goes in straight double quotes (")`)
	default:
		p.fail(at, "expected %s, found %s", want, doc.Quote(found))
	}
}

func poPieces(v doc.Value) iter.Seq2[doc.Span, string] { return unquoted(v.Raw(), v.Span().Start) }

// unquoted yields the pieces of the strings that stand at an offset.
func unquoted(raw string, offset int) iter.Seq2[doc.Span, string] {
	return func(yield func(doc.Span, string) bool) {
		for i := 1; i < len(raw)-1; {
			size := strings.IndexAny(raw[i:], `"\`)
			if size < 0 {
				return
			}
			text := raw[i : i+size]
			switch raw[i] {
			case '"':
				i += 2 + strings.IndexByte(raw[i+1:], '"')
				continue
			case '\\':
				text, size = unescape(raw[i:])
			}
			if !yield(doc.Span{Start: offset + i, End: offset + i + size}, text) {
				return
			}
			i += size
		}
	}
}

// unescape reads the C escape that s starts with. A backslash that starts none
// stands for itself.
func unescape(s string) (text string, size int) {
	if len(s) > 1 {
		if i := strings.IndexByte(`"\abfnrtv`, s[1]); i >= 0 {
			return "\"\\\a\b\f\n\r\t\v"[i : i+1], 2
		}
	}
	lead, base, digits := 1, 8, "01234567"
	if strings.HasPrefix(s, `\x`) {
		lead, base, digits = 2, 16, "0123456789abcdefABCDEF"
	}
	s = s[:min(len(s), 4)]
	size = len(s) - len(strings.TrimLeft(s[lead:], digits))
	if n, err := strconv.ParseUint(s[lead:size], base, 8); err == nil {
		return string([]byte{byte(n)}), size
	}
	return `\`, 1
}
