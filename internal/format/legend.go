package format

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// A legend is the header and the rows under it that are no entries: they give
// the columns' types, describe them, or say who exports them.
type legend struct {
	header row
	types  row // it has no cells if there is none

	doubts []int // the columns in which the first entry looks like more of the legend
}

// maxLegendRows bounds the rows of a legend below its first.
const maxLegendRows = 4

// readLegend divides the rows, from the header on, into a legend and the entries.
func (t *table) readLegend(rows []row) (l legend, entries []row) {
	l.header, entries = rows[0], rows[1:]
	for i, r := range entries[:min(len(entries), maxLegendRows)] {
		inHeader, said := t.layout.HeaderRows[r.lead().text]
		if !inHeader && (said || r.count(isNumber) > 0) {
			break
		}
		if l.types.cells == nil && declaresTypes(r, sample(rows[i+2:])) {
			l.types, inHeader = r, true
		}
		if inHeader {
			entries = rows[i+2:]
		}
	}
	for len(entries) > 0 && len(rows)-len(entries) <= maxLegendRows {
		if _, said := t.layout.HeaderRows[entries[0].lead().text]; said || t.layout.Texts || !l.includes(entries[0], sample(entries[1:])) {
			break
		}
		entries = entries[1:]
	}
	for _, r := range rows[1 : len(rows)-len(entries)] {
		if r.at != l.types.at && r.count(isProse) == 0 && r.count(namesExporter) < r.filled() {
			l.header = t.betterHeader(l.header, r)
		}
	}
	return l, entries
}

// betterHeader chooses between a header and a row of plain names below it, since
// some put the descriptions first. The row that names more of the kind's fields
// wins, and in a tie plain names win over another script. A column with no name
// goes by its description.
func (t *table) betterHeader(upper, lower row) row {
	lower.cells = slices.Clone(lower.cells)
	for i, c := range lower.cells {
		if c.empty() {
			lower.cells[i] = upper.cell(i)
		}
	}
	lower.cells = append(lower.cells, upper.cells[min(len(lower.cells), len(upper.cells)):]...)
	fields := t.fieldsAt(nil)
	if len(fields) == 0 {
		fields = []string{"id"}
	}
	isField := func(c cell) bool { return t.names(c, fields) }
	if more := lower.count(isField) - upper.count(isField); more > 0 || more == 0 && upper.isForeign() {
		return lower
	}
	return upper
}

func (r row) isForeign() bool { return 2*r.count(isForeign) >= r.filled() }

func sample(rows []row) []row { return rows[:min(len(rows), sampleRows)] }

func isNumber(c cell) bool { return readNumber(c.text).ok() }

func isForeign(c cell) bool {
	return strings.ContainsFunc(c.text, func(r rune) bool { return r > unicode.MaxASCII })
}

// isProse reports whether a cell is unlike a name in a program.
func isProse(c cell) bool { return isForeign(c) || strings.Contains(c.text, " ") }

// declaresTypes reports whether r is a row such as "int,string,float". The
// numbers under a numeric type distinguish it from an entry.
func declaresTypes(r row, below []row) bool {
	named, numeric, borneOut := r.count(namesType), false, false
	for i, c := range r.cells {
		if declaredKind(c) == doc.Number {
			numeric, borneOut = true, borneOut || holdsNumbers(below, i)
		}
	}
	if numeric {
		return named >= 2 && 2*named > r.filled() && borneOut
	}
	return named >= 2 && named == r.filled() && strings.HasPrefix(strings.ToLower(r.lead().text), "str") &&
		!slices.ContainsFunc(below, func(b row) bool { return b.count(namesType) >= 2 })
}

// holdsNumbers reports whether most of a column is numbers, leaving aside the
// rest of a legend.
func holdsNumbers(rows []row, i int) bool {
	numbers, others := 0, 0
	for n, r := range rows {
		if c := r.cell(i); isNumber(c) {
			numbers++
		} else if !c.empty() && (numbers > 0 || n >= maxLegendRows) {
			others++
		}
	}
	return numbers > others
}

func namesType(c cell) bool { return declaredKind(c) != doc.Absent }

// declaredKind returns the kind of a type such as "int32", "string[]" or
// "List<Item>". It is an object for any other type, and absent for no type.
func declaredKind(c cell) doc.Kind {
	name, rest := strings.TrimPrefix(strings.ToLower(c.text), "("), "" // as in (list#sep=|),int
	if i := strings.IndexAny(name, "<([:,#&?!"); i >= 0 {
		name, rest = name[:i], name[i:]
	}
	kind := typeNames[strings.TrimRight(name, "0123456789")]
	if kind != doc.Absent && strings.IndexAny(rest, "[,") == 0 {
		return doc.List
	}
	return kind
}

var typeNames = map[string]doc.Kind{
	"int": doc.Number, "uint": doc.Number, "integer": doc.Number, "long": doc.Number, "ulong": doc.Number, "short": doc.Number,
	"byte": doc.Number, "float": doc.Number, "double": doc.Number, "decimal": doc.Number, "number": doc.Number,
	"string": doc.String, "str": doc.String, "text": doc.String, "varchar": doc.String,
	"bool": doc.Bool, "boolean": doc.Bool,
	"list": doc.List, "array": doc.List, "set": doc.List, "vector": doc.List,
	"enum": doc.Object, "map": doc.Object, "dict": doc.Object, "json": doc.Object, "color": doc.Object, "date": doc.Object, "datetime": doc.Object,
}

// idLabel matches what people write over a column of ids.
var idLabel = lazy.Pattern(`(?i)^(id|serial|номер|идентификатор|键)$|(编号|編號|序号|主键|番号|識別子|번호|\p{Han}id)$|^##`)

// includes reports whether r surely describes the columns: it has a label, and is
// also unlike the entries. One sign is not enough, since a price may be "TBD" and a
// key may be in any script, so that only sets l.doubts.
//
// A label repeats its header, or is a word for "id" in the first column. A row is
// unlike the entries if it has words over their numbers, or is in another script
// than their ids. Below a row of types, words over numbers are enough if the row
// starts with a label or is prose in every column.
func (l *legend) includes(r row, below []row) bool {
	if r.count(isNumber) > 0 || r.equals(l.header) || l.header.filled() < 2 {
		return false
	}
	if l.types.cells != nil && r.count(namesExporter) == r.filled() {
		return true
	}
	first := slices.IndexFunc(l.header.cells, func(c cell) bool { return !c.empty() })
	id := r.cell(first)
	sure := below[max(min(len(below), maxLegendRows)-1, 0):] // to be entries
	stranger := !slices.ContainsFunc(sure, func(b row) bool { return styleOf(b.cell(first)) == styleOf(id) })
	foreign := len(sure) > 0 && r.count(isForeign) >= l.header.filled() && !slices.ContainsFunc(sure, func(b row) bool { return isForeign(b.cell(first)) })
	titled := strings.EqualFold(id.text, l.header.cell(first).text) || idLabel().MatchString(id.text)

	var worded []int // columns of numbers in which r has words
	words, echoes, odd := map[string]bool{}, false, false
	for i, c := range r.cells[:min(len(r.cells), len(l.header.cells))] {
		echoes = echoes || !c.empty() && strings.EqualFold(c.text, l.header.cell(i).text)
		if typed := declaredKind(l.types.cell(i)) == doc.Number; isWords(c) && (typed || holdsNumbers(below, i)) {
			worded, words[c.text], odd = append(worded, i), true, odd || typed || stranger && i != first
		}
	}
	switch {
	case stranger && (titled && (foreign || len(words) > 0) || echoes && len(words) > 1),
		l.types.cells != nil && len(words) > 0 && (titled || r.count(isProse) >= l.header.filled() && len(words) == len(worded) && len(words) > 1),
		titled && l.header.isForeign() && r.count(isProse) == 0:
		return true
	case r.filled() > 1 && (titled || foreign || odd || len(words) > 1):
		l.doubts = append(slices.Clip(worded), first)
	}
	return false
}

func isWords(c cell) bool {
	return c.fault == "" && c.text != "null" && !isFormulaError(c.text) && strings.ContainsFunc(c.text, unicode.IsLetter)
}

func namesExporter(c cell) bool {
	return slices.Contains([]string{"c", "s", "cs", "c,s", "client", "server", "both", "all"}, strings.ToLower(c.text))
}

// styleOf returns the style of an id, which the ids of one table share.
func styleOf(c cell) [4]bool {
	return [...]bool{c.empty(), isNumber(c), isProse(c), strings.ContainsFunc(c.text, unicode.IsUpper)}
}

// checkLegend reports what the legend leaves for the manifest to say.
func (t *table) checkLegend(l legend, rows iter.Seq[row]) {
	if i := slices.IndexFunc(l.doubts, func(i int) bool { return i < len(t.columns) && t.columns[i] != nil }); i >= 0 {
		for r := range rows {
			at, lead := l.doubts[i], doc.QuoteJSON(r.lead().text)
			t.report(r.cell(at).at, slices.Concat([]doc.Step{{Op: doc.ByIndex}}, t.columns[at].path), diag.Schema,
				`this row could be an entry or part of the header; add "rows": {%s: "entry"} or "rows": {%[1]s: "header"} to the kind`, lead)
			break
		}
	}
	var lists []int // the columns that are declared as such, and not yet reported
	for i, col := range t.columns {
		if col != nil && !col.split && declaredKind(l.types.cell(i)) == doc.List && !t.schema.Describes(doc.Path{Steps: col.path}) {
			lists = append(lists, i)
		}
	}
	for r := range rows {
		if lists = slices.DeleteFunc(lists, func(i int) bool { return t.reportUnsplit(t.columns[i], l.types.cell(i), r.cell(i)) }); len(lists) == 0 {
			break
		}
	}
}

// reportUnsplit warns of a column of lists if one of its cells has a separator.
func (t *table) reportUnsplit(col *column, declared, c cell) bool {
	at := strings.IndexAny(c.text, "|;,")
	if at >= 0 {
		t.report(col.header.at, nil, diag.Schema, `this column has the type %s, but its cells are not split; add "split": {%s: "%c"} to the kind`,
			doc.Quote(declared.text), doc.QuoteJSON(doc.Path{Steps: col.path}.String()), c.text[at]).Severity = diag.Warning
	}
	return at >= 0
}
