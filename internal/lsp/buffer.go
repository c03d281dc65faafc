package lsp

import (
	"fmt"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
)

// A buffer is a file as the editor has it. An edit makes a new one.
type buffer struct {
	uri     string // as the editor writes it
	version int
	text    string
	edited  bool // since it was opened or saved

	wasSaved atomic.Bool // the file has had this text
}

func (b *buffer) showsBOM() bool { return b != nil && strings.HasPrefix(b.text, doc.BOM) }

// bytes returns what saving the buffer would put in place of a file, which is nil if it
// is not on disk. If the disk has it right, unsaved is false.
func (b *buffer) bytes(saved *doc.File) (data []byte, unsaved bool) {
	text := b.text
	switch {
	case saved == nil: // a tab outlives its file, as after a switch of branch
		return []byte(text), !b.wasSaved.Load()
	case !utf8.ValidString(saved.Source): // the editor has decoded it, and a mark says so
		text, unsaved = doc.BOM+strings.TrimPrefix(text, doc.BOM), b.edited
	case strings.HasPrefix(saved.Source, doc.BOM):
		text = doc.BOM + strings.TrimPrefix(text, doc.BOM)
		fallthrough
	default:
		unsaved = text != saved.Source
	}
	if !unsaved {
		b.wasSaved.Store(true)
		return nil, false
	}
	return []byte(text), true
}

type documentParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int    `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

type changeParams struct {
	documentParams
	ContentChanges []struct {
		Range *span  `json:"range"`
		Text  string `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didOpen(params documentParams) error {
	d := params.TextDocument
	if path := pathOf(d.URI); path != "" {
		s.findHomes(path)
		s.setBuffer(path, &buffer{uri: d.URI, version: d.Version, text: d.Text})
		s.recheckDisk()
	}
	return nil
}

func (s *server) didChange(params changeParams) error {
	path := pathOf(params.TextDocument.URI)
	old := s.buffer(path)
	if path == "" { // it is no file, as a new tab is not
		return nil
	} else if old == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	source := old.text
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			source = change.Text
			continue
		}
		t := newText(source, true)
		start, end := t.offset(change.Range.Start), t.offset(change.Range.End)
		source = source[:min(start, end)] + change.Text + source[max(start, end):]
	}
	s.setBuffer(path, &buffer{uri: old.uri, version: params.TextDocument.Version, text: source, edited: true})
	return nil
}

func (s *server) didSave(params documentParams) error {
	path := pathOf(params.TextDocument.URI)
	if old := s.buffer(path); old != nil {
		s.setBuffer(path, &buffer{uri: old.uri, version: old.version, text: old.text})
	}
	s.recheckDisk()
	return nil
}

func (s *server) didClose(params documentParams) error {
	s.setBuffer(pathOf(params.TextDocument.URI), nil)
	s.recheckDisk()
	return nil
}

func (s *server) buffer(path string) *buffer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buffers[path]
}

// setBuffer is given nil for one that has been closed.
func (s *server) setBuffer(path string, b *buffer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.buffers[path] = b; b == nil {
		delete(s.buffers, path)
		delete(s.homes, path)
	}
	s.syncProjects()
	for _, p := range s.projects {
		if name := p.name(path); name != "" {
			p.changed(name)
		}
	}
}
