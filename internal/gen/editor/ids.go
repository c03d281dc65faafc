package editor

import (
	"encoding/json"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
)

// ids returns the schema of a reference field: an enum of all that it may hold,
// with what each stands for.
func (w *writer) ids(field *project.Ref) object {
	if slices.ContainsFunc(field.Targets, func(k *project.Kind) bool { return k.Setting.Unopened() }) {
		return object{} // files are too many to list
	}
	e := enum{keys: field.Path.Keys, seen: map[any]bool{}}
	for _, sample := range w.forms(field) {
		for id, entry := range field.Keys() {
			part, ok := id, true
			if field.As != nil {
				part, ok = field.Respell(sample, id)
			}
			if ok {
				e.addText(sample.With(part), entry.Kind.Name+" "+entry.Title())
			}
		}
	}
	for _, allowed := range field.Allow {
		e.addText(allowed, "none")
		if !e.keys && (allowed == "true" || allowed == "false") {
			e.add(allowed == "true", "none")
		}
	}
	if !e.keys {
		e.add(nil, "none")
	}
	s := object{"enum": e.values, "enumDescriptions": e.descriptions}
	if len(e.values) == 0 {
		s = object{"not": true}
	}
	switch {
	case field.Pattern != nil, field.When != nil, field.Ignore != nil, field.ToFiles: // other values may be right too
		return suggestion(s)
	case field.OrList:
		return object{"anyOf": []any{s, object{"type": "array"}}}
	}
	return s
}

// forms returns a use for each text that stands around an id in a field. A
// pattern cannot be run backwards, so they are those that the content has.
func (w *writer) forms(field *project.Ref) (found []ref.Use) {
	const most = 8
	if field.Pattern == nil {
		return []ref.Use{{}}
	}
	for _, e := range w.kind.Entries {
		for use := range field.Uses(e.Value) {
			if len(found) < most && !slices.ContainsFunc(found, func(other ref.Use) bool { return other.With("\x00") == use.With("\x00") }) {
				found = append(found, use)
			}
		}
	}
	return found
}

type enum struct {
	keys         bool // only text can stand there
	values       []any
	descriptions []string
	seen         map[any]bool
}

// addText adds an id, and the same as a number.
func (e *enum) addText(id, description string) {
	e.add(id, description)
	if !e.keys && doc.IsNumericID(id) {
		e.add(json.Number(id), description)
	}
}

func (e *enum) add(value any, description string) {
	if !e.seen[value] {
		e.seen[value] = true
		e.values, e.descriptions = append(e.values, value), append(e.descriptions, description)
	}
}
