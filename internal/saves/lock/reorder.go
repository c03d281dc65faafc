package lock

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// A Reorder is a step that gives the indexes in saves their entries back.
type Reorder struct {
	Merges bool // two keys of one object may become one

	kind, pattern, table string
	at                   []string
}

// Members returns those of the step, as JSON.
func (r Reorder) Members() []string {
	return slices.Insert(saves.TableMembers(r.kind, r.at, r.pattern, r.table), 1, `"by": "$index"`)
}

// reorders returns the steps that take each holding from an index to the one that it
// wants. There are none if two that have the same index want different ones.
func reorders(paths [][]*holding, from func(*holding) string) (steps []Reorder, ok bool) {
	for _, holdings := range paths {
		first := holdings[0]
		r := Reorder{kind: first.now.kind, pattern: saves.PatternText(first.spot.pattern), at: []string{pathText(first.spot.path)}}
		wants, wanted := map[string]int{}, map[int]bool{}
		var lines []string
		for _, h := range holdings {
			if want, seen := wants[from(h)]; seen && want != h.want {
				return nil, false
			} else if seen {
				continue
			}
			r.Merges = r.Merges || first.spot.path.Keys && h.want >= 0 && wanted[h.want]
			wants[from(h)], wanted[h.want] = h.want, true
			// A line for an entry that is gone says what became of it, even if its index stays.
			if target := h.target(); target != from(h) || h.gone && !h.spot.writer.Exists() {
				lines = append(lines, doc.QuoteJSON(from(h))+": "+target)
			}
		}
		r.table = "{" + strings.Join(lines, ", ") + "}"
		switch i := slices.IndexFunc(steps, func(s Reorder) bool { return s.table == r.table && s.pattern == r.pattern && s.kind == r.kind }); {
		case lines == nil:
		case i < 0:
			steps = append(steps, r)
		default:
			steps[i].at, steps[i].Merges = append(steps[i].at, r.at...), steps[i].Merges || r.Merges
		}
	}
	return steps, true
}

func afterSteps(h *holding) string { return h.spot.id }
func asReleased(h *holding) string { return strconv.Itoa(h.index) }

// target returns what a table should make of h, as JSON.
func (h *holding) target() string {
	switch h.want {
	case dropped:
		return "null"
	case unclear:
		return `"NEW"`
	}
	return strconv.Itoa(h.want)
}

// misplaced returns the holdings of a released kind at each path where one is wrong.
func (c *check) misplaced(kind string, steps []*saves.Step) (paths [][]*holding) {
	for _, p := range c.indexPlaces(kind) {
		all, _ := c.holdings(p, steps, nil)
		paths = append(paths, xslices.Filter(all, func(hs []*holding) bool { return slices.ContainsFunc(hs, (*holding).wrong) })...)
	}
	return paths
}

// checkOrder reports a kind whose released indexes would lead to other entries.
func (c *check) checkOrder(kind string, steps []*saves.Step) {
	paths := c.misplaced(kind, steps)
	wrong := xslices.Filter(slices.Concat(paths...), (*holding).wrong)
	if len(wrong) == 0 {
		return
	}
	h := wrong[max(slices.IndexFunc(wrong, func(h *holding) bool { return h.gone }), 0)]
	k := c.content.Kind(h.now.kind)
	what, undo := "the released "+kind+" "+doc.Quote(h.name), "restore it, run `contentc rename "+shellWords(k.Name, h.name, "NEW")+"`"
	unnamed := len(k.IDs()) == 0 && strings.HasPrefix(h.name, "#")
	if unnamed {
		what, undo = "a released "+kind, "restore it"
	}
	if h.gone {
		what += fmt.Sprintf(" is gone from index %d", h.index)
	} else {
		what, undo = what+fmt.Sprintf(" has moved from index %d to %d", h.index, h.want), "restore the order, with new entries at the end"
		if h.want == h.index {
			what, undo = fmt.Sprintf("a migration takes index %d, which is still that of the same %s, to %s", h.index, kind, h.spot.id), "take that step out"
		}
	}
	f := c.file.Errorf(h.line, diag.SaveBreak, "%s, and saves hold indexes; %s, or %s", what, undo, c.repair(kind, paths))
	if slices.ContainsFunc(wrong, func(h *holding) bool { return h.want == unclear }) {
		f.Message += "; for NEW, write the index of the entry that takes its place, or null"
	}
	if h.gone && h.want >= 0 && !unnamed {
		f.Message += "; the step replaces it with " + doc.Quote(h.now.names[h.want])
	}
	if unnamed {
		f.Message += "; if only values have changed, run " + forgetCommand("order"+fields(kind))
	}
	if f.Related = h.spot.notes(); h.held() >= 0 && h.held() < len(k.Entries) {
		f.Related = append(f.Related, k.Entries[h.held()].IDPlace().Notef("saves would get this one"))
	}
	c.report(f)
	for _, h := range wrong {
		c.reportedIDs[h.spot.id], c.reportedAt[h.spot.writer] = true, h.spot.writer.Exists()
	}
}

// repair says what to write so that the holdings are right.
func (c *check) repair(kind string, paths [][]*holding) string {
	how := "add to the migration to version %s: %s"
	steps, ok := reorders(paths, afterSteps)
	if !ok {
		how = "replace the unreleased steps for these indexes with this, in the migration to version %s: %s"
		steps, ok = reorders(paths, asReleased)
	}
	if !ok { // two releases were merged
		return "remove one of the lines that have the same index with " + forgetCommand("order"+fields(kind, "ID"))
	}
	texts := xslices.Map(steps, func(r Reorder) string { return "{" + strings.Join(r.Members(), ", ") + "}" })
	return fmt.Sprintf(how, c.nextVersion(), strings.Join(texts, ", "))
}

// Ordered reports whether the last release's saves could hold the index of an entry.
func (l *Lock) Ordered(kind, id string) bool {
	return slices.ContainsFunc(l.orders[kind], func(s slot) bool { return s.name == id })
}

// Reorders returns the steps that saves' indexes need, now that the entry to has taken
// over from a released one. A new id in the same place needs none. It is an error if
// the steps would have to drop another entry, or cannot follow those that there are.
func (l *Lock) Reorders(content *project.Project, chain *saves.Chain, kind, from, to string) ([]Reorder, error) {
	c := &check{Lock: l, chain: chain, orderings: map[string]*ordering{}, orderNow: orderingsIn(content)}
	steps := stepsAbove(chain, l.version)
	var paths [][]*holding
	for _, p := range l.indexPlaces(kind) {
		guessed, _ := c.holdings(p, steps, nil)
		given, _ := c.holdings(p, steps, map[string]string{from: to})
		for i, holdings := range given {
			j := slices.IndexFunc(holdings, func(h *holding) bool { return h.name == from })
			if j >= 0 && (holdings[j].wrong() || guessed[i][j].wrong()) {
				holdings[j].gone, paths = true, append(paths, holdings)
			}
		}
	}
	for _, h := range slices.Concat(paths...) {
		if h.want < 0 {
			return nil, fmt.Errorf(`saves hold indexes, and another %s is gone too; restore %s and merge one at a time, or write the step that "contentc check" gives`,
				kind, doc.Quote(h.name))
		}
	}
	found, ok := reorders(paths, afterSteps)
	if !ok {
		return nil, errors.New(`a migration gives two entries one index; write the step that "contentc check" gives`)
	}
	return found, nil
}
