package adopt

import (
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
)

const (
	savesReason    = `players' saves are not content; to check them, add "saves" to ` + files.ManifestName
	fixturesReason = "test data is not content"
)

// dropSavesAndTests separates the content from players' saves and the data of tests, which
// look like it. A folder that is left out whole is one skip, and saves come first.
func dropSavesAndTests(found []*file, all []string) ([]*file, []Skip) {
	var skipped, fixtures []Skip
	coded, kept := foldersWithCode(all), map[*file]bool{}
	for _, folder := range xslices.GroupBy(found, (*file).dir) {
		dir := folder[0].dir()
		if holdsSaves(folder) {
			skipped = append(skipped, Skip{dir, savesReason})
			continue
		}
		tests := testFolder(dir, coded)
		for _, f := range folder {
			switch {
			case isSaveName(f.stem()) && hasVersion(f.root):
				skipped = append(skipped, Skip{f.Name, savesReason})
			case tests == "":
				kept[f] = true
			case !slices.Contains(fixtures, Skip{tests, fixturesReason}):
				fixtures = append(fixtures, Skip{tests, fixturesReason})
			}
		}
	}
	return xslices.Filter(found, func(f *file) bool { return kept[f] }), append(skipped, fixtures...)
}

// holdsSaves reports whether the files of one folder are saves. The folder's name
// is not enough, since "saves" may also be saving throws.
func holdsSaves(folder []*file) bool {
	return slices.ContainsFunc(strings.Split(folder[0].dir(), "/"), isSaveName) && 2*xslices.Count(folder, func(f *file) bool {
		return hasVersion(f.root) || isSaveName(f.stem()) || slices.Equal(naming.Words(f.stem()), []string{"slot"})
	}) >= len(folder)
}

// isSaveName reports whether a name says "save" and little else, as SaveGames
// and quick_save_2 do, and save_points does not.
func isSaveName(name string) bool {
	const (
		saves  = "save saves saved savegame savegames savefile savefiles savedata autosave autosaves quicksave quicksaves"
		others = "game games file files data slot slots auto quick player user sample samples example test old legacy v"
	)
	parts := slices.DeleteFunc(naming.Words(name), func(word string) bool { return naming.Among(word, others) })
	return len(parts) == 1 && naming.Among(parts[0], saves)
}

// hasVersion reports whether a document gives a version, at its top or in a header.
func hasVersion(root doc.Value) bool {
	isVersion := func(v doc.Value) bool {
		parts := naming.Words(v.Key().Text())
		return len(parts) > 0 && naming.Among(parts[len(parts)-1], "version ver v")
	}
	return root.Kind() == doc.Object && slices.ContainsFunc(children(root), func(v doc.Value) bool {
		return isVersion(v) || slices.ContainsFunc(children(v), isVersion)
	})
}

// testFolder returns the folder of tests that dir is or lies in, or "". A game
// may have tests of skill, so below the top the plural
// counts only with code or fixtures inside.
func testFolder(dir string, coded map[string]bool) string {
	steps := strings.Split(dir, "/")
	for i, step := range steps {
		here, name := path.Join(steps[:i+1]...), strings.Join(naming.Words(step), "")
		fixtures := i+1 < len(steps) && strings.EqualFold(steps[i+1], "fixtures")
		if naming.Among(name, "testdata testfixtures") || naming.Among(step, "__tests__ __fixtures__") ||
			name == "test" && (i == 0 || !holdsMods(steps[i-1])) || name == "tests" && (i == 0 || coded[here] || fixtures) || name == "spec" && fixtures {
			return here
		}
	}
	return ""
}

// foldersWithCode returns the folders that have source code in or below them.
func foldersWithCode(names []string) map[string]bool {
	coded := map[string]bool{}
	for _, name := range names {
		if naming.Among(extension(name), ".gd .cs .go .py .js .ts .rs .c .cpp .java .kt") {
			for dir := path.Dir(name); !coded[dir]; dir = path.Dir(dir) {
				coded[dir] = true
			}
		}
	}
	return coded
}
