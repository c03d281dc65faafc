package links

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/base/xslices"
)

// A fileIndex finds the files that a text may stand for.
type fileIndex struct {
	*target
	byName func() map[string][]string // by a file's name with and without its extension, and its folder's
}

func newFileIndex(t *target) *fileIndex {
	return &fileIndex{t, sync.OnceValue(func() map[string][]string {
		const most = 32 // more of one name show nothing new

		descriptor, byName := descriptorOf(t.IDs), make(map[string][]string, 2*len(t.IDs))
		for _, file := range t.IDs {
			base, folder := path.Base(file), path.Base(path.Dir(file))
			names := []string{base, strings.TrimSuffix(base, path.Ext(base))}
			if base == descriptor && path.Ext(folder) != "" {
				names = append(names, folder+"/")
			}
			for _, name := range slices.Compact(names) {
				if len(byName[name]) < most {
					byName[name] = append(byName[name], file)
				}
			}
		}
		return byName
	})}
}

// descriptorOf returns the name of the file that describes a folder which is one asset,
// as meta.json does in axe.rsi.
func descriptorOf(files []string) string {
	counts := map[affix]int{}
	for _, file := range files {
		if dir := path.Dir(file); dir != "." && path.Ext(dir) != "" {
			counts[affix{suffix: path.Base(file)}]++
		}
	}
	best, _ := commonest(counts)
	return best.suffix
}

// affixesOf returns what each file that ends in a text has around it.
func (x *fileIndex) affixesOf(text string) (affixes []affix) {
	base := path.Base(text)
	for _, file := range slices.Concat(x.byName()[base], x.byName()[base+"/"]) {
		for _, suffix := range slices.Compact([]string{"", path.Ext(file), "/" + path.Base(file)}) {
			if prefix, ok := strings.CutSuffix(file, text+suffix); ok && (prefix == "" || strings.HasSuffix(prefix, "/")) && !strings.ContainsAny(prefix+suffix, "{}") {
				affixes = append(affixes, affix{prefix, suffix})
			}
		}
	}
	return affixes
}

// pathStarts are what may stand in front of a path, and say where it starts.
var pathStarts = []string{"res://", "./", "/"}

func afterStart(lead string) string { return "^" + regexp.QuoteMeta(lead) + "(.+)$" }

func leadOf(v value) string {
	if i := slices.IndexFunc(pathStarts, func(lead string) bool { return strings.HasPrefix(v.text, lead) }); i >= 0 {
		return pathStarts[i]
	}
	return ""
}

// judgeFiles returns a guess for each way that a field starts a file's path.
func (g *game) judgeFiles(f *field) (guesses []*guess) {
	if g.files == nil || f.kind.Sort == Resources {
		return nil
	}
	groups := xslices.GroupBy(xslices.Filter(f.values, func(v value) bool { return !isNone(v.text) }), leadOf)
	for _, values := range groups {
		lead, pattern := leadOf(values[0]), ""
		switch {
		case lead == "res://" && g.HasEngine:
			continue
		case lead != "":
			pattern = afterStart(lead)
		case len(groups) > 1:
			pattern = "^([^/.:][^:]*)$"
		default:
			values = f.values
		}
		if pattern != "" {
			values = extract(pattern, values)
		}
		if a, ok := g.files.commonAffix(values); ok {
			s := try(f, a.wrap(values), g.files.target)
			s.form = form{pattern, a.prefix, a.suffix}
			if g.files.confirmsFolder(s) {
				guesses = append(guesses, some(g.verdict(s))...)
			}
		}
	}
	return guesses
}

// confirmsFolder reports whether the values show the folder that a guess puts in front of them.
// It was picked from all, so a bare name has to be confirmed by many more, and by none
// that is a file elsewhere.
func (x *fileIndex) confirmsFolder(s *guess) bool {
	const bare, withExtension = 8, 3 // distinct values

	if s.form.prefix == "" || slices.ContainsFunc(s.hits, func(v value) bool { return strings.Contains(v.written(), "/") }) {
		return true
	}
	elsewhere := xslices.Count(s.misses, func(v value) bool { return x.affixesOf(v.written()) != nil })
	names := xslices.Count(s.hits, func(v value) bool { return len(v.written()) > 2 })
	return elsewhere <= names/20 && (names >= bare || s.form.suffix == "" && names >= withExtension)
}

// commonAffix returns what most often makes a file's path of a value.
func (x *fileIndex) commonAffix(values []value) (affix, bool) {
	const sample = 100

	counts := map[affix]int{}
	for i := 0; i < len(values); i += 1 + len(values)/sample {
		for _, a := range x.affixesOf(values[i].text) {
			counts[a]++
		}
	}
	return commonest(counts)
}

// commonest returns the affix with the highest count, and of equals the shortest.
func commonest(counts map[affix]int) (affix, bool) {
	if len(counts) == 0 {
		return affix{}, false
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b affix) int {
		return cmp.Or(cmp.Compare(counts[a], counts[b]), len(b.prefix+b.suffix)-len(a.prefix+a.suffix), cmp.Compare(b.prefix, a.prefix), cmp.Compare(b.suffix, a.suffix))
	}), true
}

// wrap returns the ids that the affix makes of some values.
func (a affix) wrap(values []value) []value {
	return xslices.Map(values, func(v value) value {
		if isNone(v.text) {
			return v
		}
		return value{a.prefix + v.text + a.suffix, v.nodes, v.written()}
	})
}
