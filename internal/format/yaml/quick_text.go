package yaml

import (
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// A word is a key or a scalar, as a [quickReader] finds it.
type word struct {
	doc.Span
	text  string
	plain bool // neither in quotes nor a block
}

// word reads text that stands on one line, and the spaces after it.
func (q *quickReader) word(inFlow bool) word {
	switch c := q.peek(); c {
	case '"', '\'':
		return q.quoted()
	case '-':
		q.need(!q.atSign(c) && !strings.HasSuffix(q.src[:q.at], ":"))
	case 0, '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '%', '@', '`':
		q.need(false)
	}
	return q.plain(inFlow)
}

// plain reads as far as a comment, a key's colon or the end of the line.
func (q *quickReader) plain(inFlow bool) word {
	start, end := q.at, q.at
scan:
	for ; q.at < len(q.src); q.at++ {
		switch c := q.src[q.at]; c {
		case ' ':
			continue
		case '\n', '\r', '\t': // callers take no tab
			break scan
		case ':':
			if inFlow && strings.IndexByte(flowSigns, q.byteAt(q.at+1)) >= 0 || q.atSign(c) {
				break scan
			}
		case '#':
			if q.atComment() {
				break scan
			}
		case ',', '[', ']', '{', '}', '?':
			if inFlow {
				break scan
			}
		}
		end = q.at + 1
	}
	q.need(end > start)
	return word{doc.Span{Start: start, End: end}, q.src[start:end], true}
}

func (q *quickReader) quoted() word {
	raw := q.src[q.at : q.at+quotedLength(q.src[q.at:])]
	w := word{Span: doc.Span{Start: q.at, End: q.at + len(raw)}}
	q.at = w.End
	isClosed := q.at < len(q.src) || quotedLength(raw+" ") == len(raw)
	if q.need(isClosed && !strings.Contains(raw, "\n")); q.declined {
		return w
	}
	if w.text = raw[1 : len(raw)-1]; raw[0] == '\'' {
		w.text = strings.ReplaceAll(w.text, "''", "'")
	} else if strings.Contains(raw, `\`) {
		var err error
		w.text, err = strconv.Unquote(raw)
		q.need(err == nil && !byteEscape().MatchString(raw))
	}
	q.skipSpaces()
	return w
}

// byteEscape matches the escapes that mean something else in Go than in YAML.
var byteEscape = lazy.Pattern(`\\[x0-7]`)

// continued returns a value with the further lines that it has, if it is plain.
func (q *quickReader) continued(w word, outer int) word {
	var text []byte
	for q.nextLine(); w.plain && q.column() > outer; q.nextLine() {
		gap := q.src[w.End:q.at]
		if text == nil {
			text = []byte(w.text)
		}
		more := q.plain(false)
		text, w.End = append(append(text, fold(strings.Count(gap, "\n"))...), more.text...), more.End
		q.need(!strings.Contains(gap, "#"))
	}
	if text != nil {
		w.text = string(text)
		w.End = w.Start + wordsLength(q.src[w.Start:], w.text)
	}
	return w
}

// fold returns what some line ends stand for in folded text.
func fold(ends int) string {
	if ends == 1 {
		return " "
	}
	return strings.Repeat("\n", max(ends-1, 0))
}

// blockText reads the text under a "|" or a ">".
func (q *quickReader) blockText(outer int) word {
	start, folds := q.at, q.peek() == '>'
	header := q.skipLine()
	style := strings.TrimRight(header, " ")
	q.need(style == "|" || style == "|-" || style == ">" || style == ">-")
	q.skipSpaces()
	indent := q.column()
	q.need(indent > outer && !isSpace(q.peek()))

	var text strings.Builder
	ends, wasFlush := 0, false // the line ends not yet written, and how the line before them starts
	for ; q.column() >= 0 && (q.column() >= indent || isBreak(q.peek())); q.skipSpaces() {
		q.at = min(q.at, q.line+indent)
		if line := q.skipLine(); line != "" {
			flush := !isSpace(line[0])
			if folds && flush && wasFlush {
				text.WriteString(fold(ends))
			} else {
				text.WriteString(strings.Repeat("\n", ends))
			}
			text.WriteString(line)
			ends, wasFlush = 0, flush
		}
		ends++
	}
	if q.need(strings.HasSuffix(q.src[:q.line], "\n") && q.at-q.line <= indent); len(style) == 1 {
		text.WriteByte('\n')
	}
	q.skipBlanks()
	q.need(!q.atMarker())
	end := start + len(header)
	return word{Span: doc.Span{Start: start, End: end + wordsLength(q.src[end:], text.String())}, text: text.String()}
}
