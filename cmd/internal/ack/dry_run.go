package ack

import (
	"fmt"
	"slices"
	"time"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// dryRun asks the judge what a comment would do if it were posted now, so that ack repeats none
// of the rules on dispositions.
type dryRun struct {
	judge judge.Judge
	file  *store.File
}

// findings judges the snapshot with comments added. A merged pull request is taken as open: a
// disposition is for the findings as they stand today, not as they stood at the merge.
func (d dryRun) findings(comments ...schema.Comment) (findingsByID, error) {
	snapshot := *d.file.Snapshot
	snapshot.FetchedAt = snapshot.FetchedAt.Add(time.Minute)
	snapshot.Comments = append(slices.Clip(snapshot.Comments), comments...)
	if pr := &snapshot.PullRequest; pr.State == schema.StateMerged {
		pr.State, pr.MergedAt, pr.MergedBy, pr.MergeCommit = schema.StateOpen, time.Time{}, nil, ""
	}
	result, err := d.judge.Result(&store.File{Path: d.file.Path, Snapshot: &snapshot})
	known := findingsByID{}
	for _, entry := range findings.Entries(result) {
		known[entry.ID] = entry.Finding
	}
	return known, err
}

// postedBy gives the findings once an account with write access has posted the comment.
func (d dryRun) postedBy(author *schema.Actor, ack Ack) (findingsByID, error) {
	body, err := ack.Comment()
	if err != nil {
		return nil, err
	}
	return d.findings(schema.Comment{
		ID: "dry-run", CreatedAt: d.file.Snapshot.FetchedAt.Add(time.Second),
		Text: schema.Text{Author: author, Association: schema.AssociationMember, Body: body},
	})
}

// warnings says where the comment will do less than its writer may think. A fix that can never
// count is an error.
func (d dryRun) warnings(ack Ack) ([]string, error) {
	snapshot := d.file.Snapshot
	var warnings []string
	for _, posted := range ack.alreadyPosted() {
		warnings = append(warnings, "this comment is posted already, "+posted.Where())
	}
	if snapshot.PullRequest.State == schema.StateMerged {
		warnings = append(warnings, "the pull request is merged, and no comment changes the verdict on that merge")
	}
	for _, finding := range ack.Findings {
		if finding.Status.Settled() {
			warnings = append(warnings, fmt.Sprintf("%s is settled already, as %s", finding.ID, finding.Status))
		}
	}
	switch {
	case ack.Disposition == Dispute:
		return append(warnings, "a dispute settles nothing: a finding that blocks goes on blocking"), nil
	case snapshot.PullRequest.Author == nil:
		return append(warnings, "the snapshot names no author, so anyone's comment is taken for the author's; "+
			"take the next one with adjudicate fetch, or with import --author"), nil
	case ack.Disposition == Fixed && !hasCommit(snapshot, ack.Target):
		return append(warnings, "the snapshot shows no commit "+ack.Target+"; the comment counts only once the pull request has that commit"), nil
	}
	outcome, err := d.outcome(ack)
	return append(warnings, outcome...), err
}

func (d dryRun) outcome(ack Ack) ([]string, error) {
	// No login can hold a space, so this one is nobody's.
	after, err := d.postedBy(&schema.Actor{Login: "a maintainer", Type: schema.ActorUser}, ack)
	if err != nil {
		return nil, err
	}
	var warnings, settled []string
	for _, finding := range ack.Findings {
		switch {
		case after[finding.ID].Status.Settled():
			settled = append(settled, finding.ID)
		case ack.Disposition == Duplicate:
			warnings = append(warnings, fmt.Sprintf("%s stays open for as long as its original, %s, does", finding.ID, ack.Target))
		case ack.Disposition == Fixed && d.file.Snapshot.ReadOf(schema.SurfaceCommits) == schema.ReadComplete:
			return nil, fmt.Errorf("%s would not be settled: commit %.7s is not later than the finding, or than its last repeat.\n"+
				"Push the fix, then fetch a new snapshot or name the commit with --commit", finding.ID, ack.Target)
		default:
			warnings = append(warnings, "this snapshot is too incomplete to show that the comment settles "+finding.ID)
		}
	}
	author := d.file.Snapshot.PullRequest.Author
	after, err = d.postedBy(author, ack)
	if slices.ContainsFunc(settled, func(id string) bool { return !after[id].Status.Settled() }) {
		warnings = append(warnings, "to count, it must be posted by someone with write access other than the author, "+author.Login)
	}
	return warnings, err
}
