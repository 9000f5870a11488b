package reading

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// isCodexSummary looks only at how a message opens: the report of a cloud task can hold any text.
func isCodexSummary(parts markup.Parts) bool {
	top := parts.Until(markup.Part.Visible)
	first := parts.First()
	return top.Hides("codex-pull-request-review-summary") || top.Hides("codex-review-state:") ||
		!first.Quoted && isTitle(first) && first.Opens("codex review summary")
}

// codexRun is the state of one of its two reviews.
type codexRun struct {
	Commit      string `json:"commit_sha"`
	Status      string `json:"status"`
	HasFindings bool   `json:"has_any_findings"`

	quote, proof string
}

// codexRuns reads the hidden state, or the table where there is none.
func codexRuns(parts markup.Parts) (code, security codexRun) {
	var state struct {
		Code     codexRun `json:"code_review"`
		Security codexRun `json:"security_review"`
	}
	text, ok := parts.Hidden("codex-review-state:v1")
	if !ok || json.Unmarshal([]byte(text), &state) != nil {
		return codexRow(parts, "code review"), codexRow(parts, "security review")
	}
	_, codeState, _ := strings.Cut(text, `"code_review"`)
	state.Code.proof, _, _ = strings.Cut(codeState, "}")
	state.Code.quote = "Code Review: " + markup.Clip(state.Code.Status, 40)
	if state.Code.Commit != "" {
		state.Code.quote += " for " + markup.Clip(state.Code.Commit, 40)
	}
	state.Security.quote = "Security Review: " + markup.Clip(state.Security.Status, 40)
	return state.Code, state.Security
}

func codexRow(parts markup.Parts, name string) codexRun {
	for _, row := range parts {
		if cells := row.Cells(); len(cells) >= 3 && !row.Quoted && markup.Words(cells[0]) == name {
			status, _, _ := strings.Cut(strings.Replace(markup.Words(cells[1]), "timed out", "timed_out", 1), " ")
			commit := strings.ToLower(markup.Plain(cells[2]))
			return codexRun{Commit: commit, Status: status, quote: markup.Quote(row), proof: row.Text}
		}
	}
	return codexRun{}
}

func readCodexSummary(r *Reading, post *timeline.Post, refused bool) {
	r.know(post)
	r.Present = true
	findings := readCodexSecurityList(r, post)
	code, security := codexRuns(post.Parts())
	for _, run := range []codexRun{code, security} {
		if run.Status == "running" || run.Status == "queued" {
			r.addNotice(Notice{Cause: schema.CauseRunning, Post: post, Quote: run.quote, Commit: commitOrNone(run.Commit)})
		}
		// A failed run sets the flag too, so only a completed one declares anything.
		if run.Status == "completed" && run.HasFindings && findings.declared == 0 {
			findings = count{post: post, what: "findings of " + markup.Clip(run.Commit, 7), quote: `"has_any_findings":true`, declared: 1}
		}
	}
	findings.found = len(r.Findings)
	r.check(findings)

	if code.Status == "completed" {
		r.addMarker(Marker{Post: post, Quote: code.quote, Proof: code.proof, Commit: cmp.Or(code.Commit, unreadableCommit)})
	} else if !refused && slices.Contains([]string{"failed", "cancelled", "canceled", "timed_out"}, code.Status) {
		r.addNotice(Notice{Cause: schema.CauseErrored, Post: post, Quote: code.quote, Commit: commitOrNone(code.Commit)})
	}
}
