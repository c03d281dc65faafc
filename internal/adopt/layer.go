package adopt

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
)

// Names in lower case: of a folder of mods, and of the file that describes one.
const (
	modFolders = "mods datapacks dlc dlcs expansions"
	modMarkers = "modinfo.json mod.json mod.yaml mod.yml metadata.yml manifest.json modoptions.json pack.mcmeta"
)

// layers are the folders of a game and its mods. All that follows takes a file by its
// name in its layer, as if they were laid over each other.
type layers struct {
	base  string
	mods  []string
	needs map[string][]string // by a mod's folder, the folders of others
	all   []string            // the base and the mods
}

// findLayers looks for mods in a folder of that name, and for data packs. The base of an
// engine's project is the top, from where its files are named. It returns the files that
// are in a layer.
func findLayers(found []*file, names, all []string, hasEngine bool) (_ *layers, kept []*file, skipped []Skip) {
	const mostWork = 100_000 // files, times the mods that are each checked over them

	marked := map[string]bool{}
	for _, name := range names {
		if naming.Among(strings.ToLower(path.Base(name)), modMarkers) {
			marked[path.Dir(name)] = true
		}
	}
	packs := setOf(xslices.Map(xslices.Filter(names, isPackMarker), path.Dir))
	mods := map[string]bool{}
	for _, f := range found {
		if folder := modFolder(f.Name, packs); folder != "" {
			mods[folder] = true
		}
	}
	parents := setOf(xslices.Map(slices.Collect(maps.Keys(mods)), path.Dir))
	for _, name := range all { // the manifest's glob also finds the mods that have no data
		if folder := modFolder(name, packs); parents[path.Dir(folder)] && holdsMods(path.Dir(folder)) {
			mods[folder] = true
		}
	}
	l := &layers{base: ".", mods: slices.Sorted(maps.Keys(mods)), needs: map[string][]string{}}
	own := xslices.Filter(found, func(f *file) bool { return files.Innermost(l.mods, f.Name) == "" })
	switch {
	case len(setOf(xslices.Map(l.mods, path.Base))) < len(l.mods), // a mod is named for its folder
		len(own) == 0 && (len(l.mods) < 2 || !slices.ContainsFunc(l.mods, func(mod string) bool { return marked[mod] })):
		l.mods = nil
	case len(own) > 0 && len(l.mods) > 0 && !hasEngine:
		l.base = l.likeliestBase(own, found)
	}
	if len(own)*len(l.mods) > mostWork {
		reason := phrase.Count(len(l.mods), "mod", "mods") + " would be slow to check together on a game this large; check each with --base"
		skipped, found, l.mods = []Skip{{commonDir(l.mods), reason}}, own, nil
	}
	l.all = append([]string{l.base}, l.mods...)
	return l, l.place(found), skipped
}

// place gives files their layers and their names there, and returns them.
func (l *layers) place(found []*file) []*file {
	for _, f := range found {
		f.layer, f.rel = l.split(f.Name)
	}
	return found
}

func holdsMods(dir string) bool { return naming.Among(strings.ToLower(path.Base(dir)), modFolders) }

func isPackMarker(name string) bool { return path.Base(name) == "pack.mcmeta" }

// modFolder returns the folder of the innermost mod that a file is in, or "". A pack's
// overlay is a folder that has a "data" as the pack does.
func modFolder(name string, packs map[string]bool) string {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		parent := path.Dir(dir)
		if packs[dir] || packs[parent] && strings.HasPrefix(name, dir+"/data/") || holdsMods(parent) {
			return dir
		}
	}
	return ""
}

// likeliestBase returns the folder, of those that hold all of the game's own files, in
// which most of the mods' folders are found again. Of equals it takes the deepest.
func (l *layers) likeliestBase(own, all []*file) (base string) {
	dirs := setOf(xslices.Map(own, func(f *file) string { return path.Dir(f.Name) }))
	most := -1
	for dir := commonDir(slices.Collect(maps.Keys(dirs))); ; dir = path.Dir(dir) {
		mirrored := xslices.Count(all, func(f *file) bool {
			mod := files.Innermost(l.mods, f.Name)
			return mod != "" && dirs[path.Join(dir, path.Dir(files.From(mod, f.Name)))]
		})
		if mirrored > most {
			base, most = dir, mirrored
		}
		if dir == "." {
			return base
		}
	}
}

// split returns the mod that a file is in, or "" for the base, and its name there.
// That is "" if it is in no layer.
func (l *layers) split(name string) (mod, rel string) {
	switch folder := files.Innermost(l.all, name); folder {
	case "":
		return "", ""
	case l.base:
		return "", files.From(folder, name)
	default:
		return folder, files.From(folder, name)
	}
}

// relative returns the names that files have in their layers, each once.
func (l *layers) relative(names []string) (rels []string) {
	for _, name := range names {
		if _, rel := l.split(name); rel != "" {
			rels = append(rels, rel)
		}
	}
	slices.Sort(rels)
	return slices.Compact(rels)
}

// need records that one mod builds on another, unless that would make a loop.
func (l *layers) need(mod, other string) {
	if mod != "" && other != "" && !l.reaches(mod, other) && !l.reaches(other, mod) {
		l.needs[mod] = append(l.needs[mod], other)
	}
}

func (l *layers) reaches(from, to string) bool {
	seen, todo := map[string]bool{from: true}, []string{from}
	for i := 0; i < len(todo); i++ {
		for _, next := range l.needs[todo[i]] {
			if !seen[next] {
				seen[next], todo = true, append(todo, next)
			}
		}
	}
	return seen[to]
}

// settings adds "base" and "mods" to the top of a manifest.
func (l *layers) settings(top object) object {
	var mods object
	for _, siblings := range xslices.GroupBy(l.mods, path.Dir) {
		parent := path.Dir(siblings[0])
		whole := holdsMods(parent)
		if whole {
			mods = mods.With(escape(parent)+"/*", object{})
		}
		for _, mod := range siblings {
			if needs := xslices.Map(l.needs[mod], path.Base); len(needs) > 0 {
				mods = mods.WithComment(escape(mod), object{}.With("needs", needs), "it uses ids from those mods")
			} else if !whole {
				mods = mods.With(escape(mod), object{})
			}
		}
	}
	if l.base != "." {
		top = top.With("base", l.base)
	}
	if mods != nil {
		top = top.With("mods", mods)
	}
	return top
}

// removalKey returns the key of an entry such as {"delete": "orc"}, or "".
func removalKey(entry doc.Value) string {
	if entry.Kind() == doc.Object && entry.Len() == 1 && naming.Among(entry.Keys()[0], "delete remove") {
		return entry.Keys()[0]
	}
	return ""
}

// modding is how a game's mods change its entries. One way holds for all kinds.
type modding struct {
	patches bool
	remove  string
}

func moddingOf(kinds []*kind) (m modding) {
	for _, k := range xslices.Filter(kinds, func(k *kind) bool { return k.sort == links.Data }) {
		sizes := map[string]int{} // of the game's own entries
		for i, e := range k.entries {
			if i < len(k.id.values) && k.layerOf(e) == "" {
				sizes[k.id.values[i]] = e.Len()
			}
		}
		for i, id := range k.id.values {
			e := k.entries[i]
			m.patches = m.patches || k.id.path.Steps != nil && k.layerOf(e) != "" && 3*e.Len() < 2*sizes[id] && k.inheritance.parent == ""
		}
		for _, p := range k.parts {
			m.remove = max(m.remove, p.removal)
		}
	}
	return m
}

// commonDir returns the deepest folder that is, or holds, each of some.
func commonDir(dirs []string) string {
	common := dirs[0]
	for _, dir := range dirs {
		for common != "." && !strings.HasPrefix(dir+"/", common+"/") {
			common = path.Dir(common)
		}
	}
	return common
}
