package fight

import (
	"cmp"
	"fmt"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
)

// An Event is one thing that happened in a fight.
type Event struct {
	Time          Time
	Kind          EventKind
	Actor, Target *Actor // Target may be nil
	Source        string // the action, gate, effect or status
	Pool          *Pool
	Amount        num.Rat
	Won           bool
	Lines         []calc.Line // how the amount came about, if the fight explains
}

// EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	Acted    EventKind = "acted"    // Actor took the action Source; Amount is its recovery
	Rolled   EventKind = "rolled"   // Actor rolled for Source, with the chance Amount
	Stopped  EventKind = "stopped"  // Actor's gate Source stopped a hit or a status of Target's, or Actor's own turn
	Hit      EventKind = "hit"      // Actor's hit took Amount from Target's Pool
	Changed  EventKind = "changed"  // Actor changed Target's Pool by Amount
	Paid     EventKind = "paid"     // Actor paid Amount from its Pool for the action Source
	Added    EventKind = "added"    // Actor gave Target the status Source
	Refused  EventKind = "refused"  // Target had no slot for the status Source, which Actor would give
	Removed  EventKind = "removed"  // Actor lost the status Source
	Shifted  EventKind = "shifted"  // Actor moved Target's gauge by the share Amount
	Fell     EventKind = "fell"     // Actor is down
	Finished EventKind = "finished" // the fight is over; Actor is nil
)

func (f *Fight) emit(e Event) {
	if f.Observe != nil {
		e.Time = f.now
		f.Observe(e)
	}
}

// Describe formats an event that is being observed as a line of a log. What happens
// within a turn is indented.
func (f *Fight) Describe(e Event) string {
	if e.Pool != nil {
		return describePool(e)
	}
	percent := roughly(e.Amount.Mul(num.Int(100)), 1) + "%"
	switch e.Kind {
	case Acted:
		return fmt.Sprintf("%s uses %s%s (recovery %s s)", e.Actor.Name, e.Source, pick(e.Target == e.Actor, "", " on "+e.Target.Name), roughly(e.Amount, 2))
	case Rolled:
		return fmt.Sprintf("  %s rolls %s at %s, and %s", e.Actor.Name, e.Source, percent, pick(e.Won, "succeeds", "fails"))
	case Stopped:
		return fmt.Sprintf("  %s's %s stops %s", e.Actor.Name, e.Source, pick(e.Target == e.Actor, "them", e.Target.Name))
	case Added:
		return fmt.Sprintf("  %s gains %s", e.Target.Name, e.Source)
	case Refused:
		return fmt.Sprintf("  %s has no slot for %s", e.Target.Name, e.Source)
	case Removed:
		return fmt.Sprintf("  %s loses %s", e.Actor.Name, e.Source)
	case Shifted:
		return fmt.Sprintf("  %s's %s moves %s gauge by %s", e.Actor.Name, e.Source, pick(e.Target == e.Actor, "their", e.Target.Name+"'s"), percent)
	case Fell:
		return e.Actor.Name + " falls"
	case Finished:
		if team, won := f.Winner(); won {
			return "a win for " + f.scenario.Teams[team].Name
		}
		return "a draw"
	default:
		return "  " + string(e.Kind)
	}
}

// describePool formats an event that has just moved a pool.
func describePool(e Event) string {
	holder := cmp.Or(e.Target, e.Actor)
	level, _ := holder.Level(e.Pool)
	amount, now := roughly(e.Amount.Abs(), 2), roughly(level, 2)
	switch {
	case e.Kind == Hit:
		return fmt.Sprintf("  %s's %s hits %s for %s %s (%s left)", e.Actor.Name, e.Source, e.Target.Name, amount, e.Pool.Name, now)
	case e.Kind == Paid:
		return fmt.Sprintf("  %s pays %s %s (%s left)", e.Actor.Name, amount, e.Pool.Name, now)
	case holder.capped(e.Pool):
		return fmt.Sprintf("  %s's %s %s %s %s %s (now %s)", e.Actor.Name, e.Source, pick(e.Amount.Sign() > 0, "gives", "costs"), e.Target.Name, amount, e.Pool.Name, now)
	}

	// A counter holds a state or a tally, which is neither a gift nor a cost.
	before := level.Sub(e.Amount)
	was := roughly(before, 2)
	if was == now {
		was, now = before.String(), level.String()
	}
	text := fmt.Sprintf("  %s's %s goes from %s to %s", e.Target.Name, e.Pool.Name, was, now)
	switch {
	case e.Actor != e.Target:
		return fmt.Sprintf("%s (%s's %s)", text, e.Actor.Name, e.Source)
	case e.Source != e.Pool.Name:
		return fmt.Sprintf("%s (%s)", text, e.Source)
	}
	return text
}

// roughly rounds n to some places, or to millionths if that would leave nothing.
func roughly(n num.Rat, places int) string {
	if text := n.Rounded(places); text != "0" {
		return text
	}
	return n.Rounded(6)
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
