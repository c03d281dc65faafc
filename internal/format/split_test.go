package format

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
)

func pathOf(t *testing.T, text string) doc.Path {
	t.Helper()
	p, err := doc.ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// splitting returns a source that splits each path at the separator after it.
func splitting(t *testing.T, name string, pairs ...string) Source {
	t.Helper()
	layout := new(Layout)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		layout.Splits = append(layout.Splits, Split{pathOf(t, pairs[0]), pairs[1]})
	}
	return Source{Name: name, Layout: layout}
}

func TestSplitGivesTheSameListsInEverySyntax(t *testing.T) {
	for name, data := range map[string]string{
		"t.csv":  "a,codes\n\"101,102\",\"1,2\"\n106,7\n\" x , ,y,\",\n",
		"t.tsv":  "A\tCodes\n101,102\t1,2\n106\t7\nx, y\t\n",
		"t.json": `[{"a": "101,102", "codes": "1,2"}, {"a": 106, "codes": 7}, {"a": ["x", "y"]}]`,
		"t.yaml": "- {a: '101,102', codes: '1,2'}\n- {a: 106, codes: 7}\n- a: >\n    x,\n    y\n",
		"t.xlsx": saveBook(t, nil, []any{"a", "codes"}, []any{"101,102", "1,2"}, []any{106, 7}, []any{"x,y"}),
	} {
		t.Run(name, func(t *testing.T) {
			src := splitting(t, name, "a", ",", "codes", ",")
			src.Layout.Fields = []doc.Path{pathOf(t, "a[*]")}
			expectRows(t, src, data, `[{a:[101,102],codes:["1","2"]},{a:[106],codes:["7"]},{a:["x","y"]}]`)
		})
	}
}

func TestSplitFollowsItsPath(t *testing.T) {
	expectRows(t, splitting(t, "t.csv", "a", ";", "a[*]", ","), "a,b\n\"1,2; 3,400\",x\n", `[{a:[[1,2],[3,400]],b:"x"}]`)
	expectRows(t, splitting(t, "t.csv", "..b", " "), "a.b,c\nx  y,x y\n", `[{a:{b:["x","y"]},c:"x y"}]`)
	expectRows(t, splitting(t, "t.csv", "pair", "|"), "pair\n|5%\n", `[{pair:[null,0.05]}]`)
	expectRows(t, splitting(t, "t.csv", "a", "|"), "a;b\n1,5|2;0,25\n", `[{a:[1.5,2],b:0.25}]`)
	expectRows(t, splitting(t, "t.json", "*", "|"), `{"a": "", "b": null, "c": "1.250"}`, `{a:[],b:null,c:[1.250]}`)
	expectRows(t, splitting(t, "t.csv", "a", "|"), "a\nx|#REF!\n#REF!", `[{a:["x","#REF!"]},{a:"#REF!"}]`,
		`t.csv:3:1: error: [1].a: this cell holds the error "#REF!"; fix its formula [syntax]`,
		`t.csv:2:3: error: [0].a[1]: this cell holds the error "#REF!"; fix its formula [syntax]`)
}

func TestAnEditToAnItemLeavesItsNeighbours(t *testing.T) {
	for _, c := range []struct{ name, data, text, want string }{
		{"t.csv", "a,b\nx | y |x,1\n", "zz", "a,b\nzz | y |zz,1\n"},
		{"t.csv", "a,b\n\"x|5\"\" y|x\",1\n", "p,\"q", "a,b\n\"p,\"\"q|5\"\" y|p,\"\"q\",1\n"},
		{"t.csv", "a,b\nx,1\n", "p,q", "a,b\n\"p,q\",1\n"},
		{"t.csv", "a,b\nx|y,1\n", "p,q", "the whole list would need other quotes; put it in double quotes first"},
		{"t.csv", "a,b\nx|y,1\n", "p|q", `"p|q" contains "|", which separates the items of this list`},
		{"t.csv", "a,b\nx|y,1\n", "5%", `"5%" would not be read as it is written in this list; give its items the type "string" in the schema`},
		{"t.csv", "a,b\nx|y,1\n", "1.10", `"1.10" would not be read as it is written in this list; give its items the type "string" in the schema`},
		{"t.json", `[{"a": "\u0078|\u00e9|x"}]`, `p"`, `[{"a": "p\"|\u00e9|p\""}]`},
		{"t.yaml", "- a: x|y|\n    x\n", "zz", "- a: zz|y|\n    zz\n"},
		{"t.yaml", "- a: x\n", "no", "- a: \"no\"\n"},
	} {
		d, _ := readSource(t, splitting(t, c.name, "a", "|"), c.data)
		var edits []splice.Edit
		var refusal error
		for v := range d.Root().All() {
			if v.Text() == "x" {
				source, err := d.Literal(v, c.text)
				edits, refusal = append(edits, splice.Edit{Span: v.Span(), Text: source}), err
			}
		}
		got := splice.Apply(d.Source, edits)
		if refusal != nil {
			got = refusal.Error()
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", c.data, diff)
		}
	}
}
