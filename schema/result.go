package schema

import (
	"slices"
	"time"
)

// Result is the verdict on one pull request, with the evidence for it.
//
// Titles, quotes, names and addresses in it come from the pull request, and are untrusted.
type Result struct {
	SchemaVersion int              `json:"schema_version"`        // The version of the format.
	Host          string           `json:"host,omitzero"`         // The GitHub host. Absent for github.com.
	Repo          string           `json:"repo"`                  // The repository, as owner/name.
	Number        int              `json:"number"`                // The number of the pull request.
	HeadSHA       string           `json:"head_sha"`              // The commit that was judged.
	AsOf          time.Time        `json:"as_of"`                 // The moment judged: the merge, or else when the evidence was read.
	FetchedAt     time.Time        `json:"fetched_at"`            // When the evidence was read.
	State         State            `json:"state"`                 // Whether the pull request is open, closed or merged.
	Title         string           `json:"title,omitzero"`        // Its title.
	URL           string           `json:"url"`                   // Its address.
	Author        string           `json:"author,omitzero"`       // The login of its author.
	AutoMerge     bool             `json:"auto_merge,omitzero"`   // Whether auto-merge is armed.
	MergedBy      string           `json:"merged_by,omitzero"`    // The login of the account that merged it.
	MergeCommit   string           `json:"merge_commit,omitzero"` // The commit that the merge made.
	Verdict       Verdict          `json:"verdict"`               // The verdict on the pull request.
	Approval      Approval         `json:"approval"`              // What GitHub's own rule on reviews shows.
	ApprovedBy    []string         `json:"approved_by"`           // The people whose approval stands by GitHub's rule, on any commit.
	Exempt        *Exemption       `json:"exempt"`                // Why it needs no review. Null where it needs one.
	Reviewers     []ReviewerResult `json:"reviewers"`             // The reviewers: those that stop the merge first, then by name.
	Holds         []Hold           `json:"holds"`                 // What stands against the merge, apart from the reviewers' verdicts.
	LateFindings  []Finding        `json:"late_findings"`         // Findings posted after the merge, with their status when the evidence was read.
	OtherFindings []Finding        `json:"other_findings"`        // Threads opened by accounts that are no reviewers. They never block.
	Checks        []Check          `json:"checks"`                // The checks on the head that are no reviewer's own.
	Caveats       []string         `json:"caveats"`               // What a reader should know about the verdict as a whole.
	Policy        PolicyUsed       `json:"policy"`                // The policy in force.
	Snapshot      *FileRef         `json:"snapshot,omitzero"`     // The file that the evidence was read from.
	BaseRef       string           `json:"base_ref,omitzero"`     // The branch that it goes into.
	Approved      Approved         `json:"approved,omitzero"`     // The best approval by a person who may vouch for the head.
	Override      *Override        `json:"override,omitzero"`     // The decision to merge anyway, where one stands for the head. It changes no verdict.
}

// HasHold reports whether a hold with any of these causes stands.
func (r Result) HasHold(causes ...Cause) bool {
	return slices.ContainsFunc(r.Holds, func(hold Hold) bool { return slices.Contains(causes, hold.Cause) })
}

// ReviewerResult is the verdict on one reviewer.
type ReviewerResult struct {
	Name              string          `json:"name"`                 // A built-in name, a name from the policy, or a login.
	Kind              ReviewerKind    `json:"kind"`                 // How its evidence is read.
	Required          bool            `json:"required"`             // Whether it must earn its pass.
	Advisory          bool            `json:"advisory"`             // Whether its pass is too weak to carry a merge alone.
	Excused           bool            `json:"excused"`              // Whether another member of its any_of group earned in its place.
	Verdict           ReviewerVerdict `json:"verdict"`              // Its verdict for the head.
	Reasons           []Reason        `json:"reasons"`              // Every cause that applies, the deciding one first. Empty for EARNED_PASS.
	Marker            *Marker         `json:"marker"`               // Its completion marker for the head, whatever the verdict. Null where none was found.
	LastReviewed      *Marker         `json:"last_reviewed"`        // Its newest marker that does not count for the head. Null where it has none, or has one for the head.
	Check             *ReviewerCheck  `json:"check"`                // Its newest check on the head. Null where it has none.
	Review            *ReviewerReview `json:"review"`               // Its last review that is no reply. Null where it has none.
	FindingsTotal     int             `json:"findings_total"`       // How many findings it raised, in all rounds.
	BlockingOpen      int             `json:"blocking_open"`        // How many of them are not settled, and grave enough to block.
	FixedOnAuthorWord int             `json:"fixed_on_author_word"` // How many of them are fixed on the author's word alone.
	Findings          []Finding       `json:"findings"`             // Its findings, oldest first.
	Shortfalls        []Finding       `json:"shortfalls"`           // Counts that it declared above the findings found. They take a disposition as a finding does.
	PlacesRead        []string        `json:"places_read"`          // Where its evidence was looked for.
	SetAside          []SetAside      `json:"set_aside"`            // Evidence that was found and does not count.
	Caveats           []string        `json:"caveats"`              // What a reader should know about its verdict.
	AttestedBy        string          `json:"attested_by,omitzero"` // The person whose attestation the verdict rests on.
	ByWorkflow        bool            `json:"by_workflow,omitzero"` // Whether its pass is advisory because any workflow could have given it.
}

// StopsMerge reports whether this reviewer's verdict alone rules out MERGE_OK.
func (r ReviewerResult) StopsMerge() bool {
	return !r.Excused && (r.Verdict == Blocked || r.Required && r.Verdict != EarnedPass)
}

// HasCause reports whether any of these causes is among the reviewer's reasons.
func (r ReviewerResult) HasCause(causes ...Cause) bool {
	return slices.ContainsFunc(r.Reasons, func(reason Reason) bool { return slices.Contains(causes, reason.Cause) })
}

// Reason is one cause of a reviewer's verdict.
type Reason struct {
	Cause      Cause     `json:"cause"`                // The cause.
	Detail     string    `json:"detail"`               // What happened, in a few words.
	Quote      string    `json:"quote,omitzero"`       // The reviewer's own words.
	URL        string    `json:"url,omitzero"`         // Where the evidence stands.
	At         time.Time `json:"at,omitzero"`          // When the evidence was written.
	Action     Action    `json:"action"`               // The kind of the next step.
	NextStep   string    `json:"next_step"`            // What would change the verdict. It holds no mention and no bot command.
	Ask        string    `json:"ask,omitzero"`         // The comment or shell command that asks the reviewer again. Posting it spends quota.
	PolicyLine string    `json:"policy_line,omitzero"` // The line of policy that changes the default behind this cause.
	SetUp      string    `json:"set_up,omitzero"`      // The setting behind this cause, where the evidence tells which.
	Who        Turn      `json:"who,omitzero"`         // Whose turn it is.
	SameChange bool      `json:"same_change,omitzero"` // For stale: whether the commit that was reviewed carries the same change as the head.
	RetryAt    time.Time `json:"retry_at,omitzero"`    // When the reviewer can be asked again, where its notice says so.
}

// Hold is something that stands against the merge and is no reviewer's verdict.
type Hold struct {
	Cause      Cause  `json:"cause"`                // The cause.
	Subject    string `json:"subject"`              // What it is about: a check, a reviewer, or the pull request.
	Detail     string `json:"detail"`               // What happened, in a few words.
	URL        string `json:"url,omitzero"`         // Where the evidence stands.
	Action     Action `json:"action"`               // The kind of the next step.
	NextStep   string `json:"next_step"`            // What would lift the hold.
	PolicyLine string `json:"policy_line,omitzero"` // The line of policy that changes the default behind this hold.
	Who        Turn   `json:"who,omitzero"`         // Whose turn it is.
}

// Marker is a reviewer's sign that it finished a review.
type Marker struct {
	Quote       string    `json:"quote"`                 // The sign, in the reviewer's own words.
	URL         string    `json:"url,omitzero"`          // Where it stands.
	Commit      string    `json:"commit,omitzero"`       // The commit that it is for, where that is known.
	At          time.Time `json:"at,omitzero"`           // When it was written.
	CarriedOver bool      `json:"carried_over,omitzero"` // Whether it is for an earlier commit with the same change, and counts by carry_over.
}

// ReviewerCheck is the check run or commit status of a reviewer.
type ReviewerCheck struct {
	Name       string     `json:"name"`                // Its name.
	Status     RunStatus  `json:"status"`              // How far it is.
	Conclusion Conclusion `json:"conclusion,omitzero"` // How it ended.
	URL        string     `json:"url,omitzero"`        // Its address.
}

// ReviewerReview is a review as GitHub records it.
type ReviewerReview struct {
	State       ReviewState `json:"state"`                 // Its state.
	Commit      string      `json:"commit,omitzero"`       // The commit that GitHub ties it to.
	URL         string      `json:"url,omitzero"`          // Its address.
	DismissedBy string      `json:"dismissed_by,omitzero"` // Who dismissed it, where that is known.
}

// SetAside is evidence that was found and does not count.
type SetAside struct {
	Quote string `json:"quote"`        // The evidence.
	URL   string `json:"url,omitzero"` // Where it stands.
	Why   string `json:"why"`          // Why it does not count.
}

// Finding is one concern of a reviewer.
type Finding struct {
	ID         string        `json:"id"`                    // A short id that stays the same across fetches.
	Revision   string        `json:"revision"`              // The SHA-256 of its text and its review's state.
	Reviewer   string        `json:"reviewer"`              // Who raised it.
	Severity   Severity      `json:"severity"`              // How grave it is.
	Title      string        `json:"title"`                 // Its title, or its first line.
	Path       string        `json:"path,omitzero"`         // The file that it is about.
	Line       int           `json:"line,omitzero"`         // The line that it is about.
	URL        string        `json:"url,omitzero"`          // The review, comment or check that it stands in.
	Place      string        `json:"place"`                 // Where it was found, such as thread or Outside diff range comments.
	Status     FindingStatus `json:"status"`                // What became of it.
	Blocking   bool          `json:"blocking"`              // Whether it stands against the merge now: by its severity, or under a negative verdict.
	Commit     string        `json:"commit,omitzero"`       // The commit that it was raised on.
	RaisedAt   time.Time     `json:"raised_at,omitzero"`    // When it was posted.
	ThreadID   string        `json:"thread_id,omitzero"`    // Its thread, where it has one.
	SourceID   string        `json:"source_id,omitzero"`    // The id of the review or comment that it stands in.
	Why        string        `json:"why,omitzero"`          // Why it has its status, where that is not plain open.
	Response   *Response     `json:"response,omitzero"`     // The author's last answer to it.
	Text       string        `json:"text,omitzero"`         // Its full text.
	Thread     ThreadState   `json:"thread_state,omitzero"` // Whether its thread is resolved on GitHub. Absent where it has no thread.
	AcceptedBy string        `json:"accepted_by,omitzero"`  // Whose approval or agreement accepted the author's answer.
	Objection  *Response     `json:"objection,omitzero"`    // The reply that stands against the author's answer.
}

// Response is a reply about a finding.
type Response struct {
	By   string    `json:"by"`           // The login that answered.
	At   time.Time `json:"at,omitzero"`  // When.
	Text string    `json:"text"`         // The answer.
	URL  string    `json:"url,omitzero"` // Where it stands.
}

// Check is the state of one check on the head.
type Check struct {
	Name     string     `json:"name"`            // Its name.
	State    CheckState `json:"state"`           // What it means for the merge.
	Required bool       `json:"required"`        // Whether GitHub requires it.
	Detail   string     `json:"detail,omitzero"` // Its conclusion, and what else is known.
	URL      string     `json:"url,omitzero"`    // Its address.
}

// Override is a decision to merge anyway, given in a comment.
type Override struct {
	By     string    `json:"by"`           // Who decided.
	At     time.Time `json:"at"`           // When.
	Reason string    `json:"reason"`       // Why, in their words.
	URL    string    `json:"url,omitzero"` // The comment.
	Late   bool      `json:"late"`         // Whether it was posted after the merge.
}

// Exemption says why a pull request needs no review.
type Exemption struct {
	Rule   ExemptionRule `json:"rule"`   // The key under exempt that applies.
	Detail string        `json:"detail"` // What matched.
}

// PolicyUsed names the policy that a verdict was reached under.
type PolicyUsed struct {
	Source PolicySource `json:"source"`          // Where it came from.
	Path   string       `json:"path,omitzero"`   // Its file, where it came from one.
	SHA256 string       `json:"sha256,omitzero"` // The SHA-256 of its compact JSON form, which comments and layout do not change.
	Expect []string     `json:"expect,omitzero"` // The reviewers that were required on top of it.
}

// FileRef identifies a file.
type FileRef struct {
	Path   string `json:"path"`   // Its path as given, or - for standard input.
	SHA256 string `json:"sha256"` // The SHA-256 of its bytes.
}
