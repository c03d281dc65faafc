package format

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/validate"
)

const rowSchema = `{"properties": {
	"text": {"type": "string"}, "number": {"type": "number"}, "flag": {"type": "boolean"}, "size": {"enum": ["1", "2"]},
	"x.y": {}, "pair": {"items": [{}, {}]}, "codes": {"items": {"$ref": "#/properties/text"}}},
	"$schema": "http://json-schema.org/draft-07/schema#"}`

type failer interface{ Fatal(...any) }

// readSource reads data under rowSchema, and gives the findings as lines.
func readSource(t failer, src Source, data string) (d *doc.Doc, lines []string) {
	fsys := fstest.MapFS{src.Name: {Data: []byte(data)}, "row.json": {Data: []byte(rowSchema)}}
	schema, findings, err := validate.NewCompiler(fsys).CompileFile("row.json")
	if schema == nil {
		t.Fatal(findings, err)
	}
	src.Syntax, src.Schema = SyntaxOf(src.Name), schema
	if d, findings, err = File(fsys, src); err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		lines = append(lines, f.String())
	}
	return d, lines
}

// compact writes a value as JSON with no spaces, and its keys bare.
func compact(v doc.Value) string {
	var parts []string
	for child := range v.Children() {
		if key := child.Key(); key.Exists() {
			parts = append(parts, key.Text()+":"+compact(child))
		} else {
			parts = append(parts, compact(child))
		}
	}
	switch v.Kind() {
	case doc.List:
		return "[" + strings.Join(parts, ",") + "]"
	case doc.Object:
		return "{" + strings.Join(parts, ",") + "}"
	case doc.String:
		return doc.QuoteJSON(v.Text())
	default:
		return v.Text()
	}
}

func expectRows(t *testing.T, src Source, data, want string, findings ...string) {
	t.Helper()
	d, lines := readSource(t, src, data)
	got := ""
	if d != nil {
		got = compact(d.Root())
	}
	if diff := cmp.Diff(append([]string{want}, findings...), append([]string{got}, lines...)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryLayoutOfATableReadsTheSame(t *testing.T) {
	for name, data := range map[string]string{
		"clean":                  "id,w\naxe,1.5\nbow,2000\n",
		"no final line break":    "id,w\naxe,1.5\nbow,2000",
		"carriage returns":       "id,w\raxe,1.5\rbow,2000\r",
		"semicolons":             "id;w\naxe;1,5\nbow;2.000\n",
		"tabs":                   "id\tw\naxe\t1.5\nbow\t2,000\n",
		"tabs, decimal commas":   "id\tw\naxe\t1,5\nbow\t2\u202f000\n",
		"quoted decimal commas":  "id,w\naxe,\"1,5\"\nbow,2.000\n",
		"a sep line":             "\uFEFFsep=:\r\nid:w\r\naxe:1.5\r\nbow:2'000\r\n",
		"all in quotes":          "\"id\",\"w\"\n\"axe\",\"1.5\"\n\"bow\",\"2,000\"\n",
		"percentages":            "id;w\naxe;150 %\nbow;200000%\n",
		"spaces":                 " id\u00a0, \" w \"\naxe , 1.5\nbow, +2000\n",
		"empty rows and columns": "\n,,,,\n,id,,w,\n,axe,,1.5,\n,,,,\n\n,bow,,2000,\n",
		"a title":                "Weapons\nid,w\naxe,1.5\nbow,2000\n",
		"a row of group names":   "Details,,,\nid,w,x,y\naxe,1.5,,\nbow,2000,,\n",
		"a padded title":         "Weapons, v2;\nDraft;\n;\nid;w\naxe;1,5\nbow;2000\n",
	} {
		t.Run(name, func(t *testing.T) {
			expectRows(t, Source{Name: "t.csv"}, data, `[{id:"axe",w:1.5},{id:"bow",w:2000}]`)
		})
	}
}

func TestCellsAndHeadersMakeObjects(t *testing.T) {
	for name, c := range map[string][2]string{
		"only a header":    {"a,b\n", `[]`},
		"one column":       {"a\nx\ny", `[{a:"x"},{a:"y"}]`},
		"nesting":          {"s.a,d[1].n,s.max hp,d[0].n\n1,2,3,4\n,5,,", `[{s:{a:1,max hp:3},d:[{n:4},{n:2}]},{d:[{n:5}]}]`},
		"plain keys":       {"Max HP,No.,x.y,a[*]\n1,2,3,4", `[{Max HP:1,No.:2,x.y:3,a[*]:4}]`},
		"a tuple":          {"pair[0],pair[1]\n,2", `[{pair:[null,2]}]`},
		"by look":          {"a,b,c,d,e,f,g\n007,1e3,TRUE,null,5%,1.234,yes", `[{a:"007",b:1e3,c:true,d:null,e:0.05,f:1.234,g:"yes"}]`},
		"text by schema":   {"text,size,codes[0]\n1e3,1,TRUE\nnull,2,5%", `[{text:"1e3",size:"1",codes:["TRUE"]},{text:"null",size:"2",codes:["5%"]}]`},
		"others by schema": {"number,flag\n007,1\n−.5,FALSCH\nx,2", `[{number:7,flag:true},{number:-0.5,flag:false},{number:"x",flag:"2"}]`},
		"a list in a cell": {"a,b\n\"1,2\",0.5", `[{a:"1,2",b:0.5}]`},
		"quotes":           {"a,b,c\n\"x\r\n\"\"y\"\"\",5\" nail,\" z \"", `[{a:"x\n\"y\"",b:"5\" nail",c:" z "}]`},
		"marks by column":  {"a;b\n1,05;1.5\n1,234;1,234", `[{a:1.05,b:1.5},{a:1.234,b:1234}]`},
		"full width":       {"a\n１．５\n2", `[{a:1.5},{a:2}]`},
		"accounting":       {"a,b\n(4),(4)\n5,x\n6,y", `[{a:-4,b:"(4)"},{a:5,b:"x"},{a:6,b:"y"}]`},
		"group names":      {"Who,,What,\na,b,c,d\n1,2,3,4", `[{a:1,b:2,c:3,d:4}]`},
		"a wide title":     {"Saved,today\n\na,b,c\n1,2,3", `[{a:1,b:2,c:3}]`},
		"a known header":   {"Saved,today\ntext,number,c\n1,2,3", `[{text:"1",number:2,c:3}]`},
	} {
		t.Run(name, func(t *testing.T) { expectRows(t, Source{Name: "t.csv"}, c[0], c[1]) })
	}
}

func TestAmbiguityNamesTheCellTheCauseAndTheFix(t *testing.T) {
	for _, c := range [][3]string{
		{"a;b\nx;1.234", `[{a:"x",b:"1.234"}]`, `2:3: error: [0].b: cannot tell whether the "." in "1.234" marks thousands or decimals; write 1234 for thousands, or 1.2340 for decimals [syntax]`},
		{"a,b,a\n1,2,3", "", `1:5: error: the header "a" is here twice; rename one, or make a list with "a[0]" and "a[1]" [duplicate-key]`},
		{"a,a.b\n1,2", "", `1:3: error: the headers "a" and "a.b" give one field two different types; rename one of them [duplicate-key]`},
		{"a.b,a\n1,2", "", `1:5: error: the headers "a.b" and "a" give one field two different types; rename one of them [duplicate-key]`},
		{"a,b\na,b\n1,2", `[{a:1,b:2}]`, `2:1: warning: this row repeats the header, so it is not read as an entry; delete it [duplicate-key]`},
		{"a,b\n\"x\ny\",2,3", `[{a:"x\ny",b:2}]`, `3:6: error: [0]: this row has 3 cells but the header has 2, so "3" is in no column; put quotes around a cell that holds "," [syntax]`},
		{"a\nx,y", `[{a:"x"}]`, `2:3: error: [0]: this row has 2 cells but the header has 1, so "y" is in no column; put quotes around a cell that holds "," [syntax]`},
		{"a,b,c\n1,2", `[{a:1,b:2}]`, `2:4: warning: [0]: this row ends before the column "c", so its cells may have shifted; write "," for each empty cell [syntax]`},
		{"a,,c\n1,2,3\n4,5,6", `[{a:1,c:3},{a:4,c:6}]`, `2:3: error: "2" is in a column that has no header; name the column, or empty it [syntax]`},
		{"a,b\n1,\"x\n2,y", "", `2:3: error: this cell's opening quote is never closed [syntax]`},
		{"a,b\n1,\"Big\" axe", "", `2:3: error: "axe" follows this cell's closing quote; put the whole cell in quotes, and write each quote inside it as "" [syntax]`},
		{"\r\n", "", `1:1: error: the file is empty [syntax]`},
		{"a\n#REF!", `[{a:"#REF!"}]`, `2:1: error: [0].a: this cell holds the error "#REF!"; fix its formula [syntax]`},
		{"a\nx\x00", "", `2:2: error: an invisible NUL character is here; delete it [syntax]`},
		{"a\né\xe9", "", `2:2: error: this is not UTF-8 text; save the file as UTF-8, or set "encoding" in the manifest, as in "encoding": "windows-1252" [syntax]`},
		{"\xff\xfea\x00b", "", `1:2: error: this is not UTF-16LE text; save the file as UTF-8, or correct "encoding" in the manifest [syntax]`},
		{"a\x00,\x00b\x00", "", `1:1: error: this is a binary file, not UTF-8 text [syntax]`},
	} {
		expectRows(t, Source{Name: "t.csv"}, c[0], c[1], "t.csv:"+c[2])
	}
}

func TestAnEditIsWrittenAsItsCellIs(t *testing.T) {
	for _, c := range []struct{ data, path, text, want string }{
		{"a,b\nx,y", "[0].a", "z", "z"},
		{"a,b\n\"x\",y", "[0].a", "z", `"z"`},
		{"a,b\nx,y", "[0].b", `p,"q"`, `"p,""q"""`},
		{"a;b\nx;y", "[0].b", "p,q", "p,q"},
		{"a,b\nx,5", "[0].b", "-1.125", "-1.125"},
		{"a;b\nx;1,5", "[0].b", "1.125", "1,1250"},
		{"a,b\nx,5%", "[0].b", "0.075", "7.5%"},
		{"a,text\nx,y", "[0].text", "TRUE", "TRUE"},
		{"a,s.old\nx,y", "[0].s.old~", "new", "s.new"},
		{"a,s.old\nx,y", "[0].s~", "new", `"s" may be in the headers of several columns; change the header by hand`},
		{"a,b\nx,y", "[0].b", "5%", `"5%" would be read as a number in this column; give the column the type "string" in the schema`},
		{"a,b\nx,y", "[0].b", "=1+1", `a spreadsheet would run "=1+1" as a formula`},
		{"a,b\nx,y", "[0].b", "-x", `a spreadsheet would run "-x" as a formula`},
	} {
		d, _ := readSource(t, Source{Name: "t.csv"}, c.data)
		p, _ := doc.ParsePath(c.path)
		got, err := d.Literal(p.First(d.Root()), c.text)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q at %s of %q: got %s, want %s", c.text, c.path, c.data, got, c.want)
		}
	}
}

func TestAnyTextGivesADocumentOrAFinding(t *testing.T) {
	pieces := []string{",", ",", ";", "\t", "\n", "\n", "\r", `"`, " ", "a", "text", "pair", ".", "[0]", "[1]", "1", "234", "0", "%", "-", "e", "é", "sep="}
	testkit.Check(t, func(t *rapid.T) {
		data := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 5, 40).Draw(t, "pieces"), "")
		d, findings := readSource(t, Source{Name: "t.csv"}, data)
		if d == nil {
			if len(findings) == 0 {
				t.Fatal("neither a document nor a finding")
			}
			return
		}
		for v := range d.Root().All() {
			if v.Location().Line < 1 || v.Kind() == doc.Number && !json.Valid([]byte(v.Text())) {
				t.Fatalf("%q at %v", v.Text(), v.Location())
			}
		}
	})
}
