package importer

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

var (
	// The address of a job holds the ids of its workflow run and of its check run.
	jobURL    = regexp.MustCompile(`/actions/runs/(\d+)(?:/jobs?/(\d+))?`)
	runURL    = regexp.MustCompile(`^https?://[^/]+/[^/]+/[^/]+/runs/(\d+)$`)
	statusURL = regexp.MustCompile(`/statuses/([0-9a-f]{40})$`)
)

const actionsSlug = "github-actions"

var checkURLPaths = []string{"html_url", "permalink", "details_url", "link", "url"}

func submatch(n node, pattern *regexp.Regexp, group int, paths ...string) node {
	if match := pattern.FindStringSubmatch(n.textWhere(pattern.MatchString, paths...)); match != nil {
		return node{match[group]}
	}
	return node{}
}

// commitOfCheck gives the commit that a check says it ran on.
func commitOfCheck(n node, k kind) string {
	if !k.isCheck() {
		return ""
	}
	return cmp.Or(n.commitName("head_sha", "check_suite.commit.oid", "commit.oid"), submatch(n, statusURL, 1, "url").sha())
}

func (k kind) isCheck() bool {
	return k == kindCheckRun || k == kindStatus || k == kindCheckLine || k == kindWorkflowRun
}

// assignCheckLines tells the two kinds in the output of gh pr checks apart: a status has no workflow
// and no start, and only a few states.
func (b *builder) assignCheckLines() {
	known := map[string]kind{}
	for _, it := range slices.Concat(b.items[kindCheckRun], b.items[kindStatus]) {
		known[it.text("context", "name")] = it.kind
	}
	for _, it := range b.items[kindCheckLine] {
		it.kind = known[it.text("name")]
		if it.kind == kindUnknown {
			it.kind = kindCheckRun
			if it.text("workflow") == "" && it.time("started_at").IsZero() && !jobURL.MatchString(it.text("link")) &&
				slices.Contains([]schema.StatusState{schema.StatusPending, schema.StatusExpected, schema.StatusSuccess, schema.StatusFailure, schema.StatusError}, stateOf(it.node)) {
				it.kind = kindStatus
			}
		}
		b.items[it.kind] = append(b.items[it.kind], it)
	}
}

func stateOf(n node) schema.StatusState {
	fromBucket := map[string]string{"pass": "success", "fail": "failure", "pending": "pending", "skipping": "skipped", "cancel": "cancelled"}
	return github.Enum[schema.StatusState](cmp.Or(n.text("state"), fromBucket[n.text("bucket")]))
}

// progressOf gives the status and conclusion of a run. gh pr checks folds both into one state.
func progressOf(n node) (schema.RunStatus, schema.Conclusion) {
	status, conclusion := github.Enum[schema.RunStatus](n.text("status")), github.Enum[schema.Conclusion](n.text("conclusion"))
	state := schema.RunStatus(stateOf(n))
	switch {
	case conclusion != "":
		return cmp.Or(status, schema.RunCompleted), conclusion
	case status != "":
		return status, ""
	case slices.Contains([]schema.RunStatus{"", schema.RunQueued, schema.RunInProgress, "pending", "waiting", "requested", "expected"}, state):
		return cmp.Or(state, schema.RunInProgress), ""
	}
	return schema.RunCompleted, schema.Conclusion(state)
}

// runAge orders two copies of a run: by attempt, then the one that has ended is the newer.
func runAge(a, b node) int {
	ended := func(n node) int {
		if status, _ := progressOf(n); status == schema.RunCompleted {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(a.number("run_attempt"), b.number("run_attempt")), ended(a)-ended(b),
		a.time("completed_at", "updated_at").Compare(b.time("completed_at", "updated_at")))
}

// newestProgress takes status and conclusion from one copy, for two copies may be of different moments.
func newestProgress(r *record) (schema.RunStatus, schema.Conclusion) {
	return progressOf(slices.MaxFunc(r.copies, func(a, b *item) int { return runAge(a.node, b.node) }).node)
}

func (b *builder) checkRuns() []schema.CheckRun {
	p := newRecordSet()
	for _, it := range b.items[kindCheckRun] {
		id := identityOf(it.node)
		id.number = cmp.Or(id.number, submatch(it.node, jobURL, 2, checkURLPaths...).number(), submatch(it.node, runURL, 1, checkURLPaths...).number())
		p.add(it, id, traits{key: it.text("name"), at: it.time("started_at"), variant: it.text("workflow_name", "workflow")})
	}
	records := p.joinCopies(runAge)
	b.found[kindCheckRun] = len(records)
	annotations := b.assignAnnotations(records)
	var runs []schema.CheckRun
	for _, r := range records {
		run := checkRunOf(r, annotations[r])
		b.sawTime(run.StartedAt, run.CompletedAt)
		if run.Name == "" {
			b.addLoss(schema.SurfaceCheckRuns, "%s has a check run with no name", r.where())
			continue
		}
		b.checkOutputRead(r, run)
		runs = append(runs, run)
	}
	numberRuns(runs)
	return runs
}

func checkRunOf(r *record, annotations []node) schema.CheckRun {
	run := schema.CheckRun{
		ID: r.id.number, Name: r.text("name"), StartedAt: r.time("started_at"), CompletedAt: r.time("completed_at"),
		Title: r.text("output.title", "title", "description"), Summary: r.text("output.summary", "summary"), Text: r.text("output.text", "text"),
		URL: r.textWhere(isWebURL, checkURLPaths...),
	}
	run.Status, run.Conclusion = newestProgress(r)
	app := schema.App{ID: r.number("app.database_id", "app.id", "check_suite.app.database_id"), Slug: r.text("app.slug", "check_suite.app.slug")}
	if app.Slug == "" && r.text("workflow_name", "workflow") != "" {
		app.Slug = actionsSlug
	}
	if app != (schema.App{}) {
		run.App = &app
	}
	if app.Slug == actionsSlug || app.Slug == "" {
		run.WorkflowRunID = cmp.Or(r.number("check_suite.workflow_run.database_id", "run_id"), submatch(r.node, jobURL, 1, checkURLPaths...).number())
	}
	for _, n := range annotations {
		run.Annotations = append(run.Annotations, annotationOf(n))
	}
	return run
}

// numberRuns gives each run that has no id one above those of the runs that started before it.
func numberRuns(runs []schema.CheckRun) {
	start := func(run schema.CheckRun) time.Time {
		if run.StartedAt.IsZero() && run.Status != schema.RunCompleted {
			return time.Unix(largestNumber, 0) // it has yet to start
		}
		return run.StartedAt
	}
	slices.SortStableFunc(runs, func(a, b schema.CheckRun) int { return start(a).Compare(start(b)) })
	taken := map[int64]bool{0: true}
	for _, run := range runs {
		taken[run.ID] = true
	}
	var highest int64
	for i := range runs {
		if runs[i].ID == 0 {
			for taken[highest] {
				highest++
			}
			runs[i].ID, taken[highest] = highest, true
		}
		highest = max(highest, runs[i].ID)
	}
}
