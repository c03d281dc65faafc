package validate_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/validate"
)

// project returns files from pairs of name and text.
func project(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// outcome returns the findings of compiling setting and, if that gives a schema,
// of checking the number 7 against it.
func outcome(t *testing.T, fsys fs.FS, setting string) string {
	t.Helper()
	s, findings, err := validate.NewCompiler(fsys).Compile(parse(t, "contentc.json", setting))
	if err != nil {
		t.Fatal(err)
	}
	if s != nil {
		for _, f := range s.Check(parse(t, "data.json", "7")) {
			findings = append(findings, f.Finding)
		}
	}
	var lines []string
	for _, f := range findings {
		lines = append(lines, f.File+": "+brief(f))
	}
	return strings.Join(lines, "\n")
}

const (
	text    = `{"type": "string"} // with a comment`
	checked = `data.json: 7 | expected text, found 7`
)

func TestSchemasAreFoundInTheProject(t *testing.T) {
	for name, c := range map[string]struct {
		setting string
		fsys    fstest.MapFS
	}{
		"odd name":    {`"./my schemas/50% é.json"`, project("my schemas/50% é.json", text)},
		"fragment":    {`"a.json#/$defs/name"`, project("a.json", `{"$defs": {"name": {"type": "string"}}}`)},
		"from inline": {`{"$ref": "s/a.json"}`, project("s/a.json", `{"$ref": "../t/b.json"}`, "t/b.json", text)},
		"by $id":      {`{"$ref": "https://game.example/name"}`, project("x/y.json", `{"$id": "https://game.example/name", "type": "string"}`)},
		"beside $id":  {`"s/a.json"`, project("s/a.json", `{"$id": "https://game.example/a", "$ref": "b.json"}`, "s/b.json", text)},
		"copy":        {`{"$ref": "https://game.example/v1/b.json"}`, project("game.example/v1/b.json", text)},
		"link inside": {`"s/a.json"`, fstest.MapFS{"s": {Mode: fs.ModeSymlink, Data: []byte("t")}, "t/a.json": {Data: []byte(text)}}},
	} {
		if diff := cmp.Diff(checked, outcome(t, c.fsys, c.setting)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFaultsInASchemaArePlacedInItsFile(t *testing.T) {
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, `"d%d": {`+"\n"+`"allOf": [{"$ref": "#/$defs/d%d"}, {"$ref": "#/$defs/d%[2]d"}]},`, i, i+1)
	}
	for name, c := range map[string]struct{ a, b, want string }{
		"wrong type": {`{"$ref": "b.json"}`, `{"required": "name"}`, `s/b.json: "name" | expected a list, found "name"`},
		"misspelt type": {`{"type": "interger"}`, ``,
			`s/a.json: "interger" | expected "array", "boolean", "integer", "null", "number", "object", "string" or a list, found "interger" → integer`},
		"misspelt keyword": {`{"requried": [], "x-typ": 1, "markdownDescription": "", "properties": {"tpye": {}}, "type": "string"}`, ``,
			`s/a.json: "requried" | unknown keyword "requried" checks nothing → required`},
		"misspelt bound": {`{"maximun": 5}`, ``, `s/a.json: "maximun" | unknown keyword "maximun" checks nothing → maximum`},
		"short bound":    {`{"max": 5}`, ``, `s/a.json: "max" | unknown keyword "max" checks nothing → maximum`},
		"letter case": {`{"additionalproperties": false}`, ``,
			`s/a.json: "additionalproperties" | unknown keyword "additionalproperties" checks nothing → additionalProperties`},
		"misspelt note": {`{"descripton": "", "type": "string"}`, ``,
			`s/a.json: "descripton" | unknown keyword "descripton" checks nothing → description (warning)` + "\n" + checked},
		"own keyword": {`{"item": "sword", "errorMessage": "", "maximum": 9, "max": 9, "unit": "s", "type": "string"}`, ``,
			`s/a.json: "item" | unknown keyword "item" checks nothing → items (warning)` + "\n" + checked},
		"misspelt format": {`{` + draft7 + `, "format": "datetime", "items": {"format": "url"}, "not": {"format": "color"}}`, ``,
			`s/a.json: "datetime" | unknown format "datetime" checks nothing → date-time`},
		"newer keyword": {`{` + draft7 + `, "prefixItems": [{}], "type": "string"}`, ``,
			`s/a.json: "prefixItems" | "prefixItems" checks nothing in this draft; it needs "$schema": "https://json-schema.org/draft/2020-12/schema" or later (warning)` + "\n" + checked},
		"beside a reference": {`{` + draft7 + `, "$ref": "b.json", "title": "", "maximum": 5}`, text,
			`s/a.json: "maximum" | "maximum" checks nothing beside "$ref" in this draft; put the reference in "allOf" (warning)` + "\n" + checked},
		"beside an escape": {`{"pattern": "\\u0041", "required": "a"}`, ``, `s/a.json: "a" | expected a list, found "a"`},
		"no such part": {`{"$ref": "b.json#/$defs/nmae"}`, `{"$defs": {"name": {}}}`,
			`s/a.json: "b.json#/$defs/nmae" | "b.json#/$defs/nmae" refers to nothing, not to a schema → b.json#/$defs/name`},
		"no such file": {`{"$ref": "B.json"}`, `{}`, `s/a.json: "B.json" | no schema file "B.json" → b.json`},
		"unused reference": {`{"type": "string", "$defs": {"x": {"$ref": "zzz.json"}}}`, ``,
			`s/a.json: "zzz.json" | no schema file "zzz.json" (warning)` + "\n" + checked},
		"remote": {`{"$ref": "https://game.example/b"}`, ``,
			`s/a.json: "https://game.example/b" | no schema in the project has the $id "https://game.example/b", and nothing is fetched from the network`},
		"climbing out": {`{"$ref": "../../s/b.json"}`, text, `s/a.json: "../../s/b.json" | "../../s/b.json" is outside the project`},
		"lookahead":    {`{"pattern": "(?!a)"}`, ``, `s/a.json: "(?!a)" | the pattern "(?!a)" cannot be used: lookahead and lookbehind are not supported`},
		"huge number": {`{"maximum": 1e9999999}`, ``,
			`s/a.json: 1e9999999 | 1e9999999 cannot be used: the exponent is past the limit of ±1,000 [limit]`},
		"$ref loop": {`{"$ref": "b.json"}`, `{"anyOf": [{"$ref": "a.json"}]}`,
			`s/b.json: "a.json" | the schema loops: "a.json" leads back here without going into a field or an item`},
		"$schema loop": {`{"$id": "urn:a", "$schema": "urn:b"}`, `{"$id": "urn:b", "$schema": "urn:a"}`,
			`s/a.json: "urn:b" | the schema loops: "$schema" leads back here and never to a draft`},
		// d60 counts 1, and each one before it 5 more than twice the next: d45 is the first past 100,000.
		"doubling": {`{"$ref": "#/$defs/d0", "$defs": {` + doubling.String() + `"d60": {}}}`, ``,
			`s/a.json: "d45" | the references here multiply to more than the limit of 100,000 checks on one value [limit]`},
	} {
		if diff := cmp.Diff(c.want, outcome(t, project("s/a.json", c.a, "s/b.json", c.b), `"s/a.json"`)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestPatternsAndFormatsMeanWhatTheirDraftSays(t *testing.T) {
	for _, c := range []struct {
		schema, data string
		valid        bool
	}{
		{`{"pattern": "^[\\u0020-\\u00ff]+$"}`, `"Épée"`, true},
		{`{"pattern": "^[\\u0020-\\u00ff]+$"}`, `"剣"`, false},
		{`{"pattern": "^\\u002e$"}`, `"a"`, false},
		{`{"pattern": "^[\\uD83D\\uDE00-\\u{1F64F}][^\\uD800-\\uDFFF]$"}`, `"😎a"`, true},
		{`{"pattern": "^\\\\u0041$"}`, `"\\u0041"`, true},
		{`{"patternProperties": {"^[\\u4e00-\\u9fa5]$": {"type": "string"}}}`, `{"剣": 1}`, false},
		{`{"patternProperties": {"^[\\u4e00-\\u9fa5]$": {"type": "string"}}}`, `{"a": 1}`, true},
		{`{"format": "uri"}`, `"a.png"`, true},
		{`{` + draft7 + `, "format": "uri"}`, `"a.png"`, false},
		{`{` + draft7 + `, "format": "regex"}`, `"\\u0041"`, true},
	} {
		s, findings, err := validate.NewCompiler(project("a.json", c.schema)).CompileFile("a.json")
		if s == nil {
			t.Fatal(c.schema, findings, err)
		}
		if faults := s.Check(parse(t, "data.json", c.data)); (len(faults) == 0) != c.valid {
			t.Errorf("%s on %s: valid is %t, but got %v", c.schema, c.data, c.valid, faults)
		}
	}
}

func TestAMissingSchemaIsReportedAtTheSetting(t *testing.T) {
	want := `contentc.json: "schemas/clas.json" | no schema file "schemas/clas.json" → schemas/class.json`
	if diff := cmp.Diff(want, outcome(t, project("schemas/class.json", text), `"schemas/clas.json"`)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNoFileOutsideTheProjectIsOpened(t *testing.T) {
	dir := t.TempDir()
	outside, game := filepath.Join(dir, "outside.json"), filepath.Join(dir, "game")
	for _, err := range []error{os.WriteFile(outside, []byte(text), 0o600), os.Mkdir(game, 0o700)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	const linked = "is behind a link that leads outside the project"
	cases := map[string]string{"../outside.json": "is outside the project", "file:///" + filepath.ToSlash(outside): "is outside the project"}
	if os.Symlink("..", filepath.Join(game, "up")) == nil && os.Symlink(outside, filepath.Join(game, "link.json")) == nil {
		cases["up/outside.json"], cases["link.json"] = linked, linked
	}
	for ref, want := range cases {
		if got := outcome(t, os.DirFS(game), fmt.Sprintf(`{"$ref": %q}`, ref)); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q, want it to end in %q", ref, got, want)
		}
	}
}

func TestFilesListsOnlyTheSchemasThatWereUsed(t *testing.T) {
	c := validate.NewCompiler(project("a.json", `{"$ref": "urn:b"}`, "b.json", `{"$id": "urn:b"}`, "c.json", `{"$id": "urn:c"}`))
	if s, findings, err := c.CompileFile("a.json"); s == nil {
		t.Fatal(findings, err)
	}
	if diff := cmp.Diff([]string{"a.json", "b.json"}, c.Files()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestABuiltinIsCompiledOnce(t *testing.T) {
	const name = "test.schema.json#/$defs/name"
	fsys := project("test.schema.json", `{"$defs": {"name": {"type": "string"}}}`)
	s := validate.Builtin(fsys, name)
	if s != validate.Builtin(fsys, name) {
		t.Error("the schema was compiled again")
	}
	if faults := s.Check(parse(t, "data.json", "7")); len(faults) != 1 || faults[0].Message != "expected text, found 7" {
		t.Errorf("got %v", faults)
	}
}
