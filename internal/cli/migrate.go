package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/print"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// standardOutput is the value of --output that names no file.
const standardOutput = "-"

func (a *app) migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate SAVE...",
		Short: "Bring players' saves up to date",
		Long: `Migrate takes saves through the project's migrations. Each SAVE is a file, a
folder or a glob. Without --write or --output it only lists what would change.

A save that is damaged, too new, too old or invalid is refused and left as it
is. The others go on, and the exit status is 1.`,
		Example: `  contentc migrate slot1.json                 # preview
  contentc migrate --write saves              # in place, keeping backups
  contentc migrate --output new "old/*.sav"`,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments(len(args), "SAVE")(cmd, args)
		},
	}
	b := &batch{app: a}
	format := formatFlag(cmd)
	cmd.Flags().BoolVar(&b.inPlace, "write", false, "replace each save, and keep a backup beside it")
	cmd.Flags().StringVarP(&b.output, "output", "o", "", "write to `PATH`: a file, a folder, or - for standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case cmd.Flags().Changed("output") && b.output == "":
			return misuse(cmd, errors.New("--output needs a path"))
		case b.inPlace && b.output != "":
			return misuse(cmd, errors.New("give --write or --output, not both"))
		}
		var err error
		if b.project, err = a.open(); err != nil {
			return err
		}
		if err := a.refuse(b.project); err != nil {
			return err
		}
		if b.project.game.Saves == nil {
			return fmt.Errorf(`%s has no "saves" setting, so there are no migrations`, b.project.file(files.ManifestName))
		}
		found, err := b.find(args)
		if err != nil {
			return err
		}
		if err := b.assignOutputs(found); err != nil {
			return err
		}
		return b.run(found, *format)
	}
	return cmd
}

// A batch is one run of the migrate command.
type batch struct {
	*app
	project *project
	inPlace bool
	output  string // as the user gave it
}

func (b *batch) previews() bool { return !b.inPlace && b.output == "" }

// run takes the saves one at a time, so that memory holds only one.
func (b *batch) run(found []*saveFile, format string) error {
	out := b.out
	if b.output == standardOutput {
		out = b.err
	}
	report := batchReport{Version: b.project.game.Saves.Current().String(), Preview: b.previews()}
	known, bar := b.project.game.Content.KnownIDs(), b.newProgress()
	for i, file := range found {
		bar.show("save", i+1, len(found))
		outcome := b.migrate(file, known)
		bar.wipe()
		if format == formatText {
			outcome.print(out, b.err, report.Preview)
			outcome.Changes = nil // printed, and there may be millions
		}
		report.Saves = append(report.Saves, outcome)
		// A reader that has left is no reason to stop halfway. Run reports it.
		_, _ = b.out.Flush(), b.err.Flush()
	}
	if format == formatText {
		report.summarize(out)
	} else if err := out.JSON(report); err != nil {
		return err
	}
	switch failed := report.count(saveFailed); {
	case failed > 0:
		return fmt.Errorf("%s could not be read or written", print.Count(failed, "save", "saves"))
	case report.count(saveRefused) > 0:
		return errFailed
	}
	return nil
}

func (b *batch) migrate(file *saveFile, known saves.Known) saveOutcome {
	outcome := saveOutcome{File: b.rel(file.path), Status: saveCurrent, Changes: []saveChange{}, Findings: []diag.Finding{}}
	failed := func(err error) saveOutcome {
		outcome.Status, outcome.Error = saveFailed, err.Error()
		return outcome
	}
	refused := func(findings ...diag.Finding) saveOutcome {
		outcome.Status, outcome.Findings = saveRefused, print.Relocate(findings, func(name string) string {
			if name == file.path {
				return outcome.File
			}
			return b.project.file(name)
		})
		return outcome
	}

	old, fault, err := file.read()
	switch {
	case err != nil:
		return failed(fmt.Errorf("cannot read it: %w", files.Cause(err)))
	case fault != nil:
		return refused(*fault)
	}
	result, findings := b.project.game.Saves.Migrate(file.path, old, known)
	if result == nil {
		return refused(findings...)
	}
	outcome.record(result)

	switch {
	case b.output == standardOutput:
		_, _ = b.out.Write(result.Data) // Run reports a failure
	case b.output != "":
		if err = os.MkdirAll(filepath.Dir(file.output), 0o777); err == nil {
			err = files.WriteAtomic(file.output, result.Data)
		}
		if err != nil {
			return failed(fmt.Errorf("cannot write %s: %w", b.rel(file.output), files.Cause(err)))
		}
		outcome.Output = b.rel(file.output)
	case b.inPlace && outcome.Status == saveMigrated:
		backup, err := file.backUp(old, result.From)
		if err != nil {
			return failed(fmt.Errorf("cannot make a backup, so it is left as it was: %w", files.Cause(err)))
		}
		outcome.Backup = b.rel(backup)
		if err := file.replace(result.Data); err != nil {
			return failed(fmt.Errorf("cannot write it, so it is left as it was: %w", files.Cause(err)))
		}
	}
	return outcome
}
