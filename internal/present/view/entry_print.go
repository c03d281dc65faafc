package view

import (
	"cmp"
	"path"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/present/print"
)

// The headings of the fields that hold only carried, or only barred, references.
const (
	carriedHeading = "Comes with"
	barredHeading  = "Barred from"
)

// Print writes the entry as a sheet, and then what refers to it.
func (v Entry) Print(out *print.Printer) {
	out.Line(print.Strong.Of(v.title()), print.Faint.Of("  "+v.String()))
	out.Line()

	headings := v.headings()
	annotations := v.annotations(headings)
	switch {
	case v.entry.Kind.Setting.Unopened():
	case len(headings) == 0:
		out.Sheet(v.Value, annotations)
		out.Line()
	default:
		sections := map[string][]doc.Value{}
		for member := range v.Value.Children() {
			sections[headings[member]] = append(sections[headings[member]], member)
		}
		for _, heading := range []string{"", carriedHeading, barredHeading} {
			if len(sections[heading]) == 0 {
				continue
			}
			if heading != "" {
				out.Line(print.Strong.Of(heading))
			}
			out.Members(sections[heading], annotations)
			out.Line()
		}
	}

	v.printSources(out)
	if len(v.ReferencedBy) == 0 {
		out.Linef("No entry refers to it.")
		return
	}
	out.Line(print.Strong.Of("Referred to by"))
	var rows [][]print.Span
	for _, l := range v.ReferencedBy {
		from := cmp.Or(l.title(), path.Base(l.File))
		rows = append(rows, []print.Span{print.Plain.Of(from), print.Label.Of(l.Path), print.Faint.Of(l.String())})
	}
	out.Table("  ", rows)
}

// headings returns the entry's fields that go under a heading.
func (v Entry) headings() map[doc.Value]string {
	of := map[doc.Value]string{}
	for _, l := range v.References {
		if l.Barred {
			of[l.at.Member()] = barredHeading
		} else if l.Carried {
			of[l.at.Member()] = carriedHeading
		}
	}
	headings := map[doc.Value]string{}
	for member := range v.Value.Children() {
		if heading := sharedHeading(member, of); heading != "" && member.Key().Exists() {
			headings[member] = heading
		}
	}
	return headings
}

// sharedHeading returns the heading that v, or else everything in it, has.
func sharedHeading(v doc.Value, of map[doc.Value]string) string {
	heading := of[v]
	if heading != "" {
		return heading
	}
	for child := range v.Children() {
		next := sharedHeading(child, of)
		if next == "" || heading != "" && next != heading {
			return ""
		}
		heading = next
	}
	return heading
}

func (v Entry) annotations(headings map[doc.Value]string) print.Annotations {
	a := print.Annotations{Glosses: map[doc.Value]print.Span{}, Texts: map[doc.Value]string{}, Below: map[doc.Value][]string{}}
	for text := range v.Value.All() {
		if filled := v.entry.Filled(text); filled != text.Text() { // by an entry that names this key
			a.Texts[text] = filled
		}
	}
	for _, text := range v.entry.Texts() {
		a.Texts[text] = v.entry.Filled(text)
	}
	for _, keyed := range v.entry.Keyed {
		delete(a.Texts, keyed.At)
		for text := range keyed.Key.Value.All() {
			if text.Kind() == doc.String {
				a.Below[keyed.At] = append(a.Below[keyed.At], text.PathFrom(keyed.Key.Value).String()+": "+v.entry.Filled(text))
			}
		}
	}
	for _, l := range v.References {
		field := l.at.Member()
		for field.Exists() && field.Parent() != v.Value {
			field = field.Parent()
		}
		switch unmarked := l.Barred && headings[field] == ""; {
		case l.to == nil:
			a.Glosses[l.at] = print.Bad.Of("not found")
			continue
		case unmarked && l.named():
			a.Glosses[l.at] = print.Caution.Of(l.Name + ", barred")
		case unmarked:
			a.Glosses[l.at] = print.Caution.Of("barred")
		case l.named():
			a.Glosses[l.at] = print.Faint.Of(l.Name)
		}
		for _, text := range l.to.Texts() {
			if l.Carried && text != l.to.Value.Get("name") {
				a.Below[l.at] = append(a.Below[l.at], l.to.Text(text))
			}
		}
	}
	return a
}
