package saves_test

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestAFaultyStepGetsOneFinding(t *testing.T) {
	for step, want := range map[string]string{
		`{"delet":"a"}`:                                     `migration at steps[0].delet: unknown field "delet" (delete?)`,
		`{"delete":"a","set":"b","value":1}`:                `migration at steps[0].delete: unknown field "delete"; expected expr, set, value or when`,
		`{"delete":"a","collide":"sum"}`:                    `migration at steps[0].collide: unknown field "collide"; expected delete or when`,
		`{"delete":5}`:                                      `migration at steps[0].delete: expected text, found 5`,
		`"delete"`:                                          `migration at steps[0]: expected an object, found "delete"`,
		`{}`:                                                `migration at steps[0]: a step needs one of "rename", "move", "default", "set" or "delete"`,
		`{"delete":"$"}`:                                    `migration at steps[0].delete: this must name a place inside the save, not all of it`,
		`{"delete":"a.*~"}`:                                 `migration at steps[0].delete: only a rename can select keys; drop the "~"`,
		`{"delete":"a","when":"valeu"}`:                     `expression at steps[0].when: unknown name "valeu" (value?)`,
		`{"set":"a","expr":"const.x"}`:                      `expression at steps[0].expr: unknown name "const"; the names here are value, parent, save`,
		`{"set":"a"}`:                                       `migration at steps[0]: a "set" step needs either "value" or "expr", and not both`,
		`{"default":"a","value":1,"expr":"1"}`:              `migration at steps[0]: a "default" step needs either "value" or "expr", and not both`,
		`{"move":"a"}`:                                      `migration at steps[0]: missing field "to"`,
		`{"move":"a[","to":"b[*]"}`:                         `migration at steps[0].move: "a[" is not a path: a "[" is not closed`,
		`{"move":"..a","to":"b"}`:                           `migration at steps[0].move: a move cannot use ".."; write the full path`,
		`{"move":"a","to":"..b"}`:                           `migration at steps[0].to: a move cannot use ".."; write the full path`,
		`{"move":"a[*]","to":"b"}`:                          `migration at steps[0].to: wildcards pair up in order, but the source has 1 and the target 0`,
		`{"move":"a","to":"b","collide":"kep"}`:             `migration at steps[0].collide: expected "keep", "replace" or "sum", found "kep" (keep?)`,
		`{"rename":null,"at":"a"}`:                          `migration at steps[0]: missing field "table"`,
		`{"rename":null,"at":["a."],"table":{}}`:            `migration at steps[0].at[0]: "a." is not a path: it ends in a dot`,
		`{"rename":null,"at":"a","table":{"x":1,"x":2}}`:    `duplicate-key at steps[0].table.x: the key "x" is here twice`,
		`{"rename":null,"at":"a","table":{"x":true}}`:       `migration at steps[0].table.x: expected text, a number or null, found true`,
		`{"rename":null,"at":"a","table":{},"pattern":"a"}`: `migration at steps[0].pattern: the pattern needs a (group) around the id`,
	} {
		chain, findings := load(t, `{}`, `{"to": 2, "steps": [`+step+`]}`)
		if got := describe(findings); got != want {
			t.Errorf("%s:\n got %s\nwant %s", step, got, want)
		}
		if diff := cmp.Diff(`migration at : the game's migrations have errors, so no save is migrated`, outcome(chain, `{"version":1}`)); diff != "" {
			t.Errorf("%s:\n%s", step, diff)
		}
	}
}

func TestAFaultyChainGetsOneFinding(t *testing.T) {
	const notVersion = `expected a version, such as 10, 12.1, "1.4.2" or "2.0-rc1", found "v2"; if versions are labels, list them in "saves.versions"`
	for _, c := range []struct {
		setting    string
		migrations []string
		want       string
	}{
		{`{}`, nil, `manifest at saves: set "oldest" to the version that saves have today`},
		{`{"oldest":"v2"}`, nil, `manifest at saves.oldest: ` + notVersion},
		{`{"oldest":1,"version":"a[*]"}`, nil, `manifest at saves.version: the version must stand at one place inside the save, such as "meta.version"`},
		{`{"oldest":1,"refs":{"a":"clas"}}`, nil, `manifest at saves.refs.a: no kind "clas" (class?)`},
		{`{"oldest":1,"migrations":"contentc.json"}`, nil, `manifest at saves.migrations: "contentc.json" is not a folder`},
		{`{"migrations":"migratoins"}`, logging("2"), `no-files at saves.migrations: there is no folder "migratoins" (migrations?)`},
		{`{"oldest":3}`, logging("2"), `migration at saves.oldest: the oldest version, 3, is above the last migration's, 2`},
		{`{"unversioned":3}`, logging("2"), `migration at saves.unversioned: saves with no version would count as 3, newer than the game's 2`},
		{`{"oldest":3}`, logging("2", `"v2"`), `migration at to: ` + notVersion},
		{`{}`, logging("2", "2.0"), `migration at to: two migrations lead to version 2.0; give the later one a later version, or join their steps`},
		{`{"oldest":1}`, logging(`"2"`, `"3"`), `migration at to: versions are all numbers or all dotted text, but "2" follows 1`},
		{`{}`, []string{`{"steps":[]}`}, `migration at : missing field "to"`},
		{`{}`, []string{`[]`}, `migration at : expected an object, found a list`},
		{`{}`, []string{`{"to":2 "steps":[]}`}, `syntax at : a comma is missing after this value`},
	} {
		_, findings := load(t, c.setting, c.migrations...)
		if got := describe(findings); got != c.want {
			t.Errorf("%s %s:\n got %s\nwant %s", c.setting, c.migrations, got, c.want)
		}
	}
}

func TestWhatEditorsAddIsPassedOver(t *testing.T) {
	chain, findings := loadFS(t, fstest.MapFS{
		"contentc.json":              {Data: []byte(`{"format": 1, "kinds": {"class": {"files": "*.json"}}, "saves": {}}`)},
		"migrations/.gitkeep":        {},
		"migrations/.old/9.json":     {},
		"migrations/new/2.json.meta": {},
		"migrations/new/2.json":      {Data: []byte(`{"$schema": "migration.schema.json", "to": 2, "steps": []}`)},
	})
	if diff := cmp.Diff(`{"version":2}`, describe(findings)+outcome(chain, `{"version":1}`)); diff != "" {
		t.Error(diff)
	}
}
