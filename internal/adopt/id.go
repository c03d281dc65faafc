package adopt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// An identity is where a kind's ids are. The zero identity is none.
type identity struct {
	setting string   // as the manifest has it
	path    doc.Path // if they are in a field
	values  []string // one for each entry; "" where it has none
	why     string

	pattern, as string // that make an id of what the setting gives
}

// How strongly a field's name says that it is the id.
const (
	rankType = 2 + iota
	rankName
	rankKey
	rankID
)

// idRank rates the name of a field of a kind. Most names rate 0.
func idRank(key, kind string) int {
	name := strings.ToLower(strings.Trim(key, "_$@ "))
	switch {
	case name == "id":
		return rankID
	case naming.Among(name, "slug key keys uid uuid guid identifier ident code"):
		return rankKey
	case name == "name", name == "abstract":
		return rankName
	case name == "type":
		return rankType
	}
	if !strings.HasSuffix(name, "id") && !strings.HasSuffix(name, "key") && !strings.HasSuffix(name, "name") {
		return 0
	}
	if parts := naming.Words(key); len(parts) > 1 {
		owner, last := strings.Join(parts[:len(parts)-1], "_"), parts[len(parts)-1]
		if naming.Among(last, "id key name") && (naming.Among(owner, "internal unique string def") || owner == kindName(kind)) {
			return min(idRank(last, ""), rankKey)
		}
	}
	return 0
}

// identify gives each kind its id, and adds the kinds that this brings to light.
func (c census) identify(kinds []*kind) []*kind {
	for i := 0; i < len(kinds); i++ {
		k := kinds[i]
		if k.skipHeaders(); len(k.entries) == 0 {
			continue
		}
		k.id = k.identityAcrossLayers(c.identity)
		if k.inheritance = k.inheritanceOf(k.id.values); k.inheritance.parent == "" {
			if rest := splitOnGap(k); rest != nil {
				kinds, k.id = append(kinds, rest), k.identityAcrossLayers(c.identity)
			}
		}
		kinds = append(kinds, c.innerKinds(k, kinds)...)
	}
	return kinds
}

// splitOnGap moves out the entries that lack the "id" which most have, when they
// are too many to be typos or say that they are templates. It returns their kind, or nil.
func splitOnGap(k *kind) *kind {
	lacks := func(e doc.Value) bool { return e.Get("id").Kind() <= doc.Null }
	lacking := xslices.Filter(k.entries, lacks)
	gaps, templates := len(lacking), slices.ContainsFunc(lacking, func(e doc.Value) bool { return e.Get("abstract").Exists() })
	if k.parts[0].form != listed || !templates && rare(gaps, len(k.entries)) || 2*gaps > len(k.entries) || !mostly(k.entries, doc.Object) {
		return nil
	}
	rest := *k
	rest.name, rest.where = k.name+"_without_id", append(slices.Clip(k.where), "self.id == nil")
	rest.entries = lacking
	k.entries, k.where = slices.DeleteFunc(slices.Clone(k.entries), lacks), append(slices.Clip(k.where), "self.id != nil")
	return &rest
}

func idsOf(entries []doc.Value, at func(doc.Value) doc.Value) []string {
	return xslices.Map(entries, func(e doc.Value) string {
		id, _ := at(e).ID()
		return id
	})
}

// flaws counts the ids that are missing, and those that repeat an earlier one.
func flaws(ids []string) (gaps, repeats int) {
	gaps = xslices.Count(ids, func(id string) bool { return id == "" })
	return gaps, len(ids) - gaps - (len(setOf(ids)) - min(gaps, 1))
}

// identityAcrossLayers picks the id by one layer's entries, since a mod's may repeat
// the game's.
func (k *kind) identityAcrossLayers(pick func(*kind) identity) identity {
	layers := xslices.GroupBy(k.entries, k.layerOf)
	if len(layers) == 1 {
		return pick(k)
	}
	one := *k
	one.entries = slices.MaxFunc(layers, func(a, b []doc.Value) int { return len(a) - len(b) })
	one.parts = xslices.Filter(k.parts, func(p *part) bool { return p.file.layer == k.layerOf(one.entries[0]) })
	id := pick(&one)
	switch id.setting {
	case "":
	case "$key":
		id.values = idsOf(k.entries, doc.Value.Key)
	case "$file":
		id.values = stemsOf(k)
	case "$path":
		id.values = pathsOf(k)
	default:
		id.values = k.withTemplates(idsOf(k.entries, id.path.First))
	}
	if len(id.values) != len(k.entries) {
		return identity{why: "the mods' files have a different layout"}
	}
	return id
}

// identity picks the likeliest id of a kind.
func (c census) identity(k *kind) identity {
	switch {
	case k.parts[0].form == keyed:
		return identity{setting: "$key", values: idsOf(k.entries, doc.Value.Key)}
	case mostly(k.entries, doc.String):
		ids := idsOf(k.entries, func(e doc.Value) doc.Value { return e })
		if gaps, repeats := flaws(ids); rare(gaps+repeats, len(ids)) {
			return identity{setting: "$value", values: ids}
		}
	}
	best, top := identity{why: "no field is unique to each entry"}, 0.0
	stems := stemsOf(k)
	if _, repeats := flaws(stems); stems != nil && repeats == 0 {
		best = identity{setting: "$file", values: stems}
		top = rankName + 0.5 + mentionScore(c.mentioned(k.entries, stems, ""), len(stems))
	}
	if id, score := c.ratePaths(k); stems != nil && score > top {
		best, top = id, score
	}
	own, _ := c.rate(k, doc.Path{}.Child(k.fieldAmong("id")), false, stems)
	for place, field := range idFields(k.entries) {
		if id, score := c.rate(k, field, place == 0, stems); score > top && (own.setting == "" || id.setting == own.setting || c.replacesID(k, id, own)) {
			best, top = id, score
		}
	}
	return best
}

// replacesID reports whether a field is the id of a kind that also has a sound "id". That
// takes a name like an id's, or an "id" that may only number the rows, and more mentions
// than a few everyday words get by chance.
func (c census) replacesID(k *kind, id, own identity) bool {
	key := id.path.Steps[len(id.path.Steps)-1].Name
	if idRank(key, k.name) >= rankKey {
		return true
	}
	numbered := 2*xslices.Count(own.values, doc.IsNumber) > len(own.values)
	return (numbered || idRank(key, k.name) > 0) && 2*c.mentioned(k.entries, id.values, key) >= len(id.values)
}

// ratePaths scores the paths of a kind's files as its ids. Unless the data
// mentions them, they are the last resort.
func (c census) ratePaths(k *kind) (identity, float64) {
	paths := pathsOf(k)
	if _, repeats := flaws(paths); repeats > 0 {
		return identity{}, 0
	}
	id := identity{setting: "$path", values: paths, why: "files in different folders share a name"}
	named := xslices.Count(paths, func(p string) bool { return c.paths[p] })
	if named == 0 {
		return id, 0.5
	}
	id.why = fmt.Sprintf("%d referenced elsewhere", named)
	return id, rankName + 1 + mentionScore(named, len(paths))
}

// records returns the parts that are one entry each. A mod's file that only removes an
// entry is none.
func (k *kind) records() []*part {
	return xslices.Filter(k.parts, func(p *part) bool { return p.isRecord() && len(p.entries) > 0 })
}

// pathsOf returns the paths of the files that are entries, from the kind's folder.
func pathsOf(k *kind) []string {
	top := commonFolder(k.parts) + "/"
	return xslices.Map(k.records(), func(p *part) string {
		return strings.TrimPrefix(path.Join(p.dir(), p.file.stem()), top)
	})
}

// stemsOf returns the names of a kind's files if each is one entry, or else nil.
func stemsOf(k *kind) []string {
	records := k.records()
	if records == nil || len(records) < len(entriesOf(k.parts)) {
		return nil
	}
	return xslices.Map(records, func(p *part) string { return p.file.stem() })
}

// idFields returns the fields of the first entries, and those one level down that
// are named like ids. Far into a wide entry, any field must be named like one.
func idFields(entries []doc.Value) []doc.Path {
	const far = 200
	var fields []doc.Path
	for _, e := range entries[:min(len(entries), 3)] {
		for key, v := range e.Members() {
			if v.Rank() >= far && idRank(key, "") == 0 {
				continue
			}
			fields = append(fields, doc.Path{}.Child(key))
			for inner := range v.Members() {
				if idRank(inner, "") >= rankKey {
					fields = append(fields, doc.Path{}.Child(key).Child(inner))
				}
			}
		}
	}
	return firstOfEach(fields, doc.Path.String)
}

// mentionScore is what being referred to adds to a field's score: at most, enough to
// outweigh any name.
func mentionScore(mentioned, all int) float64 {
	return 6 * min(1, 2*float64(mentioned)/float64(all))
}

// rate scores a field as a kind's id. It scores 0 if it cannot be one.
func (c census) rate(k *kind, field doc.Path, first bool, stems []string) (identity, float64) {
	key := field.Steps[len(field.Steps)-1].Name
	ids, rank := idsOf(k.entries, field.First), idRank(key, k.name)
	if rank >= rankKey {
		ids = k.withTemplates(ids)
	}
	gaps, repeats := flaws(ids)
	all := len(ids)
	numbered := 2*xslices.Count(ids, doc.IsNumber) > all
	sound := rare(gaps, all) && rare(repeats, all) ||
		rank >= rankKey && (!numbered && all >= 3 && gaps+repeats == 1 || 10*(gaps+repeats) <= all && gaps+repeats <= 5)
	if !sound || gaps == all || key == k.typeField {
		return identity{}, 0
	}
	score, mentioned := float64(rank), 0
	switch {
	case numbered && rank < rankKey && (!first || kindName(key) != k.name): // "zone" may number the zones
		return identity{}, 0
	case numbered && c.pointers[k.name[strings.LastIndex(k.name, "_")+1:]]:
		score += mentionScore(all, all)
	case !numbered:
		mentioned = c.mentioned(k.entries, ids, key)
		score += mentionScore(mentioned, all)
	}
	if rank == 0 {
		// With no telling name, it must be flawless or referred to, and not itself a reference.
		borrowed := 2*xslices.Count(ids, func(id string) bool { return c.defined[id] > 0 }) > all
		prose := slices.ContainsFunc(ids, func(id string) bool { return strings.Count(id, " ") > 4 })
		leads := first && gaps+repeats == 0 && all >= 3
		if borrowed || prose || !leads && (mentioned < 2 || 4*mentioned < all) {
			return identity{}, 0
		}
		score = 1 + 0.8*score
	}
	if first {
		score += 0.25
	}
	if len(field.Steps) > 1 {
		score /= 2
	}
	why := phrase.Count(all-gaps-repeats, "distinct value", "distinct values") + " in " + phrase.Count(all, "entry", "entries")
	if isStem := setOf(stems); 2*xslices.Count(ids, func(id string) bool { return isStem[id] }) > all {
		score, why = score+rankID, why+", matching the file names"
	} else if mentioned > 0 {
		why += fmt.Sprintf("; %d referenced elsewhere", mentioned)
	}
	setting := field.String()
	if strings.HasPrefix(setting, "$") { // it could be taken for "$key"
		setting = "$." + setting
	}
	return identity{setting: setting, path: field, values: ids, why: why}, score
}
