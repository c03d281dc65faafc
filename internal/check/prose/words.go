package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/num"
)

// All words here are in lower case.

func multiple(word string) (value num.Rat, form Form, ok bool) {
	switch word {
	case "twice", "double", "doubles", "doubled", "doubling":
		return num.Int(2), Times, true
	case "thrice", "triple", "triples", "tripled", "tripling":
		return num.Int(3), Times, true
	case "quadruple", "quadruples", "quadrupled", "quadrupling":
		return num.Int(4), Times, true
	case "half", "halve", "halves", "halved", "halving":
		return num.Frac(1, 2), Fraction, true
	}
	return num.Rat{}, Plain, false
}

func cardinal(word string) (value num.Rat, ok bool) {
	small := []string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
		"thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
	}
	if word == "once" {
		word = "one"
	}
	i := slices.Index(small, word)
	return num.Int(int64(i)), i >= 0
}

// denominator returns how many of a part make a whole, or 0.
func denominator(word string) int64 {
	parts := []string{"half", "third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
	if i := slices.Index(parts, word); i >= 0 {
		return int64(i + 2)
	}
	return 0
}

func vulgarFraction(c rune) (value num.Rat, ok bool) {
	if (c < '¼' || c > '¾') && (c < '⅐' || c > '⅞') {
		return value, false
	}
	var above, below int64
	_, err := fmt.Sscanf(norm.NFKC.String(string(c)), "%d\u2044%d", &above, &below)
	return num.Frac(above, below), err == nil
}

// isUnit reports whether digits with the word attached are still a quantity.
func isUnit(word string) bool {
	switch word {
	case "ms", "s", "sec", "secs", "min", "mins", "h", "hr", "hrs", "cm", "m", "km", "ft", "yd", "kg", "g", "gp",
		"second", "seconds", "turn", "turns", "sek", "seg", "sn", "dk", "std",
		"мс", "с", "сек", "мин", "хв", "ч", "см", "м", "км", "кг", "ед", "шт", "оз", "хп":
		return true
	}
	return isStat(word)
}

// isStat reports whether the word is short for what a game counts.
func isStat(word string) bool {
	return slices.Contains([]string{"hp", "mp", "sp", "ap", "tp", "xp", "exp", "dmg", "atk", "def"}, word)
}

// joinsSeries reports whether the numbers on both sides of a gap share a unit.
func joinsSeries(gap string) bool {
	switch strings.TrimSpace(gap) {
	case "-", "–", "—", "~", "/", "to", "or", "bis", "à":
		return true
	}
	return false
}

// The words that make a figure a change, in English, German, French and
// Spanish. One that ends in "-" stands for every word that starts so.
const (
	upWords = "more faster quicker higher greater longer larger bigger stronger harder further farther wider better " +
		"extra additional bonus up add adds added gain- increas- rais- rise rises boost- improv- strengthen- extend- " +
		"lengthen- amplif- enhanc- hasten- speeds grow- " +
		"mehr schneller höher- erhöh- steig- verstärk- plus augment- más aument- increment-"
	downWords = "less fewer slow- lower- shorter smaller weaker cheaper worse off down penalty discount lose loses losing " +
		"loss reduc- decreas- cut cuts weaken- shorten- lessen- drop- shrink- " +
		"weniger langsamer niedriger- geringer- senk- gesenkt verringer- reduzier- moins rédui- diminu- baiss- menos disminu-"
)

var directions = sync.OnceValue(func() map[string]int {
	directions := map[string]int{}
	for direction, words := range map[int]string{1: upWords, -1: downWords} {
		for word := range strings.FieldsSeq(words) {
			directions[word] = direction
		}
	}
	return directions
})

// wordDirection returns 1 for a word such as "more", -1 for "less", or 0.
func wordDirection(word string) int {
	const longestStem = 10

	d := directions()[word]
	for size := min(len(word), longestStem); d == 0 && size > 3; size-- {
		d = directions()[word[:size]+"-"]
	}
	return d
}

// direction returns which way the words round a figure say that it goes: the
// next word, or else the verb of a "by", or else a word close by.
func direction(before, after string) int {
	const reach = 12 // words between a verb and its "by"

	back := wordsBefore(before, reach)
	ahead := slices.DeleteFunc(wordsAfter(after, 3), func(word string) bool { return word == "de" })
	if len(back) > 0 && back[0] == "to" || len(ahead) > 0 && ahead[0] == "chance" { // "reduced to 20%" is no change
		return 0
	}
	first := func(words []string, count int) int {
		for _, word := range words[:min(len(words), count)] {
			if d := wordDirection(word); d != 0 || slices.Contains([]string{"and", "but", "or", "to", "of", "und", "oder", "et", "ou"}, word) && count < reach {
				return d
			}
		}
		return 0
	}
	verb := 0
	if len(back) > 0 && slices.Contains([]string{"by", "um", "de", "d", "en", "un"}, back[0]) {
		verb = first(back, reach)
	}
	return cmp.Or(first(ahead, 1), verb, first(ahead, 2), first(back, 1))
}

// thresholdWords make a figure that follows them a condition, and not an effect.
const thresholdWords = "below under above over at than least most within until if when while unless requires level unter über"

var lastWord = lazy.Pattern(`(?:\p{Lu}?\p{Ll}+|\p{Lu}+)$`)

// nounOf returns the last word of a number's name, less any final "s".
func nounOf(name string) string {
	return strings.TrimSuffix(strings.ToLower(lastWord().FindString(name)), "s")
}

// clause returns the text before f, from the last comma.
func (f *Figure) clause() string { return f.before[strings.LastIndex(f.before, ",")+1:] }

// context reports whether the last word of a number's name stands beside f, as
// in "10 damage" or "Damage: 10", and whether other words make f a threshold.
func (f *Figure) context(name string) (named, threshold bool) {
	noun, clause := nounOf(name), f.clause()
	isNoun := func(word string) bool { return noun != "" && strings.TrimSuffix(word, "s") == noun }
	back, ahead := wordsBefore(clause, 4), wordsAfter(f.after, 3)
	if len(ahead) == 0 && len(back) > 0 && isNoun(back[0]) {
		return true, false
	}
	isThreshold := func(word string) bool { return slices.Contains(strings.Fields(thresholdWords), word) }
	threshold = slices.ContainsFunc(back, isThreshold) || slices.Contains(ahead, "or") || // "25% health or less"
		strings.ContainsRune("<≤≥", lastRune(strings.TrimRight(clause, " ="))) || strings.HasSuffix(clause, "> ")
	return len(ahead) > 0 && isNoun(ahead[0]), threshold
}

// wordsAfter returns the first few words of text, as far as its clause goes.
func wordsAfter(text string, count int) []string {
	text = clip(text)
	if end := strings.IndexAny(text, ".,;:!?()\n"); end >= 0 {
		text = text[:end]
	}
	words := wordsOf(text)
	return words[:min(len(words), count)]
}

// wordsBefore returns the last few words of text's last sentence, nearest first.
func wordsBefore(text string, count int) []string {
	text = text[max(0, len(text)-200):]
	for _, stop := range []string{". ", "! ", "? ", ";", "\n"} {
		if end := strings.LastIndex(text, stop); end >= 0 {
			text = text[end+1:]
		}
	}
	words := wordsOf(text)
	slices.Reverse(words)
	return words[:min(len(words), count)]
}

// wordsOf returns the words and numbers of text that are not markup.
func wordsOf(text string) []string {
	var words []string
	for text != "" {
		size := 0
		if text[0] == '<' || text[0] == '[' {
			size = len(markup().FindString(text))
		} else if text[0] == '{' {
			size = bracedSize(text)
		} else if word := cmp.Or(wordAt(text, 0), digitsAt(text, 0)); word != "" {
			words, size = append(words, strings.ToLower(word)), len(word)
		}
		text = text[max(size, 1):]
	}
	return words
}

// commonWords are common in the English of games, and rare in other languages.
const commonWords = "the of to for by and or with from that this these it its you your their they them when while if each every " +
	"all any has have are be been can will not than then into after until only now less more up off " +
	"chance damage health speed attack armor armour cost time turn second enemy enemies ally allies foe target hit crit critical " +
	"deal take heal burn stun slow block dodge grant gain give restore reduce increase lose absorb resist reflect drain steal " +
	"power strength defense defence shield format weapon life gold rate range cooldown accuracy resistance movement " +
	"fire ice frost poison bleed magic physical melee incoming outgoing taken dealt lifesteal maximum price drop loot " +
	"apply applies cause keep leave make move run suffer use work sell buy experience stamina weight"

var common = sync.OnceValue(func() map[string]bool {
	common := map[string]bool{}
	for word := range strings.FieldsSeq(commonWords) {
		common[word], common[word+"s"] = true, true
	}
	return common
})

// isEnglish reports whether text has too many English words for them to be
// borrowed, or has no words at all.
func isEnglish(text string) bool {
	if strings.ContainsFunc(text, isCaseless) {
		return false
	}
	accented := strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf && isLetter(c) })
	var known, all int
	for _, word := range wordsOf(text) {
		if len(word) > 2 && isLetter(firstRune(word)) {
			all++
		}
		// Beside accents, "to" is likelier Polish, and "-tion" French.
		if common()[word] && (!accented || len(word) > 3 || word == "the") || !accented && hasEnglishEnding(word) {
			known++
		}
	}
	if accented {
		return 3*known >= all
	}
	return 4*known >= all || known > 1 && 8*known >= all
}

func hasEnglishEnding(word string) bool {
	return len(word) > 5 && slices.ContainsFunc([]string{"ed", "ly", "ty", "ness", "tion", "sion", "ght", "th", "ous"}, func(ending string) bool {
		return strings.HasSuffix(word, ending)
	})
}

// isCaseless reports whether c is a letter of a script without case, such as
// Chinese or Thai.
func isCaseless(c rune) bool { return unicode.IsLetter(c) && !isLetter(c) }
