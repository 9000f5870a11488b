package github

import (
	"context"
	"fmt"
	"slices"
	"time"

	"adjudicate/cmd/internal/store"
)

// mergeLag is how far the time of a merge in the activity log may be from that of its pull request.
const mergeLag = 5 * time.Minute

// BranchPushes is what reached a branch in a period by other ways than GitHub's own merging.
type BranchPushes struct {
	Direct    []store.Push
	Explained []store.Push   // those that brought only merged pull requests
	Unread    []store.Unread // where one may have been missed
}

// Pushes sets the activity log of a list's branch against its merges. The period, with both ends,
// must lie within the list's. With an error it gives what was read, and the rest is in Unread.
func (c *Client) Pushes(ctx context.Context, list MergeList, since, until time.Time) (BranchPushes, error) {
	sorter := newUpdateSorter(list, since, until)
	isIdle := len(list.Merges) == 0 && (list.Branch == "" || !list.PushedAt.IsZero() && list.PushedAt.Before(since))
	var log []activity
	var err error
	switch {
	case list.withheld != nil:
		err = list.withheld
	case isIdle: // its log may have expired, and would have nothing to say
		return BranchPushes{}, nil
	case list.Branch == "":
		err = errWithheld
	default:
		log, err = c.branchLog(ctx, list.Repo.Name, list.Branch, since)
	}
	sorter.addAll(log)
	switch {
	case kindOf(err) == notFound:
		sorter.unreadBefore(log, "this host has no activity log for the repository, or hides it from the token (HTTP 404)")
	case err != nil:
		if kindOf(err) == forbidden {
			err = fmt.Errorf("%w; give the token read access to contents", err)
		}
		sorter.unreadBefore(log, "the activity log could not be read: "+err.Error())
		return sorter.BranchPushes, err
	case len(log) == 0:
		sorter.unreadBefore(log, "the activity log has nothing for this branch; check its name")
	case log[len(log)-1].ActivityType != BranchCreation:
		sorter.unreadBefore(log, "the activity log goes back no further")
	}
	return sorter.BranchPushes, nil
}

// branchLog reads from the newest update back to the first that is before since, or to the log's
// end. The fetches of the merges then search the same pages.
func (c *Client) branchLog(ctx context.Context, repo, branch string, since time.Time) ([]activity, error) {
	log := c.newPushLog(repo, branchRef(branch))
	c.baseLogs[revision{repo, branch}] = log
	updates, enough, err := log.backTo(ctx, c, branchRef(branch), func(update activity) bool { return update.Timestamp.Before(since) }, maxPages)
	if err == nil && !enough {
		err = errEndlessPages
	}
	return updates, err
}

// updateSorter sorts the updates of a branch into merges, direct pushes and what is not known.
type updateSorter struct {
	BranchPushes
	list         MergeList
	since, until time.Time
	byCommit     map[string]listedNode // the merges into the branch, by the commit that each left at its tip
}

func newUpdateSorter(list MergeList, since, until time.Time) *updateSorter {
	s := &updateSorter{list: list, since: since, until: until, byCommit: map[string]listedNode{}}
	for _, merge := range list.nodes {
		if merge.BaseRefName == list.Branch {
			s.byCommit[merge.HeadRefOid], s.byCommit[merge.MergeCommit.Oid] = merge, merge
		}
	}
	delete(s.byCommit, "") // a merge commit can be null
	return s
}

func (s *updateSorter) addAll(log []activity) {
	for i, update := range log {
		hasOlder := i+1 < len(log)
		if hasOlder && log[i+1].After != update.Before {
			older := log[i+1]
			s.unread(older.Timestamp, update.Timestamp, fmt.Sprintf("the activity log does not say how the branch went from %.7s to %.7s", older.After, update.Before))
		}
		isFirstCreation := update.ActivityType == BranchCreation && !hasOlder
		if !isFirstCreation && !update.Timestamp.Before(s.since) && !update.Timestamp.After(s.until) {
			s.add(update)
		}
	}
}

func (s *updateSorter) add(update activity) {
	push := store.Push{
		Host: s.list.Repo.Host, Repo: s.list.Repo.Name, Ref: s.list.Branch, Type: store.PlainPush,
		Before: update.Before, After: update.After, At: update.Timestamp.UTC(),
	}
	if actor := update.Actor.actor(); actor != nil {
		push.Actor = *actor
	}
	switch kind := update.ActivityType; {
	case kind == PullRequestMerge, kind == QueueMerge:
		if !s.isListed(update) {
			s.unread(update.Timestamp.Add(-time.Second), update.Timestamp.Add(time.Second),
				fmt.Sprintf("the activity log has a merge, %.7s, for which GitHub lists no pull request", update.After))
		}
	case kind == ForcePush, kind == BranchDeletion: // whatever it brought, no pull request explains what it removed
		push.Type = store.ForcePush
		s.Direct = append(s.Direct, push)
	case kind != BranchCreation && s.bringsOnlyMerges(update):
		s.Explained = append(s.Explained, push)
	default:
		s.Direct = append(s.Direct, push)
	}
}

// isListed also goes by the time, since GitHub does not promise that a queue or a stack ends on a listed merge commit.
func (s *updateSorter) isListed(merge activity) bool {
	return slices.ContainsFunc(s.list.nodes, func(listed listedNode) bool {
		return listed.MergeCommit.Oid == merge.After || // of any base: a stack's upper layer has the one below for its base
			listed.BaseRefName == s.list.Branch && listed.MergedAt.Sub(merge.Timestamp).Abs() <= mergeLag
	})
}

// bringsOnlyMerges is for pull requests that were merged outside GitHub, and pushed. It follows
// their merge commits down to the branch's old tip, since other commits can ride in beneath them.
func (s *updateSorter) bringsOnlyMerges(push activity) bool {
	commit := push.After
	for range len(s.byCommit) {
		merge, found := s.byCommit[commit]
		if !found {
			return false
		}
		parents := merge.MergeCommit.Parents.Nodes
		if commit == merge.HeadRefOid || len(parents) < 2 { // a fast-forward or a rebase: the commits are the pull request's own
			return true
		}
		commit = parents[0].Oid
		if commit == push.Before {
			return true
		}
	}
	return false
}

// unreadBefore marks what is older than the oldest entry that was read.
func (s *updateSorter) unreadBefore(log []activity, why string) {
	end := s.until
	if len(log) > 0 {
		end = log[len(log)-1].Timestamp
	}
	s.unread(s.since, end, why)
}

func (s *updateSorter) unread(since, until time.Time, why string) {
	if part, overlaps := (store.Unread{Since: since.UTC(), Until: until.UTC(), Why: why}).Within(s.since, s.until); overlaps {
		s.Unread = append(s.Unread, part)
	}
}
