package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) freezeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "freeze",
		Short: "Record a release's ids and migrations, to protect its saves",
		Long: `Freeze records the migrations, and the ids that saves can hold, in contentc.lock.
Run it at each release and commit the file. From then on, "contentc check" fails if
one of those migrations changes, or if an id is removed without a migration.

It writes nothing if the project has errors (status 1) or git ignores the lock
(status 2). To repair a released migration, edit it and pass its version to --amend.

The pre-commit hook rejects a commit that removes a line from the lock. To stop
supporting the saves that a line protects, pass its first words to --forget. That
freezes nothing new, and works even if the project has errors.`,
		Example: `  contentc freeze
  contentc freeze --amend 10    # accept a repair to the migration to version 10
  contentc freeze --forget 'id class thief'    # saves that hold it will not load`,
		Args:              arguments(0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	a.formatFlag(cmd)
	amend := cmd.Flags().StringArray("amend", nil, "accept that the frozen migration to `VERSION` was edited, removed or added (repeatable)")
	forget := cmd.Flags().StringArray("forget", nil, "give up the lock's lines that start with `RECORD`, or \"all\" (repeatable)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if len(*amend) > 0 && len(*forget) > 0 {
			return errors.New("--forget freezes nothing new, so it cannot go with --amend")
		}
		return nil
	}
	cmd.RunE = a.inProject(writes, func(p *workspace.Project, _ []string) error {
		p, err := p.Amend(*amend)
		if err != nil {
			return err
		}
		frozen, err := p.Freeze(cmd.Context(), *forget)
		if err != nil {
			return err
		}
		if err := a.answer(view.Of(p).Freeze(frozen)); err != nil || frozen.Lock != nil {
			return err
		}
		return p.Err()
	})
	return cmd
}
