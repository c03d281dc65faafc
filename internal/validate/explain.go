package validate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// An explainer turns v5's errors about one value into causes.
type explainer struct {
	*Schema
	top doc.Value
}

// A move is one keyword on v5's way through a schema.
type move struct {
	keyword string
	args    []string // the name or the index that follows it, escaped
}

func (m move) String() string { return strings.Join(append([]string{m.keyword}, m.args...), "/") }

func (m move) enters(want target) bool {
	to, _ := applicator(m.keyword)
	return to == want
}

// parseMoves reads a ValidationError's KeywordLocation.
func parseMoves(location string) []move {
	var moves []move
	tokens := strings.Split(location, "/")[1:]
	for len(tokens) > 0 {
		size := 1
		if _, named := applicator(tokens[0]); named || tokens[0] == "dependentRequired" {
			size = min(2, len(tokens))
		}
		if size < len(tokens) && strings.Trim(tokens[size], "0123456789") == "" { // no keyword is a number
			size++
		}
		moves, tokens = append(moves, move{tokens[0], tokens[1:size]}), tokens[size:]
	}
	return moves
}

// explain returns the causes behind err.
func (e *explainer) explain(err *jsonschema.ValidationError) []cause {
	moves := parseMoves(err.KeywordLocation)
	if err.Message == "" || len(moves) == 0 && len(err.Causes) > 0 {
		return e.explainAll(err.Causes)
	}
	var last move
	if len(moves) > 0 {
		last = moves[len(moves)-1]
	}
	n := e.byLocation()[strings.TrimSuffix(err.AbsoluteKeywordLocation, "/"+last.String())]
	if err.Message == "not allowed" { // the last move led to the schema false
		return []cause{e.forbidden(n, last, e.value(moves, err.InstanceLocation))}
	}
	v := e.value(moves[:max(len(moves)-1, 0)], err.InstanceLocation)

	var causes []cause
	switch keyword := last.keyword; {
	case keyword == "allOf" || strings.HasPrefix(keyword, "$"):
		causes = e.explainAll(err.Causes)
	case n == nil:
	case keyword == "then" || keyword == "else":
		causes = dependOn(v, n.If, e.explainAll(err.Causes))
	case keyword == "anyOf":
		causes = e.nearestBranch(v, n.AnyOf, err.Causes)
	case keyword == "oneOf" && len(err.Causes) > 0:
		causes = e.nearestBranch(v, n.OneOf, err.Causes)
	default:
		causes = slices.DeleteFunc(keywordCauses(n, last, v), func(c cause) bool { return e.hides(c.at) })
		if keyword == "uniqueItems" && len(causes) == 0 {
			causes = e.hiddenDifference(v)
		}
		for i := range causes {
			causes[i].keyword = keyword
		}
	}
	if len(causes) == 0 {
		return []cause{{at: v, message: v.Describe() + " does not match the schema: " + err.Message}}
	}
	return causes
}

func (e *explainer) explainAll(errs []*jsonschema.ValidationError) []cause {
	slices.SortFunc(errs, func(a, b *jsonschema.ValidationError) int { // v5 ranges over maps
		return cmp.Or(cmp.Compare(a.InstanceLocation, b.InstanceLocation), cmp.Compare(a.KeywordLocation, b.KeywordLocation))
	})
	return xslices.FlatMap(errs, e.explain)
}

// value returns the value or key that moves led to. v5 gives it as a pointer,
// but leaves out empty keys and does not tell a key from its value.
func (e *explainer) value(moves []move, pointer string) doc.Value {
	moves = slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return !m.enters(aMember) && !m.enters(anItem) })
	tokens := strings.Split(pointer, "/")[1:]
	v := e.top
	for i, m := range moves {
		var next doc.Value
		if len(tokens) > 0 {
			next = child(v, unescapeToken(tokens[0]))
		}
		if len(moves)-i > len(tokens) && (!next.Exists() || m.String() == "properties/") {
			next = v.Get("")
		} else {
			tokens = tokens[1:]
		}
		if !next.Exists() {
			break
		}
		if v = next; m.keyword == "propertyNames" {
			return v.Key()
		}
	}
	return v
}

// forbidden explains a value that n's keyword gives the schema false.
func (e *explainer) forbidden(n *node, m move, v doc.Value) cause {
	switch {
	case n != nil && m.keyword == "unevaluatedProperties" && v.Key().Exists():
		c := cause{at: v.Key(), kind: unknownKey, known: fields(expand(n)...)}
		if slices.Contains(c.known, c.at.Text()) { // by a part of the schema that does not hold
			c = unwantedKey(v)
			c.symptomOf = v.Parent()
		}
		return c
	case m.enters(aMember) && v.Key().Exists():
		return unwantedKey(v)
	case n != nil && m.keyword == "items" && len(m.args) == 0 && v.Parent().Kind() == doc.List:
		return tooManyItems(v.Parent(), len(n.PrefixItems))
	}
	c := cause{at: v, kind: mismatch}
	if m.keyword == "unevaluatedItems" {
		c.symptomOf = v.Parent()
	}
	return c
}

// dependOn marks causes as depending on the members of v that a condition looks at.
func dependOn(v doc.Value, condition *node, causes []cause) []cause {
	for _, n := range expand(nodes(condition)...) {
		for key := range n.Properties {
			for i := range causes {
				causes[i].conditions = append(causes[i].conditions, slot{v, key})
			}
		}
	}
	return causes
}
