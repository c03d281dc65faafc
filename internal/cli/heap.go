package cli

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
	afterCollection(func() { debug.SetGCPercent(usual) })
}

// limitMemory holds a run to 4 GiB, unless GOMEMLIMIT says otherwise. The collector works
// harder as the heap nears that, and a run that still needs more is stopped. This bounds
// what no limit on one file can, such as the number of files.
func limitMemory(stop func(error)) {
	const mostInUse, most = 3000 << 20, 3400 << 20

	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(most)
	var watch func()
	watch = func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64() > mostInUse {
			stop(errors.New("this project is past the limit of 4 GiB of memory; to allow more, set the environment variable GOMEMLIMIT, as in GOMEMLIMIT=16GiB"))
		}
		afterCollection(watch)
	}
	afterCollection(watch)
}

// afterCollection calls f once garbage has next been collected.
func afterCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }
