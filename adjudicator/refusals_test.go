package adjudicator_test

import (
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

func limitNotice(words string) string {
	return "<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n> [!WARNING]\n> ## Review limit reached\n>\n> " + words +
		"\n\n<!-- walkthrough_start -->\nClients wait 5 minutes.\n<!-- walkthrough_end -->"
}

func TestARefusalThatStatesAWaitGivesTheTimeToRetry(t *testing.T) {
	const never = time.Duration(0)
	for _, e := range []struct {
		reviewer, login, body string
		wait                  time.Duration
	}{
		{"coderabbit", "coderabbitai", limitNotice("Please wait **12 minutes and 3 seconds** before you ask."), 12*time.Minute + 3*time.Second},
		{"coderabbit", "coderabbitai", limitNotice("**Next review available in:** **1 hour, 2 minutes**"), 62 * time.Minute},
		{"coderabbit", "coderabbitai", limitNotice("**Next included review available in 38 minutes.**"), 38 * time.Minute},
		{"coderabbit", "coderabbitai", limitNotice("Your plan has 5 reviews in 60 minutes."), never},
		{"coderabbit", "coderabbitai", limitNotice("Please wait 99999999999 days."), never},
		{"coderabbit", "coderabbitai", limitNotice("Please wait 2 weeks and 1 day."), never},
		{"gemini", "gemini-code-assist", "> [!WARNING]\n> You have reached your daily quota limit. Please wait up to 24 hours.", 24 * time.Hour},
		{"sourcery", "sourcery-ai", "Sorry, you have used your review budget.\n\nYou can request another review in 3 days and 4 hours.", 76 * time.Hour},
		{"cubic", "cubic-dev-ai", "AI review line limit reached. Reviews resume on 22 September 2026.", 13*time.Hour + 55*time.Minute},
		{"cubic", "cubic-dev-ai", "AI review line limit reached. Reviews resume on Sep 22, 2026.", 13*time.Hour + 55*time.Minute},
		{"cubic", "cubic-dev-ai", "AI review line limit reached. Reviews resume on 2026-09-01.", never},
		{"acme[bot]", "acme", "Quota exceeded: try again in 1h 30m", 90 * time.Minute},
	} {
		s := newScene(t)
		s.review(bot(e.login), 65, schema.ReviewCommented, head, e.body)
		want := minute(65).Add(e.wait)
		if e.wait == never {
			want = time.Time{}
		}
		if got := s.reviewer(e.reviewer).Reasons[0]; got.Cause != schema.CauseRefused || !got.RetryAt.Equal(want) {
			t.Errorf("%q gives %s with a retry at %v, want %v", e.body, got.Cause, got.RetryAt, want)
		}
	}
}

// stepsOf sums up what each reason of a reviewer says to do.
func (s *scene) stepsOf(reviewer string) string {
	var steps []string
	for _, reason := range s.reviewer(reviewer).Reasons {
		step := string(reason.Cause) + " " + string(reason.Action) + " " + string(reason.Who)
		if reason.Ask != "" || strings.HasPrefix(reason.NextStep, "Ask") {
			step += " asks"
		}
		steps = append(steps, step)
	}
	return strings.Join(steps, ", ")
}

func TestAReviewerIsNotAskedAgainWhileThatCannotHelp(t *testing.T) {
	rabbit := bot("coderabbitai")
	reviewedBefore := func(s *scene) {
		s.review(rabbit, 5, schema.ReviewCommented, first, rabbitClean)
	}
	limitedUntil100 := func(s *scene) {
		reviewedBefore(s)
		edit(&s.comment(rabbit, 1, "Hello.").Text, minute(1), rabbit, 70, limitNotice("Please wait 30 minutes."))
	}
	const waits, asks = "refused wait nobody, stale wait nobody", "refused request_review author asks, stale request_review author asks"
	testExamples(t, []example{
		{"before the wait is over, counted from the last edit", waits, func(s *scene) { limitedUntil100(s); s.FetchedAt = minute(99) }},
		{"once it is over", asks, func(s *scene) { limitedUntil100(s); s.FetchedAt = minute(100) }},
		{"at a merge during the wait", waits, func(s *scene) { limitedUntil100(s); s.mergeAt(80) }},
		{"a later refusal that states no wait", waits, func(s *scene) {
			limitedUntil100(s)
			s.comment(rabbit, 80, "Review rate limited.")
			s.FetchedAt = minute(90)
		}},
		{"a later refusal that states a shorter one", asks, func(s *scene) {
			limitedUntil100(s)
			s.comment(rabbit, 80, "Review rate limited. Please wait 1 minute.")
			s.FetchedAt = minute(90)
		}},
		{"while it runs", "running wait nobody, refused wait nobody, stale wait nobody", func(s *scene) {
			limitedUntil100(s)
			s.check("coderabbitai", "CodeRabbit", "", "", "")
		}},
		{"while it runs at the end of fetch --wait", "timed_out wait nobody, stale wait nobody", func(s *scene) {
			reviewedBefore(s)
			s.check("coderabbitai", "CodeRabbit", "", "", "")
			s.TimedOut = true
		}},
	}, func(s *scene) string { return s.stepsOf("coderabbit") })
}

func TestTheNoticesOfOtherBotsAreGuessedWithCare(t *testing.T) {
	approves := func(body string) func(*scene) {
		return func(s *scene) { s.review(bot("acme"), 65, schema.ReviewApproved, head, body) }
	}
	testReviewer(t, "acme[bot]", []example{
		{"a bare noun", "EARNED_PASS", approves("It adds a quota and a rate limit.")},
		{"a word for running out alone", "EARNED_PASS", approves("The cache is hit once.")},
		{"both, over two lines", "UNEARNED refused", approves("## Monthly limit\n\nPlease try again later.")},
		{"both, in two paragraphs", "EARNED_PASS", approves("It adds a quota.\n\nThe cache is hit once.")},
		{"rate limited", "UNEARNED refused", approves("We are rate-limited.")},
		{"progress below a heading", "UNEARNED running", approves("## Review\n\n2/3 files")},
		{"progress in a callout", "UNEARNED running", approves("> [!NOTE]\n> 2/3 files")},
		{"progress below a quote", "UNEARNED running", approves("> Please review.\n\n2/3 files")},
		{"a fraction in a quote", "EARNED_PASS", approves("> 2/3 files\n\nDone.")},
		{"a fraction in a list", "EARNED_PASS", approves("## Review\n\n- Of these,\n  2/3 files are tests.")},
		{"a fraction on the second line", "EARNED_PASS", approves("Done.\n2/3 files are tests.")},
	})
}

func TestAGuessedRefusalNeverCancelsAFailedCheck(t *testing.T) {
	fails := func(refusal, title, comment string) func(*scene) {
		return func(s *scene) {
			s.policy("reviewers: [{name: scan, login: 'scan[bot]', check: Scan" + refusal + "}]")
			s.check("scan", "Scan", "failure", title, "")
			s.comment(bot("scan"), 70, comment)
		}
	}
	testReviewer(t, "scan", []example{
		{"in its title", "BLOCKED check_failed refused", fails("", "Rate limit reached", "See the log.")},
		{"in a comment", "BLOCKED check_failed errored", fails("", "2 issues", "Review failed.")},
		{"the policy's own pattern is no guess", "UNEARNED refused", fails(", refusal: ^Rate limit", "Rate limit reached", "See the log.")},
	})
}
