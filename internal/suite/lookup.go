package suite

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// formula compiles "NAME INPUT=VALUE... [ROLE=]KIND:ID[@RANK]...", as explain takes them.
func (p *program) formula(v doc.Value) {
	p.need(v, "is", "lines")
	all := words(v)
	if len(all) == 0 {
		p.errorf(v, "expected the name of a formula, found nothing")
		return
	}
	f := p.Calc.Formula(all[0].Text())
	p.use(project.FormulaSymbol(all[0].Text()), all[0])
	if f == nil && p.Calc.Scope.Missing == nil {
		p.unknown(all[0], "formula", p.Calc.FormulaNames())
	}
	if f == nil || f.Invalid {
		p.invalid = true
		return
	}
	inputs, with := p.arguments(f, all[1:])
	is, lines := option(v, "is"), p.facts(option(v, "lines"), func(word) {})
	var want amount
	if is.Exists() {
		want = p.amount(wordOf(is))
	}
	p.then(v, func(*run) error {
		got, steps, err := f.Explain(inputs, with)
		if err != nil {
			return err
		}
		if err := differs(is.Exists() && !want.matches(got), is, is.Text(), got.String()); err != nil || !lines.at.Exists() {
			return err
		}
		return lines.compare(xslices.Map(steps, func(l calc.Line) fact { return fact{l.Label, l.Total} }))
	})
}

func (p *program) arguments(f *calc.Formula, all []word) (inputs []expr.Value, with []calc.With) {
	inputs = make([]expr.Value, len(f.Inputs))
	given := make([]bool, len(f.Inputs))
	names := xslices.Map(f.Inputs, func(in *calc.Input) string { return in.Name })
	for _, w := range all {
		name, value, named := w.cut("=")
		if !named || strings.Contains(name.Text(), ":") {
			name, value = w.slice(0, 0), w
		}
		i := slices.Index(names, name.Text())
		switch {
		case i >= 0 && given[i]:
			p.report(name.errorf(diag.DuplicateKey, "the input %s is given twice", doc.Quote(name.Text())))
		case i >= 0:
			given[i] = true
			if inputs[i] = f.Inputs[i].Parse(value.Text()); f.Inputs[i].Kind != nil {
				p.entry(value, f.Inputs[i].Kind.Name, f.Inputs[i].Kind)
			}
		case name.Text() != "" && !strings.Contains(value.Text(), ":"):
			p.unknown(name, "input", names)
		default:
			if h, ok := p.held(value); ok {
				carried, err := p.Calc.Give(f, name.Text(), h)
				if with = append(with, carried); err != nil {
					p.fail(w, err)
				}
			}
		}
	}
	return inputs, with
}

// field compares a value of an entry, whose text is as a player reads it, or of a file.
func (p *program) field(v doc.Value) {
	p.need(v, "is")
	want := option(v, "is")
	at, ok := p.place(wordOf(v))
	if !ok {
		return
	}
	// Until the patches are made, the path may lead to what only they add.
	if meant, ok := typoIn(at.path, at.shape()); ok && (p.patched || p.changes.isEmpty()) {
		f := at.pathAt.errorf(diag.UnusedPath, "there is nothing at %s", doc.Quote(at.path.String()))
		f.Suggestion = meant.String()
		p.report(f)
	}
	p.mentionAt(at.fields(), at.path, want)
	p.then(v, func(r *run) error {
		top := at.top
		if at.entry == nil { // a patch of a constant changes no file
			top = withEdits(top, xslices.Filter(r.overridden, func(e Edit) bool { return e.At.Doc().Name == top.Doc().Name })...)
		}
		return compareAt(at.path, top, want, at.text)
	})
}

// mentionAt is mention for the value of "is", which lists what a pattern selects.
func (p *program) mentionAt(fields []project.Ref, path doc.Path, want doc.Value) {
	if path.IsDefinite() {
		p.mention(fields, path, want)
		return
	}
	for item := range want.Children() {
		p.mention(fields, path, item)
	}
}

// compareAt checks what a path selects in top against want. A pattern gives a list, and
// a value that is not there is null.
func compareAt(path doc.Path, top, want doc.Value, text func(doc.Value) string) error {
	got := slices.Collect(path.Select(top))
	same := func(got, want doc.Value) bool { return equal(got, want, text) }
	show := func(v doc.Value) string {
		if v.Kind() == doc.String {
			return doc.QuoteJSON(text(v))
		}
		return compact(v)
	}
	if path.IsDefinite() {
		return differs(!same(path.First(top), want), want, compact(want), show(path.First(top)))
	}
	ok := want.Kind() == doc.List && slices.EqualFunc(got, slices.Collect(want.Children()), same)
	return differs(!ok, want, compact(want), "["+strings.Join(xslices.Map(got, show), ",")+"]")
}

func compact(v doc.Value) string { return string(v.AppendJSON(nil, nil)) }

// equal compares values as JSON does: keys in any order, and numbers by value.
// A number that is wanted may also be written as an [amount].
func equal(got, want doc.Value, text func(doc.Value) string) bool {
	if n, err := got.Num(); err == nil && want.Kind() == doc.String && strings.ContainsAny(want.Text(), "~/%") {
		a, err := parseAmount(want.Text())
		return err == nil && a.matches(n)
	}
	if max(got.Kind(), doc.Null) != want.Kind() || got.Len() != want.Len() {
		return false
	}
	switch want.Kind() {
	case doc.String:
		return text(got) == want.Text()
	case doc.Number:
		a, _ := got.ID()
		b, _ := want.ID()
		return a == b
	case doc.Bool:
		return got.Bool() == want.Bool()
	default:
	}
	for child := range want.Children() {
		other := got.Item(child.Rank())
		if want.Kind() == doc.Object {
			other = got.Get(child.Key().Text())
		}
		if !other.Exists() || !equal(other, child, text) {
			return false
		}
	}
	return true
}

// barred compares what a trainer refuses to someone who carries the given entries.
func (p *program) barred(v doc.Value) {
	p.need(v, "is")
	var held []calc.Held
	var kinds []*project.Kind
	for _, w := range words(v) {
		if h, ok := p.held(w); ok {
			held, kinds = append(held, h), append(kinds, h.Entry.Kind.Barrable()...)
		}
	}
	if p.invalid {
		return
	}
	if len(kinds) == 0 {
		p.report(v.Errorf(diag.Schema, `none of these is of a kind that has "bars"`))
		return
	}
	want := option(v, "is")
	if want.Kind() == doc.Null || want.Kind() == doc.Object {
		p.errorf(want, "expected a list of ids, found %s", want.Describe())
		return
	}
	for _, id := range items(want) {
		p.entry(id, kinds[0].Name, kinds...)
	}
	p.then(v, func(*run) error {
		ids := xslices.Map(items(want), word.Text)
		got := xslices.Map(calc.Barred(held), func(e *project.Entry) string { return e.ID })
		return differs(!slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(ids))), want, list(ids), list(got))
	})
}
