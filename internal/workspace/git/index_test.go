package git_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/testkit/gittest"
	"github.com/contentc/contentc/internal/workspace/git"
)

// A tree maps the paths of files to their contents.
type tree = map[string]string

func open(t *testing.T, dir string) *git.Index {
	t.Helper()
	index, err := git.Staged(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { index.Close() })
	return index
}

// wantStaged reads every file as the loader does: its size, then its contents.
func wantStaged(t *testing.T, dir string, want tree) {
	t.Helper()
	index, got := open(t, dir), tree{}
	err := fs.WalkDir(index, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := index.Stat(name)
		if err != nil {
			return err
		}
		size := info.Size()
		data, err := index.ReadFile(name)
		if size != int64(len(data)) {
			t.Errorf("%s has %d bytes, but its size is %d", name, len(data), size)
		}
		got[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("staged files (-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func skipOnWindows(t *testing.T, why string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows " + why)
	}
}

func TestIndexIsAFileSystem(t *testing.T) {
	r := gittest.New(t)
	r.Stage(tree{"a.b": "1", "a/b": "2", "a-b": "3", "a/c/d": "4", "a0": "", "z/edited": "5"})
	r.Write("z/edited", "other")
	if runtime.GOOS != "windows" {
		r.Must(os.Symlink("../a/b", r.Path("z/link")))
		r.Git("add", "z/link")
	}
	r.Must(fstest.TestFS(open(t, r.Dir), "a.b", "a/b", "a-b", "a/c/d", "a0", "z/edited"))
}

func TestWorkingCopyNeverShowsThrough(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			r := gittest.New(t, "--object-format="+format)
			wantStaged(t, r.Dir, tree{})

			want := tree{"same": "1", "edited": "2", "deleted": "3", "assumed": "4", "skipped": "5", "empty": ""}
			r.Stage(want)
			r.Stage(tree{"removed": "6"})
			r.Git("rm", "--cached", "removed")
			r.Git("update-index", "--assume-unchanged", "assumed")
			r.Git("update-index", "--skip-worktree", "skipped")
			for _, name := range []string{"edited", "assumed", "skipped", "empty", "untracked", "intended"} {
				r.Write(name, "x")
			}
			r.Git("add", "--intent-to-add", "intended")
			r.Must(os.Remove(r.Path("deleted")))
			wantStaged(t, r.Dir, want)
		})
	}
}

func TestOddNamesAreKept(t *testing.T) {
	skipOnWindows(t, "forbids these names")
	r := gittest.New(t).At("../a\ntop")
	r.Must(os.Rename(r.Path("../repo"), r.Dir))
	want := tree{"a b/\"c\"": "1", "line\nbreak": "2", "tab\t": "3", "-rf": "4", ":(x)*": "5", "日本語": "6", `back\slash`: "7"}
	r.Stage(want)
	wantStaged(t, r.Dir, want)
	for name := range want {
		r.Write(name, "x")
	}
	t.Setenv("GIT_LITERAL_PATHSPECS", "1") // as some editors set it
	wantStaged(t, r.Dir, want)
}

func TestRootAndPrefixLocateTheFolder(t *testing.T) {
	r := gittest.New(t)
	r.Write("game/data/untracked", "")
	for _, prefix := range []string{".", "game", "game/data"} {
		index := open(t, r.Path(prefix))
		if diff := cmp.Diff([]string{r.Dir, prefix}, []string{index.Root, index.Prefix}); diff != "" {
			t.Errorf("root and prefix (-want +got):\n%s", diff)
		}
	}
	_, err := git.Staged(t.Context(), r.Path(".."))
	wantError(t, err, `this folder is not a git repository, nor inside one; "git init" makes one`)
}

func TestIndexFileIsHonoured(t *testing.T) {
	r := gittest.New(t)
	r.Stage(tree{"game/usual": "1"})
	t.Setenv("GIT_INDEX_FILE", r.Path(".git/other"))
	r.Stage(tree{"game/other": "2"})
	for _, name := range []string{r.Path(".git/other"), ".git/other"} {
		t.Setenv("GIT_INDEX_FILE", name)
		wantStaged(t, r.Path("game"), tree{"game/other": "2"})
	}
}

func TestGitDirOfALinkedWorktreeWorksFromAnyFolder(t *testing.T) {
	r := gittest.New(t)
	r.Git("commit", "--allow-empty", "-m", "Start")
	r.Git("worktree", "add", "../linked")
	linked := r.At("../linked")
	linked.Stage(tree{"game/a": "1"})
	t.Setenv("GIT_DIR", r.Path(".git/worktrees/linked"))
	for _, start := range []string{".", "game"} {
		t.Chdir(linked.Path(start))
		index := open(t, linked.Path("game"))
		if diff := cmp.Diff([]string{linked.Dir, "game"}, []string{index.Root, index.Prefix}); diff != "" {
			t.Errorf("root and prefix from %s (-want +got):\n%s", start, diff)
		}
		wantStaged(t, linked.Path("game"), tree{"game/a": "1"})
	}
}

func TestGitDirMayLieApartFromTheWorkTree(t *testing.T) {
	r := gittest.New(t)
	r.Stage(tree{"game/a": "1"})
	r.Must(os.Rename(r.Path(".git"), r.Path("../apart")))
	t.Chdir(r.Dir)
	t.Setenv("GIT_DIR", "../apart")
	wantStaged(t, r.Path("game"), tree{"game/a": "1"})
	_, err := git.Staged(t.Context(), r.Path(".."))
	wantError(t, err, "is outside the git work tree")
}

func TestLinksAreFollowedInsideTheIndex(t *testing.T) {
	skipOnWindows(t, "needs a privilege to make links")
	r := gittest.New(t)
	r.Stage(tree{"real/deep/a": "staged", "real/b": "beside"})
	for name, target := range (tree{
		"file": "real/deep/a", "folder": "real/deep", "chain": "folder/../b",
		"loop": "loop", "out": "../gitconfig", "absolute": r.Path("real/b"), "dangling": "untracked",
	}) {
		r.Must(os.Symlink(target, r.Path(name)))
		r.Git("add", name)
	}
	r.Write("real/deep/a", "edited")
	r.Write("untracked", "")

	const out = ": a symbolic link leads out of the repository, so a commit would not hold the file"
	want := tree{
		"file": "staged", "folder/a": "staged", "chain": "beside",
		"loop": "read loop: its symbolic links form a loop", "dangling": "read dangling: file does not exist",
		"out": "read out" + out, "absolute": "read absolute" + out,
	}
	index, got := open(t, r.Dir), tree{}
	for name := range want {
		data, err := index.ReadFile(name)
		if got[name] = string(data); err != nil {
			got[name] = err.Error()
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("reads (-want +got):\n%s", diff)
	}
}

func TestMergeConflictIsNamed(t *testing.T) {
	r := gittest.New(t)
	commit := func(text string) {
		r.Stage(tree{"a.json": text})
		r.Git("commit", "-m", text)
	}
	commit("base")
	r.Git("branch", "side")
	commit("ours")
	r.Git("switch", "side")
	commit("theirs")
	r.Try("git", "merge", "main")
	_, err := git.Staged(t.Context(), r.Dir)
	wantError(t, err, `"a.json" has a merge conflict`)
}

func TestSubmoduleHoldsItsStagedCommit(t *testing.T) {
	shared := gittest.New(t)
	shared.Stage(tree{"data/a": "recorded"})
	shared.Git("commit", "-m", "Start")
	r := gittest.New(t)
	r.Git("submodule", "add", shared.Dir, "shared")
	r.Git("rm", "--cached", ".gitmodules")
	sub := r.At("shared")
	sub.Stage(tree{"data/a": "later", "b": "later"})
	sub.Git("commit", "-m", "Move on")

	t.Setenv("GIT_INDEX_FILE", ".git/index") // as in a hook
	wantStaged(t, r.Dir, tree{"shared/data/a": "recorded"})
	r.Must(os.RemoveAll(sub.Dir))
	index, err := git.Staged(t.Context(), r.Dir)
	r.Must(err)
	defer index.Close()
	_, err = index.ReadDir("shared")
	wantError(t, err, "the submodule is not checked out")
}

func TestSparseIndexHoldsWhatIsNotCheckedOut(t *testing.T) {
	r := gittest.New(t)
	want := tree{"in/a": "1", "out/deep/b": "2"}
	r.Stage(want)
	r.Git("commit", "-m", "Start")
	r.Git("sparse-checkout", "set", "--cone", "--sparse-index", "in")
	wantStaged(t, r.Dir, want)
}

func TestLineEndsAreTheStagedOnes(t *testing.T) {
	r := gittest.New(t)
	r.Git("config", "core.autocrlf", "true")
	r.Stage(tree{"same": "1\r\n2\r\n", "edited": "3\r\n"})
	r.Write("edited", "4\r\n")
	wantStaged(t, r.Dir, tree{"same": "1\n2\n", "edited": "3\n"})
}

func TestFiltersAreUndone(t *testing.T) {
	setups := map[string]func(*testing.T, gittest.Repo){
		"cipher": func(_ *testing.T, r gittest.Repo) {
			r.Git("config", "filter.cipher.clean", "tr a-z n-za-m")
			r.Git("config", "filter.cipher.smudge", "tr a-z n-za-m")
		},
		"lfs": func(t *testing.T, r gittest.Repo) {
			gittest.Need(t, "git-lfs")
			r.Git("lfs", "install", "--local")
		},
	}
	for filter, setup := range setups {
		t.Run(filter, func(t *testing.T) {
			r := gittest.New(t)
			setup(t, r)
			want := tree{".gitattributes": "*.csv filter=" + filter + "\n", "same.csv": "one", "in/edited.csv": "two", "plain": "three"}
			r.Stage(want)
			if r.Git("show", ":same.csv") == "one" {
				t.Fatal("the filter did not run")
			}
			r.Write("in/edited.csv", "x")
			r.Write("plain", "x")
			wantStaged(t, r.Dir, want)
		})
	}
}

// The art's blob is removed, so that any attempt to read it fails.
func TestOnlyFilesThatAreAskedForAreRead(t *testing.T) {
	r := gittest.New(t)
	r.Stage(tree{"art.png": "pixels"})
	id := strings.TrimSpace(r.Git("rev-parse", ":art.png"))
	r.Must(os.Remove(r.Path(".git/objects/" + id[:2] + "/" + id[2:])))
	r.Must(os.Remove(r.Path("art.png")))

	index := open(t, r.Dir)
	_, err := index.ReadDir(".")
	r.Must(err)
	_, err = index.Stat("art.png")
	r.Must(err)
	_, err = index.ReadFile("art.png")
	wantError(t, err, "cannot read the object "+id)
}

func TestALostObjectAffectsNoOtherFile(t *testing.T) {
	r := gittest.New(t)
	r.Stage(tree{"data/lost": "gone", "data/sound": "here"})
	id := strings.TrimSpace(r.Git("rev-parse", ":data/lost"))
	r.Must(os.Remove(r.Path(".git/objects/" + id[:2] + "/" + id[2:])))
	r.Must(os.RemoveAll(r.Path("data")))

	index := open(t, r.Dir)
	_, err := index.ReadFile("data/lost")
	wantError(t, err, "cannot read the object "+id)
	if data, err := index.ReadFile("data/sound"); string(data) != "here" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestManyGoroutinesMayRead(t *testing.T) {
	r := gittest.New(t)
	want := tree{}
	for i := range 40 {
		want[fmt.Sprintf("%d/%d", i%5, i)] = strings.Repeat(fmt.Sprint(i), i*100)
	}
	r.Stage(want)
	r.Must(os.RemoveAll(r.Path("0")))
	r.Must(os.RemoveAll(r.Path("1")))

	index := open(t, r.Dir)
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			for name, text := range want {
				if info, err := index.Stat(name); err != nil || info.Size() != int64(len(text)) {
					t.Errorf("%s has the wrong size, or the error %v", name, err)
				}
				data, err := index.ReadFile(name)
				if err != nil || string(data) != text {
					t.Errorf("%s has the wrong contents, or the error %v", name, err)
				}
				clear(data) // it is the caller's to change
			}
		})
	}
	readers.Wait()
}

func TestReadsEndWithTheContext(t *testing.T) {
	r := gittest.New(t)
	r.Stage(tree{"a": "1"})
	ctx, cancel := context.WithCancel(t.Context())
	index, err := git.Staged(ctx, r.Dir)
	cancel()
	r.Must(err)
	defer index.Close()
	if _, err := index.ReadFile("a"); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want %v", err, context.Canceled)
	}
}
