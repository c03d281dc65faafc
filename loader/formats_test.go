package loader_test

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/loader"
)

const weaponsManifest = `{"format": 1, "kinds": {"weapon": {
"files": %q, %s
"refs": {"drops[*]": "weapon"},
"schema": {"properties": {"code": {"type": "string"}, "weight": {"type": "number"}, "price": {"minimum": 0}}}}}}`

func weaponsFile(t *testing.T, ext string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/formats/weapons" + ext)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func loadWeapons(t *testing.T, glob, settings string, files map[string]string) *loader.Project {
	t.Helper()
	fsys := testkit.Folder(files)
	fsys["contentc.json"] = &fstest.MapFile{Data: fmt.Appendf(nil, weaponsManifest, glob, settings)}
	p, err := loader.Load(fsys, loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// placeless returns a project's entries, and its findings less their places.
func placeless(t *testing.T, p *loader.Project) (all []any) {
	t.Helper()
	for _, e := range p.Entries("weapon") {
		var v any
		if err := e.Decode(&v); err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	for _, f := range p.Findings() {
		all = append(all, fmt.Sprint(f.Code, f.Severity, f.Path, f.Message, f.Suggestion))
	}
	return all
}

// The workbook was saved by LibreOffice. It has a merged title, percentages shown
// without decimals, and the formula =0.1+0.2.
func TestEverySyntaxGivesTheSameResult(t *testing.T) {
	want := placeless(t, loadWeapons(t, "w.json", "", map[string]string{"w.json": weaponsFile(t, ".json")}))
	for ext, places := range map[string][]string{
		".json": {"w.json:4:120", "w.json:5:58", "w.json:5:87"},
		".yaml": {"w.yaml:13:100", "w.yaml:14:46", "w.yaml:14:69"},
		".csv":  {"w.csv:4:35", "w.csv:5:14", "w.csv:5:23"},
		".xlsx": {"w.xlsx:5:9 (Weapons!I5)", "w.xlsx:6:4 (Weapons!D6)", "w.xlsx:6:6 (Weapons!F6)"},
	} {
		p := loadWeapons(t, "w"+ext, "", map[string]string{"w" + ext: weaponsFile(t, ext)})
		if diff := cmp.Diff(want, placeless(t, p)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", ext, diff)
		}
		var got []string
		for _, f := range p.Findings() {
			got = append(got, f.Location.String())
		}
		if diff := cmp.Diff(places, got); diff != "" {
			t.Errorf("places in %s (-want +got):\n%s", ext, diff)
		}
	}
}

func TestFilesAsPeopleSaveThemGiveTheSameResult(t *testing.T) {
	must := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for _, ext := range []string{".json", ".yaml", ".csv"} {
		clean := strings.ReplaceAll(weaponsFile(t, ext), "\r\n", "\n")
		want := placeless(t, loadWeapons(t, "*"+ext, "", map[string]string{"w" + ext: clean}))
		for name, data := range map[string]string{
			"bom" + ext:                    "\uFEFF" + clean,
			"crlf" + ext:                   strings.ReplaceAll(clean, "\n", "\r\n"),
			"utf-16le" + ext:               must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
			"utf-16be" + ext:               must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
			"UPPER" + strings.ToUpper(ext): clean,
			"mes données/épées (2)" + ext:  clean,
		} {
			p := loadWeapons(t, path.Dir(name)+"/*"+ext, "", map[string]string{name: data})
			if diff := cmp.Diff(want, placeless(t, p)); diff != "" {
				t.Errorf("%s (-want +got):\n%s", name, diff)
			}
		}
	}
}

func TestTablesGiveOneFindingForOneMistake(t *testing.T) {
	book := weaponsFile(t, ".xlsx")
	for name, c := range map[string]struct {
		glob, settings string
		files          map[string]string
		want           string
	}{
		"an unknown sheet, beside a lock file": {
			"*.xlsx", `"sheet": "Wepons",`, map[string]string{"w.xlsx": book, "~$w.xlsx": "owner"},
			`contentc.json:2:29: error: kinds.weapon.sheet: "w.xlsx" has no sheet "Wepons", only "Weapons" (did you mean "Weapons"?) [manifest]`,
		},
		"a sheet with no workbook": {
			"*.csv", `"sheet": "Weapons",`, map[string]string{"w.csv": "id,drops[0]\naxe,axe\n"},
			`contentc.json:2:28: error: kinds.weapon.sheet: "sheet" is for workbooks, and none of this kind's files is one [manifest]`,
		},
		"a cell that cannot be read": {
			"*.csv", "", map[string]string{"w.csv": "id,weight,drops[0]\naxe,\"1,234\",axe\n"},
			`w.csv:2:5: error: weight: cannot tell whether the "," in "1,234" marks thousands or decimals; write 1234 for thousands, or 1,2340 for decimals [syntax]`,
		},
		"cells that have shifted": {
			"*.csv", "", map[string]string{"w.csv": "id,name,weight,drops[0]\naxe,Big, bad axe,2,axe\n"},
			`w.csv:2:20: error: this row has 5 cells but the header has 4, so "axe" is in no column; put quotes around a cell that holds "," [syntax]`,
		},
	} {
		var got []string
		for _, f := range loadWeapons(t, c.glob, c.settings, c.files).Findings() {
			got = append(got, f.String())
		}
		if diff := cmp.Diff([]string{c.want}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
