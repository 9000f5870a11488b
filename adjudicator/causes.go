package adjudicator

import (
	"adjudicate/adjudicator/internal/cause"
	"adjudicate/schema"
)

// CauseInfo explains one cause.
type CauseInfo struct {
	Cause schema.Cause
	// Blocks is true for a cause that makes a reviewer BLOCKED, Unearns for one that makes it
	// UNEARNED, and Holds for one that can be a hold on the pull request.
	Blocks, Unearns, Holds bool
	Meaning                string
	Action                 schema.Action
	// NextStep is for the pull request at hand, and SetUp keeps the cause from coming back.
	NextStep, SetUp string
}

func causeInfo(row cause.Info) CauseInfo {
	return CauseInfo{
		Cause: row.Cause, Blocks: row.Blocks, Unearns: row.Unearns, Holds: row.Holds,
		Meaning: row.Meaning, Action: row.Action, NextStep: row.NextStep, SetUp: row.SetUp,
	}
}

// Causes lists every cause. A reviewer's reasons come in this order, with incomplete last.
func Causes() []CauseInfo {
	var list []CauseInfo
	for _, row := range cause.All() {
		list = append(list, causeInfo(row))
	}
	return list
}

// Explain looks a cause up. It reports false for one that this release does not know.
func Explain(name schema.Cause) (CauseInfo, bool) {
	row := cause.Of(name)
	return causeInfo(row), row.Cause != ""
}

// Trait is something that a cause implies. Traits can be joined with |.
type Trait uint

// The traits of causes.
const (
	// Declines is for a reviewer that says that it did not review.
	Declines = Trait(cause.Declines)
	// Unfinished is for a reviewer that is still at work.
	Unfinished = Trait(cause.Unfinished)
	// MayPassByItself is for a reviewer that may not have begun yet, so that waiting can help.
	MayPassByItself = Trait(cause.MayPassByItself)
	// LacksEvidence is for a pass that may have been earned, where the snapshot cannot show it.
	LacksEvidence = Trait(cause.LacksEvidence)
	// WantsAPass is for a hold that one more earned pass can lift.
	WantsAPass = Trait(cause.WantsAPass)
)

// CausesWith lists the causes that have any of some traits.
func CausesWith(traits Trait) []schema.Cause { return cause.With(cause.Trait(traits)) }
