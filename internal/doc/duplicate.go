package doc

import (
	"slices"

	"github.com/contentc/contentc/loader/diag"
)

// DuplicateKeys reports each key that an object already has.
func (d *Doc) DuplicateKeys() []diag.Finding {
	var pairs [][2]Value // much cheaper to grow than a list of findings
	for i := range d.nodes {
		if d.nodes[i].kind != Object || d.nodes[i].b < 2 {
			continue
		}
		d.repeats(uint32(i), func(first, again Value) { pairs = append(pairs, [2]Value{first, again}) })
	}
	d.distinct.Store(len(pairs) == 0)
	findings := slices.Grow([]diag.Finding(nil), len(pairs))
	for _, pair := range pairs {
		first, again := pair[0], pair[1]
		f := again.Errorf(diag.DuplicateKey, "the key %s is here twice", again.Describe())
		f.Related = []diag.Note{first.Notef("it is first given here")}
		findings = append(findings, f)
	}
	return findings
}

// KeysAreDistinct reports whether [Doc.DuplicateKeys] has looked and found none,
// which spares others the search.
func (d *Doc) KeysAreDistinct() bool { return d.distinct.Load() }

func (d *Doc) repeats(object uint32, report func(first, again Value)) {
	const few = 24 // up to here, comparing all pairs beats hashing

	var seen map[string]uint32
	if size := d.nodes[object].b; size > few {
		seen = make(map[string]uint32, size)
	}
	for i := object + 1; i < d.nodes[object].a; i = d.after(i + 1) {
		key := d.text(i)
		first, known := seen[key]
		switch {
		case seen == nil:
			first = Value{d, object}.Get(key).i - 1
		case !known:
			first, seen[key] = i, i
		}
		if first != i {
			report(Value{d, first}, Value{d, i})
		}
	}
}
