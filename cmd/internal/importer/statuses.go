package importer

import (
	"cmp"
	"slices"
	"time"

	"adjudicate/schema"
)

func (b *builder) statuses(mergedAt time.Time) []schema.Status {
	p := newRecordSet()
	for _, it := range b.items[kindStatus] {
		// GraphQL's id is that of the context, and stays while its state changes.
		id := identity{number: it.number("id")}
		p.add(it, id, traits{key: it.text("context", "name") + "\n" + string(stateOf(it.node)), at: it.time("created_at", "started_at")})
	}
	b.found[kindStatus] = len(p.joinCopies(nil))
	var statuses []schema.Status
	for _, r := range p.records {
		status := schema.Status{
			Context: r.text("context", "name"), State: stateOf(r.node), Description: r.text("description"),
			Creator: actorAt(r.node, "creator"), CreatedAt: r.time("created_at", "started_at"), URL: r.text("target_url", "link"),
		}
		b.sawTime(status.CreatedAt)
		switch {
		case status.Context == "" || status.State == "":
			b.addLoss(schema.SurfaceStatuses, "%s has a status with no name or no state", r.where())
			continue
		case !r.has("description"):
			b.addGap(schema.SurfaceStatuses, "%s lacks the description of each status, where a green one may say that nothing was reviewed", r.where())
		case !r.has("creator"):
			b.addGap(schema.SurfaceStatuses, "%s does not say who set each status", r.where())
		case b.merged && r.id.number == 0 && status.CreatedAt.After(mergedAt):
			b.addGap(schema.SurfaceStatuses, "%s has a status from after the merge, and not the one before it", r.where())
		}
		statuses = append(statuses, status)
	}
	slices.SortStableFunc(statuses, func(a, b schema.Status) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return statuses
}

func (b *builder) workflowRuns() []schema.WorkflowRun {
	p := newRecordSet()
	for _, it := range b.items[kindWorkflowRun] {
		id := identity{number: cmp.Or(it.number("database_id", "id"), submatch(it.node, jobURL, 1, urlPaths...).number())}
		p.add(it, id, traits{key: it.text("name", "workflow_name"), at: it.time("created_at")})
	}
	b.found[kindWorkflowRun] = len(p.joinCopies(runAge))
	var runs []schema.WorkflowRun
	for _, r := range p.records {
		run := schema.WorkflowRun{
			ID: r.id.number, WorkflowID: r.number("workflow_id", "workflow_database_id"), Name: r.text("workflow_name", "name", "path", "display_title"),
			Event: r.text("event"), CreatedAt: r.time("created_at"),
		}
		run.Status, run.Conclusion = newestProgress(r)
		if run.Status == schema.RunCompleted {
			run.CompletedAt = r.time("updated_at")
		}
		if run.ID == 0 || run.Name == "" {
			b.addLoss(schema.SurfaceWorkflowRuns, "%s has a workflow run with no id or no name", r.where())
			continue
		}
		if r.copies[0].commit == "" {
			b.addGap(schema.SurfaceWorkflowRuns, "%s does not say which commit each run is of", r.where())
		}
		b.sawTime(run.CreatedAt, run.CompletedAt)
		runs = append(runs, run)
	}
	return runs
}

// requiredChecks gives the union of what branch protection and the rulesets require.
func (b *builder) requiredChecks(baseRef string) []schema.RequiredCheck {
	var checks []schema.RequiredCheck
	seen := map[schema.RequiredCheck]bool{}
	add := func(entries []node) {
		for _, entry := range entries {
			check := schema.RequiredCheck{Name: cmp.Or(entry.text("context"), entry.text()), AppID: entry.number("app_id", "integration_id")}
			if check.Name != "" && !seen[check] {
				seen[check], checks = true, append(checks, check)
			}
		}
	}
	for _, it := range b.items[kindProtection] {
		required := it.get("protection.required_status_checks", "required_status_checks")
		switch branch := it.text("name"); {
		case branch != "" && baseRef != "" && branch != baseRef:
			b.addGap(schema.SurfaceRequiredChecks, "%s is the branch %q, and the base is %q", it.list.at, shortName(branch), shortName(baseRef))
		case required.text("enforcement_level") == "off":
		case len(required.get("checks").elements()) > 0:
			add(required.get("checks").elements())
		default:
			add(required.get("contexts").elements())
		}
	}
	for _, it := range b.items[kindRule] {
		it.list.records++
		add(it.get("parameters.required_status_checks").elements())
	}
	b.found[kindRule] = len(b.items[kindRule])
	return checks
}
