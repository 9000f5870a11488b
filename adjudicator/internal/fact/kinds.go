package fact

// The kinds of fact. Package wording has the sentence for each.
const (
	None Kind = iota
	// AsRead passes on what the reader of a bot's words found, such as the count that it declares.
	AsRead

	// Why a marker does not count for the head.
	UntrustedWriter
	TextLost
	TextEditedByOther
	ReviewDismissed
	ReviewDismissedBy
	ApprovalReplaced
	FindingsNotPosted
	OwnCheckNotPassed
	ReviewOfOtherCommit
	EarlierReview
	ReviewOfSameChange
	CommitAmbiguous
	CommitUnknown
	TimeUnknown
	ApprovalMoved
	NoCommitNamed
	NoCommitAttested
	BaseChanged
	CheckBeforeOpening

	// Why a notice does not count.
	NoticeOfEarlierCommit
	NoticeBesideReview

	// Why a reviewer is blocked.
	ChangesRequested
	ChangesRequestedEarlier
	ChangesRequestedAndDismissed
	FindingsOpen
	FindingsOpenAsAttested
	SaysNotToMerge
	OwnCheckEnded

	// Why a reviewer does not earn, even with a marker.
	AccessLacking
	AccessUnknown
	AccessLapsed
	AccountDeleted
	AttestedByAuthor
	AttesterMayBeAuthor
	WroteNewestCommit
	WroteEarlierCommit
	WroteMostCommits
	AlteredByForcePush
	StillReviewing
	StillReviewingAtMerge
	StillReviewingAtTimeout
	FilesLeftOut
	CommitsLeftOut
	NoVerdict
	NewerUnknownForm
	LaterWordWithoutMarker
	SurfacesNotRead
	PlacesNotChecked
	BlockingOpenNotGiven
	PlacesNotCheckedNorCounted

	// Why a reviewer has no marker.
	Refused
	Errored
	Skipped
	KeptEarlierResult
	UnknownForm
	OwnCheckSkipped
	OwnCheckExpired
	ApprovalOfOtherCommit
	OnlyComments
	RequestLapsedAtMerge
	ApprovedWithoutReview
	OwnCheckOnlyGreen
	Requested
	MarkerNotSeen
	OnlyThreads
	OnlyDeletedComment
	NoWordOnHead
	NoTrace

	// Why a finding has its status.
	Wrote
	ThumbsDown
	ReviewerWithdrew
	ReviewerMarkedAddressed
	ReviewerApproved
	ReviewerMerged
	Objected
	PostedAgain
	RaisedAgain
	ResolvedByAuthor
	ResolvedOnCommand
	ResolvedOnMaintainersCommand
	ResolvedOnOutsidersCommand
	ResolvedOnLostCommand
	ResolvedByReviewer
	ResolvedByPerson
	ResolvedPerhapsByAuthor

	// What can follow one of those.
	AndLinesChanged
	AndLinesUnchanged
	AndReplied
	AndCommitted
	AndApproved
	AndAgreed
	ButRaisedAgain
	ButRaisedAgainAfterFix
	ButNoSay
	ButNoArgument
	ButFindingChanged
	ButCommitsMissing
	ButNoLaterCommit
	ButHeadIsAsRaised
	ButPushedAway
	ButNeedsRecheck
	OriginalUnknown
	OriginalNotSettled

	// The state of an ordinary check.
	CheckNotEnded
	CheckEnded
	CheckShowsNoApp
	CheckNotReported
	CheckFromOtherApp
	WorkflowNotEnded
	WorkflowRanNoJob
	StartedBySideEvent
	CheckOnlyOfSideEvent
	GaveWay
	SkippedAfterFailure
	AndFailsOnBase
	AndPassesOnBase

	// Holds.
	HeadMoved
	Closed
	Draft
	WaitGaveUp
	RequiredChecksGone
	NobodyEarned
	OnlyAdvisory
	TooFewApprovals
	Conflicts
	Behind
	MergeStateUnknown
	MergeStateOther

	// Why a pull request is exempt.
	ExemptAuthor
	ExemptAuthorUpdated
	ExemptPaths

	// Caveats on the pull request.
	ChecksExpired
	SideRunFailed
	RequiredCheckSkipped
	CommitsNotAllAuthors
	AnotherPushed
	ThreadStateUnknown
	AuthorIsListed
	AuthorIsAttested
	OnlyAttestations
	ChangesPolicy
	ChangesConfiguration

	// Caveats on a reviewer.
	AttestationUnused
	OutsidePaths
	CarriedOver
	AnyWorkflowCould
	MayHaveWrittenHead
	RestsOnActionsJob
	PublisherUnknown
	RestsOnAssociation
	EditorUnknown
	Says
	PartialAccepted
	CommitsLeftOutAccepted
	Observations
	OtherReviewUnknown
	OwnTextLost
	CommentDeleted
	ResolvingHasNoTime

	// Kinds is how many kinds there are.
	Kinds
)
