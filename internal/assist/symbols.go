package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// occurrencesAt returns the names that are written at an offset. One text may be
// several, as the key of a group of constants may also be an entry's id. What the text
// defines comes first, and then what is narrowest.
func (f file) occurrencesAt(offset int) (found []project.Occurrence) {
	consider := func(o project.Occurrence) {
		if !o.At.Exists() || o.At.Kind() >= doc.List || o.At.Doc().Name != f.name {
			return
		}
		at, _ := o.Span()
		if covers(at, offset) || width(o.In) == len(o.At.Text()) && covers(o.At.Span(), offset) {
			found = append(found, o)
		}
	}
	for o := range f.Content.Symbols.All() {
		consider(o)
	}
	for _, o := range migrated(f.Game) {
		consider(o)
	}
	slices.SortStableFunc(found, func(a, b project.Occurrence) int {
		return cmp.Or(cmp.Compare(min(a.Role, 1), min(b.Role, 1)), cmp.Compare(width(a.In), width(b.In)))
	})
	return found
}

// migrated returns the ids that migrations lead to. They are not among the symbols,
// since a migration is history, which no rename may change.
func migrated(g *game.Game) (uses []project.Occurrence) {
	if g.Saves == nil {
		return nil
	}
	for _, m := range g.Saves.Migrations {
		for _, step := range m.Steps {
			for _, target := range step.Table {
				if id, ok := target.ID(); ok && step.Kind != "" {
					symbol := project.Symbol{Class: project.EntryClass, Scope: step.Kind, Name: id}
					uses = append(uses, project.Occurrence{Symbol: symbol, Role: project.InCode, At: target, In: doc.Span{End: len(target.Text())}})
				}
			}
		}
	}
	return uses
}

// locate returns where an occurrence is written. A name that its file gives is at
// the start of that.
func locate(o project.Occurrence) diag.Location {
	if !o.At.Exists() {
		return startOf(o.From.Value.Doc().Name)
	}
	if o.At.Kind() >= doc.List {
		return o.At.Doc().Locate(doc.Span{Start: o.At.Span().Start, End: o.At.Span().Start})
	}
	at, _ := o.Span()
	return o.At.Doc().Locate(at)
}

func startOf(name string) diag.Location { return doc.NewFile(name, "").Locate(doc.Span{}) }

func inOrder(places []diag.Location) []diag.Location {
	slices.SortFunc(places, func(a, b diag.Location) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Sheet, b.Sheet), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return slices.Compact(places)
}

func definitionsOf(g *game.Game, symbol project.Symbol) (places []diag.Location) {
	for _, o := range g.Content.Symbols.Of(symbol) {
		if o.Role == project.Definition {
			places = append(places, locate(o))
		}
	}
	return places
}

// Definitions returns the places that define what is named at an offset: one for each
// language of a key, and for each mod that patches an entry. From a definition it leads
// on to what else the name stands for, if anything.
func Definitions(g *game.Game, name string, offset int) (places []diag.Location) {
	f := open(g, name)
	found := f.occurrencesAt(offset)
	for _, wanted := range []bool{false, true} {
		for _, o := range found {
			if (o.Role == project.Definition) == wanted {
				if places = definitionsOf(f.Game, o.Symbol); len(places) > 0 {
					return inOrder(places)
				}
			}
		}
	}
	if f.role() == manifestFile {
		return xslices.FlatMap(f.placesAt(offset), place.settingTarget)
	}
	return nil
}

// settingTarget returns the kind or the file that a text in the manifest names.
func (p place) settingTarget() []diag.Location {
	name, _, _ := strings.Cut(p.at.Text(), "#")
	if files.InBase(p.name) {
		name = files.BaseFolder + "/" + name
	}
	switch meaning, _ := manifest.MeaningOf(p.at); {
	case meaning == manifest.NamesFile && files.IsRegular(p.Content.FS, name):
		return []diag.Location{startOf(name)}
	case meaning == manifest.NamesKind && p.Content.Kind(p.at.Text()) != nil:
		if key := p.Content.Kind(p.at.Text()).Setting.At.Key(); key.Exists() {
			return []diag.Location{key.Location()}
		}
	case meaning == manifest.NamesKind && p.Content.Manifest.RefTypes.Get(p.at.Text()).Exists():
		return []diag.Location{p.Content.Manifest.RefTypes.Get(p.at.Text()).Key().Location()}
	}
	return nil
}

// subjectsAt is occurrencesAt, or else the entry that the file's name gives its id, since
// that id is written nowhere. In a file that is more than data, such as a script, only
// its start stands for that entry.
func (f file) subjectsAt(offset int) []project.Occurrence {
	if found := f.occurrencesAt(offset); len(found) > 0 {
		return found
	}
	for _, k := range f.Content.Kinds {
		if !k.Setting.ID.From.IsFile() || (k.Setting.Unopened() || k.Setting.Syntax == string(format.Script)) && offset > len(doc.BOM) {
			continue
		}
		for _, e := range slices.Concat(k.Entries, k.Abstract) {
			if e.HasID && !e.IDAt.Exists() && (e.Value.Doc().Name == f.name || e.First().Value.Doc().Name == f.name) {
				return []project.Occurrence{{Symbol: k.Symbol(e.ID), From: e}}
			}
		}
	}
	return nil
}

// References returns the places that use what is named at an offset, in the game and
// in each mod that sees the same thing under that name.
func References(g *game.Game, name string, offset int, withDefinitions bool) (places []diag.Location) {
	f := open(g, name)
	subjects := f.subjectsAt(offset)
	if len(subjects) == 0 {
		return nil
	}
	symbol := subjects[0].Symbol
	defined := definitionsOf(f.Game, symbol)
	for _, stack := range g.Stacks() {
		same := func(at diag.Location) bool { return slices.Contains(defined, at) }
		if stack != f.Game && !slices.ContainsFunc(definitionsOf(stack, symbol), same) {
			continue
		}
		found := stack.Content.Symbols.Of(symbol)
		if e := stack.Content.Symbols.Entry(symbol); e != nil {
			found = slices.Concat(found, stack.Content.Symbols.Uses(e))
		}
		for _, o := range slices.Concat(found, xslices.Filter(migrated(stack), func(o project.Occurrence) bool { return o.Symbol == symbol })) {
			if withDefinitions || o.Role != project.Definition {
				places = append(places, locate(o))
			}
		}
	}
	return inOrder(places)
}

// EntryAt returns the entry that a rename at an offset is about, or nil. The location is that
// of the name, and is empty if the file's name gives it.
func EntryAt(g *game.Game, name string, offset int) (*project.Entry, diag.Location) {
	f := open(g, name)
	for _, o := range f.subjectsAt(offset) {
		e := f.Content.Symbols.Entry(o.Symbol)
		if e == nil {
			continue
		}
		for _, use := range f.Content.Symbols.Of(o.Symbol) {
			if use.FromID() && use.From.ID == o.Name { // e is named after that one
				e = use.From
			}
		}
		if !o.At.Exists() {
			return e, diag.Location{}
		}
		return e, locate(o)
	}
	return nil, diag.Location{}
}
