package schema

// Policy says who must review, and what blocks. The zero value is the default policy.
type Policy struct {
	SchemaVersion   int              `json:"schema_version,omitzero"`   // The version of the format. Default 1.
	Reviewers       []ReviewerPolicy `json:"reviewers,omitzero"`        // The listed reviewers. With none required here, every built-in bot found is required.
	AnyOf           [][]string       `json:"any_of,omitzero"`           // Groups of reviewers in which one earned pass satisfies every member. A member counts as listed.
	Approvals       int              `json:"approvals,omitzero"`        // How many people must approve the head. Default 0.
	BlockAt         Severity         `json:"block_at,omitzero"`         // The lowest severity that blocks. Default major.
	SelfTriage      bool             `json:"self_triage,omitzero"`      // True lets the author settle findings alone.
	RecheckFixes    bool             `json:"recheck_fixes,omitzero"`    // True means that the author's word alone never settles a finding as fixed.
	Triagers        []string         `json:"triagers,omitzero"`         // People to trust although GitHub shows no write access.
	Exempt          ExemptPolicy     `json:"exempt,omitzero"`           // The pull requests that need no review.
	Checks          ChecksPolicy     `json:"checks,omitzero"`           // Which checks can hold a merge.
	CarryOver       *bool            `json:"carry_over,omitzero"`       // True lets a review of the same change count for a rebased or updated head. Default false.
	Independence    Independence     `json:"independence,omitzero"`     // Which of an approver's own commits bar their approval. Default head.
	ApprovalAccepts Acceptance       `json:"approval_accepts,omitzero"` // The gravest answered finding that a later approval settles. Default major.
	Unlabelled      Severity         `json:"unlabelled,omitzero"`       // The severity of a thread with no label. Default major, and minor from a bot that is neither built in nor listed.
	ApprovalComment string           `json:"approval_comment,omitzero"` // An RE2 pattern for a line that counts as a person's approval. Its group named sha must name the head.
}

// ReviewerPolicy is the policy's entry for one reviewer.
type ReviewerPolicy struct {
	Name          string   `json:"name"`                    // A built-in name, a login, or the name of a reviewer of the team's own.
	Required      *bool    `json:"required,omitzero"`       // Whether it must earn its pass. Default true.
	Advisory      *bool    `json:"advisory,omitzero"`       // An advisory pass cannot carry a merge alone. The default depends on the reviewer.
	AcceptPartial *bool    `json:"accept_partial,omitzero"` // Whether a review that left files out may earn. Default true for advisory reviewers.
	BlockAt       Severity `json:"block_at,omitzero"`       // The lowest severity of its findings that blocks.
	Ignore        bool     `json:"ignore,omitzero"`         // True means that it is not a reviewer at all.
	Login         string   `json:"login,omitzero"`          // The account that it writes under.
	Check         string   `json:"check,omitzero"`          // The name of its check run or status. With no marker, success on the head is the marker.
	App           string   `json:"app,omitzero"`            // The slug of the app that must publish its check. Needed with a check and no login.
	Marker        string   `json:"marker,omitzero"`         // An RE2 pattern, tried on each line, for the words that end a finished review. A group named sha must name the head.
	Refusal       string   `json:"refusal,omitzero"`        // An RE2 pattern, tried on each line, for the words with which it declines to review.
	Paths         []string `json:"paths,omitzero"`          // Glob patterns. It is expected only where a changed file matches one.
	CarryOver     *bool    `json:"carry_over,omitzero"`     // Whether its review of the same change counts for a rebased or updated head.
	Unlabelled    Severity `json:"unlabelled,omitzero"`     // The severity of its threads that have no label.
	SelfTriage    *bool    `json:"self_triage,omitzero"`    // Whether the author may settle its findings alone.
	Reject        string   `json:"reject,omitzero"`         // An RE2 pattern, tried on each line, for the words with which it says not to merge. It outranks a marker in the same text.
	Messages      []Row    `json:"messages,omitzero"`       // Rows that say what its reviews, comments and checks mean. They come before a built-in reviewer's own.
	Threads       []Row    `json:"threads,omitzero"`        // Rows that give its threads a severity. They come before a built-in reviewer's own.
}

// ExemptPolicy names the pull requests that need no review.
type ExemptPolicy struct {
	Authors []string `json:"authors,omitzero"` // Logins. The pull request and every commit must be by one of them.
	Paths   []string `json:"paths,omitzero"`   // Glob patterns. Every changed file must match one.
}

// ChecksPolicy says which checks can hold a merge.
type ChecksPolicy struct {
	Scope      CheckScope `json:"scope,omitzero"`       // Which checks count. Default all.
	Ignore     []string   `json:"ignore,omitzero"`      // Names of checks that never hold, such as the job that runs this program.
	MergeState *bool      `json:"merge_state,omitzero"` // False where this program is itself a required check: then only conflicts hold. Default true.
}

// CheckScope says which checks can hold a merge.
type CheckScope string

// The values of [CheckScope].
const (
	ScopeAll      CheckScope = "all"
	ScopeRequired CheckScope = "required"
	ScopeNone     CheckScope = "none"
)

// Independence says which of an approver's own commits bar their approval.
type Independence string

// The values of [Independence].
const (
	IndependenceHead Independence = "head" // the newest commit that is no merge commit
	IndependenceAll  Independence = "all"  // any commit that is no merge commit
	IndependenceNone Independence = "none"
)

// Acceptance is the gravest answered finding that a later approval settles: a severity, or none.
type Acceptance string

// The values of [Acceptance].
const (
	AcceptsNone    Acceptance = "none"
	AcceptsNit     Acceptance = "nit"
	AcceptsMinor   Acceptance = "minor"
	AcceptsMajor   Acceptance = "major"
	AcceptsBlocker Acceptance = "blocker"
)
