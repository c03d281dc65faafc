package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/fight/sim"
)

// A Scenario is one that plays differently.
type Scenario struct {
	Scenario string      `json:"scenario"`
	Name     string      `json:"name"`
	Runs     int         `json:"runs"` // for each cell
	Figures  []sim.Shift `json:"figures"`
	Failure  string      `json:"failure,omitempty"` // why the new game's could not be played
}

func (d *Diff) compareFightRules() {
	if old, new := d.old.Fights, d.new.Fights; old != nil && new != nil && old.At.Exists() && new.At.Exists() {
		d.FightRules = d.fields(old.At, new.At)
	}
}

// Play plays each scenario in both games, on the same dice, and returns those that are new or
// whose results differ. It plays none if nothing differs that a fight could read.
func (d *Diff) Play(ctx context.Context, opts sim.Options) ([]Scenario, error) {
	if len(sim.IDs(d.old.Fights))+len(sim.IDs(d.new.Fights)) == 0 || !d.affectsFights() {
		return nil, nil
	}
	if !d.old.canFight() || !d.new.canFight() {
		d.hide("the fights")
		return nil, nil
	}
	if d.new.Fights == nil {
		return nil, nil
	}
	var played []Scenario
	for _, new := range d.new.Fights.Scenarios {
		s, err := d.play(ctx, d.counterpart(new), new, opts)
		if err != nil {
			return nil, err
		}
		if len(s.Figures) > 0 || s.Failure != "" {
			played = append(played, s)
		}
	}
	return played, nil
}

// counterpart returns the old game's version of a scenario, or nil.
func (d *Diff) counterpart(s *fight.Scenario) *fight.Scenario {
	i := slices.IndexFunc(d.pairs, func(p pair) bool { return p.new == s.Entry })
	if i < 0 || d.old.Fights == nil {
		return nil
	}
	return d.old.Fights.Scenario(d.pairs[i].old.ID)
}

func (s side) canFight() bool {
	return s.hasAllNumbers() && (s.Content.Manifest.Fights == nil || s.Fights != nil && s.Fights.Valid())
}

func (d *Diff) affectsFights() bool {
	return len(d.Constants)+len(d.Formulas)+len(d.FightRules)+len(d.Hidden) > 0 || slices.ContainsFunc(d.Entries, Entry.affectsPlay)
}

func (d *Diff) play(ctx context.Context, old, new *fight.Scenario, opts sim.Options) (Scenario, error) {
	opts.Runs = cmp.Or(opts.Runs, new.Runs)
	s := Scenario{Scenario: new.Entry.ID, Name: new.Entry.Title(), Runs: opts.Runs, Figures: []sim.Shift{}}
	after, err := sim.Play(ctx, d.new.Fights, new.Entry.ID, nil, opts)
	if err != nil {
		return s, err
	} else if after.Failure != nil {
		s.Failure = after.Failure.Finding.Message + "; " + after.Failure.Advice
		return s, nil
	}
	if old == nil {
		s.Figures = sim.Shifts(&sim.Result{}, after)
		return s, nil
	}
	before, err := sim.Play(ctx, d.old.Fights, old.Entry.ID, nil, opts)
	if err != nil {
		return s, err
	} else if before.Failure != nil {
		d.hide("the scenario " + doc.Quote(s.Scenario) + ", which the old game cannot finish")
		return s, nil
	}
	for _, cell := range before.Cells {
		for i, id := range cell.Chosen {
			cell.Chosen[i] = cmp.Or(d.newIDs[old.Axes[i].Kind.Entry(id)], id)
		}
	}
	s.Figures = append(s.Figures, sim.Shifts(before, after)...)
	return s, nil
}
