package unity

import (
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/script"
	"github.com/contentc/contentc/internal/format/unity"
	"github.com/contentc/contentc/loader/diag"
)

// A source is a file that may name assets, or claim a guid.
type source struct {
	name string
	read func(*source)
	file *doc.File // nil if it is not text

	code     string // of a script
	claim    string // the guid that a .meta file gives its asset
	claimAt  doc.Span
	mentions []mention
	faults   []diag.Finding
}

// A mention is a place that names an asset.
type mention struct {
	field
	at    doc.Span
	text  string    // that stands there
	value doc.Value // the same, in the document of its file

	guid   string
	fileID string // says what sort of object is wanted; "" where the guid stands alone
	form   form

	first      doc.Span // where a fileID that is given twice is first given
	isOverride bool     // it is in an instance of a prefab, and its field is the prefab's

	holder   string   // the name of the object that has the field, or ""
	assembly string   // of that object's script, if the file says
	fields   []string // that the script gives the object, if the mention is of that script
}

// A form is a way to name an asset.
type form uint8

const (
	byGUID      form = iota
	byBuildPath      // in the list of scenes to build, beside a guid that overrules it
	byResource       // in a script
	bySceneName
	byFileID // of an object in the same file; only a wrong one is kept
)

// A field is one of a class, in all the objects that have it.
type field struct {
	class  string // the engine's
	script string // a guid, or ""
	key    string
}

// readerOf returns the function that reads a file, or nil if the file names no others.
func readerOf(name string) func(*source) {
	switch ext := strings.ToLower(path.Ext(name)); {
	case ext == ".meta":
		return (*source).readMeta
	case ext == ".cs":
		return (*source).readScript
	case slices.Contains(unity.Extensions, ext):
		return (*source).readAsset
	}
	return nil
}

// read fills in a source.
func (c *checker) read(s *source) error {
	file, _, err := c.Read(s.name) // what is too large to read is baked data
	if file == nil {
		return err
	}
	s.file = file
	if s.read(s); len(s.mentions) > 0 {
		c.attach(s)
	} else if s.claim == "" {
		s.file = nil
	}
	return nil
}

// attach gives a file a document that holds only its mentions and its claim, each under its key.
func (c *checker) attach(s *source) doc.Value {
	b := doc.NewBuilder(s.file)
	b.Grow(1 + 2*len(s.mentions))
	b.Open(doc.Object, 0)
	for _, m := range s.mentions {
		b.Key(doc.Span{Start: m.at.Start, End: m.at.Start}, m.key)
		b.Scalar(doc.String, m.at, m.text)
	}
	if s.claim != "" {
		b.Key(doc.Span{Start: s.claimAt.Start, End: s.claimAt.Start}, claimKey)
		b.Scalar(doc.String, s.claimAt, s.claim)
	}
	b.Close(len(s.file.Source))
	d := b.Doc()
	for i := range s.mentions {
		s.mentions[i].value = d.At(uint32(2 + 2*i))
	}
	if d.Literal = unity.Literal; s.code != "" {
		d.Literal = script.Literal
	}
	c.Attach(d)
	return d.Root()
}

// readMeta parses only the few .meta files that may hold more than their own guid.
func (s *source) readMeta() {
	s.claim, s.claimAt = unity.Claim(s.file)
	if strings.Contains(s.file.Source, ", guid: ") || strings.Contains(s.file.Source, "<<<<<<<") {
		s.readObjects()
	}
	if !unity.IsGUID(s.claim) && len(s.faults) == 0 {
		s.faults = append(s.faults, s.file.Errorf(s.claimAt, diag.Syntax,
			"expected a guid of 32 hexadecimal digits; without one, references to %s break", doc.QuotePath(assetOf(s.name))))
	}
}

// readAsset passes over a file that is binary, or is another tool's.
func (s *source) readAsset() {
	if text := strings.TrimPrefix(s.file.Source, doc.BOM); strings.HasPrefix(text, "%YAML") || strings.HasPrefix(text, "<<<<<<<") {
		s.readObjects()
	}
}

func (s *source) readObjects() {
	objects, fault := unity.Parse(s.file)
	if fault != nil {
		s.faults = append(s.faults, *fault)
	}
	f := fileOf(s, objects)
	for _, o := range objects {
		if !o.Stripped {
			f.addObject(o)
		}
	}
}
