package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) simCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sim [SCENARIO...]",
		Short: "Simulate fights and report the results",
		Long: `Sim plays each scenario many times, on all cores. It reports the win rate, the
length of a fight, and damage and healing by source, with 95% confidence intervals.
The same seed always gives the same output. The cell that wins most comes first. A
matrix shows only its widest margin of error; JSON has every interval.

With --set it compares the game with and without a change. With --sweep it plays
each value in a range, plots the win rate, and lists the values that keep the
results within the scenarios' bands. A --set given with --sweep applies to every
value.

It exits with status 1 if a result is outside its band or a fight cannot finish.
For such a fight, it prints the command that replays it. A sweep exits with status
1 if no value satisfies every band. Ctrl+C gives status 2.`,
		Example: `  contentc sim
  contentc sim cellar --runs 5000 --set const.back_door.chance=0.1
  contentc sim cellar --runs 200 --sweep const.back_door.chance=0..30%:5%
  contentc sim cellar --cell thief
  contentc sim cellar --log --fight 17 --cell thief --explain 12`,
		ValidArgsFunction: a.completeFrom(func(p *workspace.Project, _ []string, _ string) []string { return sim.IDs(p.Fights) }),
	}
	var run simRun
	flags := cmd.Flags()
	flags.Uint64Var(&run.Seed, "seed", sim.DefaultSeed, "use `N` as the random seed")
	flags.IntVar(&run.Runs, "runs", 0, "play `N` fights for each cell (default: the scenario's runs)")
	changes := setFlag(cmd)
	sweep := flags.StringArray("sweep", nil, "play each value in `RANGE`, written const.NAME=FROM..TO[:STEP] or KIND:ID.FIELD=FROM..TO[:STEP]")
	flags.StringSliceVar(&run.cell, "cell", nil, "play only these comma-separated `IDS`, one for each varied team; one id of a matrix plays its row")
	log := flags.Bool("log", false, "print every event of one fight, by default from the first cell")
	flags.IntVar(&run.fight, "fight", 1, "with --log, print fight number `N`")
	flags.StringSliceVar(&run.explain, "explain", nil, "with --log, show the formula steps behind these log `LINES`, or \"all\"")
	a.formatFlag(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case !*log && (flags.Changed("fight") || flags.Changed("explain")):
			return misuse(cmd, errors.New("--fight and --explain go with --log"))
		case *log && flags.Changed("runs"):
			return misuse(cmd, errors.New("--log prints one fight; choose it with --fight, not --runs"))
		case len(*sweep) > 1:
			return misuse(cmd, errors.New("--sweep takes one range; give other values with --set"))
		case *log && len(*sweep) > 0:
			return misuse(cmd, errors.New("--log prints one fight; choose its value with --set, not --sweep"))
		case run.fight < 1:
			return misuse(cmd, errors.New("fights are numbered from 1"))
		}
		return checkRuns(cmd, run.Runs, 1)
	}
	cmd.RunE = a.inProject(reads, func(baseline *workspace.Project, ids []string) error {
		if err := baseline.Err(); err != nil {
			return err
		}
		ids, err := sim.Choose(baseline.Fights, ids)
		if err != nil {
			return err
		}
		if len(ids) > 1 && (*log || len(run.cell) > 0) {
			flag := "--cell"
			if *log {
				flag = "--log"
			}
			return misuse(cmd, fmt.Errorf("%s takes one scenario; name %s", flag, phrase.List(ids, "or")))
		}
		if len(*sweep) > 0 {
			return a.sweep(cmd.Context(), baseline, ids, *changes, (*sweep)[0], run)
		}
		p, err := edit.Set(baseline, *changes)
		switch {
		case err != nil:
			return err
		case *log:
			return a.logFight(p, ids[0], run)
		}
		return a.simulate(cmd.Context(), p, baseline, ids, run)
	})
	return cmd
}

// checkRuns refuses a value of --runs that is out of range.
func checkRuns(cmd *cobra.Command, runs, least int) error {
	if cmd.Flags().Changed("runs") && (runs < least || runs > sim.MaxRuns) {
		return misuse(cmd, fmt.Errorf("--runs must be from %d to %s", least, num.Grouped(strconv.Itoa(sim.MaxRuns))))
	}
	return nil
}

// A simRun is what sim is asked to play.
type simRun struct {
	sim.Options
	cell, explain []string
	fight         int
}

// simulate plays p's scenarios, and those of the baseline if that is another project.
func (a *app) simulate(ctx context.Context, p, baseline *workspace.Project, ids []string, run simRun) error {
	ctx, bar, done := a.startWork(ctx, "fight")
	defer done()
	run.Progress = bar.show
	played := view.Scenarios{Seed: run.Seed, Scenarios: []view.Comparison{}}
	var advice []string
	for _, id := range ids {
		result, before, err := sim.Compare(ctx, p.Fights, baseline.Fights, id, run.cell, run.Options)
		if bar.wipe(); err != nil {
			return err
		}
		if result.Failure != nil {
			played.Findings, advice = append(played.Findings, result.Failure.Finding), append(advice, result.Failure.Advice)
			continue
		}
		c := view.Comparison{Result: result, Baseline: before}
		played.Scenarios, played.Findings = append(played.Scenarios, c), append(played.Findings, c.Misses()...)
		if a.format == formatText {
			c.Print(a.out, run.Seed)
			_ = a.out.Flush() // the next may take a while; Run reports a failure
		}
	}
	played.Findings = p.Shown(played.Findings...)
	err := a.answer(played)
	for _, text := range advice {
		a.complain(errors.New(text))
	}
	return cmp.Or(err, failIf(len(played.Findings) > 0))
}

// logFight plays one fight, and prints it blow by blow.
func (a *app) logFight(p *workspace.Project, id string, run simRun) error {
	cast, chosen, err := sim.Cast(p.Fights.Scenario(id), run.cell)
	if err != nil {
		return err
	}
	log := view.Of(p).FightLog(cast, chosen, run.Seed, run.fight)
	if err := log.Explain(run.explain); err != nil {
		return err
	}
	f, err := p.Fights.New(cast, sim.Dice(run.Seed, run.fight))
	if err == nil {
		if a.format == formatText {
			log.Stream(a.out)
		}
		err = cmp.Or(log.Watch(f), a.answer(log))
	}
	if cause, ok := errors.AsType[*expr.Error](err); ok {
		return &workspace.ContentError{Findings: p.Shown(cause.Finding), Reason: "the fight could not be finished"}
	}
	return err
}
