package suite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// A word is a part of a scalar's text, which knows its place.
type word struct{ expr.Source }

func wordOf(v doc.Value) word { return word{expr.Whole(v)} }

// words returns the items of a list, or else a scalar's text cut at its spaces.
// So a name with a space in it is written as an item.
func words(v doc.Value) (all []word) {
	switch v.Kind() {
	case doc.List:
		return xslices.Map(slices.Collect(v.Children()), wordOf)
	case doc.Null:
		return nil
	default:
		return wordOf(v).fields()
	}
}

func (w word) fields() (all []word) {
	for rest := w.trim(); rest.Text() != ""; {
		size := strings.IndexFunc(rest.Text(), unicode.IsSpace)
		if size < 0 {
			return append(all, rest)
		}
		all, rest = append(all, rest.slice(0, size)), rest.slice(size, len(rest.Text())).trim()
	}
	return all
}

func (w word) slice(start, end int) word {
	return word{expr.Source{At: w.At, Start: w.Start + start, End: w.Start + end}}
}

func (w word) trim() word {
	text := strings.TrimRightFunc(w.Text(), unicode.IsSpace)
	return w.slice(len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace)), len(text))
}

// cut is [strings.Cut].
func (w word) cut(sep string) (before, after word, found bool) {
	return w.cutAt(strings.Index(w.Text(), sep), len(sep))
}

func (w word) cutLast(sep string) (before, after word, found bool) {
	return w.cutAt(strings.LastIndex(w.Text(), sep), len(sep))
}

func (w word) cutAt(i, size int) (before, after word, found bool) {
	end := len(w.Text())
	if i < 0 {
		return w, w.slice(end, end), false
	}
	return w.slice(0, i), w.slice(i+size, end), true
}

func (w word) errorf(code diag.Code, format string, args ...any) diag.Finding {
	f := w.At.Errorf(code, format, args...)
	if w == wordOf(w.At) {
		return f
	}
	return doc.Narrow(f, doc.Span{Start: w.Start, End: w.End})
}

// settings returns the words of v, which must have some.
func (p *program) settings(v doc.Value) []word {
	all := words(v)
	if len(all) == 0 {
		p.errorf(v, "expected NAME=VALUE, found nothing")
	}
	return all
}

// setting cuts NAME=VALUE.
func (p *program) setting(w word) (name, value word, ok bool) {
	if name, value, ok = w.cut("="); !ok {
		p.report(w.errorf(diag.Schema, "expected NAME=VALUE, found %s", doc.Quote(w.Text())))
	}
	return name, value, ok
}

var one = num.Int(1)

func (p *program) number(w word) num.Rat {
	n, err := num.ParseTyped(w.Text())
	if err != nil {
		p.notNumber(w)
	}
	return n
}

func (p *program) notNumber(w word) {
	found := doc.Quote(w.Text())
	if w.At.Kind() != doc.String {
		found = w.At.Describe()
	}
	p.report(w.errorf(diag.Schema, "expected a number, found %s", found))
}

// scalar reads a number, true or false, or else text.
func scalar(text string) expr.Value {
	switch n, err := num.ParseTyped(text); {
	case err == nil:
		return expr.Number(n)
	case text == "true" || text == "false":
		return expr.Bool(text == "true")
	}
	return expr.String(text)
}

// An amount is an expected number. After "~", what comes is rounded to its last digit.
type amount struct {
	value num.Rat
	unit  num.Rat // the value of that digit; 0 if the amount is exact
}

func parseAmount(text string) (a amount, err error) {
	text, rounded := strings.CutPrefix(text, "~")
	if a.value, err = num.ParseTyped(text); err != nil || !rounded || strings.ContainsAny(text, "/eE") {
		return a, err
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	_, places, _ := strings.Cut(digits, ".")
	if isPercent {
		places += "00"
	}
	a.unit, err = num.Frac(1, 10).Pow(int64(len(places)))
	return a, err
}

func (p *program) amount(w word) amount {
	a, err := parseAmount(w.Text())
	if err != nil {
		p.notNumber(w)
	}
	return a
}

func (a amount) matches(n num.Rat) bool {
	if a.unit.Sign() != 0 {
		n = n.Quo(a.unit).Round().Mul(a.unit)
	}
	return n.Cmp(a.value) == 0
}
