package adopt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc/jsonout"
	"github.com/contentc/contentc/internal/project/manifest"
)

// This file states once what a long manifest would repeat.

const (
	enoughForDefaults = 5 // kinds with the same files
	enoughForRefType  = 3 // paths with the same refs
)

func jsonOf(value any) string { return string(jsonout.Compact(value)) }

// takeDefaults moves out of the kinds' settings what the largest group with the same files
// shares, and returns it. It returns nil if that group is small.
func takeDefaults(kinds object, schemas string) (defaults object) {
	settingsOf := func(kind jsonout.Member) object {
		settings, _ := kind.Value.(object)
		return settings
	}
	var group object
	for _, same := range xslices.GroupBy(kinds, func(kind jsonout.Member) string { return jsonOf(settingsOf(kind)[0]) }) { // "files" comes first
		if len(same) > len(group) {
			group = same
		}
	}
	if len(group) < enoughForDefaults {
		return nil
	}
	has := func(o object, setting jsonout.Member) bool {
		return slices.ContainsFunc(o, func(m jsonout.Member) bool { return m.Key == setting.Key && jsonOf(m) == jsonOf(setting) })
	}
	defaults = xslices.Filter(settingsOf(group[0]), func(setting jsonout.Member) bool {
		return setting.Key != "refs" && !slices.ContainsFunc(group, func(kind jsonout.Member) bool { return !has(settingsOf(kind), setting) })
	})
	isSchema := func(m jsonout.Member) bool { return m.Key == "schema" }
	for i, kind := range kinds {
		if !has(settingsOf(kind), defaults[0]) {
			continue
		}
		own := object(xslices.Filter(settingsOf(kind), func(m jsonout.Member) bool { return !has(defaults, m) && !isSchema(m) }))
		if !slices.ContainsFunc(settingsOf(kind), isSchema) {
			own = slices.Insert(own, min(1, len(own)), jsonout.Member{Key: "schema"})
		}
		kinds[i].Value = own
	}
	return defaults.With("schema", schemaFile(schemas, "{kind}"))
}

// nameRefTypes returns the refs with options that many paths have, and the name of each
// by its JSON.
func nameRefTypes(kinds []*kind) (types object, names map[string]string) {
	names = map[string]string{}
	taken, sorts := map[string]bool{manifest.EngineKind: true}, map[string]links.Sort{}
	for _, k := range kinds {
		taken[k.name], sorts[k.name] = true, k.sort
	}
	paths := xslices.FlatMap(kinds, func(k *kind) [][]*links.Link { return k.refs(false) })
	for _, same := range xslices.GroupBy(paths, func(refs []*links.Link) string { return jsonOf(targets(refs)) }) {
		first, setting := same[0][0], targets(same[0])
		if len(same) < enoughForRefType || !strings.Contains(jsonOf(setting), "{") {
			continue
		}
		stem := first.To[0] + "_" + refTypeSuffix(first, sorts[first.To[0]])
		name := stem
		for n := 2; taken[name]; n++ {
			name = stem + "_" + strconv.Itoa(n)
		}
		types, names[jsonOf(setting)], taken[name] = types.With(name, setting), name, true
	}
	slices.SortFunc(types, func(a, b jsonout.Member) int { return strings.Compare(a.Key, b.Key) })
	return types, names
}

// refTypeSuffix says briefly how a reference differs from a plain one.
func refTypeSuffix(l *links.Link, to links.Sort) string {
	switch words := naming.Words(l.As); {
	case len(words) > 0:
		return words[0]
	case l.Pattern != "" && to == links.Files:
		return "path"
	case l.Pattern != "" && to == links.Messages:
		return "or_text"
	case l.BuiltIn > 0:
		return "or_builtin"
	case l.Pattern == "" && l.Allow != nil:
		return "or_none"
	}
	return "ref"
}
