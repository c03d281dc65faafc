package links

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A family names the fields of a kind that are one field written in several
// places: "Drop 1" and "Drop 2", or an id and a list of ids under one key.
type family struct {
	kind    *Kind
	path    string
	numeric bool
}

func (f *field) family() family {
	steps := slices.Clone(f.path.Steps)
	if steps[len(steps)-1].Op == doc.AnyItem {
		steps = steps[:len(steps)-1]
	}
	for i, step := range steps {
		steps[i].Name = strings.Join(strings.FieldsFunc(step.Name, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
	}
	return family{f.kind, doc.Path{Steps: steps, Keys: f.path.Keys}.String(), f.isNumeric()}
}

// share gives each field that did not convince alone the kinds of its family,
// if its values bear that out.
func (g *game) share() {
	unlabelled := xslices.Filter(g.fields, func(f *field) bool { return !f.isLabel() })
	for _, fields := range xslices.GroupBy(unlabelled, (*field).family) {
		if len(fields) < 2 {
			continue
		}
		lead := leadOfAll(fields)
		if !slices.ContainsFunc(fields, func(f *field) bool { return anySure(f.guesses) }) {
			all := pool(fields)
			all.guesses = g.judgeWhole(all)
			lead = leadOfAll([]*field{all})
		}
		if lead != nil {
			extend(lead, fields)
		}
	}
}

// leadOfAll returns the best of some fields' sure guesses. It returns nil if they refer
// to unlike things, as the arguments of a command may.
func leadOfAll(fields []*field) (best *guess) {
	var sure []*guess
	for _, f := range fields {
		if own := f.guesses; len(own) == 1 && own[0].field == f && own[0].isSure() {
			sure, best = append(sure, own[0]), better(best, own[0])
		}
	}
	if slices.ContainsFunc(sure, func(s *guess) bool { return !slices.Contains(s.to, best.to[0]) }) {
		return nil
	}
	return best
}

// pool returns one field with the values of several.
func pool(fields []*field) *field {
	all := &field{kind: fields[0].kind, path: fields[0].path, name: fields[0].name}
	all.nodes = xslices.FlatMap(fields, func(f *field) []node { return f.nodes })
	all.tally()
	return all
}

// extend reads the fields that have no sure guess as lead reads its own, where most of
// their values are ids or typos for ids.
func extend(lead *guess, fields []*field) {
	const fewMisses = 3

	for _, f := range fields {
		if anySure(f.guesses) {
			continue
		}
		values := f.values
		if lead.form.pattern != "" {
			values = extract(lead.form.pattern, values)
		}
		s := try(f, affix{lead.form.prefix, lead.form.suffix}.wrap(values), lead.to...)
		s.form, s.strength, s.basis = lead.form, sure, "similar fields"
		s.builtIn, s.misses = partition(s.misses, func(v value) bool {
			return slices.ContainsFunc(lead.builtIn, func(known value) bool { return known.text == v.text })
		})
		// Any number is near an id, and a small one is an id by chance.
		numeric := f.isNumeric()
		if len(s.misses) > fewMisses || uses(s.misses) > fewMisses || numeric && lead.basis == "" || len(s.hits) > 0 && s.repeatsOwnID() {
			continue
		}
		if unexplained := xslices.Count(s.misses, func(v value) bool { return numeric || !s.isTypo(v) }); 2*unexplained < len(s.hits)+len(s.misses) {
			f.guesses = []*guess{s}
		}
	}
}

func partition(values []value, is func(value) bool) (yes, no []value) {
	return xslices.Filter(values, is), slices.DeleteFunc(slices.Clone(values), is)
}

// shareFolders gives a field of too few values the folder in which others of its key, in
// any kind, name files.
func (g *game) shareFolders() {
	for _, same := range xslices.GroupBy(g.fields, func(f *field) string { return f.tail }) {
		lead := leadOfAll(same)
		if lead == nil || lead.to[0].Sort != Files || lead.form.pattern != "" {
			continue
		}
		for _, f := range xslices.Filter(same, func(f *field) bool { return !anySure(f.guesses) && !f.isLabel() && f.kind.Sort == Data }) {
			if s := try(f, affix{lead.form.prefix, lead.form.suffix}.wrap(f.values), lead.to...); len(s.hits) > 0 && len(s.misses) == 0 {
				s.form, s.strength, s.basis = lead.form, sure, "similar fields"
				f.guesses = []*guess{s}
			}
		}
	}
}

// shareBlanks lets a key mean "none" in each kind as it does in any, so that a new
// entry may.
func shareBlanks(guesses []*guess) {
	type meaning struct {
		key string
		to  *target
	}
	for _, same := range xslices.GroupBy(xslices.Filter(guesses, (*guess).isSure), func(s *guess) meaning { return meaning{s.field.name.last, s.to[0]} }) {
		var blanks valueSet
		for _, v := range xslices.FlatMap(same, func(s *guess) []value { return s.blanks }) {
			if isNone(v.written()) {
				blanks.add(v.written())
			}
		}
		for _, s := range xslices.Filter(same, func(s *guess) bool { return s.form.pattern == "" && len(s.field.path.Steps) > 0 }) {
			s.blanks = append(s.blanks, blanks.values...)
		}
	}
}
