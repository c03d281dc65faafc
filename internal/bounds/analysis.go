package bounds

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// fuel is what one analysis may spend, in nodes. Past it, nothing is known.
const fuel = 50_000

// An analysis runs a formula on facts in place of values.
type analysis struct {
	*scratch
	calc    *calc.Calc
	scene   *calc.Scene                // nil where the box leaves open what is carried
	bearers map[loadout.Holder]*bearer // in its place
	machine *expr.Applier
	watched inputSet // the input that slopes are in, if any
	loose   inputSet // the inputs that may be fractions
	spent   int
	path    inputSet // the inputs that decide whether the present node is reached
	forks   inputSet // those that decide any condition which could go either way
	vague   inputSet // as in the domain

	// Whether the formula may fail: in any way; by leaving the domain of a division, a
	// power or a called formula, or with a value of the wrong type; and whatever the
	// vague inputs are.
	fails, leavesDomain, failsPlainly bool
	suspects                          inputSet // the inputs that decide the last two
}

func (r *analysis) mayFail(uses inputSet) {
	if r.fails = true; (r.path|uses)&r.vague == 0 {
		r.failsPlainly, r.suspects = true, r.suspects|r.path|uses
	}
}

func (r *analysis) mayLeaveDomain(uses inputSet) {
	r.fails, r.leavesDomain, r.suspects = true, true, r.suspects|r.path|uses
}

// A frame is a program and its variables.
type frame struct {
	program *expr.Program
	vars    []fact
}

// bind returns a frame with other values from a slot on.
func (r *analysis) bind(f frame, slot int, values ...fact) frame {
	return frame{f.program, r.with(f.vars, slot, values...)}
}

// formula mirrors [calc.Formula.RunOn], for inputs that fit.
func (r *analysis) formula(f *calc.Formula, inputs []fact) fact {
	vars := r.with([]fact{constant(0)}, 1, inputs...)
	for _, s := range f.Steps {
		vars[0] = r.when(s, vars, func(vars []fact) fact {
			if s.Op != calc.OpStage {
				return r.step(s, constant(1), vars)
			}
			return r.stage(f, s, vars)
		})
	}
	return vars[0]
}

// when returns the total after a step that has a condition.
func (r *analysis) when(s *calc.Step, vars []fact, apply func([]fact) fact) fact {
	if s.When == nil {
		return r.tidy(apply(vars))
	}
	return r.tidy(r.branch(frame{s.When, vars}, s.When.Root,
		func(f frame) fact { return apply(f.vars) },
		func(f frame) fact { return f.vars[0] }))
}

func (r *analysis) stage(f *calc.Formula, s *calc.Step, vars []fact) fact {
	if r.scene == nil {
		return r.openStage(f, s, vars)
	}
	vars = slices.Clone(vars)
	for m, own := range r.scene.Turns(f, s) {
		vars = vars[:1+len(f.Inputs)]
		for _, v := range own {
			vars = append(vars, known(v))
		}
		vars[0] = r.modifier(m, constant(1), vars)
	}
	return vars[0]
}

// modifier applies m for some copies of its entry, which must all do the same.
func (r *analysis) modifier(m *calc.Modifier, copies fact, vars []fact) fact {
	return r.when(&m.Step, vars, func(vars []fact) fact {
		times := copies
		if m.Times != nil {
			times = r.tidy(mul(copies, r.confine(r.amount(m.Times, vars), interval{at(0), edge{inf: 1}, true}, r.mayFail)))
		}
		applies := compare(expr.OpGt, times, constant(0))
		switch {
		case applies.is(false):
			return vars[0]
		case applies.is(true):
			return r.step(&m.Step, times, vars)
		}
		times.span = times.span.without(at(0))
		return either(applies, r.step(&m.Step, times, vars), vars[0])
	})
}

func (r *analysis) step(s *calc.Step, times fact, vars []fact) fact {
	total := vars[0]
	switch s.Op {
	case calc.OpSet:
		return r.amount(s.Amount, vars)
	case calc.OpAdd:
		amount := r.amount(s.Amount, vars)
		return r.sized(add(total, mul(amount, times)), total, amount)
	case calc.OpMul:
		amount := r.amount(s.Amount, vars)
		return r.sized(mul(total, pow(amount, times)), total, amount)
	case calc.OpRound:
		return round(total, func(n num.Rat) num.Rat { return calc.Round(n, s.Rounding) })
	default:
	}
	switch {
	case s.Least != nil && s.Most != nil:
		return r.clamp(total, r.amount(s.Least, vars), r.amount(s.Most, vars))
	case s.Least != nil:
		return most(total, r.amount(s.Least, vars))
	case s.Most != nil:
		return least(total, r.amount(s.Most, vars))
	}
	return total
}

func (r *analysis) amount(p *expr.Program, vars []fact) fact {
	return r.as(number, r.eval(frame{p, vars}, p.Root))
}

// sized returns the result of arithmetic on a and b. If it has lost an edge that
// they both had, it may fail by outgrowing what a number may be.
func (r *analysis) sized(result, a, b fact) fact {
	if !result.span.isFinite() && a.span.isFinite() && b.span.isFinite() {
		r.mayFail(result.uses)
	}
	return result
}

func (r *analysis) clamp(x, lo, hi fact) fact {
	if lo.span.hi.cmp(hi.span.lo) > 0 {
		r.mayFail(lo.uses | hi.uses)
	}
	return least(most(x, lo), hi)
}

// call holds the arguments to the inputs of a formula, and runs it.
func (r *analysis) call(f *calc.Formula, args []fact) fact {
	if f == nil || f.Invalid {
		r.mayFail(0)
		return fact{uses: usesOf(args)}
	}
	inputs := r.facts(len(f.Inputs))
	for i, in := range f.Inputs {
		arg := known(in.Default)
		if i < len(args) {
			arg = args[i]
		}
		inputs[i] = r.tidy(r.accept(in, arg))
	}
	return r.formula(f, inputs)
}

func (r *analysis) accept(in *calc.Input, arg fact) fact {
	if arg.form == number && in.IsNumber() {
		return r.confine(arg, spanOf(in), r.mayLeaveDomain)
	}
	var fit []expr.Value
	given := arg.all()
	for _, v := range given {
		if v, err := in.Accept(v); err == nil {
			fit = append(fit, v)
		}
	}
	if r.spent += len(given); len(fit) == 0 || len(fit) < len(given) {
		r.mayLeaveDomain(arg.uses)
	}
	switch {
	case len(fit) > 0:
		return oneOf(fit, arg.uses)
	case in.IsNumber():
		return fact{form: number, uses: arg.uses, span: spanOf(in), slope: everything()}
	}
	return oneOf(in.Choices(), arg.uses)
}

// confine returns a number that must lie in an interval, or else fails.
func (r *analysis) confine(f fact, allowed interval, otherwise func(inputSet)) fact {
	if !f.span.within(allowed) {
		otherwise(f.uses)
	}
	if f.span = f.span.meet(allowed); f.span.isEmpty() {
		f.span = allowed
	}
	return f
}

// as returns a value that must be a number or a truth, or else fails.
func (r *analysis) as(want form, f fact) fact {
	if f.form == want {
		return f
	}
	r.mayFail(f.uses)
	fit := slices.DeleteFunc(slices.Clone(f.values), func(v expr.Value) bool { return known(v).form != want })
	if f.form != anything && len(fit) == 0 && !slices.ContainsFunc(f.values, expr.Value.IsNil) {
		r.mayLeaveDomain(f.uses) // it is wrong wherever it is reached, and not just missing
	}
	switch {
	case len(fit) > 0:
		return r.tidy(oneOf(fit, f.uses))
	case want == truth:
		return r.unknownTruth(f.uses)
	}
	return r.tidy(fact{form: number, uses: f.uses, span: everything(), slope: everything()})
}

// tidy notes that what cannot change has no slope. A list that cannot becomes one
// value, or lists of lists that share their items would be walked again and again.
func (r *analysis) tidy(f fact) fact {
	if f.form == list && f.uses == 0 {
		if one := f.all(); one != nil {
			return known(one[0])
		}
	}
	if f.isScalar() && f.span.isPoint() {
		f.span, f.uses = point(f.span.lo.n), 0
	}
	if f.uses&r.watched == 0 {
		f.slope = interval{}
	}
	return f
}

// unknownTruth returns a truth of which nothing is known but the inputs that decide it.
func (r *analysis) unknownTruth(uses inputSet) fact {
	return r.tidy(fact{form: truth, uses: uses, span: wholes(0, 1), slope: everything()})
}
