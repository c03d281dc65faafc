package promises

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each folder testdata/stored-* is what a user kept from a release: a project,
// with its lock and its baseline, and under "kept" what contentc made of it.
// These folders are never edited. A new format adds a folder.
func TestWhatUsersStoredStillOpens(t *testing.T) {
	folders, err := filepath.Glob("testdata/stored-*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no stored projects: %v", err)
	}
	for _, folder := range folders {
		kept := func(name string) string { return filepath.Join(folder, "kept", name) }
		run := func(name string, test func(t *testing.T, dir string)) {
			t.Run(filepath.Base(folder)+"/"+name, func(t *testing.T) { test(t, project(t, folder, nil)) })
		}
		run("the project is clean under its baseline", func(t *testing.T, dir string) {
			contentc(t, dir, "check", "--strict")
		})
		run("the baseline is what hides its faults", func(t *testing.T, dir string) {
			remove(t, dir, "contentc.baseline")
			fails(t, dir, "[unknown-ref]")
		})
		run("the lock still guards migrations", func(t *testing.T, dir string) {
			remove(t, dir, "migrations/2.json")
			fails(t, dir, "[frozen]")
		})
		run("the lock still guards ids", func(t *testing.T, dir string) {
			remove(t, dir, "classes/monk.json")
			fails(t, dir, "[save-break]")
		})
		run("a freeze writes the records that it did", func(t *testing.T, dir string) {
			remove(t, dir, "contentc.lock")
			contentc(t, dir, "freeze")
			sameRecords(t, folder, dir, "contentc.lock")
		})
		run("a new baseline has the records that it did", func(t *testing.T, dir string) {
			remove(t, dir, "contentc.baseline")
			contentc(t, dir, "check", "--write-baseline")
			sameRecords(t, folder, dir, "contentc.baseline")
		})
		run("an old save migrates as it did", func(t *testing.T, dir string) {
			contentc(t, dir, "migrate", "saves/v1.json", "--write")
			if diff := cmp.Diff(read(t, kept("save.json")), read(t, filepath.Join(dir, "saves", "v1.json"))); diff != "" {
				t.Errorf("the save (-then +now):\n%s", diff)
			}
		})
		run("a migrated save opens, and stays as it is", func(t *testing.T, dir string) {
			if diff := cmp.Diff(read(t, kept("save.json")), contentc(t, dir, "migrate", "kept/save.json", "--output", "-")); diff != "" {
				t.Errorf("the save (-then +now):\n%s", diff)
			}
		})
		run("a build replaces what an earlier one wrote", func(t *testing.T, dir string) {
			must(t, os.WriteFile(filepath.Join(dir, "kept", "content.json"), []byte("{}"), 0o666))
			contentc(t, dir, "build", "--output", "kept")
		})
		// Generated code reads what build writes, so it reads a stored bundle too.
		run("the bundle is built as it was", func(t *testing.T, dir string) {
			contentc(t, dir, "build", "--output", "out")
			if diff := cmp.Diff(decode(t, kept("content.json")), decode(t, filepath.Join(dir, "out", "content.json"))); diff != "" {
				t.Errorf("the bundle (-then +now):\n%s", diff)
			}
		})
	}
}

func remove(t *testing.T, dir, name string) { must(t, os.Remove(filepath.Join(dir, name))) }

// sameRecords compares a file of two folders, less its comments.
func sameRecords(t *testing.T, then, now, name string) {
	records := func(dir string) []string {
		lines := strings.Split(read(t, filepath.Join(dir, name)), "\n")
		return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "#") })
	}
	if diff := cmp.Diff(records(then), records(now)); diff != "" {
		t.Errorf("%s (-then +now):\n%s", name, diff)
	}
}

func fails(t *testing.T, dir, code string) {
	if out, status := try(t, dir, "check"); status != 1 || !strings.Contains(out.stdout, code) {
		t.Errorf("check exited with %d, want 1 and %s:\n%s", status, code, out)
	}
}

func decode(t *testing.T, name string) (v any) {
	d := json.NewDecoder(strings.NewReader(read(t, name)))
	d.UseNumber()
	must(t, d.Decode(&v))
	return v
}
