package prose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/num"
)

// Mismatch returns a figure of a translation that its source does not have, and one
// of the source's that it lacks, or else two nils. It takes both to show a fault,
// since a language may well spell a number out, or put digits for a word.
func Mismatch(source, translation string) (want, got *Figure) {
	const most = 200 // figures, since comparing takes their square

	if max(len(source), len(translation)) > MaxSize {
		return nil, nil
	}
	if a, b := digitsOf(source), digitsOf(translation); a == "" || b == "" || a == b && !hasMarks(source, translation) {
		return nil, nil
	}
	ours, theirs := Read(source), Read(translation)
	if len(ours) > most || len(theirs) > most {
		return nil, nil
	}
	lost, gained := unmatched(ours, theirs), unmatched(theirs, ours)
	gained = slices.DeleteFunc(gained, func(f *Figure) bool {
		mayBeArticle := len(gained) > 1 && f.Value.Equal(num.Int(1))
		mayBeNone := len(theirs) > 1 && f.Value.Sign() == 0 // "0 points" for "no points"
		return mayBeArticle || mayBeNone || slices.ContainsFunc(lost, f.isLocalFormOf) || slices.ContainsFunc(lost, f.mayAbridge)
	})
	if len(lost) == 0 || len(gained) == 0 || slices.ContainsFunc(lost, (*Figure).isLocal) || sameDigits(lost, gained) {
		return nil, nil
	}
	// Of several, a percentage most likely stands for a percentage.
	for _, want := range lost {
		if i := slices.IndexFunc(gained, func(f *Figure) bool { return f.Form == want.Form }); i >= 0 {
			return want, gained[i]
		}
	}
	return lost[0], gained[0]
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// hasMarks reports whether a text has a decimal mark, which may give equal digits other values.
func hasMarks(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.ContainsAny(text, ".,") })
}

// unmatched returns the figures in digits that none of the others can stand for.
func unmatched(figures, others []Figure) (left []*Figure) {
	var values []num.Rat
	for i := range others {
		values = append(values, others[i].values()...)
	}
	for i := range figures {
		f := &figures[i]
		if !f.Loose && f.digits.end > 0 && !slices.ContainsFunc(f.values(), func(n num.Rat) bool { return slices.ContainsFunc(values, n.Equal) }) {
			left = append(left, f)
		}
	}
	return left
}

// values returns all that a figure may be in another's words: "+50%" is also "half"
// and "×1.5", and "25% less" is "3/4".
func (f *Figure) values() []num.Rat {
	values := append([]num.Rat{f.Value}, f.parts...)
	if f.digits.other != nil {
		values = append(values, *f.digits.other, num.Int(1).Sub(*f.digits.other)) // "8折" is 20% off
	}
	if f.Form == Percent {
		share := f.Value.Quo(num.Int(100))
		values = append(values, share, num.Int(1).Add(share), num.Int(1).Sub(share))
	}
	if strings.HasSuffix(f.Text, "만") { // which is also Korean for "only"
		values = append(values, f.Value.Quo(num.Int(10_000)))
	}
	return values
}

// isLocal reports whether a figure is in a unit that other countries convert.
func (f *Figure) isLocal() bool {
	unit := strings.ToLower(wordAt(strings.TrimLeft(f.after, " -°"), 0))
	return strings.HasPrefix(f.after, ":") || strings.HasSuffix(f.before, "$") || slices.Contains(strings.Fields(
		"am pm f ft foot feet inch inches yard yards mile miles mph lb lbs pound pounds oz ounces gallons dollars"), unit)
}

// isLocalFormOf reports whether f is another figure as other countries write it: the
// "50" of "the 1950s", or the "17:00" of "five o'clock".
func (f *Figure) isLocalFormOf(source *Figure) bool {
	after, isHour := strings.CutPrefix(f.after, ":")
	before, isMinute := strings.CutSuffix(f.before, ":")
	if isHour && isDigit(firstRune(after)) || isMinute && isDigit(lastRune(before)) {
		return true
	}
	year, short := source.Text, f.Text
	return len(year) == 4 && (strings.HasPrefix(year, "19") || strings.HasPrefix(year, "20")) && short == year[2:] &&
		(strings.HasPrefix(source.after, "s") || strings.HasPrefix(source.after, "'s") || strings.HasPrefix(source.after, "’s"))
}

// mayAbridge reports whether f would be another figure if the word after it meant
// "thousand" or the like, as in "5 milhões". Few languages' words are known.
func (f *Figure) mayAbridge(source *Figure) bool {
	if f.Form != Plain || f.digits.scale.Sign() != 0 || !unicode.IsLetter(firstRune(strings.TrimLeftFunc(f.after, unicode.IsSpace))) {
		return false
	}
	return slices.ContainsFunc([]int64{1e3, myriad, 1e6, 1e9}, func(by int64) bool { return f.Value.Mul(num.Int(by)).Equal(source.Value) })
}

// sameDigits reports whether two runs of figures differ only in how they are cut, as
// "2 500" does from "2,500", or "1,2" from "1, 2".
func sameDigits(a, b []*Figure) bool {
	join := func(figures []*Figure) (digits string) {
		for _, f := range figures {
			digits += digitsOf(f.Text)
		}
		return digits
	}
	return len(a) != len(b) && join(a) == join(b)
}
