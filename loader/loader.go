// Package loader reads a game's content and checks it.
//
// [Load] takes the folder that holds contentc.json, as an fs.FS: a directory,
// or files embedded in a game. It gives the same findings as "contentc check".
package loader

import (
	"encoding/json"
	"io/fs"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// Options adjust [Load]. The zero value suits a game.
type Options struct {
	// Strict makes every warning an error.
	Strict bool

	// IgnoreBaseline reports the findings that contentc.baseline would leave out.
	IgnoreBaseline bool

	// Mods names the mods to apply to the base game, in order. With none, the project
	// holds the base game, and its findings include those of each mod.
	Mods []string
}

// Load reads and checks the project whose manifest is at the top of fsys.
//
// Bad content is not an error: it gives a project with findings, holding
// whatever could be read. An error means that a file could not be opened, or
// that there is no such mod. If there is no manifest, it matches fs.ErrNotExist.
func Load(fsys fs.FS, opts Options) (*Project, error) {
	pick := game.Pick{Mods: opts.Mods, Each: len(opts.Mods) == 0}
	g, err := check.Load(fsys, check.Options{Pick: pick, Strict: opts.Strict, IgnoreBaseline: opts.IgnoreBaseline})
	if err != nil {
		return nil, err
	}
	return (*Project)(game.Seal(g)), nil
}

// A Project is a game's content. It is safe for concurrent use.
type Project game.Sealed

func (p *Project) open() *game.Game { return game.Open((*game.Sealed)(p)) }

// Findings returns what is wrong with the content, in order of place.
func (p *Project) Findings() []diag.Finding { return slices.Clone(p.open().Findings) }

// Entries returns the entries of a kind, in the order of their files.
func (p *Project) Entries(kind string) []Entry {
	k := p.open().Content.Kind(kind)
	if k == nil {
		return nil
	}
	return xslices.Map(k.Entries, func(e *project.Entry) Entry { return Entry{e} })
}

// Entry returns the entry of a kind that has the given id.
func (p *Project) Entry(kind, id string) (entry Entry, ok bool) {
	if k := p.open().Content.Kind(kind); k != nil {
		entry.entry = k.Entry(id)
	}
	return entry, entry.entry != nil
}

// An Entry is one class, skill or item of a [Project]. The zero Entry is not usable.
type Entry struct{ entry *project.Entry }

// ID returns the entry's id, or "" if it has none.
func (e Entry) ID() string { return e.entry.ID }

// Decode stores the entry in v as json.Unmarshal would, whatever the syntax of
// its file. A json.Number field receives a number exactly as it was written.
// Text comes with its placeholders filled in.
func (e Entry) Decode(v any) error { return json.Unmarshal(e.entry.JSON(), v) }
