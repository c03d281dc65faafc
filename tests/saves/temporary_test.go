package saves_test

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhatAKilledRunLeftIsNoSaveAndNoMigration(t *testing.T) {
	const torn, whole = ".contentc-TORN.tmp", ".contentc-WHOLE.tmp"
	for name, args := range map[string][]string{
		"a folder":         {"saves"},
		"a glob":           {"saves/*"},
		"a glob of a set":  {"saves/[!x]*"},
		"each one by name": {"saves/" + torn, "saves/" + whole, "saves/slot"},
	} {
		t.Run(name, func(t *testing.T) {
			game := folder(t, map[string]string{
				"contentc.json":      `{"format": 1, "saves": {"oldest": 9, "samples": ["saves/*", "saves/[!x]*"]}}`,
				"migrations/13.json": `{"to": 13, "steps": [{"move": "money", "to": "antimatter"}]}`,
				"migrations/" + torn: `{"to": 1`,
				"saves/slot":         oldSave,
				"saves/" + torn:      oldSave[:5],
				"saves/" + whole:     oldSave,
			})
			succeed(t, migrate(t, game, append(args, "--write")...))
			want := map[string]string{"slot": newSave, "slot.v9.bak": oldSave, torn: oldSave[:5], whole: oldSave}
			if diff := cmp.Diff(want, contents(t, filepath.Join(game, "saves"))); diff != "" {
				t.Error(diff)
			}
		})
	}
}
