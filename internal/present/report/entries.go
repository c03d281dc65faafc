package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

const (
	wholeRows = 1000 // a kind with more entries than this is split into pages
	pageRows  = 100
	tallRows  = 40 // fill the window's height
	shades    = 5  // of a number, from its column's least to its greatest
)

// A kindView is a table of entries.
type kindView struct {
	Name, Anchor, Count string
	Groups              []*columnGroup
	Grouped             bool   // some group has a name
	Across              bool   // the entries are few and the fields many, so each entry is a column
	Tall                bool   // its height is known before it is laid out
	LongIDs             bool   // they may need to wrap
	Paper               string // the class that lays it out in print, if it needs one
	Rows                []entryView
	Pages               []kindPage // after the first, whose rows are Rows
	Incomplete          bool       // an error hides some entries
	Unread              []findingView
}

// A kindPage is a run of a long kind's rows.
type kindPage struct {
	Title string
	Rows  []entryView
}

// A columnGroup is a run of columns from one object.
type columnGroup struct {
	Name    string
	Columns []columnView
}

type columnView struct {
	Name  string
	Group string
	Class string // "n" for numbers, "links" for what is no field
	Prose bool   // some cell is long
	Cells []cell
}

// Path returns the column's name in full.
func (c columnView) Path() string {
	if c.Group == "" || c.Class == "links" {
		return c.Name
	}
	return c.Group + "." + c.Name
}

type entryView struct {
	ID, Name, Anchor, Place string
	Abstract                bool
	Flag                    string // the severity of its worst finding
	Cells                   []cell
}

func entriesSection(w *web, paper *paper) *section {
	if len(w.Content.Kinds) == 0 {
		return nil
	}
	// Lists of files say the least, so they come last.
	kinds := slices.Concat(w.Content.DataKinds(), xslices.Filter(w.Content.Kinds, func(k *project.Kind) bool { return k.Setting.Unopened() }))
	views := par.Map(kinds, w.table)
	s := &section{Name: "entries", Count: len(w.entries), Parts: views}
	for _, view := range views {
		s.Links = append(s.Links, token{Text: view.Name, Anchor: view.Anchor})
		if !view.Across {
			view.Paper = paper.class(xslices.FlatMap(view.Groups, func(g *columnGroup) []string { return xslices.Map(g.Columns, columnView.Path) }))
		}
	}
	return s
}

func kindAnchor(name string) string { return anchor("kind", name) }

func (w *web) table(k *project.Kind) *kindView {
	entries := declared(k)
	view := &kindView{
		Name: k.Name, Anchor: kindAnchor(k.Name), Count: phrase.Count(len(entries), "entry", "entries"),
		Tall: len(entries) >= tallRows, Incomplete: !k.Valid(), Unread: w.unread(k),
	}
	var columns []columnView
	if !k.Setting.Unopened() {
		fields, rare := columnsOf(entries)
		columns = xslices.Map(fields, func(f *field) columnView { return w.column(f, entries) })
		if len(rare) > 0 {
			columns = append(columns, w.otherFields(rare, entries))
		}
	}
	if view.Across = len(entries) <= 12 && len(columns) > 12; view.Across {
		// A heading holds all the rows down to the next, so those without one come first.
		slices.SortStableFunc(columns, func(a, b columnView) int { return cmp.Compare(min(len(a.Group), 1), min(len(b.Group), 1)) })
	}
	view.Grouped = slices.ContainsFunc(columns, func(c columnView) bool { return c.Group != "" })
	for _, c := range w.linkColumns(entries) {
		if view.Grouped {
			c.Group = "links"
		}
		columns = append(columns, c)
	}
	for _, c := range columns {
		if n := len(view.Groups); n == 0 || view.Groups[n-1].Name != c.Group {
			view.Groups = append(view.Groups, &columnGroup{Name: c.Group})
		}
		last := view.Groups[len(view.Groups)-1]
		last.Columns = append(last.Columns, c)
	}
	for i, e := range entries {
		row := w.row(e, i)
		row.Cells = xslices.Map(columns, func(c columnView) cell { return c.Cells[i] })
		view.Rows, view.LongIDs = append(view.Rows, row), view.LongIDs || len(row.ID)+len(row.Name) > 16
	}
	view.paginate()
	return view
}

func (w *web) row(e *project.Entry, index int) entryView {
	n := w.entries[e]
	row := entryView{Anchor: n.link.Anchor, Abstract: e.Abstract}
	row.ID, row.Name = label(e, index)
	if !e.Kind.Setting.Unopened() {
		row.Place = w.place(e.Value.Location())
	}
	if len(n.findings) > 0 {
		row.Flag = n.findings[0].Class
	}
	return row
}

func (view *kindView) paginate() {
	if len(view.Rows) <= wholeRows {
		return
	}
	for i, rows := range slices.Collect(slices.Chunk(view.Rows[pageRows:], wholeRows)) {
		first := pageRows + i*wholeRows + 1
		title := fmt.Sprintf("%d to %d: %s … %s", first, first+len(rows)-1, rows[0].ID, rows[len(rows)-1].ID)
		view.Pages = append(view.Pages, kindPage{title, rows})
	}
	view.Rows = view.Rows[:pageRows]
}

// unread returns the first few findings about those of a kind's files that could not be read.
func (w *web) unread(k *project.Kind) (views []findingView) {
	for i, f := range w.Findings {
		if f.Code != diag.Syntax || len(views) == openFindings { // those of syntax come first
			break
		}
		if slices.ContainsFunc(k.Sources, func(s format.Source) bool { return w.file(s.Name) == f.File }) {
			views = append(views, w.viewFinding(i))
		}
	}
	return views
}

func (w *web) column(f *field, entries []*project.Entry) columnView {
	column := columnView{Cells: make([]cell, len(entries))}
	column.Group, column.Name = f.heading()
	numeric, numbers, least, most := true, map[int]float64{}, math.Inf(1), math.Inf(-1)
	for row, v := range f.values {
		if n, err := v.Num(); err == nil && len(w.references(v)) == 0 {
			numbers[row] = n.Float64()
			least, most = min(least, numbers[row]), max(most, numbers[row])
		} else if v.Kind() != doc.Null {
			numeric = false
		}
	}
	if numeric = numeric && len(numbers) > 0; numeric {
		column.Class = "n"
	}
	for row, v := range f.values {
		c := w.cell(entries[row], phrase.Count(v.Len(), "item", "items"), func(p *pen) { p.value(v, true) })
		n, isNumber := numbers[row]
		if share := (n - least) / (most - least); numeric && isNumber && share >= 0 {
			c.Class = fmt.Sprintf("n s%d", int(share*(shades-1)+0.5))
		} else if numeric {
			c.Class = "n"
		}
		column.Cells[row], column.Prose = c, column.Prose || c.Class == "long"
	}
	return column
}

// otherFields returns one column for the fields that too few entries have.
func (w *web) otherFields(fields []*field, entries []*project.Entry) columnView {
	column := columnView{Name: "other fields", Prose: true, Cells: make([]cell, len(entries))}
	byRow := map[int][]*field{}
	for _, f := range fields {
		for row := range f.values {
			byRow[row] = append(byRow[row], f)
		}
	}
	for row, has := range byRow {
		column.Cells[row] = w.cell(entries[row], phrase.Count(len(has), "field", "fields"), func(p *pen) {
			for i, f := range has {
				if i > 0 {
					p.write(token{Text: "\n"})
				}
				p.key(token{Text: f.path.String()})
				p.value(f.values[row], false)
			}
		})
	}
	return column
}

// linkColumns returns the columns of [node.lists] that some entry fills.
func (w *web) linkColumns(entries []*project.Entry) []columnView {
	columns := xslices.Map(new(node).lists(), func(l list) columnView { return columnView{Name: l.Label, Class: "links", Prose: true} })
	for _, e := range entries {
		for i, l := range w.entries[e].lists() {
			c := cell{Class: "links", Tokens: l.Tokens, Count: l.Count}
			if l.Folded() {
				c.Folded = phrase.Count(l.Count, "link", "links")
			}
			columns[i].Cells = append(columns[i].Cells, c)
		}
	}
	return xslices.Filter(columns, func(c columnView) bool { return slices.ContainsFunc(c.Cells, func(c cell) bool { return c.Count > 0 }) })
}

// hint returns an entry's name, and what players read of it.
func hint(e *project.Entry) string {
	lines := []string{cmp.Or(nameOf(e), e.ID) + " (" + e.Kind.Name + ")"}
	for _, v := range e.Texts() {
		if v != e.Value.Get("name") {
			lines = append(lines, e.Text(v))
		}
	}
	return doc.Shorten(strings.Join(lines, "\n"), maxText/2)
}
