package cli

import (
	"context"
	"slices"
	"time"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/present/view"
	"github.com/contentc/contentc/internal/workspace"
)

// watch prints a report, and another whenever a file has changed, until ctx ends or
// the output is closed.
func (a *app) watch(ctx context.Context, paths []string) error {
	a.ws.Pick.Each = len(a.mods) == 0
	dirs, err := a.ws.Discover(paths...)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	watched := xslices.Map(dirs, a.ws.Watch)
	report := func() {
		if a.reportWatched(watched); a.out.Flush() != nil { // Run reports it
			stop()
		}
	}
	refresh := func() {
		if slices.Contains(xslices.Map(watched, (*workspace.Watched).Refresh), true) {
			report()
		}
	}
	discover := func() {
		// With no project left, as halfway through a switch of branch, the old ones say so.
		if now, err := a.ws.Discover(paths...); err == nil && !slices.Equal(now, dirs) {
			dirs, watched = now, xslices.Map(now, a.ws.Watch)
			report()
		}
	}
	report()
	workspace.Poll(ctx, discover, refresh)
	return nil
}

// reportWatched prints one report. A file that cannot be read is no reason to stop, since
// the program that is saving it may still hold it.
func (a *app) reportWatched(watched []*workspace.Watched) {
	var err error
	projects := make([]*workspace.Project, len(watched))
	for i := 0; i < len(watched) && err == nil; i++ {
		projects[i], err = watched[i].Load(nil)
	}
	if f, ok := a.env.terminal(a.env.Stdout); ok && a.format == formatText && enableColour(f) {
		_, _ = a.out.Write([]byte("\x1b[H\x1b[2J")) // clears the screen
	}
	if err == nil {
		err = a.printReport(view.Check(projects, nil))
	}
	if err != nil {
		a.complain(err)
	}
	a.err.Line(print.Faint.Of("Checked at " + time.Now().Format(time.TimeOnly) + ". Watching for changes; Ctrl+C stops."))
	_ = a.err.Flush()
}
