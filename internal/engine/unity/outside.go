package unity

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format/unity"
)

// An outside says where a project may have assets that are not among its files.
type outside struct {
	packages   bool // it has some, or may have
	thirdParty bool // one of them is not Unity's
	assets     bool // a folder of assets is kept out of git, or is a missing submodule
	generated  bool // so is some .asset file
}

func (c *checker) outsideOf() *outside {
	if c.outside == nil {
		c.outside = &outside{assets: len(c.Unlisted) > 0}
		for _, rule := range c.Checkout.Rules(path.Join(c.Dir, "Assets")) {
			if !c.isPresent(rule) {
				c.outside.addRule(strings.ToLower(rule))
			}
		}
		c.readPackages()
	}
	return c.outside
}

// isPresent reports whether a line of a .gitignore names a folder that is here all the same.
func (c *checker) isPresent(rule string) bool {
	_, name, _ := strings.Cut(rule, "ssets/")
	folder := path.Join(c.Dir, "Assets", strings.TrimRight(name, "/*"))
	return name != "" && c.Folders[folder] && slices.ContainsFunc(c.sources, func(s *source) bool {
		return s.claim != "" && strings.HasPrefix(s.name, folder+"/") && c.Checkout.Ignores(s.name, false)
	})
}

// readPackages reads the list of packages. With none, a version of Unity that has
// packages installs its usual ones.
func (c *checker) readPackages() {
	const firstWithPackages = 2018

	list, _, _ := files.ReadJSON(c.FS, path.Join(c.Dir, packageList))
	if list == nil {
		c.outside.packages = c.outside.packages || c.editorVersion() >= firstWithPackages || c.editorVersion() == 0
		return
	}
	for name := range list.Root().Get("dependencies").Members() {
		if !strings.HasPrefix(name, "com.unity.modules.") && !c.Folders[path.Join(c.Dir, "Packages", name)] {
			c.outside.packages = true
			c.outside.thirdParty = c.outside.thirdParty || !strings.HasPrefix(name, "com.unity.") || strings.HasPrefix(name, "com.unity.xr.")
		}
	}
	c.outside.packages = c.outside.packages || c.editorVersion() > firstWithPackages // some are built in
}

// editorVersion returns the first number of Unity's version, or 0.
func (c *checker) editorVersion() (major int) {
	if file, _, _ := files.Read(c.FS, path.Join(c.Dir, unity.ProjectFile)); file != nil {
		_, version, _ := strings.Cut(file.Source, ":")
		version, _, _ = strings.Cut(version, ".")
		major, _ = strconv.Atoi(strings.TrimSpace(version))
	}
	return major
}

// addRule takes note of a line of a .gitignore, in lower case. Most name nothing that a
// scene rests on.
func (o *outside) addRule(rule string) {
	_, name, _ := strings.Cut(rule, "ssets/")
	name = strings.TrimRight(name, "/*")
	harmless := []string{"editor", "assetstoretools", "treamingassets", "ddressable", "temp", "test", "sample", "example", "demo", "doc", "generated", "cache", "gizmos", "fmod"}
	switch {
	case name == "", strings.Contains(rule, "!"), slices.ContainsFunc(harmless, func(word string) bool { return strings.Contains(name, word) }):
	case path.Ext(name) == ".asset":
		o.generated = true
	case path.Ext(name) != "":
	case strings.Contains(name, "lugins"), strings.Contains(name, "textmesh"), strings.Contains(name, "cinemachine"):
		o.packages, o.thirdParty = true, true
	default:
		o.assets = true
	}
}
