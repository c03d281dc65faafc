package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap reach 64 MB before garbage is first
// collected, where Go would start at 4. Most of what a run allocates stays in
// use, so the early collections free little, and most runs end before this one.
// From then on the collector keeps its usual pace.
func postponeCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(1600) // the first goal scales with this
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
