package lsp

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/files"
)

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

// A workspaceEdit has one of its two lists: the second is for older clients.
type workspaceEdit struct {
	DocumentChanges []object              `json:"documentChanges,omitempty"`
	Changes         map[string][]textEdit `json:"changes,omitempty"`
}

// workspaceEdit returns changes for the editor to make, in their order.
func (s *server) workspaceEdit(snap *snapshot, changes []edit.Change) (workspaceEdit, error) {
	can := s.client.Workspace.WorkspaceEdit
	w := workspaceEdit{Changes: map[string][]textEdit{}}
	for _, c := range changes {
		uri, b := snap.uri(c.File), snap.buffers[c.File]
		if c.MoveTo != "" && !slices.Contains(can.ResourceOperations, "rename") || c.Created && !slices.Contains(can.ResourceOperations, "create") {
			return w, errors.New(`this moves or creates a file, which this editor does not support; run "contentc rename"`)
		}
		if c.MoveTo != "" {
			w.DocumentChanges = append(w.DocumentChanges, object{"kind": "rename", "oldUri": uri, "newUri": snap.uri(c.MoveTo)})
			continue
		}
		if !snap.editorSees(c.File, c.Old) {
			return w, fmt.Errorf(`%s is not UTF-8, and the editor may damage it; open it in its own encoding, or run "contentc rename"`, snap.File(c.File))
		}
		if c.Created {
			w.DocumentChanges = append(w.DocumentChanges, object{"kind": "create", "uri": uri})
		}
		edits, target := textEdits(newText(c.Old, b.showsBOM()), c.New), object{"uri": uri, "version": nil}
		if b != nil {
			target["version"] = b.version
		}
		w.DocumentChanges = append(w.DocumentChanges, object{"textDocument": target, "edits": edits})
		w.Changes[uri] = edits
	}
	if can.DocumentChanges || len(can.ResourceOperations) > 0 {
		return workspaceEdit{DocumentChanges: w.DocumentChanges}, nil
	}
	return workspaceEdit{Changes: w.Changes}, nil
}

// editorSees reports whether the editor has a text for a file, or is sure to when it opens
// that. One that takes another encoding for UTF-8 loses characters as it saves.
func (snap *snapshot) editorSees(name, text string) bool {
	var seen string
	if b := snap.buffers[name]; b != nil {
		seen = b.text
	} else if saved, _, _ := files.Read(snap.home.Saved(), name); saved != nil {
		seen = saved.Source
	}
	return strings.TrimPrefix(seen, doc.BOM) == strings.TrimPrefix(text, doc.BOM)
}

// textEdits returns what turns a text into another. Each edit is of whole words, within
// the lines that differ.
func textEdits(old *text, now string) []textEdit {
	edits := []textEdit{}
	for _, e := range udiff.Lines(old.source, now) {
		was, is := slices.Collect(strings.Lines(old.source[e.Start:e.End])), slices.Collect(strings.Lines(e.New))
		if len(was) != len(is) {
			was, is = []string{old.source[e.Start:e.End]}, []string{e.New}
		}
		at := e.Start
		for i := range was {
			lead, trail := sharedEnds(was[i], is[i])
			part := doc.Span{Start: at + lead, End: at + len(was[i]) - trail}
			edits, at = append(edits, textEdit{old.span(part), is[i][lead : len(is[i])-trail]}), at+len(was[i])
		}
	}
	return edits
}

// sharedEnds returns the bytes that two texts start and end with alike, short of any word,
// character or line end that they do not share all of.
func sharedEnds(a, b string) (lead, trail int) {
	joins := func(c byte) bool {
		return c >= utf8.RuneSelf || c == '_' || c == '\r' || c == '\n' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	for lead < min(len(a), len(b)) && a[lead] == b[lead] {
		lead++
	}
	for lead > 0 && joins(a[lead-1]) && a[lead-1] != '\n' && a[:lead] != doc.BOM {
		lead--
	}
	for trail < min(len(a), len(b))-lead && a[len(a)-1-trail] == b[len(b)-1-trail] {
		trail++
	}
	for trail > 0 && joins(a[len(a)-trail]) && !isLineEnd(a, b, trail) {
		trail--
	}
	return lead, trail
}

// isLineEnd reports whether a whole line end starts at some bytes from the end of both texts.
func isLineEnd(a, b string, trail int) bool {
	c := a[len(a)-trail]
	return c == '\r' || c == '\n' && !strings.HasSuffix(a[:len(a)-trail], "\r") && !strings.HasSuffix(b[:len(b)-trail], "\r")
}
