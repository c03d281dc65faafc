package calc

import (
	"errors"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// An Example is a case of a formula that a designer has worked out.
type Example struct {
	Inputs []expr.Value // in the formula's order; nil for a default
	With   []With
	Is     num.Rat
}

// checkExamples reads the formula's examples and checks it against them.
func (l *loading) checkExamples(f *Formula) {
	if f.Invalid {
		return
	}
	for _, at := range f.At.Get("examples").Items() {
		example, ok := l.readExample(f, at)
		if !ok {
			continue
		}
		f.Examples = append(f.Examples, example)
		if slices.ContainsFunc(example.With, l.isInvalid) {
			continue
		}
		got, err := f.Run(NewScene(example.With), example.Inputs...)
		switch refusal, refused := errors.AsType[expr.Refusal](err); {
		case refused:
			l.report(at.Errorf(diag.Example, "%s", refusal))
		case err != nil:
			l.reportError(err, at.Notef("in this example"))
		case !got.Equal(example.Is):
			l.report(at.Get("is").Errorf(diag.Example, "%s gives %s here, not %s", f.Name, got, example.Is))
		}
	}
}

// isInvalid reports whether a reported fault may have changed what w brings.
func (l *loading) isInvalid(w With) bool {
	return slices.ContainsFunc(Expand([]Held{w.Held}), func(h Held) bool {
		e := h.Entry
		for r := range e.ReferencesAt(e.Kind.Setting.Carries) {
			if r.To == nil {
				return true
			}
		}
		return l.incomplete[e] || slices.ContainsFunc(slices.Concat(e.Kind.Setting.Modifiers, e.Kind.Setting.Carries), func(p manifest.Path) bool { return e.IsInvalid(p.Path) })
	})
}

func (l *loading) readExample(f *Formula, at doc.Value) (example Example, ok bool) {
	ok = true
	fail := func(v doc.Value, err error) {
		if ok = false; !errors.Is(err, ErrInvalid) {
			l.report(v.Errorf(diag.Example, "%v", err))
		}
	}
	example.Inputs = make([]expr.Value, len(f.Inputs))
	for name, v := range at.Get("inputs").Members() {
		i, err := f.Input(name)
		if err != nil {
			fail(v.Key(), err)
			continue
		}
		if example.Inputs[i] = expr.FromDoc(v); v.Kind() == doc.String {
			example.Inputs[i] = f.Inputs[i].Parse(v.Text())
		}
		l.useInput(f.Inputs[i], v)
	}
	for _, v := range at.Get("with").Items() {
		w, err := l.ParseWith(f, v.Text())
		if err != nil {
			fail(v, err)
			continue
		}
		example.With = append(example.With, w)
		start := strings.IndexByte(v.Text(), ':') + 1
		l.Content.Symbols.Use(w.Entry.Kind.Symbol(w.Entry.ID), expr.Source{At: v, Start: start, End: start + len(w.Entry.ID)})
	}
	is := l.compile(at.Get("is"), l.Scope)
	if is == nil {
		return example, false
	}
	var err error
	example.Is, err = new(expr.Machine).Num(is)
	l.reportError(err)
	return example, ok && err == nil
}
