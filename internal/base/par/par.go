// Package par spreads independent work over the machine's cores, and gives the
// results in order, so that output never depends on how many cores there are.
package par

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/xslices"
)

// Collect cuts items into runs, calls work on each run in parallel, and joins
// what the calls return.
func Collect[T, R any](items []T, work func(run []T) []R) []R {
	const longestRun = 256

	workers := runtime.GOMAXPROCS(0)
	size := min(len(items)/(8*workers)+1, longestRun)
	runs := slices.Collect(slices.Chunk(items, size))
	results := make([][]R, len(runs))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(workers, len(runs)) {
		wg.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(runs)); i = next.Add(1) - 1 {
				results[i] = work(runs[i])
			}
		})
	}
	wg.Wait()
	return slices.Concat(results...)
}

// Map calls work on each item in parallel.
func Map[T, R any](items []T, work func(T) R) []R {
	return Collect(items, func(run []T) []R { return xslices.Map(run, work) })
}

// Each is [Map] for work that gives no result.
func Each[T any](items []T, work func(T)) {
	Map(items, func(item T) (_ struct{}) {
		work(item)
		return
	})
}
