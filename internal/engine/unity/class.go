package unity

import (
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/engine"
)

// classOf is [engine.Engine.ClassOf] for an object of an asset.
func classOf(v doc.Value) (class, test string) {
	script := v.Get("m_Script").Text()
	if !strings.HasSuffix(script, ".cs") || isPlugin(script) || isEditorOrSample(script) {
		return "", ""
	}
	class = v.Get(doc.TypeKey).Text()
	return class, engine.TestOf(doc.TypeKey, class)
}

// folders returns the folders of a file below Assets or Packages, in lower case.
func folders(name string) (below []string, inPackages bool) {
	all := strings.Split(path.Dir(name), "/")
	i := slices.IndexFunc(all, func(folder string) bool { return folder == "Assets" || folder == "Packages" })
	return xslices.Map(all[i+1:], strings.ToLower), i >= 0 && all[i] == "Packages"
}

func hasAny(folders []string, names ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(names, folder) })
}

// isPlugin reports whether a file lies in a package, or where others' assets are put.
func isPlugin(name string) bool {
	below, inPackages := folders(name)
	return inPackages || hasAny(below[:min(1, len(below))], "plugins", "samples") || hasAny(below, "standard assets", "textmesh pro")
}

// isEditorOrSample reports whether a file is the editor's, or shows off a bought asset. Those
// often come with references to what was never shipped.
func isEditorOrSample(name string) bool {
	below, _ := folders(name) // the first may be a game that is itself called Demo
	return hasAny(below, "editor") || hasAny(below[min(1, len(below)):], "demo", "demos", "example", "examples", "sample", "samples")
}
