package check

import (
	"errors"
	"slices"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A selection is a kind's "where", with the words for which it may have turned
// entries down by mistake.
type selection struct {
	kind     *project.Kind
	where    *expr.Program
	suspects []wordUse
}

// pick returns the candidates that pass k's "where", and the selection that holds the
// rest. If the test is at fault, the kind is left Invalid.
func (l load) pick(k *project.Kind, batches ...*batch) (entries []*project.Entry, s selection) {
	candidates := xslices.FlatMap(batches, func(b *batch) []*project.Entry { return b.candidates })
	setting := k.Setting.Where
	if !setting.Exists() {
		return k.Adopt(candidates), s
	}
	mixed := &project.Kind{Name: "entry", Entries: candidates, Invalid: !k.Valid()}
	program, findings := expr.Compile(expr.Whole(setting), expr.Scope{Vars: mixed.Vars(), Seen: l.Content.Symbols.AddCode})
	if program == nil {
		l.report(findings...)
		k.Invalid = true
		return nil, s
	}
	s, k.Where = selection{kind: k, where: program}, program
	for _, b := range batches {
		fault := l.test(b, program)
		entries, s.suspects = append(entries, k.Adopt(b.passed)...), append(s.suspects, b.suspects...)
		if fault != nil {
			l.report(*fault)
			k.Invalid = true
			return entries, selection{}
		}
	}
	// A field that nothing has yet, such as "disabled", is fair to test for.
	for _, f := range findings {
		if !isMisspeltField(f) {
			continue
		}
		if len(entries) == 0 {
			f.Severity, k.Invalid = diag.Error, true
		}
		l.report(f)
	}
	return entries, s
}

// test holds the candidates to a "where", up to the first that it fails on.
func (l load) test(b *batch, where *expr.Program) (fault *diag.Finding) {
	if b.tested {
		return nil
	}
	b.passed, b.suspects = nil, nil
	for _, v := range par.Collect(l.contenders(b.candidates, where), func(run []*project.Entry) []verdict { return []verdict{judge(run, where)} }) {
		if b.passed = append(b.passed, v.passed...); v.fault != nil {
			return v.fault
		}
		b.suspects = append(b.suspects, v.suspects...)
	}
	b.tested = true
	return nil
}

// A verdict is what a "where" makes of some entries.
type verdict struct {
	passed   []*project.Entry
	suspects []wordUse
	fault    *diag.Finding
}

func judge(entries []*project.Entry, where *expr.Program) (v verdict) {
	var m expr.Machine
	refused := make([]*project.Entry, 0, len(entries))
	for _, e := range entries {
		self, id := e.Vars()
		ok, err := m.Bool(where, self, id)
		if cause, is := errors.AsType[*expr.Error](err); is {
			cause.Related = []diag.Note{e.Value.Notef("while looking at this entry")}
			v.fault = &cause.Finding
			return v
		}
		if ok {
			v.passed = append(v.passed, e)
		} else {
			refused = append(refused, e)
		}
	}
	v.suspects = suspectWords(refused, where)
	return v
}

// isMisspeltField reports whether a finding of the expression compiler is of a
// field that no entry has, and that is near one that some have.
func isMisspeltField(f diag.Finding) bool { return f.Code == diag.UnusedPath && f.Suggestion != "" }

// checkUnpicked reports an entry that belongs to no kind only because it
// misspells a word that a "where" asks for. Nothing else would ever check it.
// A word that three or more such entries share is taken to be intended.
func (l load) checkUnpicked(selections []selection) {
	if !slices.ContainsFunc(selections, func(s selection) bool { return s.suspects != nil }) ||
		slices.ContainsFunc(l.Content.Kinds, func(k *project.Kind) bool { return k.Invalid }) {
		return
	}
	// Kinds that read one file in different ways have a document each.
	type place struct {
		file string
		doc.Span
	}
	placeOf := func(e *project.Entry) place { return place{e.Value.Doc().Name, e.Value.Span()} }
	picked := map[place]bool{}
	for e := range l.Content.Entries() {
		picked[placeOf(e)] = true
	}
	var asked []string
	for _, s := range selections {
		asked = appendWords(asked, s.where.Root)
	}
	for _, s := range selections {
		for _, use := range rareWords(slices.DeleteFunc(s.suspects, func(use wordUse) bool { return picked[placeOf(use.entry)] })) {
			if slices.Contains(asked, use.at.Text()) || !s.wouldPick(use) {
				continue
			}
			finding := use.at.ErrorfIn(use.entry.Value, diag.Unpicked, "no kind takes an entry with %s here, so nothing in it is checked", use.at.Describe())
			use.meant.Offer(&finding)
			finding.Related = []diag.Note{s.where.At.Notef("this picks each %s", s.kind.Name)}
			l.report(finding)
			s.kind.Hide(use.entry.ID) // the references to it are right
		}
	}
}

// appendWords appends the texts that an expression writes out, other than the
// names of fields.
func appendWords(words []string, n *expr.Node) []string {
	if n.Op == expr.OpLiteral && n.Value.Kind() == doc.String {
		return append(words, n.Value.Text())
	}
	for _, arg := range n.Args {
		if words = appendWords(words, arg); n.Op == expr.OpMember {
			break
		}
	}
	return words
}

// A wordUse is a text in an entry, and the word that it may be a typo of.
type wordUse struct {
	entry *project.Entry
	at    doc.Value
	meant suggest.Match
}

// suspectWords returns the texts that a "where" reads in some entries, and that look
// like typos of its own words. One that is only near, as weapon_mod is, may well be meant.
func suspectWords(entries []*project.Entry, where *expr.Program) (uses []wordUse) {
	wanted, matches := suggest.NewIndex(appendWords(nil, where.Root)), map[string]suggest.Match{}
	for _, path := range where.ReadsFrom("self") {
		for _, e := range entries {
			for v := range e.StringsAt(path) {
				meant, known := matches[v.Text()]
				if !known {
					meant = wanted.Match(v.Text())
					matches[v.Text()] = meant
				}
				if meant.Confidence >= suggest.Clear && meant.Name != v.Text() {
					uses = append(uses, wordUse{e, v, meant})
				}
			}
		}
	}
	return uses
}

// rareWords returns the uses of the words that at most two entries have, as after a
// copy and paste. One that more share is a category of its own, not a typo.
func rareWords(uses []wordUse) []wordUse {
	entries := map[string][]*project.Entry{}
	for _, use := range uses {
		if known := entries[use.at.Text()]; len(known) <= 2 && !slices.Contains(known, use.entry) {
			entries[use.at.Text()] = append(known, use.entry)
		}
	}
	return slices.DeleteFunc(uses, func(use wordUse) bool { return len(entries[use.at.Text()]) > 2 })
}

// wouldPick reports whether the entry would pass with the word that was meant.
func (s selection) wouldPick(use wordUse) bool {
	fixed := use.entry.Value.AppendJSON(nil, map[doc.Value]string{use.at: doc.QuoteJSON(use.meant.Name)})
	d, fault := doc.ParseJSON(doc.NewFile("", string(fixed)), doc.Strict)
	if fault != nil {
		return false
	}
	_, id := use.entry.Vars()
	ok, _ := new(expr.Machine).Bool(s.where, expr.FromDoc(d.Root()), id)
	return ok
}
