package compare

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
)

// findRenames pairs removed entries with added ones: first as the migrations say, and
// then where nothing but the id differs. From then on the old game is read with the new
// ids, so a reference that follows is no change, and may uncover another rename. It
// returns how many references each old entry had.
func (d *Diff) findRenames(kinds []*kindPair) map[*project.Entry]int {
	uses := map[*project.Entry]int{}
	try := func(find func(*kindPair) []pair) (found bool) {
		for _, k := range kinds {
			if len(k.removed) == 0 || len(k.added) == 0 {
				continue
			}
			pairs := find(k)
			for _, p := range pairs {
				d.newIDs[p.old], uses[p.old], found = p.new.ID, d.old.renameIn(d.old.renamedTexts, p.old, p.new.ID), true
			}
			k.settle(pairs)
		}
		return found
	}
	try(d.migrated)
	try(d.moved)
	for found := true; found; {
		found = try(d.identical)
	}
	return uses
}

// successor returns where the new game's migrations take an id: to another, to null,
// or nowhere.
func (d *Diff) successor(e *project.Entry) (target doc.Value) {
	if d.new.Saves != nil {
		target, _ = d.new.Saves.Successor([]string{e.Kind.Name}, e.ID)
	}
	return target
}

// migrated returns the renames that the migrations make. Of several ids that go to one,
// the first is renamed and the others are removed.
func (d *Diff) migrated(k *kindPair) (pairs []pair) {
	added := map[string]*project.Entry{}
	for _, e := range k.added {
		if isNamed(e) {
			added[e.ID] = e
		}
	}
	for _, e := range k.removed {
		if id, ok := d.successor(e).ID(); ok && isNamed(e) && added[id] != nil {
			pairs = append(pairs, pair{e, added[id]})
			delete(added, id)
		}
	}
	return pairs
}

// moved returns the files that have the same name and bytes in another folder, of a kind
// that does not otherwise open them.
func (d *Diff) moved(k *kindPair) (pairs []pair) {
	if !k.old.Setting.Unopened() || !k.new.Setting.Unopened() {
		return nil
	}
	fileOf := func(e *project.Entry) string { return e.Value.Doc().Name }
	added := map[string][]*project.Entry{}
	for _, e := range k.added {
		added[path.Base(fileOf(e))] = append(added[path.Base(fileOf(e))], e)
	}
	for _, e := range k.removed {
		name := path.Base(fileOf(e))
		if len(added[name]) != 1 {
			continue
		}
		before, errOld := fs.ReadFile(d.old.Content.FS, fileOf(e))
		after, errNew := fs.ReadFile(d.new.Content.FS, fileOf(added[name][0]))
		if errOld == nil && errNew == nil && unixLines(string(before)) == unixLines(string(after)) {
			pairs, added[name] = append(pairs, pair{e, added[name][0]}), nil
		}
	}
	return pairs
}

// identical returns the entries that hold the same under another id, where no other
// entry does. One that holds nothing but its id is like no other.
func (d *Diff) identical(k *kindPair) (pairs []pair) {
	holders := func(s side, entries []*project.Entry) map[uint64][]*project.Entry {
		byHash := map[uint64][]*project.Entry{}
		for _, e := range entries {
			if isNamed(e) && hasContent(e) {
				h := s.hashUnderAnyID(e)
				byHash[h] = append(byHash[h], e)
			}
		}
		return byHash
	}
	old, new := holders(d.old, k.removed), holders(d.new, k.added)
	for h, was := range old {
		if len(was) == 1 && len(new[h]) == 1 && !d.successor(was[0]).Exists() {
			pairs = append(pairs, pair{was[0], new[h][0]})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.old.ID, b.old.ID) })
	return pairs
}

func hasContent(e *project.Entry) bool {
	for v := range e.Value.All() {
		if v.Kind() < doc.List && v.Text() != e.IDText && !isHint(v) {
			return !e.Kind.Setting.Unopened()
		}
	}
	return false
}
