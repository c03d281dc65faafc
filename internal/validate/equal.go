package validate

import (
	"encoding/json"
	"hash/maphash"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
)

const (
	maxProvedDigits = 100 // bytes in a number's text
	fewChildren     = 64  // the hashes of so many fit on the stack
)

// survey counts the values in v. It is not ok if v holds what the prover leaves
// to v5: a huge number, or a key that is there twice.
func survey(v doc.Value) (size int, ok bool) {
	for w := range v.All() {
		size++
		switch w.Kind() {
		case doc.Number:
			if _, err := w.Num(); err != nil || len(w.Text()) > maxProvedDigits {
				return 0, false
			}
		case doc.Object:
			if w.HasDuplicateKeys() {
				return 0, false
			}
		default:
		}
	}
	return size, size > 0
}

// among says whether v is one of the list's values.
func (pr *prover) among(list choiceList, v doc.Value) verdict {
	switch {
	case v.Kind() == doc.String:
		return validIf(list.texts[v.Text()])
	case v == pr.hidden.Parent():
		return unknown
	}
	return validIf(slices.ContainsFunc(list.others, func(choice any) bool { return equal(v, choice) }))
}

// equal compares v with a value from a schema.
func equal(v doc.Value, other any) bool {
	switch other := other.(type) {
	case bool:
		return v.Kind() == doc.Bool && v.Bool() == other
	case string:
		return v.Kind() == doc.String && v.Text() == other
	case num.Rat:
		return isNumber(v, other)
	case json.Number:
		n, err := num.Parse(string(other))
		return err == nil && isNumber(v, n)
	case []any:
		if v.Kind() != doc.List || v.Len() != len(other) {
			return false
		}
		for i, item := range v.Items() {
			if !equal(item, other[i]) {
				return false
			}
		}
		return true
	case map[string]any:
		if v.Kind() != doc.Object || v.Len() != len(other) {
			return false
		}
		for key, member := range v.Members() {
			if theirs, ok := other[key]; !ok || !equal(member, theirs) {
				return false
			}
		}
		return true
	}
	return v.Kind() == doc.Null
}

func isNumber(v doc.Value, want num.Rat) bool {
	n, err := v.Num()
	return err == nil && n.Equal(want)
}

var hashSeed = maphash.MakeSeed()

// distinctItems reports whether a list's items are sure to differ.
func distinctItems(list doc.Value) bool {
	hashes := make([]uint64, 0, fewChildren)
	for item := range list.Children() {
		hashes = append(hashes, hash(item))
	}
	slices.Sort(hashes)
	return len(slices.Compact(hashes)) == len(hashes)
}

// hash gives equal values the same hash, however their numbers are spelt and
// their members ordered.
func hash(v doc.Value) uint64 {
	sum := uint64(v.Kind())
	switch v.Kind() {
	case doc.Number:
		f, _ := strconv.ParseFloat(v.Text(), 64) // out of range, it is infinite
		return maphash.Comparable(hashSeed, f)
	case doc.List:
		for item := range v.Children() {
			sum = maphash.Comparable(hashSeed, [2]uint64{sum, hash(item)})
		}
	case doc.Object:
		for key, member := range v.Members() {
			sum += maphash.Comparable(hashSeed, [2]uint64{maphash.String(hashSeed, key), hash(member)})
		}
	default:
		sum += maphash.String(hashSeed, v.Text())
	}
	return sum
}
