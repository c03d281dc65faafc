package format

import "strings"

// isComment reports whether a row is one that "comments" leaves out. A header may
// start with a column named "#", and the kind's "rows" can keep any other row.
func (t *table) isComment(r row) bool {
	first := r.cell(0)
	if !t.hashComments || !strings.HasPrefix(first.text, "#") || first.fault != "" || isFormulaError(first.text) {
		return false
	}
	_, kept := t.layout.HeaderRows[first.text]
	isHeader := len(t.rows) == 0 && first.text == "#" && len(r.cells) > 1 && r.filled() == len(r.cells)
	return !kept && !isHeader
}

// skipComments moves to the next row that is not a comment. One that was an entry may
// have cells of several lines; one that is prose may have any quotes.
func (s *scanner) skipComments() {
	for src := s.file.Source; s.table.hashComments && strings.HasPrefix(strings.TrimLeft(src[s.at:], ` "`), "#"); {
		ahead, r := *s, row{}
		fault := ahead.readRow(&r)
		switch end := strings.IndexAny(src[s.at:], "\r\n"); {
		case !s.table.isComment(r):
			return
		case end < 0 || fault == nil && ahead.checkQuotes(r, row{}) == nil:
			s.at = ahead.at
		default:
			s.at += end
			s.nextCell()
		}
	}
}

// commentAdvice ends the message about a faulty row that may be meant as a comment.
func (t *table) commentAdvice(r row) string {
	if t.hashComments || !strings.HasPrefix(r.cell(0).text, "#") {
		return ""
	}
	return `, or, if the row is a comment, add "comments": "#" to the kind`
}
