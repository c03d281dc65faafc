package assist

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/loader/diag"
)

// A file that is being typed seldom parses. So a marker is put at the cursor, and a few
// endings are tried after it until the file's own reader accepts one. The marker then
// shows where in the tree the cursor is. Nothing here knows one format from another: they
// share their quotes, brackets and commas, and a wrong guess only fails to parse.

// marker is a word in any syntax, and names nothing.
const marker = "zzcursorzz"

// A reading is one way to finish a text so that it parses.
type reading struct {
	text   string
	at     doc.Value // the scalar or key that has the marker
	quoted bool      // the text had opened a quote
	added  form
}

// A form is what has been put around the word at the cursor.
type form struct {
	quote string
	value string // that makes the word a key, with its separator
}

// A draft is a text, cut around the word or the quoted text at the cursor.
type draft struct {
	head, word, tail string // the word has the marker, and a closing quote if it has an opening one
	quoted           bool

	parse func(text string) (*doc.Doc, []diag.Finding)
	work  int // bytes that have been parsed
}

// mostWork bounds the bytes that are parsed for one completion.
const mostWork = 64 << 20

// readings returns those of a text in which the cursor is in a scalar or a key. There are
// two where a bare word may be either, as at the start of a line of YAML.
func (f file) readings(src format.Source, text string, offset int) []reading {
	const mostErrors = 4

	d, ok := cutDraft(text, offset)
	src.Encoding = "utf-8"
	d.parse = func(text string) (*doc.Doc, []diag.Finding) {
		tree := files.NewOverlay(f.Content.FS)
		tree.Write(src.Name, []byte(text))
		parsed, findings, _ := format.File(tree, src)
		return parsed, findings
	}
	for errs := 0; ok && errs <= mostErrors; errs++ {
		if found, parsed := d.finish(); parsed {
			return found
		}
		ok = d.repairHead()
	}
	return nil
}

// cutDraft is not ok just after a closing quote, where nothing can be completed.
func cutDraft(text string, offset int) (d *draft, ok bool) {
	head, tail := text[:offset], text[offset:]
	start, end := len(strings.TrimRightFunc(head, inWord)), len(tail)-len(strings.TrimLeftFunc(tail, inWord))
	lineStart, closing := strings.LastIndexAny(head, "\r\n")+1, ""
	before, after := quotesIn(head[lineStart:]), quotesIn(tail[:strings.IndexAny(tail+"\n", "\r\n")])
	quoted := len(before)%2 == 1
	switch {
	case quoted && len(after)%2 == 1:
		start, end = lineStart+before[len(before)-1], after[0]+1
	case quoted:
		start, closing = lineStart+before[len(before)-1], `"`
	}
	d = &draft{head: head[:start], word: head[start:] + marker + tail[:end] + closing, tail: tail[end:], quoted: quoted}
	return d, quoted || !strings.HasSuffix(head, `"`)
}

func inWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_-$./", r)
}

// quotesIn returns the places of the double quotes in a line that are not escaped.
func quotesIn(line string) (places []int) {
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			places = append(places, i)
		}
	}
	return places
}

// closers returns the brackets that close those which a text leaves open.
func closers(text string) string {
	var open []byte
	for line := range strings.Lines(text) {
		quoted := false
		for i := 0; i < len(line); i++ {
			switch c := line[i]; {
			case c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case quoted:
			case strings.IndexByte("[{(", c) >= 0:
				open = append(open, "]})"[strings.IndexByte("[{(", c)])
			case len(open) > 0 && c == open[len(open)-1]:
				open = open[:len(open)-1]
			}
		}
	}
	slices.Reverse(open)
	return string(open)
}

// line returns what stands before the word on its line.
func (d *draft) line() string { return d.head[strings.LastIndexAny(d.head, "\r\n")+1:] }

// forms returns the ways to write the word, the likeliest first.
func (d *draft) forms() (forms []form) {
	values := []string{"", `: ""`}
	if strings.Contains(d.head, " = ") {
		values = append(values, ` = ""`)
	}
	for _, value := range values {
		if forms = append(forms, form{"", value}); !d.quoted {
			forms = append(forms, form{`"`, value})
		}
	}
	return forms
}

// finish tries the endings, from those that keep all of the text to those that drop
// what follows the word.
func (d *draft) finish() (found []reading, parsed bool) {
	open, all := closers(d.line()), closers(d.head)
	innermost := open[:min(len(open), 1)]
	endings := [][2]string{
		{"", d.tail}, {"", "," + d.tail}, {",", d.tail}, {"", innermost + d.tail}, {"", innermost + "," + d.tail},
		{"", all}, {",", all}, {"", open}, {"", ""}, {"", "'" + all},
	}
	if rest, _, _ := strings.Cut(d.tail, "\n"); strings.TrimSpace(rest) == "" { // some readers let a bracket stay open
		endings = slices.Insert(endings, 0, [2]string{"", open + d.tail})
	}
	for i, ending := range endings {
		if slices.Contains(endings[:i], ending) {
			continue
		}
		for _, added := range d.forms() {
			if r, ok := d.read(ending[0], added, ending[1]); ok {
				return d.variants(r, ending[0], ending[1]), true
			}
		}
	}
	return nil, false
}

// variants returns the readings of a text that parses.
func (d *draft) variants(r reading, lead, tail string) []reading {
	if !r.at.Exists() && d.line() == strings.TrimLeft(d.head, "\r\n") { // a header names nothing until a row fills it
		rest, _, _ := strings.Cut(d.tail, "\n")
		row := strings.Map(func(r rune) rune {
			if inWord(r) || r == '\uFEFF' {
				return '1'
			}
			return r
		}, d.line()+d.word+rest)
		if r, _ = d.read(lead, form{}, rest+"\n"+row); !r.at.IsKey() {
			return nil
		}
	}
	if !r.at.Exists() {
		return nil
	}
	if before := strings.TrimRight(d.line(), " \t"); !r.at.IsKey() && (strings.Trim(before, " \t-") == "" || strings.ContainsAny(before[len(before)-1:], "{")) {
		if key, _ := d.read(lead, form{r.added.quote, ": "}, tail); key.at.IsKey() {
			return []reading{r, key}
		}
	}
	return []reading{r}
}

// read parses the draft with more around its word. A marker in a comment is nowhere.
func (d *draft) read(lead string, added form, tail string) (r reading, parsed bool) {
	r = reading{text: d.head + lead + added.quote + d.word + added.quote + added.value + tail, quoted: d.quoted, added: added}
	if d.work += len(r.text); d.work > mostWork {
		return r, false
	}
	tree, _ := d.parse(r.text)
	if tree == nil {
		return r, false
	}
	for v := range scalars(tree) {
		if strings.Contains(v.Text(), marker) {
			r.at = v
			break
		}
	}
	return r, true
}

// repairHead takes away the first error before the word's line, with a comma or else
// without the line that it is on. It reports whether there was one.
func (d *draft) repairHead() bool {
	end := len(d.head) - len(d.line())
	errorIn := func(head string) int {
		d.work += len(head)
		if tree, findings := d.parse(head); tree == nil && len(findings) > 0 && d.work <= mostWork {
			if at := offsetOf(head, findings[0].Location); at < len(strings.TrimSpace(head)) {
				return at
			}
		}
		return len(head)
	}
	above := d.head[:end]
	at := errorIn(above)
	if at == len(above) {
		return false
	}
	repaired := above[:at] + "," + above[at:]
	lineStart, lineEnd := strings.LastIndexAny(above[:at], "\r\n")+1, at+strings.IndexAny(above[at:], "\r\n")
	if errorIn(repaired) <= lineEnd+len(",") {
		repaired = above[:lineStart] + above[lineEnd:]
	}
	d.head = repaired + d.head[end:]
	return repaired != above
}

// offsetOf returns where a location starts in its file's text.
func offsetOf(text string, at diag.Location) int {
	rest := strings.TrimPrefix(text, doc.BOM)
	for range at.Line - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	for range at.Column - 1 {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	return len(text) - len(rest)
}
