// Package migrate brings a player's save up to date as a game loads it.
//
// [Load] reads the "saves" setting of contentc.json, with the migrations and the
// schema that it names, and nothing of the game's content. A game does that
// once, and passes each save through [Chain.Migrate] before decoding it.
//
// A save is bytes: JSON, bare or wrapped in base64, gzip or zlib. It comes back
// wrapped as it was, with only the migrated values changed, or else it is
// refused whole. The package never writes a file.
package migrate

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// A Chain is a game's migrations, in order. It is safe for concurrent use.
type Chain struct {
	saves    *saves.Chain
	findings []diag.Finding
	exists   func(kind, id string) bool // may be nil
	count    func(kind string) int      // may be nil
}

// Load reads the chain of the project whose manifest is at the top of fsys.
//
// A mistake in the manifest or a migration is not an error: it gives a chain
// with [Chain.Findings], which refuses every save. An error means that a file
// could not be opened, or that the manifest has no "saves". If there is no
// manifest, it matches fs.ErrNotExist.
func Load(fsys fs.FS) (*Chain, error) {
	m, findings, err := manifest.Read(fsys)
	if err != nil {
		return nil, err
	}
	if !m.At.Exists() {
		return &Chain{saves: &saves.Chain{Invalid: true}, findings: diag.Sorted(findings)}, nil
	}
	chain, more, err := saves.Load(fsys, m.Saves)
	if err != nil {
		return nil, err
	}
	if chain == nil {
		return nil, fmt.Errorf(`%s has no "saves" setting`, files.ManifestName)
	}
	findings = slices.DeleteFunc(findings, func(f diag.Finding) bool {
		at, _ := doc.SubjectOf(f)
		return !m.Saves.At.Contains(at) // the content's settings do not bear on saves
	})
	return &Chain{saves: chain, findings: diag.Sorted(append(findings, more...))}, nil
}

// Findings returns what is wrong with the chain, in order of place.
func (c *Chain) Findings() []diag.Finding { return slices.Clone(c.findings) }

// Version returns the version that migrating leads to, such as "10" or "1.4.2".
// It is the one to write in a new save.
func (c *Chain) Version() string { return c.saves.Current().String() }

// Without returns the chain less the migration to a version. It serves tests
// whose content is older than that migration.
func (c *Chain) Without(version string) (*Chain, error) {
	shorter := *c
	if shorter.saves = c.saves.Without(version); shorter.saves == nil {
		return nil, fmt.Errorf("no migration leads to version %s", doc.Quote(version))
	}
	return &shorter, nil
}

// WithIDs returns a chain that also refuses a save if, once migrated, it holds
// an id that the game lacks. The manifest's "saves.refs" says where ids stand,
// and exists says whether a kind has one. With nil, ids are not checked.
func (c *Chain) WithIDs(exists func(kind, id string) bool) *Chain {
	checked := *c
	checked.exists = exists
	return &checked
}

// WithCounts is [Chain.WithIDs] for the paths that hold indexes: count says how many
// entries a kind has. With nil, indexes are not checked.
func (c *Chain) WithCounts(count func(kind string) int) *Chain {
	checked := *c
	checked.count = count
	return &checked
}

// known returns the test of a save's references, or nil if there is none.
func (c *Chain) known() ref.Known {
	if c.exists == nil && c.count == nil {
		return nil
	}
	return func(field *ref.Field, id string) (bool, string) {
		if field.ByIndex() {
			index := ref.Index(id)
			return c.count == nil || 0 <= index && index < c.count(field.Kinds[0]), ""
		}
		return c.exists == nil || slices.ContainsFunc(field.Kinds, func(kind string) bool { return c.exists(kind, id) }), ""
	}
}

// Migrate brings a save up to date, and checks it against the manifest's
// "saves.schema". It does not change the bytes that it is given.
//
// A save that is damaged, too new, too old or invalid is refused: the result is
// nil, and the findings say why. Their file is "save", and their lines are
// those of the JSON inside any wrapping, as migrated so far.
func (c *Chain) Migrate(save []byte) (*Result, []diag.Finding) {
	migrated, findings := c.saves.Migrate("save", save, c.known())
	if migrated == nil {
		return nil, findings
	}
	result := &Result{Data: migrated.Data, From: migrated.From.String(), To: migrated.To.String()}
	for _, change := range migrated.Changes {
		result.Changes = append(result.Changes, Change{
			Version: change.Version, Step: string(change.Verb),
			Path: change.Path, To: change.To, Old: change.Old, New: change.New,
		})
	}
	return result, findings
}

// A Result is a save that is up to date.
type Result struct {
	Data     []byte   // the very slice given, if the save was up to date already
	From, To string   // versions; equal if the save was up to date already
	Changes  []Change // in the order made
}

// A Change is one thing that a migration did to a save.
type Change struct {
	Version string // of the migration
	Step    string // "rename", "move", "default", "set" or "delete"
	Path    string // such as "party[0].class"
	To      string // the new path of a moved value or a renamed key; else ""
	Old     string // as JSON; "" if there was nothing
	New     string // as JSON; "" if there is nothing now
}
