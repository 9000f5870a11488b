package adjudicator

import (
	"maps"
	"slices"
	"strings"
	"time"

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
	// sawOther is true where a review or a thread is of another commit than the head.
	sawOther bool
}

func newCommitLog(snapshot *schema.Snapshot) commitLog {
	pr := &snapshot.PullRequest
	log := commitLog{position: map[string]int{}, dates: map[string]time.Time{}}
	named := map[string]bool{strings.ToLower(pr.HeadSHA): true}
	for _, review := range snapshot.Reviews {
		named[strings.ToLower(review.Commit)] = true
	}
	for _, thread := range snapshot.Threads {
		named[strings.ToLower(thread.Comments[0].OriginalCommit)] = true
	}
	delete(named, "")
	log.sawOther = len(named) > 1
	for i, commit := range snapshot.Commits {
		sha := strings.ToLower(commit.SHA)
		log.position[sha], log.dates[sha], named[sha] = i, commit.CommittedAt, true
	}
	for _, event := range snapshot.Events {
		named[strings.ToLower(event.Before)], named[strings.ToLower(event.After)] = true, true
	}
	named[strings.ToLower(pr.BaseSHA)], named[strings.ToLower(pr.MergeCommit)] = true, true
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
	if i == len(log.named) || !strings.HasPrefix(log.named[i], digits) || i+1 < len(log.named) && strings.HasPrefix(log.named[i+1], digits) {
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
