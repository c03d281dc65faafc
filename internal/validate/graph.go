package validate

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/xslices"
)

// A node is one compiled schema or subschema.
type node = jsonschema.Schema

// A target is what a keyword's subschemas apply to.
type target uint8

const (
	noSubschemas target = iota
	unapplied
	sameValue
	aMember
	anItem
)

// applicator says what a keyword's subschemas apply to, and whether it holds
// them under names.
func applicator(keyword string) (to target, named bool) {
	switch keyword {
	case "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
		return sameValue, false
	case "dependentSchemas", "dependencies":
		return sameValue, true
	case "additionalProperties", "unevaluatedProperties", "propertyNames":
		return aMember, false
	case "properties", "patternProperties":
		return aMember, true
	case "items", "prefixItems", "additionalItems", "unevaluatedItems", "contains":
		return anItem, false
	case "contentSchema":
		return unapplied, false
	case "$defs", "definitions":
		return unapplied, true
	}
	return noSubschemas, false
}

// nodes returns the subschemas among values, which v5 keeps in fields of type any.
func nodes(values ...any) []*node {
	var found []*node
	for _, v := range values {
		switch v := v.(type) {
		case *node:
			if v != nil {
				found = append(found, v)
			}
		case []*node:
			found = append(found, v...)
		}
	}
	return found
}

func sortedValues[V any](m map[string]V) []V {
	return xslices.Map(slices.Sorted(maps.Keys(m)), func(key string) V { return m[key] })
}

func patterns(n *node) []*regexp.Regexp {
	return slices.SortedFunc(maps.Keys(n.PatternProperties), func(a, b *regexp.Regexp) int {
		return cmp.Compare(a.String(), b.String())
	})
}

// beside returns the subschemas that describe the same value as n. It leaves
// out "not", which says what the value is not.
func beside(n *node) []*node {
	return append(
		nodes(n.Ref, n.RecursiveRef, n.DynamicRef, n.AllOf, n.AnyOf, n.OneOf, n.If, n.Then, n.Else, sortedValues(n.DependentSchemas)),
		nodes(sortedValues(n.Dependencies)...)...)
}

// always returns the subschemas that hold wherever n does.
func always(n *node) []*node { return nodes(n.Ref, n.AllOf) }

// memberNodes returns the subschemas of all the members of an object.
func memberNodes(n *node) []*node {
	found := nodes(sortedValues(n.Properties), n.AdditionalProperties, n.UnevaluatedProperties)
	for _, pattern := range patterns(n) {
		found = append(found, n.PatternProperties[pattern])
	}
	return found
}

// itemNodes returns the subschemas of all the items of a list.
func itemNodes(n *node) []*node {
	return nodes(n.PrefixItems, n.Items, n.Items2020, n.AdditionalItems, n.UnevaluatedItems, n.Contains)
}

// below returns the subschemas of all the values directly inside n's.
func below(n *node) []*node { return append(memberNodes(n), itemNodes(n)...) }

// edges returns every subschema that n applies to anything.
func edges(n *node) []*node { return slices.Concat(beside(n), below(n), nodes(n.Not, n.PropertyNames)) }

// forKey returns the subschemas that n's own keywords give to a member.
func forKey(n *node, key string) []*node {
	found := nodes(n.Properties[key])
	if len(n.PatternProperties) > 0 {
		for _, pattern := range patterns(n) {
			if pattern.MatchString(key) {
				found = append(found, n.PatternProperties[pattern])
			}
		}
	}
	if len(found) == 0 {
		return nodes(n.AdditionalProperties, n.UnevaluatedProperties)
	}
	return found
}

// tuple returns the subschemas of a list's first items, and a node or a bool for
// the rest, whichever draft's keywords give them.
func tuple(n *node) (prefix []*node, rest any) {
	switch items := n.Items.(type) {
	case []*node:
		return items, n.AdditionalItems
	case *node:
		return nil, items
	}
	return n.PrefixItems, n.Items2020
}

// forIndex returns the subschemas that n's own keywords give to an item.
func forIndex(n *node, i int) []*node {
	prefix, rest := tuple(n)
	if i < len(prefix) {
		return nodes(prefix[i], n.Contains)
	}
	return nodes(rest, n.UnevaluatedItems, n.Contains)
}

// reach returns start and all that next leads to from there, each once.
func reach(start []*node, next func(*node) []*node) []*node {
	var found []*node
	seen := map[*node]bool{}
	var visit func([]*node)
	visit = func(list []*node) {
		for _, n := range list {
			if !seen[n] {
				seen[n], found = true, append(found, n)
				visit(next(n))
			}
		}
	}
	visit(start)
	return found
}

// expand returns all the subschemas that describe the same value as those given.
func expand(start ...*node) []*node { return slices.DeleteFunc(reach(start, beside), isFalse) }

func isFalse(n *node) bool { return n.Always != nil && !*n.Always }

// choices returns the values that "const" and "enum" name in any of list.
func choices(list ...*node) []any {
	var values []any
	for _, n := range list {
		values = append(append(values, n.Constant...), n.Enum...)
	}
	return values
}

func texts(values []any) []string {
	var found []string
	for _, v := range values {
		if text, ok := v.(string); ok {
			found = append(found, text)
		}
	}
	return found
}

// fields returns the keys that any of list names, sorted.
func fields(list ...*node) []string {
	var names []string
	for _, n := range list {
		for name, member := range n.Properties {
			if !isFalse(member) {
				names = append(names, name)
			}
		}
		names = append(append(names, n.Required...), listedKeys(n)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// hasField reports whether name is among n's fields, without listing them.
func hasField(n *node, name string) bool {
	member := n.Properties[name]
	return member != nil && !isFalse(member) || slices.Contains(n.Required, name) || slices.Contains(listedKeys(n), name)
}

// listedKeys returns the keys that n's "propertyNames" spells out.
func listedKeys(n *node) []string {
	if n.PropertyNames == nil {
		return nil
	}
	return texts(choices(expand(n.PropertyNames)...))
}
