package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/baseline"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/print"
	"github.com/contentc/contentc/internal/refactor"
	"github.com/contentc/contentc/loader"
	"github.com/contentc/contentc/loader/diag"
)

// fix makes a project's clear fixes, tells of them, and adds them to the report.
// It returns the project as it then is.
func (a *app) fix(p *project, news *print.Printer, report *print.Report) (*project, error) {
	fixes, err := p.makeFixes()
	news.Fixes(fixes)
	report.Fixes = append(report.Fixes, fixes...)
	if err != nil || len(fixes) == 0 {
		return p, err
	}
	return a.load(onDisk(), p.dir)
}

// rebaseline writes a project's baseline and tells of it. It returns the project
// as it then is.
func (a *app) rebaseline(p *project, news *print.Printer) (*project, error) {
	if err := p.writeBaseline(); err != nil {
		return nil, err
	}
	p, err := a.load(onDisk(), p.dir)
	if err == nil {
		p.tellBaseline(news)
	}
	return p, err
}

// makeFixes changes the files. It returns the fixes even with an error, since
// some files may have changed by then.
func (p *project) makeFixes() ([]print.Fix, error) {
	fixes, changes, err := refactor.PlanFixes(p.game)
	if err != nil {
		return nil, err
	}
	written := map[string]bool{}
	for _, c := range changes {
		if err = c.Apply(p.dir); err != nil {
			err = fmt.Errorf("cannot change %s: %w", p.file(c.File), files.Cause(err))
			break
		}
		written[c.File] = true
	}
	var shown []print.Fix
	for _, f := range fixes {
		if f.Refused != "" || written[f.File] {
			at := f.Location
			at.File = p.file(at.File)
			shown = append(shown, print.Fix{Code: f.Code, Location: at, Path: f.Path, Old: f.Old, New: f.Suggestion, Written: f.Refused == "", Reason: f.Refused})
		}
	}
	return shown, err
}

// writeBaseline records all of a project's findings that a baseline can hold.
func (p *project) writeBaseline() error {
	fsys := p.game.Content.FS
	old, broken, err := baseline.Read(fsys) // a broken one is replaced
	if err != nil {
		return err
	}
	whole := p.Project
	if old != nil || broken != nil {
		if whole, err = loader.Load(fsys, loader.Options{IgnoreBaseline: true}); err != nil {
			return err
		}
	}
	known, err := baseline.Of(game.Open((*game.Sealed)(whole)), old)
	if err != nil {
		return err
	}
	if err := files.WriteAtomic(filepath.Join(p.dir, baseline.Name), []byte(known.Text(old))); err != nil {
		return fmt.Errorf("cannot write %s: %w", p.file(baseline.Name), files.Cause(err))
	}
	return nil
}

// tellBaseline says what a baseline that has just been written holds, and what it cannot.
func (p *project) tellBaseline(out *print.Printer) {
	out.Linef("Wrote %s with %s.", p.file(baseline.Name), print.Count(len(p.game.Baselined), "finding", "findings"))
	var codes []string
	for _, f := range p.game.Findings {
		if f.Code != diag.StaleBaseline {
			codes = append(codes, string(f.Code))
		}
	}
	if n := len(codes); n > 0 {
		slices.Sort(codes)
		out.Linef("%s cannot be baselined (%s): what puts saves at risk or stops other checks must be mended.",
			print.Count(n, "finding", "findings"), strings.Join(slices.Compact(codes), ", "))
	}
	out.Line()
}
