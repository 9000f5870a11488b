package adjudicator

import (
	"cmp"
	"slices"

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

// settle gives a finding the status of the weightiest thing that happened to it, and of equals the last.
func (h *hearing) settle(f *finding, acks []ack) {
	best := outcome{}
	consider := func(o outcome) {
		if o.weight() >= best.weight() {
			best = o
		}
	}
	consider(h.byResolving(f))
	consider(h.byThumbsDown(f))
	consider(h.byApproval(f))
	for _, answer := range h.answers(f, acks) {
		consider(h.byAnswer(f, answer))
		if post := answer.post; h.isAuthor(post.Author) {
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

func (h *hearing) byApproval(f *finding) outcome {
	thread := f.source.Post
	if f.reviewer.kind != schema.KindPerson || thread.Kind != dialect.Thread {
		return outcome{}
	}
	if last := f.reviewer.lastApproval; last != nil && (last == thread.Review || !last.PostedAt.Before(thread.PostedAt)) {
		return outcome{status: schema.FindingResolved, why: "the reviewer approved with it or after it"}
	}
	return outcome{}
}

func (h *hearing) byResolving(f *finding) outcome {
	post := f.source.Post
	if post.Kind != dialect.Thread || post.Thread.Resolved == nil || !*post.Thread.Resolved {
		return outcome{}
	}
	resolver := post.Thread.ResolvedBy
	// GitHub types every resolver as a user, so here the login alone tells a bot.
	untyped := &schema.Actor{}
	if resolver != nil {
		untyped = &schema.Actor{Login: resolver.Login, ID: resolver.ID}
	}
	byItself := dialect.SameAccount(untyped, post.Author) && !h.isAuthor(resolver)
	switch {
	case byItself && f.source.Settled != "":
		return outcome{} // its stamp decides
	case byItself && !h.wasToldToResolve(post):
		return outcome{status: schema.FindingResolved, why: "the reviewer resolved its thread", byResolving: true}
	case !byItself && !dialect.IsDeleted(resolver) && !h.isBot(untyped) && !dialect.IsDeleted(h.pr.Author) && !h.isAuthor(resolver):
		return outcome{status: schema.FindingResolved, why: resolver.Login + " resolved its thread", byResolving: true}
	}
	who := "the author resolved its thread"
	if byItself {
		who = "the reviewer resolved its thread on the author's command"
	} else if !h.isAuthor(resolver) {
		who = "its thread is resolved, perhaps by the author"
	}
	switch {
	case post.Thread.Outdated && f.source.RepeatedIn == nil:
		o := h.authorsFix(who + ", and its lines have changed")
		o.byResolving = true
		return o
	case h.rules.SelfTriage:
		return outcome{status: schema.FindingResolved, why: who, byResolving: true}
	case post.Thread.Outdated:
		return outcome{status: schema.FindingAuthorResolved, why: who + ", but it was raised again"}
	}
	return outcome{status: schema.FindingAuthorResolved, why: who + ", and its lines have not changed"}
}

// authorsFix is a fix that only the author vouches for.
func (h *hearing) authorsFix(why string) outcome {
	if h.rules.RecheckFixes {
		return outcome{status: schema.FindingAuthorResolved, why: why + "; recheck_fixes needs another's word"}
	}
	return outcome{status: schema.FindingFixed, why: why, onAuthorsWord: true}
}

// wasToldToResolve reports whether the author had a bot resolve its threads after it opened this one.
func (h *hearing) wasToldToResolve(thread *dialect.Post) bool {
	tells := func(post *dialect.Post) bool {
		return h.mayBeAuthor(post.Author) && dialect.AsksToResolve(post, thread.Author)
	}
	if !h.isBot(thread.Author) {
		return false
	}
	key := accountKey(thread.Author)
	last, known := h.toldToResolve[key]
	if !known {
		for _, post := range slices.Concat(h.comments, h.reviews) {
			if post.WrittenAt.After(last) && tells(post) {
				last = post.WrittenAt
			}
		}
		h.toldToResolve[key] = last
	}
	return !last.IsZero() && !last.Before(thread.PostedAt) || slices.ContainsFunc(thread.Replies, tells)
}

// mayBeAuthor holds for any person where the snapshot names no author.
func (h *hearing) mayBeAuthor(actor *schema.Actor) bool {
	return h.isAuthor(actor) || dialect.IsDeleted(h.pr.Author) && !h.isBot(actor)
}

func (h *hearing) byThumbsDown(f *finding) outcome {
	if post := f.source.Post; post.Kind == dialect.Thread && slices.ContainsFunc(post.Reactions, func(reaction schema.Reaction) bool {
		return reaction.Content == schema.ReactionThumbsDown && h.isAuthor(reaction.Actor) && !h.isLater(reaction.At)
	}) {
		return outcome{status: schema.FindingDisputed, why: "the author gave it a thumbs-down"}
	}
	return outcome{}
}
