package adjudicator_test

import (
	"fmt"
	"strings"
	"testing"

	"adjudicate/schema"
)

const (
	gatesPassed = "[//]: # (cs-code-health)\n\n**Gates Passed**"
	sonarCheck  = "SonarCloud Code Analysis"
)

// approvedUnder has a person approve the head under a policy.
func approvedUnder(policy string, build func(*scene)) func(*scene) {
	return func(s *scene) {
		s.policy(policy)
		s.approve(maintainer, 80)
		build(s)
	}
}

func TestBecomingBuiltInLiftsNoHold(t *testing.T) {
	sonarCrashed := func(s *scene) {
		s.check("sonarqubecloud", sonarCheck, schema.ConclusionCancelled, "SonarQube Cloud analysis failed", "")
	}
	kiloRuns := func(s *scene) { s.check("kilo-code-bot", "Kilo Code Review", "", "", "") }
	const person = "reviewers: [{name: maintainer}"
	testPullRequest(t, []example{
		{"a running scanner", "DO_NOT_MERGE check_running", approvedUnder("{}", func(s *scene) { s.check("sonarqubecloud", sonarCheck, "", "", "") })},
		{"a scanner that crashed", "DO_NOT_MERGE check_failed", approvedUnder("{}", sonarCrashed)},
		{"listed as optional", "DO_NOT_MERGE check_failed", approvedUnder("reviewers: [{name: sonar, required: false}]", sonarCrashed)},
		{"an ignored check", "MERGE_OK", approvedUnder("checks: {ignore: ["+sonarCheck+"]}", sonarCrashed)},
		{"a required one stops the merge itself", "DO_NOT_MERGE", approvedUnder("reviewers: [{name: sonar}]", sonarCrashed)},
		{"so does one that is blocked", "DO_NOT_MERGE", approvedUnder("{}", func(s *scene) {
			s.check("sonarqubecloud", sonarCheck, schema.ConclusionFailure, "Quality Gate failed", "")
		})},
		{"a green check", "MERGE_OK", approvedUnder("{}", func(s *scene) { s.check("sonarqubecloud", sonarCheck, schema.ConclusionNeutral, "", "") })},
		{"a bot that the list leaves out", "DO_NOT_MERGE check_running", approvedUnder(person+"]", kiloRuns)},
		{"optional by its login", "DO_NOT_MERGE check_running", approvedUnder(person+", {name: 'kilo-code-bot[bot]', required: false}]", kiloRuns)},
		{"optional by its built-in name", "MERGE_OK", approvedUnder(person+", {name: kilo, required: false}]", kiloRuns)},
		{"a bot that was always built in", "MERGE_OK", approvedUnder(person+"]", func(s *scene) { s.check("coderabbitai", "CodeRabbit", "", "", "") })},
	})
}

// roles lists each reviewer, as in "sonar EARNED_PASS required advisory".
func (s *scene) roles() string {
	var lines []string
	for _, r := range s.result().Reviewers {
		line := fmt.Sprint(r.Name, " ", r.Verdict)
		if r.Required {
			line += " required"
		}
		if r.Advisory {
			line += " advisory"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

func TestAPolicyFromBeforeABotWasBuiltInKeepsItsMeaning(t *testing.T) {
	under := func(entries string, build func(*scene)) func(*scene) {
		return func(s *scene) {
			s.policy("reviewers: [" + entries + "]")
			build(s)
		}
	}
	approves := func(s *scene) {
		s.review(bot("codescene-delta-analysis"), 65, schema.ReviewApproved, head, gatesPassed)
	}
	passes := func(title string) func(*scene) {
		return func(s *scene) { s.check("sonarqubecloud", sonarCheck, schema.ConclusionSuccess, title, "") }
	}
	testExamples(t, []example{
		{"not listed", "codescene EARNED_PASS advisory", under("", approves)},
		{"by its built-in name", "codescene EARNED_PASS required advisory", under("{name: codescene}", approves)},
		{"by its login", "codescene-delta-analysis[bot] EARNED_PASS required", under("{name: codescene-delta-analysis}", approves)},
		{"under a label", "health EARNED_PASS required", under("{name: health, login: 'codescene-delta-analysis[bot]'}", approves)},
		{"by its login, with no approval", "sonarqubecloud[bot] EARNED_PASS required advisory", under("{name: 'sonarqubecloud[bot]'}", passes("Quality Gate passed"))},
		{"with its check for a marker", "sonar EARNED_PASS required", under("{name: sonar, app: sonarqubecloud, check: "+sonarCheck+"}", passes(""))},
		{"with a marker of the team's", "kilo EARNED_PASS required", under("{name: kilo, login: 'acme[bot]', marker: ^Done}", func(s *scene) {
			s.review(bot("acme"), 65, schema.ReviewCommented, head, "Done")
		})},
		{"under two of its logins", "kilo-code-bot[bot] UNEARNED required, kiloconnect[bot] UNEARNED required",
			under("{name: 'kilo-code-bot[bot]'}, {name: 'kiloconnect[bot]'}", func(*scene) {})},
		{"a shared login that is ignored", "", under("{name: 'sentry[bot]', ignore: true}", func(s *scene) {
			s.thread(s.review(bot("sentry"), 65, schema.ReviewCommented, head, ""), "Critical: this line raised an error.")
		})},
		{"a person whose login is near its name", "sonam UNEARNED required", under("{name: sonam}", func(*scene) {})},
	}, (*scene).roles)
}

func TestABotIsKnownByTheIDOfEachOfItsLogins(t *testing.T) {
	s := newScene(t)
	s.unmoved()
	s.comment(&schema.Actor{Login: "renamed[bot]", ID: 257753004}, 65, "<!-- kilo-review -->\n**Status:** No Issues Found")
	if got := s.outcomeOf("kilo"); got != "EARNED_PASS" {
		t.Error(got)
	}
}

func TestEachAlertOfCodeScanningHasTheLevelOfItsOwnAnnotation(t *testing.T) {
	s := newScene(t)
	review := s.review(bot("github-advanced-security"), 65, schema.ReviewCommented, head, "")
	s.thread(review, "## CodeQL / Unused variable")
	s.thread(review, "## CodeQL / Injection")
	s.check("github-advanced-security", "CodeQL", schema.ConclusionSuccess, "3 new alerts", "").Annotations = []schema.Annotation{
		{Level: schema.AnnotationFailure, Path: "cart/total.go", Line: 42, Title: "Injection"},
		{Level: schema.AnnotationNotice, Path: "cart/total.go", Line: 42, Title: "Unused variable"},
		{Level: schema.AnnotationWarning, Path: "cart/total.go", Line: 7, Title: "Shadowed name"},
	}
	if got, want := s.outcomeOf("code-scanning"), "BLOCKED open_findings [nit/open major/open minor/open]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACleanScanDoesNotMakeUpForAToolThatSkipped(t *testing.T) {
	s := newScene(t)
	s.check("github-advanced-security", "Other scanner", schema.ConclusionSuccess, "No new alerts", "")
	if got := s.outcomeOf("code-scanning"); got != "EARNED_PASS" {
		t.Errorf("alone: %s", got)
	}
	s.check("github-advanced-security", "CodeQL", schema.ConclusionNeutral, "1 configuration not found", "")
	if got := s.outcomeOf("code-scanning"); got != "UNEARNED skipped" {
		t.Errorf("beside a tool that skipped: %s", got)
	}
}
