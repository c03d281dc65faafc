package godot

import (
	"path"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/godot"
	"github.com/contentc/contentc/internal/format/script"
	"github.com/contentc/contentc/loader/diag"
)

// A source is a file that may name others, or claim a uid.
type source struct {
	name string
	read func(*source) // nil for a file of data
	file *doc.File     // nil if it is not text, or is a kind's data

	claim    mention // of the uid that the file has, or that it keeps for its asset
	mentions []mention
	faults   []diag.Finding

	project *checker
	script  func() *script.Script // nil unless it is one; see [code]
}

// A mention is a string that names a file, or a key of the translations.
type mention struct {
	need  need
	label string   // the property or the function, which a finding gives as its path
	at    doc.Span // the literal
	text  string   // all of the literal's
	in    doc.Span // the part of text that is the name
	head  string   // the start of the name, which a constant gives

	nearby bool   // a relative path starts at the file's folder, not the project's
	uid    string // of an ext_resource, which comes before its path
	uidAt  doc.Span
	code   *code     // if it is in a script
	value  doc.Value // the literal in the document of its file
	entry  doc.Value // that holds it, if it is in a kind's data
}

func (m *mention) name() string { return m.head + m.text[m.in.Start:m.in.End] }

// A need is how surely a mention's file has to exist.
type need uint8

const (
	optional need = iota // not at all; the mention only follows a rename
	named                // if it looks like the whole path of a file, which no script makes or does without
	loaded               // whatever it looks like, unless a script makes it or does without
	required             // always
	imported             // it is what the engine makes of an asset, which has to exist
	lost                 // it could not be loaded when the file was saved, so the link to it is gone

	key      // it is no file, but is passed to tr()
	maybeKey // it is a control's text, which is translated if it is a key
)

// readerOf returns the function that reads a file, or nil if the file names no others.
func readerOf(name string) func(*source) {
	switch strings.ToLower(path.Ext(name)) {
	case ".tscn", ".tres", ".escn", ".gdns", ".gdnlib", ".godot", ".cfg":
		return (*source).readResource
	case ".import":
		return (*source).readImport
	case ".uid":
		return (*source).readUID
	case ".gd", ".cs":
		return (*source).readScript
	case ".gdshader", ".gdshaderinc":
		return (*source).readShader
	case ".dialogue", ".dtl", ".dch", ".yarn", ".ink", ".bbcode", ".toml", ".ini":
		return (*source).readText
	}
	return nil
}

// read fills in a source. An empty file names nothing.
func (c *checker) read(s *source) error {
	file, fault, err := c.Read(s.name)
	if fault != nil && s.read != nil {
		s.faults = append(s.faults, *fault)
	}
	if file == nil || file.Source == "" {
		return err
	}
	if s.read == nil {
		if mayHoldPath(file.Source) {
			c.readData(s)
		}
		return nil
	}
	s.file, s.project = file, c
	s.read(s)
	if len(s.mentions) > 0 {
		c.attach(s)
	}
	return nil
}

// attach gives a file a document that holds only its mentions and its uids, each
// under its label.
func (c *checker) attach(s *source) {
	b := doc.NewBuilder(s.file)
	b.Grow(3 + 4*len(s.mentions))
	add := func(label string, at doc.Span, text string) {
		b.Key(doc.Span{Start: at.Start, End: at.Start}, label)
		b.Scalar(doc.String, at, text)
	}
	b.Open(doc.Object, 0)
	if s.claim.text != "" {
		add("uid", s.claim.at, s.claim.text)
	}
	nodes := make([]uint32, len(s.mentions))
	for i := range s.mentions {
		m := &s.mentions[i]
		if m.uid != "" {
			add(m.label, m.uidAt, m.uid)
		}
		if i == 0 || m.at != s.mentions[i-1].at { // one string may hold several names
			add(m.label, m.at, m.text)
		}
		nodes[i] = uint32(b.Len() - 1)
	}
	b.Close(len(s.file.Source))
	d := b.Doc()
	for i, node := range nodes {
		s.mentions[i].value = d.At(node)
	}
	if s.claim.text != "" {
		s.claim.value = d.At(2)
	}
	if d.Literal == nil {
		d.Literal = godot.Literal
	}
	c.Attach(d)
}

// uidValue returns the uid of an ext_resource, which is the member before its path.
func (m *mention) uidValue() doc.Value { return m.value.Doc().At(m.value.Index() - 2) }

// add adds a mention that is the whole of a literal.
func (s *source) add(m mention) {
	m.in = doc.Span{End: len(m.text)}
	s.mentions = append(s.mentions, m)
}

// addPaths adds a mention for each of the engine's paths in a literal.
func (s *source) addPaths(m mention) {
	for m.in = range pathsIn(m.text) {
		s.mentions = append(s.mentions, m)
	}
}
