package cause

import "adjudicate/schema"

const makeItRequired = "Make adjudicate a required check, so that "

var table = []Info{
	{
		Cause: schema.CauseChangesRequested, Blocks: true, Action: schema.ActionFix,
		Meaning:  "The reviewer requested changes, on this commit or an earlier one, and has not approved since.",
		NextStep: "Make the changes and get a new approval, or have a maintainer dismiss the review.",
		SetUp:    "Require a pull request review in the branch's rules, with no bypass, so that a request for changes stops the merge.",
	},
	{
		Cause: schema.CauseOpenFindings, Blocks: true, Action: schema.ActionTriage,
		Meaning:  "A finding at or above the blocking severity is not settled.",
		NextStep: "Fix or decline each blocking finding, and record that with adjudicate ack.",
		SetUp:    makeItRequired + "an open finding stops the merge, with or without a thread.",
	},
	{
		Cause: schema.CauseNegativeVerdict, Blocks: true, Action: schema.ActionTriage, Traits: Reservation,
		Meaning:  "The reviewer's latest review of the head says not to merge.",
		NextStep: "Settle the findings of that review with adjudicate ack, or push a fix and have it reviewed.",
		SetUp:    makeItRequired + "a verdict given only in words stops the merge.",
	},
	{
		Cause: schema.CauseCheckFailed, Blocks: true, Holds: true, Action: schema.ActionFix,
		Meaning:  "The newest run of a check on the head failed.",
		NextStep: "Fix what the check reports, or run it again.",
		SetUp:    "Make that check a required check, or list it under checks.ignore if nobody acts on it.",
	},
	{
		Cause: schema.CauseNoAccess, Unearns: true, Action: schema.ActionRequestReview, Traits: NeedsAPerson,
		Meaning:  "The pass comes from the author, or from someone not known to have write access.",
		NextStep: "Get a review from someone with write access who is not the author.",
		SetUp:    "Give the reviewer write access, or name them under triagers in the policy.",
	},
	{
		Cause: schema.CauseOwnCode, Unearns: true, Action: schema.ActionRequestReview,
		Meaning:  "The person who approved also wrote the code.",
		NextStep: "Get an approval from someone with write access who did not write it.",
		SetUp:    "In the branch's rules, require approval of the most recent push by someone other than its pusher.",
	},
	{
		Cause: schema.CauseRunning, Unearns: true, Action: schema.ActionWait, Traits: Unfinished | Notice,
		Meaning:  "It has not finished reviewing the head.",
		NextStep: "Wait for it to finish, then fetch again.",
		SetUp:    makeItRequired + "the merge waits for the review to finish.",
	},
	{
		Cause: schema.CauseTimedOut, Unearns: true, Holds: true, Action: schema.ActionWait, Traits: Unfinished,
		Meaning:  "A review or a check had not finished when fetch --wait gave up.",
		NextStep: "Fetch again with a longer --wait. If it never ends, look at its run.",
		SetUp:    "Raise the duration of fetch --wait above the reviewer's usual time.",
	},
	{
		Cause: schema.CausePartial, Unearns: true, Action: schema.ActionRequestReview, Traits: AsksAgain | Reservation,
		Meaning:  "Its review of the head left files out.",
		NextStep: "Ask it to review again, or split the pull request so that it reads every file.",
		SetUp:    "Keep pull requests within the reviewer's limits, or set accept_partial for it in the policy.",
	},
	{
		Cause: schema.CauseCountMismatch, Unearns: true, Action: schema.ActionTriage,
		Meaning:  "It declares more findings than can be found on the pull request.",
		NextStep: "Read the missing findings where the reviewer keeps them, then settle the shortfall with adjudicate ack.",
		SetUp:    "Set the reviewer to post every finding on the pull request.",
	},
	{
		Cause: schema.CauseInconclusive, Unearns: true, Action: schema.ActionRequestReview, Traits: NeedsAPerson | Reservation,
		Meaning:  "It finished reviewing the head and gave no verdict.",
		NextStep: "Have a person with write access review and approve the head.",
		SetUp:    "Require one person's approval beside this reviewer: approvals: 1 in the policy.",
	},
	{
		Cause: schema.CauseRefused, Unearns: true, Action: schema.ActionRequestReview, Traits: Declines | AsksAgain | Notice,
		Meaning:  "It declined to review, for quota, billing or size.",
		NextStep: "Clear the limit that it names, or wait until it resets, then ask it to review again.",
		SetUp:    "Raise its quota, or pair it with a second reviewer under any_of in the policy.",
	},
	{
		Cause: schema.CauseErrored, Unearns: true, Action: schema.ActionRequestReview, Traits: Declines | AsksAgain | Notice,
		Meaning:  "It says that its review failed.",
		NextStep: "Ask it to review again.",
		SetUp:    makeItRequired + "a failed review does not look like a pass.",
	},
	{
		Cause: schema.CauseSkipped, Unearns: true, Action: schema.ActionRequestReview, Traits: Declines | AsksAgain | Notice,
		Meaning:  "It skipped the pull request, paused, or wrote only a summary.",
		NextStep: "Ask for a review of the head.",
		SetUp:    "Change the reviewer's setting behind the skip, or list such pull requests under exempt in the policy.",
	},
	{
		Cause: schema.CauseEvidenceLost, Unearns: true, Action: schema.ActionRefetch, Traits: LacksEvidence,
		Meaning:  "What it said at the merge was overwritten or has expired.",
		NextStep: "Use a snapshot taken closer to the merge, if there is one.",
		SetUp:    "Fetch the week's merges every week and keep the snapshots: GitHub drops checks after 90 days.",
	},
	{
		Cause: schema.CauseEditedByOther, Unearns: true, Action: schema.ActionRequestReview, Traits: AsksAgain,
		Meaning:  "Another account edited the text in which the reviewer says that it finished.",
		NextStep: "Ask it to review again, and leave its text as it writes it.",
		SetUp:    "Have the reviewer post its result as a comment or a check, and edit none of its comments.",
	},
	{
		Cause: schema.CauseDismissed, Unearns: true, Action: schema.ActionRequestReview, Traits: AsksAgain,
		Meaning:  "Its last verdict was dismissed.",
		NextStep: "Ask for a new review of the head.",
		SetUp:    "Restrict who may dismiss reviews, and require an approval in the branch's rules.",
	},
	{
		Cause: schema.CauseStale, Unearns: true, Action: schema.ActionRequestReview, Traits: MayPassByItself | AsksAgain | Notice,
		Meaning:  "It reviewed another commit, or its review cannot be tied to the head.",
		NextStep: "Ask for a review of the head.",
		SetUp:    "Dismiss stale approvals on a push in the branch's rules, and have bots review every push.",
	},
	{
		Cause: schema.CauseUnrecognized, Unearns: true, Action: schema.ActionConfigure, Traits: Notice,
		Meaning:  "It reviewed the head in words that are not known.",
		NextStep: "Read the review. If it is a finished one, give its wording as this reviewer's marker in the policy.",
		SetUp:    "Upgrade adjudicate, or add the reviewer's new wording as its marker in the policy.",
	},
	{
		Cause: schema.CauseCommentOnly, Unearns: true, Action: schema.ActionRequestReview, Traits: AsksAgain,
		Meaning:  "It commented and did not approve.",
		NextStep: "Ask for an approval of the head.",
		SetUp:    "Stop counting a reviewer that only comments as a gate: set required: false for it, or give its marker in the policy.",
	},
	{
		Cause: schema.CauseGreenOnly, Unearns: true, Action: schema.ActionRequestReview, Traits: MayPassByItself | AsksAgain | Notice,
		Meaning:  "Its check is green, or it approved, with no sign of a review of the head.",
		NextStep: "Ask it for a full review of the head.",
		SetUp:    makeItRequired + "the reviewer's own green check does not stand for a review.",
	},
	{
		Cause: schema.CauseRequested, Unearns: true, Action: schema.ActionWait, Traits: MayPassByItself,
		Meaning:  "It is asked for a review and has not given one.",
		NextStep: "Wait for the review.",
		SetUp:    "Require the review in the branch's rules, so that the merge waits for it.",
	},
	{
		Cause: schema.CauseSilent, Unearns: true, Action: schema.ActionRequestReview, Traits: MayPassByItself | AsksAgain,
		Meaning:  "It left no review of the head, and no word why.",
		NextStep: "Ask for a review of the head.",
		SetUp:    "Have the reviewer run on every pull request and push, or take it out of the policy.",
	},
	{
		Cause: schema.CauseIncomplete, Unearns: true, Holds: true, Action: schema.ActionRefetch, Traits: LacksEvidence,
		Meaning:  "Part of the pull request was not read, so a finding or a failure may be missing.",
		NextStep: "Take a complete snapshot with adjudicate fetch.",
		SetUp:    "Take snapshots with adjudicate fetch, with a token that can read contents, pull requests, checks, statuses and actions.",
	},
	{
		Cause: schema.CauseNoReviewer, Holds: true, Action: schema.ActionRequestReview, Traits: WantsAPass,
		Meaning:  "No reviewer is required, and none earned a pass.",
		NextStep: "Get an approval of the head from someone with write access, or a review by a bot.",
		SetUp:    "Require one approval in the branch's rules, or list your reviewers in the policy.",
	},
	{
		Cause: schema.CauseAdvisoryOnly, Holds: true, Action: schema.ActionRequestReview, Traits: WantsAPass,
		Meaning:  "Only advisory reviewers passed it, and their passes cannot carry a merge alone.",
		NextStep: "Get an approval of the head from someone with write access.",
		SetUp:    "Require one approval in the branch's rules, or set advisory: false for a reviewer that you trust alone.",
	},
	{
		Cause: schema.CauseTooFewApprovals, Holds: true, Action: schema.ActionRequestReview, Traits: WantsAPass,
		Meaning:  "Fewer people earned a pass than the policy asks for.",
		NextStep: "Get the missing approvals of the head from people with write access.",
		SetUp:    "Require the same number of approvals in the branch's rules, and dismiss stale ones on a push.",
	},
	{
		Cause: schema.CauseUnreadFindings, Holds: true, Action: schema.ActionTriage,
		Meaning:  "A reviewer, required or not, declares findings that cannot be read here.",
		NextStep: "Read the missing findings where the reviewer keeps them, then settle the shortfall with adjudicate ack.",
		SetUp:    "Set the reviewer to post every finding on the pull request.",
	},
	{
		Cause: schema.CauseDraft, Holds: true, Action: schema.ActionFix,
		Meaning:  "The pull request is a draft.",
		NextStep: "Mark it ready for review.",
		SetUp:    "Run the gate only on pull requests that are ready for review.",
	},
	{
		Cause: schema.CauseClosed, Holds: true, Action: schema.ActionFix,
		Meaning:  "The pull request was closed without a merge.",
		NextStep: "Reopen it, if it is to be merged.",
		SetUp:    "Run the gate only on open pull requests.",
	},
	{
		Cause: schema.CauseHeadMoved, Holds: true, Action: schema.ActionRefetch,
		Meaning:  "The snapshot is of another commit than --head names.",
		NextStep: "Fetch a new snapshot.",
		SetUp:    "Fetch just before the verdict, and merge with gh pr merge --match-head-commit.",
	},
	{
		Cause: schema.CauseCheckRunning, Holds: true, Action: schema.ActionWait,
		Meaning:  "A check on the head has not ended.",
		NextStep: "Wait for it to end, then fetch again.",
		SetUp:    "Make that check a required check, so that the merge waits for it.",
	},
	{
		Cause: schema.CauseCheckMissing, Holds: true, Action: schema.ActionFix,
		Meaning:  "A required check never reported, or came from another app than it is bound to.",
		NextStep: "Start the check on the head, or correct its name and app in the branch's rules.",
		SetUp:    "Have the workflow of each required check run on every pull request, with no path filter.",
	},
	{
		Cause: schema.CauseMergeState, Holds: true, Action: schema.ActionFix,
		Meaning:  "GitHub does not say that the pull request can be merged.",
		NextStep: "Clear what the merge box of the pull request lists, then fetch again.",
		SetUp:    "Use a merge queue or auto-merge. Where adjudicate is itself a required check, set checks.merge_state: false.",
	},
}
