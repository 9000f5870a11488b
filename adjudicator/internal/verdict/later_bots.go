package verdict

import (
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// checksThatStillHold lists the running and red checks of the bots that were built in later and do not stop the merge
// themselves. Each was an ordinary check before, and being built in lifts no hold.
func checksThatStillHold(judged []*Reviewer) []*timeline.Post {
	var checks []*timeline.Post
	for _, r := range judged {
		if r.Bot == nil || !r.Bot.AddedLater || r.Required || r.Verdict == schema.Blocked || r.Attested != nil {
			continue
		}
		if !r.Bot.OnlyIfListed && r.Listed && !r.Entry.ByLogin { // the team knows it as built in, and has chosen not to wait for it
			continue
		}
		for _, check := range r.Checks {
			if !check.Run.Done() || check.Run.Failed() {
				checks = append(checks, check)
			}
		}
	}
	return checks
}
