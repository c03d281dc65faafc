package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/lsp"
	"github.com/contentc/contentc/internal/workspace"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, for findings and completion in an editor",
		Long: `Lsp runs a Language Server Protocol server on standard input and output. Your editor
starts it, so you do not need to run it by hand.

It checks every project in the editor's folders, including unsaved edits, and
follows changes on disk. It never writes a file.

It completes ids, paths after res://, translation keys (including those that a
language lacks), and fields, from the schema or else from other entries. It finds
references in data, expressions, scripts, migrations and tests, in the game and its
mods. After a rename, it lists where the old id still appears as a word.`,
		Example: `  contentc lsp
  contentc lsp --base ../game    # a mod in its own repository`,
		Args: arguments(0),
	}
	cmd.Flags().Bool("stdio", true, "has no effect; accepted because some editors pass it")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a.ws.Pick.Each = len(a.mods) == 0
		err := lsp.Serve(cmd.Context(), a.env.input(), a.env.Stdout, a.ws, a.version())
		if errors.Is(err, lsp.ErrNoShutdown) { // for which the protocol asks for status 1
			return &workspace.ContentError{Reason: err.Error()}
		}
		return err
	}
	return cmd
}
