package fight

import (
	"errors"
	"maps"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

const schemaName = "fight.schema.json"

// Load compiles the fight data that the manifest's "fights" names. The rules are
// nil if there is none, or if the file of rules cannot be used.
func Load(c *calc.Calc) (*Rules, []diag.Finding, error) {
	setting := c.Content.Manifest.Fights
	if setting == nil {
		return nil, nil, nil
	}
	l := &loading{later: map[string]bool{}, Rules: &Rules{
		kinds:    map[string][]*project.Kind{},
		Calc:     c,
		Purposes: map[string]*project.Entry{"target": nil, "first_turn": nil, "idle": nil, "speed": nil, "slots": nil},
		fields:   map[string]field{},
		traits:   map[*project.Entry]*trait{},
		actions:  map[*project.Entry]*action{},
		statuses: map[*project.Entry]*status{},
		actors:   map[*project.Entry]*Member{},
	}}
	parts := partsOf(setting)
	for _, part := range parts {
		for _, name := range part.kinds {
			if k := l.kind(name, diag.Manifest); k != nil && !slices.Contains(l.kinds[part.key], k) {
				l.kinds[part.key] = append(l.kinds[part.key], k)
			}
		}
	}
	top, err := l.readRules(setting.Rules)
	if err != nil || diag.HasErrors(l.findings) {
		return nil, l.findings, err
	}

	// Actions and statuses name each other, so they exist before they are read.
	for _, e := range l.entries("actions") {
		l.actions[e], l.Purposes[e.ID] = &action{entry: e}, e
	}
	for _, e := range l.entries("statuses") {
		l.statuses[e], l.Purposes[e.ID] = &status{entry: e}, e
	}
	l.rules(top)
	for _, part := range parts {
		for _, e := range l.entries(part.key) {
			l.readEntry(e, part)
		}
	}
	l.findLoops()
	l.invalid = l.invalid || diag.HasErrors(l.findings)
	return l.Rules, l.findings, nil
}

// A part is something that the entries of a kind can be in a fight.
type part struct {
	key, definition string      // in the manifest, and in the schema
	kinds           []doc.Value // the names of those that play it
	fields          []string
	read            func(*loading, *project.Entry)
}

func partsOf(f *manifest.Fights) []part {
	traitFields := []string{"tags", "actions", "gates", "redirects", "triggers"}
	return []part{
		{"traits", "trait", f.Traits, traitFields, (*loading).traitEntry},
		{"actions", "action", f.Actions, []string{"tags", "when", "cost", "recovery", "repeat", "target", "effects"}, (*loading).actionEntry},
		{"statuses", "status", f.Statuses, slices.Concat(traitFields, []string{"duration", "charges", "slots", "stacks", "opposite", "group"}), (*loading).status},
		{"actors", "actor", f.Actors, slices.Concat(traitFields, []string{"carries", "attributes", "pools"}), (*loading).actor},
		{"scenarios", "scenario", f.Scenarios, []string{"teams", "everyone", "time_limit", "runs", "vary", "measures", "bands"}, (*loading).scenario},
	}
}

// SchemasOf returns the names of contentc's own schemas that a kind's entries must
// fit, one for each part that they play. The setting may be nil.
func SchemasOf(setting *manifest.Fights, kind string) (names []string) {
	if setting == nil {
		return nil
	}
	for _, p := range partsOf(setting) {
		if slices.ContainsFunc(p.kinds, func(name doc.Value) bool { return name.Text() == kind }) {
			names = append(names, schemaName+"#/definitions/"+p.definition)
		}
	}
	return names
}

// entries returns those of the kinds that play a part.
func (r *Rules) entries(part string) []*project.Entry {
	return xslices.FlatMap(r.kinds[part], func(k *project.Kind) []*project.Entry { return k.Entries })
}

type loading struct {
	*Rules
	later    map[string]bool // what an actor has yet to be given: NAME, or max.NAME
	entry    *project.Entry  // being read; nil for the file of rules
	base     expr.Scope      // what every expression of a fight may name
	vars     [varCount]expr.Var
	cast     *Scenario // whose measures are being read
	lacking  []string  // the parts that have been reported for having no kind
	findings []diag.Finding
}

func (l *loading) report(findings ...diag.Finding) { l.findings = append(l.findings, findings...) }

// unknown reports a name that is not among those known.
func (l *loading) unknown(name doc.Value, code diag.Code, noun string, known []string) {
	l.report(name.Unknownf(code, known, "no %s %s", noun, name.Describe()))
}

func (l *loading) kind(name doc.Value, code diag.Code) *project.Kind {
	k := l.Calc.Content.Kind(name.Text())
	if k == nil {
		l.unknown(name, code, "kind", l.Calc.Content.KindNames())
	}
	return k
}

func (l *loading) readRules(setting doc.Value) (doc.Value, error) {
	names, findings, err := files.Glob(l.Calc.Content.FS, setting)
	if l.report(findings...); len(names) > 1 {
		l.report(setting.Errorf(diag.Manifest, "the rules are one file, but this matches %d", len(names)))
	}
	if len(names) != 1 {
		return doc.Value{}, err
	}
	d, findings, err := files.ReadJSON(l.Calc.Content.FS, names[0])
	if l.report(findings...); d == nil {
		return doc.Value{}, err
	}
	l.report(conform(d.Root(), "")...)
	return d.Root(), nil
}

// readEntry reads an entry if its fight data has the right shape.
func (l *loading) readEntry(e *project.Entry, p part) {
	before := len(l.findings)
	for key, v := range e.Value.Members() {
		path := doc.Path{}.Child(key)
		switch known := slices.Contains(p.fields, key); {
		case known && e.IsInvalid(path):
			l.invalid = true
			return
		case known || e.IsInvalid(path) || e.Kind.Schema != nil && e.Kind.Schema.Declares(path):
		default:
			l.ownField(e, p, v)
		}
	}
	faults := conform(e.Value, "#/definitions/"+p.definition)
	switch l.entry = e; {
	case diag.HasErrors(l.findings[before:]): // a misspelt field is also a missing one
	case len(faults) == 0:
		p.read(l, e)
	case e.Invalid.Any() && len(faults) == 1 && faults[0].Subject.Value == e.Value:
		// A field is missing, as the kind's own schema has most likely said.
		l.invalid = true
	default:
		l.report(faults...)
	}
	e.Rebase(l.findings[before:])
}

func (l *loading) rules(top doc.Value) {
	l.At = top
	declare := func(key doc.Value, f field) {
		if _, taken := l.fields[key.Text()]; taken || slices.Contains(actorFields(), key.Text()) {
			l.report(key.Errorf(diag.Schema, "an actor already has a field named %s", key.Describe()))
		}
		l.fields[key.Text()], l.Purposes[key.Text()] = f, nil
		l.later[key.Text()], l.later["max."+key.Text()] = true, f.isPool
	}
	for name, v := range top.Get("pools").Members() {
		declare(v.Key(), field{isPool: true, index: len(l.Pools)})
		l.Pools = append(l.Pools, &Pool{Name: name, Vital: v.Get("vital").Bool(), index: len(l.Pools)})
	}
	for name, v := range top.Get("attributes").Members() {
		declare(v.Key(), field{index: len(l.attributes)})
		l.attributes = append(l.attributes, &attribute{name: name})
	}
	l.base = l.Calc.Scope
	l.base.Funcs = maps.Clone(l.base.Funcs)
	addDice(l.base.Funcs)
	l.declareVars()

	for _, a := range l.attributes {
		a.initial = l.compile(top.Get("attributes").Get(a.name), alone)
		delete(l.later, a.name)
	}
	for _, p := range l.Pools {
		v := top.Get("pools").Get(p.Name)
		p.most = l.compile(v.Get("max"), alone)
		delete(l.later, "max."+p.Name)
		p.start = l.compile(v.Get("start"), alone)
		delete(l.later, p.Name)
	}
	l.firstTurn, l.idle = l.compile(top.Get("first_turn"), alone), l.compile(top.Get("idle"), alone)
	l.speed, l.slots = l.compile(top.Get("speed"), alone), l.compile(top.Get("slots"), alone)
	l.amount, l.mitigation = l.compile(top.Get("amount"), inHit), l.compile(top.Get("mitigation"), inHit)
	if l.target = l.selector(top.Get("target"), inAction); l.target == nil {
		l.target = &selector{from: "enemies"}
	}
	l.common = l.trait(top)
}

// resolve returns the entry of one of the kinds that v names, or nil.
func (l *loading) resolve(v doc.Value, noun string, kinds ...*project.Kind) *project.Entry {
	id, _ := v.ID()
	mention := func(k *project.Kind) { l.Calc.Content.Symbols.Use(k.Symbol(id), expr.Whole(v)) }
	var near []string
	for _, k := range kinds {
		if e := k.Entry(id); e != nil {
			mention(k)
			return e
		}
	}
	for _, k := range kinds {
		if mention(k); !k.Lacks(id) { // a rename fixes what names a deleted entry too
			l.invalid = true
			return nil
		}
		near = append(near, k.Closest(id))
	}
	l.unknown(v, diag.UnknownRef, noun, near)
	return nil
}

// named is resolve among the kinds of a part. If the manifest gives it none, that
// is the one mistake, however many names there are.
func (l *loading) named(v doc.Value, noun, key string) *project.Entry {
	if len(l.kinds[key]) > 0 {
		return l.resolve(v, noun, l.kinds[key]...)
	}
	if !slices.Contains(l.lacking, key) {
		l.lacking, l.invalid = append(l.lacking, key), true
		l.report(v.Errorf(diag.UnknownRef, `no %s %s, since the manifest's "fights" names no kind of %q`, noun, v.Describe(), key))
	}
	return nil
}

func (l *loading) actionNamed(v doc.Value) *action { return l.actions[l.named(v, "action", "actions")] }

func (l *loading) statusNamed(v doc.Value) *status {
	return l.statuses[l.named(v, "status", "statuses")]
}

func (l *loading) poolNamed(v doc.Value) *Pool {
	p := l.Pool(v.Text())
	if p == nil {
		l.unknown(v, diag.UnknownRef, "pool", l.PoolNames())
	}
	return p
}

// constant computes an expression that is the same in every fight, with one of
// a machine's methods.
func constant[T any](l *loading, v doc.Value, eval func(*expr.Machine, *expr.Program, ...expr.Value) (T, error)) (result T, ok bool) {
	program, findings := expr.Compile(expr.Whole(v), l.Calc.Scope)
	if l.report(findings...); program != nil {
		l.Programs = append(l.Programs, program)
		var err error
		result, err = eval(new(expr.Machine), program)
		if cause, is := errors.AsType[*expr.Error](err); is {
			l.report(cause.Finding)
		}
		ok = err == nil
	}
	l.invalid = l.invalid || !ok
	return result, ok
}

func (l *loading) number(v doc.Value) (num.Rat, bool) { return constant(l, v, (*expr.Machine).Num) }

// period computes a constant number of seconds.
func (l *loading) period(v doc.Value) Time {
	n, ok := l.number(v)
	t, fits := millionths(n)
	if ok && (!fits || t <= 0 || t > int64(MaxTime)) {
		l.report(v.Errorf(diag.Range, "expected a number of seconds above 0 and at most 1,000,000, found %s", n))
	}
	return Time(t)
}
