package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FORMULA [input=value...]]",
		Short: "Evaluate a formula or a constant step by step",
		Long: `Explain evaluates a formula, and prints each step with its amount, the running
total, and its file and line. The steps of a called formula are indented. With no
argument, it lists the formulas.

An input's value is a number (2, 0.05, 5%, 1/3), true, false or text. An input
with a default is optional. A missing, unknown or out-of-range input gives status
2, and a division by zero gives status 1. A --with that has no effect is reported
on standard error.

Given const.NAME, it prints that constant or group, the expression or equations
that define it, and everything that reads it, directly or through other constants.

If the project has errors, it explains what it can and exits with status 1.`,
		Example: `  contentc explain recovery seconds=2 --with class:thief
  contentc explain recovery seconds=2 --with ally=class:musician --with ally=skill:music@50
  contentc explain const.back_door.chance
  contentc explain stun_chance --with class:deck_runner --set const.back_door.chance=10%`,
		ValidArgsFunction: a.completeFrom(formulaThenInputs),
	}
	with := a.withFlag(cmd)
	a.formatFlag(cmd)
	cmd.RunE = a.withChanges(cmd, func(p *workspace.Project, args []string) (err error) {
		var result printable
		switch {
		case len(args) == 0 && len(*with) > 0:
			return misuse(cmd, errors.New("missing FORMULA"))
		case len(args) == 0:
			result = view.Of(p).Formulas()
		case !namesConstant(args[0]):
			result, err = a.explainFormula(p, args[0], args[1:], *with)
		case len(args) > 1 || len(*with) > 0:
			return misuse(cmd, errors.New("a constant takes no inputs and no --with"))
		default:
			result, err = explainConstant(p, args[0])
		}
		if err != nil {
			return a.blame(p, err)
		}
		return cmp.Or(a.answer(result), p.Err())
	})
	return cmd
}

func (a *app) withFlag(cmd *cobra.Command) *[]string {
	with := cmd.Flags().StringArray("with", nil, "apply the modifiers of the entry `[ROLE=]KIND:ID[@RANK]` (repeatable)")
	complete(cmd, "with", a.completeFrom(carriable))
	return with
}

func namesConstant(arg string) bool {
	return arg == "const" || strings.HasPrefix(arg, "const.") || strings.HasPrefix(arg, "const[")
}

func explainConstant(p *workspace.Project, name string) (printable, error) {
	c, err := p.Calc.FindConstant(cmp.Or(strings.TrimPrefix(name[len("const"):], "."), "$"))
	if err != nil {
		return nil, err
	}
	return view.Of(p).Constant(c)
}

// explainFormula works a formula out, and warns of each --with that is idle.
func (a *app) explainFormula(p *workspace.Project, name string, args, withs []string) (printable, error) {
	q, err := balance.ParsePoint(p.Calc, name, args, withs)
	if err != nil {
		return nil, err
	}
	value, lines, err := q.Formula.Explain(q.Inputs, q.With)
	if err != nil {
		return nil, err
	}
	for _, i := range q.Formula.Idle(q.Inputs, q.With) {
		a.err.Line(print.Caution.Of("contentc: "), print.Plain.Of(fmt.Sprintf("--with %s makes no difference to %s here", withs[i], name)))
	}
	return view.Of(p).Working(q.Formula, value, lines), nil
}
