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

// An insertion is new values on their way into a save. It creates their missing
// parents, once for all the values that share one.
type insertion struct {
	roots map[doc.Value]*node // what each list or object gains, or what takes a value's place
	nodes map[edge]*node
	items int // in new lists, with the nulls that fill their gaps
}

// A leaf writes a value for the place where it ends up.
type leaf func(splice.Layout) string

// A node is a leaf, or else a new list or object, or the new part of one.
type node struct {
	edge
	leaf     leaf
	children []*node
	length   int // of a list
	isList   bool
	replaces bool // the value that it is the root for
}

// An edge is a member's name or an item's index in a node.
type edge struct {
	parent *node
	name   string
	index  int
}

// put places a value at the steps below host, which has nothing at the first.
// A null host is replaced.
func (in *insertion) put(host doc.Value, steps []doc.Step, value leaf) *diag.Finding {
	want := doc.Object
	if steps[0].Op == doc.ByIndex {
		want = doc.List
	}
	switch host.Kind() {
	case doc.Null:
		return in.replace(host, steps, value)
	case want:
		return in.add(host, node{length: host.Len()}, steps, value)
	default:
		return new(host.Errorf(diag.Migration, "expected %s to put %s in, found %s", want, quote(steps), host.Describe()))
	}
}

// replace puts new parents in place of old, with a value at the steps below.
func (in *insertion) replace(old doc.Value, steps []doc.Step, value leaf) *diag.Finding {
	return in.add(old, node{replaces: true}, steps, value)
}

func (in *insertion) add(at doc.Value, root node, steps []doc.Step, value leaf) *diag.Finding {
	if in.roots == nil {
		in.roots, in.nodes = map[doc.Value]*node{}, map[edge]*node{}
	}
	n := cmp.Or(in.roots[at], &root)
	in.roots[at] = n
	for _, step := range steps {
		isList := step.Op == doc.ByIndex
		if step.Index < 0 || len(n.children) > 0 && n.isList != isList {
			return new(at.Errorf(diag.Migration, "there is no place for %s here", quote(steps)))
		}
		if n.isList = isList; isList && step.Index >= n.length {
			if step.Index-n.length >= doc.MaxValues-in.items {
				return tooManyValues(at.Doc().File)
			}
			in.items, n.length = in.items+step.Index+1-n.length, step.Index+1
		}
		e := edge{n, step.Name, step.Index}
		if in.nodes[e] == nil {
			in.nodes[e] = &node{edge: e}
			n.children = append(n.children, in.nodes[e])
		}
		n = in.nodes[e]
	}
	n.leaf = value
	return nil
}

func quote(steps []doc.Step) string { return doc.Quote(doc.Path{Steps: steps}.String()) }

func (in *insertion) splice(into *splice.JSON) {
	for host, n := range in.roots {
		if n.replaces {
			into.Replace(host, n.json(splice.LayoutAt(host)))
			continue
		}
		layout := splice.LayoutIn(host)
		if n.isList {
			for _, item := range n.items(host.Len(), layout) {
				into.Append(host, item)
			}
			continue
		}
		for _, child := range n.children {
			into.Add(host, child.name, child.json(layout))
		}
	}
}

// items returns a new list's items from an index on, with null in the gaps.
func (n *node) items(from int, layout splice.Layout) []string {
	items := slices.Repeat([]string{"null"}, n.length-from)
	for _, child := range n.children {
		items[child.index-from] = child.json(layout)
	}
	return items
}

func (n *node) json(layout splice.Layout) string {
	switch {
	case len(n.children) == 0:
		return n.leaf(layout)
	case n.isList:
		return layout.List(n.items(0, layout.Inner()))
	}
	return layout.Object(xslices.Map(n.children, func(child *node) string { return layout.Member(child.name, child.json(layout.Inner())) }))
}
