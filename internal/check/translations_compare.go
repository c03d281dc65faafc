package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check/placeholder"
	"github.com/contentc/contentc/internal/check/prose"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/format/catalog"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/translation"
	"github.com/contentc/contentc/loader/diag"
)

// A comparison holds one key's translations to its source.
type comparison struct {
	entry    *project.Entry
	key      *translation.Key
	style    placeholder.Style
	findings []diag.Finding
}

// styleOf returns how a kind's source language writes its placeholders.
func styleOf(set *translation.Set) placeholder.Style {
	return placeholder.StyleOf(func(yield func(string) bool) {
		for _, key := range set.Keys {
			if !yield(key.Value.Get(set.Source).Text()) {
				return
			}
		}
	})
}

func compareLanguages(e *project.Entry, style placeholder.Style) []diag.Finding {
	c := comparison{entry: e, style: style, key: e.Kind.Translations.Key(e.ID)}
	source := c.key.Source
	if !source.IsComparable() || e.IsInvalid(source.Text.PathFrom(e.Value)) {
		return nil
	}
	for _, m := range c.key.Messages {
		if m.Language == source.Language || !m.Text.Exists() || e.Invalid.Any() && e.IsInvalid(m.Text.PathFrom(e.Value)) {
			continue
		}
		if m.Syntax == format.Fluent && source.Syntax == format.Fluent {
			c.compareVariables(m)
		}
		for _, form := range m.Forms() {
			if m.Syntax != format.Fluent {
				c.comparePlaceholders(m, form)
			}
			if !m.HasNumbers {
				c.compareNumbers(m, form)
			}
		}
	}
	return c.findings
}

// report adds an error at a translated text, with a note at the source's.
func (c *comparison) report(at, model doc.Value, format string, args ...any) *diag.Finding {
	f := at.ErrorfIn(c.entry.Value, diag.Translation, "%s %s", doc.Quote(c.key.ID), fmt.Sprintf(format, args...))
	f.Related = []diag.Note{model.Notef("the text in %s is here", c.key.Source.Language)}
	c.findings = append(c.findings, f)
	return &c.findings[len(c.findings)-1]
}

// comparePlaceholders passes a form that agrees with any of the source's that it may stand for.
func (c *comparison) comparePlaceholders(m *translation.Message, form translation.Form) {
	source, style := c.key.Source, c.style
	style.NoVerbs = m.HasNoFormatFlag() || source.HasNoFormatFlag() || placeholder.IsDate(source.Text.Text())
	found := style.Find(form.Text())
	var fault *placeholder.Fault
	var model doc.Value
	for _, other := range source.Forms() {
		if other.Singular && !form.Singular {
			continue
		}
		next := placeholder.Compare(style.Find(other.Text()), found, form.Singular && !other.Singular)
		if next == nil {
			return
		}
		if fault == nil || source.Plural || other.Rank() == form.Rank() {
			fault, model = next, other.Value
		}
	}
	if fault == nil {
		return
	}
	isSwap := len(fault.Extra) == 1 && len(fault.Missing) == 1
	if isSwap {
		fault.Extra[0] = fault.Extra[0].Widened(form.Text(), fault.Missing[0])
	}
	quote := func(list []placeholder.Placeholder) []string {
		return xslices.Map(list, func(p placeholder.Placeholder) string { return p.Text })
	}
	difference := lacksAndHas(quote(fault.Missing), quote(fault.Extra), source.Language)
	if fault.Reordered {
		difference = fmt.Sprintf("has %s where %s has %s; verbs are filled in order",
			strings.Join(quote(fault.Extra), " then "), source.Language, strings.Join(quote(fault.Missing), " then "))
	}
	f := c.report(form.Value, model, "%s", difference)
	if len(fault.Extra) > 0 {
		*f = doc.Narrow(*f, fault.Extra[0].Span)
	}
	if isSwap {
		if want := fault.Missing[0]; want.Text == model.Text()[want.Start:want.End] {
			f.Suggestion, f.Fix = want.Text, diag.Guess
		}
	}
}

func lacksAndHas(missing, extra []string, source string) string {
	list := func(items []string) string {
		return phrase.List(xslices.Map(translation.Abridge(items), func(item string) string { return doc.Shorten(item, 60) }), "and")
	}
	switch {
	case len(extra) == 0:
		return "lacks " + list(missing)
	case len(missing) == 0:
		return fmt.Sprintf("has %s, which %s does not", list(extra), source)
	}
	return fmt.Sprintf("has %s where %s has %s", list(extra), source, list(missing))
}

// compareVariables holds a Fluent text to its source. A language is free in what it
// selects by. What goes into the game's own function may be only grammar, such as
// a pronoun, so to leave that out is a warning.
func (c *comparison) compareVariables(m *translation.Message) {
	source := c.key.Source
	// only returns the variables in some roles that the other message has in none.
	only := func(in, other *translation.Message, roles ...string) (names []string) {
		known := xslices.Map(other.Variables(catalog.Variables, catalog.Arguments, catalog.Selectors), doc.Value.Text)
		for _, v := range in.Variables(roles...) {
			if !slices.Contains(known, v.Text()) {
				names, known = append(names, "$"+v.Text()), append(known, v.Text())
			}
		}
		return names
	}
	missing, extra := only(source, m, catalog.Variables, catalog.Arguments), only(m, source, catalog.Variables, catalog.Arguments)
	if missing == nil && extra == nil {
		return
	}
	f := c.report(m.Text, source.Text, "%s", lacksAndHas(missing, extra, source.Language))
	if extra == nil && only(source, m, catalog.Variables) == nil {
		f.Severity = diag.Warning
	}
}

// compareNumbers warns of a number that stands in place of one of the source's.
func (c *comparison) compareNumbers(m *translation.Message, form translation.Form) {
	source := c.key.Source
	forms := source.Forms()
	if len(forms) == 0 || form.Singular || len(forms) > 1 && !source.Plural && len(m.Forms()) != len(forms) {
		return
	}
	model := forms[len(forms)-1]
	if !source.Plural && len(forms) > 1 {
		model = forms[form.Rank()]
	}
	want, got := prose.Mismatch(source.Prose(model.Value), m.Prose(form.Value))
	if got != nil {
		f := c.report(form.Value, model.Value, "has %s where %s has %s", quoteFigure(*got), source.Language, quoteFigure(*want))
		*f = warning(doc.Narrow(*f, doc.Span{Start: got.Start, End: got.End}))
		f.Subject.Rule = "number"
	}
}
