package reading

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var codex = &Bot{
	Name: "codex", Title: "Codex",
	Logins: []string{"chatgpt-codex-connector"}, UserID: 199175422, AppID: 1144995,
	Finishes: "A completed code review in its summary comment; a review headed `Codex Review`; the comment `Didn't find any major issues`; or, with no summary, a thumbs-up. Its security review gives findings and no marker.",
	Ask:      "@codex review",
	Remedies: []Remedy{
		{schema.CauseRefused, "", "Raise the Codex usage limit for code reviews, or add credits.", ""},
		{schema.CauseSkipped, "", "Create the Codex environment for the repository, or connect the author's account.", "Set Codex up as its notice says, then ask it to review."},
		{schema.CauseStale, "", "Codex may not review later pushes unasked: ask after the last one, and make adjudicate a required check.", ""},
	},
	read: readCodex,
}

func readCodex(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		f := r.addThread(thread, openingLabel(thread), "")
		r.alias(titleKey(f.Path, f.Title), f)
	}
	var summaries []*timeline.Post
	for _, post := range e.Messages() {
		readCodexBadges(r, post)
		if isCodexSummary(post.Parts()) {
			summaries = append(summaries, post)
		} else {
			readCodexMessage(r, post)
		}
	}
	// A run that was refused shows as failed in the summary.
	refused := slices.ContainsFunc(r.Notices, func(notice Notice) bool {
		return notice.Cause == schema.CauseRefused && !notice.Post.WrittenAt.Before(e.HeadPushedAt)
	})
	for _, summary := range summaries {
		readCodexSummary(r, summary, refused)
	}
	readCodexReactions(r, e, len(summaries) > 0)
}

func readCodexMessage(r *Reading, post *timeline.Post) {
	opening := post.Parts().Opening(2)
	if len(opening) == 0 {
		return
	}
	first := opening[0]
	words := first.Words()
	headed := words == "codex review" || strings.HasPrefix(words, "codex review ·")
	said := first
	if headed {
		said = opening[len(opening)-1]
	}
	switch cause := codexNotice(said); {
	case isOfCodexSecurity(first):
		r.know(post)
		r.Present = true
	case cause != "" && len(post.Threads) == 0:
		r.notice(cause, post, markup.Quote(said))
	case first.Quoted: // the report of a cloud task may quote a verdict
	case first.Opens("codex review: didn't find any major issues"), headed && post.Kind == timeline.Review:
		r.mark(post, first, codexCommit(post.Parts(), first))
	}
}

func codexCommit(parts markup.Parts, verdict markup.Part) string {
	const phrase = "reviewed commit"
	if line, ok := ownLine(parts, phrase); ok {
		return commitAfter(line, phrase)
	}
	if says(verdict.Words(), phrase) {
		return commitAfter(verdict, phrase)
	}
	return ""
}

func codexNotice(line markup.Part) schema.Cause {
	opens := func(phrases ...string) bool { return slices.ContainsFunc(phrases, line.Opens) }
	switch {
	case opens("you have reached", "you've reached", "codex usage", "the account paying") && says(line.Words(), "usage limit"):
		return schema.CauseRefused
	case opens("codex review: something went wrong", "something went wrong"):
		return schema.CauseErrored
	case opens("to use codex here"):
		return schema.CauseSkipped
	}
	return ""
}

// isOfCodexSecurity knows the messages of the security review, which neither give a marker nor withhold one.
func isOfCodexSecurity(first markup.Part) bool {
	if first.Opens("codex security review") || first.Opens("security review") {
		return true
	}
	sentence, _, _ := strings.Cut(first.Words(), ". ")
	return codexNotice(first) == schema.CauseRefused && says(sentence, "security review") && !says(sentence, "code review")
}

func readCodexReactions(r *Reading, e *Evidence, hasSummary bool) {
	thumbs := slices.DeleteFunc(slices.Clone(e.Reactions), func(reaction *timeline.Post) bool { return reaction.Body == string(schema.ReactionEyes) })
	last := lastWritten(e.Messages(), e.Threads, thumbs)
	for _, reaction := range e.Reactions {
		asksForCode, asksForAny := true, true
		if reaction.On != nil {
			asked := strings.Join(strings.Fields(strings.ToLower(reaction.On.Body)), " ")
			asksForCode = strings.Contains(asked, "@codex review")
			asksForAny = asksForCode || strings.Contains(asked, "@codex security review")
		}
		switch schema.ReactionContent(reaction.Body) {
		case schema.ReactionThumbsUp:
			if asksForCode && !hasSummary {
				r.addMarker(Marker{Post: reaction, Quote: "A thumbs-up reaction"})
			}
		case schema.ReactionEyes:
			if asksForAny && (reaction.WrittenAt.IsZero() || reaction.WrittenAt.After(last)) {
				r.notice(schema.CauseRunning, reaction, "An eyes reaction")
			}
		default:
		}
	}
}
