package lock

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
)

// A slot is an entry in a kind whose indexes saves hold.
type slot struct {
	name  string // its id, or else a fingerprint of what it says
	index int
	line  doc.Span
}

func (s slot) record(kind string) string {
	return "order" + fields(kind, s.name, strconv.Itoa(s.index))
}

// slotsOf returns a kind's entries, in order. Those that say the same are numbered,
// as "2/3", so that all get new names when one of them changes.
func slotsOf(k *project.Kind) []slot {
	slots, total, seen := make([]slot, len(k.Entries)), map[string]int{}, map[string]int{}
	for i, e := range k.Entries {
		if slots[i] = (slot{name: e.ID, index: i}); !e.HasID {
			slots[i].name = fmt.Sprintf("#%.6x", sha256.Sum256([]byte(canonical(e.Value))))
		}
		total[slots[i].name]++
	}
	for i, s := range slots {
		if seen[s.name]++; total[s.name] > 1 {
			slots[i].name += fmt.Sprintf("#%d/%d", seen[s.name], total[s.name])
		}
	}
	return slots
}

// sortOrders sorts the slots that were read, and drops those that a merge left twice.
func (l *Lock) sortOrders() {
	compare := func(a, b slot) int { return cmp.Or(a.index-b.index, cmp.Compare(a.name, b.name)) }
	for kind, slots := range l.orders {
		slices.SortFunc(slots, compare)
		l.orders[kind] = slices.CompactFunc(slots, func(a, b slot) bool { return compare(a, b) == 0 })
	}
}

// An ordering is a kind's order as it now is.
type ordering struct {
	kind    string
	indexes map[string]int // by name
	names   map[int]string
	size    int
}

func newOrdering(kind string, slots []slot) *ordering {
	l := &ordering{kind: kind, indexes: map[string]int{}, names: map[int]string{}}
	for _, s := range slots {
		l.indexes[s.name], l.names[s.index], l.size = s.index, s.name, max(l.size, s.index+1)
	}
	return l
}

// orderingsIn returns the order of each of a project's kinds, which is nil where a
// fault may hide an entry.
func orderingsIn(content *project.Project) func(kind string) *ordering {
	return func(kind string) *ordering {
		k := content.Kind(kind)
		if k == nil || !k.Valid() || len(k.IDs()) > 0 && len(k.IDs()) < len(k.Entries) {
			return nil
		}
		return newOrdering(kind, slotsOf(k))
	}
}
