package promises

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// flagRow matches a flag in a command's help: its letter, its name, the name of
// its value if it takes one, and its default.
var flagRow = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  .*?(?:\((default [^)]+)\))?$`)

// commandLine returns a line for a command, for each of its flags and for each
// of their choices, and likewise for the commands below it.
func commandLine(t *testing.T, command []string) []string {
	help := contentc(t, ".", append(slices.Clip(command), "--help")...)
	name := strings.Join(append([]string{"run contentc"}, command...), " ")
	lines := []string{name}
	section := func(title string) string {
		_, after, _ := strings.Cut(help, "\n"+title+":\n")
		body, _, _ := strings.Cut(after, "\n\n")
		return body
	}
	for _, m := range flagRow.FindAllStringSubmatch(section("Flags"), -1) {
		letter, flag, value, initial := m[1], m[2], m[3], m[4]
		if value != "" {
			value = "VALUE"
			for _, choice := range choices(t, command, flag) {
				lines = append(lines, name+" "+flag+"="+choice)
			}
		}
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(name, flag, letter, value, initial)), " "))
	}
	for row := range strings.Lines(section("Available Commands")) {
		lines = append(lines, commandLine(t, append(slices.Clip(command), strings.Fields(row)[0]))...)
	}
	return lines
}

// choices returns what a shell completes a flag with, outside any project.
func choices(t *testing.T, command []string, flag string) []string {
	out := contentc(t, t.TempDir(), slices.Concat([]string{"__complete"}, command, []string{flag, ""})...)
	list, _, _ := strings.Cut("\n"+out, "\n:")
	return strings.Fields(list)
}

// jsonOutput returns a line for each field that --format json gives, with its type.
func jsonOutput(t *testing.T) []string {
	stored := func(files map[string]string) string { return project(t, "testdata/stored-1", files) }
	typo := map[string]string{"classes/knight.json": `{"skills": ["axe"], "barred": ["Bow"], "gift": "core:hatchet", "gift": ""}`}
	fights := t.TempDir()
	contentc(t, fights, "init", "--example", "duel")

	var lines []string
	for command, dir := range map[string]string{
		"check --fix":                      stored(typo),
		"check":                            stored(map[string]string{"classes/knight.json": `{"skills": ["axe"], "gift": "core:rope", "a": 1, "a": 2}`}),
		"show skill axe":                   stored(nil),
		"explain damage roll=15":           stored(nil),
		"explain const.costs.x":            stored(nil),
		"table damage roll=1..2":           stored(nil),
		"limits":                           stored(nil),
		"migrate saves":                    stored(map[string]string{"saves/torn": "{"}),
		"freeze":                           stored(nil),
		"rename class monk nun":            stored(map[string]string{"notes.txt": "monk"}),
		"build --output out":               stored(nil),
		"sim basic --runs 2":               fights,
		"sim basic --log --cell mage,monk": fights,
	} {
		args := strings.Fields(command)
		out, _ := try(t, dir, append(args, "--format", "json")...)
		var report any
		if err := json.Unmarshal([]byte(out.stdout), &report); err != nil {
			t.Fatalf("contentc %s: %v\n%s", command, err, out)
		}
		lines = append(lines, fields("json "+args[0]+": $", report)...)
	}
	return lines
}

// fields returns the path and the type of each scalar and each list in a value.
func fields(path string, v any) (lines []string) {
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			lines = append(lines, fields(path+"."+key, v[key])...)
		}
	case []any:
		lines = []string{path + " list"}
		for _, item := range v {
			lines = append(lines, fields(path+"[*]", item)...)
		}
	case float64:
		lines = []string{path + " number"}
	case nil:
		lines = []string{path + " null"}
	default:
		lines = []string{fmt.Sprintf("%s %T", path, v)}
	}
	return lines
}

func TestExitStatusesKeepTheirMeaning(t *testing.T) {
	dir := project(t, "testdata/stored-1", map[string]string{"torn": "{"})
	for command, want := range map[string]int{
		"check":            0,
		"migrate torn":     1,
		"migrate missing":  2,
		"check --nonsense": 2,
	} {
		if out, status := try(t, dir, strings.Fields(command)...); status != want {
			t.Errorf("contentc %s exited with %d, want %d:\n%s", command, status, want, out)
		}
	}
}
