package suite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/suite"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

// outcome returns what comes of a file of checks on a small game: its findings, or
// else its failures, each after its line.
func outcome(t *testing.T, file string) (lines []string) {
	t.Helper()
	g := gametest.Load(t, testkit.Folder(map[string]string{
		"contentc.json": `{"format": 1, "tests": "t.yaml", "formulas": "formulas.json", "constants": "numbers.yaml",
			"fights": {"rules": "rules.json", "actors": "actor", "actions": "action"},
			"saves": {"oldest": 1, "refs": {"bag[*]": "item"}},
			"kinds": {
				"actor": {"files": "fight.json", "entries": "actors[*]"},
				"action": {"files": "fight.json", "entries": "actions[*]"},
				"unit": {"files": "units.rul", "syntax": "yaml", "inherit": {"parent": "parent"}},
				"item": {"files": "items.csv"}}}`,
		"formulas.json":     `{"same": {"inputs": {"n": {}}, "steps": [{"label": "Start", "set": "n"}]}}`,
		"rules.json":        `{"pools": {"health": {"max": 100, "vital": true}}}`,
		"fight.json":        `{"actors": [{"id": "a", "actions": ["hit"]}], "actions": [{"id": "hit", "recovery": 1, "effects": [{"hit": "health", "amount": 1}]}, {"id": "never", "when": "false", "recovery": 1, "effects": []}]}`,
		"units.rul":         "- {id: base, health: 5, tags: [a], share: 0.25}\n- {id: orc, parent: base, speed: 2}\n- {id: elf, parent: base}\n",
		"numbers.yaml":      "bow: {range: 3, cost: [1, 2]}\n",
		"items.csv":         "id,price\naxe,5\n",
		"migrations/2.json": `{"to": 2, "steps": [{"move": "coin", "to": "coins"}]}`,
		"t.yaml":            file,
	}))
	findings := g.Findings
	if len(findings) == 0 {
		for _, f := range check.NewRunner(g).Run(suite.Checks(g, "")) {
			if f != nil {
				findings = append(findings, f.Finding)
			}
		}
	}
	for _, f := range findings {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%d: %s; %s", f.Line, f.Message, f.Suggestion), "; "))
	}
	return lines
}

// A claim is the steps of one check, whose first is on line 3, and its one fault, if any.
type claim struct {
	steps []string
	fault string
}

func try(t *testing.T, claims ...claim) {
	t.Helper()
	for _, c := range claims {
		file := "checks:\n  c:\n    - " + strings.Join(c.steps, "\n    - ") + "\n"
		testkit.Equal(t, c.fault, strings.Join(outcome(t, file), "\n"), file)
	}
}

func steps(all ...string) []string { return all }

const teams = "teams: {a: {hero: []}, b: {foe: []}}"

func TestEveryStepIsHeldToSomething(t *testing.T) {
	try(t,
		claim{steps(teams, "do: hero hit foe", "expect"), `5: "expect" needs a colon and a value after it`},
		claim{steps("findings"), `3: "findings" needs a colon and a value after it`},
		claim{steps(teams, "expect: {hits: []}", "do: hero hit foe", "wait: 1"), `5: nothing is expected after this step, so what it does is not checked`},
		claim{steps(teams, `set: {hero: ""}`, "expect: {hits: []}"), `4: expected NAME=VALUE, found nothing`},
		claim{steps("{formula: same n=1 n=2, is: 2}"), `3: the input "n" is given twice`},
		claim{steps("{migrate: {version: 0}, at: bag, refused: save-version}"), `3: a save that is refused has no result, so this cannot go with "is" or "at"`},
		claim{steps(`{migrate: {version: 2, bag: [net]}, refused: ""}`), `3: c: expected [], got [no item "net" [unknown-ref]]`},
	)
	testkit.Equal(t, []string{"3: this check expects nothing, so it cannot fail"}, outcome(t, "setup: [{formula: same n=1, is: 1}]\nchecks:\n  c: []\n"))
}

func TestAFileMayBeCommentedOut(t *testing.T) {
	testkit.Equal(t, nil, outcome(t, "# checks:\n"))
}

func TestAMisspeltPathIsNotAnAbsentValue(t *testing.T) {
	try(t,
		claim{steps("{field: unit:orc helth, is: null}"), `3: there is nothing at "helth"; health`},
		claim{steps(`{field: "unit:orc tgas[*]", is: []}`), `3: there is nothing at "tgas[*]"; tags[*]`},
		claim{steps(`{field: "units.rul [2].sped", is: null}`), ``}, // that item has nothing like it
		claim{steps(`{field: "units.rul [1].sped", is: null}`), `3: there is nothing at "[1].sped"; [1].speed`},
		claim{steps("{field: unit:elf speed, is: null}"), ``},
		claim{steps("patch: {unit:elf+: {speeds: 3}}", "{field: unit:elf speeds, is: 3}"), ``},
		claim{steps("{migrate: {version: 1, coin: 3}, at: coin, is: null}"), ``},
		claim{steps("{migrate: {version: 1, party: [3]}, at: prty, is: null}"), `3: c: the save has nothing at "prty", before or after; did you mean "party"?`},
	)
}

func TestNumbersAreWrittenAlikeInEveryExpectation(t *testing.T) {
	try(t,
		claim{steps("{field: unit:orc share, is: 25%}", "{field: unit:orc share, is: 1/4}", "{field: unit:orc share, is: ~0.3}"), ``},
		claim{steps("{field: unit:orc share, is: ~0.2}"), `3: c: expected "~0.2", got 0.25`},
		claim{steps(`{field: unit:orc share, is: "0.25"}`), `3: c: expected "0.25", got 0.25`},
		claim{steps("{formula: same n=1/3, is: ~33.3%}", "{formula: same n=-2.5, is: ~-3}"), ``},
		claim{steps("{formula: same n=1.85, is: ~1.8}"), `3: c: expected ~1.8, got 1.85`},
		claim{steps("{formula: same n=2, is: [2]}"), `3: expected a number, found a list`},
	)
}

func TestAPatchChangesWhatItNamesOrIsRefused(t *testing.T) {
	const lost = "4: an earlier patch replaces what this one changes; make the change in that one"
	try(t,
		claim{steps("patch: {item:axe price: 7}", "patch: {item:axe price: 8}", "{field: item:axe price, is: 8}"), ``},
		claim{steps("patch: {unit:base tags+: b}", "patch: {unit:base tags: [c]}", "{field: unit:orc tags, is: [c]}"), ``},
		claim{steps("patch: {unit:base tags: [c]}", "patch: {unit:base tags+: b}", "findings: []"), lost},
		claim{steps("patch: {unit:base tags: [c]}", `patch: {"units.rul [0].tags[0]": b}`, "findings: []"), lost},
		claim{steps("patch: {unit:orc speed: 3, unit:orc+: {health: 9}}", "{field: unit:orc health, is: 9}", "{field: unit:elf health, is: 5}"), ``},
		claim{steps("patch: {unit:orc tags+: b}", "findings: []"),
			`3: this value is inherited, so a patch would change the parent too; patch the parent, or give this one its own with "unit:orc+"`},
		claim{steps("patch: {unit:orc health: 8}", "patch: {unit:orc health: 9}", "{field: unit:orc health, is: 9}", "{field: unit:elf health, is: 5}"), ``},
		claim{steps(`patch: {"units.rul [0].health": 9}`, "{field: unit:elf health, is: 9}"), ``},
	)
}

func TestATurnThatCannotBeGivenIsAFailure(t *testing.T) {
	try(t,
		claim{steps(teams, "set: {hero: health=0}", "do: hero hit foe", "expect: {hits: []}"), `5: c: hero is down, and cannot take a turn`},
		claim{steps(teams, "set: {foe: health=0}", "do: hero hit foe", "expect: {hits: []}"), `5: c: the fight is over, so hero cannot take a turn`},
		claim{steps(teams, "do: hero never foe", "expect: {hits: []}"), `4: c: hero cannot use never now; if that is expected, write "cannot" instead of "do"`},
		claim{steps(teams, "cannot: hero never foe"), ``},
		claim{steps(teams, "cannot: hero hit foe"), `4: c: hero can use hit now`},
	)
}

func TestAFieldOfTheConstantsFileSeesAPatchOfTheConstant(t *testing.T) {
	try(t,
		claim{steps("patch: {const.bow.range: 5}", "{field: numbers.yaml bow.range, is: 3}"), `4: c: expected 3, got 5`},
		claim{steps(`patch: {const.bow.range: 5, "const.bow.cost[1]": 7}`, "patch: {const.bow.range: 6}", "{field: numbers.yaml bow, is: {range: 6, cost: [1, 7]}}"), ``},
		claim{steps(`patch: {const.bow.range: 5, "numbers.yaml bow+": {aim: 1}}`, "{field: numbers.yaml bow, is: {range: 5, cost: [1, 2], aim: 1}}"), ``},
	)
}

func TestASaveThatStaysWithoutAVersionIsComparedWhole(t *testing.T) {
	checks, _ := gametest.RunSuite(t, testkit.Folder(map[string]string{
		"contentc.json": `{"format": 1, "tests": "t.yaml", "saves": {"unversioned": 1}}`,
		"t.yaml":        "checks:\n  c:\n    - {migrate: {coins: 3}, is: {coins: 3}}\n",
	}))
	testkit.Equal(t, 1, checks)
}
