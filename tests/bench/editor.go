package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/contentc/contentc/internal/testkit/lsptest"
)

// An editor has "contentc lsp" running in a generated game, with one class open.
type editor struct {
	*lsptest.Client
	dir, uri, text string
	version        int
}

// serve starts the server, does some work with it, and returns the time that the work
// reports, with the server's peak memory.
func serve(contentc, dir string, work func(*editor) (time.Duration, error)) (cost, error) {
	cmd := exec.Command(contentc, "lsp")
	to, err1 := cmd.StdinPipe()
	from, err2 := cmd.StdoutPipe()
	if err := errors.Join(err1, err2, cmd.Start()); err != nil {
		return cost{}, err
	}
	e := &editor{Client: lsptest.New(from, to), dir: dir}
	var took time.Duration
	err := errors.Join(e.Initialize(dir), e.open(0))
	if err == nil {
		took, err = work(e)
	}
	err = errors.Join(err, to.Close(), cmd.Wait())
	return cost{time: took, memory: peakMemory(cmd.ProcessState)}, err
}

// open closes the class that is open, and opens the nth.
func (e *editor) open(n int) error {
	if e.uri != "" {
		if err := e.Notify("textDocument/didClose", lsptest.Object{"textDocument": lsptest.Object{"uri": e.uri}}); err != nil {
			return err
		}
	}
	name := filepath.Join(e.dir, "classes", id(n)+".json")
	data, err := os.ReadFile(name)
	e.uri, e.text, e.version = lsptest.URI(name), string(data), 1
	return errors.Join(err, e.Open(e.uri, e.text), e.await(""))
}

// insert makes the class as it was saved, with some text before its first skill. It
// returns where that text ends.
func (e *editor) insert(text string) (lsptest.Position, error) {
	const list = `"skills": [`

	head, tail, _ := strings.Cut(e.text, list)
	head += list + text
	e.version++
	end := lsptest.Position{Line: strings.Count(head, "\n"), Character: len(head) - 1 - strings.LastIndexByte(head, '\n')}
	return end, e.Change(e.uri, e.version, nil, head+tail)
}

// await waits for the findings of the last edit, which must be none, or one with a code.
func (e *editor) await(code string) error {
	var got lsptest.Report
	e.Await(func(reports map[string]lsptest.Report) bool {
		got = reports[e.uri]
		return got.Version == e.version
	})
	if found := got.Diagnostics; got.Version != e.version || len(found) != min(len(code), 1) || code != "" && found[0].Code != code {
		return fmt.Errorf("version %d should have the finding %q, and the server says %+v", e.version, code, got)
	}
	return nil
}

// keystrokes returns the median time of some, each of which waits for the one before.
func keystrokes(stroke func(e *editor, n int) (time.Duration, error)) func(*editor) (time.Duration, error) {
	return func(e *editor) (_ time.Duration, err error) {
		times := make([]time.Duration, 21)
		for n := 0; n < len(times) && err == nil; n++ {
			times[n], err = stroke(e, n)
		}
		return median(times), err
	}
}

// misspell adds a skill that does not exist, and times its finding.
func misspell(e *editor, n int) (time.Duration, error) {
	start := time.Now()
	_, err := e.insert(fmt.Sprintf(`"typo_%d", `, n))
	err = errors.Join(err, e.await("unknown-ref"))
	return time.Since(start), err
}

// complete starts a skill's id with no closing quote, and at once asks for the rest.
func complete(e *editor, n int) (time.Duration, error) {
	start := time.Now()
	at, err := e.insert(`"` + id(n)[:1] + "\n")
	at.Line, at.Character = at.Line-1, len(`  "skills": ["x`)
	var list json.RawMessage
	err = errors.Join(err, e.Call("textDocument/completion", lsptest.Object{"textDocument": lsptest.Object{"uri": e.uri}, "position": at}, &list))
	took := time.Since(start)
	if err == nil && !strings.Contains(string(list), id(n)) {
		err = fmt.Errorf("%s is not among the offers: %s", id(n), list)
	}
	return took, errors.Join(err, e.await("syntax"))
}

// typing makes some edits, ten to each set of findings and a hundred to each class.
func typing(edits int) func(*editor) (time.Duration, error) {
	return func(e *editor) (_ time.Duration, err error) {
		start := time.Now()
		for n := 1; n <= edits && err == nil; n++ {
			if _, err = e.insert(fmt.Sprintf(`"typo_%d", `, n)); n%10 == 0 {
				err = errors.Join(err, e.await("unknown-ref"))
			}
			if n%100 == 0 {
				err = errors.Join(err, e.open(n/100))
			}
		}
		return time.Since(start), err
	}
}

// session returns the job of working in a game's folder through the server.
func (w *workshop) session(dir string, work func(*editor) (time.Duration, error)) job {
	return job{instead: func() (cost, error) { return serve(w.contentc, dir, work) }}
}

// keystrokeRow times the server from an edit to its answer, by the wall clock even with -cpu.
func keystrokeRow(stroke func(*editor, int) (time.Duration, error)) func(*workshop) (ours, other job, err error) {
	return func(w *workshop) (ours, other job, err error) {
		other, err = w.check("small", small)
		return w.session(other.dir, keystrokes(stroke)), other, err
	}
}

// typingRow compares the server's peak memory. It waits for findings after every tenth
// edit, and takes another class after every hundredth.
func typingRow(w *workshop) (ours, other job, err error) {
	check, err := w.check("small", small)
	ours, other = w.session(check.dir, typing(10_000)), w.session(check.dir, typing(1_000))
	ours.once = true
	return ours, other, err
}

// noServer stands in for the one file that links the server.
const noServer = `package cli

import "github.com/spf13/cobra"

func (a *app) lspCommand() *cobra.Command { return &cobra.Command{Use: "lsp"} }
`

// startRow shows what linking the server adds to the start of every check.
func startRow(w *workshop) (ours, other job, err error) {
	const repeat = 40 // a few milliseconds are mostly noise

	overlay, err := json.Marshal(lsptest.Object{"Replace": lsptest.Object{filepath.Join(w.module, "internal/cli/lsp.go"): filepath.Join(w.dir, "lsp.txt")}})
	if err = errors.Join(err, writeFiles(w.dir, map[string]string{"lsp.txt": noServer, "overlay.json": string(overlay)})); err != nil {
		return ours, other, err
	}
	without := program(w.dir, "contentc-without")
	if _, err = output(w.module, "go", "build", "-overlay", filepath.Join(w.dir, "overlay.json"), "-o", without, "./cmd/contentc"); err == nil {
		ours, err = w.check("one", game{classes: 1, skills: 200})
	}
	ours.repeat = repeat
	other = ours
	other.args = []string{without, "check"}
	return ours, other, err
}
