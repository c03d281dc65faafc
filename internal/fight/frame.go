package fight

import (
	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A frame is the circumstances in which an expression is computed.
type frame struct {
	owner, actor, target *Actor
	entry                *project.Entry
	name                 string // for the dice and the log
	rank, last           num.Rat
	action               *use
	status               *Status
	hit                  *hit
	it                   expr.Object
}

// frame returns the frame of an actor who is by itself.
func (a *Actor) frame() frame { return a.frameFor("") }

// frameFor returns the actor's frame for a setting of the rules, which names its dice.
func (a *Actor) frameFor(setting string) frame {
	return frame{owner: a, actor: a, target: a, rank: num.Int(1), name: setting}
}

// within returns the frame as it is for a part of something that owner carries.
func (fr frame) within(owner *Actor, c carried, name string) frame {
	fr.owner, fr.entry, fr.rank, fr.status, fr.name = owner, c.entry, c.rank, c.status, name
	return fr
}

// failure unwinds the engine to [Fight.guard].
type failure struct{ err error }

func must[T any](v T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return v
}

func failf(p *expr.Program, code diag.Code, format string, args ...any) {
	panic(failure{p.Errorf(p.Root, code, format, args...)})
}

// enter sets the variables, and the roles that formulas take modifiers from.
func (f *Fight) enter(fr *frame) []expr.Value {
	f.rolling = fr.name
	roles := f.scene.Roles
	roles[0].Side, roles[1].Side, roles[2].Side = &fr.owner.side, &fr.actor.side, &fr.actor.side
	roles[3].Side, roles[4].Side = &fr.target.side, &fr.target.side

	// One at a time: to copy in a whole array is slower.
	f.vars[varOwner], f.vars[varActor], f.vars[varTarget] = expr.FromObject(fr.owner), expr.FromObject(fr.actor), expr.FromObject(fr.target)
	f.vars[varTime], f.vars[varRank], f.vars[varLast] = f.clock, expr.Number(fr.rank), expr.Number(fr.last)
	for _, optional := range [...]int{varSelf, varAction, varStatus, varHit, varIt} {
		f.vars[optional] = expr.Value{}
	}
	if fr.entry != nil {
		f.vars[varSelf] = expr.FromDoc(fr.entry.Value)
	}
	if fr.action != nil {
		f.vars[varAction] = expr.FromObject(fr.action)
	}
	if fr.status != nil {
		f.vars[varStatus] = expr.FromObject(fr.status)
	}
	if fr.hit != nil {
		f.vars[varHit] = expr.FromObject(fr.hit)
	}
	if fr.it != nil {
		f.vars[varIt] = expr.FromObject(fr.it)
	}
	return f.vars[:]
}

// holds tests a condition. One that is absent holds.
func (f *Fight) holds(p *expr.Program, fr *frame) bool {
	return p == nil || must(f.machine.Bool(p, f.enter(fr)...))
}

// number computes p, or returns the given number if p is absent.
func (f *Fight) number(p *expr.Program, fr *frame, otherwise int64) num.Rat {
	if p == nil {
		return num.Int(otherwise)
	}
	return must(f.machine.Num(p, f.enter(fr)...))
}

// explained is number with the steps of the formulas that it calls, if they are wanted.
func (f *Fight) explained(p *expr.Program, fr *frame, otherwise int64) (num.Rat, []calc.Line) {
	if !f.Explain {
		return f.number(p, fr, otherwise), nil
	}
	lines := new([]calc.Line)
	f.scene.Trace = lines
	n := f.number(p, fr, otherwise)
	f.scene.Trace = nil
	return n, *lines
}

// count computes a number of things, rounded down.
func (f *Fight) count(p *expr.Program, fr *frame, otherwise int64) int64 {
	n, _ := num.Min(num.Max(f.number(p, fr, otherwise).Floor(), num.Rat{}), num.Int(maxEvents)).Int64()
	return n
}

// seconds turns what p gave into a span of time.
func seconds(p *expr.Program, n num.Rat) Time {
	t, ok := millionths(n)
	if !ok || t < 0 || t > int64(MaxTime) {
		failf(p, diag.Range, "expected a number from 0 to 1,000,000, but this gives %s", n)
	}
	return Time(t)
}

const million = 1_000_000

// millionths rounds n to the unit that pools and time are kept in. Two such
// amounts can be added without overflow.
func millionths(n num.Rat) (amount int64, ok bool) {
	amount, ok = n.Mul(num.Int(million)).Round().Int64()
	return amount, ok && -maxAmount <= amount && amount <= maxAmount
}

const maxAmount = million * million * million

// amountOf turns what p gave into an amount for a pool.
func amountOf(p *expr.Program, n num.Rat) int64 {
	amount, ok := millionths(n)
	if !ok {
		failf(p, diag.Limit, "this gives %s, which is past the limit of 10¹² for a pool", n.Rounded(0))
	}
	return amount
}

func units(amount int64) num.Rat { return num.Frac(amount, million) }
