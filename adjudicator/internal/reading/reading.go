package reading

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Reading is what a reviewer's evidence says, in the one form that the judge knows.
type Reading struct {
	Markers    []Marker
	Notices    []Notice
	Qualms     []Qualm
	Caveats    []Notice // with no cause
	Findings   []*Finding
	Shortfalls []*Finding
	// Present is true where the reviewer was at work, although nothing above shows it.
	Present bool

	known   map[*timeline.Post]bool
	byKey   map[string]*Finding
	byPost  map[*timeline.Post][]*Finding
	byPlace map[place]*Finding
}

// Marker says that a review finished. It does not say that it was clean.
type Marker struct {
	Post  *timeline.Post
	Quote string
	// Proof is a piece of the body that only a revision with this marker holds. It dates the marker.
	Proof string
	// Commit is the commit that the marker names, if any. It must agree with the post's.
	Commit string
	// Stale says why the reader knows it not to be for the head.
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
}

// Qualm is what a finished review holds against a pass: negative_verdict, inconclusive or partial.
type Qualm struct {
	Notice
	// Findings are those that a negative verdict rests on.
	Findings []*Finding
}

// Knows reports whether the reader recognised a post, with or without effect.
func (r *Reading) Knows(post *timeline.Post) bool { return r.known[post] }

// IsEmpty reports whether the reviewer left no sign of a review.
func (r *Reading) IsEmpty() bool {
	return !r.Present && len(r.Markers)+len(r.Notices)+len(r.Qualms)+len(r.Findings)+len(r.Shortfalls) == 0
}

func (r *Reading) know(post *timeline.Post) {
	if r.known == nil {
		r.known = map[*timeline.Post]bool{}
	}
	r.known[post] = true
}

func (r *Reading) addMarker(marker Marker) {
	r.know(marker.Post)
	r.Markers = append(r.Markers, marker)
}

// mark records the marker that a part gives, for the commit that it names, if any.
func (r *Reading) mark(post *timeline.Post, part markup.Part, commit string) {
	proof := part.Text
	if commit != "" && !strings.Contains(proof, commit) {
		proof = commit
	}
	r.addMarker(Marker{Post: post, Quote: markup.Quote(part), Proof: proof, Commit: commit})
}

// markThreads records a review whose only sign of having finished is the threads that it opened.
func (r *Reading) markThreads(review *timeline.Post, commit string) {
	r.addMarker(Marker{Post: review, Quote: "A review that opens a thread: " + review.Threads[0].Quote(), Commit: commit})
}

func (r *Reading) addNotice(notice Notice) {
	r.know(notice.Post)
	r.Notices = append(r.Notices, notice)
}

func (r *Reading) notice(cause schema.Cause, post *timeline.Post, quote string) {
	r.addNotice(Notice{Cause: cause, Post: post, Quote: quote})
}

func (r *Reading) qualm(cause schema.Cause, post *timeline.Post, quote, commit string) {
	r.Qualms = append(r.Qualms, Qualm{
		Notice:   Notice{Cause: cause, Post: post, Quote: quote, Commit: commit},
		Findings: r.findingsOf(post),
	})
}

func (r *Reading) caveat(post *timeline.Post, quote string) {
	r.Caveats = append(r.Caveats, Notice{Post: post, Quote: quote})
}

// noticeIn records the notice that the first lines of a post give, and reports whether they give one.
// Only a post that is no finished review may be passed: reviews quote code that talks of limits.
func (r *Reading) noticeIn(post *timeline.Post, lines int, phrases []phrase) bool {
	cause, part, ok := classify(post.Parts().Opening(lines), phrases)
	if ok {
		r.notice(cause, post, markup.Quote(part))
	}
	return ok
}

const longestQuote = 240

// newest returns the last post of a list, or nil.
func newest(posts []*timeline.Post) *timeline.Post {
	if len(posts) == 0 {
		return nil
	}
	return posts[len(posts)-1]
}

// lastWritten is the time of the last thing written in any of the lists.
func lastWritten(lists ...[]*timeline.Post) time.Time {
	var last time.Time
	for _, post := range slices.Concat(lists...) {
		if post.WrittenAt.After(last) {
			last = post.WrittenAt
		}
	}
	return last
}
