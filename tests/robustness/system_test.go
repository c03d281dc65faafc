//go:build unix

package robustness_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// spoilers each make a file that cannot be read.
var spoilers = map[string]func(g *game, name string){
	"link loop":     func(g *game, name string) { must(g.T, os.Symlink(filepath.Base(name), g.vacate(name))) },
	"dangling link": func(g *game, name string) { must(g.T, os.Symlink("nowhere", g.vacate(name))) },
	"named pipe":    func(g *game, name string) { must(g.T, syscall.Mkfifo(g.vacate(name), 0o666)) },
	"device":        func(g *game, name string) { must(g.T, os.Symlink("/dev/zero", g.vacate(name))) },
	"no permission": func(g *game, name string) {
		g.write(name, "{}")
		g.dropRoot()
		must(g.T, os.Chmod(g.path(name), 0))
	},
}

// dropRoot hands the game to an ordinary user, since root may read anything.
func (g *game) dropRoot() {
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	g.user = &syscall.Credential{Uid: nobody, Gid: nobody}
	must(g.T, os.Chmod(filepath.Dir(g.dir), 0o755))
	must(g.T, filepath.WalkDir(g.dir, func(name string, _ fs.DirEntry, _ error) error { return os.Lchown(name, nobody, nobody) }))
}

// refuses checks that a command line fails, and names the file at fault.
func (g *game) refuses(line, name string) {
	g.Helper()
	if status, output := g.run(strings.Fields(line)...); status == 0 || !strings.Contains(output, name) {
		g.Errorf("%s: want a failure that names %s, got status %d:\n%.300s", line, name, status, output)
	}
}

func TestAFileThatCannotBeReadIsNamed(t *testing.T) {
	check := []string{"check"}
	for how, spoil := range spoilers {
		for name, lines := range map[string][]string{
			"contentc.json": commands, "items/coin.json": commands,
			"shops.yaml": check, "item.schema.json": check, "constants.json": check, "rules.json": check,
			"migrations/2.json": {"check", "migrate saves/plain.json"},
			"contentc.lock":     {"check", "freeze"},
			"contentc.baseline": check,
			"saves/plain.json":  {"migrate saves/plain.json", "migrate --write saves/plain.json"},
		} {
			t.Run(how+"/"+name, func(t *testing.T) {
				g := newGame(t, "")
				spoil(g, name)
				for _, line := range lines {
					g.refuses(line, name)
				}
			})
		}
	}
}

// Whether such a file is replaced, passed over or refused is up to the command.
func TestAnOddFileInTheWayNeverStallsACommand(t *testing.T) {
	for how, spoil := range spoilers {
		if how == "device" { // a test must not aim a write at one
			continue
		}
		for name, line := range map[string]string{
			"report.html":             "report -o report.html",
			"out/content.json":        "build -o out",
			"new.json":                "migrate -o new.json saves/plain.json",
			"saves/plain.json.v1.bak": "migrate --write saves/plain.json",
			"saves/odd.json":          "migrate --write saves",
			"contentc.baseline":       "check --write-baseline",
			"notes.json":              "rename item coin penny",
			"items/penny.json":        "rename item coin penny",
			"data/odd.json":           "init data",
		} {
			t.Run(how+"/"+name, func(t *testing.T) {
				g := newGame(t, "")
				g.write("data/items.json", `[{"id": "a"}, {"id": "b"}]`)
				spoil(g, name)
				if status, output := g.run(strings.Fields(line)...); status != 0 && !strings.Contains(output, filepath.Base(name)) {
					t.Errorf("%s failed without naming the file:\n%s", line, output)
				}
			})
		}
	}
}

func TestAFolderThatLinksToItselfIsReadOnce(t *testing.T) {
	g := newStagedGame(t)
	g.edit("contentc.json", "items/*.json", "items/**/*.json")
	for _, link := range []string{"items/a", "items/b", "saves/a", "saves/b"} {
		must(t, os.Symlink(".", g.path(link)))
	}
	g.git("add", ".")
	g.expect("migrate saves/*", 0, "2 saves: 2 to migrate")
	for _, line := range slices.Concat([]string{"migrate saves"}, gitCommands, commands) {
		g.expect(line, 0)
	}
	g.expect("init items", 0)
}

func TestAClosedPipeEndsACommandQuietly(t *testing.T) {
	g := newStagedGame(t)
	r, w, err := os.Pipe()
	must(t, err)
	must(t, r.Close())
	g.stdout = w
	for _, line := range slices.Concat([]string{"init new"}, gitCommands, commands) {
		if status, output := g.run(strings.Fields(line)...); status != 2 || output != "" {
			t.Errorf("%s: got status %d and %q, want 2 and silence", line, status, output)
		}
	}
	must(t, w.Close())
}

func TestOutputThatIsLostIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	g := newStagedGame(t)
	g.stdout = full
	for _, line := range slices.Concat([]string{"init new", "migrate -o - saves/plain.json", "check --format json"}, gitCommands, commands) {
		g.expect(line, 2, "cannot write the output: no space left on device")
	}
	must(t, full.Close())
}

func TestAFullDiskLeavesEveryFileAsItWas(t *testing.T) {
	for line, name := range map[string]string{
		"freeze":                               "contentc.lock",
		"check --write-baseline":               "contentc.baseline",
		"check --fix":                          "shops.yaml",
		"build -o out":                         "out/",
		"report -o report.html":                "report.html",
		"migrate --write saves/plain.json":     "plain.json",
		"migrate -o new.json saves/plain.json": "new.json",
		"rename item coin penny":               ".json",
		"init new":                             "new/",
		"init items":                           "contentc.json",
	} {
		t.Run(line, func(t *testing.T) {
			g := newGame(t, "")
			if strings.HasPrefix(line, "check") {
				g.edit("shops.yaml", "coin", "Coin")
			}
			before := g.files()
			g.ulimit = "-f 0"
			g.expect(line, 2, name, "file too large")
			if diff := cmp.Diff(before, g.files()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func (g *game) files() map[string]string {
	files := map[string]string{}
	must(g.T, filepath.WalkDir(g.dir, func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		data, err := os.ReadFile(name)
		files[name] = string(data)
		return err
	}))
	return files
}
