// Package baseline lets a game with old faults fail only on new ones.
//
// A baseline counts findings by what they are about: the code, the file, the
// entry, the field, the offending value and the rule. Lines, list indexes and messages are
// no part of that, so it outlives edits to the files and new releases of contentc.
//
// It holds only faults that leave the rest of the project checked and usable,
// and never one that puts players' saves at risk.
package baseline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader/diag"
)

// Name is the baseline's file, beside the manifest.
const Name = "contentc.baseline"

// A Baseline is a set of known findings.
type Baseline struct {
	file    *doc.File // nil unless it was read
	format1 bool      // it may hold records of that format
	counts  map[key]int
	lines   map[key]doc.Span
}

// Sift splits g's findings into those to report and those that are known. To the
// first it adds a warning for each record that is no longer needed.
func (b *Baseline) Sift(g *game.Game) (fresh, known []diag.Finding, err error) {
	keys, err := newKeyer(g)
	if err != nil {
		return nil, nil, err
	}
	left := maps.Clone(b.counts)
	for _, f := range g.Findings {
		k, ok := keys.of(f)
		if ok && left[k] == 0 && b.format1 {
			k = keys.inFormat1(k, f)
		}
		if ok && left[k] > 0 {
			left[k]--
			known = append(known, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	if g.LeavesOutMods() || slices.ContainsFunc(fresh, HidesOthers) {
		return fresh, known, nil
	}
	for k, n := range left {
		if n == 0 {
			continue
		}
		gone := fmt.Sprintf("this %s finding is gone; delete the line", k.code)
		if now := b.counts[k] - n; now > 0 {
			gone = fmt.Sprintf("this %s finding is down from %d to %d; lower the count", k.code, b.counts[k], now)
		}
		f := b.file.Errorf(b.lines[k], diag.StaleBaseline, `%s, or run "contentc check --write-baseline"`, gone)
		f.Severity = diag.Warning
		fresh = append(fresh, f)
	}
	return diag.Sorted(fresh), known, nil
}

// Of returns the baseline of a project that was loaded without one. While a fault
// or the choice of mods hides part of the project, it keeps the records of old, which may be nil.
func Of(g *game.Game, old *Baseline) (*Baseline, error) {
	keys, err := newKeyer(g)
	if err != nil {
		return nil, err
	}
	b := &Baseline{counts: map[key]int{}}
	for _, f := range g.Findings {
		if k, ok := keys.of(f); ok {
			b.counts[k]++
		}
	}
	if old != nil && (g.LeavesOutMods() || slices.ContainsFunc(g.Findings, HidesOthers)) {
		b.format1 = old.format1
		for k, n := range old.counts {
			b.counts[k] = max(b.counts[k], n)
		}
	}
	return b, nil
}

// Follow returns b's text before and after ids change, given their old and new
// spellings. The project g has the entries of old with the new ids, and was loaded
// without a baseline.
func (b *Baseline) Follow(old, g *game.Game, names []string) (before, after string, err error) {
	keys, err := newKeyer(g)
	if err != nil {
		return "", "", err
	}
	now := &Baseline{counts: map[key]int{}} // in either format
	for _, f := range g.Findings {
		if k, ok := keys.of(f); ok {
			now.counts[k], now.counts[keys.inFormat1(k, f)] = 1, 1
		}
	}
	var pairs []string
	// One name may hold another, so the longer is tried first.
	for _, name := range slices.Compact(slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })) {
		pairs = append(pairs, name, "\x00")
	}
	blank := strings.NewReplacer(pairs...).Replace
	blanked := func(k key) key {
		return key{k.code, blank(k.file), blank(k.entry), blank(k.path), blank(k.value), blank(k.rule)}
	}
	successors := map[key]key{}
	for _, k := range now.keys() {
		if b.counts[k] == 0 {
			successors[blanked(k)] = k
		}
	}
	checksums := map[string]string{}
	for _, k := range old.Content.Kinds {
		for i, e := range g.Content.Kind(k.Name).Entries {
			if !e.HasID {
				checksums[nameOf(k.Entries[i])] = nameOf(e)
			}
		}
	}
	next := &Baseline{format1: b.format1, counts: map[key]int{}}
	for k, n := range b.counts {
		k.entry = cmp.Or(checksums[k.entry], k.entry)
		if successor, ok := successors[blanked(k)]; ok && now.counts[k] == 0 {
			k = successor
		}
		next.counts[k] += n
	}
	if maps.Equal(next.counts, b.counts) {
		return b.file.Source, b.file.Source, nil
	}
	return b.file.Source, next.Text(b), nil
}

// HidesOthers reports whether a finding may have kept others from being found.
func HidesOthers(f diag.Finding) bool {
	return f.Severity == diag.Error && slices.Contains([]diag.Code{diag.Syntax, diag.Manifest, diag.NoFiles, diag.Limit, diag.UnusedPath}, f.Code)
}
