package github

import (
	"slices"
	"strconv"
)

// OwnRun is the GitHub Actions run that this program is a job of. The zero value is none.
type OwnRun struct {
	id  int64
	job string
}

// OwnRunFrom reads the variables that GitHub Actions sets.
func OwnRunFrom(getenv func(string) string) OwnRun {
	id, _ := strconv.ParseInt(getenv("GITHUB_RUN_ID"), 10, 64) // anything else names no run
	return OwnRun{id, getenv("GITHUB_JOB")}
}

// leaveOut takes every attempt of this program's job out of its suite, so that a gate never waits
// for itself, and reports whether nothing is left. Other jobs stay: a test that failed beside the gate has failed.
func (o OwnRun) leaveOut(suite *suiteNode) bool {
	if o.id == 0 || suite.WorkflowRun == nil || suite.WorkflowRun.DatabaseID != o.id {
		return false
	}
	var own []string
	for _, run := range suite.runs {
		if run.Status != completed {
			own = append(own, run.Name)
		}
	}
	if len(own) == 0 && o.job == "" {
		return true
	}
	if len(own) == 0 || slices.Contains(own, o.job) { // else it has a display name, and may be any job that has not ended
		own = []string{o.job}
	}
	suite.runs = slices.DeleteFunc(suite.runs, func(run *runNode) bool { return slices.Contains(own, run.Name) })
	if !slices.ContainsFunc(suite.runs, func(run *runNode) bool { return run.Status != completed }) {
		suite.Status = completed
	}
	return len(suite.runs) == 0
}
