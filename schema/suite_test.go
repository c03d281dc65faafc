package schema_test

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/schema"
)

type suiteGroup struct {
	Description string
	Schema      json.RawMessage
	Tests       []struct {
		Description string
		Data        json.RawMessage
		Valid       bool
	}
}

func TestTheOfficialSuitePassesWhereverV5AlonePassesIt(t *testing.T) {
	suite := os.DirFS(testkit.Corpus(t, "json-schema-suite"))
	for folder, draft := range map[string]*jsonschema.Draft{
		"draft4": jsonschema.Draft4, "draft7": jsonschema.Draft7, "draft2020-12": jsonschema.Draft2020,
	} {
		t.Run(folder, func(t *testing.T) {
			project := remotes(t, suite, draft)
			var total, passedAlone, passed int
			for _, group := range groups(t, suite, folder) {
				alone := compileAlone(suite, draft, group.Schema)
				project := maps.Clone(project)
				project["case.json"] = &fstest.MapFile{Data: inDraft(group.Schema, draft)}
				ours, broken, err := schema.Compile(project, "case.json")
				if err != nil {
					t.Fatal(err)
				}
				for _, test := range group.Tests {
					total++
					alonePasses := alone != nil && (alone.Validate(decode(t, test.Data)) == nil) == test.Valid
					if alonePasses {
						passedAlone++
					}
					findings := broken
					if ours != nil {
						findings = ours.Check("data.json", test.Data)
					}
					if ours != nil && (len(findings) == 0) == test.Valid {
						passed++
					} else if alonePasses {
						t.Errorf("%s: %s: valid is %t, but got %v", group.Description, test.Description, test.Valid, findings)
					}
					for _, f := range findings {
						if strings.Contains(f.Message, "does not match the schema") {
							t.Errorf("%s: %s: not put in plain words: %v", group.Description, test.Description, f)
						}
					}
				}
			}
			if passed == 0 {
				t.Error("no case ran")
			}
			t.Logf("%d cases: v5 alone passes %d, this package %d", total, passedAlone, passed)
		})
	}
}

func groups(t *testing.T, suite fs.FS, folder string) []suiteGroup {
	t.Helper()
	names, err := fs.Glob(suite, "tests/"+folder+"/*.json")
	if err != nil {
		t.Fatal(err)
	}
	var all []suiteGroup
	for _, name := range names {
		var some []suiteGroup
		data, err := fs.ReadFile(suite, name)
		if err == nil {
			err = json.Unmarshal(data, &some)
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, some...)
	}
	return all
}

// remotes returns a project that keeps copies of the suite's remote schemas.
func remotes(t *testing.T, suite fs.FS, draft *jsonschema.Draft) fstest.MapFS {
	t.Helper()
	project := fstest.MapFS{}
	err := fs.WalkDir(suite, "remotes", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(suite, name)
		project["localhost"+strings.TrimPrefix(name, "remotes")] = &fstest.MapFile{Data: inDraft(data, draft)}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// inDraft gives a schema the draft that the suite tells by its folder.
func inDraft(data []byte, draft *jsonschema.Draft) []byte {
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) != nil || members["$schema"] != nil {
		return data
	}
	return bytes.Replace(data, []byte("{"), []byte(`{"$schema": "`+draft.URL()+`",`), 1)
}

func compileAlone(suite fs.FS, draft *jsonschema.Draft, data []byte) *jsonschema.Schema {
	const start = "test:///case.json"
	c := jsonschema.NewCompiler()
	c.Draft = draft
	c.LoadURL = func(url string) (io.ReadCloser, error) {
		if url == start {
			return io.NopCloser(bytes.NewReader(data)), nil
		}
		return suite.Open("remotes/" + strings.TrimPrefix(url, "http://localhost:1234/"))
	}
	s, err := c.Compile(start)
	if err != nil {
		return nil
	}
	return s
}

func decode(t *testing.T, data []byte) (v any) {
	t.Helper()
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err := d.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return v
}
