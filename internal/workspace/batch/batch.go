// Package batch migrates saves on disk: it finds them, takes them through the
// project's migrations one at a time, and writes each in place or elsewhere.
package batch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/internal/workspace/write"
	"github.com/contentc/contentc/loader/diag"
)

// Options say where migrated saves go. With none of the first three, nothing is written.
type Options struct {
	InPlace bool      // over each save, which gets a backup
	Output  string    // to a file or a folder, as the user gave it
	Stream  io.Writer // to here; its owner deals with failures
	Force   bool      // Output may replace files
}

// A Batch is one run over some saves.
type Batch struct {
	Options
	// Abs resolves a path that the user gave, and Show words an absolute one.
	Abs, Show func(path string) string

	project *workspace.Project
	known   ref.Known
	output  *workspace.Output
}

// New returns a batch for a project that has saves and no errors.
func New(p *workspace.Project, opts Options) *Batch {
	b := &Batch{opts, p.Workspace().Abs, p.Workspace().Rel, p, p.Saved.KnownIDs(), p.Output()}
	b.output.Force = opts.Force
	return b
}

// A File is a save on disk.
type File struct {
	path   string // absolute
	below  string // its name below the folder or glob that found it; "" if it was named
	output string // where Options.Output puts it
}

// Migrate takes one save through the migrations, and writes it as the options say.
func (b *Batch) Migrate(f *File) Outcome {
	o := Outcome{File: b.Show(f.path), Status: Current, Changes: []Change{}, Findings: []diag.Finding{}}
	if err := b.migrate(f, &o); err != nil {
		o.Status, o.Error = Failed, err.Error()
	}
	return o
}

func (b *Batch) migrate(f *File, o *Outcome) error {
	file, fault, err := files.Read(files.Dir(filepath.Dir(f.path)), filepath.Base(f.path))
	switch {
	case err != nil:
		return fmt.Errorf("cannot read it: %w", files.Cause(err))
	case fault != nil:
		fault.File = o.File
		o.Status, o.Findings = Refused, []diag.Finding{*fault}
		return nil
	}
	old := []byte(file.Source)
	result, findings := b.project.Saves.Migrate(f.path, old, b.known)
	if result == nil {
		o.Status, o.Findings = Refused, doc.Relocate(findings, func(name string) string {
			if name == f.path {
				return o.File
			}
			return b.Show(b.project.Path(name))
		})
		return nil
	}
	o.record(result)

	switch {
	case b.Stream != nil:
		_, _ = b.Stream.Write(result.Data)
	case b.Output != "":
		if err := b.output.Write(f.output, result.Data); err != nil {
			return fmt.Errorf("cannot write %s: %w", b.Show(f.output), files.Cause(err))
		}
		o.Output = b.Show(f.output)
	case b.InPlace && o.Status == Migrated:
		return b.replace(f.path, old, result, o)
	}
	return nil
}

// replace writes a backup of a save, and then the save.
func (b *Batch) replace(path string, old []byte, result *saves.Result, o *Outcome) error {
	info, err := os.Stat(path)
	if err == nil {
		err = b.checkIsSave(path)
	}
	if err == nil {
		var done int
		backup := backupName(path, old, result.From)
		if done, err = write.Apply(write.Create(backup, old).Like(info), write.Replace(path, old, result.Data)); done > 0 {
			o.Backup = b.Show(backup)
		}
		if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == backup {
			return fmt.Errorf("cannot make a backup, so it is left as it was: %w", failure.Err)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write it, so it is left as it was: %w", files.Cause(err))
	}
	return nil
}

// checkIsSave refuses the project's files other than samples. Where saves may have
// no version, any object passes for one.
func (b *Batch) checkIsSave(path string) error {
	name, err := b.output.Source(path)
	if name == "" {
		return err
	}
	samples, _, err := files.Glob(b.project.Content.FS, b.project.Saves.Setting.Samples)
	if err == nil && !slices.Contains(samples, name) {
		return workspace.ErrSource
	}
	return err
}

// backupName returns the first free name for a backup. One that holds the old bytes
// already, as after a run that was cut short, will do.
func backupName(path string, old []byte, version saves.Version) string {
	for n := 1; ; n++ {
		name := saves.BackupName(path, version, n)
		switch info, err := os.Lstat(name); {
		case err != nil:
			return name
		case info.Mode().IsRegular() && info.Size() == int64(len(old)):
			if kept, _ := os.ReadFile(name); bytes.Equal(kept, old) {
				return name
			}
		}
	}
}
