package doc

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/contentc/contentc/loader/diag"
)

const (
	wide     = 64 // children, from which a list or an object may get an index
	patience = 32 // searches that take about as long as making one
)

// An index finds a child of a wide list or object without walking to it.
type index struct {
	searches atomic.Uint32
	once     sync.Once

	items      []Value
	members    map[string]uint32 // the first value that has each key
	duplicates map[string]bool
}

// index returns the index of a list or an object, or nil while searching it is cheaper.
func (v Value) index() *index {
	if v.doc.nodes[v.i].b < wide {
		return nil
	}
	return v.wideIndex() // apart, so that the test above is inlined
}

func (v Value) wideIndex() *index {
	known, ok := v.doc.indexes.Load(v.i)
	if !ok {
		known, _ = v.doc.indexes.LoadOrStore(v.i, new(index))
	}
	x := known.(*index)
	if x.searches.Load() < patience {
		x.searches.Add(1)
		return nil
	}
	x.once.Do(func() { x.fill(v) })
	return x
}

func (x *index) fill(v Value) {
	if v.Kind() == List {
		x.items = slices.Collect(v.Children())
		return
	}
	x.members, x.duplicates = make(map[string]uint32, v.Len()), map[string]bool{}
	for key, member := range v.Members() {
		if x.members[key] == 0 {
			x.members[key] = member.i
		} else {
			x.duplicates[key] = true
		}
	}
}

// DuplicateKeys reports each key that an object already has.
func (d *Doc) DuplicateKeys() []diag.Finding {
	var pairs [][2]Value // much cheaper to grow than a list of findings
	for i := range d.nodes {
		object := Value{d, uint32(i)}
		if d.nodes[i].kind != Object || !object.HasDuplicateKeys() {
			continue
		}
		for key, member := range object.Members() {
			if first := object.Get(key); first != member {
				pairs = append(pairs, [2]Value{first.Key(), member.Key()})
			}
		}
	}
	d.distinct.Store(len(pairs) == 0)
	findings := slices.Grow([]diag.Finding(nil), min(len(pairs), MaxFindings))
	for _, pair := range pairs {
		first, again := pair[0], pair[1]
		f := d.counted(again.Errorf(diag.DuplicateKey, "the key %s is here twice", again.Describe()))
		f.Related = []diag.Note{first.Notef("it is first given here")}
		findings = append(findings, f)
	}
	return findings
}

// HasDuplicateKeys reports whether v is an object that has some key twice.
func (v Value) HasDuplicateKeys() bool {
	const few = 24 // up to here, comparing all pairs beats hashing

	if v.Len() < 2 || v.doc.distinct.Load() {
		return false
	}
	if v.Kind() == Object && v.Len() > few {
		keys := make(map[string]struct{}, v.Len()) // no index, since most objects are never searched
		for key := range v.Members() {
			keys[key] = struct{}{}
		}
		return len(keys) < v.Len()
	}
	var seen uint64 // a bit for each key, so that most need no search
	for key, member := range v.Members() {
		bit := uint64(1)
		if key != "" {
			bit <<= (uint(key[0])*7 + uint(key[len(key)-1]) + uint(len(key))*13) % 64
		}
		if seen&bit != 0 && v.Get(key) != member {
			return true
		}
		seen |= bit
	}
	return false
}

// IsDuplicateKey reports whether v is a key that its object also has elsewhere.
func (v Value) IsDuplicateKey() bool {
	if !v.IsKey() {
		return false
	}
	if x := v.Parent().index(); x != nil {
		return x.duplicates[v.Text()]
	}
	for key, member := range v.Parent().Members() {
		if key == v.Text() && member != v.Member() {
			return true
		}
	}
	return false
}
