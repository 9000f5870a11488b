package importer

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/schema"
)

func isRESTError(n node) bool {
	return n.text("message") != "" && !slices.ContainsFunc(n.members(), func(m member) bool {
		return !namedAnyOf(m.name, "message", "documentation_url", "status", "errors", "request_id")
	})
}

// restError handles the object that gh api prints where a request failed.
func (f *finder) restError(n node, at place) {
	message := n.text("message")
	switch {
	case strings.HasPrefix(message, "Upgrade to GitHub Pro"): // a plan that has no branch rules
		f.newList(kindRule, at, nil, paging{})
	case at.name == "":
		f.reject(at, message)
	default:
		f.failure(kindNamed(at.name), at, message)
	}
}

func (f *finder) reject(at place, message string) {
	if f.rejection == nil {
		f.rejection = fmt.Errorf("%s: GitHub sent an error in place of the data: %q. Save it again, or leave the file out", at, shortQuote(message))
	}
}

// graphQLErrors marks what a reply lost. The rest of its data is good.
func (f *finder) graphQLErrors(reply node, at place, start mark) {
	for _, fault := range reply.get("errors").elements() {
		message := fault.text("message")
		if message == "" {
			continue
		}
		if !f.foundSince(start) && at.name == "" {
			f.reject(at, message)
			return
		}
		kinds := kindsOnPath(fault.get("path").elements())
		if len(kinds) == 0 {
			f.failure(kindUnknown, at, message)
			for _, l := range f.lists[start.lists:] {
				l.failure = failureAt(l.at, message)
			}
			return
		}
		for _, k := range kinds {
			f.failure(k, at, message)
		}
	}
}

func kindsOnPath(path []node) []kind {
	var kinds []kind
	for _, step := range path {
		if namedAnyOf(step.text(), "status_check_rollup", "check_suites", "status") {
			return []kind{kindCheckRun, kindStatus}
		}
		if k := kindNamed(step.text()); kinds == nil && k != kindUnknown && k != kindPull {
			kinds = []kind{k}
		}
	}
	return kinds
}

func (f *finder) failure(k kind, at place, message string) {
	failure := failureAt(at, message)
	f.notes.note("%s", failure.why)
	f.lists = append(f.lists, &savedList{kind: k, at: at, countOnly: true, failure: failure})
}

func failureAt(at place, message string) *gap {
	failure := &gap{read: schema.ReadFailed, why: fmt.Sprintf("%s holds an error from GitHub: %q", at, shortQuote(message))}
	if strings.Contains(message, "not accessible") {
		failure.read = schema.ReadForbidden
	}
	return failure
}
