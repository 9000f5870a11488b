package github

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"adjudicate/schema"
)

type objectID struct{ Oid string }

type repoName struct{ NameWithOwner string }

func (n repoName) key() string { return n.NameWithOwner }

// pullNode is the reply to the first request.
type pullNode struct {
	textNode
	position
	Number, ChangedFiles int
	Title, HeadRefName   string
	IsDraft              bool
	HeadRepository       repoName
	BaseRef              *struct{ Target objectID }
	Stack                *struct{ BaseRefName string }
	MergedAt, ClosedAt   time.Time
	MergedBy             account
	MergeCommit          mergeCommit
	AutoMergeRequest     *struct{}
	PotentialMergeCommit commitChecks
	Labels               connection[struct{ Name string }]
	ReviewRequests       *connection[requestNode]
	Reviews              *connection[reviewNode]
	Comments             *connection[commentNode]
	ReviewThreads        *connection[threadNode]
	Files                *connection[fileNode]
	Commits              *connection[commitNode]
	Events               *connection[eventNode] `json:"page"`
	Head                 connection[struct{ Commit *commitChecks }]
}

type mergeCommit struct {
	objectID
	Parents connection[struct {
		objectID
		AuthoredDate time.Time
	}]
}

func (p *pullNode) merged() bool { return p.State == "MERGED" }

// endedBefore reports whether the pull request was already merged or closed at some time.
func (p *pullNode) endedBefore(at time.Time) bool {
	end := cmp.Or(p.MergedAt, p.ClosedAt)
	return p.State != "OPEN" && !end.IsZero() && at.After(end)
}

// ruledBy is the branch whose rules and policy hold. In a stack, the direct base is the author's own branch.
func (p *pullNode) ruledBy() string {
	if p.Stack != nil {
		return p.Stack.BaseRefName
	}
	return p.BaseRefName
}

// baseTip is the tip of the direct base, or the last that is known of a deleted one.
func (p *pullNode) baseTip() string {
	if p.BaseRef == nil {
		return p.BaseRefOid
	}
	return p.BaseRef.Target.Oid
}

// surfacesByField says what an error under each field of the pull request spoils. An error under
// any other field means that the pull request itself was not read.
var surfacesByField = map[pathStep][]schema.Surface{
	"reviews":              {schema.SurfaceReviews},
	"comments":             {schema.SurfaceComments},
	"reactionGroups":       {schema.SurfaceComments},
	"reviewThreads":        {schema.SurfaceThreads},
	"reviewRequests":       {schema.SurfaceReviewRequests},
	"files":                {schema.SurfaceFiles},
	"commits":              {schema.SurfaceCommits},
	"page":                 {schema.SurfaceEvents},
	"potentialMergeCommit": {schema.SurfaceStatuses},
	"headRepository":       nil, // a fork that the token cannot see
}

func (r *reader) readPullRequest(ctx context.Context, ref Ref) error {
	vars := refVariables(ref)
	vars["maybeOpen"] = !r.client.listedAsMerged[ref.Key()]
	op := opPullRequest
	if r.client.lacksStacks {
		op = opPullRequestWithoutStack
	}
	data, partial, err := query[struct {
		Repository struct {
			repoName
			PullRequest *pullNode
		}
	}](ctx, r.client, op, vars)
	if kindOf(err) == unknownField && !r.client.lacksStacks {
		r.client.lacksStacks = true
		return r.readPullRequest(ctx, ref)
	}
	if err == nil && data.Repository.PullRequest == nil {
		err = whyAbsent(partial)
	}
	if err != nil {
		return withGrant(err, schema.SurfaceReviews)
	}
	r.repo, r.pull = data.Repository.NameWithOwner, data.Repository.PullRequest
	for _, e := range partial {
		field := e.step(2) // after repository and pullRequest
		if surfaces, known := surfacesByField[field]; known {
			r.failFields([]fieldError{e}, surfaces...)
		} else if field == "head" {
			r.failHeadChecks(e)
		} else {
			return withGrant(fmt.Errorf("%s: %w", field, e.failure()), schema.SurfaceReviews, schema.SurfaceCommits)
		}
	}
	r.snapshot.PullRequest = r.pull.pullRequest(r.repo)
	return nil
}

// withGrant adds the remedy to an error that stems from a missing permission.
func withGrant(err error, surfaces ...schema.Surface) error {
	if kindOf(err) != forbidden {
		return err
	}
	for _, surface := range surfaces {
		err = fmt.Errorf("%w; %s", err, grant(surface))
	}
	return err
}

// hostOf is the host that GitHub itself names in an address, which a proxy's name does not change.
func hostOf(address string) string {
	ref, _ := ParseRef(address) // an odd address names no host
	return ref.Key().Host()
}

func (p *pullNode) pullRequest(repo string) schema.PullRequest {
	pull := schema.PullRequest{
		Host: hostOf(p.URL), Repo: repo, Number: p.Number, HeadSHA: p.HeadRefOid, State: Enum[schema.State](p.State),
		Title: p.Title, Draft: p.IsDraft, CreatedAt: p.CreatedAt, BaseRef: p.BaseRefName, BaseSHA: p.BaseRefOid,
		MergedAt: p.MergedAt, MergedBy: p.MergedBy.actor(), MergeCommit: p.MergeCommit.Oid,
	}
	if pull.State == schema.StateOpen {
		pull.MergeState, pull.AutoMerge = p.mergeState(), p.AutoMergeRequest != nil
	}
	for _, label := range p.Labels.Nodes {
		if label != nil {
			pull.Labels = append(pull.Labels, label.Name)
		}
	}
	return pull
}

func (r *reader) pullURL(path string) string {
	return r.client.repoURL(r.repo, fmt.Sprintf("pulls/%d/%s", r.pull.Number, path))
}
