package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/workspace/git"
)

// A Version is a project as a commit has it, or as the working tree does.
type Version struct {
	*Project
	Revision, Commit string // as it was given, and its id; "" for the working tree
	Borrowed         bool   // the commit has no manifest, and is read with a later one

	index *git.Index
}

// Name returns what a message calls the version.
func (v *Version) Name() string { return cmp.Or(v.Revision, "the working tree") }

// Versions are two of one project. They share each parsed file that has the same bytes.
type Versions struct{ Old, New *Version }

// LoadVersions loads the project in dir at two revisions, whether or not it has errors.
// By default the old is HEAD, and the new is the working tree. A single revision may be
// a range, A..B or A...B, as "git diff" takes it. The versions must be closed.
func (w Workspace) LoadVersions(ctx context.Context, dir string, revisions ...string) (Versions, error) {
	var (
		v       Versions
		finding sync.WaitGroup
		errGit  error
		disk    *Project
		err     error
	)
	w.Pick.Each = len(w.Pick.Mods) == 0
	onDisk := sync.OnceValues(func() (*Project, error) { return w.loadWith(dir, check.Options{IgnoreTests: true}) })
	finding.Go(func() { v, errGit = findVersions(ctx, dir, revisions) })
	if len(revisions) == 0 || len(revisions) == 1 && !strings.Contains(revisions[0], "..") {
		disk, err = onDisk()
	}
	if finding.Wait(); errGit != nil {
		return v, errGit
	}
	if v.New.Project = disk; v.New.Commit != "" {
		err = v.New.load(w, dir, nil, onDisk)
	}
	if err == nil {
		err = v.Old.load(w, dir, v.New.Project, func() (*Project, error) { return v.New.Project, nil })
	}
	if err != nil {
		v.Close()
	}
	return v, err
}

// findVersions returns the versions that some revisions name, not yet loaded.
func findVersions(ctx context.Context, dir string, revisions []string) (v Versions, err error) {
	history, err := git.HistoryOf(ctx, dir)
	if err != nil {
		return v, fmt.Errorf("there are no revisions to compare: %w", err)
	}
	v = Versions{&Version{Revision: "HEAD"}, &Version{}}
	fromFork := false
	if len(revisions) == 1 {
		if old, new, isRange := strings.Cut(revisions[0], ".."); isRange {
			new, fromFork = strings.CutPrefix(new, ".")
			revisions = []string{cmp.Or(old, "HEAD"), cmp.Or(new, "HEAD")}
		}
	} else if len(revisions) == 0 {
		revisions = []string{"HEAD"}
	}
	named := []*Version{v.Old, v.New}[:len(revisions)]
	for i, version := range named {
		version.Revision = revisions[i]
		if version.Commit, err = history.Resolve(ctx, revisions[i]); err != nil {
			return v, err
		}
	}
	if fromFork {
		if v.Old.Commit, err = history.MergeBase(ctx, v.Old.Commit, v.New.Commit); err != nil {
			return v, err
		}
		v.Old.Revision = "the fork from " + v.Old.Revision
	}
	for _, version := range named {
		version.index = history.Files(ctx, version.Commit)
	}
	return v, nil
}

// Close ends the git processes that the versions read through.
func (v Versions) Close() {
	for _, version := range []*Version{v.Old, v.New} {
		if version.index != nil {
			version.index.Close()
		}
	}
}

// load reads the version's commit. It takes parsed files from newer unless that is nil,
// and then skips any mod that the commit does not have yet.
func (v *Version) load(w Workspace, dir string, newer *Project, lender func() (*Project, error)) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("at %s: %w", v.Revision, err)
		}
	}()
	fsys, err := files.Staged(v.index, v.index.Prefix, "")
	if err != nil {
		return err
	}
	tree := files.NewOverlay(w.overBase(dir, fsys, files.Dir))
	if newer != nil {
		tree = newer.Content.FS.(*files.Overlay).Sibling(w.overBase(dir, fsys, files.Dir))
	}
	if _, err := fs.Stat(fsys, files.ManifestName); errors.Is(err, fs.ErrNotExist) {
		from, err := lender()
		if err != nil {
			return err
		}
		if v.Borrowed, err = from.lendSettings(tree); err != nil {
			return err
		}
	}
	opts := check.Options{Pick: w.pickIn(dir, tree), IgnoreTests: true}
	if newer != nil && len(opts.Mods) > 0 {
		m, _, err := manifest.Read(tree)
		if err != nil {
			return err
		}
		opts.Mods = slices.DeleteFunc(slices.Clone(opts.Mods), func(name string) bool { return !slices.Contains(m.ModNames(), path.Base(name)) })
	}
	g, err := check.Load(tree, opts)
	v.Project = &Project{g, dir, w}
	return err
}

// lendSettings gives a tree the project's manifest, if it has one, and the schemas that the
// tree lacks. So a game's history can be read from before the day that it adopted contentc.
func (p *Project) lendSettings(tree *files.Overlay) (lent bool, err error) {
	own := p.Content.FS.(*files.Overlay)
	folders, content := map[string]bool{}, map[string]bool{}
	schemas := []doc.Value{}
	for _, k := range p.Content.Kinds {
		schemas = append(schemas, k.Setting.Schema)
		for _, source := range k.Sources {
			content[source.Name] = true
		}
	}
	for _, name := range p.Calc.Files {
		content[name] = true
	}
	if saves := p.Content.Manifest.Saves; saves != nil {
		schemas = append(schemas, saves.Schema)
	}
	for _, schema := range schemas {
		if name, _, _ := strings.Cut(schema.Text(), "#"); name != "" {
			folders[path.Dir(name)] = true
		}
	}
	for _, name := range own.Opened() { // these are the schemas, and those that they refer to
		isSchema := folders[path.Dir(name)] && path.Ext(name) == ".json" && !content[name]
		if name != files.ManifestName && !isSchema || hasFile(tree, ".", name) {
			continue
		}
		if data, err := fs.ReadFile(own, name); err == nil {
			tree.Write(name, data)
			lent = lent || name == files.ManifestName
		} else if !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
	}
	tree.Partial = true
	return lent, nil
}

// Ignored returns a test for the version's files that git ignores, and so no commit has.
func (v *Version) Ignored(ctx context.Context) func(file string) bool {
	if v.Commit != "" {
		return nil
	}
	seen := sync.OnceValue(func() map[string]bool {
		names, err := git.Unignored(ctx, v.Dir)
		if err != nil {
			return nil
		}
		set := map[string]bool{}
		for _, name := range names {
			set[filepath.ToSlash(name)] = true
		}
		return set
	})
	checkout := files.CheckoutOf(v.Content.FS)
	return func(file string) bool { return checkout.Ignores(file, false) && !seen()[file] }
}
