// Package lock keeps the promise that released saves go on loading.
//
// A [Lock] is contentc.lock: what the game was like at its last release. It
// holds the version that saves had then, the places where they hold ids, those
// ids, and a hash of each migration.
//
// [Lock.Check] needs no save to find a break. It takes each released id at each
// of its places through the migrations that came later, symbolically. A step that
// may or may not apply gives both outcomes, and every outcome must be an id that
// the game still has, or no id at all. Where saves hold indexes, the lock has the
// kind's order, and each index must end as that of the same entry.
//
// A record leaves the lock in two ways: a frozen migration takes its place, or a
// command gives it up and says so in the lock. [Lock.Dropped] finds any other.
package lock

import (
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
)

// Name is the lock's file, which lies beside the manifest.
const Name = "contentc.lock"

// A Lock is a game's last release. It is read-only and safe for concurrent use.
type Lock struct {
	file    *doc.File // nil if there is none
	invalid bool      // a fault has been reported, so records may be missing

	version     saves.Version // of the release's saves; absent if nothing is frozen
	versionAt   doc.Path
	versionLine doc.Span
	unversioned saves.Version // of saves that have none; may be absent
	labels      order
	migrations  []migration
	places      []*place
	ids         map[string]map[string]doc.Span // the line of each id, by kind
	orders      map[string][]slot              // of the kinds whose indexes saves hold
	forgotten   []string                       // the records that were given up on purpose
}

func newLock() *Lock {
	return &Lock{labels: order{}, ids: map[string]map[string]doc.Span{}, orders: map[string][]slot{}}
}

type migration struct {
	to   saves.Version
	hash string
	line doc.Span
}

// A place is a path of "saves.refs" as it was released.
type place struct {
	ref.Field
	line    doc.Span
	allowed map[string]doc.Span // the line of each value that means "none"
}

// Freeze returns the lock that follows l, for a project as it stands. The project
// must have no errors.
func (l *Lock) Freeze(content *project.Project, chain *saves.Chain) *Lock {
	next := newLock()
	next.version, next.versionAt, next.unversioned, next.forgotten = chain.Current(), chain.VersionAt, chain.Unversioned, l.forgotten
	next.labels = orderOf(chain.Labels)
	next.migrations = xslices.Map(chain.Migrations, func(m *saves.Migration) migration { return migration{to: m.To, hash: hash(m)} })
	for _, field := range chain.Refs {
		next.places = append(next.places, &place{Field: *field, allowed: unplaced(field.Allow)})
		for _, kind := range field.Kinds {
			if field.ByIndex() {
				next.orders[kind] = slotsOf(content.Kind(kind))
			} else if next.ids[kind] == nil {
				next.ids[kind] = unplaced(content.Kind(kind).IDs())
			}
		}
	}
	return next
}

func unplaced(ids []string) map[string]doc.Span {
	lines := make(map[string]doc.Span, len(ids))
	for _, id := range ids {
		lines[id] = doc.Span{}
	}
	return lines
}

// Version returns the version of the last release's saves. It is absent if
// nothing has been frozen.
func (l *Lock) Version() saves.Version { return l.version }

// Frozen reports whether saves of a version, or of a later one, have been
// released. A migration to that version may then be neither changed nor added.
func (l *Lock) Frozen(v saves.Version) bool {
	return l.version.Exists() && v.Exists() && v.IsText() == l.version.IsText() && v.Compare(l.version) <= 0
}

// Released reports whether the last release had an id, and its saves could hold it.
func (l *Lock) Released(kind, id string) bool {
	_, ok := l.ids[kind][id]
	return ok
}

// Invalid reports whether the file has a fault, so that records may be missing.
func (l *Lock) Invalid() bool { return l.invalid }

// Counts returns how many migrations and ids the lock holds.
func (l *Lock) Counts() (migrations, ids int) {
	for _, lines := range l.ids {
		ids += len(lines)
	}
	for kind, slots := range l.orders {
		if l.ids[kind] == nil {
			ids += len(slots)
		}
	}
	return len(l.migrations), ids
}

func same(a, b saves.Version) bool { return a.IsText() == b.IsText() && a.Compare(b) == 0 }
