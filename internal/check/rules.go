package check

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// A rule is a rule of the manifest, compiled.
type rule struct {
	*manifest.Rule
	check   *expr.Program
	message *expr.Template // nil for the default
	local   bool           // check reads nothing but the entry

	typo *diag.Finding // a misspelt field in check; held back until the rule has run

	// How it fared over the entries of a kind.
	breaches []*breach
	held     atomic.Bool                // for some value
	runaway  atomic.Pointer[expr.Error] // one entry is enough to spend the whole budget on
}

// compileRule returns nil for a rule that cannot be run. In its scope, the
// variables must end with "value".
func (l load) compileRule(setting *manifest.Rule, scope expr.Scope) *rule {
	r := &rule{Rule: setting}
	var findings []diag.Finding
	if r.Message.Exists() {
		r.message, findings = expr.CompileTemplate(r.Message, scope)
		l.report(findings...)
	}
	r.check, findings = expr.Compile(expr.Whole(r.Check), scope)
	if r.check == nil || l.readsHidden(r.check) {
		l.report(findings...)
		return nil
	}
	l.Rules = append(l.Rules, r.check)
	r.local = len(r.check.Calls) == 0 && !slices.ContainsFunc(r.check.Reads, func(read expr.Read) bool {
		return slices.ContainsFunc(scope.Globals, func(global expr.Var) bool { return global.Name == read.Name })
	})
	if i := slices.IndexFunc(findings, isMisspeltField); i >= 0 {
		r.typo = new(findings[i])
		findings = slices.Delete(findings, i, i+1)
	}
	l.report(findings...)
	return r
}

// name returns the rule as a message names it.
func (r *rule) name() string {
	if r.Name.Exists() {
		return r.Name.Describe()
	}
	return doc.Quote(r.check.Text())
}

// A breach is a value for which a rule is false, or cannot be worked out.
type breach struct {
	diag.Finding
	rule  *rule
	entry *project.Entry // nil for a constant
	cause *expr.Error    // nil if the rule is false
}

// apply returns nil if the rule holds for v, which lies in base.
func (r *rule) apply(m *expr.Machine, v, base doc.Value, vars ...expr.Value) *breach {
	holds, err := m.Bool(r.check, vars...)
	if holds || m.ReadOmitted() && r.typo == nil {
		return nil
	}
	b := &breach{rule: r, Finding: v.ErrorfIn(base, diag.Rule, "this breaks the rule %s", r.name())}
	b.Severity, b.Subject.Rule, b.Related = r.Severity, r.ID, []diag.Note{r.check.At.Notef("the rule is here")}
	if err != nil {
		if b.cause, _ = errors.AsType[*expr.Error](err); b.cause == nil {
			return nil // it rests on a number whose own fault is reported
		}
		b.Message = "cannot check the rule " + r.name() + ": " + b.cause.Message
		b.Related[0].Location = b.cause.Location
		if b.cause.Code == diag.Limit {
			b.Code = diag.Limit
		}
	} else if r.message != nil {
		if text, err := m.Render(r.message, vars...); err == nil {
			b.Message, b.Related = text, nil
		}
	}
	return b
}

func (l load) checkRules() error {
	for _, k := range l.Content.Kinds {
		var rules []*rule
		for _, setting := range k.Setting.Rules {
			r := l.compileRule(setting, l.Calc.Scope.With(k.Vars()...).With(k.FieldVar("value", setting.Values.Path)))
			if r == nil {
				continue
			}
			if r.Values.At.Exists() {
				l.checkUsed(k, r.Values)
			}
			l.noteKeyedGroups(k, r.check)
			rules = append(rules, r)
		}
		l.applyAll(rules, k)
		for _, r := range rules {
			l.reportBreaches(r, k)
		}
	}
	return nil
}

// applyAll takes each entry through all the rules while it is in the
// processor's cache, since fetching an entry costs as much as a simple rule.
func (l load) applyAll(rules []*rule, k *project.Kind) {
	if len(rules) == 0 {
		return
	}
	passed := passListOf[struct{}](l, k, func() string { return fmt.Sprintf("%q", xslices.Map(rules, (*rule).localTest)) })
	all := collect(l, k.Entries, func(run []*project.Entry) (all []*breach, _ int) {
		var m expr.Machine
		for _, e := range run {
			_, known := passed.recall(e)
			for _, r := range rules {
				if !known || !r.local || e.Invalid.Any() {
					all = r.applyTo(&m, e, all)
				} else if !r.held.Load() && r.Values.First(e.Value).Exists() {
					r.held.Store(true)
				}
			}
		}
		return all, len(all)
	})
	failed := map[*project.Entry]bool{}
	for _, b := range all {
		b.rule.breaches, failed[b.entry] = append(b.rule.breaches, b), true
	}
	if !l.flooded && !slices.ContainsFunc(rules, func(r *rule) bool { return r.runaway.Load() != nil }) {
		passed.keep(k.Entries, unless(failed))
	}
}

// applyTo appends an entry's breaches of the rule.
func (r *rule) applyTo(m *expr.Machine, e *project.Entry, breaches []*breach) []*breach {
	self, id := e.Vars()
	for v := range r.Values.Select(e.Value) {
		if r.runaway.Load() != nil || r.readsInvalid(e, v) {
			continue
		}
		if b := r.apply(m, v, e.Value, self, id, expr.FromDoc(v)); b != nil {
			if b.entry, breaches = e, append(breaches, b); b.cause != nil && m.Exhausted() {
				r.runaway.Store(b.cause)
			}
		} else if !r.held.Load() {
			r.held.Store(true)
		}
	}
	return breaches
}

// localTest returns all that decides whether an entry keeps a local rule.
func (r *rule) localTest() string {
	if !r.local {
		return ""
	}
	return fmt.Sprintf("%q %q %t", r.Values.Path, r.check.Text(), r.typo != nil)
}

func (l load) reportBreaches(r *rule, k *project.Kind) {
	breaches, never := r.breaches, !r.held.Load()
	if r.typo != nil {
		// If nothing passes, the misspelling is why.
		if len(breaches) > 0 && never {
			r.typo.Severity, breaches = breaches[0].Severity, nil
		}
		l.report(*r.typo)
	}
	if cause := r.runaway.Load(); cause != nil {
		l.report(cause.Finding)
		return
	}
	if l.readsInvalidEntry(r.check) {
		breaches = slices.DeleteFunc(breaches, func(b *breach) bool { return b.cause != nil })
	}
	// A rule that can be worked out for no value at all is itself the mistake.
	if len(breaches) > 1 && never && len(breaches) == len(r.breaches) &&
		!slices.ContainsFunc(breaches, func(b *breach) bool { return b.cause == nil }) {
		first := breaches[0]
		first.cause.Related = []diag.Note{{Location: first.Location, Message: "it fails for every " + k.Name + ", such as this one"}}
		l.report(first.cause.Finding)
		return
	}
	for _, b := range breaches {
		l.report(b.Finding)
	}
}

// readsInvalid reports whether the rule, applied to v, rests on a value whose
// fault has been reported.
func (r *rule) readsInvalid(e *project.Entry, v doc.Value) bool {
	return readsOwnFault(e, r.check) || e.Invalid.Any() && slices.ContainsFunc(r.check.ReadsFrom("value"), func(path doc.Path) bool {
		return e.IsInvalid(doc.Path{Steps: append(v.PathFrom(e.Value).Steps, path.Steps...)})
	})
}

// checkConstantRules runs the manifest's own rules, whose paths start at the
// top of the constants table.
func (l load) checkConstantRules() error {
	table := l.Calc.Constants
	for _, setting := range l.Content.Manifest.Rules {
		r := l.compileRule(setting, l.Calc.Scope.With(expr.Vars("key", "value")...))
		if r == nil {
			continue
		}
		if r.typo != nil {
			l.report(*r.typo)
		}
		var m expr.Machine
		for _, c := range l.selectConstants(r.Values) {
			value, err := c.Value()
			place := c.At
			switch {
			case c == table:
				place = r.Check
			case r.Values.Keys:
				value, err = expr.String(c.Key()), nil
				if key := place.Key(); key.Exists() {
					place = key
				}
			}
			if err != nil || m.Exhausted() {
				continue
			}
			if b := r.apply(&m, place, place, keyOf(c.Path), value); b != nil {
				b.Path = c.Path.String()
				l.report(b.Finding)
			}
		}
	}
	return nil
}

// keyOf returns the last name in a path, so that a list's items have their list's.
func keyOf(path doc.Path) expr.Value {
	for _, step := range slices.Backward(path.Steps) {
		if step.Op == doc.ByName {
			return expr.String(step.Name)
		}
	}
	return expr.Value{}
}

// selectConstants returns the constants at a path of the manifest, and reports one
// that leads to none.
func (l load) selectConstants(path manifest.Path) []*calc.Constant {
	table := l.Calc.Constants
	chosen := table.Select(path.Path)
	if len(chosen) == 0 && table.Valid() {
		finding := warning(path.At.Errorf(diag.UnusedPath, "%s matches no constant", path.At.Describe()))
		if unknown := l.Calc.UnknownConstant(path.Path); unknown != nil && unknown.Suggestion != "" {
			finding.Severity, finding.Suggestion = diag.Error, path.WithName(unknown.Step, unknown.Suggestion).String()
		}
		l.report(finding)
	}
	return chosen
}

// readsOwnFault reports whether a program, run for e, may read a value of e whose
// fault has been reported.
func readsOwnFault(e *project.Entry, p *expr.Program) bool {
	return e.Invalid.Any() && slices.ContainsFunc(p.Reads, func(read expr.Read) bool {
		return read.Name == "self" && e.IsInvalid(read.Path) || read.Name == "id" && !e.HasID
	})
}

// readsHidden reports whether a program reads a kind that is missing entries.
func (l load) readsHidden(p *expr.Program) bool {
	paths := p.ReadsFrom("entries")
	return slices.ContainsFunc(l.Content.Kinds, func(k *project.Kind) bool {
		return !k.Valid() && slices.ContainsFunc(paths, doc.Path{}.Child(k.Name).Overlaps)
	})
}

// readsInvalidEntry reports whether a program may read, through "entries", a
// value whose fault has been reported.
func (l load) readsInvalidEntry(p *expr.Program) bool {
	for _, path := range p.ReadsFrom("entries") {
		steps := path.Steps
		if len(steps) <= 2 {
			continue
		}
		isInvalid := func(e *project.Entry) bool { return e != nil && e.IsInvalid(doc.Path{Steps: steps[2:]}) }
		for _, k := range l.Content.Kinds {
			switch kind, id := steps[0], steps[1]; {
			case !kind.IsWildcard() && kind.Name != k.Name:
			case id.IsWildcard() && slices.ContainsFunc(k.Entries, isInvalid), !id.IsWildcard() && isInvalid(k.Entry(id.Name)):
				return true
			}
		}
	}
	return false
}

// noteKeyedGroups learns from const[id], in an expression about a kind's
// entries, that a group of constants is keyed by that kind's ids.
func (l load) noteKeyedGroups(k *project.Kind, p *expr.Program) {
	for _, path := range p.ReadsFrom("const") {
		i := slices.IndexFunc(path.Steps, doc.Step.IsWildcard)
		if i < 0 || path.Steps[i].Name != "id" {
			continue
		}
		for _, group := range l.Calc.Constants.Select(doc.Path{Steps: path.Steps[:i]}) {
			if group.IsGroup() {
				l.Content.Symbols.KeyGroup(group.Path, k)
			}
		}
	}
}
