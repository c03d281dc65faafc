package validate

import (
	"io/fs"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/doc"
)

// builtins holds a func() map[string]*Schema for each file that has been asked for.
var builtins sync.Map

// Builtin returns one of contentc's own schemas: a file, or with a fragment one of
// its definitions. The name alone keys a cache, so it must always come with the
// same files. These are trusted to be plain, and skip the linker.
func Builtin(fsys fs.FS, name string) *Schema {
	file, part, _ := strings.Cut(name, "#")
	schemas, ok := builtins.Load(file)
	if !ok {
		schemas, _ = builtins.LoadOrStore(file, sync.OnceValue(func() map[string]*Schema { return readBuiltin(fsys, file) }))
	}
	return schemas.(func() map[string]*Schema)()[part]
}

// readBuiltin returns the schemas in a file by their fragments, ready to check.
func readBuiltin(fsys fs.FS, file string) map[string]*Schema {
	s := newSketch(projectURL+file, mustRead(fsys, file))
	if !s.plain {
		panic(file + " is not a plain schema")
	}
	s.plans()
	schemas := map[string]*Schema{"": s.schema("#")}
	for _, group := range []string{"$defs", "definitions"} {
		for name := range s.root.Get(group).Members() {
			part := "/" + group + "/" + name
			schemas[part] = s.schema("#" + part)
		}
	}
	return schemas
}

func mustRead(fsys fs.FS, name string) doc.Value {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		panic(err)
	}
	d, fault := doc.ParseJSON(doc.NewFile(name, string(data)), doc.Relaxed)
	if fault != nil {
		panic(fault.String())
	}
	return d.Root()
}
