package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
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
		// The first that fits is taken, and the notice of a pause also speaks of the branch.
		{schema.CauseSkipped, "paused", "Set reviews.auto_review.auto_pause_after_reviewed_commits: 0 in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "draft", "Set reviews.auto_review.drafts: true in .coderabbit.yaml.", "Mark the pull request ready, or ask it to review."},
		{schema.CauseSkipped, "branch", "Add the base branch to reviews.auto_review.base_branches in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "incremental", "Set reviews.auto_review.auto_incremental_review: true in .coderabbit.yaml.", ""},
		{schema.CauseSkipped, "auto reviews are disabled", "Set reviews.auto_review.enabled: true in .coderabbit.yaml.", ""},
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
	live: func(post *timeline.Post) markup.Parts {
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

var rabbitRange = regexp.MustCompile(`between ([0-9a-f]{7,40}) and ([0-9a-f]{7,40})\b`)

// rangeIn finds the last line that gives the commits reviewed, and the commit that they end at.
func rangeIn(parts markup.Parts) (markup.Part, string) {
	for _, part := range slices.Backward(parts) {
		if !part.Visible() || !strings.Contains(part.Text, "etween ") {
			continue
		}
		known := part.Opens("reviewing files that changed") || part.Opens("files that changed from the base")
		if !known && !part.Opens("between ") {
			continue
		}
		if match := rabbitRange.FindStringSubmatch(part.Words()); match != nil {
			return part, match[2]
		}
		if known {
			return part, unreadableCommit
		}
	}
	return markup.Part{}, ""
}

// readRabbitCoverage reads the lists of files that a run meant to review, and did not.
func readRabbitCoverage(r *Reading, post *timeline.Post, parts markup.Parts, commit string) {
	for _, part := range parts {
		if !part.Opens("files not reviewed due to moderation") && !part.Opens("files not fully reviewed") || !isTitle(part) {
			continue
		}
		if _, n, counted := splitCount(part.Words()); n > 0 || !counted {
			r.qualm(schema.CausePartial, post, markup.Quote(part), commit)
			return
		}
	}
}
