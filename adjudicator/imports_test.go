package adjudicator_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// steps lists the folders under internal. Each may import only those before it. The bots come last,
// so no step can know one: Adjudicate hands them in as a value.
var steps = []string{
	"order", "cause", "fact", "markup", "prose", "account", "timeline", "description", "reading", "policy",
	"reviewers", "head", "findings", "verdict", "wording", "bots",
}

func stepOf(path string) int {
	folder, _, _ := strings.Cut(path, "/")
	return slices.Index(steps, folder)
}

func TestEachStepImportsOnlyEarlierOnes(t *testing.T) {
	seen := map[int]bool{}
	err := filepath.WalkDir("internal", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "internal" {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		step := stepOf(strings.TrimPrefix(filepath.ToSlash(dir), "internal/"))
		if step < 0 {
			t.Errorf("%s has no place in the order of the steps", dir)
		}
		seen[step] = true
		pkg, _ := build.ImportDir(dir, 0) // a folder with no Go has no imports
		for _, imported := range pkg.Imports {
			path, isStep := strings.CutPrefix(imported, "adjudicate/adjudicator/internal/")
			if isStep && stepOf(path) > step {
				t.Errorf("%s imports %s, which comes later", dir, path)
			}
		}
		return nil
	})
	if err != nil || len(seen) != len(steps) {
		t.Fatalf("found %d of %d steps: %v", len(seen), len(steps), err)
	}
}
