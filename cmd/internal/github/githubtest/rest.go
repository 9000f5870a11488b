package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"adjudicate/schema"
)

// rest gives the first required check to branch protection, and the others to a ruleset.
func (g *Server) rest(path string, w http.ResponseWriter, r *http.Request) any {
	required := g.Pulls[0].RequiredChecks
	classic := min(len(required), 1)
	switch {
	case strings.HasPrefix(path, "branches/"):
		return Object{"protection": Object{"required_status_checks": Object{
			"checks": apiListOf(required[:classic], func(c schema.RequiredCheck) Object {
				return Object{"context": c.Name, "app_id": cmp.Or(c.AppID, -1)}
			}),
		}}}
	case strings.HasPrefix(path, "rules/branches/"):
		return []Object{{"type": "required_status_checks", "parameters": Object{
			"required_status_checks": apiListOf(required[classic:], func(c schema.RequiredCheck) Object { return Object{"context": c.Name, "integration_id": c.AppID} }),
		}}}
	case strings.HasPrefix(path, "compare/"):
		return g.comparison(path[strings.LastIndex(path, ".")+1:])
	case strings.HasPrefix(path, "collaborators/"):
		return Object{"permission": map[bool]string{true: "write", false: "read"}[g.canPush(strings.Split(path, "/")[1])]}
	case strings.HasPrefix(path, "commits/") && strings.Count(path, "/") == 1: // one that was force-pushed away
		return Object{"parents": []Object{{"sha": baseOf(g.Pulls[0])}}}
	case strings.HasSuffix(path, "/requested_reviewers"):
		return Object{"teams": []Object{{"slug": "core"}}}
	}
	items := g.branchLog(path, r)
	for _, s := range g.Pulls {
		items = append(items, restItems(s, path, r.URL.Query().Get("ref"))...)
	}
	query := r.URL.Query()
	start, _ := strconv.Atoi(query.Get("after"))
	end := min(start+100, len(items))
	query.Set("after", strconv.Itoa(end))
	if end < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	return items[start:end]
}

// comparison has one file, whose patch holds the snapshot's digest, at a place of the commit's own. With no digest it has none.
func (g *Server) comparison(sha string) Object {
	files := []Object{}
	for _, s := range g.Pulls {
		for i, diff := range s.Diffs {
			if diff.Commit == sha {
				files = []Object{{"status": "modified", "filename": "cart.go", "sha": sha, "patch": fmt.Sprintf("@@ -%d +%[1]d @@\n+%s", i, diff.Digest)}}
			}
		}
	}
	return Object{"files": files}
}

// canPush goes by the comments that say so.
func (g *Server) canPush(login string) bool {
	return slices.ContainsFunc(g.Pulls, func(s *schema.Snapshot) bool {
		return slices.ContainsFunc(s.Comments, func(c schema.Comment) bool {
			return c.Author != nil && c.Author.Login == login && c.CanPush != nil && *c.CanPush
		})
	})
}

// headActivity has the pushes, newest first. A head that none of them brought created the branch.
func headActivity(s *schema.Snapshot, ref string) apiList {
	pull := s.PullRequest
	pushes := slices.DeleteFunc(slices.Clone(s.Events), func(e schema.Event) bool { return !isPush(e) })
	entries := apiListOf(pushes, func(e schema.Event) Object {
		return Object{"ref": ref, "activity_type": "push", "before": e.Before, "after": e.After, "timestamp": e.At, "actor": e.Actor}
	})
	if !pull.HeadPushedAt.IsZero() && !slices.ContainsFunc(pushes, func(e schema.Event) bool { return e.After == pull.HeadSHA }) {
		entries = append(entries, Object{"ref": ref, "activity_type": "branch_creation", "after": pull.HeadSHA, "timestamp": pull.HeadPushedAt})
	}
	slices.Reverse(entries)
	return entries
}

func restItems(s *schema.Snapshot, path, wantedRef string) apiList {
	pull := s.PullRequest
	ref := fmt.Sprint("refs/heads/PR", pull.Number)
	switch path {
	case "activity":
		if wantedRef == "" || wantedRef == ref {
			return headActivity(s, ref)
		}
	case fmt.Sprintf("pulls/%d/files", pull.Number):
		return apiListOf(s.Files, func(f schema.File) Object {
			return Object{"filename": f.Path, "previous_filename": f.PreviousPath}
		})
	case "commits/" + pull.HeadSHA + "/statuses":
		history := apiListOf(statusesByAge(s), func(status schema.Status) Object {
			return Object{
				"context": status.Context, "state": status.State, "description": status.Description,
				"target_url": status.URL, "created_at": orNull(status.CreatedAt), "creator": status.Creator,
			}
		})
		slices.Reverse(history)
		return history
	}
	return nil
}
