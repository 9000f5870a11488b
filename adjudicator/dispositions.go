package adjudicator

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// ack is a post with the hidden marker of one revision of a finding.
type ack struct {
	post     *dialect.Post
	revision string
}

var ackForm = regexp.MustCompile(`^adjudicate:ack id=(\w+) revision=(\w+)$`)

// acks finds the hidden markers, by the id of their finding. One in a quote or in code is none.
func (h *hearing) acks() map[string][]ack {
	posts := slices.Concat(h.comments, h.reviews)
	for _, thread := range h.threads {
		posts = append(posts, thread.Replies...)
	}
	acks := map[string][]ack{}
	for _, post := range posts {
		if !strings.Contains(post.Body, ackMarkerPrefix) {
			continue
		}
		for _, part := range post.Parts() {
			if match := ackForm.FindStringSubmatch(part.Text); match != nil && part.Kind == markup.Hidden && !part.Quoted {
				acks[match[1]] = append(acks[match[1]], ack{post, match[2]})
			}
		}
	}
	return acks
}

// answer is a post that is about a finding.
type answer struct {
	post *dialect.Post
	// lapsed is true where it was given to an earlier text of the finding.
	lapsed bool
}

func (h *hearing) answers(f *finding, acks []ack) []answer {
	var answers []answer
	for _, a := range acks {
		answers = append(answers, answer{a.post, a.revision != f.Revision})
	}
	if replies := f.source.Post.Replies; len(replies) > 0 {
		changed := f.changedAt()
		for _, reply := range replies {
			if !strings.Contains(reply.Body, ackMarkerPrefix) {
				answers = append(answers, answer{reply, reply.PostedAt.Before(changed) && changed.After(f.source.Post.PostedAt)})
			}
		}
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return oldestFirst(a.post, b.post) })
	return answers
}

// disposition is what the first line of an answer decides.
type disposition struct {
	status schema.FindingStatus
	// argument is the commit, the id of the original, or the reason.
	argument string
}

var (
	fixedIn = regexp.MustCompile(`^(?:fixed|addressed) in (?:commit )?(\S+)`)
	hexWord = regexp.MustCompile(`(?:^|/commits?/)([0-9a-f]{7,40})(?:$|[^0-9a-z])`)
)

func dispositionIn(post *dialect.Post) disposition {
	line := strings.TrimSpace(firstLine(strings.TrimSpace(post.Body)))
	if strings.HasPrefix(line, ">") || post.Foreign || post.Doubt == dialect.Lost {
		return disposition{}
	}
	command, argument := line, ""
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		command, argument = line[:i], strings.TrimSpace(line[i:])
	}
	switch strings.TrimSuffix(strings.ToLower(command), ":") {
	case "/fixed":
		return disposition{schema.FindingFixed, commitIn(strings.TrimPrefix(markup.Plain(argument), "in "))}
	case "/wontfix":
		return disposition{schema.FindingWontfix, argument}
	case "/false-positive":
		return disposition{schema.FindingFalsePositive, argument}
	case "/duplicate":
		id, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(markup.Plain(argument)), "of "), " ")
		return disposition{schema.FindingDuplicate, strings.TrimRight(id, ".,:;")}
	case "/dispute":
		return disposition{schema.FindingDisputed, argument}
	}
	if match := fixedIn.FindStringSubmatch(markup.Words(line)); match != nil && commitIn(match[1]) != "" {
		return disposition{schema.FindingFixed, commitIn(match[1])}
	}
	return disposition{}
}

// commitIn reads the commit that a text opens with, bare or as a link.
func commitIn(text string) string {
	word, _, _ := strings.Cut(strings.ToLower(text), " ")
	if match := hexWord.FindStringSubmatch(word); match != nil {
		return match[1]
	}
	return ""
}

func (h *hearing) byAnswer(f *finding, a answer) outcome {
	d := dispositionIn(a.post)
	if d.status == "" {
		return outcome{}
	}
	said := loginOf(a.post.Author) + ` wrote "` + markup.Clip(markup.Plain(firstLine(strings.TrimSpace(a.post.Body))), 160) + `"`
	void := func(why string) outcome { return outcome{status: schema.FindingOpen, why: said + ", but " + why} }
	access, byAuthor := h.access.of(a.post), h.mayBeAuthor(a.post.Author)
	switch {
	case !h.isAuthor(a.post.Author) && (h.isBot(a.post.Author) || dialect.IsDeleted(a.post.Author) || access != accessGranted):
		return void("is neither the author nor a person with write access")
	case d.argument == "" || d.status != schema.FindingFixed && markup.Plain(d.argument) == "":
		return void("gave no reason, commit or id")
	case a.lapsed:
		return void("the finding has changed since")
	case d.status == schema.FindingFixed:
		if why := h.whyNotFixedBy(f, d.argument); why != "" {
			return void(why)
		} else if byAuthor {
			return h.authorsFix(said)
		}
	case byAuthor && !h.rules.SelfTriage:
		return outcome{status: schema.FindingDisputed, why: said}
	case d.status == schema.FindingDuplicate:
		return outcome{status: d.status, why: said, original: d.argument}
	}
	return outcome{status: d.status, why: said}
}

func (h *hearing) whyNotFixedBy(f *finding, digits string) string {
	commit := h.commits.resolve(digits)
	if !h.isLaterCommit(commit, f.Commit, f.firstStatedAt()) {
		if !h.isComplete(schema.SurfaceCommits) {
			return "the snapshot lacks the commits to check that against"
		}
		return "that is no commit of the pull request later than the finding's"
	}
	if again := f.source.RepeatedIn; again != nil && !h.isLaterCommit(commit, again.Commit, again.PostedAt) {
		return raisedAgain
	}
	return ""
}
