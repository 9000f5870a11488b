//go:build linux || darwin

package ledger

import (
	"bytes"
	"errors"
	"os"
	"syscall"
	"testing"
)

// A limit on file size fails a write part of the way through, as a full disk does.
func TestAFullDiskLeavesTheLedgerAsItWas(t *testing.T) {
	before := extended(t, nil, 1, sampleRow(1))
	rows := []Row{sampleRow(2), sampleRow(3)}
	if path := os.Getenv(childLedger); path != "" {
		room := uint64(len(before) + 300)
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: room}); err != nil {
			t.Fatal(err)
		}
		if added, err := Append(path, rows); !errors.Is(err, syscall.EFBIG) || errors.Is(err, ErrNotLedger) || added != nil {
			t.Fatalf("added %v with error %v, want a failed write", added, err)
		}
		syscall.Exit(0) // the limit would fail the writing of a coverage profile
	}
	path := ledgerFile(t, before)
	if child := rerun(t, path); child.Run() != nil {
		t.Fatalf("%s", child.Stdout)
	}
	if after := contentOf(t, path); !bytes.Equal(after, before) {
		t.Errorf("the ledger became %q", after)
	}
	if added, err := Append(path, rows); err != nil || len(added) != 2 {
		t.Errorf("with room again, %d rows were added; error %v", len(added), err)
	}
}

func TestADeviceIsAFailedWrite(t *testing.T) {
	if _, err := Append(os.DevNull, []Row{sampleRow(1)}); err == nil || errors.Is(err, ErrNotLedger) {
		t.Errorf("error %v", err)
	}
}
