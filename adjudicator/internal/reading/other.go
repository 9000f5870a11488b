package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// ReadPerson reads a person: an approval is the marker, and each thread a finding.
func ReadPerson(e *Evidence) *Reading {
	r := &Reading{}
	for _, thread := range e.Threads {
		r.addThread(thread, openingLabel(thread), "")
	}
	r.readRefusals(e)
	r.readApproval(e)
	return r
}

// ReadOtherBot reads a bot that is not built in, and has no marker or check in the policy.
// Nobody has said that an unlisted bot matters, so its threads are minor unless labelled.
func ReadOtherBot(e *Evidence, listed bool) *Reading {
	r := &Reading{}
	unlabelled := schema.SeverityMinor
	if listed {
		unlabelled = schema.SeverityMajor
	}
	r.readBotThreads(e.Threads, unlabelled)
	r.readCommonNotices(e)
	r.readApproval(e)
	return r
}

// ReadOwn reads a reviewer of the team's own, by the policy's marker, or else by its check.
func ReadOwn(e *Evidence) *Reading {
	r := &Reading{}
	current := slices.DeleteFunc(slices.Clone(e.Checks), func(check *timeline.Post) bool { return !check.Run.Current })
	r.readBotThreads(e.Threads, schema.SeverityMajor)
	r.readAnnotations(current)
	r.readCommonNotices(e)
	r.readMarkers(e, nil)
	if e.Marker == nil {
		r.markPassedChecks(current, e.HeadPushedAt)
		for _, review := range e.Reviews {
			r.know(review)
		}
	}
	return r
}

// markPassedChecks leaves out a check whose run said that it did not review, in its output or in a message.
func (r *Reading) markPassedChecks(checks []*timeline.Post, pushedAt time.Time) {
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
			r.addMarker(Marker{Post: check, Quote: strings.TrimSpace(run.Name + ": success. " + check.Quote())})
		}
	}
}

// readBotThreads takes each thread for a finding, which the bot's own stamp in it or in a reply settles.
func (r *Reading) readBotThreads(threads []*timeline.Post, unlabelled schema.Severity) {
	for _, thread := range threads {
		f := r.addThread(thread, cmp.Or(openingLabel(thread), unlabelled), "")
		for _, post := range slices.Concat([]*timeline.Post{thread}, thread.OwnReplies) {
			if isStamped(post) {
				f.settle(schema.FindingFixed, post)
			}
		}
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
func (r *Reading) readApproval(e *Evidence) {
	declined := r.declined()
	for _, review := range slices.Backward(e.Reviews) {
		switch {
		case review.State == schema.ReviewCommented, review.State == schema.ReviewApproved && declined[review]:
			continue
		case review.State == schema.ReviewApproved:
			r.markApproval(review)
		}
		return
	}
}

func (r *Reading) markLostApprovals(reviews []*timeline.Post) {
	for _, review := range reviews {
		if review.State == schema.ReviewApproved && review.Doubt == timeline.Lost {
			r.markApproval(review)
		}
	}
}

func (r *Reading) markApproval(review *timeline.Post) {
	words := "Approved"
	if opening := review.Quote(); opening != "" && review.Doubt == timeline.Sound {
		words += ": " + opening
	}
	r.addMarker(Marker{Post: review, Quote: words})
}

// declined holds the posts that say that there was no review. They give no marker.
func (r *Reading) declined() map[*timeline.Post]bool {
	posts := map[*timeline.Post]bool{}
	for _, notice := range r.Notices {
		if notice.Declines() && notice.Post.Doubt != timeline.Lost {
			posts[notice.Post] = true
		}
	}
	return posts
}

// Declines reports whether the notice says that there was no review.
func (n Notice) Declines() bool {
	return n.Cause == schema.CauseRefused || n.Cause == schema.CauseErrored || n.Cause == schema.CauseSkipped
}

var (
	commonRefusals = []phrase{
		{"quota", schema.CauseRefused},
		{"rate limit", schema.CauseRefused},
		{"rate-limit", schema.CauseRefused},
		{"limit reached", schema.CauseRefused},
		{"usage limit", schema.CauseRefused},
		{"unable to review", schema.CauseRefused},
	}
	commonFailures = []phrase{{"review failed", schema.CauseErrored}, {"review unavailable", schema.CauseErrored}}
	progress       = regexp.MustCompile(`^\D{0,60}(\d+) ?/ ?(\d+) (?:changed )?files?\b`)
)

// readCommonNotices knows the few phrases with which any bot declines or reports progress.
// A post that comes with findings is a review, whatever it speaks of, so those are read first.
func (r *Reading) readCommonNotices(e *Evidence) {
	r.readRefusals(e)
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		if len(post.Threads) > 0 || len(r.findingsOf(post)) > 0 {
			continue
		}
		opening := firstParagraph(post)
		for _, phrases := range [][]phrase{commonRefusals, commonFailures} {
			if cause, part, ok := classify(opening, phrases); ok {
				r.notice(cause, post, markup.Quote(part))
			}
		}
	}
	r.readProgress(e.Messages())
}

// readProgress looks at the latest message alone.
func (r *Reading) readProgress(messages []*timeline.Post) {
	var latest *timeline.Post
	for _, post := range messages {
		if !post.IsEmpty() && (latest == nil || !post.WrittenAt.Before(latest.WrittenAt)) {
			latest = post
		}
	}
	if latest == nil {
		return
	}
	for _, part := range firstParagraph(latest) {
		if match := progress.FindStringSubmatch(part.Words()); match != nil {
			done, _ := leadingNumber(match[1])
			if total, _ := leadingNumber(match[2]); done < total {
				r.notice(schema.CauseRunning, latest, markup.Quote(part))
			}
			return
		}
	}
}

// firstParagraph includes the headings above it, and a check's title.
func firstParagraph(post *timeline.Post) markup.Parts {
	opening := post.Parts().Opening(12)
	for i := 1; i < len(opening); i++ {
		isTitle := opening[i-1].IsHeading() || i == 1 && post.Kind == timeline.Check && post.Run.Title != ""
		if !isTitle && (opening[i].AfterGap || opening[i].IsHeading() || opening[i].Kind == markup.Summary) {
			return opening[:i]
		}
	}
	return opening
}

// ToldToResolve lists, as bare logins, the mentions that a post follows with the command resolve or approve.
func ToldToResolve(post *timeline.Post) []string {
	if !strings.Contains(post.Body, "@") {
		return nil
	}
	var mentions []string
	before := ""
	for word := range strings.FieldsSeq(post.Body) {
		command := strings.Trim(word, "`.,!")
		if strings.HasPrefix(before, "@") && (strings.EqualFold(command, "resolve") || strings.EqualFold(command, "approve")) {
			mentions = append(mentions, account.BareLogin(before))
		}
		before = strings.Trim(word, "`,:")
	}
	return mentions
}
