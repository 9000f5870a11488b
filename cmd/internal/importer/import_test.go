package importer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// Fixtures write HEAD, OLD and WEB for these.
const (
	head = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
	old  = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
	web  = "https://github.com/acme/shop/pull"
)

var (
	expand  = strings.NewReplacer("HEAD", head, "OLD", old, "WEB", web).Replace
	now     = time.Date(2026, 9, 28, 9, 0, 0, 0, time.UTC)
	pull7   = Options{Repo: github.Repo{Name: "acme/shop"}, Number: 7, Head: head, Author: "dev-a", Now: now}
	noFlags = Options{Now: now}
)

// filesOf names its files a.json, b.json and so on, unless one begins with "NAME.json=".
func filesOf(contents ...string) []File {
	var files []File
	for i, content := range contents {
		name := fmt.Sprintf("%c.json", 'a'+i)
		if given, rest, ok := strings.Cut(content, ".json="); ok {
			name, content = given+".json", rest
		}
		files = append(files, File{name, []byte(expand(content))})
	}
	return files
}

type imported struct {
	*schema.Snapshot
	report string
}

func importWith(t *testing.T, options Options, contents ...string) imported {
	t.Helper()
	snapshot, report, err := Import(filesOf(contents...), options)
	if err == nil {
		_, err = schema.EncodeSnapshot(snapshot)
	}
	if err != nil {
		t.Fatal(err)
	}
	return imported{snapshot, report.String()}
}

func importOf(t *testing.T, contents ...string) imported {
	t.Helper()
	return importWith(t, pull7, contents...)
}

func expectRefusal(t *testing.T, options Options, contents []string, texts ...string) {
	t.Helper()
	_, _, err := Import(filesOf(contents...), options)
	if err == nil {
		t.Fatalf("no error, want one with %q", texts)
	}
	expectText(t, err.Error(), texts...)
}

func expectText(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, expand(text)) {
			t.Errorf("%q is not in:\n%s", text, got)
		}
	}
}

// expectJSON compares a part of a snapshot with its compact JSON, whose line breaks and tabs do not count.
func expectJSON(t *testing.T, got any, want string) {
	t.Helper()
	encoded, err := json.Marshal(got)
	if want = strings.NewReplacer("\n", "", "\t", "").Replace(expand(want)); err != nil || string(encoded) != want {
		t.Errorf("got  %s (%v)\nwant %s", encoded, err, want)
	}
}

// many joins copies of an object in which # stands for a number that counts up.
func many(from, count int, object string) string {
	var objects []string
	for i := range count {
		objects = append(objects, strings.ReplaceAll(object, "#", fmt.Sprint(from+i)))
	}
	return "[" + strings.Join(objects, ",") + "]"
}

const (
	restComment = `{"id":#,"node_id":"IC_#","user":{"login":"dev-b"},"body":"c#","created_at":"2026-09-01T10:00:00Z"}`
	restInline  = `{"id":#,"node_id":"PRRC_#","user":{"login":"dev-b"},"body":"i#","path":"a.go","created_at":"2026-09-01T10:00:00Z"}`
	ghReview    = `{"id":"PRR_#","author":{"login":"dev-b"},"body":"","state":"APPROVED","submittedAt":"2026-09-01T10:00:00Z","includesCreatedEdit":false,"commit":{"oid":"HEAD"}}`
	graphInline = `{"id":"PRRC_#","author":{"login":"dev-b"},"body":"i#","createdAt":"2026-09-01T10:00:00Z"}`
	graphThread = `{"id":"PRRT_#","isResolved":false,"comments":{"nodes":[` + graphInline + `]}}`
	restRun     = `{"id":#,"node_id":"CR_#","name":"job #","head_sha":"HEAD","status":"completed","conclusion":"success","output":{"summary":null,"text":null,"annotations_count":0}}`
)

func one(number int, object string) string { return strings.Trim(many(number, 1, object), "[]") }

func threadsReply(connection string) string {
	return `{"data":{"repository":{"pullRequest":{"reviewThreads":{` + connection + `}}}}}`
}

func TestThePullRequestIsTheSameFromRESTAndFromGH(t *testing.T) {
	for _, dump := range []string{
		`{"number":7,"html_url":"WEB/7","state":"closed","title":"T","body":"B","user":{"login":"dev-a","type":"User"},"draft":false,
		  "head":{"sha":"HEAD"},"base":{"ref":"main"},"merged_at":"2026-09-02T10:00:00Z","merged_by":{"login":"queue[bot]","type":"User"},
		  "merge_commit_sha":"OLD","mergeable_state":"unknown","auto_merge":null,"labels":[{"name":"bug"}],"milestone":{"number":3,"title":"M"}}`,
		`{"url":"WEB/7","state":"MERGED","title":"T","body":"B","author":{"login":"dev-a","is_bot":false},"headRefOid":"HEAD","baseRefName":"main",
		  "mergedAt":"2026-09-02T12:00:00+0200","mergedBy":{"is_bot":true,"login":"app/queue"},"mergeCommit":{"oid":"OLD"},
		  "mergeStateStatus":"UNKNOWN","labels":[{"name":"bug"}],"closingIssuesReferences":[{"number":3,"url":"https://github.com/acme/shop/issues/3"}]}`,
	} {
		expectJSON(t, importWith(t, noFlags, dump).PullRequest, `{"repo":"acme/shop","number":7,"head_sha":"HEAD","state":"merged","title":"T",
			"base_ref":"main","merge_state":"unknown","labels":["bug"],"merged_at":"2026-09-02T10:00:00Z","merged_by":{"login":"queue[bot]","type":"bot"},
			"merge_commit":"OLD","author":{"login":"dev-a","type":"user"},"body":"B","url":"WEB/7"}`)
	}
}

func TestAnEnterpriseHostIsKept(t *testing.T) {
	got := importWith(t, Options{Head: head, Now: now}, `[{"id":1,"user":null,"body":"b","issue_url":"https://git.example.com/api/v3/repos/acme/shop/issues/7"}]`)
	expectJSON(t, []string{got.PullRequest.Host, got.Comments[0].URL}, `["git.example.com","https://git.example.com/acme/shop/pull/7#issuecomment-1"]`)
}

func TestPRPicksOneEntryOfAList(t *testing.T) {
	list := `[{"number":8,"headRefOid":"OLD","reviews":` + many(1, 2, ghReview) + `},{"number":7,"headRefOid":"HEAD","reviews":` + many(3, 1, ghReview) + `}]`
	got := importOf(t, list)
	if len(got.Reviews) != 1 || got.Reviews[0].ID != "PRR_3" || got.ReadOf(schema.SurfaceReviews) != schema.ReadComplete {
		t.Errorf("reviews %v, %s", got.Reviews, got.ReadOf(schema.SurfaceReviews))
	}
	expectText(t, got.report, "left out 3 objects of other pull requests")
	expectRefusal(t, noFlags, []string{list}, "several pull requests: #7, #8", "--pr")
	expectRefusal(t, Options{Number: 9}, []string{list}, "nothing of pull request 9")
}

func TestReviewsWithNoAddressBelongToThePullRequestOfTheirFile(t *testing.T) {
	other := `{"comments":[{"author":null,"body":"b","url":"WEB/8#issuecomment-1"}],"reviews":` + many(1, 1, ghReview) + `}`
	unnumbered := `[{"title":"A","reviews":` + many(2, 1, ghReview) + `},{"title":"B","reviews":[]}]`
	got := importOf(t, `{"url":"WEB/7"}`, other, unnumbered)
	if len(got.Reviews) != 0 || got.ReadOf(schema.SurfaceReviews) != schema.ReadNotRead {
		t.Errorf("reviews %v, %s", got.Reviews, got.ReadOf(schema.SurfaceReviews))
	}
	expectText(t, got.report, "b.json: nothing", "add number to the fields of gh pr list")
}

func TestTheHeadIsNeverGuessed(t *testing.T) {
	reviews := `{"url":"WEB/7","reviews":[{"state":"APPROVED","submittedAt":"2026-08-01T10:00:00Z","commit":{"oid":"OLD"}},` + one(1, ghReview) + `]}`
	expectRefusal(t, noFlags, []string{reviews},
		"HEAD  in a review of 2026-09-01T10:00:00Z\n  OLD  in a review of 2026-08-01T10:00:00Z", "gh pr view 7 -R acme/shop --json url,", "headRefOid")
	expectRefusal(t, noFlags, []string{`{"url":"WEB/7"}`, one(1, restRun), `{"head_sha":"HEAD","status":"queued","conclusion":null}`}, "do not name the head")
	expectRefusal(t, noFlags, []string{`{"url":"WEB/7","headRefOid":"HEAD"}`, `{"headRefOid":"OLD"}`}, "different heads")
	expectRefusal(t, pull7, []string{`{"headRefOid":"OLD"}`}, "the files say that the head is OLD")
	expectRefusal(t, noFlags, []string{many(1, 1, ghReview)}, "--repo OWNER/NAME and --pr NUMBER", "--head SHA")
}

func TestAFileSavedAtAnotherHeadGivesNoChecksAndNoMergeState(t *testing.T) {
	got := importOf(t, `{"headRefOid":"HEAD"}`,
		`{"headRefOid":"OLD","mergeStateStatus":"CLEAN","statusCheckRollup":[{"name":"test","status":"COMPLETED","conclusion":"SUCCESS"}]}`)
	if got.CheckRuns != nil || got.Statuses != nil || got.PullRequest.MergeState != "" {
		t.Errorf("%v %v %q", got.CheckRuns, got.Statuses, got.PullRequest.MergeState)
	}
	expectText(t, got.report, "b.json: left out 1 object of other commits")
}

func TestFetchedAtIsTheFlagElseTheLatestTimeElseNow(t *testing.T) {
	flagged := pull7
	flagged.FetchedAt = now.Add(time.Hour)
	comments := many(1, 1, restComment)
	expectJSON(t, []time.Time{importWith(t, flagged, comments).FetchedAt, importOf(t, comments).FetchedAt, importOf(t, `{"title":"T"}`).FetchedAt},
		`["2026-09-28T10:00:00Z","2026-09-01T10:00:00Z","2026-09-28T09:00:00Z"]`)
}

func TestWhatIsNotUnderstoodIsReported(t *testing.T) {
	got := importOf(t, `{"reviews":[],"alerts":[{"rule":"x","level":2}],"threads":"[{\"id\":1}]"}`, `{"colour":"red"}`, `[]`)
	expectText(t, got.report, "a.json: 0 reviews", "a.json at alerts was not understood: a list of 1 that begins with an object with rule, level",
		"a.json at threads was not understood: the text", "b.json: nothing", "b.json was not understood: an object with colour", "c.json is an empty list")
	expectRefusal(t, pull7, []string{`{"colour":"red"}`}, "nothing of a pull request", "an object with colour")
}

func FuzzImportGivesAnErrorOrAValidSnapshot(f *testing.F) {
	for _, seed := range []string{
		many(1, 2, restComment) + many(3, 1, restInline), threadsReply(`"totalCount":2,"nodes":` + many(1, 2, graphThread)),
		`{"url":"WEB/7","state":"MERGED","reviews":` + many(1, 1, ghReview) + `,"statusCheckRollup":[{"context":"c","state":"SUCCESS"}]}`,
		`{"total_count":1,"check_runs":` + many(1, 1, restRun) + `}[{"annotation_level":"notice"}]`, timeline,
		`[{"name":"c","bucket":"pass"}]`, `{"errors":[{"message":"m","path":["reviews"]}],"data":{"reviews":[null]}}`, "\xff\xfe[\x00]\x00", `{"body":"ΓÇö"}`,
	} {
		f.Add([]byte(expand(seed)), []byte(expand(many(1, 1, restInline))))
	}
	f.Fuzz(func(t *testing.T, a, b []byte) {
		snapshot, report, err := Import([]File{{"a", a}, {"b", b}}, pull7)
		if err != nil {
			return
		}
		if _, err := schema.EncodeSnapshot(snapshot); err != nil {
			t.Fatalf("%v\n%s", err, report)
		}
		for _, surface := range schema.Surfaces() {
			if (snapshot.ReadOf(surface) == schema.ReadComplete) != (snapshot.ReadErrors[surface] == "") {
				t.Errorf("%s is %s because %q", surface, snapshot.ReadOf(surface), snapshot.ReadErrors[surface])
			}
		}
	})
}
