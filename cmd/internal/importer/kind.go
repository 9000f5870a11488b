package importer

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// kind is what a saved object stands for. Its value is the word for it in messages.
type kind string

const (
	kindUnknown       kind = ""
	kindPull          kind = "pull request"
	kindReview        kind = "review"
	kindComment       kind = "comment"
	kindThread        kind = "thread"
	kindInline        kind = "inline comment"
	kindCheckRun      kind = "check run"
	kindStatus        kind = "status"
	kindCheckLine     kind = "check" // a line of gh pr checks, which is a check run or a status
	kindWorkflowRun   kind = "workflow run"
	kindAnnotation    kind = "annotation"
	kindProtection    kind = "branch protection"
	kindRule          kind = "branch rule"
	kindReviewRequest kind = "review request"
	kindCommit        kind = "commit"
	kindFile          kind = "changed file"
	kindEvent         kind = "event"
	kindReaction      kind = "reaction"
	kindActivity      kind = "branch update" // an entry of the activity log
	kindPermission    kind = "permission"
)

// listNames are the names under which GitHub, gh and people's scripts keep each kind. A name only
// decides what the shape leaves open.
var listNames = map[kind][]string{
	kindPull:          {"pull_request", "pull_requests", "pr", "prs", "pull", "pr_view", "view"},
	kindReview:        {"reviews", "pr_reviews", "latest_reviews", "latest_opinionated_reviews"},
	kindComment:       {"comments", "issue_comments", "conversation_comments", "general_comments"},
	kindThread:        {"review_threads", "threads", "unresolved_threads"},
	kindInline:        {"review_comments", "inline_comments", "line_comments"},
	kindCheckRun:      {"check_runs"},
	kindStatus:        {"statuses"},
	kindWorkflowRun:   {"workflow_runs"},
	kindReviewRequest: {"review_requests", "requested_reviewers", "requested_teams"},
	kindRule:          {"rules"},
	kindReaction:      {"reactions"},
	kindCommit:        {"commits"},
	kindFile:          {"files"},
	kindEvent:         {"timeline", "timeline_items", "events"},
}

func kindNamed(name string) kind {
	for k, names := range listNames {
		if namedAnyOf(name, names...) {
			return k
		}
	}
	return kindUnknown
}

var inlineFileName = regexp.MustCompile(`(?i)review.?comments|inline`)

// hint gives the kind that the name of a list suggests, or that of its file.
func (p place) hint() kind {
	switch {
	case p.name != "":
		return kindNamed(p.name)
	case inlineFileName.MatchString(p.file.base()):
		return kindInline
	}
	return kindUnknown
}

// kindOf tells an object by its shape.
func kindOf(n node, hint kind) kind {
	switch {
	case !n.isObject():
		return kindUnknown
	case isEvent(n):
		return kindEvent
	case isThread(n, hint):
		return kindThread
	}
	if k := kindOfCheck(n); k != kindUnknown {
		return k
	}
	if k := kindOfText(n, hint); k != kindUnknown {
		return k
	}
	return kindOfDetail(n, hint)
}

func isEvent(n node) bool {
	return strings.HasSuffix(n.text("typename"), "Event") ||
		n.text("event") != "" && !n.has("name", "status", "workflow", "workflow_name", "conclusion", "pull_request", "pr") &&
			n.has("actor", "created_at", "submitted_at", "sha", "comments")
}

func isThread(n node, hint kind) bool {
	return n.has("is_resolved") || n.flag("resolved") != nil || strings.HasPrefix(n.text("id"), "PRRT_") ||
		len(n.get("comments").items()) > 0 && !n.has("state") && (hint == kindThread || n.has("path", "is_outdated"))
}

func kindOfCheck(n node) kind {
	switch {
	case n.has("head_ref_oid", "head_ref_name", "status_check_rollup", "check_runs", "reviews", "comments"):
		return kindUnknown
	case n.has("annotation_level"):
		return kindAnnotation
	case n.has("workflow_id", "run_number", "workflow_database_id", "display_title") && n.has("status"):
		return kindWorkflowRun
	case n.has("context") && n.has("state"):
		return kindStatus
	case n.has("name") && n.has("status", "conclusion") && !n.has("body"):
		return kindCheckRun
	case n.has("name") && n.has("bucket", "state") && !n.has("body"):
		return kindCheckLine
	case n.has("protection", "required_status_checks"):
		return kindProtection
	case n.has("type") && n.has("ruleset_id", "ruleset_source", "parameters"):
		return kindRule
	}
	return kindUnknown
}

func kindOfText(n node, hint kind) kind {
	id := n.text("node_id", "id")
	switch {
	case isPull(n):
		return kindPull
	case strings.HasPrefix(id, "PRRC_"), isAnchoredAs(n, kindInline),
		n.has("body") && n.has("path", "file", "line", "diff_hunk", "pull_request_review_id", "in_reply_to_id", "reply_to", "original_commit_id"):
		return kindInline
	case strings.HasPrefix(id, "PRR_"), isAnchoredAs(n, kindReview), n.has("submitted_at"),
		github.IsReviewState(github.Enum[schema.ReviewState](n.text("state"))) && (hint == kindReview || n.has(authorPaths...) || n.has("body")):
		return kindReview
	case strings.HasPrefix(id, "IC_"), isAnchoredAs(n, kindComment):
		return kindComment
	case !n.has("body") || hint == kindPull || holdsEvidence(n) || n.has("title", "state", "number") || pullPage.MatchString(n.text(urlPaths...)):
		return kindUnknown
	case hint == kindReview, hint == kindInline, hint == kindComment:
		return hint
	case hint == kindThread:
		return kindInline
	case n.has(authorPaths...):
		return kindComment
	}
	return kindUnknown
}

// isPull reports whether an object has something that only a pull request has.
func isPull(n node) bool {
	return n.has("head_ref_oid", "head_ref_name", "base_ref_name", "head.sha", "merge_state_status", "mergeable",
		"review_decision", "is_draft", "merged_at", "changed_files", "author.is_bot") ||
		n.text("typename") == "PullRequest" || strings.HasPrefix(n.text("node_id", "id"), "PR_")
}

// holdsEvidence reports whether an object has a list under a well-known name.
func holdsEvidence(n node) bool {
	return slices.ContainsFunc(n.members(), func(m member) bool {
		return m.value.isListOrConnection() && !slices.Contains([]kind{kindUnknown, kindReaction}, kindNamed(m.name))
	})
}

func kindOfDetail(n node, hint kind) kind {
	switch {
	case n.has("content") && n.has("user"):
		return kindReaction
	case n.has("filename"), n.has("path") && (hint == kindFile || n.has("additions", "change_type")):
		return kindFile
	case n.commitName(commitPaths...) != "" && !n.has("statuses", "reviews", "comments", "check_runs") &&
		(hint == kindCommit || n.has("commit", "committed_date", "message_headline")):
		return kindCommit
	case hint == kindReviewRequest && n.has("login", "slug", "requested_reviewer"):
		return kindReviewRequest
	case n.has("activity_type") && n.has("after"):
		return kindActivity
	case n.has("permission", "permissions.push") && n.has("login", "user.login"):
		return kindPermission
	}
	return kindUnknown
}

// Where the sources keep the same fact.
var (
	authorPaths = []string{"user", "author", "reviewer", "login", "author_login", "user_login"}
	commitPaths = []string{"oid", "sha", "commit.oid"}
	urlPaths    = []string{"html_url", "url", "permalink", "link"}
)
