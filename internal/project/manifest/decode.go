package manifest

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/loader/diag"
)

// format is the newest format of manifest that this release reads.
const format = 1

// Read reads a project's manifest. If its shape is wrong it is empty, since one
// that is half understood would mislead. Any other setting with a fault is
// reported and left out.
func Read(fsys fs.FS) (*Manifest, []diag.Finding, error) {
	d := decoder{fsys: fsys, overBase: files.HasBase(fsys), used: map[doc.Value]bool{}}
	var err error
	if d.overBase {
		err = d.readOverBase()
	} else {
		d.top, err = d.read(files.ManifestName)
		d.tops = []doc.Value{d.top}
	}
	if d.top.Exists() {
		d.findings = append(d.findings, Conform(d.top, "manifest.schema.json", diag.Manifest)...)
	}
	if err == nil && len(d.findings) == 0 {
		d.expand()
	}
	if err != nil || len(d.findings) > 0 {
		return empty(), d.findings, err
	}
	m := d.manifest()
	d.warnOfUnused()
	return m, d.findings, d.err
}

func empty() *Manifest { return &Manifest{Base: &Layer{Folder: "."}} }

// read returns the top of a manifest, unless it does not parse or is too new.
func (d *decoder) read(name string) (top doc.Value, err error) {
	file, findings, err := files.ReadJSON(d.fsys, name)
	if file != nil {
		top = file.Root()
	}
	if n, err := top.Get("format").Num(); err == nil && n.Cmp(num.Int(format)) > 0 {
		d.fail(top.Get("format"), "", "this project is of format %s, and this contentc reads format %d; install a newer one", top.Get("format").Describe(), format)
		return doc.Value{}, nil
	}
	d.findings = append(d.findings, findings...)
	return top, err
}

// A decoder reads a manifest whose shape has been checked.
type decoder struct {
	fsys     fs.FS
	overBase bool               // fsys has a [files.BaseFolder]
	top      doc.Value          // the settings
	tops     []doc.Value        // the files that give them, the game's before a mod's
	used     map[doc.Value]bool // the defaults and the ref types that have been written out
	findings []diag.Finding
	err      error
}

func (d *decoder) fail(at doc.Value, suggestion, format string, args ...any) {
	f := at.Errorf(diag.Manifest, format, args...)
	f.Suggestion = suggestion
	d.findings = append(d.findings, f)
}

func (d *decoder) manifest() *Manifest {
	top := d.top
	m := &Manifest{At: top, Constants: top.Get("constants"), Formulas: top.Get("formulas"), Rules: d.rules(top.Get("rules"))}
	m.RefTypes, m.Tests, m.ReadByEngine = top.Get("ref_types"), top.Get("tests"), d.paths(top.Get("read_by_engine"))
	if !d.layers(m) {
		return empty()
	}
	encoding, known := d.encoding(top.Get("encoding"))
	if known {
		m.Encoding = encoding
	}
	for v := range top.Get("kinds").Children() {
		k := d.kind(v)
		k.Encoding, k.Invalid = cmp.Or(k.Encoding, encoding), k.Invalid || !known
		k.Folders, m.Kinds = m.folders, append(m.Kinds, k)
	}
	if m.Engine = top.Get("engine"); m.Engine.Exists() {
		if own := top.Get("kinds").Get(EngineKind); own.Exists() {
			d.fail(own.Key(), "", `with "engine", the kind %q is the engine's files; give this one another name`, EngineKind)
			return empty()
		}
		m.Kinds = append(m.Kinds, &Kind{Name: EngineKind, At: m.Engine, Syntax: "file", ID: ID{From: FromFullPath}, Invalid: d.overBase})
	}
	for name, v := range top.Get("flows").Members() {
		m.Flows = append(m.Flows, Flow{name, v.Get("over"), list(v.Get("sources")), list(v.Get("sinks"))})
	}
	if v := top.Get("fights"); v.Exists() {
		m.Fights = &Fights{
			Rules: v.Get("rules"), Traits: list(v.Get("traits")), Actions: list(v.Get("actions")),
			Statuses: list(v.Get("statuses")), Actors: list(v.Get("actors")), Scenarios: list(v.Get("scenarios")),
		}
	}
	if v := top.Get("saves"); v.Exists() {
		m.Saves = d.saves(v)
	}
	return m
}

// list reads a setting that takes one value or a list.
func list(v doc.Value) []doc.Value { return slices.Collect(v.OneOrMany()) }

func (d *decoder) path(v doc.Value) (_ Path, ok bool) {
	path, err := doc.ParsePath(v.Text())
	if err != nil {
		d.fail(v, "", "%v", err)
	}
	return Path{path, v}, err == nil
}

func (d *decoder) paths(setting doc.Value) (paths []Path) {
	for v := range setting.OneOrMany() {
		if path, ok := d.path(v); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

func (d *decoder) encoding(v doc.Value) (label string, known bool) {
	if known = !v.Exists() || files.IsEncoding(v.Text()); !known {
		d.fail(v, "", `unknown encoding %s; expected a WHATWG label, such as "windows-1252", "windows-1251", "gbk", "big5", "shift_jis" or "euc-kr"`, v.Describe())
	}
	return v.Text(), known
}

func (d *decoder) rules(setting doc.Value) (rules []*Rule) {
	names := map[string]int{}
	for v := range setting.Children() {
		names[v.Get("name").Text()]++
	}
	for v := range setting.Children() {
		r := &Rule{Name: v.Get("name"), Check: v.Get("check"), Message: v.Get("message")}
		r.Severity = cmp.Or(diag.Severity(v.Get("severity").Text()), diag.Error)
		if r.ID = r.Name.Text(); r.ID == "" || names[r.ID] > 1 {
			r.ID = r.Check.Text()
		}
		ok := true
		if at := v.Get("at"); at.Exists() {
			r.Values, ok = d.path(at)
		}
		if ok {
			rules = append(rules, r)
		}
	}
	return rules
}

func (d *decoder) saves(v doc.Value) *Saves {
	before := len(d.findings)
	s := &Saves{
		At: v, Version: Path{Path: doc.Path{}.Child("version")}, Oldest: v.Get("oldest"), Unversioned: v.Get("unversioned"),
		Migrations: v.Get("migrations"), Refs: d.savedRefs(v.Get("refs")), RefsAt: v.Get("refs"), Ignore: d.paths(v.Get("ignore")),
		Schema: v.Get("schema"), Samples: v.Get("samples"), Versions: v.Get("versions"),
	}
	if at := v.Get("version"); at.Exists() {
		var ok bool
		if s.Version, ok = d.path(at); ok && (!s.Version.IsDefinite() || len(s.Version.Steps) == 0) {
			d.fail(at, "", `the version must stand at one place inside the save, such as "meta.version"`)
		}
	}
	s.Invalid = len(d.findings) > before
	return s
}
