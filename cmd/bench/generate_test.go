package main

import (
	"bytes"
	"testing"

	"adjudicate/schema"
)

func encoded(t *testing.T, seed uint64, number int) []byte {
	t.Helper()
	file, err := schema.EncodeSnapshot(inventMerge(seed, number))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTheSeedAloneDecidesASnapshot(t *testing.T) {
	if first := encoded(t, 1, 7); !bytes.Equal(first, encoded(t, 1, 7)) || bytes.Equal(first, encoded(t, 2, 7)) {
		t.Error("the same seed must give the same bytes, and another seed others")
	}
}

func TestSnapshotsAreAbout100KB(t *testing.T) {
	const count = 50
	size := 0
	for number := range count {
		size += len(encoded(t, 1, number+1))
	}
	if mean := size / count; mean < 85_000 || mean > 115_000 {
		t.Errorf("the mean size is %d bytes", mean)
	}
}
