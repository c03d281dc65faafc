package workspace

import (
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/workspace/git"
	"github.com/contentc/contentc/internal/workspace/write"
	"github.com/contentc/contentc/loader/diag"
)

// A Project is a loaded game, and where it lies. Unless its workspace is ReadOnce,
// the game's files are a [files.Overlay], which carries the parse cache.
type Project struct {
	*game.Game
	Dir string // its folder, absolute

	ws Workspace
}

// Load loads the project in dir, whether or not it has errors.
func (w Workspace) Load(dir string) (*Project, error) { return w.loadWith(dir, check.Options{}) }

func (w Workspace) loadWith(dir string, opts check.Options) (*Project, error) {
	fsys, err := w.open(dir)
	if err != nil {
		return nil, err
	}
	if fsys = w.overBase(dir, fsys, files.Dir); !w.ReadOnce {
		fsys = files.NewOverlay(fsys)
	}
	opts.Pick = w.pickIn(dir, fsys)
	return w.load(dir, fsys, opts)
}

// Try loads the project that a folder would be with some more files.
func (w Workspace) Try(dir string, written map[string][]byte) (*Project, error) {
	tree := files.NewOverlay(files.Dir(dir))
	for name, data := range written {
		tree.Write(name, data)
	}
	return w.load(dir, tree, check.Options{Pick: game.Pick{Each: true}})
}

// Reload loads the project as it now is, or would be if some of its files held
// other bytes. It parses only the files that differ from the last load.
func (p *Project) Reload(changed map[string][]byte, opts check.Options) (*Project, error) {
	tree := files.NewOverlay(p.Content.FS)
	for name, data := range changed {
		tree.Write(name, data)
	}
	opts.Pick = p.Pick
	return p.ws.load(p.Dir, tree, opts)
}

func (w Workspace) load(dir string, fsys fs.FS, opts check.Options) (*Project, error) {
	opts.Past = git.Past{Dir: dir, Staged: w.index != nil}
	g, err := check.Load(fsys, opts)
	switch {
	case err == nil:
		return &Project{g, dir, w}, nil
	case dir != w.Dir:
		err = fmt.Errorf("in %s: %w", w.Rel(dir), err)
	}
	return nil, err
}

// Workspace returns where the project was loaded from.
func (p *Project) Workspace() Workspace { return p.ws }

// Path returns where one of the project's files, or its base game's, is on disk.
func (p *Project) Path(name string) string { return p.ws.path(p.Dir, name) }

// Typed stands for the file of a value that was given on the command line.
const Typed = "--set"

// File returns the name of one of the project's files from the working folder.
func (p *Project) File(name string) string {
	if name == Typed {
		return name
	}
	return Relative(p.ws.Dir, p.Path(name))
}

// Shown returns findings in the project with their files named by [Project.File].
func (p *Project) Shown(findings ...diag.Finding) []diag.Finding {
	return doc.Relocate(findings, p.File)
}

// HasErrors reports whether any of the project's findings is an error.
func (p *Project) HasErrors() bool { return diag.HasErrors(p.Findings) }

// A ContentError is a failure that the content is to blame for.
type ContentError struct {
	Findings []diag.Finding // as the user is shown them
	Reason   string         // what they have prevented; may be ""
}

func (e *ContentError) Error() string { return e.Reason }

// Err returns a [*ContentError] with the project's first few errors, or nil if it
// has none.
func (p *Project) Err() error {
	const few = 5
	faults := slices.DeleteFunc(slices.Clone(p.Findings), func(f diag.Finding) bool { return f.Severity != diag.Error })
	if len(faults) == 0 {
		return nil
	}
	reason := fmt.Sprintf(`the project has %s; "contentc check" gives the full report`, phrase.Count(len(faults), "error", "errors"))
	return &ContentError{p.Shown(faults[:min(len(faults), few)]...), reason}
}

// FindKind returns a kind, or an error that offers the closest name.
func (p *Project) FindKind(name string) (*project.Kind, error) {
	if kind := p.Content.Kind(name); kind != nil {
		return kind, nil
	}
	return nil, doc.Unknown("kind", name, p.Content.KindNames())
}

// FindEntry returns an entry, or an error that offers the closest name.
func (p *Project) FindEntry(kindName, id string) (*project.Entry, error) {
	kind, err := p.FindKind(kindName)
	if err != nil {
		return nil, err
	}
	if entry := kind.Named(id); entry != nil {
		return entry, nil
	}
	if removal := kind.Removal(id); removal != nil {
		at := removal.IDPlace().Location()
		return nil, fmt.Errorf("the %s %s is removed, in %s at line %d", kind.Name, doc.Quote(id), p.File(at.File), at.Line)
	}
	if len(p.Content.Stack) <= len(p.Content.Manifest.Mods) && kind.Closest(id) == "" {
		return nil, fmt.Errorf("no %s %s; for an entry of a mod, name that with --mod", kind.Name, doc.Quote(id))
	}
	return nil, fmt.Errorf("no %s %s%s", kind.Name, doc.Quote(id), phrase.Hint(kind.Closest(id)))
}

// replace gives one of the project's files what update makes of its bytes, which
// are nil if there is no such file. It reports whether they differ.
func (p *Project) replace(name string, update func(old []byte) ([]byte, error)) (changed bool, err error) {
	name = filepath.Join(p.Dir, name)
	old, err := write.Read(name)
	if err != nil {
		return false, p.ws.CannotWrite(err)
	}
	data, err := update(old)
	if err != nil {
		return false, err
	}
	_, err = write.Apply(write.Replace(name, old, data))
	return !bytes.Equal(old, data), p.ws.CannotWrite(err)
}
