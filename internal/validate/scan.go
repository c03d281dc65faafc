package validate

import (
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// Limits on a schema.
const (
	maxSubschemas = 10_000  // in one file; v5's time to compile grows with their square
	maxSources    = 2_000   // files, counted once for each URL that they go by
	maxExpansion  = 100_000 // subschemas that apply to one value, with references written out
)

// scan notes the names, references and mistakes in subschema v and those inside it.
func (l *linker) scan(src *source, v doc.Value, base string) {
	if _, done := src.scanned[v]; done {
		return
	}
	// Up to draft 7, "$ref" silences the keywords beside it.
	onlyRef := before2019(src.draft) && v.Get("$ref").Exists()
	if !onlyRef {
		base = l.register(src, v, base)
	}
	src.scanned[v] = base
	for key, value := range v.Members() {
		l.checkDraft(src, value.Key())
		if onlyRef && key != "$ref" && key != "type" && wouldCheck(key, value) { // generators repeat the type
			f := value.Key().Errorf(diag.Schema, `%q checks nothing beside "$ref" in this draft; put the reference in "allOf"`, key)
			f.Severity = diag.Warning
			l.findings = append(l.findings, f)
		}
		switch key {
		case "$ref", "$dynamicRef", "$recursiveRef":
			l.refer(src, value, base)
			l.beside[v] = append(l.beside[v], value)
		case "pattern":
			l.checkPattern(value)
		case "format":
			l.checkFormat(src, value)
		default:
			l.checkTypo(value)
		}
		to, named := applicator(key)
		if to == noSubschemas {
			continue
		}
		parts := value.OneOrMany()
		if named {
			parts = value.Children()
		}
		for part := range parts {
			if key == "patternProperties" {
				l.checkPattern(part.Key())
			}
			if to == sameValue && !onlyRef {
				l.beside[v] = append(l.beside[v], part)
			}
			l.scan(src, part, base)
		}
	}
}

func before2019(draft *jsonschema.Draft) bool {
	return draft != jsonschema.Draft2020 && draft != jsonschema.Draft2019
}

// register enters v under its id and anchors, and returns its base URL.
func (l *linker) register(src *source, v doc.Value, base string) string {
	id := v.Get("$id")
	if src.draft == jsonschema.Draft4 {
		id = v.Get("id")
	}
	name, anchor, _ := strings.Cut(id.Text(), "#")
	if url, ok := resolve(base, name); ok && name != "" {
		if first := src.named[url]; first.Exists() && first != src.root {
			f := id.Errorf(diag.Schema, "two schemas have the id %s", id.Describe())
			f.Related = []diag.Note{first.Notef("this is the first")}
			l.findings = append(l.findings, f)
		}
		base, src.named[url] = url, v
	}
	dynamic := v.Get("$dynamicAnchor").Text()
	if dynamic != "" {
		src.dynamic = append(src.dynamic, v)
	}
	for _, anchor := range [...]string{anchor, v.Get("$anchor").Text(), dynamic} {
		if anchor != "" {
			src.named[base+"#"+anchor] = v
		}
	}
	return base
}

func (l *linker) refer(src *source, v doc.Value, base string) {
	if v.Kind() != doc.String {
		return // the meta-schema reports it
	}
	name, part, _ := strings.Cut(v.Text(), "#")
	url, ok := resolve(base, name)
	if !ok || strings.Contains(name, `\`) {
		l.errorf(v, diag.Schema, `%s is not a reference; write one such as "folder/file.json#/$defs/name"`, v.Describe())
		return
	}
	l.refs = append(l.refs, ref{at: v, url: url, part: part, from: src})
}

// checkLoops reports references that come back to a subschema without going
// deeper into the value, and those that multiply past maxExpansion.
func (l *linker) checkLoops() {
	const (
		open     = -1 // being measured
		reported = 0
	)
	sizes := map[doc.Value]int{}
	var measure func(v, lastRef doc.Value) int
	measure = func(v, lastRef doc.Value) int {
		if size, seen := sizes[v]; size == open {
			l.errorf(lastRef, diag.Schema, "the schema loops: %s leads back here without going into a field or an item", lastRef.Describe())
			return reported
		} else if seen {
			return size
		}
		if v.Kind() == doc.String {
			lastRef = v
		}
		sizes[v] = open
		size, invalid := 1, false
		for _, next := range l.beside[v] {
			part := measure(next, lastRef)
			size, invalid = size+part, invalid || part == reported
		}
		if size > maxExpansion && !invalid {
			l.errorf(v, diag.Limit, "the references here multiply to more than the limit of 100,000 checks on one value")
		}
		if size > maxExpansion || invalid {
			size = reported
		}
		sizes[v] = size
		return size
	}
	for _, src := range l.order {
		for v := range src.root.All() {
			if len(l.beside[v]) > 0 {
				measure(v, doc.Value{})
			}
		}
	}
}
