package cli

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/workspace"
)

// complete says how the shell completes a flag that cmd has.
func complete(cmd *cobra.Command, flag string, f cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, f); err != nil {
		panic(err) // no such flag: a mistake in this package
	}
}

func completeFolders(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// completeFrom offers names that come from the project, given the arguments so
// far. Without a project it offers nothing. After an offer that ends a part of a
// word, such as "seconds=", the shell adds no space.
func (a *app) completeFrom(names func(p *workspace.Project, args []string, typed string) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) (offers []cobra.Completion, directive cobra.ShellCompDirective) {
		offer := func(p *workspace.Project, args []string) error {
			offers = slices.DeleteFunc(slices.Clone(names(p, args, typed)), func(name string) bool {
				return name == "" || !strings.HasPrefix(name, typed) || strings.ContainsFunc(name, unsafeInShell)
			})
			return nil
		}
		if a.enter(cmd) == nil { // -C is parsed only now
			_ = a.inProject(reads, offer)(cmd, args)
		}
		if slices.ContainsFunc(offers, func(offer string) bool { return strings.ContainsAny(offer[len(offer)-1:], "=:.") }) {
			directive = cobra.ShellCompDirectiveNoSpace
		}
		return offers, directive | cobra.ShellCompDirectiveNoFileComp
	}
}

// unsafeInShell reports whether r breaks the completion protocol, which is made
// of lines and tabs, or is expanded by a completion script.
func unsafeInShell(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune("$`<>", r) }

// kindThenID completes the arguments KIND ID.
func kindThenID(p *workspace.Project, args []string, _ string) []string {
	if len(args) == 0 {
		return p.Content.KindNames()
	}
	if kind := p.Content.Kind(args[0]); kind != nil && len(args) == 1 {
		return slices.Sorted(slices.Values(kind.IDs()))
	}
	return nil
}
