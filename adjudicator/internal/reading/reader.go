package reading

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Reader builds the [Reading] of one reviewer's evidence.
type Reader struct {
	*Reading
	// Bot is the reviewer's description. It is empty for one that is not built in.
	*Bot
	evidence *Evidence
	// Of the evidence, worked out once.
	checksEndedAt time.Time
	threadsOnHead int
	// replyPasses holds the runs during which a reply can be its marker. Most bots have none.
	replyPasses timeline.Passes
	// surelyThreadOnHead leaves out a thread whose commit is unknown.
	surelyThreadOnHead bool

	byKey   map[string]*Finding
	byPost  map[*timeline.Post][]*Finding
	byPlace map[Place]*Finding
	joins

	understood map[*timeline.Post]*understood
	titles     map[string]bool // of its threads, once they are needed

	// These counts wait for the findings that they are compared with.
	ofReviews, ofPullRequest []Count
	lastSummary              *timeline.Post
}

var notBuiltIn = &Bot{}

func newReader(bot *Bot, e *Evidence) *Reader {
	r := &Reader{
		Reading: &Reading{known: map[*timeline.Post]bool{}}, Bot: bot, evidence: e,
		checksEndedAt: e.checksEndedAt(), threadsOnHead: e.OnHead(e.Threads...),
		byKey: map[string]*Finding{}, byPost: map[*timeline.Post][]*Finding{}, byPlace: map[Place]*Finding{},
		joins: newJoins(), understood: map[*timeline.Post]*understood{},
		surelyThreadOnHead: slices.ContainsFunc(e.Threads, func(thread *timeline.Post) bool { return thread.Commit == e.Head }),
	}
	if bot.FixedReplyFinishes {
		r.replyPasses = timeline.PassesOf(e.Checks)
	}
	return r
}

// Know records that a post is in a known form.
func (r *Reader) Know(post *timeline.Post) { r.known[post] = true }

// AddMarker records a marker.
func (r *Reader) AddMarker(marker Marker) {
	r.Know(marker.Post)
	r.Markers = append(r.Markers, marker)
}

// Mark records the marker that a part gives, for the commit that it names, if any.
func (r *Reader) Mark(post *timeline.Post, part markup.Part, commit string) {
	proof := part.Text
	if commit != "" && !strings.Contains(proof, commit) {
		proof = commit
	}
	r.AddMarker(Marker{Post: post, Quote: markup.Quote(part), Hidden: part.Kind == markup.Hidden, Proof: proof, Commit: commit})
}

// MarkThreads records a review whose only sign of having finished is the threads that it opened.
func (r *Reader) MarkThreads(review *timeline.Post, commit string) {
	r.AddMarker(Marker{Post: review, Quote: "A review that opens a thread: " + review.Threads[0].Quote(), Commit: commit})
}

// MarkApproval records an approving review as a marker.
func (r *Reader) MarkApproval(review *timeline.Post) {
	words := "Approved"
	if opening := review.Quote(); opening != "" && review.Doubt == timeline.Sound {
		words += ": " + opening
	}
	r.AddMarker(Marker{Post: review, Quote: words})
}

// AddNotice records a notice. One with no advice of its own gets the bot's general advice for its cause.
func (r *Reader) AddNotice(notice Notice) {
	if notice.Advice.Cause == "" {
		notice.Advice = r.Advice(notice.Cause, "")
	}
	if notice.Cause == schema.CauseRefused {
		notice.RetryAt = retryAt(notice.Post)
	}
	r.Know(notice.Post)
	r.Notices = append(r.Notices, notice)
}

// Notice records a notice that names no commit.
func (r *Reader) Notice(cause schema.Cause, post *timeline.Post, quote string) {
	r.AddNotice(Notice{Cause: cause, Post: post, Quote: quote})
}

// Reserve records a reservation, which rests on the findings that its post has stated so far.
func (r *Reader) Reserve(cause schema.Cause, post *timeline.Post, quote, commit string) {
	r.Reservations = append(r.Reservations, Reservation{Cause: cause, Post: post, Quote: quote, Commit: commit, Findings: r.FindingsOf(post)})
}
