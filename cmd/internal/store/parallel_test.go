package store

import (
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
)

func TestMapKeepsTheOrderOfTheFilesWhenALaterOneEndsFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	lastEnded := make(chan struct{})
	got := Map([]Entry{{Path: "a"}, {Path: "b"}, {Path: "c"}}, func(path string) string {
		switch path {
		case "a":
			<-lastEnded
		case "c":
			close(lastEnded)
		}
		return path
	})
	if !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("got %q", got)
	}
}

func TestMapWorksOnALargeFileAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var files []Entry
	for i := range 200 {
		files = append(files, Entry{Path: strconv.Itoa(i), Size: 2 * bytesAtOnce})
	}
	var working atomic.Int64
	together := Map(files, func(string) int64 {
		defer working.Add(-1)
		count := working.Add(1)
		runtime.Gosched()
		return count
	})
	if most := slices.Max(together); most != 1 {
		t.Errorf("%d large files were worked on together", most)
	}
}
