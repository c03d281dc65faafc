package calc

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/cycle"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// Reads returns the constants that a program names, each once. Where a key is
// computed, that is the group or list which it looks in.
func (c *Calc) Reads(p *expr.Program) []*Constant {
	var found []*Constant
	for _, path := range p.ReadsFrom("const") {
		reached := c.Constants
		for _, step := range path.Steps {
			next := reached.at(step)
			if next == nil {
				break
			}
			reached = next
		}
		if !slices.Contains(found, reached) {
			found = append(found, reached)
		}
	}
	return found
}

// callees returns the formulas that a program calls, less any that a fault hides.
func (c *Calc) callees(p *expr.Program) []*Formula {
	var called []*Formula
	for _, call := range p.Calls {
		if f := c.formulas[call.Name]; f != nil {
			called = append(called, f)
		}
	}
	return called
}

// needs returns every expression that running f may evaluate.
func (f *Formula) needs() []*expr.Program {
	programs := f.Programs()
	for _, in := range f.Inputs {
		programs = append(programs, in.bounds[:]...)
	}
	return slices.DeleteFunc(programs, func(p *expr.Program) bool { return p == nil })
}

// A link is a name in a cycle, and the place where it needs the next.
type link struct {
	name string
	at   doc.Value
}

// reportChain reports names of which each needs the next, and the last the first.
func (l *loading) reportChain(chain []link) {
	names := xslices.Map(chain, func(k link) string { return k.name })
	finding := chain[0].at.Errorf(diag.Cycle, "this depends on itself: %s → %s", strings.Join(names, " → "), names[0])
	for i := 1; i < len(chain); i++ {
		finding.Related = append(finding.Related, chain[i].at.Notef("%s needs %s", names[i], names[(i+1)%len(names)]))
	}
	l.report(finding)
}

// reportCycle reports constants of which each needs the next.
func (l *loading) reportCycle(ring []*Constant) {
	var chain []link
	for i, c := range ring {
		chain = append(chain, link{c.Name(), c.At})
		for _, program := range c.Programs() {
			if between, ok := l.route(program, ring[(i+1)%len(ring)], map[*Formula]bool{}); ok {
				chain = append(chain, between...)
				break
			}
		}
	}
	l.reportChain(chain)
}

// route returns the formulas through which a program reads a constant.
func (l *loading) route(from *expr.Program, to *Constant, tried map[*Formula]bool) (_ []link, ok bool) {
	if slices.ContainsFunc(l.Reads(from), func(c *Constant) bool { return c.Path.Overlaps(to.Path) }) {
		return nil, true
	}
	for _, f := range l.callees(from) {
		if tried[f] {
			continue
		}
		tried[f] = true
		for _, program := range f.needs() {
			if rest, ok := l.route(program, to, tried); ok {
				return append([]link{{f.Name, program.At}}, rest...), true
			}
		}
	}
	return nil, false
}

// findRecursion reports formulas that call themselves, directly or not.
func (l *loading) findRecursion() {
	for ring := range cycle.Find(l.Formulas, l.calls) {
		if ring[0].From.Invalid {
			continue
		}
		chain := make([]link, len(ring))
		for i, call := range ring {
			call.From.Invalid, chain[i] = true, link{call.From.Name, call.At}
		}
		l.reportChain(chain)
	}
}

// findDeepCalls reports a chain of calls that is past the limit, and disables all of
// it, since proving each link would walk the rest. It comes after
// findRecursion, which has broken every cycle.
func (l *loading) findDeepCalls() {
	depths := map[*Formula]int{}
	var depth func(*Formula) int
	depth = func(f *Formula) int {
		if depths[f] == 0 && !f.Invalid {
			deepest := 0
			for _, call := range l.calls(f) {
				deepest = max(deepest, depth(call.To))
			}
			depths[f] = deepest + 1
		}
		return depths[f]
	}
	tooDeep := xslices.Filter(l.Formulas, func(f *Formula) bool { return depth(f) > expr.MaxCalls })
	for _, f := range tooDeep {
		if depth(f) == expr.MaxCalls+1 {
			l.report(f.At.Key().Errorf(diag.Limit, expr.TooManyCalls))
		}
	}
	for _, f := range l.Reach(tooDeep...) {
		f.Invalid = true
	}
}

func (l *loading) calls(f *Formula) (calls []cycle.Link[*Formula, doc.Value]) {
	for _, program := range f.needs() {
		for _, callee := range l.callees(program) {
			calls = append(calls, cycle.Link[*Formula, doc.Value]{From: f, To: callee, At: program.At})
		}
	}
	return calls
}
