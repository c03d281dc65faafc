package edit_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

// A tree is the text of each file of a project.
type tree map[string]string

func (t tree) with(more tree) tree {
	all := maps.Clone(t)
	maps.Copy(all, more)
	return all
}

func (t tree) fs() fs.FS {
	return testkit.Folder(t)
}

// after returns the tree that the changes leave.
func (t tree) after(changes []edit.Change) tree {
	t = maps.Clone(t)
	for _, c := range changes {
		if c.MoveTo == "" {
			t[c.File] = c.New
		} else {
			t[c.MoveTo] = t[c.File]
			delete(t, c.File)
		}
	}
	return t
}

func plan(t rapid.TB, fsys fs.FS, from, to string) []edit.Change {
	t.Helper()
	g := gametest.Load(t, fsys)
	if !edit.Readable(g, g.Content.Kind("item")) {
		t.Fatalf("unreadable: %v", g.Findings)
	}
	p, err := edit.Rename(g, g.Content.Kind("item"), from, to, saves.Refuse)
	if err != nil {
		t.Fatal(err)
	}
	if p.Refused {
		t.Fatalf("refused: %v", p.Findings)
	}
	return p.Changes
}

func manifest(kinds string) string { return `{"format": 1, "kinds": {` + kinds + `}}` }

func TestEveryUseIsRewritten(t *testing.T) {
	rule := func(check string) string {
		return manifest(`"item": {"files": "i.json", "rules": [{"name": "r", "check": "` + check + `", "message": "m"}]}`)
	}
	for name, c := range map[string]struct {
		from, to     string
		before, want tree
	}{
		"keys, values and patterns": {"axe", `a"x`, tree{
			"contentc.json": manifest(`"item": {"files": "i.json", "id": "$key", "refs": {"needs.*~": "item", "needs..*~": "item", "tag": {"kind": "item", "pattern": "^.+:(\\w+|a.x)!$"}}}`),
			"i.json":        "\uFEFF{\r\n\"axe\": {\"n\": 1.50}, // axe\r\n" + `"log": {"needs": {"\u0061xe": 1}, "tag": "ax\u0065:axe!"}}`,
		}, tree{
			"i.json": "\uFEFF{\r\n\"a\\\"x\": {\"n\": 1.50}, // axe\r\n" + `"log": {"needs": {"a\"x": 1}, "tag": "ax\u0065:a\"x!"}}`,
		}},
		"numbers stay numbers": {"1", "20", tree{
			"contentc.json": manifest(`"item": {"files": "i.json", "refs": {"to[*]": "item"}}`),
			"i.json":        `[{"id": 1, "to": [1.0, "1", 11]}, {"id": 11}]`,
		}, tree{"i.json": `[{"id": 20, "to": [20, "20", 11]}, {"id": 11}]`}},
		"unless that would change the id": {"1", "1.0", tree{
			"contentc.json": manifest(`"item": {"files": "i.json", "id": "$value"}`), "i.json": `[1, 2]`,
		}, tree{"i.json": `["1.0", 2]`}},
		"a union keeps what is another kind's": {"axe", "adze", tree{
			"contentc.json": manifest(`"skill": {"files": "s.json"}, "item": {"files": "i.json", "refs": {"a": ["skill", "item"], "b": ["item", "skill"]}}`),
			"s.json":        `[{"id": "axe"}]`,
			"i.json":        `[{"id": "axe", "a": "axe", "b": "axe"}]`,
		}, tree{"i.json": `[{"id": "adze", "a": "axe", "b": "adze"}]`}},
		"expressions": {"axe", "adze", tree{
			"contentc.json": rule(`entries.item.axe.id == entries.item['axe'].id`), "i.json": `[{"id": "axe"}]`,
		}, tree{
			"contentc.json": rule(`entries.item.adze.id == entries.item['adze'].id`), "i.json": `[{"id": "adze"}]`,
		}},
		"expressions, with no identifier": {"axe", "it's 2", tree{
			"contentc.json": rule(`entries.item.axe.id == entries.item['axe'].id && entries.item?.axe != nil`), "i.json": `[{"id": "axe"}]`,
		}, tree{
			"contentc.json": rule(`entries.item[\"it's 2\"].id == entries.item[\"it's 2\"].id && entries.item?.[\"it's 2\"] != nil`), "i.json": `[{"id": "it's 2"}]`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			got := c.before.after(plan(t, c.before.fs(), c.from, c.to))
			if diff := cmp.Diff(c.before.with(c.want), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAnUnusableIDIsRefused(t *testing.T) {
	g := gametest.Load(t, tree{
		"contentc.json": manifest(`"skill": {"files": "s.json"}, "item": {"files": ["i/*.json", "!i/_*"], "id": "$file",
			"refs": {"a": {"kind": ["item", "skill"], "allow": ["none"], "pattern": "^([^+]+)$"}}}`),
		"s.json": `[{"id": "chop"}]`, "i/axe.json": `{}`, "i/log.json": `{"a": "axe"}`, "i/ore.json": `{}`,
	}.fs())
	for to, want := range map[string]string{
		"": "empty", "axe": "already", "log": "to merge", "LOG": "in the way", "a\tb": "control character", "b\u00a0": "space",
		"../b": `contain "/"`, ".b": "hidden", "nul": "device", "Com1.x": "device", strings.Repeat("b", 251): "too long",
		"none": "not read it as a reference", "a+b": "not read it as a reference", "chop": "would be ambiguous",
	} {
		if _, err := edit.Rename(g, g.Content.Kind("item"), "axe", to, saves.Refuse); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("to %q: got %v, want %q in it", to, err, want)
		}
	}
	if _, err := edit.Rename(g, g.Content.Kind("item"), "ore", "_ore", saves.Refuse); err == nil || !strings.Contains(err.Error(), "which entries") {
		t.Errorf("got %v for an id that the glob excludes", err)
	}
}

func savedGame() tree {
	return tree{
		"contentc.json": `{"format": 1, "kinds": {
			"item": {"files": "i/*.json", "id": "$file", "refs": {"from": "item"},
				"rules": [{"name": "r", "check": "entries.item.b != entries.item.c", "message": "m"}]},
			"shop": {"files": "shops.json", "refs": {"sells[*]": "item"}}},
			"saves": {"oldest": 1, "refs": {"bag[*]": "item", "seen.*~": "item", "hand": {"kind": "item", "pattern": "^core:(.+)$"}}}}`,
		"i/a.json": `{"from": "b"}`, "i/b.json": `{"from": "b", "n": 1}`, "i/c.json": `{}`,
		"i/b.json.meta": "guid: 1", "i/b.json.uid": "uid://b",
		"shops.json": `[{"id": "s", "sells": ["a", "b"]}]`,
	}
}

func TestAnInterruptedRenameFinishes(t *testing.T) {
	fresh := savedGame()
	there := fresh.after(plan(t, fresh.fs(), "b", "x"))
	byHand := fresh.with(tree{"i/x.json": fresh["i/b.json"]})
	delete(byHand, "i/b.json")
	for name, c := range map[string]struct {
		start    tree
		from, to string
	}{
		"a new migration": {fresh, "b", "x"},
		"only the case":   {fresh, "b", "B"},
		"onward":          {there, "x", "y"},
		"back":            {there, "x", "b"},
		"into a swap":     {there, "a", "b"},
		"after a hand":    {byHand, "b", "x"},
	} {
		changes := plan(t, c.start.fs(), c.from, c.to)
		for cut := range len(changes) + 1 {
			t.Run(fmt.Sprint(name, " cut at ", cut), func(t *testing.T) {
				dir := t.TempDir()
				if err := os.CopyFS(dir, c.start.fs()); err != nil {
					t.Fatal(err)
				}
				apply(t, dir, changes[:cut])
				apply(t, dir, plan(t, os.DirFS(dir), c.from, c.to))
				if diff := cmp.Diff(c.start.after(changes), read(t, os.DirFS(dir))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func apply(t *testing.T, dir string, changes []edit.Change) {
	t.Helper()
	if _, err := edit.Apply(dir, changes); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, fsys fs.FS) tree {
	t.Helper()
	got := tree{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		got[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestAnOldSaveFollowsAnySeriesOfRenames(t *testing.T) {
	save := func(version int, ids []string) string {
		return fmt.Sprintf(`{"version": %d, "bag": [%q, %q, %q], "seen": {%[2]q: 1, %[3]q: 2}, "hand": "core:%[4]s"}`, version, ids[0], ids[1], ids[2])
	}
	testkit.Check(t, func(t *rapid.T) {
		project, ids := savedGame(), []string{"a", "b", "c"}
		old := save(1, ids)
		for range rapid.IntRange(1, 6).Draw(t, "renames") {
			free := slices.DeleteFunc(strings.Split("abcde", ""), func(id string) bool { return slices.Contains(ids, id) })
			i, to := rapid.IntRange(0, 2).Draw(t, "entry"), rapid.SampledFrom(free).Draw(t, "to")
			project, ids[i] = project.after(plan(t, project.fs(), ids[i], to)), to
		}
		got, findings := gametest.Load(t, project.fs()).Saves.Migrate("save", []byte(old), nil)
		if got == nil {
			t.Fatal(findings)
		}
		if diff := cmp.Diff(save(2, ids), string(got.Data)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestAMigrationKeepsItsLayout(t *testing.T) {
	const step = `"rename": "item", "at": ["bag[*]"], "table": `
	for name, c := range map[string]struct{ before, want string }{
		"a lined-up table": {
			`{"to": 2, "steps": [{` + step + "{\n  \"older\": \"a\",\n  \"old\":   \"b\" // why\n}}]}",
			`{"to": 2, "steps": [{` + step + "{\n  \"older\": \"x\",\n  \"old\":   \"b\", // why\n  \"a\":     \"x\"\n}}]}",
		},
		"a step after one that may read the id": {
			"{\"to\": 2, \"steps\": [\n  {" + step + "{\"z\": \"a\"}},\n  {\"delete\": \"d\"}\n]}",
			"{\"to\": 2, \"steps\": [\n  {" + step + "{\"z\": \"a\"}},\n  {\"delete\": \"d\"},\n  {" + step + "{\"a\": \"x\"}}\n]}",
		},
		"a step after one that spells the place another way": {
			`{"to": 2, "steps": [{` + step + `{"z": "b"}}, {"rename": null, "at": "bag[0]", "table": {"a": "b"}}]}`,
			`{"to": 2, "steps": [{` + step + `{"z": "b"}}, {"rename": null, "at": "bag[0]", "table": {"a": "b"}}, {` + step + `{"a": "x"}}]}`,
		},
		"tabs and CRLF": {
			"{\r\n\t\"to\": 2,\r\n\t\"steps\": []\r\n}",
			"{\r\n\t\"to\": 2,\r\n\t\"steps\": [\r\n\t\t{\r\n\t\t\t\"rename\": \"item\",\r\n\t\t\t\"at\": [\"bag[*]\"],\r\n\t\t\t\"table\": {\"a\": \"x\"}\r\n\t\t}\r\n\t]\r\n}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := tree{
				"contentc.json": `{"format": 1, "kinds": {"item": {"files": "i.json", "id": "$value"}}, "saves": {"oldest": 1, "refs": {"bag[*]": "item"}}}`,
				"i.json":        `["a", "b"]`, "migrations/2.json": c.before,
			}
			want := before.with(tree{"i.json": `["x", "b"]`, "migrations/2.json": c.want})
			if diff := cmp.Diff(want, before.after(plan(t, before.fs(), "a", "x"))); diff != "" {
				t.Error(diff)
			}
		})
	}
}
