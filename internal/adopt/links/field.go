package links

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
)

// A field is all the text and numbers at one path in a kind's entries.
type field struct {
	kind    *Kind
	path    doc.Path
	name    name
	nodes   []node
	values  []value  // each once, in the order of first use
	mixed   bool     // lists, objects, true or false stand here too
	columns []*field // by index, for the items of lists that may be tuples
}

// A value is one spelling that a field holds.
type value struct {
	text   string
	owners []string // for each use, the id of the entry that it is in
}

func uses(values []value) (n int) {
	for _, v := range values {
		n += len(v.owners)
	}
	return n
}

// isNumeric reports whether most values are numbers, however they are written.
func (f *field) isNumeric() bool {
	return 2*Count(f.values, func(v value) bool { return isNumber(v.text) }) >
		Count(f.values, func(v value) bool { return !isNone(v.text) || isNumber(v.text) })
}

// followsSibling reports whether the field mostly repeats another of its
// object, as a sprite's name does that is the creature's unless it has its own.
func (f *field) followsSibling() bool {
	if f.path.Steps[len(f.path.Steps)-1].Op != doc.ByName {
		return false
	}
	return 2*Count(f.nodes, func(n node) bool {
		for sibling := range n.Parent().Children() {
			if sibling != n.Value && sibling.Text() == n.Text() {
				return true
			}
		}
		return false
	}) > len(f.nodes)
}

// A node is a value, and the id of the entry that it is in.
type node struct {
	doc.Value
	owner string
}

// A walker folds the entries of a kind into fields.
type walker struct {
	kind   *Kind
	areIDs func(keys []string) bool
	maps   []doc.Path // those that the walk has met
}

// MapPaths returns the objects whose keys are data and not field names, outer
// ones first. The paths go through lists by [*] and through maps by *.
func MapPaths(entries []doc.Value) []doc.Path {
	w := walker{kind: &Kind{Entries: entries}}
	w.fields()
	return w.maps
}

func (w *walker) fields() []*field {
	nodes := make([]node, len(w.kind.Entries))
	for i, entry := range w.kind.Entries {
		nodes[i].Value = entry
		if i < len(w.kind.IDs) {
			nodes[i].owner = w.kind.IDs[i]
		}
	}
	return slices.DeleteFunc(w.walk(doc.Path{}, nodes), func(f *field) bool {
		return len(f.path.Steps) == 0 || w.kind.HasIDField && f.path.String() == w.kind.IDPath.String()
	})
}

// walk returns the fields at and below a path, given all that stands there.
func (w *walker) walk(path doc.Path, nodes []node) []*field {
	var fields []*field
	if f := w.field(path, nodes); f != nil {
		fields = append(fields, f)
	}
	lists, objects := only(doc.List, nodes), only(doc.Object, nodes)
	keys, members := byKey(objects)
	isMap := w.isMap(path, len(objects), keys, members)
	if isMap {
		w.maps = append(w.maps, path)
		if f := w.field(doc.Path{Steps: path.Then(doc.Step{Op: doc.AnyMember}).Steps, Keys: true}, keysOf(objects)); f != nil {
			fields = append(fields, f)
		}
		return append(fields, w.walk(path.Then(doc.Step{Op: doc.AnyMember}), children(nodes))...)
	}
	for _, key := range keys {
		fields = append(fields, w.walk(path.Child(key), members[key])...)
	}
	if len(lists) > 0 {
		fields = append(fields, w.walkLists(path, lists, nodes)...)
	}
	return fields
}

// walkLists returns the fields inside the lists among some nodes.
func (w *walker) walkLists(path doc.Path, lists, nodes []node) (fields []*field) {
	columns := byIndex(lists)
	if w.areIDs != nil && isTuple(lists, columns) {
		for i, column := range columns {
			fields = append(fields, w.walk(path.Then(doc.Step{Op: doc.ByIndex, Index: i}), column)...)
		}
		return fields
	}
	// A wildcard selects the members of an object too, so they count.
	fields = w.walk(path.Then(doc.Step{Op: doc.AnyItem}), children(nodes))
	sameLength := len(columns) > 1 && len(columns[len(columns)-1]) == len(lists)
	if sameLength && len(lists) > 3 && len(fields) == 1 && !fields[0].mixed {
		for i, column := range columns {
			if f := w.field(path.Then(doc.Step{Op: doc.ByIndex, Index: i}), column); f != nil {
				fields[0].columns = append(fields[0].columns, f)
			}
		}
	}
	return fields
}

// field tallies the nodes that could be ids. It returns nil if there are none.
func (w *walker) field(path doc.Path, nodes []node) *field {
	if w.areIDs == nil {
		return nil
	}
	f := &field{kind: w.kind, path: path, nodes: nodes}
	if f.tally(); f.values == nil {
		return nil
	}
	f.name = nameOf(path, w.kind.Name)
	return f
}

// tally works out the field's values from its nodes.
func (f *field) tally() {
	index := map[string]int{}
	for _, n := range f.nodes {
		text, ok := n.ID()
		if !ok {
			f.mixed = f.mixed || n.Kind() != doc.Null
			continue
		}
		i, seen := index[text]
		if !seen {
			i, index[text] = len(f.values), len(f.values)
			f.values = append(f.values, value{text: text})
		}
		f.values[i].owners = append(f.values[i].owners, n.owner)
	}
}

func only(kind doc.Kind, nodes []node) (found []node) {
	for _, n := range nodes {
		if n.Kind() == kind {
			found = append(found, n)
		}
	}
	return found
}

func children(nodes []node) (found []node) {
	for _, n := range nodes {
		for child := range n.Children() {
			found = append(found, node{child, n.owner})
		}
	}
	return found
}

func keysOf(objects []node) []node {
	keys := children(objects)
	for i := range keys {
		keys[i].Value = keys[i].Key()
	}
	return keys
}

// byKey groups the members of objects. The keys are in the order of first use.
func byKey(objects []node) (keys []string, members map[string][]node) {
	members = map[string][]node{}
	for _, object := range objects {
		for key, member := range object.Members() {
			if members[key] == nil {
				keys = append(keys, key)
			}
			members[key] = append(members[key], node{member, object.owner})
		}
	}
	return keys, members
}

// byIndex groups the items of lists, unless one is too long for a tuple.
func byIndex(lists []node) (columns [][]node) {
	const longestTuple = 8
	for _, list := range lists {
		if list.Len() > longestTuple {
			return nil
		}
		for i, item := range list.Items() {
			if i == len(columns) {
				columns = append(columns, nil)
			}
			columns[i] = append(columns[i], node{item, list.owner})
		}
	}
	return columns
}
