package sim

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A Shift is a figure of one cell that two versions of a game give differently.
type Shift struct {
	Chosen []string  `json:"chosen"`
	Name   string    `json:"name"`
	Old    *Estimate `json:"old"` // nil if the old game has no such cell or figure
	New    Estimate  `json:"new"`
	Noise  bool      `json:"noise"`          // the luck of the dice could explain it
	Band   string    `json:"band,omitempty"` // "left" or "entered", if it crosses an end of its band
}

// Shifts returns the figures that differ between two results of as many runs, and those
// that only the new one has.
func Shifts(old, new *Result) (shifts []Shift) {
	cells := map[string]Cell{}
	for _, c := range old.Cells {
		cells[strings.Join(c.Chosen, "\x00")] = c
	}
	shown := new.ShownFigures()
	for _, now := range new.Cells {
		was := cells[strings.Join(now.Chosen, "\x00")]
		for _, n := range now.Figures {
			s := Shift{Chosen: now.Chosen, Name: n.Name, New: n.Estimate}
			kept := true
			if i := slices.IndexFunc(was.Figures, func(other Named) bool { return other.Name == n.Name }); i >= 0 {
				s.Old, s.Noise, kept = &was.Figures[i].Estimate, true, old.keeps(was, n.Name)
			}
			if keeps := new.keeps(now, n.Name); kept && !keeps {
				s.Band = "left"
			} else if keeps && !kept {
				s.Band = "entered"
			}
			if s.Band != "" || s.Old == nil && slices.Contains(shown, n.Name) || s.Old != nil && s.Old.Mean.Text(9) != s.New.Mean.Text(9) {
				shifts = append(shifts, s)
			}
		}
	}
	if new.Runs > 1 { // one fight says nothing of the spread
		markChanges(shifts)
	}
	return shifts
}

// keeps reports whether a cell's figure is within its band, or has none.
func (r *Result) keeps(c Cell, figure string) bool {
	return !slices.ContainsFunc(r.Bands, func(b Band) bool { return b.Figure == figure && b.Passed(c) != nil })
}

// markChanges separates changes from noise. Of many figures a few pass a 95% test by luck,
// so it follows Benjamini and Hochberg: luck explains at most 5% of those that it marks.
func markChanges(shifts []Shift) {
	const luck = 0.05

	var ranked []*Shift
	for i, s := range shifts {
		if s.Old != nil {
			ranked = append(ranked, &shifts[i])
		}
	}
	tests := float64(len(ranked))
	slices.SortFunc(ranked, func(a, b *Shift) int { return cmp.Compare(a.chance(), b.chance()) })
	for len(ranked) > 0 && ranked[len(ranked)-1].chance() > luck*float64(len(ranked))/tests {
		ranked = ranked[:len(ranked)-1]
	}
	for _, s := range ranked {
		s.Noise = false
	}
}

// chance returns how often luck alone gives so wide a gap. The gap's margin is
// Newcombe's: from the halves of the two intervals that face each other.
func (s *Shift) chance() float64 {
	low, high := *s.Old, s.New
	if low.Mean > high.Mean {
		low, high = high, low
	}
	if low.Mean == high.Mean {
		return 1
	}
	margin := math.Hypot(float64(low.High-low.Mean), float64(high.Mean-high.Low))
	return math.Erfc(z95 * float64(high.Mean-low.Mean) / margin / math.Sqrt2)
}
