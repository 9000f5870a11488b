package github

import (
	"cmp"
	"context"
	"slices"
	"time"

	"adjudicate/schema"
)

const completed = "COMPLETED"

// commitChecks is the first page of a commit's checks.
type commitChecks struct {
	identified
	objectID
	Status      struct{ Contexts []statusNode }
	CheckSuites *connection[suiteNode]
}

type suiteNode struct {
	identified
	Status, Conclusion   string
	CreatedAt, UpdatedAt time.Time
	App                  *struct {
		DatabaseID int64
		Slug       string
	}
	WorkflowRun *struct {
		DatabaseID int64
		Event      string
		CreatedAt  time.Time
		Workflow   struct {
			DatabaseID int64
			Name       string
		}
	}
	CheckRuns *connection[runNode]

	runs []*runNode
}

type runNode struct {
	identified
	DatabaseID                int64
	Name, Status, Conclusion  string
	StartedAt, CompletedAt    time.Time
	URL, Title, Summary, Text string

	annotations *connection[annotationNode]
}

type annotationNode struct {
	AnnotationLevel, Path, Title, Message string
	Location                              struct{ Start struct{ Line int } }
}

func (annotationNode) key() string { return "" }

// checks is every page of a commit's checks.
type checks struct {
	suites     []*suiteNode
	statuses   []schema.Status // the latest of each context
	firstSuite time.Time
}

func (c checks) runs() []*runNode {
	var runs []*runNode
	for _, suite := range c.suites {
		runs = append(runs, suite.runs...)
	}
	return runs
}

func (c checks) anyFailed() bool {
	harmless := []string{"", "SUCCESS", "NEUTRAL", "SKIPPED"}
	return slices.ContainsFunc(c.runs(), func(run *runNode) bool { return !slices.Contains(harmless, run.Conclusion) }) ||
		slices.ContainsFunc(c.statuses, func(s schema.Status) bool { return s.State == schema.StatusFailure || s.State == schema.StatusError })
}

var checkSurfaces = []schema.Surface{schema.SurfaceCheckRuns, schema.SurfaceWorkflowRuns, schema.SurfaceStatuses}

func (r *reader) failHeadChecks(e fieldError) {
	surfaces := checkSurfaces
	if e.under("checkSuites") {
		surfaces = []schema.Surface{schema.SurfaceCheckRuns, schema.SurfaceWorkflowRuns}
	} else if e.under("status") {
		surfaces = []schema.Surface{schema.SurfaceStatuses}
	}
	r.failFields([]fieldError{e}, surfaces...)
}

func (r *reader) readHeadChecks(ctx context.Context) checks {
	commit := r.headCommit(ctx)
	if commit == nil {
		r.fail(errWithheld, checkSurfaces...)
		return checks{}
	}
	head := r.readSuites(ctx, commit, schema.SurfaceCheckRuns, schema.SurfaceWorkflowRuns)
	head.suites = slices.DeleteFunc(head.suites, r.client.ownRun.leaveOut)
	if !r.pull.merged() {
		head.statuses = governedBy(r.pull.PotentialMergeCommit.statuses(), head.statuses)
	}
	return head
}

// headCommit asks again where the last commit listed is not the head, as in a pull request of over 250.
func (r *reader) headCommit(ctx context.Context) *commitChecks {
	for _, last := range r.pull.Head.Nodes {
		if last != nil && last.Commit != nil && last.Commit.Oid == r.pull.HeadRefOid {
			return last.Commit
		}
	}
	vars := repoVariables(r.repo)
	vars["head"] = r.pull.HeadRefOid
	data, partial, err := query[struct {
		Repository struct{ Head *commitChecks }
	}](ctx, r.client, opHeadChecks, vars)
	if err != nil {
		r.fail(err, checkSurfaces...)
		return nil
	}
	for _, e := range partial {
		r.failHeadChecks(e)
	}
	return data.Repository.Head
}

func (r *reader) readSuites(ctx context.Context, commit *commitChecks, ofRuns, ofWorkflows schema.Surface) checks {
	all := checks{statuses: commit.statuses(), suites: follow(ctx, r, commit.CheckSuites, opMoreSuites, commit.ID, ofRuns, ofWorkflows)}
	for _, suite := range all.suites {
		suite.runs = follow(ctx, r, suite.CheckRuns, opMoreRuns, suite.ID, ofRuns)
		if all.firstSuite.IsZero() || suite.CreatedAt.Before(all.firstSuite) {
			all.firstSuite = suite.CreatedAt
		}
	}
	return all
}

func (r *reader) storeChecks(ctx context.Context, head checks) {
	var runs []schema.CheckRun
	var workflows []schema.WorkflowRun
	for _, suite := range head.suites {
		if suite.WorkflowRun != nil { // any other suite with no runs stays queued for ever, and means nothing
			workflows = append(workflows, suite.workflowRun())
		}
		for _, run := range suite.runs {
			runs = append(runs, r.checkRun(ctx, suite, run))
		}
	}
	slices.SortStableFunc(runs, func(a, b schema.CheckRun) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortStableFunc(workflows, func(a, b schema.WorkflowRun) int { return cmp.Compare(a.ID, b.ID) })
	r.snapshot.CheckRuns = listed(r, schema.SurfaceCheckRuns, runs)
	r.snapshot.WorkflowRuns = listed(r, schema.SurfaceWorkflowRuns, workflows)
	r.snapshot.Statuses = listed(r, schema.SurfaceStatuses, r.withHistory(ctx, head.statuses))
}

func (s *suiteNode) workflowRun() schema.WorkflowRun {
	node := s.WorkflowRun
	run := schema.WorkflowRun{
		ID: node.DatabaseID, WorkflowID: node.Workflow.DatabaseID, Name: node.Workflow.Name, Event: node.Event, CreatedAt: node.CreatedAt,
		Status: Enum[schema.RunStatus](s.Status), Conclusion: Enum[schema.Conclusion](s.Conclusion),
	}
	if s.Status == completed {
		run.CompletedAt = s.UpdatedAt // no field says when it ended
	}
	return run
}

func (r *reader) checkRun(ctx context.Context, suite *suiteNode, node *runNode) schema.CheckRun {
	run := schema.CheckRun{
		ID: node.DatabaseID, Name: node.Name, Status: Enum[schema.RunStatus](node.Status), Conclusion: Enum[schema.Conclusion](node.Conclusion),
		StartedAt: node.StartedAt, CompletedAt: node.CompletedAt, Title: node.Title, Summary: node.Summary, Text: node.Text, URL: node.URL,
	}
	if suite.App != nil {
		run.App = &schema.App{ID: suite.App.DatabaseID, Slug: suite.App.Slug}
	}
	if suite.WorkflowRun != nil {
		run.WorkflowRunID = suite.WorkflowRun.DatabaseID
	}
	for _, note := range follow(ctx, r, node.annotations, opMoreAnnotations, node.ID, schema.SurfaceCheckRuns) {
		run.Annotations = append(run.Annotations, schema.Annotation{
			Level: AnnotationLevel(note.AnnotationLevel), Path: note.Path, Line: max(note.Location.Start.Line, 0), Title: note.Title, Message: note.Message,
		})
	}
	return run
}
