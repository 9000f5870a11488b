package githubtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/schema"
)

// This file turns a snapshot into the objects that GitHub would hold for it.

// Object is a JSON object of a reply.
type Object = map[string]any

// apiList is a GraphQL connection, which is served a page at a time.
type apiList []Object

func apiListOf[T any](items []T, convert func(T) Object) apiList {
	list := apiList{}
	for _, item := range items {
		list = append(list, convert(item))
	}
	return list
}

func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func apiEnum[T ~string](value T) any { return orNull(strings.ToUpper(string(value))) }

func apiRef(field, value string) any {
	if value == "" {
		return nil
	}
	return Object{field: value}
}

func apiActor(actor *schema.Actor) any {
	switch {
	case actor == nil:
		return nil
	case actor.Type == schema.ActorTeam:
		return Object{"__typename": "Team"}
	case actor.Type == schema.ActorBot || strings.HasSuffix(actor.Login, "[bot]"):
		return Object{"__typename": "Bot", "login": strings.TrimSuffix(actor.Login, "[bot]"), "databaseId": actor.ID}
	case actor.Type == "":
		return Object{"login": actor.Login, "databaseId": actor.ID}
	}
	return Object{"__typename": "User", "login": actor.Login, "databaseId": actor.ID}
}

// apiNodes holds the objects that have an id.
type apiNodes map[string]Object

func (n apiNodes) add(id string, fields Object) Object {
	fields["id"], n[id] = id, fields
	return fields
}

// text gives reactionGroups only to a query that starts at the node, as the first request has them only for the description.
func (n apiNodes) text(id string, text schema.Text, created time.Time, fields Object) Object {
	edits := apiListOf(text.Edits, func(e schema.Edit) Object {
		return Object{"editedAt": e.At, "editor": apiActor(e.Editor), "diff": e.Body}
	})
	slices.Reverse(edits)
	if len(text.Edits) > 1 {
		last := text.Edits[len(text.Edits)-1]
		text.EditedAt, text.Editor = cmp.Or(text.EditedAt, last.At), cmp.Or(text.Editor, last.Editor)
	}
	maps.Copy(fields, Object{
		"id": id, "author": apiActor(text.Author), "authorAssociation": apiEnum(text.Association), "body": text.Body, "url": text.URL,
		"createdAt": orNull(created), "lastEditedAt": orNull(text.EditedAt), "editor": apiActor(text.Editor), "includesCreatedEdit": true,
		"reactions": Object{"totalCount": len(text.Reactions)},
	})
	maps.Copy(n.add(id, maps.Clone(fields)), Object{"userContentEdits": edits, "reactionGroups": apiReactions(text.Reactions)})
	return fields
}

func apiReactions(reactions []schema.Reaction) []Object {
	reactors := map[schema.ReactionContent]apiList{schema.ReactionThumbsUp: {}}
	for _, r := range reactions {
		reactors[r.Content] = append(reactors[r.Content], Object{"reactedAt": orNull(r.At), "node": apiActor(r.Actor)})
	}
	var groups []Object
	for _, content := range slices.Sorted(maps.Keys(reactors)) {
		groups = append(groups, Object{"content": apiEnum(content), "reactors": reactors[content]})
	}
	return groups
}

func (n apiNodes) pull(s *schema.Snapshot) Object {
	p := s.PullRequest
	id := fmt.Sprint("PR", p.Number)
	p.URL = fmt.Sprintf("https://%s/%s/pull/%d", cmp.Or(p.Host, "github.com"), p.Repo, p.Number)
	base := baseOf(s)
	n.commit(base, &schema.Snapshot{CheckRuns: baseRuns(s.BaseChecks)})
	n.text(id, p.Text, p.CreatedAt, Object{
		"number": p.Number, "title": p.Title, "state": apiEnum(p.State), "isDraft": p.Draft, "updatedAt": cmp.Or(p.MergedAt, s.FetchedAt),
		"headRefOid": p.HeadSHA, "headRefName": id, "headRepository": apiRef("nameWithOwner", p.Repo),
		"baseRefName": cmp.Or(p.BaseRef, "main"), "baseRefOid": base, "baseRef": Object{"target": apiRef("oid", base)},
		"mergedAt": orNull(p.MergedAt), "mergedBy": apiActor(p.MergedBy), "mergeCommit": apiMergeCommit(s),
		"mergeStateStatus": apiEnum(p.MergeState), "changedFiles": len(s.Files),
		"autoMergeRequest": map[bool]any{true: Object{}}[p.AutoMerge],
		"labels":           apiListOf(p.Labels, func(name string) Object { return Object{"name": name} }),
		"reviewRequests":   apiListOf(s.ReviewRequests, func(a *schema.Actor) Object { return Object{"requestedReviewer": apiActor(a)} }),
		"reviews":          apiListOf(s.Reviews, n.review),
		"comments":         apiListOf(s.Comments, func(c schema.Comment) Object { return n.text(c.ID, c.Text, c.CreatedAt, Object{}) }),
		"reviewThreads":    apiListOf(s.Threads, n.thread),
		"timelineItems":    apiListOf(slices.DeleteFunc(slices.Clone(s.Events), isPush), apiEvent),
		"head":             apiList{{"commit": n.commit(p.HeadSHA, s)}},
		"files": apiListOf(s.Files, func(f schema.File) Object {
			return Object{"path": f.Path, "changeType": map[bool]string{true: "MODIFIED", false: "RENAMED"}[f.PreviousPath == ""]}
		}),
		"commits": n.commits(s),
	})
	return n[id]
}

// baseOf is the commit that holds a snapshot's policy and its base's checks.
func baseOf(s *schema.Snapshot) string { return cmp.Or(s.PullRequest.BaseSHA, strings.Repeat("b", 40)) }

func isPush(event schema.Event) bool { return event.Type == schema.EventPushed }

func apiMergeCommit(s *schema.Snapshot) any {
	if s.PullRequest.MergeCommit == "" {
		return nil
	}
	return Object{"oid": s.PullRequest.MergeCommit, "parents": apiList{{"oid": baseOf(s)}, {"oid": s.PullRequest.HeadSHA}}}
}

// commits gives a commit with no parents the one before it, or else the base.
func (n apiNodes) commits(s *schema.Snapshot) apiList {
	previous := baseOf(s)
	return apiListOf(s.Commits, func(c schema.Commit) Object {
		id := fmt.Sprint("commit ", c.SHA, " of ", s.PullRequest.Number)
		authors := append([]*schema.Actor{c.Author}, *cmp.Or(c.CoAuthors, new([]*schema.Actor))...)
		n.add(id, Object{
			"parents": apiListOf(*cmp.Or(c.Parents, &[]string{previous}), func(sha string) Object { return Object{"oid": sha} }),
			"authors": apiListOf(authors, func(a *schema.Actor) Object { return Object{"user": apiActor(a)} }),
		})
		previous = c.SHA
		return Object{"commit": Object{
			"id": id, "oid": c.SHA, "committedDate": orNull(c.CommittedAt), "authoredDate": orNull(c.CommittedAt), "author": Object{"user": apiActor(c.Author)},
		}}
	})
}

func baseRuns(checks []schema.BaseCheck) []schema.CheckRun {
	var runs []schema.CheckRun
	for i, check := range checks {
		runs = append(runs, schema.CheckRun{ID: int64(i), Name: check.Name, Status: schema.RunCompleted, Conclusion: check.Conclusion})
	}
	return runs
}

func (n apiNodes) review(r schema.Review) Object {
	return n.text(r.ID, r.Text, r.SubmittedAt, Object{
		"state": apiEnum(r.State), "submittedAt": orNull(r.SubmittedAt), "commit": apiRef("oid", r.Commit), "authorCanPushToRepository": r.CanPush,
	})
}

func (n apiNodes) thread(t schema.Thread) Object {
	return n.add(t.ID, Object{
		"path": t.Path, "originalLine": t.Line, "isResolved": t.Resolved, "resolvedBy": apiActor(t.ResolvedBy), "isOutdated": t.Outdated,
		"comments": apiListOf(t.Comments, func(c schema.ThreadComment) Object {
			return n.text(c.ID, c.Text, c.CreatedAt.Add(-time.Hour), Object{
				"publishedAt": c.CreatedAt, "pullRequestReview": apiRef("id", c.ReviewID), "originalCommit": apiRef("oid", c.OriginalCommit),
			})
		}),
	})
}

func apiEvent(e schema.Event) Object {
	kind := map[schema.EventType]string{
		schema.EventForcePushed: "HeadRefForcePushed", schema.EventBaseChanged: "BaseRefChanged", schema.EventReviewDismissed: "ReviewDismissed",
		schema.EventReviewRequested: "ReviewRequested", schema.EventReviewRequestRemoved: "ReviewRequestRemoved",
		schema.EventReadyForReview: "ReadyForReview", schema.EventConvertedToDraft: "ConvertToDraft", schema.EventCommentDeleted: "CommentDeleted",
	}[e.Type]
	if e.Automatic {
		kind = "AutomaticBaseChangeSucceeded"
	}
	return Object{
		"__typename": kind + "Event", "createdAt": e.At, "actor": apiActor(e.Actor), "from": e.From, "to": e.To,
		"beforeCommit": apiRef("oid", e.Before), "afterCommit": apiRef("oid", e.After), "review": apiRef("id", e.ReviewID),
		"previousReviewState": apiEnum(e.PreviousState), "requestedReviewer": apiActor(e.Reviewer), "deletedCommentAuthor": apiActor(e.Author),
	}
}

// commit has a suite for each workflow run, and one for each app's other runs.
func (n apiNodes) commit(sha string, s *schema.Snapshot) Object {
	suites := apiList{}
	suite := func(key any) Object {
		id := fmt.Sprint(sha, " suite ", key)
		if !slices.ContainsFunc(suites, func(other Object) bool { return other["id"] == id }) {
			suites = append(suites, n.add(id, Object{"checkRuns": apiList{}, "createdAt": orNull(s.PullRequest.HeadPushedAt)}))
		}
		return n[id]
	}
	for _, w := range s.WorkflowRuns {
		maps.Copy(suite(w.ID), Object{
			"status": apiEnum(w.Status), "conclusion": apiEnum(w.Conclusion), "updatedAt": orNull(w.CompletedAt),
			"workflowRun": Object{"databaseId": w.ID, "event": w.Event, "createdAt": orNull(w.CreatedAt), "workflow": Object{"databaseId": w.WorkflowID, "name": w.Name}},
		})
	}
	for _, run := range s.CheckRuns {
		parent := suite(cmp.Or(orNull(run.WorkflowRunID), any(run.App)))
		if run.App != nil {
			parent["app"] = Object{"databaseId": run.App.ID, "slug": run.App.Slug}
		}
		parent["checkRuns"] = append(parent["checkRuns"].(apiList), n.checkRun(sha, run))
	}
	latest := map[string]Object{}
	for _, status := range statusesByAge(s) {
		latest[status.Context] = Object{
			"context": status.Context, "state": apiEnum(status.State), "description": status.Description,
			"targetUrl": status.URL, "createdAt": orNull(status.CreatedAt), "creator": apiActor(status.Creator),
		}
	}
	contexts := apiListOf(slices.Sorted(maps.Keys(latest)), func(name string) Object { return latest[name] })
	return n.add(sha, Object{"oid": sha, "checkSuites": suites, "status": Object{"contexts": []Object(contexts)}})
}

func statusesByAge(s *schema.Snapshot) []schema.Status {
	return slices.SortedStableFunc(slices.Values(s.Statuses), func(a, b schema.Status) int { return a.CreatedAt.Compare(b.CreatedAt) })
}

func (n apiNodes) checkRun(sha string, run schema.CheckRun) Object {
	return n.add(fmt.Sprint(sha, " run ", run.ID), Object{
		"databaseId": run.ID, "name": run.Name, "status": apiEnum(run.Status), "conclusion": apiEnum(run.Conclusion), "url": run.URL,
		"startedAt": orNull(run.StartedAt), "completedAt": orNull(run.CompletedAt), "title": run.Title, "summary": run.Summary, "text": run.Text,
		"annotations": apiListOf(run.Annotations, func(a schema.Annotation) Object {
			return Object{"annotationLevel": apiEnum(a.Level), "path": a.Path, "title": a.Title, "message": a.Message, "location": Object{"start": Object{"line": a.Line}}}
		}),
	})
}
