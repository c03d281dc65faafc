package engines_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/gen/csharp"
	"github.com/contentc/contentc/internal/testkit"
)

type csharpAnswer struct {
	Value   json.RawMessage
	Refusal string
}

func TestCSharpAgreesWithTheEvaluator(t *testing.T) {
	all := games(t)
	all["corners"] = csharpCorners(t)
	for name, g := range all {
		t.Run(name, func(t *testing.T) {
			var roles []string // in the order of the methods
			for _, f := range g.Calc.Formulas {
				roles = append(roles, string(must(json.Marshal(f.Name)))+":"+string(must(json.Marshal(g.Calc.Roles(f)))))
			}
			onEachToolchain(t, func(t *testing.T, tools toolchain) {
				formulas, saves := formulaCases(g), saveCases(g)
				dir, _ := tools.run(t, g, "Cases.cs", map[string][]byte{
					"roles.json": []byte("{" + strings.Join(roles, ",") + "}"), "formulas.json": formulas, "saves.json": saves,
				})
				answers := decodeExactly[struct{ Formulas, Saves []csharpAnswer }](t, must(os.ReadFile(filepath.Join(dir, "answers.json"))))
				checkCSharpFormulas(t, decodeExactly[[]formulaCase](t, formulas), answers.Formulas)
				checkCSharpSaves(t, saves, answers.Saves)
				t.Logf("%d formula cases, %d saves", len(answers.Formulas), len(answers.Saves))
			})
		})
	}
}

func decodeExactly[T any](t *testing.T, data []byte) (v T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return v
}

func checkCSharpFormulas(t *testing.T, cases []formulaCase, answers []csharpAnswer) {
	t.Helper()
	if len(answers) != len(cases) {
		t.Fatalf("%d answers to %d cases", len(answers), len(cases))
	}
	reported := map[string]bool{}
	for i, c := range cases {
		if string(answers[i].Value) != "true" && !reported[c.Formula] {
			reported[c.Formula] = true
			t.Errorf("%s: got %s%s", must(json.Marshal(c)), answers[i].Value, answers[i].Refusal)
		}
	}
}

// checkCSharpSaves holds even the spelling of numbers to contentc's.
func checkCSharpSaves(t *testing.T, saves []byte, answers []csharpAnswer) {
	t.Helper()
	cases := decodeExactly[[]map[string]any](t, saves)
	if len(answers) != len(cases) {
		t.Fatalf("%d answers to %d saves", len(answers), len(cases))
	}
	for i, c := range cases {
		var got any
		if answers[i].Refusal == "" {
			got = decodeExactly[any](t, answers[i].Value)
		}
		if diff := cmp.Diff(c["want"], got); diff != "" {
			t.Errorf("%s: %s (-want +got):\n%s", c["name"], answers[i].Refusal, diff)
		}
	}
}

func csharpGame(t *testing.T, files map[string]string) *game.Game {
	t.Helper()
	fsys := testkit.Folder(files)
	return dividingGame(t, fsys)
}

// csharpCorners returns a game of the patterns that .NET reads differently, and
// of the names that the generated code has a use for.
func csharpCorners(t *testing.T) *game.Game {
	t.Helper()
	var steps []map[string]any
	for i, pattern := range []string{`^\d+$`, `^.$`, `a$`, `(?m)a$`, `\bé`, `a\B`, `(?i)^i{2,}`, `^\pL+$`, `^[^a]{2}$`, `^[😀-🙏]`, `^(?P<n>a|)\s*?$`} {
		steps = append(steps, map[string]any{"add": 1 << i, "when": "text matches " + strconv.Quote(pattern)})
	}
	return csharpGame(t, map[string]string{
		"contentc.json": `{"format": 1, "constants": "constants.json", "formulas": "formulas.json", "kinds": {
			"equals": {"files": "entries.json", "entries": "[*]", "schema": "schema.json", "modifiers": "modifiers[*]"}}}`,
		"constants.json": `{"constants": {"constants": 1, "json_value": [[1]], "i_read_only_list": [1, 2]}, "off": false}`,
		"schema.json":    `{"type": "object", "properties": {"raw": {"type": "string"}, "equals_record": {"type": "array"}, "json_value": {}}}`,
		"entries.json":   `[{"id": "equals", "modifiers": [{"formula": "op", "stage": "s", "add": "times", "times": 2}]}, {"id": 7}, {"id": "` + strings.Repeat("воин ", 60) + `"}]`,
		"formulas.json": `{
			"patterns": {"inputs": {"text": {"one_of": ["12", "١٢", "😀", "😀😀", "a\n", "aé", "II", "İı", "𐐀", "a\u00a0", ""]}},
				"steps": ` + string(must(json.Marshal(steps))) + `},
			"op": {"inputs": {"times": {"default": 2}, "held": {}, "item6": {}, "bearer": {}, "content": {"kind": "equals", "default": 7}},
				"steps": [{"set": "sum([1, 2], # * item6) + held + bearer + len(content)"}, {"add": 1, "when": "const.off and not true or false"},
					{"modifiers": "s"}, {"modifiers": "s", "of": "held"}, {"set": "total"}]},
			"_1": {"value": "2"},
			"hidden": {"inputs": {"_1": {}}, "value": "_1 + _1()"},
			"formulas": {"value": "op(nil, 1, 2, 3, nil) - -const.constants.constants"}}`,
	})
}

func TestCSharpReportsANumberThatNoDoubleHolds(t *testing.T) {
	files, findings := csharp.Generate(csharpGame(t, map[string]string{
		"contentc.json":  `{"format": 1, "constants": "constants.json", "kinds": {}}`,
		"constants.json": `{"vast": 1e400}`,
	}))
	var got []string
	for _, f := range findings {
		got = append(got, f.Message)
	}
	if diff := cmp.Diff([]string{"cannot translate 1e400: it is too large for a double"}, got); diff != "" || files != nil {
		t.Errorf("%d files (-want +got):\n%s", len(files), diff)
	}
}

func TestCSharpServesAGamesScripts(t *testing.T) {
	g := csharpGame(t, map[string]string{
		"contentc.json": `{"format": 1, "constants": "constants.json", "formulas": "formulas.json", "saves": {"oldest": 1}, "kinds": {
			"perk": {"files": "perks.json", "entries": "[*]", "schema": "perk.schema.json", "modifiers": "modifiers[*]"}}}`,
		"constants.json":   `{"shop": {"discount": 0.29}}`,
		"perk.schema.json": `{"type": "object", "required": ["seed"], "properties": {"seed": {"type": "integer"}}}`,
		"perks.json":       `[{"id": "haggler", "seed": 9007199254740993, "modifiers": [{"formula": "price", "stage": "deal", "add": "-rank"}]}]`,
		"formulas.json": `{"price": {"inputs": {"list": {"min": 0, "max": 1000}, "buyers": {"default": 1}},
			"steps": [{"set": "floor(list * const.shop.discount) / buyers"}, {"modifiers": "deal"}]}}`,
		"migrations/2.json": `{"to": 2, "steps": [{"set": "hp", "expr": "value + 0.2"}]}`,
	})

	// Messages are cut at their first comma.
	want := `0.29
29
27
price: list must be a number from 0 to 1000
division by zero
no perk "nobody"
9007199254740993
content.json has the format 0
2
{"z": 9007199254740993, "version": 2, "a": 1.50, "hp": 0.3} // old
cannot migrate the save to version 2: hp: expected a number
cannot migrate the save to version 2: hp: the key is here twice
the save is of version 3
line 2
the JSON is nested too deeply
`
	expectOfCSharp(t, g, "Player.cs", want)
}

// expectOfCSharp runs a program, which must print exactly this.
func expectOfCSharp(t *testing.T, g *game.Game, program, want string) {
	t.Helper()
	onEachToolchain(t, func(t *testing.T, tools toolchain) {
		_, got := tools.run(t, g, program, nil)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}
