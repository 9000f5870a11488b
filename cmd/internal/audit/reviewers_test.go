package audit

import (
	"testing"

	"adjudicate/schema"
)

func person(name string, causes ...schema.Cause) schema.ReviewerResult {
	r := reviewer(name, causes...)
	r.Kind = schema.KindPerson
	return r
}

func TestABotsRefusalsStaleReviewsAndFindingsCountWhetherItIsRequiredOrNot(t *testing.T) {
	stale := optional(reviewer("codex", schema.CauseStale))
	for _, status := range []schema.FindingStatus{
		schema.FindingFixed, schema.FindingWontfix, schema.FindingFalsePositive, schema.FindingResolved,
		schema.FindingOpen, schema.FindingDisputed, schema.FindingAuthorResolved,
	} {
		stale.Findings = append(stale.Findings, schema.Finding{Status: status})
	}
	bystander := optional(person("visitor", schema.CauseCommentOnly))
	a := New(numbered(merged(reviewer("codex")), merged(reviewer("codex", schema.CauseRefused, schema.CauseStale)), merged(stale, bystander)), Options{})
	expectEqual(t, a.Reviewers, []Reviewer{{
		Name: "codex", Merges: 2, Earned: 1, Unearned: 1, EarnedShare: new(0.5), Optional: 1, Refused: 1, Stale: 1,
		Findings: Findings{Raised: 7, Fixed: 1, Declined: 2, Resolved: 1, Open: 3},
	}})
}

func TestPeopleAreOneRowThatCountsEachMergeOnceUnlessAllIsAsked(t *testing.T) {
	input := numbered(
		merged(person("a"), person("b"), reviewer("codex")), merged(person("a"), person("b", schema.CauseChangesRequested)),
		merged(person("a", schema.CauseSilent), person("b", schema.CauseStale)),
	)
	short := newView(New(input, Options{}))
	expectEqual(t, short.reviewerTable().Rows, [][]string{figures("Codex", 1, 1, 0, 0, 0, 0, 0, 0, 0), figures("People", 3, 1, 1, 0, 1, 0, 0, 0, 0)})
	expectEqual(t, short.Changes().Items[0].What, "changes_requested: People")
	all := newView(New(input, Options{All: true}))
	expectEqual(t, len(all.reviewerTable().Rows), 3)
	expectEqual(t, all.Changes().Items[0].What, "changes_requested: b")
}

func TestLikeMessagesThatWereNotUnderstoodCountTogetherAndTheNewestWeekLeads(t *testing.T) {
	said := func(name string, daysAgo int, quotes ...string) schema.Result {
		r := reviewer(name)
		for _, quote := range quotes {
			r.Reasons = append(r.Reasons, schema.Reason{Cause: schema.CauseUnrecognized, Quote: quote, URL: quote})
		}
		result := merged(r)
		result.AsOf = mergedAt.AddDate(0, 0, -daysAgo)
		return result
	}
	const first = "Looked at 1 file in 5c78cf4 and liked the cart"
	a := New(numbered(
		said("codex", 0, "Looked at 12 files in abc1234 and liked the tax", "looked at 3 files in `main`."), said("codex", 14, first),
		said("codex", 0, "Out to lunch"), said("gemini", 21, "Out to lunch"),
	), Options{})
	expectEqual(t, a.Unrecognized, []Unrecognized{
		{"codex", "Out to lunch", "Out to lunch", 1, mergedAt},
		{"codex", first, first, 2, mergedAt.AddDate(0, 0, -14)},
		{"gemini", "Out to lunch", "Out to lunch", 1, mergedAt.AddDate(0, 0, -21)},
	})
}
