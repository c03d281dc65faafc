package csharp

import (
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/gen"
)

func (w *writer) idsFile() []byte {
	return file(func(s *source) {
		s.summary("The name of each kind.")
		s.block("public static class Kinds", func() {
			for _, k := range w.Content.DataKinds() {
				s.Linef("public const string %s = %s;", w.kinds[k.Name], quote(k.Name))
			}
		})
		s.member("The id of each entry, by its kind.")
		s.block("public static class Ids", func() {
			for _, k := range w.Content.DataKinds() {
				ids := members(w.kinds[k.Name], k.IDs())
				s.space()
				s.block("public static class "+w.kinds[k.Name], func() {
					for _, id := range k.IDs() {
						s.Linef("public const string %s = %s;", ids[id], quote(id))
					}
				})
			}
		})
	})
}

func (w *writer) constantsFile() []byte {
	return file(func(s *source) {
		s.summary("The game's constants, with the derived ones computed.")
		w.constant(s, w.Calc.Constants, "Constants")
	}, "using System.Collections.Generic;")
}

func (w *writer) constant(s *source, c *calc.Constant, name string) {
	if c.IsGroup() {
		names := members(name, c.Keys(), "IReadOnlyList", "JsonValue")
		s.block("public static class "+name, func() {
			for i, child := range c.Children {
				if child.IsGroup() || i > 0 && c.Children[i-1].IsGroup() {
					s.space()
				}
				w.constant(s, child, names[child.Key()])
			}
		})
		return
	}
	if c.Program != nil {
		s.summary(c.Program.Text())
	}
	v, _ := c.Value() // the game has no errors
	items := []expr.Value{v}
	if v.Kind() == doc.List {
		items = v.Children()
	}
	switch typ, values := w.plainAll(items, c.At); {
	case typ == "":
		json, err := v.AppendJSON(nil)
		if err != nil {
			w.Refusef(c.At, "%s: %v", c.Name(), err)
		}
		s.Linef("public static readonly JsonValue %s = %s;", name, parsed(string(json)))
	case v.Kind() == doc.List:
		s.Linef("public static readonly IReadOnlyList<%s> %s = new %[1]s[] { %[3]s };", typ, name, strings.Join(values, ", "))
	default:
		s.Linef("public const %s %s = %s;", typ, name, values[0])
	}
}

// plainAll encodes scalars in the one type that holds them all. If there is none,
// the type is "".
func (w *writer) plainAll(items []expr.Value, at doc.Value) (typ string, values []string) {
	var longs []string
	wide := false
	for _, item := range items {
		if t := gen.TypeOf(item); t == gen.Any || t != gen.TypeOf(items[0]) {
			return "", nil
		}
		typ, values = plainType(gen.TypeOf(item)), append(values, w.plain(item, at))
		n, _ := item.Num() // 0 for what is no number
		if whole, fits := n.Int64(); fits {
			_, isLong := gen.AsLong(n)
			longs, wide = append(longs, strconv.FormatInt(whole, 10)), wide || isLong
		}
	}
	switch {
	case !wide:
		return typ, values
	case len(longs) == len(items):
		return "long", longs
	}
	return "", nil
}

// plainType returns the type that a game uses.
func plainType(t gen.Type) string { return strings.Replace(typeName(t), "Fraction", "double", 1) }

// plain encodes a scalar in its [plainType], and reports a number that no double is near.
func (w *writer) plain(v expr.Value, at doc.Value) string {
	if v.Kind() != doc.Number {
		return w.Literal(v)
	}
	if fault := gen.DoubleFault(v); fault != "" {
		w.Refusef(at, "%s: %s", at.Describe(), fault)
	}
	n, _ := v.Num()
	return double(n.Float64())
}
