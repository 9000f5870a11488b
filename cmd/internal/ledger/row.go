// Package ledger keeps the CSV file of unearned passes: it makes rows from a result, appends them,
// and reads them back as spreadsheets save them. The package weekly sums them up.
package ledger

import (
	"strings"
	"time"

	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Outcome says what became of the merge that a row stood against.
type Outcome string

// The values of [Outcome].
const (
	Merged     Outcome = "merged"
	AutoMerge  Outcome = "auto_merge"
	Overridden Outcome = "override"
	Stopped    Outcome = "stopped"
)

// Outcomes is every outcome, from the one that went furthest. An override leads because it is a
// merge that someone answered for, and a later audit logs the same merge again.
var Outcomes = []Outcome{Overridden, Merged, AutoMerge, Stopped}

// Row is one reviewer or hold that stood against a merge. Its text is untrusted.
// The tags are the columns of a new ledger, in order.
type Row struct {
	OccurredAt     time.Time    `csv:"occurred_at"` // the time of the merge, or else of the snapshot
	Repo           string       `csv:"repo"`
	PR             int          `csv:"pr"`
	HeadSHA        string       `csv:"head_sha"`
	Subject        string       `csv:"subject"`
	Verdict        string       `csv:"verdict"`         // BLOCKED or UNEARNED; DO_NOT_MERGE for a hold
	Cause          schema.Cause `csv:"cause"`           // the deciding cause
	Detail         string       `csv:"detail"`          // what happened, and the reviewer's words, each cut near 240 characters
	Outcome        Outcome      `csv:"outcome"`         // the first that fits of override, merged, auto_merge and stopped
	OverrideBy     string       `csv:"override_by"`     // who decided to merge anyway
	OverrideReason string       `csv:"override_reason"` // why they did
	Author         string       `csv:"author"`
	MergedBy       string       `csv:"merged_by"`
	MergeCommit    string       `csv:"merge_commit"`
	URL            string       `csv:"url"`
	Snapshot       string       `csv:"snapshot"`  // the path of the evidence, as it was given
	LoggedAt       time.Time    `csv:"logged_at"` // when the row was written
	// Resolution is what a person wrote in a column of that name, which the program never adds.
	Resolution string `csv:"-"`
}

// Override is a person's decision to merge over the verdict. The zero value is none.
type Override struct {
	By, Reason string
}

// Rows gives a row for each reviewer that is BLOCKED, or required and UNEARNED, and for each hold.
// Where no override is given, the one that was posted on the pull request is logged.
func Rows(result schema.Result, override Override, loggedAt time.Time) []Row {
	if posted := result.Override; posted != nil && override == (Override{}) && result.Verdict != schema.MergeOK {
		override = Override{By: posted.By, Reason: strings.Clone(posted.Reason)}
	}
	shared := Row{
		OccurredAt: result.AsOf, Repo: result.Repo, PR: result.Number, HeadSHA: result.HeadSHA,
		Outcome: outcomeOf(result, override), OverrideBy: override.By, OverrideReason: override.Reason,
		Author: result.Author, MergedBy: result.MergedBy, MergeCommit: result.MergeCommit, URL: result.URL, LoggedAt: loggedAt,
	}
	if result.Snapshot != nil {
		shared.Snapshot = result.Snapshot.Path
	}
	var rows []Row
	for _, reviewer := range result.Reviewers {
		if reviewer.Verdict == schema.EarnedPass || reviewer.Verdict == schema.Unearned && !reviewer.Required {
			continue
		}
		row := shared
		row.Subject, row.Verdict = reviewer.Name, reviewer.Verdict.String()
		if len(reviewer.Reasons) > 0 {
			row.Cause, row.Detail = reviewer.Reasons[0].Cause, describe(reviewer.Reasons[0])
		}
		rows = append(rows, row)
	}
	for _, hold := range result.Holds {
		row := shared
		row.Subject, row.Verdict, row.Cause, row.Detail = hold.Subject, string(schema.DoNotMerge), hold.Cause, excerpt(hold.Detail)
		rows = append(rows, row)
	}
	return rows
}

func outcomeOf(result schema.Result, override Override) Outcome {
	switch {
	case override != Override{}:
		return Overridden
	case result.State == schema.StateMerged:
		return Merged
	case result.State == schema.StateOpen && result.AutoMerge:
		return AutoMerge
	}
	return Stopped
}

// describe keeps the reviewer's own words, which tell the vendor's setting behind a cause.
func describe(reason schema.Reason) string {
	detail, quote := excerpt(reason.Detail), excerpt(reason.Quote)
	switch {
	case strings.Contains(detail, quote):
		return detail
	case detail == "":
		return `"` + quote + `"`
	}
	return strings.TrimSuffix(detail, ".") + `: "` + quote + `"`
}

const maxExcerpt = 240

// excerpt is a bounded copy, so that a row does not keep a whole comment in memory.
func excerpt(text string) string {
	return render.Clip(strings.Join(strings.Fields(text), " "), maxExcerpt)
}
