package gdscript

import (
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/gen"
)

func (w *writer) ids(s *gen.Source) {
	s.Linef("# Every id, by kind.")
	// No class of Godot's ends in "Id".
	classes := w.kindNames("_id", gen.Pascal)
	for _, k := range w.Content.DataKinds() {
		if len(k.IDs()) == 0 {
			continue
		}
		w.at = k.Setting.At
		s.WriteString(gap)
		end := s.Openf("class %s:", classes[k.Name])
		s.Linef("const KIND: String = %s", w.quote(k.Name))
		names := gen.Identifiers(k.IDs(), gen.Screaming, func(name string) bool { return isReserved(name) || name == "KIND" })
		for _, id := range k.IDs() {
			w.at = k.Entry(id).Value
			s.Linef("const %s: String = %s", names[id], w.quote(id))
		}
		end()
	}
}

// kindNames returns an identifier for each kind's name with a suffix.
func (w *writer) kindNames(suffix string, style gen.Style) map[string]string {
	kinds := w.Content.KindNames()
	suffixed := gen.Identifiers(xslices.Map(kinds, func(kind string) string { return kind + suffix }), style, isReserved)
	names := map[string]string{}
	for _, kind := range kinds {
		names[kind] = suffixed[kind+suffix]
	}
	return names
}

func (w *writer) constants(s *gen.Source) {
	s.Linef("# The game's constants, with the derived ones computed.")
	names := gen.Identifiers(xslices.Map(leaves(w.Calc.Constants), constantPath), gen.Screaming, isReserved)
	group := "."
	for _, c := range leaves(w.Calc.Constants) {
		if steps := c.Path.Steps; len(steps) > 1 && steps[0].Name != group || group == "." {
			group = steps[0].Name
			s.WriteString("\n")
		}
		w.at = c.At
		v, _ := c.Value() // only a game with errors has one that fails
		s.Linef("const %s = %s", declared(gen.Code{Text: names[constantPath(c)], Type: gen.TypeOf(v)}), w.plain(v))
	}
}

// leaves returns the constants in c that are no groups.
func leaves(c *calc.Constant) []*calc.Constant {
	if c.IsGroup() {
		return xslices.FlatMap(c.Children, leaves)
	}
	return []*calc.Constant{c}
}

func constantPath(c *calc.Constant) string { return c.Path.String() }
