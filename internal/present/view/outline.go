package view

import (
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/present/print"
)

// An Outline is a formula's steps as they are written. Where the formula has an example,
// or needs no input, it is also worked out.
type Outline struct {
	formula *calc.Formula
	call    string
	working *Working
}

// Outline returns the view of a formula that is given no inputs.
func (p Project) Outline(f *calc.Formula) Outline {
	o, example := Outline{formula: f}, calc.Example{}
	if len(f.Examples) > 0 {
		example = f.Examples[0]
	}
	if value, lines, err := f.Explain(example.Inputs, example.With); err == nil {
		o.working = new(p.Working(f, value, lines))
		words := []string{f.Name}
		for i, input := range example.Inputs {
			if !input.IsNil() {
				words = append(words, f.Inputs[i].Name+"="+input.Typed())
			}
		}
		o.call = strings.Join(append(words, xslices.Map(example.With, calc.With.String)...), " ")
	}
	return o
}

// Print writes the inputs, the steps and the working.
func (o Outline) Print(out *print.Printer) {
	f := o.formula
	out.Line(print.Strong.Of(f.Name + "(" + strings.Join(f.At.Get("inputs").Keys(), ", ") + ")"))
	if about := f.At.Get("description").Text(); about != "" {
		out.Line(print.Faint.Of(about))
	}
	if f.Invalid {
		return
	}
	for _, rows := range [][][]print.Span{
		xslices.Map(f.Inputs, func(in *calc.Input) []print.Span {
			return []print.Span{print.Label.Of(in.Name), print.Plain.Of(in.Describe())}
		}),
		xslices.Map(f.Steps, stepRow),
	} {
		if len(rows) > 0 {
			out.Line()
			out.Table("  ", rows)
		}
	}
	if o.working != nil {
		out.Line()
		out.Line(print.Strong.Of(o.call + " = " + number(o.working.Value)))
		printSteps(out, "  ", o.working.Steps)
	}
}

func stepRow(s *calc.Step) []print.Span {
	return []print.Span{print.Label.Of(string(s.Op)), print.Plain.Of(s.Describe()), print.Faint.Of(s.At.Get("label").Text())}
}
