package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/loader/diag"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find the errors in a project",
		Long: `Check reports files that do not parse, values that do not match their schema,
references to missing entries, and rules that fail.

It always checks whole projects, since a change to one file can break another.
With no PATH, it checks the nearest project at or above the current folder, or else
every project below it. A PATH selects the nearest project at or above it, and a
folder also selects every project below it. The search skips hidden folders,
testdata and links to folders; name one of those to check it. Several projects give
one report.

It checks the base game, and then each mod on top of the mods that it needs. With
--mod it checks only those mods together, and warns where they conflict.

--fix and --write-baseline cannot be combined with --staged.`,
		Example: `  contentc check
  contentc check --staged                # what "git commit" would record
  contentc check --watch                 # check again whenever a file is saved
  contentc check --fix                   # fix what is certain
  contentc check --fix --unsafe-fixes    # also fix likely typos
  contentc check --write-baseline        # from now on, only new findings fail
  contentc check --strict --format github game/data`,
	}
	a.formatFlag(cmd, formatGitHub, formatSARIF)
	var run checkRun
	cmd.Flags().BoolVar(&run.staged, "staged", false, "check the files staged in git instead of the working files")
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&run.fix, "fix", false, "apply the fixes that are certain, then report what is left")
	cmd.Flags().BoolVar(&run.unsafeFixes, "unsafe-fixes", false, "with --fix, also apply guesses, such as the closest name for a typo")
	cmd.Flags().BoolVar(&run.writeBaseline, "write-baseline", false, "record the current findings in contentc.baseline, so that only new ones fail")
	watch := cmd.Flags().Bool("watch", false, "check again whenever a file changes, until stopped")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if run.staged && (run.fix || run.writeBaseline) {
			return errors.New("--fix and --write-baseline change the working files, so they cannot go with --staged")
		}
		if run.unsafeFixes && !run.fix {
			return misuse(cmd, errors.New("--unsafe-fixes goes with --fix"))
		}
		if *watch && (run.staged || run.fix || run.writeBaseline) {
			return errors.New("--watch only reads the working files, so it cannot go with --staged, --fix or --write-baseline")
		}
		if *watch {
			return a.watch(cmd.Context(), paths)
		}
		checked, err := a.check(cmd.Context(), paths, run)
		if err != nil {
			return err
		}
		if err := a.printReport(checked); err != nil {
			return err
		}
		failed := diag.HasErrors(checked.Findings) || (*strict && len(checked.Findings) > 0)
		if failed && run.staged && a.format == formatText {
			a.out.Linef(`Only what is staged was checked: "git add" each file that is new or fixed`)
		}
		if run.fix && !run.unsafeFixes && a.format == formatText && slices.ContainsFunc(checked.Findings, func(f diag.Finding) bool { return f.Fix == diag.Guess }) {
			a.out.Linef("--fix applies only what is certain; add --unsafe-fixes for the likely typos")
		}
		return failIf(failed)
	}
	return cmd
}

// A checkRun is what check is asked to do.
type checkRun struct {
	staged, fix, unsafeFixes, writeBaseline bool

	projects []*workspace.Project // those that have been checked
	fixes    []print.Fix
}

// check loads the projects that the paths name, and merges their reports.
func (a *app) check(ctx context.Context, paths []string, run checkRun) (checked print.Report, err error) {
	changes := run.fix || run.writeBaseline
	a.ws.Pick.Each = len(a.mods) == 0
	if a.ws.ReadOnce = !changes; run.staged {
		if err := a.ws.UseIndex(ctx); err != nil {
			return checked, err
		}
		defer a.ws.Close()
	}
	dirs, err := a.ws.Discover(paths...)
	if err != nil {
		return checked, err
	}
	for _, dir := range dirs {
		if err := a.load(ctx, dir, changes, func(p *workspace.Project) error { return a.change(p, &run) }); err != nil {
			return checked, err
		}
	}
	dropped, err := a.ws.CheckLocks(ctx, run.projects)
	if checked = view.Check(run.projects, dropped); run.fix {
		checked.Fixes = append([]print.Fix{}, run.fixes...)
	}
	return checked, err
}

// change makes the changes to a project that were asked for, prints them as they
// are made, and adds the project to the run as it then is.
func (a *app) change(p *workspace.Project, run *checkRun) (err error) {
	news := a.err
	if a.format == formatText {
		news = a.out
	}
	if run.fix {
		least := diag.Certain
		if run.unsafeFixes {
			least = diag.Guess
		}
		made, after, err := edit.FixAll(p, least)
		fixes := view.Of(p).Fixes(made)
		if news.Fixes(fixes); err != nil {
			return err
		}
		p, run.fixes = after, append(run.fixes, fixes...)
	}
	if run.writeBaseline {
		if p, err = p.WriteBaseline(); err != nil {
			return err
		}
		view.Of(p).PrintBaseline(news)
	}
	run.projects = append(run.projects, p)
	return nil
}

func (a *app) printReport(checked print.Report) error {
	switch a.format {
	case formatJSON:
		return a.out.JSON(checked)
	case formatSARIF:
		return a.out.SARIF(checked.Findings, a.version())
	case formatGitHub:
		a.annotate(checked.Findings)
	default:
		a.out.ReportText(checked)
	}
	return nil
}

// annotate prints findings for GitHub, which names files from the top of the repository.
func (a *app) annotate(findings []diag.Finding) {
	top := a.ws.RepositoryTop(a.env.Getenv("GITHUB_WORKSPACE"))
	fromTop := func(file string) string { return workspace.Relative(top, a.ws.Abs(file)) }
	a.out.GitHub(diag.Sorted(doc.Relocate(findings, fromTop)))
}
