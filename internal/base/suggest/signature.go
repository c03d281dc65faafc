package suggest

import "math/bits"

// A signature sums up a key in two sets of bits. Bits may collide, so signatures can
// understate how two keys differ but never overstate it.
type signature struct {
	chars uint64 // a bit for the first "a", another for the second, and so on
	pairs uint64 // a bit for each pair of adjacent characters
}

func signatureOf(key string) (s signature) {
	var seen [64]uint8
	var last uint32
	for i, r := range key {
		slot := r % 64
		if isDigit(r) {
			slot = r - '0' // clear of the letters
		}
		s.chars |= 1 << ((uint8(slot) + 11*seen[slot]) % 64)
		seen[slot]++
		if i > 0 {
			s.pairs |= 1 << ((last<<8 + uint32(r)) * 0x9e3779b1 >> 26)
		}
		last = uint32(r)
	}
	return s
}

// withinOne returns the places in sets of those that lack at most one of chars,
// and have at most one other.
func withinOne(sets []uint64, chars uint64) (places []int) {
	for i, set := range sets {
		if dropOne(set&^chars)|dropOne(chars&^set) == 0 {
			places = append(places, i)
		}
	}
	return places
}

// withinTwoOrAWord returns the places in sets of those that differ from chars by
// two characters each way, or by any number one way and one the other.
func withinTwoOrAWord(sets []uint64, chars uint64) (places []int) {
	for i, set := range sets {
		more, fewer := dropOne(set&^chars), dropOne(chars&^set)
		if more == 0 || fewer == 0 || dropOne(more)|dropOne(fewer) == 0 {
			places = append(places, i)
		}
	}
	return places
}

// dropOne clears the lowest bit of set.
func dropOne(set uint64) uint64 { return set & (set - 1) }

// mayBeSmall reports whether a small typo could lie between s and t. One that
// does more than move characters changes one of them, and so two pairs.
func (s signature) mayBeSmall(t signature) bool {
	changed := s.chars ^ t.chars
	return changed == 0 || bits.OnesCount64(changed) <= 2 && bits.OnesCount64(s.pairs^t.pairs) <= 4
}

// mayBeTwoEdits reports whether two edits could lie between s and t. A swap
// changes three pairs and no character; any other edit, two and one at most.
func (s signature) mayBeTwoEdits(t signature) bool {
	chars := bits.OnesCount64(s.chars ^ t.chars)
	return chars <= 4 && chars+bits.OnesCount64(s.pairs^t.pairs) <= 12
}

// mayHold reports whether s could be t with one more word and one edit.
// The word parts one pair of t; the edit, two and a character, or up to four.
func (s signature) mayHold(t signature) bool {
	chars := bits.OnesCount64(t.chars &^ s.chars)
	return chars <= 1 && 2*chars+bits.OnesCount64(t.pairs&^s.pairs) <= 5
}
