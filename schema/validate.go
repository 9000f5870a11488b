package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Validate checks the rules between members, which the JSON Schema only describes, and the few
// members without which nothing can be judged. [DecodeSnapshot] calls it.
func (s *Snapshot) Validate() error {
	pr := &s.PullRequest
	switch {
	case len(pr.HeadSHA) != 40 || strings.Trim(pr.HeadSHA, "0123456789abcdefABCDEF") != "":
		return errorAt("/pull_request/head_sha", "expected a full commit SHA of 40 hex digits")
	case !slices.Contains([]State{StateOpen, StateClosed, StateMerged}, pr.State):
		return errorAt("/pull_request/state", "expected one of open, closed, merged")
	case s.FetchedAt.IsZero():
		return errorAt("/fetched_at", "expected the time at which the evidence was read")
	case pr.State == StateMerged && pr.MergedAt.IsZero():
		return errorAt("/pull_request/state", "a merged pull request needs merged_at")
	}
	for _, surface := range Surfaces() {
		if s.ReadOf(surface) == ReadComplete && !s.Has(surface) {
			return errorAt("/reads/"+string(surface),
				fmt.Sprintf("it says complete, but %s is absent; write [] where there are none", surface))
		}
	}
	for i := range s.Threads {
		if len(s.Threads[i].Comments) == 0 {
			return errorAt(fmt.Sprintf("/threads/%d/comments", i), "it must not be empty")
		}
	}
	if s.Policy == nil {
		return nil
	}
	err := s.Policy.Validate()
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.Pointer = "/policy" + fault.Pointer
	}
	return err
}

// Has reports whether a surface is present, if only as an empty list.
func (s *Snapshot) Has(surface Surface) bool {
	switch surface {
	case SurfaceReviews:
		return s.Reviews != nil
	case SurfaceComments:
		return s.Comments != nil
	case SurfaceThreads:
		return s.Threads != nil
	case SurfaceCheckRuns:
		return s.CheckRuns != nil
	case SurfaceStatuses:
		return s.Statuses != nil
	case SurfaceWorkflowRuns:
		return s.WorkflowRuns != nil
	case SurfaceRequiredChecks:
		return s.RequiredChecks != nil
	case SurfaceBaseChecks:
		return s.BaseChecks != nil
	case SurfaceReviewRequests:
		return s.ReviewRequests != nil
	case SurfaceCommits:
		return s.Commits != nil
	case SurfaceFiles:
		return s.Files != nil
	case SurfaceEvents:
		return s.Events != nil
	}
	return false
}
