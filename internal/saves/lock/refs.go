package lock

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// checkRefs checks "saves.refs" against the save schema and the migrated samples: no
// path may be a typo, and none may be missing.
func (c *check) checkRefs(samples []doc.Value) {
	accounted := append(xslices.Map(c.chain.Setting.Ignore, func(p manifest.Path) doc.Path { return p.Path }), c.chain.VersionAt)
	for _, field := range c.chain.Refs {
		if !c.ignores(field.Path) {
			c.checkPattern(field, samples)
			c.checkKeys(field, samples)
		}
		accounted = append(accounted, field.Path)
	}
	shape := project.KindOf(c.chain.Schema, samples...)
	for _, field := range c.chain.Refs {
		if meant, ok, _ := correct(shape, field.Path); ok && !slices.ContainsFunc(accounted, func(p doc.Path) bool { return covers(p, meant) }) &&
			c.fits(field, meant, samples) {
			finding := field.Setting.Errorf(diag.UnusedPath, "%s matches nothing in a save, so it protects no id", field.Setting.Describe())
			finding.Suggestion = meant.String()
			c.report(finding)
			accounted = append(accounted, meant)
		}
	}
	c.checkUnlisted(samples, append(accounted, c.unlisted...))
}

func (c *check) ignores(path doc.Path) bool {
	return slices.ContainsFunc(c.chain.Setting.Ignore, func(p manifest.Path) bool { return encloses(p.Steps, path.Steps) })
}

// checkKeys reports a path that takes the places of a list's items for keys.
func (c *check) checkKeys(field *ref.Field, samples []doc.Value) {
	if !field.ByIndex() || !field.Path.Keys {
		return
	}
	for _, save := range samples {
		for v := range (doc.Path{Steps: field.Path.Steps}).Select(save) {
			if v.Parent().Kind() == doc.List && firstDeep(field.Path.Steps) < 0 {
				c.report(field.Setting.Errorf(diag.UnusedPath, `%s has a list here, which has no keys, so the path protects nothing; if its items are the indexes, drop the "~"`, v.Doc().Name))
				return
			}
		}
	}
}

// word matches what may be an id inside a longer text.
var word = lazy.Pattern(`\pL[\pL\pN_]*`)

// checkPattern reports a pattern that finds nothing in the samples, though a text
// that it is given has one of the field's ids.
func (c *check) checkPattern(field *ref.Field, samples []doc.Value) {
	isID := func(text string) bool { return !c.lacks(field, text) }
	var missed doc.Value
	for _, save := range samples {
		for range field.Uses(save) {
			return
		}
		for v := range field.Path.Select(save) {
			if v.Kind() == doc.String && !field.Allows(v) && slices.ContainsFunc(word().FindAllString(v.Text(), -1), isID) {
				missed = cmp.Or(missed, v)
			}
		}
	}
	if missed.Exists() {
		c.report(field.Setting.Errorf(diag.UnusedPath, "the pattern matches nothing in any sample save, so the %s id in %s is not protected",
			field.Noun(), missed.Describe()))
	}
}

// correct replaces each name of a path that the shape lacks with a close one that
// it has. It reports whether there was any, and whether each was plainly a typo.
// Samples need not hold every path, so absence alone is no fault.
func correct(shape *project.Kind, path doc.Path) (meant doc.Path, ok, typo bool) {
	for typo = true; ; ok = true {
		unknown := shape.UnknownField(doc.Path{}, path)
		if unknown == nil || unknown.Suggestion == "" {
			return path, ok && (unknown == nil || typo), ok && typo
		}
		path, typo = path.WithName(unknown.Step, unknown.Suggestion), typo && unknown.Typo
	}
}

// fits reports whether a path could be the field's: the samples have one of its
// ids there, or else nothing that rules it out.
func (c *check) fits(field *ref.Field, path doc.Path, samples []doc.Value) bool {
	fits := true
	for _, save := range samples {
		for v := range path.Select(save) {
			for use := range field.Read(v) {
				if !use.WrongType() && !c.lacks(field, use.ID) {
					return true
				}
			}
			fits = fits && field.Allows(v)
		}
		// A scalar where the path needs a list or an object is another thing.
		for i := range path.Steps {
			if v := (doc.Path{Steps: path.Steps[:i]}).First(save); v.Kind() > doc.Null && v.Kind() < doc.List {
				fits = false
			}
		}
	}
	return fits
}
