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
	commit     string
	wantChecks bool

	done   bool
	policy *PolicyFile
	checks *commitChecks
}

// planBase spares a request for a commit whose policy is known.
func (r *reader) planBase(wantChecks bool) *baseRequest {
	commit := r.pull.baseCommit()
	policy, known := r.client.policies[revision{r.repo, commit}]
	return &baseRequest{commit: commit, wantChecks: wantChecks, done: known && !wantChecks, policy: policy}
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
	switch file := reply.Policy; {
	case reply.Base == nil: // without the commit, a null would not prove that there is no policy
		return failf(failed, "GitHub does not show the commit %.7s; give the token contents: read", base.commit)
	case file == nil:
	case file.Text == nil || file.IsTruncated:
		return failf(failed, "at %.7s it is no text file, or too large; save it as UTF-8", base.commit)
	default:
		base.policy = &PolicyFile{fmt.Sprintf("%s at %.7s", policyPath, base.commit), []byte(*file.Text)}
	}
	r.client.policies[revision{r.repo, base.commit}] = base.policy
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
	all := r.readSuites(ctx, base.checks, surface, surface)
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
