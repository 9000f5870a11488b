package audit

import (
	"maps"
	"slices"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// standing is what can be held against a merge once it has the benefit of every doubt.
type standing struct {
	class Class
	known schema.Result // the result, without what rests on a doubt
	doubt string        // why the class is unknown, where no reason or hold tells it
}

func standingOf(result schema.Result) standing {
	return standing{class: classify(result), known: result}
}

// weigh classes a merge. Where the snapshot leaves a thread or an approver in doubt, which is rare,
// it judges a copy in which the doubt went the merge's way.
func weigh(j judge.Judge, file store.File, result schema.Result) (standing, error) {
	s := standingOf(withoutExpiredChecks(result, file.Snapshot))
	if threads, finders := threadsInDoubt(result); s.class == Blocked && len(threads) > 0 {
		file.Snapshot = withResolved(*file.Snapshot, threads)
		resolved, err := j.Result(&file)
		if err != nil {
			return s, err
		}
		s = standingOf(withoutExpiredChecks(resolved, file.Snapshot))
		if s.class == Earned {
			s.class, s.doubt = Unknown, "with findings from "+enumerate(finders)+" in threads that the snapshot shows as neither open nor resolved"
		}
	}
	if approvers := approversInDoubt(s); s.class.Unearned() && len(approvers) > 0 {
		file.Snapshot = withApproversCleared(*file.Snapshot, approvers)
		approved, err := j.Result(&file)
		if err != nil {
			return s, err
		}
		if !classify(approved).Unearned() {
			s.class, s.doubt = Unknown, "on the approval of "+enumerate(approvers)+", whose right to approve the snapshot cannot show"
		}
	}
	return s, nil
}

// withoutExpiredChecks drops the hold for checks that GitHub no longer has, where a review is
// missing too. Every review was read, so lost checks are no excuse for that.
func withoutExpiredChecks(result schema.Result, snapshot *schema.Snapshot) schema.Result {
	unread := slices.ContainsFunc(
		[]schema.Surface{schema.SurfaceReviews, schema.SurfaceComments, schema.SurfaceThreads, schema.SurfaceCheckRuns, schema.SurfaceStatuses},
		func(surface schema.Surface) bool { return snapshot.Reads[surface] != schema.ReadComplete })
	if !unread && result.HasHold(wantsAPass...) {
		result.Holds = slices.DeleteFunc(slices.Clone(result.Holds), func(hold schema.Hold) bool { return hold.Cause == schema.CauseIncomplete })
	}
	return result
}

// threadsInDoubt gives the blocking threads of which the source did not say whether they were resolved, and who opened them.
func threadsInDoubt(result schema.Result) (threads map[string]bool, finders []string) {
	threads = map[string]bool{}
	for _, reviewer := range result.Reviewers {
		for _, finding := range reviewer.Findings {
			if finding.Blocking && finding.Thread == schema.ThreadUnknown {
				threads[finding.ThreadID] = true
				finders = append(finders, displayName(reviewer.Name))
			}
		}
	}
	return threads, slices.Compact(finders)
}

// withResolved lets some maintainer resolve threads. Where any person may be the author, only the finder's word counts.
func withResolved(snapshot schema.Snapshot, threads map[string]bool) *schema.Snapshot {
	snapshot.Threads = slices.Clone(snapshot.Threads)
	for i, thread := range snapshot.Threads {
		if threads[thread.ID] && len(thread.Comments) > 0 {
			resolver := judge.Maintainer()
			if author := snapshot.PullRequest.Author; author == nil || author.Login == pull.Ghost {
				resolver = thread.Comments[0].Author
			}
			snapshot.Threads[i].Resolved, snapshot.Threads[i].ResolvedBy = new(true), resolver
		}
	}
	return &snapshot
}

// approversInDoubt names the people who approved, and can no longer push or may have written a commit that was not read.
// Only the first kind bears on a block, which their approval may have lifted.
func approversInDoubt(s standing) []string {
	doubts := lacksEvidence
	if s.class == Blocked {
		doubts = []schema.Cause{schema.CauseEvidenceLost}
	}
	var names []string
	for _, reviewer := range s.known.Reviewers {
		if reviewer.Kind == schema.KindPerson && reviewer.Marker != nil && reviewer.HasCause(doubts...) {
			names = append(names, reviewer.Name)
		}
	}
	return names
}

// withApproversCleared gives people write access, and takes the commits that were read for all there are.
func withApproversCleared(snapshot schema.Snapshot, people []string) *schema.Snapshot {
	snapshot.Reads, snapshot.Commits = maps.Clone(snapshot.Reads), append([]schema.Commit{}, snapshot.Commits...)
	if snapshot.Reads != nil {
		snapshot.Reads[schema.SurfaceCommits] = schema.ReadComplete
	}
	isNamed := func(author *schema.Actor) bool {
		return author != nil && slices.ContainsFunc(people, func(name string) bool { return pull.LoginKey(name) == pull.LoginKey(author.Login) })
	}
	snapshot.Reviews, snapshot.Comments = slices.Clone(snapshot.Reviews), slices.Clone(snapshot.Comments)
	for i, review := range snapshot.Reviews {
		if isNamed(review.Author) {
			snapshot.Reviews[i].CanPush = new(true)
		}
	}
	for i, comment := range snapshot.Comments {
		if isNamed(comment.Author) {
			snapshot.Comments[i].CanPush = new(true)
		}
	}
	return &snapshot
}
