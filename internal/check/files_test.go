package check_test

import (
	"testing"

	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

func TestAPathIsExplainedWhereTheIDIsOnlyAPartOfIt(t *testing.T) {
	g := gametest.Load(t, testkit.Folder(map[string]string{
		"contentc.json": `{"format": 1, "kinds": {
			"sprite": {"files": "art/**/meta.json", "syntax": "file", "id": {"from": "$path", "pattern": "^(.+)/meta$"}},
			"item": {"files": "items.json", "id": null, "refs": {"$": "sprite"}}}}`,
		"art/tools/axe/meta.json": "",
		"items.json":              `["tools/axe", "tools\\axe", "tools/Axe"]`,
	}))
	var got []string
	for _, f := range g.Findings {
		got = append(got, f.Message)
	}
	testkit.Equal(t, []string{
		`no sprite "tools\\axe"; only Windows accepts "\" between folders`,
		`no sprite "tools/Axe"; the letter case differs, which fails on case-sensitive systems`,
	}, got)
}
