package suggest

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// A difference is what is left of two keys without their common start and end.
type difference struct {
	typed, meant string
	at           int  // the length of the common start, in bytes
	before       rune // its last character
}

func differ(typed, meant string) difference {
	n := min(len(typed), len(meant))
	start, end := 0, 0
	for start < n && typed[start] == meant[start] {
		start++
	}
	for start < n && !utf8.RuneStart(typed[start]) {
		start--
	}
	for end < n-start && typed[len(typed)-1-end] == meant[len(meant)-1-end] {
		end++
	}
	for end > 0 && !utf8.RuneStart(typed[len(typed)-end]) {
		end--
	}
	before, _ := utf8.DecodeLastRuneInString(typed[:start])
	return difference{typed[start : len(typed)-end], meant[start : len(meant)-end], start, before}
}

// wordsIn returns the words of meant that the difference touches.
func (d difference) wordsIn(meant *form) string {
	return meant.wordsAround(d.at, d.at+len(d.meant))
}

func (d difference) opensWord(f *form) bool { return f.starts>>d.at&1 != 0 }

// editCost returns the cost of the one edit that makes the difference,
// or 0 if it takes more.
func (d difference) editCost() int {
	t, tSize := utf8.DecodeRuneInString(d.typed)
	m, mSize := utf8.DecodeRuneInString(d.meant)
	tRest, mRest := d.typed[tSize:], d.meant[mSize:]
	switch {
	case tRest != "" || mRest != "":
		if tRest == d.meant[:mSize] && mRest == d.typed[:tSize] {
			return costSwap
		}
		return 0
	case tSize == 0 && m == d.before, mSize == 0 && t == d.before:
		return costDouble
	case tSize == 0:
		return costDropped
	case mSize == 0:
		return costAdded
	case neighbours(t, m):
		return costNeighbour
	}
	return costReplaced
}

// twoEdits returns the cost of the two edits that make the
// difference, or 0 if it takes more.
func (d difference) twoEdits() int {
	if max(len(d.typed), len(d.meant)) > longName {
		return 0
	}
	// Levenshtein distance counts a swap twice, so two edits are at most four apart.
	if levenshtein.ComputeDistance(d.typed, d.meant) > 4 {
		return 0
	}
	// The first edit is at the very start, and spans up to two characters.
	best := 0
	for _, span := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {2, 2}} {
		tHead, tTail := cut(d.typed, span[0])
		mHead, mTail := cut(d.meant, span[1])
		if tHead == mHead || tTail == mTail {
			continue
		}
		first := difference{typed: tHead, meant: mHead, before: d.before}.editCost()
		second := differ(tTail, mTail).editCost()
		if first != 0 && second != 0 && (best == 0 || first+second < best) {
			best = first + second
		}
	}
	return best
}

// exchanged reports whether two characters changed places around a third.
func (d difference) exchanged() bool {
	if len(d.typed) != len(d.meant) || len(d.typed) > 3*utf8.UTFMax || length(d.typed) != 3 {
		return false
	}
	r := []rune(d.typed)
	r[0], r[2] = r[2], r[0]
	return string(r) == d.meant
}

// cut splits s after n characters.
func cut(s string, n int) (head, tail string) {
	for i := range s {
		if n == 0 {
			return s[:i], s[i:]
		}
		n--
	}
	return s, ""
}

// neighbours reports whether two keys touch on a QWERTY keyboard.
func neighbours(a, b rune) bool {
	const (
		keys  = "1234567890 qwertyuiop asdfghjkl  zxcvbnm"
		width = 11
	)
	i, j := strings.IndexRune(keys, a), strings.IndexRune(keys, b)
	apart := max(i-j, j-i)
	return min(i, j) >= 0 && (apart == 1 || apart == width-1 || apart == width)
}
