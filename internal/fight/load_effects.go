package fight

import (
	"cmp"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// name returns what logs and dice call a gate, a trigger or an effect.
func (l *loading) name(v doc.Value, otherwise string) string {
	if l.entry != nil {
		otherwise, l.Purposes[l.entry.ID] = l.entry.ID, l.entry
	}
	return l.label(v, otherwise)
}

func (l *loading) label(v doc.Value, otherwise string) string {
	name := cmp.Or(v.Get("label").Text(), otherwise)
	if _, known := l.Purposes[name]; !known || v.Get("label").Exists() {
		l.Purposes[name] = nil
	}
	return name
}

func (l *loading) traitEntry(e *project.Entry) { l.traits[e] = l.trait(e.Value) }

func (l *loading) trait(v doc.Value) *trait {
	t, carried := &trait{entry: l.entry}, alone|1<<varRank
	if l.statuses[l.entry] != nil {
		carried |= 1 << varStatus
	}
	for _, at := range v.Get("actions").Items() {
		c := &choice{when: l.compile(at.Get("when"), carried|1<<varAction), rank: l.compile(at.Get("rank"), carried|1<<varAction)}
		if at.Kind() == doc.Object {
			at = at.Get("do")
		}
		c.action = l.actionNamed(at)
		t.choices = append(t.choices, c)
	}
	for _, at := range v.Get("gates").Items() {
		t.gates = append(t.gates, l.gate(at, carried))
	}
	for _, at := range v.Get("redirects").Items() {
		t.redirects = append(t.redirects, &redirect{
			name:  l.name(at, "redirect"),
			share: l.share(at.Get("share"), carried|inHit),
			when:  l.compile(at.Get("when"), carried|inHit),
		})
	}
	for _, at := range v.Get("triggers").Items() {
		t.triggers = append(t.triggers, l.trigger(at, carried))
	}
	return t
}

func (l *loading) gate(at doc.Value, vars varSet) *gate {
	g := &gate{name: l.name(at, "gate"), stops: at.Get("stops").Text(), spend: at.Get("spend").Bool()}
	if g.spend && !vars.has(varStatus) {
		l.report(at.Get("spend").Errorf(diag.Schema, "only a status has charges to spend"))
	}
	if recovery := at.Get("recovery"); recovery.Exists() && g.stops != stopsTurn {
		l.report(recovery.Errorf(diag.Schema, "only a gate that stops a turn has a recovery"))
	}
	switch g.stops {
	case stopsHit:
		vars |= inHit
	case stopsStatus:
		vars |= 1<<varTarget | 1<<varIt | itIsStatus
	}
	g.when, g.chance = l.compile(at.Get("when"), vars), l.share(at.Get("chance"), vars)
	g.tries, g.recovery = l.compile(at.Get("tries"), vars), l.compile(at.Get("recovery"), vars)
	return g
}

func (l *loading) trigger(at doc.Value, vars varSet) *trigger {
	t := &trigger{at: at, name: l.name(at, "trigger"), on: at.Get("on").Text()}
	switch every := at.Get("every"); {
	case every.Exists() == (t.on != ""):
		l.report(at.Errorf(diag.Schema, `a trigger needs either "on" or "every"`))
	case every.Exists():
		t.every = l.period(every)
	case t.on == onHitDealt || t.on == onHitTaken:
		vars |= inHit
	case t.on == onTurnEnd:
		vars |= 1 << varAction
	}
	t.when, t.effects = l.compile(at.Get("when"), vars), l.effects(at, t.name, vars)
	for _, e := range t.effects {
		e.unaimed = e.target == nil && !vars.has(varTarget)
	}
	return t
}

func (l *loading) actionEntry(e *project.Entry) {
	a, v := l.actions[e], e.Value
	a.when, a.recovery = l.compile(v.Get("when"), inAction), l.compile(v.Get("recovery"), inAction)
	a.repeat = l.compile(v.Get("repeat"), inAction|1<<varTarget)
	for amount := range v.Get("cost").Children() {
		a.costs = append(a.costs, cost{l.poolNamed(amount.Key()), l.compile(amount, inAction)})
	}
	a.target, a.effects = l.selector(v.Get("target"), inAction), l.effects(v, e.ID, inAction)
}

func (l *loading) status(e *project.Entry) {
	l.traitEntry(e)
	s, v := l.statuses[e], e.Value
	vars := alone | 1<<varRank | 1<<varTarget
	s.duration, s.charges = l.compile(v.Get("duration"), vars), l.compile(v.Get("charges"), vars)
	s.group, s.slots, s.stacks = v.Get("group").Text(), whole(v.Get("slots"), 0), whole(v.Get("stacks"), 1)
	if name := v.Get("opposite"); name.Exists() {
		s.opposite = l.statusNamed(name)
	}
}

// share compiles a chance or a share. An expression is clamped to 0..1 as it runs,
// but a plain number outside that is a percentage, or some other mistake.
func (l *loading) share(v doc.Value, vars varSet) *expr.Program {
	if n, err := v.Num(); err == nil {
		l.checkShare(v, "this", n)
	}
	return l.compile(v, vars)
}

func (l *loading) checkShare(v doc.Value, name string, n num.Rat) {
	if n.Sign() < 0 || n.Cmp(num.Int(1)) > 0 {
		l.report(v.Errorf(diag.Range, "%s must be from 0 to 1, not %s; write 0.4 for 40%%", name, n))
	}
}

// whole returns a number that the schema has limited to a small range.
func whole(v doc.Value, otherwise int64) int64 {
	n, err := v.Num()
	if i, ok := n.Int64(); err == nil && ok {
		return i
	}
	return otherwise
}

// selector returns nil for an absent value. A bare group means all of it.
func (l *loading) selector(v doc.Value, vars varSet) *selector {
	switch {
	case !v.Exists():
		return nil
	case v.Kind() == doc.String:
		return &selector{from: v.Text(), all: true}
	}
	s := &selector{from: cmp.Or(v.Get("from").Text(), "enemies"), all: v.Get("count").Text() == "all"}
	s.where, s.by = l.compile(v.Get("where"), vars|1<<varIt), l.compile(v.Get("by"), vars|1<<varIt)
	if !s.all {
		s.count = l.compile(v.Get("count"), vars)
	}
	return s
}

func (l *loading) effects(v doc.Value, name string, vars varSet) []*effect {
	var effects []*effect
	for _, at := range v.Get("effects").Items() {
		effects = append(effects, l.effect(at, name, vars|1<<varTarget|1<<varLast))
	}
	return effects
}

func (l *loading) effect(at doc.Value, name string, vars varSet) *effect {
	e := &effect{at: at, name: l.label(at, name), target: l.selector(at.Get("target"), vars)}
	e.when, e.chance = l.compile(at.Get("when"), vars), l.share(at.Get("chance"), vars)
	for _, verb := range verbs {
		if at.Get(verb).Exists() {
			e.verb = verb
		}
	}
	switch v := at.Get(e.verb); e.verb {
	case verbHit, verbChange:
		amount := at.Get("amount")
		if e.sets = at.Get("to").Exists(); e.sets == amount.Exists() {
			l.report(at.Errorf(diag.Schema, `a change needs either "amount" or "to"`))
		} else if e.sets {
			amount = at.Get("to")
		}
		e.pool, e.amount = l.poolNamed(v), l.compile(amount, vars)
		e.tags = expr.FromDoc(at.Get("tags")).Children()
		element := at.Get("element")
		if e.element = expr.FromDoc(element); strings.HasPrefix(element.Text(), "=") {
			e.derived = l.compileSource(expr.Source{At: element, Start: len("="), End: len(element.Text())}, vars)
		}
	case verbAdd:
		for id := range v.OneOrMany() {
			e.statuses = append(e.statuses, l.statusNamed(id))
		}
		e.duration, e.rank = l.compile(at.Get("duration"), vars), l.compile(at.Get("rank"), vars)
		e.pick = l.selector(at.Get("replace"), vars|itIsStatus)
	case verbRemove:
		if v.Kind() == doc.Object {
			e.pick = l.selector(v, vars|itIsStatus)
		} else {
			e.statuses = []*status{l.statusNamed(v)}
		}
	case verbGauge:
		e.amount = l.compile(v, vars)
	case verbStart:
		e.action = l.actionNamed(v)
	}
	return e
}
