package doc

import "slices"

// A Builder makes a [Doc] from values given in document order. Inside an
// object, each value must come after a call of Key.
type Builder struct {
	file  *File
	nodes []node
	arena []byte
	open  []uint32 // the containers not yet closed, innermost last
}

// NewBuilder starts a document whose spans point into file.
func NewBuilder(file *File) *Builder { return &Builder{file: file} }

// Grow makes room for n more keys and values.
func (b *Builder) Grow(n int) { b.nodes = slices.Grow(b.nodes, min(n, MaxValues)) }

// Depth returns the number of open containers. Readers hold it to [MaxDepth].
func (b *Builder) Depth() int { return len(b.open) }

// Len returns the [Value.Index] that the next value will have.
func (b *Builder) Len() int { return len(b.nodes) }

// Open starts a list or an object at a byte offset.
func (b *Builder) Open(kind Kind, start int) {
	b.add(node{kind: kind, start: uint32(start)})
	b.open = append(b.open, uint32(len(b.nodes)-1))
}

// Close ends the innermost container at a byte offset.
func (b *Builder) Close(end int) {
	last := len(b.open) - 1
	n := &b.nodes[b.open[last]]
	n.end, n.a = uint32(end), uint32(len(b.nodes))
	b.open = b.open[:last]
}

// Key adds the key of the next member.
func (b *Builder) Key(at Span, text string) { b.addText(node{kind: String, isKey: true}, at, text) }

// Scalar adds a value. Unless it is a string, text must be as JSON spells it.
func (b *Builder) Scalar(kind Kind, at Span, text string) { b.addText(node{kind: kind}, at, text) }

// Doc returns the finished document.
func (b *Builder) Doc() *Doc { return &Doc{File: b.file, nodes: b.nodes, arena: string(b.arena)} }

func (b *Builder) addText(n node, at Span, text string) {
	n.start, n.end = uint32(at.Start), uint32(at.End)
	switch raw := b.file.Source[at.Start:at.End]; {
	case raw == text:
		n.a, n.b = n.start, n.end
	case len(raw) == len(text)+2 && raw[1:len(raw)-1] == text: // in quotes
		n.a, n.b = n.start+1, n.end-1
	default:
		n.inArena, n.a = true, uint32(len(b.arena))
		b.arena = append(b.arena, text...)
		n.b = uint32(len(b.arena))
	}
	b.add(n)
}

func (b *Builder) add(n node) {
	if (len(b.nodes) >= MaxValues || len(b.arena) > MaxSize) && b.file != nil && b.file.reading != nil {
		panic(tooLarge{})
	}
	if len(b.open) > 0 {
		n.parent = b.open[len(b.open)-1]
		parent := &b.nodes[n.parent]
		n.rank = parent.b
		if !n.isKey {
			parent.b++
		}
	}
	b.nodes = append(b.nodes, n)
}

// Unopened returns a document for each of some files that are never read: an empty object.
func Unopened(names []string) []Doc {
	docs, files, empty := make([]Doc, len(names)), make([]File, len(names)), []node{{kind: Object, a: 1}}
	for i, name := range names {
		files[i].Name, docs[i].File, docs[i].nodes = name, &files[i], empty
	}
	return docs
}
