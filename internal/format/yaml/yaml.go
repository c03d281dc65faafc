// Package yaml reads YAML into a document with byte spans, and writes its scalars.
package yaml

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// maxExpansions bounds the values that the aliases of a file stand for.
const maxExpansions = 1_000_000

// maxNodes bounds the library's tree, which takes about 200 bytes for each.
const maxNodes = 10_000_000

// mostNodes bounds the values and keys in a text, by the signs that could introduce them.
func mostNodes(text string) (n int) {
	for _, sign := range "::,,{{??-[" { // twice where a key and a value may follow
		n += strings.Count(text, string(sign))
	}
	return max(n, strings.Count(text, "\n"), strings.Count(text, "\r")) // each line is indexed too
}

// Read reads YAML 1.2. Several documents make one list, and so do none.
//
// An alias is read as a copy that keeps the spans of its anchor. So a fault in
// it has one place however often it is used, and an edit lands on the anchor.
func Read(file *doc.File) (*doc.Doc, []diag.Finding) {
	d, findings := readQuickly(file)
	if d == nil {
		if d, findings = readFully(file); d == nil {
			return nil, findings
		}
	}
	return d, diag.Sorted(append(findings, d.DuplicateKeys()...))
}

// readFully reads any YAML, through the library.
func readFully(file *doc.File) (*doc.Doc, []diag.Finding) {
	r := reader{Builder: doc.NewBuilder(file), locator: newLocator(file), open: map[*yaml.Node]bool{}}
	if mostNodes(file.Source) > maxNodes {
		return nil, []diag.Finding{file.Errorf(doc.Span{}, diag.Limit,
			"the file may have more than %d million values, keys or lines, the limit for YAML with anchors, several documents or a syntax error; split it", maxNodes/1_000_000)}
	}
	if r.documents(); r.fault != nil {
		return nil, []diag.Finding{*r.fault}
	}
	return r.Doc(), r.findings
}

// Sniff reports whether a file starts with comments, and then a key or an item.
func Sniff(head []byte) bool { return firstKey().Match(head) }

var firstKey = lazy.Pattern(`^(\s*(#.*|---\s*)\n)*\s*(- )?[\w.-]+:\s`)

// A reader copies the library's tree into a document. Its methods do
// nothing more once fault is set.
type reader struct {
	*doc.Builder
	*locator
	fault    *diag.Finding
	findings []diag.Finding

	open          map[*yaml.Node]bool // the anchors that are being read
	alias         *yaml.Node          // the outermost alias that is being read
	values, bytes int                 // copied for aliases so far
}

func (r *reader) fail(n *yaml.Node, code diag.Code, format string, args ...any) {
	if r.fault == nil {
		r.fault = new(r.file.Errorf(r.span(n), code, format, args...))
	}
}

func (r *reader) documents() {
	decoder := yaml.NewDecoder(strings.NewReader(mask(strings.TrimPrefix(r.file.Source, doc.BOM))))
	var tops []*yaml.Node
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.fault = new(r.explain(err))
			return
		}
		top := document.Content[0]
		if r.measure(top); !r.isBlank(top) {
			tops = append(tops, top)
		}
	}
	r.readAnchors(tops)
	r.Grow(likelySize(r.file.Source))
	if len(tops) == 1 {
		r.value(tops[0])
		return
	}
	r.Open(doc.List, 0)
	for _, top := range tops {
		if top.Kind != yaml.SequenceNode {
			r.value(top)
			continue
		}
		for _, item := range top.Content {
			r.value(item)
		}
	}
	r.Close(len(r.file.Source))
}

// visit calls read with n, or with what n is an alias of, within the limits.
func (r *reader) visit(n *yaml.Node, read func(*yaml.Node)) {
	if n.Kind == yaml.AliasNode {
		if r.open[n.Alias] {
			r.fail(n, diag.Syntax, "*%s is inside its own anchor, so it would never end", n.Value)
		}
		if r.alias == nil {
			r.alias = n
			defer func() { r.alias = nil }()
		}
		n = n.Alias
	}
	if r.alias != nil {
		r.values, r.bytes = r.values+1, r.bytes+len(n.Value)
		if r.values > maxExpansions {
			r.fail(r.alias, diag.Limit, "the aliases in this file expand to more than a million values")
		} else if r.bytes > doc.MaxSize {
			r.fail(r.alias, diag.Limit, "the aliases in this file expand to more than %d MiB of text", doc.MaxSize>>20)
		}
	}
	if r.fault != nil {
		return
	}
	if n.Anchor != "" {
		r.open[n] = true
		defer delete(r.open, n)
	}
	read(n)
}

func (r *reader) value(n *yaml.Node) {
	r.visit(n, func(n *yaml.Node) {
		switch at := r.span(n); {
		case n.Kind == yaml.ScalarNode && r.tags[n] == tag{}:
			kind, text := r.scalar(n)
			r.Scalar(kind, at, text)
		case r.Depth() >= doc.MaxDepth:
			r.fail(n, diag.Limit, "lists and objects are nested more than %d deep", doc.MaxDepth)
		case n.Kind == yaml.SequenceNode:
			r.Open(doc.List, at.Start)
			for _, item := range n.Content {
				r.value(item)
			}
			r.Close(at.End)
		default:
			r.Open(doc.Object, at.Start)
			r.members(n, r.typeMember(n), 0)
			r.Close(at.End)
		}
	})
}

// members adds those of a mapping's members whose keys are not taken. Its own
// keys win over merged ones, and an earlier merge wins over a later one.
func (r *reader) members(n *yaml.Node, taken map[string]bool, merges int) {
	keys := make([]string, len(n.Content)/2)
	var merge *yaml.Node
	for i := range keys {
		switch key := n.Content[2*i]; {
		case !isMergeKey(key):
			r.visit(key, func(key *yaml.Node) { keys[i] = r.keyText(key) })
		case merge != nil:
			f := r.file.Errorf(r.span(key), diag.DuplicateKey, `the key "<<" is here twice; to merge several, write <<: [*a, *b]`)
			f.Related = []diag.Note{{Location: r.file.Locate(r.span(merge)), Message: "it is first given here"}}
			r.findings = append(r.findings, f)
		default:
			merge = key
		}
	}
	hidden := make([]bool, len(keys))
	if taken == nil && merge != nil {
		taken = map[string]bool{}
	}
	if taken != nil {
		for i, key := range keys {
			hidden[i] = taken[key]
		}
		for i, key := range keys {
			taken[key] = taken[key] || !isMergeKey(n.Content[2*i])
		}
	}
	for i, text := range keys {
		switch key, value := n.Content[2*i], n.Content[2*i+1]; {
		case r.fault != nil:
			return
		case isMergeKey(key):
			r.merge(value, taken, merges+1)
		case !hidden[i]:
			if key.Kind == yaml.AliasNode {
				key = key.Alias
			}
			r.Key(r.span(key), text)
			r.value(value)
		}
	}
}

func (r *reader) merge(from *yaml.Node, taken map[string]bool, merges int) {
	r.visit(from, func(n *yaml.Node) {
		switch {
		case merges > doc.MaxDepth:
			r.fail(from, diag.Limit, "merges are nested more than %d deep", doc.MaxDepth)
		case n.Kind == yaml.MappingNode:
			r.members(n, taken, merges)
		case n.Kind == yaml.SequenceNode:
			for _, item := range n.Content {
				r.merge(item, taken, merges+1)
			}
		default:
			r.fail(from, diag.Syntax, `"<<" merges an object or a list of objects, not %s`, doc.Quote(n.Value))
		}
	})
}

func isMergeKey(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!merge" }

func isPlain(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style&^yaml.TaggedStyle == 0
}

func isEmpty(n *yaml.Node) bool { return isPlain(n) && n.Value == "" }

func (s *locator) isBlank(n *yaml.Node) bool { return isEmpty(n) && s.tags[n] == tag{} }

// dashMask is one column wide, like the dash that it hides. It is a
// noncharacter, which Unicode keeps out of files for such uses.
const dashMask = "\ufdd0"

// mask hides from the library two things that it refuses and games' readers
// take: the 1.2 directive, and a lone dash in brackets, as in [-, A]. Every
// line and column stays as it is.
func mask(text string) string {
	text = strings.ReplaceAll("\n"+text, "\n%YAML 1.2", "\n%YAML 1.1")[1:]
	var masked strings.Builder
	for {
		before, after, found := strings.Cut(text, "-")
		masked.WriteString(before)
		if !found {
			return masked.String()
		}
		if before != "" && after != "" && strings.ContainsAny(before[len(before)-1:], "[{, \t\n") && strings.ContainsAny(after[:1], ",]}") {
			masked.WriteString(dashMask)
		} else {
			masked.WriteByte('-')
		}
		text = after
	}
}

func unmask(value string) string { return strings.ReplaceAll(value, dashMask, "-") }
