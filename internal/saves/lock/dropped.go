package lock

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// Dropped reports each record of an earlier lock that l has lost, though no
// command gave it up and no migration frozen since then takes its place. The
// chain is l's, and may be nil.
func (l *Lock) Dropped(earlier *Lock, chain *saves.Chain) []diag.Finding {
	if l.invalid || chain != nil && chain.Invalid {
		return nil // those faults are reported, and hide what is kept
	}
	file := cmp.Or(l.file, doc.NewFile(Name, ""))
	lost := l.lost(earlier.without(l.forgotten), cmp.Or(chain, new(saves.Chain)))
	if len(lost) > 0 && l.file == nil {
		return []diag.Finding{file.Errorf(doc.Span{}, diag.SaveBreak,
			"this commit drops the lock, which protects the released saves of version %s; keep it beside the manifest, or first commit %s to stop supporting them",
			earlier.version, forgetCommand(All))}
	}
	var findings []diag.Finding
	for _, record := range lost {
		findings = append(findings, file.Errorf(doc.Span{}, diag.SaveBreak,
			"this commit drops the record `%s`, which released saves rely on; restore the line, or stop supporting those saves with %s", record, forgetCommand(record)))
	}
	return findings
}

// lost returns the records of old whose saves l does not protect, sorted.
func (l *Lock) lost(old *Lock, chain *saves.Chain) []string {
	var lost []string
	kept := l.records()
	if old.version.Exists() && !l.continues(old) {
		lost = append(lost, old.versionRecord())
	}
	if was := old.unversioned; was.Exists() && (!l.unversioned.Exists() || !same(l.unversioned, was)) &&
		(!chain.Oldest.Exists() || chain.Oldest.Compare(was) <= 0) {
		lost = append(lost, old.unversionedRecord())
	}
	for label := range old.labels {
		if _, listed := l.labels[label]; !listed {
			lost = append(lost, old.labelRecord(label))
		}
	}
	for _, m := range old.migrations {
		if !slices.ContainsFunc(l.migrations, func(now migration) bool { return same(now.to, m.to) && now.hash == m.hash }) {
			lost = append(lost, m.record())
		}
	}

	// Each id goes through the migrations between the two releases, and is checked against
	// the new lock as it would be against the content.
	between := &saves.Chain{Migrations: xslices.Filter(chain.Migrations, func(m *saves.Migration) bool { return l.Frozen(m.To) })}
	for _, p := range l.places {
		between.Refs = append(between.Refs, &p.Field)
	}
	c := &check{Lock: old, chain: between, orderings: map[string]*ordering{}}
	c.orderNow = func(kind string) *ordering { return newOrdering(kind, l.orders[kind]) }
	c.lacks = func(field *ref.Field, id string) bool {
		if field.ByIndex() {
			return c.ordering(field.Kinds[0]).names[ref.Index(id)] == ""
		}
		return !slices.ContainsFunc(field.Kinds, func(kind string) bool { return l.Released(kind, id) })
	}
	steps := stepsAbove(between, old.version)
	isKept := func(record string) bool { return has(kept, record) }
	trace := func(p *place, id string, records ...string) {
		missing := slices.DeleteFunc(records, isKept)
		if len(missing) == 0 {
			return
		}
		for _, s := range follow(spot{path: p.Path, pattern: p.Pattern, id: id}, steps) {
			fields := c.fieldsAt(s)
			if rejecting, _ := c.rejecting(fields, s); rejecting != nil || len(fields) == 0 && !s.guessed {
				lost = append(lost, missing[0])
			}
		}
	}
	for _, p := range old.places {
		for _, kind := range p.Kinds {
			if p.ByIndex() {
				for _, h := range c.misdirected(p, steps) {
					lost = append(lost, cmp.Or(slices.DeleteFunc([]string{p.refRecord(kind), h.record(kind)}, isKept)...))
				}
				break
			}
			for id := range old.ids[kind] {
				trace(p, id, p.refRecord(kind), idRecord(kind, id))
			}
		}
		for value := range p.allowed {
			trace(p, value, p.record("none", value))
		}
	}
	slices.Sort(lost)
	return slices.DeleteFunc(slices.Compact(lost), func(record string) bool { return record == "" })
}

// misdirected returns the released entries whose indexes at a place no longer lead to them.
func (c *check) misdirected(p *place, steps []*saves.Step) (slots []slot) {
	paths, others := c.holdings(p, steps, nil)
	for _, h := range xslices.Filter(slices.Concat(paths...), (*holding).wrong) {
		slots = append(slots, h.slot)
	}
	for _, h := range others {
		fields := c.fieldsAt(h.spot)
		if rejecting, _ := c.rejecting(fields, h.spot); rejecting != nil || len(fields) == 0 || !h.spot.writer.Exists() {
			slots = append(slots, h.slot)
		}
	}
	return slots
}

// continues reports whether l has old's version or a way on from it, and finds
// that version in old's saves.
func (l *Lock) continues(old *Lock) bool {
	migrated := len(l.labels) > 0 || slices.ContainsFunc(l.migrations, func(m migration) bool { return same(m.to, l.version) })
	return l.Frozen(old.version) && (same(l.version, old.version) || migrated) &&
		(samePath(l.versionAt, old.versionAt) || l.unversioned.Exists() && l.unversioned.Compare(old.version) >= 0)
}
