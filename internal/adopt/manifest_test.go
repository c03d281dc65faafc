package adopt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/testkit"
)

func TestALongManifestKeepsEveryReference(t *testing.T) {
	const count = 500
	var fields []string
	for i := range count {
		name := strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%080d", i))
		fields = append(fields, fmt.Sprintf(`%q: "i_#"`, name))
	}
	p, err := adopt.Adopt(game{
		"items.json": list(9, `{"id": "i_#"}`),
		"kits.json":  list(3, `{"id": "k_#", `+strings.Join(fields, ", ")+`}`),
	}.fs(), nil)
	if err != nil {
		t.Fatal(err)
	}
	manifest := string(p.Files["contentc.json"])
	testkit.Equal(t, true, len(manifest) > 40_000, "the manifest is long")
	testkit.Equal(t, count, strings.Count(manifest, `": "item"`), "its references")
}

func TestALongManifestStatesOnceWhatItsKindsShare(t *testing.T) {
	const types = 150
	g, entries := game{}, []string{`{"type": "lone", "id": "one", "size": 1}`}
	for i := range types {
		name := strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%03d", i))
		for n := range 3 {
			entries = append(entries, fmt.Sprintf(`{"type": "%s", "id": "%[1]s_%d", "%[1]s_art": "/art/%[1]s_%[2]d.png"}`, name, n))
			g[fmt.Sprintf("art/%s_%d.png", name, n)] = ""
		}
	}
	g["all.json"] = "[" + strings.Join(entries, ",\n") + "]"
	p, err := adopt.Adopt(g.fs(), nil)
	if err != nil {
		t.Fatal(err)
	}
	manifest := string(p.Files["contentc.json"])
	for text, want := range map[string]int{"all.json": 1, "strict-json": 1, ".schema.json": 1, `"pattern"`: 1, `"schema": null`: 1, `"asset_path"`: 1 + types} {
		testkit.Equal(t, want, strings.Count(manifest, text), text)
	}
	_, findings := adoptAndCheck(t, g, game{"all.json": strings.NewReplacer("/art/aab_1", "/art/gone", `"aac_2",`, `"aac_2", "odd": 1,`).Replace(g["all.json"])})
	testkit.Equal(t, []string{"all.json unknown-ref", "all.json unknown-field"}, findings)
}
