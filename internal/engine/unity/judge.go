package unity

import (
	"slices"
	"strings"
)

// A verdict is on a guid that no .meta file of the project has.
type verdict uint8

const (
	elsewhere verdict = iota // most likely it is in a package, or does no harm
	doubtful
	gone
)

// A sort is a class of asset.
type sort struct {
	noun string
	use  supply
}

// A supply says how often packages have assets of a sort that games refer to.
type supply uint8

const (
	hardlyEver supply = iota
	sometimes
	mostly
)

// sortOf goes by the fileID, which for an asset's main object is its class times 100,000.
func sortOf(m *mention) sort {
	switch class, _ := strings.CutSuffix(m.fileID, "00000"); {
	case m.key == "m_Script", m.key == "script" && m.script == "", class == "115":
		return sort{"script", mostly}
	case m.key == "m_Shader", class == "48", class == "72", strings.Contains(strings.ToLower(m.key), "shader"):
		return sort{"shader", mostly}
	case m.key == "m_SourcePrefab", m.key == "m_ParentPrefab":
		return sort{"prefab", sometimes}
	case m.key == "m_Sprite", class == "213":
		return sort{"sprite", hardlyEver}
	case class == "83":
		return sort{"sound", hardlyEver}
	case class == "74":
		return sort{"animation", hardlyEver}
	case class == "91":
		return sort{"animator controller", hardlyEver}
	case class == "1029":
		return sort{"scene", hardlyEver}
	case m.key == "m_fontAsset":
		return sort{"font", hardlyEver}
	case class == "21", m.key == "m_sharedMaterial":
		return sort{"material", sometimes}
	case class == "28":
		return sort{"texture", sometimes}
	case class == "128":
		return sort{"font", sometimes}
	case m.key == "m_Mesh", class == "43":
		return sort{"mesh", sometimes}
	}
	return sort{"asset", sometimes}
}

// isLeftover reports whether a field is one that the editor fills in and never clears, or
// that points to what it bakes.
func isLeftover(m *mention) bool {
	return slices.Contains([]string{
		"m_Icon", "icon", "m_LightingDataAsset", "m_LightmapSnapshot", "m_NavMeshData", "m_OcclusionCullingData",
		"m_SourceFontFile_EditorRef", "fallbackFontReferences", "m_FallbackFonts", "m_Preset", "m_LightingSettings", "m_DstState", "pptrCurveMapping",
	}, m.key) && (m.script == "" || strings.HasPrefix(m.key, "m_") && m.key != "m_Icon")
}

// judge says whether the asset of a guid that no .meta file has is gone.
func (c *checker) judge(s *source, m *mention) verdict {
	out, use := c.outsideOf(), sortOf(m).use
	ownField := strings.HasSuffix(c.owners[m.script], ".cs") && c.isOwn(c.owners[m.script])
	switch {
	case isLeftover(m), slices.Contains(packageAssets, m.guid), c.isDropped(m):
		return elsewhere
	case c.isJustDeleted(m.guid):
		return gone
	case m.class == "", isEditorOrSample(s.name):
		return elsewhere
	case m.class == "Material" && use != mostly && !c.isMainTexture(s, m):
		return elsewhere
	case c.wasDeleted(m.guid) && m.class != "EditorBuildSettings", m.fileID == monoScript && c.successorOf(m) != "":
		return gone
	case out.assets:
		return verdictIf(ownField && c.local[m.field] && m.fileID == scriptableObject, gone)
	case m.key == "m_Script":
		return c.judgeScript(s, m)
	case m.class == "Material" && use != mostly:
		return doubtful
	case !out.packages:
		return gone
	case use == mostly, slices.Contains(packageShapes, m.fileID), strings.HasPrefix(c.Rel(s.name), "ProjectSettings/") && !ownField:
		return elsewhere
	case m.script != "" && c.owners[m.script] == "" && m.fileID != "" && !c.local[m.field]: // a package's script, with its own defaults
		return verdictIf(use == hardlyEver && m.holder != "", gone)
	case out.generated && m.fileID == scriptableObject && !c.local[m.field]:
		return elsewhere
	case use == sometimes && out.thirdParty && !ownField && m.fileID != "":
		return doubtful
	}
	return gone
}

// judgeScript has least to go by, since most scripts that a project lacks are packages'.
func (c *checker) judgeScript(s *source, m *mention) verdict {
	out := c.outsideOf()
	switch {
	case m.fileID != monoScript, !strings.HasPrefix(c.Rel(s.name), "Assets/"): // it is in a library, or holds a package's settings
		return elsewhere
	case strings.HasPrefix(m.assembly, "Assembly-CSharp"), !out.packages:
		return gone
	}
	isSettings := strings.HasSuffix(s.name, "Settings.asset") // many packages write theirs into Assets
	return verdictIf(m.assembly == "" && !out.thirdParty && !isSettings && !looksPackaged(m.fields), doubtful)
}

// looksPackaged reports whether a script's fields are named as those of Unity's own
// packages are: with "m_" or a capital, but for a few that are known by their first.
func looksPackaged(fields []string) bool {
	return len(fields) == 0 || slices.ContainsFunc(fields, isEngineField) || fields[0] < "_" || slices.Contains([]string{
		"version", "active", "components", "settings", "sharedProfile", "isGlobal", "volumeTrigger", "instanceProviderType",
		"_data", "_declarations", "productId", "buttonType", "priority", "consumePurchase", "clearHistory", "hdPluginSubTargetMaterialVersions",
	}, fields[0])
}

// isEngineField reports whether a field is named as the engine names its own.
func isEngineField(key string) bool { return strings.HasPrefix(key, "m_") }

// isMainTexture reports whether a material shows a texture. It also keeps those of every
// shader that it has had, and only the shader could tell them apart.
func (c *checker) isMainTexture(s *source, m *mention) bool {
	isMain := func(m mention) bool { return m.key == "_MainTex" || m.key == "_BaseMap" || m.key == "_BaseColorMap" }
	return isMain(*m) && !slices.ContainsFunc(s.mentions, func(other mention) bool { return isMain(other) && c.owners[other.guid] != "" })
}

const (
	scriptableObject = "11400000"
	monoScript       = "11500000"
)

func verdictIf(holds bool, v verdict) verdict {
	if holds {
		return v
	}
	return elsewhere
}

// packageAssets are the assets of Unity's own packages that its menus put into scenes.
var packageAssets = []string{
	"8f586378b4e144a9851e7b34d9b748ee", // TextMesh Pro: LiberationSans SDF
	"2e498d1c8094910479dc3e1b768306a4", // its fallback
	"31321ba15b8f8eb4c954353edc038b1d", // URP: Lit.mat
	"e823cd5b5d27c0f4b8256e7c12ee3e6d", // ParticlesUnlit.mat
	"594ea882c5a793440b60ff72d896021e", // TerrainLit.mat
	"a97c105638bdf8b4a8650670310a4cd3", // Sprite-Lit-Default.mat
	"9dfc825aed78fcd4ba02077103263b40", // Sprite-Unlit-Default.mat
	"73c176f402d2c2f4d929aa5da7585d17", // HDRP: DefaultHDMaterial.mat
	"c22777d6e868e4f2fb421913386b154e", // ProBuilderDefault.mat
	"ca9f5fa95ffab41fb9a615ab714db018", // Input System: DefaultInputActions
}

// packageShapes are the fileIDs that the 2D Sprite package's squares, circles, capsules and
// other shapes share.
var packageShapes = []string{"7482667652216324306", "-2413806693520163455", "-9095717837082945937", "-5177388603050735206", "3625043607559282579"}
