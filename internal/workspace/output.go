package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/workspace/write"
)

// ReportMark stands in the head of each page that "contentc report" writes.
const ReportMark = `<meta name="generator" content="contentc">`

// The reasons to leave a file in place.
var (
	ErrSource  = errors.New("it is a file of the project")
	ErrForeign = errors.New("it already exists with other contents; --force replaces it")

	errUnsure = errors.New("the project has errors, which may hide that this is one of its files; move it, or choose another --output")
)

// An Output writes the files that a user names with --output. It keeps off those
// that are not its to replace: the project's, and those that a person made.
type Output struct {
	Force bool   // replace a file that the command did not write
	Mark  string // stands near the start of each file that the command writes; "" if nothing can

	project *Project
	sources []string // all that loading read, so that no setting can be overlooked
}

// Output returns an output that keeps off the project's files.
func (p *Project) Output() *Output {
	return &Output{project: p, sources: p.Content.FS.(*files.Overlay).Opened()}
}

// Write gives a file its bytes. It replaces an empty file, one with the Mark or, if
// forced, any other, but never a file of the project.
func (o *Output) Write(path string, data []byte) error {
	const head = 4096

	old, err := write.Read(path)
	if err != nil {
		return err
	}
	ours := bytes.Equal(old, data) || o.Mark != "" && bytes.HasPrefix(old, data[:1]) && bytes.Contains(old[:min(len(old), head)], []byte(o.Mark))
	if old != nil && !ours {
		if err := o.checkForeign(path, old); err != nil {
			return &fs.PathError{Op: "write", Path: path, Err: err}
		}
	}
	_, err = write.Apply(write.Replace(path, old, data))
	return err
}

func (o *Output) checkForeign(path string, old []byte) error {
	switch name, err := o.Source(path); {
	case err != nil:
		return err
	case name != "":
		return ErrSource
	case len(old) == 0:
	case o.project.HasErrors() && inside(o.project.Dir, path) != "":
		return errUnsure
	case !o.Force:
		return ErrForeign
	}
	return nil
}

// Source returns the project's name for the file that path leads to, through any
// links, or "" if the project does not read it.
func (o *Output) Source(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	for _, name := range o.sources {
		if source, err := os.Stat(o.project.Path(name)); err == nil && os.SameFile(info, source) {
			return name, nil
		}
	}
	return "", nil
}

// inside returns an absolute path's name in dir, or "" if it leads elsewhere. It
// follows the links in as much of the path as exists.
func inside(dir, path string) string {
	for known := path; filepath.Dir(known) != known; known = filepath.Dir(known) {
		if target, err := filepath.EvalSymlinks(known); err == nil {
			path = filepath.Join(target, strings.TrimPrefix(path, known))
			break
		}
	}
	if name, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return ""
}
