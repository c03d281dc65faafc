package unity_test

import (
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/unity"
	"github.com/contentc/contentc/internal/testkit"
)

const (
	preamble = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
	start    = preamble + "--- !u!114 &11400000\nThing:\n"

	cardScript = "cccccccccccccccccccccccccccccccc"
	axe        = "11111111111111111111111111111111" // looks like a number
)

var project = map[string]string{
	"Assets/Card.cs.meta": "guid: " + cardScript + "\r\n",
	"Assets/axe.png.meta": "fileFormatVersion: 2\nguid: " + axe + "\n",
	"Assets/bow.png.meta": "guid: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb\n",
}

func read(source string) (*doc.Doc, string) {
	d, findings := unity.Read(doc.NewFile("Assets/a.asset", source), unity.NewAssets(testkit.Folder(project)))
	if d == nil {
		return nil, strings.TrimPrefix(findings[0].String(), "Assets/a.asset:")
	}
	return d, string(d.Root().AppendJSON(nil, nil))
}

func TestValuesAsUnityWritesThem(t *testing.T) {
	for source, want := range map[string]string{
		` -1.5`:                                `-1.5`,
		` 1e-05`:                               `1e-05`,
		` 01000000`:                            `"01000000"`,
		` 0100000e02000000`:                    `"0100000e02000000"`,
		` 12e45678`:                            `"12e45678"`,
		` yes`:                                 `"yes"`,
		` `:                                    `""`,
		``:                                     `""`,
		" Deal 5\n    damage #1":               `"Deal 5 damage #1"`,
		" 'It''s\n\n    here\n\n'":             `"It's\nhere\n"`,
		` "\xE9\u4E2D\uD83D\uDE00\n\""`:        `"é中😀\n\""`,
		" \"a\\\n    \\ b\"":                   `"a b"`,
		" {x: 1, y: -0.5,\n    z: 0}":          `{"x":1,"y":-0.5,"z":0}`,
		` []`:                                  `[]`,
		"\n  - a\n  - \n  - b: 1\n    c: []":   `["a","",{"b":1,"c":[]}]`,
		"\n  - - 1\n    - 2":                   `[[1,2]]`,
		"\n    ? long\n      key\n    : 1":     `{"long key":1}`,
		"\n    : Any\n    <A>k__BackingField:": `{"":"Any","<A>k__BackingField":""}`,

		` {fileID: 0}`:   `null`,
		` {fileID: -12}`: `-12`,
		" {fileID: 21300000, guid: " + axe + ",\n    type: 3}":          `"Assets/axe.png"`,
		` {fileID: 1, guid: 0000000000000000F000000000000000, type: 0}`: `"0000000000000000f000000000000000"`,
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			_, got := read(strings.ReplaceAll(start+"  v:"+source+"\n  w: 1\n", "\n", newline))
			testkit.Equal(t, `{"$type":"Thing","v":`+want+`,"w":1}`, got, source)
		}
	}
}

func TestAFileOfSeveralObjectsIsAListWithoutTheStrippedOnes(t *testing.T) {
	_, got := read(doc.BOM + preamble + `--- !u!114 &1
MonoBehaviour:
  m_Script: {fileID: 11500000, guid: ` + cardScript + `, type: 3}
--- !u!4 &2 stripped
Transform:
  m_PrefabInstance: {fileID: 5}
--- !u!114 &-3
MonoBehaviour:
  m_EditorClassIdentifier: Game::Game.Cards.Deck
`)
	testkit.Equal(t, `[{"$type":"Card","$fileID":1,"m_Script":"Assets/Card.cs"},`+
		`{"$type":"Deck","$fileID":-3,"m_EditorClassIdentifier":"Game::Game.Cards.Deck"}]`, got)
}

func TestAMetaFileIsItsFields(t *testing.T) {
	_, got := read("fileFormatVersion: 2\nguid: " + axe + "\nDefaultImporter:\n  userData: \n")
	testkit.Equal(t, `{"fileFormatVersion":2,"guid":"`+axe+`","DefaultImporter":{"userData":""}}`, got)
}

func TestBadInputNamesItsCause(t *testing.T) {
	for source, want := range map[string]string{
		preamble + "--- !u!114\nA:\n":                `3:1: error: expected the start of an object, such as "--- !u!114 &11400000" [syntax]`,
		preamble + "--- !u!114 &1\n  a: 1\n":         `4:3: error: expected the object's class, such as "MonoBehaviour:" [syntax]`,
		strings.ReplaceAll(start, "\n", "\r"):        `1:1: error: the lines end in a carriage return alone; save the file with LF or CRLF [syntax]`,
		start + "  a: 1\nb: 2\n":                     `6:1: error: unexpected indentation [syntax]`,
		"":                                           `1:1: error: the file is empty [syntax]`,
		start + "  a: 1\n   b: 2\n":                  `6:4: error: unexpected indentation [syntax]`,
		start + "  a: 1\n  b\n":                      `6:3: error: expected a field, such as "name: value" [syntax]`,
		start + "  a: {x: 1\n  b: 2\n":               `5:6: error: this bracket is not closed [syntax]`,
		start + "  a: 'x\n":                          `5:6: error: this quote is not closed [syntax]`,
		start + "  a: 'x' y\n":                       `5:9: error: expected the end of the line [syntax]`,
		start + "<<<<<<< HEAD\n  a: 1\n":             `5:1: error: a merge conflict is still in the file [syntax]`,
		start + "  a: " + strings.Repeat("[", 1<<20): `error: lists and objects are nested more than`,
		start + "  " + strings.Repeat("- ", 1<<16):   `error: lists and objects are nested more than`,
	} {
		if _, got := read(source); !strings.Contains(got, want) {
			t.Errorf("%.80q gives %.200s, want %s", source, got, want)
		}
	}
}

func TestAnEditIsQuotedAsUnityDoesIt(t *testing.T) {
	d, _ := read(start + "  line: a\n  flow: {v: a}\n  none:\n")
	line, flow, none := d.Root().Get("line"), d.Root().Get("flow").Get("v"), d.Root().Get("none")
	for _, c := range []struct {
		v          doc.Value
		text, want string
	}{
		{line, "iron axe, +1", `iron axe, +1`},
		{line, "it's: on", `'it''s: on'`},
		{line, "é\n中", `"\xE9\n\u4E2D"`},
		{flow, "a, b", `'a, b'`},
		{none, "a", ` a`},
	} {
		got, err := d.Literal(c.v, c.text)
		if err != nil || got != c.want {
			t.Errorf("%q is written %s (%v), want %s", c.text, got, err, c.want)
		}
	}
}

func TestAReferenceFollowsItsAssetButIsNotTurnedToAnother(t *testing.T) {
	d, _ := read(start + "  icon: {fileID: 21300000, guid: " + axe + ", type: 3}\n")
	icon := d.Root().Get("icon")
	if got, err := d.Literal(icon, "Assets/moved.png"); got != icon.Raw() || err != nil {
		t.Errorf("after a move it is %s (%v)", got, err)
	}
	if got, err := d.Literal(icon, "Assets/bow.png"); err == nil {
		t.Errorf("it was changed to %s", got)
	}
}

func TestAPartOfAFoldedTextKnowsItsPlace(t *testing.T) {
	d, _ := read(start + "  tip: \"\\xE9 deal\n    12 damage\"\n")
	tip := d.Root().Get("tip")
	i := strings.Index(tip.Text(), "12")
	at, exact := d.PartSpan(tip, doc.Span{Start: i, End: i + 2})
	if got := d.Source[at.Start:at.End]; got != "12" || !exact {
		t.Errorf("the part is at %q", got)
	}
}
