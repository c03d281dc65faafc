package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/present/print"
)

// A Constant is a constant, and all that it is made of.
type Constant struct {
	Name       string     `json:"name"`
	Value      any        `json:"value,omitempty"` // absent for a group or a list, which has members
	Expression string     `json:"expression,omitempty"`
	File       string     `json:"file,omitempty"` // absent for the whole table
	Line       int        `json:"line,omitempty"`
	Equations  []equation `json:"equations,omitempty"`
	Solution   []Constant `json:"solution,omitempty"` // each unknown of the equations
	Reads      []Constant `json:"reads,omitempty"`
	Members    []Constant `json:"members,omitempty"`
	ReadBy     []reader   `json:"read_by,omitzero"` // only at the top

	shown    string // the value, for a person
	constant *calc.Constant
}

type equation struct {
	Text string `json:"text"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// Constant returns the view of a constant or a group.
func (p Project) Constant(c *calc.Constant) (Constant, error) {
	w := constantWalk{Project: p, seen: map[any]bool{}}
	view := w.tree(c)
	view.ReadBy = p.readers(c)
	return view, w.err
}

type constantWalk struct {
	Project
	seen map[any]bool
	err  error // the first
}

// tree goes into a constant, or a system, only where it first appears.
func (w *constantWalk) tree(c *calc.Constant) Constant {
	view := w.line(c)
	if w.seen[c] || w.seen[c.System] {
		return view
	}
	w.seen[c] = true
	if c.System != nil {
		w.seen[c.System] = true
		for _, e := range c.System.Equations {
			at := e.At.Location()
			view.Equations = append(view.Equations, equation{strings.TrimSpace(e.Text()), w.File(at.File), at.Line})
		}
		view.Solution = xslices.Map(c.System.Unknowns, w.line)
	}
	parts, into := slices.Clip(c.Children), &view.Members
	for _, program := range c.Programs() {
		into = &view.Reads
		for _, read := range w.Calc.Reads(program) {
			if !slices.Contains(parts, read) {
				parts = append(parts, read)
			}
		}
	}
	*into = xslices.Map(parts, w.tree)
	return view
}

// line returns a constant without what it is made of.
func (w *constantWalk) line(c *calc.Constant) Constant {
	view := Constant{Name: c.Name(), constant: c}
	if c.At.Exists() {
		at := c.At.Location()
		view.File, view.Line = w.File(at.File), at.Line
	}
	if c.Program != nil {
		view.Expression = strings.TrimSpace(c.Program.Text())
	}
	if len(c.Children) == 0 && w.err == nil {
		view.Value, view.shown, w.err = constantValue(c)
	}
	return view
}

// ValueOf returns a constant's value for a person, or "" if an error hides it.
func ValueOf(c *calc.Constant) string {
	_, shown, _ := constantValue(c)
	return shown
}

func constantValue(c *calc.Constant) (report any, shown string, err error) {
	v, err := c.Value()
	if err != nil {
		return nil, "", err
	}
	if n, err := v.Num(); err == nil {
		return n, number(n), nil
	}
	text, err := v.AppendJSON(nil) // it also refuses a value that holds itself
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", c.Name(), err)
	}
	return v.Plain(), string(text), nil
}

// Print writes the constant as a tree, with a place beside each line, and then its readers.
func (v Constant) Print(out *print.Printer) {
	out.Table("", v.rows(nil, "", print.Strong))
	if v.ReadBy != nil {
		out.Line()
		printReaders(out, v.ReadBy)
	}
}

func (v Constant) rows(rows [][]print.Span, indent string, style print.Style) [][]print.Span {
	equals := slices.DeleteFunc([]string{v.Name, v.Expression, v.shown}, func(s string) bool { return s == "" })
	row := []print.Span{style.Of(indent + strings.Join(equals, " = "))}
	if v.File != "" {
		row = append(row, source(v.File, v.Line))
	}
	rows = append(rows, row)
	for _, e := range v.Equations {
		rows = append(rows, []print.Span{print.Plain.Of(indent + "  given " + e.Text), source(e.File, e.Line)})
	}
	for _, part := range slices.Concat(v.Reads, v.Members) {
		rows = part.rows(rows, indent+"  ", print.Plain)
	}
	if len(v.Solution) > 1 {
		for _, s := range v.Solution {
			rows = append(rows, []print.Span{print.Plain.Of(indent + "  so " + s.constant.Key() + " = " + s.shown)})
		}
	}
	return rows
}
