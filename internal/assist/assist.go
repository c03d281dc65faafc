// Package assist answers what an editor asks about a place in a file: what is named
// there, what that means, and what could be typed there.
//
// It knows no protocol. Files go by their names in the project, and a place is a byte
// offset in a file's [Text]. It keeps no index of its own: the answers come from a loaded
// game's symbols and schemas, and from the views that commands print.
package assist

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A file is one of a project's, in the lowest stack that has it.
type file struct {
	*game.Game
	name string
	all  *game.Game // of all the stacks, which has their findings
}

func open(g *game.Game, name string) file {
	f, layer := file{g, name, g}, g.Content.Manifest.LayerOf(name)
	for _, stack := range g.Stacks() {
		if s := stack.Content.Stack; slices.Contains(s, layer) && (len(s) < len(f.Content.Stack) || !slices.Contains(f.Content.Stack, layer)) {
			f.Game = stack
		}
	}
	return f
}

// WithModOf returns the game with the mod picked that a file is in, if any. Two mods may
// each have their own entry under one id, and a rename is of the one that is picked.
func WithModOf(g *game.Game, name string) (*game.Game, error) {
	layer := g.Content.Manifest.LayerOf(name)
	if slices.Contains(g.Content.Stack, layer) {
		return g, nil
	}
	return check.Load(g.Content.FS, check.Options{Pick: game.Pick{Mods: []string{layer.Name}, Each: true}})
}

// A way is how a file is read, and the kinds that read it so.
type way struct {
	format.Source
	kinds []*project.Kind // none for a file of contentc's own, such as one of formulas
}

// ways returns those in which the game reads the file.
func (f file) ways() (ways []way) {
	for _, k := range f.Content.Kinds {
		i := slices.IndexFunc(k.Sources, func(src format.Source) bool { return src.Name == f.name })
		if i < 0 {
			continue
		}
		if known := slices.IndexFunc(ways, func(w way) bool { return w.Source == k.Sources[i] }); known >= 0 {
			ways[known].kinds = append(ways[known].kinds, k)
		} else {
			ways = append(ways, way{k.Sources[i], []*project.Kind{k}})
		}
	}
	switch role := f.role(); {
	case role == manifestFile, role == migrationFile:
		ways = append(ways, way{Source: format.Source{Name: f.name, Syntax: format.SyntaxOf(files.ManifestName)}})
	case role != dataFile:
		ways = append(ways, way{Source: format.Source{Name: f.name, Syntax: format.SyntaxOf(f.name), Encoding: f.Content.Manifest.Encoding}})
	}
	return ways
}

// A role is what a file is to contentc.
type role uint8

const (
	dataFile role = iota // or one that is not read at all
	manifestFile
	constantsFile
	formulasFile
	fightsFile
	migrationFile
	testsFile
)

func (f file) role() role {
	m := f.Content.Manifest
	named := func(globs doc.Value) bool {
		names, _, _ := files.GlobIn(f.Content.FS, globs, m.FoldersOf(globs)...)
		return slices.Contains(names, f.name)
	}
	switch {
	case files.From(files.BaseFolder, f.name) == files.ManifestName:
		return manifestFile
	case f.Saves != nil && strings.HasPrefix(f.name, f.Saves.Folder+"/"):
		return migrationFile
	case named(m.Constants):
		return constantsFile
	case named(m.Formulas):
		return formulasFile
	case m.Fights != nil && named(m.Fights.Rules):
		return fightsFile
	case named(m.Tests):
		return testsFile
	}
	return dataFile
}

// Text returns a file's text as a person sees it, with any byte order mark of UTF-8.
// That is "" if it cannot be read.
func Text(g *game.Game, name string) string {
	read, _, _ := files.Read(g.Content.FS, name)
	if read == nil {
		return ""
	}
	if utf8.ValidString(read.Source) {
		return read.Source
	}
	encoding := g.Content.Manifest.Encoding
	for _, w := range open(g, name).ways() {
		if d, _, _ := format.File(g.Content.FS, w.Source); d != nil {
			return d.Source
		}
		encoding = w.Encoding
	}
	files.Decode(read, encoding) // with an error too, as far as it goes
	return read.Source
}

// Parses reports whether a game has what a file defines, which it does not
// while the file cannot be parsed.
func Parses(g *game.Game, name string) bool {
	if name == files.ManifestName {
		return g.Content.Manifest.At.Exists()
	}
	return !slices.ContainsFunc(g.Findings, func(f diag.Finding) bool {
		return f.File == name && f.Code == diag.Syntax && f.Severity == diag.Error
	})
}

// covers reports whether a cursor is in a span, or at its end.
func covers(s doc.Span, offset int) bool { return s.Start <= offset && offset <= s.End }

func width(s doc.Span) int { return s.End - s.Start }

// scalars yields each scalar and key of a document.
func scalars(d *doc.Doc) iter.Seq[doc.Value] {
	return func(yield func(doc.Value) bool) {
		for i := range uint32(d.Root().Size()) {
			if v := d.At(i); v.Kind() < doc.List && !yield(v) {
				return
			}
		}
	}
}
