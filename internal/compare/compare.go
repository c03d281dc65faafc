// Package compare says what differs between two loads of a game.
//
// It looks at what a load has made of the files, and not at the files: entries after
// mods and inheritance, constants as they are worked out, texts as they are filled in.
// So a change of format or layout is no change, and one edited number shows in all
// that depends on it.
//
// Either game may have errors. Nothing is concluded from what an error hides.
package compare

import (
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
)

// A Diff is all that differs between two games.
type Diff struct {
	Entries    []Entry
	Constants  []Constant
	Texts      []Text
	Formulas   []Formula
	FightRules []Field
	Saves      Saves

	// Mods has, for each mod that the games were checked with but did not pick, what
	// differs only with that mod.
	Mods []Mod

	// Hidden names the parts that an error has kept from being compared in full.
	Hidden []string

	old, new side
	pairs    []pair                    // the entries that both games have
	newIDs   map[*project.Entry]string // the new id of each old entry that is renamed
}

// A Mod is what differs only with one mod.
type Mod struct {
	Name string
	*Diff
}

// Options adjust [Games].
type Options struct {
	// Local, if set, reports whether a file of the new game is one that the old could
	// not have had, as when git ignores it. Its entries do not count as added.
	Local func(file string) bool
}

// Games compares two games in all but their fights, which [Diff.Play] plays.
func Games(old, new *game.Game, opts Options) *Diff {
	d := stacks(old, new, opts)
	d.compareSaves()
	names := xslices.Map(slices.Concat(old.Others, new.Others), modOf)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if name == "" {
			continue
		}
		if mod := stacks(withMod(old, name), withMod(new, name), opts).less(d); !mod.IsEmpty() {
			d.Mods = append(d.Mods, Mod{name, mod})
		}
	}
	return d
}

func stacks(old, new *game.Game, opts Options) *Diff {
	d := &Diff{old: newSide(old), new: newSide(new), newIDs: map[*project.Entry]string{}}
	d.compareEntries(opts.Local)
	d.compareConstants()
	d.compareTexts()
	d.compareFightRules()
	d.compareFormulas()
	return d
}

// IsEmpty reports whether nothing was found to differ.
func (d *Diff) IsEmpty() bool {
	return len(d.Entries)+len(d.Constants)+len(d.Texts)+len(d.Formulas)+len(d.FightRules)+len(d.Mods) == 0 && d.Saves.IsEmpty()
}

func (d *Diff) hide(part string) {
	if !slices.Contains(d.Hidden, part) {
		d.Hidden = append(d.Hidden, part)
	}
}
