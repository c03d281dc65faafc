package format_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/loader/diag"
	"github.com/contentc/contentc/schema"
)

// readPairs reads a file of "key=text" lines as one object.
func readPairs(file *doc.File) (*doc.Doc, []diag.Finding) {
	b := doc.NewBuilder(file)
	b.Open(doc.Object, 0)
	for at, line := range file.Lines() {
		key, text, _ := strings.Cut(line, "=")
		b.Key(doc.Span{Start: at.Start, End: at.Start + len(key)}, key)
		b.Scalar(doc.String, doc.Span{Start: at.End - len(text), End: at.End}, text)
	}
	b.Close(len(file.Source))
	return b.Doc(), nil
}

func load(t *testing.T, texts map[string]string) (g *game.Game, findings []string) {
	t.Helper()
	g, err := check.Load(testkit.Folder(texts), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range g.Findings {
		findings = append(findings, f.String())
	}
	return g, findings
}

func pairsGame() map[string]string {
	return map[string]string{
		"items/1.ini": "id=axe\nname=Axe\n",
		"items/2.ini": "id=bow\nname=Bow\nbeats=axe\n",
		"items/3.ini": "id=net\nname=Net\nbeats=sling\n",
	}
}

const pairsManifest = `{"format": 1, "kinds": {"item": {"files": "items/*.ini", "refs": {"beats": "item"}}}}`

func TestOneRowIsEnoughToAdoptCheckAndRename(t *testing.T) {
	format.Add(t, format.Row{Extension: ".ini", Read: readPairs, Literal: func(_ doc.Value, text string) (string, error) { return text, nil }})
	texts := pairsGame()

	proposal, err := adopt.Adopt(testkit.Folder(texts), nil)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, []string{"items/*.ini"}, proposal.Kinds[0].Globs)

	texts[files.ManifestName] = pairsManifest
	g, findings := load(t, texts)
	testkit.Equal(t, []string{`items/3.ini:3:7: error: beats: no item "sling" [unknown-ref]`}, findings)

	plan, err := edit.Rename(g, g.Content.Kind("item"), "axe", "war axe", "")
	if err != nil {
		t.Fatal(err)
	}
	changed := map[string]string{}
	for _, c := range plan.Changes {
		changed[c.File] = c.New
	}
	testkit.Equal(t, map[string]string{"items/1.ini": "id=war axe\nname=Axe\n", "items/2.ini": "id=bow\nname=Bow\nbeats=war axe\n"}, changed)
}

func TestAFormatWithNoLiteralIsNotEdited(t *testing.T) {
	format.Add(t, format.Row{Extension: ".ini", Read: readPairs})
	texts := pairsGame()
	texts[files.ManifestName] = pairsManifest
	g, _ := load(t, texts)
	if _, err := edit.Rename(g, g.Content.Kind("item"), "axe", "club", ""); err == nil {
		t.Error("the rename is planned")
	} else {
		testkit.Equal(t, `nothing was changed: cannot change "axe" at items/1.ini:1:4: contentc does not edit this kind of file; make the change by hand`, err.Error())
	}
}

func TestAFormatMayLeaveItsFilesUnopened(t *testing.T) {
	format.Add(t, format.Row{Extension: ".png", Unopened: true, Read: readPairs})
	g, findings := load(t, map[string]string{
		files.ManifestName: `{"format": 1, "kinds": {"icon": {"files": "*.png", "id": "$file"}}}`,
		"axe.png":          "\x89PNG\x00\x00",
	})
	if findings != nil || g.Content.Kind("icon").Entry("axe") == nil {
		t.Errorf("the icon is not an entry: %v", findings)
	}
}

func TestAnUnknownExtensionIsNotReadAsJSON(t *testing.T) {
	for _, setting := range []string{"constants", "formulas"} {
		_, findings := load(t, map[string]string{files.ManifestName: `{"format": 1, "kinds": {}, "` + setting + `": "a.txt"}`, "a.txt": "{}"})
		testkit.Equal(t, []string{`a.txt:1:1: error: cannot tell this file's format from its name; give it an extension such as ".json" [syntax]`}, findings)
	}
}

func TestTheManifestsSchemaOffersEveryFormat(t *testing.T) {
	data, err := fs.ReadFile(schema.Files, "manifest.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	d, _ := doc.ParseJSON(doc.NewFile("", string(data)), doc.Strict)
	enum, _ := doc.ParsePath("definitions.kind.properties.syntax.enum")
	var offered []string
	for name := range enum.First(d.Root()).Children() {
		offered = append(offered, name.Text())
	}
	testkit.Equal(t, format.Syntaxes(), offered)
}
