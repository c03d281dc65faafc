package adopt

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A manifest has at most this many proposals, so that it can still be read.
const mostProposals = 20

// link finds the references of each kind.
func link(kinds []*kind, hasEngine bool) {
	setting := links.Setting{HasEngine: hasEngine, IsData: setOf(xslices.Map(partsOf(kinds), (*part).relName))}
	byName := map[string]*kind{}
	for _, k := range kinds {
		byName[k.name] = k
	}
	var proposals []*links.Link
	for _, l := range links.Infer(xslices.Map(kinds, (*kind).forLinks), setting) {
		k := byName[l.From]
		if k.isParent(l.Path) || slices.ContainsFunc(k.inner, l.Path.Overlaps) && len(l.Path.Steps) > 0 || k.isResource() && isEngines(l, k, kinds) {
			continue
		}
		if k.links = append(k.links, &l); l.Proposed {
			proposals = append(proposals, &l)
		}
	}
	slices.SortStableFunc(proposals, func(a, b *links.Link) int {
		return cmp.Compare(b.Resolved*b.Resolved/b.Values, a.Resolved*a.Resolved/a.Values)
	})
	dropped := setOf(proposals[min(len(proposals), mostProposals):])
	for _, k := range kinds {
		k.links = slices.DeleteFunc(k.links, func(l *links.Link) bool { return dropped[l] })
	}
}

func (k *kind) forLinks() links.Kind {
	return links.Kind{Name: k.name, Sort: k.sort, Entries: k.entries, IDs: k.id.values, IDPath: k.id.path}
}

// isParent reports whether a path leads to what "inherit" names, which needs no reference.
func (k *kind) isParent(p doc.Path) bool {
	return k.inheritance.parent != "" && len(p.Steps) > 0 && !p.Steps[0].Deep && (p.Steps[0].Name == k.inheritance.parent || p.Steps[0].Name == k.inheritance.abstract)
}

// refPath returns a link's key in "refs".
func (k *kind) refPath(l *links.Link) string {
	if len(l.Path.Steps) == 0 {
		return k.id.setting
	}
	return l.Path.String()
}

// refs returns k's references or its proposals, by their path.
func (k *kind) refs(proposed bool) [][]*links.Link {
	return xslices.GroupBy(xslices.Filter(k.links, func(l *links.Link) bool { return l.Proposed == proposed }), k.refPath)
}

// assetKind returns a kind for the files that data may name.
func assetKind(names []string) *kind {
	names = slices.DeleteFunc(names, func(name string) bool { return naming.Among(extension(name), ".import .uid .meta") }) // an engine's notes on a file
	return &kind{name: "asset", sort: links.Files, id: identity{values: names}}
}

// trimAssets leaves the kind of files the top folders that references lead to, and
// drops it if there are none.
func trimAssets(kinds []*kind) []*kind {
	i := slices.IndexFunc(kinds, func(k *kind) bool { return k.sort == links.Files })
	assets, globs := kinds[i], map[string]bool{}
	toAssets := func(l *links.Link) bool { return l.To[0] == assets.name }
	for _, k := range kinds {
		for _, l := range xslices.Filter(k.links, func(l *links.Link) bool { return toAssets(l) && !l.Proposed }) {
			for _, file := range l.Hits {
				if top, _, deeper := strings.Cut(file, "/"); deeper {
					globs[escape(top)+"/**"] = true
				} else {
					globs["*"+path.Ext(escape(file))] = true
				}
			}
		}
	}
	if len(globs) == 0 {
		for _, k := range kinds {
			k.links = slices.DeleteFunc(k.links, toAssets)
		}
		return slices.Delete(kinds, i, i+1)
	}
	assets.globs = slices.Sorted(maps.Keys(globs))
	assets.id.values = xslices.Filter(assets.id.values, func(name string) bool {
		top, _, deeper := strings.Cut(name, "/")
		return deeper && globs[escape(top)+"/**"] || !deeper && globs["*"+path.Ext(name)]
	})
	assets.why = phrase.Count(len(assets.id.values), "file", "files") + ", known by name only"
	return kinds
}

// findNeeds has each mod need those whose ids it uses.
func findNeeds(kinds []*kind, l *layers) {
	homes := map[[2]string][]string{} // by kind and id, the layers that have it
	sizes := map[string]int{}
	for _, k := range kinds {
		for i, e := range k.entries[:min(len(k.entries), len(k.id.values))] {
			homes[[2]string{k.name, k.id.values[i]}] = append(homes[[2]string{k.name, k.id.values[i]}], k.layerOf(e))
			sizes[k.layerOf(e)]++
		}
	}
	for _, k := range kinds {
		use := func(entry int, to []string, id string) {
			mod := k.layerOf(k.entries[entry])
			found := xslices.FlatMap(to, func(kind string) []string { return homes[[2]string{kind, id}] })
			if len(found) > 0 && !slices.ContainsFunc(found, func(home string) bool { return home == "" || l.reaches(mod, home) }) {
				l.need(mod, slices.MaxFunc(found, func(a, b string) int { return sizes[a] - sizes[b] }))
			}
		}
		for _, ref := range xslices.Filter(k.links, func(ref *links.Link) bool { return !ref.Proposed }) {
			for entry, id := range ref.Hits {
				use(entry, ref.To, id)
			}
		}
		for i, e := range k.entries {
			for parent := range e.Get(k.inheritance.parent).OneOrMany() {
				use(i, []string{k.name}, parent.Text())
			}
		}
	}
}
