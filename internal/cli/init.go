package cli

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/examples"
	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/present/view"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Set up a project for your data, or create an example game",
		Long: `Init infers a manifest and schemas from the JSON, YAML, CSV, xlsx, Godot and Unity
files in DIR, by default the current folder. It prints what it found and the result
of a first check. It succeeds even if the data has errors.

If DIR is new or has only hidden files, or with --example, it writes an example game
instead, by default ten-classes. It never overwrites a file: if one is in the way,
it changes nothing.`,
		Example: `  contentc init game/data                # for your existing data
  contentc init my-game                  # a new folder gets an example
  contentc init --example ten-classes`,
		Args:              arguments(1),
		ValidArgsFunction: completeFolders,
	}
	var example string
	choiceFlag(cmd, &example, "example", "the example game to write", slices.Sorted(maps.Keys(examples.Games()))...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		started, err := adopt.Start(cmd.Context(), a.ws, a.ws.Abs(filepath.Join(args...)), example)
		if err != nil {
			return err
		}
		return a.answer(view.Init{Started: started, Shell: a.shell.Dir})
	}
	return cmd
}
