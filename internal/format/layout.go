package format

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
)

// A Layout is what the manifest says of the entries in a file.
type Layout struct {
	Entries []doc.Path // from the top; by default the items of a list, or else the file
	Splits  []Split
	Fields  []doc.Path // from an entry; a table's headers match them in any letter case

	// HeaderRows says, by their first cells, whether rows under a table's header
	// are part of it or entries.
	HeaderRows map[string]bool

	Texts bool // a table holds translations, so its cells are all text
}

// A Split says that the text at a path from an entry is a list.
type Split struct {
	Path      doc.Path
	Separator string
}

// rowsAreEntries reports whether each entry is a whole row of a table.
func (l *Layout) rowsAreEntries() bool {
	return !slices.ContainsFunc(l.Entries, func(p doc.Path) bool { return len(p.Steps) != 1 || p.Steps[0].Deep })
}

// A cursor follows a layout's paths down a file. It needs no document, so it
// serves for a table's headers too.
type cursor []remainder

// A remainder is what is left of one path.
type remainder struct {
	steps []doc.Step
	split *Split // nil for a field
}

// top returns the cursor for the top value of a file.
func (l *Layout) top(kind doc.Kind) (c cursor) {
	entries := l.Entries
	if len(entries) == 0 {
		entries = []doc.Path{{}}
		if kind == doc.List {
			entries[0].Steps = []doc.Step{{Op: doc.AnyItem}}
		}
	}
	for _, entry := range entries {
		for i, s := range l.Splits {
			c = append(c, remainder{slices.Concat(entry.Steps, s.Path.Steps), &l.Splits[i]})
		}
		for _, field := range l.Fields {
			c = append(c, remainder{steps: slices.Concat(entry.Steps, field.Steps)})
		}
	}
	return c
}

// enter returns the cursor for the member or the item that a step leads to.
func (c cursor) enter(step doc.Step) (inner cursor) {
	add := func(t remainder) {
		if !slices.ContainsFunc(inner, func(u remainder) bool { return u.split == t.split && slices.Equal(u.steps, t.steps) }) {
			inner = append(inner, t)
		}
	}
	for _, t := range c {
		if len(t.steps) == 0 {
			continue
		}
		next := t.steps[0]
		if next.Deep {
			add(t)
		}
		if next.Deep = false; next == step || next.IsWildcard() {
			add(remainder{t.steps[1:], t.split})
		}
	}
	return inner
}

// split returns the split whose path ends here, or nil.
func (c cursor) split() *Split {
	for _, t := range c {
		if t.split != nil && len(t.steps) == 0 {
			return t.split
		}
	}
	return nil
}

// names returns the keys that the paths ask for here.
func (c cursor) names() (names []string) {
	for _, t := range c {
		if len(t.steps) > 0 && t.steps[0].Op == doc.ByName {
			names = append(names, t.steps[0].Name)
		}
	}
	return names
}
