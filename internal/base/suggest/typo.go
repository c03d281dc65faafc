package suggest

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A typo explains how one name was typed for another. The zero typo means that
// nothing does.
type typo struct {
	cost  int
	trust trust
}

// The cost of each typo: the small ones, then the large. Two edits cost their sum.
const (
	costSame      = 1
	costStyle     = 2  // MaxHP for max_hp
	costDouble    = 7  // platte, skil
	costSwap      = 8  // plaet
	costDropped   = 9  // plte
	costNeighbour = 10 // platr
	costAdded     = 11 // plante
	costReplaced  = 12 // plame
	costSibling   = 13 // tier2 for tier1
	costReordered = 14 // hp_max for max_hp
	costExchanged = 15 // seltek for selket

	costPlural      = 14 // entry for entries
	costWordDropped = 30 // cannon for laser_cannon
	costWordAdded   = 31 // costlier, since it ignores something that was typed
)

// trust says what may be done with the cheapest typo.
type trust uint8

const (
	ifAlone trust = iota // suggest it if no other candidate ties
	ifFew                // suggest it if at most one other ties
	likely               // suggest it
	certain              // apply it, given a clear lead
)

// longName is the length in bytes past which only comparisons that take linear
// time are made.
const longName = 128

// smallTypo recognises one edit, or a change of style or order.
func smallTypo(typed, meant *form) typo {
	switch {
	case typed.raw == meant.raw:
		return typo{costSame, certain}
	case typed.key == meant.key:
		return typo{costStyle, certain}
	}
	d := differ(typed.key, meant.key)
	if cost := d.editCost(); cost != 0 {
		return judgeEdit(typed, meant, d, cost)
	}
	if reordered(typed, meant) {
		return typo{costReordered, likely}
	}
	if d.exchanged() && typed.digits == meant.digits && length(d.wordsIn(meant)) >= 5 {
		return typo{costExchanged, likely}
	}
	return typo{}
}

// judgeEdit weighs one edit against what is left of the name.
func judgeEdit(typed, meant *form, d difference, cost int) typo {
	shorter := min(length(typed.key), length(meant.key))
	longer := max(length(typed.key), length(meant.key))
	word := length(d.wordsIn(meant))
	switch {
	case shorter < 2, longer < 4 && cost == costReplaced, longer < 3 && cost != costSwap:
		return typo{}
	case !strings.ContainsFunc(d.typed+d.meant, func(r rune) bool { return !isDigit(r) }),
		word == 1 && length(d.typed) == 1 && length(d.meant) == 1:
		return typo{costSibling, ifAlone}
	case longer < 4:
		return typo{cost, ifFew}
	case typed.digits != meant.digits, strings.Trim(d.wordsIn(meant), "ivx") == "": // sword_vii is not a typo for sword_viii
		return typo{cost, likely}
	case cost == costSwap && word == 3 && shorter >= 6 && !d.opensWord(meant) && !strings.ContainsFunc(d.meant, isDigit):
		return typo{cost, certain} // the rest of the name confirms nova_obr; nova_rob may be meant
	case word < 4:
		return typo{cost, likely}
	case cost > costSwap && (word < 5 || d.opensWord(typed) || d.opensWord(meant)),
		cost == costReplaced && word < 8:
		return typo{cost, likely} // often another real word: ground and round, faint and feint
	}
	return typo{cost, certain}
}

func reordered(typed, meant *form) bool {
	if len(typed.key) != len(meant.key) || typed.wordCount() != meant.wordCount() {
		return false
	}
	words := make([]string, 0, 8)
	for _, w := range meant.words {
		words = append(words, w)
	}
	for _, w := range typed.words {
		i := slices.Index(words, w)
		if i < 0 {
			return false
		}
		words = slices.Delete(words, i, i+1)
	}
	return true
}

// twoEdits recognises two edits that leave the digits alone, or a plural.
func twoEdits(typed, meant *form) typo {
	if typed.digits != meant.digits {
		return typo{}
	}
	d := differ(typed.key, meant.key)
	if d.typed == "y" && d.meant == "ies" || d.typed == "ies" && d.meant == "y" {
		return typo{costPlural, likely}
	}
	// Words that the names share say nothing of how near the others are.
	a, b := d.wordsIn(meant), typed.wordsAround(d.at, d.at+len(d.typed))
	room := min(length(a), length(b))
	if room < 5 {
		return typo{}
	}
	// Edits that fall together often make another word: colosseum, colossus.
	scattered := max(length(d.typed), length(d.meant)) > 3
	var needed int
	cost := d.twoEdits()
	switch {
	case cost == 0:
		return typo{}
	case cost < 2*costDropped:
		needed = 5
	case !scattered:
		needed = 9
	case cost <= costSwap+costReplaced:
		needed = 6
	case a[0] == b[0]:
		needed = 7
	default:
		needed = 9
	}
	if room < needed {
		return typo{}
	}
	return typo{cost, ifFew}
}

// wordApart scores long as short with one more word, and perhaps an edit.
func wordApart(long, short *form, cost int) typo {
	kept := length(short.key)
	if kept < 2 {
		return typo{}
	}
	var best typo
	for at, word := range long.words {
		gap := len(long.key) - len(word) - len(short.key)
		if max(gap, -gap) > utf8.UTFMax || length(word) >= 2*kept {
			continue
		}
		head, tail := long.key[:at], long.key[at+len(word):]
		if gap == 0 && short.key[:at] == head && short.key[at:] == tail {
			return typo{cost, ifFew}
		}
		if kept < 6 || long.digits != short.digits {
			continue
		}
		d := differ(head+tail, short.key)
		if edit := d.editCost(); (edit == costSwap || edit == costDouble || edit != 0 && kept >= 9 || d.exchanged()) && length(d.wordsIn(short)) >= 5 {
			best = typo{cost + costSwap, ifAlone}
		}
	}
	return best
}

func length(s string) int { return utf8.RuneCountInString(s) }
