package adopt

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/engine"
)

// resourceKinds returns a kind for each class of the game's own that some wanted file is of.
func (p *engineProject) resourceKinds(c census, resources []*file, wanted func(name string) bool) (kinds []*kind) {
	var parts []*part
	tests := map[*part]string{}
	for _, f := range resources {
		for v := range f.root.OneOrMany() {
			if class, test := p.ClassOf(v); class != "" && wanted(f.Name) {
				one := newPart(f, record, doc.Path{}, []doc.Value{v})
				one.label, tests[one], parts = class, test, append(parts, one)
			}
		}
	}
	scripted := setOf(xslices.Map(parts, (*part).fileName))
	families := families(parts, tests)
	for _, same := range xslices.GroupBy(parts, func(p *part) string { return cmp.Or(families[p], tests[p]) }) {
		where := strings.Join(distinct(same, func(p *part) string { return tests[p] }), " || ")
		k := &kind{name: className(same[0]), parts: same, entries: entriesOf(same), where: []string{where}}
		k.sort, k.globs = links.Resources, resourceGlobs(same, resources, scripted, families[same[0]] == "")
		k.id = k.identityAcrossLayers(c.resourceIdentity)
		kinds = append(kinds, k)
	}
	return kinds
}

// families finds the folders whose resources each have a nameless script of their own.
// Such a script is one entry's behaviour, and no class, so those parts are relabelled
// for their folder. It returns the name of the kind for them, and for their namesakes.
func families(parts []*part, tests map[*part]string) map[*part]string {
	typeOf := func(p *part) string { return p.entries[0].Get(doc.TypeKey).Text() }
	nameless := xslices.Filter(parts, func(p *part) bool { return p.label != typeOf(p) })
	users := map[string]int{}
	for _, p := range nameless {
		users[tests[p]]++
	}
	names := map[string]bool{}
	for _, same := range xslices.GroupBy(nameless, (*part).dir) {
		if len(same) < 2 || same[0].dir() == "." || slices.ContainsFunc(same, func(p *part) bool { return users[tests[p]] > 1 }) {
			continue
		}
		for _, p := range same {
			p.label, tests[p] = path.Base(p.dir()), engine.TestOf(doc.TypeKey, typeOf(p))
			names[className(p)] = true
		}
	}
	family := map[*part]string{}
	for _, p := range parts {
		if names[className(p)] {
			family[p] = className(p)
		}
	}
	return family
}

// className drops the ending that only says that a class is a resource's.
func className(p *part) string {
	class := p.label
	for _, ending := range []string{"ScriptableObject", "SO", "Resource"} {
		class = cmp.Or(strings.TrimSuffix(class, ending), class)
	}
	return kindName(class)
}

// resourceGlobs returns globs that match a class's files, and new ones near them. If
// deep, they take whole trees of folders, but not those where much is the engine's own,
// such as fonts and baked light, which are large.
func resourceGlobs(parts []*part, resources []*file, scripted map[string]bool, deep bool) (globs []string) {
	ext := extension(parts[0].file.Name)
	below := xslices.Filter(resources, func(f *file) bool { return matches(path.Join(escape(commonFolder(parts)), "**"), f.rel) })
	if deep && 2*xslices.Count(below, func(f *file) bool { return scripted[f.Name] }) > len(below) {
		globs = []string{path.Join(escape(commonFolder(parts)), "**/*"+ext)}
	} else {
		globs = xslices.Map(distinct(parts, (*part).dir), func(dir string) string { return path.Join(escape(dir), "*"+ext) })
	}
	for _, f := range below {
		if !f.root.Exists() && slices.ContainsFunc(globs, func(glob string) bool { return matches(glob, f.rel) }) {
			globs = append(globs, "!"+escape(f.rel))
		}
	}
	return globs
}

// resourceIdentity prefers a field that is named like an id, and then the file's name.
// A class's own fields say nothing: all of them are there in every file.
func (c census) resourceIdentity(k *kind) identity {
	for _, key := range k.entries[0].Keys() {
		if idRank(strings.TrimPrefix(key, "m_"), k.name) < rankKey || key == "$fileID" || len(k.entries) < 2 {
			continue
		}
		if id, score := c.rate(k, doc.Path{}.Child(key), false, nil); score > 0 && !slices.Contains(id.values, "") {
			return id
		}
	}
	if slices.ContainsFunc(k.entries, isSubAsset) {
		return identity{why: "a file may hold several entries"}
	}
	if _, repeats := flaws(stemsOf(k)); repeats == 0 {
		return identity{setting: "$file", values: stemsOf(k)}
	}
	if id, score := c.ratePaths(k); score > 0 && strings.Contains(k.globs[0], "**") {
		return id
	}
	return identity{why: "some files have the same name"}
}

// isSubAsset reports whether an object is one of those that Unity keeps inside another's file.
func isSubAsset(v doc.Value) bool {
	const mainObject = "11400000"
	return v.Get("$fileID").Exists() && v.Get("$fileID").Text() != mainObject
}

// isResource reports whether an engine's editor writes k's files.
func (k *kind) isResource() bool { return k.sort == links.Resources }

// isEngines reports whether a resource's link is left to the engine's check. Resources
// hold each other in slots, which a pattern would tie to today's folders, and a text that
// equals the name of a resource's file is most often its title.
func isEngines(l links.Link, from *kind, kinds []*kind) bool {
	isSlot := func(v doc.Value) bool {
		return strings.HasPrefix(v.Raw(), "{") || strings.HasPrefix(v.Text(), "res://")
	}
	return slices.ContainsFunc(l.Path.Steps, func(s doc.Step) bool { return isBookkeeping(s.Name) }) ||
		slices.ContainsFunc(kinds, func(k *kind) bool { return k.isResource() && k.id.setting == "$file" && slices.Contains(l.To, k.name) }) ||
		slices.ContainsFunc(from.entries, func(entry doc.Value) bool { return slices.ContainsFunc(slices.Collect(l.Path.Select(entry)), isSlot) })
}
