package dialect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

var prAgent = &Bot{
	Name: "pr-agent", Title: "PR-Agent",
	Advisory: true,
	Claims:   func(post *Post) bool { return prAgentFormOf(post) != notPRAgent },
	Check:    "any with pr-agent in its name", RunsInActions: true,
	OwnsCheck: func(run *Run, _ *Evidence) bool {
		return strings.Contains(strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(run.Name)), "pr-agent")
	},
	Finishes: "Its `PR Reviewer Guide`, for the commit that the guide or its update notice names.",
	Ask:      "/review",
	Remedies: []Remedy{
		{schema.CauseStale, "", "Set handle_push_trigger = true in .pr_agent.toml, with /review in push_commands.", ""},
		{schema.CauseGreenOnly, "", "Set propagate_tool_errors and publish_output_no_suggestions to true in .pr_agent.toml, so that neither a failure nor a clean run is silent.", ""},
		{schema.CausePartial, "", "Raise PR-Agent's token budget, or keep pull requests smaller.", splitIt},
	},
	read: readPRAgent,
	live: func(post *Post) markup.Parts { return beforeEarlierSuggestions(post.Parts()) },
}

// prAgentForm is a kind of message that PR-Agent writes.
type prAgentForm int

const (
	notPRAgent prAgentForm = iota
	prAgentGuide
	prAgentStandalone
	prAgentUpdate
	prAgentProgress
	prAgentFailure
	prAgentSkip
	prAgentSuggestions
	prAgentKeyIssue
	prAgentSuggestion
)

var prAgentImportance = regexp.MustCompile(`importance(?:\\?\[1-10\\?\])?: (\d+)`)

func prAgentFormOf(post *Post) prAgentForm {
	if post.Kind == Thread {
		switch {
		case strings.Contains(post.Body, "pr-agent-key-issue-location:") && post.Parts().Hides("pr-agent-key-issue-location:"):
			return prAgentKeyIssue
		case strings.HasPrefix(post.Body, "**Suggestion:**") && prAgentImportance.MatchString(post.Body):
			return prAgentSuggestion
		}
		return notPRAgent
	}
	parts := post.Parts()
	if post.Kind == Check {
		parts = parts[max(parts.Index("pr reviewer guide"), 0):]
	}
	first := parts.First()
	if first.Quoted { // a person who quotes the guide has not written one
		return notPRAgent
	}
	switch words := first.Words(); {
	case parts.Hides("pr-agent:review:"), parts.Hides("pr-agent-review-state:v1"),
		first.IsHeading() && (first.Opens("pr reviewer guide") || first.Opens("incremental pr reviewer guide")):
		return prAgentGuide
	case first.IsHeading() && first.Opens("standalone pr review"):
		return prAgentStandalone
	case first.Opens("persistent review updated to latest commit"):
		return prAgentUpdate
	case words == "preparing review...", first.Opens("generating pr code suggestions"):
		return prAgentProgress
	case first.Opens("failed to review pr"):
		return prAgentFailure
	case first.Opens("incremental review skipped"):
		return prAgentSkip
	case first.IsHeading() && first.Opens("pr code suggestions"), first.Opens("failed to generate code suggestions for pr"):
		return prAgentSuggestions
	}
	return notPRAgent
}

func readPRAgent(r *Reading, e *Evidence) {
	for _, thread := range e.Threads {
		severity := schema.SeverityMajor
		if prAgentFormOf(thread) == prAgentSuggestion {
			severity = suggestionSeverity(thread.Body)
		}
		r.addThread(thread, severity, "")
	}
	guides, updates := map[string]bool{}, map[string]*Post{}
	for _, post := range e.Comments {
		if form := prAgentFormOf(post); form == prAgentGuide {
			guides[post.login()] = true
		} else if form == prAgentUpdate && post.Doubt == Sound {
			updates[post.login()] = post
		}
	}
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		switch prAgentFormOf(post) {
		case prAgentStandalone:
			readPRAgentGuide(r, e, post, nil, guides[post.login()] || e.LoginGiven)
		case prAgentGuide:
			readPRAgentGuide(r, e, post, updates[post.login()], post.Kind != Check || strings.EqualFold(post.Run.Name, "PR Agent - Review"))
		case prAgentProgress:
			r.notice(schema.CauseRunning, post, post.Quote())
		case prAgentFailure:
			if !r.noticeIn(post, 3, []phrase{{"quota", schema.CauseRefused}, {"rate limit", schema.CauseRefused}, {"ratelimiterror", schema.CauseRefused}}) {
				r.notice(schema.CauseErrored, post, quote(post.Parts().Opening(2)...))
			}
		case prAgentSkip:
			r.notice(schema.CauseSkipped, post, post.Quote())
		case prAgentSuggestions:
			readPRAgentSuggestions(r, post)
		case notPRAgent, prAgentUpdate, prAgentKeyIssue, prAgentSuggestion:
		}
	}
}

func (p *Post) login() string {
	if p.Author == nil {
		return ""
	}
	return BareLogin(p.Author.Login)
}

func beforeEarlierSuggestions(parts markup.Parts) markup.Parts {
	return parts.Until(func(part markup.Part) bool { return part.Opens("previous suggestions") })
}

func suggestionSeverity(text string) schema.Severity {
	if score, ok := numberIn(prAgentImportance, text); ok && score < 7 {
		return schema.SeverityNit
	}
	return schema.SeverityMinor
}

// readPRAgentSuggestions reads the table of /improve, in which each suggestion is a details block.
func readPRAgentSuggestions(r *Reading, post *Post) {
	r.know(post)
	parts := beforeEarlierSuggestions(post.Parts())
	for i, part := range parts.TopLevel() {
		if part.Kind != markup.Open || i+1 == len(parts) || parts[i+1].Kind != markup.Summary {
			continue
		}
		end := i + 2 + len(parts.Under(i+1))
		entry := parts[i+1 : end]
		severity := suggestionSeverity(entry.Source())
		impact := cmp.Or(parts[end:].First().Words(), "none")
		if strings.HasPrefix(impact, "low") {
			severity = schema.SeverityNit
		}
		if prAgentImportance.MatchString(entry.Source()) || severityOf(strings.Fields(impact)[0]) != "" {
			r.add(&Finding{Post: post, Severity: severity, Title: entry[0].Plain(), Place: "PR Code Suggestions", Text: entry.Source()})
		}
	}
}
