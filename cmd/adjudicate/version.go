package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"adjudicate/schema"
)

// version is set by the Makefile.
var version string

func versionLine() string {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("adjudicate %s (format version %d, snapshot version %d, %s, %s/%s)", name, schema.Version, schema.SnapshotVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
