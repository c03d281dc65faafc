package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
)

// A History is the commits of a repository.
type History struct{ w workTree }

// HistoryOf returns the history of the repository that holds dir.
func HistoryOf(ctx context.Context, dir string) (History, error) {
	w, err := locate(ctx, dir)
	return History{w}, err
}

// Resolve returns the id of the commit that a revision names.
func (h History) Resolve(ctx context.Context, revision string) (string, error) {
	out, err := h.w.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if id := strings.TrimSpace(string(out)); err == nil && !strings.HasPrefix(id, "^") {
		return id, nil
	}
	return "", cmp.Or(ctx.Err(), h.unknown(ctx, revision))
}

// unknown says why a revision may name no commit.
func (h History) unknown(ctx context.Context, revision string) error {
	refs, _ := h.w.output(ctx, "for-each-ref", "--format=%(refname:short)")
	names := strings.Fields(string(refs))
	if _, err := h.w.output(ctx, "rev-parse", "--verify", "--quiet", "HEAD"); err != nil && (len(names) == 0 || revision == "HEAD") {
		return errors.New("there is no commit yet to compare with")
	}
	meant := suggest.Closest(revision, append(names, "HEAD"))
	if remote := "origin/" + revision; slices.Contains(names, remote) {
		meant = remote
	} else if strings.ContainsAny(revision, "~^") {
		meant = ""
	}
	return fmt.Errorf("unknown revision %s%s", doc.Quote(revision), cmp.Or(phrase.Hint(meant), h.shallowHint(ctx)))
}

func (h History) shallowHint(ctx context.Context) string {
	if answer, err := h.w.revParse(ctx, "--is-shallow-repository"); err == nil && answer[0] == "true" {
		return `; this clone is shallow, and "git fetch --unshallow" brings the rest`
	}
	return ""
}

// MergeBase returns the id of the last commit that two have in common.
func (h History) MergeBase(ctx context.Context, a, b string) (string, error) {
	out, err := h.w.output(ctx, "merge-base", a, b)
	if err != nil {
		return "", cmp.Or(ctx.Err(), errors.New("the two revisions have no commit in common"+h.shallowHint(ctx)))
	}
	return strings.TrimSpace(string(out)), nil
}

// Files returns the files of a commit, given its id. They are listed meanwhile, and can be
// read until the Index is closed or ctx is done.
func (h History) Files(ctx context.Context, commit string) *Index {
	s := newStore(ctx, h.w.repo, h.w.format, commit)
	x := &Index{Root: h.w.dir, Prefix: h.w.prefix, gitDir: h.w.gitDir, top: s.top(commit), store: s}
	s.ahead.Go(func() { // whoever reads gets the same answers
		_, _ = x.top.children()
		_, _ = s.filtered()
		s.sizes.prepare()
		s.blobs.prepare()
	})
	return x
}

// top returns the top folder of a commit.
func (s *store) top(commit string) *node {
	return &node{entry: entry{path: ".", mode: folderMode}, children: sync.OnceValues(func() ([]*node, error) {
		entries, err := s.committed(s.ctx, commit)
		return nodes(s, "", entries), err
	})}
}
