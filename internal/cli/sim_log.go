package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/num"
	"github.com/contentc/contentc/internal/print"
	"github.com/contentc/contentc/internal/sim"
)

// A replay says which fight to log, and which of its lines to explain.
type replay struct {
	seed          uint64
	number        int
	cell, explain []string
}

// explained returns the numbers of the lines to explain, or else all of them.
func (r replay) explained() (lines []int, all bool, err error) {
	for _, word := range r.explain {
		switch n, err := strconv.Atoi(word); {
		case word == "all":
			all = true
		case err != nil || n < 1:
			return nil, false, fmt.Errorf(`--explain takes line numbers or "all", not %s`, doc.Quote(word))
		default:
			lines = append(lines, n)
		}
	}
	return lines, all, nil
}

// A fightLog is what --log prints as JSON.
type fightLog struct {
	Scenario string             `json:"scenario"`
	Chosen   []string           `json:"chosen"`
	Seed     uint64             `json:"seed"`
	Fight    int                `json:"fight"`
	Winner   string             `json:"winner"`
	Measures map[string]num.Rat `json:"measures"`
	Events   []logLine          `json:"events"`
}

// A logLine is an event, as JSON gives it.
type logLine struct {
	Line   int             `json:"line"`
	Time   num.Rat         `json:"time"`
	Event  fight.EventKind `json:"event"`
	Actor  string          `json:"actor"`
	Target string          `json:"target"`
	Source string          `json:"source"`
	Pool   string          `json:"pool"`
	Amount num.Rat         `json:"amount"`
	Won    bool            `json:"won"`
	Text   string          `json:"text"`
	Steps  []stepView      `json:"steps,omitempty"`
}

func (a *app) logFight(p *project, id string, r replay, format string) error {
	wanted, all, err := r.explained()
	if err != nil {
		return err
	}
	s := p.game.Fights.Scenario(id)
	chosen, err := chooseCell(s, r.cell)
	if err != nil {
		return err
	}
	log := fightLog{Scenario: id, Chosen: []string{}, Seed: r.seed, Fight: r.number, Measures: map[string]num.Rat{}, Events: []logLine{}}
	for i, axis := range s.Axes {
		if i == len(chosen) { // an axis that is left out takes its first
			chosen = append(chosen, axis.Kind.Entry(axis.Kind.IDs()[0]))
		}
		log.Chosen = append(log.Chosen, chosen[i].ID)
	}
	s = s.Cast(chosen)

	stopped := errors.New("the fight could not be finished")
	f, err := p.game.Fights.New(s, sim.Dice(r.seed, r.number))
	if err != nil {
		return a.fightFailed(p, err, stopped)
	}
	out := a.out
	if format == formatJSON {
		out = newPrinter(io.Discard, a.env)
	}
	out.Line(print.Strong.Of(scenarioTitle(id, s.Entry.Title(), log.Chosen)), print.Faint.Of(fmt.Sprintf("  fight %d, seed %d", r.number, r.seed)))
	out.Line()
	count := 0
	f.Explain = len(r.explain) > 0
	f.Observe = func(e fight.Event) {
		if team, won := f.Winner(); won && e.Kind == fight.Finished {
			log.Winner = s.Teams[team].Name
		}
		count++
		line, asked := describeEvent(e, log.Winner), slices.Contains(wanted, count)
		if !all && !asked {
			e.Lines = nil
		}
		if format == formatJSON {
			line.Line, line.Steps = count, p.stepViews(e.Lines)
			log.Events = append(log.Events, line)
		}
		out.Line(print.Faint.Of(fmt.Sprintf("%4d  %7.2f s  ", count, line.Time.Float64())), print.Plain.Of(line.Text))
		if len(e.Lines) > 0 {
			out.Steps(logIndent, e.Lines, p.file)
		} else if asked {
			out.Line(print.Faint.Of(logIndent + "No formula went into this line."))
		}
	}
	failure := f.Run()
	for _, m := range s.Measures {
		var n num.Rat
		if n, failure = f.Measure(m); failure != nil {
			break
		}
		log.Measures[m.Name] = n
		out.Line(print.Label.Of(logIndent+m.Name), print.Plain.Of(" is "+n.Rounded(6)))
	}
	if format == formatJSON {
		if err := a.out.JSON(log); err != nil {
			return err
		}
	}
	if failure != nil {
		return a.fightFailed(p, failure, stopped)
	}
	if i := slices.IndexFunc(wanted, func(n int) bool { return n > count }); i >= 0 {
		return fmt.Errorf("there is no line %d to explain; the log has %s", wanted[i], print.Count(count, "line", "lines"))
	}
	return nil
}

// logIndent sets text under a line's own.
const logIndent = "                   "

func describeEvent(e fight.Event, winner string) logLine {
	l := logLine{Time: e.Time.Seconds(), Event: e.Kind, Source: e.Source, Amount: e.Amount, Won: e.Won}
	if e.Actor != nil {
		l.Actor = e.Actor.Name
	}
	if e.Target != nil {
		l.Target = e.Target.Name
	}
	amount, percent, left := e.Amount.Abs().Rounded(2), e.Amount.Mul(num.Int(100)).Rounded(1)+"%", ""
	if e.Pool != nil {
		holder := e.Target
		if holder == nil {
			holder = e.Actor
		}
		level, _ := holder.Level(e.Pool)
		l.Pool, left = e.Pool.Name, level.Rounded(2)
	}
	switch e.Kind {
	case fight.Acted:
		l.Text = fmt.Sprintf("%s uses %s on %s (recovery %s s)", l.Actor, l.Source, l.Target, amount)
	case fight.Rolled:
		l.Text = fmt.Sprintf("  %s rolls %s at %s, and %s", l.Actor, l.Source, percent, pick(e.Won, "succeeds", "fails"))
	case fight.Stopped:
		l.Text = fmt.Sprintf("  %s's %s stops %s", l.Actor, l.Source, pick(e.Target == e.Actor, "them", l.Target))
	case fight.Hit:
		l.Text = fmt.Sprintf("  %s's %s hits %s for %s %s (%s left)", l.Actor, l.Source, l.Target, amount, l.Pool, left)
	case fight.Changed:
		l.Text = fmt.Sprintf("  %s's %s %s %s %s %s (now %s)", l.Actor, l.Source, pick(e.Amount.Sign() > 0, "gives", "costs"), l.Target, amount, l.Pool, left)
	case fight.Paid:
		l.Text = fmt.Sprintf("  %s pays %s %s (%s left)", l.Actor, amount, l.Pool, left)
	case fight.Added:
		l.Text = fmt.Sprintf("  %s gains %s", l.Target, l.Source)
	case fight.Refused:
		l.Text = fmt.Sprintf("  %s has no slot for %s", l.Target, l.Source)
	case fight.Removed:
		l.Text = fmt.Sprintf("  %s loses %s", l.Actor, l.Source)
	case fight.Shifted:
		l.Text = fmt.Sprintf("  %s's %s moves %s's gauge by %s", l.Actor, l.Source, l.Target, percent)
	case fight.Fell:
		l.Text = l.Actor + " falls"
	case fight.Finished:
		l.Text = pick(winner == "", "a draw", "a win for "+winner)
	}
	return l
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
