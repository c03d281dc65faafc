package adopt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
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
	holes   bool   // the list also has nulls
	removal string // the key of a mod's items that only remove an entry
	profile profile
	ids     []string // as far as keys and the names of fields tell; nil if they do not
}

func newPart(f *file, form form, at doc.Path, values []doc.Value) *part {
	p := &part{file: f, form: form, at: at}
	for _, v := range values {
		switch {
		case v.Kind() == doc.Null:
			p.holes = true
		case f.layer != "" && !isEntry(v):
			p.removal = removalKey(v)
		case v.Key().Text() != "$schema":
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

func (p *part) fileName() string        { return p.file.Name }
func (p *part) relName() string         { return p.file.rel }
func (p *part) dir() string             { return p.file.dir() }
func (p *part) isBelow(dir string) bool { return strings.HasPrefix(p.dir()+"/", dir+"/") }
func (p *part) isRecord() bool          { return p.form == record }

func children(v doc.Value) []doc.Value { return allChildren([]doc.Value{v}) }

func allChildren(values []doc.Value) []doc.Value {
	n := 0
	for _, v := range values {
		n += v.Len()
	}
	all := make([]doc.Value, 0, n)
	for _, v := range values {
		all = slices.AppendSeq(all, v.Children())
	}
	return all
}

func keyText(v doc.Value) string { return v.Key().Text() }

func only(kind doc.Kind, values []doc.Value) []doc.Value {
	return xslices.Filter(values, func(v doc.Value) bool { return v.Kind() == kind })
}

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
	return slices.ContainsFunc(children(f.root), func(v doc.Value) bool {
		_, ok := v.ID()
		return ok && idRank(keyText(v), "") >= rankKey
	})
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
			if top := len(at.Steps) == 0; p.ids != nil && (top || c.defines(p)) || top && v.Len() == 1 {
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
	for _, e := range entriesOf(parts) {
		inside += size(e)
	}
	if 2*inside < size(v)-v.Len() {
		return nil
	}
	return parts
}

// areGroups reports whether parts at one depth only sort one kind under headings.
func areGroups(parts []*part, depth int) bool {
	return !collide(parts) && !slices.ContainsFunc(parts, func(p *part) bool {
		return len(p.at.Steps) != depth || p.form != parts[0].form || len(p.profile) < 3 || p.profile.similarity(parts[0].profile) < 0.9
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
	have := xslices.Count(values, func(v doc.Value) bool { return v.Kind() == want })
	all := xslices.Count(values, func(v doc.Value) bool { return v.Kind() != doc.Null && keyText(v) != "$schema" })
	return have > 0 && 10*have >= 9*all
}

// isKeyed reports whether v is a map from ids to entries: objects that have
// their keys in common.
func isKeyed(v doc.Value) bool {
	members := children(v)
	if v.Kind() != doc.Object || !mostly(members, doc.Object) {
		return false
	}
	fields := allChildren(only(doc.Object, members))
	shared := len(fields) - xslices.Count(xslices.GroupBy(fields, keyText), isLone)
	return shared > 0 && 2*shared >= len(fields)
}

func isLone(same []doc.Value) bool { return len(same) == 1 }

func entriesOf(parts []*part) []doc.Value {
	return xslices.FlatMap(parts, func(p *part) []doc.Value { return p.entries })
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
	var t tally
	for _, p := range parts {
		t.add(p)
	}
	return repeatTooOften(t.again, t.all)
}

// A tally counts the ids of some parts, and those that an earlier part of their layer had.
type tally struct {
	parts      []*part
	seen       map[[2]string]bool
	all, again int
}

func (t *tally) add(p *part) {
	t.parts = append(t.parts, p)
	t.all, t.again = t.all+len(p.ids), t.again+t.repeatsIn(p)
	if t.seen == nil {
		t.seen = map[[2]string]bool{}
	}
	for _, id := range p.ids {
		t.seen[[2]string{p.file.layer, id}] = true
	}
}

func (t *tally) repeatsIn(p *part) int {
	return len(setOf(xslices.Filter(p.ids, func(id string) bool { return t.seen[[2]string{p.file.layer, id}] })))
}

// collidesWith is [collide] for the parts so far and one more.
func (t *tally) collidesWith(p *part) bool {
	return repeatTooOften(t.again+t.repeatsIn(p), t.all+len(p.ids))
}

// repeatTooOften reports whether files repeat more of each other's ids than mistakes would.
func repeatTooOften(repeats, all int) bool { return !rare(repeats, all) || repeats > 3 }

// rare reports whether so few exceptions are more likely typos than the rule.
func rare(exceptions, all int) bool {
	return exceptions == 0 || exceptions == 1 && all >= 4 || 20*exceptions <= all && exceptions <= 5+all/1000
}
