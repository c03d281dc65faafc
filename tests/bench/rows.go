package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A row compares a command of contentc with another.
type row struct {
	name, work, against string
	target              target
	prepare             func(*workshop) (ours, other job, err error)
}

var allRows = []row{
	{"classes", "10,000 classes: schema, references and rules", "Sourcemeta, schema alone", target{time: 0.33, mebibytes: 100}, classesRow},
	{"scale", "100,000 classes", "10,000 classes", target{time: 12, memory: 12}, scaleRow},
	{"content", "`check content`", "Sourcemeta, its ten classes", target{time: 2.5}, contentRow},
	{"staged", "`check --staged`, 10,000 files", "plain `check`", target{time: 3}, stagedRow},
	{"unknown", "10,000 unknown references among 100,000 ids", "the clean run", target{time: 3}, unknownRow},
	{"fix", "`check --fix`, 14 faults in 10,000 classes", "plain `check`", target{time: 3}, fixRow},
	{"diff", "`diff`, 14 changes in 10,000 classes", "plain `check`", target{time: 3}, diffRow},
	{"constant", "`diff --runs 0`, one constant of the ten-class game", "plain `check`", target{time: 3}, constantRow},
	{"files", "100,000 files that are never opened", "listing them", target{time: 2}, filesRow},
	{"godot", "a Godot game of 3,000 files", "`grep -r res://`", target{time: 3}, godotRow},
	{"parents", "10,000 units with parents", "the same, with no inheritance", target{time: 1.5}, parentsRow},
	{"mods", "those units and 200 mods", "the units alone", target{time: 50}, modsRow},
	{"save", "a 50 MB save with 100,000 renamed ids", "`encoding/json`, in and out", target{time: 1}, saveRow},
	{"findings", "the editor: findings after an edit, 10,000 classes", "a cold `check`", target{time: 0.2}, keystrokeRow(misspell)},
	{"completion", "the editor: completion in a file that does not parse", "a cold `check`", target{time: 0.05}, keystrokeRow(complete)},
	{"typing", "the editor: 10,000 edits", "1,000 edits", target{memory: 1.2}, typingRow},
	{"start", "`check` of one class", "a build with no server", target{extra: 1}, startRow},
	{"ss14", "Space Station 14, with inheritance, files and translations", "the YAML library, one core", target{time: 1}, stationRow},
	{"ss14-init", "the same game, as `init` sets it up", "the YAML library, one core", target{}, adoptedRow},
	{"workbook", "a workbook of 100,000 rows", "excelize's row reader", target{time: 1}, workbookRow},
	growthRow("wide", "a CSV file of 10,000 rows of 1,000 digits", wideList, 10_000, 35),
	growthRow("yaml", "100,000 entries in one YAML file", yamlList, 100_000, 50),
	growthRow("anchors", "the same, with an anchor", anchoredList, 100_000, 50),
	growthRow("json", "100,000 entries in JSON", jsonList, 100_000, 0),
	growthRow("csv", "100,000 entries in CSV", csvList, 100_000, 0),
	growthRow("xlsx", "100,000 entries in a workbook", workbook, 100_000, 0),
	growthRow("tres", "100,000 entries in a Godot resource", tresList, 100_000, 0),
	growthRow("unity", "100,000 entries in a Unity asset", unityList, 100_000, 0),
	growthRow("po", "100,000 gettext messages", poList, 100_000, 0),
	growthRow("fluent", "100,000 Fluent messages", fluentList, 100_000, 0),
}

var (
	small = game{classes: 10_000, skills: 200}
	large = game{classes: 100_000, skills: 200}
)

func rowNames() (names []string) {
	for _, r := range allRows {
		names = append(names, r.name)
	}
	return names
}

func pickRows(list string) (rows []row, err error) {
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(rowNames(), name)
		if i < 0 {
			return nil, fmt.Errorf("no row %q; the rows are %s", name, strings.Join(rowNames(), ", "))
		}
		rows = append(rows, allRows[i])
	}
	return rows, nil
}

// classesRow checks files of about 600 bytes under the schema and the five rules of the
// ten-class game, with ten references in each.
func classesRow(w *workshop) (ours, other job, err error) {
	if ours, err = w.check("small", small); err == nil {
		other, err = w.validate(ours.dir)
	}
	return ours, other, err
}

func scaleRow(w *workshop) (ours, other job, err error) {
	if ours, err = w.check("large", large); err == nil {
		other, err = w.check("small", small)
	}
	return ours, other, err
}

// contentRow checks the whole ten-class game. The peer checks only its ten class files.
func contentRow(w *workshop) (ours, other job, err error) {
	const repeat = 10 // a few milliseconds are mostly noise

	ours = job{dir: w.module, args: []string{w.contentc, "check", "content"}, repeat: repeat}
	other, err = w.validate(filepath.Join(w.module, "content"))
	other.repeat = repeat
	return ours, other, err
}

// stagedRow checks the classes once all are added to a git index.
func stagedRow(w *workshop) (ours, other job, err error) {
	if other, err = w.check("small", small); err != nil {
		return ours, other, err
	}
	ours = other
	ours.args = []string{w.contentc, "check", "--staged"}
	if _, err = output(ours.dir, "git", "init", "--quiet"); err == nil {
		_, err = output(ours.dir, "git", "add", ".")
	}
	return ours, other, err
}

// unknownRow has a misspelt skill in each class. Every finding is printed, and the first
// 200 names get a suggestion.
func unknownRow(w *workshop) (ours, other job, err error) {
	if other, err = w.check("clean", game{classes: 10_000, skills: 100_000}); err == nil {
		ours, err = w.check("misspelt", game{classes: 10_000, skills: 100_000, misspelt: true})
	}
	ours.status, ours.says = 1, "10,000 errors"
	return ours, other, err
}

// fixRow has references in the wrong letter case, which are put back before each run.
func fixRow(w *workshop) (ours, other job, err error) {
	const faults = 14

	ours, err = w.check("fixed", small)
	dir := ours.dir
	ours.before = func() error { return capitalize(dir, faults) }
	other = ours
	other.status, other.says = 1, fmt.Sprint(faults, " errors")
	ours.args = []string{w.contentc, "check", "--fix"}
	return ours, other, err
}

// filesRow checks empty images in 1,000 folders, and one reference. The peer is fs.WalkDir.
func filesRow(w *workshop) (ours, other job, err error) {
	dir, err := w.folder("art", writeArtGame)
	if err != nil {
		return ours, other, err
	}
	ours = job{dir: dir, args: []string{w.contentc, "check"}, says: "100,001 entries"}
	other, err = peerJob(dir, "list", "art", "100000 files")
	return ours, other, err
}

// parentsRow checks 1,000 JSON files with a schema, two references and a rule. Each parent
// has ten children, with a deep merge of stats and a keyed one of components.
func parentsRow(w *workshop) (ours, other job, err error) {
	if ours, err = w.checkFamily("heirs", family{inherits: true}); err == nil {
		other, err = w.checkFamily("strangers", family{})
	}
	return ours, other, err
}

// modsRow adds mods that each patch ten units and add ten.
func modsRow(w *workshop) (ours, other job, err error) {
	if ours, err = w.checkFamily("mods", family{inherits: true, mods: 200}); err == nil {
		other, err = w.checkFamily("heirs", family{inherits: true})
	}
	ours.once = true
	return ours, other, err
}

// saveRow renames the class of each party member and checks the result's references. The
// peer decodes the file into any and encodes it again. Both write to a pipe.
func saveRow(w *workshop) (ours, other job, err error) {
	dir, err := w.folder("save", writeSaveGame)
	if err != nil {
		return ours, other, err
	}
	ours = job{dir: dir, args: []string{w.contentc, "migrate", "--output", "-", saveName}, says: `"class":"mage"`}
	other, err = peerJob(dir, "recode", saveName, `"class":"wizard"`)
	return ours, other, err
}
