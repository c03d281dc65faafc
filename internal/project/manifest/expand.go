package manifest

import (
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// This file writes out the manifest's two shorthands, "defaults" and "ref_types", so that
// nothing else knows of them. A value that is written out keeps the place of its definition.

// withDefaults returns a manifest in which each kind that has no "files" has the default
// for each setting that it lacks. The manifest may be of any shape.
func (d *decoder) withDefaults(top doc.Value) doc.Value {
	defaults := top.Get("defaults")
	if defaults.Kind() != doc.Object {
		return top
	}
	return rewrite(top, "kinds.*", func(c *doc.Composer, kind doc.Value) {
		if kind.Kind() != doc.Object || kind.Get("files").Exists() {
			c.Copy(kind)
			return
		}
		d.used[defaults.Origin()] = true
		c.Open(doc.Object, kind)
		for setting := range kind.Children() {
			c.Key("", setting.Key())
			c.Copy(setting)
		}
		for key, setting := range defaults.Members() {
			if kind.Get(key).Exists() {
				continue
			}
			if c.Key("", setting.Key()); key == "schema" && setting.Kind() == doc.String {
				c.Scalar(doc.String, strings.ReplaceAll(setting.Text(), "{kind}", kind.Key().Text()), setting)
			} else {
				c.Copy(setting)
			}
		}
		c.Close()
	})
}

// withRefTypes returns a manifest in which each name of a ref type is replaced by its refs.
func (d *decoder) withRefTypes(top doc.Value) doc.Value {
	types := top.Get("ref_types")
	if !types.Exists() {
		return top
	}
	for _, path := range []string{"kinds.*.refs.*", "saves.refs.*"} {
		top = rewrite(top, path, func(c *doc.Composer, ref doc.Value) {
			if named := types.Get(ref.Text()); ref.Kind() == doc.String && named.Exists() {
				ref, d.used[named.Origin()] = named, true
			}
			c.Copy(ref)
		})
	}
	return top
}

// rewrite copies a document, and lets write add what is to stand for each value at a path.
func rewrite(top doc.Value, path string, write func(*doc.Composer, doc.Value)) doc.Value {
	at, _ := doc.ParsePath(path)
	var c doc.Composer
	var walk func(v doc.Value, steps []doc.Step)
	walk = func(v doc.Value, steps []doc.Step) {
		switch {
		case len(steps) == 0:
			write(&c, v)
			return
		case v.Kind() != doc.Object:
			c.Copy(v)
			return
		}
		c.Open(doc.Object, v)
		for key, member := range v.Members() {
			if c.Key("", member.Key()); steps[0].IsWildcard() || steps[0].Name == key {
				walk(member, steps[1:])
			} else {
				c.Copy(member)
			}
		}
		c.Close()
	}
	walk(top, at.Steps)
	return c.Root()
}

// expand writes out the shorthands of a manifest whose shape has been checked, and reports
// what would make the result mislead.
func (d *decoder) expand() {
	d.top = d.withRefTypes(d.withDefaults(d.top))
	kinds := d.top.Get("kinds")
	for kind := range kinds.Children() {
		if !kind.Get("files").Exists() {
			d.fail(kind, "", `missing field "files"`)
		}
	}
	for name, refs := range d.top.Get("ref_types").Members() {
		if kinds.Get(name).Exists() || name == EngineKind && d.top.Get("engine").Exists() {
			d.fail(refs.Key(), "", "%s is also a kind; give the ref type another name", doc.Quote(name))
		}
	}
}

// warnOfUnused reports the shorthands that nothing uses. A mod need not use its game's.
func (d *decoder) warnOfUnused() {
	warn := func(setting doc.Value, message string) {
		if setting.Exists() && !d.used[setting.Origin()] && !d.overBase {
			f := setting.Key().Errorf(diag.Manifest, "%s", message)
			f.Severity = diag.Warning
			d.findings = append(d.findings, f)
		}
	}
	warn(d.top.Get("defaults"), `every kind has its own "files", so the defaults apply to none`)
	for name, refs := range d.top.Get("ref_types").Members() {
		warn(refs, "the ref type "+doc.Quote(name)+" is never used")
	}
}
