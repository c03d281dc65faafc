package saves_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
)

// logging returns migrations that each add their place in the list to "log".
func logging(versions ...string) (migrations []string) {
	for i, to := range versions {
		migrations = append(migrations, fmt.Sprintf(`{"to": %s, "steps": [{"set": "log", "expr": "(value ?? '') + '%d'"}]}`, to, i))
	}
	return migrations
}

func TestASaveGetsTheMigrationsAboveItsVersion(t *testing.T) {
	whole := sound(t, `{"oldest": 8}`, logging("10", "9")...)
	decimal := sound(t, `{}`, logging("1.9", "1.10")...)
	dotted := sound(t, `{}`, logging(`"1.9"`, `"1.10"`)...)
	nested := sound(t, `{"version": "meta.v", "unversioned": 0}`, logging("1")...)
	for _, c := range []struct {
		chain      *saves.Chain
		save, want string
	}{
		{whole, `{"version":8}`, `{"version":10,"log":"10"}`},
		{whole, `{"version":9.0}`, `{"version":10,"log":"0"}`},
		{whole, `{"version":1e1}`, `{"version":1e1}`},
		{whole.Without("10"), `{"version":8}`, `{"version":9,"log":"1"}`},
		{whole, `{"version":11}`, `save-version at version: the save is of version 11, newer than the game's 10`},
		{whole, `{"version":7}`, `save-version at version: the save is of version 7, and the oldest that can be migrated is 8`},
		{whole, `{"version":"9"}`, `save-version at version: the save's version is written "9", but the game writes its own as 10`},
		{whole, `{"version":[]}`, `save-version at version: expected a version, such as 10, 12.1 or "1.4.2", found a list`},
		{whole, `{}`, `save-version at : the save has no "version"; in the manifest's "saves", set "version" to where saves keep it, or "unversioned" if old ones have none`},
		{whole, `{"version":null,"version":9}`, `duplicate-key at version: the key "version" is here twice, so it is not clear which one the game reads`},
		{whole, `{"version":9,"a":"b`, `syntax at : the file ends inside this text; is it cut off?`},
		{decimal, `{"version":1}`, `{"version":1.9,"log":"10"}`},
		{dotted, `{"version":"1.8.5"}`, `{"version":"1.10","log":"01"}`},
		{dotted, `{"version":"1.10.0"}`, `{"version":"1.10.0"}`},
		{nested, `{"a":1}`, `{"a":1,"log":"0","meta":{"v":1}}`},
		{nested, `{"meta":{"v":null}}`, `{"meta":{"v":1},"log":"0"}`},
		{nested, `{"meta":null}`, `save-version at : the save has no place for its version at "meta.v"`},
	} {
		if diff := cmp.Diff(c.want, outcome(c.chain, c.save)); diff != "" {
			t.Errorf("%s:\n%s", c.save, diff)
		}
	}
}

func TestTheVersionIsStampedWhateverTheLastStepDid(t *testing.T) {
	for _, c := range []struct{ at, step, save, want string }{
		{"v", ``, `{"v":1}`, `{"v":2}`},
		{"v", `{"delete":"v"}`, `{"v":1,"a":0}`, `{"a":0,"v":2}`},
		{"v", `{"delete":"a"}`, `{"v":1,"a":0}`, `{"v":2}`},
		{"v", `{"set":"v","value":7}`, `{"v":1}`, `{"v":2}`},
		{"v", `{"set":"was","expr":"save.v"}`, `{"v":1}`, `{"v":2,"was":1}`},
		{"v", `{"move":"v","to":"was"}`, `{"v":1}`, `{"was":1,"v":2}`},
		{"m.v", `{"move":"m","to":"n"}`, `{"m":{"v":1}}`, `{"n":{"v":1},"m":{"v":2}}`},
		{"[1]", `{"delete":"[0]"}`, `[0,1,5]`, `[1,2]`},
	} {
		chain := sound(t, `{"version":"`+c.at+`"}`, `{"to":2,"steps":[`+c.step+`]}`)
		if diff := cmp.Diff(c.want, outcome(chain, c.save)); diff != "" {
			t.Errorf("%s:\n%s", c.step, diff)
		}
	}
}

func TestEachMigrationOfALongChainSeesTheVersionBefore(t *testing.T) {
	var migrations []string
	for i := range 300 {
		migrations = append(migrations, fmt.Sprintf(
			`{"to": %d, "steps": [{"rename": "class", "at": "c", "table": {"c%d": "c%[1]d"}, "when": "save.version == %[2]d"}]}`, i+1, i))
	}
	chain := sound(t, `{}`, migrations...)
	for _, from := range []int{0, 150, 300} {
		got := outcome(chain, fmt.Sprintf(`{"version":%d,"c":"c%[1]d"}`, from))
		if diff := cmp.Diff(`{"version":300,"c":"c300"}`, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheResultIsHeldToTheSchemaAndTheReferences(t *testing.T) {
	chain := sound(t, `{"refs": {"l[*]": "class"}, "schema": {"properties": {"l": {"items": {"type": "string"}}}}}`,
		`{"to": 2, "steps": [{"rename": "class", "at": "l[*]", "table": {"old": "new"}}]}`)
	known := func(_ *ref.Field, id string) (bool, string) { return id == "new", "new" }
	result, findings := chain.Migrate("save.json", []byte(`{"version":1,"l":["old","now",5]}`), known)
	want := "unknown-ref at l[1]: no class \"now\" (new?)\nschema at l[2]: expected text, found 5"
	if diff := cmp.Diff(want, describe(findings)); diff != "" || result != nil {
		t.Error(result, diff)
	}
}

func TestNextVersion(t *testing.T) {
	for _, c := range []struct {
		text   string
		dotted bool
		want   string
	}{
		{"9", false, "10"}, {"12.1", false, "13"}, {"1.9", true, `"1.10"`}, {"3", true, `"4"`},
		{"1.0-rc9+b7", true, `"1.0-rc10"`}, {"1.0-beta", true, `"1.0-beta.1"`},
	} {
		v, _ := saves.Labels(nil).Parse(c.text, c.dotted)
		if diff := cmp.Diff(c.want, v.Next().JSON()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestATileMapOfOverAMillionChangesMigrates(t *testing.T) {
	tiles := func(version, tile string) string {
		return `{"v":` + version + `,"a":[` + strings.Repeat(tile+",", 1024*1024-1) + tile + `]}`
	}
	got := outcome(withSteps(t, `{"rename":null,"at":["a[*]"],"table":{"7":"8"}}`), tiles("1", "7"))
	if got != tiles("2", "8") {
		t.Errorf("got %.200s", got)
	}
}
