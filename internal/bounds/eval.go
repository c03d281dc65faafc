package bounds

import (
	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/expr"
)

// eval mirrors [expr.Machine.Eval].
func (r *analysis) eval(f frame, n *expr.Node) fact {
	if r.spent++; r.spent > fuel {
		r.mayLeaveDomain(^inputSet(0))
		return fact{uses: ^inputSet(0)}
	}
	arg := func(i int) func(frame) fact { return func(f frame) fact { return r.eval(f, n.Args[i]) } }
	second := func(f frame) fact { return r.as(truth, r.eval(f, n.Args[1])) }
	switch n.Op {
	case expr.OpLiteral, expr.OpGlobal:
		return known(n.Value)
	case expr.OpVar:
		return f.vars[n.Slot]
	case expr.OpMember:
		if n.IsFixed() {
			if v, err := r.machine.Eval(f.program.Part(n)); err == nil {
				return known(v)
			}
		}
	case expr.OpLet:
		return r.eval(r.bind(f, n.Slot, r.eval(f, n.Args[0])), n.Args[1])
	case expr.OpIf:
		return r.tidy(r.branch(f, n.Args[0], arg(1), arg(2)))
	case expr.OpAnd:
		return r.tidy(r.branch(f, n.Args[0], second, func(frame) fact { return certain(false) }))
	case expr.OpOr:
		return r.tidy(r.branch(f, n.Args[0], func(frame) fact { return certain(true) }, second))
	case expr.OpElse:
		return r.tidy(r.orElse(f, n))
	case expr.OpEach:
		return r.tidy(r.each(f, n))
	default:
	}
	args := r.facts(len(n.Args))
	for i, node := range n.Args {
		args[i] = r.eval(f, node)
	}
	result := r.operate(f, n, args)
	if expr.OpAdd <= n.Op && n.Op <= expr.OpDiv {
		result = r.sized(result, args[0], args[1])
	}
	return r.tidy(result)
}

// operate works out a node that needs all of its arguments.
func (r *analysis) operate(f frame, n *expr.Node, args []fact) fact {
	x := func(i int) fact { return r.as(number, args[i]) }
	switch n.Op {
	case expr.OpList:
		return fact{form: list, uses: usesOf(args), items: args}
	case expr.OpCall:
		return r.call(r.calc.Formula(n.Func.Name), args)
	case expr.OpBuiltin:
		return r.builtin(f, n, args)
	case expr.OpMember:
		return r.member(f, n, args)
	case expr.OpNot:
		return not(r.as(truth, args[0]))
	case expr.OpNeg:
		return neg(x(0))
	case expr.OpAdd:
		if args[0].form == number || args[1].form == number {
			return add(x(0), x(1))
		}
	case expr.OpSub:
		return add(x(0), neg(x(1)))
	case expr.OpMul:
		return mul(x(0), x(1))
	case expr.OpDiv:
		return div(x(0), r.divisor(x(1)))
	case expr.OpRem:
		return rem(x(0), r.divisor(x(1)))
	case expr.OpPow:
		base, exponent, notWhole := x(0), x(1), r.mayLeaveDomain
		if exponent.uses&r.loose != 0 { // as likely an input that was not marked whole
			notWhole = r.mayFail
		}
		exponent = r.confine(exponent, interval{edge{inf: -1}, edge{inf: 1}, true}, notWhole)
		if exponent.span.lo.sign() < 0 && base.span.hasZero() {
			r.mayLeaveDomain(base.uses | exponent.uses)
		}
		power := pow(base, exponent)
		if !power.span.isFinite() || !exponent.span.isFinite() {
			r.mayFail(power.uses) // by outgrowing what a number may be
		}
		return power
	case expr.OpRange:
		if usesOf(args) != 0 { // a list for each pair of ends costs more than bisection
			r.mayFail(usesOf(args))
			return fact{uses: usesOf(args)}
		}
	default:
		if isComparison(n.Op) && args[0].form == number && args[1].form == number {
			return compare(n.Op, args[0], args[1])
		}
	}
	return r.try(f, n, args)
}

func (r *analysis) divisor(f fact) fact {
	if f.span.hasZero() {
		r.mayLeaveDomain(f.uses)
	}
	return f
}

// try works out a node for each combination of its arguments, if those are few.
func (r *analysis) try(f frame, n *expr.Node, args []fact) fact {
	uses, tries := usesOf(args), 1
	options := make([][]expr.Value, len(args))
	for i, arg := range args {
		options[i] = arg.all()
		tries = min(tries*len(options[i]), few+1)
	}
	var results []expr.Value
	given := make([]expr.Value, len(args))
	for t := 0; t < tries && tries <= few; t++ {
		rest := t
		for i, values := range options {
			given[i], rest = values[rest%len(values)], rest/len(values)
		}
		r.spent += r.machine.Meter(func() {
			if v, err := r.machine.Apply(f.program, n, given); err == nil {
				results = append(results, v)
			}
		})
		if r.spent > fuel {
			results = nil
			break
		}
	}
	result := oneOf(results, uses)
	if len(results) == 0 || len(results) < tries {
		r.mayFail(uses)
		return result
	}
	for i, arg := range args {
		if arg.form == number && result.form == number && len(options[i]) == tries && tries > 1 {
			result.slope = strides(results).mul(arg.slope)
		}
	}
	return result
}

// strides holds the difference between each number and the next.
func strides(numbers []expr.Value) interval {
	all := interval{lo: edge{inf: 1}, hi: edge{inf: -1}}
	for i, v := range numbers[1:] {
		all = all.hull(known(v).span.sub(known(numbers[i]).span))
	}
	return all
}

func (r *analysis) orElse(f frame, n *expr.Node) fact {
	first := r.eval(f, n.Args[0])
	var present []expr.Value
	for _, v := range first.values {
		if !v.IsNil() {
			present = append(present, v)
		}
	}
	if first.form != anything && len(present) == len(first.values) {
		return first
	}
	r.path |= first.uses
	second := r.eval(f, n.Args[1])
	if first.form != anything && len(present) == 0 {
		return second
	}
	return either(r.unknownTruth(first.uses), r.tidy(oneOf(present, first.uses)), second)
}

// branch works out whichever of two outcomes a condition allows. Each sees the
// variables narrowed to where it is taken.
func (r *analysis) branch(f frame, condition *expr.Node, yes, no func(frame) fact) fact {
	switch cond := r.as(truth, r.eval(f, condition)); {
	case cond.is(true):
		return yes(f)
	case cond.is(false):
		return no(f)
	default:
		defer func(path inputSet) { r.path = path }(r.path)
		r.path, r.forks = r.path|cond.uses, r.forks|cond.uses
		return either(cond, yes(r.narrow(f, condition, true)), no(r.narrow(f, condition, false)))
	}
}

// narrow returns the frame with what follows from a condition's outcome.
func (r *analysis) narrow(f frame, n *expr.Node, outcome bool) frame {
	switch {
	case n.Op == expr.OpNot:
		return r.narrow(f, n.Args[0], !outcome)
	case n.Op == expr.OpAnd && outcome, n.Op == expr.OpOr && !outcome:
		return r.narrow(r.narrow(f, n.Args[0], outcome), n.Args[1], outcome)
	case !isComparison(n.Op):
		return f
	}
	op := n.Op
	if !outcome {
		op = opposite(op)
	}
	return r.narrowVar(r.narrowVar(f, n.Args[0], op, n.Args[1]), n.Args[1], mirrored(op), n.Args[0])
}

func (r *analysis) narrowVar(f frame, name *expr.Node, op expr.Op, other *expr.Node) frame {
	if name.Op != expr.OpVar || f.vars[name.Slot].form != number {
		return f
	}
	v, limit := f.vars[name.Slot], r.eval(f, other)
	if limit.form != number {
		return f
	}
	below, above := interval{lo: edge{inf: -1}, hi: limit.span.hi}, interval{lo: limit.span.lo, hi: edge{inf: 1}}
	switch op {
	case expr.OpLt:
		v.span = v.span.meet(below).without(below.hi)
	case expr.OpLe:
		v.span = v.span.meet(below)
	case expr.OpGt:
		v.span = v.span.meet(above).without(above.lo)
	case expr.OpGe:
		v.span = v.span.meet(above)
	case expr.OpEq:
		v.span = v.span.meet(limit.span)
	default:
		if limit.span.isPoint() {
			v.span = v.span.without(limit.span.lo)
		}
	}
	if v.span.isEmpty() {
		return f
	}
	return r.bind(f, name.Slot, r.tidy(v))
}

func (r *analysis) builtin(f frame, n *expr.Node, args []fact) fact {
	x := func(i int) fact { return r.as(number, args[i]) }
	switch n.Name {
	case "abs":
		return abs(x(0))
	case "floor":
		return round(x(0), num.Rat.Floor)
	case "ceil":
		return round(x(0), num.Rat.Ceil)
	case "round":
		return round(x(0), num.Rat.Round)
	case "clamp":
		return r.clamp(x(0), x(1), x(2))
	}
	if result, ok := r.overItems(n.Name, args); ok {
		return result
	}
	return r.try(f, n, args)
}
