// Package githubtest serves snapshots on loopback as GitHub's API would, for the tests of fetch.
package githubtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"adjudicate/schema"
)

// Token is the only token that the server takes.
const Token = "token-for-the-test-server"

// Call is one request. Its name is the GraphQL operation, or the REST path under the repository.
type Call struct {
	Name      string `json:"operationName"`
	Query     string
	Variables map[string]any

	words map[string]bool
}

// Server answers GraphQL and REST requests from the snapshots that it holds.
type Server struct {
	Pulls []*schema.Snapshot
	// Updates are what reached a base branch beside the merges. See [Update].
	Updates []Update
	// Env holds the variables that point a fetch at the server.
	Env map[string]string
	// Intercept may change the pull requests, or answer in the server's place and return true.
	Intercept func(call Call, w http.ResponseWriter) bool
	// Alter changes a GraphQL reply before it is sent.
	Alter func(call Call, reply Object)
	// Stalls says whether to leave a request unanswered until the client gives up.
	Stalls func() bool
	// Calls names the requests so far.
	Calls []string

	t     *testing.T
	mutex sync.Mutex
}

// Serve starts a server for the length of a test. It also hides this machine's git, gh and ssh, and gh's logins.
func Serve(t *testing.T, pulls ...*schema.Snapshot) *Server {
	for _, name := range []string{"PATH", "GH_CONFIG_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("GH_PATH", "")
	g := &Server{t: t, Pulls: pulls}
	server := httptest.NewServer(g)
	t.Cleanup(server.Close)
	g.Env = map[string]string{"GITHUB_API_URL": server.URL, "GH_TOKEN": Token}
	return g
}

// Idle waits for a request that the client gave up, which may still be in its handler.
func (g *Server) Idle() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
}

// Answer writes a reply with headers given as name and value, and is true so that it can end an Intercept.
func Answer(w http.ResponseWriter, status int, body string, headers ...string) bool {
	for pair := range slices.Chunk(headers, 2) {
		w.Header().Set(pair[0], pair[1])
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // the client may have hung up
	return true
}

// Refuse gives this answer to every request of one name.
func (g *Server) Refuse(name string, status int, body string, headers ...string) {
	g.Intercept = func(call Call, w http.ResponseWriter) bool {
		return call.Name == name && Answer(w, status, body, headers...)
	}
}

// Count is how many requests had this name.
func (g *Server) Count(name string) int {
	return len(slices.DeleteFunc(slices.Clone(g.Calls), func(call string) bool { return call != name }))
}

func (g *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	call := Call{words: map[string]bool{}}
	if r.Method == http.MethodGet {
		call.Name = strings.SplitN(r.URL.Path, "/", 5)[4]
	} else if json.NewDecoder(r.Body).Decode(&call) != nil || r.URL.Path != "/graphql" || !strings.HasPrefix(call.Query, "query ") {
		g.t.Errorf("%s %s is no read", r.Method, r.URL)
	}
	g.Calls = append(g.Calls, call.Name)
	switch {
	case r.Header.Get("Authorization") != "Bearer "+Token || r.UserAgent() != "adjudicate":
		http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
	case g.Stalls != nil && g.Stalls():
		_, _ = io.Copy(io.Discard, r.Body) // only then is a client that hangs up noticed
		<-r.Context().Done()
	case g.Intercept != nil && g.Intercept(call, w):
	case r.Method == http.MethodGet:
		_ = json.NewEncoder(w).Encode(g.rest(call.Name, w, r)) // the client may have hung up
	default:
		for _, word := range strings.FieldsFunc(call.Query, func(r rune) bool { return strings.ContainsRune(" \n{}():,", r) }) {
			call.words[word] = true
		}
		reply := g.graphQL(call)
		if g.Alter != nil {
			g.Alter(call, reply)
		}
		_ = json.NewEncoder(w).Encode(reply)
	}
}
