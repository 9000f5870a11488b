package adjudicator

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// advise says what would change a reason: the next step, and where they apply the vendor's
// setting, the way to ask again and the line of policy.
func (h *hearing) advise(r *reviewer, reason schema.Reason) schema.Reason {
	info, _ := Explain(reason.Cause)
	reason.Action, reason.NextStep = info.Action, info.NextStep
	reason.PolicyLine = h.policyLine(r, reason.Cause)
	switch {
	case r.attested != nil && reason.Cause == schema.CauseIncomplete:
		reason.Action, reason.NextStep = schema.ActionTriage, "Look in those places, and record it in the attestation."
	case r.attested != nil && reason.Cause == schema.CauseNoAccess:
		reason.NextStep = "Have someone other than the author attest, and give the pull request's author in the snapshot."
	case r.attested != nil && reason.Cause == schema.CauseOpenFindings:
		reason.NextStep = "Settle the findings where the reviewer reports them, then attest again."
	case r.attested != nil:
	case reason.Cause == schema.CauseOpenFindings && r.awaitsMaintainer():
		reason.NextStep = "The author has answered each blocking finding. A maintainer must confirm or refuse that, by resolving its thread or with adjudicate ack."
	case r.bot != nil:
		remedy := r.bot.Remedy(reason.Cause, reason.Quote)
		reason.SetUp, reason.NextStep = remedy.SetUp, cmp.Or(remedy.NextStep, info.NextStep)
		asks := strings.Contains(strings.ToLower(reason.NextStep), "ask ") || strings.Contains(reason.NextStep, "request the review")
		if asks && h.pr.State == schema.StateOpen {
			reason.Ask = strings.NewReplacer("{number}", strconv.Itoa(h.pr.Number), "{repo}", h.pr.Repo).Replace(r.bot.Ask)
		}
	}
	return reason
}

// awaitsMaintainer reports whether the author has done all that the author can about the blocking findings.
func (r *reviewer) awaitsMaintainer() bool {
	return !slices.ContainsFunc(r.blocking(), func(f *finding) bool { return f.Status == schema.FindingOpen })
}

// policyLine is the line that changes the default behind a cause, and empty where the policy has spoken.
func (h *hearing) policyLine(r *reviewer, cause schema.Cause) string {
	switch {
	case cause == schema.CauseOpenFindings && r.attested == nil:
		if r.awaitsMaintainer() && !h.rules.SelfTriage && !h.rules.RecheckFixes {
			return "self_triage: true"
		}
		if cmp.Or(r.entry.BlockAt, h.rules.BlockAt) == "" &&
			!slices.ContainsFunc(r.blocking(), func(f *finding) bool { return f.Severity == schema.SeverityBlocker }) {
			return h.entryLine(r, "block_at: blocker")
		}
	case cause == schema.CausePartial && r.entry.AcceptPartial == nil:
		return h.entryLine(r, "accept_partial: true")
	case cause == schema.CauseNoAccess && r.attested != nil && !h.rules.RecheckFixes:
		return "self_triage: true"
	case cause == schema.CauseNoAccess && r.kind == schema.KindPerson && r.account != nil:
		return "triagers: [" + yamlText(r.account.Login) + "]"
	case !r.required || r.listed || r.attested != nil || r.result.Verdict == schema.Blocked:
	case isCuredByOptional(cause):
		return h.entryLine(r, optional)
	}
	return ""
}

// isCuredByOptional leaves out the causes that pass with time or a new snapshot, and one that holds for any reviewer.
func isCuredByOptional(cause schema.Cause) bool {
	info, _ := Explain(cause)
	return info.Unearns && info.Action != schema.ActionWait && info.Action != schema.ActionRefetch && cause != schema.CauseCountMismatch
}

// entryLine sets one key for a reviewer, and changes nothing else. Listing a reviewer makes it
// required and excuses the bots that are not listed, so the line says who stays as they are.
func (h *hearing) entryLine(r *reviewer, setting string) string {
	name := r.nameInPolicy()
	if name == "" {
		return ""
	}
	if !r.required && !r.listed {
		setting = optional + ", " + setting
	}
	entries := []string{"{name: " + yamlText(name) + ", " + setting + "}"}
	if !h.rules.hasList && !r.listed && !strings.HasPrefix(setting, optional) {
		for _, other := range h.foundBots {
			if other != r {
				entries = append(entries, "{name: "+other.name+"}")
			}
		}
	}
	return "reviewers: [" + strings.Join(entries, ", ") + "]"
}

// nameInPolicy is empty for a reviewer that no entry can name, such as a deleted account.
func (r *reviewer) nameInPolicy() string {
	switch {
	case r.listed:
		return r.entry.Name
	case r.bot != nil:
		return r.bot.Name
	case r.account == nil || !loginForm.MatchString(r.account.Login):
		return ""
	}
	login := r.account.Login
	if r.kind == schema.KindPerson && (dialect.BotNamed(login) != nil || checkName(login) != nil) {
		return "@" + login
	}
	return login
}

const optional = "required: false"

// yamlText quotes a name unless YAML takes it as it is.
func yamlText(name string) string {
	plain := name != "" && name[0] >= 'A' && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(name)) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '-' && r != '_' && !isLetterOrDigit(r) })
	if plain {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", "''") + "'"
}

func isLetterOrDigit(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' }
