package adopt

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/doc"
)

// A form is the way that a part holds its entries.
type form uint8

const (
	blank  form = iota // the file is empty, or does not parse
	record             // the file is one entry
	listed             // items of a list
	keyed              // members of a map, under their ids
)

// A part is a run of entries in one file.
type part struct {
	file    *file
	form    form
	at      doc.Path // to the entries; zero where they are at the top
	label   string   // the key that they stand under, or ""
	entries []doc.Value
	holes   bool // the list also has nulls
	profile profile
	ids     []string // as far as keys and the names of fields tell; nil if they do not
}

func newPart(f *file, form form, at doc.Path, values []doc.Value) *part {
	p := &part{file: f, form: form, at: at}
	for _, v := range values {
		if v.Kind() == doc.Null {
			p.holes = true
		} else if v.Key().Text() != "$schema" {
			p.entries = append(p.entries, v)
		}
	}
	for _, step := range at.Steps {
		p.label = cmp.Or(step.Name, p.label)
	}
	p.profile = profileOf(p.entries)
	p.ids = plainIDs(p)
	return p
}

func children(v doc.Value) []doc.Value { return slices.Collect(v.Children()) }

func then(p doc.Path, op doc.StepOp) doc.Path { return p.Then(doc.Step{Op: op}) }

// cut finds the parts of a file, whatever its neighbours are like.
func (c census) cut(f *file) []*part {
	switch root := f.root; {
	case root.Len() == 0:
		return []*part{{file: f}}
	case root.Kind() == doc.List:
		return []*part{newPart(f, listed, doc.Path{}, children(root))}
	case isKeyed(root), !namesItself(f) && c.isKeyedLists(f, root, f.stem()):
		return []*part{newPart(f, keyed, doc.Path{}, children(root))}
	case !namesItself(f):
		if parts := c.collections(f, doc.Path{}, root); len(parts) > 0 {
			return parts
		}
	}
	return []*part{whole(f)}
}

func whole(f *file) *part { return newPart(f, record, doc.Path{}, []doc.Value{f.root}) }

// namesItself reports whether a file's top object has an id of its own.
func namesItself(f *file) bool {
	for key, v := range f.root.Members() {
		if _, ok := v.ID(); ok && idRank(key, "") >= rankKey {
			return true
		}
	}
	return false
}

// collections finds the lists and maps of entries under the keys of v.
func (c census) collections(f *file, at doc.Path, v doc.Value) []*part {
	const maxDepth = 3
	var parts []*part
	for key, member := range v.Members() {
		here, items := at.Child(key), children(member)
		switch {
		case member.Kind() == doc.List && mostly(items, doc.Object):
			p := newPart(f, listed, then(here, doc.AnyItem), items)
			if p.ids != nil || v.Len() == 1 && len(at.Steps) == 0 {
				parts = append(parts, p)
			}
		case isKeyed(member), c.isKeyedLists(f, member, key):
			parts = append(parts, newPart(f, keyed, then(here, doc.AnyMember), items))
		case member.Kind() == doc.Object && len(here.Steps) < maxDepth:
			parts = append(parts, c.collections(f, here, member)...)
		}
	}
	if len(parts) >= 3 && len(parts) == v.Len() && areGroups(parts, len(at.Steps)+2) {
		all := then(then(at, doc.AnyMember), parts[0].at.Steps[len(at.Steps)+1].Op)
		return []*part{newPart(f, parts[0].form, all, slices.Collect(all.Select(f.root)))}
	}
	// A few small lists among much else are the fields of one thing.
	inside := 0
	for _, p := range parts {
		for _, e := range p.entries {
			inside += size(e)
		}
	}
	if 2*inside < size(v)-v.Len() {
		return nil
	}
	return parts
}

// areGroups reports whether parts at one depth only sort one kind under headings.
func areGroups(parts []*part, depth int) bool {
	return !collide(parts) && !slices.ContainsFunc(parts, func(p *part) bool {
		return len(p.at.Steps) != depth || p.form != parts[0].form || len(p.profile) < 3 || p.profile.likeness(parts[0].profile) < 0.9
	})
}

func size(v doc.Value) (n int) {
	for range v.All() {
		n++
	}
	return n
}

// mostly reports whether nine in ten of the values, nulls aside, are of a type.
func mostly(values []doc.Value, want doc.Kind) bool {
	have, all := 0, 0
	for _, v := range values {
		if v.Kind() == want {
			have++
		}
		if v.Kind() != doc.Null && v.Key().Text() != "$schema" {
			all++
		}
	}
	return have > 0 && 10*have >= 9*all
}

// isKeyed reports whether v is a map from ids to entries: objects that have
// their keys in common.
func isKeyed(v doc.Value) bool {
	members := children(v)
	if v.Kind() != doc.Object || !mostly(members, doc.Object) {
		return false
	}
	members = slices.DeleteFunc(members, func(m doc.Value) bool { return m.Kind() != doc.Object })
	counts, keys, shared := map[string]int{}, 0, 0
	for _, m := range members {
		for key := range m.Members() {
			counts[key]++
		}
	}
	for _, n := range counts {
		if keys += n; n > 1 {
			shared += n
		}
	}
	return shared > 0 && 2*shared >= keys
}

func entriesOf(parts []*part) []doc.Value {
	var entries []doc.Value
	for _, p := range parts {
		entries = append(entries, p.entries...)
	}
	return entries
}

// plainIDs works out [part.ids].
func plainIDs(p *part) []string {
	best, rank := "", 0
	for key, share := range p.profile {
		if r := idRank(key, p.label); share >= 0.75 && (p.form != record || r >= rankKey) && (r > rank || r == rank && key < best) {
			best, rank = key, r
		}
	}
	var ids []string
	for _, e := range p.entries {
		switch {
		case p.form == keyed:
			e = e.Key()
		case rank > 0:
			e = e.Get(best)
		}
		if id, ok := e.ID(); ok {
			ids = append(ids, id)
		}
	}
	if _, repeats := flaws(ids); rank <= rankName && 4*repeats > len(ids) {
		return nil // the field labels the entries, and does not name them
	}
	return ids
}

// collide reports whether the parts repeat each other's ids too often to be one kind.
func collide(parts []*part) bool {
	t := tally{seen: map[string]bool{}}
	for _, p := range parts {
		t.add(p)
	}
	return !rare(t.again, t.all)
}

// A tally counts the ids of some parts, and those that an earlier part had.
type tally struct {
	seen       map[string]bool
	all, again int
}

func (t *tally) add(p *part) {
	t.all, t.again = t.all+len(p.ids), t.again+t.repeatsIn(p)
	for _, id := range p.ids {
		t.seen[id] = true
	}
}

func (t *tally) repeatsIn(p *part) int {
	repeated := map[string]bool{}
	for _, id := range p.ids {
		if t.seen[id] {
			repeated[id] = true
		}
	}
	return len(repeated)
}

// collidesWith is [collide] for the parts so far and one more.
func (t *tally) collidesWith(p *part) bool { return !rare(t.again+t.repeatsIn(p), t.all+len(p.ids)) }

// rare reports whether so few exceptions are more likely slips than the rule.
func rare(exceptions, all int) bool {
	return exceptions == 0 || exceptions == 1 && all >= 4 || 20*exceptions <= all
}

// groupBy sorts items by a key, keeping the order in which the keys first come.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	place := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := place[k]; !ok {
			place[k], groups = len(groups), append(groups, nil)
		}
		groups[place[k]] = append(groups[place[k]], item)
	}
	return groups
}
