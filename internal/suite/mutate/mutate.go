// Package mutate measures a game's tests: it makes one small change after
// another to the game, in memory, and lists those that nothing notices.
package mutate

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/suite"
	"github.com/contentc/contentc/loader/diag"
)

// A Mutant is one change.
type Mutant struct {
	diag.Location
	Change string `json:"change"`

	changes suite.Changes
}

// All returns the changes to a game's constants, comparisons, conditions and
// rules, in order of place.
func All(g *game.Game) []Mutant {
	all := slices.Concat(ofConstants(g), ofExpressions(g), ofSchemas(g))
	slices.SortStableFunc(all, func(a, b Mutant) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	// Children share the expressions of their parent, and kinds may share a schema.
	type change struct {
		diag.Location
		says string
	}
	same := xslices.GroupBy(all, func(m Mutant) change { return change{m.Location, m.Change} })
	return xslices.Map(same, func(group []Mutant) Mutant { return group[0] })
}

// Survivors returns the mutants that cause no error and fail none of the checks,
// all of which must pass on the runner's own game. Before each, it calls progress.
func Survivors(ctx context.Context, r *suite.Runner, checks []suite.Check, mutants []Mutant, progress func(done, total int)) ([]Mutant, error) {
	var (
		mu      sync.Mutex
		started int
		failure error
	)
	report := func(err error) {
		mu.Lock()
		defer mu.Unlock()
		if failure = cmp.Or(failure, err); err == nil {
			progress(started, len(mutants))
			started++
		}
	}
	survivors := par.Collect(mutants, func(run []Mutant) (survivors []Mutant) {
		for _, m := range run {
			if report(ctx.Err()); ctx.Err() != nil {
				break
			}
			changed, err := r.With(m.changes)
			if err != nil {
				report(err)
			} else if !diag.HasErrors(changed.FindingsSince(r)) && changed.Passes(checks) {
				survivors = append(survivors, m)
			}
		}
		return survivors
	})
	return survivors, failure
}

// replace returns the changes that put some JSON in the place of a value.
func replace(v doc.Value, text string) suite.Changes {
	return suite.Changes{Edits: []suite.Edit{{At: v, Value: suite.Literal(text)}}}
}
