package adjudicator_test

import (
	"slices"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

var (
	otherBot   = bot("acme-review")
	actionsBot = bot("github-actions")
)

func TestAPersonEarnsOnlyByAnApprovalThatStands(t *testing.T) {
	testReviewer(t, "maintainer", []example{
		{"an approval", "EARNED_PASS", func(s *scene) { s.approve(maintainer, 70) }},
		{"a request for changes in the same second", "BLOCKED changes_requested", func(s *scene) {
			s.review(maintainer, 70, schema.ReviewChangesRequested, head, "")
			s.approve(maintainer, 70)
		}},
		{"a request for changes with no time", "BLOCKED changes_requested", func(s *scene) {
			s.review(maintainer, 0, schema.ReviewChangesRequested, first, "").SubmittedAt = s.PullRequest.MergedAt
			s.approve(maintainer, 70)
		}},
		{"an approval under a new login of the same id", "EARNED_PASS", func(s *scene) {
			s.review(maintainer, 10, schema.ReviewChangesRequested, first, "")
			s.approve(&schema.Actor{Login: "renamed", ID: maintainer.ID}, 70)
		}},
		{"an association that is not known", "UNEARNED no_access", func(s *scene) { s.approve(maintainer, 70).Association = "sponsor" }},
		{"named as a triager", "EARNED_PASS", func(s *scene) {
			s.policy("triagers: [Maintainer]")
			s.approve(maintainer, 70).CanPush = new(false)
		}},
		{"listed, and only says so in a comment", "UNEARNED comment_only", func(s *scene) {
			s.policy("reviewers: [{name: maintainer}]")
			s.comment(maintainer, 70, "Approved.")
		}},
		{"listed, and the author", "absent", func(s *scene) {
			s.policy("reviewers: [{name: maintainer}]")
			s.PullRequest.Author = maintainer
		}},
		{"a pasted note", "absent", func(s *scene) {
			s.review(maintainer, 70, schema.ReviewCommented, head, "## PR Reviewer Guide\n\n"+adjudicator.NoteMarkerPrefix+"x -->")
		}},
	})
}

func TestANoteIsNoEvidence(t *testing.T) {
	note := "## PR Reviewer Guide\n\n" + adjudicator.NoteMarkerPrefix + "x -->\r\n"
	testReviewer(t, "pr-agent", []example{{"pasted", "absent", func(s *scene) { s.comment(maintainer, 70, note) }}})
	testReviewer(t, "codex", []example{{"echoed by a bot, it hides nothing", "UNEARNED refused", func(s *scene) {
		s.comment(codexBot, 70, "You have reached your Codex usage limits for code reviews.\n\n"+note)
	}}})
}

func TestDeletedAccountsStayApartAndNeverEarn(t *testing.T) {
	s := newScene(t)
	s.review(nil, 65, schema.ReviewChangesRequested, head, "No.")
	s.approve(nil, 70)
	if got := s.outcomeOf("ghost") + ", " + s.outcomeOf("ghost (2)"); got != "BLOCKED changes_requested no_access, UNEARNED no_access" {
		t.Error(got)
	}
}

func TestAPersonCannotPassForABot(t *testing.T) {
	namesake := func(login string) *schema.Actor { return &schema.Actor{Login: login, Type: schema.ActorUser, ID: 9} }
	testPullRequest(t, []example{
		{"listed with its suffix", "DO_NOT_MERGE", func(s *scene) {
			s.policy("reviewers: [{name: 'acme-review[bot]'}]")
			s.approve(namesake("acme-review"), 70)
		}},
		{"listed without, and seen to be a bot", "DO_NOT_MERGE", func(s *scene) {
			s.policy("reviewers: [{name: acme-review}]")
			s.comment(otherBot, 65, "Out of quota.")
			s.approve(namesake("acme-review"), 70)
		}},
		{"a built-in name", "DO_NOT_MERGE", func(s *scene) {
			s.policy("reviewers: [{name: codex}]")
			s.approve(namesake("codex"), 70)
		}},
		{"a person who is meant", "MERGE_OK", func(s *scene) {
			s.policy("reviewers: [{name: '@codex'}]")
			s.approve(namesake("codex"), 70)
		}},
	})
}

func TestABotThatIsNotBuiltIn(t *testing.T) {
	testReviewer(t, "acme-review[bot]", []example{
		{"only comments", "absent", func(s *scene) { s.comment(otherBot, 70, "Preview deployed. Quota: fine.") }},
		{"refuses under a banner and a heading", "UNEARNED refused", func(s *scene) {
			s.review(otherBot, 70, schema.ReviewApproved, head, "![logo](x.png)\n\n## Acme\n\n> [!WARNING]\n> Usage limit reached.")
		}},
		{"speaks of quotation marks", "EARNED_PASS", func(s *scene) {
			s.review(otherBot, 70, schema.ReviewApproved, head, "The quotation marks are right.")
		}},
		{"gives a score that looks like progress", "EARNED_PASS", func(s *scene) { s.review(otherBot, 70, schema.ReviewApproved, head, "Confidence 4/5") }},
		{"has a running check of its name", "UNEARNED running", func(s *scene) {
			s.approve(otherBot, 70)
			s.check("github-actions", "acme-review", "", "", "")
		}},
		{"has a running check whose name is inside a word", "EARNED_PASS", func(s *scene) {
			s.approve(otherBot, 70)
			s.check("github-actions", "view", "", "", "")
		}},
		{"unlisted, its bare thread is minor", "UNEARNED comment_only [minor/open]", func(s *scene) {
			s.thread(s.review(otherBot, 70, schema.ReviewCommented, head, ""), "This leaks.")
		}},
		{"listed, its bare thread is major", "BLOCKED open_findings [major/open]", func(s *scene) {
			s.policy("reviewers: [{name: 'acme-review[bot]'}]")
			s.thread(s.approve(otherBot, 70), "This leaks.")
		}},
	})
}

func TestAReviewerOfTheTeamsOwn(t *testing.T) {
	const (
		withMarker = "reviewers: [{name: sql, login: 'sql[bot]', marker: '^Done for (?P<sha>\\w+)$', refusal: '^No credit'}]"
		withBoth   = "reviewers: [{name: sql, login: 'sql[bot]', check: SQL, marker: '^Done for (?P<sha>\\w+)$'}]"
		withCheck  = "reviewers: [{name: sql, app: sql, check: SQL, refusal: '^No credit'}]"
	)
	under := func(policy string, build func(*scene)) func(*scene) {
		return func(s *scene) {
			s.policy(policy)
			build(s)
		}
	}
	sql := bot("sql")
	testReviewer(t, "sql", []example{
		{"a marker", "EARNED_PASS", under(withMarker, func(s *scene) { s.comment(sql, 70, "Hello.\r\nDone for {head}\r\n") })},
		{"a marker in a fence", "UNEARNED silent", under(withMarker, func(s *scene) { s.comment(sql, 70, "~~~\nDone for {head}\n~~~") })},
		{"a marker beside a refusal", "UNEARNED refused", under(withMarker, func(s *scene) { s.comment(sql, 70, "Done for {head}\n\nNo credit.") })},
		{"an approval without its marker", "UNEARNED unrecognized", under(withMarker, func(s *scene) { s.approve(sql, 70) })},
		{"a marker and no check", "UNEARNED silent", under(withBoth, func(s *scene) { s.comment(sql, 70, "Done for {head}") })},
		{"a marker in a neutral check", "EARNED_PASS", under(withBoth, func(s *scene) { s.check("sql", "SQL", "neutral", "", "Done for {head}") })},
		{"a check alone", "EARNED_PASS", under(withCheck, func(s *scene) { s.check("sql", "SQL", "success", "", "") })},
		{"a neutral check alone", "UNEARNED green_only", under(withCheck, func(s *scene) { s.check("sql", "SQL", "neutral", "", "") })},
		{"a status of its app", "EARNED_PASS", under(withCheck, func(s *scene) { s.status(sql, 70, "SQL", "success", "") })},
		{"a status of the author", "UNEARNED silent", under(withCheck, func(s *scene) { s.status(author, 70, "SQL", "success", "") })},
		{"a green check whose run refused in a comment", "UNEARNED refused", under(withCheck, func(s *scene) {
			s.check("sql", "SQL", "success", "", "")
			s.comment(sql, 69, "No credit.")
		})},
		{"a red check that refuses", "UNEARNED refused", under(withCheck, func(s *scene) { s.check("sql", "SQL", "failure", "No credit", "") })},
		{"annotations", "BLOCKED open_findings [major/open nit/open]", under(withCheck, func(s *scene) {
			s.check("sql", "SQL", "success", "", "").Annotations = []schema.Annotation{
				{Level: "notice", Path: "b.sql", Message: "Long."}, {Level: "failure", Path: "a.sql", Message: "Locks."},
				{Level: "failure", Path: ".github", Message: "Process completed with exit code 1."},
			}
		})},
	})
}

func TestACheckOnlyReviewerInActionsGetsACaveat(t *testing.T) {
	s := newScene(t)
	s.policy("reviewers: [{name: sql, app: github-actions, check: SQL}]")
	s.check("github-actions", "SQL", "success", "", "")
	s.comment(actionsBot, 65, "Coverage: rate limit tests added.")
	if r := s.reviewer("sql"); r.Verdict != schema.EarnedPass || !strings.Contains(strings.Join(r.Caveats, ""), "any pull request can add a job") {
		t.Errorf("%+v", r)
	}
}

func TestReviewersThatShareALoginAreToldApartByTheirMarkers(t *testing.T) {
	s := newScene(t)
	s.policy("reviewers: [{name: sql, login: 'github-actions[bot]', marker: '^SQL (?P<sha>\\w+)'}, {name: docs, login: 'github-actions[bot]', marker: '^Docs (?P<sha>\\w+)'}]")
	s.comment(actionsBot, 70, "Docs {head}")
	if got := s.outcomeOf("sql") + ", " + s.outcomeOf("docs"); got != "UNEARNED silent, EARNED_PASS" {
		t.Error(got)
	}
}

func TestAttestations(t *testing.T) {
	attest := func(change func(*schema.Attestation)) func(*scene) {
		return func(s *scene) {
			a := schema.Attestation{
				Reviewer: "audit", AttestedBy: "maintainer", MarkerSeen: true, ReviewedCommit: head[:7], BlockingOpen: new(0),
				Checked: &schema.CheckedPlaces{CollapsedSections: true, InlineComments: true, ReviewThreads: true},
			}
			change(&a)
			s.Attestations = append(s.Attestations, a)
		}
	}
	clean := attest(func(*schema.Attestation) {})
	old := attest(func(a *schema.Attestation) { a.ReviewedCommit = first })
	open := attest(func(a *schema.Attestation) { a.BlockingOpen = new(2) })
	testReviewer(t, "audit", []example{
		{"clean", "EARNED_PASS", clean},
		{"open findings", "BLOCKED open_findings", open},
		{"another commit", "UNEARNED stale", old},
		{"no commit", "UNEARNED stale", attest(func(a *schema.Attestation) { a.ReviewedCommit = "" })},
		{"no count", "UNEARNED incomplete", attest(func(a *schema.Attestation) { a.BlockingOpen = nil })},
		{"changes requested", "BLOCKED changes_requested", attest(func(a *schema.Attestation) { a.ReviewState = "changes_requested" })},
		{"dismissed", "UNEARNED dismissed", attest(func(a *schema.Attestation) { a.ReviewState = "dismissed" })},
		{"a failed check", "BLOCKED check_failed", attest(func(a *schema.Attestation) { a.CheckConclusion = "failure" })},
		{"a running check", "UNEARNED running", attest(func(a *schema.Attestation) { a.CheckStatus = "queued" })},
		{"no marker", "UNEARNED silent", attest(func(a *schema.Attestation) { a.MarkerSeen, a.ReviewState = false, "approved" })},
		{"no marker and a green check", "UNEARNED green_only", attest(func(a *schema.Attestation) { a.MarkerSeen, a.CheckConclusion = false, "success" })},
		{"by the author, as a mention", "UNEARNED no_access", attest(func(a *schema.Attestation) { a.AttestedBy = "@Dev-A" })},
		{"an old one and a new one", "EARNED_PASS", func(s *scene) { old(s); clean(s) }},
		{"two that disagree", "BLOCKED open_findings", func(s *scene) { clean(s); open(s) }},
		{"no author", "UNEARNED no_access", func(s *scene) { clean(s); s.PullRequest.Author = nil }},
		{"no author, with self_triage", "EARNED_PASS", func(s *scene) { clean(s); s.PullRequest.Author = nil; s.policy("self_triage: true") }},
	})
}

func TestAPolicyFaultNamesItsPlaceAndTheNearestName(t *testing.T) {
	for policy, want := range map[string]string{
		"reviewers:\n- name: coderabit":                                 `line 2, column 3: reviewers[0].name: unknown reviewer "coderabit"; the nearest known one is "coderabbit"`,
		"reviewers:\n- name: Code Rabbit":                               `the nearest known one is "coderabbit"`,
		"any_of:\n- [codex, gemnii]":                                    `line 2, column 11: any_of[0][1]: unknown reviewer "gemnii"; the nearest known one is "gemini"`,
		"reviewers: [{name: acme/backend}]":                             `a team cannot be a reviewer`,
		"reviewers: [{name: bugbot}, {name: 'cursor[bot]'}]":            `reviewers[1].name: "cursor[bot]" is listed twice`,
		"reviewers: [{name: sql, check: SQL}]":                          `reviewers[0].check: a check needs app or login`,
		"reviewers: [{name: a, ignore: true}]\nany_of: [[a]]":           `"a" is ignored`,
		"reviewers: [{name: kevin}, {name: '@devon'}, {name: Copilot}]": "",
	} {
		decoded, err := schema.DecodePolicy([]byte(policy))
		if err == nil {
			err = schema.Locate(adjudicator.CheckPolicy(decoded), []byte(policy))
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", policy, err, want)
		}
	}
}

func TestASuggestedPolicyLineChangesOnlyWhatItIsFor(t *testing.T) {
	s := newScene(t)
	s.thread(s.review(codexBot, 70, schema.ReviewCommented, head, "### Codex Review"), "![P1 Badge](x) It leaks.")
	s.status(bot("coderabbitai"), 61, "CodeRabbit", "success", "Review rate limited")
	s.policy(s.reviewer("codex").Reasons[0].PolicyLine)
	if codex, rabbit := s.reviewer("codex"), s.reviewer("coderabbit"); codex.Verdict != schema.EarnedPass || !rabbit.Required {
		t.Errorf("codex is %s, and coderabbit's required is %t", codex.Verdict, rabbit.Required)
	}
}

func TestEveryCauseIsInTheTable(t *testing.T) {
	source, _ := schema.Source(schema.NameResult)
	_, list, _ := strings.Cut(string(source), `"enum": ["changes_requested", "open_findings"`)
	list, _, _ = strings.Cut(list, "]")
	causes := adjudicator.Causes()
	if got := strings.Count(list, ",") + 2; got != len(causes) {
		t.Errorf("the schema has %d causes, and the table %d", got, len(causes))
	}
	for i, info := range causes {
		if i >= 2 && !strings.Contains(list, `"`+string(info.Cause)+`"`) || slices.Contains([]string{info.Meaning, info.NextStep, info.SetUp, string(info.Action)}, "") {
			t.Errorf("%+v", info)
		}
	}
}

func TestAPassThatRestsOnAnAssumptionSaysSo(t *testing.T) {
	s := newScene(t)
	s.approve(maintainer, 70)
	s.approve(second, 70).CanPush = new(true)
	s.comment(codexBot, 70, cleanFor(head)).EditedAt = minute(80)
	for name, want := range map[string]string{"maintainer": "whether this account can push", "maintainer-b": "", "codex": "who edited it"} {
		if got := strings.Join(s.reviewer(name).Caveats, ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q", name, got)
		}
	}
}
