// Package ref finds the ids in a document. A kind has [Field]s for its entries, and
// "saves" has them for players' saves.
package ref

import (
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// A Field is a place where references are held. Several may share a path.
type Field struct {
	Setting doc.Value // the key that writes Path
	Path    doc.Path
	Kinds   []string // the id may be of any of these
	Allow   []string // values that mean "none"
	Form
	PatternAt doc.Value

	When    *expr.Program // over value, parent and self; may be nil
	By      *By           // nil if targets are found by their ids
	Ignore  []string      // globs of the ids that need not exist
	Acyclic bool
	Parents bool // it names what its entry inherits from, which may be abstract
	ToFiles bool // one of the kinds has files for entries

	// One id or a list of them takes two fields, "a" and "a[*]". The first has
	// OrList, and the second OrOne.
	OrList, OrOne bool
}

// By says what stands for a target in place of its id. A [Use] has that as its ID.
type By struct {
	At    doc.Value
	Index bool     // the target's place in its kind, from 0
	Path  doc.Path // or else a value in it
}

// ByIndex reports whether the field holds places in a kind.
func (f *Field) ByIndex() bool { return f.By != nil && f.By.Index }

// Index returns the place that an id stands for in such a field, or -1.
func Index(id string) int {
	if i, err := strconv.Atoi(id); err == nil && i >= 0 && strconv.Itoa(i) == id {
		return i
	}
	return -1
}

// Text returns a scalar as a field reads it: an id, or else true, false or null.
func Text(v doc.Value) string {
	if id, ok := v.ID(); ok {
		return id
	}
	return v.Text()
}

// Known reports whether a field may hold an id. If not, it may suggest another.
type Known func(field *Field, id string) (ok bool, suggestion string)

// A Use is one reference.
type Use struct {
	At        doc.Value
	ID        string   // that it stands for
	Text      string   // as written: all of At's
	In, Whole doc.Span // of Text: what gives ID, and all that the pattern matched

	// Implied says that Text is not At's, but the id of the entry that At stands
	// for, as when that comes from a file's name.
	Implied bool
}

// WrongType reports whether a list, an object, true or false stands where the
// id should be.
func (u Use) WrongType() bool {
	return u.At.Kind() != doc.String && u.At.Kind() != doc.Number && !u.Implied
}

// Span returns where the id stands: the whole value, or the part that a
// pattern picked.
func (u Use) Span() doc.Span {
	if u.Implied || u.In == (doc.Span{End: len(u.Text)}) {
		return u.At.Span()
	}
	at, _ := u.At.TextSpan(u.In.Start, u.In.End)
	return at
}

// With returns the use's text with another part in place of In.
func (u Use) With(part string) string { return u.Text[:u.In.Start] + part + u.Text[u.In.End:] }

// Respell returns what to write in place of a use's In so that it stands for
// another id, if any text does.
func (f *Field) Respell(u Use, id string) (part string, ok bool) {
	part, ok = f.Form.Respell(u.Text, u.In, id)
	return part, ok && !slices.Contains(f.Allow, part) && !slices.Contains(f.Allow, u.With(part))
}

// Allows reports whether a value stands for "none".
func (f *Field) Allows(v doc.Value) bool {
	return v.Kind() == doc.Null || v.IsUnset() || len(f.Allow) > 0 && v.Kind() < doc.List && slices.Contains(f.Allow, Text(v))
}

// Ignores reports whether an id need not exist.
func (f *Field) Ignores(id string) bool {
	return slices.ContainsFunc(f.Ignore, func(glob string) bool { return doublestar.MatchUnvalidated(glob, id) })
}

// Holds evaluates the field's "when".
func (f *Field) Holds(value expr.Value, parent, root doc.Value) (bool, error) {
	if f.When == nil {
		return true, nil
	}
	return new(expr.Machine).Bool(f.When, value, expr.FromDoc(parent), expr.FromDoc(root))
}

// Parent returns what "when" knows as the parent of a value: what holds it, or for
// any item of a list, what holds the list.
func (f *Field) Parent(v doc.Value) doc.Value {
	parent, steps := v.Parent(), f.Path.Steps
	if parent.Kind() == doc.List && len(steps) > 1 && steps[len(steps)-1].IsWildcard() {
		return parent.Parent()
	}
	return parent
}

// takes reports whether a value that the path selects is the field's. A "when" that
// cannot be computed is the check's to report.
func (f *Field) takes(v, root doc.Value) bool {
	if f.OrList && v.Kind() == doc.List {
		return false
	}
	if f.When == nil {
		return true
	}
	holds, _ := f.Holds(expr.FromDoc(v), f.Parent(v), root)
	return holds
}

// Values yields the values under root that the field reads.
func (f *Field) Values(root doc.Value) iter.Seq[doc.Value] {
	return func(yield func(doc.Value) bool) {
		for v := range f.Path.Select(root) {
			if f.takes(v, root) && !yield(v) {
				return
			}
		}
	}
}

// Uses yields the references that the field makes under root, in order.
func (f *Field) Uses(root doc.Value) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for v := range f.Path.Select(root) {
			if f.takes(v, root) && !f.Allows(v) && !f.read(Use{At: v, Text: Text(v)}, yield) {
				return
			}
		}
	}
}

// List returns the path to the list whose items the field's path selects, if it does.
func (f *Field) List() (list doc.Path, ok bool) {
	steps := f.Path.Steps
	last := len(steps) - 1
	if last < 0 || steps[last].Op != doc.AnyItem || steps[last].Deep || f.Path.Keys {
		return list, false
	}
	return doc.Path{Steps: steps[:last]}, true
}

// LoneUses yields the ids that stand where a path such as "skills[*]" expects a
// list, unless another field is for them.
func (f *Field) LoneUses(root doc.Value) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		list, ok := f.List()
		if !ok || f.OrOne {
			return
		}
		for v := range list.Select(root) {
			use := Use{At: v, Text: Text(v)}
			if !use.WrongType() && use.Text != "" && f.takes(v, root) && !f.Allows(v) && !f.read(use, yield) {
				return
			}
		}
	}
}

// UsesOfID yields the references that the field makes from the id of the entry root.
// The id comes from at, which need not contain it.
func (f *Field) UsesOfID(id string, at, root doc.Value) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if holds, _ := f.Holds(expr.String(id), root, root); holds && !slices.Contains(f.Allow, id) {
			f.read(Use{At: at, Text: id, Implied: at == root || Text(at) != id}, yield)
		}
	}
}

// Read yields the references that one value of the field makes. Null, an allowed
// value and one that the pattern misses make none.
func (f *Field) Read(v doc.Value) iter.Seq[Use] {
	return func(yield func(Use) bool) { _ = f.Allows(v) || f.read(Use{At: v, Text: Text(v)}, yield) }
}

// read yields a copy of u for each id in its text.
func (f *Field) read(u Use, yield func(Use) bool) (more bool) {
	if f.Form == (Form{}) || u.WrongType() {
		u.ID, u.In.End, u.Whole.End = f.clean(u.Text), len(u.Text), len(u.Text)
		return f.Pattern != nil || yield(u)
	}
	for m := range f.Matches(u.Text) {
		u.ID, u.In, u.Whole = f.clean(m.ID), m.In, m.Whole
		if !slices.Contains(f.Allow, u.Text[m.In.Start:m.In.End]) && !yield(u) {
			return false
		}
	}
	return true
}

// clean takes "./", "../" and doubled slashes out of a file's path.
func (f *Field) clean(id string) string {
	if f.ToFiles && (strings.Contains(id, "./") || strings.Contains(id, "//")) && !strings.Contains(id, "://") {
		return path.Clean(id)
	}
	return id
}
