// Package validate checks values against JSON Schemas.
//
// jsonschema/v5 decides what is valid. This package stands on both sides of it.
//
// Before v5 sees a schema, a linker reads it and all that it refers to into the
// document tree. The linker alone opens files, and only those of the project.
// It refuses what would crash or stall v5: loops, huge numbers and references
// that multiply. Likewise, the work of a check is counted before it is done.
//
// Most values are valid, and v5 allocates at every step. So a prover goes first,
// over the document tree, with a plan made from v5's compiled schema. It can
// only accept: what it finds invalid or cannot decide goes to v5. A plain
// schema is even read without v5, as a sketch, and compiled at its first fault.
//
// After v5 refuses a value, an explainer turns its tree of errors into causes.
// It keeps the nearest branch of each oneOf and anyOf, joins the causes that
// come from one mistake, and phrases what is left for a designer.
//
// No other package reads v5's nodes. They ask what a schema may say at a path
// ([Schema.Fields]), what it guarantees of a value ([Place]), or for all of it
// as one document ([Schema.Export]).
package validate

import (
	"errors"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// A Schema is a compiled JSON Schema. It is safe for concurrent use.
type Schema struct {
	// Digest is the same for two schemas that a [Compiler] made of the same text.
	Digest func() string
	// Sources are the top of the schema that a [Compiler] read, and of each file that it refers to.
	Sources []doc.Value

	root    *node
	anchors []*node // those with a $dynamicAnchor, which no edge need lead to; outermost first

	// compiled gives v5's own compilation if root is from a sketch, and is else nil.
	compiled func() (*Schema, error)

	plan           func() *plan
	byLocation     func() map[string]*node
	isSmall        func() bool // no value can make a check costly
	namesEditorKey func() bool // "$schema" is one of its fields
	namesType      func() bool // "$type" is a field anywhere in it
}

func newSchema(root *node, anchors []*node) *Schema {
	s := &Schema{root: root, anchors: anchors}
	s.plan = sync.OnceValue(func() *plan { return newPlan(root) })
	s.namesEditorKey = sync.OnceValue(func() bool { return slices.Contains(s.Fields(doc.Path{}), "$schema") })
	s.namesType = sync.OnceValue(s.findTypeField)
	s.isSmall = sync.OnceValue(s.measure)
	s.byLocation = sync.OnceValue(func() map[string]*node {
		index := map[string]*node{}
		for _, n := range reach(nodes(root, anchors), edges) {
			index[n.Location] = n
		}
		return index
	})
	return s
}

// A Fault is a finding about a value that does not fit its schema.
type Fault struct {
	diag.Finding

	// Invalid leads from the checked value to those that this fault makes
	// untrustworthy: the faulty value, the place of a missing key, or both a
	// misspelt key and the one meant.
	Invalid []doc.Path

	// Allowed lists the keys that could stand in place of an unknown one.
	Allowed []string
}

// Check returns what is wrong with v, in document order. Paths start at v.
func (s *Schema) Check(v doc.Value) []Fault {
	if s.proves(v) {
		return nil
	}
	causes := s.causes(v)
	if len(causes) == 0 {
		return nil
	}
	var hints suggest.Budget
	return xslices.Map(causes, func(c cause) Fault { return c.fault(v, &hints) })
}

// causes has v5 check v, and explains its answer.
func (s *Schema) causes(v doc.Value) []cause {
	if s.compiled != nil {
		compiled, err := s.compiled()
		if err != nil {
			return []cause{{at: v, message: "this cannot be checked: " + plainError(err)}}
		}
		return compiled.causes(v)
	}
	causes := hugeNumbers(v)
	instance := withZeros(v, causes).Any()
	s.hideTags(v, instance)
	if members, ok := instance.(map[string]any); ok && s.hasEditorKey(v) {
		delete(members, "$schema")
	}
	if !s.affordable(v, instance) {
		return []cause{{at: v, kind: pastLimit, message: "checking this would take too many steps: " +
			"the schema tries several alternatives at every level of nesting"}}
	}
	err := s.root.Validate(instance)
	if err == nil {
		return causes
	}
	refusal, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return []cause{{at: v, message: "this cannot be checked: its schema refers to itself in an endless loop"}}
	}
	e := explainer{Schema: s, top: v}
	return e.reduce(slices.DeleteFunc(append(causes, e.explain(refusal)...), func(c cause) bool { return s.hides(c.at) || c.isOmission() }))
}

// hasEditorKey reports whether v is a whole file that names its schema for an
// editor, in a key that the schema itself has no opinion on.
func (s *Schema) hasEditorKey(v doc.Value) bool {
	return v.Index() == 0 && v.Get("$schema").Kind() == doc.String && !s.namesEditorKey()
}

// hugeNumbers reports the numbers in v that v5 would panic or stall on.
func hugeNumbers(v doc.Value) []cause {
	var causes []cause
	for w := range v.All() {
		if w.Kind() != doc.Number {
			continue
		}
		if _, err := w.Num(); err != nil {
			causes = append(causes, cause{at: w, kind: pastLimit, message: w.Describe() + " cannot be used: " + err.Error()})
		}
	}
	return causes
}

// withZeros returns v with 0 in place of each huge number, so that the rest of
// it can still be checked.
func withZeros(v doc.Value, huge []cause) doc.Value {
	if len(huge) == 0 {
		return v
	}
	zeros := make(map[doc.Value]string, len(huge))
	for _, c := range huge {
		zeros[c.at] = "0"
	}
	d, fault := doc.ParseJSON(doc.NewFile("", string(v.AppendJSON(nil, zeros))), doc.Strict)
	if fault != nil {
		return doc.Value{}
	}
	return d.Root()
}
