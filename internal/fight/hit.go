package fight

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// A hit is on its way through the pipeline.
type hit struct {
	*effect
	element, tags expr.Value
	amount        num.Rat // as far as it is known: in a trigger, what was really lost
}

func (*hit) Keys() []string { return []string{"amount", "pool", "element", "tags"} }

func (h *hit) Get(name string) (expr.Value, error) {
	switch name {
	case "amount":
		return expr.Number(h.amount), nil
	case "pool":
		return expr.FromDoc(h.at.Get(verbHit)), nil
	case "element":
		return h.element, nil
	case "tags":
		return h.tags, nil
	}
	return expr.Value{}, nil
}

// A share is the part of a hit that one actor receives.
type share struct {
	receiver *Actor
	amount   num.Rat
	lines    []calc.Line
}

// runHit takes a hit through the pipeline, and returns all that was lost to it.
func (f *Fight) runHit(e *effect, fr frame) (dealt num.Rat) {
	h := &hit{effect: e, element: e.element, tags: expr.List(e.tags...)}
	if e.derived != nil {
		h.element = must(f.machine.Eval(e.derived, f.enter(&fr)...))
	}
	if fr.action != nil && fr.entry == fr.action.entry { // the action's own hit, not a trigger's
		tags := slices.Clip(e.tags)
		for tag := range fr.entry.Value.Get("tags").Children() {
			tags = append(tags, expr.FromDoc(tag))
		}
		h.tags = expr.List(tags...)
	}
	hitFrame := fr
	hitFrame.actor, hitFrame.hit = fr.owner, h
	if g, _ := f.gated(stopsHit, fr.target, hitFrame); g != nil {
		return dealt
	}

	var lines []calc.Line
	h.amount, lines = f.explained(e.amount, &fr, 0)
	lines = f.adjust(f.rules.amount, hitFrame, lines)
	shares := f.redirect(make([]share, 0, 2), hitFrame, lines)
	for i, s := range shares {
		h.amount, hitFrame.owner, hitFrame.target = s.amount, s.receiver, s.receiver
		lines := f.adjust(f.rules.mitigation, hitFrame, s.lines)
		lost := units(-s.receiver.change(e.pool, -max(amountOf(e.amount, h.amount), 0)))
		f.emit(Event{Kind: Hit, Actor: fr.owner, Target: s.receiver, Source: e.name, Pool: e.pool, Amount: lost, Lines: lines})
		s.receiver.fallIfEmpty()
		shares[i].amount, dealt = lost, dealt.Add(lost)
	}

	h.amount, hitFrame.target = dealt, shares[len(shares)-1].receiver
	f.fire(fr.owner, onHitDealt, hitFrame)
	for _, s := range shares {
		h.amount, hitFrame.target = s.amount, s.receiver
		f.fire(s.receiver, onHitTaken, hitFrame)
	}
	return dealt
}

// adjust passes the hit's amount through an expression of the rules.
func (f *Fight) adjust(p *expr.Program, fr frame, lines []calc.Line) []calc.Line {
	if p == nil {
		return lines
	}
	var more []calc.Line
	fr.hit.amount, more = f.explained(p, &fr, 0)
	return append(slices.Clip(lines), more...)
}

// redirect splits a hit between the target's allies, each taking its share of
// what is left, and appends the shares. The target comes last, unless nothing is
// left for it.
func (f *Fight) redirect(shares []share, fr frame, lines []calc.Line) []share {
	rest := share{fr.target, fr.hit.amount, lines}
	part := func(of share, by num.Rat, r *redirect) share {
		if of.amount = of.amount.Mul(by); f.Explain {
			of.lines = append(slices.Clip(of.lines), calc.Line{Label: r.name, Op: calc.OpMul, Amount: by, Total: of.amount, At: r.share.At})
		}
		return of
	}
	for _, guard := range fr.target.allies {
		for _, c := range guard.traits {
			for _, r := range c.redirects {
				at := fr.within(guard, c, r.name)
				if guard == fr.target || !f.holds(r.when, &at) {
					continue
				}
				taken := num.Min(f.number(r.share, &at, 1), num.Int(1))
				if taken.Sign() <= 0 {
					continue
				}
				shares = append(shares, part(share{guard, rest.amount, rest.lines}, taken, r))
				if taken.IsInt() {
					return shares
				}
				rest = part(rest, num.Int(1).Sub(taken), r)
			}
		}
	}
	return append(shares, rest)
}
