package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"sync"
)

var errLost = errors.New("git cannot read the object")

// A batch is a "git cat-file" that answers one request after another. It starts
// at the first.
type batch struct {
	ctx      context.Context
	cmd      *exec.Cmd
	contents bool // each answer has the blob after its header

	mu     sync.Mutex
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
	err    error // why no more can be asked
}

// get returns a blob's size and, if the batch gives them, its contents.
func (b *batch) get(id string) (int64, []byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err != nil {
		return 0, nil, b.err
	}
	size, data, err := b.ask(id)
	if err == nil || errors.Is(err, errLost) { // one lost object says nothing of the others
		return size, data, err
	}
	b.stop()
	b.err = failure(b.ctx, err, b.stderr.String())
	return 0, nil, b.err
}

// prepare starts the process ahead of the first request, which reports any failure.
func (b *batch) prepare() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err == nil && b.cmd.Process == nil {
		if err := b.start(); err != nil {
			b.err = failure(b.ctx, err, "")
		}
	}
}

func (b *batch) ask(id string) (size int64, data []byte, err error) {
	if b.cmd.Process == nil {
		if err := b.start(); err != nil {
			return 0, nil, err
		}
	}
	if _, err := io.WriteString(b.in, id+"\n"); err != nil {
		return 0, nil, err
	}
	header, err := b.out.ReadString('\n')
	if err != nil {
		return 0, nil, err
	}
	if header == id+" missing\n" {
		return 0, nil, fmt.Errorf("%w %s", errLost, id)
	}
	if _, err := fmt.Sscanf(header, id+" blob %d\n", &size); err != nil {
		return 0, nil, fmt.Errorf("cat-file printed %q, which is no blob", header)
	}
	if !b.contents {
		return size, nil, nil
	}
	data = make([]byte, size+1) // a line break follows
	if _, err := io.ReadFull(b.out, data); err != nil {
		return 0, nil, err
	}
	return size, data[:size], nil
}

func (b *batch) start() (err error) {
	if b.in, err = b.cmd.StdinPipe(); err != nil {
		return err
	}
	out, err := b.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	b.out, b.cmd.Stderr = bufio.NewReader(out), &b.stderr
	return b.cmd.Start()
}

// stop ends the process. Its status adds nothing to the answers that it gave.
func (b *batch) stop() {
	if b.cmd.Process != nil && b.cmd.ProcessState == nil {
		b.in.Close()
		_, _ = io.Copy(io.Discard, b.out)
		_ = b.cmd.Wait()
	}
}

func (b *batch) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop()
	b.err = fs.ErrClosed
}
