//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory is the largest resident set of a process that has ended, in bytes. Linux starts a
// child's figure at its parent's, so one that is no higher than this process's says nothing, and is 0.
func peakMemory(state *os.ProcessState) int64 {
	var own syscall.Rusage
	child, ok := state.SysUsage().(*syscall.Rusage)
	switch {
	case !ok:
		return 0
	case runtime.GOOS == "darwin":
		return int64(child.Maxrss) //nolint:unconvert // int32 on 32-bit systems
	case syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || child.Maxrss <= own.Maxrss:
		return 0
	}
	return int64(child.Maxrss) * 1024 //nolint:unconvert // as above
}
