// Package adjudicator gives the verdict on a snapshot of a pull request.
//
// It is pure: it does no I/O and reads no clock, so the same snapshot and policy always give
// the same result.
package adjudicator

import (
	"errors"
	"fmt"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/findings"
	"adjudicate/adjudicator/internal/head"
	"adjudicate/adjudicator/internal/policy"
	"adjudicate/adjudicator/internal/reviewers"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/adjudicator/internal/wording"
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
func Adjudicate(snapshot *schema.Snapshot, given *schema.Policy, opts ...Option) (schema.Result, error) {
	var o options
	for _, apply := range opts {
		apply(&o)
	}
	if snapshot == nil {
		return schema.Result{}, errors.New("there is no snapshot")
	}
	if o.head != "" && !timeline.IsCommit(o.head) {
		return schema.Result{}, fmt.Errorf("the expected head %q is not a commit SHA of 7 to 40 hex digits", o.head)
	}
	if err := snapshot.Validate(); err != nil {
		return schema.Result{}, err
	}
	p, err := resolve(given, snapshot.Policy, o.expect)
	if err != nil {
		return schema.Result{}, err
	}

	builtIn := p.Bots.Accounts()
	accounts := account.NewDirectory(snapshot, builtIn, p.Accounts())
	then := timeline.AsJudged(snapshot, builtIn)
	found := reviewers.Find(then, p, accounts)
	weighed := head.Weigh(then, p, found)
	settled := findings.Settle(then, p, accounts, weighed)
	decided := verdict.Decide(then, p, accounts, found, settled, o.head)
	result := wording.Result(then, p, decided, lateFindings(then, p, accounts, settled))

	result.Policy, err = policyUsed(given, snapshot.Policy, o.expect)
	return result, err
}

// lateFindings takes the first steps again on all that was fetched, where the merge left a finding out.
func lateFindings(then *timeline.Timeline, p *policy.Policy, accounts *account.Directory, atMerge findings.Settled) []*findings.Finding {
	if !then.MissesFindings {
		return nil
	}
	today := then.Today()
	if !reviewers.MayHaveFindingsAfter(then.At, today, p, accounts) {
		return nil
	}
	weighed := head.Weigh(today, p, reviewers.Find(today, p, accounts))
	return findings.Late(then, atMerge, findings.Settle(today, p, accounts, weighed))
}
