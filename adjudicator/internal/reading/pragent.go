package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var prAgent = &Bot{
	Name: "pr-agent", Title: "PR-Agent",
	Advisory: true,
	Claims:   func(post *timeline.Post) bool { return prAgentFormOf(post) != notPRAgent },
	Check:    "*pr-agent*", RunsInActions: true,
	OwnsCheck: isPRAgentsCheck,
	Finishes:  "Its `PR Reviewer Guide`, for the commit that the guide or its update notice names.",
	Ask:       "/review",
	Commands:  []string{"/review", "/improve", "/describe", "/ask"},
	Remedies: []Remedy{
		{schema.CauseStale, "", "Set handle_push_trigger = true in .pr_agent.toml, with /review in push_commands.", ""},
		{schema.CauseGreenOnly, "", "Set propagate_tool_errors and publish_output_no_suggestions to true in .pr_agent.toml, so that neither a failure nor a clean run is silent.", ""},
		{schema.CausePartial, "", "Raise PR-Agent's token budget, or keep pull requests smaller.", splitIt},
	},
	read: readPRAgent,
	live: func(post *timeline.Post) markup.Parts { return beforeEarlierSuggestions(post.Parts()) },
}

func isPRAgentsCheck(run *timeline.Run, _ *Evidence) bool {
	name := strings.ToLower(run.Name)
	return strings.Contains(name, "pr-agent") || strings.Contains(name, "pr_agent") || strings.Contains(name, "pr agent")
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

const (
	prAgentStateMarker    = "pr-agent-review-state:v1"
	prAgentKeyIssueMarker = "pr-agent-key-issue-location:"
)

var (
	prAgentFailed = regexp.MustCompile(`^failed to review pr(?:$|[.:]| [-–—(]| reason)`)
	prAgentLimits = []phrase{
		{"quota", schema.CauseRefused}, {"rate limit", schema.CauseRefused}, {"rate-limit", schema.CauseRefused},
		{"rate_limit", schema.CauseRefused}, {"ratelimiterror", schema.CauseRefused},
	}
)

// mayBePRAgents spares the posts of all other accounts from being parsed. A form is known by a
// hidden marker, or else by its first line.
func mayBePRAgents(body string) bool {
	start := strings.ToLower(body[:min(len(body), 512)])
	return strings.Contains(body, "pr-agent") || slices.ContainsFunc([]string{
		"pr review", "persistent review", "preparing review", "code suggestions", "failed to review", "review skipped",
	}, func(telltale string) bool { return strings.Contains(start, telltale) })
}

func prAgentFormOf(post *timeline.Post) prAgentForm {
	switch {
	case post.Kind == timeline.Thread:
		return prAgentThreadForm(post)
	case post.Kind != timeline.Check && !mayBePRAgents(post.Body):
		return notPRAgent
	}
	parts, lines := post.Parts(), 1
	if hidesOwn(parts, "pr-agent:review:") || hidesOwn(parts, prAgentStateMarker) {
		return prAgentGuide
	}
	if post.Kind == timeline.Check { // its title and summary come first
		lines = 4
	}
	for _, part := range parts.Opening(lines) {
		// It submits no verdict, so a review with some of its words is that account's own.
		if form := prAgentLineForm(part); form == prAgentGuide || form != notPRAgent && post.Kind != timeline.Review {
			return form
		}
	}
	return notPRAgent
}

func prAgentLineForm(first markup.Part) prAgentForm {
	switch words := first.Words(); {
	case first.Quoted: // a person who quotes the guide has not written one
	case first.IsHeading() && strings.HasPrefix(strings.TrimPrefix(words, "incremental "), "pr reviewer guide"):
		return prAgentGuide
	case first.IsHeading() && strings.HasPrefix(words, "standalone pr review"):
		return prAgentStandalone
	case strings.HasPrefix(words, "persistent review updated to latest commit"):
		return prAgentUpdate
	case strings.TrimRight(words, ".…") == "preparing review", strings.HasPrefix(words, "generating pr code suggestions"):
		return prAgentProgress
	case prAgentFailed.MatchString(words):
		return prAgentFailure
	case strings.HasPrefix(words, "incremental review skipped"):
		return prAgentSkip
	case first.IsHeading() && strings.HasPrefix(words, "pr code suggestions"):
		return prAgentSuggestions
	}
	return notPRAgent
}

func prAgentThreadForm(thread *timeline.Post) prAgentForm {
	switch {
	case strings.Contains(thread.Body, prAgentKeyIssueMarker) && hidesOwn(thread.Parts(), prAgentKeyIssueMarker):
		return prAgentKeyIssue
	case !strings.HasPrefix(strings.TrimSpace(thread.Body), suggestionLabel):
	case prAgentImportance.MatchString(thread.Body),
		thread.Author != nil && account.IsBotLogin(thread.Author.Login) && suggestionTag.MatchString(thread.Parts().First().Text):
		return prAgentSuggestion
	}
	return notPRAgent
}

// prAgentReader holds what one of its messages needs to know of the others.
type prAgentReader struct {
	*Reading
	evidence *Evidence
	findings *register
	guided   map[string]bool           // the logins that posted a guide
	updates  map[string]*timeline.Post // the newest update notice of each login
	inline   map[string][]*Finding     // its key issues in threads, by commit
	// unchecked is true where it has checks on the head, and none passed.
	unchecked bool
}

func readPRAgent(r *Reading, e *Evidence) {
	p := &prAgentReader{
		Reading: r, evidence: e, findings: newRegister(r),
		guided: map[string]bool{}, updates: map[string]*timeline.Post{}, inline: map[string][]*Finding{},
		unchecked: len(e.Checks) > 0 && !slices.ContainsFunc(e.Checks, func(check *timeline.Post) bool { return check.Run.Green() }),
	}
	for _, thread := range e.Threads {
		if prAgentFormOf(thread) == prAgentSuggestion {
			p.readInlineSuggestion(thread)
		} else {
			p.readKeyIssue(thread)
		}
	}
	for _, post := range e.Comments {
		if form := prAgentFormOf(post); form == prAgentGuide {
			p.guided[loginOf(post)] = true
		} else if form == prAgentUpdate && post.Doubt == timeline.Sound {
			p.updates[loginOf(post)] = post
		}
	}
	for _, post := range slices.Concat(e.Messages(), e.Checks) {
		p.readMessage(post)
	}
}

func (p *prAgentReader) readMessage(post *timeline.Post) {
	switch prAgentFormOf(post) {
	case prAgentStandalone:
		if p.guided[loginOf(post)] || p.evidence.LoginGiven {
			p.readGuide(post, nil)
		}
	case prAgentGuide:
		p.readGuide(post, p.updates[loginOf(post)])
	case prAgentProgress:
		if post.Kind != timeline.Check { // a check's status says whether it is still running
			p.notice(schema.CauseRunning, post, post.Quote())
		}
	case prAgentFailure:
		opening, cause := post.Parts().Opening(3), schema.CauseErrored
		if limit, _, ok := classify(opening, prAgentLimits); ok {
			cause = limit
		}
		p.notice(cause, post, markup.Quote(opening...))
	case prAgentSkip:
		p.notice(schema.CauseSkipped, post, post.Quote())
	case prAgentSuggestions:
		p.readSuggestions(post)
	case notPRAgent, prAgentUpdate, prAgentKeyIssue, prAgentSuggestion:
	}
}

func loginOf(p *timeline.Post) string {
	if p.Author == nil {
		return ""
	}
	return account.BareLogin(p.Author.Login)
}
