package adopt

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
)

// How alike profiles must be for their entries to be one kind, given another
// sign such as a shared name, or given none.
const (
	looselyAlike = 0.5
	alike        = 0.75
)

// gather sorts the entries of all files into kinds.
func (c census) gather(found []*file) []*kind {
	all := slices.Concat(par.Map(neighbours(found), c.cutFolder)...)
	isBlank := func(p *part) bool { return len(p.entries) == 0 }
	blanks := xslices.Filter(all, isBlank)
	kinds, parts := splitMixed(slices.DeleteFunc(all, isBlank))
	for _, same := range xslices.GroupBy(parts, layoutOf) {
		groups := xslices.FlatMap(xslices.GroupBy(same, (*part).dir), groupFolder)
		for _, group := range joinNamesakes(joinSubfolders(groups, parts)) {
			kinds = append(kinds, &kind{name: nameOf(group, parts), parts: group, entries: entriesOf(group)})
		}
	}
	return placeBlanks(joinSheets(kinds), blanks)
}

// neighbours groups the files that may be alike: those with two extensions in common, as
// in orc.fighter.yaml, and otherwise those of a folder, or of like folders that have one each.
func neighbours(found []*file) [][]*file {
	sizes := map[string]int{}
	for _, f := range found {
		sizes[f.dir()]++
	}
	return xslices.GroupBy(found, func(f *file) [2]string {
		switch second := path.Ext(f.stem()); {
		case len(naming.Words(second)) > 0:
			return [2]string{"*" + second, string(f.Syntax)}
		case sizes[f.dir()] == 1 && f.dir() != "." && strings.EqualFold(f.stem(), path.Base(f.dir())) && !strings.HasSuffix(f.stem(), "s"):
			return [2]string{path.Dir(f.dir()) + "/*", string(f.Syntax)}
		}
		return [2]string{f.dir(), string(f.Syntax)}
	})
}

// A layout is what parts must share to be read by one kind's settings.
type layout struct {
	syntax format.Syntax
	sheet  string
	at     string
	keyed  bool
	bare   bool
}

func layoutOf(p *part) layout {
	return layout{p.file.Syntax, p.file.Sheet, p.at.String(), p.form == keyed, len(p.profile) == 0}
}

// cutFolder finds the parts of a folder's files. A file that alone looks like a
// collection is one entry if its neighbours have the same keys, unless what
// stands under those keys is distinct things with ids.
func (c census) cutFolder(folder []*file) []*part {
	parts := keyAlike(xslices.FlatMap(folder, c.cut))
	roots := only(doc.Object, xslices.Map(folder, func(f *file) doc.Value { return f.root }))
	if len(roots) < 2 {
		return parts
	}
	likeUsual := profileOf(roots).comparer()
	records := xslices.Filter(parts, (*part).isRecord)
	likeRecords := profileOf(entriesOf(records)).comparer()
	isRecord := map[*file]bool{}
	for _, same := range xslices.GroupBy(parts, layoutOf) {
		repeats := len(same) > 1 && (same[0].ids == nil || collide(same))
		for _, p := range same {
			if p.form != blank && p.file.root.Kind() == doc.Object {
				keys := profileOf([]doc.Value{p.file.root})
				named := slices.ContainsFunc(p.file.root.Keys(), func(key string) bool { return idRank(key, "") == rankName })
				isRecord[p.file] = isRecord[p.file] || len(keys) > 1 && likeRecords(keys) >= alike ||
					(repeats || named && len(same) > 1) && likeUsual(keys) >= alike
			}
		}
	}
	parts = slices.DeleteFunc(parts, func(p *part) bool { return isRecord[p.file] })
	return append(parts, xslices.Map(xslices.Filter(folder, func(f *file) bool { return isRecord[f] }), whole)...)
}

// keyAlike takes a file for a map if its namesake in another layer is one. Alone, it
// may have too few entries to show that.
func keyAlike(parts []*part) []*part {
	maps := setOf(xslices.Map(xslices.Filter(parts, func(p *part) bool { return p.form == keyed && p.label == "" }), (*part).relName))
	for i, p := range parts {
		if p.isRecord() && maps[p.relName()] {
			parts[i] = newPart(p.file, keyed, doc.Path{}, children(p.file.root))
		}
	}
	return parts
}

// groupFolder sorts the parts of one folder, all of one layout, into kinds.
func groupFolder(parts []*part) [][]*part {
	if parts[0].label != "" && !collide(parts) || isOneKind(parts) {
		return [][]*part{parts}
	}
	var groups []*tally
	for _, p := range parts {
		likeP := p.profile.comparer()
		i := firstFit(groups, func(g *tally) bool {
			first := g.parts[0]
			if slices.ContainsFunc(g.parts, func(other *part) bool { return other.relName() == p.relName() && other.file.layer != p.file.layer }) {
				return true
			}
			similarity := likeP(first.profile)
			if p.form == record && first.form == record {
				return similarity >= alike || similarity >= looselyAlike && shareWord(first, p)
			}
			return similarity >= alike && shareWord(first, p) && sameColumns(first, p) && !g.collidesWith(p)
		})
		if i < 0 {
			i, groups = len(groups), append(groups, &tally{})
		}
		groups[i].add(p)
	}
	// Many files that fall into a few shapes are variants of what the folder is for.
	if len(parts) >= 6 && 2*len(groups) <= len(parts) && xslices.Count(parts, (*part).isRecord) == len(parts) && !isVague(path.Base(parts[0].dir())) {
		return [][]*part{parts}
	}
	return xslices.Map(groups, func(g *tally) []*part { return g.parts })
}

// firstFit is [slices.IndexFunc] over the latest groups only, so that thousands of
// files that are like no other are not all compared in pairs.
func firstFit[G any](groups []G, fits func(G) bool) int {
	const reach = 200
	from := max(len(groups)-reach, 0)
	if i := slices.IndexFunc(groups[from:], fits); i >= 0 {
		return from + i
	}
	return -1
}

// cluster puts each item in the first group that it fits, or else a new one.
func cluster[T any](items []T, fits func(group []T, item T) bool) [][]T {
	var groups [][]T
	for _, item := range items {
		if i := firstFit(groups, func(group []T) bool { return fits(group, item) }); i >= 0 {
			groups[i] = append(groups[i], item)
		} else {
			groups = append(groups, []T{item})
		}
	}
	return groups
}

// sameColumns reports whether two parts could be one table. Tables with no id
// have nothing else to show that they belong together.
func sameColumns(a, b *part) bool {
	return a.ids != nil && b.ids != nil || a.profile.similarity(b.profile) > 0.95
}

// isOneKind reports whether the parts in or below a folder are all one sort of thing.
func isOneKind(parts []*part) bool {
	usual := profile{}
	for _, p := range parts {
		for key, share := range p.profile {
			usual[key] += share
		}
	}
	most := func(n int) bool { return 5*n >= 4*len(parts) }
	records := xslices.Count(parts, (*part).isRecord)
	named := !isVague(path.Base(commonFolder(parts)))
	if named && most(records) && len(parts) >= 3 {
		for _, n := range usual {
			if most(int(n)) {
				return true
			}
		}
	}
	likeUsual := usual.comparer()
	fitting := xslices.Count(parts, func(p *part) bool { return likeUsual(p.profile) >= alike })
	if records == len(parts) {
		return most(fitting) && (named || len(parts) > 2)
	}
	// Few files are each near their mean however they differ, so compare them too.
	near := xslices.Count(parts, func(p *part) bool { return p.profile.similarity(parts[0].profile) >= alike && sameColumns(p, parts[0]) })
	return named && most(fitting) && (len(parts) > 5 || near == len(parts)) && !collide(parts)
}

// joinSubfolders joins the groups below a folder that holds one kind and no
// other, as items/ does with items/weapons/ and items/armor/.
func joinSubfolders(groups [][]*part, all []*part) [][]*part {
	var folders []string
	for _, group := range groups {
		for dir := group[0].dir(); dir != "."; dir = path.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	slices.Sort(folders) // parents first
	for _, dir := range slices.Compact(folders) {
		inside := func(p *part) bool { return p.isBelow(dir) }
		isBelow := func(group []*part) bool { return inside(group[0]) }
		below := xslices.Filter(groups, isBelow)
		if isVague(path.Base(dir)) || len(below) < 2 {
			continue
		}
		joined := slices.Concat(below...)
		if 5*len(joined) >= 4*xslices.Count(all, inside) && isOneKind(joined) && resembleLargest(below) && !collide(joined) {
			groups = append(slices.DeleteFunc(groups, isBelow), joined)
		}
	}
	return groups
}

// resembleLargest reports whether each group, but for a stray file or two, is
// like the largest.
func resembleLargest(groups [][]*part) bool {
	usual := profileOf(entriesOf(slices.MaxFunc(groups, func(a, b []*part) int { return len(a) - len(b) })))
	return !slices.ContainsFunc(groups, func(group []*part) bool {
		return len(group) > 2 && profileOf(entriesOf(group)).similarity(usual) <= looselyAlike
	})
}

// joinNamesakes joins like groups that go by one name in different places, as
// base/items.json and mods/sea/items.json do.
func joinNamesakes(groups [][]*part) [][]*part {
	profiles := map[*part]profile{} // of each group, by its first part
	for _, group := range groups {
		profiles[group[0]] = profileOf(entriesOf(group))
	}
	var joined [][]*part
	for _, namesakes := range xslices.GroupBy(groups, func(group []*part) string { return nameOf(group, nil) }) {
		for _, same := range cluster(namesakes, func(so [][]*part, group []*part) bool {
			first, least := so[0][0], looselyAlike
			if first.dir() == group[0].dir() && first.file.layer == group[0].file.layer {
				return false // their folder has kept them apart
			}
			if (first.file.layer == "") != (group[0].file.layer == "") {
				least = 0.1 // a patch has few of the fields
			}
			return profiles[first].similarity(profiles[group[0]]) >= least && !links.IsIndex(first.file.stem()) && !collide(append(slices.Concat(so...), group...))
		}) {
			joined = append(joined, slices.Concat(same...))
		}
	}
	return joined
}

// placeBlanks gives each file that is empty or does not parse to the kind that
// has its folder. With none, a broken file is a kind, so that it is reported.
func placeBlanks(kinds []*kind, blanks []*part) []*kind {
	known := kinds
	for _, b := range blanks {
		beside := func(p *part) bool {
			return p.form != blank && p.dir() == b.dir() && p.file.Syntax == b.file.Syntax && p.file.Sheet == ""
		}
		var owner *kind
		most, all := 0, 0
		for _, k := range known {
			n := xslices.Count(k.parts, beside)
			if all += n; n > most {
				owner, most = k, n
			}
		}
		broken := !b.file.root.Exists()
		hasFolder := owner != nil && (most > 1 && 2*most > all || most == all && owner.name == kindName(path.Base(b.dir())))
		switch {
		case hasFolder && (broken || b.file.root.Kind() == doc.List || owner.parts[0].form != listed):
			owner.parts = append(owner.parts, b)
		case broken:
			kinds = append(kinds, &kind{
				name: kindName(cmp.Or(b.file.Sheet, b.file.stem())), parts: []*part{b},
				why: "the file does not parse; fix it, delete this manifest and its schemas, and run init again",
			})
		}
	}
	return kinds
}

func commonFolder(parts []*part) string { return commonDir(xslices.Map(parts, (*part).dir)) }

// joinSheets joins the kinds that are sheets of the same workbooks and have the
// same header, unless their ids collide.
func joinSheets(kinds []*kind) (joined []*kind) {
	for _, same := range cluster(kinds, func(group []*kind, k *kind) bool {
		first := group[0]
		return first.isSheets() && k.isSheets() && slices.Equal(first.fileNames(), k.fileNames()) &&
			slices.Equal(first.columns(), k.columns()) && !collide(append(partsOf(group), k.parts...))
	}) {
		k := same[0]
		if len(same) > 1 {
			k.parts = partsOf(same)
			k.entries = entriesOf(k.parts)
			if name := cmp.Or(sharedWords(k.parts), k.parts[0].file.stem()); !isVague(name) {
				k.name = kindName(name)
			}
		}
		joined = append(joined, k)
	}
	return joined
}

// isSheets reports whether k is the whole of some named sheets.
func (k *kind) isSheets() bool { return k.parts[0].file.Sheet != "" && k.typeField == "" }

func (k *kind) columns() []string { return slices.Sorted(maps.Keys(profileOf(k.entries))) }
