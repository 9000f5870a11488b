package importer

import (
	"cmp"
	"slices"
	"strings"
)

// irrelevant are the members of a pull request or a reply that hold no evidence, though some look like it.
var irrelevant = []string{
	"assignee", "assignees", "author", "auto_merge", "auto_merge_request", "base", "base_ref", "base_repository",
	"closed_by", "closing_issues_references", "editor", "errors", "extensions", "head", "head_ref", "head_repository",
	"head_repository_owner", "labels", "links", "merge_commit", "merge_queue_entry", "merged_by", "milestone", "organization",
	"owner", "page_info", "participants", "potential_merge_commit", "project_cards", "project_items", "rate_limit",
	"reaction_groups", "sender", "user", "user_content_edits", "viewer", "app", "workflow_run", "license", "permissions", "topics",
}

// container searches an object that is no evidence itself: a pull request, a reply or a wrapper.
func (f *finder) container(n node, at place, isPull bool) {
	start := f.mark()
	isPull = isPull || describesPull(n, at)
	ref := pullNamedBy(n, isPull)
	if isPull {
		f.items = append(f.items, &item{node: n, kind: kindPull, list: &savedList{kind: kindPull, at: at}, pull: ref})
		f.declaredTotals(n, at)
	}
	f.members(n, placeInside(n, at))
	f.graphQLErrors(n, at, start)
	if !f.foundSince(start) && len(n.members()) > 0 {
		f.notes.forgetUnknowns(start.unknowns)
		f.notes.unknown(at, n)
	}
	if ref.number == 0 {
		ref = ref.or(f.commonPull(start))
	}
	f.inherit(start, ref)
}

// members searches the members of an object, which say something about each other.
func (f *finder) members(n node, inside place) {
	total := paging{counted: n.has("total_count"), total: int(n.number("total_count"))}
	hasReviews, ambiguousComments := n.get("reviews").isListOrConnection(), mayMeanInline(n)
	areRequests := n.has("users") && n.has("teams") // REST's requested_reviewers
	for _, m := range n.members() {
		at := inside.member(m.name)
		switch {
		case areRequests && namedAnyOf(m.name, "users", "teams"):
			at.name = "requested_reviewers"
		case sameName(inside.name, "status") && sameName(m.name, "contexts"): // GraphQL names this list like that of a rollup
			at.name = "statuses"
		}
		switch k := kindNamed(at.name); {
		case namedAnyOf(m.name, irrelevant...), k == kindReaction && !m.value.isList():
		case namedAnyOf(m.name, "latest_reviews", "latest_opinionated_reviews") && hasReviews:
		case sameName(m.name, "repository") && m.value.has("full_name"): // REST's description of it
		case sameName(m.name, "comments") && ambiguousComments && m.value.isList() && len(m.value.elements()) == 0:
			f.notes.note("%s is an empty list that does not say of which comments; if you know, add --complete SURFACE", at)
		case m.value.isList():
			f.list(m.value.elements(), at, total)
		case m.value.has("total_count") && !m.value.isConnection() && !holdsEvidence(m.value) && k != kindUnknown:
			f.declareTotal(k, at, m.value.number("total_count"))
		default:
			f.value(m.value, at)
		}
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
	if kindNamed(at.name) == kindPull && n.has("reactions", "reaction_groups") {
		return true
	}
	if n.has("total_count", "statuses", "conclusion") && !n.has("reviews", "comments") ||
		!n.has("number", "url", "html_url", "title", "body", "state", "author", "head_sha") {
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

// placeInside gives the place inside an object, with what the object says of the checks in it.
func placeInside(n node, at place) place {
	at.commit = cmp.Or(n.commitName("head_ref_oid", "head.sha", "head_sha", "oid", "sha"), at.commit)
	// gh takes the rollup from the last commit.
	if commits := n.get("commits").elements(); at.commit == "" && n.has("status_check_rollup") && len(commits) > 0 && len(commits) < largestPage {
		at.commit = commits[len(commits)-1].sha(commitPaths...)
	}
	if n.get("check_runs").isConnection() {
		app := join(objectOf("slug", n.get("app.slug")), objectOf("id", n.get("app.database_id")))
		at.around = join(objectOf("app", app), objectOf("run_id", n.get("workflow_run.database_id")))
		at.partial = "holds only the runs of one check suite"
	}
	return at
}

// declaredTotals keeps the counts that a pull request gives of its lists.
func (f *finder) declaredTotals(pull node, at place) {
	f.declareTotal(kindFile, at.member("changed_files"), pull.number("changed_files"))
	if pull.has("head.sha") {
		for _, name := range []string{"comments", "review_comments", "commits"} {
			f.declareTotal(kindNamed(name), at.member(name), pull.number(name))
		}
		for _, name := range []string{"comments", "review_comments"} {
			if pull.get(name).raw == numeral("0") {
				f.newList(kindNamed(name), at.member(name), nil, paging{counted: true})
			}
		}
	}
}

func (f *finder) declareTotal(k kind, at place, total int64) {
	if total > 0 && k != kindEvent {
		f.lists = append(f.lists, &savedList{kind: k, at: at, total: int(total), countOnly: true})
	}
}
