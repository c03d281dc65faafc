package view

import (
	"fmt"
	"path"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/gen/build"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/loader/diag"
)

// A Build is what build did. Its files are named from the working folder.
type Build struct {
	Output    string         `json:"output"`
	Hash      string         `json:"hash"` // "" if nothing was built
	Written   []string       `json:"written"`
	Unchanged []string       `json:"unchanged"`
	Removed   []string       `json:"removed"`
	Backups   []string       `json:"backups"`
	Findings  []diag.Finding `json:"findings"`
}

// Build returns the view of what [build.Run] gave.
func (p Project) Build(r build.Result) Build {
	shown := func(names []string) []string {
		return xslices.Map(names, func(name string) string { return path.Join(r.Dir, name) })
	}
	return Build{r.Dir, r.Hash, shown(r.Written), shown(r.Unchanged), shown(r.Removed), shown(r.Backups), p.Shown(r.Findings...)}
}

// Print lists the files that changed, if anything was built.
func (r Build) Print(out *print.Printer) {
	switch {
	case r.Hash == "":
		return
	case len(r.Written)+len(r.Removed) == 0:
		out.Linef("%s is up to date (%s)", r.Output, phrase.Count(len(r.Unchanged), "file", "files"))
		return
	}
	for _, name := range r.Written {
		out.Linef("wrote %s", name)
	}
	for _, name := range r.Removed {
		out.Linef("removed %s", name)
	}
	for _, name := range r.Backups {
		out.Linef("a generated file had been edited; the edited copy is kept as %s", name)
	}
	out.Line(print.Good.Of("Built "+r.Output), print.Plain.Of(fmt.Sprintf(" (%d written, %d unchanged)", len(r.Written), len(r.Unchanged))))
}
