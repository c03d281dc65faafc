package fight

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// Time is game time, in millionths of a second.
type Time int64

// Spans of game time.
const (
	Second  Time = million
	MaxTime      = million * Second
	never   Time = math.MaxInt64
)

// Seconds returns t exactly.
func (t Time) Seconds() num.Rat { return units(int64(t)) }

// maxEvents is the most turns, triggers and effects that a fight may have.
const maxEvents = 1_000_000

// A Fight is one playing of a scenario. After an error it cannot go on.
type Fight struct {
	Actors []*Actor // team by team

	// These may be set at any time.
	Observe func(Event)
	Explain bool // events carry the steps of their amounts

	rules    *Rules
	scenario *Scenario
	dice     Dice

	now, limit  Time
	clock       expr.Value // now, for expressions
	begun, over bool
	paced       bool    // nothing has happened since speeds were computed
	opening     []int64 // the rolls that decided attributes and pools
	events      int
	recent      [8]string // the names of the last events, to report what loops
	lastAt      doc.Value // where the last of them is written
	firing      []firing
	err         error

	machine expr.Machine
	scene   calc.Scene
	vars    [varCount]expr.Value
	rolling string // the purpose of dice that an expression throws
}

// New sets up a fight. Nothing happens until it is advanced, or someone acts.
// The error is [calc.ErrInvalid] if the fight data has errors.
func (r *Rules) New(s *Scenario, dice Dice) (*Fight, error) {
	if r.invalid {
		return nil, calc.ErrInvalid
	}
	f := &Fight{rules: r, scenario: s, limit: defaultLimit, lastAt: r.At, clock: expr.Int(0)}
	if s.Limit > 0 {
		f.limit = min(s.Limit, MaxTime)
	}
	f.machine.Host, f.scene.Host = &f.scene, f
	for _, name := range roleNames {
		f.scene.Roles = append(f.scene.Roles, calc.Role{Name: name})
	}
	for team, t := range s.Teams {
		for _, m := range t.Members {
			a := &Actor{
				Member: m, Team: team, fight: f, up: true, speed: million,
				pools: make([]int64, len(r.Pools)), most: make([]int64, len(r.Pools)),
				attributes: make([]expr.Value, len(r.attributes)), uses: map[*action]int64{},
			}
			a.permanent = slices.DeleteFunc(calc.Expand(m.Held), func(h calc.Held) bool { return r.statuses[h.Entry] != nil })
			a.side.Self = &a.bearer
			a.equip()
			f.Actors = append(f.Actors, a)
		}
	}
	f.regroup()
	noted := &recorder{Dice: dice}
	f.dice = noted
	err := f.guard(f.fill)
	f.dice, f.opening = dice, noted.rolls
	return f, err
}

// guard runs a part of the fight, and turns a failure in it into an error.
func (f *Fight) guard(part func()) (err error) {
	if f.err != nil {
		return f.err
	}
	defer func() {
		if r := recover(); r != nil {
			failed, ours := r.(failure)
			if !ours {
				panic(r)
			}
			f.err = f.rules.placed(failed.err)
			err = f.err
		}
	}()
	part()
	return nil
}

// placed returns err with its path counted from the entry that it is in, if any.
func (r *Rules) placed(err error) error {
	if cause, ok := errors.AsType[*expr.Error](err); ok {
		v, _ := doc.SubjectOf(cause.Finding)
		if e := r.Calc.Content.Owners().Of(v); e != nil {
			cause.Path = v.PathFrom(e.Value).String()
		}
	}
	return err
}

// regroup rebuilds the lists of who is up on each side. A team shares its lists.
func (f *Fight) regroup() {
	up := slices.DeleteFunc(slices.Clone(f.Actors), func(a *Actor) bool { return !a.up })
	bearers := xslices.Map(up, func(a *Actor) *calc.Bearer { return &a.bearer })
	rest, start := f.Actors, 0 // the team is up[start:end]
	for team, t := range f.scenario.Teams {
		end := start
		for end < len(up) && up[end].Team == team {
			end++
		}
		enemies, enemyBearers := slices.Concat(up[:start], up[end:]), slices.Concat(bearers[:start], bearers[end:])
		place := start
		for _, a := range rest[:len(t.Members)] {
			a.allies, a.enemies, a.side.Allies, a.side.Enemies = up[start:end:end], enemies, bearers[start:end:end], enemyBearers
			if a.up { // no modifier reaches its carrier as an ally
				a.side.Allies = slices.Concat(bearers[start:place], bearers[place+1:end])
				place++
			}
		}
		rest, start = rest[len(t.Members):], end
	}
}

// Now returns the game time.
func (f *Fight) Now() Time { return f.now }

// Winner returns the only team that is left. There is none in a draw.
func (f *Fight) Winner() (team int, ok bool) {
	i := slices.IndexFunc(f.Actors, (*Actor).Up)
	if i < 0 || len(f.Actors[i].enemies) > 0 || len(f.scenario.Teams) < 2 {
		return 0, false
	}
	return f.Actors[i].Team, true
}

func (f *Fight) decided() bool {
	_, won := f.Winner()
	return won || !slices.ContainsFunc(f.Actors, (*Actor).Up)
}

// Run plays the fight to its end.
func (f *Fight) Run() error { return f.Advance(MaxTime) }

// Advance lets game time pass, up to and including what happens at its last
// instant. Within an instant, timed triggers fire, then statuses run out, and
// then actors take their turns in order.
func (f *Fight) Advance(span Time) error {
	return f.guard(func() {
		f.begin()
		until := min(f.now+min(max(span, 0), MaxTime), f.limit)
		for !f.over {
			f.takeTurns()
			switch {
			case f.decided() || f.now == f.limit:
				f.finish()
			case f.now == until:
				return
			default:
				f.advanceClock(until)
			}
		}
	})
}

// Perform has an actor take its turn now, with the action of the given id, as a
// player would. With a nil target the action chooses its own. If the action
// cannot be taken, the turn is lost.
func (f *Fight) Perform(a *Actor, actionID string, target *Actor) error {
	act := f.rules.action(actionID)
	if act == nil {
		return errors.New("no action " + doc.Quote(actionID))
	}
	return f.guard(func() {
		if f.begin(); a.up && !f.over && !f.decided() {
			f.paced = false
			f.turn(a, act, target)
		}
		if f.decided() && !f.over {
			f.finish()
		}
	})
}

// SetLevel sets one of an actor's pools, as a game does between fights.
func (f *Fight) SetLevel(a *Actor, p *Pool, level num.Rat) {
	amount, _ := millionths(num.Min(num.Max(level, num.Rat{}), units(maxAmount)))
	a.change(p, amount-a.pools[p.index])
	f.paced = false
	a.fallIfEmpty()
}

// Begin does what comes before anyone's turn: start triggers fire, and the statuses
// that actors carry are added. Advance and Perform do it if it has not been done.
func (f *Fight) Begin() error { return f.guard(f.begin) }

func (f *Fight) begin() {
	if f.begun {
		return
	}
	f.begun = true
	for _, a := range f.Actors {
		fr := a.frameFor("first_turn")
		a.recover(seconds(f.rules.firstTurn, f.number(f.rules.firstTurn, &fr, 0)))
		a.fallIfEmpty()
	}
	for _, a := range f.Actors {
		f.fire(a, onStart, a.frame())
		for _, h := range calc.Expand(a.Held) {
			if s := f.rules.statuses[h.Entry]; s != nil && a.up {
				f.addStatus(s, h.Rank, new(effect), a.frame())
			}
		}
	}
}

func (f *Fight) finish() {
	for _, a := range f.Actors {
		f.fire(a, onEnd, a.frame())
	}
	f.over = true
	f.emit(Event{Kind: Finished})
}

func (f *Fight) takeTurns() {
	for !f.decided() {
		i := slices.IndexFunc(f.Actors, func(a *Actor) bool { return a.up && a.left == 0 })
		if i < 0 {
			return
		}
		f.turn(f.Actors[i], nil, nil)
	}
}

// tick counts an event against the limit. A turn has no place of its own.
func (f *Fight) tick(name string, at doc.Value) {
	if f.recent[f.events%len(f.recent)] = name; at.Exists() {
		f.lastAt = at
	}
	if f.events++; f.events <= maxEvents {
		return
	}
	var names []string
	for i := range f.recent {
		if name := f.recent[(f.events+i)%len(f.recent)]; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	panic(failure{&expr.Error{Finding: f.lastAt.Errorf(diag.Limit,
		"the fight is past the limit of 1,000,000 events after %s seconds; it keeps repeating %s", f.now.Seconds(), strings.Join(names, " → "))}})
}
