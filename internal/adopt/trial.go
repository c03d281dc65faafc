package adopt

import (
	"io/fs"
	"math"
	"strings"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

const manifestName = files.ManifestName

// A trial checks the data as it would be with some more files.
type trial func(written map[string][]byte) (*game.Game, error)

func trialIn(fsys fs.FS) trial {
	return func(written map[string][]byte) (*game.Game, error) {
		tree := files.NewOverlay(fsys)
		for name, data := range written {
			tree.Write(name, data)
		}
		return check.Load(tree, check.Options{Pick: game.Pick{Each: true}})
	}
}

// withdraw turns a reference into a proposal if a real check reports its setting, or
// reports more of its values than the evidence predicted. It reports whether any did.
func withdraw(g *game.Game, kinds []*kind) (changed bool) {
	const slack = 2

	blamed := blame(g)
	for _, k := range kinds {
		for _, same := range k.refs(false) {
			expected := slack
			for _, l := range same {
				expected += l.Values - l.Resolved
			}
			if blamed[refName{k.name, k.refPath(same[0])}] <= expected {
				continue
			}
			for _, l := range same {
				l.Proposed, l.Evidence, changed = true, l.Evidence+", but a trial check gave errors", true
			}
		}
	}
	return changed
}

// A refName is a key in a kind's "refs".
type refName struct{ kind, path string }

func refNameAt(setting doc.Value) refName {
	if steps := setting.Member().PathFrom(setting.Doc().Root()).Steps; len(steps) >= 4 && steps[2].Name == "refs" {
		return refName{steps[1].Name, steps[3].Name}
	}
	return refName{}
}

// blame counts the findings that each reference gives. One about the setting itself
// outweighs any evidence.
func blame(g *game.Game) map[refName]int {
	blamed, faulty := map[refName]int{}, map[doc.Value]bool{}
	owners, entries := g.Owners(), map[*project.Entry]bool{}
	for _, f := range g.Findings {
		switch v, _ := doc.SubjectOf(f); {
		case !v.Exists():
		case f.File == manifestName:
			blamed[refNameAt(v)] = math.MaxInt32
		case f.Code == diag.UnknownRef || f.Code == diag.Schema:
			faulty[v], entries[owners.Of(v)] = true, true
		}
	}
	delete(entries, nil)
	counted := map[[2]doc.Value]bool{} // several references may share a setting
	count := func(r *project.Ref, v doc.Value) {
		if key := [2]doc.Value{r.Setting, v.Origin()}; faulty[v.Origin()] && !counted[key] {
			counted[key] = true
			blamed[refNameAt(r.Setting)]++
		}
	}
	for e := range entries {
		for r := range e.Refs() {
			for use := range r.LoneUses(e.Value) {
				count(r, use.At)
			}
			for v := range r.Values(e.Value) {
				if r.Pattern == nil || r.Pattern.MatchString(v.Text()) || !strings.HasPrefix(r.Path.String(), "..") {
					count(r, v)
				}
			}
		}
	}
	return blamed
}
