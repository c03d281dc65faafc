package links

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A field is all the text and numbers at one path in a kind's entries.
type field struct {
	kind    *Kind
	path    doc.Path
	when    string // what the setting needs to pick a variant
	tail    string // its deepPath
	name    name
	fork    *fork // the nearest above it, or nil
	guesses []*guess
	nodes   []node
	values  []value  // each once, in the order of first use
	mixed   bool     // lists, objects, true or false stand here too
	columns []*field // by index, for the items of lists that may be tuples
}

// A value is one text that a field holds.
type value struct {
	text  string
	nodes []node // its uses, in the order of the entries
	inner string // as it is written, if text is built from that
}

func (v value) written() string { return cmp.Or(v.inner, v.text) }

// entries counts those that use the value.
func (v value) entries() (n int) {
	for i, use := range v.nodes {
		if i == 0 || use.entry != v.nodes[i-1].entry {
			n++
		}
	}
	return n
}

func uses(values []value) (n int) {
	for _, v := range values {
		n += len(v.nodes)
	}
	return n
}

// isNumeric reports whether most values are numbers, however they are written.
func (f *field) isNumeric() bool {
	return 2*xslices.Count(f.values, func(v value) bool { return isNumber(v.text) }) >
		xslices.Count(f.values, func(v value) bool { return !isNone(v.text) || isNumber(v.text) })
}

// followsSibling reports whether the field mostly repeats another of its
// object, as a sprite's name does that is the creature's unless it has its own.
func (f *field) followsSibling() bool {
	if f.path.Steps[len(f.path.Steps)-1].Op != doc.ByName {
		return false
	}
	return 2*xslices.Count(f.nodes, func(n node) bool {
		for sibling := range n.Parent().Children() {
			if sibling != n.Value && sibling.Text() == n.Text() {
				return true
			}
		}
		return false
	}) > len(f.nodes)
}

// A node is a value, and the index of the entry that it is in.
type node struct {
	doc.Value
	entry int
}

func (n node) key() string { return n.Key().Text() }

// A walker folds the entries of a kind into fields.
type walker struct {
	kind   *Kind
	areIDs func(keys []string) bool
	fork   *fork      // the nearest above where the walk is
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
		nodes[i] = node{entry, i}
	}
	return slices.DeleteFunc(w.walk(doc.Path{}, nodes), func(f *field) bool {
		return len(f.path.Steps) == 0 || w.kind.hasIDField() && f.path.String() == w.kind.IDPath.String()
	})
}

// walk returns the fields at and below a path, given all that stands there.
func (w *walker) walk(path doc.Path, nodes []node) []*field {
	fields := w.field(path, nodes)
	lists, objects := only(doc.List, nodes), only(doc.Object, nodes)
	if lists == nil && objects == nil {
		return fields
	}
	members := children(objects)
	byKey := xslices.GroupBy(members, node.key)
	if w.isMap(path, len(objects), byKey) {
		w.maps = append(w.maps, path)
		each := path.Then(doc.Step{Op: doc.AnyMember})
		keys := xslices.Map(members, func(n node) node { return node{n.Key(), n.entry} })
		return slices.Concat(fields, w.field(doc.Path{Steps: each.Steps, Keys: true}, keys), w.walk(each, children(nodes)))
	}
	outer := w.fork
	if w.areIDs != nil && slices.ContainsFunc(byKey, func(same []node) bool { return isTypeKey(same[0].key()) }) {
		if keys := TypeKeys(xslices.Map(objects, func(n node) doc.Value { return n.Value })); keys != nil {
			w.fork = &fork{len(path.Steps), keys}
		}
	}
	for _, same := range byKey {
		fields = append(fields, w.walk(path.Child(same[0].key()), same)...)
	}
	w.fork = outer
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
			fields[0].columns = append(fields[0].columns, w.field(path.Then(doc.Step{Op: doc.ByIndex, Index: i}), column)...)
		}
	}
	return fields
}

// field tallies the nodes that could be ids. It returns one field, or none if there are none.
func (w *walker) field(path doc.Path, nodes []node) []*field {
	if w.areIDs == nil {
		return nil
	}
	f := &field{kind: w.kind, path: path, nodes: nodes, fork: w.fork}
	if f.tally(); f.values == nil {
		return nil
	}
	f.name, f.tail = nameOf(path, w.kind.Name), f.deepPath().String()
	return []*field{f}
}

// tally works out the field's values from its nodes.
func (f *field) tally() {
	var found valueSet
	for _, n := range f.nodes {
		if text, ok := n.ID(); ok {
			found.add(text, n)
		} else if n.Kind() != doc.Null {
			f.mixed = true
		}
	}
	f.values = found.values
}

// A valueSet collects each value once, in the order of first use.
type valueSet struct {
	values []value
	index  map[string]int
}

func (s *valueSet) add(text string, uses ...node) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	i, seen := s.index[text]
	if !seen {
		i, s.index[text] = len(s.values), len(s.values)
		s.values = append(s.values, value{text: text})
	}
	s.values[i].nodes = append(s.values[i].nodes, uses...)
}

func only(kind doc.Kind, nodes []node) []node {
	return xslices.Filter(nodes, func(n node) bool { return n.Kind() == kind })
}

func children(nodes []node) []node {
	size := 0
	for _, n := range nodes {
		size += n.Len()
	}
	found := make([]node, 0, size)
	for _, n := range nodes {
		for child := range n.Children() {
			found = append(found, node{child, n.entry})
		}
	}
	return found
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
			columns[i] = append(columns[i], node{item, list.entry})
		}
	}
	return columns
}

// isMap reports whether the objects at a path, whose members are grouped by key,
// have data for keys. A map's values are of one type, and its keys are ids, or are
// not written as fields are, or differ from one object to the next.
func (w *walker) isMap(path doc.Path, objects int, groups [][]node) bool {
	all, keys := slices.Concat(groups...), xslices.Map(groups, func(same []node) string { return same[0].key() })
	kind, uniform := usualKind(all)
	if len(keys) == 0 || len(path.Steps) == 0 && w.kind.hasIDField() {
		return false
	}
	// A record has some key that most objects of its sort share.
	commonest := len(slices.MaxFunc(groups, func(a, b []node) int { return len(a) - len(b) }))
	scattered := len(keys) >= 8 && 4*len(all) <= objects*len(keys) && 2*commonest <= objects
	switch {
	case len(path.Steps) == 0:
		return uniform && scattered
	case xslices.Count(keys, isNumber) == len(keys), len(keys) >= 16 && 10*xslices.Count(keys, isWord) <= len(keys): // as the legend of a map has
		return true
	case !uniform:
		return false
	case scattered, 2*xslices.Count(keys, isDataKey) > len(keys):
		return true
	case w.areIDs != nil && w.areIDs(keys):
		return true
	}
	return kind == doc.Object && len(keys) >= 5 && 2*commonest <= objects+1 && areAlike(only(doc.Object, all))
}

func isWord(key string) bool { return utf8.RuneCountInString(key) > 1 && !strings.HasPrefix(key, "//") }

// isDataKey reports whether a key is written as no field would be: STR_RIFLE,
// core:stone, Great Library.
func isDataKey(key string) bool {
	return strings.ContainsAny(key, " :") ||
		strings.Contains(key, "_") && !strings.ContainsFunc(key, unicode.IsLower)
}

// areAlike reports whether objects have much the same keys.
func areAlike(objects []node) bool {
	members := children(objects)
	return 3*len(members) >= 2*len(xslices.GroupBy(members, node.key))*len(objects)
}

// usualKind returns the commonest type among nodes, and whether nine in ten
// have it. Null does not count.
func usualKind(nodes []node) (usual doc.Kind, uniform bool) {
	var counts [doc.Object + 1]int
	for _, n := range nodes {
		counts[n.Kind()]++
	}
	total := len(nodes) - counts[doc.Null]
	counts[doc.Null] = 0
	most := slices.Max(counts[:])
	return doc.Kind(slices.Index(counts[:], most)), 10*most >= 9*total //nolint:gosec // an index of counts is a Kind
}

// isTuple reports whether an item's place in these lists gives its meaning, as
// in ["arrow", 20]: the first is always of one type, and a later one of another.
func isTuple(lists []node, columns [][]node) bool {
	if len(columns) < 2 {
		return false
	}
	first, uniform := usualKind(columns[0])
	return uniform && slices.ContainsFunc(columns[1:], func(column []node) bool {
		kind, uniform := usualKind(column)
		// Text beside objects is more often a short and a long way to write an item.
		shorthand := max(kind, first) == doc.Object && 2*len(column) <= len(lists)
		return uniform && kind != first && kind != doc.Absent && !shorthand
	})
}
