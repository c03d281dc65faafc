package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

// sweep plays some scenarios with each value of NAME=RANGE, on top of any other changes.
func (a *app) sweep(ctx context.Context, p *workspace.Project, ids, changes []string, sweep string, run simRun) error {
	const mostValues = 1000

	name, text := edit.CutChange(sweep)
	values, err := balance.ParseSweep(text)
	switch {
	case text == "":
		return fmt.Errorf("--sweep takes const.NAME=FROM..TO or KIND:ID.FIELD=FROM..TO, not %s", doc.Quote(sweep))
	case err != nil:
		return err
	case len(values) > mostValues:
		return errors.New("--sweep is past the limit of 1,000 values; give a larger step, as in FROM..TO:STEP")
	}
	ctx, bar, done := a.startWork(ctx, "")
	defer done()
	run.Progress = bar.show
	result := view.Sweep{Name: name, Seed: run.Seed}
	for i, value := range values {
		bar.noun = fmt.Sprintf("value %d of %d, fight", i+1, len(values))
		point := view.SweepPoint{Value: value}
		changed, err := edit.Set(p, append(slices.Clip(changes), name+"="+value.String()))
		if refusal, ok := errors.AsType[*workspace.ContentError](err); ok {
			point.Findings = refusal.Findings
		} else if err == nil {
			err = playPoint(ctx, changed, ids, run, &point)
		}
		if bar.wipe(); err != nil && point.Findings == nil {
			return err
		}
		result.Add(point)
	}
	return cmp.Or(a.answer(result), failIf(len(result.Keep) == 0))
}

func playPoint(ctx context.Context, p *workspace.Project, ids []string, run simRun, point *view.SweepPoint) error {
	for _, id := range ids {
		played, err := sim.Play(ctx, p.Fights, id, run.cell, run.Options)
		if err != nil {
			return err
		}
		if played.Failure != nil {
			point.Scenarios, point.Findings = nil, p.Shown(played.Failure.Finding)
			break
		}
		point.Scenarios = append(point.Scenarios, played)
	}
	return nil
}
