package check

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// readKinds reads the entries of every kind. The files that are never opened are
// listed meanwhile, since much of the reading leaves a core idle.
func (l load) readKinds() error {
	kinds := slices.DeleteFunc(slices.Clone(l.Content.Kinds), func(k *project.Kind) bool {
		return !k.Setting.Unopened() || k.Invalid || k == l.Content.EngineFiles
	})
	found, errs := make([]outcome[[]*project.Entry], len(kinds)), make([]error, len(kinds))
	var listing sync.WaitGroup
	listing.Go(func() {
		for i, k := range kinds {
			names, findings, err := l.glob(k)
			found[i].value, found[i].findings, errs[i] = fileEntries(k, names), findings, err
		}
	})
	err := l.readEntries()
	listing.Wait()
	if err := cmp.Or(cmp.Or(errs...), err); err != nil {
		return err
	}
	for i, k := range kinds {
		for _, f := range found[i].findings {
			l.reportGlob(k, f)
		}
		l.indexFiles(k, found[i].value)
	}
	return nil
}

// reportGlob reports a finding about the globs of a kind of files. One that is right may
// find nothing, since art is often kept out of git or not yet added to it.
func (l load) reportGlob(k *project.Kind, f diag.Finding) {
	for glob := range k.Setting.Files.OneOrMany() {
		switch {
		case f.Code != diag.NoFiles || glob.Location() != f.Location:
		case l.needNotExist(k, glob.Text()):
			return
		case files.CheckoutOf(l.Content.FS).FindsOnDisk(glob.Text()):
			f.Message, f.Suggestion = f.Message+"; those on disk are not added to git", ""
			l.report(f)
			return
		}
	}
	l.report(f)
	k.Invalid = true
}

// needNotExist reports whether a ref to k ignores all that a glob matches.
func (l load) needNotExist(k *project.Kind, glob string) bool {
	return slices.ContainsFunc(l.Content.Kinds, func(from *project.Kind) bool {
		return slices.ContainsFunc(from.Setting.Refs, func(field *ref.Field) bool {
			return slices.Contains(field.Kinds, k.Name) && (slices.Contains(field.Ignore, glob) || field.Ignores(glob))
		})
	})
}

// fileEntries returns an entry of k for each file.
func fileEntries(k *project.Kind, names []string) []*project.Entry {
	return par.Collect(names, func(run []string) []*project.Entry {
		docs, entries := doc.Unopened(run), make([]*project.Entry, len(run))
		var f file
		for i, name := range run {
			f.Name = name
			entries[i] = newEntry(k, &f, docs[i].Root())
		}
		return entries
	})
}

// indexFiles adds [fileEntries] to k. There may be a great many, so it takes a shorter
// way than [load.index].
func (l load) indexFiles(k *project.Kind, candidates []*project.Entry) {
	entries, _ := l.pick(k, &batch{candidates: candidates})
	k.Grow(len(entries))
	var unread file
	for _, e := range entries {
		l.add(e, &unread)
	}
	*l.named = append(*l.named, xslices.Map(candidates, func(e *project.Entry) string { return e.Value.Doc().Name })...)
}

func (l load) countFiles() error {
	slices.Sort(*l.named)
	*l.named = slices.Compact(*l.named)
	l.Files += len(*l.named)
	for _, k := range l.Content.Kinds {
		l.EntryCount += len(k.Entries) + len(k.Abstract)
	}
	return nil
}

// explainMissing adds to the finding about a missing file why it may work on its author's
// machine, given the file that is nearest to it. It reports whether that one is worth offering.
func explainMissing(f *diag.Finding, checkout *files.Checkout, name, nearest string) (offer bool) {
	switch difference := suggest.PathDifference(name, nearest); {
	case nearest != "" && difference != "":
		f.Message += "; " + difference
	case !checkout.Unstaged(name):
	case checkout.Ignores(name, false):
		f.Message += `; it is on disk, but git ignores it, so add it with "git add --force" or name it in the ref's "ignore"`
		return false
	default:
		f.Message += `; it is on disk but not added to git, so run "git add" on it`
		return false
	}
	return true
}

// explainMissingFile is explainMissing for a field, which may name files.
func (l load) explainMissingFile(f *diag.Finding, field *project.Ref, id string) {
	for _, k := range field.Targets {
		if !k.Setting.Unopened() {
			continue
		}
		name, nearest := k.FileOf(id), k.FileOf(k.Restyled(id).Name)
		switch info, err := fs.Stat(l.Content.FS, name); {
		case strings.HasPrefix(id, "res://"):
			f.Message += `; to check such paths, give the ref "pattern": "^res://(.+)$"`
		case nearest == "" && err == nil && info.IsDir():
			f.Message += "; it is a folder"
			return
		case nearest == "" && err == nil:
			f.Message += `; the file exists, but the kind's "files" leaves it out`
		case explainMissing(f, files.CheckoutOf(l.Content.FS), name, nearest):
			return
		}
		f.Suggestion, f.Fix = "", diag.NoFix
		return
	}
}
