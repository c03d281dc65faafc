// Package engine is what the checks of a game engine's own files share. Each engine
// is a package below it, and is an [Engine].
//
// The files that an engine sees are the entries of one ordinary kind. The engine
// reads those that name other files, and gives each name as a [Use]. The check makes
// it an occurrence of that entry's symbol and reports it if the file is missing, so
// closest names, show, the baseline and rename know nothing of engines.
package engine

import (
	"io/fs"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// An Engine is all that the check knows of one game engine.
type Engine struct {
	Name  string // in the manifest
	Title string // in messages

	// Markers are files, any of which makes its folder a project of the engine's. Of
	// folders that are as near to the top, those with an earlier marker count.
	Markers []string
	// Hides reports whether the engine passes over a file or a folder. Its name is from
	// the top of fsys, which is the engine's project.
	Hides func(fsys fs.FS, name string, isFolder bool) bool
	// Check reads a project's files. Its error is a file that cannot be read.
	Check func(*Project) ([]Use, []diag.Finding, error)
	// ShortNames returns what else than its path a game's code may call a file, where
	// Check cannot follow: through a constant, a function of its own or a path that it builds.
	ShortNames func(file string) []string

	// The rest is for init.

	Resources string // the extension of the files that hold a game's own data
	// ClassOf returns the class that a script of the game's gives an entry of such a file,
	// and the expression that picks all of that class. Both are "" if it has none.
	ClassOf func(doc.Value) (class, test string)
	// IsPlugin reports whether a file is someone else's, by its name from the engine's project.
	IsPlugin func(name string) bool
}

// TestOf returns the expression that compares an entry's field with a text.
func TestOf(field, text string) string {
	return "self." + field + " == '" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text) + "'"
}

// A Use is a place that names a file.
type Use struct {
	At   doc.Value // in an entry, or in a document given to [Project.Attach]
	In   doc.Span  // of At's text
	Head string    // what the engine puts before that text, if anything
	File string    // from the manifest's folder; it need not exist

	Entry    doc.Value // that a finding's path starts at; absent for the top of the file
	Optional bool      // it is no fault if the file is missing

	// Spell returns the text to put at In so that it names another file. It is nil
	// where the text is no path and outlasts a move, as a guid does.
	Spell func(file string) string
}
