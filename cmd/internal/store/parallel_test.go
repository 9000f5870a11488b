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
	got := Map(Reader{}, "", []Entry{{Path: "a"}, {Path: "b"}, {Path: "c"}}, func(file Entry) string {
		switch file.Path {
		case "a":
			<-lastEnded
		case "c":
			close(lastEnded)
		}
		return file.Path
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
	together := Map(Reader{}, "", files, func(Entry) int64 {
		defer working.Add(-1)
		count := working.Add(1)
		runtime.Gosched()
		return count
	})
	if most := slices.Max(together); most != 1 {
		t.Errorf("%d large files were worked on together", most)
	}
}
