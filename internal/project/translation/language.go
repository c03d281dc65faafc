package translation

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// A naming reads a file's name. Its domain is what distinguishes the file from the others of
// its language, and so is the same for its counterpart in every language.
type naming func(name string) (language, domain string)

func byField(name string) (language, domain string) { return "", stem(name) }

// An affix is what stands around the language in a file's name.
type affix struct{ before, after string }

// cut returns the language in a file's name, if that has the affix.
func (a affix) cut(name string) (language string, ok bool) {
	rest, starts := strings.CutPrefix(stem(name), a.before)
	language, ends := strings.CutSuffix(rest, a.after)
	return language, starts && ends && language != ""
}

// separators set a language off from the rest of a file's name.
const separators = "._- "

// affixesOf returns what stands around a language wherever one of the names has it
// as a word, the longest first.
func affixesOf(language string, names []string) (all []affix) {
	word := regexp.MustCompile(`^(|.*[._\- ])` + regexp.QuoteMeta(language) + `(|[._\- ].*)$`)
	for _, name := range names {
		if m := word.FindStringSubmatch(stem(name)); m != nil {
			all = append(all, affix{m[1], m[2]})
		}
	}
	slices.SortStableFunc(all, func(a, b affix) int { return len(b.before+b.after) - len(a.before+a.after) })
	return all
}

// byFile finds the language in a file's name. The source's own files show what stands
// around it: beside "ui_en.json", "ui_pt_BR.json" is pt_BR, as "ui/pt_BR.json" is.
func byFile(source string, names []string) naming {
	// What follows the language may be its region, as in "en_US". Unless a dot comes
	// between, it is taken for a domain only if every file fits that, in several languages.
	affixes := affixesOf(source, names)
	plain := xslices.Filter(affixes, func(a affix) bool { return a.after == "" || a.after[0] == '.' })
	fit := xslices.Count(names, func(name string) bool {
		return slices.ContainsFunc(affixes, func(a affix) bool { _, ok := a.cut(name); return ok })
	})
	if len(plain) > 0 || fit < len(names) || fit == len(affixes) {
		affixes = plain
	}
	return func(name string) (language, domain string) {
		folder := path.Base(path.Dir(name))
		for _, a := range affixes {
			if language, ok := a.cut(name); ok {
				return language, cmp.Or(strings.Trim(a.before+a.after, separators), folder)
			}
		}
		return stem(name), folder
	}
}

// byFolder finds the language among a file's folders. It is the one that stands where
// the source's does, or else the nearest.
func byFolder(source string, names []string) naming {
	foldersOf := func(name string) []string {
		return strings.Split("./"+strings.TrimSuffix(path.Dir(name), "/LC_MESSAGES"), "/")
	}
	parents := map[string]bool{}
	for _, name := range names {
		if folders := foldersOf(name); slices.Index(folders, source) > 0 {
			parents[folders[slices.Index(folders, source)-1]] = true
		}
	}
	return func(name string) (language, domain string) {
		folders := foldersOf(name)
		for i, folder := range slices.Backward(folders[:len(folders)-1]) {
			if parents[folder] {
				return folders[i+1], path.Join(append(folders[i+2:], stem(name))...)
			}
		}
		return folders[len(folders)-1], stem(name)
	}
}

// isLanguage reports whether a column or a field may hold a language, and not notes
// for those who translate.
func isLanguage(name string) bool {
	if name == "" || strings.ContainsAny(name[:1], "_?#@$") || name == "Id" || name == "ID" {
		return false
	}
	return !isKeyColumn(name) && !slices.ContainsFunc(noteWords, func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
}

// noteWords are in the names of columns about a text, and in no name of a language.
var noteWords = []string{
	"category", "character", "comment", "context", "desc", "group", "length", "limit", "max", "note", "remark", "screenshot", "speaker", "status", "type",
}

func isKeyColumn(name string) bool {
	return strings.EqualFold(name, "key") || strings.EqualFold(name, "keys")
}

// baseLanguage returns a language's tag without its region.
func baseLanguage(tag string) string { return strings.ToLower(tag[:strings.IndexAny(tag+"_", "_-")]) }

// sameLanguage reports whether two tags differ only in style, as "pt-BR" and "pt_br" do.
func sameLanguage(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "-", "_"), strings.ReplaceAll(b, "-", "_"))
}

// closestLanguage returns the language that a name was probably meant for, or "".
func closestLanguage(name string, languages []string) string {
	if meant := suggest.NewIndex(languages).Restyled(name).Name; meant != "" {
		return meant
	}
	if i := slices.IndexFunc(languages, func(language string) bool { return baseLanguage(language) == baseLanguage(name) }); i >= 0 {
		return languages[i]
	}
	return ""
}

// UnknownLanguage returns the finding for a setting that names none of the languages.
func UnknownLanguage(setting doc.Value, languages []string) diag.Finding {
	f := setting.Errorf(diag.Manifest, "the kind's files have no language %s; they have %s", setting.Describe(), cmp.Or(phrase.List(Abridge(languages), "and"), "none"))
	f.Suggestion = closestLanguage(setting.Text(), languages)
	return f
}

// Abridge returns as many names as a message should list, and a count of the rest.
func Abridge(names []string) []string {
	const most = 6
	if len(names) <= most {
		return names
	}
	return append(slices.Clone(names[:most-1]), strconv.Itoa(len(names)-most+1)+" more")
}
