package doc

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/contentc/contentc/loader/diag"
)

// Offset is the inverse of [File.Locate]: it returns the byte that a location starts at.
func (f *File) Offset(at diag.Location) int {
	reached := func(p position) bool { return p.line > at.Line || p.line == at.Line && p.column >= at.Column }
	top := len(f.Source) - len(strings.TrimPrefix(f.Source, BOM))
	var offset int
	if f.Relocate != nil { // the marks know nothing of its lines
		offset = sort.Search(len(f.Source), func(i int) bool {
			l := f.Locate(Span{i, i})
			return reached(position{l.Line, l.Column})
		})
	} else {
		marks := f.marked()
		mark := max(sort.Search(len(marks), func(i int) bool { return reached(marks[i]) })-1, 0)
		offset = mark * markEvery
		for p := marks[mark]; offset < len(f.Source) && !reached(p); offset++ {
			p = f.advance(p, offset, offset+1)
		}
	}
	offset = max(offset, top)
	for offset < len(f.Source) && !utf8.RuneStart(f.Source[offset]) {
		offset++
	}
	return offset
}

// TextSpan returns the source of the bytes from start to end of v's Text.
// If the source spells them in a way that it cannot follow, it returns all of v
// and false.
func (v Value) TextSpan(start, end int) (at Span, exact bool) {
	if start < 0 || end < start || end > len(v.Text()) || v.Kind() == Absent || v.Kind() >= List {
		return v.Span(), false
	}
	n := &v.doc.nodes[v.i]
	if !n.inArena {
		return Span{int(n.a) + start, int(n.a) + end}, true
	}
	raw, text := v.Raw(), v.Text()
	if !strings.HasPrefix(raw, `"`) {
		return v.Span(), false
	}
	r := 1 // walks raw as t walks text
	for t := 0; t <= end && r < len(raw); {
		if t <= start {
			at.Start = int(n.start) + r
		}
		if t == end {
			at.End = int(n.start) + r
			return at, true
		}
		want, size := utf8.DecodeRuneInString(text[t:])
		got, rawSize := utf8.DecodeRuneInString(raw[r:])
		if got == '\\' {
			got, rawSize = unescape(raw[r:])
		}
		if got != want || size == 0 {
			break
		}
		t, r = t+size, r+rawSize
	}
	return v.Span(), false
}
