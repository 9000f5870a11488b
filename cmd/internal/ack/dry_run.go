package ack

import (
	"cmp"
	"fmt"
	"slices"

	"adjudicate/cmd/internal/findings"
	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// dryRun asks the judge what comments would do if they were posted now, so that ack repeats none
// of the rules on dispositions.
type dryRun struct {
	trial    judge.Trial
	snapshot *schema.Snapshot
	today    schema.Result
	known    findingsByID
}

func newDryRun(j judge.Judge, file *store.File) (dryRun, error) {
	trial := j.Try(file)
	today, err := trial.Result()
	return dryRun{trial, file.Snapshot, today, byID(today)}, err
}

func byID(result schema.Result) findingsByID {
	known := findingsByID{}
	for _, entry := range findings.Entries(result) {
		known[entry.ID] = entry.Finding
	}
	return known
}

func (known findingsByID) settles(f schema.Finding) bool { return known[f.ID].Status.Settled() }

// after gives the findings once an account with write access has posted the acks, and perhaps a maintainer has then approved.
func (d dryRun) after(poster *schema.Actor, acks []Ack, approved bool) (findingsByID, error) {
	comments, err := commentsOf(acks...)
	if err != nil {
		return nil, err
	}
	var bodies []string
	for _, c := range comments {
		bodies = append(bodies, c.Body)
	}
	trial := d.trial.Comment(poster, bodies...)
	if approved {
		trial = trial.Approve()
	}
	result, err := trial.Result()
	return byID(result), err
}

// awaitsCommit reports whether an ack names a fix that the snapshot does not show yet.
func (d dryRun) awaitsCommit(ack Ack) bool {
	return ack.Disposition == Fixed && fullCommit(d.snapshot, ack.Target) == ""
}

// unfixed lists the findings of which the commit that is named cannot be the fix, whoever says so.
func (d dryRun) unfixed(acks []Ack) ([]schema.Finding, error) {
	fixes := slices.DeleteFunc(slices.Clone(acks), func(a Ack) bool { return a.Disposition != Fixed || d.awaitsCommit(a) })
	if len(fixes) == 0 || d.snapshot.PullRequest.Author == nil || d.snapshot.ReadOf(schema.SurfaceCommits) != schema.ReadComplete {
		return nil, nil
	}
	after, err := d.after(judge.Maintainer(), fixes, false)
	_, unfixed := split(findingsOf(fixes), after.settles)
	return unfixed, err
}

func findingsOf(acks []Ack) []schema.Finding {
	var all []schema.Finding
	for _, ack := range acks {
		all = append(all, ack.Findings...)
	}
	return all
}

// warnings says where the comments will do less than their writer may think.
func (d dryRun) warnings(acks []Ack) ([]string, error) {
	if len(acks) == 0 {
		return nil, nil
	}
	var warnings []string
	if d.snapshot.PullRequest.State == schema.StateMerged {
		warnings = append(warnings, "the pull request is merged, and no comment changes the verdict on that merge")
	}
	for _, ack := range acks {
		for _, posted := range ack.alreadyPosted(d.snapshot) {
			warnings = append(warnings, "the comment /"+string(ack.Disposition)+" is posted already, "+posted.Where())
		}
		if d.awaitsCommit(ack) {
			warnings = append(warnings, "the snapshot shows no commit "+ack.Target+"; the comment counts only once the pull request has that commit")
		}
	}
	for _, f := range findingsOf(acks) {
		if f.Status.Settled() {
			warnings = append(warnings, fmt.Sprintf("%s is settled already, as %s", f.ID, f.Status))
		}
	}
	if d.snapshot.PullRequest.Author == nil {
		return append(warnings, posts.NoAuthor), nil
	}
	outcomes, err := d.outcomes(acks)
	return append(warnings, outcomes...), err
}

// outcomes says, for each finding that the author's comment alone would not settle, what would.
func (d dryRun) outcomes(acks []Ack) ([]string, error) {
	author := d.snapshot.PullRequest.Author
	alone, errAlone := d.after(author, acks, false)
	approved, errApproved := d.after(author, acks, true)
	confirmed, errConfirmed := d.after(judge.Maintainer(), acks, false)
	if err := cmp.Or(errAlone, errApproved, errConfirmed); err != nil {
		return nil, err
	}
	var order []string
	concerned := map[string][]schema.Finding{}
	for _, ack := range acks {
		for _, f := range ack.Findings {
			var outcome string
			switch {
			case alone.settles(f), d.awaitsCommit(ack):
				continue
			case ack.Disposition == Dispute && approved.settles(f):
				outcome = "a dispute settles nothing by itself. From the author, " + author.Login + ", a later approval by a person with write access accepts it"
			case ack.Disposition == Dispute:
				outcome = "a dispute settles nothing, and no approval accepts this one. Someone with write access must give another disposition"
			case approved.settles(f):
				outcome = "from the author, " + author.Login + ", it counts once a person with write access approves after it. " +
					"From anyone else with write access it counts at once"
			case confirmed.settles(f):
				outcome = posts.NotByAuthor(author.Login)
			case ack.Disposition == Duplicate:
				outcome = "a duplicate stays open for as long as its original, " + ack.Target + ", does"
			default:
				outcome = "this snapshot is too incomplete to show that the comment counts"
			}
			if concerned[outcome] == nil {
				order = append(order, outcome)
			}
			concerned[outcome] = append(concerned[outcome], f)
		}
	}
	for i, outcome := range order {
		order[i] = subject(concerned[outcome], len(findingsOf(acks))) + outcome
	}
	return order, nil
}

// subject opens a warning with the findings that it is about, unless it is about all.
func subject(some []schema.Finding, all int) string {
	if len(some) == all {
		return ""
	}
	return listed(some) + ": "
}
