package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show KIND ID",
		Short: "Print one entry, and what refers to it",
		Long: `Show prints one entry as a sheet, with its text as players read it, what it
comes with and what it is barred from, and then every place that refers to it.

In a project with errors it shows what could be read, and exits with status 1.`,
		Example: `  contentc show class thief
  contentc show skill plate --format json`,
		Args:              arguments(0, "KIND", "ID"),
		ValidArgsFunction: a.completeFrom(kindThenID),
	}
	format := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := a.open()
		if err != nil {
			return err
		}
		entry, err := p.entry(args[0], args[1])
		switch {
		case err == nil:
			if err := a.answer(p.views().Entry(entry), *format); err != nil {
				return err
			}
		case p.hasErrors():
			a.complain(err) // the errors that follow may be why
		default:
			return err
		}
		return a.refuse(p)
	}
	return cmd
}
