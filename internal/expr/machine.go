package expr

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// MaxSteps is the budget of one evaluation, with all that it calls. An
// operation costs one step, and more where it takes much time or memory.
const MaxSteps = 10_000_000

// MaxCalls is how many evaluations may lie inside each other, and TooManyCalls is
// what to say of more.
const (
	MaxCalls     = 1000
	TooManyCalls = "formulas call each other past the limit of 1,000 deep"
)

const itemCost = 8 // steps for each item of a new list

const tooSlow = "this calculation is past the limit of 10,000,000 steps"

// A Machine evaluates programs, one at a time. The zero Machine is ready, and
// one that is used again allocates nothing for arithmetic.
type Machine struct {
	// Host is for the scope's functions, to learn who is asking.
	Host any

	program *Program
	stack   []Value
	base    int // of the running program's slots in stack
	depth   int
	steps   int
	omitted bool

	keySets map[Object]map[string]bool
}

// failure unwinds the evaluator to Eval.
type failure struct{ err error }

// Eval runs p with the values of its scope's variables. Variables left out are
// nil, and values left over are ignored. An error is an [*Error], unless it
// comes from an [Object] or a [Func].
func (m *Machine) Eval(p *Program, vars ...Value) (result Value, err error) {
	if m.depth == 0 {
		m.steps, m.omitted = 0, false
	}
	program, base, top := m.program, m.base, len(m.stack)
	defer func() {
		m.program, m.base, m.stack = program, base, m.stack[:top]
		m.depth--
		if r := recover(); r != nil {
			f, ours := r.(failure)
			if !ours {
				panic(r)
			}
			err = f.err
		}
	}()
	m.program, m.base = p, top
	m.stack = slices.Grow(m.stack, p.slots)[:top+p.slots]
	if given := copy(m.stack[top:top+p.vars], vars); given < p.vars {
		clear(m.stack[top+given:])
	}
	if m.depth++; m.depth > MaxCalls {
		m.failf(p.Root, diag.Limit, TooManyCalls)
	}
	return m.eval(p.Root), nil
}

// Num is [Machine.Eval] for a program that must give a number.
func (m *Machine) Num(p *Program, vars ...Value) (num.Rat, error) {
	v, err := m.Eval(p, vars...)
	if err != nil {
		return num.Rat{}, err
	}
	n, err := v.Num()
	if err != nil {
		return n, p.notNumber(p.Root, v, err)
	}
	return n, nil
}

// Bool is [Machine.Eval] for a program that must give true or false.
func (m *Machine) Bool(p *Program, vars ...Value) (bool, error) {
	v, err := m.Eval(p, vars...)
	if err == nil && v.kind != doc.Bool {
		err = p.mismatch(p.Root, "true or false", v)
	}
	return v.truth, err
}

// Errorf returns an error that points at a node of p.
func (p *Program) Errorf(n *Node, code diag.Code, format string, args ...any) *Error {
	return &Error{p.errorf(p.Extent(n), code, format, args...)}
}

// Quote returns the text of a node of p, for a message.
func (p *Program) Quote(n *Node) string {
	at := p.Extent(n)
	return doc.Shorten(p.Text()[at.Start:at.End], 80)
}

func (p *Program) mismatch(n *Node, want string, got Value) *Error {
	switch {
	case n.Op == OpLiteral:
		return p.Errorf(n, diag.Expression, "expected %s, found %s", want, got.Describe())
	case got.IsNil():
		return p.Errorf(n, diag.Expression, "expected %s, but %s is missing", want, p.Quote(n))
	}
	return p.Errorf(n, diag.Expression, "expected %s, but %s is %s", want, p.Quote(n), got.Describe())
}

func (p *Program) notNumber(n *Node, got Value, err error) *Error {
	if got.kind != doc.Number {
		return p.mismatch(n, "a number", got)
	}
	return p.Errorf(n, diag.Limit, "%s is %s: %v", p.Quote(n), got.Describe(), err)
}

func (m *Machine) failf(n *Node, code diag.Code, format string, args ...any) {
	panic(failure{m.program.Errorf(n, code, format, args...)})
}

func (m *Machine) mismatch(n *Node, want string, got Value) {
	panic(failure{m.program.mismatch(n, want, got)})
}

// must unwinds if an object or a function failed.
func must(v Value, err error) Value {
	if err != nil {
		panic(failure{err})
	}
	return v
}

func (m *Machine) spend(steps int) {
	if m.steps += steps; m.steps > MaxSteps {
		m.exhausted()
	}
}

func (m *Machine) exhausted() {
	m.failf(m.program.Root, diag.Limit, tooSlow)
}

// asNumber returns the number v, which n gave.
func (m *Machine) asNumber(n *Node, v Value) num.Rat {
	r, err := v.Num()
	if err != nil {
		panic(failure{m.program.notNumber(n, v, err)})
	}
	m.spend(r.BigBits()/8 + len(v.Node().Text())/4) // a document's number is parsed anew
	return r
}

// expect evaluates n, which must give the kind. Nil does for a list or an object.
func (m *Machine) expect(n *Node, kind doc.Kind) Value {
	v := m.eval(n)
	if v.kind != kind && (kind < doc.List || !v.IsNil()) {
		m.mismatch(n, kind.String(), v)
	}
	return v
}

func (m *Machine) truth(n *Node) bool { return m.expect(n, doc.Bool).truth }

func (m *Machine) text(n *Node) string {
	s := m.expect(n, doc.String).Text()
	m.spend(len(s) / 16)
	return s
}

const wholeNumber = "a whole number"

// whole evaluates n, which must give a whole number; want words that for a message.
func (m *Machine) whole(n *Node, want string) int64 {
	r := m.number(n)
	i, ok := r.Int64()
	switch {
	case !r.IsInt():
		m.mismatch(n, want, Number(r))
	case !ok:
		m.failf(n, diag.Limit, "%s is too large here", m.program.Quote(n))
	}
	return i
}

func (m *Machine) newString(s string) Value {
	m.spend(len(s))
	return String(s)
}

func (m *Machine) newList(capacity int) []Value {
	m.spend(min(capacity, MaxSteps) * itemCost)
	return make([]Value, 0, capacity)
}

// Exhausted reports whether the last evaluation ran out of steps.
func (m *Machine) Exhausted() bool { return m.steps > MaxSteps }

// ReadOmitted reports whether the last evaluation took nil for a property that a
// resource omits, whose default is not known. "??" and a test for nil do not count.
func (m *Machine) ReadOmitted() bool { return m.omitted }

// StepsTaken returns what the last evaluation spent of [MaxSteps].
func (m *Machine) StepsTaken() int { return m.steps }

// Meter lets the evaluations of work share one budget, and returns the steps
// that they took.
func (m *Machine) Meter(work func()) int {
	m.steps = 0
	m.depth++
	work()
	m.depth--
	return m.steps
}
