// Package timeline gives a pull request as it stood at one moment: its posts, commits and checks. Later steps only read it.
package timeline

import (
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// Kind says where a post stands.
type Kind int

// The kinds of post.
const (
	Comment Kind = iota
	Review
	Thread // the comment that opens a thread
	Reply
	Description
	Reaction // its body is the name of the emoji
	Check    // its body is the title, summary and text of the output
)

// Doubt is a reason why a post cannot give a marker. Its findings count all the same.
type Doubt int

// The doubts.
const (
	Sound         Doubt = iota
	Lost                // it was edited after the merge, and its text at the merge is unknown
	EditedByOther       // its last editor is another account
	Untrusted           // it has a reviewer's form, from an account that may not speak for that reviewer
)

// Post is one piece of evidence, as it stood at the moment judged.
type Post struct {
	Kind   Kind
	ID     string
	URL    string
	Author *account.Account
	// Body is its author's last revision. Where another account wrote a later one and the
	// author's is unknown, it is the later one, and Foreign is true.
	Body    string
	Foreign bool
	Doubt   Doubt
	// EditorUnknown is true for an edited post that is only taken to be its author's.
	EditorUnknown bool
	// Commit is the commit that GitHub ties it to, if any.
	Commit              string
	PostedAt, WrittenAt time.Time
	Revisions           []schema.Edit
	Reactions           []schema.Reaction

	State schema.ReviewState // of a review
	// Dismissal is the event that dismissed a review, where that is known.
	Dismissal *schema.Event
	Threads   []*Post // that a review opened

	Thread  *schema.Thread // that it opens
	Review  *Post          // that a thread came with, where that is known
	Replies []*Post        // in a thread, by anyone
	// OwnReplies are those that the thread's opener can be held to.
	OwnReplies []*Post

	On  *Post // the comment that a reaction is on; nil for the pull request
	Run *Run  // of a check

	editedLater bool
	parts       markup.Parts
	parsed      bool
}

// Run is a check run, or a commit status in the same form.
type Run struct {
	ID             int64
	Name           string
	IsStatus       bool
	Status         schema.RunStatus
	Conclusion     schema.Conclusion
	Started, Ended time.Time
	// Publisher is the slug of its app, or the bare login that set the status. It is empty,
	// and AppID is 0, where the snapshot does not say.
	Publisher     string
	AppID         int64
	WorkflowRunID int64
	Title         string
	Annotations   []schema.Annotation
	// Current is true for an attempt that no newer one has replaced. It is set only in what [Workflows.Attempts] returns.
	Current bool
}

// actionsAppID is the id of GitHub Actions on github.com.
const actionsAppID = 15368

// IsFromActions reports whether GitHub Actions is known to have published the check.
func (r *Run) IsFromActions() bool { return r.Publisher == account.Actions || r.AppID == actionsAppID }

// HasNoPublisher reports whether the snapshot leaves open who published the check.
func (r *Run) HasNoPublisher() bool { return r.Publisher == "" && r.AppID == 0 }

// Done reports whether the check has ended.
func (r *Run) Done() bool { return r.Status == schema.RunCompleted }

// Green reports whether the check ended success or neutral.
func (r *Run) Green() bool {
	return r.Done() && (r.Conclusion == schema.ConclusionSuccess || r.Conclusion == schema.ConclusionNeutral)
}

// Skipped reports whether the check ended skipped.
func (r *Run) Skipped() bool { return r.Done() && r.Conclusion == schema.ConclusionSkipped }

// Cancelled reports whether the check was cancelled.
func (r *Run) Cancelled() bool { return r.Conclusion == schema.ConclusionCancelled }

// Failed reports whether the check ended in any other way, known or not.
func (r *Run) Failed() bool { return r.Done() && !r.Green() && !r.Skipped() }

// IsTimed reports whether the check has ended, and it is known from when to when it ran.
func (r *Run) IsTimed() bool { return r.Done() && !r.Started.IsZero() && !r.Started.After(r.Ended) }

// Parts is the body, split once.
func (p *Post) Parts() markup.Parts {
	if !p.parsed {
		p.parts, p.parsed = markup.Parse(p.Body), true
	}
	return p.parts
}

// IsOwnWord reports whether the body is known to be what the post's author said at the moment.
func (p *Post) IsOwnWord() bool { return !p.Foreign && p.Doubt != Lost }

// IsReplaced reports whether the post is an attempt of a check that a newer one has replaced.
func (p *Post) IsReplaced() bool { return p.Run != nil && !p.Run.Current }

// IsEmpty reports whether the post has no text.
func (p *Post) IsEmpty() bool { return strings.TrimSpace(p.Body) == "" }

// Quote is how the post opens.
func (p *Post) Quote() string { return markup.Quote(p.Parts().First()) }
