package fight

import (
	"math"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A Trial is what a scenario asks of a simulation.
type Trial struct {
	Runs     int
	Axes     []Axis // none, one, or two for a matrix
	Measures []Measure
	Bands    []Band

	names []string // of everyone, as the scenario is written; measures keep them whoever is cast
}

// An Axis is a team whose first member takes each entry of a kind in turn.
type Axis struct {
	Team int
	Kind *project.Kind

	cast func(*project.Entry) *Member
}

// A Measure is a number that is computed as a fight ends.
type Measure struct {
	Name    string
	program *expr.Program
}

// maxMeasure keeps a sum of squares within a float.
const maxMeasure = 1e100

// The figures that every scenario has, beside its measures.
const (
	FigureWins    = "wins" // the share that the first team wins
	FigureDraws   = "draws"
	FigureSeconds = "seconds"
)

// A Band is where the mean of a figure must fall.
type Band struct {
	Figure      string
	At          doc.Value
	Least, Most *num.Rat // either may be nil
}

// Cast returns the scenario with an entry chosen for each of its axes.
func (s *Scenario) Cast(chosen []*project.Entry) *Scenario {
	cast := *s
	cast.Teams = slices.Clone(s.Teams)
	for i, axis := range s.Axes {
		team := &cast.Teams[axis.Team]
		team.Members = slices.Concat([]*Member{axis.cast(chosen[i])}, team.Members[1:])
	}
	return &cast
}

// Measure computes a measure for the fight as it stands.
func (f *Fight) Measure(m Measure) (n num.Rat, err error) {
	err = f.guard(func() {
		actors := new(expr.Record)
		for i, name := range f.scenario.names {
			actors.Set(name, expr.FromObject(f.Actors[i]))
		}
		fr := f.Actors[0].frame()
		fr.entry, fr.name = f.scenario.Entry, m.Name
		vars := f.enter(&fr)
		vars[varActors] = expr.FromObject(actors)
		if n = must(f.machine.Num(m.program, vars...)); math.Abs(n.Float64()) > maxMeasure {
			failf(m.program, diag.Limit, "this is past the limit of 10¹⁰⁰ for a measure")
		}
	})
	return n, err
}
