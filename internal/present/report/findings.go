package report

import (
	"cmp"
	"strconv"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader/diag"
)

const (
	maxFindings  = 1000
	openFindings = 10 // the others are folded
)

type findingsView struct {
	Open, Folded []findingView
	Baselined    string
}

type findingView struct {
	diag.Finding
	Anchor string // "" past the cap
	In     list   // the entries, or the constant or formula, that it is about
}

// byWeight puts first the files that do not parse, which hide other findings, and then errors.
func byWeight(a, b diag.Finding) int {
	parses := func(f diag.Finding) int {
		if f.Code == diag.Syntax {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(parses(a), parses(b)), cmp.Compare(a.Severity, b.Severity))
}

func findingAnchor(i int) string {
	if i >= maxFindings {
		return ""
	}
	return anchor("finding", strconv.Itoa(i+1))
}

func (w *web) viewFinding(i int) findingView {
	subject, _ := doc.SubjectOf(w.Findings[i])
	return findingView{w.Findings[i], findingAnchor(i), listOf("in", w.holding(subject))}
}

func findingsSection(w *web) *section {
	if len(w.Findings)+len(w.Baselined) == 0 {
		return nil
	}
	var view findingsView
	shown, leftOut := capped(w.Findings, maxFindings, "findings")
	for i := range shown {
		if i < openFindings {
			view.Open = append(view.Open, w.viewFinding(i))
		} else {
			view.Folded = append(view.Folded, w.viewFinding(i))
		}
	}
	if n := len(w.Baselined); n > 0 {
		view.Baselined = phrase.Count(n, "finding", "findings")
	}
	return &section{Name: "findings", Count: len(w.Findings), Parts: view, LeftOut: leftOut}
}

// verdict sums up the findings, and what was checked.
func verdict(g *game.Game) []token {
	var parts []token
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		n := xslices.Count(g.Findings, func(f diag.Finding) bool { return f.Severity == severity })
		if word := string(severity); n > 0 {
			parts = append(parts, token{Text: phrase.Count(n, word, word+"s"), Class: "badge " + word, Anchor: "findings"})
		}
	}
	if len(parts) == 0 {
		parts = append(parts, token{Text: "No open findings", Class: "badge clean"})
	}
	checked := phrase.Count(g.Files, "file", "files") + " and " + phrase.Count(g.References, "reference", "references") + " checked"
	return append(parts, token{Text: checked, Class: "faint"})
}
