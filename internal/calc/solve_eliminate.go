package calc

import (
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// A solver does Gauss-Jordan elimination one equation at a time, so that it can
// name the first that contradicts the others. A whole system has the budget of
// one evaluation.
type solver struct {
	*System
	machine expr.Machine
	steps   int
	pivots  []*row // by unknown: the only row that has it, with the factor 1
}

// A row is a form that must be 0.
type row struct {
	form
	from []int // the equations that it was made from, in order
}

func (s *System) solve() ([]num.Rat, error) {
	work := solver{System: s, pivots: make([]*row, len(s.Unknowns))}
	for i := range s.Equations {
		if err := work.admit(i); err != nil {
			return nil, err
		}
	}
	var solution []num.Rat
	var free []string
	for i, pivot := range work.pivots {
		if pivot == nil {
			free = append(free, s.Unknowns[i].Key())
		} else {
			solution = append(solution, pivot.plain().Neg())
		}
	}
	if free != nil {
		return nil, s.manySolutions(free)
	}
	return solution, nil
}

// admit takes in an equation. It fixes one more unknown, or tells nothing new,
// or is a contradiction.
func (s *solver) admit(equation int) error {
	f, err := s.reduce(s.Equations[equation])
	if err != nil {
		return err
	}
	next := &row{f, []int{equation}}
	for unknown, pivot := range s.pivots {
		if err := s.eliminate(unknown, next, pivot); err != nil {
			return err
		}
	}
	lead := next.lead()
	if lead < 0 {
		if next.plain().Sign() != 0 {
			return s.noSolution(next)
		}
		return nil
	}
	if next.form, err = s.scale(num.Int(1).Quo(next.form[lead]), next.form); err != nil {
		return err
	}
	for _, earlier := range s.pivots {
		if err := s.eliminate(lead, earlier, next); err != nil {
			return err
		}
	}
	s.pivots[lead] = next
	return nil
}

// eliminate takes an unknown out of r by means of its pivot. Either may be nil.
func (s *solver) eliminate(unknown int, r, pivot *row) (err error) {
	if r == nil || pivot == nil || r.form[unknown].Sign() == 0 {
		return nil
	}
	r.from = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.from, pivot.from))))
	r.form, err = s.addScaled(r.form, r.form[unknown].Neg(), pivot.form)
	return err
}

func (s *solver) number(k num.Rat) form {
	f := make(form, len(s.Unknowns)+1)
	f[len(f)-1] = k
	return f
}

func (s *solver) scale(k num.Rat, f form) (form, error) {
	return s.addScaled(s.number(num.Rat{}), k, f)
}

// addScaled returns a + k × b.
func (s *solver) addScaled(a form, k num.Rat, b form) (form, error) {
	sum := make(form, len(a))
	for i := range sum {
		term := k.Mul(b[i])
		if sum[i] = a[i].Add(term); sum[i].TooBig() {
			return nil, &expr.Error{Finding: s.at.Errorf(diag.Limit, "in solving this, %v", num.ErrTooBig)}
		}
		if err := s.spend(1 + term.BigBits()/4); err != nil {
			return nil, err
		}
	}
	return sum, nil
}

func (s *solver) spend(steps int) error {
	if s.steps += steps; s.steps > expr.MaxSteps {
		return &expr.Error{Finding: s.at.Errorf(diag.Limit, "solving this is past the limit of 10,000,000 steps")}
	}
	return nil
}

// noSolution reports the last of the equations that made a row with no unknown.
func (s *System) noSolution(r *row) error {
	others, last := r.from[:len(r.from)-1], r.from[len(r.from)-1]
	where := "whatever the unknowns are"
	if len(others) > 0 {
		where = "given the earlier equations"
	}
	finding := s.Equations[last].At.Errorf(diag.Unsolvable,
		"the system has no solution: %s, the sides of this one differ by %s", where, r.plain().Abs())
	for _, i := range others {
		finding.Related = append(finding.Related, s.Equations[i].At.Notef("it contradicts this equation"))
	}
	return &expr.Error{Finding: finding}
}

func (s *System) manySolutions(free []string) error {
	lack := free[0] + " is free, so it needs 1 more independent equation"
	if len(free) > 1 {
		lack = fmt.Sprintf("%s are free, so it needs %d more independent equations", phrase.List(free, "and"), len(free))
	}
	return &expr.Error{Finding: s.at.Get("for").Errorf(diag.Unsolvable, "the system has many solutions: %s", lack)}
}
