package godot

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/files"
)

// mayBeMissing reports whether a mention may name a file that is missing.
func (c *checker) mayBeMissing(s *source, m *mention, file string) bool {
	name := m.name()
	switch {
	case m.need == optional, file != "" && c.MayLack(file) && c.Content.EngineFiles.Restyled(file).Name == "", !c.isOwn(s.name), c.isGenerated(file):
		return true
	case m.need == required:
		return false
	case m.need == named && !isWholeFile(name) && !strings.HasPrefix(name, uidScheme), m.need == named && strings.HasPrefix(name, resScheme+"../"):
		return true
	case isTest(c.Rel(s.name)) && (m.need == named && (m.code != nil || m.entry.Exists()) || madeUp().MatchString(wordsOf(name))):
		return true
	case m.code != nil && c.intentOf(m) == asText:
		return true
	}
	return c.isWritten(name) || !isAsset(name) && c.isBuilt(name) || c.isTestedIn(s, name) && c.Content.EngineFiles.Restyled(file).Name == ""
}

// isGenerated reports whether the engine makes a file, or leads its path elsewhere.
func (c *checker) isGenerated(file string) bool {
	top, _, _ := strings.Cut(c.Rel(file), "/")
	if slices.Contains([]string{".godot", ".import", ".mono", "override.cfg"}, top) || c.Has(file+".remap") {
		return true
	}
	table, ok := tableOf(file)
	return ok && (c.Has(table) || c.Has(table+".import") || c.MayLack(table))
}

// isTest reports whether a file is named or placed as the tests of GUT and gdUnit are.
// Those make up paths, to see them refused.
func isTest(name string) bool {
	words := wordsOf(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	return strings.HasPrefix(words, " test ") || strings.HasSuffix(words, " test ") || strings.HasSuffix(words, " tests ") ||
		slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), func(folder string) bool { return folder == "test" || folder == "tests" })
}

// isTestedIn reports whether a script looks whether the file at a path is there.
func (c *checker) isTestedIn(s *source, name string) bool {
	return slices.ContainsFunc(c.inScripts(name), func(m *mention) bool { return m.value.Doc().Name == s.name && c.intentOf(m) == tests })
}

// isWritten reports whether any script writes the file at a path.
func (c *checker) isWritten(name string) bool {
	return slices.ContainsFunc(c.inScripts(name), func(m *mention) bool { return c.intentOf(m) == writes })
}

// inScripts returns the places where scripts spell a path.
func (c *checker) inScripts(name string) []*mention {
	if c.scriptPaths == nil {
		c.scriptPaths = map[string][]*mention{}
		for _, s := range c.sources {
			for i := range s.mentions {
				if m := &s.mentions[i]; m.code != nil {
					c.scriptPaths[m.name()] = append(c.scriptPaths[m.name()], m)
				}
			}
		}
	}
	return c.scriptPaths[name]
}

// isBuilt reports whether the game's build names a file, as it does the one that it
// writes the version or the credits to.
func (c *checker) isBuilt(name string) bool {
	if c.builds == nil {
		c.builds = []string{}
		for _, pattern := range []string{".github/workflows/*", ".gitlab-ci.yml", "[Mm]akefile", "[Jj]ustfile", "*.sh", "*.ps1", "*.bat"} {
			names, _ := fs.Glob(c.FS, pattern) // its error is of a bad pattern
			for _, name := range names {
				if file, _, _ := files.Read(c.FS, name); file != nil {
					c.builds = append(c.builds, file.Source)
				}
			}
		}
	}
	return slices.ContainsFunc(c.builds, func(text string) bool { return strings.Contains(text, strings.TrimPrefix(name, resScheme)) })
}
