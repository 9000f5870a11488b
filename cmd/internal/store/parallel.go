package store

import (
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// bytesAtOnce bounds the total size of the files that are worked on together, so that memory does
// not grow with the number of cores. A larger file is worked on alone.
const bytesAtOnce = 16 << 20

// headroom is about how much garbage may pile up between collections. The files leave little
// alive, so the collector would otherwise run after every few of them.
const headroom = 80 << 20

// Sized is a file, or some files that are worked on together.
type Sized interface{ Bytes() int64 }

// Map calls work for each file, on every core, and returns the values in the order of the files.
// The reader shows the progress of the task.
func Map[F Sized, T any](r Reader, task string, files []F, work func(F) T) []T {
	progress := NewProgress(r.Progress, task, len(files))
	defer progress.Clear()
	// The collector counts this block as live. It is never touched, so it takes no memory, and none of a soft limit.
	ballast := make([]byte, headroom)
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, math.MaxInt64-headroom) + headroom)
	defer debug.SetMemoryLimit(limit)
	values := make([]T, len(files))
	budget := semaphore.NewWeighted(bytesAtOnce)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(files)); i = taken.Add(1) - 1 {
				weight := min(files[i].Bytes(), bytesAtOnce)
				_ = budget.Acquire(context.Background(), weight) // it fails only when its context ends
				values[i] = work(files[i])
				budget.Release(weight)
				progress.Step()
			}
		})
	}
	workers.Wait()
	runtime.KeepAlive(ballast)
	debug.FreeOSMemory() // what follows gets no headroom
	return values
}
