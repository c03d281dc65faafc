package files

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// IsEncoding reports whether label is a WHATWG label that [Decode] can use.
func IsEncoding(label string) bool {
	enc, err := htmlindex.Get(label)
	return err == nil && enc != encoding.Replacement
}

// Decode makes a content file's source UTF-8, from the encoding that its byte
// order mark gives, or else label, which may be "". It sets the file's Encode.
func Decode(file *doc.File, label string) *diag.Finding {
	raw := file.Source
	label = cmp.Or(markedEncoding(raw), label)
	enc, err := htmlindex.Get(cmp.Or(label, "utf-8"))
	if err != nil {
		return refuse(file, "unknown encoding %s", doc.Quote(label))
	}
	if enc == unicode.UTF8 {
		return checkText(file, `save the file as UTF-8, or set "encoding" in the manifest, as in "encoding": "windows-1252"`)
	}
	c := codec{Encoding: enc, label: label, raw: raw}
	c.text = c.decode(raw)
	file.Source, file.Encode = c.text, c.encode
	if isUTF8(raw, c.text) {
		return refuse(file, `this file is UTF-8, not %s; set its kind's "encoding" to "utf-8", or save it with a byte order mark`, label)
	}
	// A decoder writes U+FFFD for bytes that mean nothing, but a file may also hold one.
	if at := strings.IndexRune(c.text, utf8.RuneError); at >= 0 {
		if own, err := enc.NewEncoder().String("\uFFFD"); err != nil || !strings.Contains(raw, own) {
			return new(file.Errorf(doc.Span{Start: at, End: at + len("\uFFFD")}, diag.Syntax,
				`this is not %s text; save the file as UTF-8, or correct "encoding" in the manifest`, label))
		}
	}
	return checkText(file, "")
}

// IsUTF16 reports whether raw starts with a byte order mark of UTF-16.
func IsUTF16(raw string) bool { return strings.HasPrefix(markedEncoding(raw), "UTF-16") }

// markedEncoding returns the label that raw's byte order mark stands for, or "".
func markedEncoding(raw string) string {
	switch {
	case strings.HasPrefix(raw, doc.BOM):
		return "UTF-8"
	case strings.HasPrefix(raw, "\xff\xfe"):
		return "UTF-16LE"
	case strings.HasPrefix(raw, "\xfe\xff"):
		return "UTF-16BE"
	}
	return ""
}

// isUTF8 reports whether raw is UTF-8 that its decoding as text has garbled. A
// few characters of a two-byte encoding can be valid UTF-8 by chance.
func isUTF8(raw, text string) bool {
	const few = 4
	if !utf8.ValidString(raw) {
		return false
	}
	count := utf8.RuneCountInString(raw)
	return len(raw) > count+few || len(raw) > count && count != utf8.RuneCountInString(text)
}

// checkText refuses a source that is not UTF-8 text. The advice is for stray bytes.
func checkText(file *doc.File, advice string) *diag.Finding {
	source := file.Source
	switch valid, nuls := utf8.ValidString(source), strings.Count(source, "\x00"); {
	case valid && nuls == 0:
		return nil
	case !valid && strings.HasPrefix(markedEncoding(source), "UTF-16"):
		return refuse(file, "this is UTF-16 text; save the file as UTF-8")
	case strings.HasPrefix(source, "PK\x03\x04"):
		return refuse(file, "this is a workbook or an archive, not text; if it is a workbook, end its name with .xlsx")
	case valid && nuls == 1:
		at := strings.IndexByte(source, 0)
		return new(file.Errorf(doc.Span{Start: at, End: at + 1}, diag.Syntax, "an invisible NUL character is here; delete it"))
	case nuls > 0:
		return refuse(file, "this is a binary file, not UTF-8 text")
	}
	for at := 0; ; {
		r, size := utf8.DecodeRuneInString(source[at:])
		if r == utf8.RuneError && size == 1 {
			return new(file.Errorf(doc.Span{Start: at, End: at + 1}, diag.Syntax, "this is not UTF-8 text; %s", advice))
		}
		at += size
	}
}

// refuse returns a finding about a whole file, with no excerpt.
func refuse(file *doc.File, format string, args ...any) *diag.Finding {
	return new(doc.NewFile(file.Name, "").Errorf(doc.Span{}, diag.Syntax, format, args...))
}

// A codec is a file's bytes and their text, in an encoding other than UTF-8.
type codec struct {
	encoding.Encoding
	label, raw, text string
}

func (c codec) decoder() transform.Transformer { return unicode.BOMOverride(c.NewDecoder()) }

func (c codec) decode(raw string) string {
	text, _, _ := transform.String(c.decoder(), raw) // bad bytes are no error to it
	return text
}

// encode is [doc.File.Encode]. It copies the bytes of unchanged text, since
// Shift JIS and others have two codes for some characters.
func (c codec) encode(source string) ([]byte, error) {
	decoder, rest := c.decoder(), []byte(c.raw)
	take := func(size int) (raw []byte) { // the bytes of the next size bytes of text
		_, n, _ := decoder.Transform(make([]byte, size), rest, true) // it stops when full
		raw, rest = rest[:n], rest[n:]
		return raw
	}
	var data []byte
	done := 0
	for _, edit := range udiff.Strings(c.text, source) {
		added, _, err := transform.String(c.NewEncoder(), edit.New)
		if err != nil {
			return nil, c.lacks(edit.New)
		}
		data = append(append(data, take(edit.Start-done)...), added...)
		take(edit.End - edit.Start)
		done = edit.End
	}
	if data = append(data, rest...); c.decode(string(data)) != source {
		return nil, fmt.Errorf("the file is saved as %s, which cannot be edited in place; save it as UTF-8 first", c.label)
	}
	return data, nil
}

func (c codec) lacks(text string) error {
	for _, r := range text {
		if _, err := c.NewEncoder().String(string(r)); err != nil {
			text = string(r)
			break
		}
	}
	return fmt.Errorf("the file is saved as %s, which has no %s; save it as UTF-8 first", c.label, doc.Quote(text))
}

// CheckFetched refuses the pointer that Git LFS leaves in place of a file that
// it has not fetched.
func CheckFetched(file *doc.File) *diag.Finding {
	if !strings.HasPrefix(file.Source, "version https://git-lfs.github.com/spec/") {
		return nil
	}
	return refuse(file, `this is a Git LFS pointer, not the file itself; run "git lfs pull"`)
}
