package fetch

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

var (
	minute = githubtest.Minute
	commit = githubtest.Commit
)

func listingIn(t *testing.T, dir string) store.Listing {
	t.Helper()
	listing, err := store.ListingOf(dir)
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

// unaccounted gives the listing's pushes by type and first digit, and its unread parts in minutes.
func unaccounted(t *testing.T, dir string) string {
	t.Helper()
	listing, parts := listingIn(t, dir), []string{}
	for _, push := range listing.Pushes {
		parts = append(parts, fmt.Sprintf("%s %.1s", push.Type, push.After))
	}
	for _, w := range listing.Windows {
		for _, part := range w.UnreadPushes {
			parts = append(parts, fmt.Sprintf("unread %.0f-%.0f", part.Since.Sub(minute(0)).Minutes(), part.Until.Sub(minute(0)).Minutes()))
		}
	}
	return strings.Join(parts, ", ")
}

func update(kind, digit string, at int) githubtest.Update {
	return githubtest.Update{Type: kind, After: commit(digit), At: minute(at), Actor: githubtest.Author}
}

// period is an hour and a half with three merges in it, at the minutes 11, 12 and 13.
func period(dir string) Bulk { return Bulk{Dir: dir, Since: minute(0), Until: minute(90)} }

func TestTheListingRecordsTheWindowAndEachDirectPush(t *testing.T) {
	g, dir := serveMerges(t, 3), t.TempDir()
	g.Updates = []githubtest.Update{update("push", "d", 20)}
	g.many(Bulk{Dir: dir, Since: minute(0)}).expect(t, statusOK, "acme/shop main: 1 push that no merged pull request explains")
	listing := listingIn(t, dir)
	want := store.Push{
		Repo: "acme/shop", Ref: "main", Type: store.PlainPush, Before: fmt.Sprintf("c%039d", 3), After: commit("d"), At: minute(20), Actor: *githubtest.Author,
	}
	if !slices.Equal(listing.Pushes, []store.Push{want}) || listing.Merges[0].BaseRef != "main" {
		t.Errorf("the listing is %+v", listing)
	}
	if got, want := fmt.Sprint(listing.Windows), fmt.Sprint([]store.Window{{Repo: "acme/shop", Branch: "main", Since: minute(0), Until: g.now, ListedAt: g.now}}); got != want {
		t.Errorf("the windows are %s, want %s", got, want)
	}

	g.now, g.Updates[0].Actor = g.now.Add(time.Hour), nil // the account was deleted
	g.many(Bulk{Dir: dir, Since: minute(0), Until: g.now.Add(time.Hour)})
	if again := listingIn(t, dir); !slices.Equal(again.Pushes, listing.Pushes) || len(again.Windows) != 1 || !again.Windows[0].Until.Equal(g.now) {
		t.Errorf("after a second run it is %+v", again)
	}
}

func TestOnlyWhatNoMergeExplainsIsADirectPush(t *testing.T) {
	// Merge 1 has the merge commit 1, on top of the branch's first commit b. Merge 2 has 2, on top of 1.
	for name, c := range map[string]struct {
		updates []githubtest.Update
		prepare func(first, second *schema.PullRequest)
		want    string
	}{
		"merges by GitHub":   {},
		"a push":             {updates: []githubtest.Update{update("push", "d", 20)}, want: "push d"},
		"an unknown kind":    {updates: []githubtest.Update{update("teleport", "d", 20)}, want: "push d"},
		"a force-push":       {updates: []githubtest.Update{update("force_push", "d", 20)}, want: "force_push d"},
		"a reset to a merge": {updates: []githubtest.Update{update("force_push", "1", 20)}, want: "force_push 1"},
		"the period's ends":  {updates: []githubtest.Update{update("push", "a", -1), update("push", "d", 0), update("push", "e", 90), update("push", "f", 91)}, want: "push d, push e"},
		"a deleted and restored branch": {
			updates: []githubtest.Update{update("branch_deletion", "0", 20), update("branch_creation", "1", 21)},
			prepare: func(first, _ *schema.PullRequest) { first.HeadSHA, first.MergeCommit = commit("1"), "" },
			want:    "force_push 0, push 1",
		},
		"a queue's merge":                {updates: []githubtest.Update{update("merge_queue_merge", "2", 60)}},
		"a queue's merge of its own SHA": {updates: []githubtest.Update{update("merge_queue_merge", "d", 14)}},
		"a merge of no pull request":     {updates: []githubtest.Update{update("pr_merge", "d", 30)}, want: "unread 30-30"},
		"a merge made elsewhere":         {updates: []githubtest.Update{update("push", "2", 12)}},
		"a merge with a commit beneath":  {updates: []githubtest.Update{update("push", "2", 12)}, prepare: func(_, second *schema.PullRequest) { second.BaseSHA = commit("d") }, want: "push 2"},
		"a merge into another branch":    {updates: []githubtest.Update{update("push", "2", 12)}, prepare: func(_, second *schema.PullRequest) { second.BaseRef = "next" }, want: "push 2"},
		"a fast-forward to a merge commit": {
			updates: []githubtest.Update{update("push", "2", 12)},
			prepare: func(_, second *schema.PullRequest) { second.HeadSHA, second.BaseSHA = commit("2"), commit("d") },
		},
		"a merge logged beside one into another branch": {
			updates: []githubtest.Update{update("pr_merge", "d", 40)},
			prepare: func(_, second *schema.PullRequest) { second.BaseRef, second.MergedAt = "next", minute(40) },
			want:    "unread 40-40",
		},
		"the upper layer of a stack": {
			updates: []githubtest.Update{update("pr_merge", "2", 40)},
			prepare: func(_, second *schema.PullRequest) { second.BaseRef = "PR1" },
		},
		"a broken chain":                     {updates: []githubtest.Update{{Type: "push", Before: commit("e"), After: commit("d"), At: minute(20)}}, want: "push d, unread 12-20"},
		"a break that ends after the period": {updates: []githubtest.Update{{Type: "push", Before: commit("e"), After: commit("d"), At: minute(99)}}, want: "unread 12-90"},
	} {
		g, dir := serveMerges(t, 2), t.TempDir()
		first, second := &g.Pulls[0].PullRequest, &g.Pulls[1].PullRequest
		first.MergeCommit, second.MergeCommit, second.BaseSHA = commit("1"), commit("2"), commit("1")
		g.Updates = c.updates
		if c.prepare != nil {
			c.prepare(first, second)
		}
		got := g.many(period(dir))
		if unaccounted(t, dir) != c.want || got.status != statusOK || strings.Contains(got.messages, "not known") != strings.Contains(c.want, "unread") {
			t.Errorf("%s: got %q, want %q, in %s\n%s", name, unaccounted(t, dir), c.want, got.status, got.messages)
		}
	}
}

func TestTwoMergesInOnePushAndARebaseAreExplained(t *testing.T) {
	g, dir := serveMerges(t, 3), t.TempDir()
	for i, base := range []string{"b", "1", "d"} {
		g.Pulls[i].PullRequest.MergeCommit, g.Pulls[i].PullRequest.BaseSHA = commit(fmt.Sprint(i+1)), commit(base)
	}
	g.Updates = []githubtest.Update{update("push", "1", 91), update("push", "2", 12), update("push", "3", 13)}
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		if call.Name == "PullRequests" { // merge 3 was rebased, so its one parent is its own commit d
			parents := githubtest.Dig(reply, "data", "repository", "pullRequests", "nodes", 0, "mergeCommit", "parents")
			parents["nodes"] = parents["nodes"].([]any)[:1]
		}
	}
	g.many(period(dir)).expect(t, statusOK)
	if got := unaccounted(t, dir); got != "" {
		t.Error(got)
	}
}

func TestAPushIsTakenBackOnlyOnceItsPullRequestShowsAsMerged(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Pull(1)), t.TempDir()
	g.Updates = []githubtest.Update{update("push", "1", 11), update("push", "d", 20)}
	g.many(period(dir))
	if got := unaccounted(t, dir); got != "push 1, push d" {
		t.Error(got)
	}
	g.Pulls[0], g.Updates = githubtest.Merge(1), g.Updates[:1] // and GitHub has forgotten the other
	g.Pulls[0].PullRequest.MergeCommit = commit("1")
	g.many(period(dir))
	if got := unaccounted(t, dir); got != "push d" {
		t.Error(got)
	}
}

func TestAHundredUpdatesCostOneRequestAndOlderOnesNone(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Pull(1)), t.TempDir()
	for i := range 500 {
		g.Updates = append(g.Updates, githubtest.Update{Type: "push", After: fmt.Sprintf("d%039d", i), At: minute(i - 250)})
	}
	g.many(Bulk{Dir: dir, Since: minute(0)}).expect(t, statusOK, "250 pushes")
	if len(g.Calls) != 4 || g.Count("activity") != 3 {
		t.Errorf("it sent %v", g.Calls)
	}
}

// logOf is a page of main's log: a push at each of these minutes, which each follow the next.
func logOf(minutes ...int) string {
	var entries []string
	for i, at := range minutes {
		entries = append(entries, fmt.Sprintf(`{"ref": "refs/heads/main", "activity_type": "push", "before": "%d", "after": "%d", "timestamp": %q}`,
			i+2, i+1, minute(at).Format(time.RFC3339)))
	}
	return "[" + strings.Join(entries, ",") + "]"
}

func TestALogThatIsNotWholeIsRecordedAndSaidAndARerunRepairsIt(t *testing.T) {
	const morePages = `<?after=next>; rel="next"`
	for _, c := range []struct {
		status     int
		body, link string
		ends       status
		says       string
	}{
		{http.StatusServiceUnavailable, "", "", statusIO, "HTTP 503"},
		{http.StatusForbidden, "{}", "", statusIO, "read access to contents"},
		{http.StatusTooManyRequests, "", "", statusIO, "same command again"},
		{http.StatusOK, "{}", "", statusIO, "not what GitHub's API gives"},
		{http.StatusOK, "[{}]", "", statusIO, "left it out"},
		{http.StatusOK, logOf(95), morePages, statusIO, "pages do not end"},
		{http.StatusNotFound, "{}", "", statusOK, "HTTP 404"},
		{http.StatusOK, "[]", "", statusOK, "nothing for this branch"},
		{http.StatusOK, logOf(99, 95), "", statusOK, "goes back no further"},
	} {
		g, dir := serveGitHub(t, githubtest.Pull(1)), t.TempDir()
		g.Updates = []githubtest.Update{update("push", "d", 1)}
		g.Refuse("activity", c.status, c.body, "Link", c.link)
		g.many(period(dir)).expect(t, c.ends, "acme/shop main: the pushes from 2026-09-21T09:00:00Z to 2026-09-21T10:30:00Z are not known", c.says)
		if got := unaccounted(t, dir); got != "unread 0-90" {
			t.Errorf("%s: %q", c.says, got)
		}
		later := period(dir)
		g.Intercept, later.Since = nil, minute(5) // as an age does
		g.many(later).expect(t, statusOK)
		if got := unaccounted(t, dir); got != "push d" {
			t.Errorf("after %s, a rerun left %q", c.says, got)
		}
	}
}

func TestOnlyThePartBeforeTheLogsEndIsUnread(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Pull(1)), t.TempDir()
	g.Updates = []githubtest.Update{update("push", "d", 1)}
	g.Refuse("activity", http.StatusOK, logOf(40))
	g.many(period(dir))
	if got := unaccounted(t, dir); got != "push 1, unread 0-40" {
		t.Error(got)
	}
}

func TestAnUnreadPartStaysUntilARunHasReadAllOfIt(t *testing.T) {
	for name, change := range map[string]func(*fakeGitHub, *Bulk){
		"it fails again":  func(g *fakeGitHub, _ *Bulk) { g.Refuse("activity", http.StatusForbidden, "{}") },
		"an earlier end":  func(_ *fakeGitHub, b *Bulk) { b.Until = minute(80) },
		"a later period":  func(_ *fakeGitHub, b *Bulk) { b.Since, b.Until = minute(91), minute(99) },
		"another branch":  func(_ *fakeGitHub, b *Bulk) { b.Base = "next" },
		"another project": func(_ *fakeGitHub, b *Bulk) { b.Repos = []string{"acme/api"} },
	} {
		g, dir := serveGitHub(t, githubtest.Pull(1), githubtest.Pull(2), githubtest.Pull(3)), t.TempDir()
		g.Pulls[1].PullRequest.BaseRef, g.Pulls[2].PullRequest.Repo = "next", "acme/api"
		g.Updates = []githubtest.Update{update("push", "d", 100)}
		g.Refuse("activity", http.StatusForbidden, "{}")
		g.many(period(dir))
		next := period(dir)
		g.Intercept = nil
		change(g, &next)
		g.many(next)
		if got := unaccounted(t, dir); strings.Count(got, "unread 0-90") != 1+strings.Count(name, "again") {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestTheLogIsSkippedOnlyWhereNothingWasPushedOrMerged(t *testing.T) {
	for name, c := range map[string]struct {
		pull   *schema.Snapshot
		member string
		value  any
		want   string
	}{
		"idle":                {githubtest.Pull(1), "pushedAt", minute(-1), ""},
		"empty":               {githubtest.Pull(1), "defaultBranchRef", nil, ""},
		"pushed":              {githubtest.Pull(1), "pushedAt", minute(0), "unread 0-90"},
		"no time of the push": {githubtest.Pull(1), "pushedAt", nil, "unread 0-90"},
		"merged":              {githubtest.Merge(1), "pushedAt", minute(-1), "unread 0-90"},
		"merged to no branch": {githubtest.Merge(1), "defaultBranchRef", nil, "unread 0-90"},
		"a forbidden branch":  {githubtest.Pull(1), "defaultBranchRef", nil, "unread 0-90"},
	} {
		g, dir := serveGitHub(t, c.pull), t.TempDir()
		g.Refuse("activity", http.StatusOK, "[]")
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if call.Name != "PullRequests" {
				return
			}
			githubtest.Dig(reply, "data", "repository")[c.member] = c.value
			if name == "a forbidden branch" {
				reply["errors"] = []any{githubtest.Error("FORBIDDEN", "Resource not accessible", "repository", c.member)}
			}
		}
		g.many(period(dir))
		if got := unaccounted(t, dir); got != c.want || len(listingIn(t, dir).Windows) != 1 {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyWhatWasListedInFullHasAWindow(t *testing.T) {
	g, dir := serveMerges(t, 2), t.TempDir()
	g.Pulls[1].PullRequest.BaseRef, g.Updates = "next", []githubtest.Update{update("push", "d", 20)}
	g.many(Bulk{Dir: dir, Repos: []string{"acme/shop", "acme/gone", "acme/shop"}, Base: "next"}).expect(t, statusIO, "1 merged, 1 saved")
	g.many(Bulk{Dir: dir, Since: g.now.Add(time.Hour)}).expect(t, statusOK, "0 merged")
	listing := listingIn(t, dir)
	if len(listing.Windows) != 1 || listing.Windows[0].Base != "next" || listing.Windows[0].Branch != "next" || unaccounted(t, dir) != "" {
		t.Errorf("the listing is %+v", listing)
	}
}

func TestAnOwnersRepositoriesAreAllTakenAndCounted(t *testing.T) {
	g, dir := serveMerges(t, 2), t.TempDir()
	g.Pulls[1].PullRequest.Repo = "other/shop"
	for i := range 101 {
		g.Pulls = append(g.Pulls, githubtest.Pull(3+i))
		g.Pulls[2+i].PullRequest.Repo = fmt.Sprint("acme/idle-", i)
	}
	owned := Bulk{Dir: dir, Since: minute(0), Owners: []string{"acme"}}
	g.many(owned).expect(t, statusOK, "acme has 102 repositories that the token can see", "1 merged, 1 saved")
	if got := len(listingIn(t, dir).Windows); got != 102 {
		t.Errorf("%d windows", got)
	}
	g.many(Bulk{Dir: dir, Owners: []string{"nobody"}, Repos: []string{"other/shop"}}).expect(t, statusIO, "no such organization or user", "1 merged, 1 saved")
	g.many(Bulk{Dir: dir, Owners: []string{""}}).expect(t, statusBadInput, `--org: "" is no owner`)

	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return call.Variables["after"] != nil && githubtest.Answer(w, http.StatusBadGateway, "")
	}
	g.many(owned).expect(t, statusIO, "listing the repositories of acme", "no repository could be listed")
	g.Refuse("Repositories", http.StatusOK, `{"data": {"repositoryOwner": {"repositories": {"nodes": []}}}}`)
	g.many(owned).expect(t, statusIO, "acme has no repository that the token can see")
}

func TestAnOwnerIsUnlistedUntilItsRepositoriesAreKnown(t *testing.T) {
	for _, refusal := range []int{http.StatusBadGateway, http.StatusTooManyRequests} { // the run goes on, or it stops
		g, dir := serveMerges(t, 2), t.TempDir()
		g.Pulls[1].PullRequest.Repo = "other/shop"
		asked := period(dir)
		asked.Repos, asked.Owners = []string{"acme/shop"}, []string{"other"}
		g.Refuse("Repositories", refusal, "")
		g.many(asked).expect(t, statusIO)
		isOwner := func(u store.Unlisted) bool { return u.Repo == "other/*" && u.Since.Equal(minute(0)) }
		if left := listingIn(t, dir).Unlisted; !slices.ContainsFunc(left, isOwner) {
			t.Errorf("HTTP %d: the listing hides the owner: %+v", refusal, left)
		}

		g.Intercept, asked.Since = nil, minute(20) // as with an age, the same command starts later
		g.many(asked).expect(t, statusOK)
		listing := listingIn(t, dir)
		isWhole := func(w store.Window) bool { return w.Repo == "other/shop" && w.Since.Equal(minute(0)) }
		if len(listing.Unlisted) > 0 || len(listing.Merges) != 2 || !slices.ContainsFunc(listing.Windows, isWhole) {
			t.Errorf("HTTP %d: the second run leaves %+v", refusal, listing)
		}
	}
}

func TestAPeriodIsUnlistedUntilARunHasRecordedAllOfIt(t *testing.T) {
	for name, change := range map[string]func(*Bulk){
		"":                func(*Bulk) {},
		"an earlier end":  func(b *Bulk) { b.Until = minute(80) },
		"a later period":  func(b *Bulk) { b.Since, b.Until = minute(91), minute(99) },
		"another branch":  func(b *Bulk) { b.Base = "next" },
		"another project": func(b *Bulk) { b.Repos = []string{"acme/shop"} },
	} {
		g, dir := serveGitHub(t, githubtest.Merge(1), githubtest.Pull(2)), t.TempDir()
		g.Pulls[1].PullRequest.Repo = "acme/api"
		both := period(dir)
		both.Repos = []string{"acme/shop", "acme/api"}
		g.Refuse("activity", http.StatusTooManyRequests, "") // the run stops before it reaches the second
		g.many(both).expect(t, statusIO)
		g.Intercept = nil
		change(&both)
		g.many(both).expect(t, statusOK)
		left := listingIn(t, dir).Unlisted
		if stays := len(left) == 1 && left[0].Repo == "acme/api" && left[0].Until.Equal(minute(90)); stays == (name == "") || len(left) > 1 {
			t.Errorf("%q: %+v", name, left)
		}
	}
}

func TestARunThatListsNothingMakesNoFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	got := serveMerges(t, 1).many(Bulk{Dir: dir, Repos: []string{"acme/gone"}})
	got.expect(t, statusIO, "no repository could be listed")
	if _, err := os.Stat(dir); err == nil || strings.Contains(got.messages, "locking") {
		t.Errorf("the folder was made, or looked for: %s", got.messages)
	}
}

func TestARunGoesBackOnlyForAnUnlistedPeriodOfItsOwnThatItOverlaps(t *testing.T) {
	for name, change := range map[string]func(*store.Unlisted){
		"":                func(*store.Unlisted) {},
		"another project": func(u *store.Unlisted) { u.Repo = "acme/api" },
		"another branch":  func(u *store.Unlisted) { u.Base = "next" },
		"an earlier end":  func(u *store.Unlisted) { u.Until = minute(-1) },
		"a later start":   func(u *store.Unlisted) { u.Since = minute(1) },
	} {
		g, dir := serveGitHub(t, githubtest.Pull(1)), t.TempDir()
		old := store.Unlisted{Host: strings.TrimPrefix(g.Env["GITHUB_API_URL"], "http://"), Repo: "acme/shop", Since: minute(-9), Until: minute(9)}
		change(&old)
		if err := store.UpdateListing(dir, func(l *store.Listing) error { l.AddUnlisted(old); return nil }); err != nil {
			t.Fatal(err)
		}
		g.many(period(dir)).expect(t, statusOK)
		want := minute(0)
		if name == "" {
			want = old.Since
		}
		if got := listingIn(t, dir).Windows[0].Since; !got.Equal(want) {
			t.Errorf("%q: the window starts at %s", name, got)
		}
	}
}
