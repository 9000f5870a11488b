package verdict

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

const overrideCommand = "/merge-anyway"

// override finds the last decision to merge the head anyway. One that was given by the merge comes before a later one.
func (j judge) override() *schema.Override {
	if found := j.overrideIn(j.then.Comments); found != nil || !j.then.Rewound {
		return found
	}
	mayHoldOne := func(comment schema.Comment) bool { return isOverride(comment.Body) }
	if !slices.ContainsFunc(j.then.Snapshot.Comments, mayHoldOne) {
		return nil
	}
	return j.overrideIn(j.then.Today().Comments)
}

func isOverride(body string) bool {
	body = strings.TrimSpace(body)
	return strings.EqualFold(body[:min(len(body), len(overrideCommand))], overrideCommand)
}

func (j judge) overrideIn(comments []*timeline.Post) *schema.Override {
	for _, post := range slices.Backward(comments) {
		if !isOverride(post.Body) || !j.mayOverride(post) {
			continue
		}
		line, _, _ := strings.Cut(strings.TrimSpace(post.Body), "\n")
		words := strings.Fields(line)
		if len(words) < 3 || !strings.EqualFold(words[0], overrideCommand) || !j.then.NamesHead(strings.Trim(words[1], "`:,")) {
			continue
		}
		reason, at := strings.TrimLeft(strings.Join(words[2:], " "), "-–—: "), post.FirstHeld(strings.TrimSpace(line))
		if markup.Plain(reason) != "" {
			return &schema.Override{By: post.Author.Login, At: at.UTC(), Reason: reason, URL: post.URL, Late: j.then.IsLater(at)}
		}
	}
	return nil
}

// mayOverride reports whether a comment is a maintainer's own words, which no other account has edited.
func (j judge) mayOverride(post *timeline.Post) bool {
	byAnother := func(edit schema.Edit) bool {
		return edit.Editor != nil && !j.then.Identify(edit.Editor).Is(post.Author)
	}
	return j.accounts.IsMaintainer(post.Author) && (j.policy.SelfTriage || !j.accounts.MayBeAuthor(post.Author)) &&
		post.Doubt == timeline.Sound && !slices.ContainsFunc(post.Revisions, byAnother)
}
