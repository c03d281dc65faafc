package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/workspace/git"
)

func (a *app) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook",
		Short: "Make git check the project on every commit",
		Long: `Hook installs a git pre-commit hook that checks the staged files, and rejects a
commit that has errors.

It uses the nearest project at or above the current folder, or else every project
below it. It follows core.hooksPath, and is safe to run again. If another program's
hook is already there, it prints the line to add to that hook instead.`,
		Example: `  contentc hook
  contentc -C mods/pirates hook    # a second project in the same repository
  contentc hook --base ../game     # a mod in its own repository`,
		Args:              arguments(0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.installHooks(cmd.Context()) },
	}
}

func (a *app) installHooks(ctx context.Context) error {
	dirs, err := a.ws.Discover()
	if err != nil {
		return err
	}
	program, err := thisProgram()
	if err != nil {
		return err
	}
	var refusal error
	for _, dir := range dirs {
		manifest := filepath.Join(dir, files.ManifestName)
		base := a.ws.BaseOf(dir)
		if _, err := os.Lstat(manifest); err != nil && base != "" {
			return fmt.Errorf(`the hook finds a mod by its %s; write one with {"format": 1, "mods": {".": {}}}`, files.ManifestName)
		}
		hook, err := git.InstallHook(ctx, manifest, program, base)
		switch foreign, ok := errors.AsType[*git.ForeignHookError](err); {
		case ok:
			if refusal != nil { // each project needs its own line; Run prints the last
				a.complain(refusal)
			}
			refusal = a.foreignHook(foreign)
		case err != nil:
			return err
		case hook.Changed:
			a.out.Linef("Installed %s: it checks %s on every commit.", a.ws.Rel(hook.Path), a.ws.Rel(manifest))
		default:
			a.out.Linef("%s already checks %s.", a.ws.Rel(hook.Path), a.ws.Rel(manifest))
		}
	}
	if refusal == nil && strings.Contains(filepath.ToSlash(program), "/go-build") {
		a.err.Line(print.Plain.Of(`note: "go run" keeps this program only for a while; "go install" it, so that the hook can find it`))
	}
	return refusal
}

// foreignHook says how to check a project from a hook that is not ours.
func (a *app) foreignHook(hook *git.ForeignHookError) error {
	if hook.Framework {
		return fmt.Errorf(`%s belongs to the pre-commit framework, so it was left alone; add the hook "contentc" to .pre-commit-config.yaml`,
			a.ws.Rel(hook.Path))
	}
	return fmt.Errorf("%s is another program's hook, so it was left alone; add this line near its top: %s", a.ws.Rel(hook.Path), hook.Line)
}

// thisProgram returns the running binary. It prefers its name on the PATH, since
// a package manager keeps that link across upgrades.
func thisProgram() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot tell where contentc is installed: %w", err)
	}
	if onPath, err := exec.LookPath("contentc"); err == nil && filepath.IsAbs(onPath) && files.Same(onPath, self) {
		return onPath, nil
	}
	return self, nil
}
