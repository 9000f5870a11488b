package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func (p underReview) override() string {
	p.t.Helper()
	got := p.run("override", "--reason", "Checkout is down.")
	got.expect(p.t, statusOK)
	return got.stdout
}

func TestAPostedOverrideGivesStatus0OnlyWhereItIsAcceptedAndNamesTheHead(t *testing.T) {
	p := newUnderReview(t)
	p.run("check", "--accept-override").expect(t, statusRefused)
	p.comment("dev-a", p.override())
	p.run("check", "--accept-override").expect(t, statusRefused)
	p.comment("maintainer", p.override())
	p.run("check").expect(t, statusRefused)
	p.run("check", "--accept-override").expect(t, statusOK, "DO_NOT_MERGE")
	p.run("check", "--accept-override", "--head", fixCommit).expect(t, statusRefused)
	p.pushFix()
	p.run("check", "--accept-override").expect(t, statusRefused)
}

func TestAnOverrideGivenByFlagsIsNeverAccepted(t *testing.T) {
	flags := []string{"--accept-override", "--ledger", filepath.Join(t.TempDir(), "ledger.csv"), "--override-reason", "Checkout is down."}
	p := newUnderReview(t)
	if got := p.run("check", append(flags, "--override-by", "maintainer")...); got.status != statusRefused || got.stderr != "" {
		t.Errorf("%+v", got)
	}
	p.run("check", append(flags, "--override-by", "@Dev-A")...).expect(t, statusRefused, "--override-by names the author")
}

func TestAPostedOverrideIsLoggedOnceByCheckAndByAudit(t *testing.T) {
	p := newUnderReview(t)
	p.comment("maintainer", p.override())
	p.merge()
	for _, commands := range [][]string{{"check", "audit"}, {"audit", "check"}} {
		ledger := filepath.Join(t.TempDir(), "ledger.csv")
		for _, command := range commands {
			p.run(command, "--ledger", ledger).expect(t, statusRefused)
			if logged := contentOf(t, ledger); strings.Count(logged, "\n") != 2 || !strings.Contains(logged, ",override,maintainer,Checkout is down.,") {
				t.Errorf("after %s:\n%s", command, logged)
			}
		}
	}
}

func TestOverrideSaysWhoMustPostItAndWhenItIsOfNoUse(t *testing.T) {
	p, reason := newUnderReview(t), []string{"--reason", "Ask @dev-b\nwhy."}
	p.run("override", reason...).expect(t, statusOK,
		"/merge-anyway "+reviewedCommit+" Ask @\u200bdev-b why.\n", "- coderabbit: `open_findings`", "other than the author, dev-a")
	if got := p.run("override", append(reason, "--policy", tempFile(t, "p.yaml", "self_triage: true"))...); got.stderr != "" {
		t.Errorf("with self_triage the author may post it, but: %s", got.stderr)
	}
	for _, none := range []string{" ", "![](a.png)"} {
		p.run("override", "--reason", none).expect(t, statusBadInput, "needs some words")
	}
	p.comment("maintainer", p.override())
	p.comment("maintainer", p.decline(threadless))
	p.merge()
	p.run("override", reason...).expect(t, statusOK, "nothing to override", "maintainer has overridden", "after the merge")
}
