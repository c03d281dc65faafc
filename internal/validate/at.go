package validate

import (
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// at returns the subschemas that may apply to what p selects, in a fixed order.
// References are followed and every branch counts. For a path that selects
// keys, they are the subschemas of "propertyNames".
func (s *Schema) at(p doc.Path) []*node {
	if !p.Keys || len(p.Steps) == 0 {
		return s.follow(p.Steps)
	}
	return expand(xslices.FlatMap(s.holders(p.Steps), func(n *node) []*node { return nodes(n.PropertyNames) })...)
}

// Fields returns the keys that the schema names for the object at p, sorted.
func (s *Schema) Fields(p doc.Path) []string { return fields(s.at(p)...) }

// Describes reports whether any subschema may apply at p. None of a nil Schema does.
func (s *Schema) Describes(p doc.Path) bool { return s != nil && len(s.at(p)) > 0 }

// Scalars returns the types of scalar that the schema names for the value at p,
// by "type" or by listing values. A nil Schema names none.
func (s *Schema) Scalars(p doc.Path) (types Types) {
	if s == nil {
		return 0
	}
	for _, n := range s.at(p) {
		for _, name := range n.Types {
			types |= typeNamed(name)
		}
		for _, value := range choices(n) {
			types |= typeOfValue(value)
		}
	}
	return types &^ (List | Object)
}

// Choices returns the scalars that the schema lists for the value at p, as JSON's types.
func (s *Schema) Choices(p doc.Path) (values []any) {
	for _, n := range s.at(p) {
		for _, value := range choices(n) {
			if typeOfValue(value)&(List|Object) == 0 && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
		if slices.Contains(n.Types, "boolean") && !slices.Contains(values, any(true)) {
			values = append(values, true, false)
		}
	}
	return values
}

// Description returns the first description that the schema gives of the value at p.
func (s *Schema) Description(p doc.Path) string { return Place{nodes: s.at(p)}.Description() }

// IsTuple reports whether the schema tells the items of the list at p apart by
// their place. A nil Schema does not.
func (s *Schema) IsTuple(p doc.Path) bool {
	return s != nil && slices.ContainsFunc(s.at(p), func(n *node) bool {
		prefix, _ := tuple(n)
		return len(prefix) > 0
	})
}

// Declares reports whether the schema provides for what p selects: by its name,
// or by describing all the members or items of what holds it. A name at any
// depth must be spelt out, since any map would provide for it.
func (s *Schema) Declares(p doc.Path) bool {
	if len(p.Steps) == 0 {
		return true
	}
	last := p.Steps[len(p.Steps)-1]
	return slices.ContainsFunc(s.holders(p.Steps), func(n *node) bool {
		if last.Op == doc.ByName {
			return hasField(n, last.Name) || !last.Deep && len(expand(take(n, last)...)) > 0
		}
		return len(expand(take(n, last)...)) > 0 || slices.Contains(n.Types, "array") ||
			last.IsWildcard() && (slices.Contains(n.Types, "object") || n.PropertyNames != nil)
	})
}

// OnlyLists reports whether the schema's own "type" admits nothing but a list.
func (s *Schema) OnlyLists() bool { return slices.Equal(s.root.Types, []string{"array"}) }

// follow returns the subschemas of the values that steps lead to.
func (s *Schema) follow(steps []doc.Step) []*node {
	if len(steps) == 0 {
		return expand(s.root)
	}
	return expand(xslices.FlatMap(s.holders(steps), func(n *node) []*node { return take(n, steps[len(steps)-1]) })...)
}

// holders returns the subschemas of the values that the last step starts from.
func (s *Schema) holders(steps []doc.Step) []*node {
	last := len(steps) - 1
	from := s.follow(steps[:last])
	if steps[last].Deep {
		return reach(from, func(n *node) []*node { return append(beside(n), below(n)...) })
	}
	return from
}

// take returns the subschemas that n's own keywords give to where a step leads.
func take(n *node, step doc.Step) []*node {
	switch {
	case step.IsWildcard():
		return below(n)
	case step.Op == doc.ByIndex && step.Index < 0:
		return itemNodes(n)
	case step.Op == doc.ByIndex:
		return forIndex(n, step.Index)
	case n.PropertyNames != nil && n.PropertyNames.Validate(step.Name) != nil:
		return nil
	}
	return forKey(n, step.Name)
}
