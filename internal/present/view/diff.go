package view

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check/baseline"
	"github.com/contentc/contentc/internal/compare"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/loader/diag"
)

// A Diff is what differs between two versions of a game.
type Diff struct {
	Old version `json:"old"`
	New version `json:"new"`
	contentChanges
	Mods        []modChanges       `json:"mods"`
	Saves       compare.Saves      `json:"saves"`
	Seed        uint64             `json:"seed"`
	Scenarios   []compare.Scenario `json:"scenarios"`
	NotCompared []string           `json:"not_compared"`

	hasAssets bool // some kind's files are never opened
}

type version struct {
	Revision string         `json:"revision"` // "" for the working tree
	Commit   string         `json:"commit"`
	Borrowed bool           `json:"borrowed_manifest,omitempty"`
	Errors   []diag.Finding `json:"errors"`

	name string
}

type contentChanges struct {
	Entries    []compare.Entry    `json:"entries"`
	Constants  []compare.Constant `json:"constants"`
	Texts      []compare.Text     `json:"texts"`
	Formulas   []compare.Formula  `json:"formulas"`
	FightRules []compare.Field    `json:"fight_rules"`
}

type modChanges struct {
	Name string `json:"name"`
	contentChanges
}

// NewDiff returns the view of a comparison, and of the scenarios that it has played.
func NewDiff(v workspace.Versions, d *compare.Diff, seed uint64, played []compare.Scenario) Diff {
	mods := xslices.Map(d.Mods, func(m compare.Mod) modChanges { return modChanges{m.Name, contentOf(m.Diff)} })
	hasAssets := len(v.New.Content.DataKinds()) < len(v.New.Content.Kinds)
	return Diff{versionOf(v.Old), versionOf(v.New), contentOf(d), mods, d.Saves, seed, listed(played), listed(d.Hidden), hasAssets}
}

func versionOf(v *workspace.Version) version {
	errors := xslices.Filter(v.Findings, func(f diag.Finding) bool { return f.Severity == diag.Error })
	return version{v.Revision, v.Commit, v.Borrowed, listed(v.Shown(errors...)), v.Name()}
}

func contentOf(d *compare.Diff) contentChanges {
	return contentChanges{listed(d.Entries), listed(d.Constants), listed(d.Texts), listed(d.Formulas), listed(d.FightRules)}
}

// listed returns a list that is not null in JSON.
func listed[T any](items []T) []T { return append([]T{}, items...) }

// Failed reports whether the new version has errors, or those of the old hide a part.
func (d Diff) Failed() bool {
	return len(d.New.Errors)+len(d.NotCompared) > 0 || slices.ContainsFunc(d.Scenarios, func(s compare.Scenario) bool { return s.Failure != "" })
}

// title returns the version's name, with its commit if the name does not say that.
func (v version) title() string {
	const short = 7
	if v.Commit == "" || strings.HasPrefix(v.Commit, v.Revision) {
		return v.name
	}
	return v.name + " (" + v.Commit[:short] + ")"
}

// verdict is what stands in place of changes, if there are none.
func (d Diff) verdict() string {
	switch {
	case len(d.NotCompared) > 0:
		return "No change in what could be compared."
	case d.hasAssets:
		return "No change in the game's data. Other files, such as scenes and art, are compared only by name."
	}
	return "No change in the game."
}

// Print writes the changes, section by section.
func (d Diff) Print(out *print.Printer) {
	sections := d.sections()
	if len(sections) == 0 {
		out.Linef("%s", d.verdict())
		return
	}
	out.Line(print.Faint.Of("From " + d.Old.title() + " to " + d.New.title()))
	for _, s := range sections {
		out.Line()
		out.Line(print.Strong.Of(s.title + s.of))
		for _, item := range s.items {
			item.print(out)
		}
	}
}

// PrintCaveats says which version has errors, and what those have hidden.
func (d Diff) PrintCaveats(out *print.Printer) {
	say := func(text string) { out.Line(print.Caution.Of("contentc: "), print.Plain.Of(text)) }
	for _, c := range d.caveats() {
		say(c.version + c.says)
		out.Findings(c.errors)
	}
	if len(d.NotCompared) > 0 {
		say("not fully compared, because of errors: " + phrase.List(d.NotCompared, "and"))
	}
}

// A caveat is what a reader should know of a version.
type caveat struct {
	version, says string
	errors        []diag.Finding // the first few
}

// caveats gives first the errors that hide content. One that both versions have is
// given last, and once.
func (d Diff) caveats() (caveats []caveat) {
	add := func(v version, remark string, errors []diag.Finding) {
		const few = 3

		if v.Borrowed {
			caveats = append(caveats, caveat{v.name, " has no contentc.json, so it is read with the later one", nil})
		}
		if len(v.Errors) > 0 {
			errors = slices.Concat(xslices.Filter(errors, baseline.HidesOthers), slices.DeleteFunc(errors, baseline.HidesOthers))
			caveats = append(caveats, caveat{v.name, " has " + phrase.Count(len(v.Errors), "error", "errors") + remark, errors[:min(len(errors), few)]})
		}
	}
	fixed, _ := d.Old.splitErrors(d.New)
	added, shared := d.New.splitErrors(d.Old)
	remark := ""
	if len(fixed) == 0 {
		remark = ", which the newer version has too"
	}
	add(d.Old, remark, fixed)
	add(d.New, "", append(added, shared...))
	return caveats
}

// splitErrors returns the version's errors that another lacks, and those that it has on any line.
func (v version) splitErrors(other version) (own, shared []diag.Finding) {
	known := map[[2]string]bool{}
	for _, f := range other.Errors {
		known[[2]string{f.File, f.Message}] = true
	}
	for _, f := range v.Errors {
		if known[[2]string{f.File, f.Message}] {
			shared = append(shared, f)
		} else {
			own = append(own, f)
		}
	}
	return own, shared
}
