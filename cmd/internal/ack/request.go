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

// Request is a disposition as a person gives it. Its errors name the flags of adjudicate ack.
type Request struct {
	IDs    []string
	As     Disposition
	Reason string
	Commit string // of a fix; by default the one that opens the reason, or else the head
	Of     string // a duplicate's original; by default the one that the reason names
}

// Validate refuses a request whose parts do not go together.
func (r Request) Validate() error {
	switch {
	case r.Commit != "" && r.As != Fixed:
		return errors.New("--commit goes only with --as fixed")
	case r.Commit != "" && !pull.IsCommit(r.Commit):
		return fmt.Errorf("--commit: %q is no commit; give 7 to 40 hex digits", r.Commit)
	case r.Of != "" && r.As != Duplicate:
		return errors.New("--of goes only with --as duplicate")
	case strings.TrimSpace(r.Reason) == "" && r.As != Fixed && r.As != Duplicate:
		return fmt.Errorf("--as %s needs --reason TEXT: a disposition with no reason is none", r.As)
	}
	return nil
}

// findingsByID are the findings and shortfalls of a snapshot.
type findingsByID map[string]schema.Finding

func (known findingsByID) find(id string) (schema.Finding, error) {
	finding, ok := known[strings.ToLower(id)]
	if !ok {
		return finding, fmt.Errorf("no finding of this snapshot has the id %q; adjudicate findings lists them", id)
	}
	return finding, nil
}

// decide looks up the findings and the target that the request names.
func (r Request) decide(snapshot *schema.Snapshot, known findingsByID) (Ack, error) {
	ack := Ack{Disposition: r.As, Reason: r.Reason, snapshot: snapshot}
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
	case pull.IsCommit(first) && hasCommit(snapshot, first):
		return first
	}
	return snapshot.PullRequest.HeadSHA
}

func hasCommit(snapshot *schema.Snapshot, prefix string) bool {
	matches := func(commit schema.Commit) bool { return strings.HasPrefix(strings.ToLower(commit.SHA), prefix) }
	return matches(schema.Commit{SHA: snapshot.PullRequest.HeadSHA}) || slices.ContainsFunc(snapshot.Commits, matches)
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
		return "", errors.New("--as duplicate needs --of ID, the id of the original finding")
	}
	original, err := known.find(bare(named[0]))
	if err != nil {
		return "", fmt.Errorf("--of: %w", err)
	}
	if slices.ContainsFunc(duplicates, func(f schema.Finding) bool { return f.ID == original.ID }) {
		return "", fmt.Errorf("%s cannot be a duplicate of itself", original.ID)
	}
	return original.ID, nil
}
