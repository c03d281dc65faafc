// Package bundle compiles a game into content.json, the one file that an engine
// loads.
//
// The bundle depends on what the sources say and not on how they are laid out:
// it is written from the document tree, in file order, with no map iteration,
// clock or float on the way. It has one value a line, so that it diffs well.
package bundle

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/jsonout"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/gen"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/translation"
	"github.com/contentc/contentc/loader/diag"
)

// Format is the version of the bundle's layout.
const Format = 1

// Build returns content.json for a game with no errors, and the hash that it
// holds: the SHA-256, in hex, of the compact JSON of all its other members.
func Build(g *game.Game) (data []byte, hash string, err error) {
	constants, err := constants(g)
	if err != nil {
		return nil, "", fmt.Errorf("cannot write the constants: %w", err)
	}
	members := jsonout.Object{}.With("format", Format)
	if g.Saves != nil {
		members = members.With("save_version", jsonout.Raw(g.Saves.Current().JSON()))
	}
	members = members.With("constants", constants).With("entries", entries(g)).With("carries", carries(g.Content))
	if own := ownTexts(g.Content); len(own) > 0 {
		members = members.With("texts", own)
	}
	sum := sha256.Sum256(jsonout.Compact(members))
	hash = hex.EncodeToString(sum[:])
	members = slices.Insert(members, 1, jsonout.Member{Key: "hash", Value: hash})

	var out bytes.Buffer
	if err := json.Indent(&out, jsonout.Compact(members), "", "\t"); err != nil {
		return nil, "", fmt.Errorf("cannot write the bundle: %w", err)
	}
	return append(out.Bytes(), '\n'), hash, nil
}

func constants(g *game.Game) (jsonout.Raw, error) {
	table, err := g.Calc.Constants.Value()
	if err != nil {
		return nil, err
	}
	return table.AppendJSON(nil)
}

func entries(g *game.Game) (kinds jsonout.Object) {
	encode := func(e *project.Entry) any { return jsonout.Raw(e.JSON()) }
	if slices.ContainsFunc(g.Baselined, func(f diag.Finding) bool { return f.Code == diag.DuplicateKey }) {
		encode = func(e *project.Entry) any { return withoutRepeats(e, e.Value) }
	}
	for _, k := range g.Content.DataKinds() {
		if k.Setting.ID.From == manifest.NoID {
			kinds = kinds.With(k.Name, xslices.Map(k.Entries, encode))
			continue
		}
		var byID jsonout.Object
		for _, e := range xslices.Filter(k.Entries, gen.IsBuilt) {
			byID = byID.With(e.ID, encode(e))
		}
		if k.Translations != nil {
			for _, key := range xslices.Filter(k.Translations.Keys, (*translation.Key).IsForeign) {
				byID = byID.With(key.ID, jsonout.Raw(key.Value.AppendJSON(nil, nil)))
			}
		}
		kinds = kinds.With(k.Name, byID)
	}
	return kinds
}

// ownTexts returns, by kind, id and key, the translations that entries share but
// fill in differently.
func ownTexts(content *project.Project) (kinds jsonout.Object) {
	for _, k := range content.Kinds {
		var users jsonout.Object
		for i, e := range k.Entries {
			var texts jsonout.Object
			for _, same := range xslices.GroupBy(e.Keyed, func(t project.KeyedText) string { return t.Key.ID }) {
				if key := same[0].Key; !e.FillsInAlike(key) {
					texts = texts.With(key.ID, jsonout.Raw(e.JSONOf(key.Value)))
				}
			}
			if len(texts) > 0 && gen.IsBuilt(e) {
				users = users.With(cmp.Or(e.ID, strconv.Itoa(i)), texts)
			}
		}
		if len(users) > 0 {
			kinds = kinds.With(k.Name, users)
		}
	}
	return kinds
}

// withoutRepeats returns a part of an entry with only the first of any repeated
// key. That is the one which contentc reads, and engines do not agree on it.
func withoutRepeats(e *project.Entry, v doc.Value) any {
	switch v.Kind() {
	case doc.List:
		return xslices.Map(slices.Collect(v.Children()), func(item doc.Value) any { return withoutRepeats(e, item) })
	case doc.Object:
		var members jsonout.Object
		for key, value := range v.Members() {
			if v.Get(key) == value {
				members = members.With(e.Filled(value.Key()), withoutRepeats(e, value))
			}
		}
		return members
	case doc.String:
		return e.Filled(v)
	default:
		return jsonout.Raw(v.AppendJSON(nil, nil))
	}
}

func carries(content *project.Project) (kinds jsonout.Object) {
	for _, k := range content.DataKinds() {
		var carriers jsonout.Object
		for _, e := range k.Entries {
			if items := carried(e); e.HasID && gen.IsBuilt(e) && len(items) > 0 {
				carriers = carriers.With(e.ID, items)
			}
		}
		if len(carriers) > 0 {
			kinds = kinds.With(k.Name, carriers)
		}
	}
	return kinds
}

// carried returns what comes directly with an entry, as calc.Expand reads it.
func carried(e *project.Entry) (items []any) {
	for r := range e.ReferencesAt(e.Kind.Setting.Carries) {
		if r.To == nil {
			continue
		}
		item := jsonout.Object{}.With("kind", r.To.Kind.Name).With("id", r.To.ID)
		if rank, err := r.At.Member().Num(); err == nil && r.At.IsKey() {
			item = item.With("rank", jsonout.Raw(rank.JSON()))
		}
		items = append(items, item)
	}
	return items
}
