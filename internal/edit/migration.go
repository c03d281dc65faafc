package edit

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
)

// A Migration is the change that carries saves over to the new id.
type Migration struct {
	Change
	To saves.Version

	// Merges says that a save may have both ids as keys of one object.
	Merges bool
}

// savedFields returns the places in a save where the old id means this entry.
func (r *rename) savedFields() []*ref.Field {
	if r.Saves == nil || r.entry != nil && r.entry.Abstract {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Saves.Refs), func(f *ref.Field) bool {
		i := slices.Index(f.Kinds, r.kind.Name)
		return i < 0 || f.ByIndex() || slices.Contains(f.Allow, r.from) ||
			slices.ContainsFunc(f.Kinds[:i], func(earlier string) bool { return r.Content.Kind(earlier).Entry(r.from) != nil })
	})
}

// retiredIn returns the version of the last table with a line for the old id.
func (r *rename) retiredIn() saves.Version {
	for _, m := range slices.Backward(r.Saves.Migrations) {
		if slices.ContainsFunc(m.Steps, func(s *saves.Step) bool { return s.Kind == r.kind.Name && s.Table[r.from].Exists() }) {
			return m.To
		}
	}
	return saves.Version{}
}

// needsStep reports whether saves may well reach the last version with the old id.
// Playtesters have saves too, so an id that was never released counts.
func (r *rename) needsStep() bool {
	if r.entry != nil || r.reorders != nil {
		return true
	}
	released := r.Lock.Released(r.kind.Name, r.from)
	if version := r.retiredIn(); version.Exists() {
		return released && r.Lock.Frozen(version)
	}
	return released || len(r.edits) > 0
}

// planReorders finds the steps for saves that hold indexes, by the order that the
// changes to the content leave: a file with a new name may sort elsewhere.
func (r *rename) planReorders(content []Change) error {
	if r.Saves == nil || !r.Lock.Ordered(r.kind.Name, r.from) {
		return nil
	}
	after, err := load(r.Game, content)
	if err != nil {
		return err
	}
	if r.reorders, err = r.Lock.Reorders(after.Saved, r.Saves, r.kind.Name, r.from, r.to); r.entry != nil {
		return nil // such a fault was there before, and does not hinder a new id
	}
	return err
}

// A reach is the paths that one step can cover, since they share a pattern.
type reach struct {
	pattern string
	paths   []doc.Path
	collide bool // a save may have both ids as keys of one object
}

func (r *rename) reaches() []reach {
	// Where nothing was released, only the user can tell a merge from a rename by hand.
	declared := r.entry == nil && r.collide != saves.Refuse
	collides := func(at doc.Path) bool {
		return declared && at.Keys || r.Lock.MayHoldKey(r.Saves, r.kind.Name, at, r.to) || r.sampleHasBoth(at)
	}
	pattern := func(f *ref.Field) string { return saves.PatternText(f.Pattern) }
	return xslices.Map(xslices.GroupBy(r.savedFields(), pattern), func(fields []*ref.Field) reach {
		paths := xslices.Map(fields, func(f *ref.Field) doc.Path { return f.Path })
		return reach{pattern(fields[0]), paths, slices.ContainsFunc(paths, collides)}
	})
}

// sampleHasBoth reports whether a sample save has both ids as keys of one object at a
// path. A sample that cannot be read or migrated is the check's to report.
func (r *rename) sampleHasBoth(at doc.Path) bool {
	if !at.Keys || r.entry != nil {
		return false
	}
	names, _, _ := files.Glob(r.Content.FS, r.Saves.Setting.Samples)
	for _, name := range names {
		data, _ := fs.ReadFile(r.Content.FS, name)
		if save, _ := r.Saves.Migrate(name, data, nil); save != nil {
			for key := range at.Select(save.Root) {
				if key.Text() == r.from && key.Parent().Get(r.to).Exists() {
					return true
				}
			}
		}
	}
	return false
}

// migrations returns the ways to carry saves over, the better first: in the last
// migration unless it is frozen, and in a new one. Where versions are labels, there
// may be none.
func (r *rename) migrations() []*Migration {
	var ways []*Migration
	model := r.Content.Manifest.At.Doc()
	if n := len(r.Saves.Migrations); n > 0 {
		last := r.Saves.Migrations[n-1]
		if model = last.Doc; !r.Lock.Frozen(last.To) && last.To.Compare(r.Saves.Current()) == 0 {
			ways = append(ways, r.extend(last, layoutOf(model)))
		}
	}
	next, style := r.Saves.Next(), layoutOf(model)
	if !next.Exists() || r.Lock.Frozen(next) && r.Saves.Labels != nil {
		return ways
	}
	empty, _ := doc.ParseJSON(doc.NewFile(r.nextFile(next), style.emptyMigration(next.JSON())), doc.Strict)
	fresh := r.extend(&saves.Migration{Doc: empty, To: next}, style)
	fresh.Created, fresh.Old = true, ""
	return append(ways, fresh)
}

// nextFile names a new migration after the last one: "v009-guilds.json" is
// followed by "v010.json".
func (r *rename) nextFile(next saves.Version) string {
	dir, stem := r.Saves.Folder, next.InFileName()
	if n := len(r.Saves.Migrations); n > 0 {
		last := r.Saves.Migrations[n-1]
		if prefix, _, found := strings.Cut(path.Base(last.Doc.Name), last.To.InFileName()); found {
			if r.Saves.Labels == nil && len(stem) > len(last.To.String()) {
				prefix = strings.TrimSuffix(prefix, "0")
			}
			stem = prefix + stem
		}
	}
	for ; ; stem += "-rename" {
		name := path.Join(dir, stem+".json")
		if _, err := fs.Lstat(r.Content.FS, name); err != nil {
			return name
		}
	}
}

// extend makes a migration rename the id as its last act.
func (r *rename) extend(m *saves.Migration, style layout) *Migration {
	result := &Migration{To: m.To}
	var edits splice.JSON
	var steps [][]string
	for _, c := range r.reaches() {
		// "collide" holds for a whole table, and which value it keeps depends on
		// which key was there first. So a merge shares its step with nothing.
		switch s := r.joinable(m, c); {
		case s != nil && r.doneBy(s):
		case s != nil && !c.collide && s.Collide == saves.Refuse:
			r.compose(&edits, s)
		default:
			steps, result.Merges = append(steps, r.stepFor(c)), result.Merges || c.collide
		}
	}
	for _, reorder := range r.reorders {
		steps, result.Merges = append(steps, r.colliding(reorder.Members(), reorder.Merges)), result.Merges || reorder.Merges
	}
	style.appendSteps(&edits, m.Doc.Root().Get("steps"), steps)
	result.Change = Change{File: m.Doc.Name, Old: m.Doc.Source, New: splice.Apply(m.Doc.Source, edits.Edits())}
	return result
}

// joinable returns the step whose table can take the rename, or nil. It covers
// just the same places, and no later step may depend on what it leaves there.
func (r *rename) joinable(m *saves.Migration, c reach) *saves.Step {
	for _, s := range slices.Backward(m.Steps) {
		if s.Verb != saves.Rename || s.When != nil {
			return nil
		}
		if s.Kind == r.kind.Name && s.Setting.Get("pattern").Text() == c.pattern && slices.Equal(sortedTexts(s.At), sortedTexts(c.paths)) {
			return s
		}
		if slices.ContainsFunc(s.At, func(at doc.Path) bool { return slices.ContainsFunc(c.paths, at.Overlaps) }) {
			return nil
		}
	}
	return nil
}

// sortedTexts returns the texts of paths, sorted.
func sortedTexts(paths []doc.Path) []string {
	return slices.Sorted(slices.Values(xslices.Map(paths, doc.Path.String)))
}

// doneBy reports whether a step leaves no save with the old id.
func (r *rename) doneBy(s *saves.Step) bool {
	for _, target := range s.Table {
		if id, _ := target.ID(); id == r.from {
			return false
		}
	}
	return s.Table[r.from].Exists()
}

// compose makes a table do what it did, and then the rename.
func (r *rename) compose(edits *splice.JSON, s *saves.Step) {
	table := s.Setting.Get("table")
	// A line for the old id is about an earlier bearer of it, as in a swap, and stays.
	lacking := !s.Table[r.from].Exists()
	for key, target := range table.Members() {
		switch id, _ := target.ID(); {
		case id != r.from:
		case key != r.to:
			edits.Replace(target, r.target())
		case lacking: // renamed back: the line turns round
			edits.Replace(target.Key(), doc.QuoteJSON(r.from))
			edits.Replace(target, r.target())
			lacking = false
		default:
			edits.Remove(target)
		}
	}
	if lacking {
		edits.Add(table, r.from, padding(table, r.from)+r.target())
	}
}

// target returns the new id as a table writes it.
func (r *rename) target() string {
	entry := cmp.Or(r.entry, r.kind.Entry(r.to))
	return splice.JSONID(r.to, entry.IDAt.Kind() == doc.Number)
}

// stepFor returns the members of a new step for a reach, as JSON.
func (r *rename) stepFor(c reach) []string {
	return r.colliding(saves.RenameMembers(r.kind.Name, xslices.Map(c.paths, doc.Path.String), c.pattern, r.from, r.target()), c.collide)
}

// colliding adds "collide" to a step's members if two keys may become one.
func (r *rename) colliding(members []string, collide bool) []string {
	if collide {
		// Keep stands in to see whether the step is needed; [Rename] then asks.
		members = append(members, `"collide": `+doc.QuoteJSON(string(cmp.Or(r.collide, saves.Keep))))
	}
	return members
}
