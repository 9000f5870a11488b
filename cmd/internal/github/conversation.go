package github

import (
	"cmp"
	"context"
	"slices"
	"time"

	"adjudicate/schema"
)

// pending is the state of a draft, which only its author can see.
const pending = "PENDING"

type reviewNode struct {
	textNode
	State                     string
	SubmittedAt               time.Time
	Commit                    objectID
	AuthorCanPushToRepository *bool
}

type commentNode struct {
	textNode
	Reactions struct{ TotalCount int }
}

type threadNode struct {
	identified
	IsResolved         *bool
	IsOutdated         bool
	ResolvedBy         account
	Path               string
	Line, OriginalLine int
	Comments           *connection[threadCommentNode]

	published []*threadCommentNode
}

type threadCommentNode struct {
	textNode
	State             string
	PublishedAt       time.Time
	PullRequestReview identified
	OriginalCommit    objectID
}

// conversation is every page of the reviews, comments and threads, without drafts.
type conversation struct {
	reviews  []*reviewNode
	comments []*commentNode
	threads  []*threadNode
}

func (r *reader) readConversation(ctx context.Context) conversation {
	talk := conversation{
		reviews:  follow(ctx, r, r.pull.Reviews, opMoreReviews, r.pull.ID, schema.SurfaceReviews),
		comments: follow(ctx, r, r.pull.Comments, opMoreComments, r.pull.ID, schema.SurfaceComments),
		threads:  follow(ctx, r, r.pull.ReviewThreads, opMoreThreads, r.pull.ID, schema.SurfaceThreads),
	}
	for _, thread := range talk.threads {
		thread.published = slices.DeleteFunc(follow(ctx, r, thread.Comments, opMoreThreadComments, thread.ID, schema.SurfaceThreads),
			func(comment *threadCommentNode) bool { return comment.State == pending })
	}
	talk.threads = slices.DeleteFunc(talk.threads, func(thread *threadNode) bool { return len(thread.published) == 0 })
	talk.reviews = slices.DeleteFunc(talk.reviews, func(review *reviewNode) bool { return review.State == pending })
	slices.SortStableFunc(talk.reviews, func(a, b *reviewNode) int { return a.SubmittedAt.Compare(b.SubmittedAt) })
	talk.markStrangers(r.pull)
	return talk
}

func (r *reader) storeConversation(ctx context.Context, talk conversation) {
	r.snapshot.PullRequest.Text = r.text(ctx, &r.pull.textNode, schema.SurfaceComments)
	var reviews []schema.Review
	for _, node := range talk.reviews {
		reviews = append(reviews, schema.Review{
			ID: node.ID, State: r.reviewState(node.State, schema.SurfaceReviews), Commit: node.Commit.Oid, SubmittedAt: node.SubmittedAt,
			CanPush: node.AuthorCanPushToRepository, Text: r.text(ctx, &node.textNode, schema.SurfaceReviews),
		})
	}
	var comments []schema.Comment
	for _, node := range talk.comments {
		comments = append(comments, schema.Comment{ID: node.ID, CreatedAt: node.CreatedAt, Text: r.text(ctx, &node.textNode, schema.SurfaceComments)})
	}
	var threads []schema.Thread
	for _, node := range talk.threads {
		threads = append(threads, r.thread(ctx, node))
	}
	r.snapshot.Reviews = listed(r, schema.SurfaceReviews, reviews)
	r.snapshot.Comments = listed(r, schema.SurfaceComments, comments)
	r.snapshot.Threads = listed(r, schema.SurfaceThreads, threads)
}

func (r *reader) thread(ctx context.Context, node *threadNode) schema.Thread {
	thread := schema.Thread{
		ID: node.ID, Path: node.Path, Line: cmp.Or(node.Line, node.OriginalLine),
		Resolved: node.IsResolved, ResolvedBy: node.ResolvedBy.actor(), Outdated: node.IsOutdated,
	}
	for _, comment := range node.published {
		thread.Comments = append(thread.Comments, schema.ThreadComment{
			ID: comment.ID, CreatedAt: cmp.Or(comment.PublishedAt, comment.CreatedAt), // createdAt may date from the draft
			ReviewID: comment.PullRequestReview.ID, OriginalCommit: comment.OriginalCommit.Oid,
			Text: r.text(ctx, &comment.textNode, schema.SurfaceThreads),
		})
	}
	return thread
}

// reviewState marks the surface for a state that a snapshot cannot hold, since it might be a block.
func (r *reader) reviewState(name string, surface schema.Surface) schema.ReviewState {
	if state := Enum[schema.ReviewState](name); IsReviewState(state) {
		return state
	}
	r.fail(failf(failed, "a review has the unknown state %q; upgrade adjudicate", oneLine(name)), surface)
	return schema.ReviewCommented
}
