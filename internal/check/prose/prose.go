// Package prose finds the numbers in what players read, and checks them against the
// numbers that the game uses.
//
// [Read] turns text into figures: "1,000", "+15%", "half", "1 in 3". A figure
// keeps how it was written, since that decides which numbers it can stand for,
// and how a corrected one is written. [Compare] then matches figures with numbers,
// and pairs each figure that matches none with the number that it probably meant.
//
// Prose is ambiguous, so what may be no quantity at all ("half-elf", "no one")
// is read as a loose figure: it can state a number, but is never reported.
package prose

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
)

// A Figure is a number as a text writes it.
type Figure struct {
	Start, End int    // bytes of the text, with any sign, "%" or "×"
	Text       string // those bytes
	Value      num.Rat
	Form       Form
	Direction  int  // 1 or -1, if a sign or a word makes it a change
	Loose      bool // it may be no quantity

	before, after string // the rest of the text, folded

	minus     bool
	eitherWay bool      // its language may give it a direction in words that are not known here
	digits    numeral   // the last that it has; empty for a word
	parts     []num.Rat // the numbers that it may also be read as, one after another
}

// Form is what a figure's unit makes of its Value, which is never negative.
type Form uint8

// The forms.
const (
	Plain    Form = iota // 3, "three"
	Percent              // 5%, whose Value is 5
	Times                // ×2, "double"
	Fraction             // 1/4, "half", "1 in 3"
)

// A reading is one way to write a number in a figure's form.
type reading struct {
	value  num.Rat // what the figure would have to say
	change bool    // it takes the number as a multiplier
}

// readings returns the values that f may have if it stands for n.
func (f *Figure) readings(n num.Rat) []reading {
	scale := num.Int(1)
	if f.Form == Percent {
		scale = num.Int(100)
	}
	var readings []reading
	if n.Sign() == 0 || n.Sign() > 0 && !f.minus || n.Sign() < 0 && (f.Direction < 0 || f.eitherWay) {
		readings = append(readings, reading{value: n.Abs().Mul(scale)})
		if f.Form == Percent { // the game may keep 5% as 5
			readings = append(readings, reading{value: n.Abs()})
		}
	}
	change := n.Sub(num.Int(1))
	if f.isShare() && n.Sign() >= 0 && (f.eitherWay || f.Direction != 0 && change.Sign() != -f.Direction) {
		readings = append(readings, reading{change.Abs().Mul(scale), true})
	}
	return readings
}

func (f *Figure) isShare() bool { return f.Form == Percent || f.Form == Fraction }

// States reports whether the figure can stand for n: as it is, as a percentage,
// or as a change whose direction agrees.
func (f *Figure) States(n num.Rat) bool {
	return slices.ContainsFunc(f.readings(n), func(r reading) bool {
		switch {
		case r.value.Equal(f.Value), f.digits.other != nil && r.value.Equal(*f.digits.other):
			return true
		case f.digits.scale.Sign() != 0:
			return false
		case f.Form == Percent || f.digits.places > 0:
			return !r.value.IsDecimal() && r.value.Rounded(f.digits.places) == f.Value.String()
		}
		return false
	})
}
