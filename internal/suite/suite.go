// Package suite reads a game's tests, validates them and runs them.
//
// A check is a name and a list of steps, from a closed list: it is data, not a
// program. One compiler serves both "contentc check", which wants its findings,
// and "contentc test", which runs what it makes. A check that patches the game
// is compiled again, against the game as patched.
package suite

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// Files are a project's test files, as read.
type Files struct {
	Count    int
	Valid    []doc.Value // the top of each that has the right shape
	Findings []diag.Finding
}

// Read reads the files that the manifest's "tests" names. It needs nothing of
// the content, so it can run beside the rest of a load.
func Read(fsys fs.FS, m *manifest.Manifest) (Files, error) {
	type file struct {
		doc      *doc.Doc
		findings []diag.Finding
		err      error
	}
	names, findings, err := files.GlobIn(fsys, m.Tests, m.FoldersOf(m.Tests)...)
	all := Files{Count: len(names), Findings: findings}
	for _, f := range par.Map(names, func(name string) (f file) {
		f.doc, f.findings, f.err = format.File(fsys, format.Source{Name: name, Syntax: format.SyntaxOf(name), Encoding: m.Encoding})
		if f.doc != nil && !isBlank(f.doc.Root()) {
			f.findings = append(f.findings, manifest.Conform(f.doc.Root(), "tests.schema.json", diag.Schema)...)
		}
		return f
	}) {
		if f.err != nil {
			return all, f.err
		}
		if all.Findings = append(all.Findings, f.findings...); f.doc != nil && !diag.HasErrors(f.findings) {
			all.Valid = append(all.Valid, f.doc.Root())
		}
	}
	return all, err
}

// isBlank reports whether a file has nothing but comments, which reads as an empty list.
func isBlank(top doc.Value) bool { return top.Kind() == doc.List && top.Len() == 0 }

// A Check is one claim about a game.
type Check struct {
	Name string
	At   doc.Value // the key that names it

	steps []doc.Value // its file's setup, and then its own
}

// File returns the name of the file that the check is in.
func (c Check) File() string { return c.At.Doc().Name }

// Checks returns the checks of a game whose file or name holds the filter, in
// any letter case.
func Checks(g *game.Game, filter string) (checks []Check) {
	filter = strings.ToLower(filter)
	for _, top := range g.Tests {
		setup := slices.Clip(slices.Collect(top.Get("setup").Children()))
		for name, steps := range top.Get("checks").Members() {
			if strings.Contains(strings.ToLower(top.Doc().Name+": "+name), filter) {
				checks = append(checks, Check{name, steps.Key(), slices.AppendSeq(setup, steps.Children())})
			}
		}
	}
	return checks
}

// Validate reports what would keep a game's checks from running, and enters the
// names that they use in its symbol table.
func Validate(g *game.Game) (findings []diag.Finding) {
	entered := map[use]bool{} // a setup is compiled once for each check
	for _, p := range par.Map(Checks(g, ""), func(c Check) *program { return compile(g, c, false) }) {
		findings = append(findings, p.findings...)
		for _, u := range p.uses {
			if !entered[u] {
				entered[u] = true
				g.Content.Symbols.Mention(u.symbol, u.at)
			}
		}
	}
	return findings
}
