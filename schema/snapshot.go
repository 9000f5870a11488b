package schema

import "time"

// Snapshot holds evidence about one pull request, and no conclusions.
//
// A nil list is absent from the file; an empty one is written as [].
type Snapshot struct {
	SchemaVersion  int                `json:"schema_version"`           // The version of the format.
	FetchedAt      time.Time          `json:"fetched_at"`               // When the evidence was read.
	PullRequest    PullRequest        `json:"pull_request"`             // The pull request itself.
	Reads          map[Surface]Read   `json:"reads,omitzero"`           // How the read of each surface went. An absent surface is not_read; a complete one must be present, if only as [].
	ReadErrors     map[Surface]string `json:"read_errors,omitzero"`     // For each surface that is not complete, one line that says why.
	Reviews        []Review           `json:"reviews,omitzero"`         // The reviews.
	Comments       []Comment          `json:"comments,omitzero"`        // The comments of the conversation.
	Threads        []Thread           `json:"threads,omitzero"`         // The inline threads, resolved and outdated ones too.
	CheckRuns      []CheckRun         `json:"check_runs,omitzero"`      // Every attempt of every check run on the head.
	Statuses       []Status           `json:"statuses,omitzero"`        // The commit statuses on the head. A context may stand several times, as its history.
	WorkflowRuns   []WorkflowRun      `json:"workflow_runs,omitzero"`   // The GitHub Actions runs on the head.
	RequiredChecks []RequiredCheck    `json:"required_checks,omitzero"` // The checks that branch protection and rulesets require.
	BaseChecks     []BaseCheck        `json:"base_checks,omitzero"`     // The checks on the last commit of the base branch.
	ReviewRequests []*Actor           `json:"review_requests,omitzero"` // Who is asked for a review.
	Commits        []Commit           `json:"commits,omitzero"`         // The commits, oldest first.
	Files          []File             `json:"files,omitzero"`           // The changed files.
	Events         []Event            `json:"events,omitzero"`          // The timeline events that bear on a verdict.
	Policy         *Policy            `json:"policy,omitzero"`          // The policy in force, taken from the base branch.
	Attestations   []Attestation      `json:"attestations,omitzero"`    // Readings written by hand, for reviewers that report somewhere else.
	TimedOut       bool               `json:"timed_out,omitzero"`       // True where fetch --wait gave up.
	Diffs          []Diff             `json:"diffs,omitzero"`           // Since version 2. A digest of the whole change at the head and at earlier heads.
}

// ReadOf says how the read of a surface went.
func (s *Snapshot) ReadOf(surface Surface) Read {
	if read := s.Reads[surface]; read != "" {
		return read
	}
	return ReadNotRead
}

// PullRequest is the pull request, with its description as the text.
type PullRequest struct {
	Host             string     `json:"host,omitzero"`               // The GitHub host. Absent for github.com.
	Repo             string     `json:"repo"`                        // The repository, as owner/name.
	Number           int        `json:"number"`                      // The number of the pull request.
	HeadSHA          string     `json:"head_sha"`                    // The head commit.
	State            State      `json:"state"`                       // Whether it is open, closed or merged.
	Title            string     `json:"title,omitzero"`              // The title.
	Draft            bool       `json:"draft,omitzero"`              // Whether it is a draft.
	CreatedAt        time.Time  `json:"created_at,omitzero"`         // When it was opened.
	HeadPushedAt     time.Time  `json:"head_pushed_at,omitzero"`     // The server time at which this commit became the head.
	HeadPushedSource PushSource `json:"head_pushed_source,omitzero"` // Where head_pushed_at comes from.
	BaseRef          string     `json:"base_ref,omitzero"`           // The base branch.
	BaseSHA          string     `json:"base_sha,omitzero"`           // The base commit.
	MergeState       MergeState `json:"merge_state,omitzero"`        // GitHub's merge state, such as clean, blocked or dirty.
	AutoMerge        bool       `json:"auto_merge,omitzero"`         // Whether auto-merge is armed.
	Labels           []string   `json:"labels,omitzero"`             // The names of its labels.
	MergedAt         time.Time  `json:"merged_at,omitzero"`          // When it was merged. Required where the state is merged.
	MergedBy         *Actor     `json:"merged_by,omitzero"`          // Who merged it.
	MergeCommit      string     `json:"merge_commit,omitzero"`       // The commit that the merge made.
	Text
}

// Actor is an account. A deleted account is a nil actor.
type Actor struct {
	Login string    `json:"login"`         // The login. A bot's ends in [bot] where its type is known.
	Type  ActorType `json:"type,omitzero"` // The kind of account. Absent where the source did not say.
	ID    int64     `json:"id,omitzero"`   // GitHub's numeric account id.
}

// Text is what the pull request, reviews, comments and thread comments have in common.
type Text struct {
	Author      *Actor      `json:"author,omitzero"`      // Who wrote it. Absent for a deleted account.
	Association Association `json:"association,omitzero"` // The author's tie to the repository, such as member or contributor.
	Body        string      `json:"body,omitzero"`        // The text as it stands.
	URL         string      `json:"url,omitzero"`         // Its address on GitHub.
	EditedAt    time.Time   `json:"edited_at,omitzero"`   // When it was last edited.
	Editor      *Actor      `json:"editor,omitzero"`      // Who last edited it.
	Edits       []Edit      `json:"edits,omitzero"`       // Every known revision, the first and the current one included, oldest first.
	Reactions   []Reaction  `json:"reactions,omitzero"`   // The reactions to it.
}

// Edit is one revision of a text.
type Edit struct {
	At     time.Time `json:"at"`              // When the revision was written.
	Editor *Actor    `json:"editor,omitzero"` // Who wrote it.
	Body   *string   `json:"body,omitzero"`   // The whole text of the revision. Absent where it was deleted.
}

// Reaction is an emoji that an account put on a text.
type Reaction struct {
	Content ReactionContent `json:"content"`        // The emoji's name, such as thumbs_up or eyes.
	Actor   *Actor          `json:"actor,omitzero"` // Who reacted.
	At      time.Time       `json:"at,omitzero"`    // When they reacted.
}

// Review is a submitted or pending review.
type Review struct {
	ID          string      `json:"id"`                    // Its id.
	State       ReviewState `json:"state"`                 // Its state.
	Commit      string      `json:"commit,omitzero"`       // The commit that GitHub ties it to.
	SubmittedAt time.Time   `json:"submitted_at,omitzero"` // When it was submitted.
	CanPush     *bool       `json:"can_push,omitzero"`     // Whether its author has write access.
	Text
}

// Comment is a comment in the conversation.
type Comment struct {
	ID        string    `json:"id"`                // Its id.
	CreatedAt time.Time `json:"created_at"`        // When it was posted.
	CanPush   *bool     `json:"can_push,omitzero"` // Since version 2. Whether its author has write access.
	Text
}

// Thread is an inline conversation.
type Thread struct {
	ID         string          `json:"id"`                   // Its id.
	Path       string          `json:"path,omitzero"`        // The file that it is on.
	Line       int             `json:"line,omitzero"`        // The line that it is on.
	Resolved   *bool           `json:"resolved,omitzero"`    // Whether it is resolved. Absent where the source does not say.
	ResolvedBy *Actor          `json:"resolved_by,omitzero"` // Who resolved it.
	Outdated   bool            `json:"outdated,omitzero"`    // Whether its lines have changed since.
	Comments   []ThreadComment `json:"comments"`             // Its comments, oldest first. The first opens the thread.
}

// ThreadComment is a comment in a thread.
type ThreadComment struct {
	ID             string    `json:"id"`                       // Its id.
	CreatedAt      time.Time `json:"created_at"`               // When it was posted.
	ReviewID       string    `json:"review_id,omitzero"`       // The review that it came with.
	OriginalCommit string    `json:"original_commit,omitzero"` // The commit that it was written on.
	CanPush        *bool     `json:"can_push,omitzero"`        // Since version 2. Whether its author has write access.
	Text
}

// CheckRun is one attempt of a check on the head.
type CheckRun struct {
	ID            int64        `json:"id"`                       // Its id. A later attempt has a higher one.
	Name          string       `json:"name"`                     // Its name.
	Status        RunStatus    `json:"status"`                   // How far it is, such as queued or completed.
	Conclusion    Conclusion   `json:"conclusion,omitzero"`      // How it ended, such as success or failure.
	App           *App         `json:"app,omitzero"`             // The app that published it.
	WorkflowRunID int64        `json:"workflow_run_id,omitzero"` // The workflow run that it is a job of.
	StartedAt     time.Time    `json:"started_at,omitzero"`      // When it started.
	CompletedAt   time.Time    `json:"completed_at,omitzero"`    // When it ended.
	Title         string       `json:"title,omitzero"`           // The title of its output.
	Summary       string       `json:"summary,omitzero"`         // The summary of its output.
	Text          string       `json:"text,omitzero"`            // The text of its output.
	URL           string       `json:"url,omitzero"`             // Its address.
	Annotations   []Annotation `json:"annotations,omitzero"`     // Its annotations.
}

// App is a GitHub app.
type App struct {
	ID   int64  `json:"id,omitzero"`   // The app's id, which is not its account's id.
	Slug string `json:"slug,omitzero"` // The app's name in addresses.
}

// Annotation is a remark of a check run on a line.
type Annotation struct {
	Level   AnnotationLevel `json:"level"`            // How grave it is.
	Path    string          `json:"path,omitzero"`    // The file.
	Line    int             `json:"line,omitzero"`    // The first line.
	Title   string          `json:"title,omitzero"`   // Its title.
	Message string          `json:"message,omitzero"` // Its text.
}

// Status is a commit status on the head.
type Status struct {
	Context     string      `json:"context"`              // Its name.
	State       StatusState `json:"state"`                // Its state: pending, expected, success, failure or error.
	Description string      `json:"description,omitzero"` // Its one line of text.
	Creator     *Actor      `json:"creator,omitzero"`     // Who set it.
	CreatedAt   time.Time   `json:"created_at,omitzero"`  // When it was set.
	URL         string      `json:"url,omitzero"`         // The address that it links to.
}

// WorkflowRun is a GitHub Actions run on the head.
type WorkflowRun struct {
	ID          int64      `json:"id"`                    // Its id. A later run has a higher one.
	WorkflowID  int64      `json:"workflow_id,omitzero"`  // The workflow that it is a run of.
	Name        string     `json:"name"`                  // The name of the workflow.
	Status      RunStatus  `json:"status"`                // How far it is, such as queued or completed.
	Conclusion  Conclusion `json:"conclusion,omitzero"`   // How it ended.
	Event       string     `json:"event,omitzero"`        // What started it, such as pull_request.
	CreatedAt   time.Time  `json:"created_at,omitzero"`   // When it was queued.
	CompletedAt time.Time  `json:"completed_at,omitzero"` // When it ended.
}

// RequiredCheck is a check that GitHub requires before a merge.
type RequiredCheck struct {
	Name  string `json:"name"`            // The name of the check run or status.
	AppID int64  `json:"app_id,omitzero"` // The app that must publish it. Absent where any may.
}

// BaseCheck is a check on the last commit of the base branch.
type BaseCheck struct {
	Name       string     `json:"name"`       // The name of the check run or status.
	Conclusion Conclusion `json:"conclusion"` // How it ended.
}

// Commit is a commit of the pull request. Its lists are pointers, so that two commits can be compared with ==.
type Commit struct {
	SHA         string    `json:"sha"`                   // The commit.
	CommittedAt time.Time `json:"committed_at,omitzero"` // The committer date, which the client sets.
	Author      *Actor    `json:"author,omitzero"`       // The account of its author.
	Parents     *[]string `json:"parents,omitzero"`      // Since version 2. Its parents: a merge commit has two. Absent where they are not known.
	CoAuthors   *[]*Actor `json:"co_authors,omitzero"`   // Since version 2. The accounts of its co-authors.
}

// Diff stands for the pull request's whole change at one commit.
type Diff struct {
	Commit string `json:"commit"` // The commit.
	Digest string `json:"digest"` // Equal for two commits that carry the same change.
}

// File is a changed file.
type File struct {
	Path         string `json:"path"`                   // Its path.
	PreviousPath string `json:"previous_path,omitzero"` // Its earlier path, where it was renamed.
}

// Event is an entry of the timeline.
type Event struct {
	Type          EventType   `json:"type"`                    // What happened, such as force_pushed or review_dismissed.
	At            time.Time   `json:"at"`                      // When it happened.
	Actor         *Actor      `json:"actor,omitzero"`          // Who did it.
	Before        string      `json:"before,omitzero"`         // pushed, force_pushed: the head before.
	After         string      `json:"after,omitzero"`          // pushed, force_pushed: the head after.
	From          string      `json:"from,omitzero"`           // base_changed: the base branch before.
	To            string      `json:"to,omitzero"`             // base_changed: the base branch after.
	Automatic     bool        `json:"automatic,omitzero"`      // base_changed: GitHub did it, because the old base was merged.
	ReviewID      string      `json:"review_id,omitzero"`      // review_dismissed: the review.
	PreviousState ReviewState `json:"previous_state,omitzero"` // review_dismissed: the review's state before.
	Reviewer      *Actor      `json:"reviewer,omitzero"`       // review_requested, review_request_removed: who was asked.
	Author        *Actor      `json:"author,omitzero"`         // comment_deleted: who wrote the comment.
}

// Attestation is a person's reading of a reviewer that left no trace on the pull request.
type Attestation struct {
	Reviewer        string         `json:"reviewer"`                  // The reviewer's name.
	AttestedBy      string         `json:"attested_by"`               // The login of the person who read the review.
	Marker          string         `json:"marker,omitzero"`           // The words with which the reviewer says that it finished.
	MarkerSeen      bool           `json:"marker_seen,omitzero"`      // Whether the person saw those words.
	CheckStatus     RunStatus      `json:"check_status,omitzero"`     // The status of the reviewer's check. Absent where it has none.
	CheckConclusion Conclusion     `json:"check_conclusion,omitzero"` // The conclusion of the reviewer's check.
	ReviewState     ReviewState    `json:"review_state,omitzero"`     // The state of the reviewer's review. Absent where it has none.
	ReviewedCommit  string         `json:"reviewed_commit,omitzero"`  // The commit that the reviewer read.
	FindingsTotal   int            `json:"findings_total,omitzero"`   // How many findings it raised.
	BlockingOpen    *int           `json:"blocking_open,omitzero"`    // How many of them block and are not settled.
	Checked         *CheckedPlaces `json:"checked,omitzero"`          // The places in which the person looked for findings.
}

// CheckedPlaces says where the writer of an attestation looked for findings.
type CheckedPlaces struct {
	CollapsedSections bool `json:"collapsed_sections,omitzero"` // Every collapsed section was opened.
	InlineComments    bool `json:"inline_comments,omitzero"`    // Every inline comment was read.
	ReviewThreads     bool `json:"review_threads,omitzero"`     // Every thread was read, resolved and outdated ones too.
}
