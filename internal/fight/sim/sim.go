// Package sim plays a scenario many times, and sums up what happened.
//
// Each fight's dice depend only on the seed and the fight's number, so any one
// can be replayed alone, and two versions of a game can meet the same luck.
// Fights are played in batches of a fixed size, whose sums are joined in order,
// so a result does not depend on the number of cores. Only sums are kept.
package sim

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/shell"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/project"
)

// Options adjust [Run].
type Options struct {
	Seed     uint64
	Runs     int                   // for each cell; 0 is the scenario's own
	Chosen   []*project.Entry      // for the first axes, the only entry to play
	Progress func(done, total int) // in fights; may be nil
}

// Dice returns the dice of one fight. Fights are numbered from 1.
func Dice(seed uint64, number int) fight.Dice {
	return fight.NewDice(scramble(seed), scramble(uint64(number)))
}

// scramble is SplitMix64's finaliser, which keeps near seeds from rolling alike.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A FightError is a fight that could not be played to its end. Its message says
// how to see it again.
type FightError struct {
	Scenario string
	Chosen   []string
	Seed     uint64
	Number   int
	Err      error
}

func (e *FightError) Error() string {
	command := fmt.Sprintf("contentc sim %s --seed %d --log --fight %d", shell.Word(e.Scenario, "._-"), e.Seed, e.Number)
	if len(e.Chosen) > 0 {
		command += " --cell " + shell.Word(strings.Join(e.Chosen, ","), "._-,")
	}
	return fmt.Sprintf("a fight could not be finished; %q replays it", command)
}

func (e *FightError) Unwrap() error { return e.Err }

// Run plays each cell of a scenario. An error is the context's, or a [*FightError].
func Run(ctx context.Context, rules *fight.Rules, s *fight.Scenario, opts Options) (*Result, error) {
	if opts.Runs == 0 {
		opts.Runs = s.Runs
	}
	result := newResult(s, opts)
	casts := Casts(s, opts.Chosen...)
	for i, chosen := range casts {
		total, err := playCell(ctx, rules, s.Cast(chosen), opts, func(done int) {
			if opts.Progress != nil {
				opts.Progress(i*opts.Runs+done, len(casts)*opts.Runs)
			}
		})
		ids := xslices.Map(chosen, func(e *project.Entry) string { return e.ID })
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			err.Scenario, err.Chosen = s.Entry.ID, ids
			return nil, err
		}
		result.Cells = append(result.Cells, total.cell(s, ids))
	}
	return result, nil
}

// Casts returns each choice of entries for a scenario's axes, row by row. The
// first axes may be chosen already.
func Casts(s *fight.Scenario, chosen ...*project.Entry) [][]*project.Entry {
	casts := [][]*project.Entry{chosen}
	for _, axis := range s.Axes[len(chosen):] {
		var longer [][]*project.Entry
		for _, cast := range casts {
			for _, id := range axis.Kind.IDs() {
				longer = append(longer, append(slices.Clip(cast), axis.Kind.Entry(id)))
			}
		}
		casts = longer
	}
	return casts
}

// playCell plays one cast. Of the fights that fail, it returns the first.
func playCell(ctx context.Context, rules *fight.Rules, s *fight.Scenario, opts Options, progress func(done int)) (*tally, *FightError) {
	const batch = 8 // fights that are summed together

	// A fight that loops is slow to fail, so none is started after one that has.
	var failed atomic.Int64
	failed.Store(math.MaxInt64)
	playBatch := func(start int) *tally {
		t := newTally(s)
		for number := start + 1; number <= min(start+batch, opts.Runs) && int64(number) < failed.Load() && ctx.Err() == nil; number++ {
			if err := t.play(rules, s, Dice(opts.Seed, number)); err != nil {
				t.err = &FightError{Seed: opts.Seed, Number: number, Err: err}
				failed.Store(int64(number))
				break
			}
		}
		return t
	}

	total := newTally(s)
	wave := 32 * batch * runtime.GOMAXPROCS(0) // fights whose sums are held at once
	for done := 0; done < opts.Runs && ctx.Err() == nil; done += wave {
		progress(done)
		var starts []int
		for start := done; start < min(done+wave, opts.Runs); start += batch {
			starts = append(starts, start)
		}
		for _, t := range par.Map(starts, playBatch) {
			if t.err != nil {
				return nil, t.err
			}
			total.add(t)
		}
	}
	return total, nil
}
