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
	ApprovalReplaced
	FindingsNotPosted
	OwnCheckNotPassed
	ReviewOfOtherCommit
	EarlierReview
	CommitAmbiguous
	CommitUnknown
	TimeUnknown
	ApprovalMoved
	NoCommitNamed
	NoCommitAttested
	BaseChanged

	// Why a notice does not count.
	NoticeOfEarlierCommit
	NoticeBesideReview

	// Why a reviewer is blocked.
	ChangesRequested
	ChangesRequestedEarlier
	FindingsOpen
	FindingsOpenAsAttested
	SaysNotToMerge
	OwnCheckEnded

	// Why a reviewer does not earn, even with a marker.
	AccessLacking
	AccessUnknown
	AccountDeleted
	AttestedByAuthor
	AttesterMayBeAuthor
	StillReviewing
	StillReviewingAtMerge
	StillReviewingAtTimeout
	FilesLeftOut
	NoVerdict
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
	ApprovedWithoutReview
	OwnCheckOnlyGreen
	Requested
	MarkerNotSeen
	OnlyThreads
	NoWordOnHead
	NoTrace

	// Why a finding has its status.
	Wrote
	ThumbsDown
	ReviewerWithdrew
	ReviewerMarkedAddressed
	ReviewerApproved
	RaisedAgain
	ResolvedByAuthor
	ResolvedOnCommand
	ResolvedByReviewer
	ResolvedByPerson
	ResolvedPerhapsByAuthor

	// What can follow one of those.
	AndLinesChanged
	AndLinesUnchanged
	ButRaisedAgain
	ButRaisedAgainAfterFix
	ButNoSay
	ButNoArgument
	ButFindingChanged
	ButCommitsMissing
	ButNoLaterCommit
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
	AndFailsOnBase
	AndPassesOnBase

	// Holds.
	HeadMoved
	Closed
	Draft
	WaitGaveUp
	NobodyEarned
	OnlyAdvisory
	TooFewApprovals
	Conflicts
	Behind
	MergeStateUnknown
	MergeStateOther

	// Why a pull request is exempt.
	ExemptAuthor
	ExemptPaths

	// Caveats on the pull request.
	ChecksExpired
	CommitsNotAllAuthors
	AuthorIsListed
	AuthorIsAttested
	OnlyAttestations

	// Caveats on a reviewer.
	AttestationUnused
	OutsidePaths
	RestsOnActionsJob
	PublisherUnknown
	RestsOnAssociation
	EditorUnknown
	Says
	PartialAccepted
	OtherReviewUnknown
	OwnTextLost
	CommentDeleted
	ResolvingHasNoTime

	// Kinds is how many kinds there are.
	Kinds
)
