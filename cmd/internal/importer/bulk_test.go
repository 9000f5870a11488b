package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type bulkRun struct {
	*Summary
	warnings string
}

// bulkOf saves the files under backup in a new working folder, and imports them into out.
func bulkOf(t *testing.T, options Options, contents ...string) bulkRun {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range filesOf(contents...) {
		writeFile(t, filepath.Join("backup", file.Name), file.Content)
	}
	return bulkInto(t, "out", options)
}

func writeFile(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func bulkInto(t testing.TB, dir string, options Options) (run bulkRun) {
	t.Helper()
	summary, err := Bulk(store.Reader{Warn: func(message string) { run.warnings += filepath.ToSlash(message) + "\n" }}, []string{"backup"}, dir, options)
	if err != nil {
		t.Fatal(err)
	}
	run.Summary = summary
	return run
}

func saved(t *testing.T, name string) *schema.Snapshot {
	t.Helper()
	file, err := store.Reader{}.Snapshot(filepath.Join("out", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return file.Snapshot
}

const listed = `{"url":"WEB/#","state":"MERGED","mergedAt":"2026-09-02T10:00:00Z","headRefOid":"HEAD","author":{"login":"dev-a"},"comments":[],"reviews":[` + ghReview + `]}`

func TestEachPullRequestOfADumpIsWhatASingleImportGives(t *testing.T) {
	inline := strings.Replace(restInline, `"path"`, `"html_url":"WEB/#\u0023discussion_r#","path"`, 1)
	files := []string{many(1, 3, listed), many(2, 2, inline)}
	run := bulkOf(t, noFlags, files...)
	for number := 1; number <= 3; number++ {
		want, _ := schema.EncodeSnapshot(importWith(t, Options{Number: number}, files...).Snapshot)
		if got, _ := os.ReadFile(fmt.Sprintf("out/acme.shop.%d.json", number)); string(got) != string(want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	expectText(t, run.String(), "3 pull requests in 2 files: 3 saved in out, 0 failed", "complete in all: reviews, comments",
		"truncated in 2: threads, first because b.json also holds objects of other pull requests", "not read in 1: threads", "(and 2 more like it)")
}

func TestBadFilesAndPullRequestsAreNamedAndTheRestIsSaved(t *testing.T) {
	run := bulkOf(t, noFlags, `{"url":`, one(1, listed), `{"colour":"red"}`, `{"url":"WEB/2","reviews":[]}`, many(1, 1, graphThread),
		`[{"title":"A","reviews":[]},{"title":"B","reviews":[]}]`, `[]`, `{"message":"Not Found"}`)
	expectText(t, run.warnings, "backup/a.json: line 1", "backup/c.json holds nothing of a pull request", "backup/e.json does not say which pull request",
		"backup/f.json: left out 2 objects", "backup/h.json: GitHub sent an error", "acme/shop#2: the files do not name the head commit; with gh pr list, add headRefOid to the fields (in backup/d.json)")
	expectText(t, run.String(), "2 pull requests in 8 files: 1 saved in out, 1 failed; 5 files could not be used")
	expectJSON(t, len(saved(t, "acme.shop.1").Threads), "0")
}

func TestAFileThatNamesNoPullRequestGoesWithTheFileThatItIsNamedAfter(t *testing.T) {
	threads := many(1, 1, graphThread)
	run := bulkOf(t, noFlags, "1/view.json="+one(1, listed), "1/threads.json="+threads, "pr-2.json="+one(2, listed), "pr-2-threads.json="+threads,
		"3.json="+one(3, listed), "threads-page3.json="+threads, "31-threads.json="+threads,
		"4-shop.json="+one(4, listed), "4-api.json="+strings.Replace(one(4, listed), "WEB", "https://github.com/acme/api/pull", 1), "4-threads.json="+threads)
	for name, want := range map[string]int{"shop.1": 1, "shop.2": 1, "shop.3": 0, "shop.4": 0, "api.4": 0} {
		if got := len(saved(t, "acme."+name).Threads); got != want {
			t.Errorf("%s has %d threads, want %d", name, got, want)
		}
	}
	expectJSON(t, run.BadFiles, "3")
}

func TestTheRepositoryOfABareNumberIsTheFilesOrTheFlags(t *testing.T) {
	bare := many(1, 2, `{"number":#,"headRefOid":"HEAD","reviews":[]}`)
	expectText(t, bulkOf(t, noFlags, bare).warnings, "#2: the files do not say which pull request they are of; add --repo OWNER/NAME")
	bulkOf(t, Options{Repo: pull7.Repo, Now: now}, bare)
	saved(t, "acme.shop.2")
	bulkOf(t, noFlags, strings.Replace(bare, `"number":1`, `"url":"WEB/1"`, 1))
	saved(t, "acme.shop.2")
	bulkOf(t, noFlags, bare, `{"url":"WEB/2","title":"T"}`)
	expectJSON(t, saved(t, "acme.shop.2").PullRequest.Title, `"T"`)
}

func TestAnErrorInAReplyOfManyLeavesNoneOfThemComplete(t *testing.T) {
	bulkOf(t, noFlags, `{"errors":[{"message":"timeout","path":["search","nodes",1,"reviews"]}],"data":{"search":{"nodes":`+many(1, 2, listed)+`}}}`)
	expectJSON(t, saved(t, "acme.shop.2").ReadOf(schema.SurfaceReviews), `"failed"`)
}

func TestAListWithObjectsOfNoPullRequestProvesNothing(t *testing.T) {
	placed := strings.Replace(one(1, ghReview), `"body"`, `"url":"WEB/1","body"`, 1)
	f := &finder{notes: &notes{}}
	if err := f.read(filesOf(list(placed, one(2, ghReview)))); err != nil {
		t.Fatal(err)
	}
	f.items[1].pull = pullRef{}
	parts, strays := f.split(func(ref pullRef) pullRef { return ref })
	if own := parts[f.items[0].pull]; strays != 1 || own.lists[0].partial == "" {
		t.Errorf("%d strays, and the list is %+v", strays, own.lists[0])
	}
}

func TestABulkImportCostsNoInputAndNoEarlierFile(t *testing.T) {
	bulkOf(t, noFlags, "acme.shop.1.json="+one(1, listed))
	expectText(t, bulkInto(t, "backup", noFlags).warnings, "would overwrite the input backup/acme.shop.1.json")
	if run := bulkInto(t, "out", noFlags); run.warnings != "" || run.Saved() != 1 {
		t.Errorf("the same snapshot again: %s%s", run.warnings, run)
	}
	before, _ := os.ReadFile("out/acme.shop.1.json")
	run := bulkInto(t, "out", Options{FetchedAt: now})
	expectText(t, run.warnings+run.String(), "was the snapshot of a merge, and is kept as out/acme.shop.1.json.1.bak", "1 earlier file kept")
	if kept, _ := os.ReadFile("out/acme.shop.1.json.1.bak"); string(kept) != string(before) || !saved(t, "acme.shop.1").FetchedAt.Equal(now) {
		t.Errorf("kept %s", kept)
	}
}

func BenchmarkBulkImportOfOneDump(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.Chdir(b.TempDir())
			writeFile(b, "backup/list.json", []byte(expand(many(1, count, listed))))
			for b.Loop() {
				bulkInto(b, b.TempDir(), noFlags)
			}
		})
	}
}
