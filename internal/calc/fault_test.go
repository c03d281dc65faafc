package calc_test

import (
	"testing"

	"github.com/contentc/contentc/internal/testkit"
)

func TestOneMistakeGivesOneFinding(t *testing.T) {
	// The example holds only while the hero's buff adds 1.
	const staged = `{"f": {"steps": [{"modifiers": "stage"}], "examples": [{"with": ["hero:h"], "is": 1}]}}`
	buff := func(modifier string) project {
		return project{formulas: staged, buffs: `{"b": {"modifiers": [{` + modifier + `}]}}`}
	}
	formula := func(body string) project { return project{formulas: `{"f": {` + body + `}}`} }
	const itself = "cycle: this depends on itself: "

	for name, test := range map[string]struct {
		project
		want string
	}{
		"a ring of constants": {
			project{constants: `{"a": "=const.b", "b": "=const.c", "c": "=const.a", "d": "=const.b"}`},
			"constants.json " + itself + "const.a → const.b → const.c → const.a",
		},
		"a constant that sums its own group": {
			project{constants: `{"g": {"a": 1, "all": "=sum(values(const.g))"}}`},
			"constants.json " + itself + "const.g.all → const.g.all",
		},
		"a ring through formulas": {
			project{constants: `{"a": "=f()"}`, formulas: `{"f": {"value": "g()", "examples": [{"is": 1}]}, "g": {"value": "const.a"}}`},
			"constants.json " + itself + "const.a → f → g → const.a",
		},
		"a ring of formulas": {
			project{formulas: `{"top": {"value": "f()"}, "f": {"value": "g()"}, "g": {"value": "f() + f()"}}`},
			"formulas.json " + itself + "f → g → f",
		},
		"a ring through a bound":    {formula(`"inputs": {"n": {"max": "f(1)"}}, "value": "n"`), "formulas.json " + itself + "f → f"},
		"a ring through a modifier": {buff(`"formula": "f", "stage": "stage", "add": "f()"`), "buffs.json " + itself + "f → f"},
		"a misspelt constant": {
			project{constants: `{"chance": 1, "a": "=const.chanse", "b": "=const.a"}`},
			`constants.json expression: no constant "chanse" chance`,
		},
		"a constant that divides by zero": {
			project{constants: `{"a": "=1 / 0", "b": "=const.a"}`, rules: `{"check": "const.b > 0"}`},
			"constants.json expression: division by zero",
		},
		"a broken rule": {
			project{constants: `{"g": {"a": 1, "b": "=2"}}`, rules: `{"at": "g.*", "check": "value < 2", "message": "{value} is too much"}`},
			"constants.json rule: 2 is too much",
		},
		"a rule that checks nothing": {
			project{constants: `{"chance": 1}`, rules: `{"at": "chanse", "check": "value < 2"}`},
			`contentc.json unused-path: "chanse" matches no constant chance`,
		},
		"a wrong example": {formula(`"value": "1 / 3", "examples": [{"is": 0.33}]`), "formulas.json example: f gives 1/3 here, not 0.33"},
		"an example out of range": {
			formula(`"inputs": {"n": {"min": 1, "integer": true}}, "value": "n", "examples": [{"inputs": {"n": 1.5}, "is": 1.5}]`),
			"formulas.json example: f: n must be a whole number of at least 1, not 1.5",
		},
		"an example's misspelt input": {
			formula(`"inputs": {"level": {}}, "value": "level", "examples": [{"inputs": {"levle": 1}, "is": 1}]`),
			`formulas.json example: f has no input "levle"; did you mean "level"?`,
		},
		"a default out of range": {
			formula(`"inputs": {"n": {"max": 3, "default": 4}}, "value": "n", "examples": [{"is": 4}]`),
			"formulas.json range: n must be a number of at most 3, not 4",
		},
		"bounds that cross": {formula(`"inputs": {"n": {"min": 3, "max": 2}}, "value": "n"`), "formulas.json range: the minimum, 3, is above the maximum, 2"},
		"a step that does two things": {
			formula(`"steps": [{"add": 1, "mul": 2}], "examples": [{"is": 9}]`),
			`formulas.json schema: a step does one thing, but this has both "add" and "mul"`,
		},
		"a stage that also adds": {
			project{formulas: `{"f": {"steps": [{"modifiers": "s", "add": 1}]}}`, buffs: `{"b": {"modifiers": [{"formula": "f", "stage": "s", "add": 1}]}}`},
			`formulas.json schema: a step does one thing, but this has both "add" and "modifiers"`,
		},
		"a formula with no body":       {formula(``), `formulas.json schema: a formula needs either "value" or "steps"`},
		"a modifier's unknown formula": {buff(`"formula": "other", "stage": "stage", "add": 1`), `buffs.json unknown-ref: no formula "other"`},
		"a modifier's unknown stage":   {buff(`"formula": "f", "stage": "stgae", "add": 1`), `buffs.json unknown-ref: f has no stage "stgae"; it has stage stage`},
		"a modifier's unknown field":   {buff(`"formula": "f", "stage": "stage", "add": 1, "tiems": 1`), `buffs.json unknown-field: unknown field "tiems" times`},
		"half a time": {
			buff(`"formula": "f", "stage": "stage", "add": 1, "times": "1 / 2"`),
			"buffs.json expression: expected a whole number of times from 0 up, found 0.5",
		},
		"a carried entry that is gone": {project{formulas: staged, heroes: `{"h": {"has": ["gone"]}}`}, `heroes.json unknown-ref: no buff "gone"`},
	} {
		t.Run(name, func(t *testing.T) { testkit.Equal(t, []string{test.want}, faults(test.load(t))) })
	}
}

func TestAFileThatDoesNotParseHidesWhatRestsOnIt(t *testing.T) {
	const (
		staged = `{"f": {"steps": [{"modifiers": "s"}], "examples": [{"with": ["hero:h"], "is": "const.one"}]}}`
		buffs  = `{"b": {"modifiers": [{"formula": "f", "stage": "s", "add": "const.one"}]}}`
	)
	for file, p := range map[string]project{
		"constants.json": {constants: `{`, formulas: staged, buffs: buffs},
		"formulas.json":  {constants: `{"one": "=f()"}`, formulas: `{`, buffs: buffs},
		"buffs.json":     {constants: `{"one": 1}`, formulas: staged, buffs: `{`},
		"heroes.json":    {constants: `{"one": 1}`, formulas: staged, buffs: buffs, heroes: `{`},
	} {
		var got []string
		for _, f := range p.load(t).Findings {
			got = append(got, f.File+" "+string(f.Code))
		}
		testkit.Equal(t, []string{file + " syntax"}, got)
	}
}
