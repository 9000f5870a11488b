package github

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// variables are the JSON values of a query's variables.
type variables map[string]any

// nodeIDs is a variable that is cut to the size of a large page. The reply shows how many were sent.
type nodeIDs []string

const largePage = 100

var pageSizes = map[string]int{"large": largePage, "medium": 50, "modest": 30, "small": 20}

// forPages completes the variables of a document with its page sizes.
func (v variables) forPages(document string, halvings int) variables {
	all := variables{}
	for name, size := range pageSizes {
		if strings.Contains(document, "$"+name) {
			all[name] = max(size>>halvings, 1)
		}
	}
	for name, value := range v {
		if ids, ok := value.(nodeIDs); ok {
			value = ids[:min(len(ids), max(largePage>>halvings, 1))]
		}
		all[name] = value
	}
	return all
}

func repoVariables(repo string) variables {
	owner, name, _ := strings.Cut(repo, "/")
	return variables{"owner": owner, "name": name}
}

func refVariables(ref Ref) variables {
	vars := repoVariables(ref.Repo.Name)
	vars["number"] = ref.Number
	return vars
}

// fieldError is an error beside the data, about the field at its path.
type fieldError struct {
	Type, Message string
	Path          []pathStep
	Extensions    struct{ Code string }
}

// pathStep is a field's name, or an index in its decimal form.
type pathStep string

func (s *pathStep) UnmarshalJSON(text []byte) error {
	*s = pathStep(bytes.Trim(text, `"`))
	return nil
}

// step is the path's entry at a depth, and empty where the path is shorter.
func (e fieldError) step(depth int) pathStep {
	if depth < len(e.Path) {
		return e.Path[depth]
	}
	return ""
}

func (e fieldError) under(field pathStep) bool { return slices.Contains(e.Path, field) }

func (e fieldError) failure() error {
	message := oneLine(e.Message)
	switch {
	case e.Type == "FORBIDDEN", e.Type == "INSUFFICIENT_SCOPES", strings.HasPrefix(message, "Resource not accessible"):
		return failf(forbidden, "%s", message)
	case e.Extensions.Code == "undefinedField", strings.HasPrefix(message, "Field '") && strings.Contains(message, "doesn't exist"):
		return failf(unknownField, "this server does not know a part of the query (%s); it may be too old", message)
	case e.Type == "NOT_FOUND":
		return failf(notFound, "%s; %s", message, absentOrHidden)
	case e.Type == "RESOURCE_LIMITS_EXCEEDED", strings.HasPrefix(message, "Something went wrong"),
		strings.Contains(strings.ToLower(message), "timeout"), strings.Contains(strings.ToLower(message), "timedout"):
		return failf(overloaded, "GitHub failed or timed out (%s)", message)
	}
	return failf(failed, "GitHub answered with an error (%s); fetch again, and report it if it stays", message)
}

// query runs an operation, with smaller pages after each timeout. Where it gives data, the field
// errors say which parts of it are missing.
func query[T any](ctx context.Context, c *Client, op operation, vars variables) (data *T, partial []fieldError, err error) {
	err = c.retry(ctx, func(retries int) error {
		halvings := c.halvings[op] + retries
		body, header, err := c.post(ctx, op, vars, halvings)
		if err != nil {
			return err
		}
		var reply struct {
			Data   *T
			Errors []fieldError
		}
		if err := decodeReply(body, &reply); err != nil {
			return err
		}
		if err := c.wholeFailure(reply.Errors, reply.Data != nil, header); err != nil {
			return err
		}
		data, partial, c.halvings[op] = reply.Data, reply.Errors, halvings
		return nil
	})
	return data, partial, err
}

// wholeFailure finds the error that leaves nothing of a reply to be trusted.
func (c *Client) wholeFailure(errs []fieldError, hasData bool, header http.Header) error {
	for _, e := range errs {
		if strings.HasPrefix(e.Type, "RATE_LIMIT") || e.Type != "NOT_FOUND" && mentionsRateLimit(e.Message) {
			return c.rateLimit(header, e.Message)
		}
	}
	for _, e := range errs {
		if err := e.failure(); !hasData || len(e.Path) == 0 || kindOf(err) == overloaded {
			return err
		}
	}
	if !hasData {
		return errWithheld
	}
	return nil
}

var errWithheld = failf(failed, "GitHub left it out of its reply, and gave no reason; fetch again")

// whyAbsent explains a null in a reply.
func whyAbsent(partial []fieldError) error {
	if len(partial) > 0 {
		return partial[0].failure()
	}
	return errWithheld
}

func (c *Client) post(ctx context.Context, op operation, vars variables, halvings int) ([]byte, http.Header, error) {
	document := op.document()
	body, err := json.Marshal(struct {
		Query         string    `json:"query"`
		OperationName operation `json:"operationName"`
		Variables     variables `json:"variables"`
	}{document, op, vars.forPages(document, halvings)}, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, nil, fmt.Errorf("encoding the query %s: %w", op, err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.graphQL, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	// Older Enterprise Servers have mergeStateStatus only as a preview.
	request.Header.Set("Accept", "application/json, application/vnd.github.merge-info-preview+json")
	return c.send(request)
}
