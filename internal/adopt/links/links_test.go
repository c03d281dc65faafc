package links_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/doc"
)

func parse(t *testing.T, source string) doc.Value {
	t.Helper()
	d, fault := doc.ParseJSON(doc.NewFile("game.json", source), doc.Strict)
	if fault != nil {
		t.Fatal(fault)
	}
	return d.Root()
}

// kinds reads an object of lists. An entry is its own id, or has one in "id".
func kinds(t *testing.T, source string) (found []links.Kind) {
	t.Helper()
	for name, entries := range parse(t, "{"+source+"}").Members() {
		k := links.Kind{Name: name}
		for entry := range entries.Children() {
			k.Entries = append(k.Entries, entry)
			if id, ok := entry.ID(); ok {
				k.IDs = append(k.IDs, id)
			} else if id, ok := entry.Get("id").ID(); ok {
				k.IDs, k.IDPath = append(k.IDs, id), doc.Path{}.Child("id")
			}
		}
		found = append(found, k)
	}
	return found
}

// rows gives a kind "x" one entry for each value of a field.
func rows(field, values string) string {
	var entries []string
	for v := range strings.FieldsSeq(values) {
		entries = append(entries, fmt.Sprintf("{%q: %s}", field, v))
	}
	return `"x": [` + strings.Join(entries, ",") + "]"
}

func TestInfer(t *testing.T) {
	const (
		items = `"item": ["axe", "bow", "club", "dagger", "sword", "shield"], `
		ten   = `[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], `
	)
	for _, c := range []struct{ name, game, want string }{
		{"values", items + rows("holds", `"axe" "bow" "club" null`), "holds item 3/3"},
		{"nested lists", items + rows("sets", `[["axe","bow"],["club"]]`), "sets[*][*] item 3/3"},
		{"keys", items + rows("cost", `{"axe":1,"bow":2} {"club":3}`), "cost.*~ item 3/3"},
		{"keys under numbers", items + rows("at", `{"1":{"axe":1},"5":{"bow":2,"club":1}}`), "at.*.*~ item 3/3"},
		{"tuples", items + rows("parts", `[["axe",1],["bow",2],["club",9]]`), "parts[*][0] item 3/3"},
		{"tuples of text", items + rows("use", `["axe","chop"] ["bow","shoot"] ["club","bash"] ["axe","throw"]`), "use[0] item 4/4"},
		{"a tie", items + `"icon": ["axe", "bow"], ` + rows("gift", `"axe" "bow"`), "gift item|icon 2/2"},
		{"the type of a thing", items + `"icon": ["axe"], ` + rows("items", `[{"type":"axe"}]`), "items[*].type item 1/1"},
		{"one or a list", items + rows("items", `"axe" ["bow","club"]`), "items item 1/1 ^(.+)$; items[*] item 2/2"},
		{"one id beside lists", items + rows("gift", `"axe" ["bow","club"]`), "gift item 1/1 ^(.+)$; gift[*] item 2/2"},
		{"one list beside ids", items + rows("gift", `"axe" "bow" ["club","sheild"]`), "gift item 2/2 ^(.+)$; gift[*] item 1/2"},
		{"an id and a list that only convince together", items + rows("gift", `"axe" ["bow"]`), "gift item 1/1 ^(.+)$; gift[*] item 1/1"},
		{"a word beside lists", items + rows("gift", `"whatever" ["bow","club"]`), "gift[*] item 2/2"},
		{"a numbered sibling with slips", items + `"x": [{"Drop 1": "axe", "Drop 2": "sheild"}, {"Drop 1": "bow", "Drop 2": "axe", "Drop 3": "daggre"}]`,
			`["Drop 1"] item 2/2; ["Drop 2"] item 1/2; ["Drop 3"] item 0/1`},
		{"a numbered sibling of other words", items + `"x": [{"arg1": "axe", "arg2": "bow"}, {"arg1": "club", "arg2": "north"}]`, "arg1 item 2/2"},
		{"a numbered sibling of amounts", items + `"x": [{"arg1": "axe", "arg2": 1}, {"arg1": "club", "arg2": 2}]`, "arg1 item 2/2"},
		{"numbered siblings that disagree", items + `"spell": ["zap", "heal"], "x": [{"a1": "axe", "a2": "zap", "a3": "bow"}, {"a1": "club", "a2": "heal"}]`,
			"a1 item 2/2; a2 spell 2/2"},
		{"numbered siblings of numbers", `"types": ` + ten + `"x": [{"type1": 1, "type2": 4}, {"type1": 2}, {"type1": 3}]`, "type1 types 3/3; type2 types 1/1"},
		{"a union", items + `"spell": ["zap", "heal", "burn"], ` + rows("gift", `"axe" "bow" "club" "sword" "zap" "heal"`), "gift item|spell 6/6"},
		{"one stray is no union", items + `"spell": ["zap"], ` + rows("gift", `"axe" "bow" "club" "sword" "shield" "zap"`), "gift item 5/6"},
		{"none", items + rows("item", `"axe" "" "none" "STR_NONE" 0 -1`), `item item 1/1 ["" "-1" "0" "STR_NONE" "none"]`},
		{"a repeated slip stays a finding", items + rows("item", `"axe" "bow" "club" "sheild" "sheild"`), "item item 3/5"},
		{"a slip like a placeholder stays a finding", `"item": ["axe", "bow", "randoms"], ` + rows("item", `"axe" "bow" "random"`), "item item 2/3"},
		{"unrelated words", items + rows("mood", `"axe" "bow" "club" "sad" "glad" "angry" "calm"`), ""},
		{"one everyday word", items + rows("greeting", `"bow" "bow" "bow"`), ""},
		{"one coined word", `"map": ["cave_2"], ` + rows("then", `"cave_2"`), "then map 1/1"},
		{"an entry's own id and name", items + `"recipe": [{"id": "axe", "name": "bow", "icon": "axe"},
			{"id": "bow", "name": "club", "icon": "bow"}, {"id": "club", "name": "axe", "icon": "club"}]`, ""},
		{"the name picks the kind", items + `"icon": ["axe", "bow"], ` + rows("item", `"axe" "bow"`), "item item 2/2"},
		{"a mod", items + `"x": [{"item": "axe", "needsItem": "bow", "givesItem": "club"}, {"item": "pike", "needsItem": "net", "givesItem": "oar"},
			{"item": "mace", "needsItem": "whip", "givesItem": "lance"}]`, "item item 1/3?; needsItem item 1/3?; givesItem item 1/3?"},
		{"a namespace", items + rows("gives", `"core:axe" "core:bow" "core:club" "other:gem"`), "gives item 3/3 ^core:(.+)$"},
		{"an optional namespace", items + rows("gives", `"core:axe" "core:bow" "club" "#core:tools"`), "gives item 3/3 ^(?:core:)?([^:#]+)$"},
		{"ids with a namespace", `"item": ["my:axe", "my:bow"], ` + rows("gives", `"my:axe" "my:bow" "core:gem" "core:ore"`), "gives item 2/2 ^(my:.+)$"},
		{"file names", items + rows("gives", `"res://i/axe.tres" "res://i/bow.tres" "res://i/club.tres"`), `gives item 3/3 ^res://i/(.+)\.tres$`},
		{"a name of the engine's", items + rows("item", `"axe" "bow" "club" "Land" "Land" "sheild"`), `item item 3/4 ["Land"]`},
		{"a rare stranger stays a finding", items + rows("item", `"axe" "bow" "club" "sword" "Land"`), "item item 4/5"},
		{"a name alone", items + rows("item", `"axe" "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l"`), ""},
		{"a sibling chooses", items + `"spell": ["zap", "heal"], ` + rows("gifts", `[{"type":"item","id":"axe"},{"type":"spell","id":"zap"},{"type":"item","id":"bow"},{"type":"gold","id":"lots"}]`),
			"gifts[?@.type == 'item'].id item 2/2; gifts[?@.type == 'spell'].id spell 1/1"},
		{"a column chooses among numbers", `"item": ` + ten + `"spell": ` + ten + `"x": [{"reward_type": "item", "reward_id": 1}, {"reward_type": "item", "reward_id": 2},
			{"reward_type": "spell", "reward_id": 2}, {"reward_type": "gold", "reward_id": 500}]`,
			"reward_id item 2/2 when self.reward_type == 'item'; reward_id spell 1/1 when self.reward_type == 'spell'"},
		{"one key at many depths", items + rows("t", `{"item":"axe","then":{"item":"bow","then":{"item":"club"}}}`), "..item item 3/3"},
		{"an index is nothing to refer to", items + `"index": ["axe", "bow", "club"], ` + rows("holds", `"axe" "bow" "club"`), "item 3/3; holds item 3/3"},
		{"numbers alone", `"types": ` + ten + rows("power", "1 2 3 4 5 6"), ""},
		{"a named column", `"types": ` + ten + `"moves": ` + ten + rows("type_id", "1 2 2"), "type_id types 3/3"},
		{"camel case and zero", `"Items": ` + ten + rows("itemId", "0 4 7"), `itemId Items 2/2 ["0"]`},
		{"a shortened name", `"pokemon_species": ` + ten + rows("species_id", "1 2"), "species_id pokemon_species 2/2"},
		{"a role", `"pokemon_species": ` + ten + rows("evolves_from_species_id", "1 2"), "evolves_from_species_id pokemon_species 2/2"},
		{"an absent table", `"classes": ` + ten + rows("damage_class_id", "1 2 3 1 2 3 1 2 3"), ""},
		{"a parent", `"x": [{"id": 1, "parent_id": 0}, {"id": 2, "parent_id": 1}]`, `parent_id x 1/1 ["0"]`},
		{"amounts among text", `"types": ` + ten + rows("args", `[1,2,3,4,5,6,7,8,9] ["a","b","c","d","e","f","g","h","i","j"]`), ""},
		{"none as another kind has it", `"item": ` + ten + `"y": [{"itemId": 0}, {"itemId": 2}], ` + rows("itemId", "4 7"), `itemId item 1/1 ["0"]; itemId item 2/2 ["0"]`},
		{"large numbers under another kind's name", `"stat": [20417, 20533, 31208], "skill": [20417], ` + rows("skillIds", "20417 20533 31208"), ""},
		{"a numbered sibling with a name of the engine's", items + `"x": [{"a1": "axe", "a2": "bow"}, {"a1": "bow", "a2": "Land"}, {"a1": "club"}, {"a1": "sword"}, {"a1": "Land"}, {"a1": "Land"}]`,
			`a1 item 4/4 ["Land"]; a2 item 1/1 ["Land"]`},
		{"a plural in -ves", `"wolf": ` + ten + rows("wolves", "[1,2] [3]"), "wolves[*] wolf 3/3"},
		{"a plural of a word in -e", `"house": ` + ten + rows("houses", "[1,2] [3]"), "houses[*] house 3/3"},
		{"a plural of a word in -ie", `"goalie": ` + ten + rows("goalies", "[1,2] [3]"), "goalies[*] goalie 3/3"},
		{"a name after an acronym", `"house": ` + ten + rows("NPCHouseId", "1 7 9"), "NPCHouseId house 3/3"},
		{"large numbers", `"item": [20417, 20533, 31208], ` + rows("drop", "20417 20533 31208"), "drop item 3/3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, l := range links.Infer(kinds(t, c.game), links.Setting{}) {
				line := strings.TrimSpace(fmt.Sprintf("%s %s %d/%d %s", l.Path, strings.Join(l.To, "|"), l.Resolved, l.Values, l.Pattern))
				if len(l.Allow) > 0 {
					line += fmt.Sprintf(" %q", l.Allow)
				}
				if l.When != "" {
					line += " when " + l.When
				}
				if l.Proposed {
					line += "?"
				}
				got = append(got, line)
			}
			if diff := cmp.Diff(c.want, strings.Join(got, "; ")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestMapPaths(t *testing.T) {
	for _, c := range []struct{ name, values, want string }{
		{"a record", `{"hp":1,"mp":2} {"hp":3,"mp":4}`, ""},
		{"a record of many types", `{"MAX_HP":1,"FULL_NAME":"a"}`, ""},
		{"numbers, then ids", `{"0":{"STR_A":1},"5":{"STR_B":2}}`, "f f.*"},
		{"inside a list", `[{"cost":{"core:ore":1}}]`, "f[*].cost"},
		{"keys that differ", `{"a":1,"b":1} {"c":1,"d":1} {"e":1,"f":1} {"g":1,"h":1}`, "f"},
		{"a legend", `{"a":1,"b":"x","c":1,"d":[],"e":1,"f":"x","g":1,"h":1,"i":"x","j":1,"k":1,"l":1,"m":1,"n":1,"#":1,".":1}`, "f"},
		{"records by name", `{"a":{"x":1},"b":{"x":1},"c":{"x":1},"d":{"x":1},"e":{"x":1}}`, "f"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, path := range links.MapPaths(kinds(t, rows("f", c.values))[0].Entries) {
				got = append(got, path.String())
			}
			if diff := cmp.Diff(c.want, strings.Join(got, " ")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
