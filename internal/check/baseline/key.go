package baseline

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// A key is what a finding is about. Its meaning is part of the file's format.
type key struct {
	code                           diag.Code
	file, entry, path, value, rule string
}

// A keyer gives the keys of one project's findings.
type keyer struct {
	game    *game.Game
	owners  project.Owners
	inSaves func(file string) bool
}

func newKeyer(g *game.Game) (keyer, error) {
	inSaves, err := g.SaveFiles()
	return keyer{g, g.Owners(), inSaves}, err
}

// of returns a finding's key, unless it cannot be baselined.
func (x keyer) of(f diag.Finding) (k key, ok bool) {
	v, _ := doc.SubjectOf(f)
	e := x.owners.Of(v)
	switch f.Code {
	case diag.Rule, diag.TextDrift, diag.Translation, diag.Example, diag.Meta, diag.Unused, diag.Conflict:
	case diag.Cycle:
		if f.Subject.Rule != "acyclic" { // any other leaves something uncompiled
			return k, false
		}
	case diag.UnusedPath, diag.Unpicked, diag.DuplicateKey, diag.DuplicateID, diag.MissingID, diag.UnknownField, diag.Schema, diag.UnknownRef:
		if f.Severity == diag.Error && (HidesOthers(f) || !x.owners.InContent(v) || e != nil && isCompiled(x.game, e, v.PathFrom(x.owners.TopOf(v)))) {
			return k, false
		}
	default:
		return k, false
	}
	k = key{code: f.Code, file: f.File, path: withoutIndexes(f.Path), value: abridge(offender(f)), rule: abridge(f.Subject.Rule)}
	if e != nil {
		k.entry = nameOf(e)
		if first := e.First().Value; len(e.Written) > 1 && v.Kind() >= doc.List && f.Code != diag.Conflict {
			// A finding about a merged value stands at the last mod to patch it, but may be older.
			if path := v.PathFrom(x.owners.TopOf(v)); path.First(e.Value).Invented() && path.First(first).Exists() {
				k.file = first.Doc().Name
			}
		}
	}
	return k, !x.inSaves(f.File)
}

// nameOf returns an entry's id, or else a checksum: then only its content distinguishes it
// from its neighbours.
func nameOf(e *project.Entry) string {
	if e.HasID {
		return e.ID
	}
	return fmt.Sprintf("#%.4x", sha256.Sum256(e.Value.AppendJSON(nil, nil)))
}

// inFormat1 returns a finding's key as format 1 has it: with no rule, no entry
// but by its id, and a value only where that stands plainly in a file of entries.
func (x keyer) inFormat1(k key, f diag.Finding) key {
	v, _ := doc.SubjectOf(f)
	if e := x.owners.Of(v); e != nil {
		k.entry = e.ID
	}
	if k.rule = ""; !x.owners.InContent(v) || f.Code == diag.TextDrift && f.Excerpt.Marked != k.value {
		k.value = ""
	}
	return k
}

// isCompiled reports whether a path in e is in a modifier or in the data of fights,
// which would be left out or half made if a fault in them were skipped.
func isCompiled(g *game.Game, e *project.Entry, at doc.Path) bool {
	return g.Content.Manifest.Fights.Uses(e.Kind.Name) ||
		slices.ContainsFunc(e.Kind.Setting.Modifiers, func(p manifest.Path) bool { return len(at.Steps) > 0 && p.Overlaps(at) })
}

// offender returns the scalar that a finding is about. A key is in the path
// already, and a list or an object may change without the fault changing.
func offender(f diag.Finding) string {
	switch v, part := doc.SubjectOf(f); {
	case v.IsKey(), f.Code == diag.TextDrift && part == doc.Span{End: len(v.Text())}:
		return ""
	case f.Code == diag.TextDrift:
		return v.Text()[part.Start:part.End]
	case v.Kind() == doc.Number:
		id, _ := v.ID()
		return id
	default:
		return v.Text()
	}
}

func abridge(value string) string {
	const most = 60
	if len(value) <= most {
		return value
	}
	return fmt.Sprintf("%s%.4x", doc.Shorten(value, most), sha256.Sum256([]byte(value)))
}

func withoutIndexes(path string) string {
	p, err := doc.ParsePath(path)
	if err != nil {
		return path
	}
	return p.AnyIndex().String()
}
