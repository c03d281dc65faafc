package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show KIND [ID]",
		Short: "Print an entry and what refers to it, or list a kind's ids",
		Long: `Show prints an entry with its placeholders filled in, followed by every place that
refers to it, including expressions and keys. With no ID, it lists the entries of
the kind, one on each line, starting with the id.

A reference is followed by its target's name, or by "(not found)". Fields in the
kind's "carries" appear under "Comes with", and those in its "bars" under "Barred
from". If the entry inherits or a mod changes it, "Written in" says where each
field comes from.

If the project has errors, it prints what it could read, lists the first errors on
standard error, and exits with status 1.`,
		Example: `  contentc show class
  contentc show class thief
  contentc show skill plate --format json`,
		Args:              arguments(1, "KIND"),
		ValidArgsFunction: a.completeFrom(kindThenID),
	}
	a.formatFlag(cmd)
	cmd.RunE = a.inProject(reads, func(p *workspace.Project, args []string) error {
		if len(args) == 1 {
			kind, err := p.FindKind(args[0])
			if err != nil {
				return a.blame(p, err)
			}
			return cmp.Or(a.answer(view.Of(p).Kind(kind)), p.Err())
		}
		entry, err := p.FindEntry(args[0], args[1])
		if err != nil {
			return a.blame(p, err)
		}
		return cmp.Or(a.answer(view.Of(p).Entry(entry)), p.Err())
	})
	return cmd
}
