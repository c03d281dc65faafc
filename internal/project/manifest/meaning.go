package manifest

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
)

// A Meaning is what a text in a manifest names, which its schema cannot tell an editor.
type Meaning uint8

// The meanings. A field is one of the kind in whose settings it stands.
const (
	NamesNothing Meaning = iota
	NamesFile            // or a folder, or a glob
	NamesKind
	NamesField
	NamesID // a field, or one of the [IDSources]
)

// IDSources are the places that an id can come from, other than a field.
var IDSources = []string{"$file", "$path", "$key", "$value"}

// MeaningOf returns the meaning of a text or a key, in a manifest that may be unfinished.
// It also returns the name of the kind whose settings hold it, or "".
func MeaningOf(v doc.Value) (_ Meaning, kind string) {
	places := [...][]string{
		NamesFile: {
			"base", "mods.*~", "constants", "formulas", "tests", "kinds.*.files", "kinds.*.schema",
			"defaults.files", "defaults.schema", "fights.rules", "saves.migrations", "saves.schema", "saves.samples",
		},
		NamesKind: {"..refs.*", "..refs.*.kind", "..refs.*[*].kind", "ref_types.*", "ref_types.*.kind", "ref_types.*[*].kind", "fights.*"},
		NamesField: {
			"kinds.*.refs.*~", "kinds.*.text.*~", "kinds.*.split.*~", "kinds.*.merge.*~", "kinds.*.rules[*].at",
			"kinds.*.modifiers", "kinds.*.carries", "kinds.*.bars", "kinds.*.inherit.*", "kinds.*.remove",
		},
		NamesID: {"kinds.*.id", "kinds.*.id.from", "defaults.id", "defaults.id.from"},
	}
	top := v.Doc().Root()
	if steps := v.PathFrom(top).Steps; len(steps) > 1 && steps[0].Name == "kinds" {
		kind = steps[1].Name
	}
	for meaning, paths := range places {
		for _, text := range paths {
			path, _ := doc.ParsePath(text)
			for setting := range path.Select(top) {
				if slices.Contains(slices.Collect(setting.OneOrMany()), v) {
					return Meaning(meaning), kind
				}
			}
		}
	}
	return NamesNothing, kind
}
