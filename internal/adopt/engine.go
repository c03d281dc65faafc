package adopt

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/internal/format"
)

// An engineProject is a folder that an engine opens.
type engineProject struct {
	*engine.Engine
	dir string
}

// findEngine returns the engine's project that is nearest to the top. If several are
// as near, one manifest cannot serve them, and it says so of each.
func findEngine(fsys fs.FS) (_ *engineProject, skipped []Skip) {
	var all []*engineProject
	for _, e := range check.Engines {
		for _, dir := range e.Find(fsys) {
			all = append(all, &engineProject{e, dir})
		}
	}
	depth := func(p *engineProject) int { return strings.Count(path.Join("top", p.dir), "/") }
	slices.SortStableFunc(all, func(a, b *engineProject) int { return depth(a) - depth(b) })
	all = slices.CompactFunc(all, func(a, b *engineProject) bool { return a.dir == b.dir }) // a port keeps its old engine's files
	if len(all) == 1 || len(all) > 1 && depth(all[0]) < depth(all[1]) {
		return all[0], nil
	}
	return nil, xslices.Map(all, func(p *engineProject) Skip {
		return Skip{p.dir, "one of several " + p.Title + ` projects; run "contentc init" in each`}
	})
}

// rel returns a name from the project's folder, or "" if it lies outside.
func (p *engineProject) rel(name string) string {
	if rest, inside := strings.CutPrefix(name, p.dir+"/"); inside || p.dir == "." {
		return rest
	}
	return ""
}

// isForeign reports whether a file is a plugin's. The project may be nil.
func (p *engineProject) isForeign(name string) bool {
	return p != nil && p.rel(name) != "" && p.IsPlugin(p.rel(name))
}

// readResources reads the files that may hold a resource with a script. The project
// may be nil.
func (p *engineProject) readResources(fsys fs.FS, all []string) []*file {
	if p == nil {
		return nil
	}
	shared := format.NewShared(fsys)
	return par.Map(xslices.Filter(all, func(name string) bool { return extension(name) == p.Resources && p.rel(name) != "" }), func(name string) *file {
		f := &file{Source: format.Source{Name: name, Syntax: format.SyntaxOf(name), Shared: shared}}
		if d, faults, _ := format.File(fsys, f.Source); d != nil && (d.Root().Len() > 0 || len(faults) == 0) {
			f.root = d.Root()
		}
		return f
	})
}
