// Package manifest decodes contentc.json into typed settings.
//
// It is the only package that knows a key of the manifest by its name. Each
// setting keeps its place in the file, for findings to point at. Globs, schemas
// and expressions stay the [doc.Value]s that their packages compile; a setting
// that was not given is an absent Value, or the zero of its type.
package manifest

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/merge"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// A Manifest is the settings of a project. It is never changed once read.
type Manifest struct {
	At doc.Value // absent if the file could not be used, in which case all else is empty

	Base *Layer   // never nil
	Mods []*Layer // in order of their folders

	Engine              doc.Value // its name; the last of the Kinds is then the [EngineKind]
	Encoding            string    // of the files of constants and formulas
	Kinds               []*Kind
	RefTypes            doc.Value // by their names; the Kinds have them written out
	Constants, Formulas doc.Value // globs
	Rules               []*Rule   // over the constants
	Flows               []Flow
	Fights              *Fights   // may be nil
	Saves               *Saves    // may be nil
	Tests               doc.Value // globs
	ReadByEngine        []Path    // constants that the game's own code reads

	folders []string          // of the Base, and then of the Mods
	layers  map[string]*Layer // by folder
}

// A Kind says where one sort of entry is, and what must hold for it.
type Kind struct {
	Name string
	At   doc.Value

	Files            doc.Value // globs
	Folders          []string  // where those start: in the base, and in each mod
	Syntax, Encoding string
	HashComments     bool
	Sheets           doc.Value       // a name, or a list of them
	HeaderRows       map[string]bool // by a row's first cell: whether it is part of the header, or else an entry
	RowKeys          []doc.Value     // the keys of HeaderRows, where they are written
	Splits           []Split
	Select           []Path    // from the top of a file to its entries
	Where            doc.Value // an expression
	ID               ID
	Translations     *Translations // may be nil

	Inheritance Inheritance

	Schema doc.Value // a file's name, or the schema itself
	Refs   []*ref.Field
	Unused diag.Severity // of an entry that nothing refers to; "" if that is no fault
	Rules  []*Rule
	Texts  []*Text

	// Paths to an entry's modifiers, to references whose modifiers come along
	// with it, and to references to what it may not learn.
	Modifiers, Carries, Bars []Path
	Carried                  Carried

	// Invalid says that a setting by which entries are found has a reported fault.
	Invalid bool
	// InvalidRefs says that a reference field has one, and is left out of Refs.
	InvalidRefs bool
}

// Inheritance says how a kind's entries are made of their parents, and of what mods
// say of them. A path that is not given has no place.
type Inheritance struct {
	Parent, Abstract Path
	Remove, Replace  Path
	Patches          bool   // a mod's entry with a known id merges with that one, and does not replace it
	Unapplied        string // "warning" or "ignore" for an operator that cannot be applied; "" if that is an error
	merge.Rules
	WayPaths []Path
}

// Used reports whether entries need resolving even where there are no mods.
func (h Inheritance) Used() bool {
	return h.Parent.At.Exists() || h.Abstract.At.Exists() || h.Remove.At.Exists() || len(h.Operators) > 0
}

// EngineKind names the kind whose entries are the files that the engine sees.
const EngineKind = "file"

// Unopened reports whether each of the kind's files is an entry that holds nothing.
func (k *Kind) Unopened() bool { return k.Syntax == "file" }

// A Path is a path, and the place that spells it.
type Path struct {
	doc.Path
	At doc.Value
}

// In returns the value at the path. It is absent if the path was not given.
func (p Path) In(v doc.Value) doc.Value {
	if !p.At.Exists() {
		return doc.Value{}
	}
	return p.First(v)
}

// A Split says that the text at a path from an entry is a list.
type Split struct {
	Path
	Separator string
}

// Carried says how the entries of a kind may be carried.
type Carried struct {
	Together *bool     // whether someone may have several at once; nil if that is not said
	Ranks    []num.Rat // all that are possible; nil if that is not said
}

// An ID says where an entry has its id.
type ID struct {
	From IDSource
	Path doc.Path // for FromField
	At   doc.Value

	Form      ref.Form // its first match in what the source gives is the id
	PatternAt doc.Value
}

// Of returns the id that the text at the source gives, or "".
func (id ID) Of(text string) string {
	if id.Form == (ref.Form{}) || text == "" {
		return text
	}
	m, _ := id.Form.First(text)
	return m.ID
}

// NameOf returns the part of a file's path that the id comes from.
func (k *Kind) NameOf(file string) string {
	file = files.From(files.Innermost(k.Folders, file), file)
	if k.ID.From == FromFullPath {
		return files.ID(file)
	}
	name := path.Base(file)
	if k.ID.From == FromPath {
		name = files.Below(k.Files, file)
	}
	return files.ID(strings.TrimSuffix(name, path.Ext(name)))
}

// IDSource is a place that an id can come from.
type IDSource uint8

// The sources of an id.
const (
	FromField    IDSource = iota // a value in the entry, or the entry itself
	FromFile                     // the file's name, less its extension
	FromPath                     // the file's path below its glob's fixed folder, less its extension
	FromFullPath                 // the file's path from the manifest's folder, with its extension
	FromKey                      // the key that the entry stands under
	NoID
)

// IsFile reports whether the id is in the name of the entry's file, and not in its text.
func (s IDSource) IsFile() bool { return s == FromFile || s == FromPath || s == FromFullPath }

// A Rule is a condition that must hold for each value at a path.
type Rule struct {
	ID       string // its name if no other rule has that, or else its check
	Name     doc.Value
	Values   Path      // the zero Path, with no place, by default
	Check    doc.Value // an expression
	Message  doc.Value // a template
	Severity diag.Severity
}

// A Text is a path to what players read, with its options.
type Text struct {
	Path
	Placeholders bool
	Numbers      doc.Value // an expression
	Complete     bool

	// The numbers and the phrases that are not held to Numbers.
	IgnoreNumbers []num.Rat
	IgnorePhrases []*regexp.Regexp
}

// A Flow names the formulas by which a currency comes in and goes out.
type Flow struct {
	Name           string
	Over           doc.Value // the name of an input
	Sources, Sinks []doc.Value
}

// Fights names the file of rules, and the kinds that play each part.
type Fights struct {
	Rules                                        doc.Value // a glob
	Traits, Actions, Statuses, Actors, Scenarios []doc.Value
}

// Uses reports whether a kind plays a part. The Fights may be nil.
func (f *Fights) Uses(kind string) bool {
	return f != nil && slices.ContainsFunc(slices.Concat(f.Traits, f.Actions, f.Statuses, f.Actors, f.Scenarios),
		func(name doc.Value) bool { return name.Text() == kind })
}

// Saves says how players' saves are versioned, and where they hold ids.
type Saves struct {
	At                  doc.Value
	Version             Path
	Oldest, Unversioned doc.Value // versions
	Versions            doc.Value // a list of labels
	Migrations          doc.Value // a folder
	Refs                []*ref.Field
	RefsAt              doc.Value
	Ignore              []Path
	Schema              doc.Value
	Samples             doc.Value // globs

	Invalid bool // one of these has a reported fault
}

// EntriesIn yields the values in a file that may be entries of k, each once.
func (k *Kind) EntriesIn(root doc.Value) iter.Seq[doc.Value] {
	switch {
	case len(k.Select) == 1:
		return k.Select[0].Select(root)
	case len(k.Select) == 0 && k.ID.From == FromKey && root.Kind() >= doc.List:
		return root.Children()
	case len(k.Select) == 0:
		return root.OneOrMany()
	}
	return func(yield func(doc.Value) bool) {
		seen := map[doc.Value]bool{}
		for _, path := range k.Select {
			for v := range path.Select(root) {
				if !seen[v] && !yield(v) {
					return
				}
				seen[v] = true
			}
		}
	}
}
