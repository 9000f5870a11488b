package github

import (
	"context"
	"fmt"
	"slices"

	"adjudicate/schema"
)

// reader reads a pull request once. It records what could not be read, and goes on.
type reader struct {
	client   *Client
	repo     string // the repository's name today
	pull     *pullNode
	snapshot *schema.Snapshot
	stop     context.CancelCauseFunc // fails every later request unsent

	strangersEditBytes int
}

// mark records the first reason why a surface is not complete.
func (r *reader) mark(read schema.Read, why string, surfaces ...schema.Surface) {
	for _, surface := range surfaces {
		if r.mayComplete(surface) {
			r.snapshot.Reads[surface], r.snapshot.ReadErrors[surface] = read, why
		}
	}
}

func (r *reader) mayComplete(surface schema.Surface) bool {
	return r.snapshot.Reads[surface] == schema.ReadComplete
}

// fail marks surfaces after a failed request.
func (r *reader) fail(err error, surfaces ...schema.Surface) {
	if stopsReading(err) {
		r.stop(err)
	}
	for _, surface := range surfaces {
		if kindOf(err) == forbidden {
			r.mark(schema.ReadForbidden, fmt.Sprintf("%v; %s", err, grant(surface)), surface)
		} else {
			r.mark(schema.ReadFailed, err.Error(), surface)
		}
	}
}

func (r *reader) failFields(partial []fieldError, surfaces ...schema.Surface) {
	for _, e := range partial {
		switch {
		case e.under("requestedReviewer") && kindOf(e.failure()) == forbidden: // a team, which is no reviewer
		case e.under("app"): // a private app, whose suite is readable all the same
		case e.under("workflowRun"):
			if slices.Contains(surfaces, schema.SurfaceWorkflowRuns) {
				r.fail(e.failure(), schema.SurfaceWorkflowRuns)
			}
		default:
			r.fail(e.failure(), surfaces...)
		}
	}
}

func (r *reader) expectCount(got, want int, surfaces ...schema.Surface) {
	if got < want {
		r.mark(schema.ReadTruncated, fmt.Sprintf("GitHub gave %d of %d; fetch again, "+
			"or split the pull request if it is over GitHub's limit of 250 commits or 3,000 files", got, want), surfaces...)
	}
}

// grant is the remedy for a surface that the token may not read.
func grant(surface schema.Surface) string {
	const noFineGrained = ", which a fine-grained token cannot have: use a classic token, an app's or GITHUB_TOKEN"
	switch surface {
	case schema.SurfaceCheckRuns, schema.SurfaceBaseChecks:
		return "give the token checks: read" + noFineGrained
	case schema.SurfaceWorkflowRuns:
		return "give the token actions: read and checks: read" + noFineGrained
	case schema.SurfaceStatuses:
		return "give the token statuses: read"
	case schema.SurfaceRequiredChecks, schema.SurfaceCommits:
		return "give the token contents: read"
	default:
		return "give the token pull-requests: read"
	}
}

// listed is a surface's list as the snapshot holds it: empty only where it is known to be empty.
func listed[T any](r *reader, surface schema.Surface, items []T) []T {
	switch {
	case len(items) > 0:
		return items
	case r.mayComplete(surface):
		return []T{}
	}
	return nil
}

// Gaps lists the surfaces of a snapshot that were to be read and are not complete. The base's checks are
// cut off on purpose, so fetching again would not add to them.
func Gaps(snapshot *schema.Snapshot) []schema.Surface {
	return slices.DeleteFunc(schema.Surfaces(), func(surface schema.Surface) bool {
		read := snapshot.ReadOf(surface)
		return read == schema.ReadComplete || read == schema.ReadNotRead || read == schema.ReadTruncated && surface == schema.SurfaceBaseChecks
	})
}
