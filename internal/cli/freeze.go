package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/lock"
	"github.com/contentc/contentc/internal/print"
	"github.com/contentc/contentc/loader/diag"
)

func (a *app) freezeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "freeze",
		Short: "Record what a release's saves may hold",
		Long: `Freeze records the migrations, and the ids that saves may hold, in contentc.lock.
Run it at each release and commit the file. From then on, "contentc check" fails
if one of those migrations changes, or an id goes with no migration for it.

It refuses a project with errors, and so never forgives an edit. To repair a
migration that was released broken, edit it and name its version with --amend.`,
		Example: `  contentc freeze
  contentc freeze --amend 10    # accept a repair to the migration to version 10`,
		Args:              arguments(0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd)
	amend := cmd.Flags().StringArray("amend", nil, "accept the frozen migration to `VERSION` as it now is")
	cmd.RunE = func(*cobra.Command, []string) error {
		p, err := a.open()
		if err != nil {
			return err
		}
		if err := p.amend(*amend); err != nil {
			return err
		}
		report := freezeReport{File: p.file(lock.Name), Findings: []diag.Finding{}}
		if p.hasErrors() {
			report.Findings = p.findings()
		} else if err := p.freeze(&report); err != nil {
			return err
		}
		if *format == formatJSON {
			if err := a.out.JSON(report); err != nil {
				return err
			}
		} else if len(report.Findings) == 0 {
			report.print(a.out)
		}
		return a.refuse(p)
	}
	return cmd
}

// A freezeReport is what freeze did.
type freezeReport struct {
	File       string         `json:"file"`
	Changed    bool           `json:"changed"`
	Version    string         `json:"version"`
	Migrations int            `json:"migrations"`
	IDs        int            `json:"ids"`
	Findings   []diag.Finding `json:"findings"` // why nothing was frozen
}

// amend gives the project the findings that it would have if the migrations to
// the versions had been frozen as they now are.
func (p *project) amend(versions []string) error {
	g := p.game
	if len(versions) == 0 || g.Saves == nil || g.Saves.Broken {
		return nil
	}
	amended := g.Lock
	for _, version := range slices.Compact(slices.Sorted(slices.Values(versions))) {
		if amended = amended.Amend(g.Saves, version); amended == nil {
			if diag.HasErrors(g.Findings) && !g.Lock.Version().Exists() {
				return nil // the lock may be what has them
			}
			return fmt.Errorf("--amend: no migration to version %s is frozen", doc.Quote(version))
		}
	}
	before, err := g.Lock.Check(g.Content, g.Saves)
	if err != nil {
		return err
	}
	after, err := amended.Check(g.Content, g.Saves)
	outdated := map[string]bool{}
	for _, f := range before {
		outdated[f.String()] = true
	}
	g.Findings = diag.Sorted(append(slices.DeleteFunc(g.Findings, func(f diag.Finding) bool { return outdated[f.String()] }), after...))
	return err
}

// freeze writes the lock of a project that has no errors, and fills in the report.
func (p *project) freeze(report *freezeReport) error {
	g := p.game
	if g.Saves == nil {
		return errors.New(`there is nothing to freeze: the manifest has no "saves"`)
	}
	frozen := lock.Freeze(g.Content, g.Saves)
	report.Version = frozen.Version().String()
	report.Migrations, report.IDs = frozen.Counts()

	old, err := fs.ReadFile(g.Content.FS, lock.Name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	data := frozen.Update(old)
	if report.Changed = !slices.Equal(old, data); !report.Changed {
		return nil
	}
	if err := files.WriteAtomic(filepath.Join(p.dir, lock.Name), data); err != nil {
		return fmt.Errorf("cannot write %s: %w", report.File, files.Cause(err))
	}
	return nil
}

func (r freezeReport) print(out *print.Printer) {
	holds := print.Count(r.Migrations, "migration", "migrations") + ", " + print.Count(r.IDs, "id", "ids")
	if r.Changed {
		out.Line(print.Good.Of("Froze version "+r.Version), print.Plain.Of(fmt.Sprintf(" in %s (%s)", r.File, holds)))
	} else {
		out.Linef("%s is up to date at version %s (%s)", r.File, r.Version, holds)
	}
	if r.IDs == 0 {
		out.Linef(`No id is protected: "saves.refs" in %s says where saves hold them.`, files.ManifestName)
	}
}
