package manifest

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/contentc/contentc/internal/base/cycle"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/merge"
	"github.com/contentc/contentc/loader/diag"
)

// readOverBase reads the manifests of a game and of a mod in its own repository,
// either of which may be missing. The mod's settings patch the game's, and the
// game's saves are none of its business.
func (d *decoder) readOverBase() error {
	var settings merge.Tree
	patcher := merge.Merger{Rules: merge.Rules{Ways: []merge.Way{
		{How: merge.Deep},
		{Path: doc.Path{}.Child("defaults"), How: merge.Replace},
		{Path: doc.Path{}.Child("ref_types").Then(doc.Step{Op: doc.AnyMember}), How: merge.Replace},
		{Path: doc.Path{Steps: []doc.Step{{Name: "kinds"}, {Op: doc.AnyMember}, {Name: "schema"}}}, How: merge.Replace},
		{Path: doc.Path{Steps: []doc.Step{{Name: "kinds"}, {Op: doc.AnyMember}, {Name: "rules"}}}, How: merge.Append},
	}}}
	for _, name := range []string{path.Join(files.BaseFolder, files.ManifestName), files.ManifestName} {
		top, err := d.read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if !top.Exists() {
			return err
		}
		d.tops = append(d.tops, top)
		if name != files.ManifestName { // so that a kind keeps its defaults if the mod gives it other files
			top = d.withDefaults(top)
		}
		settings = patcher.Merge(settings, merge.Of(top).Without(doc.Path{}.Child("saves")))
	}
	if d.top = settings.Value(); d.top.Get("kinds").Len() == 0 {
		return errors.New(`there is nothing to check: the base has no "kinds", and "engine" does not check mods; add kinds to this mod's ` + files.ManifestName)
	}
	return nil
}

// layers finds the base and the mods. It returns false if nothing can be checked.
func (d *decoder) layers(m *Manifest) bool {
	if m.Base = d.base(); m.Base == nil {
		return false
	}
	needs := map[*Layer][]doc.Value{}
	for _, top := range d.tops {
		for options := range top.Get("mods").Children() {
			for _, mod := range d.mods(m, options.Key()) {
				needs[mod] = append(needs[mod], list(options.Get("needs"))...)
			}
		}
	}
	switch whole := m.mod("."); {
	case whole != nil && m.Base.Folder == ".":
		d.fail(whole.At, "", "this project is a mod; give the game's folder with --base DIR, or in CONTENTC_BASE")
		return false
	case d.overBase && !slices.ContainsFunc(m.Mods, func(mod *Layer) bool { return !mod.Foreign() }):
		m.Mods = append(m.Mods, &Layer{Name: ".", Folder: ".", At: d.tops[len(d.tops)-1]})
	}
	slices.SortFunc(m.Mods, func(a, b *Layer) int { return cmp.Compare(a.Folder, b.Folder) })
	m.layers = map[string]*Layer{}
	for _, layer := range slices.Concat(m.Base.Stack(), m.Mods) {
		m.folders, m.layers[layer.Folder] = append(m.folders, layer.Folder), layer
	}
	d.order(m, needs)
	return true
}

// base returns nil if the base's folder is not there.
func (d *decoder) base() *Layer {
	base, setting := &Layer{Folder: "."}, d.top.Get("base")
	if d.overBase {
		base.Folder = files.BaseFolder
	}
	if !setting.Exists() {
		return base
	}
	if problem := files.PathProblem(setting.Text()); problem != "" {
		d.fail(setting, "", "%s %s; give a game that is elsewhere with --base DIR, or in CONTENTC_BASE", setting.Describe(), problem)
		return nil
	}
	start := base.Folder
	base.Folder = path.Join(start, setting.Text())
	if info, err := fs.Stat(d.fsys, base.Folder); err == nil && info.IsDir() {
		return base
	}
	if d.overBase && files.FolderOf(setting) == "." { // the mod's name for the game that it has been given
		return &Layer{Folder: start}
	}
	d.fail(setting, files.From(start, files.Closest(d.fsys, base.Folder)), "no folder %s", setting.Describe())
	return nil
}

// mods returns the mods that a glob names, and adds those that are new to m. A
// project's own mod hides the game's copy of it.
func (d *decoder) mods(m *Manifest, glob doc.Value) (mods []*Layer) {
	folders, fault, err := files.Folders(d.fsys, glob)
	if d.err = cmp.Or(d.err, err); fault != nil && files.FolderOf(glob) == "." {
		d.findings = append(d.findings, *fault)
	}
	for _, folder := range folders {
		mod := &Layer{Name: files.ID(path.Base(folder)), Folder: folder, At: glob}
		switch known := m.mod(mod.Name); {
		case folder == m.Base.Folder && folder != ".":
			continue
		case known == nil:
			m.Mods = append(m.Mods, mod)
		case known.Folder == folder:
			mod = known
		case known.Foreign() && !mod.Foreign():
			m.Mods[slices.Index(m.Mods, known)] = mod
		default:
			d.fail(glob, "", "two mods are named %s: %s and %s", doc.Quote(mod.Name), doc.QuotePath(known.Folder), doc.QuotePath(folder))
			continue
		}
		mods = append(mods, mod)
	}
	return mods
}

// order works out what lies under each mod.
func (d *decoder) order(m *Manifest, needs map[*Layer][]doc.Value) {
	type need = cycle.Link[*Layer, doc.Value]
	links := map[*Layer][]need{}
	for _, mod := range m.Mods {
		for _, name := range needs[mod] {
			switch other := m.mod(name.Text()); {
			case other == nil && !mod.Foreign():
				d.fail(name, suggest.Closest(name.Text(), m.ModNames()), "no mod %s", name.Describe())
			case other != nil && other != mod: // a glob may give all mods a need of one of them
				links[mod] = append(links[mod], need{From: mod, To: other, At: name})
			}
		}
	}
	for loop := range cycle.Find(m.Mods, func(mod *Layer) []need { return links[mod] }) {
		last := loop[len(loop)-1]
		d.findings = append(d.findings, last.At.Errorf(diag.Cycle, "%s needs %s, which needs it in turn", last.From, last.To))
	}
	var settle func(mod *Layer)
	settle = func(mod *Layer) {
		if mod.Under != nil {
			return
		}
		mod.Under = m.Base.Stack()
		for _, link := range links[mod] {
			if settle(link.To); !slices.Contains(link.To.Under, mod) {
				mod.Under = mod.Under.With(link.To.Stack())
			}
		}
	}
	for _, mod := range m.Mods {
		settle(mod)
	}
}
