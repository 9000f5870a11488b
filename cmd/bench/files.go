package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/schema"
)

// sample is the folder, within that of all snapshots, that holds the first few.
const sample = "sample"

// writeSnapshots gives the names of the files within dir, and their total size.
func writeSnapshots(dir string, seed uint64, count, few int) (names []string, size int, err error) {
	if err := os.MkdirAll(filepath.Join(dir, sample), 0o777); err != nil {
		return nil, 0, err
	}
	for number := 1; number <= count; number++ {
		name := fmt.Sprintf("%d.json", number)
		if number <= few {
			name = filepath.Join(sample, name)
		}
		file, err := schema.EncodeSnapshot(inventMerge(seed, number))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), file, 0o666)
		}
		if err != nil {
			return nil, 0, err
		}
		names, size = append(names, name), size+len(file)
	}
	return names, size, nil
}

func writeLedger(path string, seed uint64, count int) error {
	w := writer{rand.New(rand.NewPCG(seed, 0))}
	rows := make([]ledger.Row, count)
	for i := range rows {
		at := firstDay.Add(weeks * 7 * 24 * time.Hour / time.Duration(count) * time.Duration(i)).Truncate(time.Second)
		rows[i] = ledger.Row{
			OccurredAt: at, Repo: "acme/shop", PR: i + 1, HeadSHA: w.hex(40),
			Subject: w.pick("coderabbit", "coderabbit", "codex", "copilot"), Verdict: schema.Unearned.String(),
			Cause: schema.Cause(w.pick("refused", "stale", "running", "skipped", "silent")), Detail: w.sentence(),
			Outcome: ledger.Stopped, Author: author.Login, URL: fmt.Sprintf("https://github.com/acme/shop/pull/%d", i+1),
			Snapshot: fmt.Sprintf("merges/%d.json", i+1), LoggedAt: at,
		}
		if w.chance(70) {
			rows[i].Outcome, rows[i].MergedBy, rows[i].MergeCommit = ledger.Merged, maintainer.Login, w.hex(40)
		}
	}
	_, err := ledger.Append(path, rows)
	return err
}
