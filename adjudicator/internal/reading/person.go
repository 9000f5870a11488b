package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/adjudicator/internal/prose"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// ReadPerson reads a person: an approval is the marker, and each thread that is no praise a finding.
// With a say, a review or comment that opens with a grave label is a finding too.
func ReadPerson(e *Evidence, hasSay bool) *Reading {
	r := newReader(notBuiltIn, e)
	for _, thread := range e.Threads {
		if !isPraise(thread) {
			r.AddThread(thread, personsLabel(thread), "")
		}
	}
	if hasSay {
		r.readLabelledMessages(e.Messages())
	}
	r.readRefusals(e)
	r.readPolicy(e)
	r.readApproval(e)
	r.readApprovalComments(e)
	return r.Reading
}

var leadingMentions = regexp.MustCompile(`^(?:@[\w/-]+[,:]? +)+`)

// personsLabel passes over the mentions with which a person says whom a remark is for.
func personsLabel(post *timeline.Post) schema.Severity {
	line := ownFirstLine(post.Parts())
	return Label(line[len(leadingMentions.FindString(line)):])
}

// isPraise trusts no words that another account wrote in, or that may have been others at the merge.
func isPraise(thread *timeline.Post) bool {
	if !thread.IsOwnWord() || asksLater(thread) {
		return false
	}
	first := thread.Parts().First()
	return !first.Quoted && first.Opens("praise:") || prose.IsPraise(thread.Body)
}

func asksLater(thread *timeline.Post) bool {
	return slices.ContainsFunc(thread.OwnReplies, func(reply *timeline.Post) bool { return prose.Read(reply.Parts()).Asks() })
}

func (r *Reader) readLabelledMessages(messages []*timeline.Post) {
	for _, post := range messages {
		if post.IsEmpty() {
			continue
		}
		if severity := personsLabel(post); severity.AtLeast(schema.SeverityMajor) {
			r.Add(&Finding{
				Key: "message:" + cmp.Or(anchorOf(post.URL), post.ID), Post: post, Severity: severity,
				Title: post.Parts().First().Plain(), Place: BodyPlace(post), Text: post.Body,
			})
		}
	}
}

// anchorOf is the end of a post's address, which every source shares although their ids differ.
func anchorOf(url string) string {
	_, anchor, _ := strings.Cut(url, "#")
	return anchor
}

// readApprovalComments marks each line in the team's own form of approval. A later request for changes replaces it.
func (r *Reader) readApprovalComments(e *Evidence) {
	if e.ApprovalComment == nil {
		return
	}
	var objectedAt time.Time
	for _, review := range e.Reviews {
		if review.State == schema.ReviewChangesRequested || review.State == schema.ReviewDismissed {
			objectedAt = order.Latest(objectedAt, review.PostedAt)
		}
	}
	for _, post := range e.Messages() {
		line, commit, found := markerLine(e.ApprovalComment, e.Head, post.Parts().WithoutQuotes())
		if found && post.State != schema.ReviewApproved && post.FirstHeld(line).After(objectedAt) {
			r.AddMarker(Marker{Post: post, Quote: quoteLine(line), Proof: line, Commit: cmp.Or(commit, UnreadableCommit)})
		}
	}
}
