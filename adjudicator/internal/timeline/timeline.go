package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/schema"
)

// Timeline is a pull request as it stood at one moment. Its lists are oldest first, whatever their order in the file.
type Timeline struct {
	Snapshot    *schema.Snapshot
	PullRequest *schema.PullRequest
	Author      *account.Account
	Head        string
	At          time.Time
	// Rewound is true where the snapshot is later than the moment, and what came after is left out.
	Rewound bool
	// MissesFindings is true where the rewind left out something in which a finding could stand.
	MissesFindings bool

	Reviews, Comments, Threads, Reactions, Checks []*Post

	Workflows Workflows
	Events    []schema.Event
	Pushes    []Push
	Requests  []*account.Account
	Commits   Commits
	// ForcePushedAt and BaseChangedAt are the last time of each, or the zero time.
	ForcePushedAt, BaseChangedAt time.Time

	// LostComments holds the accounts of which another account deleted a comment.
	LostComments map[account.Key]bool
	// Writers holds the authors and co-authors of the commits, and those who pushed.
	Writers account.Crowd

	bots account.Bots
	// pushedAt is when a push first brought each commit.
	pushedAt map[string]time.Time
}

// AsJudged gives a merged pull request as it stood at the merge, and any other as it was fetched.
func AsJudged(snapshot *schema.Snapshot, bots account.Bots) *Timeline {
	if snapshot.PullRequest.State == schema.StateMerged {
		return asOf(snapshot, bots, snapshot.PullRequest.MergedAt, true)
	}
	return AsFetched(snapshot, bots)
}

// AsFetched gives all that the snapshot holds.
func AsFetched(snapshot *schema.Snapshot, bots account.Bots) *Timeline {
	return asOf(snapshot, bots, snapshot.FetchedAt, false)
}

func asOf(snapshot *schema.Snapshot, bots account.Bots, at time.Time, rewind bool) *Timeline {
	pr := &snapshot.PullRequest
	t := &Timeline{
		Snapshot: snapshot, PullRequest: pr, Author: bots.Identify(pr.Author), Head: strings.ToLower(pr.HeadSHA),
		At: at, Rewound: rewind, Commits: newCommits(snapshot, bots), bots: bots, pushedAt: map[string]time.Time{},
		Writers: account.Crowd{},
	}
	for _, commit := range t.Commits.List {
		t.Writers.Add(commit.Author)
		t.Writers.Add(commit.CoAuthors...)
	}
	events := slices.Clone(snapshot.Events)
	slices.SortStableFunc(events, func(a, b schema.Event) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Type, b.Type), cmp.Compare(a.To, b.To), cmp.Compare(a.After, b.After))
	})
	later := slices.IndexFunc(events, func(event schema.Event) bool { return t.IsLater(event.At) })
	if later < 0 {
		later = len(events)
	}
	t.takeEvents(events[:later])
	t.LostComments = t.lostComments()
	t.takeReviews(events)
	t.takeComments()
	t.takeThreads()
	t.takeChecks()
	t.takeRequests(events[later:])
	// A bot may keep its findings in the description.
	editedLater := func(edit schema.Edit) bool { return t.IsLater(edit.At) }
	t.MissesFindings = t.MissesFindings || t.IsLater(pr.EditedAt) || slices.ContainsFunc(pr.Edits, editedLater)
	return t
}

func (t *Timeline) takeEvents(events []schema.Event) {
	t.Events = events
	for _, event := range events {
		switch {
		case event.Type == schema.EventForcePushed, event.Type == schema.EventPushed:
			t.takePush(event)
		case event.Type == schema.EventBaseChanged && !event.Automatic:
			t.BaseChangedAt = event.At
		}
	}
}

func (t *Timeline) takePush(event schema.Event) {
	push := Push{
		At: event.At, By: t.Identify(event.Actor), Before: strings.ToLower(event.Before), After: strings.ToLower(event.After),
		Forced: event.Type == schema.EventForcePushed,
	}
	t.Pushes, t.pushedAt[push.After] = append(t.Pushes, push), cmp.Or(t.pushedAt[push.After], push.At)
	t.Writers.Add(push.By)
	if push.Forced {
		t.ForcePushedAt = push.At
	}
}

// Today gives all that the snapshot holds, also what came after the moment.
func (t *Timeline) Today() *Timeline { return AsFetched(t.Snapshot, t.bots) }

// Identify looks up an actor of the snapshot.
func (t *Timeline) Identify(actor *schema.Actor) *account.Account { return t.bots.Identify(actor) }

// IsLater reports whether something happened after the moment, and is to be left out.
func (t *Timeline) IsLater(at time.Time) bool { return t.Rewound && at.After(t.At) }

// IsComplete reports whether a surface was read to its end.
func (t *Timeline) IsComplete(surface schema.Surface) bool {
	return t.Snapshot.ReadOf(surface) == schema.ReadComplete
}

// Incomplete lists which of some surfaces were not read to their end.
func (t *Timeline) Incomplete(surfaces ...schema.Surface) []schema.Surface {
	return slices.DeleteFunc(slices.Clone(surfaces), t.IsComplete)
}

// RestsOnAttestations reports whether the snapshot was written by hand, with no surface at all.
func (t *Timeline) RestsOnAttestations() bool {
	return len(t.Snapshot.Attestations) > 0 && !slices.ContainsFunc(schema.Surfaces(), func(surface schema.Surface) bool {
		return t.Snapshot.Has(surface) || t.Snapshot.ReadOf(surface) != schema.ReadNotRead
	})
}

// ChangedPaths lists every path that the pull request touches, or nothing where that is not known.
func (t *Timeline) ChangedPaths() []string {
	if !t.IsComplete(schema.SurfaceFiles) {
		return nil
	}
	var paths []string
	for _, file := range t.Snapshot.Files {
		paths = append(paths, file.Path)
		if file.PreviousPath != "" {
			paths = append(paths, file.PreviousPath)
		}
	}
	return paths
}

func (t *Timeline) lostComments() map[account.Key]bool {
	lost := map[account.Key]bool{}
	for _, event := range t.Events {
		if event.Type != schema.EventCommentDeleted {
			continue
		}
		writer := t.Identify(event.Author)
		if !writer.IsDeleted() && !writer.Is(t.Identify(event.Actor)) {
			lost[writer.Key()] = true
		}
	}
	return lost
}
