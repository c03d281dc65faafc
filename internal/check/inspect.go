package check

import (
	"fmt"
	"maps"
	"slices"
	"unique"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// An inspection is what one look at some entries shows. Fetching an entry from
// memory costs as much as checking it, so its schema and its references share that look.
type inspection struct {
	faults     []diag.Finding
	misfits    map[*project.Entry]bool // the entries with those faults
	references int
	resolved   map[*project.Ref]bool // the fields with a reference that names an entry
	dangling   []project.Reference
	lone       []project.Reference // dangling ids that stand where a list should
}

// A kindsPast is what earlier loads have learnt of a kind's entries.
type kindsPast struct {
	fit *passList[struct{}] // its schema
	ids *passList[[]heldID] // have only plain references, which are these
}

// A heldID is a reference that is right if it names an entry, and else is wrong.
type heldID struct {
	field int // among the kind's Refs
	id    string
}

// checkEntries holds each entry to its schema, and checks its id and references.
func (l load) checkEntries() error {
	entries := slices.Collect(l.Content.Declared())
	var dangling, lone []project.Reference
	resolved, misfits, past := map[*project.Ref]bool{}, map[*project.Entry]bool{}, map[*project.Kind]kindsPast{}
	for _, k := range l.Content.Kinds {
		past[k] = l.pastOf(k)
	}
	for _, part := range collect(l, entries, func(run []*project.Entry) ([]inspection, int) { return inspect(run, past) }) {
		l.report(part.faults...)
		maps.Copy(misfits, part.misfits)
		maps.Copy(resolved, part.resolved)
		l.References += part.references
		dangling, lone = append(dangling, part.dangling...), append(lone, part.lone...)
	}
	if l.flooded { // some entries were never seen
		clear(past)
	}
	for k, known := range past {
		known.fit.keep(k.Entries, unless(misfits))
		known.ids.keep(k.Entries, heldIDs)
	}
	l.checkIDs(entries)
	l.reportLoneIDs(lone)
	l.reportDangling(dangling, resolved)
	return nil
}

func (l load) pastOf(k *project.Kind) (past kindsPast) {
	if k.Schema != nil {
		past.fit = passListOf[struct{}](l, k, k.Schema.Digest)
	}
	if len(k.Refs) > 0 && l.opts.Often {
		past.ids = passListOf[[]heldID](l, k, func() string {
			return fmt.Sprint(string(k.Setting.At.AppendJSON(nil, nil)), xslices.Map(k.Refs, func(field project.Ref) string {
				return fmt.Sprint(field.Setting.Member().Raw(), field.Path, field.ReadsID(), field.ToFiles)
			}))
		})
	}
	return past
}

func inspect(entries []*project.Entry, past map[*project.Kind]kindsPast) (_ []inspection, findings int) {
	seen := inspection{misfits: map[*project.Entry]bool{}, resolved: map[*project.Ref]bool{}}
	for _, e := range entries {
		known := past[e.Kind]
		if _, fits := known.fit.recall(e); !fits {
			if faults := checkSchema(e); len(faults) > 0 {
				seen.faults, seen.misfits[e] = append(seen.faults, faults...), true
			}
		}
		if ids, ok := known.ids.recall(e); !ok || e.Abstract || !seen.resolve(e.Kind, ids) {
			seen.follow(e)
		}
	}
	return []inspection{seen}, len(seen.faults) + len(seen.dangling)/4 // many may share one cause, and one finding
}

// follow looks up each of an entry's references.
func (seen *inspection) follow(e *project.Entry) {
	for field := range e.Refs() {
		seen.lone = appendLoneIDs(seen.lone, field, e)
		for r := range field.References(e) {
			if seen.references++; r.To == nil {
				seen.dangling = append(seen.dangling, r)
			} else if !seen.resolved[field] && !r.Lone {
				seen.resolved[field] = true
			}
		}
	}
}

// resolve does what follow would, if each of the ids names an entry.
func (seen *inspection) resolve(k *project.Kind, ids []heldID) (all bool) {
	for _, held := range ids {
		field := &k.Refs[held.field]
		if field.Resolve(held.id) == nil {
			return false
		}
		if !seen.resolved[field] {
			seen.resolved[field] = true
		}
	}
	seen.references += len(ids)
	return true
}

// heldIDs returns an entry's references, if all are plain ids in their fields.
func heldIDs(e *project.Entry) (ids []heldID, plain bool) {
	for i := range e.Kind.Refs {
		field := &e.Kind.Refs[i]
		for range field.LoneUses(e.Value) {
			return nil, false
		}
		uses := field.Uses(e.Value)
		if field.ReadsID() {
			uses = field.UsesOfID(e.ID, e.IDPlace(), e.Value)
		}
		for use := range uses {
			if use.WrongType() || !e.HasID && field.ReadsID() {
				return nil, false
			}
			ids = append(ids, heldID{i, unique.Make(use.ID).Value()}) // so that the few that there are stay in the processor's cache
		}
	}
	return slices.Clone(ids), true
}
