package view

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// An Entry is all that show says of an entry.
type Entry struct {
	identity
	diag.Location
	Value        doc.Value                  `json:"value"`
	Text         map[string]string          `json:"text,omitempty"`
	Translations map[string]json.RawMessage `json:"translations,omitempty"` // by the keys that stand for its texts
	Abstract     bool                       `json:"abstract,omitempty"`
	Sources      []fieldSource              `json:"sources,omitempty"` // if parents or mods have a hand in it
	References   []link                     `json:"references"`
	ReferencedBy []link                     `json:"referenced_by"`
	entry        *project.Entry
}

type identity struct {
	Kind string `json:"kind"` // "" for an id that names nothing, or a place outside entries
	ID   string `json:"id"`
	Name string `json:"name"`
}

// A link is the entry at the other end of a reference, and where the reference
// is written.
type link struct {
	identity
	Path string `json:"path"`
	diag.Location
	Carried bool              `json:"carried,omitempty"`
	Barred  bool              `json:"barred,omitempty"`
	Text    map[string]string `json:"text,omitempty"` // of an entry that is carried
	at      doc.Value
	to      *project.Entry
}

func identify(e *project.Entry) identity {
	return identity{Kind: e.Kind.Name, ID: e.ID, Name: e.Text(e.Value.Get("name"))}
}

// textByPath returns what players read of an entry.
func textByPath(e *project.Entry) map[string]string {
	texts := map[string]string{}
	for _, v := range e.Texts() {
		texts[v.PathFrom(e.Value).String()] = e.Text(v)
	}
	return texts
}

func translations(e *project.Entry) map[string]json.RawMessage {
	byKey := map[string]json.RawMessage{}
	for _, keyed := range e.Keyed {
		byKey[keyed.Key.ID] = e.JSONOf(keyed.Key.Value)
	}
	return byKey
}

// Entry returns the view of an entry, with its references in order of place.
func (p Project) Entry(entry *project.Entry) Entry {
	view := Entry{
		identify(entry), p.placed(entry.Value.Location()), entry.Value, textByPath(entry), translations(entry),
		entry.Abstract, p.sources(entry), p.references(entry), p.referrers(entry), entry,
	}
	byPlace := func(a, b link) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	}
	slices.SortStableFunc(view.References, byPlace)
	slices.SortStableFunc(view.ReferencedBy, byPlace)
	view.ReferencedBy = slices.CompactFunc(view.ReferencedBy, func(a, b link) bool { return a.at == b.at })
	return view
}

// linkTo returns a link that is written at a span of a value inside base.
func (p Project) linkTo(other identity, at doc.Value, span doc.Span, base doc.Value) link {
	return link{identity: other, Path: at.PathFrom(base).String(), Location: p.placed(at.Doc().Locate(span)), at: at}
}

func (p Project) references(entry *project.Entry) []link {
	places := func(paths []manifest.Path) map[doc.Value]bool {
		set := map[doc.Value]bool{}
		for ref := range entry.ReferencesAt(paths) {
			set[ref.At] = true
		}
		return set
	}
	carried, barred := places(entry.Kind.Setting.Carries), places(entry.Kind.Setting.Bars)
	links := []link{}
	for ref := range entry.References() {
		l := p.linkTo(identity{ID: ref.ID}, ref.At, ref.Span(), entry.Value)
		l.Carried, l.Barred = carried[ref.At], barred[ref.At]
		if l.to = ref.To; l.to != nil {
			if l.identity = identify(l.to); l.Carried {
				l.Text = textByPath(l.to)
			}
		}
		links = append(links, l)
	}
	return links
}

// referrers returns the references to an entry, and the code outside it that names it.
func (p Project) referrers(entry *project.Entry) []link {
	links := []link{}
	for _, o := range p.Content.Symbols.Uses(entry) {
		if o.From == entry && (o.Role == project.InCode || o.Role == project.InField && o.Field.Parents) {
			continue
		}
		span, _ := o.Span()
		if o.Role == project.InField {
			span = o.Use().Span()
		}
		l := p.linkTo(identity{}, o.At, span, o.At.Doc().Root())
		if o.From != nil {
			l = p.linkTo(identify(o.From), o.At, span, o.From.TopOf(o.At))
		}
		if o.Role == project.InCode && o.Spell != nil { // a text takes it in, which is at no path
			l.Path = ""
		}
		if o.Role == project.InTest { // a file of checks is listed once
			if l.Path = ""; len(links) > 0 && links[len(links)-1].File == l.File {
				continue
			}
		}
		links = append(links, l)
	}
	return links
}

// named reports whether the name says more than the id does.
func (i identity) named() bool { return i.Name != "" && i.Name != i.ID }

// title returns "kind id (Name)", without the parts that the entry lacks.
func (i identity) title() string {
	title := i.Kind
	if i.ID != "" {
		title += " " + i.ID
	}
	if i.named() {
		title += " (" + i.Name + ")"
	}
	return title
}
