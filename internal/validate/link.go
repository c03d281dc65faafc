package validate

import (
	"path"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/loader/diag"
)

// A linker reads a schema and all that it refers to.
type linker struct {
	*Compiler
	sources map[string]*source // by the URL that they were asked for under
	order   []*source
	refs    []ref                     // those not yet followed
	beside  map[doc.Value][]doc.Value // from a subschema or a reference to those that apply to the same value

	rewritten map[doc.Value]string // the JSON that v5 gets in place of a pattern

	findings []diag.Finding
	dangling []diag.Finding // references to nothing, which are errors only if they are used
	err      error
}

// A source is a schema file, or an inline schema.
type source struct {
	url   string
	root  doc.Value
	draft *jsonschema.Draft

	named   map[string]doc.Value // subschemas by their $id, or by that and an anchor
	scanned map[doc.Value]string // the base URL of each subschema
	tops    []doc.Value          // the root, and subschemas that only a reference leads to
	dynamic []doc.Value          // subschemas with a $dynamicAnchor
}

// A ref is text that names a schema.
type ref struct {
	at   doc.Value
	url  string // absolute, without the fragment
	part string // the fragment
	from *source
}

func newLinker(c *Compiler) *linker {
	return &linker{Compiler: c, sources: map[string]*source{}, beside: map[doc.Value][]doc.Value{}, rewritten: map[doc.Value]string{}}
}

func (l *linker) errorf(at doc.Value, code diag.Code, format string, args ...any) {
	l.findings = append(l.findings, at.Errorf(code, format, args...))
}

// start reads all that a setting leads to, and returns the URL of its schema.
func (l *linker) start(setting doc.Value) string {
	folder := files.FolderOf(setting)
	url := fileURL(path.Join(folder, files.ManifestName))
	if setting.Kind() == doc.String {
		name, part, _ := strings.Cut(setting.Text(), "#")
		if isRemote(name) {
			url = name
		} else if problem := files.PathProblem(name); problem != "" {
			l.errorf(setting, diag.Manifest, "%s %s", doc.Quote(name), problem)
			return ""
		} else {
			url = fileURL(path.Join(folder, name))
		}
		l.follow(ref{at: setting, url: url, part: part})
		l.findings, l.dangling = append(l.findings, l.dangling...), nil
		url += "#" + part
	} else {
		l.add(url, setting)
	}
	for len(l.refs) > 0 && l.err == nil {
		next := l.refs[0]
		l.refs = l.refs[1:]
		l.follow(next)
	}
	l.checkLoops()
	return url
}

// add enters a schema.
func (l *linker) add(url string, root doc.Value) *source {
	src := &source{
		url: url, root: root, tops: []doc.Value{root},
		named: map[string]doc.Value{}, scanned: map[doc.Value]string{},
	}
	l.sources[url], l.order = src, append(l.order, src)
	src.draft = l.draftOf(src)
	for _, c := range hugeNumbers(root) {
		l.errorf(c.at, diag.Limit, "%s", c.message)
	}
	l.scan(src, root, url)
	src.named[src.scanned[root]] = root
	if len(src.scanned) > maxSubschemas {
		l.errorf(root, diag.Limit, "the schema has more than the limit of 10,000 parts in one file")
	}
	return src
}

// open returns the source that r leads to, or nil after a finding.
func (l *linker) open(r ref) *source {
	if src := l.sources[r.url]; src != nil {
		return src
	}
	name, fault := l.locate(r)
	if fault != nil {
		l.dangling = append(l.dangling, *fault)
		return nil
	}
	file, err := l.parse(name)
	if err != nil {
		l.err = err
		return nil
	}
	l.findings = append(l.findings, file.findings...)
	switch {
	case !file.root.Exists():
		return nil
	case len(l.order) > maxSources:
		l.errorf(r.at, diag.Limit, "the schema refers to more than the limit of 2,000 other files")
		return nil
	}
	return l.add(r.url, file.root)
}

// follow finds the subschema that r names.
func (l *linker) follow(r ref) {
	if draftAt(r.url) != nil { // v5 has the meta-schemas built in
		return
	}
	src, base := r.from, r.url
	if src == nil || !src.named[base].Exists() {
		if src = l.open(r); src == nil {
			return
		}
		base = src.scanned[src.root]
	}
	target, hint := src.find(base, r.part)
	if kind := target.Kind(); kind != doc.Object && kind != doc.Bool {
		f := r.at.Errorf(diag.Schema, "%s refers to %s, not to a schema", r.at.Describe(), kind)
		if hint != "" {
			before, _, _ := strings.Cut(r.at.Text(), "#")
			f.Suggestion = before + "#" + hint
		}
		l.dangling = append(l.dangling, f)
		return
	}
	l.beside[r.at] = []doc.Value{target}
	if _, done := src.scanned[target]; !done {
		src.tops = append(src.tops, target)
		l.scan(src, target, base)
	}
}

// find returns what a fragment names in the schema whose URL is base. Failing
// that, it may return the fragment that was meant.
func (src *source) find(base, fragment string) (v doc.Value, hint string) {
	v = src.named[base]
	if fragment == "" || fragment == "/" {
		return v, ""
	}
	if fragment[0] != '/' {
		if v = src.named[base+"#"+fragment]; v.Exists() {
			return v, ""
		}
		var anchors []string
		for name := range src.named {
			if anchor, ok := strings.CutPrefix(name, base+"#"); ok {
				anchors = append(anchors, anchor)
			}
		}
		return v, suggest.Closest(fragment, anchors)
	}
	tokens := strings.Split(fragment, "/")
	for i := 1; i < len(tokens); i++ {
		next := child(v, unescapeToken(tokens[i]))
		if !next.Exists() {
			if near := suggest.Closest(unescapeToken(tokens[i]), v.Keys()); near != "" {
				tokens[i] = escapeToken(near)
				hint = strings.Join(tokens, "/")
			}
			return next, hint
		}
		v = next
	}
	return v, ""
}

// draftOf returns the draft that src is written in, by way of its "$schema".
func (l *linker) draftOf(src *source) *jsonschema.Draft {
	v := src.root.Get("$schema")
	if !v.Exists() {
		return jsonschema.Draft2020
	}
	url, _, _ := strings.Cut(v.Text(), "#")
	if draft := draftAt(url); draft != nil {
		return draft
	}
	var meta *source
	switch known := l.sources[url]; {
	case !isRemote(url) || strings.Contains(url, "//json-schema.org/"):
		f := v.Errorf(diag.Schema, "expected the address of JSON Schema draft 4, 6, 7, 2019-09 or 2020-12, found %s", v.Describe())
		f.Suggestion = suggest.Closest(url, xslices.Map(drafts(), (*jsonschema.Draft).URL))
		l.findings = append(l.findings, f)
	case known != nil && known.draft == nil: // still waiting for its own draft
		l.errorf(v, diag.Schema, `the schema loops: "$schema" leads back here and never to a draft`)
	default:
		meta = l.open(ref{at: v, url: url, from: src})
	}
	if meta == nil {
		return jsonschema.Draft2020
	}
	return meta.draft
}
