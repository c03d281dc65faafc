package suite

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// patch compiles changes that last for one check. Each key is a constant or a
// place. A null takes the value away, and after "+" the value is added to it.
func (p *program) patch(v doc.Value) {
	if p.patched {
		return
	}
	for value := range v.Children() {
		key, adds := wordOf(value.Key()).trim(), strings.HasSuffix(strings.TrimSpace(value.Key().Text()), "+")
		if adds {
			key = key.slice(0, len(key.Text())-len("+")).trim()
			p.noteAdded(value)
		}
		if _, path, ok := key.cut("const."); ok && path.Start == key.Start+len("const.") && !adds && !strings.Contains(key.Text(), " ") {
			p.patchConstant(path, value)
		} else if at, ok := p.place(key); ok {
			p.patchPlace(key, at, value, adds)
		}
	}
}

func (p *program) noteAdded(value doc.Value) {
	for v := range value.All() {
		p.added[v.Text()], p.added[v.Key().Text()] = true, true
	}
}

func (p *program) patchConstant(path word, value doc.Value) {
	parsed, err := doc.ParsePath(path.Text())
	rest := path
	for i, step := range parsed.Steps {
		if before, after, ok := rest.cut(step.Name); ok && step.Op == doc.ByName {
			p.use(project.ConstantSymbol(doc.Path{Steps: parsed.Steps[:i]}, step.Name), rest.slice(len(before.Text()), len(before.Text())+len(step.Name)))
			rest = after
		}
	}
	var c *calc.Constant
	if err == nil {
		c, err = p.Calc.FindSettable(path.Text())
	}
	switch {
	case err == nil:
		p.changes.Constants = append(p.changes.Constants, calc.Override{Path: c.Path, Value: value})
	case p.Calc.Constants.Valid():
		p.fail(path, err)
	default:
		p.invalid = true
	}
}

func (p *program) patchPlace(key word, at place, value doc.Value, adds bool) {
	targets := slices.Collect(at.path.Select(at.top))
	if len(targets) == 0 {
		p.missing(key, at)
	}
	for _, target := range targets {
		edit := Edit{At: target, Value: value, Adds: adds}
		inherited := at.entry != nil && at.entry.Writer(target) == nil
		switch {
		case p.isGone(target, adds):
			p.report(key.errorf(diag.Schema, "an earlier patch replaces what this one changes; make the change in that one"))
			return
		case adds && (target.Kind() < doc.List || target.Kind() == doc.Object && value.Kind() != doc.Object):
			p.errorf(value, "%s cannot be added to %s", value.Describe(), target.Describe())
		case at.entry != nil && at.entry.IsOperated(target):
			p.errorf(value, "an operator gives this value; patch what it starts from, or the operator by its path in %s", doc.QuotePath(target.Doc().Name))
		case inherited && (target.Parent() != at.top || target.Kind() >= doc.List || target.IsKey() || value.Kind() == doc.Null):
			p.report(key.errorf(diag.Schema, `this value is inherited, so a patch would change the parent too; patch the parent, or give this one its own with "%s:%s+"`, at.entry.Kind.Name, at.entry.ID))
			return
		case inherited: // its parent and the other children keep theirs
			edit.At, edit.Key = at.top, target.Key()
			p.changes.Edits = slices.DeleteFunc(p.changes.Edits, func(e Edit) bool { return e.At == edit.At && e.Key == edit.Key })
		case !adds && target.Invented():
			p.errorf(value, "this value is merged from several places, so only its parts can be patched")
		case !adds && target == at.top && value.Kind() == doc.Null && !target.Parent().Exists():
			p.errorf(value, "a whole file cannot be removed")
		}
		p.changes.Edits = append(p.changes.Edits, edit)
	}
	for _, target := range targets {
		p.replaced[spotOf(target)] = p.replaced[spotOf(target)] || !adds
	}
	if adds && value.Kind() < doc.List {
		at.path = at.path.Then(doc.Step{Op: doc.AnyItem})
	}
	p.mention(at.fields(), at.path, value)
}

// A spot is where a value is written, however often its file has been read.
type spot struct {
	file, path string
	isKey      bool
}

func spotOf(v doc.Value) spot {
	v = v.Origin()
	return spot{v.Doc().Name, v.PathFrom(doc.Value{}).String(), v.IsKey()}
}

// isGone reports whether the patches so far have replaced what holds a target, or
// a target that is to be added to. Paths are followed in the game as it was.
func (p *program) isGone(target doc.Value, adds bool) bool {
	v := target.Origin()
	if !adds {
		v = v.Member().Parent()
	}
	for ; v.Exists(); v = v.Parent() {
		if p.replaced[spotOf(v)] {
			return true
		}
	}
	return false
}

// missing reports a path that leads nowhere, unless the entry's own fault may be why.
func (p *program) missing(key word, at place) {
	if p.invalid = true; at.entry != nil && at.entry.Invalid.Any() {
		return
	}
	f := key.errorf(diag.UnusedPath, `there is nothing at %s; to add a value, put "+" after the path of its list or object`, doc.Quote(at.path.String()))
	if meant, ok := typoIn(at.path, project.KindOf(nil, at.top)); ok {
		f.Suggestion = meant.String()
	}
	p.report(f)
}

// expectFindings compares the findings that the patches cause.
func (p *program) expectFindings(want doc.Value) {
	if !p.patched && p.changes.isEmpty() && !p.invalid {
		p.errorf(want.Key(), `"findings" lists what a patch causes, but this check has no "patch"`)
	}
	p.expectsFindings = true
	p.then(want, func(r *run) error { return compareFindings(r.caused, want) })
}

// compareFindings checks findings, in any order, against a list of messages, codes and
// names of rules.
func compareFindings(findings []diag.Finding, want doc.Value) error {
	names, left := xslices.Map(items(want), word.Text), slices.Clone(findings)
	unmatched := slices.Clone(names)
	for _, name := range []func(diag.Finding) string{ // the most exact first
		func(f diag.Finding) string { return f.Message },
		func(f diag.Finding) string { return f.Subject.Rule },
		func(f diag.Finding) string { return string(f.Code) },
	} {
		left = slices.DeleteFunc(left, func(f diag.Finding) bool {
			i := slices.Index(unmatched, name(f))
			if i < 0 || name(f) == "" {
				return false
			}
			unmatched = slices.Delete(unmatched, i, i+1)
			return true
		})
	}
	got := xslices.Map(findings, func(f diag.Finding) string { return f.Message + " [" + string(f.Code) + "]" })
	return differs(len(left)+len(unmatched) > 0, want, list(names), list(got))
}
