// Package ledger keeps the CSV file of unearned passes: it makes rows from a result, appends them,
// reads them back as spreadsheets save them, and sums them up by week.
package ledger

import (
	"strings"
	"time"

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

// Row is one reviewer or hold that stood against a merge. Its text is untrusted.
type Row struct {
	OccurredAt     time.Time
	Repo           string
	PR             int
	HeadSHA        string
	Subject        string
	Verdict        string // a reviewer's verdict, or DO_NOT_MERGE for a hold
	Cause          schema.Cause
	Detail         string
	Outcome        Outcome
	OverrideBy     string
	OverrideReason string
	Author         string
	MergedBy       string
	MergeCommit    string
	URL            string
	Snapshot       string
	LoggedAt       time.Time
}

// Override is a person's decision to merge over the verdict. The zero value is none.
type Override struct {
	By, Reason string
}

// Rows gives a row for each reviewer that is BLOCKED, or required and UNEARNED, and for each hold.
func Rows(result schema.Result, override Override, loggedAt time.Time) []Row {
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
	characters := []rune(strings.Join(strings.Fields(text), " "))
	if len(characters) > maxExcerpt {
		return string(characters[:maxExcerpt]) + "..."
	}
	return string(characters)
}
