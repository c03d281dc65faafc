package saves

import (
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves/container"
	"github.com/contentc/contentc/loader/diag"
)

// A Result is a save that is up to date.
type Result struct {
	Data     []byte // the bytes given, if they were up to date already
	From, To Version
	Changes  []Change
	Root     doc.Value // of the JSON in Data
}

// A Change is one thing that a migration did to a save.
type Change struct {
	Version string // of the migration
	Verb    Verb
	Path    string
	To      string // where a value was moved, or a key renamed
	Old     string // as JSON; "" if there was nothing
	New     string // as JSON; "" if there is nothing now
}

// Migrate brings a save up to date, or else refuses it with findings under the
// given file name. The result is checked against the chain's schema and, unless known
// is nil, to its references.
func (c *Chain) Migrate(name string, data []byte, known ref.Known) (*Result, []diag.Finding) {
	return c.Trace(name, data, known, func(*Step, doc.Value) {})
}

// Trace is [Chain.Migrate] that shows the save to visit before each step.
func (c *Chain) Trace(name string, data []byte, known ref.Known, visit func(*Step, doc.Value)) (*Result, []diag.Finding) {
	if c.Invalid {
		return nil, []diag.Finding{doc.NewFile(name, "").Errorf(doc.Span{}, diag.Migration, "the game's migrations have errors, so no save is migrated")}
	}
	file, wrap, fault := container.Unwrap(name, data)
	r := &run{Chain: c, visit: visit}
	if fault == nil {
		r.doc, fault = parse(file)
	}
	if fault == nil {
		fault = r.all()
	}
	if fault != nil {
		return nil, []diag.Finding{*fault}
	}
	if findings := c.check(r.doc.Root(), known); len(findings) > 0 {
		return nil, diag.Sorted(findings)
	}
	if r.Data, r.Root = data, r.doc.Root(); r.doc.File != file {
		r.Data = wrap(r.doc.Source)
	}
	return &r.Result, nil
}

// all applies each migration that the save has not had.
func (r *run) all() *diag.Finding {
	if fault := r.readVersion(); fault != nil {
		return fault
	}
	r.To = r.From
	for _, m := range r.Stages() {
		if m.To.Compare(r.To) <= 0 {
			continue
		}
		r.To = m.To
		if fault := r.apply(m); fault != nil {
			return fault
		}
	}
	return nil
}

// apply makes a migration's steps and then stamps its version, so that the next
// finds the same version however old the save was.
func (r *run) apply(m *Migration) *diag.Finding {
	stamp := &Step{Verb: Set, At: []doc.Path{r.VersionAt}, Value: m.ToAt, Setting: m.ToAt}
	for i, s := range append(slices.Clip(m.Steps), stamp) {
		r.visit(s, r.doc.Root())
		fault := r.gather(s)
		// Where it can, the stamp shares the last step's splice and parse.
		if fault == nil && (i != len(m.Steps)-1 || r.versionMayChange()) {
			fault = r.flush()
		}
		if fault != nil {
			fault.Related = append(fault.Related, s.Setting.Notef("in this step of the migration to version %s", m.To))
			return fault
		}
	}
	if at := r.VersionAt.First(r.doc.Root()); !at.Exists() {
		return new(r.doc.Root().Errorf(diag.SaveVersion, "the save has no place for its version at %s", doc.Quote(r.VersionAt.String())))
	}
	return nil
}

// versionMayChange reports whether the pending changes could alter what stands
// at the version's path.
func (r *run) versionMayChange() bool {
	at := r.VersionAt.First(r.doc.Root())
	if !at.Exists() {
		return true
	}
	spans := []doc.Span{at.Span()}
	for v := at; v.Parent().Exists(); v = v.Parent() {
		if !v.Key().Exists() {
			return true // an item moves up when one before it goes
		}
		spans = append(spans, v.Key().Span())
	}
	return slices.ContainsFunc(r.pending.Edits(), func(e splice.Edit) bool {
		return slices.ContainsFunc(spans, func(s doc.Span) bool { return e.Start < s.End && s.Start < e.End })
	})
}

func (r *run) readVersion() *diag.Finding {
	root, current := r.doc.Root(), r.Current()
	at := r.VersionAt.First(root)
	if fault := r.checkKeys(at); fault != nil {
		return fault
	}
	if at.Kind() <= doc.Null {
		if r.From, at = r.Unversioned, root; !r.From.Exists() {
			return new(root.Errorf(diag.SaveVersion, `the save has no %s; in the manifest's "saves", set "version" to where saves keep it, or "unversioned" if old ones have none`, doc.Quote(r.VersionAt.String())))
		}
	} else {
		var err error
		if r.From, err = r.Labels.versionOf(at); err != nil {
			return new(at.Errorf(diag.SaveVersion, "%v", err))
		}
	}
	switch {
	case !current.Exists():
		return nil
	case r.From.IsText() != current.IsText():
		return new(at.Errorf(diag.SaveVersion, "the save's version is written %s, but the game writes its own as %s", r.From.JSON(), current.JSON()))
	case r.From.Compare(current) > 0:
		return new(at.Errorf(diag.SaveVersion, "the save is of version %s, newer than the game's %s", r.From, current))
	case r.Oldest.Exists() && r.From.Compare(r.Oldest) < 0:
		return new(at.Errorf(diag.SaveVersion, "the save is of version %s, and the oldest that can be migrated is %s", r.From, r.Oldest))
	}
	return nil
}

// check checks an up-to-date save against the schema and the references.
func (c *Chain) check(save doc.Value, known ref.Known) []diag.Finding {
	var findings []diag.Finding
	faulty := map[string]bool{}
	if c.Schema != nil {
		for _, fault := range c.Schema.Check(save) {
			findings, faulty[fault.Path] = append(findings, fault.Finding), true
		}
	}
	if known == nil {
		return findings
	}
	for _, field := range c.Refs {
		for use := range field.Uses(save) {
			ok, suggestion := false, ""
			if !use.WrongType() {
				ok, suggestion = known(field, use.ID)
			}
			if ok {
				continue
			}
			if len(findings) >= doc.MaxFindings {
				return append(findings, save.Errorf(diag.Limit, "the save is past the limit of %s", phrase.Count(doc.MaxFindings, "finding", "findings")))
			}
			if finding := field.Unknown(use, save); !faulty[finding.Path] {
				finding.Suggestion = suggestion
				if meant := field.Meant(use.At, func(id string) bool { ok, _ := known(field, id); return ok }); meant != "" {
					finding.Related = []diag.Note{field.Setting.Notef("if all saves are like this, the path should be %s", doc.Quote(meant))}
				}
				findings = append(findings, finding)
			}
		}
	}
	return findings
}
