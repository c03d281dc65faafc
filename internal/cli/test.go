package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/suite"
	"github.com/contentc/contentc/internal/suite/mutate"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [FILTER]",
		Short: "Run the game's own tests of its fights, formulas, rules and saves",
		Long: `Test runs the checks in the files listed under "tests" in the manifest. With FILTER,
it runs only those whose name or file name contains FILTER. It exits with status 1
if a check fails.

With --mutate, it then changes each constant, comparison, condition and rule in
turn, in memory. It lists the changes that neither the tests nor "contentc check"
detect. Each one shows that a test is missing.`,
		Example: `  contentc test
  contentc test back_door
  contentc test --mutate
  contentc test --format junit > results.xml`,
		Args: arguments(1),
	}
	mutating := cmd.Flags().Bool("mutate", false, "find missing tests by making small changes to the game")
	a.formatFlag(cmd, formatGitHub, formatJUnit)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *mutating && a.format == formatJUnit {
			return misuse(cmd, errors.New("JUnit has no place for what --mutate finds; choose another --format"))
		}
		return nil
	}
	cmd.RunE = a.inProject(reads, func(p *workspace.Project, args []string) error {
		runner, checks, err := p.Suite(strings.Join(args, ""))
		if err != nil {
			return err
		}
		tested := view.Of(p).Tests(checks, runner.Run(checks))
		if *mutating && tested.Failed == 0 {
			if tested.Mutation, err = a.mutate(cmd.Context(), p, runner, checks); err != nil {
				return err
			}
		}
		switch a.format {
		case formatJUnit:
			err = tested.JUnit(a.out)
		case formatGitHub:
			a.annotate(tested.Annotations())
			tested.PrintSummary(a.out)
		default:
			err = a.answer(tested)
		}
		return cmp.Or(err, failIf(tested.Failed > 0))
	})
	return cmd
}

func (a *app) mutate(ctx context.Context, p *workspace.Project, runner *suite.Runner, checks []suite.Check) (*view.Mutation, error) {
	ctx, bar, done := a.startWork(ctx, "change")
	defer done()
	mutants := mutate.All(p.Game)
	survivors, err := mutate.Survivors(ctx, runner, checks, mutants, bar.show)
	return view.Of(p).Mutation(len(mutants), survivors), err
}
