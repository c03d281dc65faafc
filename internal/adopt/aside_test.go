package adopt_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/adopt"
)

func TestSavesAndTestDataAreLeftOut(t *testing.T) {
	const save, plain = `{"version": 2, "inventory": {"i1": 1}}`, `{"bonus": 1}`
	for name, c := range map[string]struct {
		game game
		want []string // each skip, and the first word of its reason
	}{
		"saves among tests":       {game{"test/saves/a.json": save, "test/saves/b.json": save, "test/saves/cut.json": "{"}, []string{"test/saves players'"}},
		"a version in a header":   {game{"SaveGames/ann.json": `{"meta": {"saveVersion": "1.2"}}`}, []string{"SaveGames players'"}},
		"slots with no version":   {game{"saves/slot1.json": plain}, []string{"saves players'"}},
		"a lone save":             {game{"quicksave.json": save}, []string{"quicksave.json players'"}},
		"tests at the top":        {game{"tests/a/items.json": plain, "tests/b.json": "{"}, []string{"tests test"}},
		"tests beside their code": {game{"Assets/Tests/a.json": plain, "Assets/Tests/Edit/A.cs": ""}, []string{"Assets/Tests test"}},
		"fixtures":                {game{"src/test/fixtures/a.json": plain, "src/testdata/a.json": plain}, []string{"src/test test", "src/testdata test"}},
		"saving throws":           {game{"saves/will.json": plain, "saves/reflex.json": plain}, nil},
		"content with a version":  {game{"save_points/inn.json": save, "chests/a.json": save}, nil},
		"content named like test": {game{"data/tests/climb.json": plain, "fixtures/lamp.json": plain}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c.game["items.json"] = list(3, `{"id": "i#"}`)
			p, err := adopt.Adopt(c.game.fs(), nil)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, skip := range p.Skipped {
				got = append(got, skip.File+" "+strings.Fields(skip.Reason)[0])
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("skips (-want +got):\n%s", diff)
			}
			if onlyItems := len(p.Kinds) == 1; onlyItems != (c.want != nil) {
				t.Errorf("got the kinds %v", p.Kinds)
			}
		})
	}
}
