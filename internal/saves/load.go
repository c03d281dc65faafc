package saves

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

// Load reads the chain that a manifest's "saves" describes. The chain is nil if
// that is.
func Load(fsys fs.FS, setting *manifest.Saves) (*Chain, []diag.Finding, error) {
	if setting == nil {
		return nil, nil, nil
	}
	l := loading{Chain: &Chain{Setting: setting, VersionAt: setting.Version.Path, Refs: setting.Refs, Folder: "migrations"}}
	for label := range setting.Versions.Children() {
		l.Labels = append(l.Labels, label.Text())
	}
	l.Oldest, l.Unversioned = l.version(setting.Oldest, diag.Manifest), l.version(setting.Unversioned, diag.Manifest)
	if schema := setting.Schema; schema.Exists() {
		compiled, findings, err := validate.NewCompiler(fsys).Compile(schema)
		if err != nil {
			return nil, nil, err
		}
		l.Schema, l.findings = compiled, append(l.findings, findings...)
	}
	if err := l.readMigrations(fsys); err != nil {
		return nil, nil, err
	}
	l.checkOrder()
	l.readUnique()
	l.Invalid = setting.Invalid || diag.HasErrors(l.findings)
	return l.Chain, l.findings, nil
}

type loading struct {
	*Chain
	findings []diag.Finding
}

func (l *loading) report(fault *diag.Finding) {
	if fault != nil {
		l.findings = append(l.findings, *fault)
	}
}

func (l *loading) version(v doc.Value, code diag.Code) Version {
	if !v.Exists() {
		return Version{}
	}
	version, err := l.Labels.versionOf(v)
	if err != nil {
		l.report(new(v.Errorf(code, "%v", err)))
	}
	return version
}

func (l *loading) readMigrations(fsys fs.FS) error {
	setting := l.Setting.Migrations
	if setting.Exists() {
		if problem := files.PathProblem(setting.Text()); problem != "" {
			l.report(new(setting.Errorf(diag.Manifest, "%s %s", setting.Describe(), problem)))
			return nil
		}
		l.Folder = path.Clean(setting.Text())
	} else {
		setting = l.Setting.At
	}
	switch info, err := fs.Stat(fsys, l.Folder); {
	case errors.Is(err, fs.ErrNotExist):
		// Git keeps no empty folder, so a game with no migration yet has none.
		if meant := files.Closest(fsys, l.Folder); meant != "" {
			fault := setting.Errorf(diag.NoFiles, "there is no folder %s", doc.Quote(l.Folder))
			fault.Suggestion = meant
			l.report(&fault)
		}
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		l.report(new(setting.Errorf(diag.Manifest, "%s is not a folder", doc.Quote(l.Folder))))
		return nil
	}
	for name, err := range files.Walk(fsys, l.Folder, nil) {
		if err != nil {
			return err
		}
		if path.Ext(name) == ".meta" { // Unity puts one beside every file
			continue
		}
		d, findings, err := files.ReadJSON(fsys, name)
		if err != nil {
			return err
		}
		if l.findings = append(l.findings, findings...); d != nil {
			l.readMigration(d)
		}
	}
	return nil
}

// checkOrder sorts the migrations, and reports versions that make no chain.
func (l *loading) checkOrder() {
	type placed struct {
		Version
		at doc.Value
	}
	all := []placed{{l.Oldest, l.Setting.Oldest}, {l.Unversioned, l.Setting.Unversioned}}
	for _, m := range l.Migrations {
		all = append(all, placed{m.To, m.ToAt})
	}
	all = slices.DeleteFunc(all, func(p placed) bool { return !p.Exists() })
	if len(all) == 0 && l.Labels == nil && len(l.findings) == 0 && !l.Setting.Invalid {
		l.report(new(l.Setting.At.Errorf(diag.Manifest, `set "oldest" to the version that saves have today`)))
	}
	for _, p := range all {
		if p.IsText() != all[0].IsText() {
			fault := p.at.Errorf(diag.Migration, "versions are all numbers or all dotted text, but %s follows %s", p.JSON(), all[0].JSON())
			fault.Related = []diag.Note{all[0].at.Notef("the other one is here")}
			l.report(&fault)
			l.Migrations = slices.DeleteFunc(l.Migrations, func(m *Migration) bool { return m.To.IsText() != all[0].IsText() })
			return
		}
	}

	slices.SortStableFunc(l.Migrations, func(a, b *Migration) int { return a.To.Compare(b.To) })
	for i, m := range l.Migrations {
		if i > 0 && m.To.Compare(l.Migrations[i-1].To) == 0 {
			fault := m.ToAt.Errorf(diag.Migration, "two migrations lead to version %s; give the later one a later version, or join their steps", m.To)
			fault.Related = []diag.Note{l.Migrations[i-1].ToAt.Notef("the other one is here")}
			l.report(&fault)
		}
	}
	if len(l.findings) > 0 || l.Setting.Invalid {
		return // the last migration may be one that could not be read
	}
	switch current := l.Current(); {
	case l.Oldest.Exists() && l.Oldest.Compare(current) > 0:
		l.report(new(l.Setting.Oldest.Errorf(diag.Migration, "the oldest version, %s, is above the last migration's, %s", l.Oldest, current)))
	case l.Unversioned.Exists() && l.Unversioned.Compare(current) > 0:
		l.report(new(l.Setting.Unversioned.Errorf(diag.Migration, "saves with no version would count as %s, newer than the game's %s", l.Unversioned, current)))
	}
}
