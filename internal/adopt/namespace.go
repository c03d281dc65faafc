package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
)

// A registry is the folder that each namespace has for one kind. In
// data/core/worldgen/biome/cave/moss.json, the file of "core:cave/moss", it is
// "worldgen/biome" under the root "data".
type registry struct{ root, folder string }

// namespacedKinds makes a kind of each registry, whatever its files are like, and
// returns the other files.
func (c census) namespacedKinds(found []*file, names []string) (kinds []*kind, rest []*file) {
	const enough = 3 // files that are named so

	named, votes, usual := map[registry]bool{}, map[string]int{}, map[string]int{}
	for _, f := range found {
		for _, r := range c.registriesNaming(f) {
			named[r] = true
			if votes[r.root]++; r == pickRegistry(r.root, strings.Split(r.folder, "/"), nil) {
				usual[r.root]++
			}
		}
	}
	// Where the usual depth is confirmed, a deeper file only shares its name with another.
	maps.DeleteFunc(named, func(r registry, _ bool) bool { return 2*usual[r.root] >= votes[r.root] })
	if slices.ContainsFunc(names, isPackMarker) {
		votes["data"], votes["assets"] = enough, enough
	}
	registryOf := func(f *file) registry {
		steps := strings.Split(f.dir(), "/")
		for i := range len(steps) - 1 {
			if root := path.Join(steps[:i]...); votes[root] >= enough && !f.Syntax.IsTable() {
				return pickRegistry(root, steps[i+1:], named)
			}
		}
		return registry{}
	}
	type group struct {
		registry
		ext string
	}
	groups := xslices.GroupBy(found, func(f *file) group { return group{registryOf(f), extension(f.Name)} })
	all := xslices.Map(groups, func(same []*file) registry { return registryOf(same[0]) })
	for i, same := range groups {
		r := all[i]
		isHeading := slices.ContainsFunc(all, func(other registry) bool {
			return other.root == r.root && strings.HasPrefix(other.folder, r.folder+"/")
		})
		if r.folder != "" && !isHeading {
			kinds = append(kinds, r.kind(same))
		} else {
			rest = append(rest, same...)
		}
	}
	slices.SortStableFunc(rest, func(a, b *file) int { return strings.Compare(a.Name, b.Name) })
	return kinds, rest
}

// registriesNaming returns those under which some other file spells f's id.
func (c census) registriesNaming(f *file) (registries []registry) {
	steps := strings.Split(path.Join(f.dir(), f.stem()), "/")
	for i, space := range steps {
		for j := i + 2; j < len(steps) && c.spaces[space]; j++ {
			if slices.ContainsFunc(c.spelledIn[space+":"+path.Join(steps[j:]...)], func(other *file) bool { return other != f }) {
				registries = append(registries, registry{path.Join(steps[:i]...), path.Join(steps[i+1 : j]...)})
			}
		}
	}
	return registries
}

// pickRegistry returns the shortest of a file's folders that is known to be one. With
// none, it is the first that is not a heading over others.
func pickRegistry(root string, folders []string, named map[registry]bool) registry {
	for i := range folders {
		if r := (registry{root, path.Join(folders[:i+1]...)}); named[r] {
			return r
		}
	}
	depth := 1
	for depth < len(folders) && naming.Among(folders[depth-1], "tags worldgen") {
		depth++
	}
	return registry{root, path.Join(folders[:depth]...)}
}

func (r registry) kind(found []*file) *kind {
	k := &kind{name: cmp.Or(naming.Singular(strings.Join(naming.Words(path.Base(r.folder)), "_")), "entry")}
	if strings.HasPrefix(r.folder, "tags/") {
		k.name += "_tag"
	}
	pattern := regexp.MustCompile("^([^/]+)/" + regexp.QuoteMeta(r.folder) + "/(.+)$")
	k.id = identity{setting: "$path", pattern: pattern.String(), as: "{1}:{2}"}
	if escape(r.root) != r.root { // "$path" then starts at the escape, as at a wildcard
		k.id.pattern = k.id.pattern[len("^"):]
	}
	for _, f := range found {
		p := &part{file: f}
		if f.root.Exists() {
			p = whole(f)
		}
		k.parts, k.entries = append(k.parts, p), append(k.entries, p.entries...)
		for range p.entries {
			name := strings.TrimPrefix(strings.TrimPrefix(path.Join(f.dir(), f.stem()), r.root), "/")
			k.id.values = append(k.id.values, pattern.ReplaceAllString(name, "$1:$2"))
			k.id.why = fmt.Sprint("such as ", k.id.values[0])
		}
	}
	k.globs = []string{path.Join(escape(r.root), "*", escape(r.folder), "**/*"+extension(found[0].Name))}
	return k
}
