package lock

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A survey looks for the places where the samples hold ids that no path accounts for.
type survey struct {
	*check
	accounted map[doc.Value]bool
}

// checkUnlisted reports each place, other than the given ones, where the samples
// plainly hold ids.
func (c *check) checkUnlisted(samples []doc.Value, accounted []doc.Path) {
	s := survey{c, map[doc.Value]bool{}}
	for _, save := range samples {
		for _, path := range accounted {
			for v := range path.Select(save) {
				s.accounted[v] = true
			}
		}
	}
	s.visit(doc.Path{}, samples)
}

// visit surveys what a path selects in all samples, and then what lies below.
func (s survey) visit(path doc.Path, values []doc.Value) {
	s.assess(path, values)
	var items, keys, members []doc.Value
	byName := map[string][]doc.Value{}
	for _, v := range values {
		if s.accounted[v] {
			continue
		}
		for child := range v.Children() {
			if key := child.Key(); key.Exists() {
				keys, members = append(keys, key), append(members, child)
				byName[key.Text()] = append(byName[key.Text()], child)
			} else {
				items = append(items, child)
			}
		}
	}
	if len(items) > 0 {
		s.visit(path.Then(doc.Step{Op: doc.AnyItem}), items)
	}
	if len(members) == 0 {
		return
	}
	each := path.Then(doc.Step{Op: doc.AnyMember})
	if len(path.Steps) > 0 { // the top of a save is no map
		keyed := s.assess(doc.Path{Steps: each.Steps, Keys: true}, keys)
		if keyed || !slices.ContainsFunc(keys, s.isField) || s.alike(members) {
			s.visit(each, members)
			return
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		s.visit(path.Child(name), byName[name])
	}
}

// isField reports whether a key looks like one that a programmer named.
func (s survey) isField(key doc.Value) bool {
	return !s.accounted[key] && !strings.ContainsFunc(key.Text(), unicode.IsDigit)
}

// alike reports whether members under several names are all ids of one kind, or
// empty, as in {"head": "cap", "hand": "axe", "feet": null}.
func (s survey) alike(members []doc.Value) bool {
	filled := slices.DeleteFunc(slices.Clone(members), isEmpty)
	return slices.ContainsFunc(filled, func(v doc.Value) bool { return v.Key().Text() != filled[0].Key().Text() }) &&
		slices.ContainsFunc(s.content.Kinds, func(k *project.Kind) bool {
			return !slices.ContainsFunc(filled, func(v doc.Value) bool {
				return s.accounted[v] || v.Kind() != doc.String || k.Entry(v.Text()) == nil || isLabel(v.Key().Text())
			})
		})
}

func isEmpty(v doc.Value) bool {
	return v.Kind() == doc.Null || v.Kind() < doc.List && slices.Contains([]string{"", "none", "0", "-1"}, strings.ToLower(v.Text()))
}

// assess reports a place if its values are plainly ids, and says whether they are.
// Three in four must be ids, and that must be more than chance: two ordinary
// words, one id such as "iron_bolt", or one under the kind's name. A field such as
// "name" needs three ids and nothing else.
func (s survey) assess(path doc.Path, values []doc.Value) bool {
	rest := map[string]doc.Value{} // where each distinct value first stands
	for _, v := range slices.Backward(values) {
		if id, ok := v.ID(); ok && !s.accounted[v] && !isEmpty(v) {
			rest[id] = v
		}
	}
	if len(rest) == 0 {
		return false
	}
	name, total, evidence := placeName(path), len(rest), 0
	var kinds []string
	var example doc.Value
	for { // take the kinds in order of their evidence
		var best *project.Kind
		var hits []string
		most := 0
		for _, k := range s.content.Kinds {
			var own []string
			weight := 0
			for id := range rest {
				if k.Entry(id) != nil {
					own, weight = append(own, id), weight+weigh(id, k, name)
				}
			}
			if weight > most {
				best, hits, most = k, own, weight
			}
		}
		if best == nil {
			break
		}
		kinds, evidence, example = append(kinds, best.Name), evidence+most, cmp.Or(example, rest[slices.Min(hits)])
		for _, id := range hits {
			delete(rest, id)
		}
	}
	if evidence < proof || 4*len(rest) > total || isLabel(name) && (total < 3 || len(rest) > 0) {
		return false
	}

	advice := doc.QuoteJSON(strings.Join(kinds, ""))
	if len(kinds) > 1 {
		advice = `["` + strings.Join(kinds, `", "`) + `"]`
	}
	setting := cmp.Or(s.chain.Setting.RefsAt, s.chain.Setting.At).Key()
	s.report(setting.Errorf(diag.SaveBreak,
		`%s holds %s ids such as %s at a path that "saves.refs" lacks, so they are not protected; add %s: %s, or, if they are not ids, list the path in "saves.ignore"`,
		example.Doc().Name, strings.Join(kinds, " or "), example.Describe(), doc.QuoteJSON(pathText(path)), advice))
	return true
}

// proof is the weight of evidence that is more than chance, and hint is half of it.
const proof, hint = 2, 1

// weigh says how strongly one of a kind's ids, in a place of some name, shows that
// the place is for them. One ordinary word could be chance, and so could any
// count of small numbers.
func weigh(id string, k *project.Kind, place string) int {
	stem := strings.TrimSuffix(strings.TrimSuffix(letters(place), "s"), "id")
	kind := letters(k.Name)
	named := kind != "" && slices.ContainsFunc([]string{kind, kind + "e", strings.TrimSuffix(kind, "s"), strings.TrimSuffix(kind, "y") + "ie"},
		func(form string) bool { return form != "" && strings.HasSuffix(stem, form) })

	if doc.IsNumber(id) {
		switch n, _ := strconv.Atoi(id); {
		case named && strings.HasSuffix(strings.TrimSuffix(letters(place), "s"), "id"):
			return proof
		case named, n > 100*len(k.IDs()) && n > 1000 && n%10 != 0: // few numbers of its size are ids
			return hint
		}
		return 0
	}
	switch {
	case named, strings.ContainsAny(id, "_:/"):
		return proof
	case len(id) > 1:
		return hint
	}
	return 0
}

// placeName returns the name that describes what a path selects. The values of a
// map have none, since its name describes its keys.
func placeName(path doc.Path) string {
	for i, step := range slices.Backward(path.Steps) {
		switch {
		case step.Op == doc.ByName:
			return step.Name
		case step.Op == doc.AnyMember && (!path.Keys || i < len(path.Steps)-1):
			return ""
		}
	}
	return ""
}

// isLabel reports whether a field is for text that a player may have typed.
func isLabel(field string) bool {
	field = strings.TrimSuffix(letters(field), "s")
	return slices.ContainsFunc([]string{"name", "nick", "label", "title"}, func(word string) bool { return strings.HasSuffix(field, word) })
}

// letters returns a name in lower case, without separators.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
