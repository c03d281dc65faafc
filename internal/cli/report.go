package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/present/report"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report --output FILE",
		Short: "Write the content and its numbers as one web page",
		Long: `Report writes one HTML page that works offline. It has the entries, the constants,
each formula's curve and limits, a dependency tree of the numbers, currency flows,
simulated fights and the open findings.

On the page, click a heading to sort by it, again to reverse the order, and a third
time to restore it. Point at an id for its file and line, or at a reference for its
text. Point at a curve, touch it or use the arrow keys to read its values. A rounded
figure starts with "≈", and a limit that is only a bound with "≥" or "≤".

If the project has errors, it still writes the page, and exits with status 1.`,
		Example:           `  contentc report --output report.html`,
		Args:              arguments(0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	output := cmd.Flags().StringP("output", "o", "", "write the page to `FILE` (required)")
	force := cmd.Flags().Bool("force", false, "overwrite a file that is not an earlier report, but never a project file")
	title := cmd.Flags().String("title", "", "use `TEXT` as the page's title (default: the name of the project's folder)")
	runs := cmd.Flags().Int("runs", 0, "simulate `N` fights for each cell, or none with 0 (default: about 1,000 per scenario)")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *output == "" {
			return misuse(cmd, errors.New("say where to write, with --output FILE"))
		}
		return checkRuns(cmd, *runs, 0)
	}
	cmd.RunE = a.inProject(reads, func(p *workspace.Project, _ []string) (err error) {
		var played []*sim.Result
		if p.Fights != nil && !p.HasErrors() && (*runs > 0 || !cmd.Flags().Changed("runs")) {
			if played, err = a.survey(cmd.Context(), p, *runs); err != nil {
				return err
			}
		}
		page, err := report.Page(p.Game, report.Options{
			Title: cmp.Or(*title, filepath.Base(p.Dir)), Played: played,
			File: func(name string) string { return workspace.Relative(p.Dir, p.Path(name)) },
		})
		if err != nil {
			return err
		}
		name := a.ws.Abs(*output)
		out := p.Output()
		out.Force, out.Mark = *force, workspace.ReportMark
		if err := out.Write(name, page); err != nil {
			return a.ws.CannotWrite(err)
		}
		a.out.Linef("wrote %s", a.ws.Rel(name))
		return cmp.Or(p.Err(), failIf(slices.ContainsFunc(played, func(r *sim.Result) bool { return r.Failure != nil })))
	})
	return cmd
}

// survey plays the scenarios, and prints why any could not be finished.
func (a *app) survey(ctx context.Context, p *workspace.Project, runs int) ([]*sim.Result, error) {
	ctx, bar, done := a.startWork(ctx, "fight")
	played, err := sim.Survey(ctx, p.Fights, sim.Options{Seed: sim.DefaultSeed, Runs: runs, Progress: bar.show})
	done()
	for _, r := range played {
		if r.Failure != nil {
			a.err.Findings(p.Shown(r.Failure.Finding))
			a.complain(errors.New(r.Failure.Advice))
		}
	}
	return played, err
}
