package saves

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// CreatesFrom returns the index from which a "set" or a "default" makes the steps of its path.
func (s *Step) CreatesFrom() int {
	steps := s.At[0].Steps
	for len(steps) > 0 && steps[len(steps)-1].Op == doc.ByName && !steps[len(steps)-1].Deep {
		steps = steps[:len(steps)-1]
	}
	return len(steps)
}

// set applies a "set" or a "default". The names at the end of its path are made
// where they are missing; list items, and what a wildcard stands for, never are.
// Nothing is put inside a null, which stands for an empty slot.
func (r *run) set(s *Step) *diag.Finding {
	steps, split := s.At[0].Steps, s.CreatesFrom()
	var added insertion
	replaced := valueSet{}
	grown := 0
	for base := range (doc.Path{Steps: steps[:split]}).Select(r.doc.Root()) {
		reached, rest := descend(base, steps[split:])
		var v, parent doc.Value
		switch len(rest) {
		case 0:
			v, parent = reached, reached.Parent()
		case 1:
			parent = reached
		}
		if replaced.covers(reached) {
			continue
		}
		// Only the first of two equal keys was followed, so even leaving it alone
		// may be wrong, unless it is enough that the key is there.
		followed, present := reached, s.Verb == Default && v.Exists()
		if present {
			followed = parent
		}
		if fault := r.checkKeysBelow(base, followed); fault != nil {
			return fault
		}
		if present || len(rest) > 0 && reached.Kind() == doc.Null {
			continue
		}
		text, fault := r.newValue(s, v, parent)
		switch {
		case fault != nil:
			return fault
		case text == "":
			continue
		case v.Exists():
			r.pending.Replace(v, formatted(text)(splice.LayoutAt(v)))
			if v.Kind() >= doc.List {
				replaced[v] = true
			}
		default:
			fault = added.put(reached, rest, formatted(text))
		}
		if fault == nil {
			fault = r.checkKeys(reached)
		}
		if grown += len(text); grown > doc.MaxSize {
			fault = tooLarge(r.doc)
		}
		if fault != nil {
			return fault
		}
		at := doc.Path{Steps: slices.Concat(r.pathOf(reached).Steps, rest)}
		r.record(s.Verb, Change{Path: at.String(), Old: compact(v), New: text})
	}
	added.splice(&r.pending)
	return nil
}

// formatted returns a leaf for compact JSON.
func formatted(text string) leaf {
	return func(layout splice.Layout) string {
		if text[0] != '{' && text[0] != '[' {
			return text
		}
		d, fault := doc.ParseJSON(doc.NewFile("", text), doc.Strict)
		if fault != nil {
			return text // too deep, which reading the save again will report
		}
		return layout.Format(d.Root())
	}
}

// newValue returns the JSON that a step puts in place of v, or "" to leave it.
func (r *run) newValue(s *Step, v, parent doc.Value) (string, *diag.Finding) {
	if ok, fault := r.matches(s, v, parent); !ok {
		return "", fault
	}
	result := expr.FromDoc(s.Value)
	if s.Expr != nil {
		if fault := r.checkKeysRead(s.Expr, v, parent); fault != nil {
			return "", fault
		}
		var err error
		if result, err = r.machine.Eval(s.Expr, expr.FromDoc(v), expr.FromDoc(parent), expr.FromDoc(r.doc.Root())); err != nil {
			return "", r.failed(err, v, parent)
		}
	}
	text, err := result.AppendJSON(nil)
	if err != nil {
		return "", r.failed(err, v, parent)
	}
	if old, err := v.Num(); err == nil {
		if n, err := result.Num(); err == nil && n.Equal(old) {
			return "", nil // 1.50 keeps its spelling
		}
	}
	if v.Exists() && string(v.AppendJSON(nil, nil)) == string(text) {
		return "", nil
	}
	return string(text), nil
}
