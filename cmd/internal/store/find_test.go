package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// inFolderWith makes the named files in a new working directory.
func inFolderWith(t *testing.T, names ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte("{}"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func link(t *testing.T, name, target string) {
	t.Helper()
	if err := os.Symlink(filepath.FromSlash(target), name); err != nil {
		t.Skip("this system makes no links:", err)
	}
}

func expectFound(t *testing.T, found Found, faults int, want ...string) {
	t.Helper()
	var got []string
	for _, file := range found.Files {
		got = append(got, filepath.ToSlash(file.Path))
	}
	if !slices.Equal(got, want) || len(found.Faults) != faults {
		t.Fatalf("found %q with faults %v, want %q with %d", got, found.Faults, want, faults)
	}
}

func TestFindTakesJSONAtAnyDepthAndLeavesHiddenFiles(t *testing.T) {
	inFolderWith(t, "m/2.json", "m/1.JSON", "m/old.json/3.json", "m/notes.md", "m/2.json~", "m/.X.tmp",
		"m/._2.json", "m/.git/4.json", "m/__MACOSX/2.json")
	expectFound(t, Find([]string{"m"}), 0, "m/1.JSON", "m/2.json", "m/old.json/3.json")
}

func TestFindTakesANamedPathWhateverItsName(t *testing.T) {
	inFolderWith(t, ".cache/1.json", "saved.txt")
	expectFound(t, Find([]string{"saved.txt", ".cache"}), 0, "saved.txt", ".cache/1.json")
}

func TestFindTellsAListingFromASnapshot(t *testing.T) {
	inFolderWith(t, "m/1.json", "m/"+ListingName)
	for _, paths := range [][]string{{"m"}, {"m/1.json", "m/" + ListingName}} {
		found := Find(paths)
		expectFound(t, found, 0, "m/1.json")
		if len(found.Listings) != 1 {
			t.Errorf("%q: the listings are %q", paths, found.Listings)
		}
	}
}

func TestFindTakesEachFileOnceAndLeavesALoopOfLinks(t *testing.T) {
	inFolderWith(t, "m/1.json", "elsewhere/2.json")
	link(t, "m/again.json", "1.json")
	link(t, "m/loop", ".")
	link(t, "m/more", "../elsewhere")
	absolute, err := filepath.Abs("m")
	if err != nil {
		t.Fatal(err)
	}
	expectFound(t, Find([]string{"m", "m/1.json", absolute, "elsewhere"}), 0, "m/1.json", "m/more/2.json")
}

func TestFindReportsAMissingPathAndABrokenLink(t *testing.T) {
	inFolderWith(t, "m/1.json")
	link(t, "m/2.json", "gone.json")
	link(t, "m/august", "gone")
	link(t, "m/notes.md", "gone.md")
	found := Find([]string{"absent", "m"})
	expectFound(t, found, 3, "m/1.json")
	if fault := found.Faults[0]; fault.Path != "absent" || !errors.Is(fault.Err, fs.ErrNotExist) {
		t.Errorf("the first fault is %v", fault)
	}
}

func TestFindReportsAFolderThatItCannotRead(t *testing.T) {
	inFolderWith(t, "m/1.json")
	if err := os.Mkdir("m/closed", 0); err != nil {
		t.Fatal(err)
	}
	if _, err := os.ReadDir("m/closed"); err == nil {
		t.Skip("this account reads every folder")
	}
	expectFound(t, Find([]string{"m"}), 1, "m/1.json")
}
