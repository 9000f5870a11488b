package adjudicator

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// outcome is what one thing that happened makes of a finding.
type outcome struct {
	status schema.FindingStatus
	why    string

	original      string
	onAuthorsWord bool
	byResolving   bool
}

// weight lets a settling outcome outrank the others, and another person's word the author's.
func (o outcome) weight() int {
	switch {
	case o.status == "":
		return 0
	case o.status == schema.FindingOpen:
		return 1
	case o.status == schema.FindingAuthorResolved:
		return 2
	case o.status == schema.FindingDisputed:
		return 3
	case o.status == schema.FindingDuplicate: // it settles nothing by itself
		return 4
	case o.onAuthorsWord:
		return 5
	}
	return 6
}

// triage holds what people have said of the findings outside their threads.
type triage struct {
	*hearing
	// acks is by the id of the finding.
	acks map[string][]ack
	// toldToResolve holds when the author last told a bot to resolve its threads, by the mention.
	toldToResolve map[string]time.Time
}

func (h *hearing) newTriage() triage {
	t := triage{hearing: h, acks: h.findAcks(), toldToResolve: map[string]time.Time{}}
	for _, post := range slices.Concat(h.comments, h.reviews) {
		for _, mention := range h.tellsToResolve(post) {
			t.toldToResolve[mention] = latest(t.toldToResolve[mention], post.WrittenAt)
		}
	}
	return t
}

// settle gives a finding the status of the weightiest thing that happened to it, and of equals the last.
func (t triage) settle(f *finding) {
	best := outcome{}
	consider := func(o outcome) {
		if o.weight() >= best.weight() {
			best = o
		}
	}
	consider(t.byResolving(f))
	consider(t.byThumbsDown(f))
	consider(byApproval(f))
	for _, answer := range f.answers(t.acks[f.ID]) {
		consider(t.byAnswer(f, answer))
		if post := answer.post; t.isAuthor(post.Author) {
			f.Response = &schema.Response{By: post.Author.Login, At: post.PostedAt.UTC(), Text: post.Body, URL: post.URL}
		}
	}
	consider(byReviewer(f))
	f.Status, f.Why = cmp.Or(best.status, schema.FindingOpen), best.why
	f.original, f.onAuthorsWord, f.byResolving = best.original, best.onAuthorsWord, best.byResolving
}

const raisedAgain = "it was raised again after it was called fixed"

func byReviewer(f *finding) outcome {
	source := f.source
	switch {
	case source.Settled == "":
		return outcome{}
	case source.Settled != schema.FindingFixed:
		return outcome{status: source.Settled, why: "the reviewer withdrew it"}
	case source.RepeatedIn != nil && !source.SettledIn.WrittenAt.After(source.RepeatedIn.PostedAt):
		return outcome{status: schema.FindingOpen, why: raisedAgain}
	}
	return outcome{status: schema.FindingFixed, why: "the reviewer marked it addressed"}
}

func byApproval(f *finding) outcome {
	thread := f.source.Post
	if f.reviewer.kind != schema.KindPerson || thread.Kind != dialect.Thread {
		return outcome{}
	}
	if last := f.reviewer.lastApproval; last != nil && (last == thread.Review || !last.PostedAt.Before(thread.PostedAt)) {
		return outcome{status: schema.FindingResolved, why: "the reviewer approved with it or after it"}
	}
	return outcome{}
}

// authorsFix is a fix that only the author vouches for.
func (h *hearing) authorsFix(why string) outcome {
	if h.rules.RecheckFixes {
		return outcome{status: schema.FindingAuthorResolved, why: why + "; recheck_fixes needs another's word"}
	}
	return outcome{status: schema.FindingFixed, why: why, onAuthorsWord: true}
}

func (h *hearing) byThumbsDown(f *finding) outcome {
	if post := f.source.Post; post.Kind == dialect.Thread && slices.ContainsFunc(post.Reactions, func(reaction schema.Reaction) bool {
		return reaction.Content == schema.ReactionThumbsDown && h.isAuthor(reaction.Actor) && !h.isLater(reaction.At)
	}) {
		return outcome{status: schema.FindingDisputed, why: "the author gave it a thumbs-down"}
	}
	return outcome{}
}
