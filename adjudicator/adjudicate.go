// Package adjudicator gives the verdict on a snapshot of a pull request.
//
// It is pure: it does no I/O and reads no clock, so the same snapshot and policy always give
// the same result.
package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// Option changes one call of [Adjudicate].
type Option func(*options)

type options struct {
	expect []string
	head   string
}

// Expect requires reviewers on top of the policy.
func Expect(names ...string) Option {
	return func(o *options) { o.expect = append(o.expect, names...) }
}

// Head holds the pull request unless its head is this commit, given as 7 to 40 hex digits.
// The empty string asks nothing.
func Head(sha string) Option { return func(o *options) { o.head = sha } }

// Adjudicate judges a pull request: an open or closed one as it was fetched, and a merged one as
// it stood at the merge. A nil policy means the snapshot's own, or else the default.
// It changes neither argument, and is safe for concurrent use.
func Adjudicate(snapshot *schema.Snapshot, policy *schema.Policy, opts ...Option) (schema.Result, error) {
	var o options
	for _, apply := range opts {
		apply(&o)
	}
	if snapshot == nil {
		return schema.Result{}, errors.New("there is no snapshot")
	}
	if o.head != "" && !isCommit(o.head) {
		return schema.Result{}, fmt.Errorf("the expected head %q is not a commit SHA of 7 to 40 hex digits", o.head)
	}
	if err := snapshot.Validate(); err != nil {
		return schema.Result{}, err
	}
	rules, err := newRules(cmp.Or(policy, snapshot.Policy), o.expect)
	if err != nil {
		return schema.Result{}, err
	}

	h := newHearing(momentJudged(snapshot), rules, newAccess(snapshot, rules))
	h.hear(h.sortEvidence())
	h.judgeReviewers()
	result := h.result(o.head)
	result.LateFindings = h.lateFindings()
	result.Policy, err = policyUsed(policy, snapshot.Policy, o.expect)
	return result, err
}

// hearing is the work on one pull request at one moment.
type hearing struct {
	*moment
	rules  *rules
	access access
	exempt *schema.Exemption

	reviewers []*reviewer
	// bystanders opened threads and are no reviewers: the author, and those that the policy ignores.
	bystanders []*reviewer
	checks     checkBoard
	caveats    []string
	// foundBots are the built-in reviewers that are required although the policy does not name them.
	foundBots []*reviewer
	// lostComments holds the accounts of which another account deleted a comment.
	lostComments map[string]bool
}

func newHearing(m *moment, rules *rules, access access) *hearing {
	h := &hearing{moment: m, rules: rules, access: access, caveats: slices.Clone(m.caveats), lostComments: map[string]bool{}}
	h.exempt = h.exemption()
	for _, event := range m.events {
		if event.Type == schema.EventCommentDeleted && !dialect.IsDeleted(event.Author) && !dialect.SameAccount(event.Author, event.Actor) {
			h.lostComments[accountKey(event.Author)] = true
		}
	}
	return h
}

// hear reads each account's evidence, finds the reviewers and gives each finding its status.
func (h *hearing) hear(ro *roster) {
	for _, r := range ro.all {
		r.read()
	}
	ro.attest()
	for _, r := range ro.all {
		ro.admit(r)
	}
	for _, r := range h.reviewers {
		h.weigh(r)
	}
	h.settleFindings()
}

func (h *hearing) result(expectedHead string) schema.Result {
	pr := h.pr
	result := schema.Result{
		SchemaVersion: schema.Version,
		Host:          pr.Host, Repo: pr.Repo, Number: pr.Number, HeadSHA: h.head,
		AsOf: h.at.UTC(), FetchedAt: h.snapshot.FetchedAt.UTC(),
		State: pr.State, Title: pr.Title, AutoMerge: pr.AutoMerge && pr.State == schema.StateOpen,
		URL:       cmp.Or(pr.URL, fmt.Sprintf("https://%s/%s/pull/%d", cmp.Or(pr.Host, "github.com"), pr.Repo, pr.Number)),
		Exempt:    h.exempt,
		Reviewers: []schema.ReviewerResult{}, OtherFindings: []schema.Finding{},
		Verdict: schema.DoNotMerge,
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
	for _, r := range h.reviewers {
		result.Reviewers = append(result.Reviewers, r.result)
	}
	slices.SortStableFunc(result.Reviewers, func(a, b schema.ReviewerResult) int {
		return cmp.Or(compareBools(b.StopsMerge(), a.StopsMerge()), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	for _, r := range h.bystanders {
		result.OtherFindings = append(result.OtherFindings, published(r.findings)...)
	}
	result.Approval, result.ApprovedBy = h.approval()
	result.Checks, result.Holds = h.holds(expectedHead)
	result.Caveats = append([]string{}, h.caveats...)
	if len(result.Holds) == 0 && !slices.ContainsFunc(result.Reviewers, schema.ReviewerResult.StopsMerge) {
		result.Verdict = schema.MergeOK
	}
	return result
}

// compareBools puts false first.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
