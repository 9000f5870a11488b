package fetch

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/schema"
)

var sha = githubtest.Commit

func (g *fakeGitHub) countOf(prefix string) (count int) {
	for _, call := range g.Calls {
		if strings.HasPrefix(call, prefix) {
			count++
		}
	}
	return count
}

// refuseAll gives this answer to every request whose name starts so.
func (g *fakeGitHub) refuseAll(prefix string, status int, body string) {
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		return strings.HasPrefix(call.Name, prefix) && githubtest.Answer(w, status, body)
	}
}

// rebased has had one earlier head for each change after the first, which is the head's. The nth is sha(n), and ? is unknown.
func rebased(changes string) *schema.Snapshot {
	s := githubtest.Pull(1)
	after := s.PullRequest.HeadSHA
	for i, change := range changes {
		if i > 0 {
			push := schema.Event{Type: schema.EventForcePushed, At: githubtest.Minute(100 - i), Before: sha(fmt.Sprint(i)), After: after}
			s.Events, after = append([]schema.Event{push}, s.Events...), push.Before
		}
		if change != '?' {
			s.Diffs = append(s.Diffs, schema.Diff{Commit: after, Digest: strings.Repeat(string(change), 64)})
		}
	}
	return s
}

// likeness has = for each digest that is the head's, and x for each other.
func likeness(s *schema.Snapshot) (marks string) {
	for _, diff := range s.Diffs {
		marks += map[bool]string{true: "=", false: "x"}[diff.Digest == s.Diffs[0].Digest]
	}
	return marks
}

func TestDigestsGoBackFiveHeadsOrToTheFirstOtherChange(t *testing.T) {
	for changes, want := range map[string]struct {
		marks       string
		comparisons int
	}{"a": {"", 0}, "aa": {"==", 2}, "aaba": {"==x", 3}, "aaaaaaaa": {"======", 6}, "a?a": {"==", 3}, "??": {"", 1}, "?aa": {"", 1}} {
		g := serveGitHub(t, rebased(changes))
		got := g.fetch("acme/shop#1")
		got.expect(t, statusOK)
		if marks := likeness(got.fetched(t)); marks != want.marks || g.countOf("compare/") != want.comparisons {
			t.Errorf("%s: got %q from %v", changes, marks, g.Calls)
		}
	}
}

func TestAnUpdateFromTheBaseIsComparedAlsoWhereARebaseRemovedIt(t *testing.T) {
	pull := rebased("aaa")
	head := pull.PullRequest.HeadSHA
	pull.Events = pull.Events[1:]
	g := serveGitHub(t, pull)
	g.Refuse("commits/"+sha("1"), http.StatusOK, fmt.Sprintf(`{"parents": [{"sha": %q}, {"sha": %q}]}`, sha("2"), sha("b")))
	if got := likeness(g.fetch("acme/shop#1").fetched(t)); got != "===" {
		t.Errorf("after a rebase: %q", got)
	}
	pull.Events, pull.Commits = nil, []schema.Commit{githubtest.Authored(sha("1"), sha("b")), githubtest.Authored(head, sha("1"), sha("b"))}
	if got := likeness(g.fetch("acme/shop#1").fetched(t)); got != "==" || g.countOf("commits/") != 0 {
		t.Errorf("with the update as the head: %q from %v", got, g.Calls)
	}
}

func TestOnlyAComparisonThatMayYetWorkMarksTheSnapshot(t *testing.T) {
	g := serveGitHub(t, rebased("aa"))
	for _, status := range []int{http.StatusForbidden, http.StatusNotFound, http.StatusUnprocessableEntity} {
		g.refuseAll("compare/", status, "{}")
		got := g.fetch("acme/shop#1")
		got.expect(t, statusOK, "cannot be compared")
		if got.fetched(t).Diffs != nil {
			t.Errorf("after HTTP %d there are digests", status)
		}
	}
	g.refuseAll("compare/", http.StatusBadGateway, "")
	g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "comparing the head", schema.SurfaceCommits)
	for _, prefix := range []string{"compare/", "commits/"} {
		g.refuseAll(prefix, http.StatusOK, "{}")
		g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "left it out", schema.SurfaceCommits)
	}
}

func TestACommitWithoutItsParentsIsNotTakenForAnOrdinaryOne(t *testing.T) {
	for _, missing := range []string{"parents", "authors"} {
		g := serveGitHub(t, githubtest.Pull(1))
		g.Alter = func(call githubtest.Call, reply githubtest.Object) {
			if call.Name == "Details" {
				delete(githubtest.Dig(reply, "data", "commits", 0), missing)
			}
		}
		if got := g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "left it out", schema.SurfaceCommits); got.Commits[0].Parents != nil {
			t.Errorf("without %s the parents are %v", missing, *got.Commits[0].Parents)
		}
	}
}

// activityLog takes entries as "type after minute", newest first.
func activityLog(ref string, entries ...string) string {
	for i, entry := range entries {
		var kind, after string
		var minute int
		_, _ = fmt.Sscan(entry, &kind, &after, &minute)
		entries[i] = fmt.Sprintf(`{"ref": "refs/heads/%s", "activity_type": %q, "before": %q, "after": %q, "timestamp": %q, "actor": {"login": "dev-b", "type": "User"}}`,
			ref, kind, sha("e"), sha(after), githubtest.Minute(minute).Format("2006-01-02T15:04:05Z"))
	}
	return "[" + strings.Join(entries, ",") + "]"
}

func TestThePushesAreThoseOfThisPullRequest(t *testing.T) {
	for name, c := range map[string]struct {
		log  []string
		want string
	}{
		"after the merge":              {[]string{"push 3 20", "push 2 5"}, "2"},
		"a name that was used before":  {[]string{"push 2 5", "branch_creation 1 1", "push 1 0"}, "2"},
		"a branch that was restored":   {[]string{"branch_creation 2 7", "branch_deletion 0 6", "push 2 5"}, "2"},
		"before it was opened":         {[]string{"push 2 5", "push 1 1", "push 9 0", "push 1 -1"}, "12"},
		"a merge into the head branch": {[]string{"force_push 3 6", "pr_merge 2 5"}, "2"},
	} {
		merge := githubtest.Merge(1)
		merge.Commits = append([]schema.Commit{githubtest.Authored(sha("1"), sha("b"))}, merge.Commits...)
		g := serveGitHub(t, merge)
		g.Refuse("activity", http.StatusOK, activityLog("PR1", c.log...))
		got := ""
		for _, event := range g.fetch("acme/shop#1").fetched(t).Events {
			got += event.After[:1]
			if event.Type != schema.EventPushed || event.Actor.Login != "dev-b" || event.Before != sha("e") {
				t.Errorf("%s: got %+v", name, event)
			}
		}
		if got != c.want {
			t.Errorf("%s: the pushes brought %q, want %q", name, got, c.want)
		}
	}
}

func TestAPushAfterAPullRequestWasClosedIsNotItsOwn(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Refuse("activity", http.StatusOK, activityLog("PR1", "push 3 20", "push 2 5"))
	g.Alter = func(call githubtest.Call, reply githubtest.Object) {
		if call.Name == "PullRequest" {
			pull := githubtest.Dig(reply, "data", "repository", "pullRequest")
			pull["state"], pull["closedAt"] = "CLOSED", githubtest.Minute(10)
		}
	}
	if got := g.fetch("acme/shop#1").fetched(t).Events; len(got) != 1 || got[0].After != sha("2") {
		t.Errorf("got %+v", got)
	}
}

func TestALongActivityLogIsReadForThreePagesAndTheRestIsCalledUnknown(t *testing.T) {
	g := serveGitHub(t, githubtest.Pull(1))
	g.Intercept = func(call githubtest.Call, w http.ResponseWriter) bool {
		page := activityLog("PR1", fmt.Sprint("push 2 ", 100-len(g.Calls)))
		return call.Name == "activity" && githubtest.Answer(w, http.StatusOK, page, "Link", `<?page=2>; rel="next"`)
	}
	got := g.fetch("acme/shop#1")
	got.expect(t, statusOK, "some pushes are unknown")
	if events := got.fetched(t).Events; len(events) != 3 {
		t.Errorf("got %+v", events)
	}
}

func TestACoAuthorWithNoAccountIsLeftOut(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.Commits[0].CoAuthors = &[]*schema.Actor{nil, githubtest.Maintainer}
	if got := *serveGitHub(t, pull).fetch("acme/shop#1").fetched(t).Commits[0].CoAuthors; len(got) != 1 || *got[0] != *githubtest.Maintainer {
		t.Errorf("got %v", got)
	}
}

func TestAFailedActivityLogIsNamedAndARerunRepairsIt(t *testing.T) {
	for reply, status := range map[string]int{"<html>": http.StatusServiceUnavailable, "{}": http.StatusOK, "[{}]": http.StatusOK} {
		g, dir := serveMerges(t, 2), t.TempDir()
		g.Refuse("activity", status, reply)
		g.fetch("acme/shop#1").expectGaps(t, schema.ReadFailed, "the activity log", schema.SurfaceEvents)
		g.fetchMerges(dir).expect(t, statusIO, "0 saved", "events (failed)")
		g.Intercept = nil
		g.fetchMerges(dir).expect(t, statusOK, "2 saved")
		if !strings.Contains(contentOf(t, dir, "acme.shop.1.json"), `"head_pushed_source": "activity"`) {
			t.Errorf("after %s the rerun left the snapshot as it was", reply)
		}
	}
}

func TestAnActivityLogThatIsRefusedLeavesThePushesUnknownAndSaysSo(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusNotFound} {
		g := serveGitHub(t, githubtest.Pull(1))
		g.Refuse("activity", status, "{}")
		g.fetch("acme/shop#1").expect(t, statusOK, "who pushed is unknown", `"head_pushed_source": "check_suite"`)
	}
}

func commentBy(login, body string) schema.Comment {
	return schema.Comment{ID: login + body, CreatedAt: githubtest.Minute(9), Text: schema.Text{
		Author: &schema.Actor{Login: login, Type: schema.ActorUser}, Association: schema.AssociationMember, Body: body,
	}}
}

func TestPermissionIsAskedOnlyForACommentThatMayDecide(t *testing.T) {
	editedAway, byBot := commentBy("dev-b", "Never mind"), commentBy("dev-b", "/wontfix")
	editedAway.Edits = []schema.Edit{{At: githubtest.Minute(9), Body: new("@coderabbitai resolve")}, {At: githubtest.Minute(10), Body: new("Never mind")}}
	byBot.Author = githubtest.Bot
	asks := map[*schema.Comment]bool{&editedAway: true, &byBot: false}
	for body, want := range map[string]bool{
		"/fixed abc": true, " /WontFix: by design": true, "/false-positive x": true, "/duplicate of x": true, "/dispute x": true,
		"/merge-anyway abc urgent": true, "Done\n<!-- adjudicate:ack id=a revision=b -->": true, "`@coderabbitai resolve`": true,
		"Fixed in 0000000.": true, "ACK 0000000000": true, "Thanks!": false, "See 1234567 and /wontfix": false,
	} {
		asks[new(commentBy("dev-b", body))] = want
	}
	for comment, want := range asks {
		pull := githubtest.Pull(1)
		pull.Comments = []schema.Comment{*comment}
		g := serveGitHub(t, pull)
		if got := g.fetch("acme/shop#1").fetched(t).Comments[0].CanPush; (got != nil) != want || got != nil && *got || (g.countOf("collaborators/") > 0) != want {
			t.Errorf("%q: got %v from %v", comment.Body, got, g.Calls)
		}
	}
}

func TestPermissionIsAskedOnceForAPersonAndNotForAReviewer(t *testing.T) {
	g, dir := serveMerges(t, 2), t.TempDir()
	for i, merge := range g.Pulls {
		writer, reviewer := commentBy("dev-b", fmt.Sprint("/wontfix ", i)), commentBy("maintainer", fmt.Sprint("/dispute ", i))
		writer.CanPush = new(true)
		merge.Comments = []schema.Comment{writer, reviewer}
		merge.Threads = []schema.Thread{{ID: fmt.Sprint("t", i), Comments: []schema.ThreadComment{
			{ID: fmt.Sprint("first", i), CreatedAt: reviewer.CreatedAt, Text: commentBy("maintainer", "Why?").Text},
			{ID: fmt.Sprint("reply", i), CreatedAt: reviewer.CreatedAt, Text: writer.Text},
		}}}
	}
	g.fetchMerges(dir).expect(t, statusOK)
	for _, name := range []string{"acme.shop.1.json", "acme.shop.2.json"} {
		if got := strings.Count(contentOf(t, dir, name), `"can_push": true`); got != 5 || g.countOf("collaborators/") != 1 {
			t.Errorf("%s: %d texts can push, after %v", name, got, g.Calls)
		}
	}
}

func TestAPermissionThatCannotBeReadIsNeverFalse(t *testing.T) {
	pull := githubtest.Pull(1)
	pull.Comments = []schema.Comment{commentBy("dev-b", "/wontfix x")}
	g := serveGitHub(t, pull)
	for status, want := range map[int]schema.Read{403: schema.ReadComplete, 404: schema.ReadComplete, 502: schema.ReadFailed, 200: schema.ReadFailed} {
		g.refuseAll("collaborators/", status, "{}")
		o := g.fetch("acme/shop#1")
		if got := o.fetched(t); got.Comments[0].CanPush != nil || got.ReadOf(schema.SurfaceComments) != want || o.messages == "" {
			t.Errorf("HTTP %d: got %v and %s, and it said %q", status, got.Comments[0].CanPush, got.ReadOf(schema.SurfaceComments), o.messages)
		}
	}
}

func TestACrowdOfOutsidersCannotKeepAMemberFromBeingAskedAbout(t *testing.T) {
	pull := githubtest.Pull(1)
	for i := range 40 {
		pull.Comments = append(pull.Comments, commentBy(fmt.Sprint("visitor-", i), "/wontfix x"))
		pull.Comments[i].Association = schema.AssociationNone
	}
	pull.Comments = append(pull.Comments, commentBy("dev-b", "/wontfix x"))
	g := serveGitHub(t, pull)
	if got := g.fetch("acme/shop#1").fetched(t).Comments[40].CanPush; !reflect.DeepEqual(got, new(false)) || g.countOf("collaborators/") != 31 {
		t.Errorf("got %v after %d requests", got, g.countOf("collaborators/"))
	}
}
