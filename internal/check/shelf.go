package check

import (
	"io/fs"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

// A shelf holds what the stacks of one load share, so that each schema is compiled
// once, each of the kinds' files is found and read once, and an entry is merged again
// only where a mod changes it.
type shelf struct {
	schemas   memo[*manifest.Kind, *validate.Schema]
	names     memo[globs, []string]
	layouts   memo[*manifest.Kind, *format.Layout]
	docs      memo[format.Source, *doc.Doc]
	batches   map[batchKey]*batch
	pools     map[poolKey][]*project.Entry
	groupings map[groupingKey]*grouping
	merged    project.Merged // nil if there is one stack

	// These are for the kinds whose files are never opened, which are listed in the background.
	exact    fs.FS // nil until one needs it
	unopened memo[globs, []string]
}

// globs are a kind's, as far as they decide what is found. Kinds may have the same.
type globs struct {
	text string
	at   doc.Value // only where there is a finding to place
}

func newShelf() *shelf {
	return &shelf{
		schemas:   memo[*manifest.Kind, *validate.Schema]{},
		names:     memo[globs, []string]{},
		unopened:  memo[globs, []string]{},
		layouts:   memo[*manifest.Kind, *format.Layout]{},
		docs:      memo[format.Source, *doc.Doc]{},
		batches:   map[batchKey]*batch{},
		pools:     map[poolKey][]*project.Entry{},
		groupings: map[groupingKey]*grouping{},
	}
}

type memo[K comparable, V any] map[K]outcome[V]

type outcome[V any] struct {
	value    V
	findings []diag.Finding
}

// get returns what work gives for a key, and does that work only once.
func (m memo[K, V]) get(key K, work func() (V, []diag.Finding, error)) (_ V, _ []diag.Finding, err error) {
	o, known := m[key]
	if !known {
		o.value, o.findings, err = work()
		m[key] = o
	}
	return o.value, slices.Clone(o.findings), err
}

// glob returns the names of k's files in the stack, layer by layer.
func (l load) glob(k *project.Kind) ([]string, []diag.Finding, error) {
	fsys, names, m := l.Content.FS, l.names, l.Content.Manifest
	if k.Setting.Unopened() {
		if l.exact == nil {
			l.exact = files.Exact(fsys)
		}
		fsys, names = l.exact, l.unopened
	}
	find := func() ([]string, []diag.Finding, error) {
		return files.GlobIn(fsys, k.Setting.Files, k.Setting.Folders...)
	}
	key := globs{text: string(k.Setting.Files.AppendJSON(nil, nil))}
	all, findings, err := names.get(key, find)
	if key.at = k.Setting.Files; len(findings) > 0 {
		all, findings, err = names.get(key, find)
	}
	return m.InStack(l.Content.Stack, all), findings, err
}
