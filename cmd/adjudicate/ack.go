package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/report"
	"adjudicate/schema"
)

type ackCommand struct {
	Snapshot string             `arg:"" help:"The snapshot of a pull request. - is standard input."`
	IDs      []string           `arg:"" name:"id" help:"The findings, by the ids that adjudicate findings lists."`
	As       report.Disposition `required:"" enum:"fixed,wontfix,false-positive,duplicate,dispute" placeholder:"KIND" help:"fixed, wontfix, false-positive, duplicate or dispute."`
	Reason   string             `placeholder:"TEXT" help:"Why. Only fixed and duplicate can do without."`
	Commit   string             `placeholder:"SHA" help:"With fixed: the commit that holds the fix. By default the one that opens the reason, or else the head."`
	Of       string             `placeholder:"ID" help:"With duplicate: the original finding. By default the one that the reason names."`
	Format   render.Format      `enum:"markdown,gh" default:"markdown" help:"markdown (the comment) or gh (shell commands that post it and add a thumb)."`
	policyFlags
}

func (ackCommand) Help() string {
	return `It posts nothing. Paste the comment on the pull request, and the next snapshot shows it.

Examples:

  adjudicate ack pr.json 4f1c9a2e --as wontfix --reason "The caller holds the lock."
  adjudicate ack pr.json 4f1c9a2e 77b03d51 --as fixed --commit 9e107d9 --format gh`
}

func (c *ackCommand) checkFlags() error {
	switch {
	case c.Commit != "" && c.As != report.Fixed:
		return errors.New("--commit goes only with --as fixed")
	case c.Commit != "" && !abbreviatedSHA.MatchString(c.Commit):
		return fmt.Errorf("--commit: %q is no commit; give 7 to 40 hex digits", c.Commit)
	case c.Of != "" && c.As != report.Duplicate:
		return errors.New("--of goes only with --as duplicate")
	case strings.TrimSpace(c.Reason) == "" && c.As != report.Fixed && c.As != report.Duplicate:
		return fmt.Errorf("--as %s needs --reason TEXT: a disposition with no reason is none", c.As)
	}
	return nil
}

func (c *ackCommand) Run(env *environment) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	judge, file, err := c.open(env, c.Snapshot)
	if err != nil {
		return err
	}
	trial := trial{judge, file}
	known, err := trial.findings()
	if err != nil {
		return err
	}
	ack, err := c.decide(file.Snapshot, known)
	if err != nil {
		return err
	}
	warnings, err := trial.warnings(ack)
	if err != nil {
		return err
	}
	output, err := c.render(ack, file.Snapshot)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		env.warn(render.Line(warning))
	}
	return env.print(output)
}

func (c *ackCommand) render(ack report.Ack, snapshot *schema.Snapshot) ([]byte, error) {
	if c.Format == render.FormatGH {
		return ack.Commands(snapshot)
	}
	comment, err := ack.Comment()
	return []byte(comment), err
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

// decide turns the command line into a disposition.
func (c *ackCommand) decide(snapshot *schema.Snapshot, known findingsByID) (report.Ack, error) {
	ack := report.Ack{Disposition: c.As, Reason: c.Reason}
	for _, id := range c.IDs {
		finding, err := known.find(id)
		if err != nil {
			return ack, err
		}
		if !slices.ContainsFunc(ack.Findings, func(f schema.Finding) bool { return f.ID == finding.ID }) {
			ack.Findings = append(ack.Findings, finding)
		}
	}
	var err error
	if c.As == report.Fixed {
		ack.Target = c.fixingCommit(snapshot)
	}
	if c.As == report.Duplicate {
		ack.Target, err = c.original(known, ack.Findings)
	}
	if first, rest, _ := strings.Cut(render.Line(c.Reason), " "); strings.EqualFold(bare(first), ack.Target) && ack.Target != "" {
		ack.Reason = rest // the comment opens with the target anyway
	}
	return ack, err
}

// bare strips a word of the punctuation around it.
func bare(word string) string { return strings.Trim(word, "`()[].,:;") }

func (c *ackCommand) fixingCommit(snapshot *schema.Snapshot) string {
	first, _, _ := strings.Cut(render.Line(c.Reason), " ")
	switch first = strings.ToLower(bare(first)); {
	case c.Commit != "":
		return strings.ToLower(c.Commit)
	case abbreviatedSHA.MatchString(first) && hasCommit(snapshot, first):
		return first
	}
	return snapshot.PullRequest.HeadSHA
}

func hasCommit(snapshot *schema.Snapshot, prefix string) bool {
	matches := func(commit schema.Commit) bool { return strings.HasPrefix(strings.ToLower(commit.SHA), prefix) }
	return matches(schema.Commit{SHA: snapshot.PullRequest.HeadSHA}) || slices.ContainsFunc(snapshot.Commits, matches)
}

func (c *ackCommand) original(known findingsByID, duplicates []schema.Finding) (string, error) {
	named := []string{c.Of}
	if c.Of == "" {
		named = slices.DeleteFunc(strings.Fields(c.Reason), func(word string) bool {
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
