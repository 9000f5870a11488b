package policy

import (
	"cmp"

	"adjudicate/schema"
)

// BlockAtFor is the lowest severity at which a reviewer's findings block.
func (p *Policy) BlockAtFor(e *Entry) schema.Severity {
	return cmp.Or(e.BlockAt, p.BlockAt, schema.SeverityMajor)
}

// CarriesOverFor reports whether a reviewer's review of the same change counts for the head.
func (p *Policy) CarriesOverFor(e *Entry) bool { return *cmp.Or(e.CarryOver, p.CarryOver, new(false)) }

// SelfTriageFor reports whether the author may settle a reviewer's findings alone.
func (p *Policy) SelfTriageFor(e *Entry) bool { return *cmp.Or(e.SelfTriage, &p.SelfTriage) }

// UnlabelledFor is the severity of a reviewer's threads that have no label, and empty where the policy does not say.
func (p *Policy) UnlabelledFor(e *Entry) schema.Severity { return cmp.Or(e.Unlabelled, p.Unlabelled) }

// ApprovalAcceptsUpTo reports whether a later approval settles an answered finding of a severity.
func (p *Policy) ApprovalAcceptsUpTo(severity schema.Severity) bool {
	gravest := cmp.Or(p.ApprovalAccepts, schema.AcceptsMajor)
	return gravest != schema.AcceptsNone && schema.Severity(gravest).AtLeast(severity)
}
