package yaml

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/testkit"
)

func read(source string) (d *doc.Doc, findings []string) {
	d, found := Read(doc.NewFile("a.yaml", source))
	for _, f := range found {
		findings = append(findings, strings.TrimPrefix(f.String(), "a.yaml:"))
	}
	return d, findings
}

// outline writes a value on one line, with only text in quotes.
func outline(v doc.Value) string {
	var parts []string
	for child := range v.Children() {
		parts = append(parts, strings.TrimPrefix(child.Key().Text()+":", ":")+outline(child))
	}
	switch v.Kind() {
	case doc.List:
		return "[" + strings.Join(parts, " ") + "]"
	case doc.Object:
		return "{" + strings.Join(parts, " ") + "}"
	default:
		return v.Describe()
	}
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		"[y, no, on, True, ~, 2001-02-03, 1:30, 1_2, -, .]":                                       `["y" "no" "on" true null "2001-02-03" "1:30" "1_2" "-" "."]`,
		"[0x10, -0o17, 0b11, 1_000, +5, .5, -5., 1e3, 1.10]":                                      `[16 -15 3 1000 5 0.5 -5.0 1e3 1.10]`,
		`[!!str 5, !!int "5", "5", !item 5]`:                                                      `["5" 5 "5" 5]`,
		`[Why?, No, ?x, a:b, "a\/b"]`:                                                             `["Why?" "No" "?x" "a:b" "a/b"]`,
		"[&base_hp 10, &fSpeed 2, &1 3, &desc A long sword, &Sword Iron, &6Gold 'x', &id001 R&d]": `[10 2 3 "A long sword" "Iron" "x" "R&d"]`,
		"[&6Golden Axe, *6Golden]":                                                                `["Axe" "Axe"]`,
		"[[-,-], 'a -, b', {c: -}]":                                                               `[["-" "-"] "a -, b" {c:"-"}]`,
		"0x10: a\n007: b\nc:":                                                                     `{16:"a" 007:"b" c:null}`,
		"%YAML 1.2\n---\na: 1\n---\n":                                                             `{a:1}`,
		"a: 1\n---\n- b\n- c\n---\nd: 2":                                                          `[{a:1} "b" "c" {d:2}]`,
		"":                                                                                        `[]`,
		doc.BOM + " \r\n":                                                                         `[]`,
		"# nothing yet\n":                                                                         `[]`,
		"- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], x: 3}":                            `[{x:1 y:1} {y:2 z:2} {y:1 z:2 x:3}]`,
		"- &a {x: 1}\n- &b {<<: *a, y: 2}\n- {<<: *b, '<<': 3}":                                   `[{x:1} {x:1 y:2} {x:1 y:2 <<:3}]`,
	} {
		d, findings := read(source)
		if findings != nil {
			t.Errorf("%q: %v", source, findings)
		} else if diff := cmp.Diff(want, outline(d.Root())); diff != "" {
			t.Errorf("%q (-want +got):\n%s", source, diff)
		}
	}
}

func TestSpans(t *testing.T) {
	const source = "é: [ü, 'it''s', \"a\\\"b\", {k: v} # ]\n  ]\n&key key: !!str &a # note\n  two\n  lines # c\nblock: | # head\n  one\n   two\n\nnone:\ncopy: *a\n"
	want := []string{
		"é", "[ü, 'it''s', \"a\\\"b\", {k: v} # ]\n  ]", "ü", "'it''s'", `"a\"b"`, "k", "v", "key", "two\n  lines",
		"block", "| # head\n  one\n   two", "none", "", "copy", "two\n  lines",
	}
	for _, saved := range []string{source, doc.BOM + strings.ReplaceAll(source, "\n", "\r\n")} {
		d, findings := read(saved)
		if findings != nil {
			t.Fatal(findings)
		}
		var got []string
		for v := range d.Root().All() {
			if v.Key().Exists() {
				got = append(got, v.Key().Raw())
			}
			if v.Kind() != doc.Object {
				got = append(got, strings.ReplaceAll(v.Raw(), "\r", ""))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		"a:\n\tb: 1":                    `2:1: error: YAML is indented with spaces, not tabs [syntax]`,
		"a:\n  b: 1\n  c: 2\n d: 3":     `4:2: error: this line does not line up with the keys or list items above it [syntax]`,
		"a: 1\nb: \"x\nc: 2":            `2:4: error: this quote is never closed [syntax]`,
		"a: 'x'#y":                      `1:7: error: a comment needs a space before its "#" [syntax]`,
		"a: 1\nb: @x":                   `2:4: error: text that starts with "@" must be in quotes [syntax]`,
		"a: 1\nb 2\nc: 3":               `2:1: error: expected a key, followed by ":" and a space [syntax]`,
		"a: [1, 2\nb: 3":                `2:2: error: expected "," or "]" [syntax]`,
		"a: 1\nb: *x":                   `2:4: error: *x has no anchor &x above it [syntax]`,
		"a: &x [*x]":                    `1:8: error: *x is inside its own anchor, so it would never end [syntax]`,
		"a: {<<: 5}":                    `1:9: error: "<<" merges an object or a list of objects, not "5" [syntax]`,
		"a: !!int x":                    `1:10: error: expected a number after !!int, found "x" [syntax]`,
		"a: {{name}}":                   `1:5: error: a key must be text or a number, not a list or an object [syntax]`,
		"a: b\x01":                      `1:5: error: YAML cannot hold this control character; delete it [syntax]`,
		"a: 1\n<<<<<<< HEAD\nb: 2":      `2:1: error: a merge conflict is still in the file [syntax]`,
		"a: &x {k: 1, k: 2}\nb: *x":     `1:14: error: a.k: the key "k" is here twice [duplicate-key]`,
		"a: &x 007\nb: *x":              `1:7: warning: "007" is read as text, since YAML readers disagree on a leading zero; drop it for a number, or put it in quotes [syntax]`,
		"a: -.inf":                      `1:4: warning: "-.inf" is read as text, since it is not an exact number; write a number, or put it in quotes [syntax]`,
		strings.Repeat("- ", 129) + "x": `1:257: error: lists and objects are nested more than 128 deep [limit]`,
	} {
		_, got := read(source)
		if diff := cmp.Diff([]string{want}, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", source, diff)
		}
	}
}

func TestTextThatIsLostToAnAnchorIsReported(t *testing.T) {
	for _, c := range []struct{ text, lost, severity, value string }{
		{"&6Golden Axe", "&6Golden", "error", "&6Golden Axe"},
		{"&bFrost", "&bFrost", "error", "&bFrost"},
		{"&7 Deals 12", "&7", "error", "&7 Deals 12"},
		{"&a&lBig one", "&a&lBig", "error", "&a&lBig one"},
		{"&#ff0000Red one", "&#ff0000Red", "error", "&#ff0000Red one"},
		{"&cdeals up to &612", "&cdeals", "error", "&cdeals up to &612"},
		{"&6Level 5", "&6Level", "error", "&6Level 5"},
		{"&Quit", "&Quit", "error", "&Quit"},
		{"&c Danger", "&c", "warning", "Danger"},
		{"&cfire", "&cfire", "warning", "null"},
	} {
		d, got := read("name: " + c.text + "\nhp: 1")
		want := fmt.Sprintf("1:7: %s: %q is lost, since YAML reads it as an anchor; "+
			"put the text in quotes, or delete the anchor, which nothing uses [syntax]", c.severity, c.lost)
		if diff := cmp.Diff([]string{want, c.value}, append(got, d.Root().Get("name").Text())); diff != "" {
			t.Errorf("%q (-want +got):\n%s", c.text, diff)
		}
	}
}

func TestAliasesAreLimited(t *testing.T) {
	for _, layer := range []string{"- &a%d [*a%d, *a%[2]d]\n", "- &a%d {<<: [*a%d, *a%[2]d]}\n"} {
		var source strings.Builder
		source.WriteString("- &a0 {x: 1}\n")
		for i := range 40 {
			fmt.Fprintf(&source, layer, i+1, i)
		}
		if d, got := read(source.String()); d != nil || len(got) != 1 || !strings.HasSuffix(got[0], "more than a million values [limit]") {
			t.Errorf("%q gives %v", layer, got)
		}
	}
}

func TestAliasIsLocatedAtItsAnchor(t *testing.T) {
	d, _ := read("a: &x\n  k: 1\n  l: 2\nb: *x\nc: [*x]\n")
	for _, v := range []doc.Value{d.Root().Get("a"), d.Root().Get("b"), d.Root().Get("c").Item(0)} {
		if got := v.Location().String(); got != "a.yaml:1:1" {
			t.Errorf("%s is at %s", v.PathFrom(d.Root()), got)
		}
	}
}

func TestAnEditKeepsItsQuotes(t *testing.T) {
	for _, c := range []struct{ old, text, want string }{
		{"a", "b", "b"},
		{"a", "core:b c", "core:b c"},
		{"a", "12", `"12"`},
		{"a", "no", `"no"`},
		{"a", "b: c", `"b: c"`},
		{"a", "b #c", `"b #c"`},
		{"a", "b,c", `"b,c"`},
		{"a", "*b", `"*b"`},
		{"a", "", `""`},
		{"7", "12", "12"},
		{"7", "1.10", `"1.10"`},
		{"7", "007", `"007"`},
		{"'a'", "it's", "'it''s'"},
		{`"a"`, `b"`, `"b\""`},
		{"heals 5,\n  twice", "heals 6, twice", "heals 6,\n  twice"},
		{"> # 5\n  heals 5\n  twice\n", "heals 6 twice\n", "> # 5\n  heals 6\n  twice"},
		{"|\n  heals 5\n", "heals a lot\n", "an edit to a multi-line block must keep its number of words"},
		{"", "a", "there is no text here to change"},
	} {
		d, _ := read("k: " + c.old)
		got, err := Literal(d.Root().Get("k"), c.text)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q as %q is %q, want %q", c.old, c.text, got, c.want)
		}
	}
}

func TestReadsOpenXcom(t *testing.T) {
	corpus := testkit.Corpus(t, "openxcom")
	var lines []int
	err := filepath.WalkDir(corpus, func(name string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".rul" {
			return err
		}
		source, err := os.ReadFile(name)
		d, findings := read(string(source))
		if d == nil {
			t.Fatalf("%s: %v", name, findings)
		}
		for v := range d.Root().All() {
			if v.Kind() == doc.String && !strings.Contains(v.Raw(), v.Text()) {
				t.Errorf("%s: %q spans %q", v.Location(), v.Text(), v.Raw())
			}
			if v.Text() == "STR_ZOMBIE_CORPSE" && filepath.Base(name) == "armors.rul" {
				lines = append(lines, v.Location().Line)
			}
		}
		return err
	})
	if diff := cmp.Diff([]int{587}, lines); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
