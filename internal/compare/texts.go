package compare

import (
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
)

// A Text is one with placeholders that players now read differently. A text with none is
// only a [Field].
type Text struct {
	Kind     string `json:"kind"`
	ID       string `json:"id"`
	Path     string `json:"path"`
	Language string `json:"language,omitempty"` // if the value at Path is a key of translations
	Old      string `json:"old"`
	New      string `json:"new"`
}

// A reading is a text as an entry fills it in.
type reading struct {
	textPlace
	text   string
	filled bool
}

type textPlace struct{ path, language string }

func (d *Diff) compareTexts() {
	for _, p := range d.pairs {
		if !p.old.HasFilledText() && !p.new.HasFilledText() {
			continue
		}
		before := map[textPlace]reading{}
		for _, r := range readings(p.old) {
			before[r.textPlace] = r
		}
		for _, now := range readings(p.new) {
			if was, ok := before[now.textPlace]; ok && was.text != now.text && (was.filled || now.filled) {
				d.Texts = append(d.Texts, Text{p.new.Kind.Name, p.new.ID, now.path, now.language, was.text, now.text})
			}
		}
	}
}

// readings returns an entry's strings, and those of the keys that it fills in its own
// way. A text that an error has left unfilled is not among them.
func readings(e *project.Entry) (all []reading) {
	add := func(v doc.Value, place textPlace) {
		text := e.Filled(v)
		all = append(all, reading{place, unixLines(text), text != v.Text()})
	}
	for v := range e.Value.All() {
		if path := v.PathFrom(e.Value); v.Kind() == doc.String && (e.Filled(v) != v.Text() || !e.IsInvalid(path)) {
			add(v, textPlace{path: path.String()})
		}
	}
	for _, keyed := range e.Keyed {
		if e.FillsInAlike(keyed.Key) { // so the key's own entry mentions it
			continue
		}
		for v := range keyed.Key.Value.All() {
			if v.Kind() == doc.String {
				add(v, textPlace{keyed.At.PathFrom(e.Value).String(), v.PathFrom(keyed.Key.Value).String()})
			}
		}
	}
	return all
}
