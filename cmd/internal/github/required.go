package github

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"adjudicate/schema"
)

// requiredChecks is the answer for one branch, which all its pull requests share.
type requiredChecks struct {
	checks []schema.RequiredCheck
	err    error
}

func (r *reader) readRequiredChecks(ctx context.Context) {
	const surface = schema.SurfaceRequiredChecks
	if r.pull.BaseRef == nil && r.pull.Stack == nil && r.snapshot.PullRequest.State != schema.StateOpen {
		r.mark(schema.ReadNotRead, "the base branch has been deleted", surface)
		return
	}
	base := revision{r.repo, r.pull.ruledBy()}
	answer, known := r.client.required[base]
	if !known {
		answer = r.client.requiredOn(ctx, base)
		if answer.err == nil || kindOf(answer.err) == forbidden {
			r.client.required[base] = answer
		}
	}
	if answer.err != nil {
		r.fail(answer.err, surface)
	}
	r.snapshot.RequiredChecks = listed(r, surface, answer.checks)
}

// requiredOn joins branch protection and rulesets, through the two calls that need no admin rights.
func (c *Client) requiredOn(ctx context.Context, base revision) requiredChecks {
	protected, protectionErr := c.requiredByProtection(ctx, base)
	if stopsReading(protectionErr) {
		return requiredChecks{err: protectionErr}
	}
	ruled, err := c.requiredByRules(ctx, base)
	if !stopsReading(err) {
		err = cmp.Or(protectionErr, err)
	}
	var checks []schema.RequiredCheck
	for _, check := range slices.Concat(protected, ruled) {
		check.AppID = max(check.AppID, 0) // -1 means any app
		if !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	return requiredChecks{checks, err}
}

func (c *Client) requiredByProtection(ctx context.Context, base revision) ([]schema.RequiredCheck, error) {
	reply, _, err := get[struct {
		Protected  *bool
		Protection struct {
			Enabled              *bool
			RequiredStatusChecks *struct {
				EnforcementLevel string
				Contexts         []string
				Checks           []struct {
					Context string
					AppID   int64
				}
			}
		}
	}](ctx, c, c.repoURL(base.repo, "branches/"+url.PathEscape(base.name)))
	required := reply.Protection.RequiredStatusChecks
	switch {
	case err != nil:
		return nil, err
	case required == nil && (reply.Protection.Enabled != nil || reply.Protected != nil && !*reply.Protected):
		return nil, nil
	case required == nil, required.EnforcementLevel == "" && required.Contexts == nil && required.Checks == nil:
		return nil, errWithheld // an empty object does not say that nothing is required
	case required.EnforcementLevel == "off":
		return nil, nil
	}
	var checks []schema.RequiredCheck
	for _, check := range required.Checks {
		checks = append(checks, schema.RequiredCheck{Name: check.Context, AppID: check.AppID})
	}
	for _, name := range required.Contexts { // all that an older server gives
		if !slices.ContainsFunc(checks, func(check schema.RequiredCheck) bool { return check.Name == name }) {
			checks = append(checks, schema.RequiredCheck{Name: name})
		}
	}
	return checks, nil
}

func (c *Client) requiredByRules(ctx context.Context, base revision) ([]schema.RequiredCheck, error) {
	rules, err := getAll[struct {
		Type       string
		Parameters struct {
			RequiredStatusChecks []struct {
				Context       string
				IntegrationID int64
			}
		}
	}](ctx, c, c.repoURL(base.repo, "rules/branches/"+url.PathEscape(base.name)+"?per_page=100"))
	if kindOf(err) == notOnPlan { // such a repository can have no rules
		return nil, nil
	}
	var checks []schema.RequiredCheck
	for _, rule := range rules {
		if rule.Type == "" || rule.Type == "required_status_checks" && rule.Parameters.RequiredStatusChecks == nil {
			err = cmp.Or(err, errWithheld)
		}
		for _, check := range rule.Parameters.RequiredStatusChecks {
			checks = append(checks, schema.RequiredCheck{Name: check.Context, AppID: check.IntegrationID})
		}
	}
	return checks, err
}
