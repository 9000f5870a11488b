package digest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

func TestOnlyAnActOfAPersonResetsIdleTime(t *testing.T) {
	const opened, acted = 20, 4
	note := "DO_NOT_MERGE\r\n" + adjudicator.NoteMarkerPrefix + "digest=0 -->\r\n"
	pushBy := func(s *scene, by *schema.Actor) {
		s.Commits = []schema.Commit{{SHA: olderHead, CommittedAt: daysAgo(opened), Author: author}, {SHA: head, CommittedAt: daysAgo(acted + 1), Author: by}}
		s.PullRequest.HeadPushedAt = daysAgo(acted)
	}
	acts := map[string]func(*scene, *schema.Actor){
		"a comment": func(s *scene, by *schema.Actor) { s.comment(by, acted, "Any news?") },
		"a review":  func(s *scene, by *schema.Actor) { s.review(by, acted, schema.ReviewCommented, "Hm.") },
		"an approval with a note": func(s *scene, by *schema.Actor) {
			s.review(by, acted, schema.ReviewApproved, note)
		},
		"a reply to a quoted note": func(s *scene, by *schema.Actor) { s.comment(by, acted, note+"I disagree.") },
		"a thread": func(s *scene, by *schema.Actor) {
			s.Threads = []schema.Thread{{ID: "t", Comments: []schema.ThreadComment{{ID: "c", CreatedAt: daysAgo(acted), Text: textBy(by, "Why?")}}}}
		},
		"an edit": func(s *scene, by *schema.Actor) { s.PullRequest.EditedAt, s.PullRequest.Editor = daysAgo(acted), by },
		"a reaction": func(s *scene, by *schema.Actor) {
			s.comment(maintainer, acted+1, note).Reactions = []schema.Reaction{{Content: schema.ReactionEyes, Actor: by, At: daysAgo(acted)}}
		},
		"an event": func(s *scene, by *schema.Actor) {
			s.Events = []schema.Event{{Type: schema.EventReadyForReview, Actor: by, At: daysAgo(acted)}}
		},
		"a push": pushBy,
		"a rebase of the author's commits": func(s *scene, by *schema.Actor) {
			pushBy(s, author)
			s.Events = []schema.Event{{Type: schema.EventForcePushed, Actor: by, At: daysAgo(acted), After: head}}
		},
	}
	for name, act := range acts {
		for by, want := range map[*schema.Actor]int{maintainer: acted, actions: opened, {Login: "coderabbitai"}: opened} {
			s := openedDaysAgo(opened)
			act(s, by)
			if got := s.entry(t).Idle.Days; got != want {
				t.Errorf("%s by %s: idle for %d days, want %d", name, by.Login, got, want)
			}
		}
	}

	s := openedDaysAgo(opened)
	s.comment(maintainer, acted, note).EditedAt = daysAgo(1)
	s.review(maintainer, acted, schema.ReviewCommented, note)
	s.review(maintainer, acted, schema.ReviewPending, "Not sent.")
	s.comment(maintainer, acted, "Please go on.\n"+s.notice(t).Marker())
	s.Commits = slices.Insert(s.Commits, 0, schema.Commit{SHA: olderHead, CommittedAt: daysAgo(-400), Author: author})
	if got := s.entry(t).Idle.Days; got != opened {
		t.Errorf("notes, a notice, a pending review and a commit from the future: idle for %d days, want %d", got, opened)
	}
}

func TestOnlyTheHighestStepIsOffered(t *testing.T) {
	for days, want := range map[int]Step{0: "", 6: "", 7: Reminder, 13: Reminder, 14: SuggestDraft, 29: SuggestDraft, 30: SuggestClose, 400: SuggestClose} {
		if got := openedDaysAgo(days).notice(t).Step; got != want {
			t.Errorf("after %d days: %q, want %q", days, got, want)
		}
	}
	s := openedDaysAgo(7)
	s.FetchedAt = s.FetchedAt.Add(-time.Second)
	if got := s.notice(t).Step; got != "" {
		t.Errorf("a second short of 7 days: %q", got)
	}
}

func TestADraftIsNotToldToBecomeOne(t *testing.T) {
	for days, want := range map[int]Step{20: Reminder, 30: SuggestClose} {
		s := openedDaysAgo(days)
		s.PullRequest.Draft = true
		if got := s.notice(t).Step; got != want {
			t.Errorf("after %d days: %q, want %q", days, got, want)
		}
	}
}

func TestEachStepIsOfferedOnceForEachIdleStretch(t *testing.T) {
	s := openedDaysAgo(100)
	var got []Step
	for ago := 99; ago > 20; ago-- {
		if s.FetchedAt = daysAgo(ago); ago == 40 {
			s.comment(author, ago, "Back on it.")
		}
		if notice := s.notice(t); notice.Step != "" {
			got = append(got, notice.Step)
			s.comment(maintainer, ago, "Please go on.\r\n"+notice.Marker()+"\r\n")
		}
	}
	if want := []Step{Reminder, SuggestDraft, SuggestClose, Reminder, SuggestDraft}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMarkerCountsOnlyFromAFittingPlace(t *testing.T) {
	lead := &schema.Actor{Login: "Lead", Type: schema.ActorUser}
	for name, test := range map[string]struct {
		post   func(s *scene, marker string)
		counts bool
	}{
		"a maintainer":            {func(s *scene, m string) { s.comment(maintainer, 10, m) }, true},
		"the coordinator":         {func(s *scene, m string) { s.comment(lead, 10, m) }, true},
		"the team's automation":   {func(s *scene, m string) { s.comment(actions, 10, m) }, true},
		"a hidden maintainer":     {func(s *scene, m string) { s.comment(outsider, 10, m).CanPush = new(true) }, true},
		"a member who only reads": {func(s *scene, m string) { s.comment(maintainer, 10, m).CanPush = new(false) }, false},
		"the author":              {func(s *scene, m string) { s.comment(author, 10, m) }, false},
		"an outsider":             {func(s *scene, m string) { s.comment(outsider, 10, m) }, false},
		"a deleted account":       {func(s *scene, m string) { s.comment(nil, 10, m) }, false},
		"a review bot":            {func(s *scene, m string) { s.comment(codex, 10, m) }, false},
		"the description":         {func(s *scene, m string) { s.PullRequest.Body = m }, false},
		"a quotation":             {func(s *scene, m string) { s.comment(actions, 10, "> "+m) }, false},
		"a code fence":            {func(s *scene, m string) { s.comment(actions, 10, "```\n"+m+"\n```") }, false},
		"another pull request's":  {func(s *scene, m string) { s.comment(maintainer, 10, strings.Replace(m, "number=7", "number=8", 1)) }, false},
		"overtaken by an act":     {func(s *scene, m string) { s.comment(author, 11, "Soon."); s.comment(maintainer, 10, m) }, false},
	} {
		s := openedDaysAgo(60)
		test.post(s, s.notice(t).Marker())
		if offered := s.notice(t).Step != ""; offered == test.counts {
			t.Errorf("%s: a notice is offered: %v", name, offered)
		}
	}
}

func TestAnExemptLabelOrUnreadEvidenceGetsNoNotice(t *testing.T) {
	s := openedDaysAgo(60)
	s.PullRequest.Labels, s.options.ExemptLabels = []string{"bug", "On Hold"}, []string{"on hold"}
	if got := s.notice(t).Step; got != "" {
		t.Errorf("with an exempt label: %q", got)
	}
	s = openedDaysAgo(60)
	s.Reads[schema.SurfaceComments] = schema.ReadTruncated
	if got := s.notice(t).Step; got != "" || s.entry(t).Idle != nil {
		t.Errorf("with comments unread: %q, idle %v", got, s.entry(t).Idle)
	}
}

func TestTheLimitGoesToTheLongestIdleThatAreDue(t *testing.T) {
	var entries []Entry
	for _, days := range []int{8, 90, 40, 3, 15, 80} {
		s := openedDaysAgo(days)
		if s.PullRequest.Number = days; days == 90 {
			s.comment(maintainer, 1, s.notice(t).Marker())
		}
		entries = append(entries, s.entry(t))
	}
	d := New(entries, nil, Options{Limit: 2})
	if len(d.Notices) != 2 || d.Notices[0].Number != 80 || d.Notices[1].Number != 40 || d.OverLimit != 2 {
		t.Errorf("got %+v and %d over the limit, want 80, 40 and 2", d.Notices, d.OverLimit)
	}
}
