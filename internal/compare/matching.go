package compare

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A matching pairs the things of an old list with those of a new one, by their indexes.
type matching struct{ newOf, oldOf []int }

const unmatched = -1

func newMatching(old, new int) matching {
	return matching{slices.Repeat([]int{unmatched}, old), slices.Repeat([]int{unmatched}, new)}
}

func (m matching) join(i, j int) { m.newOf[i], m.oldOf[j] = j, i }

// free returns the indexes that one of a matching's lists has still to pair.
func free(partners []int) (indexes []int) {
	for i, partner := range partners {
		if partner == unmatched {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// keepsOrder reports whether the pairs stand in the same order in both lists.
func (m matching) keepsOrder() bool {
	return slices.IsSorted(xslices.Filter(m.newOf, func(j int) bool { return j != unmatched }))
}

// fillGaps pairs what is left at the start of both lists, or after the same pair.
func (m matching) fillGaps(may func(i, j int) bool) {
	for _, i := range free(m.newOf) {
		j := 0
		if i > 0 {
			j = m.newOf[i-1] + 1
		}
		if (i == 0 || j > 0) && j < len(m.oldOf) && m.oldOf[j] == unmatched && may(i, j) {
			m.join(i, j)
		}
	}
}

// matchValues pairs the values that are the same, and then those that are alike.
func (d *Diff) matchValues(m matching, old, new []doc.Value) {
	d.matchBy(m, old, new, func(v doc.Value) doc.Value { return v })
	d.matchAlike(m, old, new)
}

// matchBy pairs the values that have the same part, in their order. Those at the ends of
// both lists come first, so that a repeated value keeps its place.
func (d *Diff) matchBy(m matching, old, new []doc.Value, part func(doc.Value) doc.Value) {
	is, js := free(m.newOf), free(m.oldOf)
	is = xslices.Filter(is, func(i int) bool { return part(old[i]).Exists() })
	before := xslices.Map(is, func(i int) uint64 { return d.old.hash(part(old[i])) })
	after := xslices.Map(js, func(j int) uint64 { return d.new.hash(part(new[j])) })
	for len(is) > 0 && len(js) > 0 && before[len(is)-1] == after[len(js)-1] {
		m.join(is[len(is)-1], js[len(js)-1])
		is, js = is[:len(is)-1], js[:len(js)-1]
	}
	waiting := map[uint64][]int{}
	for n, i := range is {
		waiting[before[n]] = append(waiting[before[n]], i)
	}
	for n, j := range js {
		if queue := waiting[after[n]]; len(queue) > 0 {
			m.join(queue[0], j)
			waiting[after[n]] = queue[1:]
		}
	}
}

// matchAlike pairs values that share at least half of their parts, those that differ in
// the fewest first.
func (d *Diff) matchAlike(m matching, old, new []doc.Value) {
	const reach = 64 // how many others a value is tried against, on each side

	is, js := free(m.newOf), free(m.oldOf)
	before := xslices.Map(is, func(i int) []uint64 { return d.old.partHashes(old[i]) })
	after := xslices.Map(js, func(j int) []uint64 { return d.new.partHashes(new[j]) })
	type candidate struct{ i, j, unlike, distance int }
	var candidates []candidate
	for a, members := range before {
		for b := max(a-reach, 0); b < min(a+reach, len(after)); b++ {
			shared := xslices.Count(members, func(h uint64) bool { _, ok := slices.BinarySearch(after[b], h); return ok })
			if most := max(len(members), len(after[b])); shared > 0 && 2*shared >= most {
				candidates = append(candidates, candidate{is[a], js[b], most - shared, max(is[a]-js[b], js[b]-is[a], 0)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.unlike-b.unlike, a.distance-b.distance) })
	for _, c := range candidates {
		if m.newOf[c.i] == unmatched && m.oldOf[c.j] == unmatched {
			m.join(c.i, c.j)
		}
	}
}

// partHashes returns the sorted hashes of an object's members, or of a sentence's words.
func (s side) partHashes(v doc.Value) (hashes []uint64) {
	if words := strings.Fields(v.Text()); len(words) > 2 {
		hashes = xslices.Map(words, func(word string) uint64 { return maphash.String(seed, word) })
	}
	for _, member := range v.Members() {
		hashes = append(hashes, s.hashMember(member))
	}
	slices.Sort(hashes)
	return hashes
}
