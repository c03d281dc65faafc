package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "contentc",
		Short: "Check a game's data as a compiler checks source code",
		Long: `contentc checks a game's data as a compiler checks source code.

A project is a folder with a contentc.json. Commands use the nearest one at or
above the current folder.

The exit status is 0 on success, 1 if the content has errors, and 2 for a usage
error or a file that cannot be read or written.

For a build from a clone, --version names the commit, unless Go was given
-buildvcs=false.`,
		Example: `  contentc init             # set up the data files in this folder
  contentc check            # find the errors in them
  contentc init my-game     # or try an example game in a new folder`,
		Version:           a.version(),
		Args:              knownCommand,
		RunE:              showHelp,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return a.enter(cmd) },
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().StringVarP(&a.chdir, "directory", "C", "", "run as if started in `DIR`")
	complete(root, "directory", completeFolders)

	root.AddCommand(
		a.modFlags(a.checkCommand()),
		a.modFlags(a.testCommand()),
		a.modFlags(a.diffCommand()),
		a.initCommand(),
		a.baseFlag(a.hookCommand()),
		a.modFlags(a.showCommand()),
		a.modFlags(a.simCommand()),
		a.modFlags(a.explainCommand()),
		a.modFlags(a.limitsCommand()),
		a.modFlags(a.tableCommand()),
		a.freezeCommand(),
		a.modFlags(a.renameCommand()),
		a.migrateCommand(),
		a.modFlags(a.buildCommand()),
		a.modFlags(a.reportCommand()),
		a.modFlags(a.lspCommand()),
	)
	addBuiltins(root)
	return root
}

// addBuiltins adds cobra's own commands, with an example each. Left alone, they
// answer a mistyped argument with their help and a clean exit.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  contentc help check"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if found, rest, err := root.Find(args); err == nil && found.HasSubCommands() {
					return knownCommand(found, rest)
				}
				return nil
			}
		case "completion":
			cmd.Short = "Print a shell's completion script"
			cmd.Long = `Completion prints a script that completes commands, flags, formats, and the
project's kinds and ids. Add one of the example lines to your shell's startup file.`
			cmd.Example = `  source <(contentc completion bash)
  source <(contentc completion zsh)
  contentc completion fish | source
  contentc completion powershell | Out-String | Invoke-Expression`
			cmd.Args, cmd.RunE = knownCommand, showHelp
		}
	}
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }
