package gen

import (
	"cmp"
	"fmt"
	"maps"
	"regexp/syntax"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader/diag"
)

// A Translator turns a game's programs into code.
type Translator struct {
	Dialect
	*game.Game

	Bearers  map[string]string // the parameters of the formula being written, by role
	Shared   []string          // the code of values that a formula should not make at each call
	Refusals []diag.Finding    // for what could not be translated
}

// NewTranslator returns a translator for a game that has no errors.
func NewTranslator(g *game.Game, d Dialect) Translator {
	return Translator{Dialect: d, Game: g, Refusals: PlaceholderReads(g.Calc)}
}

// Refusef reports that something at a place cannot be translated.
func (t *Translator) Refusef(at doc.Value, format string, args ...any) {
	t.Refusals = append(t.Refusals, at.Errorf(diag.Generate, "cannot translate "+format, args...))
}

// Share returns a variable that has the value of some code.
func (t *Translator) Share(code string) string {
	if !slices.Contains(t.Shared, code) {
		t.Shared = append(t.Shared, code)
	}
	return t.SharedName(slices.Index(t.Shared, code))
}

// Regexp encodes a pattern that the game has compiled.
func (t *Translator) Regexp(pattern string) (string, error) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", err
	}
	return t.Pattern(re)
}

// Translate returns a program as code of the wanted type. It takes the code of
// each of the program's variables, in their order.
func (t *Translator) Translate(p *expr.Program, want Type, vars ...Code) Code {
	w := walk{t, p, maps.Collect(slices.All(vars))}
	return w.as(p.Root, want)
}

// BearersOf returns the parameters that stand for a formula's roles.
func (t *Translator) BearersOf(f *calc.Formula) []string {
	return xslices.Map(t.Calc.Roles(f), func(role string) string { return t.Bearers[role] })
}

// A walk is the translation of one program.
type walk struct {
	*Translator
	program *expr.Program
	vars    map[int]Code // by slot
}

func (w walk) refuse(n *expr.Node, format string, args ...any) Code {
	finding := w.program.Errorf(n, diag.Generate, "cannot translate %s: %s", w.program.Quote(n), fmt.Sprintf(format, args...)).Finding
	w.Refusals = append(w.Refusals, finding)
	return Code{Text: w.Literal(expr.Value{})}
}

func (w walk) as(n *expr.Node, want Type) Code {
	c := w.node(n)
	if c.Type != want && c.Type != Any && want != Any {
		c = w.refuse(n, "it has the wrong type")
	}
	return w.convert(c, want)
}

func (w walk) convert(c Code, to Type) Code {
	if c.Type == to || to == Any { // each language takes any value as data
		return Code{c.Text, to, c.loose}
	}
	return Code{Text: w.Convert(c, to), Type: to}
}

func (t *Translator) literal(v expr.Value) Code {
	if TypeOf(v) == Any && !v.IsNil() {
		return Code{Text: t.Share(t.Literal(v))}
	}
	return Code{Text: t.Literal(v), Type: TypeOf(v)}
}

func (w walk) node(n *expr.Node) Code {
	if c := w.constant(n); c != nil {
		v, _ := c.Value() // only a game with errors has one that fails
		return w.literal(v)
	}
	switch n.Op {
	case expr.OpLiteral:
		return w.literal(n.Value)
	case expr.OpVar:
		return w.vars[n.Slot]
	case expr.OpGlobal:
		return Code{Text: w.Entries()}
	case expr.OpIf:
		return w.choose(w.as(n.Args[0], Bool), w.node(n.Args[1]), w.node(n.Args[2]))
	case expr.OpElse:
		return w.orElse(n.Args[0], w.node(n.Args[1]))
	case expr.OpLet:
		value := w.node(n.Args[0])
		body := w.closure(n, w.node, Code{Text: fmt.Sprint("let", n.Slot), Type: value.Type})
		return Code{Text: w.Let(value, body), Type: body.Type}
	case expr.OpEach:
		return w.each(n)
	case expr.OpCall:
		return w.call(n)
	case expr.OpNot:
		return Code{"!" + w.as(n.Args[0], Bool).operand(), Bool, true}
	default:
		return w.operator(n)
	}
}

// operatorHelpers names the helpers of the operators that are written as signs.
var operatorHelpers = map[expr.Op]string{
	expr.OpMember: "get", expr.OpNeg: "neg", expr.OpSub: "sub", expr.OpMul: "mul", expr.OpDiv: "div",
	expr.OpRem: "rem", expr.OpPow: "pow", expr.OpEq: "equal", expr.OpRange: "range",
	expr.OpList: "list", expr.OpObject: "object",
}

// operator translates an operator or a builtin.
func (w walk) operator(n *expr.Node) Code {
	infix := func(a, b Code, result Type) Code {
		a.loose = a.loose && n.Args[0].Op != n.Op
		return Code{a.operand() + " " + n.Name + " " + b.operand(), result, true}
	}
	switch n.Op {
	case expr.OpAdd:
		a, b := w.node(n.Args[0]), w.node(n.Args[1])
		switch max(a.Type, b.Type) {
		case Number:
			return Code{Text: w.Helper("add", w.convert(a, Number), w.convert(b, Number)), Type: Number}
		case Text:
			return infix(w.convert(a, Text), w.convert(b, Text), Text)
		default:
			return Code{Text: w.Helper("plus", w.convert(a, Any), w.convert(b, Any))}
		}
	case expr.OpAnd, expr.OpOr:
		return infix(w.as(n.Args[0], Bool), w.as(n.Args[1], Bool), Bool)
	case expr.OpNe:
		return Code{"!" + w.helper(n, "equal").Text, Bool, true}
	case expr.OpLt, expr.OpLe, expr.OpGt, expr.OpGe:
		return infix(w.helper(n, "compare"), Code{Text: "0"}, Bool)
	case expr.OpMatches:
		pattern, err := w.Regexp(n.Args[1].Value.Text())
		if err != nil {
			return w.refuse(n.Args[1], "%v", err)
		}
		return Code{Text: w.Helper("matches", w.as(n.Args[0], Text), Code{Text: pattern, Type: Text}), Type: Bool}
	default:
		return w.helper(n, cmp.Or(operatorHelpers[n.Op], n.Name))
	}
}

func (w walk) helper(n *expr.Node, name string) Code {
	signature, ok := Helpers()[name]
	if !ok {
		return w.refuse(n, "generated code has no %s", name)
	}
	args := make([]Code, len(n.Args))
	for i, arg := range n.Args {
		args[i] = w.as(arg, signature.Params[min(i, len(signature.Params)-1)])
	}
	return Code{Text: w.Helper(name, args...), Type: signature.Result}
}

// constant returns the constant that a chain of written-out names leads to, or nil.
func (w walk) constant(n *expr.Node) *calc.Constant {
	switch {
	case n.Op == expr.OpGlobal && n.Name == "const":
		return w.Calc.Constants
	case n.Op != expr.OpMember || n.Args[1].Op != expr.OpLiteral || n.Args[1].Value.Kind() != doc.String:
		return nil
	}
	if group := w.constant(n.Args[0]); group != nil {
		for _, c := range group.Select(doc.Path{}.Child(n.Args[1].Value.Text())) {
			return c
		}
	}
	return nil
}

func (w walk) choose(condition, then, otherwise Code) Code {
	if then.Type != otherwise.Type {
		then, otherwise = w.convert(then, Any), w.convert(otherwise, Any)
	}
	for _, c := range []*Code{&condition, &then, &otherwise} {
		*c = Code{Text: c.operand(), Type: c.Type}
	}
	return Code{Text: w.Choose(condition, then, otherwise), Type: then.Type}
}

// orElse translates n ?? fallback. That writes n twice, so a chain is taken from
// the right, where it does not double at each link.
func (w walk) orElse(n *expr.Node, fallback Code) Code {
	if n.Op == expr.OpElse {
		return w.orElse(n.Args[0], w.orElse(n.Args[1], fallback))
	}
	value := w.as(n, Any)
	return w.ifNil(n, value, fallback, value)
}

// maxRepeated bounds the code of a value that is written twice, which nesting
// would otherwise double without end.
const maxRepeated = 1 << 20

// ifNil chooses by whether the value of n is nil.
func (w walk) ifNil(n *expr.Node, value, then, otherwise Code) Code {
	if len(value.Text) > maxRepeated {
		return w.refuse(n, "its code would be too long; name its inner parts with let")
	}
	return w.choose(Code{Text: w.Helper("is_nil", value), Type: Bool}, then, otherwise)
}

func (w walk) call(n *expr.Node) Code {
	f := w.Calc.Formula(n.Name)
	inputs := make([]Code, len(f.Inputs))
	for i, in := range f.Inputs {
		var fallback Code
		if !in.Default.IsNil() {
			fallback = w.convert(w.literal(InputDefault(in)), InputType(in))
		}
		if i >= len(n.Args) {
			inputs[i] = fallback
			continue
		}
		given := w.node(n.Args[i])
		if in.Kind != nil && given.Type != Text { // a numbered id
			inputs[i] = Code{Text: w.Helper("string", w.convert(given, Any)), Type: Text}
		} else {
			inputs[i] = w.convert(given, InputType(in))
		}
		if given.Type == Any && fallback.Text != "" { // nil stands for the default
			inputs[i] = w.ifNil(n.Args[i], given, fallback, inputs[i])
		}
	}
	return Code{Text: Call(w.Formula(f), append(Texts(inputs), w.BearersOf(f)...)...), Type: Number}
}

func (w walk) each(n *expr.Node) Code {
	step, result := Bool, Any
	switch n.Name {
	case "sum":
		step, result = Number, Number
	case "count":
		result = Number
	case "all", "any", "none":
		result = Bool
	case "map":
		step = Any
	}
	list := w.as(n.Args[0], Any)
	body := w.closure(n, func(body *expr.Node) Code { return w.as(body, step) },
		Code{Text: fmt.Sprint("item", n.Slot)}, Code{Text: fmt.Sprint("index", n.Slot), Type: Number})
	return Code{Text: w.Each(n.Name, list, body, result), Type: result}
}

// closure translates the last argument of n, whose own variables start at n's slot.
func (w walk) closure(n *expr.Node, translate func(*expr.Node) Code, own ...Code) Closure {
	for i, v := range own {
		w.vars[n.Slot+i] = v
	}
	c := Closure{Code: translate(n.Args[1]), Own: own}
	var capture func(inner *expr.Node)
	capture = func(inner *expr.Node) {
		if v := w.vars[inner.Slot]; inner.Op == expr.OpVar && inner.Slot < n.Slot && !slices.Contains(c.Captured, v) {
			c.Captured = append(c.Captured, v)
		}
		for _, arg := range inner.Args {
			capture(arg)
		}
	}
	capture(n.Args[1])
	return c
}
