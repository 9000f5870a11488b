package adjudicator

import (
	"cmp"
	"maps"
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
	// approvedOnce holds the reviews that approved, also where a push has dismissed them since.
	approvedOnce map[string]bool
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
		at: at, rewound: rewind, approvedOnce: map[string]bool{}, editorUnknown: map[*dialect.Post]bool{},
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
	m.events = events[:later]

	m.takeReviews(events)
	m.takeComments()
	m.takeThreads()
	m.takeChecks()
	m.takeRequests(events[later:])
	return m
}

// isLater reports whether something happened after the moment, and is to be left out.
func (m *moment) isLater(at time.Time) bool { return m.rewound && at.After(m.at) }

func (m *moment) isComplete(surface schema.Surface) bool {
	return m.snapshot.ReadOf(surface) == schema.ReadComplete
}

func oldestFirst(a, b *dialect.Post) int {
	return cmp.Or(a.PostedAt.Compare(b.PostedAt), cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Body, b.Body))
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
		m.approvedOnce[review.ID] = post.State == schema.ReviewApproved || dismissal.PreviousState == schema.ReviewApproved
		if isNote(post.Body) && post.Doubt == dialect.Sound && dialect.BotOf(post.Author) == nil {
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
	m.missesFindings = m.missesFindings || later && text.Body != "" && dialect.IsBot(text.Author)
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
		if !isNote(post.Body) || post.Doubt != dialect.Sound || dialect.BotOf(post.Author) != nil {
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

// takeRequests undoes what happened to review requests after the moment.
func (m *moment) takeRequests(laterEvents []schema.Event) {
	asked := map[string]*schema.Actor{}
	set := func(actor *schema.Actor, isAsked bool) {
		if delete(asked, accountKey(actor)); isAsked && !dialect.IsDeleted(actor) && actor.Type != schema.ActorTeam && !strings.Contains(dialect.BareLogin(actor.Login), "/") {
			asked[accountKey(actor)] = actor
		}
	}
	if m.rewound { // a review after the merge takes its request off GitHub's list, with no event
		reviewed := map[string]time.Time{}
		for _, review := range m.reviews {
			reviewed[accountKey(review.Author)] = review.PostedAt
		}
		for _, event := range m.events {
			if event.Type == schema.EventReviewRequested || event.Type == schema.EventReviewRequestRemoved {
				set(event.Reviewer, event.Type == schema.EventReviewRequested && reviewed[accountKey(event.Reviewer)].Before(event.At))
			}
		}
	}
	changedLater := map[string]bool{}
	for _, event := range laterEvents {
		if key := accountKey(event.Reviewer); event.Reviewer != nil && !changedLater[key] {
			if changedLater[key] = true; event.Type == schema.EventReviewRequestRemoved {
				set(event.Reviewer, true)
			}
		}
	}
	for _, actor := range m.snapshot.ReviewRequests {
		if !changedLater[accountKey(actor)] {
			set(actor, true)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		m.requests = append(m.requests, asked[key])
	}
}

const checkRetention = 90 * 24 * time.Hour

// checksExpired reports whether GitHub may have dropped the checks before the snapshot was taken.
func (m *moment) checksExpired() bool {
	return m.rewound && m.snapshot.FetchedAt.Sub(m.at) > checkRetention && len(m.snapshot.CheckRuns)+len(m.snapshot.Statuses) == 0
}

// lateFindings lists the findings that were posted after the merge.
func (h *hearing) lateFindings() []schema.Finding {
	late := []schema.Finding{}
	if !h.missesFindings {
		return late
	}
	known := map[string]bool{}
	for _, r := range h.reviewers {
		for _, f := range r.findings {
			known[f.ID] = true
		}
	}
	for _, r := range hear(newMoment(h.snapshot, h.snapshot.FetchedAt, false), h.rules).reviewers {
		for _, f := range r.findings {
			if !known[f.ID] && (h.isLater(f.source.Post.WrittenAt) || f.source.Post.Review != nil && h.isLater(f.source.Post.Review.PostedAt)) {
				if !h.isLater(f.RaisedAt) { // it was edited into an older text
					f.RaisedAt = f.source.Post.WrittenAt.UTC()
				}
				late = append(late, f.Finding)
			}
		}
	}
	slices.SortStableFunc(late, func(a, b schema.Finding) int { return a.RaisedAt.Compare(b.RaisedAt) })
	return late
}
