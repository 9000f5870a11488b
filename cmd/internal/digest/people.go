package digest

import (
	"slices"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// Role says why somebody must act.
type Role string

// The values of [Role].
const (
	Author      Role = "author"
	Reviewers   Role = "reviewers"
	Coordinator Role = "coordinator"
)

// People is who must act, or be told. It has no login where no coordinator was named.
type People struct {
	Role   Role     `json:"role"`   // why it falls to them
	Logins []string `json:"logins"` // their logins; empty where no coordinator was named
}

func mustAct(state State, snapshot *schema.Snapshot, result schema.Result, coordinator string) People {
	asked := peopleAsked(snapshot)
	switch state {
	case Draft, Conflicted, ChecksFailing, ChangesNeeded:
		if again := askedAgain(result, asked); state == ChangesNeeded && len(again) > 0 {
			return People{Reviewers, again}
		}
		if author := snapshot.PullRequest.Author; author != nil && !adjudicator.IsBot(author) {
			return People{Author, []string{author.Login}}
		}
	case Unknown: // only a new fetch helps
	default:
		if len(asked) > 0 {
			return People{Reviewers, asked}
		}
	}
	if coordinator == "" {
		return People{Coordinator, []string{}}
	}
	return People{Coordinator, []string{coordinator}}
}

func peopleAsked(snapshot *schema.Snapshot) []string {
	var logins []string
	for _, actor := range snapshot.ReviewRequests {
		if actor != nil && !adjudicator.IsBot(actor) {
			logins = append(logins, actor.Login)
		}
	}
	slices.Sort(logins)
	return slices.Compact(logins)
}

// askedAgain lists those who need changes, if every one of them has been asked to look again:
// GitHub ends a request with the review, so the author has since handed the work back.
func askedAgain(result schema.Result, asked []string) []string {
	var logins []string
	for _, reviewer := range result.Reviewers {
		if !slices.ContainsFunc(reviewer.Reasons, func(reason schema.Reason) bool { return needsChange(reviewer, reason.Cause) }) {
			continue
		}
		if !containsFold(asked, reviewer.Name) {
			return nil
		}
		logins = append(logins, reviewer.Name)
	}
	return logins
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
