package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/workspace/git"
)

// Nearest returns the folder of the project at or above the working folder.
func (w Workspace) Nearest() (string, error) {
	if dir, ok := w.here(); ok {
		return dir, nil
	}
	return "", w.missing(files.ManifestName+" in or above this folder", `; -C DIR names a project's folder, and "contentc init" starts a project`)
}

// here returns the nearest project. A mod of a game elsewhere needs no manifest, and
// is then the working folder.
func (w Workspace) here() (string, bool) {
	if dir, ok := w.nearest(w.Dir); ok {
		return dir, true
	}
	return w.Dir, w.Base != ""
}

// Discover returns the folders of the projects that the paths name, sorted. With
// no path that is the nearest project, or failing that all those below.
func (w Workspace) Discover(paths ...string) ([]string, error) {
	if len(paths) == 0 {
		if dir, ok := w.here(); ok {
			return []string{dir}, nil
		}
		dirs, err := w.below(w.Dir)
		if err == nil && len(dirs) == 0 {
			err = w.noProject("this folder")
		}
		return dirs, err
	}
	var all []string
	for _, name := range paths {
		dirs, err := w.projectsAt(name)
		if err != nil {
			return nil, err
		}
		all = append(all, dirs...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// projectsAt returns the project that holds a path, and those below it.
func (w Workspace) projectsAt(name string) ([]string, error) {
	target := w.Abs(name)
	if !filepath.IsLocal(w.Rel(target)) {
		// It may be a place nearby, written through a link.
		if resolved, err := filepath.EvalSymlinks(target); err == nil {
			target = resolved
		}
	}
	info, err := w.stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		var closest string
		if here, err := w.open(w.Dir); err == nil {
			closest = files.Closest(here, w.Rel(target))
		}
		advice := phrase.Hint(closest)
		if _, err := os.Lstat(target); err == nil { // so it is only the index that lacks it
			advice = `; "git add" stages it`
		}
		return nil, w.missing("file or folder "+doc.Quote(name), advice)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, files.Cause(err))
	}

	var dirs []string
	if !info.IsDir() {
		target = filepath.Dir(target)
	} else if dirs, err = w.below(target); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if dir, ok := w.nearest(target); ok {
		dirs = append(dirs, dir)
	}
	if len(dirs) == 0 && w.Base != "" && info.IsDir() {
		dirs = append(dirs, target)
	}
	if len(dirs) == 0 {
		return nil, w.noProject(doc.Quote(name))
	}
	return dirs, nil
}

// missing returns the error for something that is not there. advice follows it.
func (w Workspace) missing(what, advice string) error {
	if w.index != nil {
		what += " among the staged files"
	}
	return errors.New("no " + what + advice)
}

func (w Workspace) noProject(where string) error {
	advice := `; "contentc init" starts a project`
	if w.index != nil {
		advice = `; "git add" stages a new project`
	}
	return w.missing(files.ManifestName+" in, above or below "+where, advice)
}

// open returns the files in a folder.
func (w Workspace) open(dir string) (fs.FS, error) {
	if w.index == nil {
		return files.Dir(dir), nil
	}
	name := w.inIndex(dir)
	if !filepath.IsLocal(name) {
		return nil, errors.New("outside the git repository")
	}
	return files.Staged(w.index, name, dir)
}

func (w Workspace) stat(name string) (fs.FileInfo, error) {
	dir, base := filepath.Dir(name), filepath.Base(name)
	fsys, err := w.open(dir)
	if err != nil || dir == name { // name is the top, if it is in reach at all
		if fsys, err = w.open(name); err != nil {
			return nil, err
		}
		base = "."
	}
	return fs.Stat(fsys, base)
}

// nearest returns the closest project at or above dir. A manifest that is there
// but cannot be read counts, so that another project is not checked in its place.
func (w Workspace) nearest(dir string) (string, bool) {
	for at := range upward(dir) {
		fsys, err := w.open(at)
		if err != nil {
			break
		}
		if info, err := fs.Lstat(fsys, files.ManifestName); err == nil && !info.IsDir() {
			return at, true
		}
	}
	return "", false
}

// below returns the projects at or under dir. It skips hidden folders,
// testdata and links to folders.
func (w Workspace) below(dir string) ([]string, error) {
	fsys, err := w.open(dir)
	if err != nil {
		return nil, err
	}
	var dirs []string
	skip := func(folder string) bool { return isSkipped(path.Base(folder)) || !fs.ValidPath(folder) }
	for name, err := range files.Walk(fsys, ".", skip) {
		switch {
		case errors.Is(err, fs.ErrNotExist): // nothing is staged here, or it has just gone
		case errors.Is(err, git.ErrNoCheckout) && name != ".": // an error only for a project that reads it
		case err != nil:
			return nil, fmt.Errorf("cannot look for projects in %s: %w", name, files.Cause(err))
		case path.Base(name) == files.ManifestName:
			dirs = append(dirs, filepath.Join(dir, path.Dir(name)))
		}
	}
	return dirs, nil
}

// isSkipped reports whether a search for projects leaves out a folder of this name.
func isSkipped(name string) bool {
	return name != "." && strings.HasPrefix(name, ".") || name == "testdata"
}
