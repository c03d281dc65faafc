package validate

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// keywordCauses says why v fails the keyword of n that m names.
func keywordCauses(n *node, m move, v doc.Value) []cause {
	switch m.keyword {
	case "type":
		return []cause{{at: v, kind: mismatch, types: n.Types}}
	case "const":
		return []cause{{at: v, kind: mismatch, values: n.Constant}}
	case "enum":
		return []cause{{at: v, kind: mismatch, values: n.Enum}}
	case "required":
		return missingKeys(v, n.Required, "")
	case "dependentRequired", "dependencies":
		key := unescapeToken(m.args[0])
		needed, _ := n.Dependencies[key].([]string)
		return missingKeys(v, slices.Concat(needed, n.DependentRequired[key]), ", which "+doc.Quote(key)+" needs")
	case "additionalProperties":
		return unknownKeys(n, v)
	case "additionalItems":
		return []cause{tooManyItems(v, len(nodes(n.Items)))}
	case "uniqueItems":
		return repeatedItems(v)
	case "not":
		return []cause{ruledOut(n.Not, v)}
	case "oneOf":
		return []cause{ambiguous(n.OneOf, v)}
	}
	if want, found := expectation(n, m.keyword, v); want != "" {
		return []cause{{at: v, message: "expected " + want + ", found " + cmp.Or(found, v.Describe())}}
	}
	return nil
}

// expectation describes a keyword that sets a bound or a form. found is "" where the
// value speaks for itself.
func expectation(n *node, keyword string, v doc.Value) (want, found string) {
	size := strconv.Itoa(v.Len())
	switch keyword {
	case "minimum":
		return "at least " + decimal(n.Minimum), ""
	case "maximum":
		return "at most " + decimal(n.Maximum), ""
	case "exclusiveMinimum":
		return "more than " + decimal(n.ExclusiveMinimum), ""
	case "exclusiveMaximum":
		return "less than " + decimal(n.ExclusiveMaximum), ""
	case "multipleOf":
		return "a multiple of " + decimal(n.MultipleOf), ""
	case "minLength":
		return "at least " + count(n.MinLength, "character"), ""
	case "maxLength":
		return "at most " + count(n.MaxLength, "character"), fmt.Sprintf("%d in %s", utf8.RuneCountInString(v.Text()), v.Describe())
	case "pattern":
		if v.IsKey() {
			return "a key that matches " + doc.Shorten(n.Pattern.String(), maxShown), ""
		}
		return "text that matches " + doc.Shorten(n.Pattern.String(), maxShown), ""
	case "format":
		return formatName(n.Format), ""
	case "contentEncoding":
		return "text encoded as " + n.ContentEncoding, ""
	case "contentMediaType":
		return "text that holds " + n.ContentMediaType, ""
	case "minItems":
		return "at least " + count(n.MinItems, "item"), size
	case "maxItems":
		return "at most " + count(n.MaxItems, "item"), size
	case "minProperties":
		return "at least " + count(n.MinProperties, "field"), size
	case "maxProperties":
		return "at most " + count(n.MaxProperties, "field"), size
	case "minContains":
		if n.MinContains == 1 {
			return "an item" + sought(n.Contains), "none"
		}
		return "at least " + count(n.MinContains, "item") + sought(n.Contains), "fewer"
	case "maxContains":
		return "at most " + count(n.MaxContains, "item") + sought(n.Contains), "more"
	}
	return "", ""
}

func formatName(format string) string {
	switch format {
	case "date":
		return "a date such as 2030-12-31"
	case "time":
		return "a time such as 23:59:00Z"
	case "date-time":
		return "a date and time such as 2030-12-31T23:59:00Z"
	case "duration":
		return "a duration such as PT90S"
	case "email":
		return "an email address"
	case "uri", "iri", "uri-reference", "iri-reference":
		return "a URL"
	case "regex":
		return "a regular expression"
	}
	return "text in the format " + doc.Quote(format)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// sought describes the items that "contains" counts.
func sought(n *node) string {
	if values := choices(n); len(values) > 0 {
		return " equal to " + alternatives(nil, values)
	}
	return ` matching the schema under "contains"`
}

func decimal(r *big.Rat) string {
	places, _ := r.FloatPrec()
	return doc.Shorten(r.FloatString(places), maxShown)
}

func missingKeys(v doc.Value, required []string, why string) []cause {
	var causes []cause
	for _, key := range required {
		if !v.Get(key).Exists() {
			causes = append(causes, cause{at: v, kind: missingKey, known: []string{key}, message: why})
		}
	}
	return causes
}

func unknownKeys(n *node, v doc.Value) []cause {
	var causes []cause
	known, rules := fields(&node{Properties: n.Properties}), patterns(n)
members:
	for key, member := range v.Members() {
		for _, rule := range rules {
			if rule.MatchString(key) {
				continue members
			}
		}
		isEditors := key == "$schema" && v.Index() == 0 && member.Kind() == doc.String
		if n.Properties[key] == nil && !isEditors {
			causes = append(causes, cause{at: member.Key(), kind: unknownKey, known: known})
		}
	}
	return causes
}

func unwantedKey(member doc.Value) cause {
	return cause{at: member.Key(), message: "the field " + member.Key().Describe() + " is not allowed here"}
}

// tooManyItems points at the first item that a list has no room for.
func tooManyItems(list doc.Value, room int) cause {
	return cause{
		at:      cmp.Or(list.Item(room), list),
		message: fmt.Sprintf("expected at most %s, found %d", count(room, "item"), list.Len()),
	}
}

// repeatedItems reports every repeat, where v5 stops at the first.
func repeatedItems(list doc.Value) []cause {
	var causes []cause
	seen := map[string]doc.Value{}
	for item := range list.Children() {
		form := string(appendCanonical(nil, item))
		first, repeated := seen[form]
		if !repeated {
			seen[form] = item
			continue
		}
		subject := item.Describe()
		if item.Kind() >= doc.List {
			subject = "this item"
		}
		causes = append(causes, cause{
			at: item, message: subject + " is in the list twice", related: []diag.Note{first.Notef("it is first given here")},
		})
	}
	return causes
}

// appendCanonical encodes v so that equal values give the same bytes.
func appendCanonical(b []byte, v doc.Value) []byte {
	switch v.Kind() {
	case doc.Number:
		id, _ := v.ID()
		return append(b, id...)
	case doc.List, doc.Object:
		children := slices.Collect(v.Children())
		slices.SortStableFunc(children, func(x, y doc.Value) int { return cmp.Compare(x.Key().Text(), y.Key().Text()) })
		b = append(b, "[{"[v.Kind()-doc.List])
		for _, c := range children {
			b = append(appendCanonical(strconv.AppendQuote(b, c.Key().Text()), c), ',')
		}
		return append(b, ']')
	default:
		return v.AppendJSON(b, nil)
	}
}

// ruledOut explains a value that fits the schema under "not".
func ruledOut(not *node, v doc.Value) cause {
	for _, n := range expand(not) {
		if keys := presentKeys(v, n.Required); len(keys) > 0 && len(keys) == len(n.Required) && len(n.Properties) == 0 {
			return clash(keys)
		}
	}
	return cause{at: v, kind: mismatch}
}

// ambiguous explains a value that fits more than one branch of a oneOf.
func ambiguous(branches []*node, v doc.Value) cause {
	var required [][]string
	for _, branch := range branches {
		var keys []string
		for _, n := range reach([]*node{branch}, always) {
			keys = append(keys, n.Required...)
		}
		if len(keys) > 0 && len(presentKeys(v, keys)) == len(slices.Compact(slices.Sorted(slices.Values(keys)))) {
			required = append(required, keys)
		}
	}
	if len(required) > 1 {
		a, b := presentKeys(v, without(required[0], required[1])), presentKeys(v, without(required[1], required[0]))
		if len(a) > 0 && len(b) > 0 {
			return clash([]doc.Value{a[0], b[0]})
		}
	}
	return cause{at: v, symptomOf: v, message: v.Describe() + ` matches more than one option of "oneOf", and must match exactly one`}
}

// clash points at the last of some keys that may not all be given.
func clash(keys []doc.Value) cause {
	if len(keys) == 1 {
		return unwantedKey(keys[0])
	}
	slices.SortFunc(keys, func(a, b doc.Value) int { return cmp.Compare(a.Index(), b.Index()) })
	return cause{at: keys[len(keys)-1], message: phrase.List(xslices.Map(keys, doc.Value.Describe), "and") + " cannot be given together"}
}

// presentKeys returns the keys of v that are among names, in the file's order.
func presentKeys(v doc.Value, names []string) []doc.Value {
	var keys []doc.Value
	for key, member := range v.Members() {
		if slices.Contains(names, key) && v.Get(key) == member {
			keys = append(keys, member.Key())
		}
	}
	return keys
}

func without(names, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}
