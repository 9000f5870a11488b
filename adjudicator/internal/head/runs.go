package head

import (
	"slices"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// runs sums up how a reviewer's runs on the head went, for each of its markers to be held against.
type runs struct {
	// passes holds the times at which a check of its own ran and then passed, in order and apart.
	passes []period
	// isGreen and lastGreenStart are of the checks that count. The time leaves out one that says that it did not review.
	isGreen        bool
	lastGreenStart time.Time
	// voidingCheck is the first check, and voidingMessage the last message, to say that a run's findings were lost.
	voidingCheck, voidingMessage *timeline.Post
	// endInDismissal is true where its last verdict was dismissed.
	endInDismissal bool
}

type period struct{ start, end time.Time }

func newRuns(then *timeline.Timeline, r *Reviewer) *runs {
	last := reading.LastVerdict(r.Evidence.Reviews)
	sum := &runs{endInDismissal: last != nil && last.State == schema.ReviewDismissed}
	declining := DecliningPosts(r.Reading.Notices)
	for _, check := range r.Evidence.Checks {
		run := check.Run
		if ReadAnotherDiff(then, r.Bot != nil, run) {
			continue
		}
		sum.isGreen = sum.isGreen || run.Current && run.Green()
		if declining[check] || !run.PassedAround(run.Started) {
			continue
		}
		if run.Current {
			sum.lastGreenStart = order.Latest(sum.lastGreenStart, run.Started)
		}
		if run.Conclusion == schema.ConclusionSuccess {
			sum.passes = append(sum.passes, period{run.Started, run.Ended})
		}
	}
	sum.passes = joined(sum.passes)
	for _, notice := range r.Notices {
		if notice.VoidsRun {
			sum.noteVoiding(notice.Post)
		}
	}
	return sum
}

// DecliningPosts holds the posts whose own words say that there was no review.
func DecliningPosts(notices []reading.Notice) map[*timeline.Post]bool {
	posts := map[*timeline.Post]bool{}
	for _, notice := range notices {
		if notice.Declines() {
			posts[notice.Post] = true
		}
	}
	return posts
}

// joined sorts periods, and makes one of those that overlap.
func joined(periods []period) []period {
	slices.SortFunc(periods, func(a, b period) int { return a.start.Compare(b.start) })
	var apart []period
	for _, p := range periods {
		if last := len(apart) - 1; last >= 0 && !p.start.After(apart[last].end) {
			apart[last].end = order.Latest(apart[last].end, p.end)
		} else {
			apart = append(apart, p)
		}
	}
	return apart
}

// passedAround reports whether one of the checks was running at a time, and then passed.
func (s *runs) passedAround(at time.Time) bool {
	i, _ := slices.BinarySearchFunc(s.passes, at, func(p period, at time.Time) int { return p.end.Compare(at) })
	return i < len(s.passes) && !s.passes[i].start.After(at)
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
