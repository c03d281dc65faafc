//go:build unix

// Package robustness_test runs the real program on the worst input, in the worst
// surroundings. Every run has a cap on memory and on time, so a missing limit
// fails a test and does not take the machine with it.
package robustness_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// The caps. They stop a runaway, and are far too loose to measure speed.
const (
	memoryKiB = 1 << 20
	patience  = time.Minute
)

var program string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	syscall.Umask(0o022) // some tests run the program as another user
	dir, err := os.MkdirTemp("", "contentc")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	program = filepath.Join(dir, "contentc")
	if out, err := exec.CommandContext(context.Background(), "go", "build", "-o", program, "../../cmd/contentc").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	m.Run()
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A game is a scratch copy of testdata/game.txtar, and the way to run in it.
type game struct {
	*testing.T
	dir    string
	ulimit string              // the arguments of one more cap
	stdout *os.File            // nil to collect it
	user   *syscall.Credential // nil for the tests' own
}

// newGame writes the game, with mark in place of each §.
func newGame(t *testing.T, mark string) *game {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/game.txtar")
	must(t, err)
	quoted, err := json.Marshal(mark)
	must(t, err)
	escaped := strings.NewReplacer("\x7f", `\u007f`, "\u009b", `\u009b`).Replace(string(quoted[1 : len(quoted)-1])) // as YAML needs
	g := &game{T: t, dir: t.TempDir()}
	for _, f := range archive.Files {
		g.write(strings.ReplaceAll(f.Name, "§", mark), strings.ReplaceAll(string(f.Data), "§", escaped))
	}
	return g
}

func (g *game) path(name string) string { return filepath.Join(g.dir, name) }

// vacate makes room for a new file, and returns its path.
func (g *game) vacate(name string) string {
	g.Helper()
	must(g.T, os.MkdirAll(filepath.Dir(g.path(name)), 0o777))
	must(g.T, os.RemoveAll(g.path(name)))
	return g.path(name)
}

func (g *game) write(name, text string) {
	g.Helper()
	must(g.T, os.WriteFile(g.vacate(name), []byte(text), 0o666))
}

// edit replaces text that a file must have.
func (g *game) edit(name, old, with string) {
	g.Helper()
	data, err := os.ReadFile(g.path(name))
	must(g.T, err)
	if !strings.Contains(string(data), old) {
		g.Fatalf("%s has no %q", name, old)
	}
	g.write(name, strings.Replace(string(data), old, with, 1))
}

// environment leaves out the user's settings, git's among them.
func environment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "GOMAXPROCS=2", "GIT_CONFIG_NOSYSTEM=1"}
}

// run runs contentc under the caps, and returns its exit status and both of its
// streams. It fails the test if the program crashes or has to be stopped.
func (g *game) run(args ...string) (status int, output string) {
	g.Helper()
	ctx, cancel := context.WithTimeout(g.Context(), patience)
	defer cancel()
	// Not every system can cap memory.
	script := fmt.Sprintf(`ulimit -d %d 2>/dev/null; ulimit %s && exec "$@"`, memoryKiB, cmp.Or(g.ulimit, "-c 0"))
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", script, "sh", program}, args...)...)
	var out strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = g.dir, &out, &out
	cmd.Env = environment()
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: g.user}
	if g.stdout != nil {
		cmd.Stdout = g.stdout
	}
	err := cmd.Run()
	if status = cmd.ProcessState.ExitCode(); status < 0 || strings.Contains(out.String(), "\ngoroutine ") {
		g.Fatalf("%q did not end cleanly: %v\n%.1500s", args, err, &out)
	}
	return status, out.String()
}

// expect runs a command line, and checks its status and parts of its output.
func (g *game) expect(line string, status int, parts ...string) {
	g.Helper()
	got, output := g.run(strings.Fields(line)...)
	ok := got == status
	for _, part := range parts {
		ok = ok && strings.Contains(output, part)
	}
	if !ok {
		g.Errorf("%s: want status %d with %q, got %d:\n%.700s", line, status, parts, got, output)
	}
}

// commands has one use of each command that opens a project.
var commands = []string{
	"check", "check --fix", "check --write-baseline", "show item coin", "explain damage level=2", "limits",
	"table damage level=1..3", "sim pit", "sim pit --log", "freeze", "build -o out", "report -o report.html",
	"migrate --write saves/plain.json", "rename item coin penny",
}

func TestEveryCommandSucceedsInTheSoundGame(t *testing.T) {
	g := newGame(t, "")
	for _, line := range commands {
		g.expect(line, 0)
	}
}
