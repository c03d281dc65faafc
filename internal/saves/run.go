package saves

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// A run is one save on its way through the chain. Its methods return the
// finding that refuses the save, or nil.
type run struct {
	*Chain
	Result
	visit   func(*Step, doc.Value)
	doc     *doc.Doc
	pending splice.JSON
	machine expr.Machine
}

// gather adds a step's changes to those that are pending.
func (r *run) gather(s *Step) *diag.Finding {
	switch s.Verb {
	case Rename:
		return r.rename(s)
	case Move:
		return r.move(s)
	case Delete:
		return r.delete(s)
	default:
		return r.set(s)
	}
}

// flush makes the pending changes. Values from before it are then out of date.
func (r *run) flush() (fault *diag.Finding) {
	edits := r.pending.Edits()
	if len(edits) == 0 {
		return nil
	}
	size := len(r.doc.Source)
	for _, e := range edits {
		size += len(e.Text) - (e.End - e.Start)
	}
	if size > doc.MaxSize {
		return tooLarge(r.doc)
	}
	r.pending, r.machine = splice.JSON{}, expr.Machine{}
	r.doc, fault = parse(doc.NewFile(r.doc.Name, splice.Apply(r.doc.Source, edits)))
	return fault
}

// matches reports whether a step's condition holds for a value, which may be absent.
func (r *run) matches(s *Step, v, parent doc.Value) (bool, *diag.Finding) {
	if s.When == nil {
		return true, nil
	}
	ok, err := r.machine.Bool(s.When, expr.FromDoc(v), expr.FromDoc(parent), expr.FromDoc(r.doc.Root()))
	if fault := cmp.Or(r.checkKeysRead(s.When, v, parent), r.failed(err, v, parent)); fault != nil {
		return false, fault
	}
	return ok, nil
}

// checkKeysRead is [run.checkKeys] for the fields that an expression names.
func (r *run) checkKeysRead(p *expr.Program, v, parent doc.Value) *diag.Finding {
	for _, read := range p.Reads {
		base := map[string]doc.Value{"value": v, "parent": parent, "save": r.doc.Root()}[read.Name]
		if computed := slices.IndexFunc(read.Path.Steps, doc.Step.IsWildcard); computed >= 0 {
			read.Path.Steps = read.Path.Steps[:computed]
		}
		for field := range read.Path.Select(base) {
			if fault := r.checkKeysBelow(base, field); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// failed places an expression's error in the save.
func (r *run) failed(err error, v, parent doc.Value) *diag.Finding {
	if err == nil {
		return nil
	}
	fault := cmp.Or(v, parent, r.doc.Root()).Errorf(diag.Migration, "%v", err)
	if cause, ok := errors.AsType[*expr.Error](err); errors.Is(err, expr.ErrTooLarge) || ok && cause.Code == diag.Limit {
		fault.Code = diag.Limit
	}
	return &fault
}

// targets returns the values that a step selects and its condition holds for.
func (r *run) targets(s *Step, wanted func(doc.Value) bool) ([]doc.Value, *diag.Finding) {
	var found []doc.Value
	seen := map[doc.Value]bool{}
	for _, at := range s.At {
		for v := range at.Select(r.doc.Root()) {
			if seen[v] || wanted != nil && !wanted(v) {
				continue
			}
			if len(s.At) > 1 {
				seen[v] = true
			}
			ok, fault := r.matches(s, v, v.Parent())
			if ok {
				found = append(found, v)
				fault = r.checkKeys(v)
			}
			if fault != nil {
				return nil, fault
			}
		}
	}
	return found, nil
}

// checkKeys refuses a value that is reached through a duplicate key. Engines
// disagree on which of the two counts, so no change there is sure to be right.
func (r *run) checkKeys(v doc.Value) *diag.Finding { return r.checkKeysBelow(r.doc.Root(), v) }

// checkKeysBelow is [run.checkKeys] for the keys on the way from base to v.
func (r *run) checkKeysBelow(base, v doc.Value) *diag.Finding {
	for v = v.Member(); v != base && base.Contains(v); v = v.Parent() {
		if key := v.Key(); key.IsDuplicateKey() {
			return new(key.Errorf(diag.DuplicateKey, "the key %s is here twice, so it is not clear which one the game reads", key.Describe()))
		}
	}
	return nil
}

func (r *run) record(verb Verb, c Change) {
	c.Version, c.Verb = r.To.String(), verb
	r.Changes = append(r.Changes, c)
}

func (r *run) pathOf(v doc.Value) doc.Path { return v.PathFrom(r.doc.Root()) }

// compact returns a value as JSON, or "" if it is absent.
func compact(v doc.Value) string {
	switch {
	case !v.Exists():
		return ""
	case v.Kind() < doc.List:
		return strings.Clone(v.Raw()) // or it would keep the save's old text in memory
	}
	return string(v.AppendJSON(nil, nil))
}

func (r *run) remove(verb Verb, v doc.Value) {
	r.pending.Remove(v)
	r.record(verb, Change{Path: r.pathOf(v).String(), Old: compact(v)})
}

// removeAll removes values, which it sorts. One inside another goes unlisted.
func (r *run) removeAll(verb Verb, values []doc.Value) (gone valueSet) {
	slices.SortFunc(values, func(a, b doc.Value) int { return cmp.Compare(a.Index(), b.Index()) })
	gone = valueSet{}
	for _, v := range values {
		if !gone.covers(v) {
			gone[v] = true
			r.remove(verb, v)
		}
	}
	return gone
}

type valueSet map[doc.Value]bool

// covers reports whether the set has v, or a value around it.
func (s valueSet) covers(v doc.Value) bool {
	for v = v.Member(); len(s) > 0 && v.Exists(); v = v.Parent() {
		if s[v] {
			return true
		}
	}
	return false
}

func (r *run) delete(s *Step) *diag.Finding {
	found, fault := r.targets(s, nil)
	r.removeAll(Delete, found)
	return fault
}

// sum adds the numbers that collide under one key.
func sum(at doc.Value, values ...doc.Value) (string, *diag.Finding) {
	var total num.Rat
	for _, v := range values {
		n, err := v.Num()
		switch {
		case v.Kind() != doc.Number:
			return "", new(at.Errorf(diag.Migration, "only numbers can be summed, but one of the colliding values is %s", v.Describe()))
		case err != nil:
			return "", new(at.Errorf(diag.Limit, "cannot sum %s: %v", v.Describe(), err))
		}
		total = total.Add(n)
	}
	return total.JSON(), nil
}

const collideAdvice = `set "collide" to "keep", "replace" or "sum"`
