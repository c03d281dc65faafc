package format

import (
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// checkQuotes reports a quote in r that joins rows, here or in a game's own
// reader, though the row can be read. The row above is its model.
func (s scanner) checkQuotes(r, above row) *diag.Finding {
	source := func(at doc.Span) string { return s.file.Source[at.Start:at.End] }
	for i, c := range r.cells {
		switch raw := source(c.at); {
		case !strings.Contains(raw, `"`):
		case raw[0] == '"':
			if strings.Contains(c.text, "\n") && s.joinsRows(r, c) {
				return new(s.file.Errorf(c.at, diag.Syntax,
					`this quote closes on a later line, which joins what look like rows; if it is part of the text, put the cell in quotes and write it as ""`))
			}
		case s.separator != '\t' && strings.Count(raw, `"`)%2 == 1:
			lostOpening := strings.HasSuffix(raw, `"`) && strings.HasPrefix(source(above.cell(i).at), `"`)
			if lostOpening || !isInchMark(raw) {
				return new(s.file.Errorf(c.at, diag.Syntax,
					`this cell has a stray quote, which makes other programs join rows; delete it, or put the cell in quotes and write it as ""`))
			}
		}
	}
	return nil
}

// joinsRows reports whether each line of r, which c spreads over several, would
// make a row of its own. A separator before a space is taken for punctuation.
func (s scanner) joinsRows(r row, c cell) bool {
	separator := string(s.separator)
	if s.separator == '\t' {
		return strings.Contains(c.text, separator)
	}
	lines := strings.FieldsFunc(s.file.Source[r.at.Start:r.at.End], func(r rune) bool { return r == '\r' || r == '\n' })
	for _, line := range lines {
		first, _, _ := strings.Cut(line, separator)
		if strings.Count(line, separator)-strings.Count(line, separator+" ") != len(r.cells)-1 || isDigits(first) != isDigits(r.cells[0].text) ||
			strings.Contains(first, " ") && !strings.Contains(r.cells[0].text, " ") {
			return false
		}
	}
	return len(r.cells) > 1
}

// isInchMark reports whether the last quote in text ends a measure, as in 5" or 6'2".
func isInchMark(text string) bool {
	before := text[:strings.LastIndexByte(text, '"')]
	rest := strings.TrimRightFunc(before, func(r rune) bool { return unicode.IsNumber(r) || strings.ContainsRune("./'x", r) })
	return strings.ContainsFunc(before[len(rest):], unicode.IsNumber) && rest == strings.TrimRightFunc(rest, unicode.IsLetter)
}
