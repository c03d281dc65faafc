package edit

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/testkit"
)

func TestRenameChangesNoFieldThatOnlySharesAnAnchor(t *testing.T) {
	const advice = " through a YAML anchor, so both would change; replace the alias with a copy of its value"
	for _, c := range []struct{ name, from, to, before, want string }{
		{"the alias is the reference", "fire", "torch",
			"all: [{id: wolf, element: &e fire, drop: *e}]",
			"all: [{id: wolf, element: fire, drop: torch}]"},
		{"the anchor is the reference", "fire", "torch",
			"all: [{id: wolf, drop: &e fire, element: *e, loot: [*e], tags: [a, *e]}]",
			"all: [{id: wolf, drop: &e torch, element: fire, loot: [*e], tags: [a, fire]}]"},
		{"text that needs quotes", "fire", "a, b",
			"e: &e fire\nall: [{id: wolf, loot: [*e]}]",
			"e: fire\nall: [{id: wolf, loot: [\"a, b\"]}]"},
		{"numbers stay numbers", "7", "8",
			"all: [{id: wolf, drop: &n 7, level: *n}, {id: bat, level: &m 7, drop: *m}]",
			"all: [{id: wolf, drop: 8, level: 7}, {id: bat, level: 7, drop: 8}]"},
		{"an id that is no plain number", "7", "7.10",
			"all: [{id: wolf, level: &n 7, drop: *n, loot: [7]}]",
			`all: [{id: wolf, level: 7, drop: "7.10", loot: ["7.10"]}]`},
		{"an anchor that looks like a colour code", "fire", "torch",
			"all: [{id: wolf, drop: !!str &6Gold  fire, element: *6Gold}]",
			"all: [{id: wolf, drop: !!str torch, element: fire}]"},
		{"a key is the anchor", "fire", "torch",
			"all: [{id: wolf, stock: {&e fire: 1}, element: *e}]",
			"all: [{id: wolf, stock: {torch: 1}, element: fire}]"},
		{"an alias inside what is merged", "fire", "torch",
			"all: [&w {id: wolf, element: &e fire, drop: *e}, {<<: *w, id: bat}]",
			"all: [&w {id: wolf, element: fire, drop: torch}, {<<: *w, id: bat}]"},
		{"a list of references alone", "fire", "torch",
			"all: [{id: wolf, loot: &l [fire]}, {id: bat, loot: *l}]",
			"all: [{id: wolf, loot: &l [torch]}, {id: bat, loot: *l}]"},
		{"defaults outside the entries", "fire", "torch",
			"base: &b {drop: fire, loot: [fire]}\nall: [{<<: *b, id: wolf}]",
			"base: &b {drop: torch, loot: [torch]}\nall: [{<<: *b, id: wolf}]"},
		{"a shared list", "fire", "torch",
			"all: [{id: wolf, tags: &l [fire], loot: *l}]",
			`nothing was changed: cannot change "fire" at m.yaml:1:28: loot[0] of the monster "wolf" shares it with tags[0] of the monster "wolf"` + advice},
		{"a shared map", "fire", "torch",
			"all: [{id: wolf, stock: &s {fire: 1}, resists: *s}]",
			`nothing was changed: cannot change "fire" at m.yaml:1:29: stock.fire of the monster "wolf" shares it with resists.fire of the monster "wolf"` + advice},
		{"a merge into another place", "fire", "torch",
			"all: [{id: wolf, aura: &a {drop: fire}, <<: *a}]",
			`nothing was changed: cannot change "fire" at m.yaml:1:34: drop of the monster "wolf" shares it with aura.drop of the monster "wolf"` + advice},
		{"a key is the alias", "fire", "torch",
			"all: [{id: wolf, drop: &e fire, resists: {*e : 1}}]",
			`nothing was changed: cannot change "fire" at m.yaml:1:27: drop of the monster "wolf" shares it with resists.fire of the monster "wolf"` + advice},
	} {
		t.Run(c.name, func(t *testing.T) {
			g, err := check.Load(testkit.Folder(map[string]string{"contentc.json": monsters, "items.json": `[{"id": "fire"}, {"id": 7}]`, "m.yaml": c.before}), check.Options{})
			if err != nil {
				t.Fatal(err)
			}
			got := ""
			if plan, err := Rename(g, g.Content.Kind("item"), c.from, c.to, ""); err != nil {
				got = err.Error()
			} else if !plan.Refused {
				got = plan.Changes[0].New
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

const monsters = `{"format": 1, "kinds": {
	"item": {"files": "items.json"},
	"monster": {"files": "m.yaml", "entries": "all[*]", "refs": {"drop": "item", "loot[*]": "item", "stock.*~": "item"}}
}}`
