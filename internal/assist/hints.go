package assist

import (
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

// A Hint is the value of a constant that is derived or solved for.
type Hint struct {
	Offset int // of the end of what defines it
	Value  string
}

// Hints returns those of a file. A constant with an error has none.
func Hints(p *workspace.Project, name string) (hints []Hint) {
	const longest = 60

	for c := range open(p.Game, name).Calc.Constants.All() {
		if len(c.Programs()) == 0 || c.At.Doc().Name != name {
			continue
		}
		if value := view.ValueOf(c); value != "" {
			hints = append(hints, Hint{c.At.Span().End, doc.Shorten(value, longest)})
		}
	}
	return hints
}
