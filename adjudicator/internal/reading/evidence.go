// Package reading turns a reviewer's [Evidence] into a [Reading]: what it said, in one form. It decides no verdict.
package reading

import (
	"regexp"
	"time"

	"adjudicate/adjudicator/internal/timeline"
)

// Evidence is all that one reviewer left on a pull request. Each list is oldest first.
type Evidence struct {
	Repo         string
	Number       int
	Head         string
	HeadPushedAt time.Time

	Reviews, Comments, Threads, Reactions []*timeline.Post
	// Description is the pull request's description, where the reviewer has a block in it.
	Description *timeline.Post
	// Checks holds every attempt of its own checks, and AllChecks those of everyone.
	Checks, AllChecks []*timeline.Post

	// Marker and Refusal are the policy's patterns for it. Either may be nil.
	Marker, Refusal *regexp.Regexp
	// LoginGiven is true where the policy names its account.
	LoginGiven bool
}

// Messages lists its reviews, then its comments.
func (e *Evidence) Messages() []*timeline.Post {
	return append(e.Reviews[:len(e.Reviews):len(e.Reviews)], e.Comments...)
}
