package adjudicator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// checkBoard knows which attempt of each check counts.
type checkBoard struct {
	workflows map[int64]schema.WorkflowRun
	// last is the last run of each workflow for each event.
	last map[trigger]schema.WorkflowRun
	// hasJobs and hasRunningJob are by workflow run.
	hasJobs, hasRunningJob map[int64]bool
	// ordinary holds the checks that count and are no reviewer's own.
	ordinary []*dialect.Post
}

// trigger is a workflow with the event that started it.
type trigger struct {
	workflowID  int64
	name, event string
}

func triggerOf(workflow schema.WorkflowRun) trigger {
	if workflow.WorkflowID != 0 {
		return trigger{workflowID: workflow.WorkflowID, event: workflow.Event}
	}
	return trigger{name: workflow.Name, event: workflow.Event}
}

func newCheckBoard(workflows []schema.WorkflowRun, checks []*dialect.Post) checkBoard {
	b := checkBoard{
		workflows: map[int64]schema.WorkflowRun{}, last: map[trigger]schema.WorkflowRun{},
		hasJobs: map[int64]bool{}, hasRunningJob: map[int64]bool{},
	}
	for _, workflow := range workflows {
		b.workflows[workflow.ID], b.last[triggerOf(workflow)] = workflow, workflow
	}
	for _, check := range checks {
		id := check.Run.WorkflowRunID
		b.hasJobs[id], b.hasRunningJob[id] = true, b.hasRunningJob[id] || !check.Run.Done()
	}
	return b
}

// checkIdentity is what makes two attempts the same check.
type checkIdentity struct {
	name, publisher string
	isStatus        bool
	trigger         trigger
}

func (b checkBoard) identify(run *dialect.Run) checkIdentity {
	if run.IsStatus {
		return checkIdentity{name: run.Name, isStatus: true}
	}
	name := checkIdentity{name: run.Name, publisher: run.Publisher}
	if run.Publisher == "" && run.AppID != 0 {
		name.publisher = fmt.Sprint(run.AppID)
	}
	if workflow, listed := b.workflows[run.WorkflowRunID]; listed {
		name.trigger = triggerOf(workflow)
	}
	return name
}

// markCurrent marks the attempts that count, in a list of checks that is oldest first.
func (b checkBoard) markCurrent(checks []*dialect.Post) {
	attempts := map[checkIdentity][]*dialect.Run{}
	for _, check := range checks {
		identity := b.identify(check.Run)
		attempts[identity] = append(attempts[identity], check.Run)
	}
	for identity, runs := range attempts {
		run := deciding(runs)
		run.Current = !b.isReplacedByQueuedRun(run)
		if identity.trigger == (trigger{}) && len(runs) > 1 {
			markSideBySide(runs)
		}
	}
}

// deciding is the newest attempt of a check. But a skip hides no failure, whatever was cancelled in between.
func deciding(runs []*dialect.Run) *dialect.Run {
	newest := runs[len(runs)-1]
	if !newest.Skipped() {
		return newest
	}
	for _, run := range slices.Backward(runs) {
		switch {
		case run.Skipped() || wasCancelled(run):
		case run.Failed():
			return run
		default:
			return newest
		}
	}
	return newest
}

func wasCancelled(run *dialect.Run) bool { return run.Conclusion == schema.ConclusionCancelled }

// markSideBySide is for jobs of one name whose workflows the snapshot does not list. Two workflows may each
// have such a job, so one that had not ended when the last of the newer ones began is taken for another check.
func markSideBySide(runs []*dialect.Run) {
	var lastStart time.Time
	seen := map[int64]bool{0: true}
	for _, run := range slices.Backward(runs) {
		overlaps := !lastStart.IsZero() && (!run.Done() || run.Ended.After(lastStart))
		if overlaps && !seen[run.WorkflowRunID] && !wasCancelled(run) {
			run.Current = true
		}
		seen[run.WorkflowRunID], lastStart = true, latest(lastStart, run.Started)
	}
}

// isReplacedByQueuedRun reports whether a check's run was cancelled for a newer one that has not ended.
func (b checkBoard) isReplacedByQueuedRun(run *dialect.Run) bool {
	workflow, listed := b.workflows[run.WorkflowRunID]
	last := b.last[triggerOf(workflow)]
	if !listed || last.ID == workflow.ID || workflow.Conclusion != schema.ConclusionCancelled {
		return false
	}
	// A matrix job that is cancelled before it starts keeps its template as its name, which no later job has.
	return last.Status != schema.RunCompleted || wasCancelled(run) && strings.Contains(run.Name, "${{")
}

// howItEnded words a check's conclusion, to follow "it".
func howItEnded(conclusion schema.Conclusion) string {
	switch conclusion {
	case "":
		return "ended with no conclusion"
	case schema.ConclusionSuccess:
		return "passed"
	case schema.ConclusionFailure:
		return "failed"
	case schema.ConclusionTimedOut:
		return "timed out"
	case schema.ConclusionCancelled, schema.ConclusionSkipped:
		return "was " + string(conclusion)
	default:
		return "ended as " + string(conclusion)
	}
}
