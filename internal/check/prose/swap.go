package prose

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
)

// swaps returns the figures that have changed places, as in "3 damage for 10 s" where
// the damage is 10 and the duration 3. Each of a pair must state the number that the
// words beside the other name, since one such figure may be about something else.
func swaps(figures []Figure, numbers []Number) (drifts []Drift) {
	const most = 200 // figures, since pairing takes their square

	if len(figures) < 2 || len(figures) > most || len(numbers) < 2 {
		return nil
	}
	nouns := xslices.Map(numbers, func(n Number) string { return nounOf(n.Name) })
	var misplaced []Drift
	for _, f := range figures {
		d, words := Drift{Figure: f, Named: true}, f.labels()
		for i, noun := range nouns {
			if slices.ContainsFunc(words, func(word string) bool { return standsFor(word, noun) }) {
				d.Meant = append(d.Meant, i)
			}
		}
		if !f.Loose && len(d.Meant) > 0 && !d.statesAny(d.Meant, numbers) {
			misplaced = append(misplaced, d)
		}
	}
	for _, d := range misplaced {
		i := slices.IndexFunc(misplaced, func(other Drift) bool { return d.statesAny(other.Meant, numbers) && other.statesAny(d.Meant, numbers) })
		if i < 0 {
			continue
		}
		d.Meant = xslices.Filter(d.Meant, func(n int) bool { return misplaced[i].States(numbers[n].Value) })
		if text, clear := d.rewrite(numbers[d.Meant[0]].Value); clear {
			d.Fix = text // never certain: the data may be what is swapped
		}
		drifts = append(drifts, d)
	}
	return drifts
}

func (f *Figure) statesAny(indexes []int, numbers []Number) bool {
	return slices.ContainsFunc(indexes, func(i int) bool { return f.States(numbers[i].Value) })
}

// labels returns the words that may say what f measures: those of "10 fire damage",
// or else that of "Damage: 10".
func (f *Figure) labels() []string {
	ahead := wordsAfter(f.after, 2)
	switch {
	case len(ahead) == 0:
		return wordsBefore(f.clause(), 1)
	case isLinkWord(ahead[0]) || isDigit(firstRune(ahead[0])):
		return nil
	}
	return ahead
}

func isLinkWord(word string) bool {
	return slices.Contains([]string{"a", "and", "each", "every", "for", "if", "in", "of", "on", "or", "per", "to", "when", "with"}, word)
}

// standsFor reports whether a word of a text names the noun that ends a number's name.
// A unit of time names any span of time.
func standsFor(word, noun string) bool {
	singular := strings.TrimSuffix(word, "s")
	isTime := word == "s" || slices.Contains([]string{"sec", "second", "turn", "round"}, singular)
	return noun != "" && singular == noun ||
		isTime && slices.Contains([]string{"sec", "second", "duration", "cooldown", "time", "delay", "interval"}, noun)
}
