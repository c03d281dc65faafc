package engines_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/gen/bundle"
	"github.com/contentc/contentc/internal/gen/csharp"
)

// A toolchain compiles the C# files of a folder, runs them there, and returns
// what they print.
type toolchain func(t *testing.T, dir string) string

// onEachToolchain runs a test on Mono, and on .NET if that is installed.
func onEachToolchain(t *testing.T, test func(*testing.T, toolchain)) {
	t.Helper()
	t.Run("mono", func(t *testing.T) { test(t, mono(t)) })
	t.Run("dotnet", func(t *testing.T) { test(t, dotnet(t)) })
}

func mono(t *testing.T) toolchain {
	t.Helper()
	compiler, runtime := need(t, "mcs"), need(t, "mono")
	return func(t *testing.T, dir string) string {
		t.Helper()
		// 7.2 is the nearest to 7.3 that mcs knows.
		execute(t, dir, compiler, "-langversion:7.2", "-warn:4", "-warnaserror", "-doc:main.xml", "-out:main.exe", "-recurse:*.cs")
		return execute(t, dir, runtime, "main.exe")
	}
}

// dotnet calls the SDK's compiler itself, which unlike "dotnet build" restores
// no packages, leaves no server running and sends no telemetry.
func dotnet(t *testing.T) toolchain {
	t.Helper()
	host, err := exec.LookPath("dotnet")
	if err != nil {
		t.Skip("this test runs generated code with dotnet, which is not installed")
	}
	sdks := regexp.MustCompile(`(?m)^(\S+) \[(.*)\]$`).FindAllStringSubmatch(execute(t, ".", host, "--list-sdks"), -1)
	if sdks == nil {
		t.Skip("this dotnet has no SDK")
	}
	newest := sdks[len(sdks)-1]
	sdk := filepath.Join(newest[2], newest[1])
	compiler := filepath.Join(sdk, "Roslyn", "bincore", "csc")
	return func(t *testing.T, dir string) string {
		t.Helper()
		execute(t, dir, host, compiler+".dll", "-langversion:7.3", "-warn:9999", "-warnaserror", "-doc:main.xml", "-out:main.dll",
			"-reference:"+filepath.Join(sdk, "ref", "netstandard.dll"), "-recurse:*.cs")
		return execute(t, dir, host, "exec", "--runtimeconfig", compiler+".runtimeconfig.json", "main.dll")
	}
}

func execute(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "DOTNET_CLI_TELEMETRY_OPTOUT=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}

// run builds a game with a program from the folder csharp, and runs that beside
// content.json and the data files. It returns their folder and the output.
func (tools toolchain) run(t *testing.T, g *game.Game, program string, data map[string][]byte) (dir, output string) {
	t.Helper()
	sources, findings := csharp.Generate(g)
	content, _, err := bundle.Build(g)
	if err != nil || len(findings) > 0 {
		t.Fatal(err, findings)
	}
	dir = t.TempDir()
	for _, files := range []map[string][]byte{sources, data, {"content.json": content, "Main.cs": must(os.ReadFile("csharp/" + program))}} {
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir, tools(t, dir)
}
