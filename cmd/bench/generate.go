package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"adjudicate/schema"
)

var (
	codeRabbit = &schema.Actor{Login: "coderabbitai[bot]", Type: schema.ActorBot, ID: 136622811}
	codex      = &schema.Actor{Login: "chatgpt-codex-connector[bot]", Type: schema.ActorBot, ID: 199175422}
	copilot    = &schema.Actor{Login: "copilot-pull-request-reviewer[bot]", Type: schema.ActorBot, ID: 175728472}
	author     = &schema.Actor{Login: "dev-a", Type: schema.ActorUser, ID: 900001}
	maintainer = &schema.Actor{Login: "maintainer", Type: schema.ActorUser, ID: 900002}

	firstDay = time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC)
)

// weeks is how long the invented history lasts.
const weeks = 26

// history plays out one pull request, from its first push to its merge.
type history struct {
	writer
	snapshot schema.Snapshot
	now      time.Time
	lastID   int64
	reviewed string        // the last commit that CodeRabbit read
	summary  []schema.Edit // the revisions of CodeRabbit's summary
}

// inventMerge gives a merged pull request with several rounds of review by bots, as fetch saves it.
func inventMerge(seed uint64, number int) *schema.Snapshot {
	h := &history{writer: writer{rand.New(rand.NewPCG(seed, uint64(number)))}, lastID: 2_000_000_000}
	h.now = firstDay.Add(time.Duration(h.IntN(weeks*7*24)) * time.Hour)
	h.open(number)
	for round, rounds := 1, h.between(2, 6); round <= rounds; round++ {
		h.push()
		if round == 1 && h.chance(50) {
			h.review(copilot, 2, h.copilotReview(2), h.paragraph)
		}
		if h.chance(40) {
			h.review(codex, h.between(1, 2), h.codexReview(h.head()), h.codexFinding)
		}
		h.runCodeRabbit(round == rounds && h.chance(20))
	}
	h.runChecks()
	h.merge()
	return &h.snapshot
}

func (h *history) head() string { return h.snapshot.PullRequest.HeadSHA }

func (h *history) later() time.Time {
	h.now = h.now.Add(time.Duration(h.between(5, 240)) * time.Second)
	return h.now
}

func (h *history) newID() int64 {
	h.lastID++
	return h.lastID
}

// text gives the id and the text of something that is posted. The anchor is that of its address.
func (h *history) text(by *schema.Actor, anchor, body string) (string, schema.Text) {
	id := strconv.FormatInt(h.newID(), 10)
	text := schema.Text{Author: by, Association: schema.AssociationNone, Body: body, URL: h.snapshot.PullRequest.URL + "#" + anchor + id}
	if by.Type == schema.ActorUser {
		text.Association = schema.AssociationMember
	}
	return id, text
}

func (h *history) open(number int) {
	repo := "acme/" + h.pick("shop", "billing", "search")
	h.reviewed = h.hex(40)
	h.snapshot = schema.Snapshot{
		SchemaVersion: schema.SnapshotVersion,
		PullRequest: schema.PullRequest{
			Repo: repo, Number: number, Title: h.sentence(), CreatedAt: h.now, BaseRef: "main", BaseSHA: h.reviewed,
			Text: schema.Text{
				Author: author, Association: schema.AssociationMember, Body: repeat(3, "\n\n", h.paragraph),
				URL: fmt.Sprintf("https://github.com/%s/pull/%d", repo, number),
			},
		},
		Reads:          map[schema.Surface]schema.Read{},
		RequiredChecks: []schema.RequiredCheck{}, BaseChecks: []schema.BaseCheck{},
		ReviewRequests: []*schema.Actor{}, Events: []schema.Event{},
	}
	for _, surface := range schema.Surfaces() {
		h.snapshot.Reads[surface] = schema.ReadComplete
	}
	for range h.between(3, 20) {
		h.snapshot.Files = append(h.snapshot.Files, schema.File{Path: h.path()})
	}
}

// push adds a commit, which settles most of the threads that are open.
func (h *history) push() {
	pr := &h.snapshot.PullRequest
	pr.HeadSHA = h.hex(40)
	h.snapshot.Commits = append(h.snapshot.Commits, schema.Commit{SHA: pr.HeadSHA, CommittedAt: h.later(), Author: author})
	pr.HeadPushedAt = h.later()
	for i := range h.snapshot.Threads {
		thread := &h.snapshot.Threads[i]
		if *thread.Resolved || h.chance(3) {
			continue
		}
		thread.Resolved, thread.ResolvedBy, thread.Outdated = new(true), author, true
		if h.chance(50) {
			id, text := h.text(author, "discussion_r", "Fixed in "+pr.HeadSHA[:7]+". "+h.sentence())
			thread.Comments = append(thread.Comments, schema.ThreadComment{ID: id, CreatedAt: h.later(), Text: text})
		}
	}
}

func (h *history) review(by *schema.Actor, threads int, body string, finding func() string) {
	reviewID, text := h.text(by, "pullrequestreview-", body)
	h.snapshot.Reviews = append(h.snapshot.Reviews,
		schema.Review{ID: reviewID, State: schema.ReviewCommented, Commit: h.head(), SubmittedAt: h.later(), Text: text})
	for range threads {
		id, text := h.text(by, "discussion_r", finding())
		h.snapshot.Threads = append(h.snapshot.Threads, schema.Thread{
			ID: "PRRT_" + id, Path: h.path(), Line: h.between(1, 400), Resolved: new(false),
			Comments: []schema.ThreadComment{{ID: id, CreatedAt: h.now, ReviewID: reviewID, OriginalCommit: h.head(), Text: text}},
		})
	}
}

func (h *history) runCodeRabbit(refuses bool) {
	status := schema.Status{Context: "CodeRabbit", State: schema.StatusPending, Description: "Review in progress", Creator: codeRabbit, CreatedAt: h.later()}
	h.snapshot.Statuses = []schema.Status{status}
	notice := ""
	if refuses {
		notice, status.Description = h.codeRabbitRefusal(h.reviewed, h.head()), "Review rate limited"
	} else {
		threads := h.between(1, 6)
		h.review(codeRabbit, threads, h.codeRabbitReview(threads, h.reviewed, h.head()), func() string {
			return h.codeRabbitFinding(h.pick("🟠 Major", "🟡 Minor", "🟡 Minor", "🟡 Minor", "🟡 Minor", "🔵 Trivial"))
		})
		h.reviewed, status.Description = h.head(), "Review completed"
	}
	h.summary = append(h.summary, schema.Edit{At: h.later(), Editor: codeRabbit, Body: new(h.codeRabbitSummary(notice, h.reviewed))})
	status.State, status.CreatedAt = schema.StatusSuccess, h.later()
	h.snapshot.Statuses = append(h.snapshot.Statuses, status)
}

func (h *history) runChecks() {
	run := schema.WorkflowRun{
		ID: h.newID(), WorkflowID: 7254, Name: "CI", Event: "pull_request", CreatedAt: h.snapshot.PullRequest.HeadPushedAt,
		Status: schema.RunCompleted, Conclusion: schema.ConclusionSuccess, CompletedAt: h.later(),
	}
	for job := range h.between(3, 12) {
		check := schema.CheckRun{
			ID: h.newID(), Name: fmt.Sprintf("test (%d)", job), App: &schema.App{ID: 15368, Slug: "github-actions"}, WorkflowRunID: run.ID,
			Status: schema.RunCompleted, Conclusion: schema.ConclusionSuccess, StartedAt: run.CreatedAt, CompletedAt: run.CompletedAt,
			URL: fmt.Sprintf("https://github.com/%s/actions/runs/%d/job/%d", h.snapshot.PullRequest.Repo, run.ID, h.lastID),
		}
		if h.chance(1) {
			check.Conclusion, run.Conclusion = schema.ConclusionFailure, schema.ConclusionFailure
		}
		h.snapshot.CheckRuns = append(h.snapshot.CheckRuns, check)
	}
	h.snapshot.WorkflowRuns = []schema.WorkflowRun{run}
}

func (h *history) merge() {
	last := h.summary[len(h.summary)-1]
	id, text := h.text(codeRabbit, "issuecomment-", *last.Body)
	text.EditedAt, text.Editor, text.Edits = last.At, codeRabbit, h.summary
	h.snapshot.Comments = []schema.Comment{{ID: id, CreatedAt: h.summary[0].At, Text: text}}
	if h.chance(60) {
		id, text := h.text(maintainer, "pullrequestreview-", "")
		h.snapshot.Reviews = append(h.snapshot.Reviews,
			schema.Review{ID: id, State: schema.ReviewApproved, Commit: h.head(), SubmittedAt: h.later(), CanPush: new(true), Text: text})
	}
	pr := &h.snapshot.PullRequest
	pr.State, pr.MergedAt, pr.MergedBy, pr.MergeCommit = schema.StateMerged, h.later(), author, h.hex(40)
	if h.chance(5) {
		h.review(codex, 1, h.codexReview(h.head()), h.codexFinding)
	}
	h.snapshot.FetchedAt = h.now.AddDate(0, 0, 2)
}
