// Package output keeps a folder of generated files up to date.
//
// The folder may hold other people's files too, so a record in it lists those
// that the last build wrote, and only they are ever replaced or removed. One that
// has been edited since is backed up first. All changes are planned before the
// first is made, and if one fails, those before it are undone.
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
	"github.com/contentc/contentc/internal/workspace/write"
)

// RecordName is the file that lists what a build wrote. Engines import no hidden files.
const RecordName = ".contentc-build"

var errForeign = errors.New("no build wrote this file, so it is not replaced; move it, or choose another --output")

// A Result names the files of an update, sorted, from the folder.
type Result struct {
	Written, Unchanged, Removed []string
	Backups                     []string // copies of the written files that had been edited
}

// Update makes dir hold the generated files, which have slash-separated names.
// Its error is an [fs.PathError].
func Update(dir string, generated map[string][]byte) (Result, error) {
	result, changes, err := plan(dir, generated)
	if err == nil {
		err = write.AllOrNone(changes...)
	}
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

// plan orders the changes so that, wherever the process is killed, the record
// lists every generated file that exists.
func plan(dir string, generated map[string][]byte) (result Result, changes []write.Change, err error) {
	in := func(name string) string { return filepath.Join(dir, name) }
	oldRecord, err := write.Read(in(RecordName))
	if err != nil {
		return result, nil, err
	}
	sums := parseRecord(oldRecord)
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		if _, wanted := generated[name]; wanted {
			continue
		}
		// A file that has been edited since is somebody's work.
		if old, err := write.Read(in(name)); err == nil && old != nil && checksum(old) == sums[name] {
			result.Removed, changes = append(result.Removed, name), append(changes, write.Remove(in(name), old))
		}
	}

	record := []byte("# What contentc build wrote here, and may replace or remove.\n")
	var writes []write.Change
	for _, name := range slices.Sorted(maps.Keys(generated)) {
		data := generated[name]
		record = fmt.Appendf(record, "%s  %s\n", checksum(data), name)
		switch old, err := write.Read(in(name)); {
		case err != nil:
			return result, nil, err
		case old != nil && bytes.Equal(old, data):
			result.Unchanged = append(result.Unchanged, name)
		case old != nil && sums[name] == "":
			return result, nil, &fs.PathError{Op: "write", Path: in(name), Err: errForeign}
		default:
			if sum := checksum(old); old != nil && sum != sums[name] && sum != checksum(data) {
				backup := backupName(dir, name)
				result.Backups, changes = append(result.Backups, backup), append(changes, write.Create(in(backup), old))
			}
			result.Written, writes = append(result.Written, name), append(writes, write.Replace(in(name), old, data))
		}
	}
	changes = append(changes, write.Replace(in(RecordName), oldRecord, record))
	return result, append(changes, writes...), nil
}

// backupName returns the first free name of NAME.~1~, NAME.~2~ and so on. Engines
// import no such file.
func backupName(dir, name string) string {
	for n := 1; ; n++ {
		backup := fmt.Sprintf("%s.~%d~", name, n)
		if _, err := os.Lstat(filepath.Join(dir, backup)); err != nil {
			return backup
		}
	}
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

// parseRecord returns each file's checksum. It skips any other line, such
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
