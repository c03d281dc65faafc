package workspace

import (
	"context"
	"errors"
	"fmt"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/saves/lock"
	"github.com/contentc/contentc/internal/workspace/git"
)

// Frozen is what became of a project's lock.
type Frozen struct {
	Lock      *lock.Lock // nil if the project's errors left it as it was
	Changed   bool
	Forgotten []string // the records that were given up
}

// Amend returns the project as it would be if the migrations to the versions had
// been frozen as they now are.
func (p *Project) Amend(versions []string) (*Project, error) {
	if len(versions) == 0 || p.Saves == nil || p.Saves.Invalid || p.Lock.Invalid() {
		return p, nil
	}
	amended, err := p.Lock.Amend(p.Saves, versions)
	if err != nil {
		return nil, fmt.Errorf("--amend: %w", err)
	}
	return p.Reload(map[string][]byte{lock.Name: amended.Bytes()}, check.Options{})
}

// Freeze adds the project's migrations and ids to its lock. Given records to
// forget, it gives those up instead, even if the project has errors.
func (p *Project) Freeze(ctx context.Context, forget []string) (f Frozen, err error) {
	switch {
	case len(forget) > 0 && !p.Lock.Invalid():
		if f.Lock, f.Forgotten, err = p.Lock.Forget(forget, committedLocks(ctx, p.Dir)...); err != nil {
			return f, fmt.Errorf("--forget: %w", err)
		}
	case p.HasErrors():
		return f, nil
	case p.Saves == nil:
		return f, errors.New(`there is nothing to freeze: the manifest has no "saves"; say where saves hold ids, as in "saves": {"oldest": 1, "refs": {"party[*].class": "class"}}`)
	default:
		f.Lock = p.Lock.Freeze(p.Saved, p.Saves)
	}
	// A project whose manifest is ignored too is not kept in this repository.
	if rule := git.IgnoredBy(ctx, p.Dir, lock.Name); rule != "" && git.IgnoredBy(ctx, p.Dir, files.ManifestName) == "" {
		return f, fmt.Errorf("%s would protect no saves: %s", p.File(lock.Name), unignore(rule))
	}
	f.Changed, err = p.replace(lock.Name, func(old []byte) ([]byte, error) { return f.Lock.Update(old), nil })
	return f, err
}

// committedLocks returns the locks that the next commit of the project in dir will
// be held to. What git cannot give is left out.
func committedLocks(ctx context.Context, dir string) []*lock.Lock {
	index, err := git.Staged(ctx, dir)
	if err != nil {
		return nil
	}
	defer index.Close()
	var locks []*lock.Lock
	parents, _ := index.Parents(lock.Name)
	for _, parent := range parents {
		if l, err := lockIn(parent, index.Prefix); err == nil {
			locks = append(locks, l)
		}
	}
	return locks
}
