package lsp

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/contentc/contentc/internal/assist"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/workspace"
)

// A project is one of those that the editor's folders and buffers lie in.
type project struct {
	*workspace.Watched
	dir string // as the editor writes it, which may be through a link

	loading, looking sync.Mutex

	// The server's lock guards the rest.
	changes int  // counts those to its buffers and its files
	recheck bool // the editor has hinted at a change on disk
	last    *snapshot

	// An edit to one file alone leaves the rest of a snapshot true. So while a file is
	// being typed, completion can use the last snapshot in which that parsed.
	typing string
	since  int // the count of changes at which it began
	parsed *snapshot
}

// name returns the project's name for a path, or "" if it lies elsewhere.
func (p *project) name(path string) string {
	if rel, err := filepath.Rel(p.dir, path); err == nil && filepath.IsLocal(rel) {
		path = filepath.Join(p.Dir, rel)
	}
	return p.Name(path)
}

func (p *project) path(name string) string {
	if files.InBase(name) {
		return p.Path(name)
	}
	return filepath.Join(p.dir, name)
}

// changed counts a change to a buffer, or with no name to the disk.
func (p *project) changed(name string) {
	if name != p.typing || name == "" {
		p.typing, p.since, p.parsed = name, p.changes, nil
		p.keepIfParsed(p.last)
	}
	p.changes++
}

func (p *project) keepIfParsed(snap *snapshot) {
	if snap != nil && snap.err == nil && snap.changes >= p.since && snap.buffers[p.typing] != nil && assist.Parses(snap.Game, p.typing) {
		p.parsed = snap
	}
}

// current returns a snapshot that has every change so far.
func (s *server) current(p *project) *snapshot {
	p.loading.Lock()
	defer p.loading.Unlock()

	s.mu.Lock()
	recheck := p.recheck
	p.recheck = false
	s.mu.Unlock()
	if recheck {
		s.look(p)
	}

	s.mu.Lock()
	snap := p.last
	isStale := snap == nil || snap.changes != p.changes
	if isStale {
		snap = &snapshot{home: p, changes: p.changes, buffers: map[string]*buffer{}}
		for path, b := range s.buffers {
			if name := p.name(path); name != "" {
				snap.buffers[name] = b
			}
		}
	}
	s.mu.Unlock()
	if !isStale {
		return snap
	}

	snap.err = guard(snap.load)
	s.mu.Lock()
	defer s.mu.Unlock()
	p.last = snap
	p.keepIfParsed(snap)
	return snap
}

// look takes in what has changed on disk.
func (s *server) look(p *project) {
	p.looking.Lock()
	defer p.looking.Unlock()
	if p.Refresh() {
		s.mu.Lock()
		defer s.mu.Unlock()
		p.changed("")
		s.awake()
	}
}

func (s *server) refresh() {
	for _, p := range s.allProjects() {
		s.look(p)
	}
}

// recheckDisk has each project look at the disk before it is next used.
func (s *server) recheckDisk() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.projects {
		p.recheck = true
	}
	s.awake()
}

func (s *server) awake() {
	select {
	case s.wake <- struct{}{}:
	default: // it has been woken already
	}
}

// allProjects returns them with any that lies in another before that.
func (s *server) allProjects() []*project {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.projects), func(a, b *project) int { return cmp.Compare(b.dir, a.dir) })
}

// projectOf returns the innermost project that has a file, and its name there.
func (s *server) projectOf(path string) (found *project, name string) {
	for _, p := range s.allProjects() {
		if own := p.name(path); own != "" && (found == nil || files.InBase(name) && !files.InBase(own)) {
			found, name = p, own
		}
	}
	return found, name
}
