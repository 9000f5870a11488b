package ack

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Request is a disposition as a person gives it, in flags or in an entry of a file.
type Request struct {
	IDs       []string
	All       bool     // every blocking finding, in place of IDs
	Reviewers []string // with All, only the findings of these
	As        Disposition
	Reason    string
	Commit    string // of a fix; by default the one that opens the reason, or else the head
	Of        string // a duplicate's original; by default the one that the reason names

	place string // the file, line and entry that it stands in; empty for flags
}

// name is what the person who wrote the request calls a part of it.
func (r Request) name(part string) string {
	if r.place == "" {
		return "--" + part
	}
	return `"` + part + `"`
}

func (r Request) as(d Disposition) string {
	if r.place == "" {
		return "--as " + string(d)
	}
	return `"as: ` + string(d) + `"`
}

func (r Request) located(err error) error {
	if r.place == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", r.place, err)
}

const kinds = "fixed, wontfix, false-positive, duplicate or dispute"

// Validate refuses a request whose parts do not go together.
func (r Request) Validate() error {
	switch {
	case r.All && len(r.IDs) > 0:
		return errors.New("give ids or --all, not both")
	case !r.All && len(r.Reviewers) > 0:
		return errors.New("--reviewer goes only with --all")
	case !r.All && len(r.IDs) == 0:
		return errors.New("name the findings: by their ids after the snapshot, with --all, or in a file with --from")
	case r.As == "":
		return fmt.Errorf("%s is missing; give %s", r.name("as"), kinds)
	case !slices.Contains(dispositions, r.As):
		return fmt.Errorf("%s must be one of %s, and is %.60q", r.name("as"), kinds, r.As)
	case r.Commit != "" && r.As != Fixed:
		return fmt.Errorf("%s goes only with %s", r.name("commit"), r.as(Fixed))
	case r.Commit != "" && !pull.IsCommit(r.Commit):
		return fmt.Errorf("%s: %.60q is no commit; give 7 to 40 hex digits", r.name("commit"), r.Commit)
	case r.Of != "" && r.As != Duplicate:
		return fmt.Errorf("%s goes only with %s", r.name("of"), r.as(Duplicate))
	case strings.TrimSpace(r.Reason) == "" && r.As != Fixed && r.As != Duplicate:
		return fmt.Errorf("%s needs %s: a disposition with no reason is none", r.as(r.As), r.name("reason"))
	}
	return nil
}

func (r Request) takes(f schema.Finding) bool {
	return r.All || slices.ContainsFunc(r.IDs, func(id string) bool { return strings.EqualFold(id, f.ID) })
}

// findingsByID are the findings and shortfalls of a snapshot.
type findingsByID map[string]schema.Finding

func (known findingsByID) find(id string) (schema.Finding, error) {
	finding, ok := known[strings.ToLower(id)]
	if !ok {
		return finding, fmt.Errorf("no finding of this snapshot has the id %.60q; adjudicate findings lists them", id)
	}
	return finding, nil
}

// decide looks up the findings and the target that the request names.
func (r Request) decide(snapshot *schema.Snapshot, known findingsByID) (Ack, error) {
	ack := Ack{Disposition: r.As, Reason: r.Reason}
	for _, id := range r.IDs {
		finding, err := known.find(id)
		if err != nil {
			return ack, err
		}
		if !slices.ContainsFunc(ack.Findings, func(f schema.Finding) bool { return f.ID == finding.ID }) {
			ack.Findings = append(ack.Findings, finding)
		}
	}
	var err error
	if r.As == Fixed {
		ack.Target = r.fixingCommit(snapshot)
	}
	if r.As == Duplicate {
		ack.Target, err = r.original(known, ack.Findings)
	}
	if first, rest, _ := strings.Cut(render.Line(r.Reason), " "); strings.EqualFold(bare(first), ack.Target) && ack.Target != "" {
		ack.Reason = rest // the comment opens with the target anyway
	}
	return ack, err
}

// bare strips a word of the punctuation around it.
func bare(word string) string { return strings.Trim(word, "`()[].,:;") }

func (r Request) fixingCommit(snapshot *schema.Snapshot) string {
	first, _, _ := strings.Cut(render.Line(r.Reason), " ")
	switch first = strings.ToLower(bare(first)); {
	case r.Commit != "":
		return strings.ToLower(r.Commit)
	case pull.IsCommit(first) && fullCommit(snapshot, first) != "":
		return first
	}
	return snapshot.PullRequest.HeadSHA
}

// fullCommit is the commit of the pull request that begins with some digits, or empty.
func fullCommit(snapshot *schema.Snapshot, digits string) string {
	for _, commit := range append([]schema.Commit{{SHA: snapshot.PullRequest.HeadSHA}}, snapshot.Commits...) {
		if sha := strings.ToLower(commit.SHA); strings.HasPrefix(sha, strings.ToLower(digits)) {
			return sha
		}
	}
	return ""
}

func (r Request) original(known findingsByID, duplicates []schema.Finding) (string, error) {
	named := []string{r.Of}
	if r.Of == "" {
		named = slices.DeleteFunc(strings.Fields(r.Reason), func(word string) bool {
			_, err := known.find(bare(word))
			return err != nil
		})
	}
	if len(named) != 1 {
		return "", fmt.Errorf("%s needs %s, the id of the original finding", r.as(Duplicate), r.name("of"))
	}
	original, err := known.find(bare(named[0]))
	if err != nil {
		return "", fmt.Errorf("%s: %w", r.name("of"), err)
	}
	if slices.ContainsFunc(duplicates, func(f schema.Finding) bool { return f.ID == original.ID }) {
		return "", fmt.Errorf("%s cannot be a duplicate of itself", original.ID)
	}
	return original.ID, nil
}
