package validate

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/big"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// An object is a schema, or a keyword's value, on its way to JSON.
type object = map[string]any

// Export returns s as one schema of draft 2020-12, for an editor. It calls
// define, in a fixed order, for a reference to each part that "$ref" leads to,
// and fills the part in afterwards.
//
// The result admits what a file holds before it is checked: a "$schema" in the
// value, and a scalar in place of each list that is split from text.
func (s *Schema) Export(splits []doc.Path, define func(part map[string]any) (ref map[string]any)) map[string]any {
	w := exporter{define: define, tops: expand(s.root), refs: map[*node]object{}}
	for _, p := range splits {
		w.split = append(w.split, s.givenTo(p)...)
	}
	return w.schema(s.root)
}

// givenTo returns the subschemas that keywords give to what p selects, even under "not".
func (s *Schema) givenTo(p doc.Path) []*node {
	found := nodes(s.root)
	for _, step := range p.Steps {
		holders := reach(found, func(n *node) []*node {
			if step.Deep {
				return edges(n)
			}
			return nodes(beside(n), n.Not)
		})
		found = xslices.FlatMap(holders, func(n *node) []*node { return take(n, step) })
	}
	return found
}

type exporter struct {
	define func(object) object
	tops   []*node // the subschemas of the value itself
	split  []*node // those of the lists that are split from text
	refs   map[*node]object
}

// ref returns a reference to n, which it defines the first time.
func (w *exporter) ref(n *node) object {
	if w.refs[n] == nil {
		s := object{}
		w.refs[n] = w.define(s)
		maps.Copy(s, w.schema(n))
	}
	return w.refs[n]
}

// schema writes a compiled schema of any draft as 2020-12.
func (w *exporter) schema(n *node) object {
	s := object{}
	if n.Always != nil {
		if !*n.Always {
			s["not"] = true
		}
		return s
	}
	if target := cmp.Or(n.Ref, n.RecursiveRef, n.DynamicRef); target != nil {
		maps.Copy(s, w.ref(target))
	}
	writeNotes(s, n)
	writeValues(s, n)
	writeBounds(s, n)
	w.writeMembers(s, n)
	w.writeItems(s, n)
	w.put(s, "allOf", n.AllOf)
	w.put(s, "anyOf", n.AnyOf)
	w.put(s, "oneOf", n.OneOf)
	w.put(s, "not", n.Not)
	w.put(s, "if", n.If)
	w.put(s, "then", n.Then)
	w.put(s, "else", n.Else)
	return w.admitText(s, n)
}

// admitText loosens s, which is n written out, for lists that are still text. An
// editor cannot see their items, so a condition on them must refuse nothing.
func (w *exporter) admitText(s object, n *node) object {
	isSplit := func(n *node) bool { return slices.Contains(w.split, n) }
	seesText := func(conditions any) bool {
		return len(w.split) > 0 && slices.ContainsFunc(reach(nodes(conditions), edges), isSplit)
	}
	remove := func(keyword string) any {
		if value, ok := s[keyword]; ok {
			delete(s, keyword)
			return value
		}
		return true
	}
	also := func(anyOf any) {
		all, _ := s["allOf"].([]any)
		s["allOf"] = append(all, object{"anyOf": anyOf})
	}
	if seesText(n.OneOf) {
		also(remove("oneOf"))
	}
	if seesText(n.If) {
		also([]any{remove("if"), remove("then"), remove("else"), true})
	}
	if seesText(n.Not) {
		remove("not")
	}
	if isSplit(n) {
		s = object{"anyOf": []any{s, object{"type": []string{"string", "number", "boolean"}}}}
		writeNotes(s, n)
	}
	return s
}

// put gives a keyword the subschemas that v5 holds in a field, if it has any.
func (w *exporter) put(s object, keyword string, field any) {
	switch field := field.(type) {
	case bool:
		s[keyword] = field
	case *node:
		if field != nil && field.Always != nil {
			s[keyword] = *field.Always
		} else if field != nil {
			s[keyword] = w.schema(field)
		}
	case []*node:
		putIf(s, keyword, xslices.Map(field, func(n *node) any { return w.schema(n) }), len(field) > 0)
	case map[string]*node:
		members := object{}
		for _, key := range slices.Sorted(maps.Keys(field)) {
			w.put(members, key, field[key])
		}
		putIf(s, keyword, members, len(members) > 0)
	}
}

func putIf(s object, keyword string, value any, present bool) {
	if present {
		s[keyword] = value
	}
}

func writeNotes(s object, n *node) {
	putIf(s, "title", n.Title, n.Title != "")
	putIf(s, "description", n.Description, n.Description != "")
	putIf(s, "default", n.Default, n.Default != nil)
	putIf(s, "examples", n.Examples, len(n.Examples) > 0)
	putIf(s, "deprecated", true, n.Deprecated)
	// Editors check a format in every draft.
	putIf(s, "format", n.Format, n.Format != "" && before2019(n.Draft))
}

func writeValues(s object, n *node) {
	putIf(s, "type", n.Types, len(n.Types) > 1)
	putIf(s, "enum", n.Enum, len(n.Enum) > 0)
	if len(n.Types) == 1 {
		s["type"] = n.Types[0]
	}
	if len(n.Constant) > 0 {
		s["const"] = n.Constant[0]
	}
	if n.Pattern != nil {
		s["pattern"] = n.Pattern.String()
	}
}

func writeBounds(s object, n *node) {
	for keyword, count := range map[string]int{
		"minProperties": n.MinProperties, "maxProperties": n.MaxProperties, "minItems": n.MinItems, "maxItems": n.MaxItems,
		"minLength": n.MinLength, "maxLength": n.MaxLength, "maxContains": n.MaxContains,
	} {
		putIf(s, keyword, count, count >= 0)
	}
	for keyword, bound := range map[string]*big.Rat{
		"minimum": n.Minimum, "exclusiveMinimum": n.ExclusiveMinimum,
		"maximum": n.Maximum, "exclusiveMaximum": n.ExclusiveMaximum, "multipleOf": n.MultipleOf,
	} {
		if bound != nil {
			s[keyword] = json.Number(num.FromBig(bound).JSON())
		}
	}
}

func (w *exporter) writeMembers(s object, n *node) {
	properties := n.Properties
	if closed := n.AdditionalProperties != nil || n.UnevaluatedProperties != nil; closed && slices.Contains(w.tops, n) {
		properties = map[string]*node{"$schema": {Always: new(true)}}
		maps.Copy(properties, n.Properties)
	}
	patterns, needs, brings := map[string]*node{}, map[string][]string{}, map[string]*node{}
	for pattern, member := range n.PatternProperties {
		patterns[pattern.String()] = member
	}
	maps.Copy(needs, n.DependentRequired)
	maps.Copy(brings, n.DependentSchemas)
	for key, dependency := range n.Dependencies { // one keyword for both, before 2019-09
		switch dependency := dependency.(type) {
		case []string:
			needs[key] = dependency
		case *node:
			brings[key] = dependency
		}
	}
	putIf(s, "required", n.Required, len(n.Required) > 0)
	putIf(s, "dependentRequired", needs, len(needs) > 0)
	w.put(s, "dependentSchemas", brings)
	w.put(s, "properties", properties)
	w.put(s, "patternProperties", patterns)
	w.put(s, "propertyNames", n.PropertyNames)
	w.put(s, "additionalProperties", n.AdditionalProperties)
	w.put(s, "unevaluatedProperties", n.UnevaluatedProperties)
}

func (w *exporter) writeItems(s object, n *node) {
	prefix, rest := tuple(n)
	w.put(s, "prefixItems", prefix)
	w.put(s, "items", rest)
	w.put(s, "unevaluatedItems", n.UnevaluatedItems)
	w.put(s, "contains", n.Contains)
	putIf(s, "minContains", n.MinContains, n.Contains != nil && n.MinContains != 1)
	putIf(s, "uniqueItems", true, n.UniqueItems)
}
