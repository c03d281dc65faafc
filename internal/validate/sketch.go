package validate

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/doc"
)

// A sketch is a plain schema file, read straight into the nodes that v5 would
// compile from it. That takes a fraction of v5's time, most of which goes on
// the meta-schema, and is all that valid values need.
//
// Plain means draft 7 or 2020-12, common keywords with values that the
// meta-schema allows, and references only to the file's own definitions.
type sketch struct {
	url   string
	root  doc.Value
	draft *jsonschema.Draft
	nodes map[doc.Value]*node
	plain bool

	plans func() map[*node]*plan // shared by the schemas of the file's definitions
}

// newSketch reads a schema that has no loops and would pass [survey].
func newSketch(url string, root doc.Value) *sketch {
	s := &sketch{url: url, root: root, draft: jsonschema.Draft2020, nodes: map[doc.Value]*node{}, plain: true}
	if v := root.Get("$schema"); v.Exists() {
		s.draft = draftAt(strings.TrimSuffix(v.Text(), "#"))
		s.need(s.draft == jsonschema.Draft7 || s.draft == jsonschema.Draft2020)
	}
	s.node(root)
	s.plans = sync.OnceValue(func() map[*node]*plan {
		b := planner{plans: make(map[*node]*plan, len(s.nodes))}
		for _, n := range s.nodes {
			b.plan(n)
		}
		return b.plans
	})
	return s
}

// schema returns what a fragment such as "#/$defs/name" names, or nil if it or
// the file is not plain.
func (s *sketch) schema(fragment string) *Schema {
	root := s.nodes[s.find(fragment)]
	if !s.plain || root == nil {
		return nil
	}
	schema := newSchema(root, nil)
	schema.plan = func() *plan { return s.plans()[root] }
	schema.compiled = sync.OnceValues(func() (*Schema, error) {
		root, err := compileV5(newV5(func(string) ([]byte, error) { return s.root.MarshalJSON() }), s.url+fragment)
		return newSchema(root, nil), err
	})
	return schema
}

func (s *sketch) find(fragment string) doc.Value {
	if fragment == "#" {
		return s.root
	}
	steps := strings.Split(fragment, "/")
	if len(steps) != 3 || steps[0] != "#" || steps[1] != "$defs" && steps[1] != "definitions" || !isPlainToken(steps[2]) {
		return doc.Value{}
	}
	return s.root.Get(steps[1]).Get(steps[2])
}

func (s *sketch) need(ok bool) { s.plain = s.plain && ok }

// of returns v, which must be of the given kind.
func (s *sketch) of(kind doc.Kind, v doc.Value) doc.Value {
	s.need(v.Kind() == kind)
	return v
}

func (s *sketch) node(v doc.Value) *node {
	if n := s.nodes[v]; n != nil {
		return n
	}
	if s.need(v.Kind() == doc.Object || v.Kind() == doc.Bool); !s.plain {
		return nil
	}
	blank := node{
		Location: "#", // v5 needs only the sign, since no error of a sketch is reported
		Draft:    s.draft, MinContains: 1, MaxContains: -1,
		MinProperties: -1, MaxProperties: -1, MinItems: -1, MaxItems: -1, MinLength: -1, MaxLength: -1,
	}
	n := new(blank)
	s.nodes[v] = n
	for key, value := range v.Members() {
		s.need(s.applicator(n, key, value) || s.assertion(n, key, value) || s.annotation(n, key, value))
	}
	switch {
	case v.Kind() == doc.Bool:
		n.Always = new(v.Bool())
	case s.draft == jsonschema.Draft2020:
		n.ContainsEval = true
	case n.Ref != nil: // draft 7 ignores what stands beside a reference
		blank.Ref = n.Ref
		*n = blank
	}
	if n.If == nil {
		n.Then, n.Else = nil, nil
	}
	return n
}

// applicator reads a keyword that holds schemas, and reports whether key is one.
func (s *sketch) applicator(n *node, key string, v doc.Value) bool {
	switch key {
	case "$ref":
		n.Ref = s.node(s.find(v.Text()))
	case "$defs", "definitions":
		s.members(v)
	case "allOf":
		n.AllOf = s.items(v)
	case "anyOf":
		n.AnyOf = s.items(v)
	case "oneOf":
		n.OneOf = s.items(v)
	case "not":
		n.Not = s.node(v)
	case "if":
		n.If = s.node(v)
	case "then":
		n.Then = s.node(v)
	case "else":
		n.Else = s.node(v)
	case "properties":
		n.Properties = s.members(v)
	case "patternProperties":
		n.PatternProperties = map[*regexp.Regexp]*node{}
		for pattern, member := range s.members(v) {
			n.PatternProperties[s.pattern(pattern)] = member
		}
	case "additionalProperties":
		if n.AdditionalProperties = v.Bool(); v.Kind() != doc.Bool {
			n.AdditionalProperties = s.node(v)
		}
	case "propertyNames":
		n.PropertyNames = s.node(v)
	case "prefixItems":
		n.PrefixItems = s.items(v)
		return s.draft == jsonschema.Draft2020
	case "items":
		if s.draft == jsonschema.Draft2020 {
			n.Items2020 = s.node(v)
		} else {
			n.Items = s.node(v)
		}
	default:
		return false
	}
	return true
}

// assertion reads a keyword that tests a value, and reports whether key is one.
func (s *sketch) assertion(n *node, key string, v doc.Value) bool {
	switch key {
	case "type":
		if n.Types = []string{v.Text()}; v.Kind() != doc.String {
			n.Types = s.names(v)
		}
		s.need(len(n.Types) > 0 && !slices.ContainsFunc(n.Types, func(t string) bool { return !isTypeName(t) }))
	case "const":
		n.Constant = []any{v.Any()}
	case "enum":
		n.Enum, _ = v.Any().([]any)
		s.need(len(n.Enum) > 0 && distinctItems(v))
	case "required":
		n.Required = s.names(v)
	case "minProperties":
		n.MinProperties = s.count(v)
	case "maxProperties":
		n.MaxProperties = s.count(v)
	case "minItems":
		n.MinItems = s.count(v)
	case "maxItems":
		n.MaxItems = s.count(v)
	case "uniqueItems":
		n.UniqueItems = s.of(doc.Bool, v).Bool()
	case "minLength":
		n.MinLength = s.count(v)
	case "maxLength":
		n.MaxLength = s.count(v)
	case "pattern":
		n.Pattern = s.pattern(s.of(doc.String, v).Text())
	case "minimum":
		n.Minimum = s.number(v)
	case "maximum":
		n.Maximum = s.number(v)
	case "exclusiveMinimum":
		n.ExclusiveMinimum = s.number(v)
	case "exclusiveMaximum":
		n.ExclusiveMaximum = s.number(v)
	case "multipleOf":
		n.MultipleOf = s.number(v)
		s.need(n.MultipleOf.Sign() > 0)
	default:
		return false
	}
	return true
}

// annotation reads a keyword that tests nothing, and reports whether key is one.
func (s *sketch) annotation(n *node, key string, v doc.Value) bool {
	switch key {
	case "$schema":
		return v.Parent() == s.root
	case "title":
		n.Title = s.of(doc.String, v).Text()
	case "description":
		n.Description = s.of(doc.String, v).Text()
	case "$comment":
		n.Comment = s.of(doc.String, v).Text()
	case "default":
		n.Default = v.Any()
	case "examples":
		n.Examples, _ = s.of(doc.List, v).Any().([]any)
	default:
		return strings.HasPrefix(key, "x-")
	}
	return true
}

func (s *sketch) members(v doc.Value) map[string]*node {
	members := make(map[string]*node, v.Len())
	for key, member := range s.of(doc.Object, v).Members() {
		members[key] = s.node(member)
	}
	return members
}

func (s *sketch) items(v doc.Value) []*node {
	var items []*node
	for _, item := range v.Items() {
		items = append(items, s.node(item))
	}
	s.need(len(items) > 0)
	return items
}

func (s *sketch) names(v doc.Value) []string {
	names := make([]string, 0, v.Len())
	for _, item := range s.of(doc.List, v).Items() {
		names = append(names, s.of(doc.String, item).Text())
	}
	s.need(distinctItems(v))
	return names
}

func (s *sketch) pattern(text string) *regexp.Regexp {
	pattern, err := regexp.Compile(text)
	s.need(err == nil)
	return pattern
}

func (s *sketch) number(v doc.Value) *big.Rat {
	n, err := v.Num()
	s.need(err == nil)
	return n.Big()
}

func (s *sketch) count(v doc.Value) int {
	n, err := v.Num()
	count, whole := n.Int64()
	s.need(err == nil && whole && count >= 0 && count <= doc.MaxSize)
	return int(count)
}
