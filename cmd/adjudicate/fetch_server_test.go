package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"adjudicate/schema"
)

const testToken = "token-for-the-test-server"

// apiCall is one request. Its name is the GraphQL operation, or the REST path under the repository.
type apiCall struct {
	Name      string `json:"operationName"`
	Query     string
	Variables map[string]any

	words map[string]bool
}

// fakeGitHub serves snapshots on loopback, to a fetch whose clock it owns.
type fakeGitHub struct {
	t      *testing.T
	pulls  []*schema.Snapshot
	env    map[string]string
	now    time.Time
	cancel context.CancelFunc // Ctrl-C

	// intercept may change the pull requests, or answer in the server's place and return true.
	intercept func(call apiCall, w http.ResponseWriter) bool
	// alter changes a GraphQL reply before it is sent.
	alter func(call apiCall, reply apiObject)

	mutex  sync.Mutex
	calls  []string
	sleeps []time.Duration
}

func serveGitHub(t *testing.T, pulls ...*schema.Snapshot) *fakeGitHub {
	g := &fakeGitHub{t: t, pulls: pulls, now: pulls[0].FetchedAt}
	server := httptest.NewServer(g)
	t.Cleanup(server.Close)
	g.env = map[string]string{"GITHUB_API_URL": server.URL, "GH_TOKEN": testToken}
	return g
}

// fetch runs the command with a sleep that only moves the clock.
func (g *fakeGitHub) fetch(args ...string) outcome {
	g.t.Helper()
	var command fetchCommand
	if _, err := kong.Must(&command).Parse(args); err != nil {
		g.t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	ctx, cancel := context.WithCancel(g.t.Context())
	g.calls, g.sleeps, g.cancel = nil, nil, cancel
	env := &environment{
		stdout: &stdout, stderr: &stderr, getenv: func(name string) string { return g.env[name] }, now: func() time.Time { return g.now },
		interruptible: func() (context.Context, context.CancelFunc) { return ctx, cancel },
	}
	err := command.run(env, func(ctx context.Context, length time.Duration) error {
		g.now, g.sleeps = g.now.Add(length), append(g.sleeps, length)
		return ctx.Err()
	})
	if err != nil {
		env.warn(err.Error())
	}
	g.mutex.Lock() // a request that was given up may still be in its handler
	defer g.mutex.Unlock()
	if strings.Contains(stdout.String()+stderr.String(), testToken) {
		g.t.Errorf("the output holds the token:\n%s", &stderr)
	}
	return outcome{statusOf(err), stdout.String(), stderr.String()}
}

func (o outcome) fetched(t *testing.T) *schema.Snapshot {
	t.Helper()
	snapshot, err := schema.DecodeSnapshot([]byte(o.stdout))
	if err != nil {
		t.Fatalf("no snapshot (%v):\n%s", err, o.stderr)
	}
	return snapshot
}

func (g *fakeGitHub) count(name string) int {
	return len(slices.DeleteFunc(slices.Clone(g.calls), func(call string) bool { return call != name }))
}

func (g *fakeGitHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	call := apiCall{words: map[string]bool{}}
	if r.Method == http.MethodGet {
		call.Name = strings.SplitN(r.URL.Path, "/", 5)[4]
	} else if json.NewDecoder(r.Body).Decode(&call) != nil || r.URL.Path != "/graphql" || !strings.HasPrefix(call.Query, "query ") {
		g.t.Errorf("%s %s is no read", r.Method, r.URL)
	}
	g.calls = append(g.calls, call.Name)
	switch {
	case r.Header.Get("Authorization") != "Bearer "+testToken || r.UserAgent() != "adjudicate":
		http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
	case g.intercept != nil && g.intercept(call, w):
	case r.Method == http.MethodGet:
		_ = json.NewEncoder(w).Encode(g.rest(call.Name, w, r)) // the client may have hung up
	default:
		for _, word := range strings.FieldsFunc(call.Query, func(r rune) bool { return strings.ContainsRune(" \n{}():,", r) }) {
			call.words[word] = true
		}
		reply := g.graphQL(call)
		if g.alter != nil {
			g.alter(call, reply)
		}
		_ = json.NewEncoder(w).Encode(reply)
	}
}

var firstPattern = regexp.MustCompile(`(\w+)\(first: \$(\w+)`)

// render keeps the fields that the query names, and cuts each list to its first page.
func (c apiCall) render(value any, sizes map[string]int, field string) any {
	switch value := value.(type) {
	case apiObject:
		kept := apiObject{}
		for name, child := range value {
			if c.words[name] {
				kept[name] = c.render(child, sizes, name)
			}
		}
		return kept
	case []apiObject:
		items := []any{}
		for _, item := range value {
			items = append(items, c.render(item, sizes, ""))
		}
		return items
	case apiList:
		start := 0
		if cursorField, offset, _ := strings.Cut(fmt.Sprint(c.Variables["after"]), " "); cursorField == field {
			start, _ = strconv.Atoi(offset)
		}
		end := min(start+cmp.Or(sizes[field], 100), len(value))
		return apiObject{
			"totalCount": len(value), "nodes": c.render([]apiObject(value[min(start, end):end]), sizes, ""),
			"pageInfo": apiObject{"hasNextPage": end < len(value), "endCursor": fmt.Sprint(field, " ", end)},
		}
	}
	return value
}

func (c apiCall) pageSizes() map[string]int {
	sizes := map[string]int{}
	for _, match := range slices.Backward(firstPattern.FindAllStringSubmatch(c.Query, -1)) {
		sizes[match[1]] = int(c.Variables[match[2]].(float64))
	}
	return sizes
}

func (g *fakeGitHub) graphQL(call apiCall) apiObject {
	vars, nodes := call.Variables, apiNodes{}
	name := fmt.Sprint(vars["owner"], "/", vars["name"])
	repo, listed := apiObject{"nameWithOwner": name}, apiList{}
	for _, s := range g.pulls {
		if vars["owner"] != nil && s.PullRequest.Repo != name {
			continue
		}
		pull := nodes.pull(s)
		if vars["number"] == float64(s.PullRequest.Number) {
			repo["pullRequest"] = pull
		}
		if s.Policy != nil && vars["policy"] == pull["baseRefOid"].(string)+":.adjudicate.yaml" {
			text, _ := json.Marshal(s.Policy)
			repo["policy"] = apiObject{"text": string(text)}
		}
		if matches := func(name string, value any) bool {
			return vars[name] == nil || fmt.Sprint(vars[name]) == fmt.Sprint(value)
		}; matches("states", []any{pull["state"]}) && matches("base", pull["baseRefName"]) && matches("head", pull["headRefName"]) {
			listed = append(listed, pull)
		}
	}
	if vars["owner"] != nil && len(nodes) == 0 || vars["number"] != nil && repo["pullRequest"] == nil {
		return apiObject{"data": apiObject{"repository": nil}, "errors": []any{apiError("NOT_FOUND", "Could not resolve", "repository")}}
	}
	slices.SortStableFunc(listed, func(a, b apiObject) int { return b["updatedAt"].(time.Time).Compare(a["updatedAt"].(time.Time)) })
	repo["pullRequests"] = listed
	return apiObject{"data": call.answer(repo, nodes)}
}

var pagePattern = regexp.MustCompile(`page: (\w+)`)

func (c apiCall) answer(repo apiObject, nodes apiNodes) apiObject {
	vars, data := c.Variables, apiObject{"repository": repo}
	switch c.Name {
	case "Details":
		repo["base"], repo["baseChecks"] = apiObject{"oid": vars["base"]}, nodes[vars["base"].(string)]
		for _, alias := range []string{"edited", "reacted", "runs"} {
			data[alias] = []apiObject(apiListOf(vars[alias].([]any), func(id any) apiObject { return nodes[id.(string)] }))
		}
	case "HeadChecks":
		repo["head"] = nodes[vars["head"].(string)]
	case "Pulse":
		pull := repo["pullRequest"].(apiObject)
		pull["commits"] = pull["head"]
	}
	if id, ok := vars["id"].(string); ok {
		data = apiObject{"node": nodes[id]}
	}
	data = c.render(data, c.pageSizes(), "").(apiObject)
	if match := pagePattern.FindStringSubmatch(c.Query); match != nil {
		parent := data["node"]
		if parent == nil {
			parent = dig(data, "repository", "pullRequest")
		}
		parent.(apiObject)["page"] = parent.(apiObject)[match[1]]
	}
	return data
}

// dig follows a path of names and indexes into a reply.
func dig(value any, path ...any) apiObject {
	for _, step := range path {
		if index, ok := step.(int); ok {
			value = value.([]any)[index]
		} else {
			value = value.(apiObject)[step.(string)]
		}
	}
	return value.(apiObject)
}

func apiError(kind, message string, path ...any) apiObject {
	return apiObject{"type": kind, "message": message, "path": path}
}

// rest gives the first required check to branch protection, and the others to a ruleset.
func (g *fakeGitHub) rest(path string, w http.ResponseWriter, r *http.Request) any {
	required := g.pulls[0].RequiredChecks
	classic := min(len(required), 1)
	switch {
	case strings.HasPrefix(path, "branches/"):
		return apiObject{"protection": apiObject{"required_status_checks": apiObject{
			"checks": apiListOf(required[:classic], func(c schema.RequiredCheck) apiObject {
				return apiObject{"context": c.Name, "app_id": cmp.Or(c.AppID, -1)}
			}),
		}}}
	case strings.HasPrefix(path, "rules/branches/"):
		return []apiObject{{"parameters": apiObject{
			"required_status_checks": apiListOf(required[classic:], func(c schema.RequiredCheck) apiObject { return apiObject{"context": c.Name, "integration_id": c.AppID} }),
		}}}
	case strings.HasSuffix(path, "/requested_reviewers"):
		return apiObject{"teams": []apiObject{{"slug": "core"}}}
	}
	items := apiList{}
	for _, s := range g.pulls {
		items = append(items, restItems(s, path, r.URL.Query().Get("ref"))...)
	}
	query := r.URL.Query()
	start, _ := strconv.Atoi(query.Get("after"))
	end := min(start+100, len(items))
	if query.Set("after", strconv.Itoa(end)); end < len(items) {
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
		return apiListOf(s.Files, func(f schema.File) apiObject {
			return apiObject{"filename": f.Path, "previous_filename": f.PreviousPath}
		})
	case "commits/" + pull.HeadSHA + "/statuses":
		history := apiListOf(statusesByAge(s), func(status schema.Status) apiObject {
			return apiObject{
				"context": status.Context, "state": status.State, "description": status.Description,
				"target_url": status.URL, "created_at": orNull(status.CreatedAt), "creator": status.Creator,
			}
		})
		slices.Reverse(history)
		return history
	}
	return nil
}
