package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Composer makes a document from values of others, which may be of many files.
//
// Such a document is read as any other is. But each of its values has an origin, a
// value of a parsed file, and answers with that one's file, span and source. So a
// finding about it points to where it is written, and an edit goes there.
//
// Values are given in document order, as to a [Builder].
type Composer struct {
	b       Builder
	origins []origin
	sources []*Doc
	places  map[*Doc]uint32 // in sources
	last    uint32          // the place that was last asked for
}

// An origin is a [Value] without its pointer, which the garbage collector would have to follow.
type origin struct{ source, i uint32 }

// originOf returns v's origin, and enters its document among the sources.
func (c *Composer) originOf(v Value) origin {
	v = v.Origin()
	if len(c.sources) == 0 || c.sources[c.last] != v.doc {
		var known bool
		if c.last, known = c.places[v.doc]; !known {
			if c.places == nil {
				c.places = map[*Doc]uint32{}
			}
			c.last, c.sources = uint32(len(c.sources)), append(c.sources, v.doc)
			c.places[v.doc] = c.last
		}
	}
	return origin{c.last, v.i}
}

// Grow makes room for n more values and keys.
func (c *Composer) Grow(n int) {
	c.b.Grow(n)
	c.origins = slices.Grow(c.origins, n)
}

// Open starts a list or an object that no file writes. It is located at a value.
func (c *Composer) Open(kind Kind, at Value) {
	c.add(node{kind: kind, invented: true}, at, "")
	c.b.open = append(c.b.open, uint32(c.b.Len()-1))
}

// Close ends the innermost list or object.
func (c *Composer) Close() { c.b.Close(int(c.b.nodes[c.b.open[len(c.b.open)-1]].end)) }

// Label adds a key that no file writes. It is located at a value, and cannot be edited.
func (c *Composer) Label(text string, at Value) {
	c.add(node{kind: String, isKey: true, invented: true}, at, text)
}

// Scalar adds a number or a text that has been worked out. It is located at a value.
func (c *Composer) Scalar(kind Kind, text string, at Value) {
	c.add(node{kind: kind, invented: true}, at, text)
}

// Key adds a key that is a scalar's text after a prefix, which may be "".
func (c *Composer) Key(prefix string, v Value) {
	c.add(node{kind: String, isKey: true}, v, prefix+v.Text())
}

// Copy adds a value and all that it holds. A key is added as a string.
func (c *Composer) Copy(v Value) {
	if c.add(node{kind: v.Kind()}, v, v.Text()); v.Kind() < List {
		return
	}
	// What it holds keeps its order, so every index moves by the same amount.
	top := uint32(c.b.Len() - 1)
	shift := top - v.i
	for i := v.i + 1; i < v.doc.after(v.i); i++ {
		n := v.doc.nodes[i]
		if n.parent += shift; n.kind >= List {
			n.a += shift
		} else {
			c.store(&n, v.doc.text(i))
		}
		c.b.nodes, c.origins = append(c.b.nodes, n), append(c.origins, c.originOf(Value{v.doc, i}))
	}
	c.b.nodes[top].a, c.b.nodes[top].b = uint32(c.b.Len()), uint32(v.Len())
}

// Root returns the top value of the finished document, and leaves c empty for another.
func (c *Composer) Root() Value {
	d := &Doc{File: new(File), nodes: c.b.nodes, arena: string(c.b.arena), origins: c.origins, sources: c.sources}
	c.b.nodes, c.b.arena, c.origins, c.sources = nil, c.b.arena[:0], nil, nil
	clear(c.places)
	return d.Root()
}

func (c *Composer) store(n *node, text string) {
	n.inArena, n.a = true, uint32(len(c.b.arena))
	c.b.arena = append(c.b.arena, text...)
	n.b = uint32(len(c.b.arena))
}

func (c *Composer) add(n node, from Value, text string) {
	at := &from.doc.nodes[from.i]
	n.start, n.end, n.invented = at.start, at.end, n.invented || at.invented
	if n.kind < List {
		c.store(&n, text)
	}
	c.b.add(n)
	c.origins = append(c.origins, c.originOf(from))
}

// Prefixed returns a scalar as it reads after a prefix, as a key does whose full
// name starts with those of the objects around it.
func (v Value) Prefixed(prefix string) Value {
	if prefix == "" {
		return v
	}
	var c Composer
	c.add(node{kind: String}, v, prefix+v.Text())
	return c.Root()
}

// Origin returns the value of a parsed file that a composed value stands for. Any
// other value is its own origin.
func (v Value) Origin() Value {
	if v.doc == nil || v.doc.origins == nil {
		return v
	}
	at := v.doc.origins[v.i]
	return Value{v.doc.sources[at.source], at.i}
}

// Invented reports whether v is a composed value that no file writes, and whose origin
// only gives it a place.
func (v Value) Invented() bool { return v.doc != nil && v.doc.nodes[v.i].invented }

// Parsed returns the parsed documents that d is made of: d itself, unless it is composed.
func (d *Doc) Parsed() []*Doc {
	if d.origins == nil {
		return []*Doc{d}
	}
	return slices.Clip(d.sources)
}

// Trace returns an edit that puts text in place of a part of v's text, as an edit
// of v's origin.
func (v Value) Trace(part Span, text string) (origin Value, _ Span, _ string, err error) {
	if origin = v.Origin(); origin == v {
		return v, part, text, nil
	}
	if v.Invented() {
		return origin, part, text, errors.New("no file has this as text; make the change by hand")
	}
	prefix := strings.TrimSuffix(v.Text(), origin.Text())
	if part.Start < len(prefix) {
		var kept bool
		if text, kept = strings.CutPrefix(text, prefix[part.Start:]); !kept || part.End < len(prefix) {
			return origin, part, text, fmt.Errorf("only what follows %s is written here; move it by hand", Quote(prefix))
		}
	}
	return origin, Span{max(part.Start-len(prefix), 0), part.End - len(prefix)}, text, nil
}

// Literal returns the source to put in place of a scalar or a key, so that it reads
// as the given text. Its error says why the place cannot be edited.
func (v Value) Literal(text string) (string, error) {
	origin, _, text, err := v.Trace(Span{End: len(v.Text())}, text)
	if err != nil {
		return "", err
	}
	return origin.doc.Literal(origin, text)
}

// composedTextSpan is [Value.TextSpan] for a composed value.
func (v Value) composedTextSpan(start, end int) (at Span, exact bool) {
	origin := v.Origin()
	prefix := len(v.Text()) - len(origin.Text())
	if v.Invented() || start < prefix {
		return v.Span(), false
	}
	return origin.TextSpan(start-prefix, end-prefix)
}
