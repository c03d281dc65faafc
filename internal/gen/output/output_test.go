package output_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/gen/output"
)

func update(t *testing.T, dir string, generated map[string][]byte) output.Result {
	t.Helper()
	result, err := output.Update(dir, generated)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAnUnchangedFileIsNotTouched(t *testing.T) {
	dir, then := t.TempDir(), time.Unix(1e9, 0)
	update(t, dir, map[string][]byte{"same": []byte("1"), "in/changed": []byte("1"), "stale": []byte("1")})
	if err := os.Chtimes(filepath.Join(dir, "same"), then, then); err != nil {
		t.Fatal(err)
	}
	got := update(t, dir, map[string][]byte{"same": []byte("1"), "in/changed": []byte("2")})
	if diff := cmp.Diff(output.Result{Written: []string{"in/changed"}, Unchanged: []string{"same"}, Removed: []string{"stale"}}, got); diff != "" {
		t.Error(diff)
	}
	if info, err := os.Stat(filepath.Join(dir, "same")); err != nil || !info.ModTime().Equal(then) {
		t.Errorf("the file was rewritten: %v, %v", info, err)
	}
}

func TestAFailureHalfwayIsUndone(t *testing.T) {
	dir := t.TempDir()
	update(t, dir, map[string][]byte{"a": []byte("1"), "stale": []byte("1")})
	before := contents(t, dir)
	// Once b is a file, it cannot be a folder.
	if _, err := output.Update(dir, map[string][]byte{"a": []byte("2"), "b": []byte("2"), "b/c": []byte("2")}); err == nil {
		t.Fatal("the update did not fail")
	}
	if diff := cmp.Diff(before, contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAnEditedFileIsBackedUpBeforeItIsReplaced(t *testing.T) {
	dir, generated := t.TempDir(), map[string][]byte{"a": []byte("1\n")}
	update(t, dir, generated)
	for _, c := range []struct {
		edit    string
		backups []string
	}{{"mine", []string{"a.~1~"}}, {"1\r\n", nil}, {"mine too", []string{"a.~2~"}}} {
		if err := os.WriteFile(filepath.Join(dir, "a"), []byte(c.edit), 0o666); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(output.Result{Written: []string{"a"}, Backups: c.backups}, update(t, dir, generated)); diff != "" {
			t.Errorf("%q:\n%s", c.edit, diff)
		}
	}
	got := contents(t, dir)
	delete(got, output.RecordName)
	if diff := cmp.Diff(map[string]string{"a": "1\n", "a.~1~": "mine", "a.~2~": "mine too"}, got); diff != "" {
		t.Error(diff)
	}
}
