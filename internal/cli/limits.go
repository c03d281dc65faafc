package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) limitsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "limits [FORMULA...] [input=value...]",
		Short: "Find each formula's minimum and maximum",
		Long: `Limits finds each formula's minimum and maximum over all of its inputs and all the
entries that can modify it. An exact limit comes with the inputs and entries that
produce it. A bound is never exceeded, but may not be reached.

input=value fixes that input in every formula that has it. Other inputs vary, even
if they have a default. A value that fits only some formulas is noted under the
others.

With --with, only the given entries' modifiers apply, in each formula that has the
role. With --bare, no modifiers apply.

If the project has errors, it finds what it can and exits with status 1.`,
		Example: `  contentc limits
  contentc limits skill=50
  contentc limits recovery --with class:thief`,
		ValidArgsFunction: a.completeFrom(formulasOrInputs),
	}
	with := a.withFlag(cmd)
	bare := cmd.Flags().Bool("bare", false, "apply no modifiers")
	cmd.MarkFlagsMutuallyExclusive("with", "bare")
	a.formatFlag(cmd)
	cmd.RunE = a.withChanges(cmd, func(p *workspace.Project, args []string) error {
		queries, err := balance.ParseMany(p.Calc, args, *with)
		if err != nil {
			return a.blame(p, err)
		}
		limits := view.Of(p).Limits(queries, len(*with) == 0 && !*bare)
		if err := cmp.Or(a.answer(limits), p.Err()); err != nil || len(limits.Faults) == 0 {
			return err
		}
		return &workspace.ContentError{Findings: p.Shown(limits.Faults...)}
	})
	return cmd
}
