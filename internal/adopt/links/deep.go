package links

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// This file says the same in fewer lines, with paths that match at any depth.

const (
	manyPlaces = 3  // of one key, from which one path is better than several
	crowded    = 20 // references of one kind, from which any shorter path is
)

// deepPath returns the path to f's last key at any depth, and what follows that key.
func (f *field) deepPath() doc.Path {
	for i, step := range slices.Backward(f.path.Steps) {
		if step.Op == doc.ByName {
			steps := slices.Clone(f.path.Steps[i:])
			steps[0].Deep = true
			return doc.Path{Steps: steps, Keys: f.path.Keys}
		}
	}
	return f.path
}

// deepen returns every field's guesses. A key that means the same in many places, as it
// does in data that nests, gets one for any depth.
func (g *game) deepen() []*guess {
	return xslices.FlatMap(xslices.GroupBy(g.fields, func(f *field) *Kind { return f.kind }), func(fields []*field) []*guess {
		fields, least := g.joinSiblings(fields), manyPlaces
		if len(sureOf(fields)) >= crowded {
			least = 1
		}
		keys := xslices.GroupBy(fields, func(f *field) string { return f.tail })
		var members map[string][]node
		if slices.ContainsFunc(keys, func(same []*field) bool { return len(sureOf(same)) >= least }) {
			members = membersOf(fields[0].kind)
		}
		guesses := slices.Concat(par.Map(keys, func(same []*field) []*guess {
			if own := sureOf(same); len(own) >= least && len(same[0].path.Steps)+len(same) > len(same[0].deepPath().Steps)+1 {
				if deep := g.judgeDeep(same[0], members, own); deep != nil {
					return deep
				}
			}
			return xslices.FlatMap(same, func(f *field) []*guess { return f.guesses })
		})...)
		return dropRepeats(g.joinRootedPaths(guesses))
	})
}

func sureOf(fields []*field) []*guess {
	return xslices.FlatMap(fields, func(f *field) []*guess { return xslices.Filter(f.guesses, (*guess).isSure) })
}

// membersOf returns all that stands under each key in a kind's entries.
func membersOf(k *Kind) map[string][]node {
	members := map[string][]node{}
	for i, e := range k.Entries {
		for v := range e.All() {
			if key := v.Key(); key.Exists() && v != e {
				members[key.Text()] = append(members[key.Text()], node{v, i})
			}
		}
	}
	return members
}

// judgeDeep returns the guesses for a field's key at any depth, or nil if those that its
// places have on their own are better.
func (g *game) judgeDeep(one *field, members map[string][]node, own []*guess) []*guess {
	f := &field{kind: one.kind, path: one.deepPath(), name: own[0].field.name}
	if !f.path.Steps[0].Deep {
		return nil
	}
	rest := doc.Path{Steps: f.path.Steps[1:], Keys: f.path.Keys}
	for _, member := range members[f.path.Steps[0].Name] {
		if len(rest.Steps) == 1 && member.Kind() < doc.List && member.Kind() > doc.Null { // a check reads it in place of the list
			f.nodes = append(f.nodes, member)
		}
		for v := range rest.Select(member.Value) {
			f.nodes = append(f.nodes, node{v, member.entry})
		}
	}
	return g.judgeJoined(f, own)
}

// judgeJoined returns the guesses for a field that takes in others, if they say as much
// as those.
func (g *game) judgeJoined(f *field, own []*guess) []*guess {
	f.tally()
	joined := g.judgeWhole(f)
	if slices.ContainsFunc(joined, func(s *guess) bool { return !s.isSure() || len(s.to) > len(own[0].to) && s.isAmbiguous() }) || !covers(joined, own) {
		return nil
	}
	return joined
}

// joinSiblings puts one field in place of the many members of an object, such as one for
// each direction, that all refer to the same.
func (g *game) joinSiblings(fields []*field) []*field {
	parentOf := func(f *field) string {
		if last := len(f.path.Steps) - 1; last > 0 && f.path.Steps[last].Op == doc.ByName && !f.path.Keys {
			return doc.Path{Steps: f.path.Steps[:last]}.String()
		}
		return "\x00" + f.path.String()
	}
	return xslices.FlatMap(xslices.GroupBy(fields, parentOf), func(siblings []*field) []*field {
		first, own := siblings[0], sureOf(siblings)
		if len(siblings) <= manyPlaces || len(own) <= manyPlaces || slices.ContainsFunc(own, func(s *guess) bool { return s.to[0] != own[0].to[0] }) {
			return siblings
		}
		all := &field{kind: first.kind, name: own[0].field.name, path: doc.Path{Steps: first.path.Steps[:len(first.path.Steps)-1]}.Then(doc.Step{Op: doc.AnyMember})}
		for i, e := range all.kind.Entries {
			for v := range all.path.Select(e) {
				all.nodes = append(all.nodes, node{v, i})
			}
		}
		if all.guesses, all.tail = g.judgeJoined(all, own), all.deepPath().String(); all.guesses == nil || all.mixed {
			return siblings
		}
		return []*field{all}
	})
}

// isAmbiguous reports whether two of the kinds, not both fit for the name, have one of the ids.
func (s *guess) isAmbiguous() bool {
	return slices.ContainsFunc(s.to, func(t *target) bool { return s.field.name.fit(t) == unrelated }) &&
		slices.ContainsFunc(s.hits, func(v value) bool { return xslices.Count(s.to, func(t *target) bool { return t.ids[v.text] }) > 1 })
}

// covers reports whether some guesses resolve all that others do, to the same kinds, and
// miss nothing more but for typos.
func covers(wide, narrow []*guess) bool {
	type hit struct {
		to *target
		id string
	}
	hits, missed := map[hit]bool{}, map[string]bool{}
	for _, s := range narrow {
		for _, v := range s.hits {
			hits[hit{s.holder(v), v.text}] = true
		}
		for _, v := range slices.Concat(s.misses, s.builtIn) {
			missed[v.text] = true
		}
	}
	for _, s := range wide {
		for _, v := range s.hits {
			for _, t := range s.to {
				delete(hits, hit{t, v.text})
			}
		}
		if slices.ContainsFunc(slices.Concat(s.misses, s.builtIn), func(v value) bool { return !missed[v.text] && !s.isTypo(v) }) {
			return false
		}
	}
	return len(hits) == 0
}

// holder returns the first of the kinds to have an id.
func (s *guess) holder(v value) *target {
	return s.to[slices.IndexFunc(s.to, func(t *target) bool { return t.ids[v.text] })]
}

// joinRootedPaths puts one guess in place of many about paths such as "/Audio/hit.ogg".
// Such a text is a file's path under whatever key it stands.
func (g *game) joinRootedPaths(guesses []*guess) []*guess {
	for _, lead := range pathStarts {
		isRooted := func(s *guess) bool {
			return s.isSure() && s.form == form{pattern: afterStart(lead)} && s.to[0].Sort == Files
		}
		rooted := xslices.Filter(guesses, isRooted)
		if len(rooted) < manyPlaces {
			continue
		}
		extensions := map[string]bool{}
		for _, v := range xslices.FlatMap(rooted, func(s *guess) []value { return s.hits }) {
			extensions[regexp.QuoteMeta(strings.TrimPrefix(path.Ext(v.text), "."))] = true
		}
		f := &field{kind: rooted[0].field.kind, path: doc.Path{Steps: []doc.Step{{Op: doc.AnyMember, Deep: true}}}}
		for i, e := range f.kind.Entries {
			for v := range e.All() {
				if strings.HasPrefix(v.Text(), lead) && v != e {
					f.nodes = append(f.nodes, node{v, i})
				}
			}
		}
		f.tally()
		pattern := "^" + regexp.QuoteMeta(lead) + `(.+\.` + either(slices.Sorted(maps.Keys(extensions))) + ")$"
		s := g.verdict(try(f, extract(pattern, f.values), g.files.target))
		if s.form.pattern = pattern; s.isSure() && covers([]*guess{s}, rooted) {
			guesses = append(slices.DeleteFunc(guesses, isRooted), s)
		}
	}
	return guesses
}

// dropRepeats leaves out a guess whose every hit is one of a wider guess too.
func dropRepeats(guesses []*guess) []*guess {
	claimed, repeats := map[doc.Value]bool{}, map[*guess]bool{}
	for _, s := range slices.SortedStableFunc(slices.Values(xslices.Filter(guesses, (*guess).isSure)), func(a, b *guess) int { return uses(b.hits) - uses(a.hits) }) {
		repeats[s] = len(s.hits) > 0 && len(s.misses) == 0
		for _, v := range s.hits {
			for _, n := range v.nodes {
				repeats[s] = repeats[s] && claimed[n.Value]
			}
		}
		for _, v := range s.hits {
			for _, n := range v.nodes {
				claimed[n.Value] = true
			}
		}
	}
	return slices.DeleteFunc(guesses, func(s *guess) bool { return repeats[s] })
}
