package cli

import (
	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/compare"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/present/view"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [REV [REV]]",
		Short: "Show what changed in the game between two git revisions",
		Long: `Diff compares two versions of the game: entries field by field, renames, constants,
tooltips, formulas, saves, and each scenario's results with the same random seed.
It ignores file formats, layout, and the order of entries and keys.

With no REV it compares HEAD with the working tree. With one, it compares that git
revision with the working tree, and with two, or with A..B, those revisions.
A...B compares B with the commit where it left A. It changes no file.

Markdown is for a pull request: long sections are cut to fit in one comment.

It exits with status 1 if the newer version has errors, errors prevent a part of the
comparison, or a fight cannot finish. Differences alone give status 0. An unknown
revision, or a folder outside git, gives status 2.`,
		Example: `  contentc diff
  contentc diff v1.0 v1.1 --runs 0
  contentc diff origin/main...HEAD --format markdown`,
		Args:              arguments(2),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var opts sim.Options
	flags := cmd.Flags()
	flags.Uint64Var(&opts.Seed, "seed", sim.DefaultSeed, "use `N` as the random seed")
	flags.IntVar(&opts.Runs, "runs", 0, "simulate `N` fights for each scenario, or none with 0 (default: the scenario's runs)")
	a.formatFlag(cmd, formatMarkdown)
	cmd.RunE = func(cmd *cobra.Command, revisions []string) error {
		if err := checkRuns(cmd, opts.Runs, 0); err != nil {
			return err
		}
		dir, err := a.ws.Nearest()
		if err != nil {
			return err
		}
		versions, err := a.ws.LoadVersions(cmd.Context(), dir, revisions...)
		if err != nil {
			return err
		}
		defer versions.Close()
		diff := compare.Games(versions.Old.Game, versions.New.Game, compare.Options{Local: versions.New.Ignored(cmd.Context())})

		var played []compare.Scenario
		if opts.Runs > 0 || !flags.Changed("runs") {
			ctx, bar, done := a.startWork(cmd.Context(), "fight")
			opts.Progress = bar.show
			played, err = diff.Play(ctx, opts)
			if done(); err != nil {
				return err
			}
		}
		return a.answerDiff(view.NewDiff(versions, diff, opts.Seed, played))
	}
	return cmd
}

func (a *app) answerDiff(result view.Diff) error {
	if a.format == formatMarkdown {
		result.PrintMarkdown(a.out)
	} else if err := a.answer(result); err != nil {
		return err
	}
	result.PrintCaveats(a.err)
	return failIf(result.Failed())
}
