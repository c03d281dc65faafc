package calc

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// A Line is one step of an explanation.
type Line struct {
	Label  string
	Op     Op
	Amount num.Rat // what was set, added or multiplied by; for a clamp or a rounding, the change
	Total  num.Rat
	At     doc.Value
	Steps  []Line // of the formulas that the step called
}

// Run works out the formula for the inputs, in their order. One that is nil or
// left out takes its default. The scene may be nil.
//
// A wrong input gives an [expr.Refusal]. Any other error is an [*expr.Error] or
// [ErrInvalid].
func (f *Formula) Run(scene *Scene, inputs ...expr.Value) (num.Rat, error) {
	return f.RunOn(&expr.Machine{Host: scene}, inputs)
}

// RunOn is [Formula.Run] on a machine whose Host is the scene, or nil.
func (f *Formula) RunOn(m *expr.Machine, inputs []expr.Value) (total num.Rat, err error) {
	if f.Invalid {
		return total, ErrInvalid
	}
	var room [12]expr.Value // enough for most formulas to allocate nothing
	vars := append(room[:0], expr.Value{})
	for i, in := range f.Inputs {
		if err := in.settle(); err != nil {
			return total, err
		}
		var given expr.Value
		if i < len(inputs) {
			given = inputs[i]
		}
		v, err := in.Accept(given)
		if err != nil {
			return total, expr.Refusal(f.Name + ": " + err.Error())
		}
		vars = append(vars, v)
	}

	r := run{machine: m}
	if r.scene, _ = m.Host.(*Scene); r.scene == nil {
		r.scene = new(Scene)
	}
	for _, s := range f.Steps {
		if s.Op == OpStage {
			err = r.stage(f, s, vars)
		} else {
			err = r.step(s, nil, vars)
		}
		if err != nil {
			return num.Rat{}, err
		}
	}
	return r.total, nil
}

func (f *Formula) call(m *expr.Machine, args []expr.Value) (expr.Value, error) {
	n, err := f.RunOn(m, args)
	return expr.Number(n), err
}

// A run is one evaluation of a formula. In its vars, the first is the total.
type run struct {
	machine *expr.Machine
	scene   *Scene
	total   num.Rat
}

// mute stops the trace, and returns it. Only a step's amount is explained: lines
// from its condition or its count would have totals that lead nowhere.
func (r *run) mute() (trace *[]Line) {
	trace, r.scene.Trace = r.scene.Trace, nil
	return trace
}

// holds tests a step's condition.
func (r *run) holds(s *Step, vars []expr.Value) (bool, error) {
	vars[0] = expr.Number(r.total)
	if s.When == nil {
		return true, nil
	}
	trace := r.mute()
	ok, err := r.machine.Bool(s.When, vars...)
	r.scene.Trace = trace
	return ok, err
}

func (r *run) stage(f *Formula, s *Step, vars []expr.Value) error {
	if r.scene.side(s.Of) == nil {
		return nil
	}
	if ok, err := r.holds(s, vars); !ok {
		return err
	}
	for m, turn := range r.scene.Turns(f, s) {
		if err := r.step(&m.Step, m.Times, append(vars, turn[:]...)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) step(s *Step, times *expr.Program, vars []expr.Value) error {
	if ok, err := r.holds(s, vars); !ok {
		return err
	}
	count := int64(1)
	if times != nil {
		trace := r.mute()
		n, err := r.machine.Num(times, vars...)
		r.scene.Trace = trace
		if err != nil {
			return err
		}
		var whole bool
		if count, whole = n.Int64(); !whole || count < 0 {
			return times.Errorf(times.Root, diag.Expression, "expected a whole number of times from 0 up, found %s", n)
		}
		if count == 0 {
			return nil
		}
	}

	trace := r.scene.Trace
	if trace == nil {
		_, err := r.apply(s, count, vars)
		return err
	}
	inner := new([]Line)
	r.scene.Trace = inner
	amount, err := r.apply(s, count, vars)
	r.scene.Trace = trace
	*trace = append(*trace, Line{s.Label, s.Op, amount, r.total, s.At, *inner})
	return err
}

func (r *run) apply(s *Step, times int64, vars []expr.Value) (amount num.Rat, err error) {
	if s.Amount != nil {
		if amount, err = r.machine.Num(s.Amount, vars...); err != nil {
			return amount, err
		}
	}
	before := r.total
	switch s.Op {
	case OpSet:
		r.total = amount
	case OpAdd:
		amount = amount.Mul(num.Int(times))
		r.total = before.Add(amount)
	case OpMul:
		if times > 1 {
			amount, err = amount.Pow(times)
		}
		r.total = before.Mul(amount)
	case OpClamp:
		err := r.clamp(s, vars)
		return r.total.Sub(before), err
	default:
		r.total = Round(before, s.Rounding)
		return r.total.Sub(before), nil
	}
	if err != nil || r.total.TooBig() {
		return amount, s.Amount.Errorf(s.Amount.Root, diag.Limit, "%v", num.ErrTooBig)
	}
	return amount, nil
}

func (r *run) clamp(s *Step, vars []expr.Value) (err error) {
	var least, most num.Rat
	if s.Least != nil {
		if least, err = r.machine.Num(s.Least, vars...); err != nil {
			return err
		}
		r.total = num.Max(r.total, least)
	}
	if s.Most != nil {
		if most, err = r.machine.Num(s.Most, vars...); err != nil {
			return err
		}
		if s.Least != nil && least.Cmp(most) > 0 {
			return s.Least.Errorf(s.Least.Root, diag.Expression, "cannot clamp: the minimum, %s, is above the maximum, %s", least, most)
		}
		r.total = num.Min(r.total, most)
	}
	return nil
}

// Round rounds n as a step's Rounding says.
func Round(n num.Rat, rounding string) num.Rat {
	switch rounding {
	case "floor":
		return n.Floor()
	case "ceil":
		return n.Ceil()
	}
	return n.Round()
}

// Explain is [Formula.Run] in a [NewScene], with the steps that it took.
func (f *Formula) Explain(inputs []expr.Value, with []With) (value num.Rat, steps []Line, err error) {
	scene := NewScene(with)
	scene.Trace = &steps
	value, err = f.Run(scene, inputs...)
	return value, steps, err
}

// Idle returns the places of those of with that the explanation would be the
// same without. An entry can matter with no modifier of its own, as a skill does
// whose rank another's reads, so each is left out in turn. Of two that do the
// same, the later is idle.
func (f *Formula) Idle(inputs []expr.Value, with []With) []int {
	_, want, _ := f.Explain(inputs, with)
	var idle []int
	for i := range slices.Backward(with) {
		without := slices.Concat(with[:i], with[i+1:])
		if _, got, err := f.Explain(inputs, without); err == nil && sameLines(got, want) {
			with, idle = without, append(idle, i)
		}
	}
	slices.Reverse(idle)
	return idle
}

func sameLines(a, b []Line) bool {
	return slices.EqualFunc(a, b, func(a, b Line) bool {
		return a.At == b.At && a.Total.Equal(b.Total) && sameLines(a.Steps, b.Steps)
	})
}
