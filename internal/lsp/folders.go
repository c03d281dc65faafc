package lsp

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/contentc/contentc/internal/workspace"
)

type foldersParams struct {
	Event struct {
		Added   []folder `json:"added"`
		Removed []folder `json:"removed"`
	} `json:"event"`
}

func (s *server) didChangeFolders(params foldersParams) error {
	s.changeRoots(params.Event.Added, params.Event.Removed)
	s.discover()
	return nil
}

func (s *server) changeRoots(added, removed []folder) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range removed {
		delete(s.roots, pathOf(f.URI))
	}
	for _, f := range added {
		if path := pathOf(f.URI); path != "" {
			s.roots[path] = nil
		}
	}
}

// discover finds the projects in and above the editor's folders, and above its buffers.
func (s *server) discover() {
	s.mu.Lock()
	roots, open := slices.Collect(maps.Keys(s.roots)), slices.Collect(maps.Keys(s.buffers))
	s.mu.Unlock()
	s.findHomes(open...)

	found := map[string][]string{}
	for _, root := range roots {
		dirs, err := workspace.Workspace{Dir: root, Base: s.ws.Base}.Discover(".")
		if err != nil { // there are none, or some folder cannot be listed
			dirs = []string{nearest(root)}
		}
		found[root] = dirs
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	for root := range s.roots {
		if dirs, ok := found[root]; ok {
			s.roots[root] = dirs
		}
	}
	s.syncProjects()
}

func (s *server) findHomes(paths ...string) {
	for _, path := range paths {
		home := nearest(filepath.Dir(path))
		s.mu.Lock()
		s.homes[path] = home
		s.mu.Unlock()
	}
}

// nearest returns the folder of the project at or above a folder, or "".
func nearest(dir string) string {
	found, _ := workspace.Workspace{Dir: dir}.Nearest()
	return found
}

// syncProjects keeps one for each folder that a root or a buffer needs. The lock is held.
func (s *server) syncProjects() {
	needed := map[string]bool{}
	for _, dirs := range s.roots {
		for _, dir := range dirs {
			needed[dir] = true
		}
	}
	for path := range s.buffers {
		needed[s.homes[path]] = true
	}
	delete(needed, "")
	maps.DeleteFunc(s.projects, func(dir string, _ *project) bool { return !needed[dir] })
	for dir := range needed {
		if s.projects[dir] != nil {
			continue
		}
		if ws, err := workspace.At(dir); err == nil {
			ws.Pick, ws.Base = s.ws.Pick, s.ws.Base
			s.projects[dir] = &project{Watched: ws.Watch(ws.Dir), dir: dir}
		}
	}
	s.awake()
}
