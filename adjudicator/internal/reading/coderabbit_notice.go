package reading

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var (
	rabbitLimits = []phrase{
		{"rate limit exceeded", schema.CauseRefused},
		{"review limit reached", schema.CauseRefused},
		{"review rate limit", schema.CauseRefused},
		{"you're currently rate limited", schema.CauseRefused},
	}
	rabbitLosses = []phrase{
		{"failed to post review comments", schema.CauseErrored},
		{"github unavailable during review post", schema.CauseErrored},
	}
	// rabbitPhrases come in order of rank: a skip for size is a refusal.
	rabbitPhrases = slices.Concat(rabbitLosses, rabbitLimits, []phrase{
		{"too many files", schema.CauseRefused},
		{"over the limit of", schema.CauseRefused},
		{"max files limit", schema.CauseRefused},
		{"review cancelled", schema.CauseErrored},
		{"review canceled", schema.CauseErrored},
		{"review failed", schema.CauseErrored},
		{"this repository does not receive automatic reviews", schema.CauseSkipped},
		{"review skipped", schema.CauseSkipped},
		{"draft pr not reviewed", schema.CauseSkipped},
		{"reviews paused", schema.CauseSkipped},
		{"review paused", schema.CauseSkipped},
		{"review queued", schema.CauseRunning},
		{"review in progress", schema.CauseRunning},
		{"currently processing new changes", schema.CauseRunning},
	})
)

func opensRabbitNotice(part markup.Part) bool {
	return slices.ContainsFunc(rabbitPhrases, func(p phrase) bool { return part.Opens(p.words) })
}

func losesFindings(parts markup.Parts) bool {
	_, _, lost := classify(parts, rabbitLosses)
	return lost
}

// readRabbitCheck reads the title and the result line. The table of steps below them may say "skipped" of a step.
func readRabbitCheck(r *Reading, check *timeline.Post) {
	opening := slices.DeleteFunc(check.Parts().Opening(2), func(part markup.Part) bool { return part.Cells() != nil })
	if cause, part, ok := classify(opening, rabbitPhrases); ok {
		r.addNotice(Notice{Cause: cause, Post: check, Quote: markup.Quote(part), VoidsRun: losesFindings(opening)})
	}
	if _, part, ok := classify(opening, []phrase{{words: "with incomplete coverage"}}); ok {
		r.qualm(schema.CausePartial, check, markup.Quote(part), "")
	}
}

func isRabbitReply(post *timeline.Post) bool {
	parts := post.Parts()
	return parts.Hides("This is an auto-generated reply") || parts.Hides("CodeRabbit review command invocation")
}

// readRabbitReply takes only a refusal from a reply: on request it will say that anything is approved.
func readRabbitReply(r *Reading, reply *timeline.Post) {
	parts := reply.Parts()
	if at := parts.Index("action not completed"); at >= 0 {
		if _, part, ok := classify(parts[at:].Opening(2), rabbitLimits); ok {
			r.notice(schema.CauseRefused, reply, markup.Quote(part))
			return
		}
	}
	opening := parts.Opening(4)
	if _, _, ofChat := classify(opening, []phrase{{words: "chat messages"}}); ofChat { // chat has a limit of its own
		return
	}
	for _, part := range opening {
		words := part.Words()
		if strings.HasPrefix(strings.TrimLeft(part.Text, "`"), "@") { // it may address the asker first
			_, words, _ = strings.Cut(words, " ")
		}
		if slices.ContainsFunc(rabbitLimits, func(p phrase) bool { return strings.HasPrefix(words, p.words) }) {
			r.notice(schema.CauseRefused, reply, markup.Quote(part))
			return
		}
	}
}

// rabbitNotice is a block that stands above the summary.
type rabbitNotice struct {
	kind  string // from its hidden comment, if it has one
	parts markup.Parts
}

// cutRabbitNotices parts the notices from the rest. A refusal prints a range that ends at the
// very commit that it did not review, so no marker may be looked for in one.
func cutRabbitNotices(parts markup.Parts) (notices []rabbitNotice, rest markup.Parts) {
	rest = make(markup.Parts, 0, len(parts))
	for i := 0; i < len(parts); i++ {
		var notice rabbitNotice
		part := parts[i]
		kind, wrapped := strings.CutPrefix(part.Text, "This is an auto-generated comment: ")
		switch {
		case wrapped && part.Kind == markup.Hidden && !strings.HasPrefix(kind, "summarize"):
			notice = rabbitNotice{strings.TrimSuffix(kind, " by coderabbit.ai"), parts[i+1:].Until(endsRabbitNotice)}
			i += len(notice.parts)
		case part.Quoted && (strings.HasPrefix(part.Text, "[!") || opensRabbitNotice(part)):
			notice.parts = parts[i:].Until(func(next markup.Part) bool { return !next.Quoted })
			i += len(notice.parts) - 1
		case part.IsHeading() && opensRabbitNotice(part):
			notice.parts = parts[i:].Until(endsRabbitNotice)
			i += len(notice.parts) - 1
		default:
			rest = append(rest, part)
			continue
		}
		notices = append(notices, notice)
	}
	return notices, rest
}

func endsRabbitNotice(part markup.Part) bool {
	return part.Kind == markup.Hidden && (strings.Contains(part.Text, "auto-generated comment: ") || slices.Contains([]string{
		"recent_review_start", "recent_review_status_start", "walkthrough_start", "final_review_risk_start",
	}, part.Text))
}

func (n rabbitNotice) read(r *Reading, post *timeline.Post) {
	// A checkbox such as "Trigger review" can stand above the words.
	opening := slices.DeleteFunc(n.parts.Opening(4), func(part markup.Part) bool { return strings.HasPrefix(part.Text, "- [") })
	opening = opening[:min(len(opening), 2)]
	if n.kind == "all tool run failures" {
		r.caveat(post, markup.Quote(opening...))
		return
	}
	if cause := n.cause(opening); cause != "" {
		_, commit := rangeIn(n.parts)
		r.addNotice(Notice{
			Cause: cause, Post: post, Quote: markup.Quote(opening...), Commit: commit,
			VoidsRun: cause == schema.CauseErrored && losesFindings(n.parts.Opening(12)),
		})
	}
}

func (n rabbitNotice) cause(opening markup.Parts) schema.Cause {
	said, _, _ := classify(opening, rabbitPhrases)
	switch n.kind {
	case "rate limited":
		return schema.CauseRefused
	case "review in progress":
		return schema.CauseRunning
	case "failure":
		return schema.CauseErrored
	case "skip review", "review paused":
		if said == schema.CauseRefused {
			return said
		}
		return schema.CauseSkipped
	}
	if !slices.ContainsFunc(opening, opensRabbitNotice) { // a tip may mention any of the phrases
		return ""
	}
	return said
}
