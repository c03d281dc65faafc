package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/gen/build"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/loader/diag"
)

func (a *app) buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build --output DIR",
		Short: "Compile the content for a game engine",
		Long: `Build writes content.json, which holds every entry and constant, and JSON Schemas
for completion in an editor. With --lang it also generates code: id constants, a
typed loader, the formulas and the save migrations.

It lists the files that it wrote or removed, and leaves unchanged files alone. If
the project has errors or the build fails, the previous output stays as it was.`,
		Example: `  contentc build --output ../godot/content --lang gdscript
  contentc build --output ../Assets/Content --lang csharp`,
		Args:              arguments(0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	known := build.Languages()
	a.formatFlag(cmd)
	dir := cmd.Flags().StringP("output", "o", "", "write into `DIR`, creating it if necessary (required)")
	languages := cmd.Flags().StringSlice("lang", nil, "also generate code in these comma-separated `LANGUAGES`: "+strings.Join(known, ", "))
	complete(cmd, "output", completeFolders)
	complete(cmd, "lang", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *dir == "" {
			return misuse(cmd, errors.New("say where to write, with --output DIR"))
		}
		if files.IsEnginePath(*dir) {
			return misuse(cmd, fmt.Errorf("%s is a path of the engine's; give --output the folder's path on disk", doc.Quote(*dir)))
		}
		for _, language := range *languages {
			if !slices.Contains(known, language) {
				return doc.Unknown("language", language, known)
			}
		}
		return nil
	}
	cmd.RunE = a.inProject(writes, func(p *workspace.Project, _ []string) error {
		result, err := build.Run(p, a.ws.Abs(*dir), *languages)
		if err != nil {
			return err
		}
		built := view.Of(p).Build(result)
		if a.format == formatText && !p.HasErrors() {
			if diag.HasErrors(built.Findings) {
				return &workspace.ContentError{Findings: built.Findings, Reason: "the code cannot be generated, so nothing was written"}
			}
			a.err.Findings(built.Findings)
		}
		return cmp.Or(a.answer(built), p.Err(), failIf(diag.HasErrors(built.Findings)))
	})
	return cmd
}
