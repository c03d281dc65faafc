package adopt

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/project/manifest"
)

// vagueNames say that something is data, but not of what.
const vagueNames = `. data datas database db json jsons yaml yml csv excel xlsx content contents asset assets resource resources res config configs
	def defs definitions gamedata game_data streaming_assets static src rules ruleset tables data_tables sheet sheets base core common
	entries list records rows values objects results root index main all mods mod game`

func isVague(name string) bool {
	return name == "." || naming.Among(strings.Join(naming.Words(name), "_"), vagueNames)
}

// kindName turns the name of a file, folder or key into that of a kind.
func kindName(name string) string {
	if lower := strings.ToLower(name); naming.Among(lower, "i18n l10n") {
		return lower
	}
	parts := naming.Words(name)
	if len(parts) > 1 && naming.Among(parts[len(parts)-1], "data db list table properties props definitions defs") {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return "entry"
	}
	parts[len(parts)-1] = naming.Singular(parts[len(parts)-1])
	return strings.Join(parts, "_")
}

// title is what a part's own file or sheet calls it.
func (p *part) title() string {
	if p.file.Sheet != "" && !isVague(p.file.Sheet) {
		return p.file.Sheet
	}
	return p.file.stem()
}

// sharedWords returns the words that the titles of all parts start or end with.
func sharedWords(parts []*part) string {
	head := naming.Words(parts[0].title())
	tail := head
	for _, p := range parts {
		own := naming.Words(p.title())
		for len(head) > len(own) || !slices.Equal(head, own[:len(head)]) {
			head = head[:len(head)-1]
		}
		for len(tail) > len(own) || !slices.Equal(tail, own[len(own)-len(tail):]) {
			tail = tail[1:]
		}
	}
	if shared := strings.Join(head, "_"); shared != "" && !isVague(shared) {
		return shared
	}
	if shared := strings.Join(tail, "_"); !isVague(shared) {
		return shared
	}
	return ""
}

func shareWord(a, b *part) bool { return sharedWords([]*part{a, b}) != "" }

// nameOf names a group of parts for its key, the folder that it has to itself
// among all, or its files.
func nameOf(group, all []*part) string {
	first, dir := group[0], commonFolder(group)
	if first.label != "" && !isVague(first.label) {
		return kindName(first.label)
	}
	folder, shared := path.Base(dir), sharedWords(group)
	for own := first.dir(); own != dir; own = path.Dir(own) { // all may be in like folders of different places
		if !slices.ContainsFunc(group, func(p *part) bool { return !slices.Contains(strings.Split(p.dir(), "/"), path.Base(own)) }) {
			folder = path.Base(own)
			break
		}
	}
	if len(shared) < 3 && len(group) > 1 {
		shared = ""
	}
	alone := xslices.Count(all, func(p *part) bool { return p.isBelow(dir) }) <= len(group)
	several := len(group) > 1 && group[1].file.Name != first.file.Name && group[1].title() != first.title()
	plural := strings.HasSuffix(shared, "s") // then the file says what it holds
	if !isVague(folder) && (shared == "" || alone && (several || first.form == record || !plural && first.file.Sheet == "")) {
		return kindName(folder)
	}
	if len(group) > 1 && first.form == record {
		return kindName(shared)
	}
	return kindName(cmp.Or(shared, first.label, first.title()))
}

// makeNamesUnique sorts the kinds, and gives each a name of its own. Of namesakes, the
// largest keeps the name and the rest add their place.
func makeNamesUnique(kinds []*kind, hasEngine bool) {
	slices.SortStableFunc(kinds, func(a, b *kind) int { return len(b.entries) - len(a.entries) })
	taken := map[string]bool{manifest.EngineKind: hasEngine}
	var late []*kind
	for _, k := range kinds {
		if taken[k.name] {
			late = append(late, k)
		}
		taken[k.name] = true
	}
	for _, k := range late {
		name := k.name
		for _, place := range k.places() {
			if taken[name] && !isVague(place) && kindName(place) != k.name {
				name = kindName(place) + "_" + k.name
			}
		}
		for n := 2; taken[name]; n++ {
			name = k.name + "_" + strconv.Itoa(n)
		}
		k.name, taken[name] = name, true
	}
	slices.SortFunc(kinds, func(a, b *kind) int { return cmp.Compare(a.name, b.name) })
}

// places returns the names of where a kind is, the nearest first.
func (k *kind) places() []string {
	if k.parts == nil || k.id.pattern != "" {
		return xslices.Map(k.globs, func(glob string) string { return path.Base(strings.Trim(path.Dir(glob), "/*")) })
	}
	first := k.parts[0]
	if len(k.parts) > 1 && first.isRecord() && first.title() != k.parts[1].title() { // that is one entry's name
		return []string{path.Base(commonFolder(k.parts)), path.Base(path.Dir(commonFolder(k.parts))), extension(first.file.Name)}
	}
	return []string{first.title(), path.Base(first.dir())}
}
