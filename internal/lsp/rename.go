package lsp

import (
	"errors"
	"fmt"
	"strings"

	"github.com/contentc/contentc/internal/assist"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

type renameParams struct {
	positionParams
	NewName string `json:"newName"`
}

var errNoEntry = errors.New("only the id of an entry can be renamed, and none is here")

func (*server) prepareRename(v view, params positionParams) (any, error) {
	e, at := assist.EntryAt(v.Game, v.name, v.offset(params.Position))
	if e == nil {
		return nil, errNoEntry
	}
	name := span{params.Position, params.Position}
	if written := v.text(v.name).locate(at); at.File != "" && written.touches(name) {
		name = written
	}
	return object{"range": name, "placeholder": e.ID}, nil
}

func (s *server) rename(v view, params renameParams) (any, error) {
	s.look(v.home) // an edit to a file that has since changed would corrupt it
	v, err := s.view(document{v.home, v.name, v.buffers[v.name]})
	if err != nil {
		return nil, err
	}
	e, _ := assist.EntryAt(v.Game, v.name, v.offset(params.Position))
	if e == nil {
		return nil, errNoEntry
	}
	g, err := assist.WithModOf(v.Game, v.name)
	if err != nil {
		return nil, err
	}
	kind := g.Content.Kind(e.Kind.Name)
	if !edit.Readable(g, kind) {
		return nil, errors.New("an error may hide some uses of the id; first fix the files that do not parse, and the manifest")
	}
	plan, err := edit.Rename(g, kind, e.ID, params.NewName, saves.Refuse)
	if err != nil {
		return nil, err
	}
	if plan.Refused {
		return nil, fmt.Errorf("the rename would add %s", someOf(xslices.Map(v.Shown(plan.Findings...), diag.Finding.String), "finding", "findings"))
	}
	changes, err := s.workspaceEdit(v.snapshot, plan.Changes)
	if err == nil && len(plan.Leftovers) > 0 {
		places := someOf(xslices.Map(plan.Leftovers, diag.Location.String), "place", "places")
		s.notify("window/showMessage", messageParams{infoMessage, doc.Quote(e.ID) + " still appears in " + places})
	}
	return changes, err
}

// someOf counts some things, and lists the first.
func someOf(items []string, one, many string) string {
	const few = 5

	list := strings.Join(items[:min(len(items), few)], "; ")
	if len(items) > few {
		list += "; …"
	}
	return phrase.Count(len(items), one, many) + ": " + list
}
