package findings

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/prose"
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
		given := answer{post: post, disposition: dispositionIn(post, true)}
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
	// void says why its disposition is none.
	void fact.Kind
}

// answers lists the answers to a finding, oldest first. One that gives no disposition is listed too.
func (t *triage) answers(f *Finding) []answer {
	var answers []answer
	for _, a := range t.acks[f.ID] {
		a.lapsed = !f.hasRevision(a.revision)
		answers = append(answers, a.answer)
	}
	if thread := f.Source.Post; len(thread.Replies) > 0 {
		changed := f.changedAt()
		for _, reply := range thread.Replies {
			if strings.Contains(reply.Body, timeline.AckMarkerPrefix) {
				continue
			}
			a := answer{post: reply, lapsed: changed.After(thread.PostedAt) && changed.After(reply.PostedAt)}
			a.disposition = dispositionIn(reply, t.accounts.IsAuthor(reply.Author) || t.accounts.IsMaintainer(reply.Author))
			if !t.mayAnswer(f, reply.Author) {
				a.disposition = withoutFaultFinding(a.disposition, reply)
			}
			answers = append(answers, a)
		}
	}
	for i := range answers {
		answers[i].void = t.whyVoid(f, answers[i])
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return timeline.OldestFirst(a.post, b.post) })
	return answers
}

// mayAnswer reports whether an account is the author or, where the snapshot names none, any person but the finder.
func (t *triage) mayAnswer(f *Finding, who *account.Account) bool {
	return t.accounts.IsAuthor(who) || t.accounts.MayBeAuthor(who) && !f.isFinder(who)
}

// at is when the answer first said what it says, so that an edit cannot slip a decision in before an approval.
func (a answer) at() time.Time {
	if len(a.post.Revisions) == 0 {
		return a.post.WrittenAt
	}
	return a.post.FirstHeld(firstLine(strings.TrimSpace(a.post.Body)))
}

func (a answer) words() prose.Reply { return prose.Read(a.post.Parts()) }

// agrees reports whether an answer is its writer's own word of agreement with the author.
func (t *triage) agrees(a answer) bool {
	return a.post.IsOwnWord() && a.words().AgreesWith(account.BareLogin(t.then.Author.Name()))
}

func (a answer) response() *schema.Response {
	return &schema.Response{By: cmp.Or(a.post.Author.Name(), account.Ghost), At: a.post.PostedAt.UTC(), Text: a.post.Body, URL: a.post.URL}
}

// outcome is what the disposition says.
func (a answer) outcome() outcome {
	o := becomes(a.status, a.said)
	if a.status == schema.FindingDuplicate {
		o.original = a.argument
	}
	return o
}

func (t *triage) byAnswer(f *Finding, a answer) outcome {
	byAuthor := t.accounts.MayBeAuthor(a.post.Author)
	o := a.outcome()
	switch {
	case a.status == "":
		return outcome{}
	case a.void != fact.None:
		return outcome{status: schema.FindingOpen, because: []fact.Fact{a.said, fact.Of(a.void)}, pushedAway: a.void == fact.ButPushedAway}
	case byAuthor && a.status == schema.FindingFixed:
		return t.authorsFix(a.said)
	case byAuthor && !t.policy.SelfTriageFor(f.finder.Entry):
		o = becomes(schema.FindingDisputed, a.said)
	}
	o.byAuthor = byAuthor
	return o
}

// whyVoid says why a disposition is none.
func (t *triage) whyVoid(f *Finding, a answer) fact.Kind {
	isFindersDispute := a.status == schema.FindingDisputed && f.isFinder(a.post.Author)
	switch {
	case a.status == "":
	case !t.accounts.IsAuthor(a.post.Author) && !t.accounts.IsMaintainer(a.post.Author) && !isFindersDispute:
		return fact.ButNoSay
	case a.argument == "":
		return fact.ButNoArgument
	case a.lapsed:
		return fact.ButFindingChanged
	case a.status == schema.FindingFixed:
		return t.whyNotFixedBy(f, a.argument, a.at())
	}
	return fact.None
}
