package lock

import (
	"regexp"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
)

// A spot is an id that some save may hold, and where.
type spot struct {
	path    doc.Path
	pattern *regexp.Regexp // if set, the id is its group 1 in text that is not known
	id      string
	index   bool // the id is a number that stands for a place

	writer  doc.Value   // what put the id there; absent if the game itself did
	missed  *saves.Step // the last rename that may have skipped it
	doubt   string      // why it may have
	guessed bool        // the save may have another shape here, so the path may be out of date
}

// maxSpots bounds the outcomes of one id, which each conditional move may double.
const maxSpots = 256

// follow returns all that may become of a spot in the steps. An id that is sure
// to be removed has no outcome.
func follow(start spot, steps []*saves.Step) []spot {
	spots := []spot{start}
	for _, step := range steps {
		var next []spot
		for _, s := range spots {
			for _, outcome := range s.after(step) {
				if len(next) < maxSpots && !slices.ContainsFunc(next, outcome.is) {
					next = append(next, outcome)
				}
			}
		}
		spots = next
	}
	return spots
}

func (s spot) is(t spot) bool {
	return s.id == t.id && s.guessed == t.guessed && samePath(s.path, t.path)
}

// exact returns the spot's path with, for a key, its own name for the wildcard.
func (s spot) exact() doc.Path {
	last := len(s.path.Steps) - 1
	if !s.path.Keys || s.pattern != nil || last < 0 || !s.path.Steps[last].IsWildcard() {
		return s.path
	}
	return doc.Path{Steps: append(s.path.Steps[:last:last], doc.Step{Name: s.id, Deep: s.path.Steps[last].Deep}), Keys: true}
}

func (s spot) after(step *saves.Step) []spot {
	if outcomes, ok := s.computed(step); ok {
		return outcomes
	}
	switch step.Verb {
	case saves.Rename:
		return s.afterRename(step)
	case saves.Move:
		return s.afterMove(step)
	case saves.Set:
		return s.afterSet(step)
	case saves.Delete:
		if step.When == nil && encloses(step.At[0].Steps, s.exact().Steps) {
			return nil
		}
	case saves.Default:
	}
	return []spot{s}
}

// computed evaluates a "set" or a "delete" of an index, if it depends on nothing else.
func (s spot) computed(step *saves.Step) (outcomes []spot, ok bool) {
	alone := func(p *expr.Program) bool {
		return p == nil || !slices.ContainsFunc(p.Reads, func(r expr.Read) bool { return r.Name != "value" })
	}
	if !s.index || s.pattern != nil || ref.Index(s.id) < 0 || step.Verb != saves.Set && step.Verb != saves.Delete ||
		!covers(step.At[0], s.path) || !alone(step.When) || !alone(step.Expr) {
		return nil, false
	}
	var m expr.Machine
	vars := []expr.Value{expr.Int(ref.Index(s.id)), {}, {}}
	if step.When != nil {
		if chosen, err := m.Bool(step.When, vars...); !chosen {
			return []spot{s}, err == nil
		}
	}
	if step.Expr == nil {
		return nil, true // a "value" is checked as any that a step writes
	}
	result, err := m.Eval(step.Expr, vars...)
	if id, isID := result.ID(); isID {
		if id != s.id {
			s.id, s.writer, s.missed = id, step.Setting.Get("expr"), nil
		}
		return []spot{s}, true
	}
	return nil, err == nil && result.IsNil()
}

func (s spot) afterRename(step *saves.Step) []spot {
	pattern := step.Pattern
	if s.pattern != nil {
		pattern = nil // the id is already out of its text
	}
	rewrite := step.Rewrite(pattern, s.id)
	if !rewrite.Target.Exists() {
		return []spot{s}
	}

	var outcomes []spot
	path := s.exact()
	if !rewrite.Dropped && slices.ContainsFunc(step.At, func(at doc.Path) bool { return meets(at, path) }) {
		renamed := s
		renamed.id, renamed.writer, renamed.missed = splice.Apply(s.id, rewrite.Edits), rewrite.Target, nil
		outcomes = append(outcomes, renamed)
	}
	if s.missed, s.doubt = step, s.doubtAbout(step); s.doubt != "" {
		outcomes = append(outcomes, s)
	}
	return outcomes
}

// doubtAbout says why a rename is not sure to apply to s, or returns "".
func (s spot) doubtAbout(step *saves.Step) string {
	switch path := s.exact(); {
	case !slices.ContainsFunc(step.At, func(at doc.Path) bool { return covers(at, path) }):
		return `its "at" does not cover ` + doc.Quote(pathText(s.path))
	case s.pattern != nil && saves.PatternText(step.Pattern) != saves.PatternText(s.pattern):
		return `it lacks the "pattern" that "saves.refs" gives`
	case step.When != nil:
		return `its "when" may be false`
	}
	return ""
}

func (s spot) afterSet(step *saves.Step) []spot {
	at, holder := step.At[0], s.path.Steps
	if s.path.Keys && len(holder) > 0 {
		holder = holder[:len(holder)-1] // setting a member leaves its key
	}
	switch {
	case !encloses(at.Steps, holder):
	case step.Expr != nil:
		s.guessed = true
	case step.When == nil:
		return nil
	}
	return []spot{s}
}

func (s spot) afterMove(step *saves.Step) []spot {
	from, path := step.At[0].Steps, s.exact()
	if !step.At[0].Overlaps(path) {
		return []spot{s}
	}
	var outcomes []spot
	if moved, ok := s.moved(step); ok {
		outcomes = append(outcomes, moved)
	}
	if step.When != nil || !encloses(from, path.Steps) {
		outcomes = append(outcomes, s)
	}
	return outcomes
}

// moved returns where a move that overlaps s takes it, if it is still an id there.
func (s spot) moved(step *saves.Step) (moved spot, ok bool) {
	from, own := step.At[0].Steps, s.path.Steps
	deep := firstDeep(own)
	known := own // the steps that line up with the move's
	if deep >= 0 {
		known = own[:deep]
	}

	// The target, with its wildcards narrowed to the spot's own steps.
	to := slices.Clone(step.To.Steps)
	keyAt := -1 // where the last of own ends up
	source := -1
	for i := range to {
		if !to[i].IsWildcard() {
			continue
		}
		source += 1 + slices.IndexFunc(from[source+1:], doc.Step.IsWildcard)
		if source < len(known) && !known[source].IsWildcard() {
			to[i] = known[source]
		}
		if source == len(own)-1 {
			keyAt = i
		}
	}

	switch last := len(own) - 1; {
	case deep >= 0 && len(from) > deep && covers(s.path, step.At[0]):
		s.path.Steps = to
	case deep >= 0 && len(from) > deep:
		s.path.Steps, s.guessed = slices.Concat(to, own[deep:]), true
	case len(from) < len(own), len(from) == len(own) && !s.path.Keys:
		s.path.Steps = slices.Concat(to, own[len(from):])
	case !s.path.Keys || last < 0:
		return s, false
	case keyAt >= 0:
		s.path.Steps = to[:keyAt+1]
	case s.pattern == nil && len(to) > last && to[last].Op == doc.ByName && slices.Equal(step.To.Steps[:last], from[:last]):
		s.id, s.writer = to[last].Name, step.Setting.Get("to") // one key, renamed by a move
	default:
		return s, false
	}
	return s, true
}
