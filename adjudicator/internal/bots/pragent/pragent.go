// Package pragent knows PR-Agent's posts under any login, and reads its guide, its hidden state and its suggestions.
package pragent

import (
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// Hooks is the code that goes with bot.yaml.
var Hooks = reading.Hooks{
	Read:       read,
	Claims:     func(bot *reading.Bot, post *timeline.Post) bool { return formOf(bot, post) != noForm },
	SharesForm: isSuggestionThread,
	ShowsInstall: func(bot *reading.Bot, post *timeline.Post) bool {
		found := formOf(bot, post)
		return found == guideForm || found == suggestionsForm
	},
	Current: func(_ *reading.Bot, post *timeline.Post) markup.Parts { return beforeEarlierSuggestions(post.Parts()) },
}

// form is a kind of post that PR-Agent writes. The rows of bot.yaml name those of its messages.
type form string

const (
	noForm          form = ""
	guideForm       form = "guide"
	standaloneForm  form = "standalone"
	updateForm      form = "update"
	noticeForm      form = "notice"
	failureForm     form = "failure"
	suggestionsForm form = "suggestions"
	keyIssueForm    form = "key issue"
	suggestionForm  form = "suggestion"
)

const (
	stateComment    = "pr-agent-review-state:v1"
	keyIssueComment = "pr-agent-key-issue-location:"
)

// mayBeItsOwn spares the posts of all other accounts from being parsed. A form is known by a
// hidden comment, or else by its first line.
func mayBeItsOwn(body string) bool {
	start := strings.ToLower(body[:min(len(body), 512)])
	return strings.Contains(body, "pr-agent") || slices.ContainsFunc([]string{
		"pr review", "persistent review", "preparing review", "code suggestions", "failed to review", "review skipped",
	}, func(telltale string) bool { return strings.Contains(start, telltale) })
}

func formOf(bot *reading.Bot, post *timeline.Post) form {
	if post.Kind == timeline.Thread {
		return threadForm(post)
	}
	return form(match(bot, post).Form)
}

func match(bot *reading.Bot, post *timeline.Post) reading.Match {
	if post.Kind != timeline.Check && !mayBeItsOwn(post.Body) {
		return reading.Match{}
	}
	parts, lines := post.Parts(), 1
	if m := bot.Piece("hidden guide", post, parts...); m.Fits() {
		return m
	}
	if post.Kind == timeline.Check { // its title and summary come first
		lines = 4
	}
	for _, part := range parts.Opening(lines) {
		// It submits no verdict, so a review with some of its words is that account's own.
		if m := bot.Piece("first line", post, part); form(m.Form) == guideForm || m.Fits() && post.Kind != timeline.Review {
			return m
		}
	}
	return reading.Match{}
}

func threadForm(thread *timeline.Post) form {
	switch {
	case strings.Contains(thread.Body, keyIssueComment) && thread.Parts().HidesOwn(keyIssueComment):
		return keyIssueForm
	case isSuggestionThread(thread) && importance.MatchString(thread.Body):
		return suggestionForm
	}
	return noForm
}

// reader holds what one of its messages needs to know of the others.
type reader struct {
	*reading.Reader
	evidence *reading.Evidence
	guided   map[string]bool               // the logins that posted a guide
	updates  map[string]*timeline.Post     // the newest update notice of each login
	inline   map[string][]*reading.Finding // its key issues in threads, by commit
	// unchecked is true where it has checks on the head, and none passed.
	unchecked bool
}

func read(r *reading.Reader, e *reading.Evidence) {
	p := &reader{
		Reader: r, evidence: e,
		guided: map[string]bool{}, updates: map[string]*timeline.Post{}, inline: map[string][]*reading.Finding{},
		unchecked: len(e.Checks) > 0 && !slices.ContainsFunc(e.Checks, func(check *timeline.Post) bool { return check.Run.Green() }),
	}
	for _, thread := range e.Threads {
		if isSuggestionThread(thread) && threadForm(thread) != keyIssueForm {
			ReadSuggestions(r, thread)
		} else {
			p.readKeyIssue(thread)
		}
	}
	for _, post := range e.Comments {
		if found := formOf(r.Bot, post); found == guideForm {
			p.guided[loginOf(post)] = true
		} else if found == updateForm && post.Doubt == timeline.Sound {
			p.updates[loginOf(post)] = post
		}
	}
	for _, post := range e.MessagesAndChecks() {
		p.readMessage(post)
	}
}

func (p *reader) readMessage(post *timeline.Post) {
	switch m := match(p.Bot, post); form(m.Form) {
	case standaloneForm:
		if p.guided[loginOf(post)] || p.evidence.LoginGiven {
			p.readGuide(post, nil)
		}
	case guideForm:
		p.readGuide(post, p.updates[loginOf(post)])
	case noticeForm:
		if post.Kind != timeline.Check || m.Cause() != schema.CauseRunning { // a check's status says whether it is still running
			p.Notice(m.Cause(), post, post.Quote())
		}
	case failureForm:
		p.Record(p.Piece("failure", post, post.Parts()...))
	case suggestionsForm:
		ReadSuggestions(p.Reader, post)
	case noForm, updateForm, keyIssueForm, suggestionForm:
	}
}

func loginOf(p *timeline.Post) string {
	if p.Author == nil {
		return ""
	}
	return account.BareLogin(p.Author.Login)
}
