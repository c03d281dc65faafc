package suite

import (
	"cmp"
	"errors"
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A verb is the key that says what a step does.
type verb struct {
	name    string
	role    role
	options []string // the other keys that its step may have
	compile func(p *program, v doc.Value)
}

type role uint8

const (
	setsUp role = iota // it must come before any that acts or expects
	scripts
	acts
	expects
)

var verbs = []verb{
	{"patch", setsUp, nil, (*program).patch},
	{"teams", setsUp, nil, (*program).teams},
	{"give", setsUp, nil, (*program).give},
	{"everyone", setsUp, nil, (*program).giveEveryone},
	{"roll", scripts, nil, (*program).roll},
	{"do", acts, nil, (*program).do},
	{"cannot", expects, nil, (*program).cannot},
	{"wait", acts, nil, (*program).wait},
	{"set", acts, nil, (*program).set},
	{"reload", acts, nil, (*program).reload},
	{"expect", expects, nil, (*program).expect},
	{"formula", expects, []string{"is", "lines"}, (*program).formula},
	{"field", expects, []string{"is"}, (*program).field},
	{"barred", expects, []string{"is"}, (*program).barred},
	{"migrate", expects, []string{"without", "ids", "at", "is", "refused"}, (*program).migrate},
	{"findings", expects, nil, (*program).expectFindings},
}

// A program is a check, compiled against one game.
type program struct {
	*game.Game
	cast
	changes Changes
	steps   []step

	expectsFindings bool

	findings []diag.Finding
	uses     []use
	invalid  bool // it depends on a fault, which may be reported elsewhere
	quiet    bool // the fights have a fault, so it is compiled only for its uses

	patched  bool            // the game has the check's patches already
	added    map[string]bool // the texts in its patches, which may name what only they add
	replaced map[spot]bool   // by its patches so far
}

// A step returns a [*mismatch], or another error if it cannot be taken.
type step struct {
	at  doc.Value
	run func(*run) error
}

type use struct {
	symbol project.Symbol
	at     expr.Source
}

func compile(g *game.Game, check Check, patched bool) *program {
	p := &program{Game: g, patched: patched, added: map[string]bool{}, replaced: map[spot]bool{}}
	var latest role
	var unchecked doc.Value // the first step since the last that expects
	for _, at := range check.steps {
		verb, v, ok := p.verbOf(at)
		switch {
		case !ok:
			return p
		case verb.role == setsUp && latest >= acts:
			p.errorf(v.Key(), "%q is part of the set-up, so it must come before the steps that act or expect", verb.name)
			return p
		}
		if latest, unchecked = max(latest, verb.role), cmp.Or(unchecked, at); verb.role == expects {
			unchecked = doc.Value{}
		}
		verb.compile(p, v)
	}
	switch {
	case latest < expects, check.At.Member().Len() == 0:
		p.errorf(check.At, "this check expects nothing, so it cannot fail")
	case unchecked.Exists():
		p.errorf(unchecked, "nothing is expected after this step, so what it does is not checked")
	}
	return p
}

// verbOf returns a step's verb, and what it is given.
func (p *program) verbOf(step doc.Value) (_ verb, _ doc.Value, ok bool) {
	i := slices.IndexFunc(verbs, func(v verb) bool { return step.Get(v.name).Exists() || step.Text() == v.name })
	if i < 0 {
		names := xslices.Map(verbs, func(v verb) string { return v.name })
		f := step.Errorf(diag.Schema, "this step needs one of %s", phrase.List(names, "or"))
		f.Suggestion = suggest.Closest(step.Text(), names)
		p.report(f)
		return verb{}, step, false
	}
	found := verbs[i]
	if step.Kind() != doc.Object && found.name != "reload" {
		p.errorf(step, "%q needs a colon and a value after it", found.name)
		return found, step, false
	}
	for key, v := range step.Members() {
		if key != found.name && !slices.Contains(found.options, key) {
			p.errorf(v.Key(), "%q and %q cannot be in one step", found.name, key)
			return found, step, false
		}
	}
	if step.Kind() == doc.Object {
		step = step.Get(found.name)
	}
	return found, step, true
}

// option returns the value of another key of the step that v is given to.
func option(v doc.Value, key string) doc.Value { return v.Parent().Get(key) }

// need reports a step that has none of the keys that say what it expects.
func (p *program) need(v doc.Value, keys ...string) {
	if !slices.ContainsFunc(keys, func(key string) bool { return option(v, key).Exists() }) {
		p.errorf(v.Key(), "this step expects nothing; add %s", phrase.List(xslices.Map(keys, doc.Quote), "or"))
	}
}

func (p *program) then(at doc.Value, run func(*run) error) { p.steps = append(p.steps, step{at, run}) }

func (p *program) report(f diag.Finding) {
	if p.invalid = true; !p.quiet {
		p.findings = append(p.findings, f)
	}
}

func (p *program) errorf(at doc.Value, format string, args ...any) {
	p.report(at.Errorf(diag.Schema, format, args...))
}

// fail reports that a word cannot be used, unless the cause has been reported.
func (p *program) fail(w word, err error) {
	if p.invalid = true; !errors.Is(err, calc.ErrInvalid) {
		p.report(w.errorf(diag.Schema, "%v", err))
	}
}

// unknown reports a word that is not among the known names.
func (p *program) unknown(w word, noun string, known []string) {
	if p.invalid = true; p.added[w.Text()] {
		return
	}
	f := w.errorf(diag.UnknownRef, "no %s %s", noun, doc.Quote(w.Text()))
	f.Suggestion, f.Choices = suggest.Closest(w.Text(), known), known
	p.report(f)
}

// known reports whether a word is one of the names, and else says that it is not.
func (p *program) known(w word, noun string, names []string) bool {
	ok := slices.Contains(names, w.Text())
	if !ok {
		p.unknown(w, noun, names)
	}
	return ok
}

func (p *program) use(symbol project.Symbol, w word) { p.uses = append(p.uses, use{symbol, w.Source}) }

// entry returns the entry of one of the kinds that a word names, or nil.
func (p *program) entry(id word, noun string, kinds ...*project.Kind) *project.Entry {
	for _, k := range kinds {
		if e := k.Entry(id.Text()); e != nil {
			p.use(k.Symbol(e.ID), id)
			return e
		}
	}
	for _, k := range kinds { // a rename fixes what names a deleted entry too
		if p.use(k.Symbol(id.Text()), id); !k.Lacks(id.Text()) || p.breaksSaves(id.Text()) {
			p.invalid = true
			return nil
		}
	}
	p.unknown(id, noun, xslices.Map(kinds, func(k *project.Kind) string { return k.Closest(id.Text()) }))
	return nil
}

// breaksSaves reports whether the loss of an id has a finding. Either of its remedies,
// to restore the entry or to rename it, fixes the checks too.
func (p *program) breaksSaves(id string) bool {
	return slices.ContainsFunc(p.Findings, func(f diag.Finding) bool { return f.Code == diag.SaveBreak && f.Subject.Rule == id })
}

// held reads KIND:ID[@RANK].
func (p *program) held(w word) (_ calc.Held, ok bool) {
	kind, id, ok := w.cut(":")
	if !ok {
		p.report(w.errorf(diag.Schema, "expected KIND:ID, KIND:ID@RANK or NAME=VALUE, found %s", doc.Quote(w.Text())))
		return calc.Held{}, false
	}
	if !p.known(kind, "kind", p.Content.KindNames()) {
		return calc.Held{}, false
	}
	k, h := p.Content.Kind(kind.Text()), calc.Held{Rank: one}
	if name, rank, ranked := id.cutLast("@"); ranked && k.Entry(id.Text()) == nil {
		id, h.Rank = name, p.number(rank)
	}
	h.Entry = p.entry(id, k.Name, k)
	return h, h.Entry != nil
}

// mention records the ids in v as uses, where v stands for what a path holds in
// something that has the fields.
func (p *program) mention(fields []project.Ref, path doc.Path, v doc.Value) {
	for inner := range v.All() {
		at := doc.Path{Steps: slices.Concat(path.Steps, inner.PathFrom(v).Steps)}
		for _, field := range fields {
			id := inner
			if field.Path.Keys && !path.Keys {
				if id = inner.Key(); inner == v {
					continue
				}
			}
			if len(field.Path.Steps) != len(at.Steps) || !field.Path.Overlaps(at) {
				continue
			}
			for u := range field.Read(id) {
				if field.By != nil || u.Implied || u.ID != id.Text()[u.In.Start:u.In.End] {
					continue
				}
				for _, k := range field.Targets {
					if e := field.Resolve(u.ID); e == nil || e.Kind == k {
						p.use(k.Symbol(u.ID), wordOf(id).slice(u.In.Start, u.In.End))
					}
				}
			}
		}
	}
}
