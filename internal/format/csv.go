package format

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

func (t *table) parseCSV(string) (*doc.Doc, []diag.Finding) {
	file := t.file
	if findings := file.CheckEmpty(); findings != nil {
		return nil, findings
	}
	s := t.newScanner()
	t.separator = s.separator
	rest := s
	var r, above row
	for rows, widest := 0, 0; s.more(); r, above = above, r {
		s.skipComments()
		fault := s.readRow(&r)
		if filled := r.filled(); filled > 0 {
			rows, widest, t.size = rows+1, max(widest, len(r.cells)), t.size+1+2*filled
		}
		if len(r.cells) > maxColumns || !fitsGrid(rows-1, widest) {
			return nil, []diag.Finding{file.Errorf(doc.Span{Start: r.at.Start, End: s.at}, diag.Limit, tableTooLarge)}
		}
		if fault = cmp.Or(fault, s.checkQuotes(r, above)); fault != nil {
			fault.Message += t.commentAdvice(r)
			return nil, []diag.Finding{*fault}
		}
		if len(t.rows) < keptRows {
			t.add(row{at: r.at, cells: slices.Clone(r.cells)})
			rest = s
		}
	}
	file.Literal, t.rest = t.literal, rest.rows
	return t.build()
}

// keptRows is more than the search for a header looks at. The other rows are scanned
// again when they are needed, since cells take many times the room of their text.
const keptRows = 3 * sampleRows

// A scanner splits text into rows of cells. Unlike encoding/csv, it gives each
// cell's span, and takes a lone carriage return for the end of a line.
type scanner struct {
	table     *table
	file      *doc.File
	at        int
	separator byte
}

// newScanner starts at the first row, and works out what separates the cells.
func (t *table) newScanner() scanner {
	file := t.file
	text := strings.TrimPrefix(file.Source, doc.BOM)
	s := scanner{table: t, file: file, at: len(file.Source) - len(text), separator: ','}

	line := text[:max(strings.IndexAny(text, "\r\n"), 0)]
	if hint := strings.Trim(line, `"`); len(hint) > len("sep=") && strings.EqualFold(hint[:4], "sep=") && hint[4] < utf8.RuneSelf {
		s.at, s.separator = s.at+len(line), hint[4]
		return s
	}
	if strings.EqualFold(path.Ext(file.Name), ".tsv") {
		s.separator = '\t'
	}
	header := s
	header.skipComments()
	text = file.Source[header.at:]
	if len(t.layout.Splits) > 0 && t.namesField(cell{text: text[:max(strings.IndexAny(text, "\r\n"), 0)]}) {
		return s // its one column has separators of its own
	}
	// The rarer signs come first and win a tie, since commas are also in prose
	// and in numbers.
	best, most := s, 0
	for _, s.separator = range []byte("\t;,|") {
		if n := s.splitRows(); n > most {
			best, most = s, n
		}
	}
	return best
}

// splitRows counts how many of the first rows have several cells.
func (s scanner) splitRows() (n int) {
	var r row
	for i := 0; i < sampleRows && s.more(); i++ {
		s.skipComments()
		if s.readRow(&r); len(r.cells) > 1 {
			n++
		}
	}
	return n
}

// rows yields the rows that hold anything. Each reuses the cells of the one before.
func (s scanner) rows(yield func(row) bool) {
	for r := (row{}); s.more(); {
		s.skipComments()
		if s.readRow(&r); r.filled() > 0 && !s.table.isComment(r) && !yield(r) {
			return
		}
	}
}

// nextCell moves past a separator and returns true, or else past the end of the line.
func (s *scanner) nextCell() bool {
	if s.more() && s.file.Source[s.at] == s.separator {
		s.at++
		return true
	}
	s.take("\r")
	s.take("\n")
	return false
}

func (s *scanner) more() bool { return s.at < len(s.file.Source) }

func (s *scanner) take(text string) bool {
	found := strings.HasPrefix(s.file.Source[s.at:], text)
	if found {
		s.at += len(text)
	}
	return found
}

// readRow reads into r, and returns the first fault in its quotes. It keeps
// only one cell past [maxColumns].
func (s *scanner) readRow(r *row) (first *diag.Finding) {
	r.at.Start, r.cells = s.at, r.cells[:0]
	for more := true; more; more = s.nextCell() {
		c, fault := s.cell()
		if r.at.End, first = s.at, cmp.Or(first, fault); len(r.cells) <= maxColumns {
			r.cells = append(r.cells, c)
		}
	}
	return first
}

// bare reads as far as the end of a cell, and leaves out the spaces at both ends.
func (s *scanner) bare() cell {
	src, start := s.file.Source, s.at
	for s.more() && src[s.at] != s.separator && src[s.at] != '\n' && src[s.at] != '\r' {
		s.at++
	}
	text := strings.TrimSpace(src[start:s.at])
	if len(text) < s.at-start {
		start += strings.Index(src[start:s.at], text)
	}
	return cell{at: doc.Span{Start: start, End: start + len(text)}, text: text}
}

func (s *scanner) cell() (cell, *diag.Finding) {
	c := s.bare()
	if !strings.HasPrefix(c.text, `"`) {
		return c, nil
	}
	s.at = c.at.Start + 1
	for closed := false; !closed; closed = !s.take(`"`) {
		size := strings.IndexByte(s.file.Source[s.at:], '"')
		if size < 0 {
			s.at = len(s.file.Source)
			return c, new(s.file.Errorf(c.at, diag.Syntax, "this cell's opening quote is never closed"))
		}
		s.at += size + 1
	}
	c.at.End = s.at
	c.text = s.file.Source[c.at.Start+1 : s.at-1]
	c.text = unixLines(strings.ReplaceAll(c.text, `""`, `"`))
	if rest := s.bare(); rest.text != "" {
		return c, new(s.file.Errorf(c.at, diag.Syntax,
			`%s follows this cell's closing quote; put the whole cell in quotes, and write each quote inside it as ""`, doc.Quote(rest.text)))
	}
	if strings.TrimSpace(c.text) == "" {
		c.text = ""
	}
	return c, nil
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
