package fight

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// saved is the state of a fight. Amounts and times are in millionths.
type saved struct {
	Time   Time         `json:"time"`
	Begun  bool         `json:"begun"`
	Over   bool         `json:"over"`
	Paced  bool         `json:"paced,omitempty"`
	Rolls  replay       `json:"rolls,omitempty"` // that decided attributes, which need not be numbers
	Events int          `json:"events"`
	Actors []savedActor `json:"actors"`
}

type savedActor struct {
	Name       string              `json:"name"`
	Up         bool                `json:"up"`
	Pools      map[string][2]int64 `json:"pools"`      // what each holds, and the most that it can
	Attributes map[string]num.Rat  `json:"attributes"` // those that are numbers
	Left       Time                `json:"left"`
	Recovery   Time                `json:"recovery"`
	Speed      int64               `json:"speed"`
	Spare      int64               `json:"spare,omitempty"`
	Uses       map[string]int64    `json:"uses"`
	Statuses   []savedStatus       `json:"statuses"`
}

type savedStatus struct {
	Kind    string  `json:"kind"`
	ID      string  `json:"id"`
	Rank    num.Rat `json:"rank"`
	Since   Time    `json:"since"`
	Ends    Time    `json:"ends,omitempty"` // 0 for never
	Charges int64   `json:"charges"`
}

// Save returns the state of the fight as JSON. The dice are the caller's to save.
// It must not be called from Observe, which runs in the middle of a turn.
func (f *Fight) Save() ([]byte, error) {
	if f.err != nil {
		return nil, f.err
	}
	state := saved{Time: f.now, Begun: f.begun, Over: f.over, Paced: f.paced, Rolls: f.opening, Events: f.events}
	for _, a := range f.Actors {
		s := savedActor{
			Name: a.Name, Up: a.up, Left: a.left, Recovery: a.recovery, Speed: a.speed, Spare: a.spare,
			Pools: map[string][2]int64{}, Attributes: map[string]num.Rat{}, Uses: map[string]int64{},
		}
		for i, p := range f.rules.Pools {
			s.Pools[p.Name] = [2]int64{a.pools[i], a.most[i]}
		}
		for i, attr := range f.rules.attributes {
			if n, err := a.attributes[i].Num(); err == nil {
				s.Attributes[attr.name] = n
			}
		}
		for act, count := range a.uses {
			s.Uses[act.entry.Kind.Name+":"+act.entry.ID] = count
		}
		for _, status := range a.statuses {
			s.Statuses = append(s.Statuses, savedStatus{status.entry.Kind.Name, status.ID(), status.Rank, status.since, status.ends % never, status.charges})
		}
		state.Actors = append(state.Actors, s)
	}
	return json.Marshal(state)
}

// Resume takes up a fight of the scenario where it was saved. It rolls no dice.
func (r *Rules) Resume(s *Scenario, data []byte, dice Dice) (*Fight, error) {
	var state saved
	if err := json.Unmarshal(data, &state); err != nil {
		return nil, fmt.Errorf("the saved fight is damaged: %w", err)
	}
	f, err := r.New(s, &state.Rolls)
	switch {
	case err != nil:
		return nil, err
	case len(state.Actors) != len(f.Actors) || state.Time < 0 || state.Time > f.limit || state.Events < 0 || state.Events > maxEvents:
		return nil, errors.New("the saved fight is not of this scenario")
	}
	f.dice, f.now, f.clock = dice, state.Time, expr.Number(state.Time.Seconds())
	f.begun, f.over, f.paced, f.events = state.Begun, state.Over, state.Paced, state.Events
	for i, a := range f.Actors {
		if err := a.restore(state.Actors[i]); err != nil {
			return nil, fmt.Errorf("the saved fight does not fit: %w", err)
		}
	}
	f.regroup()
	return f, nil
}

func (a *Actor) restore(s savedActor) error {
	f := a.fight
	if s.Name != a.Name {
		return fmt.Errorf("it has %s in place of %s", doc.Quote(s.Name), doc.Quote(a.Name))
	}
	a.up, a.left, a.recovery = s.Up, min(max(s.Left, 0), MaxTime), min(max(s.Recovery, 0), MaxTime)
	if a.spare = min(max(s.Spare, 0), million-1); f.rules.speed != nil {
		a.speed = min(max(s.Speed, 0), int64(MaxTime))
	}
	for i, p := range f.rules.Pools {
		if level, ok := s.Pools[p.Name]; ok {
			a.most[i] = min(max(level[1], 0), maxAmount)
			a.pools[i] = min(max(level[0], 0), a.most[i])
		}
	}
	for i, attr := range f.rules.attributes {
		if n, ok := s.Attributes[attr.name]; ok {
			a.attributes[i] = expr.Number(n)
		}
	}
	for e, act := range f.rules.actions {
		if count := s.Uses[e.Kind.Name+":"+e.ID]; count > 0 {
			a.uses[act] = count
		}
	}
	for _, old := range s.Statuses {
		status := &Status{Rank: old.Rank, fight: f, since: min(max(old.Since, 0), f.now), ends: max(old.Ends, f.now+1), charges: old.Charges}
		if k := f.rules.Calc.Content.Kind(old.Kind); k != nil {
			status.status = f.rules.statuses[k.Entry(old.ID)]
		}
		if status.status == nil {
			return fmt.Errorf("there is no status %s", doc.Quote(old.ID))
		}
		if old.Ends == 0 {
			status.ends = never
		}
		a.statuses = append(a.statuses, status)
	}
	a.equip()
	return nil
}
