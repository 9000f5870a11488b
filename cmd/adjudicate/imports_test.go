package main

import (
	"go/build"
	"slices"
	"strings"
	"testing"
)

const internal = "adjudicate/cmd/internal/"

// importsOf lists what the package in a folder imports, apart from its tests.
func importsOf(t *testing.T, folder string) []string {
	t.Helper()
	pkg, err := build.ImportDir(folder, 0)
	if err != nil {
		t.Fatal(err)
	}
	return pkg.Imports
}

func TestWhatTheJobsShareImportsNoJob(t *testing.T) {
	for name, allowed := range map[string][]string{
		"render": nil, "pull": nil, "posts": {"pull", "render"}, "store": {"pull"}, "judge": {"store"},
	} {
		for _, path := range importsOf(t, "../internal/"+name) {
			other, ours := strings.CutPrefix(path, internal)
			if ours && !slices.Contains(allowed, other) {
				t.Errorf("%s imports %s", name, other)
			}
		}
	}
}

// With no parser, template, connection or adjudicator at hand, a command has to leave its work to a job.
func TestMainImportsOnlyWhatWiringNeeds(t *testing.T) {
	wiring := []string{
		"cmp", "context", "errors", "fmt", "io", "io/fs", "os", "os/signal", "reflect", "runtime", "runtime/debug", "slices", "strings", "syscall", "time",
		"adjudicate/schema", "github.com/agnivade/levenshtein", "github.com/alecthomas/kong",
		"github.com/posener/complete", "github.com/willabides/kongplete", "golang.org/x/term",
	}
	for _, path := range importsOf(t, ".") {
		if !strings.HasPrefix(path, internal) && !slices.Contains(wiring, path) {
			t.Errorf("package main imports %s: the code that needs it belongs in a package under cmd/internal", path)
		}
	}
}
