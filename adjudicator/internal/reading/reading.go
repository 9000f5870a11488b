// Package reading turns a reviewer's [Evidence] into a [Reading]: what it said, in one form. It
// interprets the descriptions of bots, and holds what their Go code shares. It decides no verdict.
package reading

import (
	"time"

	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/description"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Reading is what a reviewer's evidence says, in the one form that the later steps know.
type Reading struct {
	Markers      []Marker
	Notices      []Notice
	Reservations []Reservation
	Caveats      []Caveat
	Findings     []*Finding
	Shortfalls   []*Finding
	// ResolvedOnCommand is its last acknowledgement of a command to resolve its threads, if any.
	ResolvedOnCommand *timeline.Post
	// Observations are its threads that are no findings, and that a reader should still know of.
	Observations []*timeline.Post
	// Present is true where the reviewer was at work, although nothing above shows it.
	Present bool

	known map[*timeline.Post]bool
}

// Marker says that a review finished. It does not say that it was clean.
type Marker struct {
	Post  *timeline.Post
	Quote string
	// Hidden is true where the quote is a hidden comment, which a reader of the post does not see.
	Hidden bool
	// Proof is a piece of the body that only a revision with this marker holds. It dates the marker.
	Proof string
	// Commit is the commit that the marker names, if any. It must agree with the post's.
	Commit string
	// Stale says why it is known not to be for the head.
	Stale string
}

// Notice is a reviewer's word that it has not reviewed, or not yet.
type Notice struct {
	Cause  schema.Cause
	Post   *timeline.Post
	Quote  string
	Commit string // that it names, if any
	// VoidsRun is true where the run's findings were lost, so that its markers mean nothing.
	VoidsRun bool
	// Guessed is true where only a common phrase points to it, which the reviewer may as well use of the code.
	Guessed bool
	// RetryAt is when a refusal says that the reviewer can be asked again, or the zero time.
	RetryAt time.Time
	// Advice is the vendor's setting behind it, if one is known.
	Advice description.Advice
}

// Declines reports whether the notice says that there was no review.
func (n Notice) Declines() bool { return cause.Has(n.Cause, cause.Declines) }

// DecliningPosts holds the posts of the notices that say that there was no review.
func DecliningPosts(notices []Notice) map[*timeline.Post]bool {
	posts := map[*timeline.Post]bool{}
	for _, notice := range notices {
		if notice.Declines() {
			posts[notice.Post] = true
		}
	}
	return posts
}

// Reservation is what a finished review holds against a pass: negative_verdict, inconclusive or partial.
type Reservation struct {
	Cause  schema.Cause
	Post   *timeline.Post
	Quote  string
	Commit string // that it names, if any
	// Findings are those that a negative verdict rests on.
	Findings []*Finding
	// Unread holds the commits that a partial review left out, where it left out commits and not files.
	Unread []string
}

// Caveat is a remark that changes no verdict, and that a reader of the note should see.
type Caveat struct {
	Post  *timeline.Post
	Quote string
}

// Knows reports whether a post is in a known form, with or without effect.
func (r *Reading) Knows(post *timeline.Post) bool { return r.known[post] }

// IsEmpty reports whether the reviewer left no sign of a review.
func (r *Reading) IsEmpty() bool {
	return !r.Present && len(r.Markers)+len(r.Notices)+len(r.Reservations)+len(r.Findings)+len(r.Shortfalls) == 0
}

// ResolvesOnCommand notes an acknowledgement of a command to resolve the reviewer's threads.
func (r *Reading) ResolvesOnCommand(post *timeline.Post) {
	if r.ResolvedOnCommand == nil || post.WrittenAt.After(r.ResolvedOnCommand.WrittenAt) {
		r.ResolvedOnCommand = post
	}
}
