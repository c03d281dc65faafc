package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
)

// A usageError is a command line that is wrong in itself. It is printed with a
// pointer to the command's help.
type usageError struct {
	error
	command string
}

func misuse(cmd *cobra.Command, err error) error { return usageError{err, cmd.CommandPath()} }

// arguments accepts the required arguments, by name, and up to optional more.
func arguments(optional int, required ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch most := len(required) + optional; {
		case len(args) < len(required):
			return misuse(cmd, fmt.Errorf("missing %s; write %s", phrase.List(required[len(args):], "and"), form(cmd)))
		case len(args) > most:
			return misuse(cmd, fmt.Errorf("unexpected argument %s; write %s", doc.Quote(args[most]), form(cmd)))
		}
		return nil
	}
}

// form returns how a command is written, in quotes.
func form(cmd *cobra.Command) string {
	return `"` + strings.TrimSuffix(cmd.UseLine(), " [flags]") + `"`
}

// knownCommand refuses an argument to a command that only holds others.
func knownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	return misuse(cmd, doc.Unknown("command", args[0], names))
}

// flagError words a failure to parse the flags.
func flagError(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return knownCommand(cmd, args) // the flag may be right, for the command that was meant
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if _, ok := bad.GetFlag().Value.(*choice); ok {
			err = bad.Unwrap()
		}
	}
	if bad, ok := errors.AsType[*pflag.NotExistError](err); ok {
		given := "--" + bad.GetSpecifiedName()
		if letters := bad.GetSpecifiedShortnames(); letters != "" {
			given = "-" + letters
		}
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		err = doc.Unknown("flag", given, names)
	}
	return misuse(cmd, err)
}

// A choice is the value of a flag that takes one of a few names.
type choice struct {
	flag  string
	value *string
	names []string
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(name string) error {
	if !slices.Contains(c.names, name) {
		return doc.Unknown(c.flag, name, c.names)
	}
	*c.value = name
	return nil
}

// choiceFlag adds a flag that takes one of the names, and completes them.
func choiceFlag(cmd *cobra.Command, value *string, flag, usage string, names ...string) {
	cmd.Flags().Var(&choice{flag, value, names}, flag, usage+": "+phrase.List(names, "or"))
	complete(cmd, flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// The values of --format.
const (
	formatText     = "text"
	formatJSON     = "json"
	formatCSV      = "csv"
	formatGitHub   = "github"
	formatSARIF    = "sarif"
	formatJUnit    = "junit"
	formatMarkdown = "markdown"
)

// formatFlag adds --format, which takes text, json and any more that are given.
func (a *app) formatFlag(cmd *cobra.Command, more ...string) {
	a.format = formatText
	choiceFlag(cmd, &a.format, "format", "output format", append([]string{formatText, formatJSON}, more...)...)
}
