package adopt

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
)

// A glob may leave out this many files by name, such as a folder's index.
const mostExclusions = 2

// A tree is every file that a glob could match, by its name in its layer.
type tree struct {
	byExtension map[string][]string // sorted
	read        map[string][]*file
	hasMods     bool
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func newTree(names []string, found []*file, hasMods bool) *tree {
	t := &tree{map[string][]string{}, map[string][]*file{}, hasMods}
	for _, name := range names {
		if path.Base(name) != files.ManifestName {
			t.byExtension[extension(name)] = append(t.byExtension[extension(name)], name)
		}
	}
	for _, f := range found {
		t.read[f.rel] = append(t.read[f.rel], f)
	}
	return t
}

// A cover is a search for the globs of one kind.
type cover struct {
	*tree
	kind *kind
	own  map[string]bool
}

// globs returns short globs that match a kind's files and none that would upset it. They
// describe folders, so that they match a new file beside those.
func (t *tree) globs(k *kind) (globs []string) {
	if k.globs != nil {
		return k.globs
	}
	names := distinct(slices.Concat(k.parts, k.pool), (*part).relName)
	c := cover{t, k, setOf(names)}
	for _, same := range xslices.GroupBy(names, extension) {
		globs = append(globs, c.anywhere(same)...)
	}
	if k.id.setting == "$path" {
		return from(commonFolder(k.parts), globs)
	}
	return globs
}

// anywhere covers files of one extension. A mod names its files as it likes, where a
// key or a type says what is in them.
func (c cover) anywhere(names []string) []string {
	if c.hasMods && (c.kind.parts[0].label != "" || c.kind.typeField != "") {
		if globs := c.best(names, ".", "**/*"+extension(names[0])); globs != nil {
			return globs
		}
	}
	return c.below(names)
}

// below covers files with one pattern if it can, and otherwise folder by folder.
func (c cover) below(names []string) []string {
	dirs, ext := xslices.Map(names, path.Dir), extension(names[0])
	top := commonDir(dirs)
	if len(setOf(dirs)) == 1 {
		return c.inFolder(names)
	}
	if globs := c.best(names, top, "**/"+escape(path.Base(names[0])), "**/"+escape(path.Base(dirs[0]))+"/*"+ext, "**/*"+ext); globs != nil {
		return globs
	}
	return xslices.FlatMap(xslices.GroupBy(names, func(name string) string {
		if folder, _, deeper := strings.Cut(files.From(top, name), "/"); deeper {
			return folder
		}
		return ""
	}), c.below)
}

func (c cover) inFolder(names []string) []string {
	dir, ext := path.Dir(names[0]), extension(names[0])
	if len(names) > 1 || len(c.own) > 1 && dir != "." || c.kind.parts[0].file.Sheet == "" && kindName(path.Base(dir)) == c.kind.name {
		patterns, stem := []string{"*" + ext}, strings.TrimSuffix(path.Base(names[0]), path.Ext(names[0]))
		if prefix := strings.TrimRight(stem, "0123456789"); prefix != stem {
			patterns = append(patterns, escape(prefix)+"[0-9]*"+ext)
		}
		if end := strings.IndexAny(stem, "_-. "); end > 0 {
			patterns = append(patterns, escape(stem[:end])+"*"+ext, "*"+escape(stem[strings.LastIndexAny(stem, "_-. ")+1:])+ext)
		}
		if globs := c.best(names, dir, patterns...); globs != nil {
			return globs
		}
	}
	return xslices.Map(names, escape)
}

// best returns the first pattern below dir that matches all of the names with the
// fewest exclusions, and those. It returns nil if each needs too many.
func (c cover) best(names []string, dir string, patterns ...string) (best []string) {
	for _, pattern := range patterns {
		pattern = path.Join(escape(dir), pattern)
		if slices.ContainsFunc(names, func(name string) bool { return !matches(pattern, name) }) {
			continue
		}
		globs, most := []string{pattern}, min(mostExclusions, len(names)/2)
		for _, name := range c.in(dir, extension(pattern)) {
			if !c.own[name] && matches(pattern, name) && !c.isHarmless(name) {
				if globs = append(globs, "!"+escape(name)); len(globs) > 1+most {
					break
				}
			}
		}
		if len(globs) <= 1+most && (best == nil || len(globs) < len(best)) {
			best = globs
		}
	}
	return best
}

// in returns the files in or below a folder that have an extension.
func (t *tree) in(dir, ext string) []string {
	names := t.byExtension[ext]
	if dir == "." {
		return names
	}
	start, _ := slices.BinarySearch(names, dir+"/")
	end, _ := slices.BinarySearch(names, dir+"0") // the sign after "/"
	return names[start:end]
}

// isHarmless reports whether the kind would find no entry in a file that is not its own.
// An empty list is then checked as soon as it is filled.
func (c cover) isHarmless(name string) bool {
	first := c.kind.parts[0]
	return c.read[name] != nil && !slices.ContainsFunc(c.read[name], func(f *file) bool {
		switch {
		case f.Syntax != first.file.Syntax || f.Sheet != "" || !f.root.Exists():
			return true
		case first.label != "":
			return f.root.Len() > 0 && (!c.hasMods || slices.ContainsFunc(slices.Collect(first.at.Select(f.root)), isEntry))
		case c.kind.typeField != "" && c.hasMods:
			return slices.ContainsFunc(slices.Collect(f.root.OneOrMany()), func(e doc.Value) bool { return e.Kind() != doc.Object })
		}
		return f.root.Len() > 0 || f.root.Kind() == doc.Object && first.form != keyed
	})
}

func isEntry(v doc.Value) bool { return removalKey(v) == "" }

// from returns globs that match the same files, and all start their wildcards at a
// folder. That is where an id of "$path" starts.
func from(dir string, globs []string) (joined []string) {
	const mostGroups = 500

	isExclusion := func(glob string) bool { return strings.HasPrefix(glob, "!") }
	wanted := slices.DeleteFunc(slices.Clone(globs), isExclusion)
	for i, glob := range wanted {
		wanted[i] = files.From(escape(dir), glob)
	}
	if len(wanted) == 1 {
		return globs
	}
	for some := range slices.Chunk(wanted, mostGroups) {
		some = xslices.Map(some, func(glob string) string { return strings.ReplaceAll(strings.ReplaceAll(glob, "[,]", ","), ",", "[,]") })
		joined = append(joined, path.Join(escape(dir), "{"+strings.Join(some, ",")+"}"))
	}
	return append(joined, xslices.Filter(globs, isExclusion)...)
}

func matches(pattern, name string) bool {
	return doublestar.MatchUnvalidated(pattern, strings.TrimSuffix(name, path.Ext(name))+extension(name))
}

// escape returns the glob that matches just this name.
func escape(name string) string {
	// A brace needs its backslash even in a class, and a backslash outside one is refused.
	name = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", `[\{]`, "}", `[\}]`, `\`, `[\\]`).Replace(name)
	// These would be taken for a way out of the project: a drive, and ".." in a {a,b} group.
	if len(name) > 1 && name[1] == ':' {
		name = name[:1] + "[:]" + name[2:]
	}
	if strings.Contains(name, "..") {
		name = strings.ReplaceAll(name, ",", "[,]")
	}
	if strings.HasPrefix(name, "!") {
		return `[\!]` + name[1:]
	}
	return name
}
