package gdscript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/gen"
	"github.com/contentc/contentc/internal/num"
)

func (w *writer) formulas(s *script) {
	s.WriteString(`# The game's formulas. Each takes its inputs, and then the bearers whose
# modifiers may bend it. One that fails pushes an error and returns NAN.
extends "runtime/calculator.gd"

const ContentcBearer = preload("runtime/bearer.gd")
const Constants = preload("constants.gd")


func _init(content) -> void:
	_content = content
`)
	for _, f := range w.Calc.Formulas {
		s.gap()
		w.formula(s, f)
	}
	w.roles = nil
}

// isLocal reports whether a formula's body may have a use of its own for a name.
func (w *writer) isLocal(name string) bool {
	switch name {
	case "total", "held", "rank", "owner", "entry", "id", "times", "error":
		return true
	}
	return isReserved(name) || w.Calc.Formula(name) != nil || gen.IsClosureVariable(name)
}

func (w *writer) formula(s *script, f *calc.Formula) {
	w.at = f.At
	vars, params := w.parameters(f)
	s.comment(f.At.Get("description").Text())
	defer s.openf("func %s(%s) -> float:", w.formulaNames[f.Name], commas(params))()
	for i, in := range f.Inputs {
		end := s.openf("if not %s:", w.inputCheck(f, in, vars[i+1].Text))
		s.linef("return NAN")
		end()
	}
	s.linef("var _failed: int = _failures")
	s.linef("var total: float = 0.0")
	for _, step := range f.Steps {
		if step.Op == calc.OpStage {
			w.stage(s, step, gen.Modifiers(f, step), vars)
		} else {
			s.comment(step.Label)
			w.step(s, step, nil, vars)
		}
	}
	s.linef("return _result(total, _failed)")
}

// parameters returns the variables of f's steps and the declarations of its
// parameters. It also sets w.roles.
func (w *writer) parameters(f *calc.Formula) (vars []gen.Code, params []string) {
	vars = []gen.Code{{Text: "total", Type: gen.Number}}
	names := gen.Identifiers(mapped(f.Inputs, func(in *calc.Input) string { return in.Name }), gen.Snake, w.isLocal)
	for i, in := range f.Inputs {
		v := gen.Code{Text: names[in.Name], Type: gen.InputType(in)}
		param := declared(v)
		// Only the last parameters of a function may have defaults.
		if !slices.ContainsFunc(f.Inputs[i:], func(later *calc.Input) bool { return later.Default.IsNil() }) {
			param += " = " + w.Literal(gen.InputDefault(in))
		}
		vars, params = append(vars, v), append(params, param)
	}

	roles, taken := w.Calc.Roles(f), mapped(vars, text)
	w.roles = gen.Identifiers(roles, gen.Snake, w.isLocal)
	for _, role := range roles {
		name := w.roles[role]
		if role == "" {
			name = "subject"
		}
		for slices.Contains(taken, name) {
			name += "_"
		}
		taken = append(taken, name)
		w.roles[role], params = name, append(params, name+": ContentcBearer = null")
	}
	return vars, params
}

func (w *writer) inputCheck(f *calc.Formula, in *calc.Input, name string) string {
	rule := w.quote(fmt.Sprintf("%s: %s must be %s", f.Name, in.Name, in.Describe()))
	switch {
	case in.Kind != nil:
		return fmt.Sprintf("_accept(_content.has_entry(%s, %s), %[2]s, %s)", w.quote(in.Kind.Name), name, rule)
	case in.OneOf != nil:
		return fmt.Sprintf("_one_of(%s, %s, %s)", name, w.Literal(expr.List(in.OneOf...)), rule)
	}
	bound := func(n *num.Rat, open string) string {
		if n == nil {
			return open
		}
		return w.Literal(expr.Number(*n))
	}
	return fmt.Sprintf("_within(%s, %s, %s, %t, %s)", name, bound(in.Min, "-INF"), bound(in.Max, "INF"), in.Integer, rule)
}

func (w *writer) stage(s *script, stage *calc.Step, modifiers []*calc.Modifier, vars []gen.Code) {
	if len(modifiers) == 0 {
		s.comment(fmt.Sprintf("Stage %s has no modifiers.", stage.Stage))
		return
	}
	s.comment(cmp.Or(stage.At.Get("label").Text(), "Stage "+stage.Stage))
	bearer := w.roles[stage.Of]
	defer s.openf("if %s != null:", bearer)()
	if stage.When != nil {
		s.openf("if %s:", w.Translate(stage.When, gen.Bool, vars...).Text)
	}
	for _, m := range modifiers {
		w.modifier(s, m, bearer, vars)
	}
}

func (w *writer) modifier(s *script, m *calc.Modifier, bearer string, vars []gen.Code) {
	w.at = m.At
	kind, id := w.quote(m.Entry.Kind.Name), w.quote(m.Entry.ID)
	s.comment(m.Label)
	defer s.openf("for held in _holders(%s, %q, %s, %s):", bearer, m.Reach, kind, id)()
	own := []gen.Code{{Text: "rank", Type: gen.Number}, {Text: "owner"}, {Text: "entry"}, {Text: "id", Type: gen.Text}}
	values := []string{"held[1]", "held[0].view()", fmt.Sprintf("_content.entry(%s, %s)", kind, id), id}
	for i, v := range own {
		if slices.ContainsFunc(append(m.Programs(), m.Times), func(p *expr.Program) bool { return p != nil && reads(p.Root, len(vars)+i) }) {
			s.linef("var %s = %s", declared(v), values[i])
		}
	}
	w.step(s, &m.Step, m.Times, slices.Concat(vars, own))
}

// reads reports whether an expression reads the variable in a slot.
func reads(n *expr.Node, slot int) bool {
	return n.Op == expr.OpVar && n.Slot == slot || slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return reads(arg, slot) })
}

func (w *writer) step(s *script, step *calc.Step, times *expr.Program, vars []gen.Code) {
	w.at = step.At
	number := func(p *expr.Program) string { return w.Translate(p, gen.Number, vars...).Text }
	if step.When != nil {
		defer s.openf("if %s:", w.Translate(step.When, gen.Bool, vars...).Text)()
	}
	add, mul := "total += %s", "total *= %s"
	if times != nil {
		add, mul = "total += times * (%s)", "total *= pow(%s, times)"
		s.linef("var times: float = _times(%s)", number(times))
		defer s.openf("if times > 0.0:")()
	}
	switch {
	case step.Op == calc.OpSet:
		s.linef("total = %s", number(step.Amount))
	case step.Op == calc.OpAdd:
		s.linef(add, number(step.Amount))
	case step.Op == calc.OpMul:
		s.linef(mul, number(step.Amount))
	case step.Op == calc.OpRound:
		s.linef("total = _%s(total)", strings.Replace(step.Rounding, "nearest", "round", 1))
	case step.Least != nil && step.Most != nil:
		s.linef("total = _clamp(total, %s, %s)", number(step.Least), number(step.Most))
	case step.Least != nil:
		s.linef("total = _max([total, %s])", number(step.Least))
	case step.Most != nil:
		s.linef("total = _min([total, %s])", number(step.Most))
	default:
		s.linef("pass")
	}
}
