package github

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"adjudicate/cmd/internal/render"
)

// failureKind decides what follows a failed request.
type failureKind int

const (
	failed        failureKind = iota
	forbidden                 // the token lacks a permission
	notFound                  // absent, or hidden from the token
	unprocessable             // such as a commit that is gone
	tooLarge                  // a reply over the limit
	unknownField              // a server that is older than the query
	notOnPlan                 // the repository's plan lacks the feature
	overloaded                // worth another try, with smaller pages
	unreachable               // no connection
	unanswered                // no reply in time
	rateLimited               // nothing more may be sent
	unauthorized              // the token is no good
)

// failure says in one line why a read failed, and what to do.
type failure struct {
	kind    failureKind
	message string
	// retryAfter is a pause that GitHub asked for, and that is short enough to take.
	retryAfter time.Duration
}

func (f *failure) Error() string { return f.message }

func failf(kind failureKind, format string, args ...any) error {
	return &failure{kind: kind, message: fmt.Sprintf(format, args...)}
}

func kindOf(err error) failureKind {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.kind
	}
	return failed
}

// StopsRun reports whether every further request would fail too, or must not be sent.
func StopsRun(err error) bool { return stopsReading(err) || kindOf(err) == unreachable }

func stopsReading(err error) bool {
	return kindOf(err) == rateLimited || kindOf(err) == unauthorized || Unanswered(err) || errors.Is(err, context.Canceled)
}

// Unanswered reports whether GitHub gave no reply in the time that there was.
func Unanswered(err error) bool { return kindOf(err) == unanswered }

// isRefusal reports whether GitHub will not show something to this token, however often it is asked.
func isRefusal(err error) bool { return kindOf(err) == forbidden || kindOf(err) == notFound }

func networkFailure(request *http.Request, err error) error {
	if cause := context.Cause(request.Context()); Unanswered(cause) {
		return cause
	} else if cause != nil {
		return context.Canceled
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	step, _ := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if untrusted || step != nil && (step.Op == "dial" || step.Op == "proxyconnect") {
		return failf(unreachable, "cannot reach %s (%v); check the host, the network and HTTPS_PROXY", request.URL.Host, err)
	}
	return failf(overloaded, "the connection to %s broke (%v)", request.URL.Host, err)
}

func (c *Client) statusFailure(response *http.Response, body []byte) error {
	var reply struct{ Message string }
	_ = decodeReply(body, &reply) // a gateway answers in HTML, and then the status says all
	status, header := response.StatusCode, response.Header
	said := fmt.Sprintf("HTTP %d: %s", status, cmp.Or(oneLine(reply.Message), http.StatusText(status)))
	limited := header.Get("X-RateLimit-Remaining") == "0" || header.Get("Retry-After") != "" || mentionsRateLimit(reply.Message)
	switch {
	case status == http.StatusTooManyRequests, status == http.StatusForbidden && limited:
		return c.rateLimit(header, reply.Message)
	case status == http.StatusUnauthorized:
		return failf(unauthorized, "%s refused the token (%s); renew it, or run gh auth login", c.endpoint.Host, said)
	case status == http.StatusForbidden && header.Get("X-GitHub-SSO") != "":
		return failf(forbidden, "the organization needs single sign-on (%s); authorize the token for it", said)
	case status == http.StatusForbidden && strings.HasPrefix(reply.Message, "Upgrade to GitHub"):
		return failf(notOnPlan, "%s", said)
	case status == http.StatusForbidden:
		return failf(forbidden, "%s", said)
	case status == http.StatusNotFound:
		return failf(notFound, "%s; %s", said, absentOrHidden)
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		return c.outage(header, said)
	case status == http.StatusUnprocessableEntity:
		return failf(unprocessable, "%s", said)
	case status >= http.StatusMultipleChoices && status < http.StatusBadRequest:
		return failf(failed, "%s; a redirect is followed only within the host, so check the host's name", said)
	}
	return failf(failed, "%s; check the host, and fetch again", said)
}

const absentOrHidden = "either it does not exist, or the token cannot see it: check the name and the token's access"

func mentionsRateLimit(message string) bool {
	return strings.Contains(strings.ToLower(message), "rate limit")
}

// retryAfter reads the header of that name, which holds seconds or a date.
func (c *Client) retryAfter(header http.Header) (pause time.Duration, given bool) {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
		return max(time.Duration(seconds)*time.Second, 0), true
	}
	if at, err := http.ParseTime(text); err == nil {
		return max(at.Sub(c.clock.Now()), 0), true
	}
	return 0, false
}

func (c *Client) outage(header http.Header, said string) error {
	pause, _ := c.retryAfter(header)
	if pause > longestPause {
		return failf(rateLimited, "GitHub is unavailable (%s), and asks for a pause until %s, so fetch again after that", said, c.inWords(pause))
	}
	return &failure{overloaded, fmt.Sprintf("GitHub failed or timed out (%s)", said), pause}
}

func (c *Client) rateLimit(header http.Header, message string) error {
	pause, given := c.retryAfter(header)
	usedUp := header.Get("X-RateLimit-Remaining") == "0"
	secondary := strings.Contains(message, "secondary") || given && !usedUp
	epoch, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	switch {
	case given:
	case err == nil && (!secondary || usedUp):
		pause = max(time.Unix(epoch, 0).Sub(c.clock.Now()), 0)
	default:
		pause = time.Minute // GitHub's advice where it gives no time
	}
	limit, name := &failure{kind: rateLimited}, "rate limit"
	if secondary {
		name = "secondary rate limit"
	}
	if secondary && pause <= longestPause {
		limit.retryAfter = max(pause, time.Second)
	}
	limit.message = fmt.Sprintf("GitHub's %s is reached; it resets at %s, so fetch again after that", name, c.inWords(pause))
	return limit
}

// inWords says when a pause that starts now ends.
func (c *Client) inWords(pause time.Duration) string {
	return fmt.Sprintf("%s (in %s)", c.clock.Now().Add(pause).Round(time.Second).UTC().Format(time.RFC3339), pause.Round(time.Second))
}

// oneLine keeps what a server says from flooding a message.
func oneLine(text string) string {
	return render.Clip(strings.TrimSuffix(strings.Join(strings.Fields(text), " "), "."), 300)
}
