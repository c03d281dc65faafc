package saves

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/loader/diag"
)

// descend follows names and indexes from v as far as they exist. It returns the
// last value reached, and the steps that are left.
func descend(v doc.Value, steps []doc.Step) (reached doc.Value, rest []doc.Step) {
	for ; len(steps) > 0; steps = steps[1:] {
		next := child(v, steps[0])
		if !next.Exists() {
			break
		}
		v = next
	}
	return v, steps
}

func child(v doc.Value, step doc.Step) doc.Value {
	switch {
	case step.Op == doc.ByName:
		return v.Get(step.Name)
	case step.Index < 0:
		return v.Item(v.Len() + step.Index)
	}
	return v.Item(step.Index)
}

// A graft is new values on their way into a save. It makes their missing
// parents, once for all the values that share one.
type graft struct {
	shoots map[doc.Value]*shoot // what each list or object gains, or what takes a value's place
	items  int                  // in new lists, with the nulls that fill their gaps
}

// A leaf writes a value for the place where it ends up.
type leaf func(splice.Layout) string

// A shoot is a leaf, or else a new list or object, or the new part of one.
type shoot struct {
	leaf     leaf
	steps    []doc.Step // all names, or all indexes
	children map[doc.Step]*shoot
	length   int  // of a list
	replaces bool // the value that it grows from
}

// put places a value at the steps below host, which has nothing at the first.
// A null host gives way.
func (g *graft) put(host doc.Value, steps []doc.Step, value leaf) *diag.Finding {
	want := doc.Object
	if steps[0].Op == doc.ByIndex {
		want = doc.List
	}
	switch host.Kind() {
	case doc.Null:
		return g.replace(host, steps, value)
	case want:
		return g.grow(host, shoot{length: host.Len()}, steps, value)
	default:
		return new(host.Errorf(diag.Migration, "expected %s to put %s in, found %s", want, quote(steps), host.Describe()))
	}
}

// replace puts new parents in place of old, with a value at the steps below.
func (g *graft) replace(old doc.Value, steps []doc.Step, value leaf) *diag.Finding {
	return g.grow(old, shoot{replaces: true}, steps, value)
}

func (g *graft) grow(at doc.Value, start shoot, steps []doc.Step, value leaf) *diag.Finding {
	const maxItems = doc.MaxSize / len("null,")

	if g.shoots == nil {
		g.shoots = map[doc.Value]*shoot{}
	}
	s := cmp.Or(g.shoots[at], &start)
	g.shoots[at] = s
	for _, step := range steps {
		if step.Index < 0 || len(s.steps) > 0 && s.steps[0].Op != step.Op {
			return new(at.Errorf(diag.Migration, "there is no place for %s here", quote(steps)))
		}
		if step.Op == doc.ByIndex && step.Index >= s.length {
			if step.Index-s.length >= maxItems-g.items {
				return tooLarge(at.Doc())
			}
			g.items, s.length = g.items+step.Index+1-s.length, step.Index+1
		}
		if s.children == nil {
			s.children = map[doc.Step]*shoot{}
		}
		if s.children[step] == nil {
			s.steps, s.children[step] = append(s.steps, step), new(shoot)
		}
		s = s.children[step]
	}
	s.leaf = value
	return nil
}

func quote(steps []doc.Step) string { return doc.Quote(doc.Path{Steps: steps}.String()) }

func (g *graft) splice(into *splice.JSON) {
	for host, s := range g.shoots {
		if s.replaces {
			into.Replace(host, s.json(splice.LayoutAt(host)))
			continue
		}
		layout := splice.LayoutIn(host)
		if host.Kind() == doc.List {
			for _, item := range s.items(host.Len(), layout) {
				into.Append(host, item)
			}
			continue
		}
		for _, step := range s.steps {
			into.Add(host, step.Name, s.children[step].json(layout))
		}
	}
}

// items returns a new list's items from an index on, with null in the gaps.
func (s *shoot) items(from int, layout splice.Layout) []string {
	items := slices.Repeat([]string{"null"}, s.length-from)
	for step, child := range s.children {
		items[step.Index-from] = child.json(layout)
	}
	return items
}

func (s *shoot) json(layout splice.Layout) string {
	switch {
	case len(s.steps) == 0:
		return s.leaf(layout)
	case s.steps[0].Op == doc.ByIndex:
		return layout.List(s.items(0, layout.Inner()))
	}
	return layout.Object(xslices.Map(s.steps, func(step doc.Step) string {
		return layout.Member(step.Name, s.children[step].json(layout.Inner()))
	}))
}
