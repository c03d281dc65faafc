package adopt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/links"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/jsonout"
	"github.com/contentc/contentc/internal/format"
)

const preamble = `// "contentc init" guessed these settings from your data. The comments give its
// evidence. Change or delete what is wrong.
`

const aboutProposals = `// A reference that is commented out is a proposal. Uncomment it to accept it.
`

// A manifest of more bytes than this is written tersely.
const terseSize = 24_000

// A style is what the settings of all kinds share.
type style struct {
	modding
	strict  bool   // no file has a comment or a trailing comma, so the engine may refuse them
	schemas string // their folder
	terse   bool   // the manifest is long, so only what is in doubt has a comment

	refTypes map[string]string // their names, by their JSON
}

func (d *draft) manifest() []byte {
	s := style{modding: moddingOf(d.kinds), schemas: d.schemas, strict: !slices.ContainsFunc(partsOf(d.kinds), func(p *part) bool { return p.file.relaxed })}
	text := d.write(s)
	if s.terse = len(text) > terseSize; s.terse {
		return d.write(s)
	}
	return text
}

func (d *draft) write(s style) []byte {
	head, top := preamble, object{}.With("format", 1)
	if d.engine != nil {
		top = top.With("engine", d.engine.Name)
	}
	top = d.layers.settings(top)
	var kinds, refTypes object
	if s.terse {
		refTypes, s.refTypes = nameRefTypes(d.kinds)
	}
	for _, k := range d.kinds {
		if kinds = kinds.With(k.name, k.settings(s)); k.proposals() != nil {
			head = preamble + aboutProposals
		}
	}
	if s.terse {
		if defaults := takeDefaults(kinds, s.schemas); defaults != nil {
			top = top.WithComment("defaults", defaults, `for kinds with no "files"`)
		}
	}
	if refTypes != nil {
		top = top.With("ref_types", refTypes)
	}
	if kinds != nil {
		top = top.With("kinds", kinds)
	}
	if s.terse {
		return []byte(head + top.Dense())
	}
	return []byte(head + top.Pretty())
}

func (k *kind) settings(s style) object {
	switch o := (object{}).WithComment("files", oneOrList(k.globs), k.why); k.sort {
	case links.Files:
		return o.With("syntax", "file")
	case links.Messages:
		return o.With("translations", k.translations)
	default:
	}
	o := k.inheritance.settings(k.idSetting(k.layoutSettings(s)))
	if s.patches && k.id.setting != "" {
		o = o.With("override", "merge")
	}
	if s.remove != "" && k.id.path.Steps != nil && k.fieldAmong(s.remove) == "" {
		o = o.With("remove", s.remove)
	}
	if k.hasSchema() {
		o = o.With("schema", schemaFile(s.schemas, k.name))
	}
	if s.terse {
		for i := range o {
			o[i].Comment = ""
		}
	}
	var refs object
	for _, same := range slices.Concat(k.proposals(), k.refs(false)) {
		doubtful := xslices.Filter(same, func(l *links.Link) bool { return !s.terse || l.Proposed || l.Resolved < l.Values || l.BuiltIn > 0 })
		evidence := xslices.Map(doubtful, func(l *links.Link) string { return l.Evidence })
		setting := targets(same)
		if name, ok := s.refTypes[jsonOf(setting)]; ok {
			setting = name
		}
		refs = append(refs, jsonout.Member{Key: k.refPath(same[0]), Value: setting, Comment: strings.Join(slices.Compact(evidence), "; "), Off: same[0].Proposed})
	}
	if refs != nil {
		o = o.With("refs", refs)
	}
	return o
}

// proposals returns those that can be accepted as they are: their paths have no reference.
func (k *kind) proposals() [][]*links.Link {
	return xslices.Filter(k.refs(true), func(same []*links.Link) bool {
		return !slices.ContainsFunc(k.links, func(l *links.Link) bool { return !l.Proposed && k.refPath(l) == k.refPath(same[0]) })
	})
}

// layoutSettings say where the entries are.
func (k *kind) layoutSettings(s style) object {
	first := k.parts[0]
	found := phrase.Count(len(k.entries), "entry", "entries") + " in " + phrase.Count(len(k.fileNames()), "file", "files")
	o := object{}.WithComment("files", oneOrList(k.globs), cmp.Or(k.why, found))
	switch syntax := first.file.Syntax; {
	case s.strict && syntax.Strict() != "":
		o = o.WithComment("syntax", string(syntax.Strict()), "no file has comments")
	case slices.ContainsFunc(k.parts, func(p *part) bool { return format.SyntaxOf(p.file.Name) != syntax }):
		o = o.With("syntax", string(syntax))
	}
	if slices.ContainsFunc(k.parts, func(p *part) bool { return p.file.HashComments }) {
		o = o.With("comments", "#")
	}
	if first.file.Sheet != "" {
		o = o.With("sheet", oneOrList(k.sheets()))
	}
	if len(first.at.Steps) > 0 {
		o = o.With("entries", first.at.String())
	} else if !k.isResource() && slices.ContainsFunc(k.parts, func(p *part) bool { return p.isRecord() && p.file.root.Kind() == doc.List }) {
		o = o.With("entries", "$")
	}
	var splits object
	for _, s := range k.splits {
		splits = splits.With(s.Path.String(), s.Separator)
	}
	if splits != nil {
		o = o.With("split", splits)
	}
	where := k.where
	if slices.ContainsFunc(k.parts, func(p *part) bool { return p.holes }) {
		where = append([]string{"self != nil"}, where...)
	}
	if where != nil {
		o = o.With("where", strings.Join(where, " && "))
	}
	return o
}

// idSetting adds the kind's "id", unless that is the default.
func (k *kind) idSetting(o object) object {
	switch id := k.id; {
	case id.setting == "id":
		return o
	case id.setting == "":
		return o.WithComment("id", nil, id.why)
	case id.pattern != "":
		return o.WithComment("id", object{}.With("from", id.setting).With("pattern", id.pattern).With("as", id.as), id.why)
	default:
		return o.WithComment("id", id.setting, id.why)
	}
}

// targets returns the setting of the references at one path, in its shortest form.
func targets(same []*links.Link) any {
	same = slices.SortedStableFunc(slices.Values(same), func(a, b *links.Link) int { return strings.Compare(a.Pattern, b.Pattern) })
	all := xslices.Map(same, func(l *links.Link) any {
		o := object{}.With("kind", oneOrList(l.To))
		if len(l.Allow) > 0 {
			o = o.With("allow", l.Allow)
		}
		for _, option := range [][2]string{{"pattern", l.Pattern}, {"as", l.As}, {"when", l.When}} {
			if option[1] != "" {
				o = o.With(option[0], option[1])
			}
		}
		return o
	})
	switch first, _ := all[0].(object); {
	case len(all) > 1:
		return all
	case len(first) > 1:
		return first
	default:
		return first[0].Value
	}
}

type object = jsonout.Object

func oneOrList(texts []string) any {
	if len(texts) == 1 {
		return texts[0]
	}
	return texts
}
