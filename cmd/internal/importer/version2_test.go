package importer

import (
	"strings"
	"testing"

	"adjudicate/schema"
)

var third = strings.Repeat("c", 40)

func TestParentsAreKeptOnlyWhereTheListIsWhole(t *testing.T) {
	both := `["OLD","` + third + `"]`
	graph := func(parents string) string {
		return `{"commits":{"nodes":[{"commit":{"oid":"HEAD","parents":{` + parents + `}}}]}}`
	}
	for dump, want := range map[string]string{
		`[{"sha":"HEAD","commit":{},"parents":[{"sha":"OLD"},{"sha":"` + third + `"}]}]`:            both,
		`[{"event":"committed","sha":"HEAD","committer":{},"commit":{},"parents":[{"sha":"OLD"}]}]`: `["OLD"]`,
		graph(`"totalCount":2,"nodes":[{"oid":"OLD"},{"oid":"` + third + `"}]`):                     both,
		graph(`"totalCount":2,"nodes":[{"oid":"OLD"}]`):                                             "null",
		graph(`"pageInfo":{"hasNextPage":true},"nodes":[{"oid":"OLD"}]`):                            "null",
		graph(`"pageInfo":{"hasPreviousPage":true},"nodes":[{"oid":"OLD"}]`):                        "null",
		graph(`"nodes":[{"oid":"OLD"},null]`):                                                       "null",
		`{"commits":[{"oid":"HEAD","messageHeadline":"m"}]}`:                                        "null",
	} {
		got := importOf(t, dump)
		expectJSON(t, got.Commits[0].Parents, want)
		if got.SchemaVersion != 2 {
			t.Errorf("version %d", got.SchemaVersion)
		}
	}
}

func TestCoAuthorsComeFromEveryShape(t *testing.T) {
	for _, dump := range []string{
		`{"commits":[{"oid":"HEAD","authors":[{"login":"agent[bot]"},{"login":"","name":"No Account"},{"login":"dev-b"}]}]}`,
		`{"commits":{"nodes":[{"commit":{"oid":"HEAD","authors":{"nodes":[{"user":{"login":"agent[bot]"}},{"user":null},{"user":{"login":"dev-b"}}]}}}]}}`,
		`[{"sha":"HEAD","author":{"login":"agent[bot]"},"commit":{"message":
		  "Fix\n\nCo-authored-by: B <dev-b@users.noreply.github.com>\nCo-authored-by: C <dev-c@example.com>\nSee Co-authored-by: D <d@users.noreply.github.com>"}}]`,
	} {
		expectJSON(t, importOf(t, dump).Commits, `[{"sha":"HEAD","author":{"login":"agent[bot]","type":"bot"},"co_authors":[{"login":"dev-b"}]}]`)
	}
}

func update(day, kind, branch, before, after string) string {
	return `{"timestamp":"2026-09-` + day + `T10:00:00Z","activity_type":"` + kind + `","ref":"refs/heads/` + branch +
		`","before":"` + before + `","after":"` + after + `","actor":{"login":"dev-b"}}`
}

func list(objects ...string) string { return "[" + strings.Join(objects, ",") + "]" }

func TestPushesAreThoseOfTheHeadBranchFromItsCreationToTheMerge(t *testing.T) {
	log := list(update("09", "push", "fix", "HEAD", third), update("06", "push", "other", "OLD", third), update("05", "push", "fix", "OLD", "HEAD"),
		update("04", "push", "main", third, "HEAD"), update("03", "branch_creation", "fix", strings.Repeat("0", 40), "OLD"), update("01", "push", "fix", third, "OLD"))
	for _, branch := range []string{`"headRefName":"fix",`, ""} {
		got := importOf(t, `{`+branch+`"baseRefName":"main","mergedAt":"2026-09-08T10:00:00Z"}`, log, log)
		expectJSON(t, got.Events, `[{"type":"pushed","at":"2026-09-05T10:00:00Z","actor":{"login":"dev-b"},"before":"OLD","after":"HEAD"}]`)
		if pr := got.PullRequest; pr.HeadPushedAt.Day() != 5 || pr.HeadPushedSource != schema.PushActivity || got.ReadOf(schema.SurfaceEvents) != schema.ReadNotRead {
			t.Errorf("pushed %v by %s; events are %s", pr.HeadPushedAt, pr.HeadPushedSource, got.ReadOf(schema.SurfaceEvents))
		}
	}
}

func TestTheLogOfAnotherBranchOfTheSameNameIsLeftOut(t *testing.T) {
	got := importOf(t, `{"headRefName":"fix"}`, list(update("05", "push", "fix", "OLD", third), update("04", "push", "other", "OLD", "HEAD")))
	expectJSON(t, len(got.Events), "0")
	expectText(t, got.report, "the activity log is left out")
}

func TestAForcePushInTheLogAndTheTimelineIsOneEvent(t *testing.T) {
	log := list(update("05", "force_push", "fix", "OLD", "HEAD"))
	want := `[{"type":"force_pushed","at":"2026-09-05T10:00:00Z","actor":{"login":"dev-b"},"before":"OLD","after":"HEAD"}]`
	expectJSON(t, importOf(t, log).Events, want)
	expectJSON(t, importOf(t, log, `[{"event":"head_ref_force_pushed","commit_id":"HEAD","created_at":"2026-09-05T10:00:00Z","actor":{"login":"dev-b"}}]`).Events, want)
}

func TestACommentersPermissionComesFromEveryShape(t *testing.T) {
	for dump, want := range map[string]string{
		`{"permission":"write","role_name":"custom","user":{"login":"Dev-B"}}`:                           "true",
		`{"permission":"read","user":{"login":"dev-b"}}`:                                                 "false",
		`{"permission":"novel","user":{"login":"dev-b"}}`:                                                "null",
		`{"permission":"admin","user":{"login":"dev-c"}}`:                                                "null",
		`[{"login":"dev-b","permissions":{"pull":true,"push":true}}]`:                                    "true",
		`{"collaborators":{"edges":[{"permission":"MAINTAIN","node":{"login":"dev-b"}}]}}`:               "true",
		`{"collaborators":{"edges":[{"permission":"TRIAGE","node":{"login":"dev-b"}}]}}`:                 "false",
		`{"permission":"none","user":{"login":"dev-b"}} {"permission":"write","user":{"login":"dev-b"}}`: "false",
	} {
		got := importOf(t, many(1, 1, restComment), many(2, 1, restInline), many(3, 1, ghReview), dump)
		expectJSON(t, []*bool{got.Comments[0].CanPush, got.Threads[0].Comments[0].CanPush, got.Reviews[0].CanPush}, list(want, want, want))
	}
	got := importOf(t, `[{"id":"PRRC_1","author":{"login":"dev-b"},"body":"b","pullRequestReview":{"authorCanPushToRepository":false}}]`)
	expectJSON(t, got.Threads[0].Comments[0].CanPush, "false")
}

func abbreviated(name, day string) string {
	return `{"reviews":[{"id":"PRR_1","author":{"login":"dev-b"},"body":"","state":"APPROVED","submittedAt":"2026-09-` + day + `T10:00:00Z","commit":{"abbreviatedOid":"` + name + `"}}]}`
}

const twoCommits = `{"commits":[{"oid":"OLD","committedDate":"2026-09-01T10:00:00Z"},{"oid":"HEAD","committedDate":"2026-09-05T10:00:00Z"}]}`

func TestAnAbbreviationIsTheOneKnownCommitThatItFits(t *testing.T) {
	twin := `{"commits":[{"oid":"aaaaaaa` + third[7:] + `","committedDate":"2026-09-01T10:00:00Z"}]}`
	for _, test := range []struct{ name, commits, want string }{
		{"AAAAAAA", "[]", head}, {"bbbbbbb", twoCommits, old}, {"aaaaaaab", twoCommits, ""}, {"aaaaaa", twoCommits, ""}, {"aaaaaaa", twin, ""},
	} {
		if got := importOf(t, abbreviated(test.name, "06"), test.commits).Reviews[0].Commit; got != test.want {
			t.Errorf("%s is %q, want %q", test.name, got, test.want)
		}
	}
	got := importOf(t, `[{"id":"PRRC_1","author":null,"body":"b","originalCommit":{"abbreviatedOid":"aaaaaaa"}}]`)
	expectJSON(t, got.Threads[0].Comments[0].OriginalCommit, `"HEAD"`)
}

func TestAReviewOfAnUnknownCommitIsNotLeftToBeTakenForTheHead(t *testing.T) {
	for day, want := range map[string]schema.Read{"04": schema.ReadComplete, "06": schema.ReadTruncated} {
		if got := importOf(t, abbreviated("ccccccc", day), twoCommits).ReadOf(schema.SurfaceReviews); got != want {
			t.Errorf("of day %s: reviews are %s, want %s", day, got, want)
		}
	}
}

func TestChecksUnderAnAbbreviatedCommitCountOnlyForTheHead(t *testing.T) {
	for name, want := range map[string]int{"aaaaaaa": 1, "bbbbbbb": 0} {
		got := importOf(t, `{"commits":{"nodes":[{"commit":{"abbreviatedOid":"`+name+`","statusCheckRollup":{"contexts":{"nodes":[
			{"name":"test","status":"COMPLETED","conclusion":"SUCCESS"}]}}}}]}}`)
		if len(got.CheckRuns) != want {
			t.Errorf("%s: %d check runs, want %d", name, len(got.CheckRuns), want)
		}
	}
}
