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
	requestTimeout = 2 * time.Minute // GitHub gives up after 10 s; this is for the network
	maxRetries     = 4
	retryPause     = 400 * time.Millisecond
	maxRedirects   = 5
	// A shorter token is a placeholder for a test server, and may well be part of an ordinary word.
	shortestSecret = 10
)

// Clock is the passing of time, which tests replace.
type Clock struct {
	Now func() time.Time
	// Sleep returns early, with an error, when the context ends.
	Sleep func(context.Context, time.Duration) error
}

// Sleep is a [Clock]'s Sleep in real time.
func Sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// Client reads from one GitHub host, one request at a time. It cannot write: it sends GET requests
// and the queries that are embedded in it, and nothing else.
type Client struct {
	endpoint Endpoint
	token    string
	clock    Clock
	ownRun   OwnRun
	http     *http.Client

	halvings       map[operation]int // how often the pages of an operation had to be halved for this pull request
	required       map[revision]requiredChecks
	policies       map[revision]*PolicyFile // nil for a commit that has none
	pushLogs       map[string]*pushLog      // by repository
	listedAsMerged map[pull.Key]bool        // these need none of the fields of an open pull request
}

// revision is a branch or a commit of a repository.
type revision struct{ repo, name string }

// NewClient makes a client that sends its token to the endpoint and nowhere else.
func NewClient(endpoint Endpoint, token string, clock Clock, ownRun OwnRun) *Client {
	return &Client{
		endpoint: endpoint, token: token, clock: clock, ownRun: ownRun,
		http:     &http.Client{Timeout: requestTimeout, CheckRedirect: stayOnOrigin},
		halvings: map[operation]int{}, required: map[revision]requiredChecks{}, policies: map[revision]*PolicyFile{},
		pushLogs: map[string]*pushLog{}, listedAsMerged: map[pull.Key]bool{},
	}
}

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
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, networkFailure(request, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, schema.MaxBytes+1))
	if err != nil {
		return nil, nil, networkFailure(request, err)
	}
	if len(body) > schema.MaxBytes {
		return nil, nil, failf(failed, "GitHub's reply is larger than the limit of %d MiB; "+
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

// retry repeats an attempt that GitHub was too busy for, a few times. No other failure is repeated.
func (c *Client) retry(ctx context.Context, attempt func(retries int) error) error {
	for retries := 0; ; retries++ {
		err := attempt(retries)
		if kindOf(err) != overloaded {
			return err
		}
		if retries == maxRetries {
			return failf(failed, "after %[2]d tries, %[1]v; fetch again later", err, retries+1)
		}
		if err := c.clock.Sleep(ctx, retryPause); err != nil {
			return err
		}
	}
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
