package schema

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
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

// Validate checks what the JSON Schema cannot: patterns, and keys that contradict each other.
// [DecodePolicy] calls it. The names of reviewers are checked by the adjudicator.
func (p *Policy) Validate() error {
	if p.SelfTriage && p.RecheckFixes {
		return errorAt("/recheck_fixes", "it cannot be true together with self_triage: one trusts the author's word and the other does not")
	}
	if err := validSeverity("/block_at", p.BlockAt); err != nil {
		return err
	}
	if !slices.Contains([]CheckScope{"", ScopeAll, ScopeRequired, ScopeNone}, p.Checks.Scope) {
		return errorAt("/checks/scope", "expected one of all, required, none")
	}
	for i, reviewer := range p.Reviewers {
		if err := reviewer.validate(fmt.Sprintf("/reviewers/%d", i)); err != nil {
			return err
		}
	}
	return validGlobs("/exempt/paths", p.Exempt.Paths)
}

func (r ReviewerPolicy) validate(pointer string) error {
	if r.Ignore && r.Required != nil && *r.Required {
		return errorAt(pointer+"/ignore", "an ignored reviewer cannot be required")
	}
	if err := validSeverity(pointer+"/block_at", r.BlockAt); err != nil {
		return err
	}
	if err := validPattern(pointer+"/marker", r.Marker); err != nil {
		return err
	}
	if err := validPattern(pointer+"/refusal", r.Refusal); err != nil {
		return err
	}
	return validGlobs(pointer+"/paths", r.Paths)
}

func validSeverity(pointer string, severity Severity) error {
	if severity != "" && severity.rank() == 0 {
		return errorAt(pointer, "expected one of blocker, major, minor, nit")
	}
	return nil
}

func validPattern(pointer, pattern string) error {
	if pattern == "" {
		return nil
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return errorAt(pointer, "not an RE2 pattern: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	if compiled.MatchString("") {
		return errorAt(pointer, "this pattern matches an empty line, so it would match any message")
	}
	return nil
}

func validGlobs(pointer string, globs []string) error {
	for i, glob := range globs {
		if !doublestar.ValidatePattern(glob) || strings.HasPrefix(glob, "/") || strings.HasPrefix(glob, "./") || strings.HasSuffix(glob, "/") {
			return errorAt(fmt.Sprintf("%s/%d", pointer, i),
				fmt.Sprintf("%.60q is no pattern for files; write it from the repository's root, as in docs/** or **/*.md", glob))
		}
	}
	return nil
}
