package format

import (
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/doc"
)

func TestHashCommentsAreNoData(t *testing.T) {
	const axe = `[{id:"axe",n:1}]`
	for _, c := range [][3]string{
		{"t.json", "# top\n{ # \"note\n\"a\": \"#1\", #x\n\"b\": [1#one\n], \"c\": \"x\ny\" # z\n}#end", `{a:"#1",b:[1],c:"x\ny"}`},
		{"t.csv", "id,n\naxe,1\n#old,2\n#old,2", axe},
		{"t.csv", "# a; b; c\n#\n# d; e\nid,n\n # indented\naxe,1\n# end", axe},
		{"t.csv", "id,n\n# nails of 5\", \"big\naxe,\"1\"\n#,\"", axe},
		{"t.csv", "id,n\n#old,\"was\naxe,1\"\n", `[{id:"axe",n:"1\""}]`},
		{"t.csv", "id,n\n#old,\"two\nlines\"\n\"# a, b\",\naxe,1\n#,#\n", axe},
		{"t.csv", "id,n\naxe,#1\n,#2", `[{id:"axe",n:"#1"},{n:"#2"}]`},
		{"t.csv", "#,id\n1,axe\n#,bow", `[{#:1,id:"axe"}]`},
		{"t.csv", "# nothing yet\n", `[]`},
		{"t.tsv", "# a, b, c\nid\tn\naxe\t1", axe},
	} {
		for _, saved := range []string{c[1], doc.BOM + strings.ReplaceAll(c[1], "\n", "\r\n")} {
			expectRows(t, Source{Name: c[0], HashComments: true}, saved, c[2])
		}
	}
}

func TestRowsKeepsAHeaderThatLooksLikeAComment(t *testing.T) {
	src := Source{Name: "t.csv", HashComments: true, Layout: &Layout{HeaderRows: map[string]bool{"#id": true}}}
	expectRows(t, src, "#id,n\naxe,1\n#bow,2", `[{#id:"axe",n:1}]`)
}

func TestAFormulasErrorIsNoComment(t *testing.T) {
	expectRows(t, Source{Name: "t.csv", HashComments: true}, "a\n#REF!", `[{a:"#REF!"}]`,
		`t.csv:2:1: error: [0].a: this cell holds the error "#REF!"; fix its formula [syntax]`)
}

func TestACommentThatIsNotAskedForNamesTheSetting(t *testing.T) {
	expectRows(t, Source{Name: "t.json"}, "{\n # note\n}", "",
		`t.json:2:2: error: JSON has no "#" comments; if the game reads them in a kind's files, add "comments": "#" to the kind [syntax]`)
	expectRows(t, Source{Name: "t.csv"}, "a,b\n1,2\n# note", `[{a:1,b:2},{a:"# note"}]`,
		`t.csv:3:7: warning: [1]: this row ends before the column "b", so its cells may have shifted; write "," for each empty cell, `+
			`or, if the row is a comment, add "comments": "#" to the kind [syntax]`)
}
