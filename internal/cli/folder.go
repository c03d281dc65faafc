package cli

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/contentc/contentc/internal/files"
)

// enter settles the working folder. Links are followed first, so that ".."
// means what it would after a real change of folder.
func (a *app) enter() error {
	start, err := a.start()
	if err != nil {
		return err
	}
	a.dir = start
	if a.chdir == "" {
		return nil
	}
	if a.dir, err = filepath.EvalSymlinks(a.abs(a.chdir)); err != nil {
		return fmt.Errorf("-C %s: %w", a.chdir, files.Cause(err))
	}
	if info, err := os.Stat(a.dir); err != nil || !info.IsDir() {
		return fmt.Errorf("-C %s: not a folder", a.chdir)
	}
	return nil
}

// start returns the folder that the user's shell is in, whatever -C says.
func (a *app) start() (string, error) {
	dir, err := filepath.Abs(a.env.Dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// abs returns the absolute form of a path that the user gave.
func (a *app) abs(name string) string {
	switch {
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	case name != "" && os.IsPathSeparator(name[0]): // on Windows, the top of the drive
		return filepath.Join(filepath.VolumeName(a.dir), name)
	}
	return filepath.Join(a.dir, name)
}

// rel returns an absolute path as it is shown: from the working folder, with "/".
// A path that shares nothing with that folder but the top of the disk stays whole.
func (a *app) rel(name string) string {
	rel := relative(a.dir, name)
	if depth := strings.Count(filepath.ToSlash(a.dir), "/"); depth > 1 && strings.HasPrefix(rel, strings.Repeat("../", depth)) {
		return filepath.ToSlash(name)
	}
	return rel
}

func relative(base, name string) string {
	if rel, err := filepath.Rel(base, name); err == nil { // fails across Windows drives
		name = rel
	}
	return filepath.ToSlash(name)
}

// upward yields an absolute folder, and then each one above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}
