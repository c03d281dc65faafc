package validate

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/doc"
)

// At returns the subschemas that may apply to what p selects, in a fixed order.
// References are followed and every branch counts. For a path that selects
// keys, they are the subschemas of "propertyNames".
func (s *Schema) At(p doc.Path) []*jsonschema.Schema {
	if !p.Keys || len(p.Steps) == 0 {
		return s.follow(p.Steps)
	}
	var names []*node
	for _, n := range s.holders(p.Steps) {
		names = append(names, nodes(n.PropertyNames)...)
	}
	return expand(names...)
}

// Fields returns the keys that the schema names for the object at p, sorted.
func (s *Schema) Fields(p doc.Path) []string { return fields(s.At(p)...) }

// Choices returns the texts that the schema lists for the value at p.
func (s *Schema) Choices(p doc.Path) []string { return texts(choices(s.At(p)...)) }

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
			return slices.Contains(fields(n), last.Name) || !last.Deep && len(expand(take(n, last)...)) > 0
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
	var next []*node
	for _, n := range s.holders(steps) {
		next = append(next, take(n, steps[len(steps)-1])...)
	}
	return expand(next...)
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
