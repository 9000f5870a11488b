package dialect

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var codeRabbit = &Bot{
	Name: "coderabbit", Title: "CodeRabbit",
	Logins: []string{"coderabbitai"}, UserID: 136622811, AppID: 347564,
	Check:    "CodeRabbit",
	Finishes: "A review with `Actionable comments posted`, findings or its status trailer; or, in the summary comment, the hidden coverage marker, or `No actionable comments were generated` with a commit range.",
	Ask:      "@coderabbitai full review",
	Remedies: []Remedy{
		{schema.CauseRefused, "too many files", keepThemSmall, splitIt},
		{schema.CauseRefused, "", "Raise the plan's hourly review limit, or push less often: a push during a limit is dropped, not queued.", "Wait for the time that its notice gives, then ask it to review again."},
		{schema.CauseSkipped, "draft", "Set reviews.auto_review.drafts: true in .coderabbit.yaml.", "Mark the pull request ready, or ask it to review."},
		{schema.CauseSkipped, "branch", "Add the base branch to reviews.auto_review.base_branches in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "incremental", "Set reviews.auto_review.auto_incremental_review: true in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "auto reviews are disabled", "Set reviews.auto_review.enabled: true in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "paused", "Set reviews.auto_review.auto_pause_after_reviewed_commits: 0 in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "bot user", "Give the bot a CodeRabbit seat, or " + exemptTheAuthors, ""},
		{schema.CauseSkipped, "path filter", "Narrow reviews.path_filters in .coderabbit.yaml. " + exemptTheFiles, personReviews},
		{schema.CauseSkipped, "reviewable changes", exemptTheFiles, personReviews},
		{schema.CauseSkipped, "stars", "A repository under 10 stars gets no automatic review: ask for one on each head.", ""},
		{schema.CauseSkipped, "oss repository", "A repository under 10 stars gets no automatic review: ask for one on each head.", ""},
		{schema.CauseSkipped, "free", "The free plan only summarises: change the plan, or set required: false for it.", "Asking again will not help on the free plan. Have a person review it, and make this reviewer optional."},
		{schema.CauseSkipped, "", "Check labels, ignore_title_keywords and ignore_usernames under reviews.auto_review in .coderabbit.yaml.", ""},
		{schema.CauseStale, "", "Keep reviews.auto_review.auto_incremental_review on in .coderabbit.yaml, and make adjudicate a required check so that the merge waits for it.", ""},
	},
	read: readCodeRabbit,
	live: func(post *Post) markup.Parts {
		if isRabbitReply(post) {
			return nil
		}
		_, rest := cutRabbitNotices(post.Parts())
		return rest
	},
}

func readCodeRabbit(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		readRabbitThread(r, thread)
	}
	readRabbitReviews(r, e)
	for _, comment := range e.Comments {
		if isRabbitReply(comment) {
			readRabbitReply(r, comment)
		} else {
			readRabbitSummary(r, comment)
		}
	}
	for _, check := range e.Checks {
		readRabbitCheck(r, check)
	}
}

var (
	rabbitRefusals = []string{"rate limit exceeded", "review limit reached", "review rate limit", "you're currently rate limited"}
	rabbitPhrases  = []phrase{
		{"failed to post review comments", schema.CauseErrored},
		{"github unavailable during review post", schema.CauseErrored},
		{"too many files", schema.CauseRefused},
		{"max files limit", schema.CauseRefused},
		{"rate limit exceeded", schema.CauseRefused},
		{"review limit reached", schema.CauseRefused},
		{"review rate limit", schema.CauseRefused},
		{"review cancelled", schema.CauseErrored},
		{"review failed", schema.CauseErrored},
		{"fewer than 10 stars", schema.CauseSkipped},
		{"review skipped", schema.CauseSkipped},
		{"draft pr not reviewed", schema.CauseSkipped},
		{"reviews paused", schema.CauseSkipped},
		{"review paused", schema.CauseSkipped},
		{"review queued", schema.CauseRunning},
		{"review in progress", schema.CauseRunning},
		{"currently processing new changes", schema.CauseRunning},
	}
	rabbitRange = regexp.MustCompile(`between ([0-9a-f]{7,40}) and ([0-9a-f]{7,40})\b`)
)

func losesFindings(part markup.Part) bool {
	words := part.Words()
	return says(words, "failed to post review comments") || says(words, "github unavailable during review post")
}

// readRabbitCheck reads the title and the result line. The table of steps below them may say "skipped" of a step.
func readRabbitCheck(r *Reading, check *Post) {
	opening := check.Parts().Opening(2)
	if cause, part, ok := classify(opening, rabbitPhrases); ok {
		r.addNotice(Notice{Cause: cause, Post: check, Quote: quote(part), VoidsRun: losesFindings(part)})
	}
	if _, part, ok := classify(opening, []phrase{{words: "with incomplete coverage"}}); ok {
		r.qualm(schema.CausePartial, check, quote(part), "")
	}
}

func isRabbitReply(post *Post) bool {
	parts := post.Parts()
	return parts.Hides("This is an auto-generated reply") || parts.Hides("CodeRabbit review command invocation")
}

// readRabbitReply takes only a refusal from a reply: on request it will say that anything is approved.
func readRabbitReply(r *Reading, reply *Post) {
	for _, part := range reply.Parts().Opening(4) {
		if slices.ContainsFunc(rabbitRefusals, part.Opens) || says(part.Words(), "you're currently rate limited") {
			r.notice(schema.CauseRefused, reply, quote(part))
			return
		}
	}
}

// rabbitNotice is a block that stands above the summary.
type rabbitNotice struct {
	kind  string // from its hidden comment; empty for a bare callout
	parts markup.Parts
}

// cutRabbitNotices parts the notices from the rest. A refusal prints a range that ends at the
// very commit that it did not review, so no marker may be looked for in one.
func cutRabbitNotices(parts markup.Parts) (notices []rabbitNotice, rest markup.Parts) {
	rest = make(markup.Parts, 0, len(parts))
	for i := 0; i < len(parts); i++ {
		var notice rabbitNotice
		kind, wrapped := strings.CutPrefix(parts[i].Text, "This is an auto-generated comment: ")
		switch {
		case wrapped && parts[i].Kind == markup.Hidden && !strings.HasPrefix(kind, "summarize"):
			notice = rabbitNotice{strings.TrimSuffix(kind, " by coderabbit.ai"), parts[i+1:].Until(endsRabbitNotice)}
			i += len(notice.parts)
		case parts[i].Quoted && strings.HasPrefix(parts[i].Text, "[!"):
			notice.parts = parts[i:].Until(func(part markup.Part) bool { return !part.Quoted })
			i += len(notice.parts) - 1
		default:
			rest = append(rest, parts[i])
			continue
		}
		notices = append(notices, notice)
	}
	return notices, rest
}

func endsRabbitNotice(part markup.Part) bool {
	return part.Kind == markup.Hidden && (strings.Contains(part.Text, "auto-generated comment: ") ||
		part.Text == "recent_review_start" || part.Text == "walkthrough_start")
}

func (n rabbitNotice) read(r *Reading, post *Post) {
	opening := n.parts.Opening(2)
	cause, _, _ := classify(opening, rabbitPhrases)
	switch n.kind {
	case "all tool run failures":
		r.caveat(post, quote(opening...))
		return
	case "rate limited":
		cause = schema.CauseRefused
	case "review in progress":
		cause = schema.CauseRunning
	case "failure":
		cause = schema.CauseErrored
	case "skip review", "review paused":
		if cause != schema.CauseRefused {
			cause = schema.CauseSkipped
		}
	}
	if cause != "" {
		_, commit := rangeIn(n.parts)
		r.addNotice(Notice{
			Cause: cause, Post: post, Quote: quote(opening...), Commit: commit,
			VoidsRun: cause == schema.CauseErrored && slices.ContainsFunc(n.parts, losesFindings),
		})
	}
}

// rangeIn finds the last line that gives the commits reviewed, and the commit that they end at.
func rangeIn(parts markup.Parts) (markup.Part, string) {
	for _, part := range slices.Backward(parts) {
		if part.Opens("reviewing files that changed") || part.Opens("files that changed from the base") {
			if match := rabbitRange.FindStringSubmatch(part.Words()); match != nil {
				return part, match[2]
			}
			return part, unreadableCommit
		}
	}
	return markup.Part{}, ""
}

func readRabbitCoverage(r *Reading, post *Post, parts markup.Parts, commit string) {
	for _, title := range []string{"files not reviewed due to moderation", "files not fully reviewed"} {
		if part, ok := parts.Find(title); ok {
			r.qualm(schema.CausePartial, post, quote(part), commit)
		}
	}
}
