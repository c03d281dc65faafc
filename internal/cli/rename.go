package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename KIND OLD NEW",
		Short: "Change an id everywhere, and keep old saves loading",
		Long: `Rename changes an entry's id in its definition and in every reference to it. If
saves can hold the id, it adds the rename to the unfrozen migration, or starts a new
one. It then lists the places where the old id still appears as a whole word, such
as scripts and scenes.

A numeric id stays a number. In a field that may refer to several kinds, only the
references to this entry change. A file that is named for the id moves together with
its .meta, .uid or .import file.

If you have already renamed or deleted OLD by hand and NEW exists, it updates the
remaining references. So to merge two entries, delete one and rename it to the
other. If a save could have both ids as keys of one object, --collide must choose
the value: keep uses NEW's, replace uses OLD's, and sum adds the two.

It changes nothing if the result would have new findings. If it is interrupted, it
lists the files that it changed; run the same command again to finish.`,
		Example: `  contentc rename class thief rogue --dry-run
  contentc rename skill plate plate_armor
  contentc rename item copper gold --collide sum    # after deleting copper`,
		Args:              arguments(0, "KIND", "OLD", "NEW"),
		ValidArgsFunction: a.completeFrom(kindThenID),
	}
	a.formatFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "print the diff without changing any file")
	var collide saves.Collide
	choiceFlag(cmd, (*string)(&collide), "collide", "how to merge a save that has both ids as keys", string(saves.Keep), string(saves.Replace), string(saves.Sum))
	cmd.PreRun = func(*cobra.Command, []string) { a.ws.Pick.Each = true } // any mod may use the id
	cmd.RunE = a.inProject(writes, func(p *workspace.Project, args []string) error {
		kind, from, to := p.Content.Kind(args[0]), args[1], args[2]
		switch {
		case kind == nil && p.Content.Manifest.At.Exists():
			return doc.Unknown("kind", args[0], p.Content.KindNames())
		case kind == nil || !edit.Readable(p.Game, kind):
			a.complain(errors.New("nothing was changed, since an error may hide some uses of the id"))
			return cmp.Or(p.Err(), failIf(true))
		}
		plan, err := edit.Rename(p.Game, kind, from, to, collide)
		if err != nil {
			return err
		}
		renamed := view.Of(p).Rename(kind.Name, from, to, collide, plan)
		if plan.Refused {
			refusal := &workspace.ContentError{Reason: "nothing was changed, since the rename would add these findings"}
			if a.format == formatJSON {
				return cmp.Or[error](a.out.JSON(renamed), refusal)
			}
			refusal.Findings = renamed.Findings
			return refusal
		}
		if renamed.Written = !*dryRun && len(plan.Changes) > 0; renamed.Written {
			if made, err := plan.Apply(p); err != nil {
				for _, c := range made {
					a.err.Linef("changed %s", p.File(cmp.Or(c.MoveTo, c.File)))
				}
				return err
			}
		}
		return a.answer(renamed)
	})
	return cmd
}
