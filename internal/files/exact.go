package files

import (
	"errors"
	"io/fs"
	"path"
	"slices"
)

// Exact returns a view of fsys for finding files that will not be opened. It has only
// the names that lead to something on every system: none in another letter case, and
// no broken link. It lists each folder once, and is not safe for concurrent use.
func Exact(fsys fs.FS) fs.FS {
	return exact{fsys, map[string]bool{".": true, BaseFolder: true}, map[string][]fs.DirEntry{}}
}

type exact struct {
	fs.FS
	folders  map[string]bool // that a listing has shown, or that none would
	listings map[string][]fs.DirEntry
}

func (e exact) Stat(name string) (fs.FileInfo, error) {
	if !e.has(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fs.Stat(e.FS, name)
}

func (e exact) ReadDir(name string) ([]fs.DirEntry, error) {
	if listing, known := e.listings[name]; known {
		return listing, nil
	}
	if !e.has(name) {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
	}
	all, err := fs.ReadDir(e.FS, name)
	listing := make([]fs.DirEntry, 0, len(all))
	for _, entry := range all {
		if entry.IsDir() {
			e.folders[path.Join(name, entry.Name())] = true
		} else if entry.Type()&fs.ModeSymlink != 0 {
			if _, err := fs.Stat(e.FS, path.Join(name, entry.Name())); errors.Is(err, fs.ErrNotExist) {
				continue
			}
		}
		listing = append(listing, entry)
	}
	if err == nil {
		e.listings[name] = listing
	}
	return listing, err
}

func (e exact) has(name string) bool {
	if e.folders[name] || !fs.ValidPath(name) { // the latter is for e.FS to refuse
		return true
	}
	listing, _ := e.ReadDir(path.Dir(name))
	return slices.ContainsFunc(listing, func(entry fs.DirEntry) bool { return ID(entry.Name()) == ID(path.Base(name)) })
}
