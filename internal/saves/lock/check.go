package lock

import (
	"slices"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// Check reports what would stop a save from loading in the project as it now
// stands. The chain is nil if the manifest has no "saves". An error means that a
// sample save could not be read.
func (l *Lock) Check(content *project.Project, chain *saves.Chain) ([]diag.Finding, error) {
	switch {
	case l.invalid || !content.Manifest.At.Exists():
		return nil, nil
	case chain == nil && l.version.Exists():
		return []diag.Finding{l.file.Errorf(l.versionLine, diag.SaveBreak,
			`saves of version %s were released, but the manifest has no "saves"; restore it, or stop supporting them with %s`, l.version, forgetCommand(All))}, nil
	case chain == nil:
		return nil, nil
	}
	c := &check{
		Lock: l, content: content, chain: chain, lacks: content.LacksFor, orderNow: orderingsIn(content), orderings: map[string]*ordering{},
		reportedIDs: map[string]bool{}, reportedAt: map[doc.Value]bool{}, unreleased: map[[2]string]*suggest.Index{},
	}
	samples, findings, err := files.Glob(content.FS, chain.Setting.Samples)
	if err != nil {
		return nil, err
	}
	// What follows from a chain that is not the released one says nothing new.
	if !chain.Invalid {
		c.checkLabels()
	}
	if c.checkFrozen(); len(c.findings) == 0 && !chain.Invalid {
		c.checkVersion()
	}
	if len(c.findings) == 0 && !chain.Invalid {
		c.checkReleased()
		c.checkSteps()
		err = c.checkSamples(samples)
	}
	return append(findings, c.findings...), err
}

// A check is one run of [Lock.Check].
type check struct {
	*Lock
	content  *project.Project
	chain    *saves.Chain
	lacks    func(field *ref.Field, id string) bool // whether it is certain that the id names nothing
	orderNow func(kind string) *ordering
	findings []diag.Finding

	reportedIDs map[string]bool    // ids whose absence has been reported
	reportedAt  map[doc.Value]bool // values in migrations that have been reported
	unlisted    []doc.Path         // released places that have been reported as missing from "saves.refs"

	orderings  map[string]*ordering         // what orderNow has given
	unreleased map[[2]string]*suggest.Index // the new ids of a kind, by its name at the release and now
}

func (c *check) report(f diag.Finding) { c.findings = append(c.findings, f) }

func (c *check) warn(f diag.Finding) {
	f.Severity = diag.Warning
	c.report(f)
}

// stepsAbove returns the steps that a save of a version goes through. An absent
// version is below all.
func stepsAbove(chain *saves.Chain, v saves.Version) []*saves.Step {
	above := xslices.Filter(chain.Migrations, func(m *saves.Migration) bool { return !v.Exists() || m.To.Compare(v) > 0 })
	return xslices.FlatMap(above, func(m *saves.Migration) []*saves.Step { return m.Steps })
}

// fieldsAt returns the fields of "saves.refs" that a spot is checked against.
func (c *check) fieldsAt(s spot) []*ref.Field {
	all := xslices.Filter(c.chain.Refs, func(field *ref.Field) bool { return covers(field.Path, s.path) })
	alike := xslices.Filter(all, func(field *ref.Field) bool { return saves.PatternText(field.Pattern) == saves.PatternText(s.pattern) })
	if len(alike) > 0 {
		return alike
	}
	return all
}

// rejecting returns the first of the fields that cannot hold a spot, or nil, and
// the id that it reads there.
func (c *check) rejecting(fields []*ref.Field, s spot) (*ref.Field, string) {
	for _, field := range fields {
		ids := []string{s.id}
		if s.pattern == nil {
			ids = nil
			for m := range ref.Matches(field.Pattern, s.id) {
				ids = append(ids, m.ID)
			}
		}
		if ids == nil && !s.writer.Exists() {
			ids = []string{s.id} // a released id stays one, though a new pattern should miss it
		}
		for _, id := range ids {
			if !slices.Contains(field.Allow, s.id) && !slices.Contains(field.Allow, id) && c.lacks(field, id) {
				return field, id
			}
		}
	}
	return nil, ""
}
