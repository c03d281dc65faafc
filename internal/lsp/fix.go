package lsp

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/loader/diag"
)

// The kinds of action.
const (
	quickFix = "quickfix"
	fixAll   = "source.fixAll.contentc"
)

type actionParams struct {
	rangeParams
	Context struct {
		Only []string `json:"only"`
	} `json:"context"`
}

// asksFor reports whether the request names a kind of action, or one that it is below.
func (p actionParams) asksFor(kind string) bool {
	return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
}

type action struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

func (s *server) codeActions(v view, params actionParams) (any, error) {
	const most = 20 // since a fix may have to be tried

	actions := []action{}
	add := func(a action, changes []edit.Change) {
		var err error
		if a.Edit, err = s.workspaceEdit(v.snapshot, changes); err == nil && len(changes) > 0 {
			actions = append(actions, a)
		}
	}
	tried := 0
	for _, f := range v.Findings {
		wanted := f.File == v.name && f.Suggestion != "" && tried < most && (len(params.Context.Only) == 0 || params.asksFor(quickFix))
		if wanted && v.locate(f.Location).Range.touches(params.Range) {
			about := []diagnostic{v.diagnostic(f)}
			for _, f.Suggestion = range append([]string{f.Suggestion}, f.Alternatives...) {
				tried++
				add(action{"Change to " + doc.Quote(f.Suggestion), quickFix, about, f.Fix != diag.NoFix, workspaceEdit{}}, edit.PlanFix(v.Game, f))
			}
		}
	}
	if params.asksFor(fixAll) {
		plan, err := edit.PlanFixes(v.Game, diag.Certain)
		if err != nil {
			return nil, err
		}
		add(action{Title: "Apply all safe fixes", Kind: fixAll}, slices.DeleteFunc(plan.Changes, func(c edit.Change) bool { return c.File != v.name }))
	}
	return actions, nil
}
