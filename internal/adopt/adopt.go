// Package adopt works out a manifest and schemas for data that has none.
//
// It goes from the bytes up. Each file that may be content is read, and cut into
// parts: the lists, maps and single records in it. Parts that look alike, or lie
// together, become a kind; a type field may split one again. Each kind then gets
// the id that its names and the rest of the data point to, the lists in its
// cells and its references (both from package links), and a schema.
//
// Every guess leans the same way: the data is taken to be nearly right. What is
// common is the rule, and a lone exception is left for a check to report. Last, a
// real check tries the project out, and the references that fail it become proposals.
package adopt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
)

// ErrNoContent is the error for a folder with no data that could be content.
var ErrNoContent = errors.New("no content found")

// A Proposal is a project for some data. Nothing has been written.
type Proposal struct {
	Files     map[string][]byte // the manifest and the schemas, by name
	Engine    string            // as messages name it, or ""
	Kinds     []Summary
	Mods      int
	Proposals int    // the references that the manifest only proposes, in comments
	Skipped   []Skip // data that no kind reads, saves and test data first

	NotUTF8 []string // files that need an "encoding" before they can be checked
}

// A Summary describes a kind to the user.
type Summary struct {
	Name          string
	Globs         []string
	ID            string // as the manifest has it, or "" for none
	Entries, Refs int
}

// A Skip is a file or a folder that was left out.
type Skip struct{ File, Reason string }

// A kind is a sort of entry, and all that has been worked out about it.
type kind struct {
	name    string
	sort    links.Sort
	parts   []*part
	entries []doc.Value
	where   []string // tests that must all hold
	globs   []string // set early where the folders make the kind
	why     string   // the evidence for its layout, if that is not plain
	id      identity
	inner   []doc.Path // lists in its entries that are kinds of their own
	splits  []format.Split
	links   []*links.Link

	inheritance  inheritance
	translations object
	layerOfFile  map[string]string

	// The kinds of mixed files all read the files of their pool.
	pool      []*part
	typeField string
}

func partsOf(kinds []*kind) []*part {
	return xslices.FlatMap(kinds, func(k *kind) []*part { return k.parts })
}

func (k *kind) fileNames() []string { return distinct(k.parts, (*part).fileName) }

// layerOf returns the folder of the mod that one of k's entries is in, or "".
func (k *kind) layerOf(entry doc.Value) string {
	if k.layerOfFile == nil {
		k.layerOfFile = map[string]string{}
		for _, p := range k.parts {
			k.layerOfFile[p.file.Name] = p.file.layer
		}
	}
	return k.layerOfFile[entry.Doc().Name]
}

func (k *kind) sheets() []string {
	return distinct(k.parts, func(p *part) string { return p.file.Sheet })
}

// firstOfEach returns the first item that has each key, in order.
func firstOfEach[T any](items []T, key func(T) string) []T {
	return xslices.Map(xslices.GroupBy(items, key), func(same []T) T { return same[0] })
}

// distinct returns each value that a trait has among some parts, in order.
func distinct(parts []*part, trait func(*part) string) []string {
	return xslices.Map(firstOfEach(parts, trait), trait)
}

// Adopt proposes a project for the named files of fsys, or for all if none is named.
func Adopt(fsys fs.FS, names []string) (*Proposal, error) { return adopt(fsys, names, trialIn(fsys)) }

func adopt(fsys fs.FS, names []string, try trial) (*Proposal, error) {
	all, odd, err := walk(fsys)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = all
	}
	project, rivals := findEngine(fsys)
	d := &draft{fsys: fsys, all: all, odd: odd, engine: project, schemas: schemaFolder(fsys)}
	d.findKinds(slices.DeleteFunc(candidates(all, withoutBuilt(fsys, names)), d.engine.isForeign))
	switch none := len(d.kinds) == 1; { // but for the kind of files
	case none && len(rivals) > 0:
		return nil, fmt.Errorf("%s is %s", doc.QuotePath(rivals[0].File), rivals[0].Reason)
	case none && d.engine == nil:
		return nil, ErrNoContent
	}
	d.findReferences()
	p := d.propose(try)
	p.Skipped = append(rivals, p.Skipped...)
	return p, nil
}

// A draft is a project on its way to a proposal.
type draft struct {
	fsys     fs.FS
	all, odd []string       // the names of its files
	engine   *engineProject // or nil
	layers   *layers
	schemas  string // their folder

	found          []*file // the data that may be content
	aside, skipped []Skip
	kinds          []*kind
}

func (d *draft) findKinds(names []string) {
	d.found, d.skipped = readAll(d.fsys, names)
	d.found, d.aside = dropSavesAndTests(d.found, d.all)
	coded := foldersWithCode(d.all)
	names = xslices.Filter(names, func(name string) bool { return testFolder(path.Dir(name), coded) == "" })
	var mods []Skip
	d.layers, d.found, mods = findLayers(d.found, names, d.all, d.engine != nil)
	d.aside = append(mods, d.aside...)

	translations, data := translationKinds(d.fsys, d.found, names, d.layers)
	c, wanted := takeCensus(data), setOf(names)
	namespaced, data := c.namespacedKinds(data, names)
	resources := d.engine.resourceKinds(c, d.layers.place(d.engine.readResources(d.fsys, d.all)), func(name string) bool { return wanted[name] })
	byID := setOf(xslices.Map(partsOf(namespaced), (*part).fileName)) // and never by their paths
	assets := assetKind(d.layers.relative(xslices.Filter(names, func(name string) bool { return !byID[name] })))
	d.kinds = slices.Concat(c.identify(c.gather(data)), namespaced, resources, translations, []*kind{assets})
	makeNamesUnique(d.kinds, d.engine != nil)
}

func (d *draft) findReferences() {
	splitCells(d.fsys, d.kinds)
	link(d.kinds, d.engine != nil && d.engine.Name == "godot")
	d.kinds = trimAssets(d.kinds)
	if d.layers.mods != nil {
		findNeeds(d.kinds, d.layers)
	}
}

// propose writes the project, tries it out, and sums it up.
func (d *draft) propose(try trial) *Proposal {
	p := &Proposal{Files: map[string][]byte{}, Mods: len(d.layers.mods)}
	data := xslices.Filter(d.kinds, (*kind).hasSchema)
	for i, schema := range par.Map(data, schemaOf) {
		p.Files[schemaFile(d.schemas, data[i].name)] = schema
	}
	tree := newTree(d.layers.relative(slices.AppendSeq(slices.Concat(d.all, d.odd), maps.Keys(p.Files))), d.found, d.layers.mods != nil)
	for i, globs := range par.Map(d.kinds, tree.globs) {
		d.kinds[i].globs = globs
	}
	p.Files[manifestName] = d.manifest()
	if g, err := try(p.Files); err == nil && withdraw(g, d.kinds) {
		p.Files[manifestName] = d.manifest()
	}

	for _, k := range d.kinds {
		p.Kinds = append(p.Kinds, Summary{k.name, k.globs, k.id.setting, max(len(k.entries), len(k.id.values)), len(k.refs(false))})
		p.Proposals += len(k.proposals())
	}
	p.Skipped = slices.Concat(d.skipped, d.unread())
	slices.SortStableFunc(p.Skipped, func(a, b Skip) int { return cmp.Compare(a.File, b.File) })
	p.Skipped = append(d.aside, p.Skipped...)
	for _, f := range xslices.Filter(d.found, func(f *file) bool { return f.Encoding != "" }) {
		p.NotUTF8 = append(p.NotUTF8, f.Name)
	}
	if d.engine != nil {
		p.Engine = d.engine.Title
	}
	return p
}

// unread lists the files that hold something, and that no kind reads.
func (d *draft) unread() []Skip {
	taken := setOf(xslices.Map(partsOf(d.kinds), (*part).fileName))
	globs := xslices.FlatMap(xslices.Filter(d.kinds, func(k *kind) bool { return k.sort != links.Files }), func(k *kind) []string { return k.globs })
	left := xslices.Filter(firstOfEach(d.found, func(f *file) string { return f.Name }), func(f *file) bool {
		return !taken[f.Name] && !slices.ContainsFunc(globs, func(glob string) bool { return matches(glob, f.rel) })
	})
	return xslices.Map(left, func(f *file) Skip { return Skip{f.Name, "no entries"} })
}
