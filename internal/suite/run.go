package suite

import (
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader/diag"
)

// A Loader loads a changed game. It need not read the tests.
type Loader func(fsys fs.FS, constants []calc.Override) (*game.Game, error)

// A Runner runs checks on one game, and never changes it. It is safe for concurrent use.
type Runner struct {
	game       *game.Game
	load       Loader
	constants  []calc.Override // that the game was loaded with
	overridden []Edit          // the same, as edits of the files that define them
	patched    sync.Map        // a func() (*Runner, error) for each key of some changes
}

// NewRunner returns a runner for a game.
func NewRunner(g *game.Game, load Loader) *Runner { return &Runner{game: g, load: load} }

// With returns a runner for the game as some changes leave it.
func (r *Runner) With(changes Changes) (*Runner, error) {
	tree, err := edited(r.game, changes.Edits)
	if err != nil {
		return nil, err
	}
	changed := &Runner{load: r.load, constants: slices.Concat(r.constants, changes.Constants), overridden: slices.Clip(r.overridden)}
	for _, o := range changes.Constants {
		for _, c := range r.game.Calc.Constants.Select(o.Path) {
			edit := Edit{At: c.At, Value: o.Value}
			if i := slices.IndexFunc(r.overridden, func(e Edit) bool { return e.Value == c.At }); i >= 0 {
				edit.At = r.overridden[i].At
			}
			changed.overridden = append(changed.overridden, edit.traced())
		}
	}
	changed.game, err = r.load(tree, changed.constants)
	return changed, err
}

// FindingsSince returns the game's findings that an earlier one lacks.
func (r *Runner) FindingsSince(before *Runner) []diag.Finding {
	type wording struct {
		code          diag.Code
		file, message string
	}
	known := map[wording]int{}
	for _, f := range before.game.Findings {
		known[wording{f.Code, f.File, f.Message}]++
	}
	return slices.DeleteFunc(slices.Clone(r.game.Findings), func(f diag.Finding) bool {
		w := wording{f.Code, f.File, f.Message}
		known[w]--
		return known[w] >= 0 || f.Code == diag.StaleBaseline
	})
}

// A Failure says why a check does not hold. Its finding is at the step that failed.
type Failure struct {
	diag.Finding
	Check    string    `json:"check"`
	Expected string    `json:"expected"` // both are "" if the step could not be taken
	Got      string    `json:"got"`
	Log      []LogLine `json:"log"` // of the fight so far
}

// A LogLine is one event of a fight.
type LogLine struct {
	Time num.Rat `json:"time"`
	Text string  `json:"text"`
}

// Run returns the failure of each check, which is nil if it holds.
func (r *Runner) Run(checks []Check) []*Failure {
	return par.Map(checks, func(c Check) *Failure { return r.run(c, true) })
}

// Passes reports whether every check holds. It tries the cheap ones first.
func (r *Runner) Passes(checks []Check) bool {
	for _, costly := range []bool{false, true} {
		for _, c := range checks {
			if slices.ContainsFunc(c.steps, func(v doc.Value) bool { return v.Get("patch").Exists() }) == costly && r.run(c, false) != nil {
				return false
			}
		}
	}
	return true
}

// A run is a program on its way through its steps.
type run struct {
	*program
	caused     []diag.Finding // by its patches
	overridden []Edit         // see [Runner]

	dice    script
	setting *fight.Scenario
	fight   *fight.Fight // nil until a step needs it
	events  []fight.Event
	logs    bool
	log     []LogLine
}

// A mismatch is an expectation that is not met.
type mismatch struct {
	at            doc.Value
	expected, got string
}

func (m *mismatch) Error() string {
	const longest = 400
	return "expected " + doc.Shorten(m.expected, longest) + ", got " + doc.Shorten(m.got, longest)
}

// differs returns a mismatch if the condition holds, and else nil.
func differs(condition bool, at doc.Value, expected, got string) error {
	if !condition {
		return nil
	}
	return &mismatch{at, expected, got}
}

func (r *Runner) run(c Check, logs bool) *Failure {
	state := &run{program: compile(r.game, c, false), overridden: r.overridden, dice: script{}, logs: logs}
	if err := r.patch(state, c); err != nil {
		return state.failure(c, c.At, err)
	}
	switch {
	case len(state.findings) > 0:
		return state.failure(c, c.At, &expr.Error{Finding: state.findings[0]})
	case state.invalid:
		return state.failure(c, c.At, calc.ErrInvalid)
	}
	for _, s := range state.steps {
		if err := s.run(state); err != nil {
			return state.failure(c, s.at, err)
		}
	}
	return nil
}

// patch moves a run to the game as its patches leave it.
func (r *Runner) patch(state *run, c Check) error {
	changes := state.changes
	if changes.isEmpty() || len(state.findings) > 0 {
		return nil
	}
	load, _ := r.patched.LoadOrStore(changes.key(), sync.OnceValues(func() (*Runner, error) { return r.With(changes) }))
	patched, err := load.(func() (*Runner, error))()
	if err != nil {
		return err
	}
	state.program, state.caused, state.overridden = compile(patched.game, c, true), patched.FindingsSince(r), patched.overridden
	if i := slices.IndexFunc(state.caused, calc.ForbidsOverride); i >= 0 && !state.expectsFindings {
		return errors.New("the patch causes an error: " + state.caused[i].Message)
	}
	return nil
}

func (r *run) failure(c Check, at doc.Value, err error) *Failure {
	f := &Failure{Check: c.Name, Log: append([]LogLine{}, r.log...)}
	if m, ok := errors.AsType[*mismatch](err); ok {
		at, f.Expected, f.Got = m.at, m.expected, m.got
	}
	f.Finding = at.Errorf(diag.Test, "%s: %v", c.Name, err)
	f.Path = ""
	if cause, ok := errors.AsType[*expr.Error](err); ok {
		f.Related = []diag.Note{{Location: cause.Location, Message: "the cause is here"}}
	}
	return f
}
