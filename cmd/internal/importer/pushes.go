package importer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// activity is an entry of REST's activity log, which belongs to a repository and names no pull request.
type activity struct {
	kind          github.ActivityType
	branch        string
	before, after string
	at            time.Time
	actor         *schema.Actor
}

// headActivity gives what happened on the head branch from its creation up to the merge, oldest first.
func (b *builder) headActivity(pull schema.PullRequest) []activity {
	var log []activity
	for _, r := range b.distinct(kindActivity, func(n node) string { return n.text("ref") + n.text("timestamp") + n.sha("before") + n.sha("after") }) {
		entry := activity{
			github.ActivityType(r.text("activity_type")), strings.TrimPrefix(r.text("ref"), "refs/heads/"), r.sha("before"), r.sha("after"), r.time("timestamp"), actorAt(r.node, "actor"),
		}
		if !entry.at.IsZero() && (pull.MergedAt.IsZero() || !entry.at.After(pull.MergedAt)) {
			log = append(log, entry)
		}
	}
	slices.Reverse(log) // GitHub lists the newest first, which orders two of one second
	slices.SortStableFunc(log, func(a, b activity) int { return a.at.Compare(b.at) })

	// A fork's branch can have the name of one here, so the log must show the head on it.
	copies, _ := b.pullCopies()
	named := copies.text("head_ref_name", "head.ref")
	arrival := slices.IndexFunc(log, func(entry activity) bool {
		return entry.after == b.head && (entry.branch == named || named == "" && entry.branch != pull.BaseRef)
	})
	if arrival < 0 {
		if len(b.items[kindActivity]) > 0 {
			b.notes.note("the activity log is left out, because it does not show the head reaching the head branch")
		}
		return nil
	}
	var own []activity
	for i, entry := range log {
		switch {
		case entry.branch != log[arrival].branch:
		case entry.kind != github.BranchCreation:
			own = append(own, entry)
		case i <= arrival: // a branch's name can be used again
			own = []activity{entry}
		default:
			return own
		}
	}
	return own
}

// addPushes adds what the activity log knows to the timeline's events, and says when the head arrived.
func (b *builder) addPushes(s *schema.Snapshot) {
	forced := map[string]int{} // the timeline's force-pushes, by the commit that they brought
	for i, event := range s.Events {
		if event.Type == schema.EventForcePushed {
			forced[event.After] = i
		}
	}
	pull := &s.PullRequest
	for _, entry := range b.headActivity(*pull) {
		b.sawTime(entry.at)
		if entry.after == b.head {
			pull.HeadPushedAt, pull.HeadPushedSource = entry.at, schema.PushActivity
		}
		event := schema.Event{Type: schema.EventPushed, At: entry.at, Actor: entry.actor, Before: entry.before, After: entry.after}
		i, inTimeline := forced[entry.after]
		switch {
		case entry.kind == github.Push:
			s.Events = append(s.Events, event)
		case entry.kind != github.ForcePush:
		case inTimeline: // REST's timeline lacks the head before
			s.Events[i].Before = cmp.Or(s.Events[i].Before, entry.before)
		case !entry.at.Before(pull.CreatedAt):
			event.Type = schema.EventForcePushed
			s.Events = append(s.Events, event)
		}
	}
	slices.SortStableFunc(s.Events, func(a, b schema.Event) int { return a.At.Compare(b.At) })
}
