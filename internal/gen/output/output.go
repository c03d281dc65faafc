// Package output keeps a folder of generated files up to date.
//
// The folder may hold other people's files too, so a record in it lists those
// that the last build wrote, and only they are ever replaced or removed. All
// changes are planned before the first is made, and if one fails, those before
// it are undone.
package output

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/files"
)

// RecordName is the file that lists what a build wrote. Engines import no hidden files.
const RecordName = ".contentc-build"

// ErrForeign says that a file is in the way of a generated one.
var ErrForeign = errors.New("no build wrote this file, so it is not replaced; move it, or choose another --output")

// A Result names the files of an update, sorted, from the folder.
type Result struct{ Written, Unchanged, Removed []string }

// A change takes a file from one content to another. Nil stands for no file.
type change struct {
	name     string
	from, to []byte
}

// Update makes dir hold the generated files, which have slash-separated names.
// Its error is an [fs.PathError] whose path is such a name.
func Update(dir string, generated map[string][]byte) (Result, error) {
	result, changes, err := plan(dir, generated)
	if err != nil {
		return Result{}, err
	}
	for i, c := range changes {
		if err := put(dir, c.name, c.to); err != nil {
			for _, done := range slices.Backward(changes[:i]) {
				_ = put(dir, done.name, done.from) // the first failure is the one to tell
			}
			return Result{}, failure(c.name, err)
		}
	}
	return result, nil
}

// plan orders the changes so that, wherever the process is killed, the record
// lists every generated file that exists.
func plan(dir string, generated map[string][]byte) (result Result, changes []change, err error) {
	oldRecord, err := read(dir, RecordName)
	if err != nil {
		return result, nil, err
	}
	sums := parseRecord(oldRecord)
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		if _, wanted := generated[name]; wanted {
			continue
		}
		// A file that has been edited since is somebody's work.
		if old, err := read(dir, name); err == nil && old != nil && checksum(old) == sums[name] {
			result.Removed, changes = append(result.Removed, name), append(changes, change{name, old, nil})
		}
	}

	record := []byte("# What contentc build wrote here, and may replace or remove.\n")
	var writes []change
	for _, name := range slices.Sorted(maps.Keys(generated)) {
		data := generated[name]
		record = fmt.Appendf(record, "%s  %s\n", checksum(data), name)
		switch old, err := read(dir, name); {
		case err != nil:
			return result, nil, err
		case old != nil && bytes.Equal(old, data):
			result.Unchanged = append(result.Unchanged, name)
		case old != nil && sums[name] == "":
			return result, nil, failure(name, ErrForeign)
		default:
			result.Written, writes = append(result.Written, name), append(writes, change{name, old, append([]byte{}, data...)})
		}
	}
	if !bytes.Equal(record, oldRecord) {
		changes = append(changes, change{RecordName, oldRecord, record})
	}
	return result, append(changes, writes...), nil
}

// Recorded returns the files that a build wrote to a folder of fsys, by their
// names in fsys. There are none if it has no record that can be read.
func Recorded(fsys fs.FS, dir string) (names []string) {
	if file, _, _ := files.Read(fsys, path.Join(dir, RecordName)); file != nil {
		for _, name := range slices.Sorted(maps.Keys(parseRecord([]byte(file.Source)))) {
			names = append(names, path.Join(dir, name))
		}
	}
	return names
}

// parseRecord returns each file's checksum. It passes over any other line, such
// as the marks of a merge conflict, and any name outside the folder.
func parseRecord(record []byte) map[string]string {
	sums := map[string]string{}
	for line := range strings.Lines(string(record)) {
		if sum, name, _ := strings.Cut(strings.TrimSpace(line), "  "); len(sum) == 2*sha256.Size && filepath.IsLocal(name) {
			sums[name] = sum
		}
	}
	return sums
}

// checksum is the same after version control has changed a file's line ends.
func checksum(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

// read returns a file's bytes, or nil if there is no such file.
func read(dir, name string) ([]byte, error) {
	path := filepath.Join(dir, name)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, failure(name, errors.New("not a regular file"))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, failure(name, err)
	}
	return data, nil
}

func put(dir, name string, data []byte) error {
	path := filepath.Join(dir, name)
	if data == nil {
		return os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return files.WriteAtomic(path, data)
}

func failure(name string, err error) error {
	return &fs.PathError{Op: "write", Path: name, Err: files.Cause(err)}
}
