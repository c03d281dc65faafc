package links

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A Column is the cells that a table has at one path, as they were typed.
type Column struct {
	Path  doc.Path
	Cells []string
	Lists bool // the table's row of types says so
}

// What may stand between the items of a list, outermost first. Prose and file
// names are full of the weak ones, so those need better evidence.
var (
	separators     = []string{"|", ";", "；", ",", "，", "、"}
	weakSeparators = []string{"\n", "/", "+", "&", " "}
)

// A column needs this many cells for a lone list in it to be a likely typo.
const enoughForTypo = 12

var (
	// amount matches a number that has a decimal comma, or groups of thousands.
	amount = lazy.Pattern(`^[-+]?(\d{1,3}([, ]\d{3})+(\.\d+)?|(\d*|\d{1,3}([. ]\d{3})+),\d+)$`)
	// padded matches what only a number has, as 1,000 and 2,05 do.
	padded = lazy.Pattern(`[, ]0\d`)
	// commaByWord matches what $1,200 and 1,5-2,5kg lack.
	commaByWord = lazy.Pattern(`\D,.|,\D`)
)

// MayBePair reports whether text could be one number or several, and nothing in
// it favours the number.
func MayBePair(text string) bool {
	return amount().MatchString(text) && !padded().MatchString(text) && !strings.HasPrefix(text, "0,")
}

// A Splitter finds the columns whose cells are lists.
type Splitter struct{ *game }

// NewSplitter returns a splitter that knows the ids of the kinds.
func NewSplitter(kinds []Kind) Splitter { return Splitter{newGame(kinds)} }

// Separator returns what stands between the items in a kind's column, or "" if
// nothing shows that its cells are lists.
func (s Splitter) Separator(kind *Kind, c Column) string {
	f := &field{kind: kind, path: c.Path, name: nameOf(c.Path, kind.Name)}
	if f.isLabel() && !c.Lists {
		return ""
	}
	f.path = c.Path.Then(doc.Step{Op: doc.AnyItem})
	for _, separator := range slices.Concat(separators, weakSeparators) {
		// "Bonk, the Mountain" may be one id.
		lists := xslices.Filter(c.Cells, func(cell string) bool { return strings.Contains(cell, separator) && s.holders[cell] == nil })
		declared := c.Lists && slices.Contains(separators, separator) && !strings.ContainsAny(strings.Join(lists, ""), "[]{}")
		if len(lists) > 0 && (declared || s.areLists(f, c.Cells, lists, separator)) {
			return separator
		}
	}
	return ""
}

// areLists judges a column, given those of its cells that have the separator.
func (s Splitter) areLists(f *field, cells, lists []string, separator string) bool {
	items, weak := itemsOf(lists, separator), slices.Contains(weakSeparators, separator)
	numbers := xslices.Count(items, isNumber) == len(items)
	amounts := xslices.Count(lists, amount().MatchString)
	enough := func(n int) bool { return n > 1 || n == 1 && len(cells) < enoughForTypo }
	switch {
	case amounts == len(lists) && slices.ContainsFunc(lists, padded().MatchString):
		return false
	case numbers && (separator == "|" || separator == ";"):
		return true // neither is a typo for a decimal mark
	case numbers && (!weak || separator == " "):
		return enough(len(lists)-amounts) || f.name.saysList() || len(lists) == len(cells) && f.name.saysTuple() ||
			(amounts == 0 || slices.ContainsFunc(lists, MayBePair)) && s.resolve(f, cells, lists, separator)
	case weak:
		return len(lists) > 1 && !numbers && s.resolve(f, cells, lists, separator)
	}
	// People put a space after the commas of a sentence.
	compact := !slices.ContainsFunc(lists, func(cell string) bool {
		if separator == "|" || f.name.saysList() {
			return slices.ContainsFunc(itemsOf([]string{cell}, separator), isProse)
		}
		return isProse(cell)
	})
	if separator == "," {
		amounts = len(lists) - xslices.Count(lists, commaByWord().MatchString)
	}
	return compact && (enough(len(lists)-amounts) || f.name.saysList()) || s.resolve(f, cells, lists, separator)
}

// resolve reports whether a column's items would be taken for references, and
// most of those in its lists bear that out.
func (s Splitter) resolve(f *field, cells, lists []string, separator string) bool {
	items := itemsOf(lists, separator)
	if 2*xslices.Count(items, func(item string) bool { return s.holders[item] != nil }) < len(items) {
		return false
	}
	var found valueSet
	for _, item := range itemsOf(cells, separator) {
		found.add(item, node{entry: len(f.kind.IDs)})
	}
	f.values = slices.SortedFunc(slices.Values(found.values), func(a, b value) int { return strings.Compare(a.text, b.text) })
	return anySure(s.judge(f))
}

func itemsOf(cells []string, separator string) (items []string) {
	for _, cell := range cells {
		for item := range strings.SplitSeq(cell, separator) {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// isProse reports whether text is more than names and numbers. Some scripts
// have no spaces, so any letter outside ASCII counts.
func isProse(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.IsLetter(r) || strings.ContainsRune(`!?"'()[]{}<>&`, r)
	})
}

// saysList reports whether a name ends as "ability list" and drop_ids do.
func (n name) saysList() bool {
	parts := stems(n.last)
	return len(parts) > 0 && (naming.Among(parts[len(parts)-1], "list array") ||
		parts[len(parts)-1] == "id" && strings.HasSuffix(strings.ToLower(n.last), "s"))
}

// saysTuple reports whether a name is for something that takes several numbers.
func (n name) saysTuple() bool {
	const tuples = "pos position coord coordinate location origin tile cell xy xyz vec vector rect rgb rgba color colour"
	return slices.ContainsFunc(stems(tuples), func(word string) bool { return endsWith(n.words, []string{word}) })
}
