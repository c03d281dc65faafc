package check

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// A textField is one path of a kind's "text", with its options.
type textField struct {
	*manifest.Text
	scope   expr.Scope
	keys    []*project.Ref // the fields whose keys may stand for its texts
	numbers *expr.Program  // nil if the prose is not held to any

	braces  int         // in the texts compiled so far
	runaway atomic.Bool // one entry is enough to spend the whole budget on
}

// checkText fills in the placeholders of what players read, and holds its prose
// to the game's numbers.
func (l load) checkText() error {
	for _, k := range l.Content.Kinds {
		for _, setting := range k.Setting.Texts {
			f := l.compileTextField(k, setting)
			if !slices.ContainsFunc(f.keys, func(field *project.Ref) bool { return field.Path.String() == setting.String() }) {
				l.checkUsed(k, setting.Path)
			}
			l.checkTextField(k, f)
		}
	}
	l.fillKeys()
	return nil
}

func (l load) compileTextField(k *project.Kind, setting *manifest.Text) *textField {
	f := &textField{Text: setting, scope: l.Calc.Scope.With(k.Vars()...), keys: keyFields(k, setting.Path.Path)}
	if !setting.Numbers.Exists() {
		return f
	}
	numbers, findings := expr.Compile(expr.Whole(setting.Numbers), f.scope)
	l.report(findings...)
	if numbers != nil {
		l.noteKeyedGroups(k, numbers)
	}
	// After any of these faults, every text would seem to have drifted.
	if !slices.ContainsFunc(findings, isMisspeltField) && !l.readsHidden(numbers) && !l.readsInvalidEntry(numbers) {
		f.numbers = numbers
	}
	return f
}

// A text is one string that a player reads of an entry.
type text struct {
	entry  *project.Entry
	holder *project.Entry // of the string: the entry, or a key that it names
	at     doc.Value
	prose  string // its text, with any syntax of its file's blanked

	language string // of a key's text
	literal  bool   // its braces are its file's, whatever the field says

	template *expr.Template // nil if it has no placeholders
	warnings []diag.Finding // from compiling the template
}

// compileTexts returns the field's texts, less those with a fault, entry by entry.
// They come in passages, each of which must state the numbers if the field is complete.
func (l load) compileTexts(k *project.Kind, f *textField) (byEntry [][][]text) {
	for _, e := range k.Entries {
		passages := f.passages(e)
		for i, passage := range passages {
			passages[i] = passage[:0]
			for _, t := range passage {
				if l.compileText(f, &t) {
					passages[i] = append(passages[i], t)
				}
			}
		}
		byEntry = append(byEntry, passages)
	}
	return byEntry
}

func (f *textField) passages(e *project.Entry) [][]text {
	if e.Kind.Translations != nil {
		return f.ownPassages(e)
	}
	keys := keysAt(e, f.Path.Path, f.keys)
	passages := f.follow(e, keys)
	for v := range e.StringsAt(f.Path.Path) {
		if !slices.ContainsFunc(keys, func(r project.Reference) bool { return r.At == v }) {
			passages = append(passages, []text{{entry: e, holder: e, at: v, prose: v.Text()}})
		}
	}
	return passages
}

// compileText gives a text its template, and reports whether it is free of faults.
func (l load) compileText(f *textField, t *text) bool {
	if t.holder.Invalid.Any() && t.holder.IsInvalid(t.at.PathFrom(t.holder.Value)) {
		return false
	}
	if !f.Placeholders || t.literal || !strings.ContainsAny(t.at.Text(), "{}") {
		return true
	}
	const most = 1_000_000 // pairs of braces, each of which may hold a program
	before := f.braces
	if f.braces += strings.Count(t.at.Text(), "{") + strings.Count(t.at.Text(), "}"); f.braces > 2*most {
		if before <= 2*most {
			l.report(t.at.ErrorfIn(t.holder.Value, diag.Limit, "the texts of this field are past the limit of 1,000,000 placeholders in all"))
		}
		return false
	}
	t.template, t.warnings = expr.CompileTemplate(t.at, f.scope)
	if t.entry.Rebase(t.warnings); t.template == nil {
		if l.report(t.warnings...); t.holder != t.entry {
			t.holder.Invalid.Add(t.at.PathFrom(t.holder.Value))
		}
		return false
	}
	for _, p := range t.template.Programs() {
		l.noteKeyedGroups(t.entry.Kind, p)
	}
	return true
}

// A textRun checks a field in some entries, on one goroutine.
type textRun struct {
	load
	*textField
	machine expr.Machine

	findings []diag.Finding
	stated   []statement
	fault    *diag.Finding // the first failure to work out the numbers
}

func (l load) checkTextField(k *project.Kind, f *textField) {
	runs := collect(l, l.compileTexts(k, f), func(byEntry [][][]text) ([]*textRun, int) {
		r := &textRun{load: l, textField: f}
		for _, passages := range byEntry {
			for _, passage := range passages {
				r.checkPassage(passage)
			}
		}
		return []*textRun{r}, len(r.findings)
	})
	for _, r := range runs {
		l.report(r.findings...)
		*l.statements = append(*l.statements, r.stated...)
	}
	if i := slices.IndexFunc(runs, func(r *textRun) bool { return r.fault != nil }); i >= 0 {
		l.report(*runs[i].fault)
	}
}

// checkPassage checks each of some texts, and reports the numbers that none of them states.
func (r *textRun) checkPassage(passage []text) {
	before := len(r.findings)
	var unstated []diag.Finding
	for i, t := range passage {
		var lacking []diag.Finding
		if parts, ok := r.render(t); ok && r.numbers != nil {
			lacking = r.checkDrift(t, parts)
		}
		if i > 0 {
			lacking = slices.DeleteFunc(unstated, func(f diag.Finding) bool {
				return !slices.ContainsFunc(lacking, func(g diag.Finding) bool { return g.Subject.Rule == f.Subject.Rule })
			})
		}
		unstated = lacking
	}
	r.findings = append(r.findings, unstated...)
	for i := before; i < len(r.findings) && passage[0].holder != passage[0].entry; i++ {
		e := passage[0].entry
		r.findings[i].Related = append(r.findings[i].Related, e.IDPlace().Notef("it is the text of this %s", e.Kind.Name))
	}
}

// render returns the parts of a text, having filled in its placeholders. If
// that fails, ok is false.
func (r *textRun) render(t text) (parts []expr.Part, ok bool) {
	if t.template == nil {
		return []expr.Part{{Source: expr.Whole(t.at)}}, true
	}
	self, id := t.entry.Vars()
	rendered, err := r.machine.Render(t.template, self, id)
	findings := t.warnings
	if err == nil {
		t.entry.SetText(t.at, rendered)
		for _, path := range constantReads(t.template.Programs()) {
			r.stated = append(r.stated, statement{t.entry, t.at, pathFor(t.entry, expr.Read{Path: path})})
		}
	} else if fault, ok := errors.AsType[*expr.Error](err); ok && !r.restsOnFault(t) {
		if typo := slices.IndexFunc(findings, isMisspeltField); typo >= 0 { // it is why, and so more than a warning
			findings[typo].Severity = diag.Error
		} else {
			if findings = append(findings, fault.Finding); r.machine.ReadOmitted() {
				findings[len(findings)-1].Severity = diag.Warning
			}
			t.entry.Rebase(findings[len(findings)-1:])
		}
	}
	r.findings = append(r.findings, findings...)
	return t.template.Parts, err == nil
}

// restsOnFault reports whether a text's placeholders may read a value whose fault
// has been reported.
func (l load) restsOnFault(t text) bool {
	return slices.ContainsFunc(t.template.Programs(), func(p *expr.Program) bool {
		return readsOwnFault(t.entry, p) || l.readsHidden(p) || l.readsInvalidEntry(p)
	})
}
