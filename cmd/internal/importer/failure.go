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
func (s *survey) restError(n node, at place) {
	message := n.text("message")
	switch {
	case strings.HasPrefix(message, "Upgrade to GitHub Pro"): // a plan that has no branch rules
		s.newListing(kindRule, at, nil, paging{})
	case at.name == "":
		s.reject(at, message)
	default:
		s.failure(kindNamed(at.name), at, message)
	}
}

func (s *survey) reject(at place, message string) {
	if s.rejection == nil {
		s.rejection = fmt.Errorf("%s: GitHub sent an error in place of the data: %q. Save it again, or leave the file out", at, clipTo(message, longestQuote))
	}
}

// graphQLErrors marks what a reply lost. The rest of its data is good.
func (s *survey) graphQLErrors(reply node, at place, start mark) {
	for _, fault := range reply.get("errors").elements() {
		message := fault.text("message")
		if message == "" {
			continue
		}
		if !s.foundSince(start) && at.name == "" {
			s.reject(at, message)
			return
		}
		kinds := kindsOnPath(fault.get("path").elements())
		if len(kinds) == 0 {
			s.failure(kindUnknown, at, message)
			for _, l := range s.listings[start.listings:] {
				l.fail(message)
			}
			return
		}
		for _, k := range kinds {
			s.failure(k, at, message)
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

func (s *survey) failure(k kind, at place, message string) {
	s.log.note("%s holds an error from GitHub: %q", at, clipTo(message, longestQuote))
	l := &listing{kind: k, at: at, countOnly: true}
	l.fail(message)
	s.listings = append(s.listings, l)
}

func (l *listing) fail(message string) {
	l.failure = &doubt{read: schema.ReadFailed, why: fmt.Sprintf("%s holds an error from GitHub: %q", l.at, clipTo(message, longestQuote))}
	if strings.Contains(message, "not accessible") {
		l.failure.read = schema.ReadForbidden
	}
}
