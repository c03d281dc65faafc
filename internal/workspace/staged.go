package workspace

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/saves/lock"
	"github.com/contentc/contentc/internal/workspace/git"
	"github.com/contentc/contentc/loader/diag"
)

// UseIndex puts the files of git's index in place of the disk's, until Close.
func (w *Workspace) UseIndex(ctx context.Context) (err error) {
	w.index, err = git.Staged(ctx, w.Dir)
	return err
}

// Close ends what [Workspace.UseIndex] started.
func (w Workspace) Close() error { return w.index.Close() }

// inIndex returns the path in the index of a folder on disk.
func (w Workspace) inIndex(dir string) string { return path.Join(w.index.Prefix, Relative(w.Dir, dir)) }

// CheckLocks reports what a commit would take from the locks of the staged
// projects, and of any project that it moves or deletes. With no index there is no
// commit, and nothing to report.
func (w Workspace) CheckLocks(ctx context.Context, projects []*Project) ([]diag.Finding, error) {
	if w.index == nil {
		return nil, nil
	}
	var findings []diag.Finding
	c := lockCheck{w, map[string]*Project{}}
	for _, p := range projects {
		folder := w.inIndex(p.Dir)
		c.checked[folder] = p
		if _, err := os.Lstat(filepath.Join(p.Dir, lock.Name)); err == nil && !hasFile(w.index, folder, lock.Name) {
			findings = append(findings, c.shown(folder, leftOut(ctx, p.Dir))...)
		}
	}
	parents, err := w.index.Parents(files.ManifestName, lock.Name)
	if err != nil {
		return nil, err
	}
	for _, parent := range parents {
		dropped, err := c.against(parent)
		if err != nil {
			return nil, err
		}
		findings = append(findings, dropped...)
	}
	return findings, nil
}

// A lockCheck compares the staged locks with committed ones. Its folders are paths in the index.
type lockCheck struct {
	Workspace
	checked map[string]*Project // by folder
}

// against returns what the staged locks drop from those of one parent.
func (c lockCheck) against(parent git.Parent) (findings []diag.Finding, err error) {
	isProject := func(fsys fs.FS, folder string) bool { return hasFile(fsys, folder, files.ManifestName) }
	changed := slices.DeleteFunc(slices.Compact(xslices.Map(parent.Changed, path.Dir)), func(folder string) bool {
		return c.checked[folder] == nil && slices.ContainsFunc(strings.Split(folder, "/"), isSkipped)
	})
	added := xslices.Filter(changed, func(folder string) bool { return isProject(c.index, folder) && !isProject(parent, folder) })
	for _, folder := range changed {
		successors := added
		switch {
		case !isProject(parent, folder):
			continue
		case c.checked[folder] != nil:
			successors = []string{folder}
		case isProject(c.index, folder):
			continue // it stays, and nobody asked about it
		}
		dropped, err := c.dropped(parent, folder, successors)
		if err != nil {
			return nil, err
		}
		findings = append(findings, dropped...)
	}
	return findings, nil
}

// dropped returns what is lost of the parent's lock in a folder. Of several successors,
// the project has moved to the one that keeps most of it.
func (c lockCheck) dropped(parent git.Parent, folder string, successors []string) ([]diag.Finding, error) {
	earlier, err := lockIn(parent, folder)
	if err != nil {
		return nil, err
	}
	at, least := folder, new(lock.Lock).Dropped(earlier, nil)
	for _, next := range successors {
		if !hasFile(c.index, next, lock.Name) {
			continue
		}
		p := c.checked[next]
		if p == nil {
			if p, err = c.Load(filepath.Join(c.index.Root, next)); err != nil {
				return nil, err
			}
		}
		if dropped := p.Lock.Dropped(earlier, p.Saves); at == folder || len(dropped) < len(least) {
			at, least = next, dropped
		}
	}
	return c.shown(at, least...), nil
}

// shown is [Project.Shown] for the project in a folder, which may be gone.
func (c lockCheck) shown(folder string, findings ...diag.Finding) []diag.Finding {
	return doc.Relocate(findings, func(name string) string { return c.Rel(filepath.Join(c.index.Root, folder, name)) })
}

// hasFile reports whether there is a file in a folder.
func hasFile(fsys fs.FS, folder, name string) bool {
	_, err := fs.Stat(fsys, path.Join(folder, name))
	return err == nil
}

// lockIn reads the lock in a folder. One with an error gives the records before it.
func lockIn(fsys fs.FS, folder string) (*lock.Lock, error) {
	sub, err := fs.Sub(fsys, folder)
	if err != nil {
		return nil, err
	}
	l, _, err := lock.Read(sub)
	return l, err
}

// leftOut is the finding for a lock that is in dir but not in the commit.
func leftOut(ctx context.Context, dir string) diag.Finding {
	advice := `"git add" it`
	if rule := git.IgnoredBy(ctx, dir, lock.Name); rule != "" {
		advice = unignore(rule)
	}
	return doc.NewFile(lock.Name, "").Errorf(doc.Span{}, diag.SaveBreak, "the lock is left out of this commit, so it protects no saves; %s", advice)
}

func unignore(rule string) string {
	return fmt.Sprintf(`git ignores it by the rule %s, so add the line "!%s" to .gitignore, and commit it`, rule, lock.Name)
}
