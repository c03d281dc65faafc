package calc

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// A Formula works out one number from its inputs.
//
// The programs of its steps have the variables "total" and then the inputs.
// Those of its modifiers have "rank", "owner", "self" and "id" after them.
type Formula struct {
	Name   string
	At     doc.Value
	Inputs []*Input
	Steps  []*Step                // one OpSet, for a formula that has only a "value"
	Stages map[string][]*Modifier // each in the order that they apply

	Examples []Example
	Invalid  bool // it has a reported error, and cannot be run

	invalidShape bool // not even its inputs and stages are known
}

// Op is what a step does to the total. It is also the key that names the step.
type Op string

// The operations. Within a stage, modifiers apply in this order.
const (
	OpSet   Op = "set"
	OpAdd   Op = "add"
	OpMul   Op = "mul"
	OpClamp Op = "clamp"
	OpRound Op = "round"
	OpStage Op = "modifiers"
)

var ops = []Op{OpSet, OpAdd, OpMul, OpClamp, OpRound, OpStage}

// A Step changes the running total, which starts at 0.
type Step struct {
	At    doc.Value
	Label string
	Op    Op
	When  *expr.Program // may be nil

	Amount      *expr.Program // OpSet, OpAdd and OpMul
	Least, Most *expr.Program // OpClamp; either may be nil
	Rounding    string        // OpRound: "floor", "ceil" or "nearest"
	Stage, Of   string        // OpStage: its name, and the role whose modifiers it takes
}

// Describe returns what follows the step's Op when a person reads it.
func (s *Step) Describe() string {
	text := func(p *expr.Program, absent string) string {
		if p == nil {
			return absent
		}
		return strings.TrimSpace(p.Text())
	}
	does := text(s.Amount, s.Rounding+s.Stage)
	if s.Op == OpClamp {
		does = text(s.Least, "any") + " to " + text(s.Most, "any")
	}
	if s.Of != "" {
		does += " of " + s.Of
	}
	if s.When != nil {
		does += ", when " + text(s.When, "")
	}
	return does
}

// Programs returns the step's expressions.
func (s *Step) Programs() []*expr.Program {
	return slices.DeleteFunc([]*expr.Program{s.When, s.Amount, s.Least, s.Most}, func(p *expr.Program) bool { return p == nil })
}

// Programs returns the expressions of the formula's steps and of its modifiers.
func (f *Formula) Programs() []*expr.Program {
	var programs []*expr.Program
	for _, s := range f.Steps {
		programs = append(programs, s.Programs()...)
		for _, m := range f.Stages[s.Stage] {
			if programs = append(programs, m.Programs()...); m.Times != nil {
				programs = append(programs, m.Times)
			}
		}
	}
	return programs
}

// Reach returns the formulas, and every other that they or their modifiers may call.
func (c *Calc) Reach(from ...*Formula) []*Formula {
	reached, seen := slices.Clone(from), map[*Formula]bool{}
	for _, f := range from {
		seen[f] = true
	}
	for i := 0; i < len(reached); i++ {
		for _, callee := range xslices.FlatMap(reached[i].Programs(), c.callees) {
			if !seen[callee] {
				reached, seen[callee] = append(reached, callee), true
			}
		}
	}
	return reached
}

// Roles returns the roles whose modifiers may affect f. The subject's is "".
func (c *Calc) Roles(f *Formula) []string {
	var roles []string
	for _, reached := range c.Reach(f) {
		for _, s := range reached.Steps {
			if s.Op == OpStage && !slices.Contains(roles, s.Of) {
				roles = append(roles, s.Of)
			}
		}
	}
	return roles
}

func (l *loading) declareFormulas(top doc.Value) {
	for name, at := range top.Members() {
		if first := l.formulas[name]; first != nil && l.inLaterLayer(first.At, at) {
			l.checkConflict("the formula "+doc.Quote(name), first.At, at)
			l.Formulas = slices.DeleteFunc(l.Formulas, func(f *Formula) bool { return f == first })
		} else if first != nil {
			l.twice("formula", first.At.Key(), at.Key())
			continue
		}
		if name == "$schema" {
			continue
		}
		f := &Formula{Name: name, At: at, Stages: map[string][]*Modifier{}}
		faults := conform(at, "formula")
		if len(faults) == 0 {
			faults = checkNames(f)
		}
		l.report(faults...)
		f.Invalid, f.invalidShape = len(faults) > 0, len(faults) > 0
		l.Formulas, l.formulas[name] = append(l.Formulas, f), f
		fn := &expr.Func{Name: name, Params: at.Get("inputs").Keys(), Call: f.call, Loose: f.invalidShape}
		l.Content.Symbols.Define(project.FormulaSymbol(name), at.Key())
		fn.Named = func(at expr.Source) { l.Content.Symbols.Use(project.FormulaSymbol(name), at) }
		for input := range at.Get("inputs").Children() {
			if fn.Optional++; !input.Get("default").Exists() {
				fn.Optional = 0
			}
		}
		l.Scope.Funcs[name] = fn
	}
}

// conform validates v against a definition in the schema of formulas.
func conform(v doc.Value, definition string) []diag.Finding {
	return manifest.Conform(v, "formulas.schema.json#/definitions/"+definition, diag.Schema)
}

func checkNames(f *Formula) (faults []diag.Finding) {
	if expr.IsReserved(f.Name) {
		faults = append(faults, f.At.Key().Errorf(diag.Expression, "%s is the name of a built-in function; call the formula something else", doc.Quote(f.Name)))
	}
	keys := []doc.Value{f.At.Key()}
	for input := range f.At.Get("inputs").Children() {
		keys = append(keys, input.Key())
	}
	for _, key := range keys {
		if !isFreeName(key.Text()) {
			faults = append(faults, key.Errorf(diag.Expression, "an expression cannot use %s as a name; use letters, digits and _, and avoid keywords", key.Describe()))
		}
	}
	if f.At.Get("value").Exists() == f.At.Get("steps").Exists() {
		faults = append(faults, f.At.Errorf(diag.Schema, `a formula needs either "value" or "steps"`))
	}
	return faults
}

// isFreeName reports whether an expression would read name as a variable that
// hides nothing.
func isFreeName(name string) bool { return expr.IsName(name) && name != "const" && name != "entries" }

// scope returns what the formula's steps may name.
func (l *loading) scope(f *Formula) expr.Scope {
	return l.Scope.With(expr.Vars("total")...).With(expr.Vars(f.At.Get("inputs").Keys()...)...)
}

func (l *loading) compileFormula(f *Formula) {
	if f.invalidShape {
		return
	}
	before := len(l.findings)
	for at := range f.At.Get("inputs").Children() {
		f.Inputs = append(f.Inputs, l.compileInput(at))
	}
	scope := l.scope(f)
	if v := f.At.Get("value"); v.Exists() {
		f.Steps = []*Step{{At: v, Label: v.Text(), Op: OpSet, Amount: l.compile(v, scope)}}
	}
	for _, at := range f.At.Get("steps").Items() {
		s := l.compileStep(at, scope)
		f.Steps = append(f.Steps, &s)
		if stage := at.Get(string(OpStage)); stage.Exists() {
			f.Stages[stage.Text()] = nil
		}
	}
	f.Invalid = diag.HasErrors(l.findings[before:])
}

func (l *loading) compileStep(at doc.Value, scope expr.Scope) Step {
	s := Step{At: at, Label: at.Get("label").Text(), When: l.compile(at.Get("when"), scope), Of: at.Get("of").Text()}
	for _, op := range ops {
		if v := at.Get(string(op)); v.Exists() && s.Op != "" {
			l.report(v.Key().Errorf(diag.Schema, "a step does one thing, but this has both %q and %q", s.Op, op))
		} else if v.Exists() {
			s.Op = op
		}
	}
	switch v := at.Get(string(s.Op)); s.Op {
	case OpSet, OpAdd, OpMul:
		s.Amount = l.compile(v, scope)
	case OpClamp:
		s.Least, s.Most = l.compile(v.Item(0), scope), l.compile(v.Item(1), scope)
	case OpRound:
		s.Rounding = v.Text()
	case OpStage:
		s.Stage = v.Text()
	default:
		l.report(at.Errorf(diag.Schema, `this step does nothing; give it "set", "add", "mul", "clamp" or "round"`))
	}
	if s.Op != OpStage && s.Of != "" {
		l.report(at.Get("of").Key().Errorf(diag.Schema, `only a "modifiers" step has "of"`))
	}
	if s.Label == "" {
		s.Label = s.defaultLabel()
	}
	return s
}

func (s *Step) defaultLabel() string {
	switch {
	case s.Amount != nil:
		return s.Amount.Text()
	case s.Op == OpClamp:
		return "Limits"
	}
	return "Rounding"
}
