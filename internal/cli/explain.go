package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/num"
	"github.com/contentc/contentc/internal/phrase"
	"github.com/contentc/contentc/internal/print"
	"github.com/contentc/contentc/loader/diag"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [FORMULA [input=value...]]",
		Short: "Work out a number, step by step",
		Long: `Explain works out a formula, and prints each step with its amount, the running
total, and the file and line that it came from.

With const.NAME in place of a formula, it shows a constant and what that is
derived from. With no argument, it lists the formulas.

In a project with errors it explains what it can, and exits with status 1.`,
		Example: `  contentc explain recovery seconds=2 --with class:thief
  contentc explain recovery seconds=2 --with ally=class:musician --with ally=skill:music@50
  contentc explain const.back_door.chance`,
		ValidArgsFunction: a.completeStems(formulaThenInputs),
	}
	with := cmd.Flags().StringArray("with", nil, "let an entry's modifiers apply, as `[ROLE=]KIND:ID[@RANK]`; may be repeated")
	complete(cmd, "with", a.completeStems(carriable))
	format := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := a.open()
		if err != nil {
			return err
		}
		var answer explained
		switch {
		case len(args) == 0 && len(*with) > 0:
			return misuse(cmd, errors.New("missing FORMULA"))
		case len(args) == 0:
			answer = p.listFormulas()
		case !namesConstant(args[0]):
			answer, err = p.explainFormula(args[0], args[1:], *with)
		case len(args) > 1 || len(*with) > 0:
			return misuse(cmd, errors.New("a constant takes no inputs and no --with"))
		default:
			answer, err = p.explainConstant(args[0])
		}
		if err != nil {
			return a.cannotExplain(p, err)
		}
		if *format != formatJSON {
			answer.print(a.out)
		} else if err := a.out.JSON(answer); err != nil {
			return err
		}
		if w, ok := answer.(working); ok {
			a.warnIdle(w)
		}
		return a.refuse(p)
	}
	return cmd
}

// An explained is an answer of explain. It is also its own JSON.
type explained interface{ print(out *print.Printer) }

// cannotExplain reports why there is no number, and returns the command's error.
func (a *app) cannotExplain(p *project, err error) error {
	fault, inContent := errors.AsType[*expr.Error](err)
	switch {
	case inContent:
		a.err.Findings(print.Relocate([]diag.Finding{fault.Finding}, p.file))
		return errFailed
	case !p.hasErrors():
		return err
	case !errors.Is(err, calc.ErrSpoiled):
		a.complain(err) // the errors that follow may be why
	}
	return a.refuse(p)
}

// A working is a formula's value, and how it was reached.
type working struct {
	Value num.Rat    `json:"value"`
	Steps []stepView `json:"steps"`

	formula *calc.Formula
	lines   []calc.Line
	idle    []string // the values of --with that made no difference
	file    func(string) string
}

type stepView struct {
	Label  string     `json:"label"`
	Op     calc.Op    `json:"op"`
	Amount num.Rat    `json:"amount"`
	Total  num.Rat    `json:"total"`
	File   string     `json:"file"`
	Line   int        `json:"line"`
	Steps  []stepView `json:"steps,omitempty"`
}

func (p *project) explainFormula(name string, args, withs []string) (explained, error) {
	c := p.game.Calc
	f, err := c.FindFormula(name)
	if err != nil {
		if _, notConstant := c.FindConstant(name); notConstant == nil {
			return nil, fmt.Errorf("no formula %s%s", doc.Quote(name), phrase.Hint("const."+name))
		}
		return nil, err
	}
	if f.Broken {
		return nil, calc.ErrSpoiled
	}
	inputs, err := parseInputs(f, args)
	if err != nil {
		return nil, err
	}
	with := make([]calc.With, len(withs))
	for i, text := range withs {
		if with[i], err = c.ParseWith(f, text); err != nil {
			return nil, fmt.Errorf("--with: %w", err)
		}
	}
	w := working{formula: f, file: p.file}
	if w.Value, w.lines, err = f.Explain(inputs, with); err != nil {
		return nil, err
	}
	w.Steps = p.stepViews(w.lines)
	for _, i := range f.Idle(inputs, with) {
		w.idle = append(w.idle, withs[i])
	}
	return w, nil
}

// parseInputs reads input=value arguments into the formula's order.
func parseInputs(f *calc.Formula, args []string) ([]expr.Value, error) {
	inputs := make([]expr.Value, len(f.Inputs))
	for _, arg := range args {
		name, text, ok := strings.Cut(arg, "=")
		if !ok {
			return nil, fmt.Errorf("expected input=value, found %s", doc.Quote(arg))
		}
		i, err := f.Input(name)
		if err != nil {
			return nil, err
		}
		if !inputs[i].IsNil() {
			return nil, fmt.Errorf("the input %s is given twice", name)
		}
		inputs[i] = f.Inputs[i].Parse(text)
	}
	return inputs, nil
}

func (p *project) stepViews(lines []calc.Line) []stepView {
	views := make([]stepView, len(lines))
	for i, l := range lines {
		at := l.At.Location()
		views[i] = stepView{l.Label, l.Op, l.Amount, l.Total, p.file(at.File), at.Line, p.stepViews(l.Steps)}
	}
	return views
}

func (w working) print(out *print.Printer) {
	out.Line(print.Strong.Of(w.formula.Name + " = " + print.Number(w.Value)))
	if about := w.formula.At.Get("description").Text(); about != "" {
		out.Line(print.Faint.Of(about))
	}
	out.Line()
	if len(w.lines) == 0 {
		out.Linef("No step applies, so the total stays at 0.")
		return
	}
	out.Steps("  ", w.lines, w.file)
}

func (a *app) warnIdle(w working) {
	_ = a.out.Flush() // to keep the streams in order; Run reports a failure
	for _, text := range w.idle {
		a.err.Line(print.Caution.Of("contentc: "), print.Plain.Of(fmt.Sprintf("--with %s makes no difference to %s here", text, w.formula.Name)))
	}
}

// A formulaList is what can be explained.
type formulaList struct {
	Formulas []formulaView `json:"formulas"`
}

type formulaView struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Inputs      []string `json:"inputs"`
	File        string   `json:"file"`
	Line        int      `json:"line"`
}

func (p *project) listFormulas() formulaList {
	list := formulaList{[]formulaView{}}
	for _, f := range p.game.Calc.Formulas {
		at, inputs := f.At.Key().Location(), append([]string{}, f.At.Get("inputs").Keys()...)
		list.Formulas = append(list.Formulas, formulaView{f.Name, f.At.Get("description").Text(), inputs, p.file(at.File), at.Line})
	}
	return list
}

func (l formulaList) print(out *print.Printer) {
	if len(l.Formulas) == 0 {
		out.Linef(`The project has no formulas. The manifest's "formulas" names the files that hold them.`)
	}
	for _, f := range l.Formulas {
		out.Line(print.Strong.Of(f.Name), print.Plain.Of("("+strings.Join(f.Inputs, ", ")+")"), print.Faint.Of(fmt.Sprintf("  %s:%d", f.File, f.Line)))
		if f.Description != "" {
			out.Linef("    %s", f.Description)
		}
	}
}
