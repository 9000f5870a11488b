package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var codex = &Bot{
	Name: "codex", Title: "Codex",
	Logins: []string{"chatgpt-codex-connector"}, UserID: 199175422, AppID: 1144995,
	Finishes: "A completed code review in its summary comment; a review headed `Codex Review`; the comment `Didn't find any major issues`; or, with no summary, a thumbs-up. Its security review gives findings and no marker.",
	Ask:      "@codex review",
	Remedies: []Remedy{
		{schema.CauseRefused, "", "Raise the Codex usage limit for code reviews, or add credits.", ""},
		{schema.CauseSkipped, "", "Create the Codex environment for the repository, or connect the author's account.", "Set Codex up as its notice says, then ask it to review."},
		{schema.CauseStale, "", "Codex need not review a push by itself: ask after the last one, and make adjudicate a required check.", ""},
	},
	read: readCodex,
}

func readCodex(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		r.addThread(thread, openingLabel(thread), "")
	}
	var summaries []*Post
	for _, post := range e.Messages() {
		readCodexBadges(r, post)
		if parts := post.Parts(); parts.Hides("codex-pull-request-review-summary") || parts.Hides("codex-review-state:") {
			summaries = append(summaries, post)
		} else {
			readCodexMessage(r, post)
		}
	}
	for _, summary := range summaries {
		readCodexSummary(r, e, summary)
	}
	readCodexReactions(r, e, len(summaries) > 0)
}

func readCodexMessage(r *Reading, post *Post) {
	first := post.Parts().First()
	words := first.Words()
	commit := ""
	if line, ok := post.Parts().Find("reviewed commit"); ok {
		commit = commitAfter(line, "reviewed commit")
	}
	isLimit := says(words, "usage limits") && (first.Opens("you have reached") || first.Opens("codex usage") || first.Opens("the account paying"))
	switch {
	case first.Opens("codex security review"), first.Opens("security review completed"), isLimit && says(words, "security review"):
		r.know(post)
		r.Present = true
	case isLimit:
		r.notice(schema.CauseRefused, post, quote(first))
	case first.Opens("codex review: something went wrong"), first.Opens("something went wrong"):
		r.notice(schema.CauseErrored, post, quote(first))
	case first.Opens("to use codex here"):
		r.notice(schema.CauseSkipped, post, quote(first))
	case first.Opens("codex review: didn't find any major issues"), words == "codex review" && post.Kind == Review:
		r.mark(post, first, commit)
	}
}

var codexLocation = regexp.MustCompile(`^https://\S+?/blob/[^/\s]+/(\S+?)#L(\d+)\S*$`)

// readCodexBadges reads the findings that stand in a body, each under a link to its lines.
func readCodexBadges(r *Reading, post *Post) {
	if !strings.Contains(post.Body, " Badge]") {
		return
	}
	parts := post.Parts()
	isBadge := func(part markup.Part) bool { return strings.Contains(part.Text, " Badge]") && label(part.Text) != "" }
	for i, part := range parts {
		if !part.Visible() || !isBadge(part) {
			continue
		}
		rest := parts[i+1:].Until(func(next markup.Part) bool {
			return isBadge(next) || next.Opens("about codex") || codexLocation.MatchString(next.Text)
		})
		f := &Finding{Post: post, Severity: label(part.Text), Title: part.Plain(), Place: bodyPlace(post), Text: parts[i : i+1+len(rest)].Source()}
		if match := codexLocation.FindStringSubmatch(parts[max(i-1, 0)].Text); match != nil {
			f.Path = match[1]
			f.Line, _ = leadingNumber(match[2])
		}
		r.add(f)
	}
}

// codexRun is the state of one of its two reviews.
type codexRun struct {
	Commit      string `json:"commit_sha"`
	Status      string `json:"status"`
	HasFindings bool   `json:"has_any_findings"`

	quote, proof string
}

func codexRuns(parts markup.Parts) (code, security codexRun) {
	var state struct {
		Code     codexRun `json:"code_review"`
		Security codexRun `json:"security_review"`
	}
	const marker = "codex-review-state:v1"
	if text, ok := parts.Hidden(marker); ok && json.Unmarshal([]byte(text), &state) == nil {
		_, codeState, _ := strings.Cut(text, `"code_review"`)
		state.Code.proof, _, _ = strings.Cut(codeState, "}")
		state.Code.quote = "Code Review: " + state.Code.Status + " for " + markup.Clip(state.Code.Commit, 40)
		state.Security.quote = "Security Review: " + state.Security.Status
		return state.Code, state.Security
	}
	for _, row := range parts {
		cells := row.Cells()
		if len(cells) < 3 {
			continue
		}
		status, _, _ := strings.Cut(markup.Words(cells[1]), " ")
		run := codexRun{Commit: strings.ToLower(markup.Plain(cells[2])), Status: status, quote: quote(row), proof: row.Text}
		switch markup.Words(cells[0]) {
		case "code review":
			code = run
		case "security review":
			security = run
		}
	}
	return code, security
}

func readCodexSummary(r *Reading, e *Evidence, post *Post) {
	r.know(post)
	r.Present = true
	listed := readCodexSecurityList(r, post)
	code, security := codexRuns(post.Parts())
	for _, run := range []codexRun{code, security} {
		if run.Status == "running" || run.Status == "queued" {
			r.addNotice(Notice{Cause: schema.CauseRunning, Post: post, Quote: run.quote, Commit: commitOrNone(run.Commit)})
		}
		// A failed run sets the flag too, so only a completed one declares anything.
		if run.Status == "completed" && run.HasFindings && !listed {
			r.check(count{post, "findings of " + markup.Clip(run.Commit, 7), `"has_any_findings":true`, 1, len(r.Findings)})
			listed = true
		}
	}
	refused := slices.ContainsFunc(r.Notices, func(notice Notice) bool {
		return notice.Cause == schema.CauseRefused && !notice.Post.WrittenAt.Before(e.HeadPushedAt)
	})
	switch code.Status {
	case "completed":
		r.addMarker(Marker{Post: post, Quote: code.quote, Proof: code.proof, Commit: cmp.Or(code.Commit, unreadableCommit)})
	case "failed", "cancelled", "timed_out", "timed":
		if !refused {
			r.addNotice(Notice{Cause: schema.CauseErrored, Post: post, Quote: code.quote, Commit: commitOrNone(code.Commit)})
		}
	}
}

// readCodexSecurityList reports whether the summary lists findings under a count.
func readCodexSecurityList(r *Reading, post *Post) (listed bool) {
	parts := post.Parts()
	at := parts.Index("security findings")
	if at < 0 {
		return false
	}
	groups := parts[at:].Entries(func(part markup.Part) bool { return part.IsHeading() || part.Kind == markup.Summary })
	for _, group := range groups {
		items := group[1:].Items()
		if name, declared, ok := splitCount(group[0].Words()); ok && strings.HasSuffix(name, "findings") {
			r.check(count{post, name, quote(group[0]), declared, len(items)})
			listed = listed || declared > 0
		} else if !group[0].Opens("security findings") {
			continue
		}
		for _, item := range items {
			readCodexSecurityEntry(r, post, item, group[0].Opens("blocking findings"))
		}
	}
	return listed
}

func readCodexSecurityEntry(r *Reading, post *Post, item markup.Parts, blocking bool) {
	text, _ := item[0].Item()
	fields := strings.Split(text, "·")
	f := r.byKey[linkedThread(text)]
	if f == nil {
		entry := &Finding{Key: linkedThread(text), Post: post, Title: markup.Plain(fields[0]), Place: "Security findings", Text: item.Source()}
		for _, field := range fields[1:] {
			entry.Severity = graver(entry.Severity, label(strings.TrimSpace(field)))
		}
		f = r.add(entry)
	}
	if blocking {
		f.Severity = graver(f.Severity, schema.SeverityMajor)
	}
	if strings.TrimSpace(fields[len(fields)-1]) == "**Resolved**" {
		f.settle(schema.FindingResolved, post)
	}
}

func readCodexReactions(r *Reading, e *Evidence, hasSummary bool) {
	thumbs := slices.DeleteFunc(slices.Clone(e.Reactions), func(reaction *Post) bool { return reaction.Body == string(schema.ReactionEyes) })
	last := lastWritten(e.Messages(), e.Threads, thumbs)
	for _, reaction := range e.Reactions {
		asksForCode, asksForAny := true, true
		if reaction.On != nil {
			asked := strings.Join(strings.Fields(strings.ToLower(reaction.On.Body)), " ")
			asksForCode = strings.Contains(asked, "@codex review")
			asksForAny = asksForCode || strings.Contains(asked, "@codex security review")
		}
		switch schema.ReactionContent(reaction.Body) {
		case schema.ReactionThumbsUp:
			if asksForCode && !hasSummary {
				r.addMarker(Marker{Post: reaction, Quote: "A thumbs-up reaction"})
			}
		case schema.ReactionEyes:
			if asksForAny && (reaction.WrittenAt.IsZero() || reaction.WrittenAt.After(last)) {
				r.notice(schema.CauseRunning, reaction, "An eyes reaction")
			}
		default:
		}
	}
}
