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

// A headerBlock is the header and the rows under it that are not entries: they give
// the columns' types, describe them, or say who exports them.
type headerBlock struct {
	header row
	types  row // it has no cells if there is none

	unclear []int // the columns in which the first entry looks like more of the header block
}

// maxBlockRows bounds the rows of a header block below its first.
const maxBlockRows = 4

// readHeaderBlock divides the rows, from the header on, into a header block and the entries.
func (t *table) readHeaderBlock(rows []row) (h headerBlock, entries []row) {
	h.header, entries = rows[0], rows[1:]
	for i, r := range entries[:min(len(entries), maxBlockRows)] {
		inHeader, said := t.layout.HeaderRows[r.lead().text]
		if !inHeader && (said || r.count(isNumber) > 0) {
			break
		}
		if h.types.cells == nil && declaresTypes(r, sample(rows[i+2:])) {
			h.types, inHeader = r, true
		}
		if inHeader {
			entries = rows[i+2:]
		}
	}
	for len(entries) > 0 && len(rows)-len(entries) <= maxBlockRows {
		if _, said := t.layout.HeaderRows[entries[0].lead().text]; said || t.layout.Texts || !h.includes(entries[0], sample(entries[1:])) {
			break
		}
		entries = entries[1:]
	}
	for _, r := range rows[1 : len(rows)-len(entries)] {
		if r.at != h.types.at && r.count(isProse) == 0 && r.count(namesExporter) < r.filled() {
			h.header = t.betterHeader(h.header, r)
		}
	}
	return h, entries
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
	if more := lower.count(isField) - upper.count(isField); more > 0 || more == 0 && upper.isNonASCII() {
		return lower
	}
	return upper
}

func (r row) isNonASCII() bool { return 2*r.count(isNonASCII) >= r.filled() }

func sample(rows []row) []row { return rows[:min(len(rows), sampleRows)] }

func isNumber(c cell) bool { return readNumber(c.text).ok() }

func isNonASCII(c cell) bool {
	return strings.ContainsFunc(c.text, func(r rune) bool { return r > unicode.MaxASCII })
}

// isProse reports whether a cell is unlike a name in a program.
func isProse(c cell) bool { return isNonASCII(c) || strings.Contains(c.text, " ") }

// declaresTypes reports whether r is a row such as "int,string,float". The
// numbers under a numeric type distinguish it from an entry.
func declaresTypes(r row, below []row) bool {
	named, numeric, confirmed := r.count(namesType), false, false
	for i, c := range r.cells {
		if declaredKind(c) == doc.Number {
			numeric, confirmed = true, confirmed || holdsNumbers(below, i)
		}
	}
	if numeric {
		return named >= 2 && 2*named > r.filled() && confirmed
	}
	return named >= 2 && named == r.filled() && strings.HasPrefix(strings.ToLower(r.lead().text), "str") &&
		!slices.ContainsFunc(below, func(b row) bool { return b.count(namesType) >= 2 })
}

// holdsNumbers reports whether most of a column is numbers, leaving aside the
// rest of a header block.
func holdsNumbers(rows []row, i int) bool {
	numbers, others := 0, 0
	for n, r := range rows {
		if c := r.cell(i); isNumber(c) {
			numbers++
		} else if !c.empty() && (numbers > 0 || n >= maxBlockRows) {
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
// key may be in any script, so that only sets h.unclear.
//
// A label repeats its header, or is a word for "id" in the first column. A row is
// unlike the entries if it has words over their numbers, or is in another script
// than their ids. Below a row of types, words over numbers are enough if the row
// starts with a label or is prose in every column.
func (h *headerBlock) includes(r row, below []row) bool {
	if r.count(isNumber) > 0 || r.equals(h.header) || h.header.filled() < 2 {
		return false
	}
	if h.types.cells != nil && r.count(namesExporter) == r.filled() {
		return true
	}
	first := slices.IndexFunc(h.header.cells, func(c cell) bool { return !c.empty() })
	id := r.cell(first)
	sure := below[max(min(len(below), maxBlockRows)-1, 0):] // to be entries
	otherStyle := !slices.ContainsFunc(sure, func(b row) bool { return styleOf(b.cell(first)) == styleOf(id) })
	otherScript := len(sure) > 0 && r.count(isNonASCII) >= h.header.filled() && !slices.ContainsFunc(sure, func(b row) bool { return isNonASCII(b.cell(first)) })
	labelled := strings.EqualFold(id.text, h.header.cell(first).text) || idLabel().MatchString(id.text)

	var worded []int // columns of numbers in which r has words
	words, repeatsHeader, odd := map[string]bool{}, false, false
	for i, c := range r.cells[:min(len(r.cells), len(h.header.cells))] {
		repeatsHeader = repeatsHeader || !c.empty() && strings.EqualFold(c.text, h.header.cell(i).text)
		if typed := declaredKind(h.types.cell(i)) == doc.Number; isWords(c) && (typed || holdsNumbers(below, i)) {
			worded, words[c.text], odd = append(worded, i), true, odd || typed || otherStyle && i != first
		}
	}
	switch {
	case otherStyle && (labelled && (otherScript || len(words) > 0) || repeatsHeader && len(words) > 1),
		h.types.cells != nil && len(words) > 0 && (labelled || r.count(isProse) >= h.header.filled() && len(words) == len(worded) && len(words) > 1),
		labelled && h.header.isNonASCII() && r.count(isProse) == 0:
		return true
	case r.filled() > 1 && (labelled || otherScript || odd || len(words) > 1):
		h.unclear = append(slices.Clip(worded), first)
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

// checkHeaderBlock reports what the header block leaves for the manifest to say.
func (t *table) checkHeaderBlock(h headerBlock, rows iter.Seq[row]) {
	if i := slices.IndexFunc(h.unclear, func(i int) bool { return i < len(t.columns) && t.columns[i] != nil }); i >= 0 {
		for r := range rows {
			at, lead := h.unclear[i], doc.QuoteJSON(r.lead().text)
			t.report(r.cell(at).at, slices.Concat([]doc.Step{{Op: doc.ByIndex}}, t.columns[at].path), diag.Schema,
				`this row could be an entry or part of the header; add "rows": {%s: "entry"} or "rows": {%[1]s: "header"} to the kind`, lead)
			break
		}
	}
	var lists []int // the columns that are declared as such, and not yet reported
	for i, col := range t.columns {
		if col != nil && !col.split && declaredKind(h.types.cell(i)) == doc.List && !t.schema.Describes(doc.Path{Steps: col.path}) {
			lists = append(lists, i)
		}
	}
	for r := range rows {
		if lists = slices.DeleteFunc(lists, func(i int) bool { return t.reportUnsplit(t.columns[i], h.types.cell(i), r.cell(i)) }); len(lists) == 0 {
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
