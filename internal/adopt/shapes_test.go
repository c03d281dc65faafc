package adopt_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
)

// workbook saves sheets, each given as its name and then rows of words.
func workbook(t *testing.T, sheets ...[]string) string {
	t.Helper()
	book := excelize.NewFile()
	var errs []error
	for _, sheet := range sheets {
		_, err := book.NewSheet(sheet[0])
		errs = append(errs, err)
		for y, row := range sheet[1:] {
			cell, err := excelize.CoordinatesToCellName(1, y+1)
			errs = append(errs, err, book.SetSheetRow(sheet[0], cell, new(strings.Fields(row))))
		}
	}
	var saved strings.Builder
	if err := errors.Join(append(errs, book.Write(&saved))...); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestATypoIsCaughtInEachShapeOfGame(t *testing.T) {
	monsters := func(drop string) game {
		return game{"monsters.xlsx": workbook(t,
			[]string{"Cave", "id drop", "bat old_fang", "rat wet_fur"},
			[]string{"Items", "id colour", "old_fang white", "wet_fur brown"},
			[]string{"Sea", "id drop", "eel old_fang", "seal " + drop})}
	}
	const guns = `[{"abstract": "base_gun"}, {"id": "a_gun", "copy-from": "base_gun"}, {"id": "b_gun", "copy-from": "base_gun"},
		{"id": "c_gun", "copy-from": "a_gun"}, {"id": "d_gun", "copy-from": "b_gun"}, {"id": "e_gun", "copy-from": "c_gun"}]`
	const foes = "id,drops\nbat,i_1|i_2\nrat,i_2\neel,i_3 | i_1\nelk,i_3\n"
	const (
		loot    = "slime_loot: [{item: i_1, chance: 1}, {item: i_2, chance: 2}]\nbat_loot: [{item: i_2, chance: 1}]\nboss_loot: [{item: i_3, chance: 1}]\n"
		looters = "- {id: slime, loot: slime_loot}\n- {id: bat, loot: bat_loot}\n"
	)
	looted := func(tables game) game {
		tables["foes.yaml"], tables["items.json"] = looters, list(3, `{"id": "i_#"}`)
		return tables
	}
	badLoot := game{"foes.yaml": looters + "- {id: rat, loot: bat_lot}\n"}
	lootKinds := func(glob string) []string {
		return []string{"foe 2 id=id foes.yaml", "item 3 id=id items.json", "loot 3 id=$key " + glob}
	}
	for name, c := range map[string]struct {
		game, typo game
		kinds      []string
	}{
		"sheets with one header": {
			monsters("wet_fur"), monsters("wet_furr"), []string{"item 2 id=id monsters.xlsx", "monster 4 id=id monsters.xlsx"},
		},
		"files of one name in subfolders": {
			game{
				"quests/cave/root.json": `{"xp": 1}`, "quests/cave/deep.json": `{"xp": 1, "parent": "my:cave/root"}`,
				"quests/sea/root.json": `{"xp": 1}`, "quests/sea/deep.json": `{"xp": 1, "parent": "my:sea/root"}`,
			},
			game{"quests/sea/deep.json": `{"xp": 1, "parent": "my:sea/rot"}`},
			[]string{"quest 4 id=$path quests/**/*.json"},
		},
		"a map of lists": {looted(game{"loot.yaml": loot}), badLoot, lootKinds("loot.yaml")},
		"a new list in a map": {
			looted(game{"loot.yaml": loot}), game{"loot.yaml": loot + "rat_loot: [{item: i_11, chance: 1}]\n"}, lootKinds("loot.yaml"),
		},
		"a map of lists that mention ids": {looted(game{"loot.yaml": strings.ReplaceAll(loot, "item:", "id:")}), badLoot, lootKinds("loot.yaml")},
		"a map of lists of ids, under a key": {
			looted(game{"db.yaml": "loot: {slime_loot: [i_1, i_2], bat_loot: [i_2], boss_loot: [i_3]}"}), badLoot, lootKinds("db.yaml"),
		},
		"maps of lists in a folder": {
			looted(game{"loot/cave.yaml": loot, "loot/sea.yaml": strings.ReplaceAll(loot, "_loot", "_sea_loot")}), badLoot,
			[]string{"foe 2 id=id foes.yaml", "item 3 id=id items.json", "loot 6 id=$key loot/*.yaml"},
		},
		"a lone template": {
			game{"guns.json": guns}, game{"guns.json": strings.Replace(guns, `from": "base_gun`, `from": "bsae_gun`, 1)},
			[]string{"gun 5 id=id guns.json", "gun_without_id 1 id=abstract guns.json"},
		},
		"several ids in a cell": {
			game{"foes.csv": foes, "items.json": list(3, `{"id": "i_#"}`)}, game{"foes.csv": foes + "cod,i_11|i_2\n"},
			[]string{"foe 4 id=id foes.csv", "item 3 id=id items.json"},
		},
		"a table of translations": {
			game{"i18n/text.csv": "keys,en\nT_AXE,axe\nT_BOW,bow\n", "items.csv": "id,caption\n1,T_AXE\n2,T_BOW\n"},
			game{"items.csv": "id,caption\n1,T_AXX\n"},
			[]string{"i18n 2 id=keys i18n/*.csv", "item 2 id=id items.csv"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			kinds, clean := adoptAndCheck(t, c.game, nil)
			_, caught := adoptAndCheck(t, c.game, c.typo)
			var want []string
			for file := range c.typo {
				want = append(want, file+" unknown-ref")
			}
			if diff := cmp.Diff([][]string{c.kinds, nil, want}, [][]string{kinds, clean, caught}); diff != "" {
				t.Errorf("kinds, findings, and findings with the typo (-want +got):\n%s", diff)
			}
		})
	}
}
