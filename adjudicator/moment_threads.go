package adjudicator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

type authorAndCommit struct{ author, commit string }

func (m *moment) takeThreads() {
	unpublished := map[string]bool{}
	for i := range m.snapshot.Reviews {
		if review := &m.snapshot.Reviews[i]; review.State == schema.ReviewPending || m.isLater(review.SubmittedAt) {
			unpublished[review.ID] = true
		}
	}
	byID, byCommit := map[string]*dialect.Post{}, map[authorAndCommit][]*dialect.Post{}
	for _, review := range m.reviews {
		byID[review.ID] = review
		if key := (authorAndCommit{accountKey(review.Author), review.Commit}); review.Commit != "" && !dialect.IsDeleted(review.Author) {
			byCommit[key] = append(byCommit[key], review)
		}
	}
	absent := func(comment *schema.ThreadComment) bool {
		return m.isLater(comment.CreatedAt) || unpublished[comment.ReviewID]
	}
	for i := range m.snapshot.Threads {
		thread := &m.snapshot.Threads[i]
		opener := &thread.Comments[0]
		if absent(opener) {
			m.missesFindings = m.rewound
			continue
		}
		post := m.thread(thread, absent)
		if post.Review = byID[opener.ReviewID]; opener.ReviewID == "" {
			post.Review = nearestReview(byCommit[authorAndCommit{accountKey(opener.Author), post.Commit}], post.PostedAt)
		}
		m.threads = append(m.threads, post)
	}
	slices.SortFunc(m.threads, oldestFirst)
	for _, thread := range m.threads {
		if review := thread.Review; review != nil {
			review.Threads = append(review.Threads, thread)
			thread.Commit = cmp.Or(thread.Commit, review.Commit)
		}
	}
}

func (m *moment) thread(thread *schema.Thread, absent func(*schema.ThreadComment) bool) *dialect.Post {
	opener := &thread.Comments[0]
	post := m.post(dialect.Thread, opener.ID, opener.CreatedAt, &opener.Text)
	post.Thread, post.Commit = thread, strings.ToLower(opener.OriginalCommit)
	repliedLater := false
	for i := 1; i < len(thread.Comments); i++ {
		comment := &thread.Comments[i]
		if absent(comment) {
			repliedLater = repliedLater || m.isLater(comment.CreatedAt)
		} else if reply := m.post(dialect.Reply, comment.ID, comment.CreatedAt, &comment.Text); !isNote(reply.Body) {
			post.Replies = append(post.Replies, reply)
		}
	}
	slices.SortFunc(post.Replies, oldestFirst)
	for _, reply := range post.Replies {
		if dialect.SameAccount(reply.Author, post.Author) {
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
func nearestReview(reviews []*dialect.Post, at time.Time) *dialect.Post {
	if len(reviews) == 0 {
		return nil
	}
	i, _ := slices.BinarySearchFunc(reviews, at, func(review *dialect.Post, at time.Time) int { return review.PostedAt.Compare(at) })
	if i == len(reviews) || i > 0 && at.Sub(reviews[i-1].PostedAt) < min(reviews[i].PostedAt.Sub(at), time.Minute) {
		i--
	}
	return reviews[i]
}
