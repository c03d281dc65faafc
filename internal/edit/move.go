package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/check/baseline"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/saves/lock"
)

// destination returns where the entry's file moves, as the folder that the id leaves alone,
// which is "" or ends with a slash, and the path below it.
func (r *rename) destination() (dir, below string) {
	name := r.entry.Value.Doc().Name
	parts := strings.SplitAfter(name, "/")
	dir = strings.Join(parts[:len(parts)-1-strings.Count(r.entry.IDText, "/")], "")
	if r.kind.Setting.ID.From == manifest.FromFullPath {
		return dir, r.idText
	}
	return dir, r.idText + path.Ext(name)
}

// moves reports whether the rename moves the file whose name gives the id.
func (r *rename) moves() bool {
	return r.entry != nil && r.kind.Setting.ID.From.IsFile() && !r.entry.IDAt.Exists() && !r.moved
}

// movingFiles yields the old and the new name of each file that moves, companions first.
func (r *rename) movingFiles() iter.Seq2[string, string] {
	return func(yield func(from, to string) bool) {
		if !r.moves() {
			return
		}
		name := r.entry.Value.Doc().Name
		dir, below := r.destination()
		for _, suffix := range files.Companions {
			if info, err := fs.Stat(r.Content.FS, name+suffix); err == nil && !info.IsDir() && !yield(name+suffix, dir+below+suffix) {
				return
			}
		}
		yield(name, dir+below)
	}
}

// editRelativePaths spells out the paths in a file that leaves its folder, where they
// may have started.
func (r *rename) editRelativePaths() {
	for from, to := range r.movingFiles() {
		if path.Dir(from) == path.Dir(to) {
			continue
		}
		for o := range r.Content.Symbols.All() {
			if o.Role != project.InEngine || o.Spell == nil || o.At.Doc().Name != from || o.Name == from {
				continue
			}
			if written, full := o.At.Text()[o.In.Start:o.In.End], o.Spell(o.Name); written != full && !strings.Contains(written, "://") {
				r.edits.add(o.At, o.In, full)
			}
		}
	}
}

// appendMoves appends the moves that the changes do not have yet.
func (r *rename) appendMoves(changes []Change) ([]Change, error) {
	for from, to := range r.movingFiles() {
		if owner := files.OwnerOf(r.Content.FS, from); owner != "" && from == r.entry.Value.Doc().Name {
			return nil, fmt.Errorf("%s belongs to %s and can only move with it", doc.QuotePath(from), doc.QuotePath(owner))
		}
		if from == files.ManifestName || from == baseline.Name || from == lock.Name {
			return nil, fmt.Errorf("contentc finds %s by its name, so it cannot move", doc.QuotePath(from))
		}
		dir, below := r.destination()
		if strings.HasSuffix(below, "/") {
			return nil, r.unusable("it is a folder; add the file's name")
		}
		if err := r.checkDestination(from, dir, to[len(dir):]); err != nil {
			return nil, err
		}
		if ext := path.Ext(r.entry.Value.Doc().Name); ext != "" && path.Ext(below) == "" {
			return nil, r.unusable("the file would lose its extension; did you mean %s?", doc.QuotePath(dir+below+ext))
		}
		if link, err := fs.ReadLink(r.Content.FS, from); err == nil && !path.IsAbs(link) && path.Dir(from) != path.Dir(to) {
			return nil, r.unusable("%s is a relative link, which would break in another folder", doc.Quote(from))
		}
		move := Change{File: from, MoveTo: to}
		switch i := slices.IndexFunc(changes, func(c Change) bool { return c.File == from }); {
		case slices.ContainsFunc(changes, func(c Change) bool { return c.File == from && c.MoveTo == to }):
			continue
		case slices.ContainsFunc(changes, func(c Change) bool { return c.MoveTo != "" && (c.File == from || strings.EqualFold(c.MoveTo, to)) }):
			return nil, r.unusable("moving %s to %s clashes with another move", doc.QuotePath(from), doc.QuotePath(to))
		case i >= 0:
			move.oldBytes = changes[i].bytes()
		case !r.kind.Setting.Unopened():
			var err error
			if move.oldBytes, err = fs.ReadFile(r.Content.FS, from); err != nil {
				return nil, err
			}
		}
		changes = append(changes, move)
	}
	return changes, nil
}

// checkDestination reports why a file cannot move to a path below dir, which is "" or
// ends with a slash.
func (r *rename) checkDestination(from, dir, to string) error {
	parts := []string{to}
	if r.kind.Setting.ID.From != manifest.FromFile {
		parts = strings.Split(to, "/")
	}
	for i, part := range parts {
		if problem := fileNameProblem(part); problem != "" {
			return r.unusable("it is also a file's name, which %s", problem)
		}
		listing, err := fs.ReadDir(r.Content.FS, path.Clean(dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, other := range listing {
			isOnPath := i < len(parts)-1 && other.IsDir() && other.Name() == part
			// Windows and macOS take names that differ in case for one file.
			if !isOnPath && dir+other.Name() != from && strings.EqualFold(other.Name(), part) {
				return r.unusable("the file %s is in the way", doc.Quote(dir+other.Name()))
			}
		}
		dir += part + "/"
	}
	return nil
}

// fileNameProblem says why some system cannot hold a file of this name, or
// returns "". A team's repository is checked out on all of them.
func fileNameProblem(name string) string {
	const maxSize = 255

	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	port := strings.TrimRight(stem, "0123456789¹²³")
	switch i := strings.IndexAny(name, `<>:"/\|?*`); {
	case i >= 0:
		return "cannot contain " + doc.Quote(name[i:i+1]) + " on every system"
	case name == "":
		return "cannot have a folder with no name"
	case name == "." || name == "..":
		return "cannot have " + doc.Quote(name) + " for a folder"
	case name[0] == '.':
		return "would be hidden by its leading dot"
	case strings.HasSuffix(name, "."):
		return "cannot end with a dot on Windows"
	case strings.HasSuffix(name, " "):
		return "cannot end with a space on Windows"
	case len(name) > maxSize:
		return "would be too long"
	case slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem),
		(port == "COM" || port == "LPT") && len([]rune(stem)) == len(port)+1:
		return "Windows reserves for a device"
	}
	return ""
}
