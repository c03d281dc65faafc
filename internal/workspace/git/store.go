package git

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// maxGuess is the size of the largest working copy that is read on the chance
// that it is what is staged.
const maxGuess = 16 << 20

// A store reads the files of one repository, as a checkout would write them but
// for line ends.
type store struct {
	repo
	ctx      context.Context
	format   string
	filtered func() (map[string]bool, error)
	sizes    batch
	blobs    batch
	ahead    sync.WaitGroup // work that is started before it is asked for

	mu         sync.Mutex
	submodules []*store
}

func newStore(ctx context.Context, r repo, format, commit string) *store {
	return &store{
		repo: r, ctx: ctx, format: format,
		filtered: sync.OnceValues(func() (map[string]bool, error) { return r.filtered(ctx, commit) }),
		sizes:    batch{ctx: ctx, cmd: r.command(ctx, "cat-file", "--batch-check")},
		blobs:    batch{ctx: ctx, cmd: r.command(ctx, "cat-file", "--batch"), contents: true},
	}
}

// read returns a file's size and contents. With sizeOnly, the contents are nil
// unless they had to be read to learn the size.
func (s *store) read(e entry, sizeOnly bool) (int64, []byte, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, nil, err
	}
	if e.mode.IsRegular() {
		if data, ok := s.fromDisk(e); ok {
			return int64(len(data)), data, nil
		}
		filtered, err := s.filtered()
		if err != nil {
			return 0, nil, err
		}
		if filtered[e.path] {
			data, err := s.output(s.ctx, "cat-file", "--filters", "--path="+e.path, e.id)
			return int64(len(data)), data, err
		}
	}
	if sizeOnly {
		return s.sizes.get(e.id)
	}
	return s.blobs.get(e.id)
}

// fromDisk returns the staged contents if the working copy yields them.
func (s *store) fromDisk(e entry) ([]byte, bool) {
	name := filepath.Join(s.dir, e.path)
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxGuess {
		return nil, false
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, false
	}
	if s.holds(e, data) {
		return data, true
	}
	if lf := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")); len(lf) < len(data) && s.holds(e, lf) {
		return lf, true
	}
	return data, s.holds(e, lfsPointer(data))
}

func (s *store) holds(e entry, blob []byte) bool {
	return objectID(s.format, "blob", blob) == e.id
}

// submodule lists the commit that e records.
func (s *store) submodule(e entry) (*store, []entry, error) {
	dir := filepath.Join(s.dir, e.path)
	gitDir := filepath.Join(dir, ".git")
	if _, err := os.Stat(gitDir); err != nil {
		return nil, nil, ErrNoCheckout
	}
	env := environ("GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES")
	sub := newStore(s.ctx, repo{dir, append(env, "GIT_DIR="+gitDir, "GIT_WORK_TREE="+dir)}, s.format, e.id)
	entries, err := sub.committed(s.ctx, e.id)
	if err != nil {
		return nil, nil, fmt.Errorf(`the submodule's commit cannot be read; try "git submodule update": %w`, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.submodules = append(s.submodules, sub)
	return sub, entries, nil
}

func (s *store) close() {
	s.ahead.Wait()
	s.sizes.close()
	s.blobs.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sub := range s.submodules {
		sub.close()
	}
}

// objectID returns the name that git gives to an object.
func objectID(format, kind string, data []byte) string {
	h := sha1.New()
	if format == "sha256" {
		h = sha256.New()
	}
	fmt.Fprintf(h, "%s %d\x00", kind, len(data))
	h.Write(data)
	return hex.EncodeToString(h.Sum(nil))
}

// lfsPointer returns the blob that Git LFS stages in place of data.
func lfsPointer(data []byte) []byte {
	return fmt.Appendf(nil, "version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256(data), len(data))
}
