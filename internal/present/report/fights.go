package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader/diag"
)

const maxSide, maxSources = 40, 40 // rows or columns of a table of cells; rows of a table of sources

type scenarioView struct {
	Anchor, ID, Name string
	Bands            []token
	Failure          string
	Notes            []string
	Tables           []resultTable

	judged bool // it was played just as sim plays it, so sim agrees on its bands
}

type resultTable struct {
	Title   string
	Paper   string   // the class that lays it out in print, if it needs one
	Columns []string // the first heads the names of the rows
	Rows    []resultRow
}

type resultRow struct {
	Name  string
	Cells []resultCell
}

type resultCell struct{ Mean, Interval, Class string }

func fightsSection(w *web, played []*sim.Result, paper *paper) *section {
	if len(played) == 0 {
		return nil
	}
	sec := &section{Name: "fights", Count: len(w.Fights.Scenarios)}
	var views []scenarioView
	for _, s := range w.Fights.Scenarios {
		id := s.Entry.ID
		view := scenarioView{Anchor: anchor("fights", id), ID: id, Name: s.Entry.Title()}
		switch i := slices.IndexFunc(played, func(r *sim.Result) bool { return r.Scenario == id }); {
		case i < 0:
			view.Notes = []string{"This has too many cells to play here. See “contentc sim " + id + "”."}
		case played[i].Failure != nil:
			failure := played[i].Failure
			view.Failure, view.Notes = w.place(failure.Finding.Location)+": "+failure.Finding.Message, []string{failure.Advice}
		default:
			view.fill(played[i], s.Runs)
		}
		for i, table := range view.Tables {
			if len(table.Columns) > 10 { // its cells are narrow
				view.Tables[i].Paper = paper.class(table.Columns[1:])
			}
		}
		views, sec.Links = append(views, view), append(sec.Links, token{Text: id, Anchor: view.Anchor})
	}
	sec.Parts = views
	return sec
}

// fightFindings returns what sim is sure to report too: the fights that failed,
// and the bands that were missed in a scenario's own number of fights.
func fightFindings(g *game.Game, played []*sim.Result) (findings []diag.Finding) {
	for _, r := range played {
		if r.Failure != nil {
			findings = append(findings, r.Failure.Finding)
		} else if r.Runs == g.Fights.Scenario(r.Scenario).Runs {
			findings = append(findings, r.Misses()...)
		}
	}
	return findings
}

func (v *scenarioView) fill(r *sim.Result, fullRuns int) {
	note := phrase.Count(r.Runs, "fight", "fights")
	if len(r.Cells) > 1 {
		note += " for each cell"
	}
	note += ", with 95% intervals. Wins are those of " + r.Teams[0] + "."
	if v.judged = r.Runs == fullRuns; !v.judged && len(r.Bands) > 0 {
		note += " Bands are judged only on the scenario's own " + phrase.Count(fullRuns, "fight", "fights") + ", which “contentc sim” plays."
	}
	v.Notes = append(v.Notes, note)
	for _, b := range r.Bands {
		badge := token{Text: b.String() + ": met", Class: "badge clean"}
		if !v.judged {
			badge = token{Text: b.String() + ": not judged", Class: "badge unjudged"}
		} else if slices.ContainsFunc(r.Cells, func(c sim.Cell) bool { return b.Passed(c) != nil }) {
			badge = token{Text: b.String() + ": missed", Class: "badge error"}
		}
		v.Bands = append(v.Bands, badge)
	}

	sides := make([][]string, len(r.Axes))
	for i, axis := range r.Axes {
		var leftOut string
		sides[i], leftOut = capped(axis.IDs, maxSide, "entries for "+axis.Team)
		v.Notes = append(v.Notes, leftOut)
	}
	switch len(sides) {
	case 0:
		v.fillCell(r)
	case 1:
		names := r.ShownFigures()
		v.addGrid("", r.Axes[0].Kind, sides[0], names, func(i, j int) resultCell { return v.figureCell(r, r.Cells[i], names[j]) })
	default:
		v.Notes = append(v.Notes, "A row's total is the figure over all of its fights.")
		rows := slices.Collect(slices.Chunk(r.Cells, len(r.Axes[1].IDs)))
		for _, name := range r.ShownFigures() {
			v.addGrid(name, r.Axes[0].Team+" ↓  "+r.Axes[1].Team+" →", sides[0], append(slices.Clip(sides[1]), "total"), func(i, j int) resultCell {
				if j == len(sides[1]) {
					return totalCell(rows[i], name)
				}
				return v.figureCell(r, rows[i][j], name)
			})
		}
	}
}

// addGrid adds a table with names down its side and across its top.
func (v *scenarioView) addGrid(title, corner string, down, across []string, cell func(i, j int) resultCell) {
	table := resultTable{Title: title, Columns: append([]string{corner}, across...)}
	for i, name := range down {
		row := resultRow{Name: name}
		for j := range across {
			row.Cells = append(row.Cells, cell(i, j))
		}
		table.Rows = append(table.Rows, row)
	}
	v.Tables = append(v.Tables, table)
}

// fillCell lays out a scenario in which nothing varies.
func (v *scenarioView) fillCell(r *sim.Result) {
	cell, figures := r.Cells[0], resultTable{Title: "Outcome"}
	for _, name := range r.ShownFigures() {
		figures.Rows = append(figures.Rows, resultRow{name, []resultCell{v.figureCell(r, cell, name)}})
	}
	v.Tables = append(v.Tables, figures)
	sources := func(title string, all []sim.Named, show func(sim.Figure) string) {
		shown, leftOut := capped(all, maxSources, "sources")
		table := resultTable{Title: title}
		for _, n := range shown {
			table.Rows = append(table.Rows, resultRow{n.Team + ": " + n.Name, []resultCell{{Mean: show(n.Mean), Interval: n.Interval(show)}}})
		}
		if len(shown) > 0 {
			v.Tables, v.Notes = append(v.Tables, table), append(v.Notes, leftOut)
		}
	}
	amount := func(f sim.Figure) string { return grouped(f.Show("")) }
	sources("Damage in a fight", cell.Damage, amount)
	sources("Healing in a fight", cell.Healing, amount)
	sources("Rolls that succeed", cell.Rolls, sim.Figure.Percent)
}

// figureCell returns one figure of a cell, marked if it is outside a judged band.
// Among several cells, wins are coloured by how far they are from even.
func (v *scenarioView) figureCell(r *sim.Result, c sim.Cell, name string) resultCell {
	e, show := c.Figure(name), func(f sim.Figure) string { return f.Show(name) }
	cell := resultCell{Mean: show(e.Mean), Interval: e.Interval(show)}
	if name == fight.FigureWins && len(r.Cells) > 1 {
		cell.Class = heat(float64(e.Mean))
	}
	if v.judged && slices.ContainsFunc(r.Bands, func(b sim.Band) bool { return b.Figure == name && b.Passed(c) != nil }) {
		cell.Class += " outside"
	}
	return cell
}

// totalCell returns a figure over cells of as many fights each. It has no interval,
// since the cells share their dice.
func totalCell(cells []sim.Cell, name string) resultCell {
	var sum sim.Figure
	for _, c := range cells {
		sum += c.Figure(name).Mean
	}
	mean := sum / sim.Figure(len(cells))
	cell := resultCell{Mean: mean.Show(name), Class: "total"}
	if name == fight.FigureWins {
		cell.Class += " " + heat(float64(mean))
	}
	return cell
}

// heat returns the classes for a share: a shade for each tenth that it is from a half.
func heat(share float64) string {
	const shades = 4

	side := "over"
	if share < 0.5 {
		side = "under"
	}
	return fmt.Sprintf("%s h%d", side, min(int(math.Round(10*math.Abs(share-0.5))), shades))
}
