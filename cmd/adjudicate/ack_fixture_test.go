package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"adjudicate/schema"
)

const (
	reviewedCommit = "418087dfe045eb1b9f4a60f8b7d5d6dc6c00d135"
	fixCommit      = "9e107d9d372bb6826bd81d3542a419d6c0ffee00"
	threadless     = "Lock the stock row"
	inThread       = "Close the file"
)

// underReview is a pull request that a test moves on, one event at a time.
type underReview struct {
	t *testing.T
	*schema.Snapshot
}

// newUnderReview has one blocking finding, which stands in a collapsed section and has no thread.
func newUnderReview(t *testing.T) underReview {
	t.Helper()
	opened := time.Date(2026, 9, 21, 9, 0, 0, 0, time.UTC)
	p := underReview{t, &schema.Snapshot{
		SchemaVersion: 1, FetchedAt: opened, Reads: map[schema.Surface]schema.Read{},
		PullRequest: schema.PullRequest{
			Repo: "acme/shop", Number: 7, HeadSHA: reviewedCommit, State: schema.StateOpen, CreatedAt: opened,
			MergeState: schema.MergeStateClean, Text: schema.Text{Author: &schema.Actor{Login: "dev-a", Type: schema.ActorUser}},
		},
		Commits:  []schema.Commit{{SHA: reviewedCommit, CommittedAt: opened}},
		Comments: []schema.Comment{}, Threads: []schema.Thread{}, CheckRuns: []schema.CheckRun{}, Statuses: []schema.Status{},
		WorkflowRuns: []schema.WorkflowRun{}, RequiredChecks: []schema.RequiredCheck{}, BaseChecks: []schema.BaseCheck{},
		ReviewRequests: []*schema.Actor{}, Files: []schema.File{}, Events: []schema.Event{},
	}}
	for _, surface := range schema.Surfaces() {
		p.Reads[surface] = schema.ReadComplete
	}
	p.Reviews = []schema.Review{{
		ID: "PRR_kwDOAAAAAc4AAAAB", State: schema.ReviewCommented, Commit: reviewedCommit, SubmittedAt: p.tick(),
		Text: schema.Text{
			Author: &schema.Actor{Login: "coderabbitai[bot]", Type: schema.ActorBot}, URL: "https://github.com/acme/shop/pull/7#pullrequestreview-1",
			Body: "**Actionable comments posted: 0**\n\n<details>\n<summary>⚠️ Outside diff range comments (1)</summary><blockquote>\n\n" +
				"<details>\n<summary>stock/reserve.go (1)</summary><blockquote>\n\n`40-44`: _⚠️ Potential issue_ | _🟠 Major_\n\n" +
				"**" + threadless + "**\n\nTwo orders can take the last item.\n\n</blockquote></details>\n\n</blockquote></details>",
		},
	}}
	return p
}

// tick is the time of the next event, and has the snapshot fetched after it.
func (p underReview) tick() time.Time {
	p.FetchedAt = p.FetchedAt.Add(time.Hour)
	return p.FetchedAt.Add(-time.Minute)
}

func (p underReview) written(login, anchor, body string) schema.Text {
	association := schema.AssociationMember
	if login == "outsider" {
		association = schema.AssociationNone
	}
	return schema.Text{
		Author: &schema.Actor{Login: login, Type: schema.ActorUser}, Association: association, Body: body,
		URL: "https://github.com/acme/shop/pull/7#" + anchor,
	}
}

func (p underReview) comment(login, body string) {
	id := fmt.Sprint(100 + len(p.Comments))
	p.Comments = append(p.Comments, schema.Comment{ID: id, CreatedAt: p.tick(), Text: p.written(login, "issuecomment-"+id, body)})
}

// openThread has dev-b raise a second blocking finding.
func (p underReview) openThread() {
	at := p.tick()
	p.Reviews = append(p.Reviews, schema.Review{
		ID: "2", State: schema.ReviewCommented, Commit: reviewedCommit, SubmittedAt: at, Text: p.written("dev-b", "pullrequestreview-2", ""),
	})
	p.Threads = append(p.Threads, schema.Thread{ID: "PRRT_kwDOAAAAAc4AAAAC", Path: "stock/load.go", Line: 9, Resolved: new(false), Comments: []schema.ThreadComment{{
		ID: "PRRC_kwDOAAAAAc4AAAAD", CreatedAt: at, ReviewID: "2", OriginalCommit: reviewedCommit, Text: p.written("dev-b", "discussion_r200", inThread),
	}}})
}

func (p underReview) reply(login, body string) {
	thread := &p.Threads[0]
	id := fmt.Sprint(200 + len(thread.Comments))
	thread.Comments = append(thread.Comments, schema.ThreadComment{ID: id, CreatedAt: p.tick(), Text: p.written(login, "discussion_r"+id, body)})
}

func (p underReview) approve(login string) {
	id := fmt.Sprint(10 + len(p.Reviews))
	p.Reviews = append(p.Reviews, schema.Review{
		ID: id, State: schema.ReviewApproved, Commit: p.PullRequest.HeadSHA, SubmittedAt: p.tick(), Text: p.written(login, "pullrequestreview-"+id, ""),
	})
}

// raise puts findings of these severities, such as "🟠 Major", in place of the one with no thread. They are titled "Fault 0" and so on.
func (p underReview) raise(severities ...string) {
	var entries strings.Builder
	for i, severity := range severities {
		fmt.Fprintf(&entries, "`%d-%d`: _⚠️ Potential issue_ | _%s_\n\n**Fault %d**\n\nIt loses order %d.\n\n---\n\n", 10*i+1, 10*i+5, severity, i, i)
	}
	p.Reviews[0].Body = fmt.Sprintf("**Actionable comments posted: 0**\n\n<details>\n<summary>⚠️ Outside diff range comments (%[1]d)</summary><blockquote>\n\n"+
		"<details>\n<summary>stock/reserve.go (%[1]d)</summary><blockquote>\n\n%s</blockquote></details>\n\n</blockquote></details>", len(severities), &entries)
}

// reviewAgain has the bot finish a clean review of the head.
func (p underReview) reviewAgain() {
	review := p.Reviews[0]
	review.ID, review.Commit, review.SubmittedAt, review.Body = "PRR_kwDOAAAAAc4AAAAE", p.PullRequest.HeadSHA, p.tick(), "**Actionable comments posted: 0**"
	p.Reviews = append(p.Reviews, review)
}

func (p underReview) pushFix() {
	p.PullRequest.HeadSHA, p.PullRequest.HeadPushedAt = fixCommit, p.tick()
	p.Commits = append(p.Commits, schema.Commit{SHA: fixCommit, CommittedAt: p.PullRequest.HeadPushedAt})
}

func (p underReview) editFinding() {
	review := &p.Reviews[0]
	review.Body, review.EditedAt = strings.Replace(review.Body, "the last item", "the last item, and both are charged", 1), p.tick()
}

func (p underReview) merge() {
	p.PullRequest.State, p.PullRequest.MergedAt = schema.StateMerged, p.tick()
}

// save writes the snapshot as it stands to a new file.
func (p underReview) save() string {
	p.t.Helper()
	encoded, err := schema.EncodeSnapshot(p.Snapshot)
	if err != nil {
		p.t.Fatal(err)
	}
	return tempFile(p.t, "pr.json", string(encoded))
}

func (p underReview) run(command string, args ...string) outcome {
	p.t.Helper()
	return adjudicate(p.t, append([]string{command, p.save()}, args...)...)
}

type listedFinding struct {
	schema.Finding
	Kind   string `json:"kind"`
	Change string `json:"change"`
}

// findings are those that adjudicate findings lists, by title.
func (p underReview) findings(args ...string) map[string]listedFinding {
	p.t.Helper()
	var list struct {
		Findings []listedFinding `json:"findings"`
	}
	got := p.run("findings", append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(got.stdout), &list); err != nil {
		p.t.Fatalf("%v\n%s", err, got.stderr)
	}
	byTitle := map[string]listedFinding{}
	for _, finding := range list.Findings {
		byTitle[finding.Title] = finding
	}
	return byTitle
}

// ack runs adjudicate ack on the finding with this title.
func (p underReview) ack(title string, args ...string) outcome {
	p.t.Helper()
	return p.run("ack", append([]string{p.findings()[title].ID}, args...)...)
}

func (p underReview) decline(title string) string {
	p.t.Helper()
	got := p.ack(title, "--as", "wontfix", "--reason", "The caller does that.")
	got.expect(p.t, statusOK)
	return got.stdout
}
