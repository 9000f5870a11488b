package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// ReadPerson reads a person: an approval is the marker, and each thread a finding.
func ReadPerson(e *Evidence) *Reading {
	r := &Reading{}
	r.readThreads(e.Threads, schema.SeverityMajor)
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
	r.readThreads(e.Threads, unlabelled)
	r.readCommonNotices(e)
	r.readApproval(e)
	return r
}

// ReadOwn reads a reviewer of the team's own, by the policy's marker, or else by its check.
func ReadOwn(e *Evidence) *Reading {
	r := &Reading{}
	current := slices.DeleteFunc(slices.Clone(e.Checks), func(check *Post) bool { return !check.Run.Current })
	r.readThreads(e.Threads, schema.SeverityMajor)
	r.readAnnotations(current)
	r.readCommonNotices(e)
	r.readMarkers(e, nil)
	if e.Marker != nil {
		return r
	}
	for _, check := range current {
		if check.Run.Green() && check.Run.Conclusion == schema.ConclusionSuccess && !r.declinedDuring(check, e) {
			r.addMarker(Marker{Post: check, Quote: strings.TrimSpace(check.Run.Name + ": success. " + check.Quote())})
		}
	}
	for _, review := range e.Reviews {
		r.know(review)
	}
	return r
}

// declinedDuring reports whether the run behind a green check said that it did not review.
func (r *Reading) declinedDuring(check *Post, e *Evidence) bool {
	from := check.Run.Started
	if from.IsZero() {
		from = e.HeadPushedAt
	}
	until := check.Run.Ended.Add(time.Minute) // its comment may follow the check by moments
	return slices.ContainsFunc(r.Notices, func(notice Notice) bool {
		at := notice.Post.WrittenAt
		return notice.Declines() && (notice.Post == check || notice.Post.Kind != Check && !at.Before(from) && !at.After(until))
	})
}

func (r *Reading) readThreads(threads []*Post, unlabelled schema.Severity) {
	for _, thread := range threads {
		r.addThread(thread, cmp.Or(openingLabel(thread), unlabelled), "")
	}
}

// LastVerdict is the last review that approves, requests changes or is dismissed, or nil.
func LastVerdict(reviews []*Post) *Post {
	for _, review := range slices.Backward(reviews) {
		if review.State != schema.ReviewCommented {
			return review
		}
	}
	return nil
}

func (r *Reading) readApproval(e *Evidence) {
	if last := LastVerdict(e.Reviews); last != nil && last.State == schema.ReviewApproved && !r.declined()[last] {
		r.markApproval(last)
	}
}

func (r *Reading) markApproval(review *Post) {
	words := "Approved"
	if opening := review.Quote(); opening != "" && review.Doubt == Sound {
		words += ": " + opening
	}
	r.addMarker(Marker{Post: review, Quote: words})
}

// declined holds the posts that say that there was no review. They give no marker.
func (r *Reading) declined() map[*Post]bool {
	posts := map[*Post]bool{}
	for _, notice := range r.Notices {
		if notice.Declines() && notice.Post.Doubt != Lost {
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
	commonNotices = []phrase{
		{"quota", schema.CauseRefused},
		{"rate limit", schema.CauseRefused},
		{"rate-limit", schema.CauseRefused},
		{"limit reached", schema.CauseRefused},
		{"usage limit", schema.CauseRefused},
		{"unable to review", schema.CauseRefused},
		{"review failed", schema.CauseErrored},
		{"review unavailable", schema.CauseErrored},
	}
	progress = regexp.MustCompile(`^\D{0,60}(\d+) ?/ ?(\d+) (?:changed )?files?\b`)
)

// readCommonNotices knows the few phrases with which any bot declines or reports progress.
func (r *Reading) readCommonNotices(e *Evidence) {
	r.readRefusals(e)
	var latest *Post
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		if post.Kind != Check && !post.IsEmpty() && (latest == nil || !post.WrittenAt.Before(latest.WrittenAt)) {
			latest = post
		}
		if cause, part, ok := classify(firstParagraph(post), commonNotices); ok && len(post.Threads) == 0 {
			r.notice(cause, post, quote(part))
		}
	}
	if latest == nil {
		return
	}
	for _, part := range firstParagraph(latest) {
		if match := progress.FindStringSubmatch(part.Words()); match != nil {
			done, _ := leadingNumber(match[1])
			if total, _ := leadingNumber(match[2]); done < total {
				r.notice(schema.CauseRunning, latest, quote(part))
			}
			return
		}
	}
}

// firstParagraph includes the headings above it, and a check's title.
func firstParagraph(post *Post) markup.Parts {
	opening := post.Parts().Opening(12)
	for i := 1; i < len(opening); i++ {
		isTitle := opening[i-1].IsHeading() || i == 1 && post.Kind == Check && post.Run.Title != ""
		if !isTitle && (opening[i].AfterGap || opening[i].IsHeading() || opening[i].Kind == markup.Summary) {
			return opening[:i]
		}
	}
	return opening
}

// AsksToResolve reports whether a post tells a bot to resolve its threads or to approve.
func AsksToResolve(post *Post, bot *schema.Actor) bool {
	if bot == nil || !strings.Contains(post.Body, "@") {
		return false
	}
	words := strings.Fields(strings.ToLower(post.Body))
	for i := 1; i < len(words); i++ {
		mention, isMention := strings.CutPrefix(strings.Trim(words[i-1], "`,:"), "@")
		command := strings.Trim(words[i], "`.,!")
		if mention = BareLogin(mention); isMention && mention != "" && strings.HasPrefix(BareLogin(bot.Login), mention) &&
			(command == "resolve" || command == "approve") {
			return true
		}
	}
	return false
}
