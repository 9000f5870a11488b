package github

import (
	"context"
	"slices"
	"time"

	"adjudicate/schema"
)

type statusNode struct {
	Context, State, Description, TargetURL string
	CreatedAt                              time.Time
	Creator                                account
}

func (n statusNode) status() schema.Status {
	return schema.Status{
		Context: n.Context, State: Enum[schema.StatusState](n.State), Description: n.Description,
		Creator: n.Creator.actor(), CreatedAt: n.CreatedAt, URL: n.TargetURL,
	}
}

func (c *commitChecks) statuses() []schema.Status {
	var statuses []schema.Status
	for _, node := range c.Status.Contexts {
		statuses = append(statuses, node.status())
	}
	return statuses
}

// governedBy lets a status on GitHub's test merge replace the head's, as GitHub does.
func governedBy(onTestMerge, onHead []schema.Status) []schema.Status {
	return append(slices.DeleteFunc(onHead, func(status schema.Status) bool {
		return slices.ContainsFunc(onTestMerge, func(other schema.Status) bool { return other.Context == status.Context })
	}), onTestMerge...)
}

// withHistory puts before the latest statuses the ones that they replaced, which only REST has.
func (r *reader) withHistory(ctx context.Context, latest []schema.Status) []schema.Status {
	if !slices.ContainsFunc(latest, r.historyMatters) {
		return latest
	}
	newestFirst, err := getAll[struct {
		statusNode
		Creator restAccount
	}](ctx, r.client, r.client.repoURL(r.repo, "commits/"+r.pull.HeadRefOid+"/statuses?per_page=100"))
	if err != nil {
		r.fail(err, schema.SurfaceStatuses)
	}
	byContext := map[string]schema.Status{}
	for _, status := range latest {
		byContext[status.Context] = status
	}
	var statuses []schema.Status
	for _, node := range slices.Backward(newestFirst) {
		status := node.status()
		status.Creator = node.Creator.actor()
		if replaced(status, byContext[status.Context]) {
			statuses = append(statuses, status)
		}
	}
	statuses = append(statuses, latest...)
	slices.SortStableFunc(statuses, func(a, b schema.Status) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return statuses
}

// replaced is false for the latest status itself, and for one that was set after the reviews were read.
func replaced(status, latest schema.Status) bool {
	if status.CreatedAt.Equal(latest.CreatedAt) {
		return status.State != latest.State || status.Description != latest.Description
	}
	return status.CreatedAt.Before(latest.CreatedAt)
}

// historyMatters spares most merges a request. What a status said earlier counts where it changed
// after the merge, and where it may be a reviewer's: one that finished, and then refused a repeat.
func (r *reader) historyMatters(status schema.Status) bool {
	if !r.pull.merged() || status.CreatedAt.After(r.pull.MergedAt) {
		return true
	}
	wrote := func(text schema.Text) bool {
		return status.Creator != nil && text.Author != nil && text.Author.Login == status.Creator.Login
	}
	return slices.ContainsFunc(r.snapshot.Comments, func(c schema.Comment) bool { return wrote(c.Text) }) ||
		slices.ContainsFunc(r.snapshot.Reviews, func(review schema.Review) bool { return wrote(review.Text) })
}
