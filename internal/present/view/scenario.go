package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/loader/diag"
)

// Scenarios are how a run of sim went.
type Scenarios struct {
	Seed      uint64         `json:"seed"`
	Scenarios []Comparison   `json:"scenarios"`
	Findings  []diag.Finding `json:"findings"`
}

// Print writes the findings. Each [Comparison] is printed as soon as it is played.
func (s Scenarios) Print(out *print.Printer) { out.Findings(s.Findings) }

// A Comparison is how a scenario played.
type Comparison struct {
	*sim.Result
	Baseline *sim.Result `json:"baseline,omitempty"` // with --set
}

// scenarioTitle names a scenario, and any entries that have been chosen for it.
func scenarioTitle(id, name string, chosen []string) string {
	title := identity{"scenario", id, name}.title()
	if len(chosen) > 0 {
		title += " with " + strings.Join(chosen, " against ")
	}
	return title
}

// Print writes one cell in full, and several as a list or a matrix of their figures.
func (c Comparison) Print(out *print.Printer, seed uint64) {
	fixed := 0 // how many of the first axes have one entry
	for fixed < len(c.Axes) && len(c.Axes[fixed].IDs) == 1 {
		fixed++
	}
	fights := phrase.Count(c.Runs, "fight", "fights")
	if len(c.Cells) > 1 {
		fights += " each"
	}
	out.Line(print.Strong.Of(scenarioTitle(c.Scenario, c.Name, c.Cells[0].Chosen[:fixed])),
		print.Faint.Of(fmt.Sprintf("  %s, seed %d; wins are those of %s", fights, seed, c.Teams[0])))
	out.Line()
	switch len(c.Axes) - fixed {
	case 0:
		c.printCell(out)
	case 1:
		c.printList(out)
	default:
		for _, name := range c.ShownFigures() {
			c.printMatrix(out, name)
		}
	}
	for _, b := range c.Bands {
		if slices.ContainsFunc(c.Cells, func(cell sim.Cell) bool { return b.Passed(cell) != nil }) {
			out.Line(print.Bad.Of("  Outside the band: " + b.String()))
		} else {
			out.Line(print.Faint.Of("  Within the band: " + b.String()))
		}
	}
	if len(c.Cells) > 1 {
		out.Line(print.Faint.Of("  For damage and healing by source, add --cell " + strings.Join(c.Cells[0].Chosen, ",") + " or the like."))
	}
	if len(c.Bands) > 0 || len(c.Cells) > 1 {
		out.Line()
	}
}

// before returns the baseline's cell i, which is empty if there is no such thing.
func (c Comparison) before(i int) sim.Cell {
	if b := c.Baseline; b != nil && i < len(b.Cells) && slices.Equal(b.Cells[i].Chosen, c.Cells[i].Chosen) {
		return b.Cells[i]
	}
	return sim.Cell{}
}

// ranked returns the numbers up to n, the one with the greatest score first.
func ranked(n int, score func(i int) sim.Figure) []int {
	order, scores := make([]int, n), make([]sim.Figure, n)
	for i := range order {
		order[i], scores[i] = i, score(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

func (c Comparison) wins(cell int) sim.Figure { return c.Cells[cell].Figure(fight.FigureWins).Mean }

// find returns what the list has for the same team and name, or nil.
func find(list []sim.Named, like sim.Named) *sim.Named {
	if i := slices.IndexFunc(list, func(n sim.Named) bool { return n.Team == like.Team && n.Name == like.Name }); i >= 0 {
		return &list[i]
	}
	return nil
}

// spans returns a mean, its interval, and what it was in the baseline. That
// stands out if it is beyond the interval.
func (c Comparison) spans(n sim.Named, baseline []sim.Named, show func(sim.Figure) string) []print.Span {
	spans := []print.Span{print.Plain.Of(show(n.Mean)), print.Faint.Of("(" + n.Interval(show) + ")")}
	switch was := find(baseline, n); {
	case c.Baseline == nil:
		return spans
	case was == nil:
		return append(spans, print.Caution.Of("was none"))
	case was.Mean < n.Low || was.Mean > n.High:
		return append(spans, print.Caution.Of("was "+show(was.Mean)))
	default:
		return append(spans, print.Faint.Of("was "+show(was.Mean)))
	}
}

func showAs(name string) func(sim.Figure) string {
	return func(f sim.Figure) string { return f.Show(name) }
}

func (c Comparison) printCell(out *print.Printer) {
	cell, before := c.Cells[0], c.before(0)
	var rows [][]print.Span
	for _, n := range cell.Figures {
		rows = append(rows, append([]print.Span{print.Label.Of(n.Name)}, c.spans(n, before.Figures, showAs(n.Name))...))
	}
	out.Table("  ", rows)
	out.Line()
	section := func(title string, now, baseline []sim.Named, show func(sim.Figure) string) {
		var rows [][]print.Span
		add := func(n sim.Named, spans ...print.Span) {
			rows = append(rows, append([]print.Span{print.Faint.Of(n.Team), print.Label.Of(n.Name)}, spans...))
		}
		for _, n := range now {
			add(n, c.spans(n, baseline, show)...)
		}
		for _, was := range baseline {
			if find(now, was) == nil {
				add(was, print.Plain.Of("none"), print.Span{}, print.Caution.Of("was "+show(was.Mean)))
			}
		}
		if len(rows) > 0 {
			out.Line(print.Strong.Of("  " + title))
			out.Table("    ", rows)
			out.Line()
		}
	}
	section("Damage in a fight", cell.Damage, before.Damage, showAs(""))
	section("Healing in a fight", cell.Healing, before.Healing, showAs(""))
	section("Rolls that succeed", cell.Rolls, before.Rolls, sim.Figure.Percent)
}

// printList gives a row to each entry of the last axis, the one that wins most first.
func (c Comparison) printList(out *print.Printer) {
	axis, names := len(c.Axes)-1, c.ShownFigures()
	rows := [][]print.Span{{print.Faint.Of(c.Axes[axis].Kind)}}
	for _, i := range ranked(len(c.Cells), c.wins) {
		cell := c.Cells[i]
		row := []print.Span{print.Label.Of(cell.Chosen[axis])}
		for _, name := range names {
			if len(rows) == 1 {
				rows[0] = append(append(rows[0], make([]print.Span, len(row)-len(rows[0]))...), print.Faint.Of(name))
			}
			row = append(row, c.spans(sim.Named{Name: name, Estimate: cell.Figure(name)}, c.before(i).Figures, showAs(name))...)
		}
		rows = append(rows, row)
	}
	out.Table("  ", rows)
	out.Line()
}

// printMatrix puts first the row that wins most in all. Columns of the same entries
// follow the rows.
func (c Comparison) printMatrix(out *print.Printer, name string) {
	down, across := c.Axes[0], c.Axes[1]
	width := len(across.IDs)
	order := ranked(len(down.IDs), func(row int) (total sim.Figure) {
		for column := range width {
			total += c.wins(row*width + column)
		}
		return total
	})
	columns := order
	if !slices.Equal(down.IDs, across.IDs) {
		columns = ranked(width, func(int) sim.Figure { return 0 })
	}
	rows := [][]print.Span{{print.Faint.Of(down.Team + ` \ ` + across.Team)}}
	for _, column := range columns {
		rows[0] = append(rows[0], print.Label.Of(across.IDs[column]))
	}
	for _, row := range order {
		line := []print.Span{print.Label.Of(down.IDs[row])}
		for _, column := range columns {
			text := c.Cells[row*width+column].Figure(name).Mean.Show(name)
			if was := find(c.before(row*width+column).Figures, sim.Named{Name: name}); was != nil {
				text += " (was " + was.Mean.Show(name) + ")"
			}
			line = append(line, print.Plain.Of(text))
		}
		rows = append(rows, line)
	}
	out.Line(print.Strong.Of("  "+name), print.Faint.Of("  each within ±"+widestMargin(name, c.Result).Show(name)))
	out.Table("    ", rows)
	out.Line()
}
