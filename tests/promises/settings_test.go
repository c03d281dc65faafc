package promises

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/contentc/contentc/schema"
)

// Each line is the keys of one object, or the choices of one setting.
var documentedSettings = map[string][]string{
	"fight.schema.json": {
		"pools attributes first_turn idle speed slots amount mitigation target gates triggers",
		"max start vital",
		"enemies allies others everyone self actor target",
		"from where by count",
		"hit amount element tags label target when chance",
		"change amount to label target when chance",
		"add duration rank replace label target when chance",
		"remove label target when chance",
		"gauge label target when chance",
		"start label target when chance",
		"stops label when chance tries recovery spend",
		"hit turn status",
		"on every label when effects",
		"start turn_start turn_end hit_dealt hit_taken end",
		"tags actions gates redirects triggers",
		"do when rank",
		"share label when",
		"tags when cost recovery repeat target effects",
		"duration charges slots stacks opposite group",
		"teams everyone time_limit runs vary measures bands",
		"actor name count carries attributes pools",
	},
	"formulas.schema.json": {
		"floor ceil nearest",
		"description inputs value steps range examples",
		"min max fits rising falling",
		"int8 int16 int32 int64 uint8 uint16 uint32 uint64",
		"description min max integer one_of kind default",
		"label when set add mul clamp round modifiers of",
		"formula stage label when set add mul clamp round times reach",
		"self allies enemies",
		"description inputs with is",
	},
	"manifest.schema.json": {
		"format kinds constants formulas rules flows fights saves",
		"base mods",
		"defaults ref_types",
		"needs",
		"files inherit merge operators unapplied override replace remove",
		"parent abstract",
		"replace deep append",
		"append remove add multiply",
		"replace merge",
		"warning ignore",
		"over sources sinks",
		"rules actors actions statuses traits scenarios",
		"version oldest unversioned migrations refs schema samples",
		"files syntax sheet entries where id schema refs rules text modifiers carries bars",
		"json strict-json yaml csv xlsx",
		"source language complete",
		"$file $folder $field",
		"numbers complete ignore placeholders",
		"kind allow pattern as when by ignore acyclic",
		"from pattern as",
		"files unused",
		"name at check message severity",
		"error warning",
	},
	"migration.schema.json": {
		"to steps",
		"rename at table pattern collide when",
		"move to collide when",
		"default value expr when",
		"set value expr when",
		"delete when",
		"keep replace sum",
	},
}

func TestDocumentedSettingsAreStillAllowed(t *testing.T) {
	for name, lines := range documentedSettings {
		data, err := fs.ReadFile(schema.Files, name)
		must(t, err)
		var top any
		must(t, json.Unmarshal(data, &top))
		for _, line := range lines {
			if !allows(top, strings.Fields(line)) {
				t.Errorf("nothing in %s allows all of: %s", name, line)
			}
		}
	}
}

// allows reports whether one "properties" or "enum" of a schema has all the words.
func allows(v any, words []string) bool {
	inner, _ := v.([]any)
	if object, ok := v.(map[string]any); ok {
		keys, _ := object["properties"].(map[string]any)
		choices, _ := object["enum"].([]any)
		if !slices.ContainsFunc(words, func(w string) bool { return keys[w] == nil && !slices.Contains(choices, any(w)) }) {
			return true
		}
		inner = slices.Collect(maps.Values(object))
	}
	return slices.ContainsFunc(inner, func(v any) bool { return allows(v, words) })
}
