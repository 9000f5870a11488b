package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// isSummary looks only at how a message opens: the report of a cloud task can hold any text.
func isSummary(parts markup.Parts) bool {
	top := parts.Until(markup.Part.Visible)
	first := parts.First()
	return top.Hides("codex-pull-request-review-summary") || top.Hides("codex-review-state:") ||
		!first.Quoted && first.IsTitle() && first.Opens("codex review summary")
}

// runState is the state of one of its two reviews.
type runState struct {
	Commit      string `json:"commit_sha"`
	Status      string `json:"status"`
	HasFindings bool   `json:"has_any_findings"`

	quote, proof string
}

// runStates reads the hidden state, or the table where there is none.
func runStates(parts markup.Parts) (code, security runState) {
	var state struct {
		Code     runState `json:"code_review"`
		Security runState `json:"security_review"`
	}
	text, ok := parts.Hidden("codex-review-state:v1")
	if !ok || json.Unmarshal([]byte(text), &state) != nil {
		return stateInRow(parts, "code review"), stateInRow(parts, "security review")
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

func stateInRow(parts markup.Parts, name string) runState {
	for _, row := range parts {
		if cells := row.Cells(); len(cells) >= 3 && !row.Quoted && markup.Words(cells[0]) == name {
			status, _, _ := strings.Cut(strings.Replace(markup.Words(cells[1]), "timed out", "timed_out", 1), " ")
			commit := strings.ToLower(markup.Plain(cells[2]))
			return runState{Commit: commit, Status: status, quote: markup.Quote(row), proof: row.Text}
		}
	}
	return runState{}
}

func readSummary(r *reading.Reader, post *timeline.Post, refused bool) {
	r.Know(post)
	r.Present = true
	findings := readSecurityList(r, post)
	code, security := runStates(post.Parts())
	for _, run := range []runState{code, security} {
		if run.Status == "running" || run.Status == "queued" {
			r.AddNotice(reading.Notice{Cause: schema.CauseRunning, Post: post, Quote: run.quote, Commit: reading.CommitOrNone(run.Commit)})
		}
		// A failed run sets the flag too, so only a completed one declares anything.
		if run.Status == "completed" && run.HasFindings && findings.Declared == 0 {
			findings = reading.Count{Post: post, Name: "findings of " + markup.Clip(run.Commit, 7), Quote: `"has_any_findings":true`, Declared: 1}
		}
	}
	findings.Found = len(r.Findings)
	r.Declare(findings)

	if code.Status == "completed" {
		r.AddMarker(reading.Marker{Post: post, Quote: code.quote, Proof: code.proof, Commit: cmp.Or(code.Commit, reading.UnreadableCommit)})
	} else if !refused && slices.Contains([]string{"failed", "cancelled", "canceled", "timed_out"}, code.Status) {
		r.AddNotice(reading.Notice{Cause: schema.CauseErrored, Post: post, Quote: code.quote, Commit: reading.CommitOrNone(code.Commit)})
	}
}
