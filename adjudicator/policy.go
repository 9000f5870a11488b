package adjudicator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// CheckPolicy reports what [Adjudicate] would refuse in a policy, which may be nil, and in the
// names of expected reviewers. A fault in the policy is a [*schema.Error].
func CheckPolicy(policy *schema.Policy, expect ...string) error {
	_, err := newRules(policy, expect)
	return err
}

// rules is a policy with its names resolved.
type rules struct {
	schema.Policy
	entries []*entry
	groups  [][]*entry
	// hasList is true where the policy itself says who is required, so that a bot found is not.
	hasList bool

	// byName and byLogin are by bare login. A built-in name is in byBot alone.
	byName           map[string]*entry
	byLogin, byCheck map[string][]*entry
	byBot            map[*dialect.Bot]*entry
	// ownNames are those of the team's own reviewers.
	ownNames []string
}

func newRules(policy *schema.Policy, expect []string) (*rules, error) {
	r := &rules{
		byName: map[string]*entry{}, byLogin: map[string][]*entry{}, byCheck: map[string][]*entry{}, byBot: map[*dialect.Bot]*entry{},
	}
	if policy != nil {
		if err := policy.Validate(); err != nil {
			return nil, err
		}
		r.Policy = *policy
	}
	for i, listed := range r.Reviewers {
		if err := r.list(listed, fmt.Sprintf("/reviewers/%d", i)); err != nil {
			return nil, err
		}
	}
	for i, names := range r.AnyOf {
		if err := r.group(names, fmt.Sprintf("/any_of/%d", i)); err != nil {
			return nil, err
		}
	}
	for _, name := range expect {
		e, err := r.entryNamed(name)
		if err != nil {
			return nil, err
		}
		e.required, e.Ignore = true, false
	}
	return r, nil
}

func (r *rules) list(listed schema.ReviewerPolicy, pointer string) error {
	fault := func(key, message string) error { return &schema.Error{Pointer: pointer + key, Message: message} }
	e := newEntry(listed)
	if r.find(e.Name) != nil || r.byBot[e.bot] != nil {
		return fault("/name", fmt.Sprintf("%q is listed twice", listed.Name))
	}
	if e.Login == "" && e.App == "" {
		if err := checkName(listed.Name); err != nil {
			return fault("/name", err.Error())
		}
	}
	switch {
	case e.Check != "" && e.bot == nil && e.Login == "" && e.App == "" && !dialect.IsBotLogin(e.Name):
		return fault("/check", "a check needs app or login, so that nobody else can publish one of that name")
	case e.App != "" && e.Check == "" && e.bot == nil:
		return fault("/app", "app says who publishes a check, and this reviewer has no check")
	}
	r.add(e)
	r.hasList = r.hasList || e.required
	return nil
}

func (r *rules) group(names []string, pointer string) error {
	var group []*entry
	for i, name := range names {
		e, err := r.entryNamed(name)
		if err == nil && e.Ignore {
			err = fmt.Errorf("%q is ignored, so it cannot be in a group", name)
		}
		if err != nil {
			return &schema.Error{Pointer: fmt.Sprintf("%s/%d", pointer, i), Message: err.Error()}
		}
		group = append(group, e)
		r.hasList = r.hasList || e.required
	}
	r.groups = append(r.groups, group)
	return nil
}

func (r *rules) add(e *entry) *entry {
	r.entries = append(r.entries, e)
	if e.bot != nil {
		r.byBot[e.bot] = e
	}
	if e.bot == nil || e.Name != e.bot.Name {
		r.byName[dialect.BareLogin(e.Name)] = e
	}
	if login := dialect.BareLogin(e.login()); login != "" {
		r.byLogin[login] = append(r.byLogin[login], e)
	}
	if e.Check != "" {
		r.byCheck[e.Check] = append(r.byCheck[e.Check], e)
	}
	if e.isOwn() {
		r.ownNames = append(r.ownNames, e.Name)
	}
	return e
}

// entryNamed finds an entry, and adds one for a reviewer that is not listed.
func (r *rules) entryNamed(name string) (*entry, error) {
	if e := r.findByNameOrLogin(name); e != nil {
		return e, nil
	}
	if err := checkName(name, r.ownNames...); err != nil {
		return nil, err
	}
	return r.add(newEntry(schema.ReviewerPolicy{Name: name})), nil
}

func (r *rules) find(name string) *entry {
	if bot := dialect.BotNamed(name); bot != nil {
		return r.byBot[bot]
	}
	return r.byName[dialect.BareLogin(name)]
}

func (r *rules) findByNameOrLogin(name string) *entry {
	if e := r.find(name); e != nil {
		return e
	}
	for _, e := range r.byLogin[dialect.BareLogin(name)] {
		if e.Login != "" && e.bot == nil {
			return e
		}
	}
	return nil
}

// names reports whether a login is that of a reviewer in the policy.
func (r *rules) names(login string) bool { return r.byLogin[dialect.BareLogin(login)] != nil }

// trustedLogins lists the accounts that the policy names as a reviewer or a triager.
func (r *rules) trustedLogins() []string {
	logins := slices.Clone(r.Triagers)
	for _, e := range r.entries {
		// The name of a reviewer of the team's own is a label, which any person could take as a login.
		if !e.Ignore && e.login() != "" && (e.Login != "" || !e.isOwn()) {
			logins = append(logins, e.login())
		}
	}
	return logins
}

func policyUsed(given, embedded *schema.Policy, expect []string) (schema.PolicyUsed, error) {
	used := schema.PolicyUsed{Source: schema.PolicyNone, Expect: slices.Clone(expect)}
	switch {
	case given != nil:
		used.Source = schema.PolicyFromFile
	case embedded != nil:
		used.Source = schema.PolicyFromSnapshot
	default:
		return used, nil
	}
	compact, err := json.Marshal(cmp.Or(given, embedded))
	if err != nil {
		return used, fmt.Errorf("encoding the policy: %w", err)
	}
	used.SHA256 = digest(string(compact))
	return used, nil
}
