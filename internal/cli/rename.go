package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/print"
	"github.com/contentc/contentc/internal/refactor"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

func (a *app) renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename KIND OLD NEW",
		Short: "Change an id everywhere, and keep old saves loading",
		Long: `Rename changes an entry's id in its definition and in all that refers to it.
Where saves may hold the id, it adds to the unfrozen migration or starts the next.
It then lists where the old id still stands as a word, as in scripts and scenes.

If OLD is gone and NEW exists, because you renamed or merged it by hand, it mends
what is left. It changes nothing if the result would check worse. If it is
interrupted, run it again.

Where a save may have both ids as keys, --collide must say which value it gets:
keep for NEW's, replace for OLD's, or sum for both added up.`,
		Example: `  contentc rename class thief rogue --dry-run
  contentc rename skill plate plate_armor
  contentc rename item copper gold --collide sum    # after deleting copper`,
		Args:              arguments(0, "KIND", "OLD", "NEW"),
		ValidArgsFunction: a.completeFrom(kindThenID),
	}
	format := formatFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "show the diff, and change nothing")
	collide := choiceFlag(cmd, "collide", "", "what a save with both ids as keys gets",
		[]string{string(saves.Keep), string(saves.Replace), string(saves.Sum)})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := a.open()
		if err != nil {
			return err
		}
		plan, err := a.planRename(p, args[0], args[1], args[2], saves.Collide(*collide))
		if err != nil {
			return err
		}
		report := renameReport{Kind: args[0], Old: args[1], New: args[2], Written: !*dryRun && !plan.Refused && len(plan.Changes) > 0}
		report.collide = saves.Collide(*collide)
		if report.Written {
			if err := p.apply(plan); err != nil {
				return err
			}
		}
		report.fill(p, plan)
		switch {
		case *format == formatJSON:
			err = a.out.JSON(report)
		case plan.Refused:
			a.err.Findings(report.Findings)
		default:
			report.print(a.out)
		}
		if err == nil && plan.Refused {
			a.complain(errors.New("nothing was changed, since the rename would add these findings"))
			return errFailed
		}
		return err
	}
	return cmd
}

func (a *app) planRename(p *project, kindName, from, to string, collide saves.Collide) (*refactor.Plan, error) {
	kind := p.game.Content.Kind(kindName)
	switch {
	case kind == nil && p.game.Content.Manifest.Exists():
		return nil, unknown("kind", kindName, p.game.Content.KindNames())
	case kind == nil || !refactor.Readable(p.game, kind):
		a.complain(errors.New("nothing was changed, since an error may hide some uses of the id"))
		_ = a.refuse(p)
		return nil, errFailed
	}
	return refactor.Rename(p.game, kind, from, to, collide)
}

func (p *project) apply(plan *refactor.Plan) error {
	for _, c := range plan.Changes {
		if err := c.Apply(p.dir); err != nil {
			return fmt.Errorf("cannot change %s: %w; once that is put right, the same command finishes the rename", p.file(c.File), files.Cause(err))
		}
	}
	return nil
}

// A renameReport is all that rename says.
type renameReport struct {
	Kind       string           `json:"kind"`
	Old        string           `json:"old"`
	New        string           `json:"new"`
	Written    bool             `json:"written"`
	References int              `json:"references"`
	Changes    []renameChange   `json:"changes"`
	Migration  *renameMigration `json:"migration"`
	Leftovers  []leftover       `json:"leftovers"`
	Findings   []diag.Finding   `json:"findings"`
	defined    bool
	collide    saves.Collide
}

type renameChange struct {
	Action string `json:"action"`
	File   string `json:"file"`
	To     string `json:"to"`
	Diff   string `json:"diff"`
}

type renameMigration struct {
	File            string          `json:"file"`
	Version         json.RawMessage `json:"version"`
	created, merges bool
}

type leftover struct {
	diag.Location
	Text string `json:"text"`
}

func (r *renameReport) fill(p *project, plan *refactor.Plan) {
	r.References, r.defined = plan.References, plan.Defined
	r.Changes, r.Leftovers = []renameChange{}, []leftover{}
	r.Findings = print.Relocate(plan.Findings, p.file)
	for _, c := range plan.Changes {
		change := renameChange{Action: "edit", File: p.file(c.File), Diff: c.Diff(p.file)}
		if c.MoveTo != "" {
			change.Action, change.To = "move", p.file(c.MoveTo)
		} else if c.Created {
			change.Action = "create"
		}
		r.Changes = append(r.Changes, change)
	}
	if m := plan.Migration; m != nil {
		r.Migration = &renameMigration{p.file(m.File), json.RawMessage(m.To.JSON()), m.Created, m.Merges}
	}
	for _, at := range plan.Leftovers {
		at.File = p.file(at.File)
		r.Leftovers = append(r.Leftovers, leftover{at, strings.TrimSpace(at.Excerpt.Before + at.Excerpt.Marked + at.Excerpt.After)})
	}
}

func (r *renameReport) print(out *print.Printer) {
	from, to := doc.Quote(r.Old), doc.Quote(r.New)
	if !r.Written {
		for _, c := range r.Changes {
			printDiff(out, c.Diff)
			out.Line()
		}
	}
	out.Findings(r.Findings)
	references := print.Count(r.References, "reference", "references")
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

func (r *renameReport) printLeftovers(out *print.Printer) {
	const most = 50 // a numbered id is a word in every other line

	lines := slices.CompactFunc(slices.Clone(r.Leftovers), func(a, b leftover) bool { return a.File == b.File && a.Line == b.Line })
	if len(lines) == 0 {
		return
	}
	out.Line()
	out.Line(print.Caution.Of(fmt.Sprintf("%s is still a word in %s; change any that mean the %s:", doc.Quote(r.Old), print.Count(len(lines), "line", "lines"), r.Kind)))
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
