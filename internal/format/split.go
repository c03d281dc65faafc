package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

// A splitter copies a document of any syntax, and makes a list of each text that
// the layout splits.
type splitter struct {
	*table // reads the items as cells
	out    *doc.Builder
	schema *validate.Schema // of an entry; may be nil

	faulty  map[string]bool    // paths that have an error already
	columns map[string]*column // of items, by their path from an entry
	items   map[uint32]item    // by index in the copy
}

// An item is part of a scalar in the original document.
type item struct {
	whole      doc.Value
	part       doc.Span // of whole's text
	separators []string // of the lists that hold it
	column     *column
}

func (it item) text() string { return it.whole.Text()[it.part.Start:it.part.End] }

// span returns where the item stands in the source, or else its whole scalar.
func (it item) span() doc.Span {
	at, exact := it.whole.TextSpan(it.part.Start, it.part.End)
	if exact {
		return at
	}
	// Quotes or line breaks are written otherwise than they read, but the item may not be.
	raw, text, want := it.whole.Raw(), it.whole.Text(), it.text()
	if want == "" || strings.Count(raw, want) != strings.Count(text, want) {
		return at
	}
	after := strings.SplitN(raw, want, strings.Count(text[:it.part.End], want)+1)
	end := at.End - len(after[len(after)-1])
	return doc.Span{Start: end - len(want), End: end}
}

func splitLists(d *doc.Doc, t *table, schema *validate.Schema) *doc.Doc {
	s := &splitter{
		table: t, out: doc.NewBuilder(d.File), schema: schema,
		faulty: map[string]bool{}, columns: map[string]*column{}, items: map[uint32]item{},
	}
	for _, f := range t.findings {
		s.faulty[f.Path] = s.faulty[f.Path] || f.Severity == diag.Error
	}
	lists := Layout{Entries: t.layout.Entries, Splits: t.layout.Splits}
	s.copy(d.Root(), lists.top(d.Root().Kind()), nil)
	literal := d.Literal
	d.Literal = func(v doc.Value, text string) (string, error) {
		if it, ok := s.items[v.Index()]; ok {
			return s.itemLiteral(it, text, literal)
		}
		return literal(v, text)
	}
	split := s.out.Doc()
	s.out = nil // the file's Literal keeps the splitter
	return split
}

func (s *splitter) copy(v doc.Value, at cursor, path []doc.Step) {
	switch kind := v.Kind(); {
	case kind >= doc.List:
		s.out.Open(kind, v.Span().Start)
		for child := range v.Children() {
			step := doc.Step{Op: doc.ByIndex, Index: child.Rank()}
			if key := child.Key(); key.Exists() {
				step = doc.Step{Name: key.Text()}
				s.out.Key(key.Span(), key.Text())
			}
			s.copy(child, at.enter(step), append(path, step))
		}
		s.out.Close(v.Span().End)
	case kind == doc.Null, at.split() == nil, len(s.faulty) > 0 && s.faulty[doc.Path{Steps: path}.String()]:
		s.out.Scalar(kind, v.Span(), v.Text())
	default:
		s.list(item{whole: v, part: doc.Span{End: len(v.Text())}}, v.Span(), at, path)
	}
}

// list adds the items of a text. Like a list of columns, it closes up over an
// empty one unless the schema tells them apart by their place.
func (s *splitter) list(outer item, span doc.Span, at cursor, path []doc.Step) {
	split := at.split()
	at = slices.DeleteFunc(slices.Clone(at), func(t remainder) bool { return t.split == split })
	separator := cmp.Or(strings.TrimSpace(split.Separator), split.Separator)
	separators := append(slices.Clip(outer.separators), separator)
	pieces := []string{outer.text()}
	if outer.whole.Kind() == doc.String {
		pieces = strings.Split(outer.text(), separator)
	}

	field := split.Path // from the entry, with no wildcards if that can be had
	if !slices.ContainsFunc(field.Steps, func(s doc.Step) bool { return s.Deep }) {
		field.Steps = path[len(path)-len(field.Steps):]
	}

	s.out.Open(doc.List, span.Start)
	next, count, skipped := outer.part.Start, 0, 0
	for _, piece := range pieces {
		text := strings.TrimSpace(piece)
		start := next + strings.Index(piece, text)
		if next += len(piece) + len(separator); text == "" {
			skipped++
			continue
		}
		for ; skipped > 0 && s.schema.IsTuple(doc.Path{Steps: field.Steps}); skipped-- {
			s.out.Scalar(doc.Null, span, "null")
			count++
		}
		step := doc.Step{Op: doc.ByIndex, Index: count}
		it := item{outer.whole, doc.Span{Start: start, End: start + len(text)}, separators, s.column(split, field.Then(step))}
		if inner := at.enter(step); inner.split() != nil {
			s.list(it, it.span(), inner, append(path, step))
		} else {
			s.items[uint32(s.out.Len())] = it
			s.emit(s.out, s.readItem(it, text), append(path, step))
		}
		count, skipped = count+1, 0
	}
	s.out.Close(span.End)
}

// column returns what is known of the items in one place of a split's lists.
func (s *splitter) column(split *Split, at doc.Path) *column {
	place := at.String()
	if s.columns[place] == nil {
		col := &column{path: split.Path.Then(doc.Step{Op: doc.AnyItem}).Steps, numeric: true}
		col.types = types(s.schema.Scalars(at))
		if col.wantsNumbers() || s.marks == comma {
			col.commas = doc.Number
		}
		s.columns[place] = col
	}
	return s.columns[place]
}

func (s *splitter) readItem(it item, text string) cell {
	c := cell{at: it.span(), text: text}
	if it.whole.Kind() == doc.Number {
		c.kind = doc.Number
	}
	return s.read(it.column, c)
}

// itemLiteral is [doc.File.Literal] for an item. It encodes the whole scalar, and
// returns the item's share if the rest is as it was.
func (s *splitter) itemLiteral(it item, text string, literal func(doc.Value, string) (string, error)) (string, error) {
	for _, separator := range it.separators {
		if strings.Contains(text, separator) {
			return "", fmt.Errorf("%s contains %s, which separates the items of this list", doc.Quote(text), doc.Quote(separator))
		}
	}
	if got := s.read(it.column, cell{text: strings.TrimSpace(text)}); text == "" || got.text != text || got.fault != "" || got.kind < doc.Number ||
		got.kind == doc.Number && !doc.IsNumericID(text) {
		return "", fmt.Errorf("%s would not be read as it is written in this list; give its items the type \"string\" in the schema", doc.Quote(text))
	}
	old, source, whole, at := it.whole.Text(), s.file.Source, it.whole.Span(), it.span()
	written, err := literal(it.whole, old[:it.part.Start]+text+old[it.part.End:])
	if err != nil {
		return "", err
	}
	written, keepsStart := strings.CutPrefix(written, source[whole.Start:at.Start])
	written, keepsEnd := strings.CutSuffix(written, source[at.End:whole.End])
	if !keepsStart || !keepsEnd {
		return "", errors.New("the whole list would need other quotes; put it in double quotes first")
	}
	return written, nil
}
