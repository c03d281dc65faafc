package promises

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/testkit/clitest"
)

// With --help, a command validates its flags and does nothing else.
func TestDocumentedFlagsAreStillAccepted(t *testing.T) {
	for _, line := range []string{
		"-C . --version",
		"build --output x -o x --lang gdscript,csharp --format text --format json",
		"check --strict --staged --fix --write-baseline --format text --format json --format github --format sarif",
		"completion bash", "completion zsh", "completion fish", "completion powershell",
		"explain --with x --with y --format json",
		"freeze --amend 1 --amend 2 --format json",
		"help", "hook",
		"init --example ten-classes --example duel --example healer --example moods --example progression",
		"limits --with x --format json",
		"migrate --write --output x -o x --format text --format json",
		"rename --dry-run --collide keep --collide replace --collide sum --format json",
		"report --output x -o x --title x --runs 1",
		"show --format json",
		"sim --seed 1 --runs 1 --cell x,y --set x=1 --log --fight 1 --explain all --format text --format json",
		"table --with x --format text --format csv --format json",

		"build --mod x --base .", "check --mod x --mod y --base .", "explain --mod x --base .", "hook --base .",
		"limits --mod x --base .", "rename --mod x --base .", "report --mod x --base .", "show --mod x --base .",
		"sim --mod x --base .", "table --mod x --base .", "test --mod x --base .",
	} {
		args := strings.Fields(line)
		command, _, _ := strings.Cut(line, " -")
		if help := clitest.Must(t, t.TempDir(), append(args, "--help")...); line[0] != '-' && !strings.Contains(help, "contentc "+command) {
			t.Errorf("contentc %s is gone:\n%s", command, help)
		}
	}
}

func TestExitStatusesKeepTheirMeaning(t *testing.T) {
	dir := project(t, "testdata/stored-1", map[string]string{"torn": "{"})
	for command, want := range map[string]int{
		"check":            0,
		"migrate torn":     1,
		"migrate missing":  2,
		"check --nonsense": 2,
	} {
		if r := clitest.Run(t, dir, strings.Fields(command)...); r.Status != want {
			t.Errorf("contentc %s exited with %d, want %d:\n%s", command, r.Status, want, r.Output)
		}
	}
}

// A shape is JSON whose values stand only for their types.
func TestDocumentedJSONKeepsItsFields(t *testing.T) {
	const (
		place    = `"file": "", "line": 0, "column": 0`
		findings = `"findings": [{"code": "", "severity": "", ` + place + `, "path": "", "message": "", "suggestion": "",
			"related": [{` + place + `, "message": ""}]}]`
		constant = `"name": "", "file": "", "line": 0, "value": ""`
		bound    = `{"value": "", "exact": true, "inputs": {"roll": ""}}`
		figure   = `"name": "", "mean": "", "low": "", "high": ""`
	)
	stored := func(files map[string]string) string { return project(t, "testdata/stored-1", files) }
	knight := func(text string) string { return stored(map[string]string{"classes/knight.json": text}) }
	fights := t.TempDir()
	clitest.Must(t, fights, "init", "--example", "duel")

	for _, c := range []struct{ command, dir, shape string }{
		{"check", knight(`{"skills": ["axe"], "a": 1, "a": 2}`), `"files": 0, "entries": 0, "references": 0, "baselined": 0, ` + findings},
		{"check --fix", knight(`{"skills": ["axe"], "barred": ["Bow"], "gift": "core:hatchet"}`),
			`"fixes": [{"code": "", ` + place + `, "path": "", "old": "", "new": "", "written": true, "reason": ""}]`},
		{"show skill axe", stored(nil), `"kind": "", "id": "", "name": "", ` + place + `, "value": {"tooltip": ""}, "text": {"tooltip": ""},
			"references": [], "referenced_by": [{"kind": "", "id": "", "name": "", "path": "", ` + place + `}]`},
		{"show class knight", stored(nil), `"references": [{"kind": "", "id": "", "name": "", "path": "", ` + place + `,
			"barred": true, "carried": true, "text": {"tooltip": ""}}]`},
		{"explain damage roll=15", stored(nil), `"value": "", "steps": [{"label": "", "op": "", "amount": "", "total": "", "file": "", "line": 0}]`},
		{"explain const.costs.x", stored(nil), constant + `, "equations": [{"text": "", "file": "", "line": 0}],
			"reads": [{` + constant + `, "expression": ""}], "solution": [{` + constant + `}]`},
		{"explain const.costs", stored(nil), `"members": []`},
		{"table damage roll=1..2", stored(nil), `"formula": "", "rows": [{"inputs": {"roll": ""}, "value": ""}]`},
		{"limits", stored(nil), `"formulas": [{"name": "", "least": ` + bound + `, "most": ` + bound + `}]`},
		{"migrate saves", stored(map[string]string{"saves/torn": "{"}), `"version": "", "preview": true, "saves": [{
			"file": "", "status": "", "from": "", "to": "", "backup": "", "output": "", "error": "", ` + findings + `,
			"changes": [{"version": "", "step": "", "path": "", "to": "", "old": 0, "new": 0}]}]`},
		{"freeze", stored(nil), `"file": "", "changed": true, "version": "", "migrations": 0, "ids": 0, "findings": []`},
		{"rename class monk nun", stored(map[string]string{"notes.txt": "monk"}), `"kind": "", "old": "", "new": "", "written": true,
			"references": 0, "changes": [{"action": "", "file": "", "to": "", "diff": ""}], "migration": {"file": "", "version": ""},
			"leftovers": [{` + place + `, "text": ""}], "findings": []`},
		{"build --output out", stored(nil), `"output": "", "hash": "", "written": [""], "unchanged": [], "removed": [], "backups": [], "findings": []`},
		{"sim basic --runs 2", fights, `"seed": 0, "findings": [], "scenarios": [{"scenario": "", "name": "", "runs": 0, "teams": [""],
			"vary": [{"team": "", "kind": "", "ids": [""]}], "bands": [{"figure": "", "least": "", "most": ""}],
			"cells": [{"chosen": [""], "figures": [{` + figure + `}], "damage": [{` + figure + `, "team": ""}], "healing": [],
				"rolls": [{` + figure + `, "team": ""}]}]}]`},
		{"sim basic --log --cell mage,monk", fights, `"scenario": "", "chosen": [""], "seed": 0, "fight": 0, "winner": "",
			"measures": {"round_share": ""}, "events": [{"line": 0, "time": "", "event": "", "actor": "", "target": "", "source": "",
				"pool": "", "amount": "", "won": true, "text": ""}]`},
	} {
		r := clitest.Run(t, c.dir, strings.Fields(c.command+" --format json")...)
		var want, got any
		must(t, json.Unmarshal([]byte("{"+c.shape+"}"), &want))
		if err := json.Unmarshal([]byte(r.Stdout), &got); err != nil {
			t.Fatalf("contentc %s: %v\n%s", c.command, err, r.Output)
		}
		given := fields("", got)
		for _, field := range fields("", want) {
			if !slices.Contains(given, field) {
				t.Errorf("contentc %s no longer gives %s", c.command, field)
			}
		}
	}
}

// fields returns the path and the type of a value, and of each value in it.
func fields(path string, v any) []string {
	all := []string{fmt.Sprintf("%s (%T)", path, v)}
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			all = append(all, fields(path+"."+key, member)...)
		}
	case []any:
		for _, item := range v {
			all = append(all, fields(path+"[*]", item)...)
		}
	}
	return all
}
