package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/contentc/contentc/examples"
	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

// gameOf loads files that are given as a name, its text, a name, and so on.
func gameOf(t *testing.T, files ...string) *game.Game {
	t.Helper()
	fsys := fstest.MapFS{}
	for file := range slices.Chunk(files, 2) {
		fsys[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return gametest.Load(t, fsys)
}

// render returns a game's page up to its script, having checked that each link leads to one place in it.
func render(t *testing.T, g *game.Game, title string) string {
	t.Helper()
	data, err := Page(g, Options{Title: title, File: path.Clean})
	if err != nil {
		t.Fatal(err)
	}
	page, ids := string(data), map[string]int{}
	markup := page[:strings.LastIndex(page, "<script>")]
	for _, id := range all(markup, ` id="([^"]*)"`) {
		ids["#"+id]++
	}
	for _, link := range all(markup, `<a [^>]*href="([^"]*)"`) {
		if ids[link] != 1 {
			t.Errorf("the link %s leads to %d places", link, ids[link])
		}
	}
	if !utf8.ValidString(page) {
		t.Error("the page is not UTF-8")
	}
	if bad := all(markup, `(NaN|[+-]Inf|ZgotmplZ)`); bad != nil {
		t.Errorf("the page holds %q", bad)
	}
	return markup
}

// all returns the first group of each match.
func all(page, pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestShippedGamesGiveTheSameBytesEachTime(t *testing.T) {
	for name, fsys := range examples.Games() {
		t.Run(name, func(t *testing.T) {
			testkit.Equal(t, render(t, gametest.Load(t, fsys), name), render(t, gametest.Load(t, fsys), name))
		})
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = `"'></title></style></svg><script>alert(1)</script><img src=x onerror=alert(1)>`
	quoted, _ := json.Marshal(hostile)
	fill := strings.NewReplacer("TEXT", string(quoted)).Replace
	page := render(t, gameOf(t,
		"contentc.json", fill(`{"format": 1, "constants": "c.json", "formulas": "f.json",
			"kinds": {TEXT: {"files": "e.json", "refs": {"to[*]": TEXT}}},
			"flows": {TEXT: {"over": "x", "sources": ["f"], "sinks": []}, "broken": {"over": TEXT, "sources": [TEXT], "sinks": []}}}`),
		"e.json", fill(`[{"id": TEXT, "name": TEXT, TEXT: {TEXT: [TEXT]}, "a": 1, "b": 1, "c": 1, "d": 1, "to": [TEXT, "<script>"]}]`),
		"c.json", fill(`{TEXT: {TEXT: TEXT, "n": 1}}`),
		"f.json", fill(`{TEXT: {"value": TEXT},
			"f": {"description": TEXT, "inputs": {"x": {"min": 0, "max": 9}}, "steps": [{"label": TEXT, "set": "x + len(keys(const))"}]},
			"g": {"inputs": {"x": {"one_of": [TEXT]}}, "value": "len(x)"}}`),
	), hostile)
	testkit.Equal(t, []string{"findings", "entries", "constants", "formulas", "tree", "flows"}, all(page, `<section id="(\w+)"`))
	testkit.Equal(t, []string{"</style"}, all(page, `(<script|</style|<img|"'>)`)) // the page's own, whose script render has cut off
	if !strings.Contains(page, "<h1>"+html.EscapeString(hostile)+"</h1>") {
		t.Error("the title is not there as text")
	}
}

func TestBrokenProjectsStillGetAPage(t *testing.T) {
	for name, files := range map[string][]string{
		"manifest": {"contentc.json", `{`},
		"bytes":    {"contentc.json", "{\"caf\xe9\": 1}"},
		"cycle": {"contentc.json", `{"format": 1, "formulas": "f.json"}`,
			"f.json", `{"a": {"value": "b()"}, "b": {"value": "a()"}, "c": 3}`},
		"numbers": {"contentc.json", `{"format": 1, "formulas": "f.json", "kinds": {"k": {"files": "k.json"}}}`,
			"k.json", `[{"id": 1, "n": 1e900}, {"id": 1, "n": -1e900}, {"n": 1e99999}, 4]`,
			"f.json", `{"hole": {"inputs": {"x": {"min": -1, "max": 1}}, "value": "1 / x"},
				"huge": {"inputs": {"x": {"min": 0, "max": 1e900}}, "value": "x"},
				"tiny": {"inputs": {"x": {"min": 0, "max": 1}}, "value": "x * 1e-900"},
				"flat": {"inputs": {"x": {"min": 2, "max": 2}, "y": {}}, "value": "1e20"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			g := gameOf(t, files...)
			if got := len(all(render(t, g, name), `<article class="card (finding) `)); got == 0 || got != len(g.Findings) {
				t.Errorf("the page has %d of %d findings", got, len(g.Findings))
			}
		})
	}
}

func TestSharedFieldsBecomeColumnsAndVaryingOnesDoNot(t *testing.T) {
	page := render(t, gameOf(t,
		"contentc.json", `{"format": 1, "kinds": {"k": {"files": "k.json", "refs": {"next": "k"}, "text": {"tip": {}}}}}`,
		"k.json", `[
			{"id": "a", "stats": {"hp": 10, "mp": {"max": 1}}, "drops": {"x": 1}, "next": "b", "tip": "{self.stats.hp * 2} life"},
			{"id": "b", "stats": {"hp": 20, "mp": {"max": 1}}, "drops": {"y": 1}},
			{"id": "c", "stats": {"hp": 30, "mp": {"max": 1}}, "drops": {"z": 1}}]`,
	), "")
	testkit.Equal(t, []string{"id", "hp", "mp.max", "drops", "next", "tip"}, all(page, `<th(?: class="n")?(?: data-group="stats")?>([^<]+)`))
	testkit.Equal(t, []string{"s0", "s2", "s4"}, all(page, `<td class="n (s\d)"`))
	testkit.Equal(t, []string{"b"}, all(page, `<a href="#entry-k-b"[^>]*>([^<]*)`))
	testkit.Equal(t, []string{"20 life"}, all(page, `<td>([^<]* life)<`))
}

func TestSentencesInAListGetALineEach(t *testing.T) {
	page := render(t, gameOf(t,
		"contentc.json", `{"format": 1, "kinds": {"k": {"files": "k.json"}}}`,
		"k.json", `{"id": "a", "tags": ["red", "big cat"], "says": ["Hi, you", "Bye"]}`), "")
	testkit.Equal(t, []string{"red, big cat", "Hi, you\nBye"}, all(page, `<td>([^<]*)`))
}

func TestALongKindHoldsEveryEntry(t *testing.T) {
	csv, ids := bytes.NewBufferString("id,next\n"), []string{}
	for i := range 2500 {
		fmt.Fprintf(csv, "e%d,e%d\n", i, 2499-i)
		ids = append(ids, fmt.Sprint("e", i))
	}
	page := render(t, gameOf(t, "contentc.json", `{"format": 1, "kinds": {"k": {"files": "k.csv", "refs": {"next": "k"}}}}`, "k.csv", csv.String()), "")
	testkit.Equal(t, ids, all(page, `<th scope="row" id="entry-k-(\w+)"`))
	testkit.Equal(t, []string{"101 to 1100: e100 … e1099", "1101 to 2100: e1100 … e2099", "2101 to 2500: e2100 … e2499"},
		all(page, `<noscript><details><summary>([^<]*)`))
}

func TestParentsFilesAndEntriesWithoutIDsHaveRows(t *testing.T) {
	page := render(t, gameOf(t,
		"contentc.json", `{"format": 1, "kinds": {"art": {"files": "*.png", "syntax": "file"},
			"unit": {"files": "u.json", "inherit": {"parent": "parent", "abstract": "abstract"}, "refs": {"icon": "art"}},
			"drop": {"files": "d.json", "id": null, "refs": {"from": "unit"}}}}`,
		"a.png", "", "d.json", `[{"from": "orc", "name": "Tusk"}]`,
		"u.json", `[{"id": "base", "abstract": true, "icon": "a.png"}, {"id": "orc", "parent": "base"}]`), "")
	testkit.Equal(t, []string{
		"orc | base | a.png |  | drop #1 Tusk", "base abstract |  | a.png | true | unit orc", "#1 Tusk | orc | Tusk", "a.png | unit base",
	}, rowsOf(page))
}

// rowsOf returns the text of each row of entries, with a bar between its cells.
func rowsOf(page string) []string {
	return xslices.Map(all(page, `(?s)<tr>(<th scope="row" id=.*?)</tr>`), func(row string) string {
		return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(strings.ReplaceAll(row, "<td", " | <td"), ""))
	})
}

func TestFieldsThatFewEntriesHaveShareAColumn(t *testing.T) {
	var entries, want []string
	for i := range 100 {
		entries = append(entries, fmt.Sprintf(`{"id": "e%d", "hp": 1, "f%d": %d}`, i, i, i))
		want = append(want, fmt.Sprintf("e%d | 1 | f%d\u00a0%d", i, i, i))
	}
	testkit.Equal(t, want, rowsOf(render(t, gameOf(t,
		"contentc.json", `{"format": 1, "kinds": {"k": {"files": "k.json"}}}`, "k.json", "["+strings.Join(entries, ",")+"]"), "")))
}

func TestATurnedTableKeepsEachFieldUnderItsOwnGroup(t *testing.T) {
	page := render(t, gameOf(t, "contentc.json", `{"format": 1, "kinds": {"k": {"files": "k.json"}}}`, "k.json",
		`[{"id": "x", "a": 1, "picks": {"count": 1, "from": 2}, "never": 1, "stats": {"b": 1, "c": 1, "d": 1, "e": 1, "f": 1, "g": 1, "h": 1, "i": 1}, "z": 1}]`), "")
	testkit.Equal(t, strings.Fields("a never z picks count from stats b c d e f g h i"), all(page, `<th scope="row(?:group)?"[^>]*>([^<]*)`))
}

func TestNamesLeadBothWays(t *testing.T) {
	g := gameOf(t,
		"contentc.json", `{"format": 1, "constants": "c.json", "formulas": "f.json",
			"flows": {"gold": {"over": "x", "sources": ["pay"], "sinks": []}},
			"kinds": {"item": {"files": "i.json", "refs": {"needs": "item"}, "text": {"tip": {}}}}}`,
		"c.json", `{"axe": {"cut": 2, "edge": 1}, "price": {"a": 1, "b": 2}, "twice": "= const.axe.cut * 2"}`,
		"f.json", `{"pay": {"inputs": {"x": {"min": 0, "max": 1}}, "value": "x + const.twice + entries.item.b.n"}}`,
		"i.json", `[{"id": "a", "needs": "b", "tip": "{const.axe.cut} and {pay(1)}"}, {"id": "b", "n": 1, "needs": "z", "tip": "{const.price[id]}"}]`)
	w, got := newWeb(g, path.Clean), map[string][]string{}
	for _, nodes := range w.holders {
		for _, n := range nodes {
			got[n.link.Anchor] = nil
			for _, l := range n.lists() {
				for _, link := range xslices.Filter(l.Tokens, func(t token) bool { return t.Anchor != "" }) {
					got[n.link.Anchor] = append(got[n.link.Anchor], l.Label+" "+link.Anchor)
				}
			}
			slices.Sort(got[n.link.Anchor])
		}
	}
	testkit.Equal(t, map[string][]string{
		"entry-item-a":        {"referred to by constant-price.2ea", "uses constant-axe.2ecut", "uses formula-pay"},
		"entry-item-b":        {"findings finding-1", "referred to by constant-price.2eb", "referred to by entry-item-a", "referred to by formula-pay", "uses constants-price"},
		"constant-axe.2ecut":  {"referred to by constant-twice", "referred to by entry-item-a"},
		"constant-twice":      {"referred to by formula-pay", "uses constant-axe.2ecut"},
		"constants-price":     {"referred to by entry-item-b"},
		"formula-pay":         {"referred to by entry-item-a", "referred to by flow-gold", "uses constant-twice", "uses entry-item-b"},
		"flow-gold":           {"uses formula-pay"},
		"constants-axe":       nil,
		"constant-axe.2eedge": nil, "constant-price.2ea": nil, "constant-price.2eb": nil, // whose keys are ids
	}, got)
	testkit.Equal(t, []string{"entry-item-b"}, all(render(t, g, ""), `unknown-ref · in item <a href="#([^"]*)"`))
}

func TestAKindSaysWhichOfItsFilesDoNotParse(t *testing.T) {
	for _, id := range []string{"id", "$file"} {
		page := render(t, gameOf(t,
			"contentc.json", `{"format": 1, "kinds": {"k": {"files": "k/*.json", "id": "`+id+`"}, "whole": {"files": "k/a.json"}}}`,
			"k/a.json", `{"id": "a"}`, "k/b.json", "{\n\"id\": \"b\", \"hp\": }"), "")
		_, entries, _ := strings.Cut(page, `id="entries"`)
		testkit.Equal(t, []string{"k"}, all(entries, `id="kind-(\w+)".*\n.*\n<p>Entries of this kind are missing`), id)
		testkit.Equal(t, []string{"k/b.json:2:18"}, all(entries, `href="#finding-1">([^<]*)`), id)
		line := html.EscapeString(`"id": "b", "hp": `) + "<mark>}</mark>"
		testkit.Equal(t, []string{line, line}, all(page, `<pre>(.*)</pre>`), id)
	}
}

const economy = `{
	"wage": {"inputs": {"tip": {"min": 0, "max": 2}, "level": {"min": 1, "max": 9, "integer": true}}, "value": "10 * level + tip"},
	"rent": {"inputs": {"level": {"min": 1, "max": 5, "integer": true}}, "value": "level * level + fee()"},
	"fee": {"value": "3"}}`

func TestACurveFollowsTheInputThatMattersMost(t *testing.T) {
	g := gameOf(t, "contentc.json", `{"format": 1, "formulas": "f.json"}`, "f.json", economy)
	view := viewFormula(loadout.New(g.Calc, g.Fights), g.Calc.Formula("wage"))
	testkit.Equal(t, []string{"level", "With tip\u00a01"}, append([]string{view.Chart.XLabel}, view.Notes...))
	testkit.Equal(t, []limitView{{"Least", "10", "at tip\u00a00, level\u00a01"}, {"Most", "92", "at tip\u00a02, level\u00a09"}}, view.Limits)
}

func TestAFlowIsSummedOverTheLevelsThatItsFormulasShare(t *testing.T) {
	page := render(t, gameOf(t, "f.json", economy, "contentc.json",
		`{"format": 1, "formulas": "f.json", "flows": {"gold": {"over": "level", "sources": ["wage"], "sinks": ["rent", "fee"]}}}`), "")
	testkit.Equal(t, []string{
		"At level 1: 11 in − 7 out = 4 net",
		"At level 3: 31 in − 15 out = 16 net",
		"At level 5: 51 in − 31 out = 20 net",
	}, all(page, `class="pool"[^>]*aria-label="([^"]*)"`))
}

func TestAFlowSaysWhereItRunsShort(t *testing.T) {
	for _, c := range []struct{ input, cost, want string }{
		{`"max": 9, "integer": true`, "level", "gold never runs short. The least is left over at level 9: 1."},
		{`"max": 900, "integer": true`, "level == 3 ? 11 : (level > 776 ? level : 10)",
			"gold runs short at level 3 and 777 to 900. It is worst at level 900, where 890 more goes out than comes in."},
		{`"max": 101`, "level",
			"gold runs short at level 11 to 101. It is worst at level 101, where 91 more goes out than comes in. This is based on 101 sampled points."},
	} {
		page := render(t, gameOf(t,
			"f.json", `{"wage": {"value": "10"}, "rent": {"inputs": {"level": {"min": 1, `+c.input+`}}, "value": "`+c.cost+`"}}`,
			"contentc.json", `{"format": 1, "formulas": "f.json", "flows": {"gold": {"over": "level", "sources": ["wage"], "sinks": ["rent"]}}}`), "")
		testkit.Equal(t, []string{c.want}, all(page, `class="verdict \w+">([^<]*)`))
	}
}

func TestBoxesFollowWhatTheyNeedAndNeverOverlap(t *testing.T) {
	for name, fsys := range examples.Games() {
		s := treeSection(newWeb(gametest.Load(t, fsys), path.Clean))
		if s == nil {
			continue
		}
		for _, g := range s.Parts.([]graph) {
			for i, b := range g.Boxes {
				for _, other := range g.Boxes[:i] {
					if slices.Contains(b.needs, other) && other.X+other.Width >= b.X {
						t.Errorf("%s: %s is not left of %s", name, other.Text, b.Text)
					}
					if other.X == b.X && max(b.Y-other.Y, other.Y-b.Y) < boxHeight {
						t.Errorf("%s: %s overlaps %s", name, other.Text, b.Text)
					}
				}
			}
		}
	}
}

func TestATreeOfTooManyNumbersSaysSo(t *testing.T) {
	constants := map[string]int{}
	for i := range 20_000 { // enough that a quadratic step would be felt
		constants[fmt.Sprint("c", i)] = i
	}
	table, _ := json.Marshal(constants)
	s := treeSection(newWeb(gameOf(t, "contentc.json", `{"format": 1, "constants": "c.json", "formulas": "f.json"}`,
		"c.json", string(table), "f.json", `{"f": {"value": "len(keys(const))"}}`), path.Clean))
	testkit.Equal(t, "Only the first 400 of 20,001 numbers are shown.", s.LeftOut)
}

func TestARoundedFigureSaysSo(t *testing.T) {
	var got []string
	for _, n := range []num.Rat{{}, num.Int(-1234567), num.Frac(1, 8), num.Frac(1, 3), num.Frac(58500, 7), num.Frac(1, 3e9)} {
		got = append(got, figure(n))
	}
	testkit.Equal(t, []string{"0", "−1,234,567", "0.125", "≈0.3333", "≈8,357.14", "≈3.333e-10"}, got)
}
