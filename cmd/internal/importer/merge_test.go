package importer

import (
	"slices"
	"testing"
)

func TestCopiesOfAThreadMergeWithoutLosingMembersInAnyOrder(t *testing.T) {
	files := []string{
		`[{"id":5,"node_id":"PRR_5","user":{"login":"Copilot","type":"Bot","id":9},"state":"COMMENTED","body":""}]`,
		`[{"id":2,"node_id":"PRRC_2","in_reply_to_id":1,"user":{"login":"dev-a"},"body":"r","created_at":"2026-09-01T11:00:00Z"},
		  {"id":1,"node_id":"PRRC_1","pull_request_review_id":5,"user":{"login":"Copilot","type":"Bot","id":9},"body":"b","path":"a.go","line":null,
		   "original_line":4,"commit_id":"HEAD","original_commit_id":"OLD","created_at":"2026-09-01T10:00:00Z","updated_at":"2026-09-01T10:00:00Z"}]`,
		`[{"id":"PRRT_1","isResolved":true,"resolvedBy":{"login":"dev-a"},"comments":{"nodes":[{"body":"b","author":{"login":"copilot-pull-request-reviewer"}}]}}]`,
	}
	for range 2 {
		expectJSON(t, importOf(t, files...).Threads, `[{"id":"PRRT_1","path":"a.go","line":4,"resolved":true,"resolved_by":{"login":"dev-a"},"outdated":true,"comments":[
			{"id":"PRRC_1","created_at":"2026-09-01T10:00:00Z","review_id":"PRR_5","original_commit":"OLD","author":{"login":"Copilot[bot]","type":"bot","id":9},"body":"b","url":"WEB/7#discussion_r1"},
			{"id":"PRRC_2","created_at":"2026-09-01T11:00:00Z","author":{"login":"dev-a"},"body":"r","url":"WEB/7#discussion_r2"}]}]`)
		slices.Reverse(files)
	}
}

func TestTheNewerTextWinsInAnyOrder(t *testing.T) {
	comment := func(body, more string) string {
		return `[{"node_id":"IC_1","user":null,"created_at":"2026-09-01T10:00:00Z","body":"` + body + `"` + more + `}]`
	}
	for name, files := range map[string][]string{
		"a later edit": {comment("new text", `,"updated_at":"2026-09-01T12:00:00Z"`), comment("old", `,"updated_at":"2026-09-01T11:00:00Z"`)},
		"any edit":     {comment("new text", `,"includesCreatedEdit":true`), comment("old", "")},
		"not cut off":  {comment("new text", ""), comment("new", "")},
	} {
		for range 2 {
			if got := importOf(t, files...); len(got.Comments) != 1 || got.Comments[0].Body != "new text" || got.ReadErrors["comments"] != "" {
				t.Errorf("%s: %+v %v", name, got.Comments, got.ReadErrors["comments"])
			}
			slices.Reverse(files)
		}
	}
	expectText(t, importOf(t, comment("one", ""), comment("two", "")).report, "do not say which is newer")
}

func TestOfTwoStatesTheOneThatCannotPassCounts(t *testing.T) {
	files := []string{
		`{"reviews":[{"id":"PRR_1","state":"DISMISSED"}],"threads":[{"id":"PRRT_1","isResolved":false,"body":"b"}]}`,
		`{"reviews":[{"id":"PRR_1","state":"APPROVED"}],"threads":[{"id":"PRRT_1","isResolved":true,"body":"b"}]}`,
	}
	for range 2 {
		got := importOf(t, files...)
		expectJSON(t, []any{got.Reviews, len(got.Threads), got.Threads[0].Resolved}, `[[{"id":"PRR_1","state":"dismissed"}],1,false]`)
		slices.Reverse(files)
	}
}

func TestEqualTextsWithNoIDsStayApartAndKeepTheirIDs(t *testing.T) {
	list := `[{"author":"dev-b","body":"same","path":"a.go"},{"author":"dev-b","body":"same","path":"a.go"}]`
	once, twice := importOf(t, list).Threads, importOf(t, `[{"author":"dev-c","body":"other","path":"a.go"}]`, list, list).Threads
	if len(once) != 2 || len(twice) != 3 || once[0].ID == once[1].ID || once[0].ID != twice[1].ID {
		t.Errorf("%+v\n%+v", once, twice)
	}
}

func TestRepliesThatAnswerEachOtherMakeOneThread(t *testing.T) {
	if got := importOf(t, `[{"id":1,"in_reply_to_id":2,"body":"a"},{"id":2,"in_reply_to_id":1,"body":"b"}]`).Threads; len(got) != 1 || len(got[0].Comments) != 2 {
		t.Errorf("%+v", got)
	}
}

func TestOnlyASourceThatSaysSoMakesABot(t *testing.T) {
	for author, want := range map[string]string{
		`{"login":"coderabbitai"}`:                             `{"login":"coderabbitai"}`,
		`{"login":"coderabbitai","type":"User","id":3}`:        `{"login":"coderabbitai","type":"user","id":3}`,
		`{"login":"coderabbitai[bot]","type":"User"}`:          `{"login":"coderabbitai[bot]","type":"bot"}`,
		`{"login":"coderabbitai","__typename":"Bot"}`:          `{"login":"coderabbitai[bot]","type":"bot"}`,
		`"@{login=coderabbitai[bot]; id=1; site_admin=False}"`: `{"login":"coderabbitai[bot]","type":"bot"}`,
		`{"login":""}`: `null`,
	} {
		expectJSON(t, importOf(t, `[{"author":`+author+`,"body":"b"}]`).Comments[0].Author, want)
	}
}

func TestGraphQLGivesEditsAndReactorsAndNoDrafts(t *testing.T) {
	got := importOf(t, `{"data":{"pullRequest":{"comments":{"nodes":[{"id":"IC_1","body":"two","lastEditedAt":"2026-09-01T11:00:00Z","editor":{"login":"dev-a"},
		"userContentEdits":{"nodes":[{"editedAt":"2026-09-01T11:00:00Z","diff":"two"},{"editedAt":"2026-09-01T10:00:00Z","diff":null}]},
		"reactionGroups":[{"content":"EYES","reactors":{"edges":[{"reactedAt":"2026-09-01T12:00:00Z","node":{"login":"dev-b"}}]}}]}]},
		"reviewThreads":{"nodes":[{"isResolved":false,"comments":{"nodes":[{"body":"b","state":"PENDING"}]}}]}}}}`)
	expectJSON(t, got.Comments[0].Text, `{"body":"two","edited_at":"2026-09-01T11:00:00Z","editor":{"login":"dev-a"},
		"edits":[{"at":"2026-09-01T10:00:00Z"},{"at":"2026-09-01T11:00:00Z","body":"two"}],
		"reactions":[{"content":"eyes","actor":{"login":"dev-b"},"at":"2026-09-01T12:00:00Z"}]}`)
	expectJSON(t, got.Threads, `[]`)
}

func TestWhatRESTLeavesToBeAssumedIsSaidUntilGraphQLTellsIt(t *testing.T) {
	rest := `{"comments":[{"node_id":"IC_1","user":{"login":"scan[bot]"},"body":"b","created_at":"2026-09-01T10:00:00Z","updated_at":"2026-09-01T11:00:00Z"}],
		"reviews":[{"node_id":"PRR_1","state":"APPROVED","author_association":"MEMBER"}]}`
	expectText(t, importOf(t, rest).report, "who edited a bot's comment", "whether an approver can push")
	got := importOf(t, rest, `[{"id":"IC_1","editor":{"login":"dev-a"}}][{"id":"PRR_1","authorCanPushToRepository":false}]`)
	expectJSON(t, []any{got.Comments[0].Editor, got.Reviews[0].CanPush}, `[{"login":"dev-a"},false]`)
}

func TestReactionsGoWhereTheNameOfTheirListSays(t *testing.T) {
	list := func(content string) string { return `[{"content":"` + content + `","user":{"login":"dev-b"}}]` }
	got := importOf(t, many(1234567, 1, restComment), list("+1"), "1234567.json="+list("eyes"), "comment.json="+list("-1"))
	expectJSON(t, []any{got.PullRequest.Reactions, got.Comments[0].Reactions},
		`[[{"content":"thumbs_up","actor":{"login":"dev-b"}}],[{"content":"eyes","actor":{"login":"dev-b"}}]]`)
	expectText(t, got.report, "comment.json: left out reactions")
}

func TestARollupAndGHPRChecksMerge(t *testing.T) {
	got := importOf(t, `{"statusCheckRollup":[
		{"name":"scan","status":"QUEUED","conclusion":"","startedAt":"0001-01-01T00:00:00Z"},
		{"name":"lint","status":"COMPLETED","conclusion":"FAILURE","startedAt":"2026-09-01T11:00:00Z"},
		{"name":"lint","status":"COMPLETED","conclusion":"SUCCESS","startedAt":"2026-09-01T10:00:00Z"},
		{"name":"test","workflowName":"CI","status":"IN_PROGRESS","startedAt":"2026-09-01T12:00:00Z","detailsUrl":"https://x/a/b/actions/runs/40/job/41"},
		{"context":"CodeRabbit","state":"SUCCESS","startedAt":"2026-09-01T10:00:00Z"}]}`,
		`[{"name":"test","bucket":"fail","workflow":"CI","link":"https://x/a/b/actions/runs/40/job/41"},
		  {"name":"CodeRabbit","state":"SUCCESS","description":"Review rate limited"},{"name":"deploy","state":"PENDING"}]`)
	expectJSON(t, got.CheckRuns, `[{"id":1,"name":"lint","status":"completed","conclusion":"success","started_at":"2026-09-01T10:00:00Z"},
		{"id":2,"name":"lint","status":"completed","conclusion":"failure","started_at":"2026-09-01T11:00:00Z"},
		{"id":41,"name":"test","status":"completed","conclusion":"failure","app":{"slug":"github-actions"},"workflow_run_id":40,
		"started_at":"2026-09-01T12:00:00Z","url":"https://x/a/b/actions/runs/40/job/41"},{"id":42,"name":"scan","status":"queued"}]`)
	expectJSON(t, got.Statuses, `[{"context":"deploy","state":"pending"},
		{"context":"CodeRabbit","state":"success","description":"Review rate limited","created_at":"2026-09-01T10:00:00Z"}]`)
}

func TestCheckSuitesGiveTheirAppToTheirRuns(t *testing.T) {
	got := importOf(t, `{"commits":{"nodes":[{"commit":{"oid":"HEAD","checkSuites":{"nodes":[{"app":{"slug":"scan","databaseId":3},"checkRuns":{"nodes":[
		{"databaseId":8,"name":"scan","status":"COMPLETED","annotations":{"nodes":[{"annotationLevel":"WARNING","location":{"start":{"line":2}}}]}}]}}]}}}]}}`)
	expectJSON(t, got.CheckRuns, `[{"id":8,"name":"scan","status":"completed","app":{"id":3,"slug":"scan"},"annotations":[{"level":"warning","line":2}]}]`)
}

func TestWorkflowRunsRequiredChecksAndRequestsAreRead(t *testing.T) {
	got := importOf(t,
		`{"total_count":1,"workflow_runs":[{"id":4,"workflow_id":2,"name":"CI","status":"queued","event":"pull_request","head_sha":"HEAD","created_at":"2026-09-01T10:00:00Z"}]}`,
		`{"name":"main","protection":{"required_status_checks":{"contexts":["test"],"checks":[{"context":"test","app_id":-1}]}}}`,
		`[{"type":"required_status_checks","parameters":{"required_status_checks":[{"context":"lint","integration_id":5}]}}]`,
		`{"users":[{"login":"dev-b","type":"User"}],"teams":[{"slug":"core"}]}`)
	expectJSON(t, []any{got.WorkflowRuns, got.RequiredChecks, got.ReviewRequests},
		`[[{"id":4,"workflow_id":2,"name":"CI","status":"queued","event":"pull_request","created_at":"2026-09-01T10:00:00Z"}],
		[{"name":"test"},{"name":"lint","app_id":5}],[{"login":"dev-b","type":"user"},{"login":"core","type":"team"}]]`)
}

const timeline = `[
	{"event":"committed","sha":"HEAD","author":{"name":"dev-a"},"committer":{"date":"2026-09-01T09:00:00Z"}},
	{"event":"reviewed","id":5,"node_id":"PRR_5","user":{"login":"dev-b"},"state":"dismissed","body":null,"submitted_at":"2026-09-01T10:00:00Z"},
	{"event":"labeled","created_at":"2026-09-01T10:30:00Z"},
	{"event":"head_ref_force_pushed","id":1,"commit_id":"HEAD","created_at":"2026-09-01T11:00:00Z"},
	{"event":"review_dismissed","id":2,"dismissed_review":{"state":"approved","review_id":5},"created_at":"2026-09-01T12:00:00Z"},
	{"event":"automatic_base_change_succeeded","id":3,"created_at":"2026-09-01T13:00:00Z"},
	{"event":"cross-referenced","created_at":"2026-09-01T14:00:00Z","source":{"issue":{"number":8,"html_url":"WEB/8"}}},
	{"event":"merged","created_at":"2026-09-01T15:00:00Z"}]`

func TestTheTimelineGivesEventsAndWhatStandsBetweenThem(t *testing.T) {
	got := importOf(t, timeline)
	expectJSON(t, got.Events, `[{"type":"force_pushed","at":"2026-09-01T11:00:00Z","after":"HEAD"},
		{"type":"review_dismissed","at":"2026-09-01T12:00:00Z","review_id":"PRR_5","previous_state":"approved"},
		{"type":"base_changed","at":"2026-09-01T13:00:00Z","automatic":true}]`)
	expectJSON(t, []any{got.Commits, got.PullRequest.HeadPushedAt, got.PullRequest.MergedAt, got.Reads["reviews"]},
		`[[{"sha":"HEAD","committed_at":"2026-09-01T09:00:00Z"}],"2026-09-01T11:00:00Z","2026-09-01T15:00:00Z","truncated"]`)
}

// Finding ids rest on these ids, and posted dispositions on those.
func TestATextWithNoIDGetsTheReleasedOneUnderEitherLoginOfABot(t *testing.T) {
	for _, login := range []string{"copilot-pull-request-reviewer[bot]", "Copilot"} {
		if got := importOf(t, `[{"user":{"login":"`+login+`"},"body":"b"}]`).Comments[0].ID; got != "imported-856889bea0a7" {
			t.Errorf("%s: %s", login, got)
		}
	}
}
