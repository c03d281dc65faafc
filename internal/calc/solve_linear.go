package calc

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// A form is a linear expression: a factor for each unknown, and then a plain
// number. It is never changed once it is made.
type form []num.Rat

func (f form) plain() num.Rat { return f[len(f)-1] }

// lead returns the first unknown that f depends on, or -1.
func (f form) lead() int {
	return slices.IndexFunc(f[:len(f)-1], func(k num.Rat) bool { return k.Sign() != 0 })
}

// A reduction turns one equation into a form that must be 0.
type reduction struct {
	*solver
	equation *expr.Program
	varies   map[*expr.Node]bool // the nodes that hold an unknown
	forms    map[int]form        // by slot: the unknowns, and lets that hold them
	values   []expr.Value        // by slot: the other lets
}

func (s *solver) reduce(equation *expr.Program) (form, error) {
	r := reduction{solver: s, equation: equation, varies: map[*expr.Node]bool{}, forms: map[int]form{}}
	for i := range s.Unknowns {
		r.forms[i] = s.number(num.Rat{})
		r.forms[i][i] = num.Int(1)
	}
	r.mark(equation.Root)
	n := equation.Root
	for ; n.Op == expr.OpLet; n = n.Args[1] {
		if err := r.bind(n); err != nil {
			return nil, err
		}
	}
	left, right, err := r.operands(n)
	if err != nil {
		return nil, err
	}
	return s.addScaled(left, num.Int(-1), right)
}

// mark fills in varies, and reserves a form for each let that holds an unknown.
func (r *reduction) mark(n *expr.Node) {
	if n.Op == expr.OpVar {
		_, r.varies[n] = r.forms[n.Slot]
	}
	for i, arg := range n.Args {
		if r.mark(arg); r.varies[arg] {
			r.varies[n] = true
			if n.Op == expr.OpLet && i == 0 {
				r.forms[n.Slot] = nil
			}
		}
	}
}

// evaluate has the ordinary machine work out a node that holds no unknown.
func evaluate[T any](r *reduction, n *expr.Node, as func(*expr.Program, ...expr.Value) (T, error)) (T, error) {
	result, err := as(r.equation.Part(n), r.values...)
	if err == nil {
		err = r.spend(r.machine.StepsTaken())
	}
	return result, err
}

func (r *reduction) bind(let *expr.Node) (err error) {
	if r.varies[let.Args[0]] {
		r.forms[let.Slot], err = r.form(let.Args[0])
		return err
	}
	r.values = append(r.values, make([]expr.Value, max(0, let.Slot+1-len(r.values)))...)
	r.values[let.Slot], err = evaluate(r, let.Args[0], r.machine.Eval)
	return err
}

func (r *reduction) form(n *expr.Node) (form, error) {
	if !r.varies[n] {
		k, err := evaluate(r, n, r.machine.Num)
		return r.number(k), err
	}
	switch n.Op {
	case expr.OpVar:
		return r.forms[n.Slot], nil
	case expr.OpLet:
		if err := r.bind(n); err != nil {
			return nil, err
		}
		return r.form(n.Args[1])
	case expr.OpIf:
		return r.branch(n)
	case expr.OpNeg:
		f, err := r.form(n.Args[0])
		if err != nil {
			return nil, err
		}
		return r.scale(num.Int(-1), f)
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv, expr.OpPow:
		return r.arithmetic(n)
	case expr.OpCall, expr.OpBuiltin, expr.OpEach:
		return nil, r.notLinear(n, "passes an unknown to "+n.Name)
	default:
		return nil, r.notLinear(n, "does more than add, subtract or scale an unknown")
	}
}

func (r *reduction) branch(n *expr.Node) (form, error) {
	test := n.Args[0]
	if r.varies[test] {
		return nil, r.notLinear(test, "has an unknown in a condition")
	}
	switch holds, err := evaluate(r, test, r.machine.Bool); {
	case err != nil:
		return nil, err
	case holds:
		return r.form(n.Args[1])
	default:
		return r.form(n.Args[2])
	}
}

func (r *reduction) operands(n *expr.Node) (a, b form, err error) {
	if a, err = r.form(n.Args[0]); err == nil {
		b, err = r.form(n.Args[1])
	}
	return a, b, err
}

func (r *reduction) arithmetic(n *expr.Node) (form, error) {
	a, b, err := r.operands(n)
	if err != nil {
		return nil, err
	}
	one, known := num.Int(1), b.lead() < 0
	switch n.Op {
	case expr.OpAdd:
		return r.addScaled(a, one, b)
	case expr.OpSub:
		return r.addScaled(a, one.Neg(), b)
	case expr.OpMul:
		if known {
			return r.scale(b.plain(), a)
		}
		if a.lead() < 0 {
			return r.scale(a.plain(), b)
		}
		return nil, r.notLinear(n, "multiplies an unknown by an unknown")
	case expr.OpDiv:
		if !known {
			return nil, r.notLinear(n, "divides by an unknown; multiply both sides by the divisor")
		}
		if divisor := n.Args[1]; b.plain().Sign() == 0 {
			return nil, r.equation.Errorf(divisor, diag.Expression, "division by zero: %s is 0", r.equation.Quote(divisor))
		}
		return r.scale(one.Quo(b.plain()), a)
	default:
		if known && b.plain().Equal(one) {
			return a, nil
		}
		return nil, r.notLinear(n, "has an unknown in a power")
	}
}

func (r *reduction) notLinear(n *expr.Node, why string) error {
	return r.equation.Errorf(n, diag.Unsolvable, "the system is not linear: %s %s", r.equation.Quote(n), why)
}
