package importer

import (
	"strings"
	"testing"

	"adjudicate/schema"
)

type readCase struct {
	files []string
	want  string // the read, and after a colon a part of its reason
}

func when(want string, files ...string) readCase { return readCase{files, want} }

func expectReads(t *testing.T, surface schema.Surface, cases map[string]readCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			got := importOf(t, append(c.files, `{"url":"WEB/7"}`)...)
			read, why, _ := strings.Cut(c.want, ": ")
			if got.ReadOf(surface) != schema.Read(read) || !strings.Contains(got.ReadErrors[surface], why) {
				t.Errorf("got %s: %s\nwant %s", got.ReadOf(surface), got.ReadErrors[surface], c.want)
			}
		})
	}
}

func TestARESTListIsCompleteOnlyWhereItHasAnEnd(t *testing.T) {
	page1, page2 := many(1, 30, restComment), many(31, 2, restComment)
	counts := func(n string) string { return `{"head":{"sha":"HEAD"},"comments":` + n + `}` }
	const forbidden = `{"comments":{"message":"Resource not accessible by integration","status":"403"}}`
	ofPull8 := `{"user":null,"body":"b","html_url":"WEB/8#issuecomment-99"}`
	expectReads(t, schema.SurfaceComments, map[string]readCase{
		"a short list":                           when("complete", page2),
		"the same file twice":                    when("complete", page2, page2),
		"a default page":                         when("truncated: ends at 30", page1),
		"the largest page":                       when("truncated: ends at 100", many(1, 100, restComment)),
		"pages back to back":                     when("complete", page1+page2),
		"slurped pages":                          when("complete", "["+page1+","+page2+"]"),
		"pages in two files":                     when("complete", page2, page1),
		"an empty last page":                     when("complete", page1+"\n[]"),
		"two equal pages":                        when("truncated: as long as the page before", many(1, 2, restComment)+page2),
		"a later page alone":                     when("truncated: later page", "page2.json="+page2),
		"a page that is all":                     when("complete", page1, counts("30")),
		"a count that only single objects reach": when("truncated: single objects", one(1, restComment), counts("1")),
		"two later pages":                        when("truncated: later page", "page2.json="+page1, "page3.json="+page2),
		"pages with one between them missing":    when("truncated: older or filtered", page1, page2, many(40, 3, restComment)),
		"an error beside a full page":            when("forbidden", forbidden, page1),
		"an error beside a later page":           when("forbidden", forbidden, "page2.json="+page2),
		"an error beside a selection":            when("forbidden", forbidden, one(1, restComment)),
		"an error beside a count":                when("forbidden", forbidden, counts("3")),
		"an error, and the list in another file": when("complete", forbidden, page2),
		"fewer than GitHub counts":               when("truncated: counts 3 comments", page2, counts("3")),
		"a count of none":                        when("complete", counts("0")),
		"a count alone":                          when("not_read", counts("3")),
		"two selections":                         when("truncated: older or filtered", many(1, 3, restComment), page2),
		"a single object":                        when("truncated: single objects", one(1, restComment)),
		"objects one to a line":                  when("truncated: single objects", one(1, restComment)+"\n"+one(2, restComment)),
		"an unnamed empty list":                  when("not_read", "comments.json=[]"),
		"a named empty list":                     when("complete", `{"issue_comments":[]}`),
		"either kind of comments":                when("not_read", `{"comments":[],"commits":[{"sha":"HEAD","node_id":"C_1"}]}`),
		"another pull request's":                 when("not_read", "["+ofPull8+"]"),
		"the whole repository's":                 when("truncated: other pull requests", "["+ofPull8+`,{"user":null,"body":"b","html_url":"WEB/7#issuecomment-1"}]`),
		"a projection":                           when("truncated: reshaped", `[{"user":"dev-b","body":"b"}]`),
		"no body":                                when("truncated: lacks the body", `[{"node_id":"IC_1","user":null}]`),
		"no time":                                when("truncated: lacks the time", `[{"user":null,"body":"b"}]`),
		"a strange entry":                        when("truncated: 1 entry that could not be read", "["+one(1, restComment)+",5]"),
		"an error in a wrapper":                  when("forbidden: not accessible", forbidden),
		"an edit of unknown time after a merge": when("truncated: before or after the merge",
			`{"mergedAt":"2026-09-02T10:00:00Z","comments":[{"author":null,"body":"b","createdAt":"2026-09-01T10:00:00Z","includesCreatedEdit":true}]}`),
	})
}

func TestReviewsOfGHAreDoubtedOnlyAtItsPageSize(t *testing.T) {
	expectReads(t, schema.SurfaceReviews, map[string]readCase{
		"30":               when("complete", `{"reviews":`+many(1, 30, ghReview)+`}`),
		"100":              when("truncated: ends at 100", `{"reviews":`+many(1, 100, ghReview)+`}`),
		"the latest alone": when("truncated: selection", `{"latestReviews":`+many(1, 1, ghReview)+`}`),
		"no state":         when("truncated: lacks the state", `[{"author":null,"body":"","submittedAt":"2026-09-01T10:00:00Z"}]`),
		"older than a thread": when("truncated: a review that the files lack",
			`{"reviews":[]}`, `[{"user":null,"body":"b","pull_request_review_id":5}]`),
	})
}

func TestThreadsAreCompleteOnlyWithAllTheirComments(t *testing.T) {
	page := func(from int, next string) string {
		return threadsReply(`"pageInfo":{"hasNextPage":` + next + `},"nodes":` + many(from, 2, graphThread))
	}
	cut := `[{"isResolved":true,"comments":{"totalCount":2,"nodes":` + many(1, 1, graphInline) + `}}]`
	reply := `{"id":2,"in_reply_to_id":1,"user":null,"body":"r"}`
	expectReads(t, schema.SurfaceThreads, map[string]readCase{
		"a last page":            when("complete", page(1, "false")),
		"a next page":            when("truncated: has a next page", page(1, "true")),
		"all pages":              when("complete", page(1, "true")+page(3, "false")),
		"a page before":          when("truncated: later page", threadsReply(`"pageInfo":{"hasPreviousPage":true},"nodes":`+many(1, 2, graphThread))),
		"fewer than the total":   when("truncated: counts 3 threads", threadsReply(`"totalCount":3,"edges":[{"node":`+one(1, graphThread)+`}]`)),
		"a bare list":            when("complete", many(1, 3, graphThread)),
		"a bare page":            when("truncated: ends at 50", many(1, 50, graphThread)),
		"only the unresolved":    when("truncated: selection", `{"unresolved_threads":`+many(1, 3, graphThread)+`}`),
		"a null node":            when("truncated: could not be read", threadsReply(`"nodes":[null]`)),
		"missing replies":        when("truncated: list of comments lacks some", cut),
		"a next page of replies": when("truncated: list of comments has a next page", `[{"isResolved":true,"comments":{"pageInfo":{"hasNextPage":true},"nodes":`+many(1, 1, graphInline)+`}}]`),
		"replies from REST":      when("complete", cut, "["+one(1, restInline)+","+reply+"]"),
		"no times after a merge": when("truncated: lacks the time", `{"mergedAt":"2026-09-02T10:00:00Z"}`, `[{"user":null,"body":"b","path":"a.go"}]`),
		"a reply alone":          when("truncated: without the comment that it answers", "["+reply+"]"),
		"no comments":            when("truncated: without its comments", `[{"id":"PRRT_1","isResolved":true}]`),
		"an error on its path": when("failed: timeout",
			`{"errors":[{"message":"timeout","path":["pullRequest","reviewThreads","nodes",0,"comments"]}],"data":{"reviewThreads":{"nodes":[]}}}`),
		"an error with no path": when("failed: timeout", `{"errors":[{"message":"timeout"}],"data":{"reviewThreads":{"nodes":[]}}}`),
	})
}

func TestCheckRunsAreCompleteOnlyWithOutputAndAnnotations(t *testing.T) {
	runs := func(total, list string) string { return `{"total_count":` + total + `,"check_runs":` + list + `}` }
	annotated := runs("1", strings.Replace(many(1234567, 1, restRun), `"annotations_count":0`, `"annotations_count":1`, 1))
	annotation := `[{"annotation_level":"warning","message":"m"}]`
	expectReads(t, schema.SurfaceCheckRuns, map[string]readCase{
		"all":                    when("complete", runs("30", many(1, 30, restRun))),
		"all, in pages":          when("complete", runs("3", many(1, 2, restRun))+runs("3", many(3, 1, restRun))),
		"a first page":           when("truncated: counts 3", runs("3", many(1, 2, restRun))),
		"another commit's":       when("not_read", strings.ReplaceAll(runs("1", many(1, 1, restRun)), "HEAD", "OLD")),
		"a rollup":               when("truncated: lacks the output", `{"statusCheckRollup":[{"name":"t","status":"COMPLETED"}]}`),
		"an older rollup":        when("not_read", `{"commits":[{"oid":"OLD"}],"statusCheckRollup":[]}`),
		"gh pr checks":           when("truncated: too little", `[{"name":"t","bucket":"pass","workflow":"CI"}]`),
		"no annotations":         when("truncated: has 1 annotation, and the files hold 0", annotated),
		"annotations by count":   when("complete", annotated, annotation),
		"annotations by id":      when("complete", annotated, "1234567.json="+annotation),
		"no summary":             when("truncated: lacks the output", strings.Replace(runs("1", many(1, 1, restRun)), `"summary":null,`, "", 1)),
		"no text":                when("truncated: lacks the output", strings.Replace(runs("1", many(1, 1, restRun)), `"text":null,`, "", 1)),
		"no word of annotations": when("truncated: may lack annotations", strings.Replace(runs("1", many(1, 1, restRun)), `,"annotations_count":0`, "", 1)),
		"a first page of annotations": when("truncated: may lack annotations", strings.Replace(runs("1", many(1, 1, restRun)),
			`,"annotations_count":0}`, `},"annotations":{"pageInfo":{"hasNextPage":true},"nodes":[]}`, 1)),
		"another run's":           when("truncated: not known", annotated, "7654321.json="+annotation),
		"GraphQL's statuses only": when("not_read", `{"data":{"status":{"contexts":[]}}}`),
	})
}

func TestStatusesAreCompleteOnlyWithTheirWordsAndTheirCreator(t *testing.T) {
	expectReads(t, schema.SurfaceStatuses, map[string]readCase{
		"the history":      when("complete", `[{"id":1,"context":"c","state":"success","description":null,"creator":null}]`),
		"another commit's": when("not_read", `[{"context":"c","state":"success","url":"https://api.github.com/repos/acme/shop/statuses/OLD"}]`),
		"a rollup":         when("truncated: lacks the description", `{"statusCheckRollup":[{"context":"c","state":"SUCCESS"}]}`),
		"combined":         when("truncated: who set", `{"sha":"HEAD","state":"success","total_count":1,"statuses":[{"context":"c","state":"success","description":"d"}]}`),
		"no state":         when("truncated: no name or no state", `{"statuses":[{"context":"c","state":"","description":null,"creator":null}]}`),
		"no name":          when("truncated: no name or no state", `{"statuses":[{"context":"","state":"failure","description":null,"creator":null}]}`),
		"only one from after the merge": when("truncated: not the one before it", `{"mergedAt":"2026-09-02T10:00:00Z"}`,
			`[{"context":"c","state":"success","description":null,"creator":null,"created_at":"2026-09-03T10:00:00Z"}]`),
		"combined, none": when("complete", `{"sha":"HEAD","state":"pending","total_count":0,"statuses":[]}`),
	})
}

func TestTheOtherSurfacesNeedWhatAVerdictReadsInThem(t *testing.T) {
	commit := `{"oid":"HEAD","committedDate":"2026-09-01T10:00:00Z"}`
	expectReads(t, schema.SurfaceCommits, map[string]readCase{
		"up to the head": when("complete", `{"commits":[`+commit+`]}`),
		"past the head":  when("truncated: do not end with the head", `{"commits":[`+commit+`,{"oid":"OLD"}]}`),
		"no date":        when("truncated: lacks the date", `{"commits":[{"oid":"HEAD"}]}`),
		"the last one":   when("truncated: last: 1", `{"commits":{"nodes":[{"commit":`+commit+`}]}}`),
	})
	expectReads(t, schema.SurfaceFiles, map[string]readCase{
		"REST":     when("complete", `[{"filename":"b","status":"renamed","previous_filename":"a"}]`),
		"a rename": when("truncated: earlier path", `{"files":[{"path":"b","changeType":"RENAMED"}]}`),
		"too few":  when("truncated: counts 2", `{"changedFiles":2,"files":[{"path":"b","changeType":"ADDED"}]}`),
	})
	const merged = `{"mergedAt":"2026-09-02T10:00:00Z","reviews":[{"id":5,"user":null,"body":"","state":"DISMISSED","submitted_at":"2026-09-01T10:00:00Z"}]}`
	dismissal := func(review string) string {
		return `[{"event":"review_dismissed","id":2,"dismissed_review":{` + review + `},"created_at":"2026-09-03T12:00:00Z"}]`
	}
	expectReads(t, schema.SurfaceEvents, map[string]readCase{
		"REST":                              when("complete", timeline),
		"GraphQL":                           when("truncated: only the kinds", `{"timelineItems":{"pageInfo":{"hasNextPage":false},"nodes":[]}}`),
		"GraphQL's, as a bare list":         when("truncated: only the kinds", `[{"__typename":"HeadRefForcePushedEvent","createdAt":"2026-09-01T10:00:00Z"}]`),
		"a dismissal of an unknown review":  when("truncated: what a dismissed review was", merged, dismissal(`"state":"approved","review_id":6`)),
		"a dismissal from an unknown state": when("truncated: what a dismissed review was", merged, dismissal(`"review_id":5`)),
		"a dismissal that says both":        when("complete", merged, dismissal(`"state":"approved","review_id":5`)),
		"a merge of no time":                when("truncated: lack mergedAt", `{"state":"MERGED","timeline":[]}`),
	})
	branch := `{"name":"main","protection":{"enabled":false}}`
	expectReads(t, schema.SurfaceRequiredChecks, map[string]readCase{
		"protection alone": when("truncated: either", branch),
		"rules alone":      when("truncated: either", `{"rules":[]}`),
		"a free plan":      when("complete", branch, `{"message":"Upgrade to GitHub Pro or make this repository public"}`),
		"another branch":   when("truncated: the base is", branch, `{"rules":[]}`, `{"baseRefName":"next"}`),
	})
	expectReads(t, schema.SurfaceReviewRequests, map[string]readCase{"gh": when("truncated: bots", `{"reviewRequests":[]}`)})
}

func TestCompleteVouchesForAListButNotForWhatWasLost(t *testing.T) {
	options := pull7
	options.Complete = []schema.Surface{schema.SurfaceComments, schema.SurfaceStatuses, schema.SurfaceThreads}
	got := importWith(t, options, many(1, 30, restComment), `{"threads":[5]}`)
	expectJSON(t, []any{got.ReadOf(schema.SurfaceComments), got.ReadOf(schema.SurfaceStatuses), got.ReadOf(schema.SurfaceThreads)}, `["complete","complete","truncated"]`)
	expectText(t, got.report, "comments is complete on your word alone: a.json ends at 30", "--complete threads is not followed")
}

func TestAHistoryIsKeptOnlyWhereItIsWholeAndEndsInTheText(t *testing.T) {
	const earlier = `{"editedAt":"2026-09-01T10:00:00Z","diff":"one"}`
	later := func(members string) string {
		return `"nodes":[{"editedAt":"2026-09-01T11:00:00Z",` + members + `},` + earlier + `]`
	}
	for history, want := range map[string]int{
		later(`"diff":"two"`): 2,
		later(`"diff":"two"`) + `,"pageInfo":{"hasNextPage":true}`: 0,
		later(`"diff":"other"`): 0,
		later(`"diff":null`):    0,
		later(`"diff":"two","deletedAt":"2026-09-01T12:00:00Z"`): 0,
	} {
		got := importOf(t, `{"comments":[{"id":"IC_1","author":null,"body":"two","createdAt":"2026-09-01T10:00:00Z","userContentEdits":{`+history+`}}]}`)
		if edits := got.Comments[0].Edits; len(edits) != want {
			t.Errorf("%s: got %+v", history, edits)
		}
	}
}

func TestAThreadIsOutdatedOnlyWhereItsLineIsKnownToBeGone(t *testing.T) {
	for lines, want := range map[string]bool{
		`"line":null,"original_line":4`: true, `"line":5,"original_line":4`: false, `"original_line":4`: false, `"line":null,"original_line":null`: false,
	} {
		if got := importOf(t, `[{"user":null,"body":"b","path":"a.go",`+lines+`}]`).Threads[0].Outdated; got != want {
			t.Errorf("%s: outdated is %t", lines, got)
		}
	}
}
