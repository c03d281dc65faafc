package edit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/saves"
)

// renames returns the rename in each stack that has the layer which defines the id.
// The first is in the lowest of them.
func renames(g *game.Game, kind, from, to string, collide saves.Collide) ([]*rename, error) {
	home, err := definingLayer(g, kind, from)
	if home == nil && err == nil {
		home, _ = definingLayer(g, kind, to)
	} else if home != nil && home.Foreign() {
		err = fmt.Errorf("the %s %s belongs to %s, which is outside this project and is never changed", kind, doc.Quote(from), home)
	}
	if err != nil {
		return nil, err
	}
	var all []*rename
	edits := textEdits{}
	for _, stack := range g.Stacks() {
		if content := stack.Content; slices.Contains(content.Stack, cmp.Or(home, content.Manifest.Base)) {
			k := content.Kind(kind)
			all = append(all, &rename{Game: g, Content: content, kind: k, from: from, to: to, collide: collide, entry: cmp.Or(k.Named(from), k.Removal(from)), edits: edits})
		}
	}
	slices.SortStableFunc(all, func(a, b *rename) int { return len(a.Content.Stack) - len(b.Content.Stack) })
	return all, nil
}

// definingLayer returns the layer that brings an id into the game, or nil. Mods that know
// nothing of each other may each have one, and then the stack that is picked decides.
func definingLayer(g *game.Game, kind, id string) (home *manifest.Layer, err error) {
	for i, stack := range g.Stacks() {
		k := stack.Content.Kind(kind)
		first := k.Named(id)
		if at := slices.IndexFunc(k.Written, func(w *project.Entry) bool { return w.ID == id }); at >= 0 {
			first = k.Written[at]
		}
		if first == nil || slices.Contains(k.Missed, first) {
			continue
		}
		switch layer := stack.Content.Manifest.LayerOf(first.Value.Doc().Name); {
		case i == 0:
			return layer, nil
		case home != nil && home != layer:
			return nil, fmt.Errorf("%s and %s each have their own %s %s; say which with --mod", home, layer, kind, doc.Quote(id))
		default:
			home = layer
		}
	}
	return home, nil
}
