package validate

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// A Compiler compiles the schemas of one project. It is safe for concurrent use.
type Compiler struct {
	mu     sync.Mutex
	fsys   fs.FS
	parsed map[string]parsedFile // by name
	ids    map[string]string     // the file that has each $id; nil until one is looked for
}

// NewCompiler returns a compiler that reads from fsys and nowhere else.
func NewCompiler(fsys fs.FS) *Compiler {
	return &Compiler{fsys: fsys, parsed: map[string]parsedFile{}}
}

// Compile compiles the value of a "schema" key in the manifest: a file's name
// with an optional #fragment, or an inline schema. Both start at the project's
// folder. The Schema is nil if findings stopped it.
func (c *Compiler) Compile(setting doc.Value) (*Schema, []diag.Finding, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l := newLinker(c)
	url := l.start(setting)
	schema, findings, err := l.compile(url, setting)
	if schema != nil {
		for _, src := range l.order {
			schema.Sources = append(schema.Sources, src.root)
		}
		schema.Digest = sync.OnceValue(func() string {
			hash := sha256.New()
			for _, src := range l.order {
				fmt.Fprint(hash, src.url, "\x00", src.root.Raw(), "\x00")
			}
			return string(hash.Sum([]byte(url)))
		})
	}
	return schema, findings, err
}

// CompileFile is Compile for a name that no manifest holds.
func (c *Compiler) CompileFile(name string) (*Schema, []diag.Finding, error) {
	return c.Compile(nameSetting(name))
}

// nameSetting returns name as a value at the start of the file that it names.
func nameSetting(name string) doc.Value {
	file, _, _ := strings.Cut(name, "#")
	b := doc.NewBuilder(doc.NewFile(file, ""))
	b.Scalar(doc.String, doc.Span{}, name)
	return b.Doc().Root()
}

// newV5 returns a compiler that gets every document from load.
func newV5(load func(url string) ([]byte, error)) *jsonschema.Compiler {
	v5 := jsonschema.NewCompiler()
	v5.Draft = jsonschema.Draft2020
	v5.ExtractAnnotations = true
	v5.Formats["regex"] = isPattern
	v5.LoadURL = func(url string) (io.ReadCloser, error) {
		data, err := load(url)
		return io.NopCloser(bytes.NewReader(data)), err
	}
	return v5
}

// compileV5 turns v5's panics into errors. It asserts the types of keywords that
// its meta-schemas do not always cover.
func compileV5(v5 *jsonschema.Compiler, url string) (n *node, err error) {
	defer func() {
		if r := recover(); r != nil {
			n, err = nil, fmt.Errorf("%v", r)
		}
	}()
	return v5.Compile(url)
}

// compile hands what the linker has read to v5, starting at url.
func (l *linker) compile(url string, setting doc.Value) (*Schema, []diag.Finding, error) {
	if l.err != nil {
		return nil, nil, l.err
	}
	if s := l.sketched(url); s != nil {
		return s, nil, nil
	}
	v5 := newV5(l.serve)
	var refusal error
	if !diag.HasErrors(l.findings) {
		root, err := compileV5(v5, url)
		if err == nil {
			for _, f := range l.dangling { // in parts that nothing uses
				f.Severity = diag.Warning
				l.findings = append(l.findings, f)
			}
			return l.finish(v5, root), diag.Sorted(l.findings), nil
		}
		refusal = err
	}
	findings := slices.Concat(l.findings, l.dangling, l.checkKeywords(v5))
	if !diag.HasErrors(findings) {
		findings = append(findings, setting.Errorf(diag.Schema, "the schema cannot be used: %s", plainError(refusal)))
	}
	return nil, diag.Sorted(findings), nil
}

// sketched returns the schema at url if it is one faultless, plain file.
func (l *linker) sketched(url string) *Schema {
	file, part, _ := strings.Cut(url, "#")
	src := l.sources[file]
	if src == nil || len(l.order) > 1 || len(l.findings) > 0 || len(l.dangling) > 0 {
		return nil
	}
	if _, ok := survey(src.root); !ok {
		return nil
	}
	return newSketch(file, src.root).schema("#" + part)
}

func (l *linker) serve(url string) ([]byte, error) {
	src := l.sources[url]
	if src == nil {
		return nil, fmt.Errorf("no schema in the project is %s", doc.Quote(url))
	}
	data := src.root.AppendJSON(nil, l.rewritten)
	if src.root.Kind() == doc.Object && src.root.Len() > 0 && !src.root.Get("$schema").Exists() {
		// Without this, v5 turns on every vocabulary, and so asserts formats.
		data = fmt.Appendf(nil, `{"$schema":%q,%s`, src.draft.URL(), data[1:])
	}
	return data, nil
}

func (l *linker) finish(v5 *jsonschema.Compiler, root *node) *Schema {
	var anchors []*node
	for _, src := range l.order {
		for _, v := range src.dynamic {
			if n, err := compileV5(v5, src.url+"#"+pointerTo(v, src.root)); err == nil {
				anchors = append(anchors, n)
			}
		}
	}
	// No draft asserts "contentSchema", but v5 does in draft 7, on JSON that it
	// parses out of text and so past the guard against huge numbers.
	for _, n := range reach(nodes(root, anchors), edges) {
		if n.ContentSchema != nil {
			n.ContentSchema = nil
		}
	}
	return newSchema(root, anchors)
}

// checkKeywords checks each schema against its draft's meta-schema. v5 has done
// so too, but stops at the first file and does not say which it was.
func (l *linker) checkKeywords(v5 *jsonschema.Compiler) []diag.Finding {
	taken := map[diag.Location]bool{}
	for _, f := range l.findings {
		taken[f.Location] = true
	}
	var findings []diag.Finding
	for _, src := range l.order {
		meta := newSchema(v5.MustCompile(src.draft.URL()), nil)
		for _, v := range src.tops {
			for _, c := range meta.causes(v) {
				if f := c.fault(v.Doc().Root(), new(suggest.Budget)); !taken[f.Location] && !c.at.IsKey() && l.rewritten[c.at] == "" {
					findings = append(findings, f.Finding)
				}
			}
		}
	}
	return findings
}

// plainError rewords an error of v5 that nothing else has explained.
func plainError(err error) string {
	if wrapper, ok := errors.AsType[*jsonschema.SchemaError](err); ok {
		err = wrapper.Err
	}
	return doc.Shorten(strings.NewReplacer("jsonschema: ", "", projectURL, "").Replace(err.Error()), 300)
}
