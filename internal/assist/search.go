package assist

import (
	"cmp"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A Named is something that a search has found.
type Named struct {
	Name     string
	Category Category
	Detail   string // an entry's kind
	diag.Location
}

// Search returns the entries, constants and formulas whose names match a query, the
// best first. There is a limit to their number.
func Search(g *game.Game, query string) []Named {
	best, seen := shortlist[Named]{typed: query}, map[Named]bool{}
	add := func(name string, category Category, detail string, at func() diag.Location) {
		if rank, ok := best.rank(name); ok {
			if named := (Named{name, category, detail, at()}); !seen[named] {
				seen[named] = true
				best.add(rank, named)
			}
		}
	}
	for _, stack := range g.Stacks() {
		for _, f := range stack.Calc.Formulas {
			add(f.Name, Function, "formula", f.At.Key().Location)
		}
		for c := range stack.Calc.Constants.All() {
			if key := cmp.Or(c.At.Key(), c.At); key.Exists() && c.Key() != "" {
				add(c.Path.String(), Constant, "const", key.Location)
			}
		}
		for e := range stack.Content.Declared() {
			if first := e.First(); e.HasID {
				add(e.ID, categoryOf(e.Kind), e.Kind.Name, func() diag.Location {
					return locate(project.Occurrence{At: first.IDAt, In: doc.Span{End: len(first.IDAt.Text())}, From: first})
				})
			}
		}
	}
	return best.items()
}
