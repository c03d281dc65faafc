package edit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// choose joins the changes to the content with the migration that suits them,
// and returns the project as that would leave it.
func (r *rename) choose(content []Change) (*Plan, *game.Game, error) {
	if err := r.planReorders(content); err != nil {
		return nil, nil, err
	}
	if len(r.savedFields()) == 0 && r.reorders == nil {
		return r.try(nil, content)
	}
	var best *Plan
	var result *game.Game
	// With no sign of the old id, only a sample save or a table can still hold it,
	// and a step earns its place by fixing their findings.
	if !r.needsStep() {
		var err error
		if best, result, err = r.try(nil, content); err != nil {
			return nil, nil, err
		}
	}
	// A save of the unfrozen version has had that migration already. If a sample
	// shows that there are such saves, only the next version will do.
	for _, m := range r.migrations() {
		plan, after, err := r.try(m, content)
		if err != nil {
			return nil, nil, err
		}
		if best == nil || !plan.Refused && (best.Refused || countErrors(after) < countErrors(result)) {
			best, result = plan, after
		}
		if !best.Refused && countErrors(result) == 0 {
			break
		}
	}
	missed := func(f diag.Finding) bool { return f.Code == diag.Migration }
	if best == nil || best.Refused && r.Saves.Labels != nil && slices.ContainsFunc(best.Findings, missed) {
		return nil, nil, fmt.Errorf(`saves of version %s would keep the old id; add the next version's label to the end of "saves.versions", and run this again`, r.Saves.Current())
	}
	return best, result, nil
}

func countErrors(g *game.Game) int {
	return xslices.Count(g.Findings, func(f diag.Finding) bool { return f.Severity == diag.Error })
}

// try loads the project as a plan would leave it. The migration may be nil.
func (r *rename) try(m *Migration, content []Change) (*Plan, *game.Game, error) {
	plan := &Plan{Changes: content}
	if m != nil && m.Old != m.New {
		plan.Migration, plan.Changes = m, slices.Concat([]Change{m.Change}, content)
	}
	after, err := load(r.Game, plan.Changes)
	if err != nil {
		return nil, nil, err
	}
	plan.Findings = added(allFindings(r.Game), after.Findings, plan.Changes)
	// Migrations apply in order, so going back to a retired id harms no save.
	plan.Refused = slices.ContainsFunc(plan.Findings, func(f diag.Finding) bool { return f.Code != diag.RetiredID })
	return plan, after, nil
}

// added returns the findings that the changes bring. A rename shifts columns and
// rewords messages, so what counts is that a file has more findings of one code.
func added(before, after []diag.Finding, changes []Change) []diag.Finding {
	type class struct {
		file     string
		code     diag.Code
		severity diag.Severity
	}
	type wording struct {
		class
		path, message string
	}
	moved := map[string]string{}
	for _, c := range changes {
		moved[c.File] = c.MoveTo
	}
	growth, known := map[class]int{}, map[wording]int{}
	for _, f := range before {
		c := class{cmp.Or(moved[f.File], f.File), f.Code, f.Severity}
		growth[c]--
		known[wording{c, f.Path, f.Message}]++
	}
	for _, f := range after {
		growth[class{f.File, f.Code, f.Severity}]++
	}
	var findings []diag.Finding
	for _, f := range after {
		w := wording{class{f.File, f.Code, f.Severity}, f.Path, f.Message}
		isFolders := f.Code == diag.Meta && f.Severity == diag.Warning // Unity sees to the .meta file of a new or an emptied folder
		if known[w]--; known[w] < 0 && growth[w.class] > 0 && !isFolders {
			findings = append(findings, f)
		}
	}
	return findings
}

// checkEntries refuses a result that checks clean for the wrong reason: an entry
// has dropped out of a glob or a "where", another kind's id has changed too and
// saves hold it, or an index leads to another entry.
func (r *rename) checkEntries(after *game.Game, changes []Change) error {
	stack := slices.IndexFunc(r.Stacks(), func(g *game.Game) bool { return g.Content == r.Content })
	after = after.Stacks()[stack]
	for _, was := range r.Content.Kinds {
		now := after.Content.Kind(was.Name)
		if now == nil || len(now.Entries) != len(was.Entries) {
			return r.unusable("it would change which entries belong to the kind %s", doc.Quote(was.Name))
		}
		follows := was != r.kind && was.Entry(r.from) != nil && now.Entry(r.from) == nil
		if follows && r.Saves != nil && slices.ContainsFunc(r.Saves.Refs, func(f *ref.Field) bool { return !f.ByIndex() && slices.Contains(f.Kinds, was.Name) }) {
			return errSaved(was, r.from)
		}
		for _, field := range was.Refs {
			if field.ByIndex() && reordered(field.Targets[0], after.Content.Kind(field.Kinds[0]), changes) {
				return r.unusable("it would change the order of the %s files, and %s refers to them by index", field.Kinds[0], field.Setting.Describe())
			}
		}
	}
	return nil
}

// reordered reports whether moving files has put a kind's entries in another order.
func reordered(was, now *project.Kind, changes []Change) bool {
	return !slices.EqualFunc(was.Entries, now.Entries, func(a, b *project.Entry) bool {
		from, to := a.Value.Doc().Name, b.Value.Doc().Name
		return from == to || slices.ContainsFunc(changes, func(c Change) bool { return c.File == from && c.MoveTo == to })
	})
}
