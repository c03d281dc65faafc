package adopt

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// innerKinds finds the lists inside k's entries that define things of their own,
// as the columns of a tech tree do.
func (c census) innerKinds(k *kind, others []*kind) []*kind {
	if k.where != nil || len(k.parts[0].at.Steps) > 4 {
		return nil
	}
	var kinds []*kind
	for _, field := range idFields(k.entries) {
		if !slices.ContainsFunc(k.entries, func(e doc.Value) bool { return hasNamedItems(field.First(e)) }) {
			continue
		}
		inner := innerKind(k, field)
		if inner == nil {
			continue
		}
		id := c.identity(inner)
		key, all := id.path.String(), len(id.values)
		if id.setting == "" || idRank(key, inner.name) < rankName || 2*xslices.Count(id.values, doc.IsNumber) > all && k.id.setting != "" ||
			2*xslices.Count(id.values, func(id string) bool { return c.defined[id] > 1 }) > all {
			continue
		}
		if slices.ContainsFunc(others, func(other *kind) bool {
			return other != k && (other.name == inner.name && 2*xslices.Count(id.values, doc.IsNumber) > all || strings.Join(naming.Words(key), "_") == other.name+"_id")
		}) {
			continue // its items point at those
		}
		if k.id.setting == "" || inner.name == k.name || 5*c.mentioned(inner.entries, id.values, key) >= all {
			k.inner, kinds = append(k.inner, field), append(kinds, inner)
		}
	}
	if slices.ContainsFunc(kinds, func(inner *kind) bool { return inner.name == k.name }) {
		k.name += "_group"
	}
	return kinds
}

// hasNamedItems reports whether v is a list whose first item has something like an id.
func hasNamedItems(v doc.Value) bool {
	for key := range v.Item(0).Members() {
		if idRank(key, "") >= rankName || strings.HasSuffix(strings.ToLower(key), "id") {
			return v.Kind() == doc.List
		}
	}
	return false
}

// innerKind returns the objects listed in a field of k as a kind, or nil.
func innerKind(k *kind, field doc.Path) *kind {
	outer := k.parts[0]
	at := outer.at
	if len(at.Steps) == 0 && outer.form != record {
		at = then(at, map[form]doc.StepOp{listed: doc.AnyItem, keyed: doc.AnyMember}[outer.form])
	}
	at = then(doc.Path{Steps: slices.Concat(at.Steps, field.Steps)}, doc.AnyItem)
	inner := &kind{name: kindName(field.String())}
	for _, p := range k.parts {
		if p.form != blank && (p.form == record) != (outer.form == record) {
			return nil
		}
		inner.parts = append(inner.parts, newPart(p.file, listed, at, slices.Collect(at.Select(p.file.root))))
	}
	inner.entries = entriesOf(inner.parts)
	if len(inner.entries) < 2 || slices.ContainsFunc(inner.entries, func(e doc.Value) bool {
		return e.Kind() != doc.Object || e.Parent().Kind() != doc.List
	}) {
		return nil
	}
	if isVague(field.String()) {
		inner.name = k.name
	}
	return inner
}
