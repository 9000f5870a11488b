package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAScanKeepsTheNewestSnapshotOfEachPullRequestAndWarnsOfTheUnreadable(t *testing.T) {
	dir := t.TempDir()
	save := func(name, host, repo string, day int) {
		content := fmt.Sprintf(`{"schema_version": 1, "fetched_at": "2026-09-0%dT00:00:00Z",
			"pull_request": {"host": %q, "repo": %q, "number": 7, "state": "open", "head_sha": %q}}`, day, host, repo, strings.Repeat("a", 40))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("a.json", "github.com", "acme/shop", 1)
	save("b.json", "github.com", "Acme/Shop", 3)
	save("c.json", "github.com", "acme/shop", 2)
	save("d.json", "git.example", "acme/shop", 1)
	save("e.json", "github.com", "no repository", 1)

	var warnings []string
	reader := Reader{Warn: func(message string) { warnings = append(warnings, message) }}
	got, err := ScanNewest(reader, []string{dir}, func(file *File) (string, error) { return filepath.Base(file.Path), nil })
	if err != nil || !slices.Equal(got.Kept, []string{"b.json", "d.json"}) || got.Superseded != 2 {
		t.Fatalf("%+v: %v", got, err)
	}
	if len(warnings) != 1 || len(got.Unreadable) != 1 || strings.Count(warnings[0], "e.json") != 1 {
		t.Errorf("warned of %q, and recorded %v", warnings, got.Unreadable)
	}
}

func TestOnlyAReadThatMaySucceedNextTimeIsAnIOError(t *testing.T) {
	reader := Reader{Stdin: iotest.ErrReader(errors.New("broken pipe"))}
	for path, want := range map[string]bool{Stdin: true, "absent.json": false, t.TempDir(): false} {
		if _, err := reader.Snapshot(path); err == nil || errors.As(err, &IOError{}) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}
