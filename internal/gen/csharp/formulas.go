package csharp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/gen"
)

const unreachable = "#pragma warning disable 162, 429, 1717 // a step may be switched off, or do nothing"

func (g *generator) formulasFile() []byte {
	return file(func(s *source) {
		s.summary("The game's formulas. Each throws a ContentException for an input that is out of range, and for a division by zero.")
		s.block("public sealed class Formulas", func() {
			s.linef("readonly Content content;")
			s.space()
			s.linef("internal Formulas(Content content) { this.content = content; }")
			for _, f := range g.Calc.Formulas {
				s.space()
				m := method{generator: g, source: s, formula: f, roles: g.Calc.Roles(f)}
				m.write()
			}
		})
	}, unreachable, "#pragma warning disable 414 // the formulas may read no content")
}

// A method is a formula that is being written.
type method struct {
	*generator
	*source
	formula *calc.Formula
	roles   []string

	inputs, bearers map[string]string
}

func (m *method) write() {
	f := m.formula
	m.inputs, m.bearers = parametersOf(f, m.roles)
	m.dialect.pass = func(callee *calc.Formula) (bearers []string) {
		for _, role := range m.Calc.Roles(callee) {
			bearers = append(bearers, m.bearers[role])
		}
		return bearers
	}
	m.block(m.signature(), func() {
		vars := []gen.Code{{Text: "total", Type: gen.Number}}
		for _, in := range f.Inputs {
			vars = append(vars, gen.Code{Text: m.inputs[in.Name], Type: gen.InputType(in)})
			m.check(in)
		}
		m.space()
		m.linef("double total = 0;")
		for _, s := range f.Steps {
			if s.Op == calc.OpStage {
				m.stage(s, vars)
			} else {
				m.comment(s.Label)
				m.step(s, nil, vars)
			}
		}
		m.linef("return Op.Result(total);")
	})
}

// signature writes the method's documentation, and returns its head.
func (m *method) signature() string {
	f := m.formula
	m.summary(cmp.Or(f.At.Get("description").Text(), "The formula "+f.Name+"."))
	var params []string
	for i, in := range f.Inputs {
		name, t, about := m.inputs[in.Name], gen.InputType(in), in.Describe()
		param := typeName(t) + " " + name
		if !in.Default.IsNil() {
			about += "; by default " + in.Default.Describe()
		}
		// C# allows a default only where all that follows has one.
		switch required := slices.ContainsFunc(f.Inputs[i:], func(in *calc.Input) bool { return in.Default.IsNil() }); {
		case required:
		case t == gen.Any:
			param += " = null"
		default:
			param += " = " + m.literal(gen.InputDefault(in), in.At)
		}
		params = append(params, param)
		m.linef(`/// <param name="%s">%s</param>`, name, xml(in.At.Get("description").Text()+" It is "+about+"."))
	}
	for _, role := range m.roles {
		params = append(params, "Bearer "+m.bearers[role]+" = null")
		m.linef(`/// <param name="%s">Whose modifiers apply, if anyone's.</param>`, m.bearers[role])
	}
	return "public double " + call(m.formulas[f.Name], params...)
}

// check writes the refusal of a wrong input.
func (m *method) check(in *calc.Input) {
	name := m.inputs[in.Name]
	if gen.InputType(in) == gen.Any {
		m.linef("if (%[1]s == null || %[1]s.IsNull) %[1]s = %[2]s;", name, m.literal(in.Default, in.At))
	}
	var faults, unlike []string
	if in.Kind != nil {
		faults = append(faults, fmt.Sprintf("!content.Has(Kinds.%s, %s)", m.kinds[in.Kind.Name], name))
	}
	for _, choice := range in.OneOf {
		if gen.InputType(in) == gen.Text {
			unlike = append(unlike, name+" != "+quote(choice.Text()))
		} else {
			unlike = append(unlike, call("!Op.Equal", name, m.literal(choice, in.At)))
		}
	}
	if unlike != nil {
		faults = append(faults, strings.Join(unlike, " && "))
	}
	if in.Integer {
		faults = append(faults, call("!Op.IsWhole", name))
	}
	if in.Min != nil {
		faults = append(faults, call("Op.Compare", name, m.literal(expr.Number(*in.Min), in.At.Get("min")))+" < 0")
	}
	if in.Max != nil {
		faults = append(faults, call("Op.Compare", name, m.literal(expr.Number(*in.Max), in.At.Get("max")))+" > 0")
	}
	if faults != nil {
		rule := fmt.Sprintf("%s: %s must be %s", m.formula.Name, in.Name, in.Describe())
		m.linef("if (%s)", strings.Join(faults, " || "))
		m.indented(func() { m.linef("throw Op.Refuse(%s, %s);", quote(rule), name) })
	}
}

func (m *method) code(p *expr.Program, want gen.Type, vars []gen.Code) string {
	return m.translator.Translate(p, want, vars...).Text
}

// when writes the body under a step's condition, if it has one.
func (m *method) when(s *calc.Step, vars []gen.Code, body func()) {
	if s.When == nil {
		body()
		return
	}
	m.block("if ("+m.code(s.When, gen.Bool, vars)+")", body)
}

func (m *method) stage(s *calc.Step, vars []gen.Code) {
	modifiers := gen.Modifiers(m.formula, s)
	if len(modifiers) == 0 {
		m.comment("Modifiers: " + s.Stage + ", of which there are none")
		return
	}
	bearer := m.bearers[s.Of]
	m.comment("Modifiers: " + s.Stage)
	m.block("if ("+bearer+" != null)", func() {
		m.when(s, vars, func() {
			for _, mod := range modifiers {
				m.modifier(mod, bearer, vars)
			}
		})
	})
}

func (m *method) modifier(mod *calc.Modifier, bearer string, vars []gen.Code) {
	kind := m.kinds[mod.Entry.Kind.Name]
	find := map[calc.Reach]string{calc.Self: "Own", calc.Allies: "OfAllies", calc.Enemies: "OfEnemies"}[mod.Reach]
	m.comment(mod.Label)
	m.block(fmt.Sprintf("foreach (Held held in %s.%s(Kinds.%s, Ids.%[3]s.%s))", bearer, find, kind, m.ids[mod.Entry.Kind][mod.Entry.ID]), func() {
		m.step(&mod.Step, mod.Times, slices.Concat(vars, []gen.Code{
			{Text: "held.Rank", Type: gen.Number}, {Text: "held.Owner"}, {Text: "held.Entry"}, {Text: "held.Id", Type: gen.Text},
		}))
	})
}

func (m *method) step(s *calc.Step, times *expr.Program, vars []gen.Code) {
	m.when(s, vars, func() {
		if times != nil {
			m.linef("double times = Op.Times(%s);", m.code(times, gen.Number, vars))
			m.linef("if (times == 0) continue;")
		}
		m.linef("%s;", m.statement(s, times != nil, vars))
	})
}

// statement returns what a step does to the total.
func (m *method) statement(s *calc.Step, repeats bool, vars []gen.Code) string {
	number := func(p *expr.Program) string { return m.code(p, gen.Number, vars) }
	switch {
	case s.Op == calc.OpSet:
		return "total = " + number(s.Amount)
	case s.Op == calc.OpAdd && repeats:
		return "total += times * (" + number(s.Amount) + ")"
	case s.Op == calc.OpAdd:
		return "total += " + number(s.Amount)
	case s.Op == calc.OpMul && repeats:
		return "total *= " + call("Op.Pow", number(s.Amount), "times")
	case s.Op == calc.OpMul:
		return "total *= " + number(s.Amount)
	case s.Least != nil && s.Most != nil:
		return "total = " + call("Op.Clamp", "total", number(s.Least), number(s.Most))
	case s.Least != nil:
		return "total = " + call("Op.Max", "total", number(s.Least))
	case s.Most != nil:
		return "total = " + call("Op.Min", "total", number(s.Most))
	case s.Op == calc.OpClamp:
		return "total = Op.Result(total)" // it has neither limit
	case s.Rounding == "nearest":
		return "total = Op.Round(total)"
	}
	return "total = " + call(helper(s.Rounding), "total")
}
