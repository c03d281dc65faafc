// Package cli is the command line: one file for each command, and a few that
// they share.
//
// A command is a method of [app] that returns a cobra command, listed in
// root.go. It reaches the process only through its app: it prints with a.out,
// and finds files through a.ws, because -C changes the app's folder and not the
// process's. It leaves the work to a lower package, and the words to package view.
//
// A command's error is printed, and sets the exit status: 1 for a
// [workspace.ContentError], and 2 for any other.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/workspace"
)

// Env is what a run may use of its process.
type Env struct {
	Dir            string    // where it starts; "" is the process's working folder
	Stdin          io.Reader // nil for none
	Stdout, Stderr io.Writer
	Getenv         func(name string) string
	Version        string // "" is the version that the Go toolchain recorded
}

func (env Env) input() io.Reader {
	if env.Stdin == nil {
		return io.MultiReader()
	}
	return env.Stdin
}

// The exit statuses.
const (
	exitClean   = 0
	exitFailed  = 1 // errors in the content, the manifest or a save
	exitTrouble = 2 // wrong use, or an I/O failure
)

// failIf ends a command whose output has reported errors in the content, if any.
func failIf(failed bool) error {
	if failed {
		return &workspace.ContentError{}
	}
	return nil
}

// An app is the state of one run.
type app struct {
	env       Env
	out, err  *print.Printer
	chdir     string              // the value of -C
	base      string              // of --base
	mods      []string            // of --mod
	format    string              // the value of --format
	shell, ws workspace.Workspace // before -C, and after
}

// Main is [Run] with the process's own arguments, streams and environment.
func Main(version string) int {
	postponeCollection()
	limitMemory(func(err error) {
		fmt.Fprintln(os.Stderr, "contentc:", err)
		os.Exit(exitTrouble)
	})

	// A closed pipe then fails the write, and does not kill a command halfway.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	return Run(context.Background(), os.Args[1:], Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Version: version})
}

// Run runs the command that args name, and returns the exit status.
func Run(ctx context.Context, args []string, env Env) int {
	a := &app{env: env, out: print.New(env.Stdout, env.colourful(env.Stdout))}
	a.err = print.New(behind{a.out, env.Stderr}, env.colourful(env.Stderr))
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	err := root.ExecuteContext(ctx)

	failure, failed := errors.AsType[*workspace.ContentError](err)
	if failed {
		a.err.Findings(failure.Findings)
		if failure.Reason != "" {
			a.complain(failure)
		}
	}
	status := exitTrouble
	switch lost := a.out.Flush(); {
	case closedPipe(lost): // the reader has left, and wants no more
	case lost != nil:
		a.complain(fmt.Errorf("cannot write the output: %w", files.Cause(lost)))
	case err == nil:
		status = exitClean
	case failed:
		status = exitFailed
	default:
		a.complain(err)
	}
	_ = a.err.Flush() // there is nowhere left to report this
	return status
}

// A behind writes to w once all that first holds has gone out, so that in a log
// of both streams a complaint follows what it is about.
type behind struct {
	first *print.Printer
	w     io.Writer
}

func (b behind) Write(data []byte) (int, error) {
	_ = b.first.Flush() // Run reports a failure
	return b.w.Write(data)
}

// A printable is a command's result. It is also its own JSON.
type printable interface{ Print(out *print.Printer) }

// answer prints a result in the format that was asked for.
func (a *app) answer(result printable) error {
	if a.format == formatJSON {
		return a.out.JSON(result)
	}
	result.Print(a.out)
	return nil
}

func (a *app) complain(err error) {
	a.err.Line(print.Bad.Of("contentc: "), print.Plain.Of(err.Error()))
	if usage, ok := errors.AsType[usageError](err); ok {
		a.err.Linef(`Run "%s --help" for usage.`, usage.command)
	}
}
