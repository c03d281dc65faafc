package validate

import (
	"cmp"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// A branch is one form of a oneOf or an anyOf, with why a value does not fit it.
type branch struct {
	nodes  []*node // those that describe the value
	causes []cause

	excluded bool // a discriminator says that the value is of another form
	hits     int  // members that the branch names, counting misspelt ones
	shallow  int  // causes in the value's own keys, rather than deeper inside it
}

// nearestBranch returns the causes in the branch that v was most likely meant to
// fit. errs holds v5's error for each of forms.
func (e *explainer) nearestBranch(v doc.Value, forms []*node, errs []*jsonschema.ValidationError) []cause {
	if len(forms) != len(errs) {
		return nil
	}
	var branches []*branch
	wrongKind := cause{at: v, kind: mismatch}
	for i, err := range errs {
		causes := e.explain(err)
		if !v.IsKey() {
			causes = e.reduce(causes)
		}
		b := &branch{nodes: expand(forms[i]), causes: causes}
		if c, ok := b.mismatchAt(v); ok {
			wrongKind.widen(c)
		} else {
			branches = append(branches, b)
		}
	}
	if len(branches) == 0 || wrongKind.closest().Name != "" {
		return []cause{wrongKind}
	}
	if wrongTag, ok := discriminate(v, branches); ok {
		return append([]cause{wrongTag}, shared(branches, wrongTag.at)...)
	}
	for _, b := range branches {
		b.score(v)
	}
	slices.SortStableFunc(branches, compareBranches)
	tied := xslices.Filter(branches, func(b *branch) bool { return compareBranches(b, branches[0]) == 0 })
	return breakTie(tied)
}

// widen lets c accept what d does, too.
func (c *cause) widen(d cause) {
	c.types, c.values = append(c.types, d.types...), append(c.values, d.values...)
}

func (b *branch) mismatchAt(v doc.Value) (cause, bool) {
	for _, c := range b.causes {
		if c.at == v && c.kind == mismatch {
			return c, true
		}
	}
	return cause{}, false
}

// pins reports whether the branch gives a member a closed set of values.
func (b *branch) pins(key string) bool {
	return slices.ContainsFunc(b.nodes, func(n *node) bool {
		return n.Properties[key] != nil && len(choices(reach([]*node{n.Properties[key]}, always)...)) > 0
	})
}

// discriminate marks the branches that a discriminator rules out: a member that
// two or more of them pin. If its value is the mistake, it returns that cause.
func discriminate(v doc.Value, branches []*branch) (wrongTag cause, ok bool) {
	for key, member := range v.Members() {
		var pinning int
		var refusing []*branch
		tag := cause{at: member, kind: mismatch}
		for _, b := range branches {
			if !b.pins(key) {
				continue
			}
			pinning++
			if c, refuses := b.mismatchAt(member); refuses {
				refusing = append(refusing, b)
				tag.widen(c)
			}
		}
		switch {
		case pinning < 2:
		case len(refusing) == pinning && (pinning == len(branches) || tag.closest().Name != ""):
			if !ok {
				wrongTag, ok = tag, true
			}
		default:
			for _, b := range refusing {
				b.excluded = true
			}
		}
	}
	// Another member may have identified the form after all.
	return wrongTag, ok && !slices.ContainsFunc(branches, func(b *branch) bool { return b.excluded })
}

func (b *branch) score(v doc.Value) {
	known := fields(b.nodes...)
	for key := range v.Members() {
		if slices.Contains(known, key) {
			b.hits++
		}
	}
	for _, c := range b.causes {
		ownKey := c.at.IsKey() && c.at.Parent() == v
		if ownKey && c.meant != "" && !v.Get(c.meant).Exists() {
			b.hits++
		}
		if ownKey || c.at == v {
			b.shallow++
		}
	}
}

// compareBranches puts the nearer branch first.
func compareBranches(a, b *branch) int {
	if a.excluded != b.excluded {
		if a.excluded {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(b.hits, a.hits), cmp.Compare(a.shallow, b.shallow), cmp.Compare(len(a.causes), len(b.causes)))
}

// breakTie returns what is wrong whichever of some equally near branches was
// meant: the causes that they share, else what any one of them lacks, else the
// causes of the first.
func breakTie(tied []*branch) []cause {
	if common := shared(tied, doc.Value{}); len(common) > 0 {
		return common
	}
	first := tied[0].causes[0]
	either := cause{at: first.at, kind: first.kind}
	for _, b := range tied {
		c := b.causes[0]
		if len(b.causes) > 1 || c.at != first.at || c.kind != first.kind || c.kind != missingKey && c.kind != mismatch {
			return tied[0].causes
		}
		either.widen(c)
		either.known = append(either.known, without(c.known, either.known)...)
	}
	return []cause{either}
}

// shared returns the causes that every branch has, but for those at except.
func shared(branches []*branch, except doc.Value) []cause {
	common := slices.DeleteFunc(slices.Clone(branches[0].causes), func(c cause) bool { return c.at == except })
	for _, b := range branches[1:] {
		byPlace := map[doc.Value][]cause{}
		for _, c := range b.causes {
			byPlace[c.at] = append(byPlace[c.at], c)
		}
		common = slices.DeleteFunc(common, func(c cause) bool { return !slices.ContainsFunc(byPlace[c.at], c.same) })
	}
	return common
}
