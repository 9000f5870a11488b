package claude

import (
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
)

const approvalsCheck = "claude approvals"

func ownsCheck(run *timeline.Run, e *reading.Evidence) bool {
	// This runs for every check. An unlinked job is still an ordinary check, so older comments can be left out.
	const newestComments = 20
	name := strings.ToLower(run.Name)
	named, namedReview := strings.Contains(name, "claude"), strings.Contains(name, "review")
	if named && namedReview || name == approvalsCheck {
		return true
	}
	var links []string
	for _, comment := range e.Comments[max(len(e.Comments)-newestComments, 0):] {
		if id := linkedRun(comment); id != "" {
			links = append(links, id)
		}
	}
	if len(links) == 0 || run.IsStatus {
		return false
	}
	id := workflowRunID(run)
	if id == "" {
		id = runInAddress(e.AllChecks[slices.IndexFunc(e.AllChecks, func(check *timeline.Post) bool { return check.Run == run })].URL)
	}
	// The link names a whole run, whose other jobs may be the tests.
	return slices.Contains(links, id) && (named || namedReview || !slices.ContainsFunc(e.AllChecks, func(other *timeline.Post) bool {
		return other.Run.Name != run.Name && other.Run.WorkflowRunID == run.WorkflowRunID && (run.WorkflowRunID != 0 || runInAddress(other.URL) == id)
	}))
}

// linkedRun is the id of the workflow run that a tracking comment links to: in its header, or at its end while it works.
func linkedRun(comment *timeline.Post) string {
	const reach = 1000
	body := comment.Body
	for _, edge := range [...]string{body[:min(len(body), reach)], body[max(len(body)-reach, 0):]} {
		if _, link, ok := strings.Cut(edge, "[View job"); ok {
			link, _, _ = strings.Cut(link, ")")
			return runInAddress(link)
		}
	}
	return ""
}

func runInAddress(url string) string {
	_, id, _ := strings.Cut(url, "/actions/runs/")
	return reading.LeadingDigits(id)
}

func workflowRunID(run *timeline.Run) string {
	if run.WorkflowRunID == 0 {
		return ""
	}
	return strconv.FormatInt(run.WorkflowRunID, 10)
}

// actionJobs ties what the action wrote to the head.
type actionJobs struct {
	runs map[string]bool // the ids of the workflow runs that have a check on the head
	// onMention holds the ids of the runs that a comment or a review started.
	onMention map[string]bool
	passes    timeline.Passes // of its own jobs
}

func findJobs(e *reading.Evidence) actionJobs {
	jobs := actionJobs{runs: map[string]bool{}, onMention: map[string]bool{}}
	for _, run := range e.Workflows.Runs {
		jobs.onMention[strconv.FormatInt(run.ID, 10)] = slices.Contains([]string{"issue_comment", "pull_request_review", "pull_request_review_comment"}, run.Event)
	}
	for _, check := range e.AllChecks {
		if !check.Run.IsStatus {
			jobs.runs[workflowRunID(check.Run)], jobs.runs[runInAddress(check.URL)] = true, true
		}
	}
	delete(jobs.runs, "")
	jobs.passes = timeline.PassesOf(slices.DeleteFunc(slices.Clone(e.Checks), func(check *timeline.Post) bool {
		return isManagedCheck(check.Run) || strings.EqualFold(check.Run.Name, approvalsCheck)
	}))
	return jobs
}
