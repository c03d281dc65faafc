package project

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/merge"
	"github.com/contentc/contentc/loader/diag"
)

// MaxResolved bounds the values that inheritance may make of one kind's entries.
// A chain of parents that each add a field makes the square of its length.
const MaxResolved = 20_000_000

// An Override stands in for what the files give one field of an entry. Its heirs follow.
type Override struct {
	Kind, ID string
	Path     doc.Path
	Value    doc.Value // as [merge.Tree.With] takes it
}

// NeedsResolving reports whether k's entries, as they are read, are not yet those
// of the game.
func (p *Project) NeedsResolving(k *Kind) bool {
	s := k.Setting
	return (len(p.Stack) > 1 || s.Inheritance.Used() || len(k.Overrides) > 0) && s.ID.From != manifest.NoID && s.Translations == nil && k != p.EngineFiles
}

// Resolve makes the game's entries of those that k has read, which must be in the
// order of the stack. Mods apply first, so a patch to a parent reaches its children.
// It takes what it can from known, and adds to it, unless that is nil.
func (p *Project) Resolve(k *Kind, known Merged) []diag.Finding {
	n := len(k.Entries)
	k.Written, k.Entries, k.ids = k.Entries, make([]*Entry, 0, n), make([]string, 0, n)
	k.byID, k.abstract, k.removed = make(map[string]*Entry, n), map[string]*Entry{}, map[string]*Entry{}
	r := &resolver{
		Inheritance: k.Setting.Inheritance, manifest: p.Manifest, kind: k,
		known: known, results: make(map[*Entry]*result, n),
	}
	entries := r.applyMods()
	for _, e := range entries {
		r.enter(e)
	}
	par.Each(entries, r.findParents)
	if known == nil {
		r.mergeChildless(entries)
	}
	if i := slices.IndexFunc(entries, r.exceedsLimit); i >= 0 {
		r.giveUp(entries, entries[i])
		return r.findings
	}
	par.Collect(entries, func(some []*Entry) []struct{} {
		var c doc.Composer
		for _, e := range some {
			res := r.results[e]
			if !res.value.Exists() {
				res.value = res.tree.ValueBy(&c)
				res.idAt = e.idIn(res.value)
			}
			e.Value, e.IDAt, e.Proven = res.value, res.idAt, &res.proven
		}
		return nil
	})
	return r.findings
}

// A resolver resolves one kind.
type resolver struct {
	manifest.Inheritance
	manifest *manifest.Manifest
	kind     *Kind
	findings []diag.Finding

	known   Merged
	results map[*Entry]*result // nil while an entry's parents are being resolved
	ready   map[*Entry]*result // merged by [resolver.mergeChildless], and not yet resolved
	spent   int                // values, toward [MaxResolved]
	names   map[string]bool    // the fields that any entry writes; nil until it is needed
}

// Merged holds the results of merging, for other stacks that have the same to merge.
type Merged map[mergeKey]*result

type mergeKey struct {
	kind *manifest.Kind
	last doc.Value // to write the entry
}

// A result is what the merge makes of an entry.
type result struct {
	written []*Entry
	parents []*result

	tree      merge.Tree
	heritable merge.Tree // what its heirs start from, once it has one
	value     doc.Value  // the tree's, once it is composed
	idAt      doc.Value  // in value
	proven    bool
	cost      int
	faults    []diag.Finding // of its operators
	conflicts []diag.Finding
	removals  []merge.Removal
}

type removal struct {
	merge.Removal
	by *Entry
}

// Flag reads true or false, or the 1 or 0 that a table may have for it.
func Flag(v doc.Value) (set, ok bool) {
	if v.Kind() == doc.Number {
		return v.Text() == "1", v.Text() == "1" || v.Text() == "0"
	}
	return v.Bool(), v.Kind() == doc.Bool
}

func (r *resolver) report(f diag.Finding, notes ...diag.Note) {
	f.Related = append(f.Related, notes...)
	r.findings = append(r.findings, f)
}

// enter adds an entry to its kind, as abstract or not.
func (r *resolver) enter(e *Entry) {
	for _, w := range e.Written {
		v := r.Abstract.In(w.Value)
		switch set, isFlag := Flag(v); {
		case isFlag, v.Exists() && v == w.IDAt:
			e.Abstract = set || v == w.IDAt
		case v.Kind() > doc.Null && !w.IsInvalid(r.Abstract.Path):
			r.report(v.ErrorfIn(w.Value, diag.Schema, "expected true or false, found %s", v.Describe()))
			e.Invalid.Add(doc.Path{})
		}
	}
	k := r.kind
	switch taken := e.HasID && k.Named(e.ID) != nil; {
	case e.Abstract:
		if k.Abstract = append(k.Abstract, e); e.HasID && !taken {
			k.abstract[e.ID] = e
		}
	case taken:
		k.Entries = append(k.Entries, e)
	default:
		k.Add(e)
	}
}

// findParents takes e's parents from the last of its layers to name any but itself.
// If one is unknown, so is what e lacks.
func (r *resolver) findParents(e *Entry) {
	for _, w := range slices.Backward(e.Written) {
		if !r.Parent.In(w.Value).Exists() || r.onlyExtends(w) {
			continue
		}
		for named := range w.ParentNames() {
			switch parent := r.kind.Named(named.ID); {
			case parent == nil || named.WrongType():
				e.Invalid.Add(doc.Path{})
			case parent != e || !r.extendsItself(w):
				e.Parents = append(e.Parents, parent)
			}
		}
		return
	}
}

func (r *resolver) exceedsLimit(e *Entry) bool {
	r.resolve(e)
	return r.spent > MaxResolved
}

// mergeChildless resolves every parent, and then merges the other entries on all cores.
// They are most of the work, and need nothing of each other. It stops at [MaxResolved].
func (r *resolver) mergeChildless(entries []*Entry) {
	for _, e := range entries {
		for _, parent := range e.Parents {
			if r.exceedsLimit(parent) {
				return
			}
			r.heritable(r.results[parent])
		}
	}
	childless := xslices.Filter(entries, func(e *Entry) bool { return r.results[e] == nil })
	var cost atomic.Int64
	merged := par.Map(childless, func(e *Entry) *result {
		if cost.Load() > MaxResolved {
			return nil
		}
		res := r.merge(e, xslices.Map(e.Parents, func(parent *Entry) *result { return r.results[parent] }))
		cost.Add(int64(res.cost))
		return res
	})
	r.ready = make(map[*Entry]*result, len(childless))
	for i, e := range childless {
		r.ready[e] = merged[i]
	}
}

// resolve returns e's result, or nil to an ancestor that is also its heir.
func (r *resolver) resolve(e *Entry) *result {
	res, seen := r.results[e]
	if seen {
		if res == nil {
			e.Invalid.Add(doc.Path{})
			r.kind.HasLoop = true
		}
		return res
	}
	r.results[e] = nil
	parents := xslices.Map(e.Parents, r.resolve)
	key := mergeKey{r.kind.Setting, e.Value}
	if res = r.known[key]; res == nil || !res.isOf(e, parents) {
		first := res == nil
		if res = r.ready[e]; res == nil {
			res = r.merge(e, parents)
		}
		if first && r.known != nil && r.spent <= MaxResolved {
			r.known[key] = res
		}
	}
	r.results[e], r.spent = res, r.spent+res.cost
	for _, parent := range e.Parents {
		e.Invalid.Include(&parent.Invalid)
	}
	for _, w := range e.Written {
		e.Invalid.Include(&w.Invalid)
	}
	for _, made := range res.removals {
		r.kind.removals = append(r.kind.removals, removal{made, e})
	}
	r.findings = append(r.findings, res.conflicts...)
	for _, f := range res.faults {
		r.reportUnapplied(e, f)
	}
	return res
}

func (res *result) isOf(e *Entry, parents []*result) bool {
	return slices.Equal(res.parents, parents) && slices.EqualFunc(res.written, e.Written, func(a, b *Entry) bool { return a.Value == b.Value })
}

// merge lays the places that write e, in their order, over its parents.
func (r *resolver) merge(e *Entry, parents []*result) *result {
	res, m := &result{written: e.Written, parents: parents}, merge.Merger{Rules: r.Rules}
	for _, parent := range slices.Backward(parents) { // so that the first wins
		if parent != nil && r.spent+m.Work <= MaxResolved {
			res.tree = m.Merge(res.tree, r.heritable(parent))
		}
	}
	for i, w := range e.Written {
		fields := merge.Of(w.Value).Without(r.Remove.Path)
		if i > 0 && r.onlyExtends(w) {
			fields = fields.Without(r.Parent.Path)
		}
		m.Replaced = r.watchConflicts(e.Written[:i], w, &res.conflicts)
		res.tree = m.Apply(res.tree, fields)
	}
	for _, o := range r.kind.Overrides {
		if o.ID == e.ID {
			res.tree = res.tree.With(o.Path, o.Value)
		}
	}
	if res.faults, res.removals, res.cost = m.Findings, m.Removals, m.Work; len(parents) > 0 {
		res.cost += res.tree.Size() // it will be copied
	}
	return res
}

// heritable returns a parent less the fields that say what entry it is.
func (r *resolver) heritable(parent *result) merge.Tree {
	if !parent.heritable.Exists() {
		parent.heritable = parent.tree.Without(r.kind.Setting.ID.Path).Without(r.Parent.Path).Without(r.Abstract.Path)
	}
	return parent.heritable
}

// reportUnapplied reports one of e's operators that could not be applied, unless that
// follows from another fault. Where the kind ignores those, a field that no entry has
// is still a typo.
func (r *resolver) reportUnapplied(e *Entry, f diag.Finding) {
	at, _ := doc.SubjectOf(f)
	path := at.PathFrom(e.Writer(at).Value)
	field := doc.Path{Steps: path.Steps[1:]} // the first step is the operator
	if e.IsInvalid(field) || e.IsInvalid(path) {
		return
	}
	if len(field.Steps) > 0 && f.Code != diag.Limit && r.Unapplied != "" && r.anyEntryHas(field.Steps[0].Name) {
		if r.Unapplied == "ignore" {
			return
		}
		f.Severity = diag.Warning
	}
	f.Path = path.String()
	r.report(f)
}

func (r *resolver) anyEntryHas(name string) bool {
	if r.names == nil {
		r.names = map[string]bool{}
		for _, w := range r.kind.Written {
			for name := range w.Value.Members() {
				r.names[name] = r.Operators[name] == ""
			}
		}
	}
	return r.names[name] || r.kind.Schema != nil && r.kind.Schema.Declares(doc.Path{}.Child(name))
}

// giveUp leaves the entries as they are written, with nothing to conclude from them.
func (r *resolver) giveUp(entries []*Entry, at *Entry) {
	r.report(at.IDPlace().ErrorfIn(at.Value, diag.Limit, "with what they inherit, the entries of %s pass the limit of %s at this one",
		doc.Quote(r.kind.Name), phrase.Count(MaxResolved, "value", "values")))
	r.kind.Invalid = true
	for _, e := range entries {
		e.Invalid.Add(doc.Path{})
	}
}

// idIn returns the place of an entry's id in its resolved value.
func (e *Entry) idIn(resolved doc.Value) doc.Value {
	if resolved != e.Value && e.Value.Contains(e.IDAt) {
		return cmp.Or(e.IDAt.PathFrom(e.Value).First(resolved), e.IDAt)
	}
	return e.IDAt
}
