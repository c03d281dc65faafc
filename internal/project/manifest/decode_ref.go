package manifest

import (
	"cmp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project/ref"
)

// refs reads a map from paths to the kinds whose ids stand there.
func (d *decoder) refs(setting doc.Value) (fields []*ref.Field) {
	for v := range setting.Children() {
		path, ok := d.path(v.Key())
		if !ok {
			continue
		}
		refs := list(v)
		if !slices.ContainsFunc(refs, func(item doc.Value) bool { return item.Kind() == doc.Object }) {
			refs = []doc.Value{v} // a list of kinds is one ref
		}
		for _, options := range refs {
			before := len(d.findings)
			if f := d.ref(path, options); len(d.findings) == before {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

// kindRefs reads the "refs" of a kind.
func (d *decoder) kindRefs(setting doc.Value) []*ref.Field {
	fields, byPath := d.refs(setting), map[string][]*ref.Field{}
	for _, f := range fields {
		byPath[f.Path.String()] = append(byPath[f.Path.String()], f)
	}
	for _, items := range fields {
		if list, ok := items.List(); ok {
			for _, one := range byPath[list.String()] {
				one.OrList, items.OrOne = true, true
			}
		}
	}
	return fields
}

// savedRefs reads the "refs" of saves. They have only the options that the lock and
// a migration's "rename" can follow.
func (d *decoder) savedRefs(setting doc.Value) []*ref.Field {
	for v := range setting.Children() {
		for options := range v.OneOrMany() {
			for key, option := range options.Members() {
				if slices.Contains([]string{"as", "when", "ignore", "acyclic"}, key) {
					d.fail(option.Key(), "", "%s is for the references of a kind, not for those of saves", doc.Quote(key))
				} else if key == "by" && option.Text() != byIndex {
					d.fail(option, "", `a save can hold an id, or with "$index" a place, but no other field`)
				}
			}
		}
	}
	return d.refs(setting)
}

func (d *decoder) ref(path Path, v doc.Value) *ref.Field {
	f := &ref.Field{
		Setting: path.At, Path: path.Path, Form: d.form(v), PatternAt: v.Get("pattern"),
		By: d.by(v.Get("by")), Acyclic: v.Get("acyclic").Bool(),
	}
	kinds, types, byID := d.top.Get("kinds"), d.top.Get("ref_types"), true
	for name := range cmp.Or(v.Get("kind"), v).OneOrMany() {
		kind := kinds.Get(name.Text())
		switch {
		case name.Text() == EngineKind && d.top.Get("engine").Exists():
			f.ToFiles = true
		case types.Get(name.Text()).Exists():
			d.fail(name, "", `%s is a ref type, so it must stand alone after a path in "refs"`, name.Describe())
		case !kind.Exists() && name == v:
			d.fail(name, suggest.Closest(name.Text(), slices.Concat(kinds.Keys(), types.Keys())), "no kind %s", name.Describe())
		case !kind.Exists():
			d.fail(name, suggest.Closest(name.Text(), kinds.Keys()), "no kind %s", name.Describe())
		case kind.Get("id").Kind() == doc.Null && f.By == nil:
			d.fail(name, "", "the kind %s has no ids to refer to", name.Describe())
		case f.ByIndex() && len(f.Kinds) == 1:
			d.fail(name, "", "an index is a place in one kind, so there can be no second")
		}
		f.Kinds, f.ToFiles = append(f.Kinds, name.Text()), f.ToFiles || kind.Get("syntax").Text() == "file"
		byID = byID && isIDField(kind, v.Get("by"))
	}
	if byID {
		f.By = nil
	}
	for allowed := range v.Get("allow").Children() {
		f.Allow = append(f.Allow, ref.Text(allowed))
	}
	for glob := range v.Get("ignore").OneOrMany() {
		if f.Ignore = append(f.Ignore, glob.Text()); !doublestar.ValidatePattern(glob.Text()) {
			d.fail(glob, "", "%s is not a glob: a bracket or brace is not closed", glob.Describe())
		}
	}
	if when := v.Get("when"); when.Exists() {
		program, findings := expr.Compile(expr.Whole(when), expr.Scope{Vars: expr.Vars("value", "parent", "self")})
		f.When, d.findings = program, append(d.findings, findings...)
	}
	return f
}

// isIDField reports whether a "by" only names the field that holds a kind's ids.
func isIDField(kind, by doc.Value) bool {
	if id := kind.Get("id"); id.Exists() {
		return id.Kind() == doc.String && id.Text() == by.Text()
	}
	return by.Text() == "id"
}

// form reads the "pattern" and the "as" of an object.
func (d *decoder) form(v doc.Value) (f ref.Form) {
	var err error
	if at := v.Get("pattern"); at.Exists() {
		if f.Pattern, err = ref.ParsePattern(at.Text()); err != nil {
			d.fail(at, "", "%v", err)
			return f
		}
		f = ref.NewForm(f.Pattern)
	}
	if at := v.Get("as"); at.Exists() {
		if f.As, err = ref.ParseTemplate(at.Text(), f.Pattern); err != nil {
			d.fail(at, "", "%v", err)
		}
	}
	return f
}

const byIndex = "$index"

func (d *decoder) by(v doc.Value) *ref.By {
	if !v.Exists() {
		return nil
	}
	if v.Text() == byIndex {
		return &ref.By{At: v, Index: true}
	}
	path, _ := d.path(v)
	return &ref.By{At: v, Path: path.Path}
}
