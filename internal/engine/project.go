package engine

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A Project is the folder that an engine opens. All names in it are from the
// manifest's folder, as the ids of files are.
type Project struct {
	FS  fs.FS  // the manifest's folder
	Dir string // the engine's; "." if they are the same

	Files   []string        // that the engine sees, sorted
	Folders map[string]bool // likewise
	Hidden  map[string]bool // the files and folders in those that it passes over
	// Unlisted are the folders that it sees, but whose files are not known: links, and
	// submodules that are not checked out.
	Unlisted map[string]bool

	Checkout *files.Checkout
	Past     Past             // may be nil
	Content  *project.Project // its entries have been read by the time of [Engine.Check]
}

// A Past tells what version control knows. Each method returns the files that match the
// patterns and have changed, with the lines that they have lost.
type Past interface {
	Uncommitted(patterns ...string) map[string][]string
	Recent(patterns ...string) map[string][]string // in the latest commits
}

// Find returns the folders of the engine's projects that are nearest to the top of
// fsys, sorted. Deeper ones are most often a plugin's samples.
func (e *Engine) Find(fsys fs.FS) []string {
	const deepest = 4

	level := []string{"."}
	for range deepest + 1 {
		for _, marker := range e.Markers {
			if dirs := xslices.Filter(level, func(dir string) bool { return holds(fsys, dir, marker) }); len(dirs) > 0 {
				return dirs
			}
		}
		var below []string
		for _, dir := range level {
			listing, _ := fs.ReadDir(fsys, dir) // what cannot be listed holds no project to check
			for _, entry := range listing {
				if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
					below = append(below, path.Join(dir, entry.Name()))
				}
			}
		}
		level = below
	}
	return nil
}

// holds reports whether a folder has a marker, whose last part may be a glob.
func holds(fsys fs.FS, dir, marker string) bool {
	if !strings.Contains(marker, "*") {
		return files.IsRegular(fsys, path.Join(dir, marker))
	}
	listing, _ := fs.ReadDir(fsys, path.Join(dir, path.Dir(marker)))
	return slices.ContainsFunc(listing, func(entry fs.DirEntry) bool {
		matches, _ := path.Match(path.Base(marker), entry.Name())
		return matches
	})
}

// Open lists the project in a folder.
func (e *Engine) Open(fsys fs.FS, dir string) (*Project, error) {
	p := &Project{FS: fsys, Dir: dir, Folders: map[string]bool{}, Hidden: map[string]bool{}, Unlisted: map[string]bool{}, Checkout: files.CheckoutOf(fsys)}
	for _, name := range p.Checkout.MissingSubmodules(dir) {
		p.Unlisted[name] = true
	}
	top, err := fs.Sub(fsys, dir)
	if err == nil {
		err = p.list(dir, func(name string, isFolder bool) bool { return e.Hides(top, p.Rel(name), isFolder) })
	}
	slices.Sort(p.Files)
	return p, err
}

func (p *Project) list(folder string, hides func(name string, isFolder bool) bool) error {
	p.Folders[folder] = true
	if p.Unlisted[folder] {
		return nil
	}
	listing, err := fs.ReadDir(p.FS, folder)
	for _, entry := range listing {
		name := path.Join(folder, entry.Name())
		isLink := entry.Type()&fs.ModeSymlink != 0
		linksAway := isLink && !files.IsRegular(p.FS, name) // to a folder, or to what this machine lacks
		switch {
		case !fs.ValidPath(name), files.IsTemporary(name):
		case hides(name, entry.IsDir() || linksAway):
			p.Hidden[name] = true
		case linksAway:
			p.Folders[name], p.Unlisted[name] = true, true
		case entry.IsDir():
			err = errors.Join(err, p.list(name, hides))
		case isLink || entry.Type().IsRegular():
			p.Files = append(p.Files, files.ID(name))
		}
	}
	return err
}

// Rel returns a name from the engine's folder.
func (p *Project) Rel(name string) string { return strings.TrimPrefix(name, p.Dir+"/") }

// Has reports whether the engine sees a file of this very name.
func (p *Project) Has(name string) bool {
	_, found := slices.BinarySearch(p.Files, name)
	return found
}

// MayLack reports whether a name that is not among the Files may be right all the same:
// it is a folder, it is or lies in something that was not listed, or git ignores it.
// It is not safe for concurrent use.
func (p *Project) MayLack(name string) bool {
	for at := name; at != path.Dir(at); at = path.Dir(at) {
		if p.Hidden[at] || p.Unlisted[at] {
			return true
		}
	}
	return p.Folders[name] || p.Checkout.Ignores(name, false)
}

// Read reads one of the Files, and decodes it if it is UTF-16. Other bytes that are not
// UTF-8 stay as they are. The file is nil if it is too large, as the finding then says,
// cannot be decoded, or is a Git LFS pointer.
func (p *Project) Read(name string) (*doc.File, *diag.Finding, error) {
	file, fault, err := files.Read(p.FS, name)
	if file == nil || files.CheckFetched(file) != nil || files.IsUTF16(file.Source) && files.Decode(file, "") != nil {
		return nil, fault, err
	}
	return file, nil, nil
}

// Attach makes what the engine has read of one of the Files the value of its entry. A
// finding in it can then be fixed and baselined. Several files may be attached at once.
func (p *Project) Attach(d *doc.Doc) { p.Content.EngineFiles.Entry(d.Name).Value = d.Root() }
