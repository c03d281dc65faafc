package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

// terminal returns w as a file, if it is a terminal that obeys control characters.
func (env Env) terminal(w io.Writer) (*os.File, bool) {
	f, ok := w.(*os.File)
	return f, ok && env.Getenv("TERM") != "dumb" && term.IsTerminal(int(f.Fd()))
}

// colourful reports whether w shows colour, and the user has not turned it off.
func (env Env) colourful(w io.Writer) bool {
	f, ok := env.terminal(w)
	return ok && env.Getenv("NO_COLOR") == "" && enableColour(f)
}
