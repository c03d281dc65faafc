package fight

import (
	"slices"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// The variables of a fight's expressions. Every program has a slot for each,
// but can name only those that mean something where it stands.
const (
	varOwner  = iota // whose action, trigger or gate this is
	varActor         // who acts or attacks
	varTarget        // who is acted on
	varTime
	varSelf // the entry that holds the expression
	varRank
	varAction
	varStatus
	varHit
	varLast   // the amount of the effect before
	varIt     // the candidate of a selector, or the status that a gate may stop
	varActors // everyone, by name, in a measure
	varCount
)

type varSet uint

const (
	alone    varSet = 1<<varOwner | 1<<varActor | 1<<varTime | 1<<varSelf
	inAction        = alone | 1<<varRank | 1<<varAction
	inHit           = alone | 1<<varTarget | 1<<varHit | 1<<varAction

	itIsStatus varSet = 1 << varCount
)

func (s varSet) has(v int) bool { return s&(1<<v) != 0 }

// The roles that a fight fills in formulas, besides the subject, who is the owner.
var roleNames = [...]string{"", "actor", "attacker", "target", "defender"}

// compile returns nil for a value that is absent or has an error.
func (l *loading) compile(v doc.Value, vars varSet) *expr.Program {
	if !v.Exists() {
		return nil
	}
	return l.compileSource(expr.Whole(v), vars)
}

// declareVars needs the pools and the attributes, which are fields of an actor.
func (l *loading) declareVars() {
	l.vars = [varCount]expr.Var{
		varOwner:  l.actorVar("owner"),
		varActor:  l.actorVar("actor"),
		varTarget: l.actorVar("target"),
		varTime:   {Name: "time"},
		varRank:   {Name: "rank"},
		varAction: objectVar("action", new(use)),
		varStatus: objectVar("status", new(Status)),
		varHit:    objectVar("hit", new(hit)),
		varLast:   {Name: "last"},
		varIt:     l.actorVar("it"),
		varActors: l.actorsVar(),
	}
	l.vars[varOwner].Has = func(name string) bool { // a pool or an attribute that is named bare
		_, ok := l.fields[name]
		return ok
	}
}

func (l *loading) compileSource(src expr.Source, vars varSet) *expr.Program {
	all := l.vars
	if l.entry != nil {
		all[varSelf] = l.entry.Kind.FieldVar("self", doc.Path{})
	}
	if vars&itIsStatus != 0 {
		all[varIt] = objectVar("it", new(Status))
	}
	for i := range all {
		if !vars.has(i) {
			all[i] = expr.Var{}
		}
	}
	program, findings := expr.Compile(src, l.base.With(all[:]...))
	if l.report(findings...); program != nil {
		l.Programs = append(l.Programs, program)
		l.checkRoles(program)
	} else {
		l.invalid = true
	}
	return program
}

// checkRoles reports a formula that takes modifiers from someone who is not in a fight.
func (l *loading) checkRoles(program *expr.Program) {
	for _, call := range program.Calls {
		f := l.Calc.Formula(call.Name)
		if f == nil {
			continue // the dice
		}
		for _, role := range l.Calc.Roles(f) {
			if !slices.Contains(roleNames[:], role) {
				l.report(program.Errorf(call, diag.Expression,
					"%s takes modifiers of %s, but a fight has only attacker (or actor) and defender (or target)", f.Name, doc.Quote(role)).Finding)
			}
		}
	}
}

func actorFields() []string {
	return append(new(calc.Bearer).Keys(), "id", "name", "team", "up", "gauge", "max", "statuses", "allies", "enemies")
}

func (l *loading) actorVar(name string) expr.Var {
	v := l.Calc.BearerVar(name, slices.Concat(actorFields(), l.PoolNames(), l.AttributeNames())...)
	bearer := v.Check
	v.Check = func(path doc.Path) *expr.Unknown {
		if steps := path.Steps; len(steps) > 1 && steps[0].Name == "max" && !steps[1].IsWildcard() && !l.fields[steps[1].Name].isPool {
			return &expr.Unknown{Step: 1, Message: "no pool " + doc.Quote(steps[1].Name), Suggestion: suggest.Closest(steps[1].Name, l.PoolNames()), Known: l.PoolNames}
		}
		if steps := path.Steps; len(steps) > 1 && steps[0].Name == "statuses" && l.isStatus(steps[1]) {
			return &expr.Unknown{Step: 1, Message: "statuses is a list; to ask for one of them, read rank.KIND.ID, which is 0 without it"}
		}
		if unknown := l.notYetKnown(path); unknown != nil {
			return unknown
		}
		return bearer(path)
	}
	return v
}

// isStatus reports whether a step of a path is the id of a status.
func (l *loading) isStatus(step doc.Step) bool {
	return !step.IsWildcard() && slices.ContainsFunc(l.kinds["statuses"], func(k *project.Kind) bool { return k.Entry(step.Name) != nil })
}

// notYetKnown rejects reading an attribute or a pool before it is computed.
func (l *loading) notYetKnown(path doc.Path) *expr.Unknown {
	name, step := path.Steps[0].Name, 0
	if name == "max" && len(path.Steps) > 1 {
		name, step = "max."+path.Steps[1].Name, 1
	}
	if !l.later[name] {
		return nil
	}
	return &expr.Unknown{Step: step, Message: doc.Quote(name) + " is not known yet; attributes are computed in the order they are written, and pools after them"}
}

func objectVar(name string, o expr.Object) expr.Var {
	return expr.Var{Name: name, Check: func(path doc.Path) *expr.Unknown {
		if first := path.Steps[0]; !first.IsWildcard() && !slices.Contains(o.Keys(), first.Name) {
			return &expr.Unknown{Message: name + " has no " + doc.Quote(first.Name), Suggestion: suggest.Closest(first.Name, o.Keys()), Known: o.Keys}
		}
		return nil
	}}
}
