// Package naming reads the English words in the names of files, kinds and fields.
package naming

import (
	"strings"
	"unicode"
)

// Words splits a name at its separators and capitals, and drops its numbers.
func Words(name string) []string {
	var b strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+2 < len(runes) && unicode.IsLower(runes[i+1])) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(b.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// Singular returns the singular of an English word.
func Singular(word string) string {
	switch {
	case Among(word, "species series news chaos canvas atlas alias bias gas lens physics graphics axis analysis pos dps fps"):
		return word
	case Among(word, "zombies movies cookies pies ties caches niches menus gurus"):
		return word[:len(word)-1]
	case Among(word, "statuses bonuses buses viruses focuses heroes potatoes echoes volcanoes aliases atlases gases"):
		return word[:len(word)-2]
	case Among(word, "elves wolves dwarves thieves leaves shelves staves halves"):
		return word[:len(word)-3] + "f"
	}
	for _, rule := range [][2]string{
		{"knives", "knife"}, {"people", "person"}, {"children", "child"}, {"ies", "y"}, {"sses", "ss"},
		{"shes", "sh"}, {"ches", "ch"}, {"axes", "axe"}, {"xes", "x"}, {"ss", "ss"}, {"us", "us"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && len(stem+rule[1]) > 1 {
			return stem + rule[1]
		}
	}
	return word
}

// Among reports whether word is in a list that spaces separate.
func Among(word, list string) bool {
	if !strings.Contains(list, word) {
		return false
	}
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}
