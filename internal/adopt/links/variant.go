package links

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A fork is the objects on a field's path that come in variants.
type fork struct {
	depth int      // the steps that lead to them
	keys  []string // of the fields that may say which variant one is
}

// isTypeKey reports whether a key is named like "type" or "reward_kind".
func isTypeKey(key string) bool {
	parts := stems(key)
	return len(parts) > 0 && (naming.Among(parts[len(parts)-1], "type kind") || len(parts) == 1 && naming.Among(parts[0], "class op action command"))
}

// TypeKeys returns the keys that tell some objects' variants apart: most have them, with
// one of a few texts.
func TypeKeys(objects []doc.Value) (keys []string) {
	for _, first := range objects[:min(len(objects), 3)] {
		for key := range first.Members() {
			if !isTypeKey(key) || slices.Contains(keys, key) {
				continue
			}
			typed, types := 0, map[string]bool{}
			for _, o := range objects {
				if v := o.Get(key); v.Kind() == doc.String {
					typed, types[v.Text()] = typed+1, true
				}
			}
			if 5*typed >= 4*len(objects) && len(types) > 1 && len(types) < typed {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// variants returns the field in each variant of the nearest objects above it that have
// any, or nil if no setting could tell those apart.
func (f *field) variants() []*field {
	if f.fork == nil {
		return nil
	}
	key, below := f.typeKey(), f.path.Steps[f.fork.depth:]
	if key == "" {
		return nil
	}
	typeOf := func(n node) string {
		v := n.Member()
		for range below {
			v = v.Parent()
		}
		return v.Get(key).Text()
	}
	var variants []*field
	for _, nodes := range xslices.GroupBy(f.nodes, typeOf) {
		name := typeOf(nodes[0])
		v := &field{kind: f.kind, path: f.path, name: f.name, nodes: nodes}
		switch v.name.variant = stems(name); {
		case name == "":
			continue
		case f.fork.depth == 0:
			v.when = Field("self", key) + " == " + Literal(name)
		case f.path.Steps[f.fork.depth-1].IsWildcard():
			v.path.Steps = slices.Clone(f.path.Steps)
			v.path.Steps[f.fork.depth-1] = doc.Step{Op: doc.ByFilter, Filter: doc.Filter{Field: key, Kind: doc.String, Text: name}}
		case len(below) == 1 || len(below) == 2 && below[1].Op == doc.AnyItem:
			v.when = Field("parent", key) + " == " + Literal(name)
		default:
			return nil
		}
		if v.tally(); v.values != nil {
			variants = append(variants, v)
		}
	}
	return variants
}

// typeKey picks the key that decides what f holds: reward_type for reward_id, or else
// one that is only a type. It is "" if f is that key.
func (f *field) typeKey() string {
	own := f.path.Steps[f.fork.depth].Name
	if slices.Contains(f.fork.keys, own) {
		return ""
	}
	ownWords := stems(own)
	for _, fits := range []func(key []string) bool{
		func(key []string) bool { return len(key) > 1 && len(ownWords) > 0 && key[0] == ownWords[0] },
		func(key []string) bool { return len(key) == 1 },
	} {
		if i := slices.IndexFunc(f.fork.keys, func(key string) bool { return fits(stems(key)) }); i >= 0 {
			return f.fork.keys[i]
		}
	}
	return f.fork.keys[0]
}

// judgeVariants returns guesses for a field's variants, or nil if those for the whole
// of it say as much.
func (g *game) judgeVariants(f *field, whole []*guess) (guesses []*guess) {
	const most = 12 // lines of a manifest

	if anySure(whole) && !slices.ContainsFunc(whole, func(s *guess) bool { return !s.isSure() || len(s.to) > 1 || len(s.misses)+len(s.builtIn) > 0 }) {
		return nil
	}
	variants := f.variants()
	if len(variants) < 2 {
		return nil
	}
	for _, v := range variants {
		v.guesses = g.judgeWhole(v)
	}
	if lead := leadOfAll(variants); lead != nil {
		extend(lead, variants)
	}
	guesses = xslices.FlatMap(variants, func(v *field) []*guess { return xslices.Filter(v.guesses, (*guess).isSure) })
	guesses = xslices.Filter(guesses, func(s *guess) bool { return !isChance(s, guesses, f) })
	if len(guesses) > most || anySure(whole) && !tellsMore(guesses, whole) {
		return nil
	}
	return guesses
}

// isChance reports whether a variant's guess may only come of trying so many. One that
// the name does not back needs made-up ids, or else to be where nearly all of the kind's
// ids are in the whole field.
func isChance(s *guess, all []*guess, whole *field) bool {
	t := s.to[0]
	if s.field.name.fit(t) >= sameNoun || s.form != (form{}) || 2*xslices.Count(s.hits, func(v value) bool { return looksLikeID(v.text) }) > len(s.hits) {
		return false
	}
	explained := uses(xslices.FlatMap(xslices.Filter(all, func(other *guess) bool { return slices.Contains(other.to, t) }), func(s *guess) []value { return s.hits }))
	return len(s.hits) < 3 || 10*explained < 9*uses(xslices.Filter(whole.values, func(v value) bool { return t.ids[v.text] }))
}

// tellsMore reports whether the variants' guesses leave fewer misses than the whole's,
// or tell its kinds apart, and lose few of its hits.
func tellsMore(parts, whole []*guess) bool {
	tally := func(guesses []*guess) (hits, misses, widest int) {
		for _, s := range guesses {
			hits, misses, widest = hits+uses(s.hits), misses+uses(s.misses)+uses(s.builtIn), max(widest, len(s.to))
		}
		return hits, misses, widest
	}
	hits, misses, widest := tally(parts)
	allHits, allMisses, allWidest := tally(whole)
	return 10*hits >= 9*allHits && (misses < allMisses || widest < allWidest)
}

func isMany(step doc.Step) bool { return step.IsWildcard() || step.Op == doc.ByFilter }

// Field returns the expression for a member of an object.
func Field(object, key string) string {
	if key != "" && !strings.ContainsFunc(key, func(r rune) bool { return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') }) {
		return object + "." + key
	}
	return object + "[" + Literal(key) + "]"
}

// Literal returns text as an expression writes it.
func Literal(text string) string {
	if quoted := doc.QuoteJSON(text); strings.ContainsAny(quoted, `'\`) {
		return quoted
	}
	return "'" + text + "'"
}
