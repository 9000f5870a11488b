package golden

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/schema"
)

// author does things to a pull request with nobody's help, each a minute after the last.
type author struct {
	*schema.Snapshot
	random *rand.Rand
}

func (a author) now() time.Time {
	a.FetchedAt = a.FetchedAt.Add(time.Minute)
	return a.FetchedAt
}

func (a author) wrote(text schema.Text) bool {
	return text.Author != nil && text.Author.Login == a.PullRequest.Author.Login && a.random.IntN(2) == 0
}

func (a author) rewrite(text *schema.Text, postedAt time.Time) {
	if !a.wrote(*text) {
		return
	}
	if len(text.Edits) == 0 {
		text.Edits = []schema.Edit{{At: postedAt, Editor: text.Author, Body: new(text.Body)}}
	}
	text.Body = shuffled(a.random, []string{"Ready.", "/wontfix It is rare.", "/dispute It is rare.", "Agreed.", "I withdraw this."})[0]
	text.EditedAt, text.Editor = a.now(), text.Author
	text.Edits = append(text.Edits, schema.Edit{At: text.EditedAt, Editor: text.Author, Body: new(text.Body)})
}

func (a author) edit() {
	for i := range a.Comments {
		a.rewrite(&a.Comments[i].Text, a.Comments[i].CreatedAt)
	}
	for _, thread := range a.Threads {
		for i := range thread.Comments {
			a.rewrite(&thread.Comments[i].Text, thread.Comments[i].CreatedAt)
		}
	}
}

// delete leaves out two exceptions of docs/limits.md: a command that no bot acknowledged, and a reply in a resolved thread.
func (a author) delete() {
	a.Comments = slices.DeleteFunc(a.Comments, func(c schema.Comment) bool {
		return a.wrote(c.Text) && (!strings.Contains(c.Body, " resolve") || a.botAcknowledged())
	})
	for i, thread := range a.Threads {
		if thread.Resolved == nil || !*thread.Resolved {
			a.Threads[i].Comments = append(thread.Comments[:1], slices.DeleteFunc(thread.Comments[1:], func(c schema.ThreadComment) bool { return a.wrote(c.Text) })...)
		}
	}
}

func (a author) botAcknowledged() bool {
	return slices.ContainsFunc(a.Comments, func(c schema.Comment) bool { return strings.Contains(c.Body, "Comments resolved") })
}

// resolve leaves out three exceptions of docs/limits.md, which all come from GitHub keeping no time for it: a thread whose
// lines have changed, one that completes an answer before an approval, and one in which the finder replied to the author.
func (a author) resolve() {
	isApproved := slices.ContainsFunc(a.Reviews, func(r schema.Review) bool { return r.State == schema.ReviewApproved })
	for i, thread := range a.Threads {
		opener, replies := thread.Comments[0], len(thread.Comments)-1
		completesAnswer := isApproved && (replies > 0 || opener.OriginalCommit != a.PullRequest.HeadSHA)
		finderReplied := replies > 1 && opener.Author != nil && opener.Author.Type == schema.ActorUser
		if (thread.Resolved == nil || !*thread.Resolved) && !thread.Outdated && !completesAnswer && !finderReplied {
			a.Threads[i].Resolved, a.Threads[i].ResolvedBy = new(true), a.PullRequest.Author
		}
	}
}

// dismiss leaves out a bot's review, which is an exception of docs/limits.md.
func (a author) dismiss() {
	for i, review := range a.Reviews {
		byPerson := review.Author != nil && review.Author.Type == schema.ActorUser
		if byPerson && (review.State == schema.ReviewChangesRequested || review.State == schema.ReviewApproved) && a.random.IntN(2) == 0 {
			a.Events = append(a.Events, schema.Event{
				Type: schema.EventReviewDismissed, At: a.now(), Actor: a.PullRequest.Author, ReviewID: review.ID, PreviousState: review.State,
			})
			a.Reviews[i].State = schema.ReviewDismissed
		}
	}
}

// moveHead gives the pull request a head with the same change. GitHub moves approvals there, and may outdate any thread.
func (a author) moveHead(how schema.EventType) {
	pr, at := &a.PullRequest, a.now()
	old, next := pr.HeadSHA, fmt.Sprintf("%040x", at.Unix())
	digest := strings.Repeat("e", 64)
	if i := slices.IndexFunc(a.Diffs, func(d schema.Diff) bool { return d.Commit == old }); i >= 0 {
		digest = a.Diffs[i].Digest
	}
	a.Diffs = append(a.Diffs, schema.Diff{Commit: old, Digest: digest}, schema.Diff{Commit: next, Digest: digest})
	commit := schema.Commit{SHA: next, CommittedAt: pr.CreatedAt, Author: pr.Author, Parents: &[]string{old, strings.Repeat("b", 40)}}
	if how == schema.EventForcePushed {
		a.Commits, *commit.Parents = nil, (*commit.Parents)[1:]
	}
	a.Commits = append(a.Commits, commit)
	a.Events = append(a.Events, schema.Event{Type: how, At: at, Actor: pr.Author, Before: old, After: next})
	for i, review := range a.Reviews {
		if review.State == schema.ReviewApproved && review.Commit == old {
			a.Reviews[i].Commit = next
		}
	}
	for i := range a.Threads {
		a.Threads[i].Outdated = true
	}
	a.CheckRuns, a.Statuses, a.WorkflowRuns, a.RequiredChecks = a.CheckRuns[:0], a.Statuses[:0], a.WorkflowRuns[:0], a.RequiredChecks[:0]
	pr.HeadSHA, pr.HeadPushedAt = next, at
}

var acts = map[string]func(author){
	"edit": author.edit, "delete": author.delete, "resolve": author.resolve, "dismiss": author.dismiss,
	"rebase": func(a author) { a.moveHead(schema.EventForcePushed) }, "update": func(a author) { a.moveHead(schema.EventPushed) },
}

func TestNoActOfTheAuthorAloneGivesAPass(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		s := *c.snapshot
		s.Policy, s.SchemaVersion, c.want.Args = nil, schema.SnapshotVersion, nil
		pr := s.PullRequest
		if pr.State != schema.StateOpen || pr.Author == nil || len(s.Attestations) > 0 || c.judge(t, &s).Verdict == schema.MergeOK {
			return
		}
		random, stored := seeded(), encoded(t, &s)
		for range rounds {
			fresh, err := schema.DecodeSnapshot(stored)
			if err != nil {
				t.Fatal(err)
			}
			order := shuffled(random, slices.Sorted(maps.Keys(acts)))
			for i, name := range order {
				acts[name](author{fresh, random})
				if c.judge(t, fresh).Verdict == schema.MergeOK {
					t.Fatalf("it passes once the author has done: %v", order[:i+1])
				}
			}
		}
	})
}
