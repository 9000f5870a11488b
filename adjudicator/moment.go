package adjudicator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// moment is a pull request as it stood at one time. Its lists are oldest first, whatever their order in the file.
type moment struct {
	snapshot *schema.Snapshot
	pr       *schema.PullRequest
	head     string
	at       time.Time
	rewound  bool

	reviews, comments, threads, reactions, allChecks []*dialect.Post
	workflows                                        []schema.WorkflowRun
	events                                           []schema.Event
	requests                                         []*schema.Actor
	// forcePushedAt and baseChangedAt are the last time of each, or the zero time.
	forcePushedAt, baseChangedAt time.Time
	// editorUnknown holds the edited posts that are only taken to be their author's.
	editorUnknown map[*dialect.Post]bool
	commits       commitLog

	// missesFindings is true where the rewind dropped something in which a finding could stand.
	missesFindings bool
	caveats        []string
}

func momentJudged(snapshot *schema.Snapshot) *moment {
	if snapshot.PullRequest.State == schema.StateMerged {
		return newMoment(snapshot, snapshot.PullRequest.MergedAt, true)
	}
	return newMoment(snapshot, snapshot.FetchedAt, false)
}

func newMoment(snapshot *schema.Snapshot, at time.Time, rewind bool) *moment {
	m := &moment{
		snapshot: snapshot, pr: &snapshot.PullRequest, head: strings.ToLower(snapshot.PullRequest.HeadSHA),
		at: at, rewound: rewind, editorUnknown: map[*dialect.Post]bool{},
		commits: newCommitLog(snapshot),
	}
	events := slices.Clone(snapshot.Events)
	slices.SortStableFunc(events, func(a, b schema.Event) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Type, b.Type), cmp.Compare(a.To, b.To))
	})
	later := slices.IndexFunc(events, func(event schema.Event) bool { return m.isLater(event.At) })
	if later < 0 {
		later = len(events)
	}
	m.takeEvents(events[:later])
	m.takeReviews(events)
	m.takeComments()
	m.takeThreads()
	m.takeChecks()
	m.takeRequests(events[later:])
	return m
}

func (m *moment) takeEvents(events []schema.Event) {
	m.events = events
	for _, event := range events {
		switch {
		case event.Type == schema.EventForcePushed:
			m.forcePushedAt = event.At
		case event.Type == schema.EventBaseChanged && !event.Automatic:
			m.baseChangedAt = event.At
		}
	}
}

// isLater reports whether something happened after the moment, and is to be left out.
func (m *moment) isLater(at time.Time) bool { return m.rewound && at.After(m.at) }

func (m *moment) isComplete(surface schema.Surface) bool {
	return m.snapshot.ReadOf(surface) == schema.ReadComplete
}

func oldestFirst(a, b *dialect.Post) int {
	if order := a.PostedAt.Compare(b.PostedAt); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Body, b.Body))
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (m *moment) takeReviews(events []schema.Event) {
	dismissals := map[string]schema.Event{}
	for _, event := range events {
		if event.Type == schema.EventReviewDismissed {
			dismissals[event.ReviewID] = event
		}
	}
	for i := range m.snapshot.Reviews {
		review := &m.snapshot.Reviews[i]
		if review.State == schema.ReviewPending || m.drops(review.SubmittedAt, &review.Text) {
			continue
		}
		post := m.post(dialect.Review, review.ID, review.SubmittedAt, &review.Text)
		post.State, post.Commit = review.State, strings.ToLower(review.Commit)
		dismissal := dismissals[review.ID]
		if review.State == schema.ReviewDismissed && m.isLater(dismissal.At) && dismissal.PreviousState != "" {
			post.State = dismissal.PreviousState
		}
		if isPastedNote(post) {
			post.Body = ""
		}
		m.reviews = append(m.reviews, post)
	}
	// Where the order is unknown, a request for changes is taken to be the later word.
	objects := func(review *dialect.Post) bool { return review.State == schema.ReviewChangesRequested }
	slices.SortFunc(m.reviews, func(a, b *dialect.Post) int {
		return cmp.Or(compareBools(objects(a) && a.PostedAt.IsZero(), objects(b) && b.PostedAt.IsZero()),
			a.PostedAt.Compare(b.PostedAt), compareBools(objects(a), objects(b)), oldestFirst(a, b))
	})
}

// drops reports whether a text came after the moment.
func (m *moment) drops(postedAt time.Time, text *schema.Text) bool {
	later := m.isLater(postedAt)
	m.missesFindings = m.missesFindings || later && text.Body != ""
	return later
}

func (m *moment) takeComments() {
	m.takeReactions(m.pr.Reactions, nil, m.pr.URL)
	for i := range m.snapshot.Comments {
		comment := &m.snapshot.Comments[i]
		if m.drops(comment.CreatedAt, &comment.Text) {
			continue
		}
		post := m.post(dialect.Comment, comment.ID, comment.CreatedAt, &comment.Text)
		if !isPastedNote(post) {
			m.comments = append(m.comments, post)
			m.takeReactions(comment.Reactions, post, comment.URL)
		}
	}
	slices.SortFunc(m.comments, oldestFirst)
	slices.SortFunc(m.reactions, oldestFirst)
}

func (m *moment) takeReactions(reactions []schema.Reaction, on *dialect.Post, url string) {
	for _, reaction := range reactions {
		if !m.isLater(reaction.At) && dialect.BotOf(reaction.Actor) != nil {
			m.reactions = append(m.reactions, &dialect.Post{
				Kind: dialect.Reaction, ID: url, URL: url, Author: reaction.Actor, Body: string(reaction.Content),
				PostedAt: reaction.At, WrittenAt: reaction.At, On: on,
			})
		}
	}
}
