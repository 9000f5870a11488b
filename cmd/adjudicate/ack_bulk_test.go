package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"adjudicate/schema"
)

const major, critical = "🟠 Major", "🔴 Critical"

type printedAcks struct {
	Comments []struct {
		IDs  []string `json:"ids"`
		Body string   `json:"body"`
	} `json:"comments"`
	LeftOut []string `json:"left_out"`
}

func (p underReview) acks(args ...string) printedAcks {
	p.t.Helper()
	var printed printedAcks
	got := p.run("ack", append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(got.stdout), &printed); err != nil {
		p.t.Fatalf("%v\n%s", err, got.stderr)
	}
	return printed
}

func TestOneFileOfDecisionsAndOneApprovalTakeTwentyFindingsToMergeOK(t *testing.T) {
	p := newUnderReview(t)
	p.raise(slices.Repeat([]string{major}, 19)...)
	p.openThread()
	p.pushFix()
	p.reviewAgain()
	found := p.findings("--blocking")
	if len(found) != 20 {
		t.Fatalf("%d blocking findings", len(found))
	}
	decisions := []string{
		"as: fixed", "as: wontfix, reason: A prototype.", "as: false-positive, reason: The caller holds the lock.",
		"as: dispute, reason: It reads better so.", "as: duplicate, of: " + found["Fault 1"].ID,
	}
	file := fmt.Sprintf("- {id: %s, as: fixed, commit: %.7s}\n", found[inThread].ID, fixCommit)
	for i := range 19 {
		file += fmt.Sprintf("- {id: %s, %s}\n", found[fmt.Sprint("Fault ", i)].ID, decisions[i%len(decisions)])
	}
	printed := p.acks("--from", tempFile(t, "decisions.yaml", file))
	if len(printed.Comments) != len(decisions) {
		t.Errorf("%d comments for %d decisions", len(printed.Comments), len(decisions))
	}
	for _, comment := range printed.Comments {
		p.comment("dev-a", comment.Body)
	}
	p.run("check").expect(t, statusRefused)
	p.approve("maintainer")
	p.run("check").expect(t, statusOK, "MERGE_OK")
}

func TestSeveralCommentsPastedAsOneDecideNothing(t *testing.T) {
	p := newUnderReview(t)
	p.raise(major, major)
	found := p.findings()
	file := fmt.Sprintf("- {id: %s, as: wontfix, reason: Later.}\n- {id: %s, as: dispute, reason: Fix it.}", found["Fault 0"].ID, found["Fault 1"].ID)
	got := p.run("ack", "--from", tempFile(t, "decisions.yaml", file))
	got.expect(t, statusOK, "Comment 1 of 2", "\n/wontfix Later.\n", "Comment 2 of 2", "\n/dispute Fix it.\n")
	p.comment("maintainer", got.stdout)
	for title, finding := range p.findings() {
		if finding.Status != schema.FindingOpen {
			t.Errorf("%s is %s", title, finding.Status)
		}
	}
}

func TestAllTakesTheBlockingFindingsOfTheReviewersThatAreNamed(t *testing.T) {
	p := newUnderReview(t)
	p.raise(critical, major, "🟡 Minor")
	p.openThread()
	found, decline := p.findings(), []string{"--all", "--as", "wontfix", "--reason", "A prototype."}
	for _, test := range []struct{ args, titles []string }{
		{decline, []string{"Fault 0", "Fault 1", inThread}},
		{append(decline, "--reviewer", "@CodeRabbitAI[bot]"), []string{"Fault 0", "Fault 1"}},
		{append(decline, "--reviewer", "app/coderabbitai"), []string{"Fault 0", "Fault 1"}},
		{append(decline, "--reviewer", "dev-b"), []string{inThread}},
		{[]string{"--all", "--as", "duplicate", "--of", found["Fault 0"].ID}, []string{"Fault 1", inThread}},
	} {
		var want []string
		for _, title := range test.titles {
			want = append(want, found[title].ID)
		}
		if got := p.acks(test.args...); len(got.Comments) != 1 || !slices.Equal(got.Comments[0].IDs, want) {
			t.Errorf("%v gives %+v, want %v", test.args, got, want)
		}
	}
	if got := p.findings("--reviewer", "dev-b"); len(got) != 1 || got[inThread].ID == "" {
		t.Errorf("findings --reviewer lists %v", got)
	}
	p.run("findings", "--reviewer", "dev-c").expect(t, statusBadInput, "it has coderabbit, dev-b")
	p.run("ack", append(decline, "--reviewer", "dev-c")...).expect(t, statusBadInput, "it has coderabbit, dev-b")
	p.comment("maintainer", p.run("ack", decline...).stdout)
	if got := p.run("ack", decline...); got.status != statusOK || got.stdout != "" || !strings.Contains(got.stderr, "nothing to post") {
		t.Errorf("%+v", got)
	}
}

func TestAllAsFixedLeavesOutABlockerAndWhatWasRaisedOnTheFix(t *testing.T) {
	p := newUnderReview(t)
	p.raise(critical, major)
	p.run("ack", "--all", "--as", "fixed").expect(t, statusBadInput, "not later than the finding")
	p.pushFix()
	p.openThread()
	p.Threads[0].Comments[0].OriginalCommit = fixCommit
	found := p.findings()
	blocker, newest := found["Fault 0"].ID, found[inThread].ID
	got := p.acks("--all", "--as", "fixed")
	if len(got.Comments) != 1 || !slices.Equal(got.Comments[0].IDs, []string{found["Fault 1"].ID}) || !slices.Equal(got.LeftOut, []string{blocker, newest}) {
		t.Errorf("%+v", got)
	}
	p.run("ack", "--all", "--as", "fixed").expect(t, statusOK, "leaves out "+blocker+": a blocker", "leaves out "+newest)
	p.run("ack", blocker, "--as", "fixed").expect(t, statusOK, "id="+blocker)
}

func TestAckTellsTheFindingsThatAnApprovalAcceptsFromThoseThatItDoesNot(t *testing.T) {
	p := newUnderReview(t)
	p.raise(critical, major)
	found := p.findings()
	p.run("ack", "--all", "--as", "wontfix", "--reason", "A prototype.").expect(t, statusOK,
		found["Fault 0"].ID+": to count, it must be posted by someone", found["Fault 1"].ID+": from the author, dev-a, it counts once")
}

func TestAckTakesItsFindingsInOneWayOnly(t *testing.T) {
	p := newUnderReview(t)
	id := p.findings()[threadless].ID
	for want, args := range map[string][]string{
		"name the findings":    {"--as", "fixed"},
		"--as is missing":      {id},
		"not both":             {id, "--all", "--as", "fixed"},
		"goes only with --all": {id, "--reviewer", "coderabbit", "--as", "fixed"},
		"goes with no id":      {"--from", "decisions.yaml", "--as", "fixed"},
	} {
		p.run("ack", args...).expect(t, statusBadInput, want)
	}
	adjudicate(t, "ack", "-", "--from", "-").expect(t, statusBadInput, "only one of the files")
}

func TestAFileThatDoesNotFitTheSnapshotPrintsNoComment(t *testing.T) {
	p := newUnderReview(t)
	good := "- {id: " + p.findings()[threadless].ID + ", as: wontfix, reason: Later.}\n"
	for want, file := range map[string]string{
		`line 2, entry 2: no finding of this snapshot has the id "0000"`: good + "- {id: 0000, as: fixed}",
		"line 3, entry 3: an earlier entry decides otherwise":            good + good + strings.Replace(good, "Later", "Never", 1),
		`name the commit with "commit"`:                                  strings.Replace(good, "wontfix", "fixed", 1),
	} {
		got := p.run("ack", "--from", tempFile(t, "decisions.yaml", file))
		got.expect(t, statusBadInput, "decisions.yaml: line ", want)
		if got.stdout != "" {
			t.Errorf("it printed %s", got.stdout)
		}
	}
}
