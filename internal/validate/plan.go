package validate

import (
	"encoding/json"
	"math/big"
	"regexp"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
)

// A plan is a node laid out for the prover. A nil plan accepts everything.
type plan struct {
	*node // for the keywords that need no preparing

	types     Types // those that "type" admits
	undecided Types // those that meet a keyword that only v5 knows
	lists     []choiceList
	bounds    []bound
	step      *num.Rat // "multipleOf"
	format    func(any) bool

	named       map[string]namedMember
	required    int // how many of named are
	patterned   []patternedMember
	other, keys *plan
	dependents  []dependent

	prefix         []*plan
	rest, contains *plan

	all, some, one             []*plan
	not, when, then, otherwise *plan
}

// A choiceList is an "enum" or a "const".
type choiceList struct {
	texts  map[string]bool
	others []any // with a num.Rat for each number that is not nested
}

// A bound refuses the numbers on one side of its limit.
type bound struct {
	limit     num.Rat
	side      int // -1 for those below, 1 for those above
	exclusive bool
}

type namedMember struct {
	plan     *plan // nil if only "required" names it
	required bool
}

type patternedMember struct {
	pattern *regexp.Regexp
	plan    *plan
}

// A dependent is what an object must satisfy if it has the key.
type dependent struct {
	key   string
	needs []string
	plan  *plan
}

// A planner makes one plan for each node.
type planner struct {
	plans map[*node]*plan

	// A dynamic reference can lead v5 into a loop, which fails the whole check
	// even from a branch that the prover has no need to enter.
	dynamic bool
}

// newPlan returns the plan for root and all that it leads to.
func newPlan(root *node) *plan {
	b := planner{plans: map[*node]*plan{}}
	if p := b.plan(root); !b.dynamic {
		return p
	}
	return &plan{types: anyType, undecided: anyType}
}

func (b *planner) plan(n *node) *plan {
	if n == nil || b.plans[n] != nil {
		return b.plans[n]
	}
	p := &plan{node: n}
	b.plans[n] = p
	b.dynamic = b.dynamic || n.DynamicRef != nil || n.RecursiveRef != nil
	p.planTypes()
	p.planScalars()
	b.planMembers(p)
	prefix, rest := tuple(n)
	p.prefix, p.rest, p.contains = b.each(prefix), b.orBool(rest), b.plan(n.Contains)
	p.all, p.some, p.one = b.each(always(n)), b.each(n.AnyOf), b.each(n.OneOf)
	p.not, p.when, p.then, p.otherwise = b.plan(n.Not), b.plan(n.If), b.plan(n.Then), b.plan(n.Else)
	b.each(nodes(n.UnevaluatedProperties, n.UnevaluatedItems)) // they too may hold a dynamic reference
	return p
}

func (b *planner) each(list []*node) []*plan { return xslices.Map(list, b.plan) }

// orBool plans a keyword that v5 keeps as nil, a bool or a node.
func (b *planner) orBool(v any) *plan {
	if v == false {
		return &plan{} // admits no type
	}
	n, _ := v.(*node)
	return b.plan(n)
}

func (p *plan) planTypes() {
	if !isFalse(p.node) {
		p.types = union(p.Types, typeNamed)
	}
	if p.UnevaluatedProperties != nil || p.RegexProperties {
		p.undecided |= Object
	}
	if p.UnevaluatedItems != nil {
		p.undecided |= List
	}
	if p.ContentEncoding != "" || p.ContentMediaType != "" {
		p.undecided |= Text
	}
}

func (p *plan) planScalars() {
	p.format = jsonschema.Formats[p.Format]
	for _, values := range [...][]any{p.Constant, p.Enum} {
		if len(values) > 0 {
			p.lists = append(p.lists, newChoiceList(values))
		}
	}
	limit := func(r *big.Rat, side int, exclusive bool) {
		if r != nil {
			p.bounds = append(p.bounds, bound{num.FromBig(r), side, exclusive})
		}
	}
	limit(p.Minimum, -1, false)
	limit(p.ExclusiveMinimum, -1, true)
	limit(p.Maximum, 1, false)
	limit(p.ExclusiveMaximum, 1, true)
	if p.MultipleOf != nil {
		p.step = new(num.FromBig(p.MultipleOf))
	}
}

func newChoiceList(values []any) choiceList {
	list := choiceList{texts: map[string]bool{}}
	for _, v := range values {
		if text, ok := v.(string); ok {
			list.texts[text] = true
			continue
		}
		if text, ok := v.(json.Number); ok {
			if n, err := num.Parse(string(text)); err == nil {
				v = n
			}
		}
		list.others = append(list.others, v)
	}
	return list
}

func (b *planner) planMembers(p *plan) {
	if size := len(p.Properties) + len(p.Required); size > 0 {
		p.named = make(map[string]namedMember, size)
	}
	for key, n := range p.Properties {
		p.named[key] = namedMember{plan: b.plan(n)}
	}
	for _, key := range p.Required {
		if member := p.named[key]; !member.required {
			p.named[key] = namedMember{member.plan, true}
			p.required++
		}
	}
	for pattern, n := range p.PatternProperties {
		p.patterned = append(p.patterned, patternedMember{pattern, b.plan(n)})
	}
	p.other, p.keys = b.orBool(p.AdditionalProperties), b.plan(p.PropertyNames)
	for key, v := range p.Dependencies {
		needs, _ := v.([]string)
		n, _ := v.(*node)
		p.dependents = append(p.dependents, dependent{key, needs, b.plan(n)})
	}
	for key, needs := range p.DependentRequired {
		p.dependents = append(p.dependents, dependent{key: key, needs: needs})
	}
	for key, n := range p.DependentSchemas {
		p.dependents = append(p.dependents, dependent{key: key, plan: b.plan(n)})
	}
}
