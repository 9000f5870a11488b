package judge

import (
	"fmt"
	"slices"
	"time"

	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Trial is a copy of a snapshot to which posts are added, to learn what they would do. A job that
// prints a comment then repeats none of the rules on who may post it.
type Trial struct {
	judge    Judge
	path     string
	snapshot schema.Snapshot
}

// Maintainer is a person with write access who has had no part in the pull request. No login can
// hold a space, so this one is nobody's.
func Maintainer() *schema.Actor { return &schema.Actor{Login: "a maintainer", Type: schema.ActorUser} }

// Try starts a trial. A merged pull request is taken as open, since a post is about things as they stand today.
func (j Judge) Try(file *store.File) Trial {
	t := Trial{j, file.Path, *file.Snapshot}
	if pr := &t.snapshot.PullRequest; pr.State == schema.StateMerged {
		pr.State, pr.MergedAt, pr.MergedBy, pr.MergeCommit = schema.StateOpen, time.Time{}, nil, ""
	}
	return t
}

// Comment adds comments by an account with write access.
func (t Trial) Comment(by *schema.Actor, bodies ...string) Trial {
	t.snapshot.Comments = slices.Clip(t.snapshot.Comments)
	for _, body := range bodies {
		t.snapshot.FetchedAt = t.snapshot.FetchedAt.Add(time.Minute)
		t.snapshot.Comments = append(t.snapshot.Comments, schema.Comment{
			ID: fmt.Sprint("trial-", len(t.snapshot.Comments)), CreatedAt: t.snapshot.FetchedAt,
			Text: schema.Text{Author: by, Association: schema.AssociationMember, Body: body},
		})
	}
	return t
}

// Approve adds an approval of the head by the [Maintainer].
func (t Trial) Approve() Trial {
	t.snapshot.FetchedAt = t.snapshot.FetchedAt.Add(time.Minute)
	t.snapshot.Reviews = append(slices.Clip(t.snapshot.Reviews), schema.Review{
		ID: "trial-approval", State: schema.ReviewApproved, Commit: t.snapshot.PullRequest.HeadSHA, SubmittedAt: t.snapshot.FetchedAt,
		Text: schema.Text{Author: Maintainer(), Association: schema.AssociationMember},
	})
	return t
}

// Result is the verdict once all that was added has been posted.
func (t Trial) Result() (schema.Result, error) {
	return t.judge.Result(&store.File{Path: t.path, Snapshot: &t.snapshot})
}
