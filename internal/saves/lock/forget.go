package lock

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/shell"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/saves"
)

// All names every record, for [Lock.Forget].
const All = "all"

func forgetCommand(name string) string {
	return "`contentc freeze --forget " + shell.Word(name, "") + "`"
}

// Forget gives up the records that start with the words of any of the names, and
// returns them beside the new lock. A record that l has already lost may be named
// if one of the earlier locks has it.
func (l *Lock) Forget(names []string, earlier ...*Lock) (*Lock, []string, error) {
	known := append(l.records(), xslices.FlatMap(earlier, (*Lock).records)...)
	var named []string
	for _, name := range names {
		start, _ := split(name)
		found := xslices.Filter(known, func(record string) bool {
			words, _ := split(record)
			return name == All || start != nil && slices.Equal(start, words[:min(len(start), len(words))])
		})
		if len(found) == 0 {
			return nil, nil, fmt.Errorf("no line of %s starts with %s%s", Name, doc.Quote(name), phrase.Hint(suggest.Closest(name, known)))
		}
		named = append(named, found...)
	}
	slices.Sort(named)
	named = slices.Compact(named)
	rest := l.without(named)
	if !rest.version.Exists() && rest.records() != nil {
		return nil, nil, errors.New("the other records need the version; to stop supporting all released saves, run " + forgetCommand(All))
	}
	rest.forgotten = slices.Concat(l.forgotten, named)
	return rest, named, nil
}

// without returns the lock less some records.
func (l *Lock) without(records []string) *Lock {
	records = slices.Sorted(slices.Values(records))
	rest := newLock()
	for _, record := range l.records() {
		if !has(records, record) {
			_ = rest.add(record, doc.Span{}) // a lock reads what it writes
		}
	}
	rest.tidy()
	return rest
}

// Amend returns the lock with the frozen migrations to the versions taken as the
// chain now has them: edited, added or removed. What it replaces is given up.
func (l *Lock) Amend(chain *saves.Chain, versions []string) (*Lock, error) {
	amended := *l
	amended.migrations, amended.forgotten = nil, slices.Clone(l.forgotten)
	named := func(v saves.Version) bool { return slices.ContainsFunc(versions, v.Is) }
	var found []saves.Version
	for _, m := range l.migrations {
		if named(m.to) {
			amended.forgotten, found = append(amended.forgotten, m.record()), append(found, m.to)
		} else {
			amended.migrations = append(amended.migrations, m)
		}
	}
	for _, m := range chain.Migrations {
		if named(m.To) && l.Frozen(m.To) {
			amended.migrations, found = append(amended.migrations, migration{to: m.To, hash: hash(m)}), append(found, m.To)
		}
	}
	for _, version := range versions {
		if !slices.ContainsFunc(found, func(v saves.Version) bool { return v.Is(version) }) {
			return nil, fmt.Errorf("no migration to version %s is frozen", doc.Quote(version))
		}
	}
	if current := chain.Current(); named(l.version) && l.Frozen(current) && !same(current, l.version) { // the last migration was withdrawn
		amended.version, amended.forgotten = current, append(amended.forgotten, l.versionRecord())
	}
	return &amended, nil
}
