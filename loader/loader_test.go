package loader_test

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/content"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/loader"
)

func Example() {
	project, err := loader.Load(content.FS, loader.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range project.Findings() {
		fmt.Println(finding)
	}
	var class struct {
		Name  string
		Stats map[string]int
	}
	thief, _ := project.Entry("class", "thief")
	if err := thief.Decode(&class); err != nil {
		log.Fatal(err)
	}
	fmt.Println("The", class.Name, "starts with Tendons", class.Stats["tendons"])
	classes := project.Entries("class")
	fmt.Println(len(classes), "classes; the first is", classes[0].ID())
	// Output:
	// The Thief starts with Tendons 4
	// 10 classes; the first is berserker
}

// files maps names to text.
type files map[string]string

func (f files) load(t *testing.T) *loader.Project {
	t.Helper()
	fsys := testkit.Folder(f)
	p, err := loader.Load(fsys, loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// with returns the files under a manifest that has the given kinds, on its line 2.
func (f files) with(kinds string) files {
	f["contentc.json"] = "{\"format\": 1, \"kinds\": {\n" + kinds + "}}"
	return f
}

type findingsCase struct {
	name  string
	files files
	want  []string // each without its column
}

func runFindings(t *testing.T, cases []findingsCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, f := range c.files.load(t).Findings() {
				got = append(got, strings.Replace(f.String(), fmt.Sprintf(":%d: ", f.Column)+string(f.Severity), ": "+string(f.Severity), 1))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

func TestAFolderWithNoManifestIsAnError(t *testing.T) {
	if _, err := loader.Load(fstest.MapFS{}, loader.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

func TestEntriesAreFoundWhereTheManifestSays(t *testing.T) {
	for _, c := range []struct {
		name, kind, text string
		want             []string
	}{
		{"a list", ``, `[{"id": "a"}, {"id": 2.0}]`, []string{"a", "2"}},
		{"a whole file", ``, `{"id": "a"}`, []string{"a"}},
		{"the file's name", `, "id": "$file"`, `{}`, []string{"x"}},
		{"a map", `, "id": "$key"`, `{"a": {}, "b": {}}`, []string{"a", "b"}},
		{"bare names", `, "id": "$value"`, `["a", "b"]`, []string{"a", "b"}},
		{"a nested id", `, "id": "meta.slug"`, `{"meta": {"slug": "a"}}`, []string{"a"}},
		{"groups", `, "entries": ["[*]", "[*].more[*]", "[0]"]`, `[{"id": "a", "more": [{"id": "b"}]}]`, []string{"a", "b"}},
		{"a mixed file", `, "where": "self.type == 'gun'"`, `[{"id": "a"}, {"id": "b", "type": "gun"}]`, []string{"b"}},
		{"no ids", `, "id": null`, `[{}, {}]`, []string{"", ""}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := files{"x.json": c.text}.with(`"item": {"files": "*.json"` + c.kind + `}`).load(t)
			var got []string
			for _, e := range p.Entries("item") {
				got = append(got, e.ID())
			}
			if diff := cmp.Diff(c.want, got); diff != "" || len(p.Findings()) > 0 {
				t.Errorf("ids (-want +got):\n%s\nfindings: %v", diff, p.Findings())
			}
		})
	}
}

func TestFaultsInTheManifest(t *testing.T) {
	item := func(settings string) files {
		return files{"a.json": `[{"id": "axe", "tags": ["axe"], "cost": {"gold": 1}}]`}.with(`"item": {"files": "a.json", ` + settings + `}`)
	}
	runFindings(t, []findingsCase{
		{"a newer format", files{"contentc.json": `{"format": 2, "novelty": 1}`}, []string{
			`contentc.json:1: error: format: this project is of format 2, and this contentc reads format 1; install a newer one [manifest]`}},
		{"an unknown key", item(`"rulse": []`), []string{
			`contentc.json:2: error: kinds.item.rulse: unknown field "rulse" (did you mean "rules"?) [manifest]`}},
		{"an unknown kind", item(`"refs": {"tags[*]": "itme"}`), []string{
			`contentc.json:2: error: kinds.item.refs["tags[*]"]: no kind "itme" (did you mean "item"?) [manifest]`}},
		{"a misspelt source of ids", item(`"id": "$fiel"`), []string{
			`contentc.json:2: error: kinds.item.id: unknown source of ids "$fiel" (did you mean "$file"?) [manifest]`}},
		{"a pattern with no group", item(`"refs": {"tags[*]": {"kind": "item", "pattern": "a.*"}}`), []string{
			`contentc.json:2: error: kinds.item.refs["tags[*]"].pattern: the pattern needs a (group) around the id [manifest]`}},
		{"a glob that matches nothing", files{"items/a.json": `{}`}.with(`"item": {"files": "itmes/*.json"}`), []string{
			`contentc.json:2: error: kinds.item.files: no file matches "itmes/*.json" (did you mean "items/*.json"?) [no-files]`}},
		{"a reference path that matches nothing", item(`"refs": {"tgas[*]": "item"}`), []string{
			`contentc.json:2: error: kinds.item.refs["tgas[*]"]: "tgas[*]" matches nothing in any item (did you mean "tags[*]"?) [unused-path]`}},
		{"a path that only the schema has", item(`"refs": {"heir": "item"}, "schema": {"properties": {"heir": {}}}`), nil},
		{"a rule that reads a misspelt field", item(`"rules": [{"at": "cost", "check": "value.glod != 0"}]`), []string{
			`contentc.json:2: error: kinds.item.rules[0].check: no item has the field "glod" here (did you mean "gold"?) [unused-path]`}},
		{"a rule that names no entry", item(`"rules": [{"check": "entries.item.axes != nil"}]`), []string{
			`contentc.json:2: error: kinds.item.rules[0].check: no item "axes" (did you mean "axe"?) [expression]`}},
		{"a misspelt path to the entries", files{"a.json": `{"items": [{"id": 1}]}`}.with(`"item": {"files": "a.json", "entries": "itmes[*]"}`), []string{
			`contentc.json:2: error: kinds.item.entries: "itmes[*]" matches nothing in the kind's files (did you mean "items[*]"?) [unused-path]`}},
	})
}

func TestReferences(t *testing.T) {
	hero := func(text, refs string) files {
		return files{"skills.json": `[{"id": "plate"}, {"id": 7}]`, "spells.json": `[{"id": "spark"}]`, "hero.json": text}.with(
			`"skill": {"files": "skills.json"}, "spell": {"files": "spells.json"}, "hero": {"files": "hero.json", "id": "$file", "refs": ` + refs + `}`)
	}
	runFindings(t, []findingsCase{
		{"numbers and text are one id", hero(`{"a": [7, "7", 7.0, null]}`, `{"a[*]": "skill"}`), nil},
		{"in keys", hero(`{"a": {"plaet": 1}}`, `{"a.*~": "skill"}`), []string{
			`hero.json:1: error: a.plaet: no skill "plaet" (did you mean "plate"?) [unknown-ref]`}},
		{"to either of two kinds", hero(`{"a": ["plate", "spark", "sparck"]}`, `{"a[*]": ["skill", "spell"]}`), []string{
			`hero.json:1: error: a[2]: no skill or spell "sparck" (did you mean "spark"?) [unknown-ref]`}},
		{"values that mean none", hero(`{"a": ["", -1, "nil"]}`, `{"a[*]": {"kind": "skill", "allow": ["", -1]}}`), []string{
			`hero.json:1: error: a[2]: no skill "nil" [unknown-ref]`}},
		{"through a pattern", hero(`{"a": ["core:plate", "mod:x", "core:x"]}`, `{"a[*]": {"kind": "skill", "pattern": "^core:(.+)$"}}`), []string{
			`hero.json:1: error: a[2]: no skill "x" [unknown-ref]`}},
		{"a list where an id should be", hero(`{"a": ["plate"]}`, `{"a": "skill"}`), []string{
			`hero.json:1: error: a: expected one skill id, found a list [unknown-ref]`}},
	})
}

func TestRules(t *testing.T) {
	items := func(rule string) files {
		return files{"a.json": "[{\"id\": \"a\", \"n\": [0.1, 0.2]},\n{\"id\": \"b\", \"n\": [1e9999999]},\n{\"id\": \"c\", \"n\": [1]}]"}.with(
			`"item": {"files": "a.json", "rules": [` + rule + `]}`)
	}
	runFindings(t, []findingsCase{
		{"exact sums and huge numbers", items(`{"at": "n", "check": "sum(value) == 0.3", "message": "{id} has {sum(value)}"}`), []string{
			`a.json:2: error: n: cannot check the rule "sum(value) == 0.3": value is 1e9999999: the exponent is past the limit of ±1,000 [limit]`,
			`a.json:3: error: n: c has 1 [rule]`}},
		{"a warning with no message", items(`{"name": "pair", "check": "len(self.n) == 2 || id == 'b'", "severity": "warning"}`), []string{
			`a.json:3: warning: this breaks the rule "pair" [rule]`}},
		{"a rule that works for no entry", items(`{"check": "len(self.n)"}`), []string{
			`contentc.json:2: error: kinds.item.rules[0].check: expected true or false, but len(self.n) is 2 [expression]`}},
		{"a runaway rule", items(`{"check": "all(1..9999, all(1..9999, true))"}`), []string{
			`contentc.json:2: error: kinds.item.rules[0].check: this calculation is past the limit of 10,000,000 steps [limit]`}},
	})
}

func TestOneMistakeGivesOneFinding(t *testing.T) {
	game := func(skills, hero string) files {
		return files{"skills.json": skills, "hero.json": hero}.with(`
			"skill": {"files": "skills.json"},
			"hero": {"files": "hero.json", "id": "$file", "refs": {"skill": "skill"},
				"schema": {"required": ["stats"], "additionalProperties": false, "properties": {
					"skill": {"type": "string"}, "stats": {"additionalProperties": {"maximum": 5}}}},
				"rules": [{"check": "sum(values(self.stats)) == 5", "message": "bad sum"}, {"check": "entries.skill[self.skill] != nil"}]}`)
	}
	const skills, hero = `[{"id": "axe"}, {"id": "bow"}]`, `{"skill": "axe", "stats": {"a": 5}}`
	runFindings(t, []findingsCase{
		{"no mistake", game(skills, hero), nil},
		{"a file that does not parse", game(`[{"id": "bow"}`, hero), []string{
			`skills.json:1: error: the file ends where "," or "]" should be; is it cut off? [syntax]`}},
		{"a misspelt id key", game(`[{"idd": "axe"}, {"id": "bow"}]`, hero), []string{
			`skills.json:1: error: idd: this skill has "idd" but no "id" (did you mean "id"?) [missing-id]`}},
		{"a misspelt required key", game(skills, `{"skill": "axe", "stast": {"a": 5}}`), []string{
			`hero.json:1: error: stast: unknown field "stast" (did you mean "stats"?) [unknown-field]`}},
		{"a duplicate key", game(skills, `{"skill": "axe", "stats": {"a": 5, "a": 5}}`), []string{
			`hero.json:1: error: stats.a: the key "a" is here twice [duplicate-key]`}},
		{"a duplicate key in a list of entries", game(`[{"id": "bow"}, {"id": "axe", "x": 1, "x": 1}]`, hero), []string{
			`skills.json:1: error: x: the key "x" is here twice [duplicate-key]`}},
		{"a duplicate key that is an id", files{"a.json": "{\"a\": 1,\n\"a\": 2}"}.with(`"item": {"files": "a.json", "id": "$key"}`), []string{
			`a.json:2: error: the item "a" is defined twice [duplicate-id]`}},
		{"two mistakes give two", game(skills, `{"skill": "bows", "stats": {"a": 4}}`), []string{
			`hero.json:1: error: bad sum [rule]`,
			`hero.json:1: error: skill: no skill "bows" (did you mean "bow"?) [unknown-ref]`}},
	})
}
