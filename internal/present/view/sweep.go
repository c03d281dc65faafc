package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/loader/diag"
)

// A Sweep is how some scenarios play with each value of one number.
type Sweep struct {
	Name   string       `json:"sweep"`
	Seed   uint64       `json:"seed"`
	Points []SweepPoint `json:"values"`
	Keep   []num.Rat    `json:"keep_bands"`
}

// A SweepPoint is one value, with a result for each scenario or else what prevented those.
type SweepPoint struct {
	Value      num.Rat        `json:"value"`
	KeepsBands bool           `json:"keeps_bands"`
	Scenarios  []*sim.Result  `json:"scenarios"`
	Findings   []diag.Finding `json:"findings"`
}

// Add appends a point, and works out whether it keeps the bands.
func (s *Sweep) Add(p SweepPoint) {
	p.Scenarios, p.Findings = listed(p.Scenarios), listed(p.Findings)
	p.KeepsBands = len(p.Findings) == 0 && !slices.ContainsFunc(p.Scenarios, func(r *sim.Result) bool { return len(r.Misses()) > 0 })
	if s.Points, s.Keep = append(s.Points, p), listed(s.Keep); p.KeepsBands {
		s.Keep = append(s.Keep, p.Value)
	}
}

// Print writes a table and a plot for each scenario, and then which values keep the bands.
func (s Sweep) Print(out *print.Printer) {
	played := xslices.Filter(s.Points, func(p SweepPoint) bool { return len(p.Scenarios) > 0 })
	hasBands := false
	for i := 0; len(played) > 0 && i < len(played[0].Scenarios); i++ {
		first := played[0].Scenarios[i]
		hasBands = hasBands || len(first.Bands) > 0
		out.Line(print.Strong.Of(scenarioTitle(first.Scenario, first.Name, onlyCell(first))),
			print.Faint.Of(fmt.Sprintf("  %s each, seed %d; wins are those of %s", phrase.Count(first.Runs, "fight", "fights"), s.Seed, first.Teams[0])))
		out.Line()
		s.printScenario(out, played, i)
	}
	for _, p := range s.Points {
		if len(p.Findings) > 0 {
			f := p.Findings[0]
			out.Line(print.Caution.Of(fmt.Sprintf("%s cannot be played: %s", p.Value, f.Message)), print.Faint.Of("  "+f.Location.String()))
		}
	}
	switch {
	case len(played) == 0:
	case !hasBands:
		out.Line(print.Faint.Of(`No scenario here has "bands" to keep.`))
	case len(s.Keep) == 0:
		out.Line(print.Bad.Of("No value of " + s.Name + " keeps the bands."))
	default:
		out.Line(print.Good.Of("The bands are kept with " + s.Name + " at " + phrase.List(s.keptRuns(), "or") + "."))
	}
}

func onlyCell(r *sim.Result) []string {
	if len(r.Cells) > 1 {
		return nil
	}
	return r.Cells[0].Chosen
}

// keptRuns returns the values that keep the bands, with neighbours as "1 to 3".
func (s Sweep) keptRuns() (runs []string) {
	for start := 0; start < len(s.Points); start++ {
		end := start
		for end < len(s.Points) && s.Points[end].KeepsBands {
			end++
		}
		if end > start {
			ends := []string{s.Points[start].Value.String(), s.Points[end-1].Value.String()}
			runs = append(runs, strings.Join(slices.Compact(ends), " to "))
		}
		start = end
	}
	return runs
}

func (s Sweep) printScenario(out *print.Printer, points []SweepPoint, scenario int) {
	results := xslices.Map(points, func(p SweepPoint) *sim.Result { return p.Scenarios[scenario] })
	figure := plotted(results)
	series, still := seriesOf(results, figure)
	rows := [][]print.Span{{print.Faint.Of(s.Name)}}
	for _, p := range points {
		rows = append(rows, []print.Span{print.Label.Of(p.Value.String())})
	}
	column := func(heading string, cell func(i int) print.Span) {
		rows[0] = append(rows[0], print.Faint.Of(heading))
		for i := range points {
			rows[i+1] = append(rows[i+1], cell(i))
		}
	}
	if len(results[0].Cells) == 1 {
		for _, name := range figureNames(results) {
			column(name, func(i int) print.Span { return print.Plain.Of(results[i].Cells[0].Figure(name).Mean.Show(name)) })
			column("", func(i int) print.Span {
				return print.Faint.Of("(" + results[i].Cells[0].Figure(name).Interval(showAs(name)) + ")")
			})
		}
	} else {
		out.Line(print.Strong.Of("  "+figure), print.Faint.Of("  each within ±"+widestMargin(figure, results...).Show(figure)+still))
		for _, one := range series {
			column(one.Name, func(i int) print.Span { return print.Plain.Of(sim.Figure(one.Values[i]).Show(figure)) })
		}
	}
	if len(results[0].Bands) > 0 {
		column("bands", func(i int) print.Span { return bandsOf(results[i]) })
	}
	out.Table("  ", rows)
	out.Line()
	if len(points) > 1 {
		ticks := xslices.Map(points, func(p SweepPoint) print.Tick { return print.Tick{At: p.Value.Float64(), Label: p.Value.String()} })
		out.Plot("  ", print.Plot{X: s.Name, Y: figure, Ticks: ticks, Series: series, Show: func(n float64) string { return sim.Figure(n).Show(figure) }})
		out.Line()
	}
}

// figureNames returns the figures of results of one scenario, without draws if there were none.
func figureNames(results []*sim.Result) []string {
	return slices.MaxFunc(xslices.Map(results, (*sim.Result).ShownFigures), func(a, b []string) int { return len(a) - len(b) })
}

func means(results []*sim.Result, cell int, figure string) []float64 {
	return xslices.Map(results, func(r *sim.Result) float64 { return float64(r.Cells[cell].Figure(figure).Mean) })
}

func moves(values []float64) bool { return slices.Min(values) != slices.Max(values) }

// plotted returns the first figure that moves, which is mostly the wins.
func plotted(results []*sim.Result) string {
	for _, name := range figureNames(results) {
		for cell := range results[0].Cells {
			if moves(means(results, cell, name)) {
				return name
			}
		}
	}
	return fight.FigureWins
}

// seriesOf returns a figure's course in each cell where it moves, or of many cells only the
// least, the mean and the most. The note mentions the cells that are left out.
func seriesOf(results []*sim.Result, figure string) (series []print.Series, note string) {
	const most = 12

	var all []print.Series
	for i, cell := range results[0].Cells {
		all = append(all, print.Series{Name: strings.Join(cell.Chosen, "/"), Values: means(results, i, figure)})
	}
	if series = xslices.Filter(all, func(s print.Series) bool { return moves(s.Values) }); series == nil {
		series = all
	} else if still := len(all) - len(series); still > 0 {
		note = "; " + phrase.Count(still, "cell that does not change is", "cells that do not change are") + " not shown"
	}
	if len(series) <= most {
		return series, note
	}
	series = []print.Series{{Name: "least"}, {Name: "mean"}, {Name: "most"}}
	for i := range results {
		least, sum, greatest := math.Inf(1), 0.0, math.Inf(-1)
		for _, s := range all {
			least, sum, greatest = min(least, s.Values[i]), sum+s.Values[i], max(greatest, s.Values[i])
		}
		for j, v := range []float64{least, sum / float64(len(all)), greatest} {
			series[j].Values = append(series[j].Values, v)
		}
	}
	return series, "; over " + phrase.Count(len(all), "cell", "cells") + ", which --cell narrows"
}

func widestMargin(figure string, results ...*sim.Result) (margin sim.Figure) {
	for _, r := range results {
		for _, c := range r.Cells {
			e := c.Figure(figure)
			margin = max(margin, e.Mean-e.Low, e.High-e.Mean)
		}
	}
	return margin
}

// bandsOf says whether a result keeps its bands, or else the first way in which it does not.
func bandsOf(r *sim.Result) print.Span {
	for _, b := range r.Bands {
		for _, c := range r.Cells {
			if b.Passed(c) == nil {
				continue
			}
			text := "outside " + b.String()
			if len(r.Cells) > 1 {
				text += ": " + strings.Join(c.Chosen, " against ")
			}
			if more := len(r.Misses()) - 1; more > 0 {
				text += fmt.Sprintf(", and %d more", more)
			}
			return print.Bad.Of(text)
		}
	}
	return print.Good.Of("kept")
}
