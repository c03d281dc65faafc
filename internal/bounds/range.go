package bounds

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// A claim is one thing that a "range" says of a formula.
type claim struct {
	at      doc.Value
	what    string // completes "cannot prove that f ..."
	remedy  string // another way to prove it than to try every point, if any
	watched []int  // the input whose slope it is about, if any

	search func(*search) verdict
	scan   func(*grid) []*sample // returns the witness against it, if any
	breaks func([]*sample) bool  // reports whether samples are such a witness
	breach func([]*sample) string
}

// readRange returns the claims of a formula's "range".
func readRange(c *calc.Calc, f *calc.Formula) (claims []claim, faults []diag.Finding) {
	declared := f.At.Get("range")
	var ends []num.Rat
	for i, key := range []string{"min", "max"} {
		if at := declared.Get(key); at.Exists() {
			n, findings := readNumber(c, at)
			if faults = append(faults, findings...); n != nil {
				ends = append(ends, *n)
				claims = append(claims, stays(at, 2*i-1, *n, "its "+key+" of "+n.String()))
			}
		}
	}
	if len(ends) == 2 && ends[0].Cmp(ends[1]) > 0 {
		claims, faults = nil, append(faults, declared.Errorf(diag.Range, "the minimum, %s, is above the maximum, %s", ends[0], ends[1]))
	}
	if at := declared.Get("fits"); at.Exists() {
		lo, hi := integerType(at.Text())
		claims = append(claims, isWhole(at),
			stays(at, -1, lo, fmt.Sprintf("%s, the least that %s holds", lo, at.Text())),
			stays(at, 1, hi, fmt.Sprintf("%s, the most that %s holds", hi, at.Text())))
	}
	for i, key := range []string{"falling", "rising"} {
		for at := range declared.Get(key).OneOrMany() {
			switch input := slices.IndexFunc(f.Inputs, func(in *calc.Input) bool { return in.Name == at.Text() }); {
			case input < 0:
				fault := at.Errorf(diag.Range, "%s has no input %s", f.Name, at.Describe())
				fault.Suggestion = suggest.Closest(at.Text(), f.At.Get("inputs").Keys())
				faults = append(faults, fault)
			case !f.Inputs[input].IsNumber() && oneOf(f.Inputs[input].OneOf, 0).form != number:
				faults = append(faults, at.Errorf(diag.Range, "%q needs an input that is a number, but %s is %s", key, at.Text(), f.Inputs[input].Describe()))
			default:
				claims = append(claims, moves(f, at, input, 2*i-1))
			}
		}
	}
	return claims, faults
}

func readNumber(c *calc.Calc, at doc.Value) (*num.Rat, []diag.Finding) {
	program, findings := expr.Compile(expr.Whole(at), c.Scope)
	if program == nil {
		return nil, findings
	}
	n, err := new(expr.Machine).Num(program)
	if err == nil {
		return &n, findings
	}
	if cause, ok := errors.AsType[*expr.Error](err); ok {
		findings = append(findings, cause.Finding)
	}
	return nil, findings
}

// integerType returns the ends of a type that the schema allows.
func integerType(name string) (lo, hi num.Rat) {
	bits, _ := strconv.ParseInt(strings.TrimLeft(name, "uint"), 10, 64)
	size, _ := num.Int(2).Pow(bits)
	if !strings.HasPrefix(name, "u") {
		lo = size.Quo(num.Int(-2))
	}
	return lo, lo.Add(size).Sub(num.Int(1))
}

func (s *sample) describe() string {
	return describe(s.domain.formula, s.inputs(), s.with()) + " is " + doc.Shorten(s.value.String(), 80)
}

// stays claims that f is never above a limit, or for a sign of -1 never below it.
func stays(at doc.Value, sign int, limit num.Rat, name string) claim {
	past := "above " + name
	if sign < 0 {
		past = "below " + name
	}
	witness := func(best *sample) []*sample {
		if best != nil && best.value.Cmp(limit)*sign > 0 {
			return []*sample{best}
		}
		return nil
	}
	return claim{
		at: at, what: "is never " + past, remedy: ", or clamp the result",
		search: func(s *search) verdict {
			if s.deep { // the boxes are too many to keep in order
				return s.always(func(span interval) bool { return signed(span, sign).hi.cmp(signed(point(limit), sign).hi) <= 0 })
			}
			best, bound := s.extreme(sign, &limit)
			return verdict{bound.cmp(edge{n: limit})*sign <= 0, witness(best)}
		},
		scan:   func(g *grid) []*sample { return witness(g.extreme(sign)) },
		breaks: func(w []*sample) bool { return witness(w[0]) != nil },
		breach: func(w []*sample) string { return w[0].describe() + ", which is " + past },
	}
}

func isWhole(at doc.Value) claim {
	return claim{
		at: at, what: "is always whole", remedy: ", or round the result",
		search: func(s *search) verdict { return s.always(func(span interval) bool { return span.whole }) },
		scan:   (*grid).fraction,
		breaks: func(w []*sample) bool { return !w[0].value.IsInt() },
		breach: func(w []*sample) string { return w[0].describe() + ", but " + at.Text() + " holds only whole numbers" },
	}
}

// moves claims that f never falls as an input grows, or for a sign of -1 never rises.
func moves(f *calc.Formula, at doc.Value, input, sign int) claim {
	turns := "falls as " + at.Text() + " grows"
	if sign < 0 {
		turns = "rises as " + at.Text() + " grows"
	}
	return claim{
		at: at, what: "never " + turns, watched: []int{input},
		search: func(s *search) verdict { return s.steady(input, sign) },
		scan:   func(g *grid) []*sample { return g.turn(input, sign) },
		breaks: func(w []*sample) bool { return w[1].value.Cmp(w[0].value)*sign < 0 },
		breach: func(w []*sample) string {
			return fmt.Sprintf("%s %s: %s, but %s", f.Name, turns, w[0].describe(), w[1].describe())
		},
	}
}
