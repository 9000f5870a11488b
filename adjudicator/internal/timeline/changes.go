package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// Commit is a commit of the pull request.
type Commit struct {
	SHA       string
	At        time.Time
	Author    *account.Account
	CoAuthors []*account.Account
	// Parents is nil where the snapshot does not give them.
	Parents []string
}

// IsMerge reports whether the commit is known to be a merge commit, as "Update branch" makes.
func (c Commit) IsMerge() bool { return len(c.Parents) > 1 }

func newCommit(source schema.Commit, bots account.Bots) Commit {
	c := Commit{SHA: strings.ToLower(source.SHA), At: source.CommittedAt, Author: bots.Identify(source.Author)}
	if source.Parents != nil {
		c.Parents = []string{}
		for _, parent := range *source.Parents {
			c.Parents = append(c.Parents, strings.ToLower(parent))
		}
	}
	if source.CoAuthors != nil {
		for _, actor := range *source.CoAuthors {
			c.CoAuthors = append(c.CoAuthors, bots.Identify(actor))
		}
	}
	return c
}

// Push is a push to the head branch.
type Push struct {
	At            time.Time
	By            *account.Account
	Before, After string
	Forced        bool
}

// digestsOf leaves out a commit for which a snapshot gives two digests.
func digestsOf(diffs []schema.Diff) map[string]string {
	digests := map[string]string{}
	for _, diff := range diffs {
		commit, digest := strings.ToLower(diff.Commit), strings.ToLower(diff.Digest)
		if known, seen := digests[commit]; seen && known != digest {
			digest = ""
		}
		digests[commit] = digest
	}
	return digests
}

// SameChange reports whether two commits are known to carry the same change. With no digest, nothing is known.
func (c Commits) SameChange(a, b string) bool {
	return a != "" && a == b || c.digests[a] != "" && c.digests[a] == c.digests[b]
}

// OtherChange reports whether two commits are known to carry different changes.
func (c Commits) OtherChange(a, b string) bool {
	return c.digests[a] != "" && c.digests[b] != "" && c.digests[a] != c.digests[b]
}

// UpTo lists the commits up to and including one, and all of them where that one is not listed.
func (c Commits) UpTo(commit string) []Commit {
	if i, listed := c.position[commit]; listed {
		return c.List[:i+1]
	}
	return c.List
}

// LastWork gives the last of [Commits.UpTo] that is no merge commit, or nothing where each is one.
func (c Commits) LastWork(commit string) string {
	n, _ := slices.BinarySearch(c.work, len(c.UpTo(commit)))
	if n == 0 {
		return ""
	}
	return c.List[c.work[n-1]].SHA
}

// LastBy gives the last commit of the list that is dated no later than a time, or nothing.
func (c Commits) LastBy(at time.Time) string {
	n, _ := slices.BinarySearchFunc(c.dated, at, func(commit Commit, at time.Time) int { return cmp.Or(commit.At.Compare(at), -1) })
	if n == 0 {
		return ""
	}
	return c.dated[n-1].SHA
}

// After cuts a list of pushes down to those that came later than a time.
func After(pushes []Push, at time.Time) []Push {
	i, _ := slices.BinarySearchFunc(pushes, at, func(push Push, at time.Time) int { return cmp.Or(push.At.Compare(at), -1) })
	return pushes[i:]
}

// ApprovedCommit gives the commit that an approving review read, or nothing where that is unknown.
// GitHub moves an approval to a new head, so its own commit counts only if that was there at the time.
func (t *Timeline) ApprovedCommit(review *Post) string {
	if review.Commit == "" || !review.PostedAt.Before(t.ExistedBy(review.Commit)) {
		return review.Commit
	}
	if later := After(t.Pushes, review.PostedAt); len(later) > 0 {
		return later[0].Before
	}
	return t.Commits.LastBy(review.PostedAt)
}

// ExistedBy is the earliest time at which a commit can have been reviewed as the head.
func (t *Timeline) ExistedBy(commit string) time.Time {
	at := order.Latest(t.Commits.dates[commit], t.pushedAt[commit])
	if commit == t.Head {
		return order.Latest(at, t.ForcePushedAt)
	}
	return at
}
