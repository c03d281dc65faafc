package csharp

import (
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/gen"
)

// A dialect spells expressions in C#. Data is a JsonValue, to which the other
// types convert by themselves.
type dialect struct {
	*names

	// pass returns the bearers that the formula being written hands to another.
	pass func(callee *calc.Formula) []string
}

func typeName(t gen.Type) string {
	return [...]string{gen.Any: "JsonValue", gen.Number: "double", gen.Bool: "bool", gen.Text: "string"}[t]
}

func texts(codes []gen.Code) []string {
	all := make([]string, len(codes))
	for i, c := range codes {
		all[i] = c.Text
	}
	return all
}

func (*dialect) Literal(v expr.Value) string {
	switch v.Kind() {
	case doc.Bool:
		return strconv.FormatBool(v.Bool())
	case doc.String:
		return quote(v.Text())
	case doc.Number:
		n, _ := v.Num() // loading has refused any that is past the limits
		return double(n.Float64())
	default:
		return "JsonValue.Null"
	}
}

func (*dialect) List(items []gen.Code) string   { return call("Op.List", texts(items)...) }
func (*dialect) Object(pairs []gen.Code) string { return call("Op.Object", texts(pairs)...) }

func (*dialect) Convert(c gen.Code, to gen.Type) string {
	if to == gen.Any {
		return c.Text
	}
	if c.Type != gen.Any {
		c.Text = "((JsonValue)(" + c.Text + "))"
	}
	return c.Text + [...]string{gen.Number: ".AsNumber()", gen.Bool: ".AsBool()", gen.Text: ".AsText()"}[to]
}

func (*dialect) Choose(condition, then, otherwise gen.Code) string {
	if then.Type == gen.Any { // neither branch need be a JsonValue yet
		then.Text = "(JsonValue)(" + then.Text + ")"
	}
	return "(" + condition.Text + " ? " + then.Text + " : " + otherwise.Text + ")"
}

func helper(name string) string { return "Op." + gen.Pascal(strings.Split(name, "_")) }

func (*dialect) Helper(name string, args ...gen.Code) string {
	return call(helper(name), texts(args)...)
}

func (*dialect) Pattern(pattern string) (string, error) {
	translated, err := dotNetPattern(pattern)
	return quote(translated), err
}

func (*dialect) Global(name string) string {
	if name == "const" {
		return "content.Const"
	}
	return "content.ById"
}

func (d *dialect) Constant(c *calc.Constant) string { return strings.Join(d.constants[c], ".") }

func (d *dialect) Formula(f *calc.Formula, inputs []gen.Code) string {
	name := d.formulas[f.Name]
	if name[0] == '_' { // with no capital to tell them apart, a parameter might hide it
		name = "this." + name
	}
	return call(name, append(texts(inputs), d.pass(f)...)...)
}

func (*dialect) Each(name string, list gen.Code, body gen.Closure, _ gen.Type) string {
	return call(helper(name), list.Text, lambda(body))
}

func (*dialect) Let(value gen.Code, body gen.Closure) string {
	return call("Op.Let", value.Text, lambda(body))
}

func lambda(c gen.Closure) string { return call("", texts(c.Own)...) + " => " + c.Text }
