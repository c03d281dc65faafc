package check

import (
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// A statement is a text that states the constants at a path.
type statement struct {
	entry *project.Entry
	at    doc.Value
	path  doc.Path
}

// checkStatements reports a constant that a text states though nothing in play
// reads it, where the text's entry has its behaviour in the data. Such a text is
// true to the table, and not to the game.
func (l load) checkStatements() error {
	table := l.Calc.Constants
	for _, path := range l.Content.Manifest.ReadByEngine {
		l.selectConstants(path)
	}
	stated := xslices.Filter(*l.statements, func(s statement) bool { return l.behaves(s.entry) })
	if len(stated) == 0 || !l.behaviourIsWhole() {
		return nil
	}
	inPlay := l.constantsInPlay()
	for _, s := range stated {
		chosen := table.Select(s.path)
		if len(chosen) == 0 || slices.ContainsFunc(chosen, inPlay) {
			continue
		}
		c := chosen[0]
		f := s.at.ErrorfIn(s.entry.Value, diag.TextDrift,
			`the text states %s, but no formula, modifier or fight reads it; if the game's code does, list it in the manifest's "read_by_engine"`, c.Name())
		f.Subject.Rule, f.Related = c.Name(), []diag.Note{c.At.Notef("%s is here", c.Name())}
		l.report(f)
	}
	return nil
}

// behaves reports whether an entry has modifiers, or does anything in a fight.
func (l load) behaves(e *project.Entry) bool {
	return l.Fights != nil && l.Fights.Plays(e) ||
		slices.ContainsFunc(e.Kind.Setting.Modifiers, func(p manifest.Path) bool { return p.First(e.Value).Exists() })
}

// behaviourIsWhole reports whether no fault may hide an expression that reads a constant.
func (l load) behaviourIsWhole() bool {
	return l.Calc.Valid() && (l.Content.Manifest.Fights == nil || l.Fights != nil && l.Fights.Valid())
}

// constantsInPlay returns a test for the constants that are read in play, through
// others or not, or are no numbers. One that is derived only from such is in play too.
func (l load) constantsInPlay() func(*calc.Constant) bool {
	table, read := l.Calc.Constants, map[*calc.Constant]bool{}
	var mark func(path doc.Path)
	mark = func(path doc.Path) {
		for _, top := range table.Reach(path) {
			for c := range top.All() {
				if !read[c] {
					read[c] = true
					for _, source := range constantReads(c.Programs()) {
						mark(source)
					}
				}
			}
		}
	}
	for _, path := range constantReads(l.Behaviour()) {
		mark(path)
	}
	for _, path := range l.Content.Manifest.ReadByEngine {
		mark(path.Path)
	}
	var inPlay func(c *calc.Constant) bool
	inPlay = func(c *calc.Constant) bool {
		switch sources := constantReads(c.Programs()); {
		case read[c]:
			return true
		case len(c.Children) > 0:
			return slices.ContainsFunc(c.Children, inPlay)
		case len(c.Programs()) > 0 && len(c.Programs()[0].Calls) > 0:
			return true // a formula is in play
		case len(sources) > 0:
			read[c] = true // for now, since a system's equations read their own unknowns
			read[c] = !slices.ContainsFunc(sources, func(path doc.Path) bool { return !slices.ContainsFunc(table.Reach(path), inPlay) })
			return read[c]
		}
		v, err := c.Value()
		return err != nil || v.Kind() != doc.Number
	}
	return inPlay
}

func constantReads(programs []*expr.Program) []doc.Path {
	return xslices.FlatMap(programs, func(p *expr.Program) []doc.Path { return p.ReadsFrom("const") })
}
