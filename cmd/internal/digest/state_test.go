package digest

import (
	"slices"
	"strings"
	"testing"

	"adjudicate/schema"
)

var coderabbit = &schema.Actor{Login: "coderabbitai[bot]", Type: schema.ActorBot}

func TestTheFirstStateThatFitsWins(t *testing.T) {
	s := openedDaysAgo(3)
	s.passed()
	// Each step adds a fault, and keeps those before it.
	for _, step := range []struct {
		add  func()
		want State
		acts string
	}{
		{func() {}, Ready, "lead"},
		{func() { s.finding("/dispute It cannot happen.") }, NeedsMaintainer, "lead"},
		{func() { s.status(actions, "build", schema.StatusPending) }, Waiting, "lead"},
		{func() { s.Policy.Reviewers = append(s.Policy.Reviewers, schema.ReviewerPolicy{Name: "gemini"}) }, ReviewMissed, "lead"},
		{func() { s.finding() }, ChangesNeeded, "dev-a"},
		{func() { s.status(actions, "test", schema.StatusFailure) }, ChecksFailing, "dev-a"},
		{func() { s.PullRequest.MergeState = schema.MergeStateDirty }, Conflicted, "dev-a"},
		{func() { s.Reads[schema.SurfaceThreads] = schema.ReadTruncated }, Unknown, "lead"},
		{func() { s.PullRequest.Draft = true }, Draft, "dev-a"},
	} {
		step.add()
		if got := s.entry(t); got.State != step.want || !slices.Equal(got.MustAct.Logins, []string{step.acts}) {
			t.Errorf("got %s %v for %v, want %s for %s", got.State, got.Why, got.MustAct, step.want, step.acts)
		}
	}
}

func TestEachStateSaysWhy(t *testing.T) {
	needs := func(s *scene, name string) { s.Policy.Reviewers[0].Name = name }
	for name, test := range map[string]struct {
		arrange func(*scene)
		want    State
		why     string
	}{
		"silent":  {func(*scene) {}, ReviewMissed, "no trace"},
		"refused": {func(s *scene) { s.comment(codex, 1, "You have reached your Codex usage limits for code reviews.") }, ReviewMissed, "declined"},
		"stale":   {func(s *scene) { s.passedAt(olderHead) }, ReviewMissed, "bbbbbbb"},
		"failed": {func(s *scene) {
			needs(s, "lint[bot]")
			s.comment(&schema.Actor{Login: "lint[bot]", Type: schema.ActorBot}, 1, "Review failed.")
		}, ReviewMissed, "failed"},
		"skipped": {func(s *scene) {
			needs(s, "coderabbit")
			s.status(coderabbit, "CodeRabbit", schema.StatusSuccess)
			s.Statuses[0].Description = "Review skipped"
		}, ReviewMissed, "skipped"},
		"only green": {func(s *scene) {
			needs(s, "coderabbit")
			s.status(coderabbit, "CodeRabbit", schema.StatusSuccess)
		}, ReviewMissed, "no sign of a review"},
		"a silent member of a group that is met": {func(s *scene) { s.passed(); s.Policy.AnyOf = [][]string{{"codex", "gemini"}} }, Ready, ""},
		"a required reviewer runs": {func(s *scene) {
			needs(s, "coderabbit")
			s.status(coderabbit, "CodeRabbit", schema.StatusPending)
		}, Waiting, "still reviewing"},
		"an optional reviewer runs": {func(s *scene) { s.passed(); s.status(coderabbit, "CodeRabbit", schema.StatusPending) }, Waiting, "coderabbit"},
		"a required bot is asked":   {func(s *scene) { s.ReviewRequests = []*schema.Actor{codex} }, Waiting, "codex: "},
		"a required person is asked": {func(s *scene) {
			needs(s, "maintainer")
			s.ReviewRequests = []*schema.Actor{maintainer}
		}, NeedsMaintainer, "maintainer: "},
		"an approval is wanting": {func(s *scene) { s.passed(); s.Policy.Approvals = 1 }, NeedsMaintainer, "the policy needs 1"},
		"all findings are disputed": {func(s *scene) {
			s.passed()
			s.finding("/dispute No.")
			s.finding("/wontfix Not now.")
		}, NeedsMaintainer, "2 disputed findings"},
		"an approval accepted the answer": {func(s *scene) {
			s.passed()
			s.finding("/wontfix Not now.")
			s.review(maintainer, 0, schema.ReviewApproved, "")
		}, Ready, "maintainer accepted the author's answer to 1 finding"},
		"a maintainer disputes the answer": {func(s *scene) {
			s.passed()
			s.finding("/wontfix Not now.", "/dispute It is needed.")
			s.Threads[0].Comments[2].Text = textBy(maintainer, "/dispute It is needed.")
		}, ChangesNeeded, "an objection by maintainer stands"},
		"the author replied and resolved the thread": {func(s *scene) {
			s.passed()
			s.finding("The caller checks it.")
			s.Threads[0].Resolved, s.Threads[0].ResolvedBy = new(true), s.PullRequest.Author
		}, NeedsMaintainer, "1 answered finding to confirm"},
		"the verdict is overridden": {func(s *scene) { s.comment(maintainer, 1, "/merge-anyway "+head+" An outage.") }, ReviewMissed, "overridden by maintainer"},
		"changes are requested":     {func(s *scene) { s.review(maintainer, 1, schema.ReviewChangesRequested, "") }, ChangesNeeded, "maintainer: changes"},
		"an attested finding is open": {func(s *scene) {
			s.Attestations = []schema.Attestation{{Reviewer: "codex", AttestedBy: "maintainer", FindingsTotal: 1, BlockingOpen: new(1), Checked: &schema.CheckedPlaces{
				CollapsedSections: true, InlineComments: true, ReviewThreads: true,
			}}}
		}, ChangesNeeded, "as attested"},
		"the events are unread":      {func(s *scene) { s.passed(); s.Reads[schema.SurfaceEvents] = schema.ReadFailed }, Unknown, "none of the events (reading failed)"},
		"only the merge state lacks": {func(s *scene) { s.passed(); s.PullRequest.MergeState = schema.MergeStateUnknown }, Unknown, "merge state"},
	} {
		s := openedDaysAgo(3)
		test.arrange(s)
		if got := s.entry(t); got.State != test.want || !strings.Contains(strings.Join(got.Why, "; "), test.why) {
			t.Errorf("%s: got %s %q, want %s with %q", name, got.State, got.Why, test.want, test.why)
		}
	}
}

func TestWhoMustAct(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*scene)
		role    Role
		logins  []string
	}{
		"people who are asked, and no bot": {func(s *scene) { s.ReviewRequests = []*schema.Actor{outsider, coderabbit, maintainer} }, Reviewers, []string{"maintainer", "outsider"}},
		"nobody is named":                  {func(s *scene) { s.options.Coordinator = "" }, Coordinator, nil},
		"the author before those asked":    {func(s *scene) { s.finding(); s.ReviewRequests = []*schema.Actor{maintainer} }, Author, []string{"dev-a"}},
		"a bot cannot mend its own":        {func(s *scene) { s.finding(); s.PullRequest.Author = actions }, Coordinator, []string{"lead"}},
		"the work was handed back": {func(s *scene) {
			s.review(maintainer, 2, schema.ReviewChangesRequested, "")
			s.ReviewRequests = []*schema.Actor{maintainer}
		}, Reviewers, []string{"maintainer"}},
	} {
		s := openedDaysAgo(3)
		test.arrange(s)
		if got := s.entry(t).MustAct; got.Role != test.role || !slices.Equal(got.Logins, test.logins) {
			t.Errorf("%s: got %v, want %s %v", name, got, test.role, test.logins)
		}
	}
}

func TestOnlyAChangeToReadyOrNeedsMaintainerIsAnnounced(t *testing.T) {
	var before, after []Entry
	var want []string
	for number, test := range []struct {
		from, to State
		line     string
	}{
		{Waiting, Ready, "waiting ready tell"},
		{ChangesNeeded, NeedsMaintainer, "changes_needed needs_maintainer tell"},
		{absent, Ready, "absent ready tell"},
		{Ready, ChecksFailing, "ready checks_failing"},
		{Ready, merged, "ready merged"},
		{Draft, absent, "draft absent"},
		{Ready, Ready, ""},
		{NeedsMaintainer, NeedsMaintainer, ""},
		{absent, merged, ""},
		{closed, absent, ""},
	} {
		if test.from != absent {
			before = append(before, Entry{Ref: Ref{Repo: "Acme/Shop", Number: number}, State: test.from, HeadSHA: olderHead})
		}
		if test.to != absent {
			after = append(after, Entry{Ref: Ref{Repo: "acme/shop", Number: number}, State: test.to, HeadSHA: head})
		}
		if test.line != "" {
			want = append(want, test.line)
		}
	}
	var got []string
	for _, change := range New(after, before, Options{}).Changes {
		line := string(change.From + " " + change.To)
		if change.Tell != nil {
			line += " tell"
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if first := New(after, nil, Options{}); first.Compared || len(first.Changes) > 0 {
		t.Errorf("a first run announced %v", first.Changes)
	}
}

func TestAPullRequestIsTheSameWithAndWithoutThePublicHost(t *testing.T) {
	before := []Entry{{Ref: Ref{Repo: "acme/shop", Number: 7}, State: Ready}}
	for host, want := range map[string]int{"github.com": 0, "GitHub.com": 0, "git.example": 2} {
		after := []Entry{{Ref: Ref{Host: host, Repo: "acme/shop", Number: 7}, State: Ready}}
		if got := New(after, before, Options{}).Changes; len(got) != want {
			t.Errorf("%s: got %+v, want %d changes", host, got, want)
		}
	}
}

func TestANitFromBeforeANegativeVerdictIsNotInTheWay(t *testing.T) {
	for _, status := range []schema.FindingStatus{schema.FindingOpen, schema.FindingDisputed} {
		state, why := stateOf(schema.Result{Reviewers: []schema.ReviewerResult{{
			Name: "codex", Verdict: schema.Blocked, Reasons: []schema.Reason{{Cause: schema.CauseNegativeVerdict, Who: schema.TurnMaintainer}},
			Findings: []schema.Finding{{Severity: schema.SeverityNit, Status: status}, {Status: schema.FindingDisputed, Blocking: true}},
		}}}, schema.MergeStateClean)
		if state != NeedsMaintainer || !slices.Equal(why, []string{"1 disputed finding"}) {
			t.Errorf("with a nit that is %s: got %s %q", status, state, why)
		}
	}
}

func TestCopilotWithNoTypeIsNoPerson(t *testing.T) {
	copilot := &schema.Actor{Login: "Copilot"}
	s := openedDaysAgo(8)
	s.ReviewRequests = []*schema.Actor{copilot}
	s.comment(copilot, 1, "I am on it.")
	if got := s.entry(t); got.MustAct.Role != Coordinator || got.Idle.Days != 8 {
		t.Errorf("%v must act, after %d idle days", got.MustAct, got.Idle.Days)
	}
	s.comment(copilot, 0, s.notice(t).Marker())
	if got := s.notice(t).Step; got != Reminder {
		t.Errorf("once Copilot has echoed the notice, %q is due", got)
	}
}
