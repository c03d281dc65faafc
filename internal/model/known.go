package model

import (
	"slices"

	"github.com/contentc/contentc/internal/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/suggest"
)

// Suggester returns [Project.Closest] on a [suggest.Budget] of its own.
func (p *Project) Suggester() func(field *ref.Field, id string) string {
	var budget suggest.Budget
	return func(field *ref.Field, id string) string {
		return budget.Spend(field.Noun()+"\x00"+id, func() string { return p.Closest(field, id) })
	}
}

// KnownIDs returns the test of the ids in a save. It refuses only an id that is
// certain to name nothing, and is safe for concurrent use.
func (p *Project) KnownIDs() saves.Known {
	closest := p.Suggester()
	return func(field *ref.Field, id string) (ok bool, suggestion string) {
		if !p.Lacks(field.Kinds, id) {
			return true, ""
		}
		return false, closest(field, id)
	}
}

// Lacks reports whether it is certain that none of the kinds has the id.
func (p *Project) Lacks(kinds []string, id string) bool {
	return !slices.ContainsFunc(kinds, func(name string) bool {
		k := p.Kind(name)
		return k != nil && !k.Lacks(id)
	})
}

// Closest returns what was probably meant by an id that a field cannot hold, or "".
func (p *Project) Closest(field *ref.Field, id string) string {
	var best []string
	for _, name := range field.Kinds {
		if k := p.Kind(name); k != nil {
			if meant := k.Closest(id); meant != "" {
				best = append(best, meant)
			}
		}
	}
	switch len(best) {
	case 0:
		return suggest.Closest(id, field.Allow)
	case 1:
		return best[0]
	}
	return suggest.Closest(id, best)
}
