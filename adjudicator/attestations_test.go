package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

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
		{"a clean one beside a red check", "BLOCKED check_failed", all(clean, attest(func(a *schema.Attestation) { a.CheckConclusion = "failure" }))},
		{"a clean one beside a running check", "UNEARNED running", all(clean, attest(func(a *schema.Attestation) { a.CheckStatus = "queued" }))},
		{"a green check beside no count", "UNEARNED incomplete", all(
			attest(func(a *schema.Attestation) { a.CheckConclusion = "success" }), attest(func(a *schema.Attestation) { a.BlockingOpen = nil }))},
		{"a green check beside a running one", "UNEARNED running", all(
			attest(func(a *schema.Attestation) { a.CheckConclusion = "success" }), attest(func(a *schema.Attestation) { a.CheckStatus = "queued" }))},
		{"an approval, taken down before the head is dated", "EARNED_PASS", all(
			attest(func(a *schema.Attestation) { a.ReviewState = "approved" }), func(s *scene) { s.Commits[1].CommittedAt = minute(700) })},
		{"over a refusal in a comment", "UNEARNED refused", func(s *scene) {
			clean(s)
			s.policy("reviewers: [{name: audit, login: 'acme-review[bot]'}]")
			s.comment(otherBot, 70, "Out of quota.")
		}},
		{"for the author", "absent", func(s *scene) { clean(s); s.PullRequest.Author = &schema.Actor{Login: "audit"} }},
		{"no author", "UNEARNED no_access", func(s *scene) { clean(s); s.PullRequest.Author = nil }},
		{"no author, with self_triage", "EARNED_PASS", func(s *scene) { clean(s); s.PullRequest.Author = nil; s.policy("self_triage: true") }},
	})
	testReviewer(t, "audit[bot]", []example{{"over the refusal of a bot that is not listed", "UNEARNED refused", func(s *scene) {
		clean(s)
		s.comment(bot("audit"), 70, "Out of quota.")
	}}})
}

func TestAReviewerThatNoAttestationNamesIsSilent(t *testing.T) {
	s := newScene(t)
	s.Snapshot = schema.Snapshot{
		SchemaVersion: 1, FetchedAt: s.FetchedAt, PullRequest: s.PullRequest,
		Attestations: []schema.Attestation{{Reviewer: "audit", AttestedBy: "maintainer"}},
	}
	s.policy("reviewers: [{name: codex}]")
	if got := s.outcomeOf("codex"); got != "UNEARNED silent incomplete" {
		t.Error(got)
	}
}

func TestOnlyASnapshotOfNothingButAttestationsIsSparedItsHolds(t *testing.T) {
	byHand := func(change func(*schema.Snapshot)) func(*scene) {
		return func(s *scene) {
			s.Snapshot = schema.Snapshot{SchemaVersion: 1, FetchedAt: s.FetchedAt, PullRequest: s.PullRequest, Attestations: []schema.Attestation{{
				Reviewer: "audit", AttestedBy: "maintainer", MarkerSeen: true, ReviewedCommit: head, BlockingOpen: new(0),
				Checked: &schema.CheckedPlaces{CollapsedSections: true, InlineComments: true, ReviewThreads: true},
			}}}
			change(&s.Snapshot)
		}
	}
	const incomplete = "DO_NOT_MERGE incomplete"
	testPullRequest(t, []example{
		{"nothing else", "MERGE_OK", byHand(func(*schema.Snapshot) {})},
		{"a list that is said not to be read", incomplete, byHand(func(s *schema.Snapshot) {
			s.Comments, s.Reads = []schema.Comment{}, map[schema.Surface]schema.Read{schema.SurfaceComments: schema.ReadNotRead}
		})},
		{"a read that failed", incomplete, byHand(func(s *schema.Snapshot) {
			s.Reads = map[schema.Surface]schema.Read{schema.SurfaceComments: schema.ReadFailed}
		})},
		{"no attestation either", "DO_NOT_MERGE no_reviewer incomplete", byHand(func(s *schema.Snapshot) { s.Attestations = nil })},
	})
}
