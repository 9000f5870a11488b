package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const contradiction = ": one trusts the author's word and the other does not"

// Validate checks what the JSON Schema cannot: patterns, and keys that contradict each other.
// [DecodePolicy] calls it. The names of reviewers are checked by the adjudicator.
func (p *Policy) Validate() error {
	if err := p.fitsItsLimit(); err != nil {
		return err
	}
	if p.SelfTriage && p.RecheckFixes {
		return errorAt("/recheck_fixes", "it cannot be true together with self_triage"+contradiction)
	}
	for i, reviewer := range p.Reviewers {
		pointer := fmt.Sprintf("/reviewers/%d", i)
		if p.RecheckFixes && reviewer.SelfTriage != nil && *reviewer.SelfTriage {
			return errorAt(pointer+"/self_triage", "it cannot be true together with recheck_fixes"+contradiction)
		}
		if err := reviewer.validate(pointer); err != nil {
			return err
		}
	}
	return cmp.Or(
		validSeverity("/block_at", p.BlockAt),
		validSeverity("/unlabelled", p.Unlabelled),
		oneOf("/checks/scope", p.Checks.Scope, ScopeAll, ScopeRequired, ScopeNone),
		oneOf("/independence", p.Independence, IndependenceHead, IndependenceAll, IndependenceNone),
		oneOf("/approval_accepts", p.ApprovalAccepts, AcceptsNone, AcceptsNit, AcceptsMinor, AcceptsMajor, AcceptsBlocker),
		validApprovalComment("/approval_comment", p.ApprovalComment),
		p.validGlobs(),
		p.validRows(),
	)
}

func (r ReviewerPolicy) validate(pointer string) error {
	if r.Ignore && r.Required != nil && *r.Required {
		return errorAt(pointer+"/ignore", "an ignored reviewer cannot be required")
	}
	return cmp.Or(
		validSeverity(pointer+"/block_at", r.BlockAt),
		validSeverity(pointer+"/unlabelled", r.Unlabelled),
		validPattern(pointer+"/marker", r.Marker),
		validPattern(pointer+"/refusal", r.Refusal),
		validPattern(pointer+"/reject", r.Reject),
	)
}

// oneOf accepts the empty value, which stands for the default.
func oneOf[T ~string](pointer string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return errorAt(pointer, "expected one of "+strings.Join(names, ", "))
}

func validSeverity(pointer string, severity Severity) error {
	return oneOf(pointer, severity, SeverityBlocker, SeverityMajor, SeverityMinor, SeverityNit)
}

func validApprovalComment(pointer, pattern string) error {
	if err := validPattern(pointer, pattern); err != nil || pattern == "" {
		return err
	}
	if regexp.MustCompile(pattern).SubexpIndex("sha") < 0 {
		return errorAt(pointer, "it needs a group named sha for the commit that is approved, as in '^ACK (?P<sha>[0-9a-f]{7,40})'")
	}
	return nil
}

func validPattern(pointer, pattern string) error {
	if pattern == "" {
		return nil
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return errorAt(pointer, "not an RE2 pattern: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	if compiled.MatchString("") {
		return errorAt(pointer, "this pattern matches an empty line, so it would match any message")
	}
	return nil
}
