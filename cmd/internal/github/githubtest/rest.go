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
		return []Object{{"parameters": Object{
			"required_status_checks": apiListOf(required[classic:], func(c schema.RequiredCheck) Object { return Object{"context": c.Name, "integration_id": c.AppID} }),
		}}}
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

func restItems(s *schema.Snapshot, path, wantedRef string) apiList {
	pull := s.PullRequest
	ref := fmt.Sprint("refs/heads/PR", pull.Number)
	switch path {
	case "activity":
		if !pull.HeadPushedAt.IsZero() && (wantedRef == "" || wantedRef == ref) {
			return apiList{{"ref": ref, "after": pull.HeadSHA, "timestamp": pull.HeadPushedAt}}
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
