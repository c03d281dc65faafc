package gdscript

import (
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/gen"
)

func (w *writer) formulas(s *gen.Source) {
	s.WriteString(`# The game's formulas. Each takes its inputs, and then the bearers whose
# modifiers apply. One that fails pushes an error and returns NAN.
extends "runtime/calculator.gd"

const ContentcBearer = preload("runtime/bearer.gd")


func _init(content) -> void:
	_content = content
`)
	widths := gen.ResultWidths(w.Game)
	for _, f := range w.Calc.Formulas {
		w.at = f.At
		inputs, bearers := w.parameters(f)
		s.WriteString(gap)
		w.publicFormula(s, f, inputs, bearers, widths[f])
		s.WriteString(gap)
		end := s.Openf("func %s(%s):", w.Formula(f), commas(slices.Concat(inputs, bearers)))
		w.Steps(body{w, s}, f, inputs)
		s.Linef("return %s", gen.Total)
		end()
	}
	w.Bearers = nil
}

// isLocal reports whether a formula's body may have a use of its own for a name.
func (w *writer) isLocal(name string) bool {
	return slices.Contains([]string{gen.Total, "held", "times", "error"}, name) ||
		isReserved(name) || w.Calc.Formula(name) != nil || gen.IsClosureVariable(name)
}

// parameters names f's inputs and its bearers. It also sets w.Bearers.
func (w *writer) parameters(f *calc.Formula) (inputs, bearers []string) {
	names := gen.Identifiers(xslices.Map(f.Inputs, func(in *calc.Input) string { return in.Name }), gen.Snake, w.isLocal)
	inputs = xslices.Map(f.Inputs, func(in *calc.Input) string { return names[in.Name] })
	roles := w.Calc.Roles(f)
	w.Bearers = gen.Identifiers(roles, gen.Snake, w.isLocal)
	for _, role := range roles {
		name := w.Bearers[role]
		if role == "" {
			name = "subject"
		}
		for slices.Contains(inputs, name) || slices.Contains(bearers, name) {
			name += "_"
		}
		w.Bearers[role], bearers = name, append(bearers, name)
	}
	return inputs, bearers
}

// publicFormula writes the function that a game calls, which converts the numbers.
func (w *writer) publicFormula(s *gen.Source, f *calc.Formula, inputs, bearers []string, width gen.Width) {
	var params, args []string
	for i, in := range f.Inputs {
		v := gen.Code{Text: inputs[i], Type: gen.InputType(in)}
		param, arg := declared(v), v.Text
		if v.Type == gen.Number {
			arg = w.Convert(v, gen.Number)
		}
		// Only the last parameters of a function may have defaults.
		if !slices.ContainsFunc(f.Inputs[i:], func(later *calc.Input) bool { return later.Default.IsNil() }) {
			param += " = " + w.Literal(gen.InputDefault(in))
		}
		params, args = append(params, param), append(args, arg)
	}
	for _, bearer := range bearers {
		params, args = append(params, bearer+": ContentcBearer = null"), append(args, bearer)
	}
	result := [...]struct{ typ, convert string }{
		gen.Double: {" -> float", "_float_result"}, gen.WholeDouble: {" -> float", "_whole_float_result"},
		gen.Long: {"", "_result"}, gen.Exact: {"", "_result"},
	}[width]
	s.Comment(f.At.Get("description").Text())
	defer s.Openf("func %s(%s)%s:", w.formulaNames[f.Name], commas(params), result.typ)()
	s.Linef("var _failed: int = _failures")
	s.Linef("return %s(%s(%s), _failed)", result.convert, w.Formula(f), commas(args))
}

// body is the [gen.Body] of GDScript.
type body struct {
	*writer
	*gen.Source
}

func (b body) Assign(variable, value string)    { b.Linef("%s = %s", variable, value) }
func (b body) Declare(v gen.Code, value string) { b.Assign("var "+declared(v), value) }

func (b body) If(condition string, then func()) {
	defer b.Openf("if %s:", condition)()
	then()
}

func (b body) Refuse(rule string, input gen.Code) {
	b.Linef("return _refuse(%s, %s)", b.quote(rule), input.Text)
}

func (b body) ForHolders(m *calc.Modifier, bearer string, each func(rank, owner, entry string)) {
	formula := b.at
	b.at = m.At
	defer b.Openf("for held in _holders(%s, %q, %s, %s):", bearer, m.Reach, b.quote(m.Entry.Kind.Name), b.quote(m.Entry.ID))()
	each("held[0]", "held[1].view()", "held[2]")
	b.at = formula
}
