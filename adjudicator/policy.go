package adjudicator

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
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
}

// entry is one reviewer that the policy, a group or an expectation names.
type entry struct {
	schema.ReviewerPolicy
	bot             *dialect.Bot
	marker, refusal *regexp.Regexp
	required        bool
}

func newRules(policy *schema.Policy, expect []string) (*rules, error) {
	r := &rules{}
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
	if r.find(e.Name) != nil || e.bot != nil && r.entryOf(e.bot) != nil {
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
	r.entries = append(r.entries, e)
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
	}
	r.groups, r.hasList = append(r.groups, group), r.hasList || slices.ContainsFunc(group, func(e *entry) bool { return e.required })
	return nil
}

func newEntry(listed schema.ReviewerPolicy) *entry {
	e := &entry{ReviewerPolicy: listed, bot: dialect.BotNamed(listed.Name)}
	e.required = !listed.Ignore && (listed.Required == nil || *listed.Required)
	if e.bot != nil {
		e.Name = e.bot.Name
	} else if bot := dialect.BotNamed(listed.Login); bot != nil && !bot.Shared && bot.HasLogin(listed.Login) {
		e.bot = bot
	}
	// The patterns have passed Policy.Validate.
	if listed.Marker != "" {
		e.marker = regexp.MustCompile(listed.Marker)
	}
	if listed.Refusal != "" {
		e.refusal = regexp.MustCompile(listed.Refusal)
	}
	return e
}

// entryNamed finds an entry, and adds one for a reviewer that is not listed.
func (r *rules) entryNamed(name string) (*entry, error) {
	if e := r.find(name); e != nil {
		return e, nil
	}
	for _, e := range r.entries {
		if e.Login != "" && dialect.BareLogin(e.Login) == dialect.BareLogin(name) && e.bot == nil {
			return e, nil
		}
	}
	var own []string
	for _, e := range r.entries {
		if e.isOwn() {
			own = append(own, e.Name)
		}
	}
	if err := checkName(name, own...); err != nil {
		return nil, err
	}
	r.entries = append(r.entries, newEntry(schema.ReviewerPolicy{Name: name}))
	return r.entries[len(r.entries)-1], nil
}

func (r *rules) find(name string) *entry {
	if bot := dialect.BotNamed(name); bot != nil {
		return r.entryOf(bot)
	}
	for _, e := range r.entries {
		if dialect.BareLogin(e.Name) == dialect.BareLogin(name) && (e.bot == nil || e.Name != e.bot.Name) {
			return e
		}
	}
	return nil
}

func (r *rules) entryOf(bot *dialect.Bot) *entry {
	if i := slices.IndexFunc(r.entries, func(e *entry) bool { return e.bot == bot }); i >= 0 {
		return r.entries[i]
	}
	return nil
}

var loginForm = regexp.MustCompile(`^(?:@|app/)?[A-Za-z0-9][\w.-]*(?:\[bot\])?$`)

// checkName refuses a near miss of a known name, which would otherwise wait for ever on a login that nobody has.
func checkName(name string, known ...string) error {
	if !loginForm.MatchString(name) {
		if bot := nearest(strings.ReplaceAll(name, " ", ""), builtInNames()); bot != "" {
			return fmt.Errorf("unknown reviewer %q; the nearest known one is %q", name, bot)
		}
		return fmt.Errorf("%q is neither a built-in name nor a login; a team cannot be a reviewer, so name its members", name)
	}
	if dialect.BotNamed(name) != nil || dialect.IsBotLogin(name) || strings.HasPrefix(name, "@") {
		return nil
	}
	if near := nearest(name, append(builtInNames(), known...)); near != "" {
		return fmt.Errorf("unknown reviewer %q; the nearest known one is %q. If it is a login, write it as '@%s'", name, near, name)
	}
	return nil
}

func builtInNames() []string {
	var names []string
	for _, bot := range dialect.Bots() {
		names = append(names, bot.Name)
	}
	return names
}

// nearest allows one slip or one swap of neighbours in a short name, and two slips in a long one.
func nearest(name string, known []string) string {
	name = strings.ToLower(name)
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		if name == "" || len(name) > 2*len(lower) || name[0] != lower[0] {
			continue
		}
		distance := levenshtein.ComputeDistance(name, lower)
		swapped := slices.Equal(slices.Sorted(slices.Values([]byte(name))), slices.Sorted(slices.Values([]byte(lower))))
		if distance <= 1 || distance == 2 && (len(lower) > 6 || swapped) {
			return candidate
		}
	}
	return ""
}

// isOwn reports whether the policy itself says how this reviewer finishes.
func (e *entry) isOwn() bool { return e.bot == nil && (e.marker != nil || e.Check != "") }

// login is the account that the entry names, as written. A built-in reviewer may have none.
func (e *entry) login() string {
	switch {
	case e.bot != nil || e.Login != "":
		return e.Login
	case e.App == "":
		return e.Name
	case strings.EqualFold(e.App, dialect.Actions): // every workflow writes under that app's account
		return dialect.BareLogin(e.Name) + "[bot]"
	}
	return e.App + "[bot]"
}

// matches reports whether one of the entry's patterns fits a post.
func (e *entry) matches(post *dialect.Post) bool {
	return e != nil && (dialect.Matches(e.marker, post) || dialect.Matches(e.refusal, post))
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

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
