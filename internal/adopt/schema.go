package adopt

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// How many values it takes to call something a rule.
const (
	enoughToRequire = 30 // objects, all with a key
	enoughForType   = 12 // values, all but one of a type
	enoughForTypo   = 3  // uses of the key that a lone one is near
)

// A schema must itself stay within the limits of a check. Past these, it says
// nothing of what lies deeper.
const (
	maxSchemaDepth = 32     // steps from the entry, each of which nests the schema twice
	maxSchemaParts = 10_000 // as a check counts them
)

// commentKeys matches the keys that data uses in place of comments.
const commentKeys = `^(//|#|__?comment)`

func isComment(key string) bool {
	return slices.ContainsFunc([]string{"//", "#", "_comment", "__comment"}, func(mark string) bool { return strings.HasPrefix(key, mark) })
}

// schemaFolder returns a name for the folder of schemas that nothing has.
func schemaFolder(fsys fs.FS) string {
	listing, _ := fs.ReadDir(fsys, ".")
	name := "schemas"
	for n := 1; slices.ContainsFunc(listing, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); n++ {
		if name = "contentc-schemas"; n > 1 {
			name += "-" + strconv.Itoa(n)
		}
	}
	return name
}

func schemaFile(folder, kind string) string { return folder + "/" + kind + ".schema.json" }

// A describer writes the schema of one kind.
type describer struct {
	*kind
	maps      map[string]bool    // places whose keys are data
	hasIDKeys map[doc.Value]bool // objects whose keys a reference checks
	depth     int                // of the deepest values that are described
}

// placeOf writes a path so that both wildcards are alike.
func placeOf(p doc.Path) string { return strings.ReplaceAll("."+p.String(), "[*]", ".*") }

// hasSchema reports whether k gets one. A few entries of one type among many show too
// little of what that type may have.
func (k *kind) hasSchema() bool {
	const enough = 3
	return k.sort < links.Messages && (k.typeField == "" || len(k.entries) >= enough)
}

func schemaOf(k *kind) []byte {
	schema := object{}.With("$schema", "http://json-schema.org/draft-07/schema#").With("title", k.name)
	if k.isResource() {
		schema = append(schema, describeResource(k.entries, 0)...)
	} else {
		d := describer{k, map[string]bool{}, map[doc.Value]bool{}, maxSchemaDepth}
		for _, p := range links.MapPaths(k.entries) {
			d.maps[placeOf(p)] = true
		}
		for _, l := range k.links {
			for _, object := range l.Maps {
				d.hasIDKeys[object] = d.hasIDKeys[object] || !l.Proposed
			}
		}
		described := d.describe(doc.Path{}, k.entries)
		for countParts(described) > maxSchemaParts {
			d.depth /= 2
			described = d.describe(doc.Path{}, k.entries)
		}
		schema = append(schema, described...)
	}
	return []byte(schema.Pretty("properties"))
}

// countParts counts a schema and those inside it.
func countParts(schema object) int {
	n := 1
	for _, m := range schema {
		inner, _ := m.Value.(object)
		switch m.Key {
		case "items", "additionalProperties":
			n += countParts(inner)
		case "properties", "patternProperties":
			for _, property := range inner {
				each, _ := property.Value.(object)
				n += countParts(each)
			}
		}
	}
	return n
}

// describe returns the schema for the values that stand at one path.
func (d describer) describe(at doc.Path, values []doc.Value) object {
	byType := map[doc.Kind][]doc.Value{}
	for _, v := range values {
		byType[v.Kind()] = append(byType[v.Kind()], v)
	}
	given := len(values) - len(byType[doc.Null])
	if given == 0 {
		return nil
	}
	if d.parts[0].file.Syntax.IsTable() {
		// Any type would settle what the user must, and a list of pairs is no list of decimals.
		switch {
		case d.isItem(at) && slices.ContainsFunc(values, func(v doc.Value) bool { return links.MayBePair(typed(v)) }):
			return object{}.With("type", "string")
		case slices.ContainsFunc(byType[doc.String], d.isAmbiguous):
			return nil
		}
	}
	d.dropLoneType(byType, given)

	names := [...]string{doc.Null: "null", doc.Bool: "boolean", doc.Number: "number", doc.String: "string", doc.List: "array", doc.Object: "object"}
	if len(at.Steps) > 0 && at.String() == d.id.path.String() &&
		!slices.ContainsFunc(byType[doc.Number], func(v doc.Value) bool { return strings.ContainsAny(v.Text(), ".eE") }) {
		names[doc.Number] = "integer"
	}
	var types []string
	for _, t := range slices.Backward(slices.Sorted(maps.Keys(byType))) {
		types = append(types, names[t])
	}
	schema := object{}.With("type", oneOrList(types))
	if len(at.Steps) >= d.depth || slices.ContainsFunc(d.inner, func(p doc.Path) bool { return p.String() == at.String() }) {
		return schema
	}
	if items := d.describe(then(at, doc.AnyItem), allChildren(byType[doc.List])); items != nil {
		schema = schema.With("items", items)
	}
	return append(schema, d.describeMembers(at, byType[doc.Object])...)
}

// dropLoneType forgets the one text among numbers, or among true and false. A number
// in quotes needs fewer of them.
func (d describer) dropLoneType(byType map[doc.Kind][]doc.Value, given int) {
	var lone, usual doc.Kind
	for t, values := range byType {
		if t != doc.Null && len(values) == 1 {
			lone = t
		} else if t != doc.Null && len(values) == given-1 {
			usual = t
		}
	}
	if lone == doc.Absent || usual == doc.Absent {
		return
	}
	if lone == doc.Number && usual == doc.String && d.parts[0].file.Syntax.IsTable() {
		delete(byType, lone) // the cell is text that looks like a number
		return
	}
	// Any other mix may be a short and a long way to write a value.
	if lone != doc.String || usual != doc.Number && usual != doc.Bool {
		return
	}
	quoted := usual == doc.Number && doc.IsNumber(byType[lone][0].Text())
	if given >= enoughForType || quoted && given > enoughForTypo {
		delete(byType, lone)
	}
}

func (d describer) describeMembers(at doc.Path, objects []doc.Value) object {
	members := allChildren(objects)
	if len(members) == 0 {
		return nil
	}
	fields := xslices.GroupBy(members, keyText)
	if d.maps[placeOf(at)] || slices.ContainsFunc(objects, func(o doc.Value) bool { return d.hasIDKeys[o] }) || looksLikeMap(objects, fields) {
		if each := d.describe(then(at, doc.AnyMember), members); each != nil {
			return object{}.With("additionalProperties", each)
		}
		return nil
	}

	var schema, properties object
	var required []string
	typos := typosAmong(fields, keyText)
	for _, values := range fields {
		key := keyText(values[0])
		if meant := typos[key]; isComment(key) || meant != "" && isTypoFor(values[0], meant, objects) {
			continue
		}
		properties = properties.With(key, d.describe(at.Child(key), values))
		if len(objects) >= enoughToRequire && key != "$schema" && !slices.ContainsFunc(objects, func(o doc.Value) bool { return !o.Get(key).Exists() }) {
			required = append(required, key)
		}
	}
	if required != nil {
		schema = schema.With("required", required)
	}
	schema = schema.With("additionalProperties", false)
	if slices.ContainsFunc(fields, func(values []doc.Value) bool { return isComment(keyText(values[0])) }) {
		schema = schema.With("patternProperties", object{}.With(commentKeys, object{}))
	}
	return schema.With("properties", properties)
}

// isTypoFor reports whether a lone field stands for one that has a name like it. That one
// must be usual in the same variant of the objects, and hold the same sort of value.
func isTypoFor(lone doc.Value, meant string, objects []doc.Value) bool {
	holder := lone.Parent()
	for _, key := range links.TypeKeys(objects) {
		objects = xslices.Filter(objects, func(o doc.Value) bool { return o.Get(key).Text() == holder.Get(key).Text() })
	}
	having := xslices.Count(objects, func(o doc.Value) bool { return o.Get(meant).Kind() == lone.Kind() })
	return !holder.Get(meant).Exists() && having >= enoughForTypo && 4*having >= len(objects)
}

// looksLikeMap reports whether objects hold more like values than anyone would
// name as fields, or like objects under keys that mostly come once.
func looksLikeMap(objects []doc.Value, fields [][]doc.Value) bool {
	const tooMany = 100
	if len(fields) > tooMany {
		values := allChildren(objects)
		return mostly(values, values[0].Kind())
	}
	return len(objects) > 1 && 2*xslices.Count(fields, isLone) > len(fields) && xslices.Count(objects, isKeyed) == len(objects)
}

// typosAmong takes values grouped by a name, and maps each name that is seen once,
// and is a typo for a common one, to that.
// Names that differ in a number or a one-letter word ("tier2", "offsetY") are a family.
func typosAmong(groups [][]doc.Value, nameOf func(doc.Value) string) map[string]string {
	common := map[string][]string{} // by their marks
	for _, same := range groups {
		if name := nameOf(same[0]); len(same) >= enoughForTypo {
			common[marks(name)] = append(common[marks(name)], name)
		}
	}
	typos := map[string]string{}
	for _, lone := range xslices.Filter(groups, isLone) {
		name := nameOf(lone[0])
		if len(name) < 3 {
			continue
		}
		near := xslices.Filter(common[marks(name)], func(other string) bool { return max(len(other)-len(name), len(name)-len(other)) <= 1 })
		if meant := suggest.Closest(name, near); meant != "" {
			typos[name] = meant
		}
	}
	return typos
}

// marks returns the digits and the one-letter words of a name.
func marks(name string) string {
	digits := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	return fmt.Sprint(digits, slices.DeleteFunc(naming.Words(name), func(word string) bool { return len(word) > 1 }))
}
