package sim

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/loader/diag"
)

// A Result is what came of a scenario.
type Result struct {
	Scenario string   `json:"scenario"`
	Name     string   `json:"name"`
	Runs     int      `json:"runs"` // for each cell
	Teams    []string `json:"teams"`
	Axes     []Axis   `json:"vary"`
	Bands    []Band   `json:"bands"`
	Cells    []Cell   `json:"cells"` // row by row; one, if nothing varies

	Failure *Failure `json:"-"` // if set, there are no figures

	scenario *fight.Scenario
}

// A Failure is why a scenario could not be played to its end.
type Failure struct {
	Finding diag.Finding
	Advice  string // how to replay the fight
}

// An Axis is what one team varies over.
type Axis struct {
	Team string   `json:"team"`
	Kind string   `json:"kind"`
	IDs  []string `json:"ids"`
}

// A Cell is the fights of one choice of entries.
type Cell struct {
	Chosen  []string `json:"chosen"`  // an id for each axis
	Figures []Named  `json:"figures"` // wins, draws, seconds, and then the measures
	Damage  []Named  `json:"damage"`  // in one fight, the greatest first within each team
	Healing []Named  `json:"healing"`
	Rolls   []Named  `json:"rolls"` // how often each chance came off
}

// Named is an estimate of a figure, or of one team's source.
type Named struct {
	Team string `json:"team,omitempty"`
	Name string `json:"name"`
	Estimate
}

// An Estimate is a mean with its 95% interval.
type Estimate struct {
	Mean Figure `json:"mean"`
	Low  Figure `json:"low"`
	High Figure `json:"high"`
}

// A Figure is a statistic. It is written to six places, and in JSON as a string.
type Figure float64

// MarshalText implements encoding.TextMarshaler.
func (f Figure) MarshalText() ([]byte, error) { return []byte(f.Text(6)), nil }

// Text returns the figure to at most so many places.
func (f Figure) Text(places int) string { return f.exact(places).String() }

func (f Figure) exact(places int) num.Rat {
	n, _ := num.Parse(strconv.FormatFloat(float64(f), 'f', places, 64)) // only an infinity fails, and gives 0
	return n
}

// Percent returns a share as "37.2%".
func (f Figure) Percent() string { return strconv.FormatFloat(100*float64(f), 'f', 1, 64) + "%" }

// Show returns a value of the named figure as people read it.
func (f Figure) Show(name string) string {
	switch {
	case name == fight.FigureWins || name == fight.FigureDraws:
		return f.Percent()
	case name != fight.FigureSeconds && -10 < f && f < 10:
		return f.Text(3)
	}
	return strconv.FormatFloat(float64(f), 'f', 1, 64)
}

// Interval returns the ends of an estimate, each as show writes it.
func (e Estimate) Interval(show func(Figure) string) string {
	return show(e.Low) + " to " + show(e.High)
}

// Figure returns the cell's figure of the given name.
func (c Cell) Figure(name string) Estimate {
	return c.Figures[slices.IndexFunc(c.Figures, func(n Named) bool { return n.Name == name })].Estimate
}

// ShownFigures returns the names of the figures, without draws if there were none.
func (r *Result) ShownFigures() []string {
	hasDraws := slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Figure(fight.FigureDraws).Mean > 0 })
	var names []string
	for _, n := range r.Cells[0].Figures {
		if n.Name != fight.FigureDraws || hasDraws {
			names = append(names, n.Name)
		}
	}
	return names
}

func newResult(s *fight.Scenario, opts Options) *Result {
	r := &Result{Scenario: s.Entry.ID, Name: s.Entry.Title(), Runs: opts.Runs, Axes: []Axis{}, Bands: []Band{}, scenario: s}
	for _, team := range s.Teams {
		r.Teams = append(r.Teams, team.Name)
	}
	for i, axis := range s.Axes {
		ids := axis.Kind.IDs()
		if i < len(opts.Chosen) {
			ids = []string{opts.Chosen[i].ID}
		}
		r.Axes = append(r.Axes, Axis{r.Teams[axis.Team], axis.Kind.Name, ids})
	}
	for _, b := range s.Bands {
		r.Bands = append(r.Bands, Band{b.Figure, b.Least, b.Most, b.At})
	}
	return r
}

func (t *tally) cell(s *fight.Scenario, chosen []string) Cell {
	c := Cell{Chosen: chosen, Figures: []Named{
		{Name: fight.FigureWins, Estimate: odds{t.wins, t.fights}.estimate()},
		{Name: fight.FigureDraws, Estimate: odds{t.draws, t.fights}.estimate()},
		{Name: fight.FigureSeconds, Estimate: t.seconds.amount(t.fights)},
	}}
	for i, m := range s.Measures {
		c.Figures = append(c.Figures, Named{Name: m.Name, Estimate: t.measures[i].estimate(t.fights)})
	}
	mean := func(sums *sample) Estimate { return sums.amount(t.fights) }
	c.Damage, c.Healing, c.Rolls = bySource(s, t.damage, mean), bySource(s, t.healing, mean), bySource(s, t.rolls, (*odds).estimate)
	return c
}

func bySource[T any](s *fight.Scenario, sums map[source]*T, estimate func(*T) Estimate) []Named {
	named := []Named{}
	for i, team := range s.Teams {
		start := len(named)
		for key, sum := range sums {
			if key.team == i {
				named = append(named, Named{team.Name, key.name, estimate(sum)})
			}
		}
		slices.SortFunc(named[start:], func(a, b Named) int { return cmp.Or(cmp.Compare(b.Mean, a.Mean), cmp.Compare(a.Name, b.Name)) })
	}
	return named
}
