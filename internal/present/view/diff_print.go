package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/compare"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/present/print"
)

var changeStyles = map[compare.Change]print.Style{
	compare.Added: print.Good, compare.Removed: print.Bad, compare.Renamed: print.Caution, compare.Changed: print.Caution,
}

const noValue = "(none)"

// isLong reports whether two values read better one above the other.
func (s shift) isLong() bool {
	return s.old != "" && s.new != "" && utf8.RuneCountInString(s.old+s.new) > 60
}

func (it item) print(out *print.Printer) {
	indent := "  "
	head := slices.DeleteFunc([]print.Span{
		changeStyles[it.change].Of(string(it.change)), print.Plain.Of(it.name), print.Faint.Of(it.remark), print.Plain.Of(it.value),
	}, func(s print.Span) bool { return s.Text == "" })
	if len(head) > 0 {
		out.Table(indent, [][]print.Span{head})
		indent = "    "
	}
	var rows [][]print.Span
	for _, s := range it.rows {
		row := []print.Span{print.Label.Of(s.name), print.Plain.Of(cmp.Or(s.old, noValue) + " -> " + cmp.Or(s.new, noValue))}
		if s.isLong() {
			rows = append(rows, []print.Span{print.Label.Of(s.name), print.Plain.Of("   " + s.old)})
			row = []print.Span{{}, print.Plain.Of("-> " + s.new)}
		}
		if s.remark != "" {
			row = append(row, print.Faint.Of(s.remark))
		}
		rows = append(rows, row)
	}
	out.Table(indent, rows)
}

// PrintMarkdown writes the changes for a pull request. All of a user's text is in code
// spans, where it can be no markup, link or mention. Long sections are cut, so that the
// whole fits in a comment.
func (d Diff) PrintMarkdown(out *print.Printer) {
	const room = 48_000 // bytes; GitHub takes 65,536 characters

	out.Linef("## What changes in the game")
	out.Line()
	out.Linef("From %s to %s.", code(d.Old.title()), code(d.New.title()))
	d.printMarkdownCaveats(out)
	sections := d.sections()
	if len(sections) == 0 {
		out.Line()
		out.Linef("%s", d.verdict())
	}
	for _, s := range sections {
		out.Line()
		out.Linef("### %s%s", s.title, code(s.of))
		out.Line()
		lines, left := xslices.FlatMap(s.items, item.markdown), room/len(sections)
		for i, line := range lines {
			if left -= len(line); left < 0 {
				out.Linef("- and %s, which `contentc diff` lists", phrase.Count(len(lines)-i, "more line", "more lines"))
				break
			}
			out.Linef("%s", line)
		}
	}
}

func (d Diff) printMarkdownCaveats(out *print.Printer) {
	for _, c := range d.caveats() {
		out.Line()
		out.Linef("%s%s.", code(c.version), c.says)
		for _, f := range c.errors {
			out.Linef("- %s", code(f.Location.String()+": "+f.Message))
		}
	}
	if len(d.NotCompared) > 0 {
		out.Line()
		out.Linef("**Not fully compared, because of errors:** %s.", code(phrase.List(d.NotCompared, "and")))
	}
}

func (it item) markdown() (lines []string) {
	indent := ""
	if head := words(string(it.change), code(it.name), it.remark, code(it.value)); head != "" {
		lines, indent = append(lines, "- "+head), "  "
	}
	for _, s := range it.rows {
		line := indent + "- " + words(code(s.name)+":", cmp.Or(code(s.old), noValue), "→", cmp.Or(code(s.new), noValue))
		if s.remark != "" {
			line += " (" + s.remark + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

// code returns text as a code span of Markdown, or "" for none.
func code(text string) string {
	const longest = 600 // bytes

	if text = doc.Shorten(text, longest); text == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
