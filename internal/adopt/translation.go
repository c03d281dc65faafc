package adopt

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// languageName matches the names that games give their languages. Codes that are as
// often words, such as "id" and "no", count only with a region.
var languageName = lazy.Pattern(`(?i)^(?:(?:ar|bg|ca|cs|da|de|el|en|eo|es|fa|fi|fr|he|hr|hu|it|ja|ko|nb|nl|pl|pt|ro|ru|sk|sr|sv|th|tr|uk|vi|zh|cn|cz|jp|kr|ua)(?:[-_][a-z]{2,4})*|` +
	`(?-i:[a-z]{2,3}[-_][A-Z]{2})|chinese|dutch|english|french|german|italian|japanese|korean|polish|portuguese|russian|spanish|turkish)$`)

func isEnglish(language string) bool {
	return naming.Among(strings.ToLower(strings.ReplaceAll(language, "-", "_")), "en en_us en_gb english")
}

// A catalog is a file of texts.
type catalog struct {
	rel        string // its name in its layer
	file       *file  // nil for gettext and Fluent, which are not read as data
	by         string // what names its languages, as the manifest has it
	languages  []string
	head, tail string // of its glob, around the language
}

// glob returns what matches the catalog in some languages.
func (c catalog) glob(languages string) string {
	if c.by == "$field" {
		return escape(c.rel)
	}
	return c.head + languages + c.tail
}

// catalogOf returns the catalog that a file would be, going by its name or its columns.
func catalogOf(rel string, f *file) (c catalog, ok bool) {
	steps, ext := strings.Split(rel, "/"), extension(rel)
	dir, base := path.Split(rel)
	stem := strings.TrimSuffix(base, path.Ext(base))
	if ext == ".pot" {
		ext = ".po"
	}
	if f != nil && f.Syntax.IsTable() && f.Sheet == "" && f.root.Len() > 0 {
		columns := f.root.Item(0).Keys()
		languages := xslices.Filter(columns, languageName().MatchString)
		if keyed := len(columns) > 1 && (naming.Among(strings.ToLower(columns[0]), "key keys") || len(languages) > 1 && !languageName().MatchString(columns[0])); keyed && len(languages) > 0 && 2*len(languages) >= len(columns)-1 {
			return catalog{rel, f, "$field", languages, "", ""}, true
		}
	}
	if i := slices.IndexFunc(steps[:len(steps)-1], languageName().MatchString); i >= 0 {
		return catalog{rel, f, "$folder", steps[i : i+1], escape(strings.Join(append(steps[:i:i], ""), "/")), "/**/*" + ext}, true
	}
	for start := range len(stem) {
		if (start == 0 || strings.IndexByte("._-", stem[start-1]) >= 0) && languageName().MatchString(stem[start:]) {
			return catalog{rel, f, "$file", []string{stem[start:]}, escape(dir + stem[:start]), ext}, true
		}
	}
	return catalog{}, false
}

// holdsOnlyText reports whether a document is texts under keys. One that does not parse may be.
func holdsOnlyText(root doc.Value) bool {
	var leaves []doc.Value
	for v := range root.All() {
		if v.Kind() < doc.List {
			leaves = append(leaves, v)
		} else if v.Parent().Kind() == doc.List {
			return false // it is content that has been copied for each language
		}
	}
	return root.Len() == 0 || root.Kind() == doc.Object && mostly(leaves, doc.String)
}

// translationKinds returns a kind for each set of language files, and the other files.
func translationKinds(fsys fs.FS, found []*file, names []string, l *layers) (kinds []*kind, rest []*file) {
	var catalogs []catalog
	for _, f := range found {
		if c, ok := catalogOf(f.rel, f); ok && (c.by == "$field" || holdsOnlyText(f.root)) {
			catalogs = append(catalogs, c)
		}
	}
	rels := l.relative(xslices.Filter(names, func(name string) bool { return naming.Among(extension(name), ".po .pot .ftl") }))
	for _, rel := range rels {
		if c, ok := catalogOf(rel, nil); ok && extension(rel) != ".pot" {
			catalogs = append(catalogs, c)
		}
	}
	taken := map[*file]bool{}
	for _, set := range xslices.GroupBy(catalogs, catalog.set) {
		k := translationKind(set, wildcardFor(set, found), rels)
		if k == nil || !k.loadKeys(fsys, l) {
			continue
		}
		kinds = append(kinds, k)
		for _, f := range found {
			taken[f] = taken[f] || slices.ContainsFunc(k.globs, func(glob string) bool { return matches(glob, f.rel) })
		}
	}
	return kinds, xslices.Filter(found, func(f *file) bool { return !taken[f] })
}

// set returns what the catalogs of one kind share. Tables are one if their folder is.
func (c catalog) set() string {
	if c.by == "$field" {
		return path.Dir(c.rel) + "\x00" + extension(c.rel)
	}
	return c.glob("*")
}

// wildcardFor returns what stands for the language in a set's glob. That names the
// languages where "*" would take other data for one, or the schemas that init writes.
func wildcardFor(set []catalog, found []*file) string {
	keys, own := map[string]bool{}, map[*file]bool{}
	for _, c := range set {
		if own[c.file] = true; c.file != nil {
			maps.Copy(keys, setOf(c.file.root.Keys()))
		}
	}
	first := set[0]
	isOther := func(f *file) bool {
		if own[f] || f.root.Len() == 0 || !matches(first.glob("*"), f.rel) {
			return false
		}
		if _, named := catalogOf(f.rel, f); named {
			return false
		}
		return !holdsOnlyText(f.root) || f.root.Len() > 1 && !slices.ContainsFunc(f.root.Keys(), func(key string) bool { return keys[key] })
	}
	if !slices.ContainsFunc(found, isOther) && first.glob("*") != "*/**/*.json" {
		return "*"
	}
	return "{" + strings.Join(firstOfEach(xslices.FlatMap(set, func(c catalog) []string { return c.languages }), strings.Clone), ",") + "}"
}

// translationKind returns nil if one file's name is all that speaks of a language.
func translationKind(set []catalog, wildcard string, gettext []string) *kind {
	languages := xslices.GroupBy(xslices.FlatMap(set, func(c catalog) []string { return c.languages }), strings.Clone)
	first, source := set[0], languages[0][0]
	isPO := extension(first.rel) == ".po"
	switch i := slices.IndexFunc(languages, func(same []string) bool { return isEnglish(same[0]) }); {
	case i >= 0:
		source = languages[i][0]
	case isPO:
		source = "en" // the msgid is the source's text
	case len(languages) < 2 && first.file != nil && first.by != "$field":
		return nil
	}
	k := &kind{name: "message", sort: links.Messages, why: phrase.Count(len(languages), "language", "languages")}
	k.globs = firstOfEach(xslices.Map(set, func(c catalog) string { return c.glob(wildcard) }), strings.Clone)
	if template := strings.Replace(first.glob("*"), "*/**/", "**/", 1) + "t"; isPO && slices.ContainsFunc(gettext, func(name string) bool { return matches(template, name) }) {
		k.globs = append(k.globs, template)
	}
	k.translations = object{}.With("source", source).With("language", first.by)
	if first.by == "$folder" && first.file != nil && repeatKeys(xslices.Filter(set, func(c catalog) bool { return c.languages[0] == source })) {
		k.translations = k.translations.With("namespace", ":")
	}
	return k
}

// repeatKeys reports whether two files of a language have one key.
func repeatKeys(set []catalog) bool {
	_, repeats := flaws(xslices.FlatMap(set, func(c catalog) []string { return c.file.root.Keys() }))
	return repeats > 0
}

// loadKeys gives a kind of translations its ids, as a check reads them. It reports
// whether the setting fits the files.
func (k *kind) loadKeys(fsys fs.FS, l *layers) bool {
	settings := l.settings(object{}.With("format", 1)).With("kinds", object{}.With(k.name, k.settings(style{})))
	g, err := trialIn(fsys)(map[string][]byte{manifestName: []byte(settings.Pretty())})
	if err != nil || slices.ContainsFunc(g.Findings, func(f diag.Finding) bool {
		return f.File == manifestName && (f.Severity == diag.Error || f.Code == diag.DuplicateID)
	}) {
		return false
	}
	for _, stack := range g.Stacks() {
		k.id.values = append(k.id.values, stack.Content.Kind(k.name).IDs()...)
	}
	k.id.values = firstOfEach(k.id.values, strings.Clone)
	k.why = phrase.Count(len(k.id.values), "key", "keys") + " in " + k.why
	return len(k.id.values) > 0
}
