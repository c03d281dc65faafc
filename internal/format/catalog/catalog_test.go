package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/testkit"
)

func read(t *testing.T, name, text string) (d *doc.Doc, findings []string) {
	t.Helper()
	d, faults, err := format.File(testkit.Folder(map[string]string{name: text}), format.Source{Name: name, Syntax: format.SyntaxOf(name)})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range faults {
		findings = append(findings, fmt.Sprintf("%d:%d %s: %s", f.Line, f.Column, f.Severity, f.Message))
	}
	return d, findings
}

// readsAs also tries the text as Windows saves it.
func readsAs(t *testing.T, name, text string, want ...string) {
	t.Helper()
	for _, saved := range []string{text, doc.BOM + strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSuffix(text, "\n")} {
		d, findings := read(t, name, saved)
		if findings != nil {
			t.Fatal(findings)
		}
		var got []string
		for message := range d.Root().Children() {
			got = append(got, string(message.AppendJSON(nil, nil)))
		}
		testkit.Equal(t, want, got)
	}
}

const po = `# A comment
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"

#: shop.gd:3
#, fuzzy, c-format
#| msgid "%d pear"
msgid "%d apple"
msgid_plural "%d apples"
msgstr[0] "%d pomme"
msgstr[1] ""

#, fuzzy
#~ msgid "gone"
#~ msgstr "parti"

msgctxt "menu"
msgid "Open"
msgstr ""
"Ouvre \"la\" "
  "porte 12\n\303\251\x21"
msgid"a"msgstr"b" "c" # odd spacing
`

func TestGettextMessagesAreRead(t *testing.T) {
	readsAs(t, "fr.po", po,
		`{"id":"%d apple","plural":"%d apples","text":["%d pomme",""],"flags":["fuzzy","c-format"]}`,
		`{"context":"menu","id":"Open","text":"Ouvre \"la\" porte 12\né!"}`,
		`{"id":"a","text":"bc"}`)
}

func TestTheHeaderGivesTheEncoding(t *testing.T) {
	for charset, written := range map[string]string{"ISO-8859-1": "caf\xe9", "CHARSET": "café", "ASCII": "café"} {
		d, findings := read(t, "fr.po", "# \n"+`msgid ""`+"\n"+`msgstr "Content-Type: text/plain; charset=`+charset+`\n"`+"\n"+`msgid "a" msgstr "`+written+`"`)
		if findings != nil {
			t.Fatal(findings)
		}
		testkit.Equal(t, "café", d.Root().Item(0).Get("text").Text(), charset)
	}
}

const fluent = `### A resource
-brand = Rust & Bone
    .gender = neuter

# A comment
hello = Hi, { $name }!   
story =
      Once
    upon 12

    { -brand(case: "of") } { hello }
button =
    .label = { NUMBER($n, style: "percent") } of {"{"} { button.tip }
apples = { $n ->
    [0] none for $5
   *[other] { $n } for { $who }
}
`

func TestFluentMessagesAreRead(t *testing.T) {
	readsAs(t, "en.ftl", fluent,
		`{"id":"-brand","text":"Rust & Bone","attributes":{"gender":{"text":"neuter"}}}`,
		`{"id":"hello","text":"Hi, { $name }!","variables":["name"]}`,
		`{"id":"story","text":"  Once\nupon 12\n\n{ -brand(case: \"of\") } { hello }","references":["-brand","hello"]}`,
		`{"id":"button","attributes":{"label":{"text":"{ NUMBER($n, style: \"percent\") } of {\"{\"} { button.tip }","variables":["n"],"references":["button.tip"]}}}`,
		`{"id":"apples","text":"{ $n ->\n    [0] none for $5\n   *[other] { $n } for { $who }\n}","variables":["n","who"],"selectors":["n"]}`)
}

func TestBadInputGetsAFindingThatNamesTheCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.po", "", `1:1 error: the file is empty`},
		{"a.po", "msgid \"a\"\nmsgstr \"b\n", `2:8 error: this text has no closing quote on its line; write \n for a line break`},
		{"a.po", `msgid "a" msgstr "say "hi""`, `1:23 error: this quote ends the text too soon; write \" for a quote inside it`},
		{"a.po", "msgid \"a\"\n", `1:10 error: the file ends where msgstr should be; is it cut off?`},
		{"a.po", "msgid \"a\"\nmsgid \"b\"", `2:1 error: expected msgstr, found "msgid"`},
		{"a.po", "msgid \"a\"\nmsgstr[0] \"b\"", `2:1 error: plural forms need a msgid_plural before them`},
		{"a.po", "msgid \"a\" msgid_plural \"b\"\nmsgstr[1] \"b\"", `2:1 error: expected msgstr[0], found "msgstr[1]"`},
		{"a.po", `msgid “a”`, `1:7 error: text goes in straight double quotes (")`},
		{"a.po", "msgid \"a\"\n<<<<<<< ours\n", `2:1 error: a merge conflict is still in the file`},
		{"a.po", `msgid "a" msgstr "\351"`, `1:18 error: the escapes in this text are not UTF-8; write the characters themselves`},
		{"a.po", `msgid "a" msgstr "\q"`, `1:19 warning: gettext has no such escape; write \\ for a backslash`},
		{"a.po", `msgid "" msgstr "charset=klingon\n"`, `1:1 error: unknown encoding "klingon"`},
		{"a.ftl", "a = { $n\nb = c", `1:5 error: this "{" is never closed`},
		{"a.ftl", "a = b\rc = d\r", `1:6 error: Fluent does not accept CR alone as a line ending; save the file with LF or CRLF`},
		{"a.ftl", "a = b }", `1:7 error: this "}" closes nothing; write {"}"} for a brace in text`},
		{"a.ftl", "a =\nb = c", `1:1 error: "a" has no text; write {""} for an empty one`},
		{"a.ftl", "a = b\nand more", `2:5 error: expected "=" after the name (continuation lines must be indented), found "m"`},
		{"a.ftl", "a = b\n\tc", `2:1 error: Fluent does not allow a tab here; use spaces`},
		{"a.ftl", "a = b\n  [c]", `2:3 error: a line of text cannot start with "["; write {"["}`},
		{"a.ftl", "a = { $n ->\n [one] b\n}", `1:7 error: exactly one of the variants must be marked with "*" as the default`},
		{"a.ftl", "a = { $n -> *[one] b\n}", `1:13 error: each variant must be on a line of its own`},
		{"a.ftl", "a = { the($n) }", `1:7 error: a function's name must be in capitals`},
		{"a.ftl", `a = { "\n" }`, `1:8 error: Fluent has no such escape; it has \", \\, \uXXXX and \UXXXXXX`},
		{"a.ftl", "a = " + strings.Repeat("{", 200), `1:133 error: this is nested more than 128 deep`},
		{"a.ftl", "<<<<<<< ours\na = b\n=======\n", `1:1 error: a merge conflict is still in the file`},
	} {
		_, findings := read(t, c.name, c.text)
		testkit.Equal(t, []string{c.want}, findings, c.text)
	}
}

func TestAFaultInFluentCostsOnlyItsMessage(t *testing.T) {
	d, _ := read(t, "a.ftl", "a = {\n  junk junk\nb = c\n")
	testkit.Equal(t, `[{"id":"a"},{"id":"b","text":"c"}]`, string(d.Root().AppendJSON(nil, nil)))
}

func TestAnEditKeepsTheLinesOfAText(t *testing.T) {
	for _, c := range []struct {
		name, source string
		message      int
	}{{"fr.po", po, 1}, {"en.ftl", fluent, 2}, {"en.ftl", strings.ReplaceAll(fluent, "\n", "\r\n"), 2}} {
		d, _ := read(t, c.name, c.source)
		v := d.Root().Item(c.message).Get("text")
		i := strings.Index(v.Text(), "12")
		at, _ := v.TextSpan(i, i+2)
		testkit.Equal(t, "12", c.source[at.Start:at.End])
		literal, err := d.Literal(v, strings.Replace(v.Text(), "12", "345", 1))
		if err != nil {
			t.Fatal(err)
		}
		testkit.Equal(t, strings.Replace(v.Raw(), "12", "345", 1), literal)
	}
}

func TestFluentRefusesWhatItCouldNotReadBack(t *testing.T) {
	d, _ := read(t, "en.ftl", fluent)
	hello := d.Root().Item(1)
	for v, text := range map[doc.Value]string{hello.Get("id"): "two words", hello.Get("text"): "a } b", d.Root().Item(0).Get("id"): "brand"} {
		if literal, err := d.Literal(v, text); err == nil {
			t.Errorf("%s is written as %s", v.Describe(), literal)
		}
	}
}
