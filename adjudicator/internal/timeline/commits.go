package timeline

import (
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/schema"
)

const shortCommit = 7

// IsCommit reports whether a text is 7 to 40 hex digits.
func IsCommit(text string) bool {
	return len(text) >= shortCommit && len(text) <= 40 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

// Short abbreviates a commit as GitHub does.
func Short(commit string) string { return commit[:min(len(commit), shortCommit)] }

// Commits knows the commits of a pull request, and every other that its snapshot names.
type Commits struct {
	List []Commit

	digests  map[string]string
	position map[string]int
	dates    map[string]time.Time
	named    []string // sorted
	// work has the positions of the commits that are no merge commits.
	work []int
	// dated leaves out each commit with no date, and each that a later one in the list is no younger than. So it is oldest first.
	dated []Commit
	// showsOtherHead is true where a review or a thread shows that another commit once was the head.
	showsOtherHead bool
}

func newCommits(snapshot *schema.Snapshot, bots account.Bots) Commits {
	pr := &snapshot.PullRequest
	c := Commits{digests: digestsOf(snapshot.Diffs), position: map[string]int{}, dates: map[string]time.Time{}}
	named := map[string]bool{}
	name := func(commit string) { named[strings.ToLower(commit)] = true }
	for i, source := range snapshot.Commits {
		commit := newCommit(source, bots)
		c.List = append(c.List, commit)
		c.position[commit.SHA], c.dates[commit.SHA], named[commit.SHA] = i, commit.At, true
		c.index(i, commit)
	}
	for commit := range c.digests {
		name(commit)
	}
	reviewed := func(commit string, by *schema.Actor) {
		if commit == "" || strings.EqualFold(commit, pr.HeadSHA) {
			return
		}
		name(commit)
		// A person can review any commit of the pull request. A bot reviews what is the head.
		c.showsOtherHead = c.showsOtherHead || !c.Has(strings.ToLower(commit)) || bots.Identify(by).IsBot()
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
	c.named = slices.Sorted(maps.Keys(named))
	return c
}

func (c *Commits) index(position int, commit Commit) {
	if !commit.IsMerge() {
		c.work = append(c.work, position)
	}
	if !commit.At.IsZero() {
		older, _ := slices.BinarySearchFunc(c.dated, commit.At, func(other Commit, at time.Time) int { return other.At.Compare(at) })
		c.dated = append(c.dated[:older], commit)
	}
}

// Has reports whether a commit is in the list of the pull request's commits.
func (c Commits) Has(commit string) bool {
	_, listed := c.position[commit]
	return listed
}

// Resolve gives the one commit that some hex digits name, or nothing where they name none or several.
func (c Commits) Resolve(digits string) string {
	if !IsCommit(digits) {
		return ""
	}
	digits = strings.ToLower(digits)
	i, _ := slices.BinarySearch(c.named, digits)
	fits := func(i int) bool { return i < len(c.named) && strings.HasPrefix(c.named[i], digits) }
	if !fits(i) || fits(i+1) {
		return ""
	}
	return c.named[i]
}

// NamesHead reports whether some hex digits name the head, and no other commit.
func (t *Timeline) NamesHead(digits string) bool { return t.Commits.Resolve(digits) == t.Head }

// IsLaterCommit reports whether a commit of the pull request comes after the one that a finding was
// raised on. Where that one is unknown, the commit's date must be after the finding.
func (t *Timeline) IsLaterCommit(commit, raisedOn string, raisedAt time.Time) bool {
	position, listed := t.Commits.position[commit]
	origin, originListed := t.Commits.position[raisedOn]
	switch {
	case commit == raisedOn || !listed && commit != t.Head:
		return false
	case raisedOn == "":
		return !raisedAt.IsZero() && t.Commits.dates[commit].After(raisedAt)
	case commit == t.Head:
		return true
	case originListed:
		return position > origin
	}
	return raisedOn != t.Head && t.IsComplete(schema.SurfaceCommits) // it was force-pushed away
}

// HeadNeverMoved reports whether the pull request is known to have had no other head.
func (t *Timeline) HeadNeverMoved() bool {
	if !t.ForcePushedAt.IsZero() || t.Commits.showsOtherHead {
		return false
	}
	return t.Commits.Has(t.Head) && len(t.Commits.position) == 1 || t.headWasPushedFirst()
}

// headWasPushedFirst trusts no time from a check suite, which is older than the push where the commit was on another branch first.
func (t *Timeline) headWasPushedFirst() bool {
	pr := t.PullRequest
	return !pr.HeadPushedAt.IsZero() && !pr.HeadPushedAt.After(pr.CreatedAt) && pr.HeadPushedSource != schema.PushCheckSuite
}

// UnbrokenCommits lists the commits in their order, where they are known to be all that the pull request ever had.
func (t *Timeline) UnbrokenCommits() []string {
	if !t.ForcePushedAt.IsZero() || len(t.Incomplete(schema.SurfaceCommits, schema.SurfaceEvents)) > 0 {
		return nil
	}
	commits := make([]string, len(t.Commits.List))
	for i, commit := range t.Commits.List {
		commits[i] = commit.SHA
	}
	return commits
}
