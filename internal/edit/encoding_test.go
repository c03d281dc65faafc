package edit

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/loader/diag"
)

func TestChangesKeepTheEncoding(t *testing.T) {
	for _, enc := range []encoding.Encoding{charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		encode := func(needs string) []byte {
			data, err := enc.NewEncoder().Bytes([]byte("id;needs\r\nlongsword;\r\népée;" + needs + "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		g, err := check.Load(fstest.MapFS{
			"contentc.json": {Data: []byte(`{"format": 1, "kinds": {"skill": {"files": "a.csv", "encoding": "windows-1252", "refs": {"needs": "skill"}}}}`)},
			"a.csv":         {Data: encode("LongSword")},
		}, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		plan, err := PlanFixes(g, diag.Guess)
		if err != nil || len(plan.Changes) != 1 {
			t.Fatalf("%v: %v; findings: %v", enc, err, g.Findings)
		}
		if diff := cmp.Diff(encode("longsword"), plan.Changes[0].bytes()); diff != "" {
			t.Errorf("%v (-want +got):\n%s", enc, diff)
		}
		if _, err := Rename(g, g.Content.Kind("skill"), "épée", "剣", ""); (err != nil) != (enc == charmap.Windows1252) {
			t.Errorf("%v: a rename to Japanese gives %v", enc, err)
		}
	}
}

func TestLeftoversAreFoundInTheDecodedText(t *testing.T) {
	script, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(`Give("axe");`))
	if err != nil {
		t.Fatal(err)
	}
	g, err := check.Load(fstest.MapFS{
		"contentc.json": {Data: []byte(`{"format": 1, "kinds": {"item": {"files": "a.csv", "encoding": "windows-1252"}}}`)},
		"a.csv":         {Data: []byte("name,id\n\xe9p\xe9e,axe\nbig,axe-head\n")},
		"Quest.cs":      {Data: script},
	}, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Rename(g, g.Content.Kind("item"), "axe", "hatchet", "")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"Quest.cs:1:7"}, xslices.Map(plan.Leftovers, diag.Location.String)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
