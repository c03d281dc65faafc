package godot

import (
	"path"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// An absence is the assets of which a checkout has only the import settings.
type absence struct {
	count    int
	folders  map[string]bool // that they belong in; nil unless they are most of the assets
	reported bool
}

// isKeptElsewhere reports whether a missing file is among the art of a team that shares
// it outside git, and commits only its import settings. That is one warning for all.
func (c *checker) isKeptElsewhere(m *mention, file string) bool {
	if c.absent == nil {
		c.absent = c.findAbsence()
	}
	if !c.absent.folders[path.Dir(file)] || readerOf(file) != nil || c.MayLack(file) || c.Checkout.Unstaged(file) ||
		isAsset(file) && !c.Has(file+".import") {
		return false
	}
	if !c.absent.reported {
		f := m.errorf(diag.UnknownRef, "no file %s, one of %s that are missing; if they are kept outside git, add them to .gitignore",
			doc.QuotePath(m.name()), phrase.Count(c.absent.count, "imported file", "imported files"))
		f.Severity, c.absent.reported = diag.Warning, true
		c.findings = append(c.findings, f)
	}
	return true
}

func (c *checker) findAbsence() *absence {
	const fewest = 100 // more than anyone deletes by mistake

	a, present := &absence{folders: map[string]bool{}}, 0
	for _, name := range c.Files {
		switch asset, ok := strings.CutSuffix(name, ".import"); {
		case !ok:
		case c.Has(asset):
			present++
		default:
			a.count, a.folders[path.Dir(asset)] = a.count+1, true
		}
	}
	if a.count < max(fewest, 9*present) {
		a.folders = nil
	}
	return a
}
