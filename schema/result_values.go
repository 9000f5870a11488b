package schema

import "fmt"

// Verdict is the verdict on a pull request. Anything but [MergeOK] means not to merge.
type Verdict string

// The values of [Verdict].
const (
	MergeOK    Verdict = "MERGE_OK"
	DoNotMerge Verdict = "DO_NOT_MERGE"
)

// ReviewerVerdict is the verdict on one reviewer. The zero value is [Unearned].
type ReviewerVerdict int

// The values of [ReviewerVerdict].
const (
	Unearned ReviewerVerdict = iota
	Blocked
	EarnedPass
)

func (v ReviewerVerdict) String() string {
	switch v {
	case EarnedPass:
		return "EARNED_PASS"
	case Blocked:
		return "BLOCKED"
	case Unearned:
	}
	return "UNEARNED"
}

// MarshalText writes the verdict's name.
func (v ReviewerVerdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *ReviewerVerdict) UnmarshalText(text []byte) error {
	for _, known := range []ReviewerVerdict{Unearned, Blocked, EarnedPass} {
		if known.String() == string(text) {
			*v = known
			return nil
		}
	}
	return fmt.Errorf("%q is no reviewer's verdict", text)
}

// Cause names why a reviewer did not earn a pass, or why a pull request is held.
type Cause string

// The values of [Cause].
const (
	CauseChangesRequested Cause = "changes_requested"
	CauseOpenFindings     Cause = "open_findings"
	CauseNegativeVerdict  Cause = "negative_verdict"
	CauseCheckFailed      Cause = "check_failed"
	CauseNoAccess         Cause = "no_access"
	CauseOwnCode          Cause = "own_code"
	CauseRunning          Cause = "running"
	CauseTimedOut         Cause = "timed_out"
	CausePartial          Cause = "partial"
	CauseCountMismatch    Cause = "count_mismatch"
	CauseInconclusive     Cause = "inconclusive"
	CauseIncomplete       Cause = "incomplete"
	CauseRefused          Cause = "refused"
	CauseErrored          Cause = "errored"
	CauseSkipped          Cause = "skipped"
	CauseEvidenceLost     Cause = "evidence_lost"
	CauseEditedByOther    Cause = "edited_by_other"
	CauseDismissed        Cause = "dismissed"
	CauseStale            Cause = "stale"
	CauseUnrecognized     Cause = "unrecognized"
	CauseCommentOnly      Cause = "comment_only"
	CauseGreenOnly        Cause = "green_only"
	CauseRequested        Cause = "requested"
	CauseSilent           Cause = "silent"
	CauseNoReviewer       Cause = "no_reviewer"
	CauseAdvisoryOnly     Cause = "advisory_only"
	CauseTooFewApprovals  Cause = "too_few_approvals"
	CauseUnreadFindings   Cause = "unread_findings"
	CauseDraft            Cause = "draft"
	CauseClosed           Cause = "closed"
	CauseHeadMoved        Cause = "head_moved"
	CauseCheckRunning     Cause = "check_running"
	CauseCheckMissing     Cause = "check_missing"
	CauseMergeState       Cause = "merge_state"
)

// Action tells a program what a next step tells a person.
type Action string

// The values of [Action].
const (
	ActionWait          Action = "wait"
	ActionFix           Action = "fix"
	ActionTriage        Action = "triage"
	ActionRequestReview Action = "request_review"
	ActionRefetch       Action = "refetch"
	ActionConfigure     Action = "configure"
)

// Approval is what GitHub's own rule on reviews shows.
type Approval string

// The values of [Approval].
const (
	ApprovalApproved         Approval = "approved"
	ApprovalChangesRequested Approval = "changes_requested"
	ApprovalNone             Approval = "none"
)

// ReviewerKind says how a reviewer's evidence is read.
type ReviewerKind string

// The values of [ReviewerKind].
const (
	KindPerson   ReviewerKind = "person"
	KindBuiltIn  ReviewerKind = "built_in"
	KindOwn      ReviewerKind = "own"
	KindOtherBot ReviewerKind = "other_bot"
	KindAttested ReviewerKind = "attested"
)

// Severity says how grave a finding is.
type Severity string

// The values of [Severity].
const (
	SeverityBlocker Severity = "blocker"
	SeverityMajor   Severity = "major"
	SeverityMinor   Severity = "minor"
	SeverityNit     Severity = "nit"
)

// AtLeast reports whether s is as grave as other, or graver.
func (s Severity) AtLeast(other Severity) bool { return s.rank() >= other.rank() }

func (s Severity) rank() int {
	switch s {
	case SeverityBlocker:
		return 4
	case SeverityMajor:
		return 3
	case SeverityMinor:
		return 2
	case SeverityNit:
		return 1
	}
	return 0
}

// FindingStatus says what became of a finding.
type FindingStatus string

// The values of [FindingStatus].
const (
	FindingOpen           FindingStatus = "open"
	FindingDisputed       FindingStatus = "disputed"
	FindingAuthorResolved FindingStatus = "author_resolved"
	FindingFixed          FindingStatus = "fixed"
	FindingWontfix        FindingStatus = "wontfix"
	FindingFalsePositive  FindingStatus = "false_positive"
	FindingDuplicate      FindingStatus = "duplicate"
	FindingResolved       FindingStatus = "resolved"
)

// Settled reports whether a finding with this status can no longer block.
func (s FindingStatus) Settled() bool {
	switch s {
	case FindingFixed, FindingWontfix, FindingFalsePositive, FindingDuplicate, FindingResolved:
		return true
	case FindingOpen, FindingDisputed, FindingAuthorResolved:
	}
	return false
}

// CheckState says what a check means for the merge.
type CheckState string

// The values of [CheckState].
const (
	CheckPassed       CheckState = "passed"
	CheckFailed       CheckState = "failed"
	CheckRunning      CheckState = "running"
	CheckMissing      CheckState = "missing"
	CheckUnavailable  CheckState = "unavailable"
	CheckUnverifiable CheckState = "unverifiable"
	CheckIgnored      CheckState = "ignored"
)

// PolicySource says where the policy in force came from.
type PolicySource string

// The values of [PolicySource].
const (
	PolicyFromFile     PolicySource = "file"
	PolicyFromSnapshot PolicySource = "snapshot"
	PolicyNone         PolicySource = "none"
)

// ExemptionRule names the policy key that exempts a pull request.
type ExemptionRule string

// The values of [ExemptionRule].
const (
	ExemptByAuthors ExemptionRule = "authors"
	ExemptByPaths   ExemptionRule = "paths"
)

// Turn says who must act next.
type Turn string

// The values of [Turn].
const (
	TurnAuthor     Turn = "author"
	TurnMaintainer Turn = "maintainer"
	TurnReviewer   Turn = "reviewer"
	TurnNobody     Turn = "nobody"
)

// Approved says what a person approved.
type Approved string

// The values of [Approved], the best first.
const (
	ApprovedHead       Approved = "head"
	ApprovedSameChange Approved = "same_change" // an earlier commit with the change of the head
	ApprovedEarlier    Approved = "earlier"
	ApprovedNever      Approved = "never"
)

// ThreadState says whether a thread is resolved on GitHub.
type ThreadState string

// The values of [ThreadState].
const (
	ThreadResolved   ThreadState = "resolved"
	ThreadUnresolved ThreadState = "unresolved"
	ThreadUnknown    ThreadState = "unknown" // the snapshot does not say
)
