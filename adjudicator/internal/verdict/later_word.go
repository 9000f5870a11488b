package verdict

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// laterWord holds a reviewer of the team's own to its latest word on the head: a marker does not outlast words that are not understood.
func (j judge) laterWord(r *Reviewer) []Reason {
	if r.Kind != schema.KindOwn || !r.Entry.HasMarker() || len(r.Markers) == 0 {
		return nil
	}
	unknown := slices.DeleteFunc(j.unrecognized(r), func(review *timeline.Post) bool {
		return review.IsEmpty() || review.State == schema.ReviewApproved
	})
	for _, comment := range r.Evidence.Comments {
		// Every workflow comments under the one account.
		if !r.Reading.Knows(comment) && comment.Doubt != timeline.Lost && !comment.Author.IsActions() && j.namesJudged(r, comment) {
			unknown = append(unknown, comment)
		}
	}
	for _, post := range slices.Backward(unknown) {
		if post.SaidAt().IsZero() || post.SaidAt().After(r.MarkedAt()) {
			return []Reason{reasonIn(post, schema.CauseUnrecognized, fact.Of(fact.LaterWordWithoutMarker), post.Quote())}
		}
	}
	return nil
}

func (j judge) namesJudged(r *Reviewer, post *timeline.Post) bool {
	isApart := func(r rune) bool { return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }
	for line := range post.Parts().Lines() {
		for word := range strings.FieldsFuncSeq(line, isApart) {
			if timeline.IsCommit(word) && (strings.HasPrefix(j.then.Head, strings.ToLower(word)) || j.isJudged(r, j.then.Commits.Resolve(word))) {
				return true
			}
		}
	}
	return false
}
