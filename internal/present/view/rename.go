package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// A Rename is all that rename says.
type Rename struct {
	Kind       string           `json:"kind"`
	Old        string           `json:"old"`
	New        string           `json:"new"`
	Written    bool             `json:"written"`
	References int              `json:"references"`
	Carried    []carriedID      `json:"carried"`
	Changes    []renameChange   `json:"changes"`
	Migration  *renameMigration `json:"migration"`
	Leftovers  []leftover       `json:"leftovers"`
	Findings   []diag.Finding   `json:"findings"`
	defined    bool
	collide    saves.Collide
}

type carriedID struct {
	Kind string `json:"kind"`
	From string `json:"old"`
	To   string `json:"new"`
}

type renameChange struct {
	Action string `json:"action"`
	File   string `json:"file"`
	To     string `json:"to"`
	Diff   string `json:"diff"`
}

type renameMigration struct {
	File            string `json:"file"`
	Version         string `json:"version"`
	created, merges bool
}

type leftover struct {
	diag.Location
	Text string `json:"text"`
}

// Rename returns the view of a plan to rename an entry of a kind.
func (p Project) Rename(kind, from, to string, collide saves.Collide, plan *edit.Plan) *Rename {
	r := &Rename{Kind: kind, Old: from, New: to, collide: collide, References: plan.References, defined: plan.Defined}
	r.Carried, r.Changes, r.Leftovers = []carriedID{}, []renameChange{}, []leftover{}
	for _, c := range plan.Carried {
		r.Carried = append(r.Carried, carriedID(c))
	}
	r.Findings = p.Shown(plan.Findings...)
	for _, c := range plan.Changes {
		change := renameChange{Action: "edit", File: p.File(c.File), Diff: c.Diff(p.File)}
		if c.MoveTo != "" {
			change.Action, change.To = "move", p.File(c.MoveTo)
		} else if c.Created {
			change.Action = "create"
		}
		r.Changes = append(r.Changes, change)
	}
	if m := plan.Migration; m != nil {
		r.Migration = &renameMigration{p.File(m.File), m.To.String(), m.Created, m.Merges}
	}
	for _, at := range plan.Leftovers {
		r.Leftovers = append(r.Leftovers, leftover{p.placed(at), strings.TrimSpace(at.Excerpt.Before + at.Excerpt.Marked + at.Excerpt.After)})
	}
	return r
}

// Print says what was changed, or shows the diff of what would be.
func (r *Rename) Print(out *print.Printer) {
	from, to := doc.Quote(r.Old), doc.Quote(r.New)
	if !r.Written {
		for _, c := range r.Changes {
			printDiff(out, c.Diff)
			out.Line()
		}
	}
	out.Findings(r.Findings)
	references := phrase.Count(r.References, "reference", "references")
	switch {
	case len(r.Changes) == 0:
		out.Linef("Nothing to change: there is no %s %s, and nothing refers to it.", r.Kind, from)
	case r.defined && r.Written:
		out.Linef("Renamed the %s %s to %s, with %s.", r.Kind, from, to, references)
	case r.defined:
		out.Linef("Would rename the %s %s to %s, with %s.", r.Kind, from, to, references)
	case r.References == 0:
		out.Linef("The %s %s is gone already, and no entry refers to it.", r.Kind, from)
	case r.Written:
		out.Linef("The %s %s was gone already. Pointed %s at %s.", r.Kind, from, references, to)
	default:
		out.Linef("The %s %s is gone already. Would point %s at %s.", r.Kind, from, references, to)
	}
	for _, c := range r.Carried {
		out.Linef("With it, the %s %s becomes %s.", c.Kind, doc.Quote(c.From), doc.Quote(c.To))
	}
	var rows [][]print.Span
	for _, c := range r.Changes {
		if c.To != "" {
			c.File += " -> " + c.To
		}
		rows = append(rows, []print.Span{print.Label.Of(c.Action), print.Plain.Of(c.File)})
	}
	out.Table("  ", rows)

	if m := r.Migration; m != nil {
		out.Line()
		out.Linef("Older saves get the new id in version %s.", m.Version)
		if m.created {
			out.Linef("That version is new: the game must write it in its saves from now on.")
		}
		if m.merges {
			gets := map[saves.Collide]string{saves.Keep: "the value of " + to, saves.Replace: "the value of " + from, saves.Sum: "the sum of their values"}
			out.Linef("A save with both ids as keys keeps %s.", gets[r.collide])
		}
	}
	r.printLeftovers(out)
}

func (r *Rename) printLeftovers(out *print.Printer) {
	const most = 50 // a numbered id is a word in every other line

	lines := slices.CompactFunc(slices.Clone(r.Leftovers), func(a, b leftover) bool { return a.File == b.File && a.Line == b.Line })
	if len(lines) == 0 {
		return
	}
	word := doc.Quote(r.Old)
	if slices.ContainsFunc(lines, func(l leftover) bool { return l.Excerpt.Marked != r.Old }) {
		word += ", or a name made from it,"
	}
	out.Line()
	out.Line(print.Caution.Of(fmt.Sprintf("%s still appears in %s; change those that mean the %s:", word, phrase.Count(len(lines), "line", "lines"), r.Kind)))
	var rows [][]print.Span
	for _, l := range lines[:min(len(lines), most)] {
		rows = append(rows, []print.Span{print.Faint.Of(l.String()), print.Plain.Of(l.Text)})
	}
	out.Table("  ", rows)
	if len(lines) > most {
		out.Linef("  and %d more, which --format json lists", len(lines)-most)
	}
}

func printDiff(out *print.Printer, diff string) {
	styles := map[byte]print.Style{'+': print.Good, '-': print.Bad, '@': print.Label}
	for line := range strings.Lines(diff) {
		out.Line(styles[line[0]].Of(strings.TrimRight(line, "\r\n")))
	}
}
