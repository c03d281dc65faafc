package adopt

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
)

// A leniency applies if this many files need it, and a tenth of those with one extension.
const enoughForLeniency = 3

// A leniency allows what some games' readers accept, though the format does not.
type leniency func(format.Source) format.Source

func withComments(src format.Source) format.Source {
	src.HashComments = true
	return src
}

func loosely(src format.Source) format.Source {
	src.Syntax = src.Syntax.Loose()
	return src
}

func looselyWithComments(src format.Source) format.Source { return loosely(withComments(src)) }

// rereadLeniently reads files again in the way that the game's own reader seems to.
func rereadLeniently(fsys fs.FS, found []*file) {
	for _, same := range xslices.GroupBy(found, func(f *file) format.Syntax { return f.Syntax }) {
		var needed leniency
		switch syntax := same[0].Syntax; {
		case syntax.IsTable(): // each on its own, since another's "#" may start a colour
			needed, same = withComments, xslices.Filter(same, hasCommentRow)
		case syntax.Loose() != "":
			needed = leniencyOf(fsys, same)
		}
		if needed == nil {
			continue
		}
		for i, fresh := range par.Map(same, func(f *file) *file { return readOne(fsys, needed(f.Source)) }) {
			if fresh != nil {
				*same[i] = *fresh
			}
		}
	}
}

// leniencyOf returns the least leniency that too many files need for it to be a typo, or nil.
func leniencyOf(fsys fs.FS, found []*file) (needed leniency) {
	sizes := map[string]int{}
	for _, f := range found {
		sizes[extension(f.Name)]++
	}
	broken := xslices.Filter(found, func(f *file) bool { return !f.root.Exists() })
	for _, take := range []leniency{withComments, loosely, looselyWithComments} {
		fixed := xslices.Filter(broken, func(f *file) bool {
			fresh := parse(fsys, take(f.Source))
			return fresh != nil && fresh.root.Exists()
		})
		if len(fixed) < enoughForLeniency || !slices.ContainsFunc(xslices.GroupBy(fixed, func(f *file) string { return extension(f.Name) }), func(same []*file) bool {
			return 10*len(same) >= sizes[extension(same[0].Name)]
		}) {
			continue
		}
		if needed != nil {
			return looselyWithComments
		}
		isFixed := setOf(fixed)
		needed, broken = take, slices.DeleteFunc(broken, func(f *file) bool { return isFixed[f] })
	}
	return needed
}

// hasCommentRow reports whether a table of several columns has a row with nothing but
// a comment after "#".
func hasCommentRow(f *file) bool {
	rows := children(f.root)
	return slices.ContainsFunc(rows, func(row doc.Value) bool { return row.Len() > 1 }) && slices.ContainsFunc(rows, func(row doc.Value) bool {
		return row.Len() == 1 && strings.HasPrefix(children(row)[0].Text(), "#")
	})
}

// skipHeaders leaves out the rows that only repeat their table's header, for whoever
// has scrolled past it.
func (k *kind) skipHeaders() {
	if !k.parts[0].file.Syntax.IsTable() {
		return
	}
	isTitle := func(cell doc.Value) bool { return cell.Text() == keyText(cell) }
	i := slices.IndexFunc(k.entries, func(row doc.Value) bool {
		titles := xslices.Count(children(row), isTitle)
		return titles > 1 && 2*titles > row.Len()
	})
	if i < 0 {
		return
	}
	column := keyText(xslices.Filter(children(k.entries[i]), isTitle)[0])
	k.entries = xslices.Filter(k.entries, func(row doc.Value) bool { return row.Get(column).Text() != column })
	k.where = append(slices.Clip(k.where), links.Field("self", column)+" != "+links.Literal(column))
}
