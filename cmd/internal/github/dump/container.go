package dump

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjudicate/schema"
)

// irrelevant are the members of a pull request or a reply that hold no evidence, though some look like it.
var irrelevant = []string{
	"assignee", "assignees", "author", "auto_merge", "auto_merge_request", "base", "base_ref", "base_repository",
	"closed_by", "closing_issues_references", "editor", "errors", "extensions", "head", "head_ref", "head_repository",
	"head_repository_owner", "labels", "links", "merge_commit", "merge_queue_entry", "merged_by", "milestone", "organization",
	"owner", "page_info", "participants", "potential_merge_commit", "project_cards", "project_items", "rate_limit",
	"reaction_groups", "sender", "user", "user_content_edits", "viewer", "app", "workflow_run", "license", "permissions", "topics",
}

// container surveys an object that is no evidence itself: a pull request, a reply or a wrapper.
func (s *survey) container(n node, at place, isPull bool) {
	start := s.mark()
	isPull = isPull || describesPull(n, at)
	ref := pullNamedBy(n, isPull)
	if isPull {
		s.items = append(s.items, &item{node: n, kind: kindPull, listing: &listing{kind: kindPull, at: at}, pull: ref})
		s.declaredTotals(n, at)
	}
	inside := surroundings(n, at)
	for _, m := range n.members() {
		s.member(n, m, inside.member(m.name))
	}
	s.graphQLErrors(n, at, start)
	if !s.foundSince(start) && len(n.members()) > 0 {
		s.log.strays = s.log.strays[:start.strays]
		s.log.stray(at, n)
	}
	if ref.number == 0 {
		ref = ref.or(s.commonPull(start))
	}
	s.inherit(start, ref)
}

func (s *survey) member(parent node, m member, at place) {
	empty := m.value.isList() && len(m.value.elements()) == 0
	switch k := kindNamed(m.name); {
	case namedAnyOf(m.name, irrelevant...), sameName(m.name, "reactions") && !m.value.isList():
	case sameName(m.name, "latest_reviews") && parent.get("reviews").isList():
	case sameName(m.name, "repository") && m.value.has("full_name"): // REST's description of it
	case empty && sameName(m.name, "comments") && mayMeanInline(parent):
		s.log.note("%s is an empty list that does not say of which comments; if you know, add --complete SURFACE", at)
	case m.value.isList() && parent.has("total_count"):
		s.list(m.value.elements(), at, paging{total: int(parent.number("total_count")), counted: true})
	case m.value.has("total_count") && !m.value.isConnection() && !holdsEvidence(m.value) && k != kindUnknown:
		s.declareTotal(k, at, m.value.number("total_count"))
	case sameName(m.name, "contexts") && parent.has("state") && m.value.isList():
		s.value(m.value, at.member("statuses"))
	default:
		s.value(m.value, at)
	}
}

// mayMeanInline reports whether a wrapper's "comments" could be either kind. In gh and GraphQL they
// are the conversation; beside REST lists they are whichever endpoint the script called.
func mayMeanInline(wrapper node) bool {
	if wrapper.has("review_comments", "inline_comments") {
		return false
	}
	return wrapper.has("issue_comments") || slices.ContainsFunc(wrapper.members(), func(m member) bool {
		return len(m.value.elements()) > 0 && isREST(m.value.elements()[0])
	})
}

// describesPull reports whether an object has members that a pull request shares with other
// things, in a place where they can only be a pull request's.
func describesPull(n node, at place) bool {
	if n.has("total_count", "statuses") && !n.has("reviews", "comments") || !n.has("number", "url", "html_url", "title", "body", "state", "author", "head_sha") {
		return false
	}
	return at.name == "" && (n.has("number", "title", "state") || at.path == "") || kindNamed(at.name) == kindPull ||
		holdsEvidence(n) || strings.Contains(n.text(urlPaths...), "/pull/")
}

func pullNamedBy(n node, isPull bool) pullRef {
	ref := pullRef{
		repo:   n.textWhere(repoName.MatchString, "base.repo.full_name", "name_with_owner", "repository.full_name", "repository.name_with_owner", "repository", "repo"),
		number: int(n.number("pr_number", "pull_number", "pull_request_number", "pr", "pull_request")),
	}
	if !isPull {
		return ref
	}
	return pullOf(n).or(pullRef{number: int(n.number("number"))}).or(ref)
}

// surroundings gives the place inside an object, with what the object says of the checks in it.
func surroundings(n node, at place) place {
	at.commit = cmp.Or(n.sha("head_ref_oid", "head.sha", "head_sha", "oid", "sha"), at.commit)
	// gh takes the rollup from the last commit.
	if commits := n.get("commits").elements(); at.commit == "" && n.has("status_check_rollup") && len(commits) > 0 && len(commits) < largestPage {
		at.commit = commits[len(commits)-1].sha(commitPaths...)
	}
	if n.get("check_runs").isConnection() {
		at.around, at.partial = objectOf("check_suite", n), "holds only the runs of one check suite"
	}
	return at
}

// declaredTotals keeps the counts that a pull request gives of its lists.
func (s *survey) declaredTotals(pull node, at place) {
	s.declareTotal(kindFile, at.member("changed_files"), pull.number("changed_files"))
	if pull.has("head.sha") {
		for _, name := range []string{"comments", "review_comments", "commits"} {
			s.declareTotal(kindNamed(name), at.member(name), pull.number(name))
		}
		for _, name := range []string{"comments", "review_comments"} {
			if pull.get(name).raw == numeral("0") {
				s.newListing(kindNamed(name), at.member(name), nil, paging{counted: true})
			}
		}
	}
}

func (s *survey) declareTotal(k kind, at place, total int64) {
	if total > 0 && k != kindEvent {
		s.listings = append(s.listings, &listing{kind: k, at: at, total: int(total), countOnly: true})
	}
}

func isRESTError(n node) bool {
	return n.text("message") != "" && !slices.ContainsFunc(n.members(), func(m member) bool {
		return !namedAnyOf(m.name, "message", "documentation_url", "status", "errors", "request_id")
	})
}

// restError handles the object that gh api prints where a request failed.
func (s *survey) restError(n node, at place) {
	message := n.text("message")
	switch {
	case strings.HasPrefix(message, "Upgrade to GitHub Pro"): // a plan that has no branch rules
		s.newListing(kindRule, at, nil, paging{})
	case at.name == "":
		s.reject(at, message)
	default:
		s.failure(kindNamed(at.name), at, message)
	}
}

func (s *survey) reject(at place, message string) {
	if s.rejection == nil {
		s.rejection = fmt.Errorf("%s: GitHub sent an error in place of the data: %q. Save it again, or leave the file out", at, clipTo(message, longestQuote))
	}
}

// graphQLErrors marks what a reply lost. The rest of its data is good.
func (s *survey) graphQLErrors(reply node, at place, start mark) {
	for _, fault := range reply.get("errors").elements() {
		message := fault.text("message")
		if message == "" {
			continue
		}
		if !s.foundSince(start) && at.name == "" {
			s.reject(at, message)
			return
		}
		kinds := kindsOnPath(fault.get("path").elements())
		if len(kinds) == 0 {
			s.failure(kindUnknown, at, message)
			for _, l := range s.listings[start.listings:] {
				l.fail(message)
			}
			return
		}
		for _, k := range kinds {
			s.failure(k, at, message)
		}
	}
}

func kindsOnPath(path []node) []kind {
	var kinds []kind
	for _, step := range path {
		if namedAnyOf(step.text(), "status_check_rollup", "check_suites", "status") {
			return []kind{kindCheckRun, kindStatus}
		}
		if k := kindNamed(step.text()); kinds == nil && k != kindUnknown && k != kindPull {
			kinds = []kind{k}
		}
	}
	return kinds
}

func (s *survey) failure(k kind, at place, message string) {
	s.log.note("%s holds an error from GitHub: %q", at, clipTo(message, longestQuote))
	l := &listing{kind: k, at: at, countOnly: true}
	l.fail(message)
	s.listings = append(s.listings, l)
}

func (l *listing) fail(message string) {
	l.failure = &doubt{read: schema.ReadFailed, why: fmt.Sprintf("%s holds an error from GitHub: %q", l.at, clipTo(message, longestQuote))}
	if strings.Contains(message, "not accessible") {
		l.failure.read = schema.ReadForbidden
	}
}
