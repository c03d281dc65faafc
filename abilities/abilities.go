// Package abilities gives a running game the numbers that contentc has checked:
// its constants, the tooltips that state them, any formula step by step, and the
// skills that a class may never learn.
//
// It knows no game. Kinds, ids and formulas are whatever the project's manifest
// says, and the same evaluator serves this package, "contentc explain" and the
// fights, so they cannot disagree. Numbers are exact, and each *big.Rat that is
// returned is the caller's to keep or change.
package abilities

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader"
	"github.com/contentc/contentc/loader/diag"
)

// ClassAbilities answers questions about one project. It is safe for concurrent use.
type ClassAbilities struct{ calc *calc.Calc }

// New returns the abilities of a project. It refuses one that has errors, and
// names the first; [loader.Project.Findings] has them all.
func New(p *loader.Project) (*ClassAbilities, error) {
	if p == nil {
		return nil, errors.New("the project is nil")
	}
	g := game.Open((*game.Sealed)(p))
	for _, f := range g.Findings {
		if f.Severity == diag.Error {
			return nil, fmt.Errorf("the project has errors; the first is %s: %s", f.Location, f.Message)
		}
	}
	return &ClassAbilities{g.Calc}, nil
}

// Constant returns the number at a path in the constants table, such as
// "back_door.chance" or "pulse_song.faster[0]".
func (a *ClassAbilities) Constant(path string) (*big.Rat, error) {
	c, err := a.calc.FindConstant(path)
	if err != nil {
		return nil, err
	}
	v, err := c.Value()
	if err != nil {
		return nil, err
	}
	if v.Kind() != doc.Number {
		return nil, fmt.Errorf("the constant %s is %s, not a number", doc.Quote(path), v.Describe())
	}
	n, err := v.Num()
	if err != nil {
		return nil, err
	}
	return n.Big(), nil
}

// Tooltip returns an entry's first text, with its placeholders filled in. For an
// entry with none, it is that of the first entry that it carries which has
// some, so a class gives its ability's.
func (a *ClassAbilities) Tooltip(kind, id string) (string, error) {
	entry, err := a.calc.Entry(kind, id)
	if err != nil {
		return "", err
	}
	for _, held := range calc.Expand([]calc.Held{{Entry: entry}}) {
		if texts := held.Entry.Texts(); len(texts) > 0 {
			return held.Entry.Text(texts[0]), nil
		}
	}
	return "", fmt.Errorf("the %s %s has no text, and carries nothing that has", kind, doc.Quote(id))
}
