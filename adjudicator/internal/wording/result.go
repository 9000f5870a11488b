// Package wording writes a decision out as a result: the sentence, the next step and the line of policy for each reason.
package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/findings"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/schema"
)

// writer is what a sentence may refer to.
type writer struct {
	then     *timeline.Timeline
	policy   *policy.Policy
	decision verdict.Decision
	// saidElsewhere has the errors of reading that a sentence need not repeat.
	saidElsewhere []string
}

// Result puts a decision into words, with the findings that came after the merge.
func Result(then *timeline.Timeline, p *policy.Policy, d verdict.Decision, late []*findings.Finding) schema.Result {
	w, pr := writer{then: then, policy: p, decision: d}, then.PullRequest
	result := schema.Result{
		SchemaVersion: schema.Version,
		Host:          pr.Host, Repo: pr.Repo, Number: pr.Number, HeadSHA: then.Head,
		AsOf: then.At.UTC(), FetchedAt: then.Snapshot.FetchedAt.UTC(),
		State: pr.State, Title: pr.Title, AutoMerge: pr.AutoMerge && pr.State == schema.StateOpen,
		URL:     cmp.Or(pr.URL, fmt.Sprintf("https://%s/%s/pull/%d", cmp.Or(pr.Host, "github.com"), pr.Repo, pr.Number)),
		BaseRef: pr.BaseRef, Approved: d.Approved, Override: d.Override,
		Verdict: d.Verdict, Approval: d.Approval, ApprovedBy: d.ApprovedBy, Exempt: w.exemption(d.Exempt),
		Reviewers: each(d.Reviewers, w.besideHolds().reviewer), Holds: each(d.Holds, w.hold), Checks: each(d.Checks, w.check),
		LateFindings: each(late, w.finding), OtherFindings: each(d.OtherFindings, w.finding), Caveats: w.sentences(d.Caveats),
	}
	if pr.Author != nil {
		result.Author = pr.Author.Login
	}
	if pr.State == schema.StateMerged {
		result.MergeCommit = pr.MergeCommit
		if pr.MergedBy != nil {
			result.MergedBy = pr.MergedBy.Login
		}
	}
	slices.SortStableFunc(result.Reviewers, func(a, b schema.ReviewerResult) int {
		return cmp.Or(order.FalseFirst(b.StopsMerge(), a.StopsMerge()), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	return result
}

// each words a list. The result is never nil, so that JSON shows an empty list.
func each[T, Worded any](list []T, word func(T) Worded) []Worded {
	worded := make([]Worded, len(list))
	for i, item := range list {
		worded[i] = word(item)
	}
	return worded
}

func (w writer) exemption(why fact.Fact) *schema.Exemption {
	switch why.Kind {
	case fact.ExemptAuthor, fact.ExemptAuthorUpdated:
		return &schema.Exemption{Rule: schema.ExemptByAuthors, Detail: w.sentence(why)}
	case fact.ExemptPaths:
		return &schema.Exemption{Rule: schema.ExemptByPaths, Detail: w.sentence(why)}
	default:
		return nil
	}
}

func (w writer) finding(f *findings.Finding) schema.Finding {
	worded := f.Finding
	worded.Why = w.sentence(f.Because...)
	return worded
}

func (w writer) check(c verdict.Check) schema.Check {
	return schema.Check{Name: c.Name, State: c.State, Required: c.Required, Detail: w.sentence(c.Facts...), URL: c.URL}
}
