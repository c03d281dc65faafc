package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/internal/workspace/batch"
)

func (a *app) migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate SAVE...",
		Short: "Upgrade players' saves to the current version",
		Long: `Migrate applies the project's migrations to saves. Without --write or --output, it
only lists each change. It migrates nothing if the project has errors.

Each SAVE is a file, a folder (every file below it) or a glob. Folders and globs
skip hidden names, backups, .meta files, contentc.json and links to folders.

--write flushes each backup to disk before it replaces the save. If the save is a
symbolic link, its target is replaced and the backup goes beside the link.

--output writes every save, even one that is up to date. PATH is a folder if it
already is one, if it ends in /, or if you give several saves, a folder or a glob.
Saves keep their relative names in it. With "-", the save goes to standard output
and the report to standard error.

A save that is damaged, too new, too old or invalid is left unchanged, and the exit
status is 1. If a save cannot be read or written, the status is 2. Either way, the
other saves are still migrated.`,
		Example: `  contentc migrate slot1.json                 # preview
  contentc migrate --write saves              # in place, keeping backups
  contentc migrate --output new "old/*.sav"`,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments(len(args), "SAVE")(cmd, args)
		},
	}
	var opts batch.Options
	a.formatFlag(cmd)
	cmd.Flags().BoolVar(&opts.InPlace, "write", false, "replace each outdated save, and keep a backup beside it")
	cmd.Flags().StringVarP(&opts.Output, "output", "o", "", "write to `PATH`: a file, a folder, or - for standard output")
	cmd.Flags().BoolVar(&opts.Force, "force", false, "let --output overwrite existing files, but never a project file")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case cmd.Flags().Changed("output") && opts.Output == "":
			return misuse(cmd, errors.New("--output needs a path"))
		case opts.InPlace && opts.Output != "":
			return misuse(cmd, errors.New("give --write or --output, not both"))
		case opts.Force && opts.Output == "":
			return misuse(cmd, errors.New("--force goes with --output"))
		case opts.Output == "-":
			opts.Output, opts.Stream = "", a.out
		}
		return nil
	}
	cmd.RunE = a.inProject(reads, func(p *workspace.Project, args []string) error {
		if err := p.Err(); err != nil {
			return err
		}
		if p.Saves == nil {
			return fmt.Errorf(`%s has no "saves" setting, so there are no migrations`, p.File(files.ManifestName))
		}
		b := batch.New(p, opts)
		found, err := b.Find(args)
		if err != nil {
			return err
		}
		return a.migrate(b, found, view.Migration{Version: p.Saves.Current().String(), Preview: !opts.InPlace && !cmd.Flags().Changed("output")})
	})
	return cmd
}

// migrate takes the saves one at a time, so that memory holds only one.
func (a *app) migrate(b *batch.Batch, found []*batch.File, report view.Migration) error {
	out := a.out
	if b.Stream != nil {
		out = a.err
	}
	bar := a.newProgress("save")
	for i, file := range found {
		bar.show(i, len(found))
		outcome := b.Migrate(file)
		bar.wipe()
		if a.format == formatText {
			view.PrintOutcome(outcome, out, a.err, report.Preview)
			outcome.Changes = nil // printed, and there may be millions
		}
		report.Saves = append(report.Saves, outcome)
		// A reader that has left is no reason to stop halfway. Run reports it.
		_, _ = a.out.Flush(), a.err.Flush()
	}
	if a.format == formatText {
		report.Print(out)
	} else if err := out.JSON(report); err != nil {
		return err
	}
	if failed := report.Count(batch.Failed); failed > 0 {
		return fmt.Errorf("%s could not be read or written", phrase.Count(failed, "save", "saves"))
	}
	return failIf(report.Count(batch.Refused) > 0)
}
