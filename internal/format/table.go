package format

import (
	"iter"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

// A table is rows of cells on their way to a list of objects.
type table struct {
	file      *doc.File
	schema    *validate.Schema // of a row; may be nil
	layout    *Layout
	separator byte // 0 in a workbook

	hashComments bool

	rows     []row         // those that hold anything
	rest     iter.Seq[row] // those that follow them, and are not kept; may be nil
	size     int           // about how many keys and values they make
	gap      bool          // the last row added was empty
	columns  []*column
	findings []diag.Finding

	numberStyle
}

// A short row costs as much as a full one, so a file's size does not bound the work.
const (
	maxColumns = 1 << 14     // as many as a spreadsheet has
	maxGrid    = 100_000_000 // rows times columns

	tableTooLarge = "the table is past the limit of 16,384 columns, or of 100,000,000 cells"
)

func fitsGrid(rows, width int) bool { return rows <= maxGrid/max(width, 1) }

type row struct {
	at       doc.Span
	cells    []cell
	afterGap bool
}

func (r row) count(test func(cell) bool) int { return xslices.Count(r.cells, test) }

func (r row) filled() int { return len(r.cells) - r.count(cell.empty) }

// lead returns the first cell that holds anything.
func (r row) lead() cell {
	return r.cells[slices.IndexFunc(r.cells, func(c cell) bool { return !c.empty() })]
}

func (r row) equals(other row) bool {
	return slices.EqualFunc(r.cells, other.cells, func(a, b cell) bool { return a.text == b.text })
}

// cell returns an empty cell past the end of the row.
func (r row) cell(i int) cell {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return cell{at: doc.Span{Start: r.at.End, End: r.at.End}}
}

func (t *table) add(r row) {
	if t.isComment(r) {
		return
	}
	r.afterGap, t.gap = t.gap, r.filled() == 0
	if !t.gap {
		t.rows = append(t.rows, r)
	}
}

func (t *table) report(at doc.Span, path []doc.Step, code diag.Code, format string, args ...any) *diag.Finding {
	f := t.file.Errorf(at, code, format, args...)
	place := &doc.Place{Path: doc.Path{Steps: slices.Clone(path)}, Source: f.Excerpt.Marked}
	f.Path, f.Subject.Value = place.Path.String(), place
	t.findings = append(t.findings, f)
	return &t.findings[len(t.findings)-1]
}

// build makes the document. A faulty header stops it, since that misleads about
// every row.
func (t *table) build() (*doc.Doc, []diag.Finding) {
	b := doc.NewBuilder(t.file)
	b.Open(doc.List, 0)
	if len(t.rows) > 0 {
		t.nameKeyColumn()
		first := t.findHeader()
		t.file.TopRows = xslices.Map(t.rows[:min(len(t.rows), first+2+maxBlockRows)], func(r row) string { return r.lead().text })
		h, rows := t.readHeaderBlock(t.rows[first:])
		header := h.header
		if !fitsGrid(len(rows), len(header.cells)) {
			t.report(header.at, nil, diag.Limit, tableTooLarge)
			return nil, t.findings
		}
		top := t.readHeader(h)
		if len(t.findings) > 0 {
			return nil, t.findings
		}
		entries := t.entries(rows, header)
		t.survey(entries)
		t.checkHeaderBlock(h, entries)
		b.Grow(t.size)
		unnamed, path, n := map[int]bool{}, make([]doc.Step, 0, 8), -1
		for r := range t.rowsFrom(rows) {
			if r.repeats(header) {
				t.report(r.at, nil, diag.DuplicateKey, "this row repeats the header, so it is not read as an entry; delete it").Severity = diag.Warning
				continue
			}
			n++
			path = append(path[:0], doc.Step{Op: doc.ByIndex, Index: n})
			t.checkWidth(r, path, unnamed)
			b.Open(doc.Object, r.at.Start)
			t.emitChildren(b, top, r, path)
			b.Close(r.at.End)
		}
	}
	b.Close(len(t.file.Source))
	t.rows, t.rest = nil, nil // the file's Literal keeps the table
	return b.Doc(), t.findings
}

// rowsFrom yields the last of the rows that are kept, and then the rest.
func (t *table) rowsFrom(last []row) iter.Seq[row] {
	return func(yield func(row) bool) {
		if !slices.ContainsFunc(last, func(r row) bool { return !yield(r) }) && t.rest != nil {
			t.rest(yield)
		}
	}
}

// entries is [table.rowsFrom] less the rows that repeat the header.
func (t *table) entries(last []row, header row) iter.Seq[row] {
	return func(yield func(row) bool) {
		t.rowsFrom(last)(func(r row) bool { return r.repeats(header) || yield(r) })
	}
}

// repeats reports whether r is the header again, as where two tables were joined.
func (r row) repeats(header row) bool { return r.equals(header) && header.filled() > 1 }

// checkWidth reports a row whose cells do not line up with the header. Of a
// column that has no name, only the first value is reported.
func (t *table) checkWidth(r row, path []doc.Step, unnamed map[int]bool) {
	for i, c := range r.cells {
		switch {
		case c.empty() || i < len(t.columns) && t.columns[i] != nil:
		case t.separator != 0 && len(r.cells) > len(t.columns):
			t.report(c.at, path, diag.Syntax, "this row has %d cells but the header has %d, so %s is in no column; put quotes around a cell that holds %s%s",
				len(r.cells), len(t.columns), doc.Quote(c.text), doc.Quote(string(t.separator)), t.commentAdvice(r))
			return
		case !unnamed[i]:
			unnamed[i] = true
			t.report(c.at, nil, diag.Syntax, "%s is in a column that has no header; name the column, or empty it", doc.Quote(c.text))
		}
	}
	if t.separator == 0 || len(r.cells) >= len(t.columns) {
		return
	}
	missing := t.columns[len(r.cells):]
	if i := slices.IndexFunc(missing, func(c *column) bool { return c != nil }); i >= 0 {
		f := t.report(r.cell(len(r.cells)).at, path, diag.Syntax, "this row ends before the column %s, so its cells may have shifted; write %s for each empty cell%s",
			doc.Quote(missing[i].header.text), doc.Quote(string(t.separator)), t.commentAdvice(r))
		f.Severity = diag.Warning
	}
}

// extent returns the span of the cells that a row fills in a shape.
func (s *shape) extent(r row) (at doc.Span, filled bool) {
	if s.kind == doc.Absent {
		c := r.cell(s.first)
		return c.at, !c.empty()
	}
	for _, child := range s.children {
		switch inner, ok := child.extent(r); {
		case ok && filled:
			at = doc.Span{Start: min(at.Start, inner.Start), End: max(at.End, inner.End)}
		case ok:
			at, filled = inner, true
		}
	}
	return at, filled
}

func (t *table) emitChildren(b *doc.Builder, s *shape, r row, path []doc.Step) {
	count := 0
	for i, child := range s.children {
		at, filled := child.extent(r)
		if !filled {
			continue
		}
		step := child.step
		if s.kind == doc.Object {
			b.Key(t.columns[child.first].header.at, step.Name)
		} else {
			for ; s.fixed && count < i; count++ {
				b.Scalar(doc.Null, r.cell(s.children[count].first).at, "null")
			}
			step.Index = count
			count++
		}
		if child.kind == doc.Absent {
			t.emit(b, t.read(t.columns[child.first], r.cells[child.first]), append(path, step))
			continue
		}
		b.Open(child.kind, at.Start)
		t.emitChildren(b, child, r, append(path, step))
		b.Close(at.End)
	}
}

// emit adds a faulty cell as its text. The finding invalidates it for later checks.
func (t *table) emit(b *doc.Builder, c cell, path []doc.Step) {
	if c.fault != "" {
		t.report(c.at, path, diag.Syntax, "%s", c.fault)
		c.kind, c.text = doc.String, strings.TrimSpace(c.text)
	}
	b.Scalar(c.kind, c.at, c.text)
}
