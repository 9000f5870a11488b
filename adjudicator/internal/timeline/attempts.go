package timeline

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// Workflows knows the workflow runs on the head, and so which attempt of each check counts.
type Workflows struct {
	Runs []schema.WorkflowRun
	ByID map[int64]schema.WorkflowRun
	// Last is the last run of each workflow for each event.
	Last map[Trigger]schema.WorkflowRun
	// HasJobs and HasRunningJob are by the id of a run.
	HasJobs, HasRunningJob map[int64]bool
}

// Trigger is a workflow with the event that started it.
type Trigger struct {
	workflowID  int64
	name, event string
}

// TriggerOf gives the trigger of a run.
func TriggerOf(run schema.WorkflowRun) Trigger {
	if run.WorkflowID != 0 {
		return Trigger{workflowID: run.WorkflowID, event: run.Event}
	}
	return Trigger{name: run.Name, event: run.Event}
}

// AnyEvent gives the workflow alone.
func (t Trigger) AnyEvent() Trigger { return Trigger{workflowID: t.workflowID, name: t.name} }

func newWorkflows(runs []schema.WorkflowRun, checks []*Post) Workflows {
	w := Workflows{
		Runs: runs, ByID: map[int64]schema.WorkflowRun{}, Last: map[Trigger]schema.WorkflowRun{},
		HasJobs: map[int64]bool{}, HasRunningJob: map[int64]bool{},
	}
	for _, run := range runs {
		w.ByID[run.ID], w.Last[TriggerOf(run)] = run, run
	}
	for _, check := range checks {
		id := check.Run.WorkflowRunID
		w.HasJobs[id], w.HasRunningJob[id] = true, w.HasRunningJob[id] || !check.Run.Done()
	}
	return w
}

// checkIdentity is what makes two attempts the same check.
type checkIdentity struct {
	name, publisher string
	isStatus        bool
	trigger         Trigger
}

func (w Workflows) identify(run *Run) checkIdentity {
	if run.IsStatus {
		return checkIdentity{name: run.Name, isStatus: true}
	}
	identity := checkIdentity{name: run.Name, publisher: run.Publisher}
	if run.Publisher == "" && run.AppID != 0 {
		identity.publisher = strconv.FormatInt(run.AppID, 10)
	}
	if workflow, listed := w.ByID[run.WorkflowRunID]; listed {
		identity.trigger = TriggerOf(workflow)
	}
	return identity
}

// Attempts copies a list of checks that is oldest first, and marks as current the attempts that count.
func (w Workflows) Attempts(checks []*Post) []*Post {
	if len(checks) == 0 {
		return nil
	}
	copies := make([]*Post, len(checks))
	attempts := map[checkIdentity][]*Run{}
	for i, check := range checks {
		copies[i] = new(*check)
		copies[i].Run = new(*check.Run)
		identity := w.identify(check.Run)
		attempts[identity] = append(attempts[identity], copies[i].Run)
	}
	for identity, runs := range attempts {
		run := deciding(runs)
		run.Current = !w.isReplacedByQueuedRun(run)
		if identity.trigger == (Trigger{}) && len(runs) > 1 {
			markSideBySide(runs)
		}
	}
	return copies
}

// deciding is the newest attempt of a check. But a skip hides no failure, whatever was cancelled in between.
func deciding(runs []*Run) *Run {
	newest := runs[len(runs)-1]
	if !newest.Skipped() {
		return newest
	}
	for _, run := range slices.Backward(runs) {
		switch {
		case run.Skipped() || run.Cancelled():
		case run.Failed():
			return run
		default:
			return newest
		}
	}
	return newest
}

// markSideBySide is for jobs of one name whose workflows the snapshot does not list. Two workflows may each
// have such a job, so one that had not ended when the last of the newer ones began is taken for another check.
func markSideBySide(runs []*Run) {
	var lastStart time.Time
	seen := map[int64]bool{0: true}
	for _, run := range slices.Backward(runs) {
		overlaps := !lastStart.IsZero() && (!run.Done() || run.Ended.After(lastStart))
		if overlaps && !seen[run.WorkflowRunID] && !run.Cancelled() {
			run.Current = true
		}
		seen[run.WorkflowRunID], lastStart = true, order.Latest(lastStart, run.Started)
	}
}

// isReplacedByQueuedRun reports whether a check's run was cancelled for a newer one that has not ended.
func (w Workflows) isReplacedByQueuedRun(run *Run) bool {
	workflow, listed := w.ByID[run.WorkflowRunID]
	last := w.Last[TriggerOf(workflow)]
	if !listed || last.ID == workflow.ID || workflow.Conclusion != schema.ConclusionCancelled {
		return false
	}
	// A matrix job that is cancelled before it starts keeps its template as its name, which no later job has.
	return last.Status != schema.RunCompleted || run.Cancelled() && strings.Contains(run.Name, "${{")
}
