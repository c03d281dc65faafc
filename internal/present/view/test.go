package view

import (
	"fmt"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/suite"
	"github.com/contentc/contentc/internal/suite/mutate"
	"github.com/contentc/contentc/loader/diag"
)

// Tests is how a run of a project's checks went.
type Tests struct {
	Checks   int              `json:"checks"`
	Failed   int              `json:"failed"`
	Findings []*suite.Failure `json:"findings"`
	*Mutation

	cases []testCase
}

// A Mutation is what came of changing the game in many small ways.
type Mutation struct {
	Mutants   int             `json:"mutants"`
	Survivors []mutate.Mutant `json:"survivors"`
}

// Tests returns the view of some checks, given the failure of each or nil.
func (p Project) Tests(checks []suite.Check, failures []*suite.Failure) Tests {
	t := Tests{Checks: len(checks), Findings: []*suite.Failure{}}
	for i, check := range checks {
		at := p.placed(check.At.Location())
		c := testCase{Name: check.Name, Class: at.File, File: at.File, Line: at.Line}
		if f := failures[i]; f != nil {
			f.Finding = p.Shown(f.Finding)[0]
			t.Findings, t.Failed = append(t.Findings, f), t.Failed+1
			c.Failure = &testFailure{f.Message, strings.Join(append([]string{f.String()}, logLines(f)...), "\n")}
		}
		t.cases = append(t.cases, c)
	}
	return t
}

// Mutation returns the view of the survivors among some number of mutants.
func (p Project) Mutation(mutants int, survivors []mutate.Mutant) *Mutation {
	return &Mutation{mutants, xslices.Map(survivors, func(m mutate.Mutant) mutate.Mutant {
		m.Location = p.placed(m.Location)
		return m
	})}
}

// logLines returns the end of a failure's log.
func logLines(f *suite.Failure) (lines []string) {
	const most = 50
	log := f.Log
	if earlier := len(log) - most; earlier > 0 {
		lines, log = []string{"(" + phrase.Count(earlier, "earlier line", "earlier lines") + ")"}, log[earlier:]
	}
	for _, l := range log {
		lines = append(lines, fmt.Sprintf("%7.2f s  %s", l.Time.Float64(), l.Text))
	}
	return lines
}

// Print writes each failure with its fight's log, each survivor, and a summary.
func (t Tests) Print(out *print.Printer) {
	for _, f := range t.Findings {
		out.Findings([]diag.Finding{f.Finding})
		for _, line := range logLines(f) {
			out.Line(print.Faint.Of(line))
		}
		if len(f.Log) > 0 {
			out.Line()
		}
	}
	if t.Mutation != nil && len(t.Survivors) > 0 {
		for _, m := range t.Survivors {
			out.Line(print.Strong.Of(m.String()+": "), print.Caution.Of("not noticed: "), print.Plain.Of(m.Change))
		}
		out.Line()
	}
	t.PrintSummary(out)
}

// PrintSummary writes the counts.
func (t Tests) PrintSummary(out *print.Printer) {
	style := print.Good
	if t.Failed > 0 {
		style = print.Bad
	}
	out.Line(style.Of(fmt.Sprintf("%s, %d failed", phrase.Count(t.Checks, "check", "checks"), t.Failed)))
	if t.Mutation != nil {
		out.Linef("%s, %d not noticed", phrase.Count(t.Mutants, "change", "changes"), len(t.Survivors))
	}
}

// Annotations returns each failure as an error with its log, and each survivor as a warning.
func (t Tests) Annotations() (findings []diag.Finding) {
	for _, failure := range t.Findings {
		f := failure.Finding
		for _, line := range logLines(failure) {
			f.Related = append(f.Related, diag.Note{Message: line})
		}
		findings = append(findings, f)
	}
	for i := 0; t.Mutation != nil && i < len(t.Survivors); i++ {
		m := t.Survivors[i]
		findings = append(findings, diag.Finding{Code: diag.Test, Severity: diag.Warning, Location: m.Location, Message: "not noticed: " + m.Change})
	}
	return findings
}
