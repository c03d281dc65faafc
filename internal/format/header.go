package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// sampleRows is how far into a table its header and its separator are looked for.
const sampleRows = 50

// maxTitleRows bounds a title whose rows have several cells, as data's do.
const maxTitleRows = 4

// A column is a header, and what is known of the cells under it.
type column struct {
	header  cell
	path    []doc.Step // from the row
	types   types
	numeric bool
	marks   mark
	split   bool     // its cells stay text until they are split
	commas  doc.Kind // of a cell such as "10,20"; absent if nothing settles that
}

// A shape is the header as a tree: a column, or else the members or items that
// columns fill.
type shape struct {
	step     doc.Step
	first    int      // the first column at or below here
	kind     doc.Kind // absent for a column
	fixed    bool     // a list whose items the schema tells apart by their place
	children []*shape
}

// findHeader returns the index of the row that names the columns. Only narrower
// rows are ever passed over as a title: rows of one cell, a sparse row of group
// names, or a few rows and then an empty one. With a schema, the header is the row
// that names its fields.
func (t *table) findHeader() int {
	rows := t.rows[:min(len(t.rows), sampleRows)]
	guess, above := 0, 0 // above is the width of the widest row so far
	for i, r := range rows {
		width := r.filled()
		if width > above && t.schema != nil && 2*r.count(t.namesField) > width {
			return i
		}
		// A row of group names is sparse, but in CSV as long as the header.
		isGroups := i > 0 && 2*above <= width && (t.separator == 0 || len(rows[i-1].cells) >= len(r.cells))
		isTitle := above == 1 || i <= maxTitleRows && (isGroups || r.afterGap && above < width)
		if guess == 0 && i > 0 && isTitle && width > 1 && headsTable(r, rows[i+1:]) {
			guess = i
		}
		above = max(above, width)
	}
	return guess
}

// namesField reports whether the schema or the manifest knows a header. Most
// tables have an "id", whether or not they say so.
func (t *table) namesField(c cell) bool { return t.names(c, append(t.fieldsAt(nil), "id")) }

// names reports whether a header is for one of some fields.
func (t *table) names(c cell, fields []string) bool {
	if c.text == "" {
		return false
	}
	name := t.parseHeader(strings.TrimSpace(c.text))[0].Name
	return slices.ContainsFunc(fields, func(field string) bool { return strings.EqualFold(field, name) })
}

// cursorAt returns the layout's cursor for a path from a row.
func (t *table) cursorAt(path []doc.Step) cursor {
	at := t.layout.top(doc.List).enter(doc.Step{Op: doc.ByIndex})
	for _, step := range path {
		at = at.enter(step)
	}
	return at
}

// fieldsAt returns the keys that the schema and the manifest name at a path from a row.
func (t *table) fieldsAt(path []doc.Step) []string {
	names := t.cursorAt(path).names()
	if t.schema != nil {
		names = append(names, t.schema.Fields(doc.Path{Steps: path})...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// matchCase gives each name in the headers the letter case of the field that it
// matches, unless two headers or two fields differ only in that.
func (t *table) matchCase(columns []*column, depth int) {
	columns = xslices.Filter(columns, func(col *column) bool { return col != nil && depth < min(len(col.path), doc.MaxDepth) })
	folded := func(col *column) doc.Step {
		return doc.Step{Name: strings.ToLower(col.path[depth].Name), Index: col.path[depth].Index}
	}
	for _, group := range xslices.GroupBy(columns, folded) {
		path := group[0].path
		name := path[depth].Name
		if slices.ContainsFunc(group, func(col *column) bool { return col.path[depth].Name != name }) {
			continue
		}
		fields := slices.DeleteFunc(t.fieldsAt(path[:depth]), func(field string) bool { return !strings.EqualFold(field, name) })
		if len(fields) == 1 {
			for _, col := range group {
				col.path[depth].Name = fields[0]
			}
		}
		t.matchCase(group, depth+1)
	}
}

// headsTable reports whether r is all names, over rows that mostly have several cells.
func headsTable(r row, below []row) bool {
	wide := xslices.Count(below, func(b row) bool { return len(b.cells) > 1 })
	return 2*wide > len(below) && r.count(isNumber) == 0
}

// parseHeader returns the path that a header stands for. Whatever is not a plain path,
// such as "Max HP" or "No.", is one key.
func (t *table) parseHeader(text string) []doc.Step {
	key := []doc.Step{{Name: text}}
	if t.schema != nil && slices.ContainsFunc(t.schema.Fields(doc.Path{}), func(field string) bool { return strings.EqualFold(field, text) }) {
		return key
	}
	if steps := plainPath(text); steps != nil {
		return steps
	}
	var steps []doc.Step
	for part := range strings.SplitSeq(text, ".") {
		if part == "" || part != strings.TrimSpace(part) {
			return key
		}
		if len(steps) > doc.MaxDepth {
			break // enough for the header to be refused
		}
		inner := plainPath(part)
		if inner == nil {
			inner = []doc.Step{{Name: part}}
		}
		steps = append(steps, inner...)
	}
	return steps
}

func plainPath(text string) []doc.Step {
	p, err := doc.ParsePath(text)
	if err != nil || p.Keys || len(p.Steps) == 0 || p.Steps[0].Op != doc.ByName || text[0] == '.' ||
		slices.ContainsFunc(p.Steps, func(s doc.Step) bool { return s.Deep || s.IsWildcard() || s.Index < 0 }) {
		return nil
	}
	return p.Steps
}

// readHeader fills in the columns and returns the shape of a row. A column with
// no header, or with a faulty one, is nil.
func (t *table) readHeader(h headerBlock) *shape {
	columns := make([]*column, len(h.header.cells))
	for i, c := range h.header.cells {
		if c.text = strings.Join(strings.Fields(c.text), " "); !c.empty() && t.layout.Texts {
			columns[i] = textColumn(c)
		} else if !c.empty() {
			columns[i] = &column{header: c, path: t.parseHeader(c.text)}
		}
	}
	t.matchCase(columns, 0)
	top := &shape{kind: doc.Object}
	t.columns = make([]*column, len(columns))
	for i, col := range columns {
		switch {
		case col == nil:
		case col.header.fault != "":
			t.report(col.header.at, nil, diag.Syntax, "%s", col.header.fault)
		case len(col.path)+2 > doc.MaxDepth:
			t.report(col.header.at, nil, diag.Limit, "this header nests past the limit of %d", doc.MaxDepth)
		default:
			col.types, col.split = cmp.Or(col.types, types(t.schema.Scalars(doc.Path{Steps: col.path}))), t.cursorAt(col.path).split() != nil
			switch kind := declaredKind(h.types.cell(i)); {
			case col.types != 0:
			case kind == doc.Number, kind == doc.String:
				col.types = typeOf(kind) | typeOf(doc.Null)
			case kind == doc.List:
				col.commas = doc.String
			}
			if other := t.place(top, col, i); other != nil {
				t.reportClash(col, other)
			} else {
				t.columns[i] = col
			}
		}
	}
	return top
}

// place adds column i to a shape, or returns the column that is in its way.
func (t *table) place(s *shape, col *column, i int) (other *column) {
	for depth, step := range col.path {
		kind := doc.Object
		if step.Op == doc.ByIndex {
			kind = doc.List
		}
		if s.first == i {
			s.kind = kind
			s.fixed = kind == doc.List && t.schema.IsTuple(doc.Path{Steps: col.path[:depth]})
		}
		if s.kind != kind {
			return t.columns[s.first]
		}
		at := slices.IndexFunc(s.children, func(c *shape) bool { return c.step == step })
		if at >= 0 {
			s = s.children[at]
			continue
		}
		child := &shape{step: step, first: i}
		s.children = append(s.children, child)
		if kind == doc.List {
			slices.SortFunc(s.children, func(a, b *shape) int { return cmp.Compare(a.step.Index, b.step.Index) })
		}
		s = child
	}
	return t.columns[s.first] // nil if the place is new
}

func (t *table) reportClash(col, other *column) {
	name := doc.Quote(col.header.text)
	f := t.file.Errorf(col.header.at, diag.DuplicateKey, "the headers %s and %s give one field two different types; rename one of them", doc.Quote(other.header.text), name)
	if slices.Equal(col.path, other.path) {
		f = t.file.Errorf(col.header.at, diag.DuplicateKey, "the header %s is here twice; rename one, or make a list with %s and %s",
			name, doc.Quote(col.header.text+"[0]"), doc.Quote(col.header.text+"[1]"))
	}
	f.Related = []diag.Note{{Location: t.file.Locate(other.header.at), Message: "the other is here"}}
	t.findings = append(t.findings, f)
}
