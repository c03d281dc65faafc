package godot

import (
	"crypto/md5"
	"fmt"
	"path"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// importedName matches the path of what the engine makes of an asset: its folder, the
// asset's name, a hash of the asset's path, and an ending.
var importedName = lazy.Pattern(`^(res://(?:\.godot/imported|\.import)/)(.+)-[0-9a-f]{32}(\.[\w.]+)$`)

// addImported adds the path of a texture that the editor has embedded in a scene, as it
// does when the image is moved or deleted while the scene is open.
func (s *source) addImported(m mention) bool {
	if !importedName().MatchString(m.text) {
		return false
	}
	m.need = imported
	s.add(m)
	return true
}

// resolveImported finds the asset from which the engine makes a file.
func (c *checker) resolveImported(s *source, m *mention) {
	parts := importedName().FindStringSubmatch(m.text)
	folder, base, ending := parts[1], parts[2], parts[3]
	spell := func(file string) string {
		return fmt.Sprintf("%s%s-%x%s", folder, path.Base(file), md5.Sum([]byte(c.spell(file))), ending)
	}
	f := m.errorf(diag.UnknownRef, "Godot no longer generates this file, because %s has been moved or deleted; set the texture again in the editor", doc.Quote(base))
	for _, name := range c.Files {
		if name = strings.TrimSuffix(name, ".import"); path.Base(name) != base {
			continue
		}
		switch {
		case spell(name) != m.text:
			f.Suggestion, f.Fix = spell(name), diag.Guess
		case c.Has(name), c.MayLack(name), c.isKeptElsewhere(m, name):
			c.use(m, name, spell, true)
			return
		}
	}
	if len(c.Unlisted) == 0 && !c.MayLack(path.Join(c.Dir, base)) {
		c.reportIn(s, f)
	}
}
