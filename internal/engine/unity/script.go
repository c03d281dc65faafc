package unity

import (
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/script"
	"github.com/contentc/contentc/loader/diag"
)

// readScript finds the scenes and the resources that a script loads by name.
func (s *source) readScript() {
	s.code = s.file.Source
	if !strings.Contains(s.code, "Resources.Load") && !strings.Contains(s.code, "SceneManager.LoadScene") {
		return
	}
	tokens, fault := script.Scan(s.file)
	if fault != nil { // that is the compiler's to report
		return
	}
	for _, str := range tokens.Strings() {
		m := mention{field: field{key: str.Call}, at: str.At, text: str.Text}
		switch str.Receiver + "." + str.Call {
		case "Resources.Load", "Resources.LoadAsync", "Resources.LoadAll":
			m.form = byResource
		case "SceneManager.LoadScene", "SceneManager.LoadSceneAsync":
			m.form = bySceneName
		}
		if m.form != byGUID && str.Argument == 0 && str.Text != "" {
			s.mentions = append(s.mentions, m)
		}
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// resourceName returns what Resources.Load knows a file by, or "".
func resourceName(file string) string {
	const folder = "/resources/"
	if i := strings.LastIndex(strings.ToLower(file), folder); i >= 0 && path.Ext(file) != meta {
		return stem(file[min(i+len(folder), len(file)):])
	}
	return ""
}

// sceneName returns the shortest name that LoadScene knows a file by, or "".
func sceneName(file string) string {
	if path.Ext(file) == ".unity" {
		return stem(path.Base(file))
	}
	return ""
}

// shortNames returns the names that a file is loaded by, and a resource's name within
// its folder. All else is found by its guid.
func shortNames(file string) []string {
	if name := resourceName(file); name != "" {
		return []string{name, path.Base(name)}
	}
	if name := sceneName(file); name != "" {
		return []string{name}
	}
	return nil
}

// resolveName finds an asset by a name, in which Unity takes any letter case.
func (c *checker) resolveName(s *source, m *mention) {
	noun, nameOf, name := "file in a Resources folder", resourceName, strings.ReplaceAll(m.text, `\`, "/")
	if m.form == bySceneName {
		noun, nameOf, name = "scene", sceneName, strings.TrimSuffix(path.Base(name), ".unity")
	}
	if c.named[m.form] == nil {
		c.named[m.form] = map[string][]string{}
		for _, file := range c.Files {
			if key := strings.ToLower(nameOf(file)); key != "" {
				c.named[m.form][key] = append(c.named[m.form][key], file)
			}
		}
	}
	found := c.named[m.form][strings.ToLower(path.Clean(name))]
	loadsAll := m.key == "LoadAll"
	switch {
	case loadsAll && slices.ContainsFunc(c.Files, func(file string) bool { return inResourceFolder(file, name) }):
	case len(found) == 1 && name == m.text:
		c.use(m, found[0], nameOf, false)
		c.checkBuilt(s, m, found)
	case len(found) > 0:
		c.checkBuilt(s, m, found)
	case c.runsInGame(s.name) && !c.outsideOf().assets && !c.mayBeMade(s, m):
		var known []string
		for _, same := range c.named[m.form] {
			known = append(known, nameOf(same[0]))
		}
		slices.Sort(known)
		f := m.value.Errorf(diag.UnknownRef, "no %s is named %s", noun, doc.QuotePath(m.text))
		if loadsAll { // which returns an empty list
			f.Severity, f.Message = diag.Warning, doc.QuotePath(m.text)+" is no folder or file in a Resources folder, so this loads nothing"
			known = slices.Compact(slices.Sorted(slices.Values(append(known, xslices.Map(known, path.Dir)...))))
		}
		suggest.NewIndex(known).Match(name).Offer(&f)
		c.findings = append(c.findings, f)
	}
}

// inResourceFolder reports whether Resources.LoadAll of a folder finds a file.
func inResourceFolder(file, folder string) bool {
	name, top := resourceName(file), strings.TrimSuffix(path.Join("/", folder), "/")+"/"
	return name != "" && strings.HasPrefix(strings.ToLower("/"+name), strings.ToLower(top))
}

// mayBeMade reports whether a resource may be there when it is wanted: git ignores it,
// a folder has its name, or some script creates assets and spells its name too.
func (c *checker) mayBeMade(s *source, m *mention) bool {
	if m.form != byResource {
		return false
	}
	base := path.Base(m.text)
	return c.MayLack(path.Join(c.Dir, "Assets/Resources", m.text+".asset")) ||
		slices.ContainsFunc(c.Checkout.Rules(path.Join(c.Dir, "Assets")), func(rule string) bool { return strings.Contains(rule, base) }) ||
		slices.ContainsFunc(c.sources, func(other *source) bool {
			return strings.Contains(other.code, base+".") && (other != s || strings.Contains(other.code, "CreateAsset("))
		})
}

// runsInGame reports whether a script is the game's, and not a tool's, a test's or a sample's.
func (c *checker) runsInGame(name string) bool {
	below, _ := folders(name)
	return c.isOwn(name) && !isEditorOrSample(name) && !hasAny(below, "test", "tests")
}

// checkBuilt warns of a scene that a script loads, and that the list of scenes to build lacks.
func (c *checker) checkBuilt(s *source, m *mention, scenes []string) {
	if m.form != bySceneName || len(c.built) == 0 || !c.runsInGame(s.name) || slices.ContainsFunc(scenes, func(file string) bool { return c.built[file] }) {
		return
	}
	f := m.value.Errorf(diag.UnknownRef, "%s is not in the build's scene list, so the game cannot load it", doc.QuotePath(scenes[0]))
	f.Severity = diag.Warning
	c.findings = append(c.findings, f)
}
