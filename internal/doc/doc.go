// Package doc is the one tree that every file is read into.
//
// A [Doc] keeps its source text and one flat slice of nodes in document order.
// The nodes hold no pointers, so a file costs a few allocations and nothing to
// the garbage collector. Every node has its byte span, which gives findings
// their positions and lets an edit change only the bytes that it means to.
// Numbers stay text until someone computes with them.
//
// A [Value] is a handle to a node. A [Path] selects values. A [Composer] makes one
// document from the values of several.
package doc

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/num"
)

// Limits on what is read.
const (
	MaxSize   = 256 << 20  // bytes in a file
	MaxValues = 25_000_000 // values and keys in a file
	MaxDepth  = 128        // lists and objects inside each other

	MaxFindings = 250_000 // in a file, and in a project; each takes up to 3 KB
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value. Absent is the kind of the zero [Value].
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Object
)

// String names the kind as a message would: "a number", "text".
func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// A Doc is a file that has been read. It is safe for concurrent use.
type Doc struct {
	*File
	nodes []node
	arena string // the text of scalars that differ from their source, as after an escape

	// These are set if a [Composer] made the document, which then has no file.
	origins []origin // of each node
	sources []*Doc   // that they are in

	distinct atomic.Bool // DuplicateKeys has found none, which spares others the search
	indexes  sync.Map    // an *index for each wide node that has been searched

	firstOnce sync.Once
	first     map[source]uint32 // the first node to have it; made when a copy is located
}

// An object's members follow it as key, value, key, value.
type node struct {
	start, end uint32 // span in the source
	parent     uint32
	rank       uint32 // place among the parent's items or members
	a, b       uint32 // a scalar's text, from a to b; a container's end in nodes, and length
	kind       Kind
	isKey      bool
	inArena    bool
	invented   bool // by a [Composer]: its origin only gives it a place
}

// Root returns the file's top value.
func (d *Doc) Root() Value { return Value{d, 0} }

// At returns the value whose [Value.Index] is i.
func (d *Doc) At(i uint32) Value { return Value{d, i} }

// after returns the index that follows node i and all that it holds.
func (d *Doc) after(i uint32) uint32 {
	if n := &d.nodes[i]; n.kind >= List {
		return n.a
	}
	return i + 1
}

func (d *Doc) text(i uint32) string {
	n := &d.nodes[i]
	if n.inArena {
		return d.arena[n.a:n.b]
	}
	return d.Source[n.a:n.b]
}

// A Value is a node of a document, or the key of a member. Values are
// comparable. The zero Value is absent, and reading from it gives zero results,
// so lookups can be chained.
type Value struct {
	doc *Doc
	i   uint32
}

// Doc returns the parsed document whose file wrote v.
func (v Value) Doc() *Doc { return v.Origin().doc }

// Tree returns the document in which v is [Doc.At] its index. Unless v is composed,
// that is its Doc.
func (v Value) Tree() *Doc { return v.doc }

// Index returns v's place in document order.
func (v Value) Index() uint32 { return v.i }

// Exists reports whether v is not absent.
func (v Value) Exists() bool { return v.doc != nil }

// Kind returns v's type. A key is a [String].
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Absent
	}
	return v.doc.nodes[v.i].kind
}

// IsKey reports whether v is the key of a member.
func (v Value) IsKey() bool { return v.doc != nil && v.doc.nodes[v.i].isKey }

// Span returns where v stands in the source, quotes and brackets included.
func (v Value) Span() Span {
	if v.doc == nil {
		return Span{}
	}
	n := &v.doc.nodes[v.i]
	return Span{int(n.start), int(n.end)}
}

// Raw returns v's source text.
func (v Value) Raw() string {
	if v.doc == nil {
		return ""
	}
	s := v.Span()
	return v.Doc().Source[s.Start:s.End]
}

// Text returns a string's content, or another scalar as JSON spells it.
// For anything else it returns "".
func (v Value) Text() string {
	if k := v.Kind(); k == Absent || k >= List {
		return ""
	}
	return v.doc.text(v.i)
}

// Bool reports whether v is true.
func (v Value) Bool() bool { return v.Kind() == Bool && v.Text() == "true" }

// Num returns a number's exact value.
func (v Value) Num() (num.Rat, error) {
	if v.Kind() != Number {
		return num.Rat{}, num.ErrSyntax
	}
	return num.Parse(v.Text())
}

// Len returns the number of a list's items or an object's members.
func (v Value) Len() int {
	if v.Kind() < List {
		return 0
	}
	return int(v.doc.nodes[v.i].b)
}

// Size returns the number of values and keys that v is made of.
func (v Value) Size() int {
	if v.doc == nil {
		return 0
	}
	return int(v.doc.after(v.i) - v.i)
}

// Get returns the first member of an object that has the given key. Over many
// calls it takes constant time, however wide the object is.
func (v Value) Get(key string) Value {
	if v.Kind() != Object {
		return Value{}
	}
	d := v.doc
	if x := v.index(); x != nil {
		if i, ok := x.members[key]; ok {
			return Value{d, i}
		}
		return Value{}
	}
	for i, end := v.i+1, d.nodes[v.i].a; i < end; i = d.after(i + 1) {
		if d.text(i) == key {
			return Value{d, i + 1}
		}
	}
	return Value{}
}

// Item returns item i of a list. Like Get, it takes constant time over many calls.
func (v Value) Item(i int) Value {
	if v.Kind() != List || i < 0 || i >= v.Len() {
		return Value{}
	}
	if x := v.index(); x != nil {
		return x.items[i]
	}
	at := v.i + 1
	for range i {
		at = v.doc.after(at)
	}
	return Value{v.doc, at}
}

// Items yields a list's items with their indexes.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != List {
			return
		}
		d := v.doc
		for n, i, end := 0, v.i+1, d.nodes[v.i].a; i < end; n, i = n+1, d.after(i) {
			if !yield(n, Value{d, i}) {
				return
			}
		}
	}
}

// Members yields an object's keys and values in the file's order, duplicates
// included.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		d := v.doc
		for i, end := v.i+1, d.nodes[v.i].a; i < end; i = d.after(i + 1) {
			if !yield(d.text(i), Value{d, i + 1}) {
				return
			}
		}
	}
}

// Children yields a list's items or an object's values.
func (v Value) Children() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() < List {
			return
		}
		d, skip := v.doc, uint32(0)
		if v.Kind() == Object {
			skip = 1
		}
		for i, end := v.i+1+skip, d.nodes[v.i].a; i < end; i = d.after(i) + skip {
			if !yield(Value{d, i}) {
				return
			}
		}
	}
}

// OneOrMany yields a list's items, or else v itself if it exists. It reads a
// setting that takes "one, or a list".
func (v Value) OneOrMany() iter.Seq[Value] {
	if v.Kind() == List || !v.Exists() {
		return v.Children()
	}
	return func(yield func(Value) bool) { yield(v) }
}

// All yields v and every value inside it, without keys, in document order.
func (v Value) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.doc == nil || !yield(v) {
			return
		}
		for i, end := v.i+1, v.doc.after(v.i); i < end; i++ {
			if !v.doc.nodes[i].isKey && !yield(Value{v.doc, i}) {
				return
			}
		}
	}
}

// Keys returns an object's keys in the file's order.
func (v Value) Keys() []string {
	keys := make([]string, 0, v.Len())
	for key := range v.Members() {
		keys = append(keys, key)
	}
	return keys
}

// Parent returns the list or object that holds v.
func (v Value) Parent() Value {
	if v.i == 0 {
		return Value{}
	}
	return Value{v.doc, v.doc.nodes[v.i].parent}
}

// Rank returns v's place among its parent's items or members, from 0.
func (v Value) Rank() int {
	if v.doc == nil {
		return 0
	}
	return int(v.doc.nodes[v.i].rank)
}

// Key returns the key of the member that v is the key or the value of.
func (v Value) Key() Value {
	switch {
	case v.IsKey():
		return v
	case v.Parent().Kind() == Object:
		return Value{v.doc, v.i - 1}
	}
	return Value{}
}

// Member returns the value that the key v introduces, or v if it is no key.
func (v Value) Member() Value {
	if v.IsKey() {
		return Value{v.doc, v.i + 1}
	}
	return v
}

// Contains reports whether w is v or lies inside it.
func (v Value) Contains(w Value) bool {
	return v.doc != nil && v.doc == w.doc && v.i <= w.i && w.i < v.doc.after(v.i)
}

// ID returns v as ids are compared: a string's content, or a number's plainest
// spelling, so that 1, 1.0 and "1" are one id. Other values are not ids.
func (v Value) ID() (id string, ok bool) {
	switch v.Kind() {
	case String:
		return v.Text(), true
	case Number:
		if text := v.Text(); !strings.HasSuffix(text, "0") && !strings.ContainsAny(text, "eE") && IsNumber(text) {
			return text, true // it is as plain as can be
		}
		if n, err := v.Num(); err == nil {
			return n.String(), true
		}
		return v.Text(), true
	default:
		return "", false
	}
}

// IsNumericID reports whether an id is the same when written as a number, which
// "007" and "1.10" are not.
func IsNumericID(id string) bool {
	if !IsNumber(id) {
		return false
	}
	n, err := num.Parse(id)
	return err == nil && n.String() == id
}
