package main

import (
	"strings"
	"testing"

	"adjudicate/schema"
)

func TestFindingsHaveTheirFullTextAndTheAuthorsResponse(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	p.reply("dev-a", "Will do.")
	if got := p.findings()[threadless]; !strings.Contains(got.Text, "Two orders can take the last item.") || got.Line != 40 {
		t.Errorf("%+v", got)
	}
	for _, format := range []string{"text", "markdown", "json"} {
		p.run("findings", "--format", format).expect(t, statusOK, threadless, inThread, "Will do.", "#discussion_r200")
	}
}

func TestBlockingLeavesOutWhatIsSettled(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	p.reply("maintainer", "/wontfix It is closed on exit.")
	if got := p.findings("--blocking"); len(got) != 1 || !got[threadless].Blocking {
		t.Errorf("%+v", got)
	}
}

func TestAllAddsEveryOtherCommentReviewAndReaction(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	p.comment("outsider", "Any news?")
	p.Comments[0].Reactions = []schema.Reaction{{Content: schema.ReactionEyes}}
	if got := p.run("findings"); strings.Contains(got.stdout, "Any news?") {
		t.Error(got.stdout)
	}
	got := p.run("findings", "--all")
	got.expect(t, statusOK, "outsider commented", "Any news?", "ghost reacted: eyes", "dev-b reviewed (commented)")
	if strings.Count(got.stdout, inThread) != 1 {
		t.Errorf("the comment that is a finding stands twice:\n%s", got.stdout)
	}
	older := p.save()
	p.comment("dev-a", "Soon.")
	if got := p.run("findings", "--all", "--since", older); !strings.Contains(got.stdout, "Soon.") || strings.Contains(got.stdout, "Any news?") {
		t.Error(got.stdout)
	}
}

func TestSinceShowsOnlyWhatChanged(t *testing.T) {
	p := newUnderReview(t)
	for _, step := range []struct {
		happen        func()
		title, change string
	}{
		{p.openThread, inThread, "new"},
		{func() { p.reply("dev-a", "Will do.") }, inThread, "updated"},
		{func() { p.comment("maintainer", p.decline(threadless)) }, threadless, "settled"},
		{p.editFinding, threadless, "edited"},
		{func() { p.comment("maintainer", p.decline(inThread)) }, inThread, "settled"},
		{func() { p.Comments = p.Comments[:1] }, inThread, "reopened"},
		{func() { p.Threads = p.Threads[:0] }, inThread, "gone"},
	} {
		older := p.save()
		step.happen()
		if got := p.findings("--since", older, "--blocking"); len(got) != 1 || got[step.title].Change != step.change {
			t.Errorf("want only %q as %s, got %+v", step.title, step.change, got)
		}
		p.run("findings", "--since", older).expect(t, statusOK, step.title, "The head has not moved")
	}
	older := p.save()
	p.pushFix()
	p.run("findings", "--since", older).expect(t, statusOK, "The head moved from 418087d")
	p.run("findings", "--since", older, "--format", "json").expect(t, statusOK, `"head_moved": true`, `"findings": []`)
}

func TestSinceRefusesAnotherPullRequestAndALaterSnapshot(t *testing.T) {
	p := newUnderReview(t)
	older := p.save()
	p.pushFix()
	adjudicate(t, "findings", older, "--since", p.save()).expect(t, statusBadInput, "swap them")
	p.PullRequest.Number++
	p.run("findings", "--since", older).expect(t, statusBadInput, "acme/shop#7, not of acme/shop#8")
}

func TestFindingsSaysWhereItsListMayBeShort(t *testing.T) {
	p := newUnderReview(t)
	p.Reads[schema.SurfaceThreads] = schema.ReadTruncated
	p.run("findings").expect(t, statusOK, "threads", "findings may be missing")
}

func TestFindingsPostedAfterTheMergeAreShownApart(t *testing.T) {
	p := newUnderReview(t)
	p.merge()
	p.openThread()
	if got := p.findings(); got[inThread].Kind != "late" || got[threadless].Kind != "finding" {
		t.Errorf("%+v", got)
	}
	for _, format := range []string{"text", "markdown"} {
		p.run("check", "--format", format).expect(t, statusRefused, "Posted after the merge: 1 finding", inThread)
	}
}

func TestSinceTellsHostsApartAndTakesNoHostForThePublicOne(t *testing.T) {
	p := newUnderReview(t)
	older := p.save()
	p.PullRequest.Host = "github.com"
	p.run("findings", "--since", older).expect(t, statusOK, "0 findings changed")
	p.PullRequest.Host = "git.example"
	p.run("findings", "--since", older).expect(t, statusBadInput, "acme/shop#7, not of git.example/acme/shop#7")
}
