package adopt_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/loader"
)

type game map[string]string

func (g game) fs() fstest.MapFS {
	return testkit.Folder(g)
}

// adoptAndCheck adopts a game, makes some edits, and checks it.
func adoptAndCheck(t *testing.T, g, edits game) (kinds, findings []string) {
	t.Helper()
	fsys := g.fs()
	p, err := adopt.Adopt(fsys, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range p.Files {
		if fsys[name] != nil {
			t.Errorf("%s would be overwritten", name)
		}
		fsys[name] = &fstest.MapFile{Data: data}
	}
	for name, text := range edits {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for _, k := range p.Kinds {
		kinds = append(kinds, fmt.Sprintf("%s %d id=%s %s", k.Name, k.Entries, k.ID, strings.Join(k.Globs, " ")))
	}
	project, err := loader.Load(fsys, loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range project.Findings() {
		t.Log(f)
		findings = append(findings, f.File+" "+string(f.Code))
	}
	return kinds, findings
}

// list returns a list of n items, numbered from 1 at each #, and then some more.
func list(n int, item string, more ...string) string {
	var items []string
	for i := range n {
		items = append(items, strings.ReplaceAll(item, "#", fmt.Sprint(i+1)))
	}
	return "[" + strings.Join(append(items, more...), ",\n") + "]"
}

func table(first, last int) (rows string) {
	for id := first; id <= last; id++ {
		rows += fmt.Sprint(id, ",some words\n")
	}
	return rows
}

func TestEachLayoutIsRecognised(t *testing.T) {
	for name, c := range map[string]struct {
		game            game
		kinds, findings []string
	}{
		"a file for each entry, in subfolders, one broken": {
			game{
				"Enemies/cave/bat.json": `{"hp": 1, "name": "Bat"}`, "Enemies/cave/rat.JSON": `{"hp": 2, "name": "Rat"}`,
				"Enemies/sea/eel.json": `{"hp": 2, "name": "Eel"}`, "Enemies/cave/ooze.json": `{"hp": `,
			},
			[]string{"enemy 3 id=$file Enemies/**/*.json"}, []string{"Enemies/cave/ooze.json syntax"},
		},
		"a folder for each entry": {
			game{"units/elf/unit.json": `{"id": "elf", "hp": 1}`, "units/orc/unit.json": `{"id": "orc", "hp": 2}`},
			[]string{"unit 2 id=id units/**/unit.json"}, nil,
		},
		"files whose lists only mention things": {
			game{
				"waves/a.json": `{"spawns": [{"id": "bat", "n": 1}, {"id": "rat", "n": 1}]}`,
				"waves/b.json": `{"spawns": [{"id": "bat", "n": 2}]}`,
			},
			[]string{"wave 2 id=$file waves/*.json"}, nil,
		},
		"a map keyed by id": {
			game{"items.json": `{"$schema": "x", "axe": {"cost": 1}, "bow": {"cost": 2, "range": 3}}`},
			[]string{"item 2 id=$key items.json"}, nil,
		},
		"a map of lists that nothing names": {
			game{"waves.yaml": "wave_1: [{foe: bat, n: 1}]\nwave_2: [{foe: bat, n: 2}]\nwave_3: []\n"},
			[]string{"wave 3 id=$key waves.yaml"}, nil,
		},
		"a map of lists that is one field of a record": {
			game{"levels/cave.yaml": "music: drip\nwaves: {wave_1: [{n: 1}], wave_2: [{n: 2}], wave_3: [{n: 3}]}\n"},
			[]string{"level 1 id=$file levels/*.yaml"}, nil,
		},
		"a record whose fields are lists": {
			game{
				"kit.yaml": "weapon: [axe]\narmor: [cap]\n", "level.yaml": "foes: [{x: 1}]\ncoins: [{x: 2}]\ndoors: [{x: 3}]\n",
				"items.yaml": "[{id: axe, slot: weapon}, {id: cap, slot: armor}]",
			},
			[]string{"item 2 id=id items.yaml", "kit 1 id=$file kit.yaml", "level 1 id=$file level.yaml"}, nil,
		},
		"lists of entries under keys that are named elsewhere": {
			game{"db.yaml": "weapons: [{id: axe}, {id: bow}]\nhats: [{id: cap}, {id: fez}]\n", "shops.csv": "id,sells\n1,weapons\n2,hats\n"},
			[]string{"hat 2 id=id db.yaml", "shop 2 id=id shops.csv", "weapon 2 id=id db.yaml"}, nil,
		},
		"lists and maps under top keys": {
			game{"db.json": `{"version": 2, "classes": [{"slug": "monk"}, {"slug": "bard"}], "statuses": {"wet": {"turns": 1}, "hot": {"turns": 2}}}`},
			[]string{"class 2 id=slug db.json", "status 2 id=$key db.json"}, nil,
		},
		"entries nested in groups": {
			game{"Techs.json": `[{"era": 1, "techs": [{"name": "Wheel"}, {"name": "Fire"}]}, {"era": 2, "techs": [{"name": "Iron"}]}]`},
			[]string{"tech 3 id=name Techs.json", "tech_group 2 id= Techs.json"}, nil,
		},
		"bare strings": {game{"religions.json": `["Sun", "Moon"]`}, []string{"religion 2 id=$value religions.json"}, nil},
		"mixed files, with a misspelt type": {
			game{
				"a.json": list(3, `{"type": "MONSTER", "id": "m#", "hp": 1}`, `{"type": "recipe", "id": "m1", "time": 1}`),
				"b.json": list(2, `{"type": "recipe", "id": "r#", "time": 1}`, `{"type": "recpie", "id": "r9", "time": 1}`),
			},
			[]string{"monster 3 id=id *.json", "recipe 3 id=id *.json"}, []string{"b.json unpicked"},
		},
		"a type that only labels": {
			game{"items.json": list(3, `{"type": "food", "id": "f#", "cost": 1}`, `{"type": "tool", "id": "saw", "cost": 2}`)},
			[]string{"item 4 id=id items.json"}, nil,
		},
		"templates among entries": {
			game{"guns.json": list(4, `{"id": "g#"}`, `{"abstract": "pistol"}`, `{"abstract": "rifle"}`, `{"abstract": "bow"}`)},
			[]string{"gun 4 id=id guns.json", "gun_without_id 3 id=abstract guns.json"}, nil,
		},
		"numbered lists with a leading null": {
			game{
				"data/Weapons.json": `[null, {"id": 1, "name": "Axe", "price": 1}, {"id": 2, "name": "", "price": 1}]`,
				"data/Armors.json":  `[null, {"id": 1, "name": "Cap", "price": 1}, {"id": 2, "name": "Hat", "price": 1}]`,
				"data/Map001.json":  `{"width": 1, "events": [null, {"id": 1, "x": 1}, {"id": 2, "x": 2}]}`,
				"data/Map002.json":  `{"width": 2, "events": []}`,
			},
			[]string{"armor 2 id=id data/Armors.json", "map 2 id=$file data/Map[0-9]*.json", "weapon 2 id=id data/Weapons.json"}, nil,
		},
		"one kind in several namespaces": {
			game{
				"data/core/recipes/axe.json": `{"type": "core:shaped", "result": "core:axe"}`,
				"data/core/recipes/bow.json": `{"type": "core:shaped", "result": "core:bow"}`,
				"data/sea/recipes/net.json":  `{"type": "core:shaped", "result": "sea:net"}`,
			},
			[]string{"recipe 3 id=$file data/**/recipes/*.json"}, nil,
		},
		"unlike folders with one key in common": {
			game{
				"pack/loot/a.json": `{"type": "x", "pools": []}`, "pack/loot/b.json": `{"type": "x", "pools": []}`,
				"pack/loot/c.json": `{"type": "x", "pools": []}`, "pack/recipes/d.json": `{"type": "y", "time": 1}`,
				"pack/recipes/e.json": `{"type": "y", "time": 1}`, "pack/recipes/f.json": `{"type": "y", "time": 1}`,
			},
			[]string{"loot 3 id=$file pack/loot/*.json", "recipe 3 id=$file pack/recipes/*.json"}, nil,
		},
		"YAML under another extension": {
			game{"a.rul": "items:\n  - type: AXE\n", "b.rul": "# more\nitems:\n  - type: BOW\n", "notes.txt": "todo: sleep\n"},
			[]string{"item 2 id=type *.rul"}, nil,
		},
		"tables with and without ids": {
			game{"moves.csv": "id,power\n1,5\n2,5\n", "move_flags.csv": "move_id,flag\n1,1\n2,1\n"},
			[]string{"move 2 id=id moves.csv", "move_flag 2 id= move_flags.csv"}, nil,
		},
		"an id with one duplicate": {
			game{"gods.json": list(5, `{"name": "g#"}`, `{"name": "g1"}`)},
			[]string{"god 6 id=name gods.json"}, []string{"gods.json duplicate-id"},
		},
		"the field that others refer to": {
			game{"gods.json": list(4, `{"id": #, "tag": "god#"}`), "shrines.json": list(4, `{"id": #, "of": "god#"}`, `{"id": 5, "of": "god1"}`, `{"id": 6, "of": "god2"}`)},
			[]string{"god 4 id=tag gods.json", "shrine 6 id=id shrines.json"}, nil,
		},
		"like folders among others": {
			game{
				"a/main/levels/x/l1.json": `{"goal": 1, "speed": 2}`, "a/main/levels/y/l1.json": `{"goal": 1, "speed": 2}`, "a/main/levels/y/l2.json": `{"goal": 1, "speed": 2}`,
				"a/main/pets/cat.json": `{"id": "cat", "fur": 1}`, "a/main/pets/dog.json": `{"id": "dog", "fur": 1}`, "a/test/ui/l1.json": `{"goal": 1, "speed": 2}`,
			},
			[]string{"level 3 id=$path a/main/levels/**/*.json", "pet 2 id=id a/main/pets/*.json"}, nil,
		},
		"an empty list beside its namesakes": {
			game{"mods/a/items.json": list(3, `{"id": "a#"}`), "mods/b/items.json": list(3, `{"id": "b#"}`), "mods/core/items.json": "[]"},
			[]string{"item 6 id=id mods/**/items.json"}, nil,
		},
		"empty files that are no content": {
			game{"items.json": list(3, `{"id": "a#"}`), "art/a.rsi/meta.json": "", "art/b.rsi/meta.json": ""}, []string{"item 3 id=id items.json"}, nil,
		},
		"a field of another variant": {
			game{"things.json": list(6, `{"id": "t#", "parts": [{"type": "Light", "enabled": true}]}`, `{"id": "x", "parts": [{"type": "Pump", "enable": true}]}`)},
			[]string{"thing 7 id=id things.json"}, nil,
		},
		"tables that number their rows alike": {
			game{"texts/a.csv": "id,text\n" + table(1, 200), "texts/b.csv": "id,text\n" + table(192, 400)},
			[]string{"a 200 id=id texts/a.csv", "b 209 id=id texts/b.csv"}, nil,
		},
		"a folder for each entry, which has lists of its own": {
			game{
				"fighters/orc/orc.fighter.yaml": "{hp: 1, moves: [{name: jab, n: 1}, {name: kick, n: 1}]}",
				"fighters/elf/elf.fighter.yaml": "{hp: 2, moves: [{name: jab, n: 2}, {name: kick, n: 1}]}",
			},
			[]string{"fighter 2 id=$file fighters/**/*.yaml"}, nil,
		},
		"an id beside names that are everyday words": {
			game{
				"arms.json":  `[{"id": 1, "name": "Sword"}, {"id": 2, "name": "Axe"}, {"id": 3, "name": "Dirk"}, {"id": 4, "name": "Pike"}, {"id": 5, "name": "Lash"}]`,
				"terms.json": `{"sorts": ["Sword", "Axe", "Gun"]}`,
			},
			[]string{"arm 5 id=id arms.json", "term 1 id=$file terms.json"}, nil,
		},
		"a lone file that lacks a comma": {
			game{"a.json": "[{\"id\": 1}\n{\"id\": 2}]", "b.json": list(2, `{"id": #}`)}, []string{"a 0 id= a.json", "b 2 id=id b.json"}, []string{"a.json syntax"},
		},
		"rows of remarks, and a second header": {
			game{"guns.csv": "name,id,cost\n# Small,,\nColt,colt,1\n#Uzi,uzi,2\n,id,cost\nBren,bren,3\n", "inks.csv": "id,name\n#f00,Red\n#00f,Blue\n"},
			[]string{"gun 2 id=id guns.csv", "ink 2 id=id inks.csv"}, nil,
		},
		"unlike tables in one folder": {
			game{"design/Card.csv": "id,name,icon,cost,text\n1,a,1,1,x\n2,b,1,1,x\n", "design/Item.csv": "id,name,icon,size\n11,c,1,1\n12,d,1,1\n"},
			[]string{"card 2 id=id design/Card.csv", "item 2 id=id design/Item.csv"}, nil,
		},
		"descriptions under the types": {
			game{
				"anims.csv":  "id,speed\nstring,number\nid,速度\nwalk,1\nrun,2\n",
				"levels.csv": "level,xp,hp\nnumber,number,number\n等级,经验,体力\n1,0,5\n2,9,6\n",
			},
			[]string{"anim 2 id=id anims.csv", "level 2 id= levels.csv"}, nil,
		},
		"what is not content": {
			game{
				"spells [old].json": list(2, `{"id": "s#"}`), "package.json": `{"name": "x"}`, ".vscode/a.json": `{"a": 1}`,
				"ProjectSettings/ProjectVersion.txt": "", "Library/a.json": `{"a": 1}`, "node_modules/a/b.json": `{"a": 1}`,
				"mod/contentc.json": `{"format": 1}`, "mod/a.json": `{"a": 1}`,
				"schemas/spell.json": `{"$schema": "http://json-schema.org/draft-07/schema#"}`,
			},
			[]string{"spells_old 2 id=id spells [[]old].json"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			kinds, findings := adoptAndCheck(t, c.game, nil)
			if diff := cmp.Diff([][]string{c.kinds, c.findings}, [][]string{kinds, findings}); diff != "" {
				t.Errorf("kinds and findings (-want +got):\n%s", diff)
			}
		})
	}
}

func TestSchemasCatchSlipsAndAcceptNewContent(t *testing.T) {
	const item = `{"id": "i#", "damage": #, "tier1": 1, "drops": {"loot#": 1}}`
	with := func(more string) game { return game{"items.json": list(12, item, more)} }
	clean := game{"items.json": list(12, item)}
	for name, c := range map[string]struct {
		game, edits game
		want        []string
	}{
		"a fraction, a new map key and fewer fields": {clean, with(`{"id": "new", "damage": -0.5, "drops": {"gem": 2}}`), nil},
		"a new misspelt key":                         {clean, with(`{"id": "new", "damgae": 1}`), []string{"items.json unknown-field"}},
		"an old misspelt key":                        {with(`{"id": "old", "damgae": 1}`), nil, []string{"items.json unknown-field"}},
		"an old wrong type":                          {with(`{"id": "old", "damage": "3"}`), nil, []string{"items.json schema"}},
		"a rare key of a numbered family":            {with(`{"id": "old", "tier2": 1}`), nil, nil},
		"a comment where no file had one":            {clean, with("// new\n" + `{"id": "new"}`), []string{"items.json syntax"}},
		"a comment where a file had one":             {with("// old\n" + `{"id": "old"}`), nil, nil},
		"a key that many all had":                    {game{"items.json": list(30, item)}, with(`{"id": "new", "tier1": 1, "drops": {}}`), []string{"items.json schema"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, got := adoptAndCheck(t, c.game, c.edits)
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

func TestWhatIsProposedPassesItsOwnCheck(t *testing.T) {
	const table = "id,n\na,1\nb,2\n"
	var fields []string // too many to list, and too unlike to be a map
	for i := range 10_001 {
		fields = append(fields, fmt.Sprintf(`"k%d": %s`, i, []string{"1", `"x"`}[i%2]))
	}
	for name, g := range map[string]game{
		"braces in names":    {"{a,b}.csv": table, "{c}/{d}.json": `[{"id": "c"}]`},
		"a backslash":        {`a\b.csv`: table},
		"a mark of negation": {"!a.csv": table},
		"deep data":          {"a.json": strings.Repeat(`{"a":`, 120) + "1" + strings.Repeat("}", 120)},
		"wide data":          {"a.json": `{"id": "a", "all": {` + strings.Join(fields, ",") + "}}"},
	} {
		t.Run(name, func(t *testing.T) {
			if kinds, findings := adoptAndCheck(t, g, nil); len(kinds) != len(g) || findings != nil {
				t.Errorf("got the kinds %q and the findings %q, want a kind for each file and no findings", kinds, findings)
			}
		})
	}
}

func TestOnlyTheNamedFilesCount(t *testing.T) {
	fsys := game{"items.json": `["axe"]`, "notes.md": "hello"}.fs()
	if _, err := adopt.Adopt(fsys, []string{"notes.md"}); !errors.Is(err, adopt.ErrNoContent) {
		t.Errorf("got %v, want %v", err, adopt.ErrNoContent)
	}
}

func TestAModsFileThatOnlyRemovesAnEntryIsNoEntry(t *testing.T) {
	const unit = `{"hp": 1, "attack": 2}`
	p, err := adopt.Adopt(game{
		"data/boss.json":        `{"unit": "orc", "level": 1}`,
		"mods/m/units/elf.json": unit, "mods/m/units/gone.json": `{"delete": "troll"}`, "mods/m/units/imp.json": unit,
		"mods/m/units/kelpie.json": unit, "mods/m/units/orc.json": unit,
	}.fs(), nil)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, adopt.Summary{Name: "unit", Globs: []string{"units/*.json"}, ID: "$file", Entries: 4}, p.Kinds[len(p.Kinds)-1])
}

func TestASchemaAllowsAnyIDWhereADeepReferenceHasKeys(t *testing.T) {
	const spell = `{"id": "spell_#", "hit": {"types": {"FireA": 1}}, "miss": {"types": {"ColdB": 1}}, "crit": {"types": {"AcidC": 2}}}`
	g := game{
		"elements.json": `[{"id": "FireA"}, {"id": "ColdB"}, {"id": "AcidC"}, {"id": "VoidD"}, {"id": "WindE"}, {"id": "RockF"}]`,
		"spells.json":   list(4, spell, `{"id": "big", "hit": {"types": {"WindE": 1, "RockF": 1}}, "miss": {"types": {"WindE": 1, "RockF": 1}}, "crit": {"types": {"WindE": 1, "RockF": 1}}}`),
	}
	_, findings := adoptAndCheck(t, g, game{"spells.json": list(4, spell, `{"id": "new", "hit": {"types": {"VoidD": 1, "Viod": 1}}}`)})
	testkit.Equal(t, []string{"spells.json unknown-ref"}, findings)
}
