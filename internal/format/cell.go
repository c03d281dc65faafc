package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/validate"
)

// A cell is a place in a table, and what it holds.
type cell struct {
	at    doc.Span
	text  string
	kind  doc.Kind // absent until something settles it
	fault string   // why it cannot be read
}

func (c cell) empty() bool { return c.text == "" && c.fault == "" }

// types is a set of the kinds of scalar that a schema admits.
type types validate.Types

func typeOf(k doc.Kind) types { return types(validate.TypeOf(k)) }

func (t types) has(k doc.Kind) bool { return t&typeOf(k) != 0 }

// admits reports whether k is in the set, or else the schema is silent.
func (t types) admits(k doc.Kind) bool { return t == 0 || t.has(k) }

func (c *column) wantsNumbers() bool { return c.types.has(doc.Number) && !c.types.has(doc.String) }

// markOf returns the decimal marks that a column uses, or else its table.
func (t *table) markOf(col *column) mark { return cmp.Or(col.marks, t.marks) }

// read settles a cell's kind, and writes its text as JSON does.
func (t *table) read(col *column, c cell) cell {
	as := func(kind doc.Kind, text string) cell { return cell{at: c.at, kind: kind, text: text} }
	bare := strings.TrimSpace(c.text)
	switch {
	case c.fault != "":
		return c
	case c.kind == doc.Absent && !col.split && col.types.admits(doc.Number) && isDigits(bare) && !isPadded(bare): // by far the commonest
		return as(doc.Number, bare)
	case isFormulaError(bare):
		return errorCell(c)
	case col.split && c.kind != doc.Number, c.kind == doc.String && col.types.admits(doc.String):
		return as(doc.String, c.text)
	case col.split && !isPadded(bare):
		return as(doc.Number, readNumber(bare).withPoint)
	case c.kind == doc.Number && col.types.admits(doc.Number) && (col.wantsNumbers() || !isPadded(bare)):
		return as(doc.Number, readNumber(bare).withPoint)
	case bare == "null" && col.types.admits(doc.Null):
		return as(doc.Null, bare)
	}
	if truth := readBool(bare, col.types); truth != "" {
		return as(doc.Bool, truth)
	}
	if inner, ok := strings.CutPrefix(bare, "("); ok && col.numeric && strings.HasSuffix(inner, ")") {
		bare = "-" + inner[:len(inner)-1] // as accounting formats show it
	}
	n := readNumber(bare)
	if !n.ok() && col.numeric { // as an East Asian keyboard types it
		bare = width.Fold.String(bare)
		n = readNumber(bare)
	}
	if !n.ok() || c.kind == doc.String || !col.types.admits(doc.Number) || !col.wantsNumbers() && t.isText(col, bare, n) {
		return as(doc.String, c.text)
	}
	if col.commas == doc.Absent && mayBeList(bare) {
		c.fault = listOrNumber(col, bare, n)
		return c
	}
	if !n.ambiguous() {
		return as(doc.Number, cmp.Or(n.withPoint, n.withComma))
	}
	// Those who put commas between cells write decimal points.
	marks := t.markOf(col)
	if t.separator == ',' && strings.Contains(bare, ".") && col.marks != comma {
		if marks != comma {
			marks = 0
		}
		marks |= point
	}
	switch marks {
	case point:
		return as(doc.Number, n.withPoint)
	case comma:
		return as(doc.Number, n.withComma)
	}
	c.fault = ambiguity(bare)
	return c
}

// isText reports whether something that could be a number is likelier a code or
// a list, where the schema does not say.
func (t *table) isText(col *column, text string, n number) bool {
	if isPadded(text) || col.commas == doc.String && mayBeList(text) {
		return true
	}
	if t.separator == ';' || !strings.Contains(text, ",") {
		return false
	}
	return !col.numeric || n.proves() == comma && t.marks&point != 0
}

func ambiguity(text string) string {
	at := strings.IndexAny(text, ".,")
	digits, unit := text[:at+4], text[at+4:]
	return fmt.Sprintf("cannot tell whether the %q in %s marks thousands or decimals; write %s for thousands, or %s for decimals",
		text[at:at+1], doc.Quote(text), text[:at]+text[at+1:], digits+"0"+unit)
}

// readBool returns "true", "false" or "". A column that the schema keeps for
// them also takes the other words that people and spreadsheets use.
func readBool(text string, t types) string {
	if len(text) > len("verdadeiro") || !t.admits(doc.Bool) {
		return ""
	}
	switch word := strings.ToLower(text); {
	case word == "true", word == "false":
		return word
	case t == 0 || t.has(doc.String) || t.has(doc.Number):
		return ""
	case slices.Contains([]string{"1", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}, word):
		return "true"
	case slices.Contains([]string{"0", "no", "falsch", "faux", "falso", "onwaar"}, word):
		return "false"
	}
	return ""
}
