package github

import (
	"slices"
	"testing"
)

func TestADigestIsTheSameOnlyForTheSameChange(t *testing.T) {
	const patch = "@@ -1,2 +1,3 @@ def ship():\n if ready:\n+    send()"
	change := func() []comparedFile {
		return []comparedFile{
			{Status: "modified", Filename: "ship.py", SHA: "1", Patch: patch},
			{Status: "renamed", Filename: "logo.png", PreviousFilename: "old.png", SHA: "2"},
			{Status: "added", Filename: "latin1.txt", SHA: "3", Patch: "@@ -0,0 +1 @@\n+caf\uFFFD"},
		}
	}
	for name, c := range map[string]struct {
		alter func([]comparedFile)
		same  bool
	}{
		"another order": {slices.Reverse[[]comparedFile], true},
		"another place and blob": {func(f []comparedFile) {
			f[0].SHA, f[0].Patch = "9", "@@ -7,2 +7,3 @@ class A:\n if ready:\n+    send()"
		}, true},
		"other white space":        {func(f []comparedFile) { f[0].Patch = "@@ -1,2 +1,3 @@ def ship():\n if ready:\n+send()" }, false},
		"a further hunk":           {func(f []comparedFile) { f[0].Patch = "@@ -1 +1 @@\n if ready:\n@@ -9 +9 @@\n+    send()" }, false},
		"code that holds the mark": {func(f []comparedFile) { f[0].Patch += " @@ 1" }, false},
		"another name":             {func(f []comparedFile) { f[0].Filename = "ship2.py" }, false},
		"another status":           {func(f []comparedFile) { f[0].Status = "added" }, false},
		"another earlier name":     {func(f []comparedFile) { f[1].PreviousFilename = "key.pem" }, false},
		"another binary":           {func(f []comparedFile) { f[1].SHA = "9" }, false},
		"other lost bytes":         {func(f []comparedFile) { f[2].SHA = "9" }, false},
		"parts that run together":  {func(f []comparedFile) { f[1].Filename, f[1].PreviousFilename = "logo.pngold", ".png" }, false},
	} {
		altered := change()
		c.alter(altered)
		if got := digestOf(altered); len(got) != 64 || (got == digestOf(change())) != c.same {
			t.Errorf("%s: got %q beside %q", name, got, digestOf(change()))
		}
	}
}

func TestADigestIsUnknownWhereTheFilesMayHideSomething(t *testing.T) {
	file := []comparedFile{{Filename: "a", Patch: "+a"}}
	for name, files := range map[string][]comparedFile{
		"no file": {}, "as many as GitHub lists": slices.Repeat(file, 300), "no patch and no blob": {file[0], {Filename: "b"}},
	} {
		if got := digestOf(files); got != "" {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if digestOf(slices.Repeat(file, 299)) == "" {
		t.Error("299 files have no digest")
	}
}
