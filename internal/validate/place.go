package validate

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
)

// A Place is what a schema guarantees of one value. Unlike the methods that take
// a path, it counts a branch only if every value but null must take it.
type Place struct {
	nodes  []*node // all that the value must fit
	around []*node // those of the values that hold it
	Types  Types   // that it may have
}

// Top returns the place of the value that s checks.
func (s *Schema) Top() Place { return Place{}.inner(nodes(s.root)) }

// inner returns the place of a value inside p's that fits all of list.
func (p Place) inner(list []*node) Place {
	inner := Place{slices.Clone(list), slices.Concat(p.around, p.nodes), admittedByAll(list)}
	for i := 0; i < len(inner.nodes); i++ {
		n := inner.nodes[i]
		for _, next := range slices.Concat(always(n), soleBranch(n.AnyOf), soleBranch(n.OneOf)) {
			if !slices.Contains(inner.nodes, next) {
				inner.nodes = append(inner.nodes, next)
			}
		}
	}
	return inner
}

// soleBranch returns the branch of a union that is not null, if only one is.
func soleBranch(branches []*node) []*node {
	branches = xslices.Filter(branches, func(n *node) bool { return admitted(n)&^Null != 0 })
	if len(branches) > 1 {
		return nil
	}
	return branches
}

// Description returns the nearest description or title.
func (p Place) Description() (description string) {
	for _, n := range p.nodes {
		description = cmp.Or(description, n.Description, n.Title)
	}
	return description
}

// Fields returns the places of the members that "properties" names.
func (p Place) Fields() map[string]Place {
	named := map[string][]*node{}
	for _, n := range p.nodes {
		for key, member := range n.Properties {
			named[key] = append(named[key], member)
		}
	}
	places := make(map[string]Place, len(named))
	for key, list := range named {
		places[key] = p.inner(list)
	}
	return places
}

// Requires reports whether an object must have the key.
func (p Place) Requires(key string) bool {
	return slices.ContainsFunc(p.nodes, func(n *node) bool { return slices.Contains(n.Required, key) })
}

// IsFree reports whether the schema says nothing of the value.
func (p Place) IsFree() bool { return len(p.nodes) == 0 }

// IsUnique reports whether a list may hold no item twice.
func (p Place) IsUnique() bool {
	return slices.ContainsFunc(p.nodes, func(n *node) bool { return n.UniqueItems })
}

// Items returns the place of every item of a list.
func (p Place) Items() Place { return p.inner(xslices.FlatMap(p.nodes, everyItem)) }

// Values returns the place of every member of an object that has no Fields.
func (p Place) Values() Place { return p.inner(xslices.FlatMap(p.nodes, everyValue)) }

// Recurs reports whether all that p says of the values inside it is said by the
// places around it too, so that going deeper would never end.
func (p Place) Recurs() bool {
	parents := xslices.Filter(p.nodes, func(n *node) bool { return len(n.Properties)+len(everyItem(n))+len(everyValue(n)) > 0 })
	return len(parents) > 0 && !slices.ContainsFunc(parents, func(n *node) bool { return !slices.Contains(p.around, n) })
}

// everyItem returns the subschema that n gives to all the items of a list, if any.
func everyItem(n *node) []*node {
	if prefix, rest := tuple(n); len(prefix) == 0 {
		return nodes(rest)
	}
	return nil
}

// everyValue returns the subschema that n gives to all the members of a map, if any.
func everyValue(n *node) []*node {
	switch {
	case len(n.PatternProperties) == 0:
		return nodes(n.AdditionalProperties)
	case len(n.PatternProperties) == 1 && n.AdditionalProperties == false:
		return nodes(n.PatternProperties[patterns(n)[0]])
	}
	return nil
}
