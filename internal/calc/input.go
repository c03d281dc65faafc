package calc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// An Input is a number, one of a few choices, or the id of an entry.
type Input struct {
	Name    string
	At      doc.Value
	Default expr.Value // nil if it has none

	Min, Max *num.Rat // either may be nil
	Integer  bool
	OneOf    []expr.Value
	Kind     *project.Kind

	bounds [2]*expr.Program // for Min and Max, until they are worked out
}

// IsNumber reports whether the input is a number from a range.
func (in *Input) IsNumber() bool { return in.OneOf == nil && in.Kind == nil }

// IsRanged reports whether the input is a number with both a least and a most.
func (in *Input) IsRanged() bool { return in.IsNumber() && in.Min != nil && in.Max != nil }

// Choices returns all that an input of choices or of ids may be, in file order.
// It returns nil for a number from a range.
func (in *Input) Choices() []expr.Value {
	if in.Kind == nil {
		return in.OneOf
	}
	return xslices.Map(in.Kind.IDs(), expr.String)
}

func (l *loading) compileInput(at doc.Value) *Input {
	in := &Input{Name: at.Key().Text(), At: at, Default: expr.FromDoc(at.Get("default")), Integer: at.Get("integer").Bool()}
	in.bounds = [2]*expr.Program{l.compile(at.Get("min"), l.Scope), l.compile(at.Get("max"), l.Scope)}
	in.OneOf = expr.FromDoc(at.Get("one_of")).Children()
	if name := at.Get("kind"); name.Exists() {
		if in.Kind = l.Content.Kind(name.Text()); in.Kind == nil {
			l.report(name.Unknownf(diag.UnknownRef, l.Content.KindNames(), "no kind %s", name.Describe()))
		}
		l.useInput(in, at.Get("default"))
	}
	ranged := in.Integer || at.Get("min").Exists() || at.Get("max").Exists()
	if ranged && !in.IsNumber() || in.OneOf != nil && in.Kind != nil {
		l.report(at.Errorf(diag.Schema, `an input has a range, "one_of" or "kind", but only one of them`))
	}
	return in
}

// useInput records a value that is given for an input of ids.
func (l *loading) useInput(in *Input, v doc.Value) {
	if id, ok := v.ID(); ok && in.Kind != nil {
		l.Content.Symbols.Use(in.Kind.Symbol(id), expr.Whole(v))
	}
}

// settle works out the bounds, which may read constants.
func (in *Input) settle() error {
	for i, bound := range []**num.Rat{&in.Min, &in.Max} {
		if program := in.bounds[i]; program != nil {
			n, err := new(expr.Machine).Num(program)
			if err != nil {
				return err
			}
			*bound, in.bounds[i] = &n, nil
		}
	}
	return nil
}

func (l *loading) settleInputs(f *Formula) {
	for _, in := range f.Inputs {
		if f.Invalid {
			return
		}
		if err := in.settle(); err != nil {
			l.reportError(err)
			f.Invalid = true
		} else if in.Min != nil && in.Max != nil && in.Min.Cmp(*in.Max) > 0 {
			l.report(in.At.Errorf(diag.Range, "the minimum, %s, is above the maximum, %s", in.Min, in.Max))
			f.Invalid = true
		} else if !in.Default.IsNil() {
			if _, err := in.Accept(in.Default); err != nil {
				l.report(in.At.Get("default").Errorf(diag.Range, "%v", err))
				f.Invalid = true
			}
		}
	}
}

// Accept returns v as the formula will see it, or says why it does not fit.
// Nil stands for the default.
func (in *Input) Accept(v expr.Value) (expr.Value, error) {
	if v.IsNil() {
		if v = in.Default; v.IsNil() {
			return v, fmt.Errorf("the input %s is missing; expected %s", in.Name, in.Describe())
		}
	}
	if n, err := v.Num(); err == nil && in.IsNumber() && (!in.Integer || n.IsInt()) &&
		(in.Min == nil || n.Cmp(*in.Min) >= 0) && (in.Max == nil || n.Cmp(*in.Max) <= 0) {
		return expr.Number(n), nil
	}
	var near []string
	switch id, isID := v.ID(); {
	case in.Kind != nil:
		if isID && !in.Kind.Lacks(id) {
			return expr.String(id), nil
		}
		near = []string{in.Kind.Closest(id)}
	case in.OneOf != nil:
		for _, choice := range in.OneOf {
			if text, _ := choice.ID(); choice.Kind() == v.Kind() && choice.Bool() == v.Bool() && text == id {
				return choice, nil
			}
		}
		near = xslices.Map(in.OneOf, expr.Value.Text)
	}
	return v, fmt.Errorf("%s must be %s, not %s%s", in.Name, in.Describe(), v.Describe(), phrase.Hint(suggest.Closest(v.Text(), near)))
}

// Describe says what the input may be: "a whole number from 1 to 99".
func (in *Input) Describe() string {
	noun := "a number"
	if in.Integer {
		noun = "a whole number"
	}
	switch {
	case in.Kind != nil:
		return "the id of one " + in.Kind.Name
	case in.OneOf != nil:
		return "one of " + strings.Join(xslices.Map(in.OneOf, expr.Value.Describe), ", ")
	case in.Min != nil && in.Max != nil:
		return fmt.Sprintf("%s from %s to %s", noun, in.Min, in.Max)
	case in.Min != nil:
		return fmt.Sprintf("%s of at least %s", noun, in.Min)
	case in.Max != nil:
		return fmt.Sprintf("%s of at most %s", noun, in.Max)
	}
	return noun
}

// Parse reads a value for the input as a person types it. Text that is no such
// value stays text, for running the formula to refuse.
func (in *Input) Parse(text string) expr.Value {
	n, err := num.ParseFraction(strings.TrimSuffix(text, "%"))
	isText := in.Kind != nil || slices.ContainsFunc(in.OneOf, func(choice expr.Value) bool { return choice.Text() == text })
	switch {
	case isText:
	case text == "true" || text == "false":
		return expr.Bool(text == "true")
	case err == nil && strings.HasSuffix(text, "%"):
		return expr.Number(n.Quo(num.Int(100)))
	case err == nil:
		return expr.Number(n)
	}
	return expr.String(text)
}

// Input returns the place of the input with the given name. If there is none,
// the error names the closest.
func (f *Formula) Input(name string) (int, error) {
	names := f.At.Get("inputs").Keys()
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, f.lacks("input", name, names)
}

// lacks returns the error for an input or a role that is not among the formula's.
func (f *Formula) lacks(noun, name string, names []string) error {
	switch meant := suggest.Closest(name, names); {
	case meant != "":
		return unknown(f.Name+" has no "+noun, name, meant)
	case len(names) == 0:
		return fmt.Errorf("%s has no %ss", f.Name, noun)
	}
	return fmt.Errorf("%s has no %s %s; it has %s", f.Name, noun, doc.Quote(name), strings.Join(names, ", "))
}
