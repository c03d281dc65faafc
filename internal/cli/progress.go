package cli

import (
	"fmt"
	"io"
	"strings"
)

// A progress is one line on a terminal that counts work done. It is wiped
// before anything else is printed. Off a terminal it prints nothing.
type progress struct {
	w     io.Writer
	width int // of what is showing
}

func (a *app) newProgress() *progress {
	if f, ok := a.env.terminal(a.env.Stderr); ok {
		return &progress{w: f}
	}
	return &progress{w: io.Discard}
}

// show says that the nth of total things is under way.
func (p *progress) show(noun string, n, total int) {
	p.width, _ = fmt.Fprintf(p.w, "\r%s %d of %d", noun, n, total)
}

func (p *progress) wipe() {
	_, _ = fmt.Fprintf(p.w, "\r%s\r", strings.Repeat(" ", p.width))
}
