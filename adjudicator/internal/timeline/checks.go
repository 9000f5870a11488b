package timeline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// takeChecks gives check runs and statuses one form.
func (t *Timeline) takeChecks() {
	queuedLater := map[int64]bool{}
	for _, workflow := range t.Snapshot.WorkflowRuns {
		queuedLater[workflow.ID] = t.IsLater(workflow.CreatedAt)
	}
	var later []*schema.CheckRun
	for i := range t.Snapshot.CheckRuns {
		run := &t.Snapshot.CheckRuns[i]
		t.MissesFindings = t.MissesFindings || t.IsLater(run.CompletedAt) && (len(run.Annotations) > 0 || run.Summary != "" || run.Text != "")
		if t.IsLater(run.StartedAt) || queuedLater[run.WorkflowRunID] {
			later = append(later, run)
		} else {
			t.Checks = append(t.Checks, t.checkRun(run))
		}
	}
	slices.SortFunc(t.Checks, func(a, b *Post) int {
		return cmp.Or(cmp.Compare(a.Run.WorkflowRunID, b.Run.WorkflowRunID), cmp.Compare(a.Run.ID, b.Run.ID),
			cmp.Compare(a.Run.Name, b.Run.Name), order.FalseFirst(b.Run.Green(), a.Run.Green()))
	})
	t.takeWorkflows(later)
	t.takeStatuses()
	t.Workflows = newWorkflows(t.Workflows.Runs, t.Checks)
}

func (t *Timeline) checkRun(source *schema.CheckRun) *Post {
	run := &Run{
		ID: source.ID, Name: source.Name, WorkflowRunID: source.WorkflowRunID,
		Status: schema.RunInProgress, Started: source.StartedAt,
	}
	if source.App != nil {
		run.Publisher, run.AppID = strings.ToLower(source.App.Slug), source.App.ID
	}
	post := &Post{
		Kind: Check, ID: strconv.FormatInt(source.ID, 10), URL: source.URL, Commit: t.Head,
		PostedAt: run.Started, WrittenAt: run.Started, Run: run,
	}
	if t.IsLater(source.CompletedAt) { // it was running, and what it said then is gone
		return post
	}
	run.Status, run.Conclusion, run.Ended, run.Title = source.Status, source.Conclusion, source.CompletedAt, source.Title
	run.Annotations = slices.SortedFunc(slices.Values(source.Annotations), func(a, b schema.Annotation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Title, b.Title),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Level, b.Level))
	})
	post.Body = source.Title + "\n\n" + source.Summary + "\n\n" + source.Text
	// With no time for its end, nothing shows that it had ended by the merge.
	if !run.Ended.IsZero() || t.Rewound && run.Done() {
		post.PostedAt, post.WrittenAt = run.Ended, run.Ended
	}
	return post
}

// Job is a check within one workflow run.
type Job struct {
	WorkflowRun int64
	Name        string
}

// Job gives the job that a check run is an attempt of.
func (r *Run) Job() Job { return Job{r.WorkflowRunID, r.Name} }

func (t *Timeline) takeWorkflows(laterChecks []*schema.CheckRun) {
	ended := map[Job]bool{}
	for _, check := range t.Checks {
		ended[check.Run.Job()] = check.Run.Done()
	}
	// A run that is started again after the merge takes the later time, although it had ended.
	onlyRepeated := map[int64]bool{}
	for _, check := range laterChecks {
		soFar, seen := onlyRepeated[check.WorkflowRunID]
		onlyRepeated[check.WorkflowRunID] = (soFar || !seen) && ended[Job{check.WorkflowRunID, check.Name}]
	}
	for _, workflow := range t.Snapshot.WorkflowRuns {
		switch {
		case t.IsLater(workflow.CreatedAt):
			continue
		case onlyRepeated[workflow.ID]:
			workflow.Status, workflow.Conclusion = schema.RunCompleted, ""
		case t.IsLater(workflow.CompletedAt):
			workflow.Status, workflow.Conclusion = schema.RunInProgress, ""
		}
		t.Workflows.Runs = append(t.Workflows.Runs, workflow)
	}
	slices.SortFunc(t.Workflows.Runs, func(a, b schema.WorkflowRun) int { return cmp.Compare(a.ID, b.ID) })
}

func (t *Timeline) takeStatuses() {
	// Within one second, pending comes first and a failure last. With no time at all, success comes first.
	rank := func(s schema.Status) int {
		return slices.Index([]schema.StatusState{schema.StatusSuccess, schema.StatusPending, schema.StatusExpected}, s.State)
	}
	untimed := func(s schema.Status) bool { return s.CreatedAt.IsZero() && s.State != schema.StatusSuccess }
	statuses := slices.SortedFunc(slices.Values(t.Snapshot.Statuses), func(a, b schema.Status) int {
		return cmp.Or(order.FalseFirst(untimed(a), untimed(b)), a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(rank(b), rank(a)),
			cmp.Compare(a.Context, b.Context), cmp.Compare(a.Description, b.Description), cmp.Compare(a.URL, b.URL))
	})
	pendingSince := map[string]time.Time{}
	for _, status := range statuses {
		if t.IsLater(status.CreatedAt) {
			continue
		}
		run := &Run{Name: status.Context, IsStatus: true, Title: status.Description, Status: schema.RunCompleted}
		if status.Creator != nil {
			run.Publisher = account.BareLogin(status.Creator.Login)
		}
		run.Started = pendingSince[status.Context]
		switch status.State {
		case schema.StatusPending, schema.StatusExpected:
			run.Status, run.Started = schema.RunInProgress, cmp.Or(run.Started, status.CreatedAt)
			pendingSince[status.Context] = run.Started
		case schema.StatusSuccess, schema.StatusError:
			run.Conclusion = schema.Conclusion(status.State)
		default:
			run.Conclusion = schema.ConclusionFailure
		}
		if run.Done() {
			run.Ended = status.CreatedAt
			delete(pendingSince, status.Context)
		}
		t.Checks = append(t.Checks, &Post{
			Kind: Check, ID: status.Context, URL: status.URL, Author: t.Identify(status.Creator), Body: status.Description,
			Commit: t.Head, PostedAt: status.CreatedAt, WrittenAt: status.CreatedAt, Run: run,
		})
	}
}

const checkRetention = 90 * 24 * time.Hour

// ChecksExpired reports whether GitHub may have dropped the checks before the snapshot was taken.
func (t *Timeline) ChecksExpired() bool {
	return t.Rewound && t.Snapshot.FetchedAt.Sub(t.At) > checkRetention && len(t.Snapshot.CheckRuns)+len(t.Snapshot.Statuses) == 0
}

// HasNoChecksAfter reports whether a merge has no check at all, in a snapshot that was taken some time after its head was pushed.
func (t *Timeline) HasNoChecksAfter(age time.Duration) bool {
	pushedAt := cmp.Or(t.PullRequest.HeadPushedAt, t.Commits.dates[t.Head], t.At)
	return t.Rewound && t.Snapshot.FetchedAt.Sub(pushedAt) >= age && len(t.Snapshot.CheckRuns)+len(t.Snapshot.Statuses) == 0
}
