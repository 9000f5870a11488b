package reading

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// ReadOtherBot reads a bot that is not built in, and has no marker or check in the policy.
// Nobody has said that an unlisted bot matters, so its threads are minor unless labelled.
func ReadOtherBot(e *Evidence, listed bool) *Reading {
	r := newReader(notBuiltIn, e)
	unlabelled := schema.SeverityMinor
	if listed {
		unlabelled = schema.SeverityMajor
	}
	r.readBotThreads(e.Threads, unlabelled)
	r.readCommonNotices(e)
	r.readPolicy(e)
	r.readApproval(e)
	return r.Reading
}

// ReadOwn reads a reviewer of the team's own, by the policy's marker, or else by its check.
func ReadOwn(e *Evidence) *Reading {
	r := newReader(notBuiltIn, e)
	current := slices.DeleteFunc(slices.Clone(e.Checks), (*timeline.Post).IsReplaced)
	r.readBotThreads(e.Threads, schema.SeverityMajor)
	r.ReadAnnotations(current)
	r.readCommonNotices(e)
	r.readPolicy(e)
	if e.Marker == nil && !e.Rows.HaveMarker() {
		r.markPassedChecks(current, e.HeadPushedAt)
		for _, review := range e.Reviews {
			r.Know(review)
		}
	}
	return r.Reading
}

// markPassedChecks leaves out a check whose run said that it did not review, in its output or in a message.
func (r *Reader) markPassedChecks(checks []*timeline.Post, pushedAt time.Time) {
	declined := r.declined()
	var declinedAt []time.Time
	for post := range declined {
		if post.Kind != timeline.Check {
			declinedAt = append(declinedAt, post.WrittenAt)
		}
	}
	slices.SortFunc(declinedAt, time.Time.Compare)
	for _, check := range checks {
		run := check.Run
		next, _ := slices.BinarySearchFunc(declinedAt, cmp.Or(run.Started, pushedAt), time.Time.Compare)
		// Its comment may follow the check by moments.
		declinedInMessage := next < len(declinedAt) && !declinedAt[next].After(run.Ended.Add(time.Minute))
		if run.Done() && run.Conclusion == schema.ConclusionSuccess && !declined[check] && !declinedInMessage {
			r.AddMarker(Marker{Post: check, Quote: strings.TrimSpace(run.Name + ": success. " + check.Quote())})
		}
	}
}

// readBotThreads takes each thread for a finding, which the bot's own stamp in it or in a reply settles.
func (r *Reader) readBotThreads(threads []*timeline.Post, unlabelled schema.Severity) {
	for _, thread := range threads {
		f := r.AddThread(thread, OpeningLabel(thread.Parts()), "")
		if f.Unlabelled {
			f.Severity = unlabelled
		}
		f.settleIfStamped()
	}
}

// LastVerdict is the last review that approves, requests changes or is dismissed, or nil.
func LastVerdict(reviews []*timeline.Post) *timeline.Post {
	for _, review := range slices.Backward(reviews) {
		if review.State != schema.ReviewCommented {
			return review
		}
	}
	return nil
}

// readApproval marks the last verdict, if it approves. An approval that declines a repeat request replaces nothing.
func (r *Reader) readApproval(e *Evidence) {
	declined := r.declined()
	for _, review := range slices.Backward(e.Reviews) {
		switch {
		case review.State == schema.ReviewCommented, review.State == schema.ReviewApproved && declined[review]:
			continue
		case review.State == schema.ReviewApproved:
			r.MarkApproval(review)
		}
		return
	}
}

// declined holds the posts that say that there was no review. They give no marker.
func (r *Reader) declined() map[*timeline.Post]bool {
	return DecliningPosts(slices.DeleteFunc(slices.Clone(r.Notices), func(notice Notice) bool { return notice.Post.Doubt == timeline.Lost }))
}

// ToldToResolve lists, as bare logins, the mentions that a text follows with the command resolve or approve.
func ToldToResolve(body string) []string {
	if !strings.Contains(body, "@") {
		return nil
	}
	var mentions []string
	before := ""
	for word := range strings.FieldsSeq(body) {
		command := strings.Trim(word, "`.,!")
		if strings.HasPrefix(before, "@") && (strings.EqualFold(command, "resolve") || strings.EqualFold(command, "approve")) {
			mentions = append(mentions, account.BareLogin(before))
		}
		before = strings.Trim(word, "`,:")
	}
	return mentions
}
