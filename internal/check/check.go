// Package check loads a project and finds what is wrong with it.
//
// The work is two lists of phases, [reading] and [checking]. Each phase reports all
// that it finds, and marks what it has found invalid. Later phases go on, but say
// nothing that rests on an invalid value. That is how one run finds every mistake,
// and one mistake gives one finding.
//
// A phase adds its results to the game and leaves documents as they were parsed,
// so a load through a [files.Overlay] reuses those of the load before.
package check

import (
	"io/fs"
	"sync"

	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/saves/lock"
	"github.com/contentc/contentc/internal/suite"
	"github.com/contentc/contentc/loader/diag"
)

// A phase is one step of a load. It may use the results of those before it. Its
// error is a file that cannot be read.
type phase func(load) error

// After the manifest, each stack of the game and its mods is read,
var reading = []phase{
	load.compileSchemas,
	load.readKinds,
	load.resolveEntries, // mods and inheritance
	load.checkEngine,
	load.countFiles,
}

// and then it is checked.
var checking = []phase{
	load.explainMissed,
	load.readSaves,
	load.checkEntries, // schemas, ids and references
	load.checkConditions,
	load.checkLoops,
	load.checkPaths,
	load.compileNumbers, // constants, formulas and modifiers
	load.compileFights,
	load.checkRanges,
	load.checkRules,
	load.checkConstantRules,
	load.checkFlows,
	load.checkText,
	load.checkTranslations,
	load.checkStatements,
	load.checkSaves,
	load.checkTests,
	load.checkModFiles,
	load.checkUnused, // reads the symbols, so no later phase may add one
	load.joinHeirs,
	load.joinRepeats,
}

// Options adjust [Load].
type Options struct {
	game.Pick
	Strict         bool // every warning is an error
	IgnoreBaseline bool
	Often          bool // the tree will be loaded many times, so it pays to remember more
	IgnoreTests    bool
	Constants      []calc.Override
	Fields         []project.Override
	Past           engine.Past // may be nil
}

// Load reads and checks the project whose manifest is at the top of fsys. Bad
// content is not an error: it gives a game with findings, holding whatever could
// be read.
func Load(fsys fs.FS, opts Options) (*game.Game, error) {
	m, findings, err := manifest.Read(fsys)
	if err != nil {
		return nil, err
	}
	var background sync.WaitGroup
	background.Go(m.Prepare)
	defer background.Wait()

	s := &session{opts: opts, shelf: newShelf()}
	if m.Tests.Exists() && !opts.IgnoreTests {
		s.tests = sync.OnceValues(func() (suite.Files, error) { return suite.Read(fsys, m) })
		background.Go(func() { _, _ = s.tests() }) // checkTests gets the same answer
	}
	checked, err := s.plan(fsys, m, findings)
	if err == nil {
		err = run(reading, s.stacks)
	}
	if err == nil {
		s.gatherSaved()
		err = run(checking, checked)
	}
	if err != nil {
		return nil, err
	}
	s.picked.join(checked)
	return s.picked.finish()
}

// Reload loads a game again from other files, with the mods that it has.
func Reload(g *game.Game, fsys fs.FS, opts Options) (*game.Game, error) {
	opts.Pick = g.Pick
	return Load(fsys, opts)
}

func run(phases []phase, loads []load) error {
	for _, l := range loads {
		for _, phase := range phases {
			if err := phase(l); err != nil {
				return err
			}
		}
	}
	return nil
}

// A session is one call of [Load].
type session struct {
	*shelf
	opts   Options
	tests  func() (suite.Files, error) // nil if there are none to read
	stacks []load                      // all that are read
	picked load                        // the one that is returned

	flooded bool // some stack has passed the limit on findings
}

// A load is one stack on its way through the phases.
type load struct {
	*game.Game
	*session
	named      *[]string             // the files of the kinds and the numbers
	statements *[]statement          // that checkText has found
	owners     func() project.Owners // not to be called before the entries are resolved
}

func (l load) compileNumbers() (err error) {
	var findings []diag.Finding
	if l.Calc, findings, err = calc.Load(l.Content, l.opts.Constants...); err == nil {
		l.report(findings...)
		l.Files, *l.named = l.Files+len(l.Calc.Files), append(*l.named, l.Calc.Files...)
	}
	return err
}

func (l load) checkRanges() error {
	l.report(bounds.Check(loadout.New(l.Calc, l.Fights), l.Findings)...)
	return nil
}

func (l load) compileFights() (err error) {
	var findings []diag.Finding
	l.Fights, findings, err = fight.Load(l.Calc)
	if l.report(findings...); l.Fights != nil {
		l.Files++ // its rules
	}
	return err
}

// readSaves reads the migrations and the lock.
func (l load) readSaves() (err error) {
	var findings []diag.Finding
	if l.Saves, findings, err = saves.Load(l.Content.FS, l.Content.Manifest.Saves); err != nil {
		return err
	}
	l.report(findings...)
	l.Lock, findings, err = lock.Read(l.Content.FS)
	l.report(findings...)
	return err
}

// checkSaves holds the content of all the stacks to the migrations and the lock.
func (l load) checkSaves() error {
	if l.Game != l.picked.Game {
		return nil
	}
	findings, err := l.Lock.Check(l.Saved, l.Saves)
	l.report(findings...)
	return err
}
