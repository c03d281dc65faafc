package manifest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

func (d *decoder) kind(v doc.Value) *Kind {
	before := len(d.findings)
	k := &Kind{
		Name: v.Key().Text(), At: v, Files: v.Get("files"), Syntax: v.Get("syntax").Text(), Sheets: v.Get("sheet"),
		Splits: d.splits(v.Get("split")), Select: d.paths(v.Get("entries")), Where: v.Get("where"), ID: d.id(v.Get("id")),
	}
	if schema := v.Get("schema"); schema.Kind() != doc.Null {
		k.Schema = schema
	}
	k.HashComments = v.Get("comments").Exists()
	k.HeaderRows = map[string]bool{}
	for lead, role := range v.Get("rows").Members() {
		k.HeaderRows[lead] = role.Text() == "header"
		k.RowKeys = append(k.RowKeys, role.Key())
	}
	d.wholeFiles(k)
	k.Encoding, _ = d.encoding(v.Get("encoding"))
	k.Translations, k.Inheritance = d.translations(k), d.inheritance(v)
	k.Invalid = len(d.findings) > before

	before = len(d.findings)
	k.Refs, k.Unused = d.kindRefs(v.Get("refs")), diag.Severity(v.Get("unused").Text())
	k.InvalidRefs = len(d.findings) > before
	linkParents(k)
	k.Rules, k.Modifiers = d.rules(v.Get("rules")), d.paths(v.Get("modifiers"))
	k.Carries, k.Bars = d.refPaths(v.Get("carries"), k), d.refPaths(v.Get("bars"), k)
	k.Carried = carried(v.Get("carried"))
	for options := range v.Get("text").Children() {
		if path, ok := d.path(options.Key()); ok {
			k.Texts = append(k.Texts, d.text(path, options))
		}
	}
	return k
}

// wholeFiles settles the id of a kind whose every file is one entry, and refuses the
// settings that would look inside a file that is never opened.
func (d *decoder) wholeFiles(k *Kind) {
	if !k.ID.At.Exists() && (k.Unopened() || k.Syntax == "script") {
		k.ID = ID{From: FromFullPath}
	}
	if !k.Unopened() {
		return
	}
	if !k.ID.From.IsFile() && k.ID.From != NoID {
		d.fail(k.ID.At, "", `these files are never opened, so the id is in a file's name; write "$file" or "$path", or leave "id" out for the whole path`)
	}
	for _, key := range []string{"entries", "split", "sheet", "rows", "schema", "text", "inherit", "remove", "merge", "operators"} {
		if v := k.At.Get(key); v.Exists() {
			d.fail(v.Key(), "", `these files are never opened, so %q checks nothing`, key)
		}
	}
}

func (d *decoder) id(v doc.Value) ID {
	if v.Kind() == doc.Object {
		id := d.id(v.Get("from"))
		id.Form, id.PatternAt = d.form(v), v.Get("pattern")
		return id
	}
	sources := map[string]IDSource{"$file": FromFile, "$path": FromPath, "$key": FromKey, "$value": FromField}
	text := v.Text()
	switch from, known := sources[text]; {
	case !v.Exists():
		return ID{Path: doc.Path{}.Child("id")}
	case v.Kind() == doc.Null:
		return ID{From: NoID, At: v}
	case known:
		return ID{From: from, At: v}
	case strings.HasPrefix(text, "$") && !strings.ContainsAny(text, ".["):
		// "$id" may well be a field, but "$fiel" is not.
		if meant := suggest.Closest(text, slices.Collect(maps.Keys(sources))); meant != "" {
			d.fail(v, meant, "unknown source of ids %s", v.Describe())
		}
	}
	path, _ := d.path(v)
	return ID{Path: path.Path, At: v}
}

func (d *decoder) splits(setting doc.Value) (splits []Split) {
	for separator := range setting.Children() {
		switch path, ok := d.path(separator.Key()); {
		case ok && path.Keys:
			d.fail(path.At, "", "only values can be split, not keys")
		case path.HasFilter():
			d.fail(path.At, "", "a split cannot have a filter, since it applies as the file is read")
		case slices.ContainsFunc(path.Steps, func(s doc.Step) bool { return s.Index < 0 }):
			d.fail(path.At, "", "a split cannot have a negative index, since it applies as the file is read")
		case ok:
			splits = append(splits, Split{path, separator.Text()})
		}
	}
	return splits
}

// refPaths reads paths that must lead to the reference fields of the same kind.
func (d *decoder) refPaths(setting doc.Value, k *Kind) []Path {
	refs := setting.Parent().Get("refs")
	return slices.DeleteFunc(d.paths(setting), func(path Path) bool {
		if k.InvalidRefs || slices.ContainsFunc(k.Refs, func(f *ref.Field) bool {
			return len(f.Path.Steps) == len(path.Steps) && f.Path.Keys == path.Keys && f.Path.Overlaps(path.Path)
		}) {
			return false
		}
		d.fail(path.At, suggest.Closest(path.At.Text(), refs.Keys()), `%s must also be a path in the kind's "refs"`, path.At.Describe())
		return true
	})
}

func (d *decoder) text(path Path, v doc.Value) *Text {
	placeholders, complete := v.Get("placeholders"), v.Get("complete")
	t := &Text{Path: path, Placeholders: placeholders.Bool() || !placeholders.Exists(), Numbers: v.Get("numbers"), Complete: complete.Bool()}
	if t.Complete && !t.Numbers.Exists() {
		d.fail(complete.Key(), "", `"complete" checks nothing without "numbers"`)
	}
	for item := range v.Get("ignore").Children() {
		if n, err := item.Num(); err == nil {
			t.IgnoreNumbers = append(t.IgnoreNumbers, n)
		} else if phrase, err := regexp.Compile("(?i)" + regexp.QuoteMeta(item.Text())); err == nil {
			t.IgnorePhrases = append(t.IgnorePhrases, phrase)
		}
	}
	return t
}

func carried(v doc.Value) (c Carried) {
	if together := v.Get("together"); together.Exists() {
		c.Together = new(together.Bool())
	}
	if ends := v.Get("rank"); ends.Exists() {
		a, _ := ends.Item(0).Num()
		b, _ := ends.Item(1).Num()
		for rank, most := num.Min(a, b), num.Max(a, b); rank.Cmp(most) <= 0; rank = rank.Add(num.Int(1)) {
			c.Ranks = append(c.Ranks, rank)
		}
	}
	return c
}
