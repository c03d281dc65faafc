package saves_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

type fataler interface{ Fatalf(string, ...any) }

// load reads a game with the "saves" setting and the migrations.
func load(t fataler, setting string, migrations ...string) (*saves.Chain, []diag.Finding) {
	fsys := fstest.MapFS{"contentc.json": {Data: []byte(`{"format": 1, "kinds": {"class": {"files": "*.json"}}, "saves": ` + setting + `}`)}}
	for i, text := range migrations {
		fsys[fmt.Sprintf("migrations/%d.json", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	return loadFS(t, fsys)
}

func loadFS(t fataler, fsys fstest.MapFS) (chain *saves.Chain, findings []diag.Finding) {
	m, findings, err := manifest.Read(fsys)
	if err == nil {
		var more []diag.Finding
		chain, more, err = saves.Load(fsys, m.Saves)
		findings = append(findings, more...)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return chain, findings
}

func sound(t fataler, setting string, migrations ...string) *saves.Chain {
	chain, findings := load(t, setting, migrations...)
	if len(findings) > 0 {
		t.Fatalf("%v in %.200s", findings, migrations)
	}
	return chain
}

// withSteps returns a chain from version 1 to 2, which a save has at "v".
func withSteps(t fataler, steps string) *saves.Chain {
	return sound(t, `{"version": "v"}`, `{"to": 2, "steps": [`+steps+`]}`)
}

func describe(findings []diag.Finding) string {
	lines := make([]string, len(findings))
	for i, f := range findings {
		if lines[i] = fmt.Sprintf("%s at %s: %s", f.Code, f.Path, f.Message); f.Suggestion != "" {
			lines[i] += " (" + f.Suggestion + "?)"
		}
	}
	return strings.Join(lines, "\n")
}

// outcome returns the migrated save, or why it was refused.
func outcome(chain *saves.Chain, save string) string {
	result, findings := chain.Migrate("save.json", []byte(save), nil)
	if result == nil {
		return describe(findings)
	}
	return string(result.Data)
}

// A stepCase gives the members that follow the version, or as want a refusal.
type stepCase struct{ name, steps, save, want string }

func runSteps(t *testing.T, cases []stepCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			want := c.want
			if strings.HasPrefix(want, `"`) {
				want = `{"v":2,` + want + `}`
			}
			if diff := cmp.Diff(want, outcome(withSteps(t, c.steps), `{"v":1,`+c.save+`}`)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

const taken = `, which is taken; set "collide" to "keep", "replace" or "sum"`

func TestRename(t *testing.T) {
	step := func(at, table, more string) string {
		return `{"rename": null, "at": ` + at + `, "table": {` + table + `}` + more + `}`
	}
	keys := func(collide string) string { return step(`"m.*~"`, `"a":"c","b":"c"`, `,"collide":"`+collide+`"`) }
	runSteps(t, []stepCase{
		{"swap", step(`"l[*]"`, `"a":"b","b":"a"`, ""), `"l":["a","b","c",null,true,["a"]]`, `"l":["b","a","c",null,true,["a"]]`},
		{"swap of keys", step(`"m.*~"`, `"a":"b","b":"a"`, ""), `"m":{"a":1,"b":2}`, `"m":{"b":1,"a":2}`},
		{"paths that overlap", step(`["x","..x"]`, `"a":"b","b":"c"`, ""), `"x":"a"`, `"x":"b"`},
		{"absent", step(`"y.z"`, `"a":"b"`, ""), `"x":"a"`, `"x":"a"`},
		{"escaped id", step(`"x"`, `"a":"b\""`, ""), `"x":"\u0061"`, `"x":"b\""`},
		{"numbers", step(`"l[*]"`, `"1":2,"3":"c"`, ""), `"l":[1.0,"1",3,4.0]`, `"l":[2,"2","c",4.0]`},
		{"ids that a number would change", step(`"l[*]"`, `"1":"1.10","2":"007","3":"1e3","4":"-0.5"`, ""), `"l":[1,2,3,4]`, `"l":["1.10","007","1e3",-0.5]`},
		{"sum of ids", step(`["m.*~","m.*"]`, `"1":2`, `,"collide":"sum"`), `"m":{"2":1,"1":5}`, `migration at m.2: 1 is an id that this step renames, so it cannot be summed`},
		{"null drops the nearest item", step(`"l[*].e.id"`, `"a":null`, ""), `"l":[{"e":{"id":"a"}},{"e":{"id":"b"}}]`, `"l":[{"e":{"id":"b"}}]`},
		{"null drops a key", step(`"l[*].*~"`, `"a":null`, ""), `"l":[{"a":1,"b":2}]`, `"l":[{"b":2}]`},
		{"null outside a list", step(`"x"`, `"a":null`, ""), `"x":"a","y":1`, `"y":1`},
		{"null frees a key", step(`"m.*~"`, `"a":"b","b":null`, ""), `"m":{"a":1,"b":2}`, `"m":{"b":1}`},
		{"pattern", step(`"l[*]"`, `"a":"b"`, `,"pattern":"/(\\w+)\\.tres"`), `"l":["r\/a.tres \ud800","a"]`, `"l":["r\/b.tres \ud800","a"]`},
		{"pattern in keys", step(`"m.*~"`, `"a":"b"`, `,"pattern":"^(\\w+):"`), `"m":{"a:\u00e9":1,"a":2}`, `"m":{"b:\u00e9":1,"a":2}`},
		{"condition", step(`"l[*].c"`, `"a":"b"`, `,"when":"parent.n > save.n"`), `"n":1,"l":[{"c":"a","n":1},{"c":"a","n":2}]`, `"n":1,"l":[{"c":"a","n":1},{"c":"b","n":2}]`},
		{"collision", step(`"m.*~"`, `"a":"b"`, ""), `"m":{"a":1,"b":2}`, `migration at m.a: "a" would become "b"` + taken},
		{"keep", keys("keep"), `"m":{"a":1,"c":2,"b":4}`, `"m":{"c":2}`},
		{"keep the first to arrive", keys("keep"), `"m":{"a":1,"b":4}`, `"m":{"c":1}`},
		{"replace", keys("replace"), `"m":{"a":1,"b":4,"c":2}`, `"m":{"c":4}`},
		{"sum", keys("sum"), `"m":{"a":0.1,"c":0.2,"b":9007199254740993}`, `"m":{"c":9007199254740993.3}`},
		{"sum of text", keys("sum"), `"m":{"a":1,"c":"x"}`, `migration at m.a: only numbers can be summed, but one of the colliding values is "x"`},
	})
}

func TestMove(t *testing.T) {
	step := func(from, to, more string) string { return `{"move":"` + from + `","to":"` + to + `"` + more + `}` }
	runSteps(t, []stepCase{
		{"new name keeps the place", step("a", "c", ""), `"a":1.50,"b":2`, `"c":1.50,"b":2`},
		{"missing parents", step("a", "x.y.z", ""), `"a":[1.50, /*c*/ 2],"b":2`, `"b":2,"x":{"y":{"z":[1.50, /*c*/ 2]}}`},
		{"null parent", step("a", "x.y", ""), `"x":null,"a":1`, `"x":{"y":1}`},
		{"absent", step("q", "x.y", ""), `"a":1`, `"a":1`},
		{"onto itself", step("a", "a", ""), `"a":1`, `"a":1`},
		{"into itself", step("a", "a.n", ""), `"a":1,"b":2`, `"a":{"n":1},"b":2`},
		{"some items into themselves", step("l[*]", "l[*].id", `,"when":"value in ['a', 'c']"`), `"l":["a",{"n":1},"c"]`, `"l":[{"id":"a"},{"n":1},{"id":"c"}]`},
		{"the last item into itself", step("l[-1]", "l[-1].id", ""), `"l":[{},2]`, `"l":[{},{"id":2}]`},
		{"onto its parent", step("a.n", "a", `,"collide":"replace"`), `"a":{"n":1}`, `"a":1`},
		{"wildcards pair", step("p[*].s.*", "s[*].*.n", ""), `"p":[{"s":{"a":1,"b":2}},{},{"s":{"a":3}}]`, `"p":[{"s":{}},{},{"s":{}}],"s":[{"a":{"n":1},"b":{"n":2}},null,{"a":{"n":3}}]`},
		{"past the end of a list", step("a", "l[2]", ""), `"a":1,"l":[0]`, `"l":[0,null,1]`},
		{"far past the end", step("a", "l[9223372036854775807]", ""), `"a":1`, `limit at : the save is past the limit of 25 million values and keys`},
		{"before the start", step("a", "l[-1]", ""), `"a":1,"l":[]`, `migration at l: there is no place for "[-1]" here`},
		{"into a number", step("a", "b.c", ""), `"a":1,"b":2`, `migration at b: expected an object to put "c" in, found 2`},
		{"collision", step("a", "b", ""), `"a":1,"b":2`, `migration at a: this would move to "b"` + taken},
		{"keep", step("a", "b", `,"collide":"keep"`), `"a":1,"b":2`, `"b":2`},
		{"replace", step("a", "b", `,"collide":"replace"`), `"a":1,"b":2`, `"b":1`},
		{"sum", step("a", "b", `,"collide":"sum"`), `"a":1,"b":2`, `"b":3`},
	})
}

func TestDefaultSetAndDelete(t *testing.T) {
	runSteps(t, []stepCase{
		{"default", `{"default":"l[*].e","value":[]}`, `"l":[{},{"e":null},null,{"e":1}]`, `"l":[{"e":[]},{"e":null},null,{"e":1}]`},
		{"default makes parents", `{"default":"a.b.c","expr":"save.n * 2"}`, `"n":2`, `"n":2,"a":{"b":{"c":4}}`},
		{"default makes no items", `{"default":"l[0].e","value":1}`, `"l":[]`, `"l":[]`},
		{"set", `{"set":"l[*].s","expr":"100 - value","when":"value != nil"}`, `"l":[{"s":0.1},{},{"s":50.0}]`, `"l":[{"s":99.9},{},{"s":50.0}]`},
		{"set null", `{"set":"a","value":null},{"set":"b","value":null}`, `"a":1`, `"a":null,"b":null`},
		{"set sees the save before the step", `{"set":"l[*]","expr":"value + parent[0]"}`, `"l":[1,2]`, `"l":[2,3]`},
		{"set at any depth", `{"set":"..x","value":0}`, `"x":{"x":1},"y":[{"x":2},{}]`, `"x":0,"y":[{"x":0},{}]`},
		{"set inside text", `{"set":"a.b","value":1}`, `"a":"x"`, `migration at a: expected an object to put "b" in, found "x"`},
		{"failed expression", `{"set":"a.b","expr":"value + 1"}`, `"a":{}`, `migration at a: expected a number, but value is missing`},
		{"delete", `{"delete":"a"},{"delete":"q.r"}`, `"a":1,"b":2`, `"b":2`},
		{"delete items", `{"delete":"l[*]","when":"value > 1"}`, `"l":[2,1,3,4]`, `"l":[1]`},
		{"delete at any depth", `{"delete":"..x"}`, `"x":{"x":1},"y":[{"x":2}]`, `"y":[{}]`},
		{"condition that is no truth", `{"delete":"a","when":"value"}`, `"a":1`, `migration at a: expected true or false, but value is 1`},
	})
}

func TestDuplicateKeysMatterOnlyOnATouchedPath(t *testing.T) {
	const twice = `duplicate-key at a: the key "a" is here twice, so it is not clear which one the game reads`
	var wide strings.Builder
	for i := range 40 {
		fmt.Fprintf(&wide, `"k%d":0,`, i)
	}
	for _, others := range []string{"", wide.String()} {
		runSteps(t, []stepCase{
			{"untouched", `{"set":"b","value":1}`, others + `"a":1,"a":2,"b":0`, others + `"a":1,"a":2,"b":1`},
			{"in a moved value", `{"move":"b","to":"c"}`, others + `"b":{"a":1,"a":2}`, others + `"c":{"a":1,"a":2}`},
			{"not in the table", `{"rename":null,"at":"a","table":{"x":"y"}}`, others + `"a":1,"a":2`, others + `"a":1,"a":2`},
			{"default that is there", `{"default":"a","value":0}`, others + `"a":1,"a":2`, others + `"a":1,"a":2`},
			{"rename", `{"rename":null,"at":"a","table":{"x":"y"}}`, others + `"a":1,"a":"x"`, twice},
			{"rename onto", `{"rename":null,"at":"*~","table":{"b":"a"},"collide":"sum"}`, others + `"a":1,"a":2,"b":3`, twice},
			{"set that the first has", `{"set":"a","value":1}`, others + `"a":1,"a":2`, twice},
			{"default that the first has", `{"default":"a.x","value":1}`, others + `"a":{"x":1},"a":{}`, twice},
			{"move into", `{"move":"b","to":"a.b"}`, others + `"a":{},"a":{},"b":1`, twice},
			{"read by an expression", `{"set":"b","expr":"save.a"}`, others + `"a":1,"a":2`, twice},
			{"read by a condition", `{"delete":"b","when":"parent.a.x == 1"}`, others + `"a":{},"a":{"x":1},"b":0`, twice},
			{"delete", `{"delete":"a.x"}`, others + `"a":{},"a":{"x":1}`, twice},
		})
	}
}

func TestWhatIsWrittenFollowsTheSavesLayout(t *testing.T) {
	chain := withSteps(t, `{"move":"bag","to":"hero.bag"}, {"default":"flags.seen","value":[1.0]}, {"set":"at","value":[3,4]}`)
	const indented = `{
	"v": 1, // version
	"bag": [
		1.50 // gold
	],
	"flags": {},
	"at": [1, 2]
}`
	const want = `{
	"v": 2, // version
	"flags": {
		"seen": [
			1.0
		]
	},
	"at": [3, 4],
	"hero": {
		"bag": [
			1.50 // gold
		]
	}
}`
	windows := strings.NewReplacer("\n", "\r\n", "\t", "    ").Replace
	for save, want := range map[string]string{
		indented:                     want,
		"\uFEFF" + windows(indented): "\uFEFF" + windows(want),
		`{"v": 1, "bag": 5}`:         `{"v": 2, "hero": {"bag": 5}, "flags": {"seen": [1.0]}, "at": [3, 4]}`,
	} {
		if diff := cmp.Diff(want, outcome(chain, save)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestEveryChangeIsListedOnce(t *testing.T) {
	chain := withSteps(t, `{"rename":"class","at":["l[*][*]","l[*]","m.*~"],"table":{"a":"b","x":null}},
		{"move":"n","to":"o.n"}, {"default":"d","value":[1, 2]}, {"delete":"m"}`)
	result, findings := chain.Migrate("save.json", []byte(`{"v":1,"l":["a",["x"]],"m":{"a": 1},"n":1.50}`), nil)
	if result == nil {
		t.Fatal(findings)
	}
	var got []string
	for _, c := range result.Changes {
		got = append(got, strings.Join([]string{c.Version, string(c.Verb), c.Path, c.To, c.Old, c.New}, "|"))
	}
	want := []string{
		`2|rename|l[1][0]||"x"|`, `2|rename|l[0]||"a"|"b"`, `2|rename|m.a|m.b|"a"|"b"`,
		`2|move|n|o.n|1.50|1.50`, `2|default|d|||[1,2]`, `2|delete|m||{"b":1}|`, `2|set|v||1|2`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
