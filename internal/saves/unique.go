package saves

import (
	"fmt"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/validate"
)

// readUnique makes a step for each list of ids that the schema calls unique, which
// drops the repeats that a merge of two ids leaves there. The schema describes the
// current version, so these steps come after all others.
func (l *loading) readUnique() {
	const (
		step = `{"set": %s, "when": "type(value) == 'array' && len(uniq(value)) < len(value)%s", "expr": "uniq(value)"}`
		// A number beside the id may be a count, which must not be lost.
		noCounts = ` && all(value, type(#) == 'map' && (len(#) == 1 || all(values(#), type(#) in ['string', 'bool', 'nil'])))`
	)

	renames := func(m *Migration) bool {
		return slices.ContainsFunc(m.Steps, func(s *Step) bool { return s.Table != nil })
	}
	if l.Schema == nil || !slices.ContainsFunc(l.Migrations, renames) {
		return
	}
	for _, field := range l.Refs {
		if field.Path.Keys {
			continue
		}
		items, condition := field.Path.Steps, ""
		if last := len(items) - 1; last > 0 && items[last].Op == doc.ByName && !items[last].Deep {
			items, condition = items[:last], noCounts
		}
		for _, list := range uniqueLists(l.Schema.Top(), doc.Path{}, items) {
			d, _ := doc.ParseJSON(doc.NewFile("", fmt.Sprintf(step, doc.QuoteJSON(list.String()), condition)), doc.Strict)
			s := l.readStep(d.Root())
			s.Setting, l.unique = field.Setting, append(l.unique, s)
		}
	}
}

// uniqueLists returns the paths of the lists whose items the steps select, and
// that are sure to be unique. The steps start from a place, which is at a path.
func uniqueLists(place validate.Place, at doc.Path, steps []doc.Step) (lists []doc.Path) {
	if len(steps) == 0 || place.IsFree() || steps[0].Deep && place.Recurs() {
		return nil
	}
	step := steps[0]
	if len(steps) == 1 && step.IsWildcard() && place.IsUnique() && len(at.Steps) > 0 {
		return []doc.Path{at}
	}
	enter := func(inner validate.Place, to doc.Step, matches bool) {
		if matches {
			lists = append(lists, uniqueLists(inner, at.Then(to), steps[1:])...)
		}
		if step.Deep {
			lists = append(lists, uniqueLists(inner, at.Then(to), steps)...)
		}
	}
	fields := place.Fields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		enter(fields[name], doc.Step{Name: name}, step.IsWildcard() || step.Op == doc.ByName && step.Name == name)
	}
	if len(fields) == 0 {
		enter(place.Values(), doc.Step{Op: doc.AnyMember}, step.Op != doc.ByIndex)
	}
	enter(place.Items(), doc.Step{Op: doc.AnyItem}, step.Op != doc.ByName)
	return lists
}
