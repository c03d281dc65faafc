package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table FORMULA input=FROM..TO[:STEP]... [input=value...]",
		Short: "Print a formula's values as a table or a plot",
		Long: `Table evaluates a formula over a range of one or two inputs. With two, the first
gives the rows and the second the columns. Every other input needs a value or a
default. Only the modifiers given by --with apply.

  level=1..20       steps of 1; 20..1 counts down
  share=0..1:0.25   steps of 0.25
  level=1,5,10..12  each value in the list
  level             every allowed value; if the input is not an integer,
                    11 values across its range (101 with --plot)
  level=20          one fixed value

--plot draws the first range as a curve, or as bars for ids or choices. Each value
of a second range, up to 26, is drawn with its own letter.

If the formula fails for some values, their cells are left empty, the first failure
is reported, and the exit status is 1.`,
		Example: `  contentc table max_juice grey_matter=0..20:5
  contentc table mastery skill --plot
  contentc table stat_price class stat current=10
  contentc table recovery seconds=1,2,4 --with class:thief --format csv`,
		ValidArgsFunction: a.completeFrom(func(p *workspace.Project, args []string, typed string) []string {
			if len(args) == 0 {
				return p.Calc.FormulaNames()
			}
			return formulaThenInputs(p, args, typed)
		}),
	}
	with := a.withFlag(cmd)
	plot := cmd.Flags().Bool("plot", false, "draw a plot instead of a table")
	a.formatFlag(cmd, formatCSV)
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return misuse(cmd, errors.New("missing FORMULA"))
		}
		if *plot && a.format != formatText {
			return misuse(cmd, errors.New("--plot draws in text; leave out --format"))
		}
		return nil
	}
	cmd.RunE = a.withChanges(cmd, func(p *workspace.Project, args []string) error {
		parse := balance.ParseTable
		if *plot {
			parse = balance.ParseCurve
		}
		q, err := parse(p.Calc, args[0], args[1:], *with)
		if err != nil {
			return a.blame(p, err)
		}
		t := view.NewTable(q)
		switch {
		case *plot:
			err = t.Plot(a.out)
		case a.format == formatJSON:
			err = a.out.JSON(t.JSON())
		case a.format == formatCSV:
			err = balance.WriteCSV(a.out, t.Cells())
		default:
			t.Print(a.out)
		}
		return cmp.Or(err, a.blame(p, t.Err()))
	})
	return cmd
}
