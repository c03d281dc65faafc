package compare

import (
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// Saves are what a change means for those of players.
type Saves struct {
	OldVersion string      `json:"old_version"` // "" if the game has no saves
	NewVersion string      `json:"new_version"`
	Migrations []Migration `json:"migrations"`
	IDs        []SavedID   `json:"ids"`
	Breaks     []string    `json:"breaks"` // the messages of the new game's errors in its saves that the old did not have
}

// IsEmpty reports whether saves are as they were.
func (s Saves) IsEmpty() bool {
	return s.OldVersion == s.NewVersion && len(s.Migrations)+len(s.IDs)+len(s.Breaks) == 0
}

// A Migration is one that differs.
type Migration struct {
	Version string  `json:"version"`
	Change  Change  `json:"change"`
	Frozen  bool    `json:"frozen"` // saves of that version had been released
	Fields  []Field `json:"fields"`
}

// A SavedID is an id that is gone, of a kind that saves hold.
type SavedID struct {
	Kind     string `json:"kind"`
	ID       string `json:"id"`
	Effect   Effect `json:"effect"`
	To       string `json:"to,omitempty"`
	Released bool   `json:"released"` // the lock has it
}

// Effect is what becomes of an id in a save.
type Effect string

// The effects.
const (
	Migrated Effect = "migrated" // to another id
	Dropped  Effect = "dropped"  // by a migration
	Stranded Effect = "stranded" // no migration takes it to an entry
)

func (d *Diff) compareSaves() {
	d.Saves = Saves{Migrations: []Migration{}, IDs: []SavedID{}, Breaks: []string{}}
	old, new := d.old.Saves, d.new.Saves
	if old != nil && old.Invalid || new != nil && new.Invalid || !d.old.hasManifest() || !d.new.hasManifest() {
		if old != nil || new != nil {
			d.hide("the saves")
		}
		return
	}
	var before, after []*saves.Migration
	if old != nil {
		d.Saves.OldVersion, before = old.Current().String(), old.Migrations
		d.followIDs()
	}
	if new != nil {
		d.Saves.NewVersion, after = new.Current().String(), new.Migrations
	}
	d.compareMigrations(before, after)
	known := saveErrors(d.old)
	d.Saves.Breaks = slices.DeleteFunc(saveErrors(d.new), func(message string) bool { return slices.Contains(known, message) })
}

func (d *Diff) compareMigrations(old, new []*saves.Migration) {
	find := func(list []*saves.Migration, m *saves.Migration) int {
		return slices.IndexFunc(list, func(other *saves.Migration) bool { return other.To.Is(m.To.String()) })
	}
	add := func(m *saves.Migration, change Change, fields ...Field) {
		frozen := change != Added && d.old.Lock.Frozen(m.To)
		d.Saves.Migrations = append(d.Saves.Migrations, Migration{m.To.String(), change, frozen, append([]Field{}, fields...)})
	}
	for _, m := range old {
		if i := find(new, m); i < 0 {
			add(m, Removed)
		} else if fields := d.fields(m.Doc.Root(), new[i].Doc.Root()); len(fields) > 0 {
			add(m, Changed, fields...)
		}
	}
	for _, m := range new {
		if find(old, m) < 0 {
			add(m, Added)
		}
	}
}

// followIDs takes each id that is gone through the new game's migrations.
func (d *Diff) followIDs() {
	has := func(kind, id string) bool {
		k := d.new.Saved.Kind(kind) // a mod may have it
		return k != nil && k.Entry(id) != nil
	}
	for _, e := range d.Entries {
		isHeld := func(f *ref.Field) bool { return f.By == nil && slices.Contains(f.Kinds, e.Kind) }
		if e.Change != Removed && e.Change != Renamed || !isNamed(e.Old) || has(e.Kind, e.Old.ID) || !slices.ContainsFunc(d.old.Saves.Refs, isHeld) {
			continue
		}
		id := SavedID{Kind: e.Kind, ID: e.Old.ID, Effect: Stranded, Released: d.old.Lock.Released(e.Kind, e.Old.ID)}
		target := d.successor(e.Old)
		if to, ok := target.ID(); ok && has(e.Kind, to) {
			id.Effect, id.To = Migrated, to
		} else if target.Kind() == doc.Null {
			id.Effect = Dropped
		}
		d.Saves.IDs = append(d.Saves.IDs, id)
	}
}

func saveErrors(s side) []string {
	faults := xslices.Filter(s.Findings, func(f diag.Finding) bool { return f.Code == diag.SaveBreak || f.Code == diag.Frozen })
	return xslices.Map(faults, func(f diag.Finding) string { return f.Message })
}
