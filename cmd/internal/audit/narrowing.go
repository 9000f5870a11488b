package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Narrowing picks some of a period's merges. A merge must fit each field that is set, and any one value of a list.
type Narrowing struct {
	Base      string         `json:"base,omitzero"`       // the value of --base
	Classes   []Class        `json:"classes,omitempty"`   // the values of --class, which may also be unearned
	Reviewers []string       `json:"reviewers,omitempty"` // the values of --reviewer
	Causes    []schema.Cause `json:"causes,omitempty"`    // the values of --cause
}

// anyUnearned stands for the four unearned classes.
const anyUnearned = "unearned"

// Check refuses a class or a cause that does not exist, which would otherwise give a clean report.
func (n Narrowing) Check() error {
	classes := append(Classes(), anyUnearned)
	for _, class := range n.Classes {
		if !slices.Contains(classes, class) {
			return fmt.Errorf("--class: %q is none of %s", class, joined(classes, ", "))
		}
	}
	for _, cause := range n.Causes {
		if _, known := adjudicator.Explain(cause); !known {
			return fmt.Errorf("--cause: %q is no cause; adjudicate explain lists them", cause)
		}
	}
	return nil
}

// checkReviewers refuses a name that is neither a built-in bot's nor in any of the merges.
func (n Narrowing) checkReviewers(merges []*Merge) error {
	known := map[string]bool{}
	for _, bot := range adjudicator.BuiltIns() {
		known[bot.Name] = true
	}
	for _, m := range merges {
		if m == nil {
			continue
		}
		for _, r := range m.reviews {
			known[r.name] = true
		}
	}
	if name, found := pull.Reviewers(n.Reviewers).FirstUnknown(slices.Collect(maps.Keys(known))); found {
		return fmt.Errorf("--reviewer: %q is no built-in bot, and no reviewer of any of these merges", name)
	}
	return nil
}

// String gives the flags that narrow so, or nothing.
func (n Narrowing) String() string {
	var flags []string
	for _, flag := range [][2]string{
		{"--base", n.Base}, {"--class", joined(n.Classes, ",")}, {"--reviewer", joined(n.Reviewers, ",")}, {"--cause", joined(n.Causes, ",")},
	} {
		if flag[1] != "" {
			flags = append(flags, flag[0]+" "+flag[1])
		}
	}
	return strings.Join(flags, " ")
}

func joined[T ~string](values []T, separator string) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return strings.Join(texts, separator)
}

// needsSnapshot reports whether only a judged merge can fit.
func (n Narrowing) needsSnapshot() bool { return len(n.Classes)+len(n.Reviewers)+len(n.Causes) > 0 }

// hasBranch is also true of a branch that is not known, so that narrowing hides nothing that may belong.
func (n Narrowing) hasBranch(branch string) bool {
	return n.Base == "" || branch == "" || branch == n.Base
}

func (n Narrowing) has(m *Merge) bool {
	inClass := len(n.Classes) == 0 || slices.Contains(n.Classes, m.Class) || m.Class.Unearned() && slices.Contains(n.Classes, anyUnearned)
	if !inClass || !n.hasBranch(m.BaseRef) {
		return false
	}
	typed := pull.Reviewers(n.Reviewers)
	if len(n.Causes) > 0 {
		return slices.ContainsFunc(m.Causes, func(o Obstacle) bool { return slices.Contains(n.Causes, o.Cause) && typed.Take(o.Subject) })
	}
	return len(typed) == 0 || slices.ContainsFunc(m.reviews, func(r review) bool { return typed.Take(r.name) })
}
