package compare

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
)

// Change is what has become of something.
type Change string

// The changes.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Renamed Change = "renamed"
	Changed Change = "changed"
)

// An Entry is one that differs.
type Entry struct {
	Kind   string  `json:"kind"`
	ID     string  `json:"id"` // "" if it has none
	Change Change  `json:"change"`
	Fields []Field `json:"fields"`

	OldID      string `json:"old_id,omitempty"`     // if it is renamed
	References int    `json:"references,omitempty"` // that named OldID

	Value json.RawMessage `json:"value,omitempty"` // if it is added or removed, with its texts filled in

	Old, New *project.Entry `json:"-"` // either may be nil
}

// A pair is one entry in both games.
type pair struct{ old, new *project.Entry }

// A kindPair is the entries of one kind, as far as they have been matched.
type kindPair struct {
	name           string
	old, new       *project.Kind // either may be nil
	pairs          []pair
	removed, added []*project.Entry
}

func (d *Diff) compareEntries(local func(file string) bool) {
	var kinds []*kindPair
	for _, k := range slices.Concat(d.new.Content.Kinds, d.old.Content.Kinds) {
		// A script is code: its strings are an entry only so that they are checked.
		if k.Setting.Syntax != "script" && !slices.ContainsFunc(kinds, func(known *kindPair) bool { return known.name == k.Name }) {
			kinds = append(kinds, d.matchIDs(k.Name))
		}
	}
	uses := d.findRenames(kinds)
	for _, k := range kinds {
		d.matchNameless(k)
		d.pairs = append(d.pairs, k.pairs...)
		changes := d.changesIn(k, uses)
		for _, e := range k.removed {
			changes = append(changes, Entry{Kind: k.name, ID: e.ID, Change: Removed, Fields: []Field{}, Value: contents(e), Old: e})
		}
		for _, e := range k.added {
			if local == nil || !local(e.Value.Doc().Name) {
				changes = append(changes, Entry{Kind: k.name, ID: e.ID, Change: Added, Fields: []Field{}, Value: contents(e), New: e})
			}
		}
		slices.SortStableFunc(changes, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Change, b.Change), compareIDs(a.ID, b.ID)) })
		d.Entries = append(d.Entries, changes...)
	}
}

func contents(e *project.Entry) json.RawMessage {
	if e.Kind.Setting.Unopened() {
		return nil
	}
	return e.JSON()
}

// compareIDs puts 9 before 10.
func compareIDs(a, b string) int {
	if doc.IsNumber(a) && doc.IsNumber(b) {
		return cmp.Or(len(a)-len(b), cmp.Compare(a, b))
	}
	return cmp.Compare(a, b)
}

// matchIDs pairs a kind's entries by their ids.
func (d *Diff) matchIDs(name string) *kindPair {
	k := &kindPair{name: name, old: d.old.Content.Kind(name), new: d.new.Content.Kind(name)}
	if !isComplete(d.old, k.old) || !isComplete(d.new, k.new) {
		d.hide("the kind " + doc.Quote(name))
	}
	for _, e := range entriesOf(k.old) {
		if now := namesake(e, k.new); now != nil {
			k.pairs = append(k.pairs, pair{e, now})
		} else if lacks(d.new, k.new, e) {
			k.removed = append(k.removed, e)
		}
	}
	for _, e := range entriesOf(k.new) {
		if namesake(e, k.old) == nil && lacks(d.old, k.old, e) {
			k.added = append(k.added, e)
		}
	}
	return k
}

// entriesOf returns a kind's entries, without the files that an engine keeps beside others.
func entriesOf(k *project.Kind) []*project.Entry {
	switch {
	case k == nil:
		return nil
	case k.Setting.Unopened():
		return xslices.Filter(k.Entries, func(e *project.Entry) bool { return !files.IsCompanion(e.ID) })
	}
	return k.Entries
}

// isNamed reports whether an entry has an id that no earlier one has taken.
func isNamed(e *project.Entry) bool { return e.HasID && e.Kind.Entry(e.ID) == e }

func namesake(e *project.Entry, k *project.Kind) *project.Entry {
	if k == nil || !isNamed(e) {
		return nil
	}
	return k.Entry(e.ID)
}

// isComplete reports whether no error hides an entry of a side's kind, which may be nil.
func isComplete(s side, k *project.Kind) bool {
	if k == nil {
		return s.hasManifest()
	}
	return k.Valid()
}

// lacks reports whether a side surely has no counterpart of an entry that has no namesake.
func lacks(s side, k *project.Kind, e *project.Entry) bool {
	return isComplete(s, k) || k != nil && isNamed(e) && k.Lacks(e.ID)
}

// matchNameless pairs the entries that have no id of their own by what they hold.
func (d *Diff) matchNameless(k *kindPair) {
	nameless := func(e *project.Entry) bool { return !isNamed(e) }
	old, new := xslices.Filter(k.removed, nameless), xslices.Filter(k.added, nameless)
	value := func(e *project.Entry) doc.Value { return e.Value }
	m := newMatching(len(old), len(new))
	d.matchValues(m, xslices.Map(old, value), xslices.Map(new, value))
	var pairs []pair
	for i, j := range m.newOf {
		if j != unmatched {
			pairs = append(pairs, pair{old[i], new[j]})
		}
	}
	k.settle(pairs)
}

// settle records that some entries which seemed removed and added are pairs.
func (k *kindPair) settle(pairs []pair) {
	paired := map[*project.Entry]bool{}
	for _, p := range pairs {
		paired[p.old], paired[p.new] = true, true
	}
	isPaired := func(e *project.Entry) bool { return paired[e] }
	k.pairs, k.removed, k.added = append(k.pairs, pairs...), slices.DeleteFunc(k.removed, isPaired), slices.DeleteFunc(k.added, isPaired)
}

// changesIn returns those of a kind's pairs that differ.
func (d *Diff) changesIn(k *kindPair, uses map[*project.Entry]int) []Entry {
	places := d.places(k)
	return par.Collect(k.pairs, func(pairs []pair) (changes []Entry) {
		for _, p := range pairs {
			e := Entry{Kind: k.name, ID: p.new.ID, Change: Changed, Fields: d.entryFields(p), Old: p.old, New: p.new}
			if from, to := places[p.old], places[p.new]; from != to {
				e.Fields = append(e.Fields, Field{Path: "$index", Old: number(from, p.old.Value), New: number(to, p.new.Value)})
			}
			if _, ok := d.newIDs[p.old]; ok {
				e.Change, e.OldID, e.References = Renamed, p.old.ID, uses[p.old]
			}
			if e.Change == Renamed || len(e.Fields) > 0 {
				e.Fields = append([]Field{}, e.Fields...)
				changes = append(changes, e)
			}
		}
		return changes
	})
}

// entryFields returns the fields in which a pair differs. Other parents that give the
// same values are only another layout.
func (d *Diff) entryFields(p pair) []Field {
	if p.new.Kind.Setting.Unopened() {
		return nil
	}
	fields := d.fields(p.old.Value, p.new.Value, p.new.Kind.Setting.Inheritance.Ways...)
	if slices.ContainsFunc(fields, func(f Field) bool { return !isLineage(p.old, f.Old) && !isLineage(p.new, f.New) }) {
		return fields
	}
	return nil
}

func isLineage(e *project.Entry, v doc.Value) bool {
	h := e.Kind.Setting.Inheritance
	return h.Parent.In(e.Value).Contains(v) || h.Abstract.In(e.Value).Contains(v)
}

// places returns each entry's place in its kind, if content or saves name it by that.
func (d *Diff) places(k *kindPair) map[*project.Entry]int {
	fields := xslices.FlatMap(d.new.Content.Kinds, func(k *project.Kind) []*ref.Field { return k.Setting.Refs })
	if d.new.Saves != nil {
		fields = append(fields, d.new.Saves.Refs...)
	}
	byIndex := func(f *ref.Field) bool { return f.By != nil && f.By.Index && slices.Contains(f.Kinds, k.name) }
	if k.old == nil || k.new == nil || !k.old.Valid() || !k.new.Valid() || !slices.ContainsFunc(fields, byIndex) {
		return nil
	}
	places := map[*project.Entry]int{}
	for _, kind := range []*project.Kind{k.old, k.new} {
		for i, e := range kind.Entries {
			places[e] = i
		}
	}
	return places
}

func number(n int, at doc.Value) doc.Value {
	var c doc.Composer
	c.Scalar(doc.Number, strconv.Itoa(n), at)
	return c.Root()
}
