package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
)

// A progress is one line on a terminal that counts work done. It is wiped
// before anything else is printed. Off a terminal it prints nothing.
type progress struct {
	w     io.Writer
	noun  string
	width int // of what is showing
}

func (a *app) newProgress(noun string) *progress {
	if f, ok := a.env.terminal(a.env.Stderr); ok {
		return &progress{w: f, noun: noun}
	}
	return &progress{w: io.Discard}
}

// startWork is newProgress for long work, which Ctrl+C ends through its context. Calling
// done wipes the line.
func (a *app) startWork(ctx context.Context, noun string) (_ context.Context, _ *progress, done func()) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	bar := a.newProgress(noun)
	return ctx, bar, func() {
		bar.wipe()
		stop()
	}
}

// show says that the next of total things is under way.
func (p *progress) show(done, total int) {
	text := fmt.Sprintf("%s %d of %d", p.noun, done+1, total)
	p.width = max(p.width, len(text))
	_, _ = fmt.Fprintf(p.w, "\r%-*s", p.width, text)
}

func (p *progress) wipe() { _, _ = fmt.Fprintf(p.w, "\r%*s\r", p.width, "") }
