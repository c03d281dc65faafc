// Package promises holds every release to those before it: what programs and
// scripts were written against keeps working, and what users stored still opens.
package promises

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/cli"
)

var record = flag.Bool("record", false, "add new names to testdata/surface.txt; none is ever taken out")

const (
	repository  = "../.."
	surfaceFile = "testdata/surface.txt"
)

func TestNothingPublicIsLostOrAddedUnawares(t *testing.T) {
	promised := strings.Split(strings.TrimSpace(read(t, surfaceFile)), "\n")
	today := slices.Compact(slices.Sorted(slices.Values(slices.Concat(goAPI(t), commandLine(t, nil), jsonOutput(t), settings(t)))))
	for _, line := range promised {
		if line != "" && !slices.Contains(today, line) {
			t.Errorf("a release has promised this, and it is gone or changed:\n\t%s", line)
		}
	}
	added := slices.DeleteFunc(today, func(line string) bool { return slices.Contains(promised, line) })
	switch {
	case len(added) == 0:
	case *record:
		all := slices.Sorted(slices.Values(slices.Concat(promised, added)))
		if err := os.WriteFile(surfaceFile, []byte(strings.TrimSpace(strings.Join(all, "\n"))+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("these are new, and will be kept for good; if that is meant, run this test with -record:\n\t%s", strings.Join(added, "\n\t"))
	}
}

func TestEveryFindingCodeIsInTheManual(t *testing.T) {
	manual := read(t, filepath.Join(repository, "docs", "findings.md"))
	codes := 0
	for _, line := range goAPI(t) {
		if _, code, ok := strings.Cut(line, ` Code = "`); ok {
			codes++
			if row := regexp.MustCompile("(?m)^\\| `" + strings.TrimSuffix(code, `"`) + "` \\|.+\\|.+\\|$"); !row.MatchString(manual) {
				t.Errorf(`docs/findings.md has no cause and fix for "%s`, code)
			}
		}
	}
	if codes == 0 {
		t.Error("found no codes")
	}
}

// contentc runs a command that must succeed, and returns its standard output.
func contentc(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, status := try(t, dir, args...)
	if status != 0 {
		t.Fatalf("contentc %s exited with %d:\n%s", strings.Join(args, " "), status, out)
	}
	return out.stdout
}

type output struct{ stdout, stderr string }

func try(t *testing.T, dir string, args ...string) (out output, status int) {
	var stdout, stderr bytes.Buffer
	status = cli.Run(t.Context(), args, cli.Env{Dir: dir, Stdout: &stdout, Stderr: &stderr, Getenv: func(string) string { return "" }})
	return output{stdout.String(), stderr.String()}, status
}

// project returns a scratch copy of a folder, with some files written over it.
func project(t *testing.T, folder string, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(folder)))
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return string(data)
}
