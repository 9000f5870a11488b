package reading

import (
	"regexp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/timeline"
)

// Evidence is all that one reviewer left on a pull request. Each list is oldest first.
type Evidence struct {
	Repo         string
	Number       int
	Head         string
	HeadPushedAt time.Time
	// Commits lists the commits, oldest first. It is empty where some are missing, or a force-push replaced some.
	Commits []string
	// HasAllThreads is true where the snapshot holds every thread.
	HasAllThreads bool
	Workflows     *timeline.Workflows

	Reviews, Comments, Threads, Reactions []*timeline.Post
	// Description is the pull request's description, where the reviewer has a block in it.
	Description *timeline.Post
	// Checks holds every attempt of its own checks, and AllChecks those of everyone.
	Checks, AllChecks []*timeline.Post

	// Marker, Refusal and Reject are the policy's patterns for it, and Rows its messages and threads. Each may be nil.
	Marker, Refusal, Reject *regexp.Regexp
	Rows                    *Rows
	// ApprovalComment is the policy's pattern for a person's approval, or nil.
	ApprovalComment *regexp.Regexp
	// LoginGiven is true where the policy names its account.
	LoginGiven bool
}

// Messages lists its reviews, then its comments.
func (e *Evidence) Messages() []*timeline.Post {
	return append(e.Reviews[:len(e.Reviews):len(e.Reviews)], e.Comments...)
}

// MessagesAndChecks lists all in which it may give its result.
func (e *Evidence) MessagesAndChecks() []*timeline.Post {
	return slices.Concat(e.Reviews, e.Comments, e.Checks)
}

// OnHead counts the posts that are on the head, or may be.
func (e *Evidence) OnHead(posts ...*timeline.Post) int {
	n := 0
	for _, post := range posts {
		if post.Commit == "" || post.Commit == e.Head {
			n++
		}
	}
	return n
}

// ThreadsNameTheirReviews reports whether the snapshot says which review each thread came with.
func (e *Evidence) ThreadsNameTheirReviews() bool {
	return !slices.ContainsFunc(e.Threads, func(thread *timeline.Post) bool {
		return thread.Review == nil || thread.Review.ID != thread.Thread.Comments[0].ReviewID
	})
}

// checksEndedAt is when the last of its checks ended.
func (e *Evidence) checksEndedAt() time.Time {
	var last time.Time
	for _, check := range e.Checks {
		if check.Run.Done() && check.WrittenAt.After(last) {
			last = check.WrittenAt
		}
	}
	return last
}
