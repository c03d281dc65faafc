package format

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// A numberStyle is what the columns of a table show of how it writes numbers.
type numberStyle struct {
	marks        mark // of decimals
	commaNumbers bool // such as "1,050" or "2,5%"
	commaLists   bool // such as "1,2,3"
}

// A tally is what the cells of one column show.
type tally struct {
	numberStyle
	filled, numbers int

	measures bool // it has what can only be a quantity: "2.5", "1,050", "5%"
	uneven   bool // it has the like of "1,250", whose parts differ as ids seldom do
	decimals bool // it has the like of "1,5", whose comma marks no thousands

	// Of the cells that may be lists:
	widths   uint64 // a bit for each count of digits after the comma
	zeroEnds uint64 // the same, for those that end in 0
	small    bool   // one is like "0,3", and ids seldom start at 0
	unround  bool   // one is no whole number of quarters
}

// suggestsPairs reports whether cells like "1,2" give cause to doubt that they are
// decimals: "2,10" stands beside "2,1", or the column is named for several things.
func (c tally) suggestsPairs(col *column) bool {
	shortest := c.widths & -c.widths
	name := strings.ToLower(col.path[len(col.path)-1].Name)
	return c.unround && !c.small && (c.zeroEnds > shortest || len(name) > 3 && strings.HasSuffix(name, "s") && !measureName().MatchString(name))
}

// measureName matches the names that end in "s" and yet are for one quantity.
var measureName = lazy.Pattern(`(ss|us|is|[^a-z]m?s|[dfhm]ps|(sec|second|minute|hour|day|meter|metre|unit|degree|radian|point|credit|poid|odd)s)$`)

func (c *tally) note(text string, col *column) {
	if isDigits(text) { // by far the commonest, and it shows nothing
		c.filled, c.numbers = c.filled+1, c.numbers+1
		return
	}
	n, hasComma := readNumber(text), strings.Contains(text, ",")
	if c.filled++; !n.ok() {
		c.commaLists = c.commaLists || hasComma && strings.Trim(text, "0123456789-., ") == "" && strings.Trim(text, "-., ") != ""
		return
	}
	if c.numbers++; mayBeList(text) && !col.wantsNumbers() {
		whole, rest, _ := strings.Cut(strings.TrimPrefix(text, "-"), ",")
		if c.widths |= 1 << len(rest); strings.HasSuffix(rest, "0") {
			c.zeroEnds |= 1 << len(rest)
		}
		c.uneven, c.small = c.uneven || len(whole) < 3, c.small || whole == "0"
		c.unround = c.unround || !slices.Contains([]string{"", "25", "5", "75"}, strings.TrimRight(rest, "0"))
		c.decimals = c.decimals || n.proves() == comma
		return
	}
	c.marks |= n.proves()
	c.commaNumbers = c.commaNumbers || hasComma
	c.measures = c.measures || !isDigits(strings.TrimLeft(text, "+-−"))
}

// survey finds the columns of numbers, their decimal marks, and what their commas mean.
func (t *table) survey(rows iter.Seq[row]) {
	tallies := make([]tally, len(t.columns))
	for r := range rows {
		for i, c := range r.cells[:min(len(r.cells), len(t.columns))] {
			// A workbook's cells have their kind, and show nothing of how people type.
			if col := t.columns[i]; col != nil && !col.split && c.text != "" && c.kind == doc.Absent && col.types.admits(doc.Number) {
				tallies[i].note(strings.TrimSpace(c.text), col)
			}
		}
	}
	for i, col := range t.columns {
		if col == nil {
			continue
		}
		c := tallies[i]
		t.commaLists, col.marks = t.commaLists || c.commaLists, c.marks
		if col.numeric = col.wantsNumbers() || 2*c.numbers >= c.filled; col.numeric {
			t.marks |= c.marks
			t.commaNumbers = t.commaNumbers || c.commaNumbers
		}
	}
	// A column that turns out to have decimal commas is evidence for the others.
	for range 2 {
		for i, col := range t.columns {
			if col == nil || col.commas != doc.Absent {
				continue
			}
			if col.commas = t.decideCommas(col, tallies[i]); col.commas == doc.Number && col.numeric && tallies[i].decimals {
				col.marks, t.marks, t.commaNumbers = col.marks|comma, t.marks|comma, true
			}
		}
	}
}

// mayBeList reports whether text is plain whole numbers with commas between them.
func mayBeList(text string) bool {
	return strings.Contains(text, ",") &&
		!slices.ContainsFunc(strings.Split(strings.TrimPrefix(text, "-"), ","), func(part string) bool { return !isDigits(part) || isPadded(part) })
}

// decideCommas returns what the cells of a column that may be lists are: numbers,
// text, or absent if nothing decides. The first of these that applies wins:
//
//   - The column's declared type is numeric: numbers.
//   - It has a sure list ("1,2,3"): text. So too without semicolons between the
//     cells, if it is mostly text, or has "1,5" in a table with decimal points.
//   - It has a sure quantity ("1,050", "5%"): numbers.
//   - It [tally.suggestsPairs]: absent.
//   - It has "1,5", and the table has other decimal commas, or has semicolons and no
//     points or lists. Or it has "1,250" beside other numbers with commas: numbers.
func (t *table) decideCommas(col *column, c tally) doc.Kind {
	european, points := t.separator == ';', t.marks&point != 0
	switch {
	case col.wantsNumbers():
		return doc.Number
	case c.commaLists, !european && (!col.numeric || c.decimals && points):
		return doc.String
	case c.measures && (!c.decimals || col.marks&point == 0):
		return doc.Number
	case c.suggestsPairs(col):
		return doc.Absent
	case c.decimals && !points && (european && !t.commaLists || t.marks == comma),
		c.uneven && !c.decimals && t.commaNumbers:
		return doc.Number
	}
	return doc.Absent
}

func listOrNumber(col *column, text string, n number) string {
	plain := n.withPoint + n.withComma
	if n.ambiguous() {
		plain = n.withPoint + " or " + n.withComma + "0" // four decimals are not a group of thousands
	}
	return fmt.Sprintf(`%s could be a list or a number; for a list, add "split": {%s: ","} to the kind; for a number, write %s, or give the column the type "number" in the schema`,
		doc.Quote(text), doc.QuoteJSON(doc.Path{Steps: col.path}.String()), plain)
}
