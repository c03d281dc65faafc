package unity_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
	"github.com/contentc/contentc/loader/diag"
)

type tree = map[string]string

// guid makes a guid of one digit. The project has "a", "c" and "d".
func guid(digit string) string { return strings.Repeat(digit, 32) }

func metaOf(digit string) string { return "fileFormatVersion: 2\nguid: " + guid(digit) + "\n" }

func to(fileID, digit string) string {
	return "{fileID: " + fileID + ", guid: " + guid(digit) + ", type: 3}"
}

const (
	sprite = "21300000"
	object = "11400000"
	script = "11500000"

	unityPackages = `{"dependencies": {"com.unity.ugui": "1.0.0"}}`
	otherPackages = `{"dependencies": {"com.unity.ugui": "1.0.0", "org.tweens": "1.0.0"}}`
)

// asset returns a file of one object, whose first field is on line 4.
func asset(class string, fields ...string) string {
	return "%YAML 1.1\n--- !u!1 &1\n" + class + ":\n  " + strings.Join(fields, "\n  ") + "\n"
}

func card(fields ...string) string {
	return asset("MonoBehaviour", append([]string{"m_Script: " + to(script, "c")}, fields...)...)
}

// expect checks some files in a small project, which has a .meta file for Assets/x.asset.
// A finding is given as its file, line, severity and code.
func expect(t *testing.T, files tree, want ...string) {
	t.Helper()
	all := tree{
		"contentc.json": `{"format": 1, "engine": "unity"}`, "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2022.3.1f1\n",
		"Packages/manifest.json": unityPackages,
		"Assets/axe.png":         "", "Assets/axe.png.meta": metaOf("a"),
		"Assets/Card.cs": "class Card : ScriptableObject { public Sprite icon; public Card next; public int cost = 1; [SerializeField, Range(0, 9)] int damage; }", "Assets/Card.cs.meta": metaOf("c"),
		"Assets/x.asset": card(), "Assets/x.asset.meta": metaOf("d"),
	}
	maps.Copy(all, files)
	var got []string
	for _, f := range gametest.Load(t, testkit.Folder(all)).Findings {
		t.Log(f)
		got = append(got, fmt.Sprintf("%s:%d %s %s", strings.TrimPrefix(f.File, "Assets/"), f.Line, f.Severity, f.Code))
	}
	testkit.Equal(t, want, got)
}

func TestWhetherAGUIDThatNoFileHasIsGone(t *testing.T) {
	const (
		fine, gone, doubtful = "", "error", "warning"
		missingScript        = "m_Script: {fileID: 11500000, guid: 99999999999999999999999999999999, type: 3}"
	)
	behaviour := func(fields ...string) string {
		return asset("MonoBehaviour", append([]string{missingScript, "m_Name: "}, fields...)...)
	}
	others, ignored := tree{"Packages/manifest.json": otherPackages}, tree{".gitignore": "/[Aa]ssets/Bought/\n"}
	for name, c := range map[string]struct {
		asset   string
		project tree
		line    int
		want    string
	}{
		"an asset that is there":           {card("icon: " + to(sprite, "a")), nil, 0, fine},
		"a field of the game's script":     {card("next: " + to(object, "9")), others, 5, gone},
		"a field that no script has now":   {card("picture: " + to(sprite, "9")), nil, 0, fine},
		"an addressable":                   {card("next:", "  m_AssetGUID: "+guid("9")), nil, 6, gone},
		"a built-in asset":                 {card("icon: {fileID: 10905, guid: 0000000000000000f000000000000000, type: 0}"), nil, 0, fine},
		"a sprite":                         {asset("SpriteRenderer", "m_Sprite: "+to(sprite, "9")), others, 4, gone},
		"one of Unity's shapes":            {asset("SpriteRenderer", "m_Sprite: "+to("7482667652216324306", "9")), nil, 0, fine},
		"a material":                       {asset("MeshRenderer", "m_Materials: ["+to("2100000", "9")+"]"), nil, 4, gone},
		"a material, with other packages":  {asset("MeshRenderer", "m_Materials: ["+to("2100000", "9")+"]"), others, 4, doubtful},
		"a shader":                         {asset("Material", "m_Shader: "+to("4800000", "9")), nil, 0, fine},
		"a material's main texture":        {asset("Material", "_MainTex:", "  m_Texture: "+to("2800000", "9"), "  m_Offset: 0"), nil, 5, doubtful},
		"a texture of an earlier shader":   {asset("Material", "_Bump:", "  m_Texture: "+to("2800000", "9"), "  m_Offset: 0"), nil, 0, fine},
		"baked light":                      {asset("LightmapSettings", "m_LightingDataAsset: "+to("112000000", "9")), nil, 0, fine},
		"a prefab, once for all its parts": {asset("PrefabInstance", "target: "+to("5", "9"), "m_SourcePrefab: "+to("100100000", "9")), nil, 5, gone},
		"a package's script":               {behaviour("m_Color: 1"), nil, 0, fine},
		"a package's default":              {behaviour("m_Profile: " + to(object, "8")), nil, 0, fine},
		"a script like a game's":           {behaviour("speed: 1"), nil, 4, doubtful},
		"the same, with other packages":    {behaviour("speed: 1"), others, 0, fine},
		"a script that names its assembly": {behaviour("m_EditorClassIdentifier: Assembly-CSharp::Foe"), others, 4, gone},
		"a script whose guid has changed":  {behaviour("icon: 0", "cost: 1", "damage: 2"), ignored, 4, gone},
		"the same, by inheritance": {behaviour("cost: 1", "heat: 2"), tree{
			".gitignore": ignored[".gitignore"], "Assets/Fire.cs": "class Fire : Cards.Card, IHot { public float heat; }", "Assets/Fire.cs.meta": metaOf("f"),
		}, 4, gone},
		"a script with only some of the fields": {behaviour("icon: 0", "cost: 1", "heat: 2"), others, 0, fine},
		"a script, with no packages":            {behaviour(), tree{"Packages/manifest.json": "{}", "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 5.6.0"}, 4, gone},
		"with assets kept out of git":           {card("icon: " + to(sprite, "9")), ignored, 0, fine},
		"with those assets on hand":             {card("icon: " + to(sprite, "9")), tree{".gitignore": ignored[".gitignore"], "Assets/Bought/a.meta": metaOf("b")}, 5, gone},
		"with only caches kept out of git":      {card("icon: " + to(sprite, "9")), tree{".gitignore": "/Assets/Tool.Generated/Cache\n/Library/\n"}, 5, gone},
	} {
		t.Run(name, func(t *testing.T) {
			files, want := tree{"Assets/x.asset": c.asset}, []string(nil)
			if maps.Copy(files, c.project); c.want != fine {
				want = []string{fmt.Sprintf("x.asset:%d %s unknown-ref", c.line, c.want)}
			}
			expect(t, files, want...)
		})
	}
}

func TestOthersAssetsAreNotTheGamesToFix(t *testing.T) {
	broken := card("next: " + to(object, "9"))
	expect(t, tree{
		"Assets/Plugins.meta": metaOf("1"), "Assets/Plugins/a.asset": broken, "Assets/Plugins/a.asset.meta": metaOf("2"),
		"Packages/kit/package.json": "{}", "Packages/kit/package.json.meta": metaOf("3"), "Packages/kit/a.asset": broken, "Packages/kit/a.asset.meta": metaOf("4"),
		"Library/a.asset": broken, "Assets/x.asset": card("next: " + to(object, "4")),
	})
}

func TestAnAssetAndItsMetaFileGoTogether(t *testing.T) {
	expect(t, tree{
		"Assets/bare.png": "", "Assets/Bare/.keep": "",
		"Assets/left.png.meta": metaOf("1"), "Assets/Empty.meta": metaOf("2") + "folderAsset: yes\n",
		"Assets/Case.png": "", "Assets/case.png.meta": metaOf("3"),
		"Assets/bad.png": "", "Assets/bad.png.meta": "guid: 12\n",
		"Assets/Docs~/a.md": "", "Assets/a.tmp": "", "Assets/a.bundle.meta": metaOf("4"), "Assets/a.bundle/Info.plist": "",
		".gitignore": "*.psd\n*.log\n", "Assets/big.psd.meta": metaOf("5"), "Assets/run.log": "",
		"Assets/x.asset": card("icon: "+to(sprite, "1"), "next: "+to(sprite, "5")),
	},
		"Bare:1 warning meta", "Empty.meta:1 warning meta", "bad.png.meta:1 error syntax", "bare.png:1 error meta",
		"case.png.meta:1 error meta", "left.png.meta:1 error meta", "x.asset:5 error unknown-ref",
	)
}

func TestAGUIDBelongsToOneAsset(t *testing.T) {
	expect(t, tree{"Assets/axe 1.png": "", "Assets/axe 1.png.meta": strings.ReplaceAll(metaOf("A"), "\n", "\r\n")}, "axe 1.png.meta:2 error duplicate-id")
}

func TestWhatAMergeLeaves(t *testing.T) {
	expect(t, tree{
		"Assets/x.asset":      asset("Transform", "m_Father: {fileID: 2}", "m_GameObject: {fileID: 1}") + "--- !u!4 &1\nTransform:\n  m_Father: {fileID: 0}\n",
		"Assets/axe.png.meta": "fileFormatVersion: 2\n<<<<<<< HEAD\nguid: " + guid("a") + "\n=======\n",
	}, "axe.png.meta:2 error syntax", "x.asset:4 error unknown-ref", "x.asset:6 error duplicate-id")
}

func TestWhatIsNotTextNamesNothing(t *testing.T) {
	expect(t, tree{"Assets/x.asset": "\x00\x00\x01 guid: 9"})
	expect(t, tree{"Assets/x.asset": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"})
}

func TestTheScenesToBuild(t *testing.T) {
	scene := func(enabled, name, digit string) string {
		return "- enabled: " + enabled + "\n    path: Assets/" + name + ".unity\n    guid: " + guid(digit)
	}
	expect(t, tree{
		"Assets/Map.unity": "", "Assets/Map.unity.meta": metaOf("1"), "Assets/Shop.unity": "", "Assets/Shop.unity.meta": metaOf("2"),
		"ProjectSettings/EditorBuildSettings.asset": asset("EditorBuildSettings", "m_Scenes:", scene("1", "World", "1"), scene("1", "Gone", "8"), scene("0", "Off", "9")),
		"Assets/Card.cs": "SceneManager.LoadScene(\"map\");\nSceneManager.LoadScene(\"Shop\");\nSceneManager.LoadSceneAsync(\"Mpa\");\n",
	},
		"Card.cs:2 warning unknown-ref", "Card.cs:3 error unknown-ref",
		"ProjectSettings/EditorBuildSettings.asset:6 warning stale-path", "ProjectSettings/EditorBuildSettings.asset:9 error unknown-ref",
	)
}

func TestAResourceIsLoadedByItsNameInAnyCase(t *testing.T) {
	expect(t, tree{
		"Assets/Resources.meta": metaOf("1"), "Assets/Resources/Bow.png": "", "Assets/Resources/Bow.png.meta": metaOf("2"),
		"Assets/Card.cs": "Resources.Load<Sprite>(\"bow\");\nResources.Load(\"axe\");\nResources.Load(\"Foes/\" + id);\n// Resources.Load(\"old\");\n",
	}, "Card.cs:2 error unknown-ref")
}

func TestLoadAllNamesAFolderOrAFile(t *testing.T) {
	expect(t, tree{
		"Assets/Resources.meta": metaOf("1"), "Assets/Resources/Foes.meta": metaOf("2"),
		"Assets/Resources/Foes/Orc.png": "", "Assets/Resources/Foes/Orc.png.meta": metaOf("3"),
		"Assets/Card.cs": `Resources.LoadAll<Sprite>("foes"); Resources.LoadAll("Foes/"); Resources.LoadAll("/"); Resources.LoadAll("Foes/Orc");
			Resources.LoadAll<Sprite>("Foe");
			Resources.Load("Foes");`,
	}, "Card.cs:2 warning unknown-ref", "Card.cs:3 error unknown-ref")
}

func TestAssetsAloneAreAProject(t *testing.T) {
	game := gametest.Load(t, testkit.Folder(tree{"contentc.json": `{"format": 1, "engine": "unity"}`, "kit [1]/Assets/a.png.meta": metaOf("a")}))
	if len(game.Findings) != 1 || game.Findings[0].Code != "meta" {
		t.Errorf("got %v, want the lone .meta file", game.Findings)
	}
}

func TestAMissingAddressableIsNotTakenForItsHoldersScript(t *testing.T) {
	g := gametest.Load(t, testkit.Folder(tree{
		"contentc.json": `{"format": 1, "engine": "unity"}`, "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2022.3.1f1\n",
		"Assets/Card.cs": "class Card : ScriptableObject { public int cost; public int damage; public AssetReference next; }", "Assets/Card.cs.meta": metaOf("c"),
		"Assets/x.asset": card("m_Name: x", "cost: 1", "damage: 2", "next:", "  m_AssetGUID: "+guid("9")), "Assets/x.asset.meta": metaOf("d"),
	}))
	testkit.Equal(t, []string{"the asset is missing: no .meta file has its guid"}, xslices.Map(g.Findings, func(f diag.Finding) string { return f.Message }))
}
