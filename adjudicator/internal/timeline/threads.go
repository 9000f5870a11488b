package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/schema"
)

type authorAndCommit struct {
	author account.Key
	commit string
}

func (t *Timeline) takeThreads() {
	unpublished := map[string]bool{}
	for i := range t.Snapshot.Reviews {
		if review := &t.Snapshot.Reviews[i]; review.State == schema.ReviewPending || t.IsLater(review.SubmittedAt) {
			unpublished[review.ID] = true
		}
	}
	byID, byCommit := map[string]*Post{}, map[authorAndCommit][]*Post{}
	for _, review := range t.Reviews {
		byID[review.ID] = review
		if key := (authorAndCommit{review.Author.Key(), review.Commit}); review.Commit != "" && !review.Author.IsDeleted() {
			byCommit[key] = append(byCommit[key], review)
		}
	}
	absent := func(comment *schema.ThreadComment) bool {
		return t.IsLater(comment.CreatedAt) || unpublished[comment.ReviewID]
	}
	for i := range t.Snapshot.Threads {
		thread := &t.Snapshot.Threads[i]
		opener := &thread.Comments[0]
		if absent(opener) {
			t.MissesFindings = t.Rewound
			continue
		}
		post := t.thread(thread, absent)
		if post.Review = byID[opener.ReviewID]; opener.ReviewID == "" {
			post.Review = nearestReview(byCommit[authorAndCommit{post.Author.Key(), post.Commit}], post.PostedAt)
		}
		t.Threads = append(t.Threads, post)
	}
	slices.SortFunc(t.Threads, OldestFirst)
	for _, thread := range t.Threads {
		if review := thread.Review; review != nil {
			review.Threads = append(review.Threads, thread)
			thread.Commit = cmp.Or(thread.Commit, review.Commit)
		}
	}
}

func (t *Timeline) thread(thread *schema.Thread, absent func(*schema.ThreadComment) bool) *Post {
	opener := &thread.Comments[0]
	post := t.post(Thread, opener.ID, opener.CreatedAt, &opener.Text)
	post.Thread, post.Commit = thread, strings.ToLower(opener.OriginalCommit)
	repliedLater := false
	for i := 1; i < len(thread.Comments); i++ {
		comment := &thread.Comments[i]
		if absent(comment) {
			repliedLater = repliedLater || t.IsLater(comment.CreatedAt)
		} else if reply := t.post(Reply, comment.ID, comment.CreatedAt, &comment.Text); !isNote(reply.Body) {
			post.Replies = append(post.Replies, reply)
		}
	}
	slices.SortFunc(post.Replies, OldestFirst)
	for _, reply := range post.Replies {
		if reply.Author.Is(post.Author) {
			post.OwnReplies = append(post.OwnReplies, reply)
		}
	}
	// GitHub keeps no time for resolving a thread, but one that nobody had answered yet was open.
	if repliedLater && len(post.Replies) == 0 {
		open := *thread
		open.Resolved, open.ResolvedBy = new(false), nil
		post.Thread = &open
	}
	return post
}

// nearestReview guesses which of an account's reviews of one commit a thread came with.
func nearestReview(reviews []*Post, at time.Time) *Post {
	if len(reviews) == 0 {
		return nil
	}
	i, _ := slices.BinarySearchFunc(reviews, at, func(review *Post, at time.Time) int { return review.PostedAt.Compare(at) })
	if i == len(reviews) || i > 0 && at.Sub(reviews[i-1].PostedAt) < min(reviews[i].PostedAt.Sub(at), time.Minute) {
		i--
	}
	return reviews[i]
}
