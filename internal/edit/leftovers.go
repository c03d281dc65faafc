package edit

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/check/baseline"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/gen/output"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/internal/saves/lock"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/loader/diag"
)

// leftovers finds ids as whole words, and short names as whole values, in the text
// files that people keep up by hand. It passes over the places known to mean another
// entry. The list is advice, so a file that cannot be read is passed over too.
func leftovers(g *game.Game, ids, shortNames []string) ([]diag.Location, error) {
	names, err := handWritten(g)
	if err != nil {
		return nil, err
	}
	sought := slices.Concat(ids, shortNames)
	others := xslices.Map(sought, func(id string) map[place]bool { return namesakes(g, id) })
	encodings := map[string]string{}
	for _, stack := range g.Stacks() {
		for e := range stack.Content.AsWritten() {
			if label := e.Kind.Setting.Encoding; label != "" {
				encodings[e.Value.Doc().Name] = label
			}
		}
	}
	return par.Collect(names, func(run []string) (found []diag.Location) {
		for _, name := range run {
			file := doc.NewFile(name, readText(g.Content.FS, name))
			if label := encodings[name]; label != "" || files.IsUTF16(file.Source) {
				_ = files.Decode(file, label) // what it cannot decode is no part of a word
			}
			var spans []doc.Span
			for i, word := range sought {
				spans = append(spans, slices.DeleteFunc(words(file.Source, word), func(at doc.Span) bool {
					return others[i][place{name, at.Start}] || i >= len(ids) && !isWholeValue(file.Source, at)
				})...)
			}
			slices.SortFunc(spans, func(a, b doc.Span) int { return cmp.Compare(a.Start, b.Start) })
			found = append(found, xslices.Map(slices.Compact(spans), file.Locate)...)
		}
		return found
	}), nil
}

// lostNames returns the short names that an engine's file has before it moves, and not after.
func (r *rename) lostNames() []string {
	e := check.EngineNamed(r.Content.Manifest.Engine.Text())
	if e == nil || r.kind != r.Content.EngineFiles {
		return nil
	}
	kept := e.ShortNames(r.to)
	return slices.DeleteFunc(e.ShortNames(r.from), func(name string) bool { return slices.Contains(kept, name) })
}

// isWholeValue reports whether a span is all of a quoted string, or of a YAML value.
func isWholeValue(text string, at doc.Span) bool {
	before, after := text[:at.Start], text[at.End:]
	between := func(left, right string) bool {
		return strings.HasSuffix(before, left) && strings.HasPrefix(after, right)
	}
	endsLine := after == "" || after[0] == '\n' || after[0] == '\r'
	return between(`"`, `"`) || between("'", "'") || endsLine && (between(": ", "") || between("- ", ""))
}

// handWritten returns a project's files, less the hidden ones, those that must
// keep old ids, its checks, whose every id is a symbol, and those that contentc or
// Godot's importer is known by their names to have written.
func handWritten(g *game.Game) (names []string, err error) {
	fsys := g.Content.FS
	inSaves, err := g.SaveFiles()
	passOver := map[string]bool{}
	for _, top := range g.Tests {
		passOver[top.Doc().Name] = true
	}
	noteBuilt := func(folder string) (skip bool) {
		for _, name := range output.Recorded(fsys, folder) {
			passOver[name] = true
		}
		return false
	}
	for name, unlisted := range files.Walk(fsys, ".", noteBuilt) {
		info, err := fs.Lstat(fsys, name)
		if base := path.Base(name); unlisted == nil && err == nil && info.Mode().IsRegular() && !passOver[name] && !inSaves(name) &&
			base != lock.Name && base != baseline.Name && !saves.IsBackup(name) && path.Ext(name) != ".import" {
			names = append(names, name)
		}
	}
	return names, err
}

type place struct {
	file   string
	offset int
}

// namesakes returns where the id is all or part of some entry's id, as that is
// defined or referred to. An entry of that very name that nothing refers to may
// be a reference itself, as in a table of spawns, and is not among them.
func namesakes(g *game.Game, id string) map[place]bool {
	places := map[place]bool{}
	for _, stack := range g.Stacks() {
		addNamesakes(places, stack.Content.Symbols, id)
	}
	return places
}

func addNamesakes(places map[place]bool, symbols *project.Symbols, id string) {
	for o := range symbols.All() {
		if o.Class != project.EntryClass || !o.At.Exists() || o.Implied || o.Role == project.InField && symbols.Entry(o.Symbol) == nil {
			continue
		}
		if o.Name == id && !doc.IsNumber(id) && len(symbols.Of(o.Symbol)) == 1 {
			continue
		}
		within, _ := o.Span()
		for _, at := range words(o.At.Doc().Source[within.Start:within.End], id) {
			places[place{o.At.Doc().Name, within.Start + at.Start}] = true
		}
	}
}

// readText returns a file's text, or "" if it is a report or binary: as for git,
// one with a zero byte near its start, unless it is UTF-16.
func readText(fsys fs.FS, name string) string {
	const probe = 8000

	f, err := fsys.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	var text strings.Builder
	_, err = io.CopyN(&text, f, probe)
	if head := text.String(); strings.Contains(head, "\x00") && !files.IsUTF16(head) || strings.Contains(head, workspace.ReportMark) {
		return ""
	}
	if err == nil {
		_, _ = io.CopyN(&text, f, doc.MaxSize-probe)
	}
	return text.String()
}

// words returns the places where word stands with no letter, digit or "_" beside it.
func words(text, word string) (found []doc.Span) {
	inWord := func(r rune, _ int) bool {
		return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		at := doc.Span{Start: from + i, End: from + i + len(word)}
		if from = at.Start + 1; !inWord(utf8.DecodeLastRuneInString(text[:at.Start])) && !inWord(utf8.DecodeRuneInString(text[at.End:])) {
			found = append(found, at)
		}
	}
	return found
}
