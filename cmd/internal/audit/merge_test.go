package audit

import (
	"strings"
	"testing"
	"time"
	"unsafe"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

var mergedAt = time.Date(2026, 9, 22, 10, 47, 3, 0, time.UTC)

const head = "fbcc645760ec4e92963dfdcc1bbf4d3304171e8a"

// reviewer is a required one, whose verdict follows from its first cause.
func reviewer(name string, causes ...schema.Cause) schema.ReviewerResult {
	r := schema.ReviewerResult{Name: name, Required: true, Verdict: schema.EarnedPass}
	for _, cause := range causes {
		r.Reasons = append(r.Reasons, schema.Reason{Cause: cause})
	}
	if len(causes) > 0 {
		r.Verdict = schema.Unearned
		if info, _ := adjudicator.Explain(causes[0]); info.Blocks {
			r.Verdict = schema.Blocked
		}
	}
	return r
}

func mergeOf(result schema.Result) *Merge {
	return newMerge(result, standingOf(result), Options{Format: render.FormatHTML})
}

func optional(r schema.ReviewerResult) schema.ReviewerResult { r.Required = false; return r }

func excused(r schema.ReviewerResult) schema.ReviewerResult { r.Excused = true; return r }

func merged(reviewers ...schema.ReviewerResult) schema.Result {
	result := schema.Result{
		Repo: "acme/shop", Number: 17, HeadSHA: head, State: schema.StateMerged, AsOf: mergedAt, FetchedAt: mergedAt.Add(time.Hour),
		Verdict: schema.MergeOK, Reviewers: reviewers,
	}
	if len(stoppingReviewers(result)) > 0 {
		result.Verdict = schema.DoNotMerge
	}
	return result
}

func withHold(result schema.Result, cause schema.Cause, subjects ...string) schema.Result {
	for _, subject := range subjects {
		result.Holds = append(result.Holds, schema.Hold{Cause: cause, Subject: subject})
	}
	result.Verdict = schema.DoNotMerge
	return result
}

func exempted(result schema.Result) schema.Result {
	result.Exempt = &schema.Exemption{Rule: schema.ExemptByPaths, Detail: "docs only"}
	return result
}

func TestAMergeHasTheFirstClassThatFits(t *testing.T) {
	passed, lost := reviewer("a"), reviewer("b", schema.CauseEvidenceLost)
	byWorkflow := passed
	byWorkflow.ByWorkflow = true
	for name, c := range map[string]struct {
		result schema.Result
		want   Class
	}{
		"a pass":                         {merged(passed), Earned},
		"exempt, with a pass":            {exempted(merged(passed)), Exempt},
		"exempt, over a block":           {exempted(merged(optional(reviewer("b", schema.CauseOpenFindings)))), Blocked},
		"a block beside lost evidence":   {merged(reviewer("a", schema.CauseChangesRequested, schema.CauseIncomplete), lost), Blocked},
		"lost evidence":                  {merged(passed, lost), Unknown},
		"silent in a partial snapshot":   {merged(reviewer("a", schema.CauseSilent, schema.CauseIncomplete)), Unknown},
		"only an incomplete hold":        {withHold(withHold(merged(), schema.CauseNoReviewer, "x"), schema.CauseIncomplete, "reviews"), Unknown},
		"an excused refusal, and lost":   {merged(passed, excused(reviewer("c", schema.CauseRefused)), lost), Unknown},
		"a refusal in a partial one":     {withHold(merged(reviewer("a", schema.CauseRefused, schema.CauseIncomplete)), schema.CauseIncomplete, "x"), Unreviewed},
		"running in a partial one":       {merged(reviewer("a", schema.CauseRunning, schema.CauseIncomplete)), Unreviewed},
		"one lost and one silent":        {merged(lost, reviewer("a", schema.CauseSilent)), Unreviewed},
		"nobody":                         {withHold(merged(), schema.CauseNoReviewer, "x"), Unreviewed},
		"one of two":                     {merged(passed, reviewer("b", schema.CauseStale)), PartlyReviewed},
		"too few approvals, and a check": {withHold(withHold(merged(passed), schema.CauseTooFewApprovals, "x"), schema.CauseCheckFailed, "e2e"), PartlyReviewed},
		"only advisory":                  {withHold(merged(passed), schema.CauseAdvisoryOnly, "x"), PartlyReviewed},
		"unread findings":                {withHold(merged(passed), schema.CauseUnreadFindings, "x"), PartlyReviewed},
		"a failed check":                 {withHold(merged(passed, optional(lost)), schema.CauseCheckFailed, "e2e"), Checks},
		"a workflow's pass alone":        {withHold(merged(byWorkflow), schema.CauseAdvisoryOnly, "x"), Unreviewed},
		"exempt, over a failed check":    {withHold(exempted(merged()), schema.CauseCheckFailed, "e2e"), Checks},
		"exempt, with unread findings":   {withHold(exempted(merged()), schema.CauseUnreadFindings, "x"), Unreviewed},
		"exempt, and a required refusal": {exempted(merged(reviewer("a", schema.CauseRefused))), Unreviewed},
		"an excused block, and a check":  {withHold(merged(passed, excused(reviewer("b", schema.CauseCheckFailed))), schema.CauseCheckRunning, "e2e"), Checks},
	} {
		if got := mergeOf(c.result).Class; got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAMergeIsToldInOneSentence(t *testing.T) {
	refused := reviewer("coderabbit", schema.CauseRefused, schema.CauseStale)
	refused.Reasons[0].At, refused.LastReviewed = mergedAt.Add(-93*time.Second), &schema.Marker{Commit: "5c78cf4aaa"}
	stale := reviewer("maintainer", schema.CauseStale)
	stale.Kind, stale.LastReviewed = schema.KindPerson, refused.LastReviewed
	moved := stale
	moved.LastReviewed = &schema.Marker{Commit: head}
	blocked := reviewer("codex", schema.CauseOpenFindings)
	blocked.BlockingOpen, blocked.Findings = 2, []schema.Finding{
		{Title: "Settled", Severity: schema.SeverityBlocker},
		{Title: "Lesser", Severity: schema.SeverityMinor, Blocking: true},
		{Title: "Charges twice.", Severity: schema.SeverityMajor, Blocking: true},
	}
	approved := withHold(merged(optional(stale)), schema.CauseTooFewApprovals, "pull request")
	approved.ApprovedBy = []string{"maintainer"}
	for want, result := range map[string]schema.Result{
		"#17 merged 93 seconds after CodeRabbit refused the head; its last review was of 5c78cf4":  merged(refused),
		"#17 merged with no review of the head by maintainer; their last review was of 5c78cf4":    merged(stale),
		"#17 merged with no review of the head by maintainer":                                      merged(moved),
		"#17 merged after Codex failed to review the head":                                         merged(reviewer("codex", schema.CauseErrored)),
		`#17 merged over 2 open findings from Codex, among them the major finding “Charges twice”`: merged(blocked),
		"#17 merged on the earned pass of Codex and maintainer":                                    merged(reviewer("codex"), reviewer("maintainer")),
		"#17 merged with no review needed: docs only":                                              exempted(merged()),
		"#17 merged over the failed checks a, b, c and 2 more":                                     withHold(merged(reviewer("codex")), schema.CauseCheckFailed, "a", "b", "c", "d", "e"),

		"#17 merged 93 seconds after CodeRabbit refused the head (its last review was of 5c78cf4), and while the check e2e was still running": withHold(
			merged(refused), schema.CauseCheckRunning, "e2e"),
		"#17 merged with fewer approvals of the head than the policy asks for (maintainer had approved an earlier commit)": approved,
		"#17 merged after Codex refused the head": withHold(withHold(
			merged(reviewer("codex", schema.CauseRefused), reviewer("gemini", schema.CauseSilent, schema.CauseIncomplete)),
			schema.CauseTooFewApprovals, "pull request"), schema.CauseIncomplete, "snapshot"),
		"#17 merged with a snapshot too incomplete to judge, and over the failed check e2e": withHold(
			withHold(merged(), schema.CauseCheckFailed, "e2e"), schema.CauseIncomplete, "snapshot"),
		"#17 merged with a snapshot too incomplete to show the verdict of Codex": withHold(
			merged(reviewer("codex", schema.CauseSilent, schema.CauseIncomplete)), schema.CauseIncomplete, "comments"),
	} {
		if got := mergeOf(result).Summary; got != want {
			t.Errorf("\ngot  %s\nwant %s", got, want)
		}
	}
}

func TestEveryCauseOfAReviewerHasWordsOfItsOwn(t *testing.T) {
	for _, info := range adjudicator.Causes() {
		summary := mergeOf(merged(reviewer("maintainer", info.Cause))).Summary
		if (info.Blocks || info.Unearns) && (strings.Contains(summary, "without the pass") || !strings.Contains(summary, "maintainer")) {
			t.Errorf("%s: %s", info.Cause, summary)
		}
	}
}

func TestSpanTakesTheLargestUnitOfWhichItHoldsTwo(t *testing.T) {
	for length, want := range map[time.Duration]string{
		time.Millisecond: "1 second", 119 * time.Second: "119 seconds", 2 * time.Minute: "2 minutes", 47 * time.Hour: "47 hours", 71 * time.Hour: "2 days",
	} {
		if got := span(length); got != want {
			t.Errorf("%s: got %s, want %s", length, got, want)
		}
	}
}

func TestAMergeKeepsNoCommentInMemory(t *testing.T) {
	comment := strings.Repeat("a long comment ", 1000)
	result := merged(reviewer("codex"))
	result.LateFindings = []schema.Finding{{Title: comment[:10], Path: comment[:10], URL: comment[:10], Blocking: true}}
	result.Override = &schema.Override{Reason: comment[:10]}
	result.Reviewers[0].Findings = result.LateFindings
	result.Reviewers[0].Reasons = []schema.Reason{{Cause: schema.CauseUnrecognized, Detail: comment[:10], Quote: comment[:10]}}
	m := mergeOf(result)
	late, open := m.late[0], m.evidence.Findings[0]
	for _, kept := range []string{late.Title, late.Path, late.URL, open.Title, open.Location, open.URL, m.Override.Reason, m.unrecognized[0].Quote} {
		if unsafe.StringData(kept) == unsafe.StringData(comment) {
			t.Error("a kept text is a part of the comment, not a copy")
		}
	}
}

func TestAMergeKeepsOnlyWhatItsFormatPrints(t *testing.T) {
	result := merged(reviewer("codex"))
	result.Title = "A title"
	for format, want := range map[render.Format][2]bool{
		render.FormatText: {}, render.FormatMarkdown: {}, render.FormatJSON: {true, false}, render.FormatCSV: {true, false}, render.FormatHTML: {true, true},
	} {
		m := newMerge(result, standingOf(result), Options{Format: format})
		if got := [2]bool{m.Title != "", m.evidence != nil}; got != want {
			t.Errorf("%s keeps the title and the evidence: %v, want %v", format, got, want)
		}
	}
}
