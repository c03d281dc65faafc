// Package saves brings players' saves up to date.
//
// A [Chain] is the manifest's "saves" setting with its migrations. Migrating
// unwraps the save, then applies one step at a time: the step selects values
// and gathers splices, and the spliced text is read again for the next. Nothing
// is ever decoded and encoded, so what no step touches keeps its bytes. A save
// comes through whole or is refused; there is no half-migrated result.
//
// A migration stands alone. It sees the save and nothing of the game's content,
// so it means the same in every later release.
package saves

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/validate"
)

// A Chain knows every version of a game's saves. It is safe for concurrent use.
type Chain struct {
	Setting     *manifest.Saves
	VersionAt   doc.Path
	Labels      Labels
	Oldest      Version // may be absent
	Unversioned Version // may be absent
	Folder      string
	Migrations  []*Migration // in order
	Refs        []*ref.Field
	Schema      *validate.Schema // may be nil

	// Invalid says that an error was found, so that no save may be migrated.
	Invalid bool

	unique []*Step // that follow the last migration's
}

// A Migration takes a save from the version before to its own.
type Migration struct {
	Doc   *doc.Doc // nil for one that [Chain.Stages] adds
	To    Version
	ToAt  doc.Value
	Steps []*Step
}

// Current returns the version that migrating leads to.
func (c *Chain) Current() Version {
	switch {
	case c.Labels != nil:
		last, _ := c.Labels.Parse(c.Labels[len(c.Labels)-1], true)
		return last
	case len(c.Migrations) > 0:
		return c.Migrations[len(c.Migrations)-1].To
	case c.Oldest.Exists():
		return c.Oldest
	}
	return c.Unversioned
}

// Stages returns all that migrating does, in order: the migrations, with the steps
// that keep lists unique after the last, and then a stamp if the last label has none.
func (c *Chain) Stages() []*Migration {
	stages := slices.Clone(c.Migrations)
	if n := len(stages); n > 0 {
		last := *stages[n-1]
		last.Steps, stages[n-1] = slices.Concat(last.Steps, c.unique), &last
	}
	if c.lacksLastMigration() {
		stages = append(stages, &Migration{To: c.Current(), ToAt: c.Setting.Versions.Item(len(c.Labels) - 1)})
	}
	return stages
}

// lacksLastMigration reports whether no migration leads to the last label, though saves
// of an earlier one are accepted.
func (c *Chain) lacksLastMigration() bool {
	leads := func(m *Migration) bool { return m.To.Compare(c.Current()) == 0 }
	return len(c.Labels) > 1 && !slices.ContainsFunc(c.Migrations, leads) && !c.Oldest.Is(c.Current().String())
}

// Next returns the version for a new migration. Among labels, only the last can
// be that, so it may be absent.
func (c *Chain) Next() Version {
	if c.lacksLastMigration() {
		return c.Current()
	}
	return c.Current().Next()
}

// Without returns the chain less the migration to a version, or nil if it has
// no such migration.
func (c *Chain) Without(version string) *Chain {
	i := slices.IndexFunc(c.Migrations, func(m *Migration) bool { return m.To.Is(version) })
	if i < 0 {
		return nil
	}
	shorter := *c
	shorter.Migrations = slices.Delete(slices.Clone(c.Migrations), i, i+1)
	return &shorter
}

// mayRename reports whether a step's table may hold ids of the kinds.
func (s *Step) mayRename(kinds []string) bool {
	return s.Kind == "" && !s.ByIndex || slices.Contains(kinds, s.Kind)
}

// Renamed returns the ids of the kinds that any table has a line for.
func (c *Chain) Renamed(kinds []string) (ids []string) {
	for _, m := range c.Migrations {
		for _, s := range m.Steps {
			if s.mayRename(kinds) {
				ids = slices.AppendSeq(ids, maps.Keys(s.Table))
			}
		}
	}
	return ids
}

// Successor follows one of the [Chain.Renamed] ids through every table, and
// returns its last target, which is null if it is removed. The answer is not sure
// if a step has a condition or names no kind, or if two steps disagree.
func (c *Chain) Successor(kinds []string, id string) (target doc.Value, sure bool) {
	sure = true
	for _, m := range c.Migrations {
		// Steps with a line for the same id cover different places of a save.
		before, first := id, doc.Value{}
		for _, s := range m.Steps {
			if !s.mayRename(kinds) {
				continue
			}
			if again := s.Table[before]; again.Exists() && first.Exists() {
				sure = sure && again.Text() == first.Text()
			} else if next := s.Table[id]; next.Exists() {
				target, sure = next, sure && s.When == nil && s.Kind != ""
				id, _ = next.ID()
				first = cmp.Or(first, next)
				if s.Kind != "" {
					kinds = []string{s.Kind} // another kind may have the new id too
				}
			}
		}
	}
	return target, sure
}
