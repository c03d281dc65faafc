package validate_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

func parse(t *testing.T, name, text string) doc.Value {
	t.Helper()
	d, fault := doc.ParseJSON(doc.NewFile(name, text), doc.Relaxed)
	if fault != nil {
		t.Fatal(fault)
	}
	return d.Root()
}

func compile(t *testing.T, schema string) *validate.Schema {
	t.Helper()
	s, findings, err := validate.NewCompiler(fstest.MapFS{}).Compile(parse(t, "contentc.json", schema))
	if err != nil || len(findings) > 0 {
		t.Fatal(findings, err)
	}
	return s
}

// brief gives a finding as "marked text | message → suggestion [code]". The usual
// code and severity are left out.
func brief(f diag.Finding) string {
	text := f.Excerpt.Marked + " | " + f.Message
	if f.Suggestion != "" {
		text += " → " + f.Suggestion
	}
	if f.Code != diag.Schema {
		text += " [" + string(f.Code) + "]"
	}
	if f.Severity != diag.Error {
		text += " (warning)"
	}
	return text
}

type checkCase struct{ name, schema, data, want string }

func runChecks(t *testing.T, cases []checkCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s, v := compile(t, c.schema), parse(t, "data.json", c.data)
			for range 5 { // v5's order differs from run to run
				var got []string
				for _, f := range s.Check(v) {
					got = append(got, brief(f.Finding))
				}
				if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
					t.Fatalf("(-want +got):\n%s", diff)
				}
			}
		})
	}
}

const draft7 = `"$schema": "http://json-schema.org/draft-07/schema#"`

func TestEachKeywordIsPutInPlainWords(t *testing.T) {
	runChecks(t, []checkCase{
		{"type", `{"type": "integer"}`, `"2"`, `"2" | expected a whole number, found "2"`},
		{"types", `{"type": ["boolean", "null"]}`, `[]`, `[] | expected true, false or null, found a list`},
		{"enum", `{"enum": ["plate", "plant"]}`, `"plaet"`, `"plaet" | expected "plate" or "plant", found "plaet" → plate`},
		{"const", `{"const": 1}`, `2`, `2 | expected 1, found 2`},
		{"minimum", `{"minimum": 0.05}`, `0`, `0 | expected at least 0.05, found 0`},
		{"exclusiveMaximum", `{"exclusiveMaximum": 5}`, `5.0`, `5.0 | expected less than 5, found 5.0`},
		{"multipleOf", `{"multipleOf": 0.05}`, `0.12`, `0.12 | expected a multiple of 0.05, found 0.12`},
		{"minLength", `{"minLength": 1}`, `""`, `"" | expected at least 1 character, found ""`},
		{"maxLength", `{"maxLength": 2}`, `"épée"`, `"épée" | expected at most 2 characters, found 4 in "épée"`},
		{"pattern", `{"pattern": "^\\d+$"}`, `"a"`, `"a" | expected text that matches ^\d+$, found "a"`},
		{"format", `{` + draft7 + `, "format": "date"}`, `"May"`, `"May" | expected a date such as 2030-12-31, found "May"`},
		{"minItems", `{"minItems": 2}`, `[1]`, `[1] | expected at least 2 items, found 1`},
		{"tuple", `{"prefixItems": [{}], "items": false}`, `[7, 8, 9]`, `8 | expected at most 1 item, found 3`},
		{"old tuple", `{` + draft7 + `, "items": [{}], "additionalItems": false}`, `[7, 8]`, `8 | expected at most 1 item, found 2`},
		{"contains", `{"contains": {"const": "a"}}`, `["b"]`, `["b"] | expected an item equal to "a", found none`},
		{"uniqueItems", `{"uniqueItems": true}`, `[1, {"a": 1, "b": 2}, 1.0, {"b": 2, "a": 1}]`,
			"1.0 | 1.0 is in the list twice\n" + `{"b": 2, "a": 1} | this item is in the list twice`},
		{"required", `{"required": ["a", "b"]}`, `{}`, `{} | missing field "a"` + "\n" + `{} | missing field "b"`},
		{"dependentRequired", `{"dependentRequired": {"a": ["b"]}}`, `{"a": 1}`, `{"a": 1} | missing field "b", which "a" needs`},
		{"false", `{"properties": {"type": false}}`, `{"type": 1}`, `"type" | the field "type" is not allowed here`},
		{"not", `{"not": {"const": 0}}`, `0`, `0 | 0 is not allowed here`},
		{"not both", `{"not": {"required": ["a", "b"]}}`, `{"b": 1, "a": 2}`, `"a" | "b" and "a" cannot be given together`},
		{"key pattern", `{"propertyNames": {"pattern": "^a"}}`, `{"b": 1}`, `"b" | expected a key that matches ^a, found "b"`},
		{"odd keys", `{"additionalProperties": {"additionalProperties": {"type": "null"}}}`, `{"a/b ~%é": {"": 1}, "": {"0": 2}}`,
			"1 | expected null, found 1\n2 | expected null, found 2"},
	})
}

func TestOneMistakeGivesOneFinding(t *testing.T) {
	const (
		fields = `"properties": {"ability": {"type": "string"}, "skills": {}}`
		typo   = `"abilty" | unknown field "abilty" → ability [unknown-field]`
		byType = `{"required": ["type"], "allOf": [
			{"if": {"properties": {"type": {"const": "heal"}}}, "then": {"required": ["amount"]}},
			{"if": {"properties": {"type": {"const": "stun"}}}, "then": {"required": ["turns"]}}]}`
	)
	runChecks(t, []checkCase{
		{"each unknown key", `{` + fields + `, "additionalProperties": false}`, `{"zzz": 1, "abilty": "a"}`,
			`"zzz" | unknown field "zzz" [unknown-field]` + "\n" + typo},
		{"misspelt required key", `{` + fields + `, "required": ["ability"], "additionalProperties": false}`, `{"abilty": "a"}`, typo},
		{"extra keys allowed", `{"required": ["ability"]}`, `{"abilty": "a", "note": 1}`, typo},
		{"extra keys described", `{"required": ["ability"], "additionalProperties": {"type": "null"}}`, `{"abilty": "a"}`, typo},
		{"a declared key is no typo", `{"required": ["skill"], "properties": {"skills": {}}}`, `{"skills": 1}`, `{"skills": 1} | missing field "skill"`},
		{"unevaluated", `{"allOf": [{` + fields + `}], "unevaluatedProperties": false}`, `{"abilty": "a"}`, typo},
		{"unevaluated by failing", `{"allOf": [{` + fields + `}], "unevaluatedProperties": false}`, `{"ability": 1, "skills": 2}`,
			`1 | expected text, found 1`},
		{"listed keys", `{"propertyNames": {"enum": ["ability"]}, "required": ["ability"]}`, `{"abilty": "a"}`, typo},
		{"two keywords", `{"type": "string", "allOf": [{"minLength": 3}, {"enum": ["fire"]}]}`, `"x"`, `"x" | expected "fire", found "x"`},
		{"no discriminator", byType, `{"amount": 1}`, `{"amount": 1} | missing field "type"`},
		{"misspelt discriminator", byType, `{"tpye": "heal", "amount": 1}`, `"tpye" | unknown field "tpye" → type [unknown-field]`},
		{"sound discriminator", byType, `{"type": "stun"}`, `{"type": "stun"} | missing field "turns"`},
		{"editor's key", `{"additionalProperties": false}`, `{"$schema": "s.json"}`, ``},
		{"editor's key beside a fault", `{"additionalProperties": false}`, `{"$schema": "s.json", "a": 1}`, `"a" | unknown field "a" [unknown-field]`},
	})
}

func TestTheNearestBranchGivesTheCause(t *testing.T) {
	const (
		oneOrMany = `{"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}`
		effect    = `{"oneOf": [
			{"properties": {"type": {"const": "heal"}, "amount": {"type": "number"}}, "required": ["type", "amount"], "additionalProperties": false},
			{"properties": {"type": {"const": "stun"}, "turns": {"type": "integer"}}, "required": ["type", "turns"], "additionalProperties": false}]}`
		step = `{"oneOf": [{"required": ["add"]}, {"required": ["clamp"]}]}`
	)
	runChecks(t, []checkCase{
		{"no branch has the type", oneOrMany, `3`, `3 | expected text or a list, found 3`},
		{"one has", oneOrMany, `["a", 3]`, `3 | expected text, found 3`},
		{"word or number", `{"oneOf": [{"const": "auto"}, {"type": "number"}]}`, `"atuo"`, `"atuo" | expected "auto" or a number, found "atuo" → auto`},
		{"discriminator", effect, `{"type": "stun", "turns": 1.5}`, `1.5 | expected a whole number, found 1.5`},
		{"discriminator over fields", effect, `{"type": "stun", "amount": 1}`,
			`{"type": "stun", "amount": 1} | missing field "turns"` + "\n" + `"amount" | unknown field "amount" [unknown-field]`},
		{"wrong discriminator", effect, `{"type": "stnu", "turns": 1}`, `"stnu" | expected "heal" or "stun", found "stnu" → stun`},
		{"no discriminator", effect, `{"turns": 1}`, `{"turns": 1} | missing field "type"`},
		{"nothing to go by", effect, `{}`, `{} | missing field "type"`},
		{"none of the keys", step, `{}`, `{} | missing field "add" or "clamp"`},
		{"misspelt key", step, `{"calmp": 1}`, `"calmp" | unknown field "calmp" → clamp [unknown-field]`},
		{"both keys", step, `{"add": 1, "clamp": 2}`, `"clamp" | "add" and "clamp" cannot be given together`},
		{"both forms", `{"oneOf": [{"minimum": 0}, {"maximum": 9}]}`, `5`, `5 | 5 matches more than one option of "oneOf", and must match exactly one`},
	})
}

func TestCostlyValuesArePastALimit(t *testing.T) {
	const doubling = `{"anyOf": [{"items": {"$ref": "#"}}, {"items": {"$ref": "#"}}]}`
	nested := func(depth int) string { return strings.Repeat("[\n", depth) + strings.Repeat("]", depth) }
	runChecks(t, []checkCase{
		{"huge number", `{"items": {"type": "integer", "minimum": 1}}`, `[1e9999999, "a"]`,
			"1e9999999 | 1e9999999 cannot be used: the exponent is past the limit of ±1,000 [limit]\n" + `"a" | expected a whole number, found "a"`},
		{"doubling", doubling, nested(100),
			"[ | checking this would take too many steps: the schema tries several alternatives at every level of nesting [limit]"},
		{"a little doubling", doubling, nested(8), ""},
		{"one branch at each level", `{"if": {"minItems": 1}, "then": {"items": {"$ref": "#"}}, "else": {"items": {"$ref": "#"}}}`, nested(100), ""},
	})
}

func TestFaultsSayWhatTheySpoilFromTheCheckedValue(t *testing.T) {
	s := compile(t, `{"required": ["name"], "properties": {"stats": {"required": ["muscle"], "additionalProperties": {"type": "integer"}}}}`)
	var got []string
	for _, f := range s.Check(parse(t, "data.json", `[{"stats": {"musle": 1, "wit": "2"}}]`).Item(0)) {
		got = append(got, fmt.Sprintf("%s %q %v", f.Location, f.Path, f.Invalid))
	}
	want := []string{
		`data.json:1:2 "" [name]`,
		`data.json:1:13 "stats.musle" [stats.musle stats.muscle]`,
		`data.json:1:32 "stats.wit" [stats.wit]`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestASchemaDeclaresPaths(t *testing.T) {
	s := compile(t, `{
		"properties": {
			"tags": {"type": "array"},
			"gone": false,
			"skills": {"propertyNames": {"enum": ["axe", "bow"]}, "additionalProperties": {"type": "integer"}},
			"effects": {"items": {"$ref": "#/$defs/effect"}}
		},
		"patternProperties": {"^on_": {"$ref": "#/$defs/effect"}},
		"$defs": {"effect": {"oneOf": [{"properties": {"buff": {}}}, {"properties": {"then": {"$ref": "#/$defs/effect"}}}]}}
	}`)
	path := func(text string) doc.Path {
		p, err := doc.ParsePath(text)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	for text, want := range map[string]bool{
		"$": true, "tags[*]": true, "skills.*~": true, "skills.axe": true, "effects[*].then.buff": true,
		"effects[-1].buff": true, "on_hit.buff": true, "..buff": true,
		"tag": false, "gone": false, "tags[*].name": false, "skills.oar": false, "effects[*].buf": false, "..buf": false, "off.buff": false,
	} {
		if got := s.Declares(path(text)); got != want {
			t.Errorf("Declares(%s) = %t", text, got)
		}
	}
	for text, want := range map[string][]string{"$": {"effects", "skills", "tags"}, "skills": {"axe", "bow"}, "effects[0]": {"buff", "then"}} {
		if diff := cmp.Diff(want, s.Fields(path(text))); diff != "" {
			t.Errorf("Fields(%s) (-want +got):\n%s", text, diff)
		}
	}
}
