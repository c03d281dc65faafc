package check_test

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/contentc/contentc/internal/check"
)

// A lockedFolder is a tree whose folder "data" cannot be listed.
type lockedFolder struct{ fstest.MapFS }

func (f lockedFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "data" {
		return nil, fs.ErrPermission
	}
	return f.MapFS.ReadDir(name)
}

func TestAFolderThatCannotBeListedStopsTheLoad(t *testing.T) {
	for _, setting := range []string{
		`"kinds": {"item": {"files": "data/*.json"}}`,
		`"kinds": {"icon": {"files": "data/*.json", "syntax": "file"}}`,
		`"constants": "data/*.json"`,
		`"formulas": "data/*.json"`,
		`"tests": "data/*.json"`,
	} {
		_, err := check.Load(lockedFolder{fstest.MapFS{
			"contentc.json": {Data: []byte(`{"format": 1, ` + setting + `}`)},
			"data/a.json":   {Data: []byte(`{}`)},
		}}, check.Options{})
		if !errors.Is(err, fs.ErrPermission) {
			t.Errorf("%s: got %v, want the folder's error", setting, err)
		}
	}
}
