package adjudicator

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// takeChecks gives check runs and statuses one form.
func (m *moment) takeChecks() {
	queuedLater := map[int64]bool{}
	for _, workflow := range m.snapshot.WorkflowRuns {
		queuedLater[workflow.ID] = m.isLater(workflow.CreatedAt)
	}
	var later []*schema.CheckRun
	for i := range m.snapshot.CheckRuns {
		run := &m.snapshot.CheckRuns[i]
		m.missesFindings = m.missesFindings || m.isLater(run.CompletedAt) && (len(run.Annotations) > 0 || run.Summary != "" || run.Text != "")
		if m.isLater(run.StartedAt) || queuedLater[run.WorkflowRunID] {
			later = append(later, run)
		} else {
			m.allChecks = append(m.allChecks, m.checkRun(run))
		}
	}
	slices.SortFunc(m.allChecks, func(a, b *dialect.Post) int {
		return cmp.Or(cmp.Compare(a.Run.WorkflowRunID, b.Run.WorkflowRunID), cmp.Compare(a.Run.ID, b.Run.ID),
			cmp.Compare(a.Run.Name, b.Run.Name), compareBools(b.Run.Green(), a.Run.Green()))
	})
	m.takeWorkflows(later)
	m.takeStatuses()
	if m.checksExpired() {
		m.caveats = append(m.caveats, "The snapshot was taken more than 90 days after the merge and has no checks: GitHub has probably dropped them.")
	}
}

func (m *moment) checkRun(source *schema.CheckRun) *dialect.Post {
	run := &dialect.Run{
		ID: source.ID, Name: source.Name, WorkflowRunID: source.WorkflowRunID,
		Status: schema.RunInProgress, Started: source.StartedAt,
	}
	if source.App != nil {
		run.Publisher, run.AppID = strings.ToLower(source.App.Slug), source.App.ID
	}
	post := &dialect.Post{
		Kind: dialect.Check, ID: strconv.FormatInt(source.ID, 10), URL: source.URL, Commit: m.head,
		PostedAt: run.Started, WrittenAt: run.Started, Run: run,
	}
	if m.isLater(source.CompletedAt) { // it was running, and what it said then is gone
		return post
	}
	run.Status, run.Conclusion, run.Ended, run.Title = source.Status, source.Conclusion, source.CompletedAt, source.Title
	run.Annotations = slices.SortedFunc(slices.Values(source.Annotations), func(a, b schema.Annotation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Title, b.Title),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Level, b.Level))
	})
	post.Body = source.Title + "\n\n" + source.Summary + "\n\n" + source.Text
	// With no time for its end, nothing shows that it had ended by the merge.
	if !run.Ended.IsZero() || m.rewound && run.Done() {
		post.PostedAt, post.WrittenAt = run.Ended, run.Ended
	}
	return post
}

type job struct {
	workflowRun int64
	name        string
}

func (m *moment) takeWorkflows(laterChecks []*schema.CheckRun) {
	ended := map[job]bool{}
	for _, check := range m.allChecks {
		ended[job{check.Run.WorkflowRunID, check.Run.Name}] = check.Run.Done()
	}
	// A run that is started again after the merge takes the later time, although it had ended.
	onlyRepeated := map[int64]bool{}
	for _, check := range laterChecks {
		soFar, seen := onlyRepeated[check.WorkflowRunID]
		onlyRepeated[check.WorkflowRunID] = (soFar || !seen) && ended[job{check.WorkflowRunID, check.Name}]
	}
	for _, workflow := range m.snapshot.WorkflowRuns {
		switch {
		case m.isLater(workflow.CreatedAt):
			continue
		case onlyRepeated[workflow.ID]:
			workflow.Status, workflow.Conclusion = schema.RunCompleted, ""
		case m.isLater(workflow.CompletedAt):
			workflow.Status, workflow.Conclusion = schema.RunInProgress, ""
		}
		m.workflows = append(m.workflows, workflow)
	}
	slices.SortFunc(m.workflows, func(a, b schema.WorkflowRun) int { return cmp.Compare(a.ID, b.ID) })
}

func (m *moment) takeStatuses() {
	// Within one second, pending comes first and a failure last. With no time at all, success comes first.
	rank := func(s schema.Status) int {
		return slices.Index([]schema.StatusState{schema.StatusSuccess, schema.StatusPending, schema.StatusExpected}, s.State)
	}
	untimed := func(s schema.Status) bool { return s.CreatedAt.IsZero() && s.State != schema.StatusSuccess }
	statuses := slices.SortedFunc(slices.Values(m.snapshot.Statuses), func(a, b schema.Status) int {
		return cmp.Or(compareBools(untimed(a), untimed(b)), a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(rank(b), rank(a)),
			cmp.Compare(a.Context, b.Context), cmp.Compare(a.Description, b.Description), cmp.Compare(a.URL, b.URL))
	})
	pendingSince := map[string]time.Time{}
	for _, status := range statuses {
		if m.isLater(status.CreatedAt) {
			continue
		}
		run := &dialect.Run{Name: status.Context, IsStatus: true, Title: status.Description, Status: schema.RunCompleted}
		if status.Creator != nil {
			run.Publisher = dialect.BareLogin(status.Creator.Login)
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
		m.allChecks = append(m.allChecks, &dialect.Post{
			Kind: dialect.Check, ID: status.Context, URL: status.URL, Author: status.Creator, Body: status.Description,
			Commit: m.head, PostedAt: status.CreatedAt, WrittenAt: status.CreatedAt, Run: run,
		})
	}
}

const checkRetention = 90 * 24 * time.Hour

// checksExpired reports whether GitHub may have dropped the checks before the snapshot was taken.
func (m *moment) checksExpired() bool {
	return m.rewound && m.snapshot.FetchedAt.Sub(m.at) > checkRetention && len(m.snapshot.CheckRuns)+len(m.snapshot.Statuses) == 0
}
