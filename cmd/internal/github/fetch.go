package github

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/schema"
)

const maxRestarts = 3

// mergeStatePauses give GitHub's background job the time to work out the merge state.
var mergeStatePauses = []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}

// Fetched is a snapshot that still lacks its policy, which the caller decodes.
type Fetched struct {
	Snapshot *schema.Snapshot
	Policy   *PolicyFile // nil where the base branch has none
}

// Fetch reads a pull request. What cannot be read is marked in the snapshot. It fails only where
// the pull request itself or the policy cannot be read, or the run must stop.
func (c *Client) Fetch(ctx context.Context, ref Ref) (Fetched, error) {
	clear(c.halvings)
	for restarts := 0; ; restarts++ {
		fetched, moved, err := c.readOnce(ctx, ref)
		switch {
		case err != nil:
			return Fetched{}, err
		case moved == stayed, moved == updated && restarts == maxRestarts: // a lively conversation is no reason to fail
			return fetched, nil
		case restarts == maxRestarts:
			return Fetched{}, failf(failed, "its head or base moved during each of %d reads; fetch again when the pushes have stopped", restarts+1)
		}
	}
}

func (c *Client) readOnce(ctx context.Context, ref Ref) (Fetched, movement, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &reader{client: c, stop: stop, snapshot: &schema.Snapshot{
		SchemaVersion: schema.SnapshotVersion, Reads: map[schema.Surface]schema.Read{}, ReadErrors: map[schema.Surface]string{},
	}}
	for _, surface := range schema.Surfaces() {
		r.snapshot.Reads[surface] = schema.ReadComplete
	}
	policy, err := r.readAll(ctx, ref)
	moved := stayed
	if err == nil && r.snapshot.PullRequest.State == schema.StateOpen {
		moved = r.recheck(ctx, ref)
	}
	if ctx.Err() != nil {
		err = ctx.Err()
		if cause := context.Cause(ctx); stopsReading(cause) {
			err = cause
		}
	}
	r.snapshot.FetchedAt = c.clock.Now().UTC().Truncate(time.Second)
	if len(r.snapshot.ReadErrors) == 0 {
		r.snapshot.ReadErrors = nil
	}
	return Fetched{r.snapshot, policy}, moved, err
}

func (r *reader) readAll(ctx context.Context, ref Ref) (*PolicyFile, error) {
	if err := r.readPullRequest(ctx, ref); err != nil {
		return nil, err
	}
	talk, head, commits := r.readConversation(ctx), r.readHeadChecks(ctx), r.readCommits(ctx)
	base := &baseRequest{revision: r.baseRevision(ctx, commits), wantChecks: head.anyFailed()}
	if err := r.readDetails(ctx, wantDetails(r.pull, talk, head.runs(), commits), base); err != nil {
		return nil, fmt.Errorf("reading %s on the base branch: %w", policyPath, err)
	}
	r.storeConversation(ctx, talk)
	r.storeChecks(ctx, head)
	r.storeBaseChecks(ctx, base)
	r.storeCommits(commits)
	r.readFiles(ctx)
	r.readEvents(ctx)
	r.readReviewRequests(ctx)
	r.readRequiredChecks(ctx)
	r.readPushes(ctx, head)
	r.readDiffs(ctx, r.comparedWith(base))
	r.readPermissions(ctx)
	return base.policy, nil
}

// position is what a later read is compared with.
type position struct {
	State, HeadRefOid, BaseRefName, BaseRefOid string
	UpdatedAt                                  time.Time
	Mergeable, MergeStateStatus                string
}

type movement int

const (
	stayed  movement = iota
	updated          // something was added, which the read may have seen only in part
	shifted          // the read is of another head, base or state
)

func (p position) movementTo(later position) movement {
	switch {
	case p.State != later.State || p.HeadRefOid != later.HeadRefOid || p.BaseRefName != later.BaseRefName:
		return shifted
	case p.BaseRefOid != later.BaseRefOid || !p.UpdatedAt.Equal(later.UpdatedAt):
		return updated
	}
	return stayed
}

func (p position) mergeState() schema.MergeState {
	switch {
	case p.Mergeable == "CONFLICTING":
		return schema.MergeStateDirty
	case p.MergeStateStatus == "":
		return schema.MergeStateUnknown
	}
	return Enum[schema.MergeState](p.MergeStateStatus)
}

// recheck reads an open pull request again, to see whether it moved and to get its merge state.
func (r *reader) recheck(ctx context.Context, ref Ref) movement {
	for tries := 0; ; tries++ {
		now, err := queryPull[position](ctx, r.client, opRecheck, ref)
		if err != nil {
			r.fail(fmt.Errorf("the head could not be confirmed: %w", err), schema.SurfaceCommits)
			return stayed
		}
		r.snapshot.PullRequest.MergeState = now.mergeState()
		moved := r.pull.movementTo(*now)
		if moved != stayed || now.mergeState() != schema.MergeStateUnknown || tries == len(mergeStatePauses) {
			return moved
		}
		if r.client.clock.Sleep(ctx, mergeStatePauses[tries]) != nil {
			return stayed // the caller sees that the context has ended
		}
	}
}

func queryPull[T any](ctx context.Context, c *Client, op operation, ref Ref) (*T, error) {
	data, partial, err := query[struct {
		Repository struct{ PullRequest *T }
	}](ctx, c, op, refVariables(ref))
	if err != nil {
		return nil, err
	}
	if data.Repository.PullRequest == nil {
		return nil, whyAbsent(partial)
	}
	return data.Repository.PullRequest, nil
}

// Pulse changes when a review, a comment, a check or the head of a pull request does.
type Pulse [sha256.Size]byte

// Pulse asks one cheap query, so that a poll need not read everything.
func (c *Client) Pulse(ctx context.Context, ref Ref) (Pulse, error) {
	state, err := queryPull[jsontext.Value](ctx, c, opPulse, ref)
	if err != nil {
		return Pulse{}, err
	}
	return sha256.Sum256(*state), nil
}
