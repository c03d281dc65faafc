// Package edit changes a project's files for the designer.
//
// [Rename] writes nothing. It gathers splices into a [Plan], loads the project
// as the plan would leave it, and gives the plan up if that checks worse.
// [PlanFixes] holds each fix to the same test.
//
// A plan needs no journal, because of its order: the migration, then the
// references, then the ids that are carried along, and the definition last. Each
// change is atomic, and planning finds nothing more to do where one has been made.
// So until the last change the old id still exists, and the same rename plans
// exactly what is left.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/internal/workspace/write"
	"github.com/contentc/contentc/loader/diag"
)

// A Plan is a rename that has been worked out and checked.
type Plan struct {
	Changes    []Change // in the order that they must be made
	Defined    bool     // the old id had an entry; if not, the plan only fixes what is left
	References int      // places that change, the definition aside
	Carried    []Carried
	Migration  *Migration // nil if no migration changes
	Leftovers  []diag.Location

	// Findings are those that the rename would add. If Refused is set they make
	// the project check worse, and the plan must not be applied.
	Findings []diag.Finding
	Refused  bool
}

// A Change writes one file, or else moves it.
type Change struct {
	File     string // from the project's folder
	MoveTo   string
	Created  bool
	Old, New string // the text before and after an edit

	// As the file keeps them, where that is not UTF-8. A move has only the old ones,
	// and none if the file is never opened.
	oldBytes, newBytes []byte
}

// Diff returns the change as a unified diff, with files named through show.
func (c Change) Diff(show func(file string) string) string {
	from, to := show(c.File), show(cmp.Or(c.MoveTo, c.File))
	switch {
	case c.MoveTo != "":
		return fmt.Sprintf("diff --git a/%s b/%s\nrename from %[1]s\nrename to %[2]s\n", from, to)
	case c.Created:
		return udiff.Unified("/dev/null", "b/"+to, "", c.New)
	}
	return udiff.Unified("a/"+from, "b/"+to, c.Old, c.New)
}

// Apply makes changes in the project whose folder is dir, as [write.Apply] does.
func Apply(dir string, changes []Change) (done int, err error) {
	writes := make([]write.Change, len(changes))
	for i, c := range changes {
		before, after := encoded(c.oldBytes, c.Old), c.bytes()
		switch name := filepath.Join(dir, c.File); {
		case files.InBase(c.File):
			return 0, errors.New("the base game is never changed")
		case c.MoveTo != "":
			writes[i] = write.Move(name, filepath.Join(dir, c.MoveTo), c.oldBytes)
		case c.Created:
			writes[i] = write.Create(name, after)
		default:
			writes[i] = write.Replace(name, before, after)
		}
	}
	return write.Apply(writes...)
}

// edited returns the change that gives a file new source.
func edited(file *doc.File, source string) (c Change, err error) {
	c = Change{File: file.Name, Old: file.Source, New: source}
	if file.Encode != nil {
		if c.oldBytes, err = file.Encode(c.Old); err == nil {
			c.newBytes, err = file.Encode(c.New)
		}
	}
	return c, err
}

// bytes returns what the file is to hold.
func (c Change) bytes() []byte { return encoded(c.newBytes, c.New) }

func encoded(data []byte, text string) []byte {
	if data != nil {
		return data
	}
	return []byte(text)
}

// load returns the project as the changes would leave it, with all its findings.
func load(g *game.Game, changes []Change) (*game.Game, error) {
	return loadWith(g, changes, check.Options{IgnoreBaseline: true})
}

func loadWith(g *game.Game, changes []Change, opts check.Options) (*game.Game, error) {
	tree := files.NewOverlay(g.Content.FS)
	for _, c := range changes {
		if c.MoveTo != "" {
			tree.Move(c.File, c.MoveTo)
		} else {
			tree.Write(c.File, c.bytes())
		}
	}
	return check.Reload(g, tree, opts)
}

// allFindings returns a project's findings with those that its baseline leaves out.
func allFindings(g *game.Game) []diag.Finding { return slices.Concat(g.Findings, g.Baselined) }

// Apply makes a rename's changes, and returns those that it made.
func (plan *Plan) Apply(p *workspace.Project) ([]Change, error) {
	done, err := Apply(p.Dir, plan.Changes)
	switch err = p.Workspace().CannotWrite(err); {
	case err == nil:
	case done == 0:
		err = fmt.Errorf("%w; nothing was changed", err)
	default:
		err = fmt.Errorf("%w; %d of %d changes were made, and running the same command again finishes the rename", err, done, len(plan.Changes))
	}
	return plan.Changes[:done], err
}
