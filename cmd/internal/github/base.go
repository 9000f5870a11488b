package github

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"adjudicate/schema"
)

const policyPath = ".adjudicate.yaml"

// PolicyFile is the policy as the base branch holds it.
type PolicyFile struct {
	Name string // the path and the commit, for a message
	Text []byte
}

// baseRequest is what is read from the base commit.
type baseRequest struct {
	revision   string // a commit, or a branch for its tip
	wantChecks bool

	done   bool
	commit string
	policy *PolicyFile
	checks *commitChecks
}

// baseRevision is where the policy and the base's checks are read: the branch that rules as it is, or as it was
// at the merge. GitHub's baseRefOid is neither, and can be weeks older.
func (r *reader) baseRevision(ctx context.Context, commits []*commitNode) string {
	switch {
	case r.pull.merged() && len(r.pull.MergeCommit.Parents.Nodes) > 0 && r.pull.MergeCommit.Parents.hasNodes():
		return r.baseAtMerge(ctx, commits)
	case r.pull.Stack != nil:
		return branchRef(r.pull.ruledBy())
	case r.pull.merged():
		return r.pull.BaseRefOid
	}
	return r.pull.baseTip()
}

// baseAtMerge is the merge commit's first parent, unless that may be work which came with this merge: an earlier
// commit of a rebase merge or a fast-forward, or a lower layer of a stack. The activity log knows where the branch stood.
func (r *reader) baseAtMerge(ctx context.Context, commits []*commitNode) string {
	merge := r.pull.MergeCommit
	parent := merge.Parents.Nodes[0]
	mayBeRebase := merge.Parents.TotalCount == 1 && len(commits) > 1
	fastForward := merge.Oid == r.pull.HeadRefOid && len(commits) > 1
	if !mayBeRebase && !fastForward && r.pull.Stack == nil {
		return parent.Oid
	}
	isMerge := func(e activity) bool { return e.After == merge.Oid }
	entries := r.readActivity(ctx, r.repo, r.pull.ruledBy(), func(e activity) bool {
		return isMerge(e) || e.Timestamp.Before(r.pull.MergedAt.Add(-mergeLag))
	})
	for _, entry := range slices.Backward(entries) {
		if isMerge(entry) && entry.Before != "" {
			return entry.Before
		}
	}
	// A rebase keeps each commit's date of writing, which tells it from a squash.
	isCopy := func(own *commitNode) bool { return own.Commit.AuthoredDate.Equal(parent.AuthoredDate) }
	if r.pull.Stack == nil && (fastForward || slices.ContainsFunc(commits, isCopy)) {
		return r.pull.BaseRefOid
	}
	return parent.Oid
}

// comparedWith is the base of the digests. Against today's tip, a merged change would be empty.
func (r *reader) comparedWith(base *baseRequest) string {
	if r.pull.merged() {
		return base.commit
	}
	return r.pull.baseTip()
}

type baseReply struct {
	Base   *objectID
	Policy *struct {
		Text        *string
		IsTruncated bool
	}
	BaseChecks *commitChecks
}

func (r *reader) takeBase(base *baseRequest, reply baseReply, partial []fieldError) error {
	for _, e := range partial {
		if e.step(1) == "baseChecks" {
			r.failFields([]fieldError{e}, schema.SurfaceBaseChecks)
		} else if e.step(0) == "repository" {
			return e.failure()
		}
	}
	base.done, base.checks = true, reply.BaseChecks
	if reply.Base == nil { // without the commit, a null would not prove that there is no policy
		return failf(failed, "GitHub does not show the commit %s; give the token contents: read", oneLine(base.revision))
	}
	base.commit = cmp.Or(reply.Base.Oid, base.revision)
	switch file := reply.Policy; {
	case file == nil:
	case file.Text == nil || file.IsTruncated:
		return failf(failed, "at %.7s it is no text file, or too large; save it as UTF-8", base.commit)
	default:
		base.policy = &PolicyFile{fmt.Sprintf("%s at %.7s", policyPath, base.commit), []byte(*file.Text)}
	}
	return nil
}

// storeBaseChecks keeps how the newest finished run of each name ended.
func (r *reader) storeBaseChecks(ctx context.Context, base *baseRequest) {
	const surface = schema.SurfaceBaseChecks
	if !base.wantChecks {
		r.mark(schema.ReadNotRead, "read only where a check on the head has failed", surface)
		return
	}
	if base.checks == nil {
		r.fail(errWithheld, surface)
		return
	}
	// Scheduled runs pile up on the tip of a branch without end. The suites of its push are the first.
	capped := base.checks.CheckSuites.stopAtFirstPage()
	all := r.readSuites(ctx, base.checks, surface, surface)
	if capped {
		r.mark(schema.ReadTruncated, fmt.Sprintf("only the first %d check suites of the base are read", len(all.suites)), surface)
	}
	conclusions := map[string]schema.Conclusion{}
	for _, status := range all.statuses {
		if status.State != schema.StatusPending && status.State != schema.StatusExpected {
			conclusions[status.Context] = schema.Conclusion(status.State)
		}
	}
	runs := all.runs()
	slices.SortFunc(runs, func(a, b *runNode) int { return cmp.Compare(a.DatabaseID, b.DatabaseID) })
	for _, run := range runs {
		if run.Conclusion != "" {
			conclusions[run.Name] = Enum[schema.Conclusion](run.Conclusion)
		}
	}
	var checks []schema.BaseCheck
	for _, name := range slices.Sorted(maps.Keys(conclusions)) {
		checks = append(checks, schema.BaseCheck{Name: name, Conclusion: conclusions[name]})
	}
	r.snapshot.BaseChecks = listed(r, surface, checks)
}
