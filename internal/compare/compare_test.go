package compare_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/compare"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/testkit"
)

// A tree is files by name. Over another, "" takes a file away.
type tree map[string]string

func load(t *testing.T, layers ...tree) *game.Game {
	t.Helper()
	all, fsys := tree{}, fstest.MapFS{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	for name, text := range all {
		if text != "" {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	g, err := check.Load(fsys, check.Options{Pick: game.Pick{Each: true}})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// lines returns a line for each thing that a diff says.
func lines(d *compare.Diff) (all []string) {
	add := func(parts ...any) { all = append(all, strings.TrimSpace(fmt.Sprintln(parts...))) }
	fields := func(fields []compare.Field) {
		for _, f := range fields {
			old, _ := json.Marshal(f.Old)
			now, _ := json.Marshal(f.New)
			add(f.Path, string(old), string(now))
		}
	}
	for _, e := range d.Entries {
		add(e.Change, e.Kind, e.ID, e.OldID)
		fields(e.Fields)
	}
	for _, c := range d.Constants {
		add("const", c.Path, c.Old, c.New)
	}
	for _, text := range d.Texts {
		add("text", text.ID, text.Path, text.Old, text.New)
	}
	for _, f := range d.Formulas {
		if add("formula", f.Name, f.Change); f.LimitsDiffer() {
			add("most", f.Old.Most.Value, f.New.Most.Value)
		} else if f.Example != nil {
			add(f.Example.Inputs, f.Example.Old, f.Example.New)
		}
	}
	for _, id := range d.Saves.IDs {
		add("save", id.ID, id.Effect, id.To)
	}
	for _, m := range d.Mods {
		add("mod", m.Name, lines(m.Diff))
	}
	for _, part := range d.Hidden {
		add("hidden", part)
	}
	return all
}

func manifest(item, more string) string {
	return `{"format": 1, "kinds": {"item": {"files": "items*"` + item + `}}` + more + `}`
}

func TestGames(t *testing.T) {
	sheet := func(cell string) testkit.Workbook {
		return testkit.Workbook{Sheet: `<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>id</t></is></c><c r="B1" t="inlineStr"><is><t>hp</t></is></c></row>` +
			`<row r="2">` + cell + `</row></sheetData>`}
	}
	const axe = `<c r="A2" t="inlineStr"><is><t>axe</t></is></c>`
	savedAgain := sheet(`<c r="A2" t="s"><v>0</v></c><c r="B2"><v>5.0</v></c>`)
	savedAgain.Texts = "<si><t>axe</t></si>"
	const (
		refs    = `, "refs": {"needs": "item", "cost.*~": "item"}`
		saves   = `, "saves": {"version": "v", "oldest": 1, "refs": {"bag[*]": "item"}}`
		numbers = `, "constants": "c.json", "formulas": "f.json"`
		steps   = `{"step": {"inputs": {"n": {"min": 0, "max": 100}}, "value": "n >= const.at ? 1 : 0"}}`
	)

	for name, c := range map[string]struct {
		manifest string
		old, new tree // the new lies over the old
		want     []string
	}{
		"format, layout and order are no change": {manifest("", ""),
			tree{"items.json": `[{"id": "axe", "hp": 5.0, "say": "a\r\nb"}, {"id": "bow", "hp": 1e1}]`},
			tree{"items.json": "", "items.csv": "hp,id\r\n10,bow\r\n", "items2.yaml": "say: \"a\\nb\"\nhp: 5\nid: axe\n$schema: x"}, nil},
		"a workbook saved again is no change": {manifest("", ""),
			tree{"items.xlsx": sheet(axe + `<c r="B2"><v>5</v></c>`).Zip(t)}, tree{"items.xlsx": savedAgain.Zip(t)}, nil},
		"a cell of a workbook": {manifest("", ""),
			tree{"items.xlsx": savedAgain.Zip(t)}, tree{"items.xlsx": sheet(axe + `<c r="B2"><v>6</v></c>`).Zip(t)},
			[]string{"changed item axe", "hp 5 6"}},
		"an item put into a list leaves the rest alone": {manifest("", ""),
			tree{"items.json": `{"id": "a", "l": [{"k": 1, "v": 1}, {"k": 2, "v": 2}], "s": ["x", "y"], "n": [1, 2]}`},
			tree{"items.json": `{"id": "a", "l": [{"k": 0, "v": 0}, {"k": 1, "v": 1}, {"k": 2, "v": 3}], "s": ["y", "x"], "n": [2, 3]}`},
			[]string{"changed item a", `l[0] null {"k":0,"v":0}`, "l[2].v 2 3", `s ["x","y"] ["y","x"]`, "n[0] 1 2", "n[1] 2 3"}},
		"a reworded sentence is paired with its old form": {manifest("", ""),
			tree{"items.json": `{"id": "a", "l": ["Gives 1 horse"]}`}, tree{"items.json": `{"id": "a", "l": ["Holds a plane", "Gives 2 horse"]}`},
			[]string{"changed item a", `l[0] null "Holds a plane"`, `l[1] "Gives 1 horse" "Gives 2 horse"`}},
		"children change with their parent": {manifest(`, "inherit": {"parent": "parent", "abstract": "abstract"}`, ""),
			tree{"items.json": `[{"id": "p", "abstract": true, "hp": 1}, {"id": "a", "parent": "p"}, {"id": "b", "hp": 2}]`},
			tree{"items.json": `[{"id": "p", "abstract": true, "hp": 2}, {"id": "a", "parent": "p"}, {"id": "b", "parent": "p"}]`},
			[]string{"changed item a", "hp 1 2"}},
		"references follow a rename": {manifest(refs, ""),
			tree{"items.json": `[{"id": "a", "hp": 1, "needs": "a"}, {"id": "b", "needs": "a"}, {"id": "c", "cost": {"a": 1}}]`},
			tree{"items.json": `[{"id": "x", "hp": 1, "needs": "x"}, {"id": "y", "needs": "x"}, {"id": "c", "cost": {"x": 1}}]`},
			[]string{"renamed item x a", "renamed item y b"}},
		"twins and bare ids are no renames": {manifest("", ""),
			tree{"items.json": `[{"id": "a", "hp": 1}, {"id": "b", "hp": 1}, {"id": "c"}]`},
			tree{"items.json": `[{"id": "x", "hp": 1}, {"id": "y"}]`},
			[]string{"added item x", "added item y", "removed item a", "removed item b", "removed item c"}},
		"a migration outweighs likeness": {manifest("", saves),
			tree{"items.json": `[{"id": "a", "hp": 1}, {"id": "b", "hp": 7}, {"id": "c", "hp": 8}]`},
			tree{"items.json": `[{"id": "x", "hp": 1}, {"id": "y", "hp": 2}]`,
				"migrations/2.json": `{"to": 2, "steps": [{"rename": "item", "at": "bag[*]", "table": {"a": "y", "b": null}}]}`},
			[]string{"added item x", "removed item b", "removed item c", "renamed item y a", "hp 1 2", "save b dropped", "save c stranded", "save a migrated y"}},
		"rows with no id are paired by what they hold": {manifest(`, "id": null`, ""),
			tree{"items.csv": "a,b,c\n1,2,3\n4,5,6\n"}, tree{"items.csv": "a,b,c\n4,5,7\n1,2,3\n"},
			[]string{"changed item", "c 6 7"}},
		"order counts where a place is referred to": {manifest(`, "refs": {"up": {"kind": "item", "by": "$index"}}`, ""),
			tree{"items.json": `[{"id": "a", "up": 1}, {"id": "b"}]`}, tree{"items.json": `[{"id": "b"}, {"id": "a", "up": 1}]`},
			[]string{"changed item a", "$index 0 1", "changed item b", "$index 1 0"}},
		"a breakpoint moves a formula within its limits": {manifest(`, "text": {"tip": {}}`, numbers),
			tree{"items.json": `{"id": "a", "tip": "At {const.at}"}`, "c.json": `{"at": 25, "same": "=const.at * 0"}`, "f.json": steps},
			tree{"c.json": `{"same": 0, "at": 26}`, "f.json": strings.Replace(steps, "n >= const", "n>=const", 1)},
			[]string{"const at 25 26", "text a tip At 25 At 26", "formula step changed", "[n=25] 1 0"}},
		"a field moves the formula that it modifies": {manifest(`, "modifiers": "mods[*]"`, numbers),
			tree{"items.json": `{"id": "a", "hp": 1, "mods": [{"formula": "f", "stage": "s", "add": "self.hp"}]}`,
				"c.json": "{}", "f.json": `{"f": {"steps": [{"modifiers": "s"}]}, "g": {"value": "2 * f()"}}`},
			tree{"items.json": `{"id": "a", "hp": 3, "mods": [{"formula": "f", "stage": "s", "add": "self.hp"}]}`},
			[]string{"changed item a", "hp 1 3", "formula f changed", "most 1 3", "formula g changed", "most 2 6"}},
		"so does a field that a modifier reads through its owner": {manifest(`, "modifiers": "mods[*]"`, numbers),
			tree{"items.json": `{"id": "a", "hp": 1, "mods": [{"formula": "f", "stage": "s", "add": "owner.entry.item.hp"}]}`,
				"c.json": "{}", "f.json": `{"f": {"steps": [{"modifiers": "s"}]}}`},
			tree{"items.json": `{"id": "a", "hp": 3, "mods": [{"formula": "f", "stage": "s", "add": "owner.entry.item.hp"}]}`},
			[]string{"changed item a", "hp 1 3", "formula f changed", "most 1 3"}},
		"a mod has only its own changes": {manifest("", `, "mods": {"mods/*": {}}`),
			tree{"items.json": `[{"id": "a", "hp": 1}]`, "mods/m/items.json": `{"id": "b", "hp": 1}`, "mods/n/items.json": `{"id": "c"}`},
			tree{"items.json": `[{"id": "a", "hp": 2}]`, "mods/m/items.json": `{"id": "b", "hp": 3}`},
			[]string{"changed item a", "hp 1 2", "mod m [changed item b hp 1 3]"}},
		"a file that does not parse removes nothing": {manifest("", ""),
			tree{"items.json": `{"id": "a", "hp": 1}`, "items2.json": `{"id": "b"}`},
			tree{"items.json": `{"id": "a", "hp": 2}`, "items2.json": `{"id"`},
			[]string{"changed item a", "hp 1 2", `hidden the kind "item"`}},
		"nor does a manifest that does not": {manifest("", numbers),
			tree{"items.json": `{"id": "a"}`, "c.json": `{"at": 1}`, "f.json": steps}, tree{"contentc.json": "{"},
			[]string{`hidden the kind "item"`, "hidden the constants", "hidden the formulas"}},
	} {
		t.Run(name, func(t *testing.T) {
			settings := tree{"contentc.json": c.manifest}
			old := load(t, settings, c.old)
			if len(old.Findings) > 0 {
				t.Fatal(old.Findings)
			}
			testkit.Equal(t, c.want, lines(compare.Games(old, load(t, settings, c.old, c.new), compare.Options{})))
		})
	}
}
