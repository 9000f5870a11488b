package githubtest

import (
	"fmt"
	"strings"
	"time"

	"adjudicate/schema"
)

// The accounts of the sample pull requests.
var (
	Author     = &schema.Actor{Login: "dev-a", Type: schema.ActorUser, ID: 1}
	Maintainer = &schema.Actor{Login: "maintainer", Type: schema.ActorUser, ID: 2}
	Bot        = &schema.Actor{Login: "helper[bot]", Type: schema.ActorBot, ID: 1 << 33}
)

// Minute is a time on the day of the sample pull requests.
func Minute(minute int) time.Time { return time.Date(2026, 9, 21, 9, minute, 0, 0, time.UTC) }

// Pull is open, approved and green, and is just what a fetch of it gives.
func Pull(number int) *schema.Snapshot {
	head := fmt.Sprintf("%040d", number)
	s := &schema.Snapshot{
		SchemaVersion: schema.SnapshotVersion, FetchedAt: Minute(5000), Reads: map[schema.Surface]schema.Read{},
		PullRequest: schema.PullRequest{
			Repo: "acme/shop", Number: number, HeadSHA: head, State: schema.StateOpen, Title: "Round totals", CreatedAt: Minute(2),
			HeadPushedAt: Minute(1), HeadPushedSource: schema.PushActivity, BaseRef: "main", BaseSHA: strings.Repeat("b", 40),
			MergeState: schema.MergeStateClean, Text: schema.Text{Author: Author, URL: fmt.Sprint("https://github.com/acme/shop/pull/", number)},
		},
		Reviews: []schema.Review{{
			ID: fmt.Sprint("approval of ", number), State: schema.ReviewApproved, Commit: head, SubmittedAt: Minute(9), CanPush: new(true),
			Text: schema.Text{Author: Maintainer, Association: schema.AssociationMember},
		}},
		CheckRuns: []schema.CheckRun{CheckRun(1, "test", schema.ConclusionSuccess)},
		Commits:   []schema.Commit{Authored(head, strings.Repeat("b", 40))},
	}
	for _, surface := range schema.Surfaces() {
		s.Reads[surface] = schema.ReadComplete
	}
	return s
}

// Authored is a commit of the author's.
func Authored(sha string, parents ...string) schema.Commit {
	return schema.Commit{SHA: sha, CommittedAt: Minute(0), Author: Author, Parents: &parents, CoAuthors: &[]*schema.Actor{}}
}

// CheckRun is still running where it has no conclusion.
func CheckRun(id int64, name string, conclusion schema.Conclusion) schema.CheckRun {
	run := schema.CheckRun{ID: id, Name: name, Status: schema.RunInProgress, App: &schema.App{ID: 5, Slug: "ci"}, StartedAt: Minute(3)}
	if conclusion != "" {
		run.Status, run.Conclusion, run.CompletedAt = schema.RunCompleted, conclusion, Minute(8)
	}
	return run
}

// Merge is a [Pull] that was merged.
func Merge(number int) *schema.Snapshot {
	s := Pull(number)
	pull := &s.PullRequest
	pull.State, pull.MergeState, pull.MergedAt, pull.MergedBy = schema.StateMerged, "", Minute(10+number), Maintainer
	return s
}
