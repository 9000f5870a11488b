package schema

// Surface names one list of evidence in a snapshot.
type Surface string

// The values of [Surface].
const (
	SurfaceReviews        Surface = "reviews"
	SurfaceComments       Surface = "comments"
	SurfaceThreads        Surface = "threads"
	SurfaceCheckRuns      Surface = "check_runs"
	SurfaceStatuses       Surface = "statuses"
	SurfaceWorkflowRuns   Surface = "workflow_runs"
	SurfaceRequiredChecks Surface = "required_checks"
	SurfaceBaseChecks     Surface = "base_checks"
	SurfaceReviewRequests Surface = "review_requests"
	SurfaceCommits        Surface = "commits"
	SurfaceFiles          Surface = "files"
	SurfaceEvents         Surface = "events"
)

// Surfaces lists every surface, in the order of the snapshot.
func Surfaces() []Surface {
	return []Surface{
		SurfaceReviews, SurfaceComments, SurfaceThreads, SurfaceCheckRuns,
		SurfaceStatuses, SurfaceWorkflowRuns, SurfaceRequiredChecks, SurfaceBaseChecks,
		SurfaceReviewRequests, SurfaceCommits, SurfaceFiles, SurfaceEvents,
	}
}

// Read says how the read of a surface went.
type Read string

// The values of [Read].
const (
	ReadComplete  Read = "complete"
	ReadTruncated Read = "truncated"
	ReadFailed    Read = "failed"
	ReadForbidden Read = "forbidden"
	ReadNotRead   Read = "not_read"
)

// State is the state of a pull request.
type State string

// The values of [State].
const (
	StateOpen   State = "open"
	StateClosed State = "closed"
	StateMerged State = "merged"
)

// PushSource says where the time of the head's push comes from.
type PushSource string

// The values of [PushSource].
const (
	PushForcePush  PushSource = "force_push"
	PushActivity   PushSource = "activity"
	PushCheckSuite PushSource = "check_suite"
)

// ActorType is the kind of an account.
type ActorType string

// The values of [ActorType].
const (
	ActorUser ActorType = "user"
	ActorBot  ActorType = "bot"
	ActorTeam ActorType = "team"
)

// ReviewState is the state of a review.
type ReviewState string

// The values of [ReviewState].
const (
	ReviewApproved         ReviewState = "approved"
	ReviewChangesRequested ReviewState = "changes_requested"
	ReviewCommented        ReviewState = "commented"
	ReviewDismissed        ReviewState = "dismissed"
	ReviewPending          ReviewState = "pending"
)

// AnnotationLevel says how grave an annotation is.
type AnnotationLevel string

// The values of [AnnotationLevel].
const (
	AnnotationNotice  AnnotationLevel = "notice"
	AnnotationWarning AnnotationLevel = "warning"
	AnnotationFailure AnnotationLevel = "failure"
)

// MergeState says whether GitHub would merge. The vocabulary is GitHub's, and open.
type MergeState string

// The values of [MergeState].
const (
	MergeStateClean    MergeState = "clean"
	MergeStateUnstable MergeState = "unstable"
	MergeStateHasHooks MergeState = "has_hooks"
	MergeStateBlocked  MergeState = "blocked"
	MergeStateBehind   MergeState = "behind"
	MergeStateDirty    MergeState = "dirty"
	MergeStateUnknown  MergeState = "unknown"
)

// Association is an account's tie to the repository. The vocabulary is GitHub's, and open.
type Association string

// The values of [Association].
const (
	AssociationOwner        Association = "owner"
	AssociationMember       Association = "member"
	AssociationCollaborator Association = "collaborator"
	AssociationContributor  Association = "contributor"
	AssociationNone         Association = "none"
)

// ReactionContent names an emoji. The vocabulary is GitHub's, and open.
type ReactionContent string

// The values of [ReactionContent].
const (
	ReactionThumbsUp   ReactionContent = "thumbs_up"
	ReactionThumbsDown ReactionContent = "thumbs_down"
	ReactionEyes       ReactionContent = "eyes"
)

// RunStatus says how far a check or workflow run is. The vocabulary is GitHub's, and open.
type RunStatus string

// The values of [RunStatus].
const (
	RunQueued     RunStatus = "queued"
	RunInProgress RunStatus = "in_progress"
	RunCompleted  RunStatus = "completed"
)

// Conclusion says how a check or workflow run ended. The vocabulary is GitHub's, and open.
type Conclusion string

// The values of [Conclusion].
const (
	ConclusionSuccess        Conclusion = "success"
	ConclusionNeutral        Conclusion = "neutral"
	ConclusionSkipped        Conclusion = "skipped"
	ConclusionFailure        Conclusion = "failure"
	ConclusionError          Conclusion = "error"
	ConclusionActionRequired Conclusion = "action_required"
	ConclusionTimedOut       Conclusion = "timed_out"
	ConclusionCancelled      Conclusion = "cancelled"
	ConclusionStale          Conclusion = "stale"
	ConclusionStartupFailure Conclusion = "startup_failure"
)

// StatusState is the state of a commit status. The vocabulary is GitHub's, and open.
type StatusState string

// The values of [StatusState].
const (
	StatusPending  StatusState = "pending"
	StatusExpected StatusState = "expected"
	StatusSuccess  StatusState = "success"
	StatusFailure  StatusState = "failure"
	StatusError    StatusState = "error"
)

// EventType says what an event is. The vocabulary is open.
type EventType string

// The values of [EventType].
const (
	EventPushed               EventType = "pushed"
	EventForcePushed          EventType = "force_pushed"
	EventBaseChanged          EventType = "base_changed"
	EventReviewDismissed      EventType = "review_dismissed"
	EventReviewRequested      EventType = "review_requested"
	EventReviewRequestRemoved EventType = "review_request_removed"
	EventReadyForReview       EventType = "ready_for_review"
	EventConvertedToDraft     EventType = "converted_to_draft"
	EventCommentDeleted       EventType = "comment_deleted"
)
