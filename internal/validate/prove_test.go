package validate

import (
	"fmt"
	"io/fs"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/testkit"
)

func read(t *testing.T, text string) doc.Value {
	t.Helper()
	d, _ := doc.ParseJSON(doc.NewFile("test.json", text), doc.Relaxed)
	if d == nil {
		t.Fatalf("not JSON: %s", text)
	}
	return d.Root()
}

// compileText returns nil for a schema that is refused. If the schema is
// sketched, v5 must accept it and compile the same nodes.
func compileText(t *testing.T, text string) *Schema {
	t.Helper()
	s, _, err := NewCompiler(fstest.MapFS{"s.json": {Data: []byte(text)}}).CompileFile("s.json")
	if err != nil {
		t.Fatal(err)
	}
	if s != nil && s.compiled != nil {
		holdToV5(t, text, s)
	}
	return s
}

func holdToV5(t *testing.T, name string, s *Schema) {
	t.Helper()
	if s.compiled == nil {
		t.Fatalf("%s is not plain, which slows every start", name)
	}
	compiled, err := s.compiled()
	if err != nil {
		t.Fatalf("%s: sketched, but v5 says: %v", name, err)
	}
	order := map[*node]int{} // in its own graph, from 1
	flatten := func(root *node) (all []node) {
		for _, n := range reach(nodes(root), edges) {
			all = append(all, *n)
			order[n] = len(all)
		}
		return all
	}
	if diff := cmp.Diff(flatten(compiled.root), flatten(s.root), cmpopts.IgnoreUnexported(node{}), cmpopts.IgnoreFields(node{}, "Location"),
		cmp.Comparer(func(a, b *node) bool { return a == b || order[a] > 0 && order[a] == order[b] }),
		cmp.Comparer(func(a, b *jsonschema.Draft) bool { return a == b }),
		cmp.Comparer(func(a, b *big.Rat) bool { return fmt.Sprint(a) == fmt.Sprint(b) }),
		cmp.Comparer(func(a, b *regexp.Regexp) bool { return fmt.Sprint(a) == fmt.Sprint(b) }),
		cmp.Transformer("byText", func(m map[*regexp.Regexp]*node) map[string]*node {
			byText := map[string]*node{}
			for pattern, n := range m {
				byText[pattern.String()] = n
			}
			return byText
		}),
	); diff != "" {
		t.Fatalf("%s (-v5 +sketch):\n%s", name, diff)
	}
}

func TestOurOwnSchemasAreSketchedAsV5CompilesThem(t *testing.T) {
	folder := os.DirFS("../../schema")
	names, err := fs.Glob(folder, "*.schema.json")
	if len(names) == 0 {
		t.Fatal("no schemas:", err)
	}
	for _, name := range names {
		holdToV5(t, name, Builtin(folder, name))
		for part := range mustRead(folder, name).Get("definitions").Members() {
			holdToV5(t, name, Builtin(folder, name+"#/definitions/"+part))
		}
	}
}

// A score counts the values that v5 accepts, and those of them that are proved.
type score struct{ accepted, proved int }

func (sc *score) try(t *testing.T, s *Schema, schema, data string) {
	t.Helper()
	v := read(t, data)
	accepted, proved := len(s.causes(v)) == 0, s.proves(v)
	if proved && !accepted {
		t.Fatalf("proved what v5 refuses:\nschema %s\ndata %s", schema, data)
	}
	if accepted {
		sc.accepted++
	}
	if proved {
		sc.proved++
	}
}

func (sc *score) needMost(t *testing.T) {
	t.Helper()
	t.Logf("proved %d of the %d values that v5 accepts", sc.proved, sc.accepted)
	if sc.proved*2 <= sc.accepted {
		t.Error("too few were proved for the test to mean much")
	}
}

func TestNothingInTheOfficialSuiteIsProvedThatV5Refuses(t *testing.T) {
	suite := os.DirFS(filepath.Join(testkit.Corpus(t, "json-schema-suite"), "tests"))
	for folder, draft := range map[string]*jsonschema.Draft{
		"draft4": jsonschema.Draft4, "draft7": jsonschema.Draft7, "draft2020-12": jsonschema.Draft2020,
	} {
		t.Run(folder, func(t *testing.T) {
			names, _ := fs.Glob(suite, folder+"/*.json")
			if len(names) == 0 {
				t.Fatal("the suite has no cases for this draft")
			}
			var sc score
			for _, name := range names {
				for group := range mustRead(suite, name).Children() {
					schema := group.Get("schema").Raw()
					if v := group.Get("schema"); v.Len() > 0 && !v.Get("$schema").Exists() {
						schema = `{"$schema": "` + draft.URL() + `",` + schema[1:]
					}
					if s := compileText(t, schema); s != nil {
						for test := range group.Get("tests").Children() {
							sc.try(t, s, schema, test.Get("data").Raw())
						}
					}
				}
			}
			sc.needMost(t)
		})
	}
}

// A generator draws from few keys and numbers, so that schemas and values meet.
type generator struct{ *rand.Rand }

func (g generator) pick(words string) string {
	list := strings.Fields(words)
	return list[g.IntN(len(list))]
}

func (g generator) some(least int, one func() string) string {
	parts := make([]string, least+g.IntN(3))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, ",")
}

func (g generator) key() string { return g.pick(`"a" "a" "b" "b" "ab" "é/~%" "" "$schema"`) }

func (g generator) number() string {
	return g.pick("0 -0.0 1 1.0 2 3 -1 0.1 0.3 1.5 2e0 1e30 9007199254740992 9007199254740993")
}

func (g generator) value(depth int) string {
	switch n := g.IntN(7); {
	case n < 2 && depth > 0:
		return "{" + g.some(0, func() string { return g.key() + ":" + g.value(depth-1) }) + "}"
	case n < 3 && depth > 0:
		return "[" + g.some(0, func() string { return g.value(depth - 1) }) + "]"
	case n < 5:
		return g.number()
	}
	return g.pick(`null true false "" "a" "ab" "éé" "1" "true" "2020-01-01"`)
}

func (g generator) schema(depth int) string {
	if depth == 0 || g.IntN(10) == 0 {
		return g.pick(`true false {} {"type":"integer"} {"type":"string"} {"type":"object"}`)
	}
	return "{" + g.keywords(depth) + "}"
}

func (g generator) keywords(depth int) string {
	sub := func() string { return g.schema(depth - 1) }
	kind := func() string { return g.pick(`"null" "boolean" "integer" "number" "string" "array" "object"`) }
	forms := []struct {
		keys  string
		value func() string
	}{
		{"type", kind},
		{"type", func() string { return "[" + g.some(1, kind) + "]" }},
		{"const default", func() string { return g.value(1) }},
		{"enum", func() string { return "[" + g.some(1, func() string { return g.value(1) }) + "]" }},
		{"minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", g.number},
		{"minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains", func() string { return g.pick("0 1 2") }},
		{"pattern format", func() string { return g.pick(`"^a" "b$" "date"`) }},
		{"uniqueItems", func() string { return "true" }},
		{"required", func() string { return "[" + g.some(0, g.key) + "]" }},
		{"dependentRequired dependencies", func() string { return "{" + g.key() + ":[" + g.key() + "]}" }},
		{"properties properties patternProperties dependentSchemas", func() string { return "{" + g.key() + ":" + sub() + "}" }},
		{"additionalProperties propertyNames items contains additionalItems unevaluatedProperties unevaluatedItems", sub},
		{"allOf anyOf oneOf oneOf prefixItems items", func() string { return "[" + g.some(1, sub) + "]" }},
		{"not", sub},
		{"if", func() string { return sub() + `,"then":` + sub() + `,"else":` + sub() }},
		{"$ref", func() string { return g.pick(`"#" "#/definitions/d"`) }},
		{"type enum required minItems pattern properties anyOf items title examples uniqueItems $ref minimum", func() string { return g.value(1) }},
	}
	return g.some(1, func() string {
		form := forms[g.IntN(len(forms))]
		return `"` + g.pick(form.keys) + `":` + form.value()
	})
}

func TestNoRandomValueIsProvedThatV5Refuses(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	var sc score
	sketched := 0
	for range 1500 {
		draft := g.pick(jsonschema.Draft7.URL() + " " + jsonschema.Draft2020.URL())
		schema := fmt.Sprintf(`{"$schema":%q,"definitions":{"d":%s},%s}`, draft, g.schema(g.IntN(2)), g.keywords(1+g.IntN(3)))
		s := compileText(t, schema)
		if s == nil {
			continue
		}
		if s.compiled != nil {
			sketched++
		}
		for range 30 {
			sc.try(t, s, schema, g.value(2))
		}
	}
	if t.Logf("%d schemas were sketched", sketched); sketched == 0 {
		t.Fail()
	}
	sc.needMost(t)
}

func TestAGamesEntryIsProvedWithoutAllocating(t *testing.T) {
	s := compileText(t, `{"required": ["id"], "additionalProperties": false, "properties": {
		"id": {"type": "string", "maxLength": 9},
		"rate": {"minimum": 0, "multipleOf": 0.05},
		"tags": {"uniqueItems": true, "items": {"oneOf": [{"enum": ["a", 1]}, {"type": "object"}]}}}}`)
	v := read(t, `{"$schema": "s.json", "id": "x", "rate": 0.85, "tags": ["a", 1.0, {"b": [2]}]}`)
	if !s.proves(v) {
		t.Fatal("not proved")
	}
	if n := testing.AllocsPerRun(10, func() { s.Check(v) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
