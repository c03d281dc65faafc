package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/contentc/contentc/content"
)

// diffRow commits the classes, and then gives some another name in the working tree.
func diffRow(w *workshop) (ours, other job, err error) {
	const changes = 14

	if other, err = w.check("changed", small); err != nil {
		return ours, other, err
	}
	var names []string
	for i := range changes {
		names = append(names, filepath.Join("classes", id(i)+".json"))
	}
	ours = job{dir: other.dir, args: []string{w.contentc, "diff"}, says: "changed  class " + id(0)}
	return ours, other, commitThenEdit(other.dir, `"name": "`, `"name": "Old `, names...)
}

// constantRow moves the game's first breakpoint, which changes a tooltip and three formulas.
func constantRow(w *workshop) (ours, other job, err error) {
	const repeat = 10 // a few milliseconds are mostly noise

	dir, err := w.folder("ten-classes", func(dir string) error { return os.CopyFS(dir, content.FS) })
	if err != nil {
		return ours, other, err
	}
	ours = job{dir: dir, args: []string{w.contentc, "diff", "--runs", "0"}, says: "changed  mastery", repeat: repeat}
	other = job{dir: dir, args: []string{w.contentc, "check"}, says: "No errors", repeat: repeat}
	return ours, other, commitThenEdit(dir, "[25, 50,", "[30, 50,", "class_abilities.json")
}

// commitThenEdit commits a folder, and then replaces a text in some of its files. It does
// nothing to a folder that it has done before.
func commitThenEdit(dir, old, new string, names ...string) error {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
		return nil
	}
	for _, args := range [][]string{
		{"init", "--quiet"},
		{"add", "."},
		{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false", "-c", "gc.auto=0", "commit", "--quiet", "-m", "Start"},
	} {
		if _, err := output(dir, "git", args...); err != nil {
			return err
		}
	}
	for _, name := range names {
		name = filepath.Join(dir, name)
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if !bytes.Contains(data, []byte(old)) {
			return fmt.Errorf("%s does not hold %q", name, old)
		}
		if err := os.WriteFile(name, bytes.Replace(data, []byte(old), []byte(new), 1), 0o666); err != nil {
			return err
		}
	}
	return nil
}
