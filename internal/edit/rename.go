package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check/baseline"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/saves/lock"
	"github.com/contentc/contentc/loader/diag"
)

// A rename is one id on its way to another.
type rename struct {
	*game.Game
	Content  *project.Project // of one of the game's stacks
	kind     *project.Kind
	from, to string
	collide  saves.Collide
	entry    *project.Entry // nil if it has been renamed by hand, or merged
	idText   string         // what the kind's form is to make the new id of; checkIDs sets it
	carried  bool           // it follows from another rename
	moved    bool           // the other one moves the file that gives this id
	edits    textEdits      // shared with those that it carries
	reorders []lock.Reorder // what saves that hold indexes need
}

// Readable reports whether every file that may hold an id of the kind was read
// and understood. [Rename] needs that; other errors do not hinder it.
func Readable(g *game.Game, kind *project.Kind) bool {
	hidden := func(stack *game.Game) bool {
		return stack.Content.Kind(kind.Name).Invalid || slices.ContainsFunc(stack.Content.Kinds, func(k *project.Kind) bool { return k.HidesUses })
	}
	if g.Saves != nil && g.Saves.Invalid || slices.ContainsFunc(g.Stacks(), hidden) {
		return false
	}
	hides := []diag.Code{diag.Syntax, diag.Limit, diag.Manifest}
	return !slices.ContainsFunc(g.Findings, func(f diag.Finding) bool {
		return f.Severity == diag.Error && slices.Contains(hides, f.Code)
	})
}

// Rename plans to change an id throughout a [Readable] project. If the old id is
// gone and the new one exists, it plans what is left to fix, which may be nothing.
// If saves may have both ids as keys, collide must say which value they get.
func Rename(g *game.Game, kind *project.Kind, from, to string, collide saves.Collide) (*Plan, error) {
	asked, err := renames(g, kind.Name, from, to, collide)
	if err != nil {
		return nil, err
	}
	r, all := asked[0], []*rename(nil)
	for _, inStack := range asked {
		more, err := inStack.withCarried()
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	definitions := r.edits.count()
	for _, each := range all {
		if err := each.editUses(all); err != nil {
			return nil, each.explain(err)
		}
	}
	references := r.edits.count() - definitions
	content, err := contentChanges(all)
	if err != nil {
		return nil, err
	}

	plan, after, err := r.choose(content)
	if err != nil {
		return nil, err
	}
	plan.Defined, plan.References = r.entry != nil, references
	ids := []string{from}
	for _, each := range all[1:] {
		if carried := (Carried{each.kind.Name, each.from, each.to}); each.carried && !slices.Contains(plan.Carried, carried) {
			plan.Carried, ids = append(plan.Carried, carried), append(ids, each.from)
		}
	}
	switch {
	case plan.Refused:
		return plan, nil
	case len(plan.Changes) == 0 && !r.mayBeDone():
		return nil, r.unknown()
	case plan.Migration != nil && plan.Migration.Merges && collide == saves.Refuse:
		return nil, fmt.Errorf("a save may have both %s and %s as keys; add --collide keep for the value of %[2]s, --collide replace for that of %[1]s, or --collide sum to add them up",
			doc.Quote(from), doc.Quote(to))
	}
	if err := r.checkEntries(after, plan.Changes); err != nil {
		return nil, err
	}
	if err := r.carryBaseline(plan, after, all); err != nil {
		return nil, err
	}
	plan.Leftovers, err = leftovers(after, ids, r.lostNames())
	return plan, err
}

func (r *rename) checkIDs() error {
	taken := cmp.Or(r.kind.Named(r.to), r.kind.Removal(r.to))
	if r.entry != nil && taken != nil && slices.Contains(r.kind.Missed, r.entry.First()) {
		return r.findIDText() // a mod still patches the id that the game has left
	}
	if taken != nil && r.entry != nil && slices.Contains(r.kind.Missed, taken.First()) {
		taken = nil // a mod has the new id already
	}
	switch {
	case r.kind.Setting.ID.From == manifest.NoID:
		return fmt.Errorf("the kind %s has no ids", doc.Quote(r.kind.Name))
	case r.entry == nil && taken == nil && r.Lock.Released(r.kind.Name, r.from):
		return fmt.Errorf("the %s %s is gone, and there is no %[1]s %[3]s to take its place%s",
			r.kind.Name, doc.Quote(r.from), doc.Quote(r.to), cmp.Or(phrase.Hint(r.kind.Closest(r.to)), "; to drop it from saves, give it the target null in a migration's table"))
	case r.entry == nil && taken == nil:
		return r.unknown()
	case r.from == r.to:
		return fmt.Errorf("the %s is named %s already", r.kind.Name, doc.Quote(r.to))
	case r.entry == nil:
		return nil
	case taken != nil:
		return fmt.Errorf("the %s %s exists already; to merge the two, delete %s and run this again", r.kind.Name, doc.Quote(r.to), doc.Quote(r.from))
	case r.to == "":
		return r.unusable("it is empty")
	case !utf8.ValidString(r.to) || strings.ContainsFunc(r.to, unicode.IsControl):
		return r.unusable("it contains a control character or invalid UTF-8")
	case strings.TrimSpace(r.to) != r.to:
		return r.unusable("it starts or ends with a space")
	case slices.ContainsFunc(r.kind.Entries, func(e *project.Entry) bool { return e != r.entry && e.ID == r.from }):
		return fmt.Errorf("the %s %s is defined twice; give one of them another id by hand first", r.kind.Name, doc.Quote(r.from))
	}
	return r.findIDText()
}

// findIDText works out the text that gives the entry its new id.
func (r *rename) findIDText() error {
	form, text := r.kind.Setting.ID.Form, cmp.Or(r.entry.IDText, r.from)
	old, _ := form.First(text)
	part, ok := form.Respell(text, old.In, r.to)
	if !ok {
		return r.unusable(`the kind's "id" setting cannot produce it`)
	}
	r.idText = text[:old.In.Start] + part + text[old.In.End:]
	return nil
}

func (r *rename) unknown() error {
	within := func(e *project.Entry) bool { return strings.HasPrefix(e.ID, strings.TrimSuffix(r.from, "/")+"/") }
	if r.kind == r.Content.EngineFiles && slices.ContainsFunc(r.kind.Entries, within) {
		return fmt.Errorf("%s is a folder; rename moves one file at a time", doc.QuotePath(r.from))
	}
	advice := ""
	if meant := r.kind.Closest(r.from); meant != r.to {
		advice = phrase.Hint(meant)
	}
	return fmt.Errorf("no %s %s%s", r.kind.Name, doc.Quote(r.from), advice)
}

func (r *rename) unusable(format string, args ...any) error {
	return fmt.Errorf("%s cannot be the new id: %s", doc.Quote(r.to), fmt.Sprintf(format, args...))
}

// mayBeDone distinguishes a rename that has been finished from a mistyped old id, as far
// as anything can: only a migration remembers an id.
func (r *rename) mayBeDone() bool {
	if len(r.savedFields()) > 0 {
		return r.retiredIn().Exists()
	}
	meant := r.kind.Closest(r.from)
	return meant == "" || meant == r.to
}

// contentChanges returns the changes to all but the migration. Those that take away an
// old id come last, and the first rename's last of all.
func contentChanges(all []*rename) ([]Change, error) {
	for _, r := range all {
		for _, o := range r.Content.Symbols.Of(r.kind.Symbol(r.from)) {
			if r.entry != nil && r.kind.Translations == nil && o.Role == project.Definition && o.At.Exists() {
				r.edits.add(o.At, doc.Span{End: len(ref.Text(o.At))}, r.idText)
			}
		}
	}
	edits, err := all[0].edits.plan(all[0].Game)
	if err != nil {
		return nil, fmt.Errorf("nothing was changed: %w", err)
	}
	homes := map[string]*rename{} // by the file whose edit takes away the old id
	for _, r := range slices.Backward(all) {
		if r.entry != nil {
			homes[r.entry.IDPlace().Location().File] = r
		}
	}
	for _, r := range all {
		for file := range r.movingFiles() {
			delete(homes, file) // it is edited before it moves
		}
	}
	editsOf := func(r *rename) []Change {
		return xslices.Filter(edits, func(c Change) bool { return homes[c.File] == r })
	}
	changes := editsOf(nil)
	for _, r := range slices.Backward(all) {
		if changes, err = r.appendMoves(append(changes, editsOf(r)...)); err != nil {
			return nil, r.explain(err)
		}
	}
	return changes, nil
}

// carryBaseline makes the baseline's records follow the ids, before all else.
func (r *rename) carryBaseline(plan *Plan, after *game.Game, all []*rename) error {
	known, _, err := baseline.Read(r.Content.FS)
	if known == nil {
		return err
	}
	var names []string
	for _, each := range all {
		names = append(names, each.from, each.to)
	}
	for v, edits := range r.edits { // under an "as", what is written is not the id
		for _, e := range edits {
			names = append(names, ref.Text(v)[e.Start:e.End], e.Text)
		}
	}
	c := Change{File: baseline.Name}
	if c.Old, c.New, err = known.Follow(r.Game, after, names); c.Old != c.New {
		plan.Changes = slices.Insert(plan.Changes, 0, c)
	}
	return err
}
