package head

import (
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// runs sums up how a reviewer's runs on the head went, for each of its markers to be held against.
type runs struct {
	passes timeline.Passes
	// isGreen and lastGreenStart are of the checks that count. The time leaves out one that says that it did not review.
	isGreen        bool
	lastGreenStart time.Time
	// voidingCheck is the first check, and voidingMessage the last message, to say that a run's findings were lost.
	voidingCheck, voidingMessage *timeline.Post
	// endInDismissal is true where its last verdict was dismissed.
	endInDismissal bool
}

func newRuns(then *timeline.Timeline, r *Reviewer) *runs {
	last := reading.LastVerdict(r.Evidence.Reviews)
	sum := &runs{endInDismissal: last != nil && last.State == schema.ReviewDismissed}
	declining := reading.DecliningPosts(r.Reading.Notices)
	var reviewing []*timeline.Post
	for _, check := range r.Evidence.Checks {
		run := check.Run
		if ReadAnotherDiff(then, r.Bot != nil, run) || !run.Green() {
			continue
		}
		sum.isGreen = sum.isGreen || run.Current
		if declining[check] {
			continue
		}
		reviewing = append(reviewing, check)
		if run.Current && run.IsTimed() {
			sum.lastGreenStart = order.Latest(sum.lastGreenStart, run.Started)
		}
	}
	sum.passes = timeline.PassesOf(reviewing)
	for _, notice := range r.Notices {
		if notice.VoidsRun {
			sum.noteVoiding(notice.Post)
		}
	}
	return sum
}

func (s *runs) noteVoiding(post *timeline.Post) {
	if post.Run == nil {
		if s.voidingMessage == nil || post.WrittenAt.After(s.voidingMessage.WrittenAt) {
			s.voidingMessage = post
		}
	} else if s.voidingCheck == nil || post.Run.Started.Before(s.voidingCheck.Run.Started) {
		s.voidingCheck = post
	}
}

// voids reports whether a marker is of a run that failed to post its findings.
func (s *runs) voids(m Marker) bool {
	return s.voidingCheck != nil && !m.Post.WrittenAt.Before(s.voidingCheck.Run.Started) ||
		s.voidingMessage != nil && !m.At.After(s.voidingMessage.WrittenAt)
}
