package gen

import (
	"slices"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// wholeness proves that results are whole numbers. It may fail to, but is never wrong.
type wholeness struct {
	calc  *calc.Calc
	known map[*calc.Formula]bool
}

func (w wholeness) formula(f *calc.Formula) bool {
	if whole, ok := w.known[f]; ok {
		return whole
	}
	vars := map[int]bool{0: true} // by slot, of which the first is the total
	for i, in := range f.Inputs {
		vars[i+1] = in.Integer || areWhole(in.OneOf)
	}
	after := func(s *calc.Step) bool {
		return s.Op == calc.OpRound || (s.Op == calc.OpSet || vars[0]) &&
			!slices.ContainsFunc(s.Programs(), func(p *expr.Program) bool { return p != s.When && !w.node(f, p.Root, vars) })
	}
	for _, s := range f.Steps {
		if s.Op != calc.OpStage {
			vars[0] = after(s) && (s.When == nil || vars[0])
		}
		for _, m := range f.Stages[s.Stage] {
			vars[0] = vars[0] && after(&m.Step)
		}
	}
	w.known[f] = vars[0]
	return vars[0]
}

func (w wholeness) node(f *calc.Formula, n *expr.Node, vars map[int]bool) bool {
	all := func(nodes ...*expr.Node) bool {
		return !slices.ContainsFunc(nodes, func(arg *expr.Node) bool { return !w.node(f, arg, vars) })
	}
	switch n.Op {
	case expr.OpLiteral, expr.OpMember:
		return areWhole(reachable(n))
	case expr.OpVar:
		return vars[n.Slot]
	case expr.OpLet:
		vars[n.Slot] = all(n.Args[0])
		defer delete(vars, n.Slot)
		return all(n.Args[1])
	case expr.OpNeg, expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpRem, expr.OpElse:
		return all(n.Args...)
	case expr.OpIf:
		return all(n.Args[1:]...)
	case expr.OpPow:
		return all(n.Args[0]) && isNatural(f, n.Args[1])
	case expr.OpCall:
		return w.formula(w.calc.Formula(n.Name))
	case expr.OpBuiltin, expr.OpEach:
		return slices.Contains([]string{"floor", "ceil", "round", "len", "count"}, n.Name) ||
			slices.Contains([]string{"abs", "min", "max", "clamp"}, n.Name) && all(n.Args...)
	default:
		return false
	}
}

// isNatural reports whether n is a literal or an input that is never negative.
func isNatural(f *calc.Formula, n *expr.Node) bool {
	if n.Op == expr.OpVar && 0 < n.Slot && n.Slot <= len(f.Inputs) {
		least := f.Inputs[n.Slot-1].Min
		return least != nil && least.Sign() >= 0
	}
	x, err := n.Value.Num()
	return n.Op == expr.OpLiteral && err == nil && x.Sign() >= 0
}

// reachable returns all that a literal, or a chain of members from a global, may give.
func reachable(n *expr.Node) []expr.Value {
	switch n.Op {
	case expr.OpLiteral, expr.OpGlobal:
		return []expr.Value{n.Value}
	case expr.OpMember:
		return members(reachable(n.Args[0]), reachable(n.Args[1]))
	default:
		return nil
	}
}

func areWhole(values []expr.Value) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v expr.Value) bool {
		n, err := v.Num()
		return err == nil && !n.IsInt()
	})
}
