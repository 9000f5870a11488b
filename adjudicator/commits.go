package adjudicator

import (
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

const shortCommit = 7

func isCommit(text string) bool {
	return len(text) >= shortCommit && len(text) <= 40 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func short(commit string) string { return commit[:min(len(commit), shortCommit)] }

// commitLog knows the commits of a pull request, and every other that its snapshot names.
type commitLog struct {
	position map[string]int
	dates    map[string]time.Time
	named    []string // sorted
	// showsOtherHead is true where a review or a thread shows that another commit once was the head.
	showsOtherHead bool
}

func newCommitLog(snapshot *schema.Snapshot) commitLog {
	pr := &snapshot.PullRequest
	log := commitLog{position: map[string]int{}, dates: map[string]time.Time{}}
	named := map[string]bool{}
	name := func(commit string) { named[strings.ToLower(commit)] = true }
	for i, commit := range snapshot.Commits {
		sha := strings.ToLower(commit.SHA)
		log.position[sha], log.dates[sha], named[sha] = i, commit.CommittedAt, true
	}
	reviewed := func(commit string, by *schema.Actor) {
		if commit == "" || strings.EqualFold(commit, pr.HeadSHA) {
			return
		}
		name(commit)
		// A person can review any commit of the pull request. A bot reviews what is the head.
		_, listed := log.position[strings.ToLower(commit)]
		log.showsOtherHead = log.showsOtherHead || !listed || dialect.IsBot(by)
	}
	for i := range snapshot.Reviews {
		reviewed(snapshot.Reviews[i].Commit, snapshot.Reviews[i].Author)
	}
	for i := range snapshot.Threads {
		comments := snapshot.Threads[i].Comments
		for j := range comments {
			reviewed(comments[j].OriginalCommit, comments[0].Author)
		}
	}
	for _, event := range snapshot.Events {
		name(event.Before)
		name(event.After)
	}
	for _, commit := range []string{pr.HeadSHA, pr.BaseSHA, pr.MergeCommit} {
		name(commit)
	}
	log.named = slices.Sorted(maps.Keys(named))
	return log
}

// resolve gives the one commit that some hex digits name, or nothing where they name none or several.
func (log commitLog) resolve(digits string) string {
	if !isCommit(digits) {
		return ""
	}
	digits = strings.ToLower(digits)
	i, _ := slices.BinarySearch(log.named, digits)
	fits := func(i int) bool { return i < len(log.named) && strings.HasPrefix(log.named[i], digits) }
	if !fits(i) || fits(i+1) {
		return ""
	}
	return log.named[i]
}

func (m *moment) namesHead(digits string) bool { return m.commits.resolve(digits) == m.head }

// isLaterCommit reports whether a commit of the pull request comes after the one that a finding was
// raised on. Where that one is unknown, the commit's date must be after the finding.
func (m *moment) isLaterCommit(commit, raisedOn string, raisedAt time.Time) bool {
	position, listed := m.commits.position[commit]
	origin, originListed := m.commits.position[raisedOn]
	switch {
	case commit == raisedOn || !listed && commit != m.head:
		return false
	case raisedOn == "":
		return !raisedAt.IsZero() && m.commits.dates[commit].After(raisedAt)
	case commit == m.head:
		return true
	case originListed:
		return position > origin
	}
	return raisedOn != m.head && m.isComplete(schema.SurfaceCommits) // it was force-pushed away
}
