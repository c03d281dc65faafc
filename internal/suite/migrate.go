package suite

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves/container"
	"github.com/contentc/contentc/loader/diag"
)

// migrate compiles a step that migrates a file, or a save that is written in the step.
func (p *program) migrate(v doc.Value) {
	p.need(v, "is", "refused")
	chain, is, refused := p.Saves, option(v, "is"), option(v, "refused")
	switch {
	case p.Content.Manifest.Saves == nil:
		p.errorf(v.Key(), `this step is about a save, but the manifest has no "saves"`)
		return
	case chain == nil || chain.Invalid:
		p.invalid = true
		return
	case refused.Exists() && cmp.Or(is, option(v, "at")).Exists():
		p.errorf(refused.Key(), `a save that is refused has no result, so this cannot go with "is" or "at"`)
	}
	if without := option(v, "without"); without.Exists() {
		if chain = chain.Without(without.Text()); chain == nil {
			p.report(without.Errorf(diag.UnknownRef, "no migration leads to version %s", without.Describe()))
		}
	}
	var path doc.Path
	if at := option(v, "at"); at.Exists() {
		var fault *diag.Finding
		if path, fault = at.AsPath(diag.Schema); fault != nil {
			p.report(*fault)
		}
	}
	p.mentionAt(xslices.Map(p.Saves.Refs, p.Content.Link), path, is)
	if v.Kind() == doc.String {
		p.exists(wordOf(v))
	}
	known := p.knownIDs(option(v, "ids"))

	p.then(v, func(*run) (err error) {
		save := v.AppendJSON(nil, nil)
		if v.Kind() == doc.String {
			if save, err = fs.ReadFile(p.Content.FS, v.Text()); err != nil {
				return err
			}
		}
		result, findings := chain.Migrate("save", save, known)
		switch {
		case refused.Exists():
			return compareFindings(findings, refused)
		case result == nil:
			return &mismatch{is, compact(is), "a refusal: " + findings[0].Message}
		}
		if meant, ok := typoIn(path, project.KindOf(chain.Schema, result.Root, unwrapped(save))); ok {
			return fmt.Errorf("the save has nothing at %s, before or after; did you mean %s?", doc.Quote(path.String()), doc.Quote(meant.String()))
		}
		// The next migration would change the version, so it need not be expected.
		got := result.Root
		if version := chain.VersionAt.First(got); version.Exists() && len(path.Steps) == 0 && !chain.VersionAt.First(is).Exists() {
			got = withEdits(got, Edit{At: version, Value: Literal("null")})
		}
		return compareAt(path, got, is, doc.Value.Text)
	})
}

// unwrapped returns the top of a save that has been migrated, and so can be read.
func unwrapped(save []byte) doc.Value {
	file, _, _ := container.Unwrap("save", save)
	d, _ := doc.ParseJSON(file, doc.Relaxed)
	return d.Root()
}

// knownIDs returns the test of a save's ids. A kind that is listed in ids has
// those in the place of its own, as an older game had.
func (p *program) knownIDs(ids doc.Value) ref.Known {
	for list := range ids.Children() {
		p.known(wordOf(list.Key()), "kind", p.Content.KindNames())
	}
	own := p.Saved.KnownIDs()
	return func(field *ref.Field, id string) (bool, string) {
		if !slices.ContainsFunc(field.Kinds, func(kind string) bool { return ids.Get(kind).Exists() }) {
			return own(field, id)
		}
		return slices.ContainsFunc(field.Kinds, func(kind string) bool {
			return slices.Contains(xslices.Map(items(ids.Get(kind)), word.Text), id)
		}), ""
	}
}
