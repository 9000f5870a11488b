package findings

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// ack is an answer with the hidden marker of one revision of a finding.
type ack struct {
	answer
	revision string
}

var ackForm = regexp.MustCompile(`^adjudicate:ack id=(\w+) revision=(\w+)$`)

// findAcks finds the hidden markers, by the id of their finding. One in a quote or in code is none.
func (t *triage) findAcks() map[string][]ack {
	posts := slices.Concat(t.then.Comments, t.then.Reviews)
	for _, thread := range t.then.Threads {
		posts = append(posts, thread.Replies...)
	}
	acks := map[string][]ack{}
	for _, post := range posts {
		hasNoSay := post.Author.IsBot() && !t.accounts.IsAuthor(post.Author)
		if hasNoSay || !strings.Contains(post.Body, timeline.AckMarkerPrefix) {
			continue
		}
		given := answer{post: post, disposition: dispositionIn(post)}
		for _, part := range post.Parts() {
			if match := ackForm.FindStringSubmatch(part.Text); match != nil && part.Kind == markup.Hidden && !part.Quoted {
				acks[match[1]] = append(acks[match[1]], ack{given, match[2]})
			}
		}
	}
	return acks
}

// answer is a post that is about a finding.
type answer struct {
	post *timeline.Post
	disposition
	// lapsed is true where it was given to an earlier text of the finding.
	lapsed bool
}

// answers lists the answers to a finding, oldest first. One that gives no disposition is listed too.
func (f *Finding) answers(acks []ack) []answer {
	var answers []answer
	for _, a := range acks {
		a.lapsed = a.revision != f.Revision
		answers = append(answers, a.answer)
	}
	if thread := f.Source.Post; len(thread.Replies) > 0 {
		changed := f.changedAt()
		for _, reply := range thread.Replies {
			if !strings.Contains(reply.Body, timeline.AckMarkerPrefix) {
				lapsed := changed.After(thread.PostedAt) && changed.After(reply.PostedAt)
				answers = append(answers, answer{reply, dispositionIn(reply), lapsed})
			}
		}
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return timeline.OldestFirst(a.post, b.post) })
	return answers
}

func (t *triage) byAnswer(f *Finding, a answer) outcome {
	if a.status == "" {
		return outcome{}
	}
	void, byAuthor := t.whyVoid(f, a), t.accounts.MayBeAuthor(a.post.Author)
	switch {
	case void != fact.None:
		return becomes(schema.FindingOpen, a.said, fact.Of(void))
	case byAuthor && a.status == schema.FindingFixed:
		return t.authorsFix(a.said)
	case byAuthor && !t.policy.SelfTriage:
		return becomes(schema.FindingDisputed, a.said)
	case a.status == schema.FindingDuplicate:
		return outcome{status: a.status, because: []fact.Fact{a.said}, original: a.argument}
	}
	return becomes(a.status, a.said)
}

// whyVoid says why a disposition is none.
func (t *triage) whyVoid(f *Finding, a answer) fact.Kind {
	switch {
	case !t.accounts.IsAuthor(a.post.Author) && !t.accounts.IsMaintainer(a.post.Author):
		return fact.ButNoSay
	case a.argument == "":
		return fact.ButNoArgument
	case a.lapsed:
		return fact.ButFindingChanged
	case a.status == schema.FindingFixed:
		return t.whyNotFixedBy(f, a.argument)
	}
	return fact.None
}

func (t *triage) whyNotFixedBy(f *Finding, digits string) fact.Kind {
	commit, again := t.then.Commits.Resolve(digits), f.Source.RepeatedIn
	isLater := t.then.IsLaterCommit(commit, f.Commit, f.firstStatedAt())
	switch {
	case !isLater && !t.then.IsComplete(schema.SurfaceCommits):
		return fact.ButCommitsMissing
	case !isLater:
		return fact.ButNoLaterCommit
	case again != nil && !t.then.IsLaterCommit(commit, again.Commit, again.PostedAt):
		return fact.ButRaisedAgainAfterFix
	}
	return fact.None
}
