package project

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
)

// First returns the place that first writes e, which a mod may have patched since.
func (e *Entry) First() *Entry {
	if e.Written == nil {
		return e
	}
	return e.Written[0]
}

// Writer returns the one of e's Written that holds a value, or nil if e only
// inherits it. An entry that needs no resolving is its own.
func (e *Entry) Writer(v doc.Value) *Entry {
	if e.Written == nil {
		return e
	}
	v = v.Origin().Member()
	if i := slices.IndexFunc(e.Written, func(w *Entry) bool { return w.Value.Contains(v) }); i >= 0 {
		return e.Written[i]
	}
	return nil
}

// IsOperated reports whether one of e's values is what an operator has made of another.
func (e *Entry) IsOperated(v doc.Value) bool {
	w := e.Writer(v)
	return v.Invented() && (v.Kind() < doc.List || w != nil && slices.ContainsFunc(e.Kind.Setting.Inheritance.Operands(w.Value),
		func(operand doc.Value) bool { return operand.Contains(v.Origin()) }))
}

// TopOf returns the value of e that holds v: the resolved one, or one that is written.
func (e *Entry) TopOf(v doc.Value) doc.Value {
	if w := e.Writer(v); w != nil && !e.Value.Contains(v.Member()) {
		return w.Value
	}
	return e.Value
}
