package godot_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

type tree = map[string]string

// expect checks some files in a small project. A finding is given as its file, line,
// severity and marked text, and then its suggestion.
func expect(t *testing.T, files tree, want ...string) {
	t.Helper()
	all := tree{
		"contentc.json": `{"format": 1, "engine": "godot"}`, "project.godot": "config_version=5\n",
		"art/axe.png": "", "art/axe.png.import": "[remap]\nuid=\"uid://axe\"\n",
	}
	maps.Copy(all, files)
	var got []string
	for _, f := range gametest.Load(t, testkit.Folder(all)).Findings {
		marked := strings.Split(all[f.File], "\n")[f.Line-1][f.Column-1 : f.EndColumn-1]
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s:%d %s %s %s", f.File, f.Line, f.Severity, strings.Trim(marked, `"`), f.Suggestion)))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func lines(all ...string) string { return strings.Join(all, "\n") + "\n" }

func scene(body ...string) string { return "[gd_scene format=3]\n" + lines(body...) }

func TestAnExternalResourceIsFoundByItsUIDAndThenByItsPath(t *testing.T) {
	expect(t, tree{"art/bow.png": "", "ui/a.tscn": scene(
		`[ext_resource path="res://art/axe.png" uid="uid://axe" id="1"]`,
		`[ext_resource path="../art/axe.png" id=2]`,
		`[ext_resource path="res://art/Axe.png" id=3]`,
		`[ext_resource path="res://art/club.png" uid="uid://club" id="4"]`,
		`[ext_resource path="res://old/axe.png" uid="uid://axe" id="5"]`,
		`[ext_resource path="res://art/bow.png" uid="uid://axe" id="6"]`,
		`[ext_resource path="res://art/axe.png" uid="uid://old" id="7"]`,
		`[ext_resource path="C:/Users/me/game/art/axe.png" id=8]`,
		`[ext_resource path="res://../../Downloads/pick.png" id=9]`,
	)},
		"ui/a.tscn:4 error res://art/Axe.png res://art/axe.png",
		"ui/a.tscn:5 error res://art/club.png",
		"ui/a.tscn:6 warning res://old/axe.png res://art/axe.png",
		"ui/a.tscn:7 warning res://art/bow.png res://art/axe.png",
		"ui/a.tscn:8 warning uid://old uid://axe",
		"ui/a.tscn:9 error C:/Users/me/game/art/axe.png res://art/axe.png",
		"ui/a.tscn:10 error res://../../Downloads/pick.png",
	)
}

func TestAnImportFileDoesNotStandInForItsAsset(t *testing.T) {
	expect(t, tree{
		"bow.png.import": "[remap]\nuid=\"uid://bow\"\n",
		"a.tscn":         scene(`[ext_resource path="res://bow.png" uid="uid://bow" id="1"]`),
	}, "a.tscn:2 error res://bow.png")
}

func TestWhatAScenesPropertiesName(t *testing.T) {
	expect(t, tree{"a.tscn": scene(
		`[sub_resource type="GDScript" id="code"]`,
		`script/source = "const A = preload(\"res://one.png\")"`,
		`[node name="A" instance_placeholder="res://second.tscn"]`,
		`icon = ExtResource("9")`,
		`shape = SubResource("none")`,
		`next = "res://third.tscn"`,
		`cards = Array[Resource("res://card.gd")]([])`,
		`other = Resource("uid://gone", "res://art/axe.png")`,
		`text = "[img=9]res://d.png[/img] See res://e.png for more."`,
		`metadata/_editor_icon = "res://f.png"`,
		`pattern = "res://levels/%d.tscn"`,
	)},
		"a.tscn:3 error res://one.png",
		"a.tscn:4 error res://second.tscn",
		`a.tscn:5 error ExtResource("9")`,
		`a.tscn:6 error SubResource("none")`,
		"a.tscn:7 error res://third.tscn",
		"a.tscn:8 error res://card.gd",
		"a.tscn:10 error res://d.png",
	)
}

func TestAnEmbeddedTextureNeedsTheImageThatItIsMadeFrom(t *testing.T) {
	const (
		here  = "res://.godot/imported/axe.png-f66774f30983fe60be5271a6d1e8063e.ctex" // md5sum of "res://art/axe.png"
		moved = "res://.godot/imported/axe.png-4bc9ac444747047d74a0e175e1420d1e.ctex" // and of "res://axe.png"
	)
	expect(t, tree{"a.tscn": scene(
		`[sub_resource type="CompressedTexture2D" id="a"]`, `load_path = "`+here+`"`,
		`[sub_resource type="CompressedTexture2D" id="b"]`, `load_path = "`+moved+`"`,
	)}, "a.tscn:5 error "+moved+" "+here)
	expect(t, tree{"axe.png.import": "", "a.tscn": scene(`[sub_resource type="CompressedTexture2D" id="b"]`, `load_path = "`+moved+`"`)},
		"a.tscn:3 error "+moved+" "+here)
}

func TestALinkThatTheEditorLostIsAFaultEvenIfItsFileIsBack(t *testing.T) {
	expect(t, tree{"a.tscn": scene(`[sub_resource type="Resource" id="a"]`, `metadata/__load_path__ = "res://art/axe.png"`)},
		"a.tscn:3 error res://art/axe.png")
}

func TestAUIDBelongsToOneFile(t *testing.T) {
	expect(t, tree{
		"a.tscn": `[gd_scene format=3 uid="uid://same"]`, "a copy.tscn": `[gd_scene format=3 uid="uid://same"]`,
		"b.gd": `const A = [preload("uid://same"), preload("uid://b"), preload("uid://axe"), preload("uid://gone")]`, "b.gd.uid": "uid://b\r\n",
		"left/over.png.import": "[remap]\nuid=\"uid://axe\"\n", "art/axe.png.uid": "uid://axe",
	}, "a copy.tscn:1 error uid://same", "b.gd:1 error uid://gone")
}

func TestWhatAScriptNeeds(t *testing.T) {
	expect(t, tree{
		"ui/a.gd": lines(
			`extends "base.gd"`,
			`const A = preload("../art/axe.png")`,
			`const LEVELS = {1: "res://one.tscn"}`,
			`func go(card, n):`,
			`	get_tree().change_scene_to_file("res://two.tscn")`,
			`	card.icon = "res://three.png"`,
			`	if ResourceLoader.exists(card.icon): pass`,
			`	if scene_file_path == "res://four.tscn": pass`,
			`	$Label.text = "%d [img]res://five.png[/img]" % n`,
			`	load("D:/game/six.png")`,
			`	DirAccess.open("res://Art")`,
		),
		"B.cs":       `class B { object a = GD.Load<Texture2D>("res://seven.png"); }`,
		"c.gdshader": lines(`// #include "no.gdshaderinc"`, `#include "eight.gdshaderinc"`),
	},
		"B.cs:1 error res://seven.png",
		"c.gdshader:2 error eight.gdshaderinc",
		"ui/a.gd:1 error base.gd",
		"ui/a.gd:3 error res://one.tscn",
		"ui/a.gd:5 error res://two.tscn",
		"ui/a.gd:6 error res://three.png",
		"ui/a.gd:8 error res://four.tscn",
		"ui/a.gd:9 error res://five.png",
		"ui/a.gd:10 error D:/game/six.png",
		"ui/a.gd:11 error res://Art res://art",
	)
}

func TestWhatAScriptWritesTestsForOrBuildsIsNoFault(t *testing.T) {
	expect(t, tree{
		"a.gd": lines(
			`# preload("res://comment.png")`,
			`const SCORES = "res://scores.json"`,
			`const EXTRA = "res://extra.tscn"`,
			`func go(name, n):`,
			`	FileAccess.open(SCORES, FileAccess.WRITE)`,
			`	ResourceSaver.save(self, "res://made.tres")`,
			`	if ResourceLoader.exists(EXTRA): load(EXTRA)`,
			`	for path in ["res://a.cfg", "res://b.cfg"]:`,
			`		if FileAccess.file_exists(path): pass`,
			`	for font in ["res://a.ttf", "res://b.ttf"]:`,
			`		var file: String = str(font)`,
			`		if ResourceLoader.exists(file): load(file)`,
			`	if name == "res://former.tscn": pass`,
			`	load("res://art/%s.png" % name)`,
			`	load("res://art/" + name + ".png")`,
			`	load("user://save.tres")`,
			`	FileAccess.open("res://version.txt", FileAccess.READ)`,
		),
		"b.gd":           `var made = load("res://made.tres")`,
		"test/test_a.gd": `func test(): refuses("res://anything.tscn")`,
		"build.sh":       "git describe > version.txt",
	})
}

func TestWhatIsGeneratedIgnoredHiddenOrAPluginsIsNoFault(t *testing.T) {
	broken := scene(`[ext_resource path="res://gone.png" id=1]`, `[node name="A"]`, `a = SubResource(1)`)
	expect(t, tree{
		".gitignore": "*.ogg\n/scratch/\n", "scratch/a.tscn": broken,
		"old/.gdignore": "", "old/a.tscn": broken, "old/notes.json": "{}",
		"addons/tool/a.tscn": broken,
		"demo/project.godot": "", "demo/a.tscn": broken,
		"text.csv": "keys,en\n",
		"a.tscn": scene(
			`[ext_resource path="res://music/theme.ogg" id=1]`,
			`[ext_resource path="res://text.en.translation" id=2]`,
			`[ext_resource path="res://.godot/imported/a.ctex" id=3]`,
			`[ext_resource path="res://old/notes.json" id=4]`,
			`[ext_resource path="res://addons/tool/gone.gd" id=5]`,
		),
	}, "a.tscn:6 error res://addons/tool/gone.gd")
}

func TestWhatSettingsAndDataName(t *testing.T) {
	expect(t, tree{
		"project.godot": lines(
			`[application]`, `run/main_scene="res://main.tscn"`, `config/icon="uid://axe"`,
			`[autoload]`, `Events="*res://events.gd"`,
			`[file_customization]`, `folder_colors={"res://gone.tscn": "red"}`,
		),
		"items.csv":  "id,icon\naxe,res://art/axe.png\nbow,res://bow.png\n",
		"sizes.json": lines(`{"res://club.tscn": {"size": 2},`, `"res://former.png": "res://art/axe.png"}`),
	},
		"items.csv:3 error res://bow.png",
		"project.godot:2 error res://main.tscn",
		"project.godot:5 error res://events.gd",
		"sizes.json:1 error res://club.tscn",
	)
}

func TestAMissingFolderIsReportedOnlyIfAnotherWasMeant(t *testing.T) {
	expect(t, tree{"data/levels/level_1.json": "", "a.gd": lines(
		`const A = "res://levels/"`,
		`const B = "res://data/level/"`,
		`const C = ["res://mods/", "res://data/levels", "res://data/level", "res://data/levels/level_"]`,
		`func go(): DirAccess.make_dir_absolute("res://out/levels")`,
	)}, "a.gd:1 warning res://levels/ res://data/levels/", "a.gd:2 warning res://data/level/ res://data/levels/")
}

func TestArtThatIsKeptOutsideGitIsOneWarning(t *testing.T) {
	files := tree{"a.gd": lines(
		`const A = [preload("res://big/1.png"), preload("res://big/2.png"), preload("res://big/icon.ico")]`,
		`const B = preload("res://big/never.png")`,
	)}
	for i := range 100 {
		files[fmt.Sprintf("big/%d.png.import", i)] = ""
	}
	expect(t, files, "a.gd:1 warning res://big/1.png", "a.gd:2 error res://big/never.png")
}

func TestKeysAreCheckedOnlyWhereTranslationsUseKeys(t *testing.T) {
	game := func(file, text string) tree {
		listed := strings.Replace(file, ".csv", ".en.translation", 1)
		return tree{
			"project.godot": lines(`[internationalization]`, `locale/translations=PackedStringArray("res://`+listed+`")`), file: text,
			"a.gd":   `var a = [tr("MENU_START"), tr("MENU_STRAT"), tr("Start the game"), tr("MENU_" + b)]`,
			"b.tscn": scene(`[node name="A"]`, `text = "MENU_QUIT"`, `title = "MENU_START"`, `[node name="B"]`, `text = "PLAYER_NAME"`, `title = "MENU_PLACEHOLDER"`, `my_title = "MENU_OTHER"`),
		}
	}
	want := []string{"a.gd:1 error MENU_STRAT MENU_START", "b.tscn:3 warning MENU_QUIT"}
	expect(t, game("text.csv", "keys,en\nMENU_START,Start\n"), want...)
	expect(t, game("text.csv", "\ufeffkeys;en\r\nMENU_START;Start\r\n"), want...)
	expect(t, game("en.po", "msgid \"MENU_START\"\nmsgstr \"Start\"\n"), want...)
	expect(t, game("fr.po", "msgid \"Start the game\"\nmsgstr \"Jouer\"\n"))
}

func TestAPathThatIsAddedToAConstantIsWhole(t *testing.T) {
	expect(t, tree{
		"project.godot": lines(`[autoload]`, `Global="*res://global.gd"`),
		"global.gd":     lines(`const ROOT = "res://"`, `const LOOP = LOOP + "a/"`, `var Skin = "res://art/"`),
		"paths.gd":      lines(`class_name Paths`, `const ART := Global.ROOT + "art/"`),
		"a.gd": lines(
			`const DIR = "res://art"`,
			`const A = [preload(DIR + "/axe.png"), preload(Paths.ART + "axe.png")]`,
			`const B = preload(DIR + "/Axe.png")`,
			`const C = Paths.ART + "one.png"`,
			`const D = Global.ROOT + "axe.png"`,
			`func go(n):`,
			`	load(Global.Skin + "no.png"); load(Global.LOOP + "no.png"); load(n.DIR + "/no.png"); load(n().DIR + "/no.png")`,
			`	load(DIR + "/%d.png" % n); load(DIR + "/no.png" + n); load(n + DIR + "/no.png"); load(DIR + ".png")`,
			`	FileAccess.open(DIR + "/scores.json", FileAccess.WRITE)`,
		),
		"B.cs": lines(`class B { const string Dir = "res://art/";`, `object a = GD.Load(Dir + "second.png"); }`),
	},
		"B.cs:2 error second.png",
		"a.gd:3 error /Axe.png /axe.png",
		"a.gd:4 error one.png",
		"a.gd:5 error axe.png art/axe.png",
	)
}

func TestWhatDialogueAndOtherTextsName(t *testing.T) {
	expect(t, tree{
		"a.dtl":      lines(`[background arg="res://one.png" fade="0.0"]`, `# [music path="res://comment.ogg"]`, `Ann: It's in res://prose.png, or "res://art/axe.png".`),
		"b.dch":      lines(`{"image": "\"res://second.png\""}`),
		"c.dialogue": lines(`import "res://third.dialogue" as third`, `Ann: [img]res://fourth.png[/img]`),
		"d.yaml":     lines(`icon: res://fifth.png`),
		"e.toml":     lines(`# a = "res://comment.png"`, `b = 'res://sixth.png'`),
	},
		"a.dtl:1 error res://one.png",
		"b.dch:1 error res://second.png",
		"c.dialogue:1 error res://third.dialogue",
		"c.dialogue:2 error res://fourth.png",
		"d.yaml:1 error res://fifth.png",
		"e.toml:2 error res://sixth.png",
	)
}

func TestAPathThatIsOnlyShownOrIsAnIDIsNoFault(t *testing.T) {
	expect(t, tree{"a.tscn": scene(
		`[node name="A"]`, `text = "res://fonts/old.ttf"`, `quiz_id = "res://quiz-1.tres"`, `scene_id = "res://level.tscn"`,
	)}, "a.tscn:5 error res://level.tscn")
}

func TestGodot4PassesOverTheSettingsOfGodot3(t *testing.T) {
	settings := lines(`[rendering]`, `environment/default_environment="res://default_env.tres"`)
	expect(t, tree{"project.godot": "config_version=5\n" + settings})
	expect(t, tree{"project.godot": "config_version=4\n" + settings}, "project.godot:3 error res://default_env.tres")
}

func TestAnExportPresetIsWarnedOnlyOfAFileThatHasMoved(t *testing.T) {
	expect(t, tree{"export_presets.cfg": lines(`[preset.0]`, `export_files=PackedStringArray("res://axe.png", "res://gone.png")`)},
		"export_presets.cfg:2 warning res://axe.png res://art/axe.png")
}

func TestAKeyThatOnlyTheLastLanguageHasIsKnown(t *testing.T) {
	const start = "msgid \"MENU_START\"\nmsgstr \"\"\n"
	expect(t, tree{
		"project.godot": lines(`[internationalization]`, `locale/translations=PackedStringArray("res://en.po", "res://de.po", "res://fr.po")`),
		"en.po":         start, "de.po": start, "fr.po": "msgid \"MENU_QUIT\"\nmsgstr \"\"\n",
		"a.gd": `var a = [tr("MENU_QUIT"), tr("OPTIONS_BACK")]`,
	}, "a.gd:1 error OPTIONS_BACK")
}

func TestASceneOfOnlyBlankLinesIsAFault(t *testing.T) {
	expect(t, tree{"a.tscn": "\n \n"}, "a.tscn:1 error")
}

func TestADataFilesExtensionMayBeInCapitals(t *testing.T) {
	expect(t, tree{"ITEMS.JSON": `{"icon": "res://art/club.png"}`}, "ITEMS.JSON:1 error res://art/club.png")
}
