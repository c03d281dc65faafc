package lock

import (
	"cmp"
	"slices"
	"sync"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// checkSteps checks every id that a migration writes against the content.
func (c *check) checkSteps() {
	steps := stepsAbove(c.chain, c.chain.Oldest)
	unreleased := len(steps) - len(stepsAbove(c.chain, c.version)) // the index of the first such step
	for i, step := range steps {
		later, frozen := steps[i+1:], i < unreleased
		switch step.Verb {
		case saves.Rename:
			c.checkTargets(step, later)
			c.checkRetired(step, later, frozen)
			if !frozen {
				c.checkKind(step)
				c.checkCollisions(step, steps[max(unreleased, 0):i])
			}
		case saves.Default, saves.Set:
			c.checkValue(step, later)
		case saves.Move:
			c.checkKey(step.To.Steps, step.Setting.Get("to"), later)
		case saves.Delete:
		}
	}
}

// checkKind reports a kind that neither the game nor its last release has.
func (c *check) checkKind(step *saves.Step) {
	if step.Kind != "" && c.content.Kind(step.Kind) == nil && c.ids[step.Kind] == nil {
		c.report(step.Setting.Get("rename").Unknownf(diag.Migration, c.content.KindNames(), "no kind %s; for ids that belong to no kind, write null", doc.Quote(step.Kind)))
	}
}

func (c *check) checkTargets(step *saves.Step, later []*saves.Step) {
	for target := range step.Setting.Get("table").Children() {
		if id, ok := target.ID(); ok {
			for _, at := range step.At {
				c.checkWritten(spot{path: at, pattern: step.Pattern, id: id, writer: target}, later, step.Kind)
			}
		}
	}
}

// checkValue checks the ids in the value of a "set" or a "default".
func (c *check) checkValue(step *saves.Step, later []*saves.Step) {
	c.checkKey(step.At[0].Steps, step.Setting.Get(string(step.Verb)), later)
	if !step.Value.Exists() {
		return
	}
	for v := range step.Value.All() {
		steps := slices.Concat(step.At[0].Steps, v.PathFrom(step.Value).Steps)
		if id, ok := v.ID(); ok {
			c.checkWritten(spot{path: doc.Path{Steps: steps}, id: id, writer: v}, later, "")
		}
		if v != step.Value {
			c.checkKey(steps, v.Key(), later)
		}
	}
}

// checkKey checks the key that the last of the steps names, if it names one.
func (c *check) checkKey(steps []doc.Step, writer doc.Value, later []*saves.Step) {
	if last := len(steps) - 1; steps[last].Op == doc.ByName {
		path := doc.Path{Steps: append(steps[:last:last], doc.Step{Op: doc.AnyMember, Deep: steps[last].Deep}), Keys: true}
		c.checkWritten(spot{path: path, id: steps[last].Name, writer: writer}, later, "")
	}
}

// checkWritten reports an id that a migration writes and that, after the later
// steps, names nothing. The kind, if any, stands in where "saves.refs" is silent.
func (c *check) checkWritten(start spot, later []*saves.Step, kind string) {
	start.index = slices.ContainsFunc(c.fieldsAt(start), (*ref.Field).ByIndex)
	for _, s := range follow(start, later) {
		fields := c.fieldsAt(s)
		if len(fields) == 0 && c.content.Kind(kind) != nil {
			if s = byTables(start, later, kind); s.writer.Exists() {
				fields = []*ref.Field{{Kinds: []string{kind}, Allow: c.allowedFor(kind)}}
			}
		}
		c.reportWriter(fields, s)
	}
}

// reportWriter reports what wrote a spot's id, if the fields cannot hold it and
// that is not for a loss that has been reported.
func (c *check) reportWriter(fields []*ref.Field, s spot) {
	field, id := c.rejecting(fields, s)
	if field == nil || c.reportedAt[s.writer] || c.reportedIDs[id] && (field.ByIndex() || c.wasReleased(id)) {
		return
	}
	f := s.writer.Errorf(diag.Migration, "no %s %s, and no later migration renames or removes it", field.Noun(), field.Quote(id))
	if len(c.reportedAt) < suggest.Limit {
		f.Suggestion = c.content.Closest(field, id)
	}
	f.Related = s.notes()
	c.report(f)
	c.reportedAt[s.writer], c.reportedIDs[id] = true, true
}

func (c *check) wasReleased(id string) bool {
	for kind := range c.ids {
		if c.Released(kind, id) {
			return true
		}
	}
	return false
}

// allowedFor returns the values that saves may hold in place of a kind's id.
func (c *check) allowedFor(kind string) []string {
	fields := xslices.Filter(c.chain.Refs, func(field *ref.Field) bool { return slices.Contains(field.Kinds, kind) })
	return xslices.FlatMap(fields, func(field *ref.Field) []string { return field.Allow })
}

// byTables takes a spot through a kind's tables, wherever they apply. It returns
// the zero spot if one of them drops the id.
func byTables(s spot, steps []*saves.Step, kind string) spot {
	for _, step := range steps {
		target := step.Table[s.id]
		if !target.Exists() || step.ByIndex || step.Kind != kind && step.Kind != "" {
			continue
		}
		id, kept := target.ID()
		if !kept {
			return spot{}
		}
		s.id, s.writer = id, target
	}
	return s
}

// checkRetired warns of a new entry with an id that a step renames away.
func (c *check) checkRetired(step *saves.Step, later []*saves.Step, frozen bool) {
	k := c.content.Kind(step.Kind)
	if k == nil || step.When != nil {
		return
	}
	// An id may come back by a swap, or by a later rename.
	revived := sync.OnceValue(func() map[string]bool { return targetsOf(k.Name, append([]*saves.Step{step}, later...)) })
	for old, target := range step.Setting.Get("table").Members() {
		e := k.Entry(old)
		if e == nil || frozen && c.Released(k.Name, old) || revived()[old] || c.reportedAt[target] {
			continue
		}
		at, fate := cmp.Or(e.IDAt, e.Value), "removed"
		if id, kept := target.ID(); kept {
			fate = "turned into " + doc.Quote(id)
		}
		f := at.ErrorfIn(e.Value, diag.RetiredID, "the %s id %s is retired: in older saves it is %s; choose another id", k.Name, doc.Quote(old), fate)
		f.Related = []diag.Note{target.Key().Notef("it is retired here")}
		c.warn(f)
	}
}

func targetsOf(kind string, steps []*saves.Step) map[string]bool {
	targets := map[string]bool{}
	for _, step := range steps {
		for _, target := range step.Table {
			if id, ok := target.ID(); ok && step.Kind == kind {
				targets[id] = true
			}
		}
	}
	return targets
}
