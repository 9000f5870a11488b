package adjudicator

import (
	"cmp"
	"fmt"
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// reviewer is one reviewer, from its evidence to its verdict.
type reviewer struct {
	name    string
	kind    schema.ReviewerKind
	bot     *dialect.Bot
	account *schema.Actor
	// entry is never nil. For a reviewer that the policy does not name it is empty, and listed is false.
	entry     *entry
	listed    bool
	required  bool
	requested bool
	// inAttestation is true where an attestation names it, and attested is one that stands in for it.
	inAttestation bool
	attested      *schema.Attestation
	// skippedValidly is true where its check skipped a pull request outside its paths.
	skippedValidly bool

	evidence dialect.Evidence
	reading  *dialect.Reading
	standing
	findings, shortfalls []*finding
	// bySource finds the findings that its qualms rest on.
	bySource map[*dialect.Finding]*finding
	caveats  []string

	result schema.ReviewerResult
}

// roster sorts a moment's posts by the reviewer that they belong to.
type roster struct {
	*hearing
	all      []*reviewer
	byEntry  map[*entry]*reviewer
	byBot    map[*dialect.Bot]*reviewer
	byKey    map[string]*reviewer
	byID     map[int64]*reviewer
	byReview map[*dialect.Post]*reviewer
	author   *reviewer
	ghosts   int
	// nobody stands for a built-in reviewer that has not been found so far.
	nobody *reviewer
}

// sortEvidence gives each account its posts and its checks.
func (h *hearing) sortEvidence() *roster {
	ro := &roster{
		hearing: h, byEntry: map[*entry]*reviewer{}, byBot: map[*dialect.Bot]*reviewer{},
		byKey: map[string]*reviewer{}, byID: map[int64]*reviewer{}, byReview: map[*dialect.Post]*reviewer{},
		nobody: &reviewer{entry: &entry{}},
	}
	for _, e := range h.rules.entries {
		ro.addListed(e)
	}
	ro.sortPosts()
	ro.sortChecks()
	return ro
}

func (ro *roster) add(r *reviewer) *reviewer {
	r.entry = cmp.Or(r.entry, ro.nobody.entry)
	r.evidence = dialect.Evidence{
		Repo: ro.pr.Repo, Number: ro.pr.Number, Head: ro.head, HeadPushedAt: ro.pr.HeadPushedAt, AllChecks: ro.allChecks,
		Marker: r.entry.marker, Refusal: r.entry.refusal, LoginGiven: r.entry.Login != "",
	}
	if r.bot != nil {
		r.kind, ro.byBot[r.bot] = schema.KindBuiltIn, r
	}
	ro.all = append(ro.all, r)
	return r
}

func (ro *roster) addListed(e *entry) {
	r := &reviewer{name: strings.TrimPrefix(e.Name, "@"), kind: schema.KindPerson, bot: e.bot, entry: e, listed: true}
	if e.isOwn() {
		r.kind = schema.KindOwn
	} else if e.bot == nil && ro.access.meansBot(e.login()) {
		r.kind = schema.KindOtherBot
	}
	ro.byEntry[e] = ro.add(r)
}

func (ro *roster) builtIn(bot *dialect.Bot) *reviewer {
	if r := ro.byBot[bot]; r != nil {
		return r
	}
	return ro.add(&reviewer{name: bot.Name, bot: bot})
}

func (r *reviewer) read() {
	switch {
	case r.entry.Ignore && r.bot == nil, r.kind == schema.KindPerson:
		r.reading = dialect.ReadPerson(&r.evidence)
	case r.bot != nil:
		r.reading = r.bot.Read(&r.evidence)
	case r.kind == schema.KindOwn:
		r.reading = dialect.ReadOwn(&r.evidence)
	default:
		r.reading = dialect.ReadOtherBot(&r.evidence, r.listed)
	}
}

// leftTrace reports whether a reviewer did anything on the pull request that bears on a review.
// A comment counts only for an account that is known to be a reviewer.
func (r *reviewer) leftTrace() bool {
	e := &r.evidence
	isKnown := r.bot != nil || r.listed || r.inAttestation
	return len(e.Reviews)+len(e.Threads)+len(e.Checks) > 0 || isKnown && !r.reading.IsEmpty()
}

// admit decides whether an account is a reviewer.
func (ro *roster) admit(r *reviewer) {
	switch {
	case r == ro.author, r.entry.Ignore:
		ro.bystanders = append(ro.bystanders, r)
	case r.listed && !r.leftTrace() && r.attested == nil && ro.isListedAuthor(r):
		ro.caveats = append(ro.caveats, r.name+" is listed as a reviewer and is the author, so is left out.")
	case r.listed || r.requested || r.inAttestation || r.leftTrace():
		r.required = ro.isRequired(r)
		ro.giveDistinctName(r)
		ro.reviewers = append(ro.reviewers, r)
		if r.required && r.bot != nil && !r.listed {
			ro.foundBots = append(ro.foundBots, r)
		}
	}
}

func (ro *roster) isRequired(r *reviewer) bool {
	byDefault := r.bot != nil && !r.listed && !ro.rules.hasList
	return (r.entry.required || r.inAttestation || byDefault) && ro.exempt == nil && !ro.outsidePaths(r)
}

// isListedAuthor holds for no reviewer that only borrows the author's account, such as a workflow.
func (ro *roster) isListedAuthor(r *reviewer) bool {
	if r.bot != nil {
		return ro.openedBy(r.bot)
	}
	return !r.entry.isOwn() && ro.access.isNamed(ro.pr.Author, r.entry.login())
}

// openedBy reports whether a built-in reviewer is the author. Where a coding agent has the same login, the agent is.
func (ro *roster) openedBy(bot *dialect.Bot) bool {
	return !bot.Shared && bot.Alias == "" && dialect.BotOf(ro.pr.Author) == bot
}

// giveDistinctName keeps a person from passing for a bot or for another deleted account, in the output and the ledger.
func (ro *roster) giveDistinctName(r *reviewer) {
	if r.kind == schema.KindPerson {
		bare := dialect.BareLogin(r.name)
		bot := dialect.BotNamed(bare)
		if bot != nil && bot.Name == bare || bot == nil && !r.listed && ro.rules.byName[bare] != nil {
			r.name += " (user)"
		}
	}
	if r.name == "ghost" {
		if ro.ghosts++; ro.ghosts > 1 {
			r.name = fmt.Sprintf("ghost (%d)", ro.ghosts)
		}
	}
}
