package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/internal/workspace/write"
)

// enter settles the working folder, and what mods to load.
func (a *app) enter(cmd *cobra.Command) (err error) {
	if a.shell, err = workspace.At(a.env.Dir); err != nil {
		return err
	}
	if a.ws, err = workspace.At(a.shell.Abs(a.chdir)); err != nil {
		return fmt.Errorf("-C %s: %w", a.chdir, files.Cause(err))
	}
	a.ws.Pick.Mods = a.mods
	source, base := "--base", a.base
	if base == "" {
		source, base = baseVariable, a.env.Getenv(baseVariable)
	}
	if base != "" && cmd.Flags().Lookup("base") != nil {
		if err := a.ws.UseBase(base); err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
	}
	return nil
}

// baseVariable stands for --base where that is not given.
const baseVariable = "CONTENTC_BASE"

// baseFlag lets a command work on a mod that is apart from its game.
func (a *app) baseFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&a.base, "base", "", "treat the project as a mod of the game in `DIR` (or set "+baseVariable+")")
	complete(cmd, "base", completeFolders)
	return cmd
}

// modFlags adds the flags of a command that reads content.
func (a *app) modFlags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayVar(&a.mods, "mod", nil, "apply the mod `NAME` (repeatable, in load order)")
	complete(cmd, "mod", a.completeFrom(func(p *workspace.Project, _ []string, _ string) []string { return p.Content.Manifest.ModNames() }))
	return a.baseFlag(cmd)
}

// What a command does to a project's files.
const reads, writes = false, true

// inProject returns a command's RunE, which gives run the nearest project, whether
// or not it has errors.
func (a *app) inProject(locked bool, run func(p *workspace.Project, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		dir, err := a.ws.Nearest()
		if err != nil {
			return err
		}
		return a.load(cmd.Context(), dir, locked, func(p *workspace.Project) error { return run(p, args) })
	}
}

// load gives run the project in dir. If locked, other commands that write are kept
// out from before the load until run returns.
func (a *app) load(ctx context.Context, dir string, locked bool, run func(*workspace.Project) error) error {
	if locked {
		unlock, err := write.Lock(ctx, dir, func() {
			a.err.Linef("Waiting for another contentc command in this project to finish.")
			_ = a.err.Flush()
		})
		if err != nil {
			return err
		}
		defer unlock()
	}
	p, err := a.ws.Load(dir)
	if err != nil {
		return err
	}
	return run(p)
}

// setFlag adds --set, and returns its values.
func setFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("set", nil, "try a `CHANGE` without editing files: const.NAME=VALUE or KIND:ID.FIELD=VALUE (repeatable)")
}

// withChanges adds --set to a command, and returns its RunE. That gives run the nearest
// project as it would be with the changes.
func (a *app) withChanges(cmd *cobra.Command, run func(p *workspace.Project, args []string) error) func(*cobra.Command, []string) error {
	changes := setFlag(cmd)
	return a.inProject(reads, func(p *workspace.Project, args []string) error {
		changed, err := edit.Set(p, *changes)
		if _, refused := errors.AsType[*workspace.ContentError](err); refused {
			return err
		} else if err != nil {
			return a.blame(p, err)
		}
		return run(changed, args)
	})
}

// blame returns the command's error for a failure to look something up or work it
// out, which may be the fault of the content. For nil it returns the project's.
func (a *app) blame(p *workspace.Project, err error) error {
	fault, inContent := errors.AsType[*expr.Error](err)
	switch {
	case inContent:
		return &workspace.ContentError{Findings: p.Shown(fault.Finding)}
	case !p.HasErrors():
		return err
	case err != nil && !errors.Is(err, calc.ErrInvalid):
		a.complain(err) // the errors that follow may be why
	}
	return p.Err()
}
