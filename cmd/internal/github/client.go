package github

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

const (
	maxRedirects = 5
	// A shorter token is a placeholder for a test server, and may well be part of an ordinary word.
	shortestSecret = 10
)

// Client reads from one GitHub host, one request at a time. It cannot write: it sends GET requests
// and the queries that are embedded in it, and nothing else.
type Client struct {
	endpoint Endpoint
	token    string
	clock    Clock
	ownRun   OwnRun
	patience Patience
	warn     func(message string)
	http     *http.Client

	owedPause      time.Duration     // before the next request
	lacksStacks    bool              // an Enterprise Server that is older than stacked pull requests
	halvings       map[operation]int // how often the pages of an operation had to be halved for this pull request
	required       map[revision]requiredChecks
	permissions    map[collaborator]*bool // nil where GitHub does not tell
	baseLogs       map[revision]*pushLog
	pushLogs       map[string]*pushLog // by repository
	listedAsMerged map[pull.Key]bool   // these need none of the fields of an open pull request
}

// revision is a branch of a repository.
type revision struct{ repo, name string }

// Options is what a client takes from its run.
type Options struct {
	Clock    Clock
	OwnRun   OwnRun
	Patience Patience
	// Warn is told of what GitHub withholds and a snapshot can do without, and of long pauses.
	Warn func(message string)
}

// NewClient makes a client that sends its token to the endpoint and nowhere else.
func NewClient(endpoint Endpoint, token string, options Options) *Client {
	warned := map[string]bool{}
	warnOnce := func(message string) {
		if !warned[message] {
			warned[message] = true
			options.Warn(message)
		}
	}
	return &Client{
		endpoint: endpoint, token: token, clock: options.Clock, ownRun: options.OwnRun, patience: options.Patience, warn: warnOnce,
		http:     &http.Client{CheckRedirect: stayOnOrigin},
		halvings: map[operation]int{}, required: map[revision]requiredChecks{}, permissions: map[collaborator]*bool{},
		pushLogs: map[string]*pushLog{}, baseLogs: map[revision]*pushLog{}, listedAsMerged: map[pull.Key]bool{},
	}
}

// Host is the host that the client reads from.
func (c *Client) Host() string { return c.endpoint.Host }

func stayOnOrigin(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects || !sameOrigin(next.URL, earlier[0].URL) {
		return http.ErrUseLastResponse
	}
	return nil
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && a.Host == b.Host }

// send makes one request, and gives the reply if it has the status 200.
func (c *Client) send(request *http.Request) ([]byte, http.Header, error) {
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("User-Agent", "adjudicate")
	request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	ctx, cancel := context.WithCancelCause(request.Context())
	defer cancel(nil)
	timer := time.AfterFunc(c.timeout(answerTimeout), func() {
		cancel(failf(unanswered, "%s did not answer in time; check the network, and fetch again", request.URL.Host))
	})
	defer timer.Stop()
	request = request.WithContext(ctx)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, networkFailure(request, err)
	}
	defer response.Body.Close()
	timer.Reset(c.timeout(bodyTimeout))
	body, err := io.ReadAll(io.LimitReader(response.Body, schema.MaxBytes+1))
	if err != nil {
		return nil, nil, networkFailure(request, err)
	}
	if len(body) > schema.MaxBytes {
		return nil, nil, failf(tooLarge, "GitHub's reply is larger than the limit of %d MiB; "+
			"check any proxy in between, or split the pull request if it really holds that much", schema.MaxBytes>>20)
	}
	if len(c.token) >= shortestSecret && bytes.Contains(body, []byte(c.token)) { // an error page or a CI log may echo it
		body = bytes.ReplaceAll(body, []byte(c.token), []byte("***"))
	}
	if response.StatusCode != http.StatusOK {
		return nil, nil, c.statusFailure(response, body)
	}
	return body, response.Header, nil
}

// replyOptions let one Go name stand for GraphQL's createdAt and for REST's created_at.
var replyOptions = json.JoinOptions(json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))

func decodeReply[T any](body []byte, into *T) error {
	err := json.Unmarshal(body, into, replyOptions)
	if err == nil {
		return nil
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return failf(overloaded, "GitHub's reply was cut short")
	}
	return failf(failed, "the reply is not what GitHub's API gives (%s); check the host, and any proxy in between", oneLine(err.Error()))
}
