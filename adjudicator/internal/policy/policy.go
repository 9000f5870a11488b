// Package policy gives a policy with its names resolved, its defaults filled in and its patterns compiled.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"adjudicate/adjudicator/internal/account"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// Policy is what the steps ask of the policy in force.
type Policy struct {
	// Policy is the file as it was written.
	schema.Policy
	Bots    reading.Catalogue
	Entries []*Entry
	Groups  [][]*Entry
	// HasList is true where the policy itself says who is required, so that a bot found is not.
	HasList bool
	// ApprovalPattern is approval_comment, or nil.
	ApprovalPattern *regexp.Regexp

	// byName and byLogin are by bare login. A built-in name is in byBot alone.
	byName           map[string]*Entry
	byLogin, byCheck map[string][]*Entry
	ignoredChecks    map[string]bool
	byBot            map[*reading.Bot]*Entry
	// ownNames are those of the team's own reviewers.
	ownNames []string
}

// New resolves a policy that has passed its Validate, or nil for the default, and requires the expected reviewers too.
// A fault in the policy is a [*schema.Error].
func New(written *schema.Policy, expect []string, bots reading.Catalogue) (*Policy, error) {
	p := &Policy{
		Policy: *cmp.Or(written, &schema.Policy{}),
		byName: map[string]*Entry{}, byLogin: map[string][]*Entry{}, byCheck: map[string][]*Entry{}, byBot: map[*reading.Bot]*Entry{},
	}
	p.ignoredChecks = map[string]bool{}
	for _, name := range p.Checks.Ignore {
		p.ignoredChecks[name] = true
	}
	p.Bots = withoutTeamsOwn(bots, p.Reviewers)
	if p.ApprovalComment != "" {
		p.ApprovalPattern = regexp.MustCompile(p.ApprovalComment)
	}
	for i, listed := range p.Reviewers {
		if err := p.list(listed, fmt.Sprintf("/reviewers/%d", i)); err != nil {
			return nil, err
		}
	}
	for i, names := range p.AnyOf {
		if err := p.group(names, fmt.Sprintf("/any_of/%d", i)); err != nil {
			return nil, err
		}
	}
	for _, name := range expect {
		e, err := p.findOrAdd(name)
		if err != nil {
			return nil, err
		}
		e.IsRequired, e.Ignore = true, false
	}
	return p, nil
}

func (p *Policy) list(listed schema.ReviewerPolicy, pointer string) error {
	fault := func(key, message string) error { return &schema.Error{Pointer: pointer + key, Message: message} }
	rows, err := reading.NewRows(listed)
	if inRows, ok := errors.AsType[*schema.Error](err); ok {
		return fault(inRows.Pointer, inRows.Message)
	}
	e := newEntry(listed, p.Bots)
	e.Rows = rows
	if p.findByName(e.Name) != nil || p.byBot[e.Bot] != nil {
		return fault("/name", fmt.Sprintf("%q is listed twice", listed.Name))
	}
	if e.Login == "" && e.App == "" {
		if err := p.checkName(listed.Name); err != nil {
			return fault("/name", err.Error())
		}
	}
	switch {
	case e.Check != "" && e.Bot == nil && e.Login == "" && e.App == "" && !account.IsBotLogin(e.Name):
		return fault("/check", "a check needs app or login, so that nobody else can publish one of that name")
	case e.App != "" && e.Check == "" && e.Bot == nil:
		return fault("/app", "app says who publishes a check, and this reviewer has no check")
	case e.Check == "" && e.Bot == nil && e.Rows.NeedCheck():
		return fault("/messages", "a row is for its check, so give the name of that as check")
	}
	p.add(e)
	p.HasList = p.HasList || e.IsRequired
	return nil
}

func (p *Policy) group(names []string, pointer string) error {
	var group []*Entry
	for i, name := range names {
		e, err := p.findOrAdd(name)
		if err == nil && e.Ignore {
			err = fmt.Errorf("%q is ignored, so it cannot be in a group", name)
		}
		if err != nil {
			return &schema.Error{Pointer: fmt.Sprintf("%s/%d", pointer, i), Message: err.Error()}
		}
		group = append(group, e)
		p.HasList = p.HasList || e.IsRequired
	}
	p.Groups = append(p.Groups, group)
	return nil
}

func (p *Policy) add(e *Entry) *Entry {
	p.Entries = append(p.Entries, e)
	if e.Bot != nil {
		p.byBot[e.Bot] = e
	}
	if e.Bot == nil || e.Name != e.Bot.Name {
		p.byName[account.BareLogin(e.Name)] = e
	}
	if login := account.BareLogin(e.Account()); login != "" {
		p.byLogin[login] = append(p.byLogin[login], e)
	}
	if e.Check != "" {
		p.byCheck[e.Check] = append(p.byCheck[e.Check], e)
	}
	if e.IsOwn() {
		p.ownNames = append(p.ownNames, e.Name)
	}
	return e
}

func (p *Policy) findOrAdd(name string) (*Entry, error) {
	if e := p.Find(name); e != nil {
		return e, nil
	}
	if err := p.checkName(name, p.ownNames...); err != nil {
		return nil, err
	}
	return p.add(newEntry(schema.ReviewerPolicy{Name: name}, p.Bots)), nil
}

func (p *Policy) findByName(name string) *Entry {
	if bot := p.Bots.Named(name); bot != nil {
		return p.byBot[bot]
	}
	return p.byName[account.BareLogin(name)]
}

// Find looks an entry up by its name, or else by the login that it gives.
func (p *Policy) Find(name string) *Entry {
	if e := p.findByName(name); e != nil {
		return e
	}
	for _, e := range p.WithLogin(name) {
		if e.Login != "" && e.Bot == nil {
			return e
		}
	}
	return nil
}

// WithLogin lists the entries that name an account.
func (p *Policy) WithLogin(login string) []*Entry { return p.byLogin[account.BareLogin(login)] }

// WithCheck lists the entries that name a check.
func (p *Policy) WithCheck(name string) []*Entry { return p.byCheck[name] }

// OfBot is the entry of a built-in reviewer, which is empty where the policy does not name it.
func (p *Policy) OfBot(bot *reading.Bot) *Entry {
	if e := p.byBot[bot]; e != nil {
		return e
	}
	return &Entry{}
}

// IgnoresCheck reports whether a check is listed under checks.ignore.
func (p *Policy) IgnoresCheck(name string) bool { return p.ignoredChecks[name] }

// UsesName reports whether an entry has a name that is not a built-in one.
func (p *Policy) UsesName(name string) bool { return p.byName[account.BareLogin(name)] != nil }

// Accounts says which accounts the policy names, and which of them it trusts: its reviewers and its triagers.
func (p *Policy) Accounts() account.Listed {
	listed := account.Listed{Reviewers: map[string]bool{}, Trusted: slices.Clone(p.Triagers)}
	for _, e := range p.Entries {
		if e.Account() == "" {
			continue
		}
		listed.Reviewers[account.BareLogin(e.Account())] = true
		// The name of a reviewer of the team's own is a label, which any person could take as a login.
		if !e.Ignore && (e.Login != "" || !e.IsOwn()) {
			listed.Trusted = append(listed.Trusted, e.Account())
		}
	}
	return listed
}
