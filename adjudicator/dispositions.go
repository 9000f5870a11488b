package adjudicator

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// ack is an answer with the hidden marker of one revision of a finding.
type ack struct {
	answer
	revision string
}

var ackForm = regexp.MustCompile(`^adjudicate:ack id=(\w+) revision=(\w+)$`)

// findAcks finds the hidden markers, by the id of their finding. One in a quote or in code is none.
func (h *hearing) findAcks() map[string][]ack {
	posts := slices.Concat(h.comments, h.reviews)
	for _, thread := range h.threads {
		posts = append(posts, thread.Replies...)
	}
	acks := map[string][]ack{}
	for _, post := range posts {
		hasNoSay := dialect.IsBot(post.Author) && !h.isAuthor(post.Author)
		if hasNoSay || !strings.Contains(post.Body, ackMarkerPrefix) {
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
	post *dialect.Post
	disposition
	// lapsed is true where it was given to an earlier text of the finding.
	lapsed bool
}

// answers lists the answers to a finding, oldest first. One that gives no disposition is listed too.
func (f *finding) answers(acks []ack) []answer {
	var answers []answer
	for _, a := range acks {
		a.lapsed = a.revision != f.Revision
		answers = append(answers, a.answer)
	}
	if thread := f.source.Post; len(thread.Replies) > 0 {
		changed := f.changedAt()
		for _, reply := range thread.Replies {
			if !strings.Contains(reply.Body, ackMarkerPrefix) {
				lapsed := changed.After(thread.PostedAt) && changed.After(reply.PostedAt)
				answers = append(answers, answer{reply, dispositionIn(reply), lapsed})
			}
		}
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return oldestFirst(a.post, b.post) })
	return answers
}

// disposition is what the first line of an answer decides.
type disposition struct {
	status schema.FindingStatus
	// argument is the commit, the id of the original, or the reason as a reader sees it.
	argument string
	// said quotes it, with who wrote it.
	said string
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
	status, argument := commandIn(line)
	if status == "" {
		return disposition{}
	}
	return disposition{status, argument, loginOf(post.Author) + ` wrote "` + markup.Clip(markup.Plain(line), 160) + `"`}
}

func commandIn(line string) (status schema.FindingStatus, argument string) {
	command, rest := line, ""
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		command, rest = line[:i], strings.TrimSpace(line[i:])
	}
	switch strings.TrimSuffix(strings.ToLower(command), ":") {
	case "/fixed":
		return schema.FindingFixed, commitIn(strings.TrimPrefix(markup.Plain(rest), "in "))
	case "/wontfix":
		return schema.FindingWontfix, markup.Plain(rest)
	case "/false-positive":
		return schema.FindingFalsePositive, markup.Plain(rest)
	case "/duplicate":
		id, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(markup.Plain(rest)), "of "), " ")
		return schema.FindingDuplicate, strings.TrimRight(id, ".,:;")
	case "/dispute":
		return schema.FindingDisputed, markup.Plain(rest)
	}
	if part := (markup.Part{Text: line}); !part.Opens("fixed in ") && !part.Opens("addressed in ") {
		return "", "" // most replies end here, before their whole line is put into plain words
	}
	if match := fixedIn.FindStringSubmatch(markup.Words(line)); match != nil && commitIn(match[1]) != "" {
		return schema.FindingFixed, commitIn(match[1])
	}
	return "", ""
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
	if a.status == "" {
		return outcome{}
	}
	if why := h.whyVoid(f, a); why != "" {
		return outcome{status: schema.FindingOpen, why: a.said + ", but " + why}
	}
	switch byAuthor := h.mayBeAuthor(a.post.Author); {
	case byAuthor && a.status == schema.FindingFixed:
		return h.authorsFix(a.said)
	case byAuthor && !h.rules.SelfTriage:
		return outcome{status: schema.FindingDisputed, why: a.said}
	case a.status == schema.FindingDuplicate:
		return outcome{status: a.status, why: a.said, original: a.argument}
	}
	return outcome{status: a.status, why: a.said}
}

// whyVoid says why a disposition is none. The text is empty where it counts.
func (h *hearing) whyVoid(f *finding, a answer) string {
	switch {
	case !h.isAuthor(a.post.Author) && !h.isMaintainer(a.post):
		return "is neither the author nor a person with write access"
	case a.argument == "":
		return "gave no reason, commit or id"
	case a.lapsed:
		return "the finding has changed since"
	case a.status == schema.FindingFixed:
		return h.whyNotFixedBy(f, a.argument)
	}
	return ""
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
