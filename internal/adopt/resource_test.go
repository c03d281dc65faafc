package adopt_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/testkit"
)

func tres(script string, properties ...string) string {
	return "[gd_resource type=\"Resource\" format=3]\n[ext_resource type=\"Script\" path=\"res://" + script + "\" id=\"1\"]\n" +
		"[resource]\nscript = ExtResource(\"1\")\n" + strings.Join(properties, "\n") + "\n"
}

func TestEachScriptedClassOfAGodotProjectIsAKind(t *testing.T) {
	kinds, findings := adoptAndCheck(t, game{
		"game/project.godot": "config_version=5\n", "game/empty.csv": "",
		"game/foe.gd": "class_name Foe\nextends Resource\n", "game/item.gd": "extends Resource\n",
		"game/data/orc.tres": tres("foe.gd", "health = 3"), "game/data/rat.tres": tres("foe.gd"),
		"game/data/axe.tres": tres("item.gd"), "game/data/bow.tres": tres("item.gd"),
		"game/cards/jab.gd": "extends Resource\n", "game/cards/jab.tres": tres("cards/jab.gd", `id = "j"`),
		"game/cards/slam.gd": "extends Resource\n", "game/cards/slam.tres": tres("cards/slam.gd", `id = "s"`),
		"game/theme.tres":        "[gd_resource type=\"Theme\" format=3]\n[resource]\n",
		"game/addons/kit/kit.gd": "class_name Kit\nextends Resource\n", "game/addons/kit/kit.tres": tres("addons/kit/kit.gd"),
	}, game{
		"game/data/more/bat.tres": tres("foe.gd", "flies = true"),
		"game/data/elf.tres":      tres("foe.gd", `health = "3"`),
	})
	testkit.Equal(t, []string{"card 2 id=id game/cards/*.tres", "foe 2 id=$file game/data/**/*.tres", "item 2 id=$file game/data/**/*.tres"}, kinds)
	testkit.Equal(t, []string{"game/data/elf.tres schema"}, findings)
}

func TestAResourceNeedsTheKeysThatAreNamedAfterItsID(t *testing.T) {
	g := game{"project.godot": "config_version=5\n", "foe.gd": "class_name Foe\nextends Resource\n", "text.csv": "key,en,fr\n", "loot.csv": "id\n"}
	for id := range strings.FieldsSeq("bat cat dog elk fox gnu hen imp jay orc") {
		g["foes/"+id+".tres"], g["art/"+id+".png"] = tres("foe.gd", `id = "`+id+`"`), ""
		g["text.csv"] += "foe_title:" + id + ",Foe,Ennemi\n" + id + "_pelt.name,Pelt,Peau\n"
		g["loot.csv"] += id + "_pelt\n" // whose keys are not the foe's
	}
	_, findings := adoptAndCheck(t, g, game{"foes/rat.tres": tres("foe.gd", `id = "rat"`)})
	testkit.Equal(t, []string{"foes/rat.tres unknown-ref"}, findings)
}

// unityFiles gives each file of Assets a .meta file, whose guid repeats the last digit of its name.
func unityFiles(assets game) game {
	all := game{}
	for name, text := range assets {
		stem, _, _ := strings.Cut(name, ".")
		all["Assets/"+name], all["Assets/"+name+".meta"] = text, "guid: "+strings.Repeat(stem[len(stem)-1:], 32)+"\n"
	}
	return all
}

func scriptable(id, script string, fields ...string) string {
	return "--- !u!114 &" + id + "\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: " + strings.Repeat(script, 32) + ", type: 3}\n  " + strings.Join(fields, "\n  ") + "\n"
}

func TestNewScriptableObjectsPassAfterInit(t *testing.T) {
	asset := func(script string, fields ...string) string {
		return "%YAML 1.1\n" + scriptable("11400000", script, fields...)
	}
	project := unityFiles(game{
		"Card1.cs": "", "Node2.cs": "",
		"a3.asset": asset("1", "title: a3", "name: 5", "tags: 01000000"),
		"b4.asset": asset("1", "title: b4", "name: Slam", "tags: "),
		"c5.asset": asset("2", "depth: 0") + scriptable("7", "2", "depth: 1"),
	})
	maps.Copy(project, game{"ProjectSettings/ProjectVersion.txt": ""})
	kinds, findings := adoptAndCheck(t, project, unityFiles(game{
		"Card6.cs": "", "d7.asset": asset("6", "level: 1"),
		"e8.asset": asset("1", "title: Other", "name: Jab", "tags: 10000000", "added: 1"),
	}))
	testkit.Equal(t, []string{"card 2 id=$file Assets/**/*.asset", "node 2 id= Assets/**/*.asset"}, kinds)
	testkit.Equal(t, nil, findings)
}

func TestProjectsSideBySideEachNeedTheirOwnManifest(t *testing.T) {
	_, err := adopt.Adopt(game{"a/project.godot": "", "b/project.godot": ""}.fs(), nil)
	if err == nil || !strings.Contains(err.Error(), `run "contentc init" in each`) {
		t.Errorf("got %v", err)
	}
}
