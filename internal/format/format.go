// Package format turns a content file of any syntax into a document.
//
// Each format is a row of one table, and no other package knows which there are.
//
// Text is first decoded to UTF-8, so spans point into what a person sees, and
// the file remembers how to write an edit back in the same encoding.
//
// A CSV file and a sheet of a workbook are both read into a table of cells, and
// one builder makes that a list of objects. A workbook has no source text, so
// its rows are written out as lines for spans to point into.
//
// Then, in any syntax, the texts that the manifest splits are made lists.
//
// What could be read in two ways is settled by the schema, or by evidence in the
// same file. Failing both, it is a finding that names the cell and the fix.
package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format/godot"
	"github.com/contentc/contentc/internal/format/unity"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

// A Source is a file and the way to read it. Equal sources give equal documents.
type Source struct {
	Name     string
	Syntax   Syntax
	Encoding string           // a WHATWG label; "" for UTF-8
	Sheet    string           // of a workbook; "" for its only sheet
	Schema   *validate.Schema // of an entry, which types cells and split items; may be nil
	Layout   *Layout          // may be nil
	Shared   *Shared          // may be nil, but is then read again for each file

	HashComments bool // "#" starts a comment in JSON and in tables
}

// Shared is what readers learn from the other files of a tree, such as the class
// that a script gives a resource. It is safe for concurrent use.
type Shared struct {
	scripts *godot.Scripts
	assets  *unity.Assets
}

// NewShared returns a Shared for one load of a tree. It reads nothing until asked.
func NewShared(fsys fs.FS) *Shared { return &Shared{godot.NewScripts(fsys), unity.NewAssets(fsys)} }

// File reads a source. The document is nil if a finding stopped that. Findings
// beside a document have their paths from its top.
func File(fsys fs.FS, src Source) (*doc.Doc, []diag.Finding, error) {
	f := src.Syntax.format()
	switch {
	case f.syntax == "":
		return nil, []diag.Finding{doc.NewFile(src.Name, "").Errorf(doc.Span{}, diag.Syntax,
			`cannot tell this file's format from its name; give it an extension such as ".json"`)}, nil
	case f.input == nameOnly:
		d, findings := f.parse(doc.NewFile(src.Name, ""), src)
		return d, findings, nil
	}
	file, fault, err := files.Read(fsys, src.Name)
	if err != nil {
		return nil, nil, err
	}
	if fault != nil {
		return nil, []diag.Finding{*fault}, nil
	}
	if f.readShared != nil { // the same bytes may give another document, so it is not remembered
		shared := cmp.Or(src.Shared, NewShared(fsys))
		f.read = func(file *doc.File) (*doc.Doc, []diag.Finding) { return f.readShared(file, shared) }
		d, findings := f.parse(file, src)
		return d, findings, nil
	}
	d, findings := files.Parse(fsys, file, src.key(), func() (*doc.Doc, []diag.Finding) { return f.parse(file, src) })
	return d, findings, nil
}

// Sheets returns a source for each sheet of a file that holds anything. If there is
// no choice, or the file has a fault for [File] to report, it returns src alone.
func Sheets(fsys fs.FS, src Source) (sources []Source) {
	if !src.Syntax.HasSheets() {
		return []Source{src}
	}
	file, _, _ := files.Read(fsys, src.Name)
	if file == nil {
		return []Source{src}
	}
	names, err := src.Syntax.format().sheets(file)
	if err != nil || len(names) == 1 {
		return []Source{src}
	}
	for _, src.Sheet = range names {
		sources = append(sources, src)
	}
	return sources
}

// key is the same for sources of one name that give the same document, in any load.
func (src Source) key() string {
	key := string(src.Syntax) + "\x00" + src.Encoding + "\x00" + src.Sheet
	if src.HashComments {
		key += "\x00#"
	}
	if src.Layout != nil {
		key += fmt.Sprintf("\x00%q%q%q%#v%t", src.Layout.Entries, src.Layout.Splits, src.Layout.Fields, src.Layout.HeaderRows, src.Layout.Texts)
	}
	if src.Schema != nil {
		key += src.Schema.Digest()
	}
	return key
}

func (f Format) parse(file *doc.File, src Source) (*doc.Doc, []diag.Finding) {
	if f.isBinary != nil && f.isBinary(file.Source) {
		return readBinary(file.Name)
	}
	fault := files.CheckFetched(file)
	if fault == nil && f.input == decodedText {
		fault = files.Decode(file, f.encoding(file, src))
	}
	if fault != nil {
		return nil, []diag.Finding{*fault}
	}
	return doc.Bounded(file, func() (*doc.Doc, []diag.Finding) { return f.parseDecoded(file, src) })
}

func (f Format) parseDecoded(file *doc.File, src Source) (*doc.Doc, []diag.Finding) {
	// Other formats have no cells but the items of a split, and write numbers as a
	// table with commas between its cells does.
	t := &table{file: file, layout: cmp.Or(src.Layout, &Layout{}), separator: ',', hashComments: src.HashComments}
	file.HashComments = src.HashComments
	if t.layout.rowsAreEntries() {
		t.schema = src.Schema
	}
	var d *doc.Doc
	if f.readTable != nil {
		d, t.findings = f.readTable(t, src.Sheet)
	} else {
		d, t.findings = f.read(file)
	}
	if d == nil {
		return nil, t.findings
	}
	if f.literal != nil {
		d.Literal = f.literal
	} else if d.Literal == nil {
		d.Literal = noLiteral
	}
	if len(t.layout.Splits) > 0 {
		d = splitLists(d, t, src.Schema)
	}
	return d, t.findings
}

// readBinary reads a file that is not text as one with no entries.
func readBinary(name string) (*doc.Doc, []diag.Finding) {
	file := doc.NewFile(name, "")
	b := doc.NewBuilder(file)
	b.Open(doc.List, 0)
	b.Close(0)
	f := file.Errorf(doc.Span{}, diag.Syntax, `this file is saved as binary, so it is not checked; save it as text, or leave it out with "!"`)
	f.Severity = diag.Warning
	return b.Doc(), []diag.Finding{f}
}

// encoding returns the label to decode a file by. What the file says of itself comes
// before the manifest, which can still overrule it with UTF-8.
func (f Format) encoding(file *doc.File, src Source) string {
	if f.charset == nil || strings.EqualFold(src.Encoding, "utf-8") {
		return src.Encoding
	}
	own := f.charset(file.Source)
	if files.IsEncoding(own) {
		return own
	}
	return cmp.Or(src.Encoding, own)
}

func noLiteral(doc.Value, string) (string, error) {
	return "", errors.New("contentc does not edit this kind of file; make the change by hand")
}
