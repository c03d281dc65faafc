package lock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// checkReads reports a typo in a path that a step reads, given the samples as the
// step finds them.
func (c *check) checkReads(step *saves.Step, samples []doc.Value) {
	shape := project.KindOf(nil, samples...)
	var accounted []doc.Path
	check := func(path doc.Path, setting doc.Value) {
		meant, _, typo := correct(shape, path)
		if !typo || samePath(meant, step.To) || c.isDeclared(path) || slices.ContainsFunc(accounted, meant.Overlaps) {
			return
		}
		c.report(setting.Errorf(diag.UnusedPath, `no sample save has %s at this step; write %s, or, if it is not a typo, list it in "saves.ignore"`,
			doc.Quote(path.String()), doc.Quote(meant.String())))
		accounted = append(accounted, meant)
	}
	at := step.At[0].Steps
	switch subject := step.Setting.Get(string(step.Verb)); step.Verb {
	case saves.Rename:
		for i, setting := range slices.Collect(step.Setting.Get("at").OneOrMany()) {
			check(step.At[i], setting)
		}
	case saves.Move, saves.Delete:
		check(step.At[0], subject)
	case saves.Set, saves.Default:
		check(doc.Path{Steps: at[:step.CreatesFrom()]}, subject)
	}
	for _, p := range []*expr.Program{step.When, step.Expr} {
		for _, read := range cmp.Or(p, new(expr.Program)).Reads {
			base := map[string][]doc.Step{"value": at, "parent": at[:max(0, len(at)-1)]}[read.Name]
			if len(step.At) == 1 || read.Name == "save" {
				check(doc.Path{Steps: slices.Concat(base, read.Path.Steps)}, p.At)
			}
		}
	}
}

// isDeclared reports whether something other than a sample shows that saves may have a path.
func (c *check) isDeclared(path doc.Path) bool {
	return c.chain.Schema != nil && c.chain.Schema.Declares(path) || c.ignores(path) ||
		slices.ContainsFunc(c.idPaths(), func(ids doc.Path) bool {
			last := len(ids.Steps) - 1
			isKey := ids.Keys && last >= 0 && last < len(path.Steps) && ids.Overlaps(path) && c.wasReleased(path.Steps[last].Name)
			return isKey || encloses(path.Steps, ids.Steps)
		})
}

// idPaths returns where saves hold ids, now and at the release.
func (c *check) idPaths() []doc.Path {
	now := xslices.Map(c.chain.Refs, func(field *ref.Field) doc.Path { return field.Path })
	return append(now, xslices.Map(c.places, func(p *place) doc.Path { return p.Path })...)
}

// checkRemovals reports a null target that would take more than its id and the
// id's counts out of a save, unless an earlier step has emptied the slot.
func (c *check) checkRemovals(step *saves.Step, earlier []*saves.Step, samples []doc.Value) {
	for _, at := range step.At {
		if step.Verb != saves.Rename || step.Setting.Get("whole").Bool() || at.Keys {
			continue
		}
		other, ok := c.beside(at, samples)
		for old, target := range step.Setting.Get("table").Members() {
			empties := func(s *saves.Step) bool {
				return (s.Verb == saves.Delete || s.Verb == saves.Set) && covers(s.At[0], at) && (s.When == nil || names(s.When.Root, step, target))
			}
			if ok && target.Kind() == doc.Null && !slices.ContainsFunc(earlier, empties) {
				c.report(target.Errorf(diag.Migration,
					`this removes the whole list item around %s, with its %s; to empty only the slot, put {"delete": %s, "when": %s} before this step, or, if the whole item is meant, add "whole": true to it`,
					doc.Quote(old), doc.Quote(other.String()), doc.QuoteJSON(at.String()), doc.QuoteJSON("value == "+literal(step, old))))
			}
		}
	}
}

// beside returns a path to other ids, or to other text, in the list items around a path.
func (c *check) beside(at doc.Path, samples []doc.Value) (doc.Path, bool) {
	item := at.Steps
	for len(item) > 0 && item[len(item)-1].Op != doc.AnyItem && item[len(item)-1].Op != doc.ByIndex {
		item = item[:len(item)-1]
	}
	for _, ids := range c.idPaths() {
		if 0 < len(item) && len(item) < min(len(at.Steps), len(ids.Steps)) && firstDeep(ids.Steps) < 0 && ids.Overlaps(doc.Path{Steps: item}) && !meets(at, ids) {
			return ids, true
		}
	}
	for _, save := range samples {
		for v := range at.Select(save) {
			for other := range saves.HolderOf(v).All() {
				if other.Kind() == doc.String && !v.Contains(other) {
					return other.PathFrom(save).AnyIndex(), true
				}
			}
		}
	}
	return doc.Path{}, false
}

// names reports whether an expression contains the id that has a target in a step's table.
func names(n *expr.Node, step *saves.Step, target doc.Value) bool {
	if text, ok := n.Value.ID(); ok && step.Rewrite(step.Pattern, text).Target == target {
		return true
	}
	return slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return names(arg, step, target) })
}

// literal returns the value that holds one of a step's ids, as an expression writes it.
func literal(step *saves.Step, id string) string {
	switch {
	case step.Pattern != nil:
		return "'THE WHOLE TEXT'"
	case doc.IsNumericID(id):
		return id
	}
	return "'" + strings.NewReplacer(`'`, `\'`, `\`, `\\`).Replace(id) + "'"
}
