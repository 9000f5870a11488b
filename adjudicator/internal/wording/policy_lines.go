package wording

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/cause"
	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/findings"
	"adjudicate/adjudicator/internal/verdict"
	"adjudicate/schema"
)

const optional = "required: false"

// policyLine is the line that changes the default behind a cause, and empty where the policy has spoken.
func (w writer) policyLine(r *verdict.Reviewer, reason verdict.Reason) string {
	why := reason.Cause
	isUnfinished := func(other verdict.Reason) bool { return cause.Has(other.Cause, cause.Unfinished) }
	switch {
	case why != schema.CauseOpenFindings && slices.ContainsFunc(r.Reasons, isUnfinished): // the end of its run may lift it
	case reason.SameChange && cmp.Or(r.Entry.CarryOver, w.policy.CarryOver) == nil:
		return "carry_over: true"
	case why == schema.CauseOwnCode && w.policy.Independence == "":
		return "independence: none"
	case why == schema.CauseOpenFindings && r.Attested == nil:
		return w.policyLineOfFindings(r)
	case why == schema.CausePartial && r.Entry.AcceptPartial == nil:
		return w.entryLine(r, "accept_partial: true")
	case why == schema.CauseNoAccess && r.Attested != nil && !w.policy.RecheckFixes:
		return "self_triage: true"
	case why == schema.CauseNoAccess && r.IsPerson() && r.Account != nil:
		return "triagers: [" + yamlText(r.Account.Login) + "]"
	case !r.Required || r.Listed || r.Attested != nil || r.Verdict == schema.Blocked:
	case isCuredByOptional(why):
		return w.entryLine(r, optional)
	}
	return ""
}

func (w writer) policyLineOfFindings(r *verdict.Reviewer) string {
	isBlocker := func(f *findings.Finding) bool { return f.Severity == schema.SeverityBlocker }
	switch {
	case awaitsMaintainer(r, schema.CauseOpenFindings) && r.Entry.SelfTriage == nil && !w.policy.SelfTriage && !w.policy.RecheckFixes:
		return "self_triage: true"
	case cmp.Or(r.Entry.BlockAt, w.policy.BlockAt) == "" && !slices.ContainsFunc(r.Open(), isBlocker):
		return w.entryLine(r, "block_at: blocker")
	}
	return ""
}

// isCuredByOptional leaves out the causes that pass with time or a new snapshot, and one that holds for any reviewer.
func isCuredByOptional(why schema.Cause) bool {
	info := cause.Of(why)
	return info.Unearns && info.Action != schema.ActionWait && info.Action != schema.ActionRefetch && why != schema.CauseCountMismatch
}

func (w writer) policyLineOfHold(hold verdict.Hold) string {
	switch {
	case hold.Cause == schema.CauseCheckRunning: // it ends by itself
	case hold.Check != nil && !hold.Check.Required && w.policy.Checks.Scope == "":
		return "checks: {ignore: [" + yamlText(hold.Check.Name) + "]}"
	case hold.Facts[0].Kind == fact.MergeStateOther && w.policy.Checks.MergeState == nil:
		return "checks: {merge_state: false}"
	case hold.Cause == schema.CauseAdvisoryOnly:
		judged := w.decision.Reviewers
		r := judged[slices.IndexFunc(judged, func(r *verdict.Reviewer) bool { return r.Verdict == schema.EarnedPass })]
		if r.Entry.Advisory == nil && !r.SkippedValidly {
			return w.entryLine(r, "advisory: false")
		}
	}
	return ""
}

// entryLine sets one key for a reviewer, and changes nothing else. Listing a reviewer makes it
// required and excuses the bots that are not listed, so the line says who stays as they are.
func (w writer) entryLine(r *verdict.Reviewer, setting string) string {
	name := w.nameInPolicy(r)
	if name == "" {
		return ""
	}
	startsList := !w.policy.HasList && !r.Listed && r.Required && setting != optional
	if !r.Required && !r.Listed {
		setting = optional + ", " + setting
	}
	entries := []string{"{name: " + yamlText(name) + ", " + setting + "}"}
	if startsList {
		for _, other := range w.decision.Reviewers {
			if other != r && other.Required && other.Bot != nil && !other.Listed {
				entries = append(entries, "{name: "+other.Name+"}")
			}
		}
	}
	return "reviewers: [" + strings.Join(entries, ", ") + "]"
}

// nameInPolicy is empty for a reviewer that no entry can name, such as a deleted account.
func (w writer) nameInPolicy(r *verdict.Reviewer) string {
	switch {
	case r.Listed:
		return r.Entry.Name
	case r.Bot != nil:
		return r.Bot.Name
	case r.Account == nil:
		return ""
	}
	return w.policy.NameFor(r.Account.Login, r.IsPerson())
}

var plainName = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)

// yamlText quotes a name unless YAML takes it as it is.
func yamlText(name string) string {
	if plainName.MatchString(name) && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(name)) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", "''") + "'"
}
