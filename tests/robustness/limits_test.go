//go:build unix

package robustness_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/testkit"
)

const maxSize = 256 << 20

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

// series joins n items, in each of which %[1]d is its number and %[2]d the next.
func series(n int, item, separator string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(item, i, i+1)
	}
	return strings.Join(items, separator)
}

func TestContentPastALimitIsRefused(t *testing.T) {
	constant := func(members string) [3]string { return [3]string{"constants.json", `"odd": 1`, members} }
	schema := func(members string) [3]string {
		return [3]string{"item.schema.json", `"$defs": {`, `"allOf": [{"$ref": "#/$defs/d0"}], "$defs": {` + members + ","}
	}
	for name, c := range map[string]struct {
		edit [3]string // a file, some of its text, and what replaces that
		want string
	}{
		"JSON nesting":         {[3]string{"items/coin.json", "1", nested(1e6)}, "128"},
		"manifest nesting":     {[3]string{"contentc.json", "1", nested(129)}, "128"},
		"YAML nesting":         {[3]string{"shops.yaml", "smith", nested(129)}, "128"},
		"deep YAML nesting":    {[3]string{"shops.yaml", "smith", nested(1e6)}, "128"},
		"header nesting":       {[3]string{"drops.csv", "weight", strings.Repeat("a.", 1e4) + "a"}, "128"},
		"columns":              {[3]string{"drops.csv", "weight", series(50_000, "c%[2]d", ",")}, "16,384"},
		"cells":                {[3]string{"drops.csv", "weight", series(10_000, "c%[2]d", ",") + strings.Repeat("\nx", 20_000)}, "100,000,000"},
		"a row of empty cells": {[3]string{"drops.csv", "1.5", strings.Repeat(",", 1e7)}, "16,384"},
		"YAML aliases":         {[3]string{"shops.yaml", "smith", "smith\n  a: &a0 [x]\n" + series(40, "  k%[1]d: &a%[2]d [*a%[1]d, *a%[1]d]", "\n")}, "million"},
		"YAML merges":          {[3]string{"shops.yaml", "smith", "smith\n  a: &a0 {x: 1}\n" + series(60, "  k%[1]d: &a%[2]d {<<: [*a%[1]d, *a%[1]d]}", "\n")}, "million"},
		"YAML aliases' text":   {[3]string{"shops.yaml", "smith", "smith\n  a: &a " + strings.Repeat("x", 1<<20) + "\n  b: [" + strings.Repeat("*a, ", 4096) + "]"}, "256 MiB"},
		"exponent":             {constant(`"odd": 1e999999999`), "1,000"},
		"exponent in schemas":  {[3]string{"items/coin.json", "1", "1e999999999"}, "1,000"},
		"power":                {constant(`"odd": "=9 ** 9 ** 9"`), "8,192"},
		"squaring":             {constant(`"c0": 3, ` + series(40, `"c%[2]d": "=const.c%[1]d * const.c%[1]d"`, ",")), "8,192"},
		"digits":               {constant(`"odd": ` + strings.Repeat("7", 1e6)), "8,192"},
		"expression":           {constant(`"odd": "=` + strings.Repeat("1+", 1e5) + `1"`), "10,000"},
		"parentheses":          {constant(`"odd": "=` + strings.Repeat("(", 1e6) + "1" + strings.Repeat(")", 1e6) + `"`), "10,000"},
		"steps":                {constant(`"odd": "=sum(map(1..9999, sum(map(1..9999, #))))"`), "10,000,000"},
		"range":                {constant(`"odd": "=len(1..1e12)"`), "10,000,000"},
		"chain of constants":   {constant(series(2000, `"c%d": "=const.c%d"`, ",") + `, "c2000": 1`), "1,000"},
		"unknowns": {constant(`"big": {"$solve": {"for": [` + series(101, `"x%[2]d"`, ",") + `], "given": [` +
			series(101, `"x%[2]d == %[1]d"`, ",") + `]}}`), "100 unknowns"},
		"chain of formulas": {[3]string{"formulas.json", "{", "{" + series(20_000, `"f%d": {"value": "f%d()"}`, ",") +
			`, "f20000": {"value": "1"},`}, "1,000 deep"},
		"steps of a system": {constant(`"big": {"$solve": {"for": [` + series(100, `"x%[1]d"`, ",") + `], "given": [` +
			series(100, `"`+series(100, "x%[1]d / (%[2]d + %%[1]d)", " + ")+` == 1"`, ",") + `]}}`), "10,000,000 steps"},
		"a text's steps":    {[3]string{"items/axe.json", "{const.twice}", strings.Repeat("{sum(1..999999)}", 100)}, "10,000,000 steps"},
		"a text's size":     {[3]string{"items/axe.json", `"lore": "`, `"long": "` + strings.Repeat("x", 1<<20) + `", "lore": "` + strings.Repeat("{self.long}", 4096)}, "10,000,000 bytes"},
		"schema parts":      {schema(series(10_000, `"d%[1]d": {}`, ",")), "10,000 parts"},
		"a text's numbers":  {[3]string{"contentc.json", "[const.bonus]", "1..20000"}, "10,000"},
		"schema references": {schema(series(40, `"d%[1]d": {"allOf": [{"$ref": "#/$defs/d%[2]d"}, {"$ref": "#/$defs/d%[2]d"}]}`, ",") + `, "d40": {}`), "100,000 checks"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "")
			g.edit(c.edit[0], c.edit[1], c.edit[2])
			g.expect("check", 1, c.edit[0], c.want, "[limit]")
		})
	}
}

func TestASchemaOfTooManyFilesIsRefused(t *testing.T) {
	g := newGame(t, "")
	for i := range 2001 {
		g.write(fmt.Sprintf("parts/%d.json", i), "{}")
	}
	g.write("item.schema.json", `{"allOf": [`+series(2001, `{"$ref": "parts/%[1]d.json"}`, ",")+"]}")
	g.expect("check", 1, "item.schema.json", "2,000", "[limit]")
}

// workbookGame returns the game with its drops in a workbook.
func workbookGame(t *testing.T, file string) *game {
	t.Helper()
	g := newGame(t, "")
	g.edit("contentc.json", `"drops.csv"`, `"drops.xlsx", "id": null`)
	g.write("drops.xlsx", file)
	return g
}

func TestAWorkbookPastALimitIsRefused(t *testing.T) {
	const one = "<c><v>1</v></c>"
	rows := func(xml string) string { return "<sheetData>" + xml + "</sheetData>" }
	for name, c := range map[string]struct {
		book testkit.Workbook
		want string
	}{
		"columns":        {testkit.Workbook{Sheet: rows("<row>" + strings.Repeat(one, 16_385) + "</row>")}, "16,384 columns"},
		"a named column": {testkit.Workbook{Sheet: rows(`<row><c r="XFE1"><v>1</v></c></row>`)}, "16,384 columns"},
		"cells":          {testkit.Workbook{Sheet: rows(series(10_000, `<row><c r="XFD%[2]d"><v>1</v></c></row>`, ""))}, "5 million cells"},
		"a wide header":  {testkit.Workbook{Sheet: rows(`<row><c r="XFD1"><v>1</v></c></row>` + strings.Repeat("<row>"+one+"</row>", 10_000))}, "100,000,000 cells"},
		"merged cells": {testkit.Workbook{Sheet: rows(`<row><c r="XFD1"><v>1</v></c></row>`+strings.Repeat("<row>"+one+"</row>", 5000)) +
			`<mergeCells><mergeCell ref="XFD1:XFD5001"/></mergeCells>`}, "5 million cells"},
		"a text, repeated": {testkit.Workbook{
			Sheet: rows(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 4096)), Texts: "<si><t>" + strings.Repeat("x", 1<<20) + "</t></si>",
		}, "256 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			workbookGame(t, c.book.Zip(t)).expect("check", 1, "drops.xlsx", c.want, "[limit]")
		})
	}
}

func TestAWorkbookThatUnpacksPastTheLimitIsRefused(t *testing.T) {
	var block bytes.Buffer // a MiB, which can be repeated because it is not the last
	packer, err := flate.NewWriter(&block, flate.BestSpeed)
	must(t, err)
	_, err = packer.Write(bytes.Repeat([]byte(" "), 1<<20))
	must(t, errors.Join(err, packer.Flush()))
	for declared, want := range map[uint64]string{2 << 30: "256 MiB unpacked", 1000: "damaged"} {
		var file strings.Builder
		out := zip.NewWriter(&file)
		part, err := out.CreateRaw(&zip.FileHeader{
			Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, CompressedSize64: uint64(2048 * block.Len()), UncompressedSize64: declared,
		})
		must(t, err)
		_, err = part.Write(bytes.Repeat(block.Bytes(), 2048))
		must(t, errors.Join(err, out.Close()))
		workbookGame(t, file.String()).expect("check", 1, "drops.xlsx", want)
	}
}

func TestStyledEmptyCellsCountTowardsNoLimit(t *testing.T) {
	book := testkit.Workbook{Sheet: "<sheetData>" + series(10_000, `<row><c><v>%[1]d</v></c><c r="XFD%[2]d" s="1"/></row>`, "") + "</sheetData>"}
	workbookGame(t, book.Zip(t)).expect("check", 0)
}

func TestAGlobPastTheLimitIsRefused(t *testing.T) {
	g := newGame(t, "")
	g.edit("contentc.json", "items/*", "items/"+strings.Repeat("{a,b}", 40))
	g.expect("check", 1, "contentc.json", "1,000")
}

func TestATableOfTooManyRowsIsRefused(t *testing.T) {
	newGame(t, "").expect("table damage level=1..3:0.000000001", 2, "100,000 rows")
}

func TestAFightPastALimitIsStopped(t *testing.T) {
	for want, action := range map[string]string{
		"1,000,000 events": `"recovery": 0, "effects": []`,
		"10¹²":             `"effects": [{"hit": "hp", "amount": 1e13}]`,
	} {
		g := newGame(t, "")
		g.write("actions.json", `[{"id": "bite", `+action+`}]`)
		g.expect("sim pit", 1, "actions.json", want, "[limit]")
	}
}

func TestAHugeFileIsNotRead(t *testing.T) {
	for name, line := range map[string]string{
		"contentc.json": "check", "items/coin.json": "check", "shops.yaml": "check", "drops.csv": "check",
		"item.schema.json": "check", "constants.json": "check", "formulas.json": "check", "rules.json": "check",
		"migrations/2.json": "check", "contentc.baseline": "check", "contentc.lock": "freeze",
		"saves/plain.json": "migrate saves/plain.json",
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "")
			for _, size := range []int64{maxSize + 1, 16 * maxSize} {
				g.write(name, "")
				must(t, os.Truncate(g.path(name), size)) // sparse, so it takes no room
				g.expect(line, 1, name, "256 MiB", "[limit]")
			}
		})
	}
}

func TestASavePastALimitIsRefused(t *testing.T) {
	pack := func(text string) string {
		var b bytes.Buffer
		w := gzip.NewWriter(&b)
		_, err := w.Write([]byte(text))
		must(t, err)
		must(t, w.Close())
		return b.String()
	}
	layers := func(n int) string {
		text := `{"version": 1}`
		for range n {
			text = base64.StdEncoding.EncodeToString([]byte(text))
		}
		return text
	}
	g := newGame(t, "")
	for want, save := range map[string]string{
		"4 layers": layers(5),
		"256 MiB":  pack(strings.Repeat(pack(strings.Repeat(" ", 1<<20)), 4096)), // 4 GiB
		"128":      `{"version": 1, "bag": ` + nested(1e6) + "}",
	} {
		g.write("slot", save)
		g.expect("migrate --write slot", 1, "slot", want, "[limit]")
	}
	g.write("slot", layers(4))
	g.expect("migrate --write slot", 0)
}

func TestSuggestionsStopAtTheLimit(t *testing.T) {
	g := newGame(t, "")
	g.write("items/many.json", "["+series(300, `{"id": "sword_%[2]d_of_fire"}`, ",")+"]")
	g.edit("shops.yaml", "coin", series(300, "swrod_%[2]d_of_fire", ", "))
	_, output := g.run("check", "--format", "github")
	if unknown, helped := strings.Count(output, "::error"), strings.Count(output, "did you mean"); unknown != 300 || helped != 200 {
		t.Errorf("got %d findings and %d suggestions, want 300 and 200\n%.500s", unknown, helped, output)
	}
}

func TestFindingsPastTheLimitFailWhateverTheirSeverity(t *testing.T) {
	g := newGame(t, "")
	g.write("contentc.json", `{"format": 1, "kinds": {"n": {"files": "n.json", "id": null, "rules": [{"check": "self < 0", "severity": "warning"}]}}}`)
	g.write("n.json", "["+strings.Repeat("1,\n", 250_001)+"]")
	g.expect("check", 1, "contentc.json:1:1", "250,000 findings", "[limit]")
}

func TestAFileWithTooManyFindingsGivesTheFirst(t *testing.T) {
	g := newGame(t, "")
	g.write("items/coin.json", "{"+strings.Repeat(`"a": 1,`+"\n", 250_002)+"}")
	g.expect("check", 1, "items/coin.json:2:1", "250,000 findings", `the key "a" is here twice`, "[limit]")
}
