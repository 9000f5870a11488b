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
	failed       failureKind = iota
	forbidden                // the token lacks a permission
	notFound                 // absent, or hidden from the token
	notOnPlan                // the repository's plan lacks the feature
	overloaded               // worth another try, with smaller pages
	unreachable              // no connection
	rateLimited              // nothing more may be sent
	unauthorized             // the token is no good
)

// failure says in one line why a read failed, and what to do.
type failure struct {
	kind    failureKind
	message string
}

func (f *failure) Error() string { return f.message }

func failf(kind failureKind, format string, args ...any) error {
	return &failure{kind, fmt.Sprintf(format, args...)}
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
	return kindOf(err) == rateLimited || kindOf(err) == unauthorized || errors.Is(err, context.Canceled)
}

func networkFailure(request *http.Request, err error) error {
	if request.Context().Err() != nil {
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
		return failf(overloaded, "GitHub failed or timed out (%s)", said)
	case status >= http.StatusMultipleChoices && status < http.StatusBadRequest:
		return failf(failed, "%s; a redirect is followed only within the host, so check the host's name", said)
	}
	return failf(failed, "%s; check the host, and fetch again", said)
}

const absentOrHidden = "either it does not exist, or the token cannot see it: check the name and the token's access"

func mentionsRateLimit(message string) bool {
	return strings.Contains(strings.ToLower(message), "rate limit")
}

func (c *Client) rateLimit(header http.Header, message string) error {
	now, name := c.clock.Now(), "rate limit"
	secondary := strings.Contains(message, "secondary")
	if secondary {
		name = "secondary rate limit"
	}
	reset := now.Add(time.Minute) // GitHub's advice where it gives no time
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		reset = now.Add(time.Duration(seconds) * time.Second)
	} else if epoch, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil &&
		(!secondary || header.Get("X-RateLimit-Remaining") == "0") {
		reset = time.Unix(epoch, 0)
	}
	return failf(rateLimited, "GitHub's %s is reached; it resets at %s (in %s), so fetch again after that",
		name, reset.UTC().Format(time.RFC3339), max(reset.Sub(now), 0).Round(time.Second))
}

// oneLine keeps what a server says from flooding a message.
func oneLine(text string) string {
	return render.Clip(strings.TrimSuffix(strings.Join(strings.Fields(text), " "), "."), 300)
}
