package bounds

import (
	"slices"

	"github.com/contentc/contentc/internal/base/num"
)

// An optimizer looks for the most that a formula gives, or for the most of its
// negative. It always cuts the box that promises most.
type optimizer struct {
	*search
	sign   int
	best   *sample
	height edge        // of best, times the sign
	goal   edge        // a height that need not be bettered
	queue  []candidate // highest last
}

type candidate struct {
	piece
	ceiling edge
	uses    inputSet
}

// extreme returns the best sample, which may be nil, and a bound that no value
// passes. Given a limit, it stops as soon as that is kept or broken.
func (s *search) extreme(sign int, limit *num.Rat) (best *sample, bound edge) {
	c := optimizer{search: s, sign: sign, height: edge{inf: -1}, goal: edge{inf: -1}}
	if limit != nil {
		c.goal = signed(point(*limit), sign).hi
	}
	s.spent = 0
	c.offer(piece{box: s.all}, edge{inf: 1})
	if len(s.slots) > 0 && len(c.queue) > 0 {
		c.ascend()
	}
	for len(c.queue) > 0 && s.spent <= s.budget && (limit == nil || c.height.cmp(c.goal) <= 0) {
		top := c.queue[len(c.queue)-1]
		halves := top.split(top.uses, unwatched)
		if halves == nil || c.beaten(top.ceiling) {
			break
		}
		c.queue = c.queue[:len(c.queue)-1]
		for _, half := range halves {
			c.offer(half, top.ceiling)
		}
	}
	if bound = upper(c.height, c.goal); len(c.queue) > 0 {
		bound = upper(bound, c.queue[len(c.queue)-1].ceiling)
	}
	return c.best, bound.mul(at(int64(sign)))
}

func (c *optimizer) beaten(ceiling edge) bool { return ceiling.cmp(upper(c.height, c.goal)) <= 0 }

// offer samples a piece, and queues it unless it cannot better what is known.
func (c *optimizer) offer(p piece, ceiling edge) {
	result, r := c.analyze(p.box, unwatched)
	if ceiling = lower(ceiling, signed(result.span, c.sign).hi); c.beaten(ceiling) {
		return
	}
	if top, moved := c.uphill(p.box, result, r); moved {
		p.box = top
		result, r = c.analyze(p.box, unwatched)
		ceiling = lower(ceiling, signed(result.span, c.sign).hi)
	}
	for _, at := range p.spots() {
		c.try(at)
	}
	// Intervals are loosest where they apply modifiers whose conditions exclude each other.
	if forks := r.forks & result.uses; len(c.slots) > 0 && forks != 0 {
		result.uses = forks
	}
	if !p.isPoint() && !c.beaten(ceiling) {
		i, _ := slices.BinarySearchFunc(c.queue, ceiling, func(other candidate, e edge) int {
			if order := other.ceiling.cmp(e); order != 0 || len(c.slots) == 0 {
				return order
			}
			return -1 // many loadouts tie, so go deep among them and not wide
		})
		c.queue = slices.Insert(c.queue, i, candidate{p, ceiling, result.uses})
	}
}

// try samples a point, and reports whether it is the best so far.
func (c *optimizer) try(at spot) bool {
	found := c.sample(at)
	if found == nil || c.best != nil && found.value.Cmp(c.best.value)*c.sign <= 0 {
		return false
	}
	c.best, c.height = found, signed(point(found.value), c.sign).hi
	return true
}

// ascend changes one slot or input of the best sample at a time, for as long as
// that helps. Most modifiers act independently, so this usually finds the extreme,
// and leaves the boxes only to prove it. It has a budget of its own.
func (c *optimizer) ascend() {
	defer func(spent int) { c.spent = spent }(c.spent)
	ceiling := c.queue[0].ceiling
	for _, start := range c.all.spots() {
		c.try(slices.Concat(start[:len(c.formula.Inputs)], make(spot, len(c.slots))))
	}
	for improved := c.best != nil; improved; {
		improved = false
		for i := range c.all {
			for _, n := range c.stops(i) {
				if c.spent > 2*c.budget || c.height.cmp(ceiling) >= 0 {
					return
				}
				improved = c.try(c.best.at.with(i, n)) || improved
			}
		}
	}
}

// stops returns the values of a dimension that an extreme is likely to have.
func (c *optimizer) stops(dimension int) (stops []num.Rat) {
	span := c.all[dimension]
	for _, at := range (box{span}).spots() {
		stops = append(stops, at[0])
	}
	if i := dimension - len(c.formula.Inputs); i >= 0 {
		picks := c.slots[i].Between(option(span.lo.n), option(span.hi.n))
		for j, p := range picks {
			if p.Copies == 1 || j+1 == len(picks) || picks[j+1].Entry != p.Entry {
				stops = append(stops, num.Int(int64(p.First)), num.Int(int64(p.Last())))
			}
		}
	} else {
		for i := range c.choices[dimension] {
			stops = append(stops, num.Int(int64(i)))
		}
	}
	return slices.CompactFunc(stops, num.Rat.Equal)
}

// uphill moves each input in which the result only rises, or only falls, to the
// better end of its span. It is given an analysis of the box, and moves nothing if
// the formula may fail there.
func (c *optimizer) uphill(b box, result fact, r *analysis) (_ box, moved bool) {
	for i, span := range b[:len(c.formula.Inputs)] {
		if span.isPoint() || r.fails {
			continue
		}
		var slope interval
		if result.uses&only(i) != 0 {
			if c.fact(i, span).form != number {
				continue
			}
			watched, _ := c.analyze(b, i)
			slope = signed(watched.slope, c.sign)
		}
		switch {
		case slope.hi.sign() <= 0 && span.lo.inf == 0:
			b, moved = b.with(i, interval{span.lo, span.lo, span.whole}), true
		case slope.lo.sign() >= 0 && span.hi.inf == 0:
			b, moved = b.with(i, interval{span.hi, span.hi, span.whole}), true
		}
	}
	return b, moved
}
